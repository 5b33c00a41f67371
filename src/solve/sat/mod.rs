//! The SAT loop: solve, find the loops of the model, add clauses against them, and solve again.
//!
//! [`encode`] makes the formula, [`subtour`] detects cycles and [`decode`] turns a model into moves.

mod counter;
mod decode;
mod edges;
pub mod encode;
mod solver;
mod subtour;

pub use edges::EdgeFormula;
pub use solver::{Answer, Clauses, Lit, Model, Sat, refute};

use super::Decision;
use super::cover::Cover;
use super::meter::Stop;
use super::reason::Cause;
use super::run::{Run, Stage};
use crate::board::{Board, Region};
use decode::Successors;
use encode::Encoding;

/// The two forms of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The textbook method: each subtour is forbidden as found.
    Plain,
    /// With cut clauses, loop merging and inside/outside variables.
    Strong,
}

/// Runs the loop from the lemmas that `run` has, until it decides or the meter passes `until`.
pub fn solve(
    board: &Board,
    style: Style,
    hint: Option<&Cover>,
    until: u64,
    run: &mut Run,
) -> Result<Option<Decision>, Stop> {
    run.enter(Stage::Sat);
    let mut sat = Sat::new(run);
    let encoding = Encoding::new(board, style, hint, &mut sat, run)?;
    run.lemmas.iter().for_each(|lemma| encoding.add_lemma(lemma, &mut sat));
    loop {
        let model = match sat.solve(run, until)? {
            Answer::Satisfiable(model) => model,
            Answer::OverBudget => return Ok(None),
            Answer::Unsatisfiable => {
                run.end_round(None, board.open_count());
                return Ok(Some(Err(Cause::of_lemmas(Region::whole(board), std::mem::take(&mut run.lemmas)))));
            }
        };
        let successors = Successors::decode(board, &encoding, &model);
        let loops = subtour::find_loops(board, &successors);
        let (lemmas, circuit) = match style {
            _ if loops.len() == 1 => (Vec::new(), Some(successors.moves())),
            Style::Plain => (loops.iter().map(|&first| subtour::forbid(&successors, first)).collect(), None),
            Style::Strong => {
                let mut cover = successors.cover();
                let lemmas = subtour::merge_and_cut(board, &mut cover, &mut run.meter)?;
                let circuit = lemmas.is_empty().then(|| cover.moves(board));
                (lemmas, circuit)
            }
        };
        for lemma in lemmas {
            encoding.add_lemma(&lemma, &mut sat);
            run.learn(lemma);
        }
        run.end_round(Some(loops.len()), board.open_count());
        if let Some(moves) = circuit {
            return Ok(Some(Ok(moves)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Circuit;
    use crate::random::Random;
    use crate::solve::{Options, auto};
    use crate::study::generate::Family;

    /// The default engine's last stage starts from the flow's cover and the lemmas so far.
    #[test]
    fn resumes_from_a_cover_and_lemmas_after_running_out_of_budget() {
        let (mut random, options) = (Random::new(11), Options::default());
        for _ in 0..10 {
            let board = Family::Unique.generate(12, 13, &mut random, &options).unwrap();
            let mut run = options.begin();
            let cover = auto::counting(&board, &mut run).unwrap().unwrap().cover;
            assert!(solve(&board, Style::Strong, Some(&cover), 0, &mut run).unwrap().is_none());
            for _with_the_lemmas_of_the_time_before in 0..2 {
                let moves = solve(&board, Style::Strong, Some(&cover), u64::MAX, &mut run).unwrap().unwrap().unwrap();
                assert!(Circuit::new(&board, moves).is_ok());
            }
        }
    }
}
