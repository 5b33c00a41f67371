//! `.` and `#` mean the same to everyone, but the other usual marks do not. Where they leave a grid
//! with squares of one kind only, they were most likely meant otherwise.

use super::Legend;
use crate::board::Board;
use crate::format::rows::Rows;
use crate::text::{Lines, ReadError, Remedy};

/// The marks of one grid whose meaning no legend gave.
#[derive(Clone, Copy, Default)]
pub struct Guesses {
    /// The first `X`, `x` or `*`.
    block: Option<char>,
    has_dot: bool,
    has_dash: bool,
}

impl Guesses {
    pub fn note(&mut self, text: &str, legend: &Legend) {
        let has = |mark: char| legend.is_guess(mark) && text.contains(mark);
        self.block = self.block.or_else(|| ['*', 'X', 'x'].into_iter().find(|&mark| has(mark)));
        self.has_dot = self.has_dot || has('.');
        self.has_dash = self.has_dash || has('-');
    }

    /// Notes a row with no dash, in a grid that marks its open squares.
    pub fn note_plain_row(&mut self) {
        self.has_dot = true;
    }

    /// The board of `rows`, unless the guesses make it all blocks or all open.
    pub fn confirm(self, rows: Rows, lines: &Lines) -> Result<Board, ReadError> {
        let (ends, board) = (rows.marked_ends(), rows.finish(lines)?);
        let cause = match self.block {
            Some(mark) if board.open_count() == ends => {
                format!("the grid has no mark for an open square, since {mark:?} is taken for a block")
            }
            _ if self.has_dot && self.has_dash && board.open_count() == board.area() => {
                "the grid has two marks and no block, since both '.' and '-' are taken for open".into()
            }
            _ => return Ok(board),
        };
        Err(lines.error(cause).with_remedy(Remedy::NameRoles))
    }
}
