//! The default engine: each stage in turn, from the cheapest to the full SAT loop.

use super::guided::{self, Allowance};
use crate::argument::{Argument, Reason};
use crate::board::Board;
use crate::flow::{Flow, find_cover};
use crate::graph::face_parity;
use crate::merge::LocalSearch;
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};
use crate::sat::{self, MAX_SQUARES};

pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    find_cover(board, &mut run.meter)?.and_then(|flow| from_cover(board, flow, run))
}

/// Turns a complete cover into a circuit, or shows that none can be.
///
/// The guided loop and the full encoding fail on different boards, so they take turns, sharing
/// their lemmas. The turns double in length, which makes the whole complete.
pub fn from_cover(board: &Board, flow: Flow, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Merging);
    let mut search = LocalSearch::new(board, flow);
    let mut turn = Config::FIRST_TURN + Config::FIRST_TURN_PER_SQUARE * board.open_count() as u64;
    let mut patience = if run.config.uses(Technique::Window) { 1 } else { usize::MAX };
    let full_turn = Config::FULL_TURN_PER_SQUARE * board.open_count() as u64;
    let fits = board.area() <= MAX_SQUARES;
    loop {
        let loops = match run.config.uses(Technique::LocalSearch) {
            true => search.join(&mut run.meter)?,
            false => search.merge_all(&mut run.meter)?,
        };
        if loops.is_empty() {
            return search.cover().circuit(board).map(Outcome::Found);
        }
        if run.config.uses(Technique::FaceParity) && patience == 1 {
            run.enter(Stage::Parity);
            if let Some(parity) = face_parity(board, &mut run.meter)? {
                return Ok(Outcome::refuted(Argument::FaceParity(parity)));
            }
        }
        if !run.config.uses(Technique::Guided) {
            return sat::solve(board, Some(search.cover()), u64::MAX, run);
        }
        // A window of half the board saves little. Where the full encoding is out of reach, the
        // window may grow as large as that encoding's limit.
        let window = if fits { board.open_count() / 2 } else { MAX_SQUARES };
        let allowance = Allowance { until: run.meter.steps().saturating_add(turn), window, patience };
        let (mut outcome, encoded) = guided::solve(&mut search, loops, allowance, run)?;
        if outcome.is_open() && fits && (encoded > window || turn >= full_turn) {
            let until = run.meter.steps().saturating_add(turn.max(full_turn));
            outcome = sat::solve(board, Some(search.cover()), until, run)?;
        }
        if !outcome.is_open() {
            return Ok(outcome);
        }
        run.enter(Stage::Merging);
        // A window that opens later leaves more of the next turn to counting.
        (turn, patience) = (turn.saturating_mul(2), patience.saturating_mul(2));
    }
}

/// What the guided loop concludes within `budget` steps if it never opens a window. This is slower
/// on the whole, but where it works its reasons are simpler.
pub fn without_window(board: &Board, budget: u64, run: &mut Run) -> Result<Option<Reason>, Stop> {
    run.forget_lemmas();
    let outcome = find_cover(board, &mut run.meter)?.and_then(|flow| {
        let mut search = LocalSearch::new(board, flow);
        let loops = search.merge_all(&mut run.meter)?;
        let allowance = Allowance { until: run.meter.steps().saturating_add(budget), window: 0, patience: usize::MAX };
        Ok(guided::solve(&mut search, loops, allowance, run)?.0)
    })?;
    Ok(outcome.reason())
}
