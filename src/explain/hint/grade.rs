//! How hard a puzzle is, measured by the hardest rule that its worked solution needs.

use std::fmt;

use crate::argument::{Deduction, Rule};
use crate::board::{Board, Route};
use crate::explain::deduce::Forward;
use crate::run::{Meter, Stop};

/// The hardest kind of rule that a puzzle needs. Each grade also allows the rules of the grades before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Forced moves: each square has two edges, and no loop closes early.
    Easy,
    /// Counting the white and black squares of a region, and the edges that lead out of it.
    Medium,
    /// Supposing an edge and reaching a contradiction, with no supposition inside another.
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
            Self::Medium => "it needs counts of the colours and exits of regions, but no supposition",
            Self::Hard => "it needs suppositions, but none inside another",
            Self::Expert => "it needs a supposition inside a supposition",
        }
    }
}

/// How far a puzzle can be solved without suppositions. This is much quicker to compute than a worked solution, which
/// must find a region to justify each colour count. Here all the edges that such counts would decide are decided at
/// once, without finding the regions.
pub struct EasyProgress {
    /// The grade, except that an `Expert` puzzle is reported as `Hard`.
    pub grade: Grade,
    /// The number of undecided edges when colour counting first gets stuck. Colour counting decides the edges that are
    /// the same in every cycle cover (2-factor).
    pub after_colours: usize,
    /// The number of undecided edges when colour counting gets stuck for the second time. After the first time, the
    /// rule of *stretches* is applied too. Suppose that a route must use some edge that leaves a region from a square
    /// of a certain colour. If only one such edge remains, it is used.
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
