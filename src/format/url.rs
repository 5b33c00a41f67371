//! puzz.link URLs: `https://puzz.link/p?simpleloop/COLS/ROWS/BODY`. They are parsed, never fetched.

use std::io::{self, Write};

use super::Entry;
use super::title::advance_past_comments;
use crate::board::Board;
use crate::text::{Lines, ReadError, quoted};

const BITS_PER_DIGIT: usize = 5;
const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";

/// Whether some text is a URL of any kind, or holds that of a puzzle.
pub fn looks_like(text: &str) -> bool {
    let start = text.chars().take(500).collect::<String>().to_ascii_lowercase();
    ["http://", "https://", "simpleloop/"].iter().any(|prefix| start.starts_with(prefix))
        || ["/p?", "/p.html?", "?simpleloop"].iter().any(|mark| start.contains(mark))
}

/// The board of the next line. What follows a tab is a label, as in a table of puzzles.
pub fn read(lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
    if !advance_past_comments(lines)? {
        return Ok(None);
    }
    let text = lines.text().to_ascii_lowercase();
    let url = text.split(['\t', '#']).next().unwrap_or_default().trim();
    parse(url).map(Some).map_err(|cause| lines.error(cause))
}

fn parse(url: &str) -> Result<Entry, String> {
    let form = "expected a URL like https://puzz.link/p?simpleloop/COLS/ROWS/BODY";
    let (_, query) = url.split_once('?').ok_or_else(|| format!("{form} (URLs are parsed, never fetched)"))?;
    if query.contains('?') {
        return Err("the line has more than one URL".into());
    }
    let mut segments = query.trim_end_matches('/').split('/').peekable();
    let kind = segments.next().unwrap_or_default();
    if !["simpleloop", "simpleloop_edit", "simpleloop_play"].contains(&kind) {
        return Err(format!("the puzzle type is {}, and only simpleloop can be read", quoted(kind)));
    }
    let variant_rules = segments.next_if(|segment| segment.starts_with("v:")).is_some();
    let mut size = |what: &str| {
        let segment = segments.next().ok_or_else(|| format!("the URL is cut short before {what}: {form}"))?;
        segment.parse::<u32>().map_err(|error| format!("{what} is {}: {error}", quoted(segment)))
    };
    let (cols, rows) = (size("COLS")?, size("ROWS")?);
    let mut board = Board::new(rows, cols, []).map_err(|error| error.to_string())?;
    let body = segments.next().unwrap_or_default();
    if let Some(extra) = segments.next() {
        return Err(format!("{} follows the body: {form}", quoted(extra)));
    }
    for (place, character) in body.chars().enumerate() {
        let digit = character.to_digit(32).ok_or_else(|| {
            format!("unknown character {character:?} at digit {} of the body, which has only 0-9 and a-v", place + 1)
        })?;
        for bit in 0..BITS_PER_DIGIT {
            let (index, blocked) = (place * BITS_PER_DIGIT + bit, digit & (16 >> bit) != 0);
            if index >= board.area() && (blocked || bit == 0) {
                return Err(format!("the body is too long for {cols} columns and {rows} rows"));
            }
            if blocked {
                board.block(board.square(index));
            }
        }
    }
    Ok(Entry { variant_rules, ..board.into() })
}

pub fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let mut digits = vec![0u8; board.area().div_ceil(BITS_PER_DIGIT)];
    for index in board.blocks().map(|block| board.index(block)) {
        digits[index / BITS_PER_DIGIT] |= 16 >> (index % BITS_PER_DIGIT);
    }
    let body: String = digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])).collect();
    writeln!(out, "https://puzz.link/p?simpleloop/{}/{}/{body}", board.cols(), board.rows())
}
