//! Text grids: rows of `.` and `#`, perhaps under a line `ROWS COLS`.

use std::io::{self, Write};

use super::numbers::Numbers;
use super::rows::{Alphabet, Rows, Symbol, write_rows};
use super::title::{self, Titles};
use crate::board::Board;
use crate::text::{Lines, ReadError, Remedy, counted};

const ALPHABET: Alphabet = Alphabet {
    symbol: |character| match character {
        '.' | '-' => Some(Symbol::Open),
        '#' | 'X' | 'x' | '*' => Some(Symbol::Blocked),
        '+' => Some(Symbol::Start),
        _ => None,
    },
    legend: "a grid has `.` for open, `#`, `X`, `x` or `*` for blocked, and `+` for the start",
};

const DOUBLE_SPACED: &str = "the grid looks double-spaced, but blank lines separate boards: remove them, or put \
                             a line `1 COLS` above each board that really has one row";

/// The next board, or `None` after the last. `titles` are the lines above that were passed over.
pub fn read(lines: &mut Lines, mut titles: Titles) -> Result<Option<Board>, ReadError> {
    if !titles.advance_to_data(lines, title::is_title)? {
        return titles.require_only_comments(lines).map(|()| None);
    }
    let first_line = lines.number();
    let (mut rows, stated_height) = match Numbers::parse(lines.bytes()).and_then(Numbers::exactly) {
        Some([height, width]) => {
            let rows = Rows::sized(lines, height, width)?;
            lines.require("the first row")?;
            (rows, Some(height))
        }
        None => (Rows::default(), None),
    };
    loop {
        push_row(lines, &mut rows)?;
        if !lines.advance()? || lines.bytes().is_empty() {
            break;
        }
        if Numbers::parse(lines.bytes()).is_some_and(|numbers| numbers.count == 2) && stated_height.is_some() {
            lines.hold();
            break;
        }
    }
    let last_line = lines.number();
    if rows.height() == 1 && stated_height != Some(1) && lines.advance_to_text()? {
        lines.hold();
        if lines.text().starts_with(title::is_row_character) && !title::is_title(&lines.text()) {
            return Err(lines.error_at(last_line, DOUBLE_SPACED));
        }
    }
    match stated_height {
        Some(height) if height != rows.height() => {
            let (promised, found) = (counted(height as usize, "row"), rows.height());
            return Err(
                lines.error_at(last_line, format!("line {first_line} promises {promised}, but the grid has {found}"))
            );
        }
        Some(_) => {}
        None => titles.require_no_row(lines, rows.width().unwrap_or(0) as usize)?,
    }
    rows.finish(lines).map(Some)
}

fn push_row(lines: &Lines, rows: &mut Rows) -> Result<(), ReadError> {
    let row = lines.text();
    if Numbers::parse(lines.bytes()).is_some_and(|numbers| numbers.count > 1) {
        return Err(lines
            .error("numbers stand where a row belongs, so this could be a grid or a contest file")
            .with_remedy(Remedy::ReadAsContest));
    }
    // Unspaced dashes are more likely a ruled line than a row.
    if row.split_whitespace().any(|token| token.len() > 1 && token.contains('-')) {
        return Err(lines.error("unknown character '-': it stands for an open square only between spaces"));
    }
    rows.push(lines, &row, &ALPHABET)
}

pub fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    if board.rows() == 1 {
        writeln!(out, "1 {}", board.cols())?;
    }
    let marked = board.start().filter(|&start| Some(start) != board.first_open());
    write_rows(out, board.rows(), board.cols(), |square| match board.is_open(square) {
        true if Some(square) == marked => "+",
        true => ".",
        false => "#",
    })
}
