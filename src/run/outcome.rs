//! The results of solving: an [`Outcome`] for one stage of an engine, and a [`Verdict`] for the whole board.

use super::Stop;
use crate::argument::Reason;
use crate::board::Route;

/// The conclusion of one stage. A stage that is cancelled, or reaches a limit such as the timeout, returns a [`Stop`]
/// instead of an `Outcome`.
#[derive(Clone, Debug)]
pub enum Outcome<T = Route> {
    /// The stage found a route, or an intermediate result such as a cycle cover.
    Found(T),
    /// The stage showed that the board has no route.
    Refuted(Reason),
    /// The stage ended without deciding the board, so another stage must continue.
    Open,
}

impl<T> Outcome<T> {
    pub fn refuted(reason: impl Into<Reason>) -> Self {
        Self::Refuted(reason.into())
    }

    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open)
    }

    pub fn found(self) -> Option<T> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }

    pub fn reason(self) -> Option<Reason> {
        if let Self::Refuted(reason) = self { Some(reason) } else { None }
    }

    /// If this stage found something, calls `next` with it. Any other outcome is returned unchanged.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Result<Outcome<U>, Stop>) -> Result<Outcome<U>, Stop> {
        match self {
            Self::Found(found) => next(found),
            Self::Refuted(reason) => Ok(Outcome::Refuted(reason)),
            Self::Open => Ok(Outcome::Open),
        }
    }
}

/// The answer for a board.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// A circuit, or the tour that the board asks for. It has been checked move by move.
    Solvable(Route),
    /// The board has no route, for this reason.
    Unsolvable(Reason),
    /// The engine stopped before it had decided the board.
    Unknown(Stop),
}

impl From<Result<Outcome, Stop>> for Verdict {
    fn from(outcome: Result<Outcome, Stop>) -> Self {
        match outcome {
            Ok(Outcome::Found(circuit)) => Self::Solvable(circuit),
            Ok(Outcome::Refuted(reason)) => Self::Unsolvable(reason),
            Ok(Outcome::Open) => Self::Unknown(Stop::OutOfWork),
            Err(stop) => Self::Unknown(stop),
        }
    }
}
