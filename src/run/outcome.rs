//! How work ends: an [`Outcome`] for one stage, and a [`Verdict`] for the board.

use super::Stop;
use crate::argument::Reason;
use crate::board::Route;

/// What a stage concludes. One that is stopped from outside fails with a [`Stop`] instead.
#[derive(Clone, Debug)]
pub enum Outcome<T = Route> {
    /// What the stage looks for: a route, or something on the way to one.
    Found(T),
    /// There is none, and so there is no route.
    Refuted(Reason),
    /// The stage has had its turn, and another must go on.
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

    /// Hands what was found to the next stage.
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
    /// Here is a circuit, or the tour that the board asks for, which has been walked.
    Solvable(Route),
    /// There is none.
    Unsolvable(Reason),
    /// The engine stopped before it knew.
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
