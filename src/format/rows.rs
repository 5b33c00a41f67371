//! Boards that are drawn row by row. Memory follows the rows read, never a stated size.

use std::io::{self, Write};

use crate::board::{Board, Square};
use crate::text::{Lines, ReadError, counted};

/// What one character of a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Open,
    Blocked,
    Start,
}

/// The characters of one format.
pub struct Alphabet {
    pub symbol: fn(char) -> Option<Symbol>,
    /// Lists them for a message.
    pub legend: &'static str,
}

/// A board in the making.
#[derive(Default)]
pub struct Rows {
    /// Fixed by a header, or else by the first row.
    width: Option<u32>,
    height: u32,
    /// Places in reading order.
    blocks: Vec<u32>,
    start: Option<Square>,
}

impl Rows {
    /// Checks a stated size, without taking memory for it.
    pub fn sized(lines: &Lines, rows: u32, cols: u32) -> Result<Self, ReadError> {
        Board::checked_area(rows, cols).map_err(|error| lines.error(error))?;
        Ok(Self { width: Some(cols), ..Self::default() })
    }

    /// Reads a board of a stated size from the next lines.
    pub fn read(lines: &mut Lines, rows: u32, cols: u32, alphabet: &Alphabet) -> Result<Board, ReadError> {
        let mut drawn = Self::sized(lines, rows, cols)?;
        for row in 1..=rows {
            lines.require(format_args!("row {row} of {rows}"))?;
            drawn.push(lines, &lines.text(), alphabet)?;
        }
        drawn.finish(lines)
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn width(&self) -> Option<u32> {
        self.width
    }

    /// Adds a row that stands on the current line. Spaces may separate its squares.
    pub fn push(&mut self, lines: &Lines, row: &str, alphabet: &Alphabet) -> Result<(), ReadError> {
        let first = self.height * self.width.unwrap_or(0);
        let mut x = 0;
        for character in row.chars().filter(|character| !character.is_ascii_whitespace()) {
            match (alphabet.symbol)(character) {
                Some(Symbol::Open) => {}
                Some(Symbol::Blocked) => self.blocks.push(first + x),
                Some(Symbol::Start) if self.start.is_some() => return Err(lines.error("a second start is marked")),
                Some(Symbol::Start) => self.start = Some(Square::new(x, self.height)),
                None => {
                    let (row, square, legend) = (self.height + 1, x + 1, alphabet.legend);
                    return Err(lines
                        .error(format!("unknown character {character:?} at square {square} of row {row}; {legend}")));
                }
            }
            x += 1;
        }
        let width = *self.width.get_or_insert(x);
        if x != width {
            return Err(
                lines.error(format!("ragged rows: this one has {}, not {width}", counted(x as usize, "square")))
            );
        }
        self.height += 1;
        Board::checked_area(self.height, width).map(drop).map_err(|error| lines.error(error))
    }

    pub fn finish(self, lines: &Lines) -> Result<Board, ReadError> {
        let width = self.width.unwrap_or(0);
        let blocks = self.blocks.iter().map(|index| Square::new(index % width, index / width));
        let board = Board::new(self.height, width, blocks);
        let board = board.and_then(|board| self.start.into_iter().try_fold(board, Board::with_start));
        board.map_err(|error| lines.error(error))
    }
}

/// Writes `height` lines of `width` symbols.
pub fn write_rows(
    out: &mut dyn Write,
    height: u32,
    width: u32,
    symbol: impl Fn(Square) -> &'static str,
) -> io::Result<()> {
    (0..height).try_for_each(|y| writeln!(out, "{}", (0..width).map(|x| symbol(Square::new(x, y))).collect::<String>()))
}
