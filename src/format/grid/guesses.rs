//! `.` and `#` mean the same to everyone, but the other usual marks do not. Where they leave a grid
//! with squares of one kind only, they were most likely meant otherwise.

use super::Legend;
use crate::format::Entry;
use crate::format::rows::Rows;
use crate::text::{Refusal, Remedy};

/// The marks of one grid whose meaning no legend gave.
#[derive(Clone, Copy, Default)]
pub struct Guesses {
    /// The first `X`, `x` or `*`.
    block: Option<char>,
    has_dot: bool,
    has_dash: bool,
    has_plus: bool,
}

impl Guesses {
    pub fn note(&mut self, text: &str, legend: &Legend) {
        for mark in text.bytes().map(char::from) {
            match mark {
                '*' | 'X' | 'x' if self.block.is_none() => self.block = legend.is_guess(mark).then_some(mark),
                '.' if !self.has_dot => self.has_dot = legend.is_guess(mark),
                '-' if !self.has_dash => self.has_dash = legend.is_guess(mark),
                '+' if !self.has_plus => self.has_plus = legend.is_guess(mark),
                _ => {}
            }
        }
    }

    /// Notes a row with no dash, in a grid that marks its open squares.
    pub fn note_plain_row(&mut self) {
        self.has_dot = true;
    }

    /// The board of `rows`, unless the guesses make it all blocks or all open, or give it several starts.
    pub fn confirm(self, rows: Rows) -> Result<Entry, Refusal> {
        let (starts, ends) = (rows.marked_starts(), rows.marked_ends());
        let entry = rows.into_entry().map_err(|error| (error.to_string(), None))?;
        let board = &entry.board;
        let cause = match self.block {
            Some(mark) if board.open_count() == ends => {
                format!("the grid has no mark for an open square, since {mark:?} is taken for a block")
            }
            _ if self.has_dot && self.has_dash && board.open_count() == board.area() => {
                "the grid has two marks and no block, since both '.' and '-' are taken for open".into()
            }
            _ if self.has_plus && starts > 1 => {
                "a second start is marked, since '+' is taken for one; several starts are each written 'S'".into()
            }
            _ => return Ok(entry),
        };
        Err((cause, Some(Remedy::NameRoles)))
    }
}
