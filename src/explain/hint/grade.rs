//! How hard a puzzle is: the hardest rule that its worked solution takes.

use std::fmt;

use crate::argument::{Deduction, Rule};

/// The rules that a puzzle yields to. Each grade has those of the grades before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Forced moves: each square has two edges, and no loop closes early.
    Easy,
    /// Counting the colours and the exits of regions.
    Medium,
    /// Suppositions that lead to a contradiction, none within another.
    Hard,
    /// Suppositions within suppositions.
    Expert,
}

impl Grade {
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

    /// What a puzzle of this grade takes, as a clause.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Easy => "forced moves are enough",
            Self::Medium => "it takes counting regions, but no supposition",
            Self::Hard => "it takes suppositions, but none within another",
            Self::Expert => "it takes a supposition within a supposition",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
