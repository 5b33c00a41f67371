//! Lazy subtour elimination with a SAT solver. Each *round* solves the formula, finds the loops (cycles) of the model,
//! and adds clauses against the subtours. The added clauses encode *lemmas*. A lemma is a constraint about a set of
//! squares, and holds for every route.
//!
//! [`encode`] makes the formula, [`subtour`] finds the loops, and [`decode`] turns a model into moves. [`refine`] runs
//! the rounds. The default engine's `guided` stage and the code that enumerates routes also call [`refine`], with their
//! own formulas.

mod clauses;
mod conflicts;
mod counter;
mod decode;
mod describe;
pub mod eager;
mod edges;
mod encode;
mod outside;
mod subtour;
mod varisat;

pub use clauses::{Answer, Clauses, Lit, Model};
pub use counter::at_most;
pub use edges::EdgeFormula;
pub use encode::{Encoding, MAX_SQUARES};
pub use varisat::{Sat, refute};

use crate::argument::Refutation;
use crate::board::{Board, Region, Route};
use crate::graph::Cover;
use crate::run::{Outcome, Run, Stage, Stop};
use decode::Successors;

/// A formula whose models can contain subtours. [`refine`] rules them out lazily.
pub trait Relaxation {
    type Found;

    /// Examines a model. If no further round is needed, returns the outcome. If another round is needed, adds clauses
    /// that rule `model` out, and returns `None`.
    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome<Self::Found>>, Stop>;

    /// Returns a refutation of the board, after the formula has turned out to be unsatisfiable. The refutation lists
    /// the squares that were encoded and the lemmas that were added.
    ///
    /// The default implementation returns an empty refutation. Override this method only if an unsatisfiable formula
    /// proves that the board has no route.
    fn refutation(&mut self, _: &mut Run) -> Refutation {
        Refutation::default()
    }
}

/// Runs rounds until there is an outcome. If the total work recorded by `run.meter` exceeds `until`, the outcome is
/// `Open` (undecided), and `sat` cannot be used again.
pub fn refine<R: Relaxation>(
    formula: &mut R,
    sat: &mut Sat,
    until: u64,
    run: &mut Run,
) -> Result<Outcome<R::Found>, Stop> {
    loop {
        let model = match sat.solve(run, until)? {
            Answer::Satisfiable(model) => model,
            Answer::Unsatisfiable => return Ok(Outcome::refuted(formula.refutation(run))),
            Answer::OverBudget => return Ok(Outcome::Open),
        };
        if let Some(outcome) = formula.examine(&model, sat, run)? {
            return Ok(outcome);
        }
    }
}

/// Runs [`refine`] on a whole board, with the encoding in which each square has exactly one successor. The lemmas that
/// `run` has already learned are added before the first round. `hint` is a cycle cover that gives the variables their
/// initial phases. If the user has chosen an [external solver](outside), it replaces varisat here.
pub fn solve(board: &Board, hint: Option<&Cover>, until: u64, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Sat);
    let mut sat = Sat::of_choice(run);
    let mut encoding = Encoding::new(board, hint, &mut sat, run)?;
    run.lemmas.iter().for_each(|lemma| encoding.add_lemma(lemma, &mut sat));
    refine(&mut encoding, &mut sat, until, run)
}

impl Relaxation for Encoding<'_> {
    type Found = Route;

    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome>, Stop> {
        let board = self.board;
        let successors = Successors::decode(board, self, model);
        let loops = subtour::find_loops(board, &successors);
        let (lemmas, route) = match loops.len() {
            1 => (Vec::new(), Some(successors.route()?)),
            _ => subtour::merge_or_rule_out(board, &successors, &loops, run)?,
        };
        run.trace(|tracer| tracer.model(&|most| describe::subtours(self, &successors, &loops, &lemmas, most)));
        for lemma in lemmas {
            debug_assert!(!lemma.holds(|edge| successors.uses(edge)), "a new lemma fails to rule out the model");
            self.add_lemma(&lemma, sat);
            run.learn(lemma);
        }
        run.end_round(Some(loops.len()), board.open_count());
        Ok(route.map(Outcome::Found))
    }

    fn refutation(&mut self, run: &mut Run) -> Refutation {
        run.end_round(None, self.board.open_count());
        Refutation { window: Region::whole(self.board), lemmas: std::mem::take(&mut run.lemmas) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::find_cover;
    use crate::run::Options;
    use crate::testing::{UNIQUE, brute, generate};

    /// This test calls `solve` as the default engine does. The hint is a cycle cover that was found by maximum flow,
    /// and each call reuses the lemmas from earlier calls.
    #[test]
    fn resumes_from_a_cover_and_lemmas_after_running_out_of_budget() {
        for seed in 0..10 {
            let (board, mut run) = (generate(UNIQUE, 12, 13, seed), Options::default().begin());
            let cover = find_cover(&board, &mut run.meter).unwrap().found().unwrap().cover;
            assert!(solve(&board, Some(&cover), 0, &mut run).unwrap().is_open());
            for _with_the_lemmas_of_the_time_before in 0..2 {
                let circuit = solve(&board, Some(&cover), u64::MAX, &mut run).unwrap().found().unwrap();
                brute::assert_circuit(&board, &circuit.to_string());
            }
        }
    }
}
