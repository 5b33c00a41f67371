//! Builds a board from rows of squares, for every format that writes a board row by row. Memory is allocated only for
//! the rows that are actually read, even if the file's header claims a huge size.

use std::fmt::Display;
use std::io::{self, Write};

use super::Entry;
use super::marks::Marks;
pub use super::marks::Symbol;
use crate::board::{Board, BoardError, Square};
use crate::text::{Lines, ReadError, counted};

/// The characters with which one format writes its squares.
pub struct Alphabet {
    pub symbol: fn(char) -> Option<Symbol>,
    /// A sentence that lists the allowed characters, for error messages.
    pub legend: &'static str,
}

/// Advice to append to an error message if the file seems to state the board's width before its height.
pub const SWAP_THE_SIZE: &str = "; a size line is `ROWS COLS`, so if this one has the width first, swap its numbers";

/// A board that is being read.
#[derive(Default)]
pub struct Rows {
    /// The width, once a header or the first row has fixed it.
    width: Option<u32>,
    stated_height: Option<u32>,
    /// Whether the whole board may be written on one line. See [`Self::folding`].
    may_fold: bool,
    height: u32,
    /// The number of squares read so far in the current row.
    x: u32,
    /// The indices of the blocked squares, in reading order.
    blocks: Vec<u32>,
    pub marks: Marks,
}

impl Rows {
    /// Begins a board of a stated size. The size is checked, but no memory is allocated for it.
    pub fn sized(lines: &Lines, rows: u32, cols: u32) -> Result<Self, ReadError> {
        Board::checked_area(rows, cols).map_err(|error| lines.error(error))?;
        Ok(Self { width: Some(cols), stated_height: Some(rows), ..Self::default() })
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn width(&self) -> Option<u32> {
        self.width
    }

    pub fn is_within_row(&self) -> bool {
        self.x > 0
    }

    /// Allows the whole board to be written on one line. If the first line has as many squares as the whole board, that
    /// line is *folded*: it is cut into rows of the stated width.
    pub fn folding(self) -> Self {
        Self { may_fold: true, ..self }
    }

    /// Whether the first line holds the whole board and will be folded. `squares` is the number of squares on that
    /// line.
    pub fn is_whole_board(&self, squares: usize) -> bool {
        let is_area = |(height, width): (u32, u32)| height > 1 && squares == (height * width) as usize;
        self.may_fold && self.stated_height.zip(self.width).is_some_and(is_area)
    }

    /// Parses `row` and adds it to the board, ignoring any spaces. `lines` supplies the line number for an error.
    pub fn push(&mut self, lines: &Lines, row: &str, alphabet: &Alphabet) -> Result<(), ReadError> {
        for character in row.chars().filter(|character| !character.is_ascii_whitespace()) {
            let Some(symbol) = (alphabet.symbol)(character) else {
                return Err(lines.error(self.unknown(format_args!("character {character:?}"), alphabet.legend)));
            };
            self.add(symbol);
        }
        self.end_row().map_err(|cause| lines.error(cause))
    }

    /// Adds a square to the current row.
    #[inline]
    pub fn add(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Open => {}
            Symbol::Blocked => self.blocks.push(self.height * self.width.unwrap_or(0) + self.x),
            Symbol::Start => self.marks.starts.push(Square::new(self.x, self.height)),
            Symbol::End => self.marks.ends.push(Square::new(self.x, self.height)),
        }
        self.x += 1;
    }

    /// The error message for text that cannot be read as the next square. `what` describes that text, and `known` lists
    /// the text that would be valid.
    pub fn unknown(&self, what: impl Display, known: impl Display) -> String {
        format!("unknown {what} at square {} of row {}; {known}", self.x + 1, self.height + 1)
    }

    pub fn end_row(&mut self) -> Result<(), String> {
        let found = std::mem::take(&mut self.x);
        let width = *self.width.get_or_insert(found);
        if self.height == 0 && self.is_whole_board(found as usize) {
            let Marks { starts, ends } = &mut self.marks;
            starts.iter_mut().chain(ends).for_each(|mark| *mark = Square::new(mark.x % width, mark.x / width));
            self.height = found / width;
            return Ok(());
        }
        if found != width {
            let hint = if self.height == 0 && self.stated_height == Some(found) { SWAP_THE_SIZE } else { "" };
            return Err(format!("ragged rows: this one has {}, not {width}{hint}", counted(found as usize, "square")));
        }
        self.height += 1;
        Board::checked_area(self.height, width).map(drop).map_err(|error| error.to_string())
    }

    /// Returns the board and, separately, the squares that were marked as a start or an end. The caller must apply
    /// these marks to the board.
    pub fn into_parts(self) -> Result<(Board, Marks), BoardError> {
        let width = self.width.unwrap_or(0);
        let blocks = self.blocks.iter().map(|index| Square::new(index % width, index / width));
        Ok((Board::new(self.height, width, blocks)?, self.marks))
    }

    pub fn into_entry(self) -> Result<Entry, BoardError> {
        let (floor, marks) = self.into_parts()?;
        marks.put_on(floor, Vec::new())
    }

    pub fn finish(self, lines: &Lines) -> Result<Entry, ReadError> {
        self.into_entry().map_err(|error| lines.error(error))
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
