//! The totals of a comparison.

use super::{Attempt, Combination, Contender, Mark};
use crate::board::Board;

/// One contender's totals.
#[derive(Default)]
pub struct Standing {
    pub name: String,
    /// For each board that it decided.
    pub seconds: Vec<f64>,
    pub failed: usize,
    /// Over all boards, with an undecided one at the time that it was given.
    pub total_seconds: f64,
    /// The boards that both it and the first contender decided.
    pub shared: usize,
    log_ratios: f64,
}

impl Standing {
    /// Its time over the first contender's: the geometric mean on the boards that both decided.
    pub fn ratio(&self) -> Option<f64> {
        (self.shared > 0).then(|| (self.log_ratios / self.shared as f64).exp())
    }
}

pub struct Summary {
    pub boards: usize,
    /// The boards that nobody decided.
    pub undecided: usize,
    pub standings: Vec<Standing>,
    /// In a sweep, the combinations that have been begun.
    pub combinations: Vec<Combination>,
}

impl Summary {
    pub fn new(contenders: &[Contender]) -> Self {
        let standing = |contender: &Contender| Standing { name: contender.name.clone(), ..Standing::default() };
        Self { boards: 0, undecided: 0, standings: contenders.iter().map(standing).collect(), combinations: Vec::new() }
    }

    /// Adds the attempts on one board.
    pub fn add(&mut self, board: &Board, attempts: &[Attempt]) {
        let seconds = |attempt: &Attempt| attempt.median().as_secs_f64().max(1e-9);
        let baseline = attempts.first().filter(|first| first.mark.is_decided()).map(seconds);
        self.boards += 1;
        self.combinations.last_mut().into_iter().for_each(|combination| combination.add(board, attempts));
        self.undecided += usize::from(!attempts.iter().any(|attempt| attempt.mark.is_decided()));
        for (standing, attempt) in self.standings.iter_mut().zip(attempts) {
            standing.total_seconds += seconds(attempt);
            standing.failed += usize::from(matches!(attempt.mark, Mark::Failed(..)));
            if attempt.mark.is_decided() {
                standing.seconds.push(seconds(attempt));
                if let Some(baseline) = baseline {
                    standing.shared += 1;
                    standing.log_ratios += (seconds(attempt) / baseline).ln();
                }
            }
        }
    }
}
