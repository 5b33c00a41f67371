//! The results of a *sweep*, which compares solvers on generated boards of several sizes and densities. A board's
//! density is its percentage of blocked squares. Each solver, or *contender*, is an engine or an outside program.

use super::measure::{Ending, Sample};
use super::{Attempt, Measure};
use crate::board::Board;

/// The results for one combination of size and density.
pub struct Combination {
    pub rows: u32,
    pub cols: u32,
    /// The density that the user asked for, or `None` if the board generator takes no density.
    pub blocked: Option<f64>,
    pub boards: usize,
    /// The number of blocked squares, summed over the boards.
    blocks: usize,
    pub solvable: usize,
    /// The number of boards that no contender decided.
    pub undecided: usize,
    /// Each contender's times, in seconds.
    pub times: Vec<Spread>,
    /// Each contender's costs. The cost is the [`Measure`] that the user chose, such as the time or the number of SAT
    /// calls.
    pub costs: Vec<Spread>,
}

/// The distribution of one contender's costs over the boards of a combination.
#[derive(Clone, Default)]
pub struct Spread {
    /// The costs on the boards that the contender decided, in increasing order.
    decided: Vec<f64>,
    /// The number of boards on which the contender timed out or gave up. Their cost is treated as infinite.
    pub timeouts: usize,
    /// The number of boards on which the contender failed, for example by giving a wrong answer. [`Spread::quantile`]
    /// ignores these boards.
    pub failed: usize,
}

impl Spread {
    /// Returns a quantile of the costs: `share` = 0.5 gives the median, and `share` = 1 gives the maximum. The result
    /// is infinite if the quantile falls on a run that timed out. It is `None` if every run failed.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let place = share * (self.decided.len() + self.timeouts).checked_sub(1)? as f64;
        let at = |rank: f64| self.decided.get(rank as usize).copied().unwrap_or(f64::INFINITY);
        Some(at(place.floor()).midpoint(at(place.ceil())))
    }

    fn add(&mut self, ending: Ending, value: f64) {
        match ending {
            Ending::Unknown => self.timeouts += 1,
            Ending::Failed => self.failed += 1,
            _ => self.decided.insert(self.decided.partition_point(|&other| other <= value), value),
        }
    }
}

impl Combination {
    pub fn new(rows: u32, cols: u32, blocked: Option<f64>, contenders: usize) -> Self {
        let times = vec![Spread::default(); contenders];
        Self { rows, cols, blocked, boards: 0, blocks: 0, solvable: 0, undecided: 0, costs: times.clone(), times }
    }

    /// The percentage of squares that are actually blocked on this combination's boards.
    pub fn real_blocked(&self) -> f64 {
        100.0 * self.blocks as f64 / (f64::from(self.rows * self.cols) * self.boards as f64)
    }

    /// A lower and an upper bound on the percentage of boards that are solvable. The lower bound treats the undecided
    /// boards as unsolvable, and the upper bound treats them as solvable.
    pub fn solvable_share(&self) -> [f64; 2] {
        [self.solvable, self.solvable + self.undecided].map(|count| 100.0 * count as f64 / self.boards as f64)
    }

    /// Adds the results for one board. `attempts` has one entry per contender.
    pub fn add(&mut self, board: &Board, attempts: &[Attempt], measure: Measure) {
        let is_solvable = attempts.iter().any(|attempt| attempt.mark.shows_solvable());
        self.boards += 1;
        self.blocks += board.area() - board.open_count();
        self.solvable += usize::from(is_solvable);
        self.undecided += usize::from(!is_solvable && !attempts.iter().any(|attempt| attempt.mark.is_decided()));
        for ((times, costs), attempt) in self.times.iter_mut().zip(&mut self.costs).zip(attempts) {
            let Sample { ending, seconds, cost } = Sample::new(attempt, measure);
            times.add(ending, seconds);
            costs.add(ending, cost);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_out_ranks_above_every_time() {
        let quantiles = |decided: &[f64], timeouts| {
            [0.0, 0.5, 1.0].map(|share| Spread { decided: decided.into(), timeouts, failed: 1 }.quantile(share))
        };
        assert_eq!(quantiles(&[1.0, 2.0, 4.0, 8.0], 0), [1.0, 3.0, 8.0].map(Some));
        assert_eq!(quantiles(&[1.0, 2.0], 1), [1.0, 2.0, f64::INFINITY].map(Some));
        assert_eq!(quantiles(&[1.0], 1), [1.0, f64::INFINITY, f64::INFINITY].map(Some));
        assert_eq!(quantiles(&[], 0), [None; 3]);
    }
}
