//! The files of the puzz.link player: a board, and the lines that someone has drawn on it.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::Entry;
use super::rows::{Alphabet, Rows, Symbol, write_rows};
use crate::board::{Board, Circuit, Direction, Drawing, Edge, Square};
use crate::text::{Lines, ReadError, quoted};

const ALPHABET: Alphabet = Alphabet {
    symbol: |character| match character {
        '.' => Some(Symbol::Open),
        '*' => Some(Symbol::Blocked),
        _ => None,
    },
    legend: "pzprv3 has `.` for open and `*` for blocked",
};

/// Whether a line opens a pzprv3 file.
pub fn looks_like(line: &str) -> bool {
    let first = line.split('/').next().unwrap_or_default().trim();
    ["pzprv3", "pzprv3.1"].iter().any(|magic| first.eq_ignore_ascii_case(magic))
}

/// The records of a file: its lines, split again at each `/`.
struct Records<'a, 'b> {
    lines: &'a mut Lines<'b>,
    waiting: VecDeque<String>,
}

impl Records<'_, '_> {
    fn next(&mut self, wanted: &str) -> Result<String, ReadError> {
        loop {
            if let Some(record) = self.waiting.pop_front() {
                return Ok(record);
            }
            self.lines.require(wanted)?;
            let text = self.lines.text();
            self.waiting.extend(text.split('/').map(str::trim).filter(|record| !record.is_empty()).map(String::from));
        }
    }

    fn size(&mut self, wanted: &str) -> Result<u32, ReadError> {
        let record = self.next(wanted)?;
        record.parse().map_err(|error| self.lines.error(format!("{wanted} is {}: {error}", quoted(&record))))
    }

    fn links(&mut self, drawing: &mut Drawing, height: u32, width: u32, direction: Direction) -> Result<(), ReadError> {
        let wanted = if direction == Direction::East { "links to the right" } else { "links downward" };
        for y in (0..height).filter(|_| width > 0) {
            let record = self.next(&format!("row {} of the {wanted}", y + 1))?;
            let found = record.split_whitespace().count();
            if found != width as usize {
                return Err(self.lines.error(format!("ragged rows: expected {width} {wanted}, but found {found}")));
            }
            for (x, link) in (0..).zip(record.split_whitespace()) {
                match link {
                    "1" => drawing.draw(Edge::new(Square::new(x, y), direction)),
                    "0" | "-1" => {}
                    _ => return Err(self.lines.error(format!("unknown link {}: expected 1, 0 or -1", quoted(link)))),
                }
            }
        }
        Ok(())
    }

    /// Passes over the optional `info:` and `history:` parts, up to the next board.
    fn skip_trailer(self) -> Result<(), ReadError> {
        let mut rest = self.waiting.front().cloned();
        let mut in_trailer = false;
        loop {
            if let Some(text) = rest {
                in_trailer |= ["info:", "history:"].iter().any(|part| text.to_ascii_lowercase().starts_with(part));
                if !in_trailer {
                    return Err(self.lines.error(format!("{} follows the last row of links", quoted(&text))));
                }
            }
            if !self.lines.advance_to_text()? {
                return Ok(());
            }
            if looks_like(&self.lines.text()) {
                self.lines.hold();
                return Ok(());
            }
            rest = Some(self.lines.text().into_owned());
        }
    }
}

/// The next board with its lines, or `None` after the last.
pub fn read(lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
    if !lines.advance_to_text()? {
        return Ok(None);
    }
    lines.hold();
    let mut records = Records { lines, waiting: VecDeque::new() };
    let magic = records.next("`pzprv3`")?;
    if !looks_like(&magic) {
        return Err(records.lines.error(format!("expected `pzprv3`, but found {}", quoted(&magic))));
    }
    let kind = records.next("the puzzle type")?;
    if !kind.eq_ignore_ascii_case("simpleloop") {
        return Err(records
            .lines
            .error(format!("the puzzle type is {}, and only simpleloop can be read", quoted(&kind))));
    }
    let (height, width) = (records.size("ROWS")?, records.size("COLS")?);
    let mut rows = Rows::sized(records.lines, height, width)?;
    for row in 1..=height {
        let record = records.next(&format!("row {row} of {height}"))?;
        rows.push(records.lines, &record, &ALPHABET)?;
    }
    let board = rows.finish(records.lines)?;
    let mut drawing = Drawing::blank(&board);
    records.links(&mut drawing, height, width - 1, Direction::East)?;
    records.links(&mut drawing, height - 1, width, Direction::South)?;
    records.skip_trailer()?;
    Ok(Some(Entry { drawing: Some(drawing), ..board.into() }))
}

pub fn write(out: &mut dyn Write, board: &Board, drawing: Option<&Drawing>) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    writeln!(out, "pzprv3\nsimpleloop\n{rows}\n{cols}")?;
    write_rows(out, rows, cols, |square| if board.is_open(square) { ". " } else { "* " })?;
    let link = |square, direction| if drawing.is_some_and(|lines| lines.has(square, direction)) { "1 " } else { "0 " };
    write_rows(out, rows, cols - 1, |square| link(square, Direction::East))?;
    write_rows(out, rows - 1, cols, |square| link(square, Direction::South))
}

/// Writes the board with its circuit drawn in, or bare if it has none.
pub fn write_solved(out: &mut dyn Write, board: &Board, circuit: Option<&Circuit>) -> io::Result<()> {
    write(out, board, circuit.map(|circuit| Drawing::of_circuit(board, circuit)).as_ref())
}
