//! The kinds of cost that `rooktour compare` can show in its tables and plots. Each kind is called a *measure*. A
//! measure is either time or a count of an engine's work.

use std::time::Duration;

use super::{Attempt, AttemptResult};
use crate::format::work::duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Time,
    /// Deterministic units of work, each about one visit to a square.
    Steps,
    /// Calls of the SAT solver.
    Rounds,
    /// Branches that the backtracker tried.
    Nodes,
}

/// The cost and the outcome of running one engine or external program on one board.
#[derive(Clone, Copy)]
pub struct Sample {
    pub ending: Ending,
    pub seconds: f64,
    /// The cost, in the measure that was chosen for the comparison.
    pub cost: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    Solvable,
    Unsolvable,
    Unknown,
    Failed,
}

impl Sample {
    pub fn new(attempt: &Attempt, measure: Measure) -> Self {
        let ending = match attempt.mark {
            AttemptResult::Solvable => Ending::Solvable,
            AttemptResult::Unsolvable => Ending::Unsolvable,
            AttemptResult::Unknown(_) => Ending::Unknown,
            AttemptResult::Failed(..) => Ending::Failed,
        };
        Self { ending, seconds: Measure::Time.of(attempt), cost: measure.of(attempt) }
    }

    pub fn is_decided(&self) -> bool {
        matches!(self.ending, Ending::Solvable | Ending::Unsolvable)
    }
}

impl Measure {
    pub fn name(self) -> &'static str {
        ["time", "steps", "rounds", "nodes"][self as usize]
    }

    /// The cost of `attempt` in this measure: seconds, or a count. An external program reports only its time, so its
    /// cost in any other measure is 0.
    pub fn of(self, attempt: &Attempt) -> f64 {
        match (self, &attempt.stats) {
            (Self::Time, _) => attempt.median().as_secs_f64(),
            (Self::Steps, Some(stats)) => stats.steps as f64,
            (Self::Rounds, Some(stats)) => stats.rounds as f64,
            (Self::Nodes, Some(stats)) => stats.nodes as f64,
            (_, None) => 0.0,
        }
    }

    pub fn in_words(self, value: f64) -> String {
        match self {
            Self::Time => duration(Duration::try_from_secs_f64(value).unwrap_or(Duration::MAX)),
            _ => value.to_string(),
        }
    }

    /// The value to plot for `value`. The axis is logarithmic, so `value` is clamped to a positive minimum: a
    /// microsecond for a time, and 1 for a count.
    pub(super) fn drawn(self, value: f64) -> f64 {
        value.max(if self == Self::Time { 1e-6 } else { 1.0 })
    }

    /// The axis label for the value 10^`power`.
    pub(super) fn tick(self, power: i32) -> String {
        let (unit, shift) = match (self, power) {
            (Self::Time, 0..) => (" s", 0),
            (Self::Time, -3..) => (" ms", 3),
            (Self::Time, _) => (" µs", 6),
            _ if power <= 0 => return "≤ 1".into(),
            (_, 9..) => ("G", -9),
            (_, 6..) => ("M", -6),
            (_, 3..) => ("k", -3),
            _ => ("", 0),
        };
        format!("{}{unit}", 10f64.powi(power + shift))
    }
}
