//! The format that lists a board's open squares, one `X,Y` per line. A header line, such as `x,y` or `row,col`, begins
//! a new board.

use std::io::{self, Write};

use super::numbers::{Numbers, is_separator, whole};
use super::title;
use crate::board::{Board, Rectangle, Square};
use crate::text::{Lines, ReadError, quoted};

/// Parses a header such as `x,y` or `row,col`. Returns whether the header puts the row first, or `None` if the line is
/// not a header.
pub fn header(line: &str) -> Option<bool> {
    let names = line.split(is_separator).filter(|name| !name.is_empty()).take(3);
    let is_row = |name: &str| match &*name.to_ascii_lowercase() {
        "x" | "c" | "col" | "column" => Some(false),
        "y" | "r" | "row" => Some(true),
        _ => None,
    };
    match names.map(is_row).collect::<Option<Vec<_>>>()?[..] {
        [first, second] if first != second => Some(first),
        _ => None,
    }
}

/// Whether `line` proves that the input is in this format. That requires a header of two single letters, such as `x,y`.
/// A header in words, such as `row col`, is not enough, since it might be the title of a board in another format.
pub fn looks_like(line: &str) -> bool {
    header(line).is_some() && line.bytes().filter(u8::is_ascii_alphabetic).count() == 2
}

/// Whether a line above the data is a comment or a title, and so can be skipped. A line of several fields, such as
/// `east,north`, is not a title. It may be a header with unknown column names, so it must not be skipped.
pub fn is_title(line: &str) -> bool {
    let fields = line.split([',', ';', '\t']).filter(|field| !field.trim_matches([' ', '"']).is_empty());
    title::is_comment(line) || header(line).is_none() && fields.count() < 2 && title::is_title(line, |_| false)
}

/// Reads the next board, or returns `None` after the last board. The board extends from (0, 0) to the largest X and the
/// largest Y that are listed. Squares that are not listed are blocked.
pub fn read(lines: &mut Lines) -> Result<Option<Board>, ReadError> {
    let (mut row_first, mut open, mut frame) = (None, Vec::new(), Rectangle { x: 0, y: 0, width: 0, height: 0 });
    while title::advance_past_comments(lines)? {
        match Numbers::parse(lines.bytes()) {
            Some(Numbers { count: 0, .. }) => continue,
            None if header(lines.text()).is_some() => {
                if row_first.is_some() || !open.is_empty() {
                    lines.hold();
                    break;
                }
                row_first = header(lines.text());
                continue;
            }
            None if !lines.text().contains(|character: char| character.is_ascii_digit()) => {
                let cause = "is neither a square nor a header, such as `x,y` or `row,col`";
                return Err(lines.error(format!("{} {cause}", quoted(lines.text()))));
            }
            _ => {}
        }
        let [first, second] = Numbers::expect(lines, "a square, `X,Y`").or_else(|error| {
            let words = lines.text().split(is_separator).filter(|word| !word.is_empty()).take(3);
            words.map(whole).collect::<Option<Vec<_>>>().and_then(|pair| pair.try_into().ok()).ok_or(error)
        })?;
        let square = if row_first == Some(true) { Square::new(second, first) } else { Square::new(first, second) };
        frame.width = frame.width.max(square.x.saturating_add(1));
        frame.height = frame.height.max(square.y.saturating_add(1));
        Board::checked_area(frame.height, frame.width).map_err(|error| lines.error(error))?;
        open.push(square);
    }
    if open.is_empty() {
        return if row_first.is_some() { Err(lines.error("no square follows the header")) } else { Ok(None) };
    }
    let mut board = Board::from_fn(frame, |_| false).map_err(|error| lines.error(error))?;
    open.into_iter().for_each(|square| board.unblock(square));
    Ok(Some(board))
}

/// Writes one `X,Y` per line.
pub fn write(out: &mut dyn Write, mut squares: impl Iterator<Item = Square>) -> io::Result<()> {
    squares.try_for_each(|square| writeln!(out, "{},{}", square.x, square.y))
}
