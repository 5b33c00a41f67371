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
    #[error("the size must be at least {0}")]
    TooSmall(&'static str),
    #[error("so many pockets and doors need {rows_needed} rows")]
    TooManyGates { rows_needed: u64 },
    #[error("unique puzzles are limited to {0} squares")]
    UniqueTooLarge(usize),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Family {
    /// The percentage of `board` that is blocked, if that is clearly not what was asked for.
    pub fn shortfall(self, board: &Board) -> Option<f64> {
        let (Self::Planted { blocked } | Self::Scattered { blocked }) = self else { return None };
        let per_square = 100.0 / board.area() as f64;
        Some(100.0 - per_square * board.open_count() as f64)
            .filter(|actual| (actual - blocked).abs() > 1.0 + 2.0 * per_square)
    }

    /// The next board of the series that `random` stands for, with a random start.
    /// `options` gives the time limit for the families that grow a loop.
    pub fn generate(
        self,
        rows: u32,
        cols: u32,
        random: &mut Random,
        options: &Options,
    ) -> Result<Board, GenerateError> {
        let (open, meter) = (Board::new(rows, cols, [])?, &mut options.meter());
        let board = match self {
            Self::Open => open,
            Self::Planted { blocked } => grown::planted(&open, blocked, random, meter)?,
            Self::Rooms { blocked, side } => {
                grown::planted(&grown::with_walls(&open, side, random)?, blocked, random, meter)?
            }
            Self::Scattered { blocked } => built::scattered(open, blocked, random)?,
            Self::Mutilated => built::mutilated(open)?,
            Self::Sealed => built::sealed(&open, random)?,
            Self::Gates { pockets, doors, forked } => built::gates(&open, pockets, doors, forked, random)?,
            // A puzzle has no start.
            Self::Unique => return grown::unique(&open, random, meter),
        };
        let start = board.open_squares().nth(random.below(board.open_count()));
        Ok(start.into_iter().try_fold(board, Board::with_start)?)
    }
}
