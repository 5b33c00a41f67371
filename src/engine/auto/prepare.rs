//! Preparing a board that has resisted the first tries, in time linear in its area.

use super::state::State;
use crate::argument::Lemma;
use crate::board::Board;
use crate::flow::Flow;
use crate::graph::{Necks, Propagator, Rules};
use crate::merge::IndexedCover;
use crate::run::{Outcome, Run, Stage, Stop, Technique};

/// Pins the forced moves, centres the cover and indexes its loops.
pub fn prepare(state: &mut State, _: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let (mut plain, learned) = (state.plain.take().ok_or(Stop::Fault)?, &mut state.learned);
    if run.config.uses(Technique::Propagation) {
        match pin_forced_moves(state.board, &mut plain.flow, run)? {
            Outcome::Refuted(reason) => return Ok(Outcome::Refuted(reason)),
            forced => learned.forced = forced.found(),
        }
    }
    run.enter(Stage::Merging);
    if run.config.uses(Technique::Centring) {
        plain.flow.centre(&mut run.meter)?;
    }
    plain.merge_all(&mut run.meter)?;
    learned.together = learned.lemmas.clone();
    learned.necks = Some(Necks::new(plain.cover()));
    state.indexed = Some(IndexedCover::new(plain));
    Ok(Outcome::Open)
}

/// Propagates and probes, and has the flow use every edge that is forced.
fn pin_forced_moves(board: &Board, flow: &mut Flow, run: &mut Run) -> Result<Outcome<Propagator>, Stop> {
    let mut forced = Propagator::new(board, Rules::TRACEABLE);
    let is_consistent = forced.propagate().is_ok();
    run.meter.spend(board.area() + 2 * forced.trail().len())?;
    if !is_consistent || run.config.uses(Technique::Probing) && !forced.probe(&mut run.meter)? {
        return Ok(Outcome::refuted(forced.grounds(board, [], true)));
    }
    flow.hold(forced.known().clone());
    let Some(cut) = flow.enforce(board, &[], &mut run.meter)?.into_iter().min_by_key(|cut| cut.region.len()) else {
        return Ok(Outcome::Found(forced));
    };
    let mut balance = cut.lemma(board);
    balance.groups.retain(|group| forced.known().has(group[0]));
    let mut refutation = forced.grounds(board, balance.groups.concat(), false);
    refutation.lemmas.push(Lemma::Balance(balance));
    Ok(Outcome::refuted(refutation))
}
