//! The totals of a comparison over all its boards. The engines and outside programs that are compared are called
//! *contenders*. A contender's *cost* on a board is either its time or a count of its work, such as the number of SAT
//! calls. A [`Measure`] says which kind of cost is meant.

use super::measure::{Ending, Sample};
use super::{Attempt, Combination, Contender, Measure};
use crate::board::Board;

/// In a ratio of times, a time below this value is rounded up to it, to avoid dividing by zero. The value is the
/// clock's resolution, so only a time of zero is changed.
const LEAST_SECONDS: f64 = 1e-9;

/// One contender's totals.
pub struct Standing {
    pub name: String,
    /// The contender's result and cost on each board.
    pub(super) samples: Vec<Sample>,
    /// The number of boards that this contender decided faster than every other contender.
    pub wins: usize,
}

impl Standing {
    pub fn decided(&self) -> usize {
        self.samples.iter().filter(|sample| sample.is_decided()).count()
    }

    pub fn failed(&self) -> usize {
        self.samples.iter().filter(|sample| sample.ending == Ending::Failed).count()
    }

    /// The PAR-2 score of the SAT competition, which is the mean time over all boards. If the contender did not decide
    /// a board, its time on that board counts as 2 × `limit`.
    pub fn par2_seconds(&self, limit: f64) -> Option<f64> {
        let penalised =
            self.samples.iter().map(|sample| if sample.is_decided() { sample.seconds } else { 2.0 * limit });
        (!self.samples.is_empty()).then(|| penalised.sum::<f64>() / self.samples.len() as f64)
    }

    /// The contender's total cost on all boards, including the boards that it did not decide. The caller must pass
    /// either [`Measure::Time`] or the measure that the comparison was run with.
    pub fn total(&self, measure: Measure) -> f64 {
        self.samples.iter().fold(0.0, |total, sample| total + value(sample, measure))
    }

    /// Compares two contenders on the boards that both decided. Returns the geometric mean of the ratios
    /// (cost of `self`) / (cost of `other`), and the number of those boards. A work count of 0 is treated as 1.
    pub fn ratio(&self, other: &Self, measure: Measure) -> (Option<f64>, usize) {
        let positive = |sample| value(sample, measure).max(if measure == Measure::Time { LEAST_SECONDS } else { 1.0 });
        let shared = self.samples.iter().zip(&other.samples).filter(|(own, its)| own.is_decided() && its.is_decided());
        let (sum, count) =
            shared.fold((0.0, 0), |(sum, count), (own, its)| (sum + (positive(own) / positive(its)).ln(), count + 1));
        ((count > 0).then(|| (sum / count as f64).exp()), count)
    }
}

fn value(sample: &Sample, measure: Measure) -> f64 {
    if measure == Measure::Time { sample.seconds } else { sample.cost }
}

pub struct Summary {
    pub measure: Measure,
    /// The time limit, in seconds.
    pub limit: f64,
    pub boards: usize,
    /// The number of boards that no contender decided.
    pub undecided: usize,
    /// False if Ctrl-C or an error ended the comparison before its last board.
    pub is_complete: bool,
    pub standings: Vec<Standing>,
    /// The totals for each combination of board size and density that has been tried so far. The list is empty unless
    /// the comparison generates its own boards.
    pub combinations: Vec<Combination>,
}

impl Summary {
    pub fn new(contenders: &[Contender], measure: Measure, limit: f64) -> Self {
        let standing = |contender: &Contender| Standing { name: contender.name.clone(), samples: Vec::new(), wins: 0 };
        let standings = contenders.iter().map(standing).collect();
        Self { measure, limit, boards: 0, undecided: 0, is_complete: true, standings, combinations: Vec::new() }
    }

    /// Adds the results for one board. `attempts` has one entry per contender.
    pub fn add(&mut self, board: &Board, attempts: &[Attempt]) {
        self.boards += 1;
        self.combinations.last_mut().into_iter().for_each(|last| last.add(board, attempts, self.measure));
        for (standing, attempt) in self.standings.iter_mut().zip(attempts) {
            standing.samples.push(Sample::new(attempt, self.measure));
        }
        let decided = attempts.iter().enumerate().filter(|(_, attempt)| attempt.mark.is_decided());
        match decided.min_by_key(|(_, attempt)| attempt.median()) {
            Some((fastest, _)) => self.standings[fastest].wins += 1,
            None => self.undecided += 1,
        }
    }

    /// Returns the position of undecided runs on a plot's cost axis. If the measure is time, they are drawn at the time
    /// limit. For any other measure, they are drawn at twice the largest cost of any run.
    pub(super) fn rim(&self) -> f64 {
        let costs = self.standings.iter().flat_map(|standing| &standing.samples).map(|sample| sample.cost);
        self.measure.drawn(if self.measure == Measure::Time { self.limit } else { 2.0 * costs.fold(1.0, f64::max) })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::lab::compare::{AttemptResult, Failure, Method};

    #[test]
    fn par2_and_wins_favour_the_contender_that_decides_more() {
        let contender = |name: &str| Contender { name: name.into(), method: Method::Engine(<_>::default(), None) };
        let mut summary = Summary::new(&["quick", "steady"].map(contender), Measure::Time, 10.0);
        let (unknown, failed) =
            (AttemptResult::Unknown(String::new()), AttemptResult::Failed(Failure::Garbage, String::new()));
        for marks in [
            [(AttemptResult::Solvable, 1), (AttemptResult::Solvable, 4)],
            [(unknown.clone(), 10), (AttemptResult::Unsolvable, 2)],
            [(failed, 1), (AttemptResult::Solvable, 6)],
            [(unknown.clone(), 1), (unknown, 10)],
        ] {
            let attempts = marks.map(|(mark, seconds)| {
                let times = vec![Duration::from_secs(seconds)];
                Attempt { mark, times, stats: None, reason: None, unconfirmed: false }
            });
            summary.add(&Board::new(2, 2, []).unwrap(), &attempts);
        }
        let [quick, steady] = &summary.standings[..] else { panic!() };
        assert_eq!([quick, steady].map(|one| (one.par2_seconds(10.0), one.wins)), [(Some(15.25), 1), (Some(8.0), 2)]);
        assert_eq!((steady.ratio(quick, Measure::Time), summary.undecided), ((Some(4.0), 1), 1));
    }
}
