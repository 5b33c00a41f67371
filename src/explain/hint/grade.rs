//! How hard a puzzle is. The measure is the hardest rule of deduction that is needed to solve it step by step.

use std::fmt;

use crate::argument::{Deduction, Rule};
use crate::board::{Board, Route};
use crate::explain::deduce::Forward;
use crate::run::{Meter, Stop};

/// The hardest kind of rule that a puzzle needs. Each grade also allows the rules of the grades before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Forced moves: the route uses two edges at each square, and no subtour may close.
    Easy,
    /// Colour counting: the numbers of white and black squares in a region restrict how the route can enter and leave
    /// the region.
    Medium,
    /// Suppositions: assuming that an edge is used (or unused) and reaching a contradiction. No supposition is nested
    /// inside another.
    Hard,
    /// Suppositions within suppositions.
    Expert,
}

impl Grade {
    #[cfg(any(test, feature = "cli"))]
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn of(deductions: &[Deduction]) -> Self {
        let grades = deductions.iter().map(|deduction| match &deduction.rule {
            Rule::Given | Rule::Square(_) | Rule::EarlyClosing(_) => Self::Easy,
            Rule::Region { .. } => Self::Medium,
            Rule::Suppose(then) if Self::of(then) < Self::Hard => Self::Hard,
            Rule::Suppose(_) => Self::Expert,
        });
        grades.max().unwrap_or(Self::Easy)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// What a puzzle of this grade needs, as a clause of a sentence.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Easy => "forced moves are enough",
            Self::Medium => "it needs counts of white and black squares, but no supposition",
            Self::Hard => "it needs suppositions, but none inside another",
            Self::Expert => "it needs a supposition inside a supposition",
        }
    }
}

/// How far a puzzle can be solved without suppositions.
///
/// This is much quicker to compute than a step-by-step solution, which must find a region to justify each use of colour
/// counting. Here no region is needed. Colour counting decides an edge if and only if the edge is in every cycle cover
/// (2-factor) or in none, and this can be tested directly.
pub struct EasyProgress {
    /// The grade, except that an `Expert` puzzle is reported as `Hard`.
    pub grade: Grade,
    /// The number of edges still undecided when colour counting first gets stuck, or 0 if it never gets stuck.
    pub after_colours: usize,
    /// The number of edges still undecided when colour counting gets stuck for the second time, or 0 if there is no
    /// second time.
    ///
    /// When colour counting is stuck, the *stretch rule* is tried. If that rule decides an edge, colour counting
    /// resumes.
    ///
    /// The stretch rule looks at a sequence of consecutive squares of the solution, called a *stretch*. Suppose that at
    /// least half of these squares are white. Then every circuit uses at least one of the edges that leave the stretch
    /// from white squares. If all but one of these edges are ruled out, the remaining edge is used. The same holds for
    /// black.
    pub after_stretches: usize,
}

impl EasyProgress {
    pub fn of(board: &Board, only: &Route, meter: &mut Meter) -> Result<Self, Stop> {
        let mut forward = Forward::new(board, only, meter)?;
        let (mut grade, mut after) = (Grade::Easy, [0; 2]);
        let mut unset = after.iter_mut();
        while !forward.is_solved() && grade < Grade::Hard {
            grade = Grade::Medium;
            if !forward.skim_colours(meter)? {
                if let Some(count) = unset.next() {
                    *count = forward.undecided();
                }
                grade = if forward.skim_stretches(meter)? { Grade::Medium } else { Grade::Hard };
            }
        }
        Ok(Self { grade, after_colours: after[0], after_stretches: after[1] })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
