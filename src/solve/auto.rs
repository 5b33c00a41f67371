//! The default engine: each stage in turn, from the cheapest to the full SAT loop.

use super::Decision;
use super::cover::Cover;
use super::flow::Flow;
use super::guided::{self, Allowance, Handover};
use super::join::Joiner;
use super::meter::Stop;
use super::reason::Cause;
use super::run::{Run, Stage};
use super::sat::{self, Style};
use crate::board::Board;

/// The steps that a search stage may take on its first turn, and as many more for each square.
const FIRST_TURN: u64 = 2_000_000;
const FIRST_TURN_PER_SQUARE: u64 = 200;

pub fn solve(board: &Board, run: &mut Run) -> Result<Decision, Stop> {
    match counting(board, run)? {
        Ok(flow) => from_cover(board, flow, run),
        Err(cause) => Ok(Err(cause)),
    }
}

/// The counting tests. They end in a cover, or in the reason that there is none.
pub fn counting(board: &Board, run: &mut Run) -> Result<Result<Flow, Cause>, Stop> {
    let tally = board.tally();
    if tally.white != tally.black {
        return Ok(Err(Cause::ColourCount(tally)));
    }
    let cover = Cover::empty(board);
    if cover.count_passable() < board.open_count()
        && let Some(square) = board.open_squares().find(|&square| cover.ways(cover.cell(square)).size() < 2)
    {
        return Ok(Err(Cause::DeadEnd(square)));
    }
    let mut flow = Flow::new(cover);
    let smallest_cut = flow.fill(board, &mut run.meter)?.into_iter().min_by_key(|cut| cut.region.len());
    Ok(smallest_cut.map_or(Ok(flow), |cut| Err(Cause::Surplus(cut.lemma(board)))))
}

/// Turns a complete cover into a circuit, or shows that none can be.
///
/// The guided loop and the full encoding fail on different boards, so they take turns, sharing
/// their lemmas. The turns double in length, which makes the whole complete.
pub fn from_cover(board: &Board, flow: Flow, run: &mut Run) -> Result<Decision, Stop> {
    run.enter(Stage::Merging);
    let mut joiner = Joiner::new(board, flow);
    let mut turn = FIRST_TURN + FIRST_TURN_PER_SQUARE * board.open_count() as u64;
    let mut patience = super::tune("PATIENCE", 1);
    loop {
        let loops = joiner.join(&mut run.meter)?;
        if loops.is_empty() {
            return Ok(Ok(joiner.cover().moves(board)));
        }
        let fits = board.area() <= sat::encode::MAX_SQUARES;
        let window = if fits { board.open_count() * super::tune("WIN", 50) / 100 } else { sat::encode::MAX_SQUARES };
        let allowance = Allowance { until: run.meter.steps().saturating_add(turn), window, patience };
        let handover = match guided::solve(&mut joiner, loops, allowance, run)? {
            Ok(decision) => return Ok(decision),
            Err(handover) => handover,
        };
        let affordable = handover == Handover::WindowFull || turn > 2000 * board.open_count() as u64;
        if fits && affordable {
            let until = run.meter.steps().saturating_add(turn.max(2000 * board.open_count() as u64));
            if let Some(decision) = sat::solve(board, Style::Strong, Some(joiner.cover()), until, run)? {
                return Ok(decision);
            }
        }
        run.enter(Stage::Merging);
        (turn, patience) = (turn.saturating_mul(2), patience.saturating_mul(2));
    }
}
