//! Reads and writes puzz.link URLs, of the form `https://puzz.link/p?simpleloop/COLS/ROWS/BODY`. The body is a string
//! of bits in base 32, five bits per digit. URLs are parsed, never fetched.
//!
//! `simpleloop` is the *puzzle type*. A board with walls has the puzzle type `barns` instead. A `barns` puzzle can also
//! have special squares called *ice*, which are not supported.

use std::io::{self, Write};

use percent_encoding::percent_decode_str;

use super::title::advance_past_comments;
use super::{Caveat, Entry, pzprv3};
use crate::board::{Board, Direction, Edge, Rectangle, Square};
use crate::text::{Lines, ReadError, counted, quoted};

const BITS_PER_DIGIT: usize = 5;
const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
const FORM: &str = "expected a URL like https://puzz.link/p?simpleloop/COLS/ROWS/BODY";
const PUZZLE: &str = "simpleloop";
const BARNS: &str = "barns";
/// The characters that may directly follow a URL in prose, in markup or in a table.
const CLOSERS: &str = " \t&#\"'`<>()[]{}|*_.,;:!?\\…’”»。、）」";

/// Whether `text` begins with a URL of any kind, or contains the URL of a puzzle.
pub fn looks_like(text: &str) -> bool {
    let start = text.chars().take(2000).collect::<String>().to_ascii_lowercase();
    let has_size = |data: &str| data.split('/').take(4).filter(|segment| segment.parse::<u32>().is_ok()).count() > 1;
    ["http://", "https://", "simpleloop/"].iter().any(|prefix| start.starts_with(prefix))
        || ["/p?", "/p.html?", "?simpleloop"].iter().any(|mark| start.contains(mark))
        || puzzles(&start).any(|(_, data)| has_size(data))
        || whole_file(&start).is_some()
}

/// Reads the board from the URL on the next line, ignoring any words around the URL.
pub fn read(lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
    if !advance_past_comments(lines)? {
        return Ok(None);
    }
    let line = lines.text().to_ascii_lowercase();
    if let Some((file, variant_rules)) = whole_file(&line) {
        let caveat = variant_rules.then_some(Caveat::VariantRules);
        return Ok(Some(Entry { caveat, ..pzprv3::read_embedded(lines, &decoded(file))? }));
    }
    let line = if line.contains('%') { decoded(&line) } else { line };
    parse_line(&line).map(Some).map_err(|cause| lines.error(cause))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().to_ascii_lowercase()
}

/// Whether the text `before` ends in `?` or `&`, the characters that introduce a field of a URL's query.
fn opens_query(before: &str) -> bool {
    before.ends_with(['?', '&']) || before.ends_with("&amp;")
}

/// Finds each `simpleloop/` or `barns/` in `line`, and yields the puzzle type and the text after it. A match is skipped
/// if it is part of a longer word, or is a folder, as in `example.com/barns/`.
fn puzzles(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.match_indices(PUZZLE).chain(line.match_indices(BARNS)).filter_map(|(at, kind)| {
        let (before, after) = (&line[..at], &line[at + kind.len()..]);
        let is_bare = !before.ends_with(|c: char| c.is_ascii_alphanumeric() || "/.-".contains(c));
        ["/", "_edit/", "_play/"]
            .iter()
            .find_map(|mode| after.strip_prefix(mode))
            .filter(|_| is_bare)
            .map(|data| (kind, data))
    })
}

/// In some URLs, the query is a whole pzprv3 file (the file format of puzz.link). If `line` has such a URL, returns the
/// file, still percent-encoded, and a flag. The flag is true if the file is preceded by `v:RULES/`, which says that the
/// puzzle has extra rules.
fn whole_file(line: &str) -> Option<(&str, bool)> {
    if !line.contains("pzprv3") {
        return None;
    }
    let is_variant = |at: usize| {
        let part = line[..at].strip_suffix('/').and_then(|before| before.rsplit('/').next());
        part.and_then(|part| part.rsplit_once("v:")).is_some_and(|(before, _)| opens_query(before))
    };
    let (at, _) = line.match_indices("pzprv3").find(|&(at, _)| opens_query(&line[..at]) || is_variant(at))?;
    let has_own_spaces = !line[at..].contains("%20");
    let file = line[at..].split(|c| "\t&#\"'`<>)]|".contains(c) || c == ' ' && !has_own_spaces).next()?;
    Some((file.trim_end_matches(['.', ',', ';', '!', '?']), is_variant(at)))
}

fn parse_line(line: &str) -> Result<Entry, String> {
    let Some((kind, data)) = puzzles(line).next() else {
        let (_, query) = line.rsplit_once('?').ok_or_else(|| format!("{FORM} (URLs are parsed, never fetched)"))?;
        let kind = query.split('/').next().and_then(|parts| parts.split('&').find(|part| !part.contains('=')));
        return Err(match kind.unwrap_or_default() {
            "" => format!("{FORM} (URLs are parsed, never fetched)"),
            kind if (kind.starts_with(PUZZLE) || kind == BARNS) && !query.contains('/') => {
                format!("the URL is cut short: {FORM}")
            }
            kind => format!("the puzzle type is {}, and only simpleloop and barns can be read", quoted(kind)),
        });
    };
    let (entry, rest) = parse(kind, data)?;
    // A line may hold only one URL, with two exceptions. The same URL may be repeated, as in the Markdown link
    // `[URL](URL)`. Also, anything after a tab is ignored.
    let (url, label) = (&data[..data.len() - rest.len()], rest.split('\t').next().unwrap_or_default());
    let before = &line[..line.len() - data.len()];
    let is_earlier = |(other, _)| other != kind;
    if puzzles(before).any(is_earlier) || puzzles(label).any(|(_, other)| !other.starts_with(url)) {
        return Err("the line has more than one URL".into());
    }
    Ok(entry)
}

/// Removes and returns the letters and digits at the start of `text`. A slash after them is removed too.
fn segment<'a>(text: &mut &'a str) -> &'a str {
    let (segment, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    *text = rest.strip_prefix('/').unwrap_or(rest);
    segment
}

/// Parses `[v:RULES/][FLAGS/]COLS/ROWS/BODY`, and returns the board and the text after the body.
fn parse<'a>(kind: &str, mut data: &'a str) -> Result<(Entry, &'a str), String> {
    let caveat = data.starts_with("v:").then_some(Caveat::VariantRules);
    if caveat.is_some() {
        data = data.split_once('/').unwrap_or_default().1;
    }
    let flags = data.split_once('/').filter(|(flags, _)| flags.bytes().all(|byte| byte.is_ascii_alphabetic()));
    data = flags.map_or(data, |(_, rest)| rest);
    let mut size = |what: &str| match data.split('/').next().unwrap_or_default() {
        "" => Err(format!("the URL is cut short before {what}: {FORM}")),
        shown => segment(&mut data).parse::<u32>().map_err(|_| format!("{what} is {}: {FORM}", quoted(shown))),
    };
    let (cols, rows) = (size("COLS")?, size("ROWS")?);
    let mut board = Board::new(rows, cols, []).map_err(|error| error.to_string())?;
    let body = segment(&mut data);
    let unknown = |character: char, place: usize| {
        format!("unknown character {character:?} at digit {} of the body, which may hold only 0-9 and a-v", place + 1)
    };
    let digit = |(place, byte): (usize, u8)| char::from(byte).to_digit(32).ok_or_else(|| unknown(byte.into(), place));
    let digits =
        body.bytes().enumerate().map(|at| digit(at).map(|digit| digit as u8)).collect::<Result<Vec<_>, _>>()?;
    let too_long = || format!("the body is too long for {cols} columns and {rows} rows");
    let (mut unread, mut missing, mut walls) = (&digits[..], 0, Vec::new());
    for (frame, wall) in parts(&board).into_iter().take(if kind == BARNS { 3 } else { 1 }) {
        let length = bit_count(frame).div_ceil(BITS_PER_DIGIT);
        let part = unread.split_off(..length.min(unread.len())).unwrap_or_default();
        missing += length - part.len();
        for index in (0..part.len() * BITS_PER_DIGIT).filter(|&index| part[index / BITS_PER_DIGIT] & bit(index) != 0) {
            if index >= bit_count(frame) {
                return Err(too_long());
            }
            let square = Square::new(index as u32 % frame.width, index as u32 / frame.width);
            match wall {
                Some(direction) => walls.push(Edge::new(square, direction)),
                None if kind == BARNS => {
                    return Err(format!("{square} is an ice square, and barns puzzles with ice are not supported"));
                }
                None => board.block(square),
            }
        }
    }
    if !unread.is_empty() {
        return Err(too_long());
    }
    let (rest, board) = (data.trim_start_matches('/'), if walls.is_empty() { board } else { board.walled(walls) });
    match rest.chars().next() {
        Some(next) if next.is_ascii_alphanumeric() => Err(format!("{} follows the body: {FORM}", quoted(rest))),
        Some(_) if missing > 0 && (rest.starts_with("...") || rest.starts_with('…')) => {
            Err("the URL is cut short: its body ends in an ellipsis".into())
        }
        Some(next) if !CLOSERS.contains(next) || resumes_body(rest, missing) => Err(unknown(next, body.len())),
        _ if missing > 0 && kind == BARNS => {
            Err(format!("the URL is cut short: the data for its walls lacks {}", counted(missing, "digit")))
        }
        _ => Ok((Entry { caveat, ..board.into() }, rest)),
    }
}

/// The three sections of a body. Each section covers a rectangle of the board, with one bit per square. The meaning of
/// a set bit depends on the section:
///
/// 1. The square is blocked (or is ice, in `barns`).
/// 2. There is a wall to the right of the square.
/// 3. There is a wall below the square.
///
/// Only `barns` has sections 2 and 3.
fn parts(board: &Board) -> [(Rectangle, Option<Direction>); 3] {
    let frame = board.frame();
    [
        (frame, None),
        (Rectangle { width: frame.width - 1, ..frame }, Some(Direction::East)),
        (Rectangle { height: frame.height - 1, ..frame }, Some(Direction::South)),
    ]
}

fn bit_count(frame: Rectangle) -> usize {
    frame.width as usize * frame.height as usize
}

/// The mask that picks bit number `index` of a section out of its base-32 digit.
fn bit(index: usize) -> u8 {
    16 >> (index % BITS_PER_DIGIT)
}

/// Whether a stray character seems to have split the body in two, as in `4g04 4o001g`. `rest` is the text after the
/// first piece, and `missing` is the number of digits that this piece lacks.
///
/// Without this check, a split body would silently give the wrong board. The first piece would be accepted, because
/// missing digits are read as open squares. The second piece would be ignored, like any word after a URL.
fn resumes_body(rest: &str, missing: usize) -> bool {
    let mut after = rest.trim_start_matches([' ', '.', ',', ';', ':', '!', '?', '_', '*', '|', '\\']);
    let word = segment(&mut after);
    (1..=missing).contains(&word.len()) && word.chars().all(|character| character.is_digit(32))
}

/// Writes the URL of `board`. If the board has walls, it is written as `barns`, and it must have no blocked squares.
pub fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let (kind, count) = if board.walls().next().is_some() { (BARNS, 3) } else { (PUZZLE, 1) };
    let mut body = String::new();
    for (frame, wall) in parts(board).into_iter().take(count) {
        let mut digits = vec![0u8; bit_count(frame).div_ceil(BITS_PER_DIGIT)];
        let mut set = |square: Square| {
            let index = (square.y * frame.width + square.x) as usize;
            digits[index / BITS_PER_DIGIT] |= bit(index);
        };
        match wall {
            Some(direction) => {
                board.walls().filter(|wall| wall.direction == direction).for_each(|wall| set(wall.first))
            }
            None => board.blocks().for_each(set),
        }
        body.extend(digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])));
    }
    writeln!(out, "https://puzz.link/p?{kind}/{}/{}/{body}", board.cols(), board.rows())
}
