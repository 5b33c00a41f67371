//! Reads and writes pzprv3, the file format of the puzzle site puzz.link. A file holds a board, and the lines and
//! crosses that someone has drawn on it. A *line* marks an edge as used, and a *cross* marks an edge as unused.
//!
//! The rows of squares come first, then the rows of horizontal edges, then the rows of vertical edges. Each edge is
//! written as `1` for a line, `-1` for a cross or `0` for neither.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::Entry;
use super::rows::{Alphabet, Rows, Symbol, write_rows};
use super::title::{is_comment, require_past_comments};
use crate::board::{Board, Direction, Edge, Given, GivenEdge, Route, Square};
use crate::text::{Lines, ReadError, quoted};

const ALPHABET: Alphabet = Alphabet {
    symbol: |character| match character {
        '.' => Some(Symbol::Open),
        '*' => Some(Symbol::Blocked),
        _ => None,
    },
    legend: "pzprv3 has `.` for open and `*` for blocked",
};

/// Whether `line` could be the first line of a pzprv3 file.
pub fn looks_like(line: &str) -> bool {
    let first = line.split('/').next().unwrap_or_default().trim();
    ["pzprv3", "pzprv3.1"].iter().any(|magic| first.eq_ignore_ascii_case(magic))
}

/// Reads a file one *record* at a time. A record is a piece of text that ends at a line break or at `/`.
struct Records<'a, 'b> {
    lines: &'a mut Lines<'b>,
    waiting: VecDeque<String>,
    /// Whether the whole file is already in `waiting`, because it came from a URL. If so, no further input is read.
    is_whole: bool,
}

fn split(text: &str) -> impl Iterator<Item = String> {
    text.split('/').map(str::trim).filter(|record| !record.is_empty()).map(String::from)
}

impl Records<'_, '_> {
    fn next(&mut self, wanted: &str) -> Result<String, ReadError> {
        loop {
            if let Some(record) = self.waiting.pop_front() {
                return Ok(record);
            }
            if self.is_whole {
                return Err(self.lines.error(format!("the URL is cut short before {wanted}")));
            }
            require_past_comments(self.lines, wanted)?;
            self.waiting.extend(split(self.lines.text()));
        }
    }

    fn size(&mut self, wanted: &str) -> Result<u32, ReadError> {
        let record = self.next(wanted)?;
        record.parse().map_err(|error| self.lines.error(format!("{wanted} is {}: {error}", quoted(&record))))
    }

    fn given_edges(
        &mut self,
        drawn: &mut Given,
        height: u32,
        width: u32,
        direction: Direction,
    ) -> Result<(), ReadError> {
        let wanted = if direction == Direction::East { "horizontal edges" } else { "vertical edges" };
        for y in (0..height).filter(|_| width > 0) {
            let record = self.next(&format!("row {} of the {wanted}", y + 1))?;
            let found = record.split_whitespace().count();
            if found != width as usize {
                return Err(self.lines.error(format!("ragged rows: expected {width} {wanted}, but found {found}")));
            }
            for (x, mark) in (0..).zip(record.split_whitespace()) {
                match mark {
                    "1" | "-1" => {
                        drawn.add(GivenEdge { edge: Edge::new(Square::new(x, y), direction), used: mark == "1" })
                    }
                    "0" => {}
                    _ => return Err(self.lines.error(format!("unknown edge {}: expected 1, 0 or -1", quoted(mark)))),
                }
            }
        }
        Ok(())
    }

    fn board(&mut self) -> Result<Entry, ReadError> {
        let magic = self.next("`pzprv3`")?;
        if !looks_like(&magic) {
            return Err(self.lines.error(format!("expected `pzprv3`, but found {}", quoted(&magic))));
        }
        let kind = self.next("the puzzle type")?;
        if !kind.eq_ignore_ascii_case("simpleloop") {
            return Err(self.lines.error(format!("the puzzle type is {}, but must be simpleloop", quoted(&kind))));
        }
        let (height, width) = (self.size("ROWS")?, self.size("COLS")?);
        let mut rows = Rows::sized(self.lines, height, width)?;
        for row in 1..=height {
            let record = self.next(&format!("row {row} of {height}"))?;
            rows.push(self.lines, &record, &ALPHABET)?;
        }
        let board = rows.finish(self.lines)?.board;
        let mut drawn = Given::new(&board, []);
        self.given_edges(&mut drawn, height, width - 1, Direction::East)?;
        self.given_edges(&mut drawn, height - 1, width, Direction::South)?;
        Ok(Entry { drawn: Some(drawn), ..board.into() })
    }
}

/// Reads the boards of one input. The variants say how far the reader has got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pzprv3Reader {
    #[default]
    BeforeBoard,
    AfterEdges,
    /// In the optional `info:` and `history:` sections after the edges.
    InTrailer,
}

impl Pzprv3Reader {
    /// Reads the next board with its lines and crosses, or returns `None` if there are no more boards. The reader never
    /// waits for input beyond the board's last row of edges. So a board that is typed or piped in can be answered at
    /// once.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
        if !self.advance_to_board(lines, |_| true)? {
            return Ok(None);
        }
        let entry = self.read_records(Records { lines, waiting: VecDeque::new(), is_whole: false })?;
        self.advance_to_board(lines, Lines::has_text_waiting)?;
        Ok(Some(entry))
    }

    fn read_records(&mut self, mut records: Records) -> Result<Entry, ReadError> {
        let entry = records.board()?;
        *self = Self::AfterEdges;
        records.waiting.front().map_or(Ok(()), |rest| self.pass_over(records.lines, rest))?;
        Ok(entry)
    }

    /// Skips to just before the first line of the next board, and returns whether a board was found. Calls `may_read`
    /// before reading each line, and gives up if it returns false.
    fn advance_to_board<'a>(
        &mut self,
        lines: &mut Lines<'a>,
        may_read: impl Fn(&Lines<'a>) -> bool,
    ) -> Result<bool, ReadError> {
        while may_read(lines) && lines.advance_to_text()? {
            if is_comment(lines.text()) {
                continue;
            }
            if *self == Self::BeforeBoard || looks_like(lines.text()) {
                lines.hold();
                return Ok(true);
            }
            self.pass_over(lines, lines.text())?;
        }
        Ok(false)
    }

    /// Skips `text`, which follows a board. Fails unless the text belongs to an `info:` or `history:` section.
    fn pass_over(&mut self, lines: &Lines, text: &str) -> Result<(), ReadError> {
        let opens = |part: &str| text.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part));
        if *self != Self::InTrailer && !opens("info:") && !opens("history:") {
            return Err(lines.error(format!("{} follows the last row of edges", quoted(text))));
        }
        *self = Self::InTrailer;
        Ok(())
    }
}

/// Reads a board from `file`, the text of a pzprv3 file that was embedded in a URL. The URL is the current line of
/// `lines`.
pub fn read_embedded(lines: &mut Lines, file: &str) -> Result<Entry, ReadError> {
    Pzprv3Reader::default().read_records(Records { lines, waiting: split(file).collect(), is_whole: true })
}

pub fn write(out: &mut dyn Write, board: &Board, drawn: Option<&Given>) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, "pzprv3\nsimpleloop\n{rows}\n{cols}")?;
    write_rows(out, rows, cols, |square| if board.is_open(square) { ". " } else { "* " })?;
    let mark = |square, direction| match drawn {
        Some(drawn) if drawn.lines.has(square, direction) => "1 ",
        Some(drawn) if drawn.crosses.has(square, direction) => "-1 ",
        _ => "0 ",
    };
    write_rows(out, rows, cols - 1, |square| mark(square, Direction::East))?;
    write_rows(out, rows - 1, cols, |square| mark(square, Direction::South))
}

/// Writes the board with the solution `route` drawn on it. If `route` is `None`, writes the lines and crosses that were
/// given with the board instead.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn write_solved(out: &mut dyn Write, board: &Board, route: Option<&Route>) -> io::Result<()> {
    write(out, board, route.map(|route| Given::of_route(board, route)).as_ref().or(board.given()))
}
