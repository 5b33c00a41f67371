//! Boards that are drawn row by row. Memory follows the rows read, never a stated size.

use std::fmt::Display;
use std::io::{self, Write};

use crate::board::{Board, Square};
use crate::text::{Lines, ReadError, counted};

/// What one mark of a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Open,
    Blocked,
    Start,
    End,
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
    /// The squares so far of the row in the making.
    x: u32,
    /// Places in reading order.
    blocks: Vec<u32>,
    start: Option<Square>,
    end: Option<Square>,
}

impl Rows {
    /// Checks a stated size, without taking memory for it.
    pub fn sized(lines: &Lines, rows: u32, cols: u32) -> Result<Self, ReadError> {
        Board::checked_area(rows, cols).map_err(|error| lines.error(error))?;
        Ok(Self { width: Some(cols), ..Self::default() })
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn width(&self) -> Option<u32> {
        self.width
    }

    /// How many squares are marked as the start or the end.
    pub fn marked_ends(&self) -> usize {
        self.start.iter().chain(&self.end).count()
    }

    /// Adds a row that stands on the current line. Spaces may separate its squares.
    pub fn push(&mut self, lines: &Lines, row: &str, alphabet: &Alphabet) -> Result<(), ReadError> {
        for character in row.chars().filter(|character| !character.is_ascii_whitespace()) {
            let Some(symbol) = (alphabet.symbol)(character) else {
                return Err(lines.error(self.unknown(format_args!("character {character:?}"), alphabet.legend)));
            };
            self.add(symbol).map_err(|cause| lines.error(cause))?;
        }
        self.end_row().map_err(|cause| lines.error(cause))
    }

    /// Adds a square to the row in the making.
    #[inline]
    pub fn add(&mut self, symbol: Symbol) -> Result<(), &'static str> {
        match symbol {
            Symbol::Open => {}
            Symbol::Blocked => self.blocks.push(self.height * self.width.unwrap_or(0) + self.x),
            Symbol::Start if self.start.is_some() => return Err("a second start is marked"),
            Symbol::Start => self.start = Some(Square::new(self.x, self.height)),
            Symbol::End if self.end.is_some() => return Err("a second end is marked"),
            Symbol::End => self.end = Some(Square::new(self.x, self.height)),
        }
        self.x += 1;
        Ok(())
    }

    /// Says that `what` stands in place of the next square, and that `known` may.
    pub fn unknown(&self, what: impl Display, known: impl Display) -> String {
        format!("unknown {what} at square {} of row {}; {known}", self.x + 1, self.height + 1)
    }

    pub fn end_row(&mut self) -> Result<(), String> {
        let found = std::mem::take(&mut self.x);
        let width = *self.width.get_or_insert(found);
        if found != width {
            return Err(format!("ragged rows: this one has {}, not {width}", counted(found as usize, "square")));
        }
        self.height += 1;
        Board::checked_area(self.height, width).map(drop).map_err(|error| error.to_string())
    }

    pub fn finish(self, lines: &Lines) -> Result<Board, ReadError> {
        let width = self.width.unwrap_or(0);
        let blocks = self.blocks.iter().map(|index| Square::new(index % width, index / width));
        let board = Board::new(self.height, width, blocks);
        let board = board.and_then(|board| self.start.into_iter().try_fold(board, Board::with_start));
        board.map(|board| self.end.into_iter().fold(board, Board::with_marked_end)).map_err(|error| lines.error(error))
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
