//! Checks the guessed meanings of a text grid's *marks*, the characters that stand for squares.
//!
//! The marks `X`, `x`, `*`, `-` and `+` are ambiguous, so the grid reader guesses: `X`, `x` and `*` are blocked
//! squares, `-` is an open square, and `+` is a start. If those guesses make a grid all blocked or all open, or give it
//! several starts, they are probably wrong. The user is then asked for a *legend*, which states the meaning of each
//! mark.

use super::Legend;
use crate::format::Entry;
use crate::format::rows::Rows;
use crate::text::{Refusal, Remedy};

/// Records which marks occur in one grid. A mark is not recorded if the user's legend gives its meaning.
#[derive(Clone, Copy, Default)]
pub struct Guesses {
    /// The first `X`, `x` or `*`. It is needed only if the grid turns out to be all blocked.
    block: Option<char>,
    /// Whether the grid has a mark other than `-` for open squares, such as `.`.
    has_open_mark: bool,
    has_dash: bool,
    has_plus: bool,
}

impl Guesses {
    pub fn note(&mut self, text: &str, legend: &Legend) {
        for mark in text.bytes().map(char::from) {
            match mark {
                '*' | 'X' | 'x' if self.block.is_none() => self.block = legend.is_guess(mark).then_some(mark),
                '.' if !self.has_open_mark => self.has_open_mark = legend.is_guess(mark),
                '-' if !self.has_dash => self.has_dash = legend.is_guess(mark),
                '+' if !self.has_plus => self.has_plus = legend.is_guess(mark),
                _ => {}
            }
        }
    }

    /// Records that the grid has a mark for open squares.
    pub fn note_plain_row(&mut self) {
        self.has_open_mark = true;
    }

    /// Builds a board from `rows`. Fails if the guesses make the board all blocked or all open, or give it several
    /// starts.
    pub fn confirm(self, rows: Rows) -> Result<Entry, Refusal> {
        let (starts, ends) = (rows.marks.starts.len(), rows.marks.ends.len());
        let entry = rows.into_entry().map_err(|error| (error.to_string(), None))?;
        let board = &entry.board;
        let cause = match self.block {
            Some(mark) if board.open_count() == starts + ends => {
                format!("the grid has no mark for an open square, since {mark:?} is read as a block")
            }
            _ if self.has_open_mark && self.has_dash && board.open_count() == board.area() => {
                "the grid has no block, since '-' is read as an open square".into()
            }
            _ if self.has_plus && starts > 1 => {
                "a second start is marked, since '+' is read as a start; if you want several starts, use 'S'".into()
            }
            _ => return Ok(entry),
        };
        Err((cause, Some(Remedy::NameRoles)))
    }
}
