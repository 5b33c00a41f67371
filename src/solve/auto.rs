//! The default engine: each stage in turn, from the cheapest to the full SAT loop.

use super::Decision;
use super::cover::Cover;
use super::flow::Flow;
use super::guided::{self, Allowance, Handover};
use super::join::Joiner;
use super::meter::Stop;
use super::reason::Cause;
use super::run::{Run, Stage};
use super::sat::encode::MAX_SQUARES;
use super::sat::{self, Style};
use crate::board::Board;

/// The steps that the guided loop may take on its first turn, and as many more for each square.
const FIRST_TURN: u64 = 4_000_000;
const FIRST_TURN_PER_SQUARE: u64 = 200;
/// The steps a square that it takes to load the full encoding and use it a little.
const FULL_TURN_PER_SQUARE: u64 = 2000;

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
    let mut patience = 1;
    let full_turn = FULL_TURN_PER_SQUARE * board.open_count() as u64;
    let fits = board.area() <= MAX_SQUARES;
    loop {
        let loops = joiner.join(&mut run.meter)?;
        if loops.is_empty() {
            return Ok(Ok(joiner.cover().moves(board)));
        }
        // A window of half the board saves little. Where the full encoding is out of reach, the
        // window may grow as large as that encoding's limit.
        let window = if fits { board.open_count() / 2 } else { MAX_SQUARES };
        let allowance = Allowance { until: run.meter.steps().saturating_add(turn), window, patience };
        let handover = match guided::solve(&mut joiner, loops, allowance, run)? {
            Ok(decision) => return Ok(decision),
            Err(handover) => handover,
        };
        if fits && (handover == Handover::WindowFull || turn >= full_turn) {
            let until = run.meter.steps().saturating_add(turn.max(full_turn));
            if let Some(decision) = sat::solve(board, Style::Strong, Some(joiner.cover()), until, run)? {
                return Ok(decision);
            }
        }
        run.enter(Stage::Merging);
        // A window that opens later leaves more of the next turn to counting.
        (turn, patience) = (turn.saturating_mul(2), patience.saturating_mul(2));
    }
}

/// What the guided loop concludes within `budget` steps if it never opens a window. This is slower
/// on the whole, but where it works its reasons are simpler.
pub fn without_window(board: &Board, budget: u64, run: &mut Run) -> Result<Option<Cause>, Stop> {
    run.forget_lemmas();
    let mut joiner = match counting(board, run)? {
        Ok(flow) => Joiner::new(board, flow),
        Err(cause) => return Ok(Some(cause)),
    };
    let loops = joiner.merge_all(&mut run.meter)?;
    let allowance = Allowance { until: run.meter.steps().saturating_add(budget), window: 0, patience: usize::MAX };
    Ok(guided::solve(&mut joiner, loops, allowance, run)?.ok().and_then(Result::err))
}
