//! Seeded families of boards.

mod built;
mod grown;
mod snake;

use crate::board::{Board, BoardError};
use crate::random::Random;
use crate::solve::{Options, Stop};

/// A kind of board, with its parameters. `blocked` is a percentage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Open,
    Planted { blocked: f64 },
    Rooms { blocked: f64, side: u32 },
    Scattered { blocked: f64 },
    Mutilated,
    Sealed,
    Gates { pockets: u32, doors: u32, forked: bool },
    Unique,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("this family needs a size of at least {0}")]
    TooSmall(&'static str),
    #[error("so many pockets and doors need {rows_needed} rows")]
    TooManyGates { rows_needed: u64 },
    #[error("unique puzzles are limited to {0} squares")]
    UniqueTooLarge(usize),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Family {
    /// The next board of the series that `random` stands for, with a random start.
    /// `options` gives the time limit for the one family that searches.
    pub fn generate(
        self,
        rows: u32,
        cols: u32,
        random: &mut Random,
        options: &Options,
    ) -> Result<Board, GenerateError> {
        let open = Board::new(rows, cols, [])?;
        let board = match self {
            Self::Open => open,
            Self::Planted { blocked } => grown::planted(&open, blocked, random)?,
            Self::Rooms { blocked, side } => grown::planted(&grown::with_walls(&open, side, random)?, blocked, random)?,
            Self::Scattered { blocked } => built::scattered(open, blocked, random)?,
            Self::Mutilated => built::mutilated(open)?,
            Self::Sealed => built::sealed(&open, random)?,
            Self::Gates { pockets, doors, forked } => built::gates(&open, pockets, doors, forked, random)?,
            // A puzzle has no start.
            Self::Unique => return grown::unique(&open, random, &mut options.meter()),
        };
        let start = board.open_squares().nth(random.below(board.open_count()));
        Ok(start.into_iter().try_fold(board, Board::with_start)?)
    }
}
