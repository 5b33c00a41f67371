//! The stages of the engines, and what a run cost.

use std::time::Duration;

use serde::Serialize;

/// A part of an engine. `auto` has all but the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Colour count, dead ends and maximum flow.
    #[default]
    Counting,
    /// Joining the loops of a cover.
    Merging,
    /// Grinberg's theorem.
    #[serde(rename = "parity")]
    Grinberg,
    /// Forced moves, and the flow around them.
    Propagation,
    /// The search across barriers.
    Barriers,
    /// Searching the squares around a stuck loop, with their rim fixed.
    Patches,
    /// Dynamic programming over small cuts.
    Tables,
    /// The SAT loop over lemmas alone.
    Guided,
    /// The same with the squares where lemmas recur encoded.
    Window,
    /// The SAT loop over the full successor encoding.
    Sat,
    Backtrack,
}

impl Stage {
    /// In the order of the variants.
    const NAMES: [&str; 11] = [
        "counting",
        "merging",
        "parity",
        "propagation",
        "barriers",
        "patches",
        "tables",
        "guided",
        "window",
        "sat",
        "backtrack",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What a run cost. All but the times are the same on every run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The stage that decided the board, or else the one in which the run was stopped.
    pub(crate) stage: Stage,
    /// Calls of the SAT solver.
    pub rounds: u64,
    /// Variables given to the SAT solver.
    pub variables: u64,
    /// Clauses given to the SAT solver.
    pub clauses: u64,
    /// Lemmas learned.
    pub lemmas: usize,
    /// Branches that the backtracker tried.
    pub nodes: u64,
    /// All the work, in units of about one visit to a square.
    pub steps: u64,
    pub(super) times: [Duration; Stage::NAMES.len()],
}

impl Stats {
    /// The name of the stage that decided the board, or else of the one that was stopped. A release
    /// may have other stages than the one before.
    pub fn stage_name(&self) -> &'static str {
        self.stage.name()
    }

    /// The name and the time of each stage that ran.
    pub fn times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        Stage::NAMES.into_iter().zip(self.times).filter(|(_, time)| !time.is_zero())
    }
}
