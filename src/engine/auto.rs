//! The default engine: each stage in turn, from the cheapest to the full SAT loop.

use super::guided::{self, Allowance, Ending};
use super::scope::{WholeBoard, regions};
use super::{parity, troubles};
use crate::argument::Reason;
use crate::board::Board;
use crate::flow::{Flow, find_cover};
use crate::graph::Loop;
use crate::merge::LocalSearch;
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};
use crate::sat::{self, MAX_SQUARES};

pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    find_cover(board, &mut run.meter)?.and_then(|flow| from_cover(board, flow, run))
}

/// Turns a complete cover into a route, or shows that none can be.
///
/// The first tries need no pass over the board, and settle nearly every ordinary one. Only a board
/// that resists them pays for the tests and the index of the later stages.
pub fn from_cover(board: &Board, flow: Flow, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Merging);
    let mut search = LocalSearch::new(board, flow);
    let loops = match run.config.uses(Technique::LocalSearch) {
        true => search.join(Config::FEW_TROUBLES, &mut run.meter)?,
        false => search.merge_all(&mut run.meter)?,
    };
    if loops.is_empty() {
        return search.cover().route(board).map(Outcome::Found);
    }
    let mut parity_is_due = run.config.uses(Technique::FaceParity) && !board.goal().is_tour();
    let has_rooms = board.area() > Config::SMALL_BOARD && looks_like_rooms(&mut search, &loops);
    if parity_is_due && (board.area() <= Config::SMALL_BOARD || has_rooms) {
        match parity::solve(board, run)? {
            Outcome::Open => parity_is_due = false,
            refuted => return Ok(refuted),
        }
    }
    let mut window_is_full = false;
    if loops.len() <= Config::FEW_TROUBLES && !has_rooms && run.config.uses(Technique::Guided) {
        let steps = Config::first_try(board.open_count() as u64);
        let ending = guide(&mut search, loops, Allowance::new(board, steps, 1, run), run)?;
        if !ending.outcome.is_open() {
            return ending.outcome.and_then(|()| search.cover().route(board).map(Outcome::Found));
        }
        search.flow.enforce(board, &[], &mut run.meter)?;
        window_is_full = ending.window_is_full;
    }
    // Here the trouble is the whole board.
    if window_is_full && board.area() <= MAX_SQUARES {
        let until = run.meter.steps().saturating_add(Config::FIRST_FULL_TURN);
        let outcome = sat::solve(board, Some(search.cover()), until, run)?;
        if !outcome.is_open() {
            return Ok(outcome);
        }
    }
    troubles::solve(search, parity_is_due, run)
}

/// Whether most stuck loops meet the others only at doors, and some at over three.
/// That is how a board looks when parity is in the way.
fn looks_like_rooms(search: &mut LocalSearch, loops: &[Loop]) -> bool {
    let (mut only_doors, mut most_doors) = (0, 0);
    for found in loops {
        let exits = search.exits(found.cell);
        if exits.iter().all(|&(cell, way)| search.cover().is_door(cell, way)) {
            (only_doors, most_doors) = (only_doors + 1, most_doors.max(exits.len()));
        }
    }
    2 * only_doors > loops.len() && most_doors > 3
}

/// What the guided loop concludes within about `budget` steps if it never opens a window. This is slower
/// on the whole, but where it works its reasons are simpler.
pub fn without_window(board: &Board, budget: u64, run: &mut Run) -> Result<Option<Reason>, Stop> {
    run.forget_lemmas();
    // Where counting works, it needs a few rounds that cross the board, however hard that was to solve.
    let room = Config::first_try(board.open_count() as u64);
    let budget = budget.clamp(2 * (room - Config::first_try(0)), 2 * room);
    let outcome = find_cover(board, &mut run.meter)?.and_then(|flow| {
        let mut search = LocalSearch::new(board, flow);
        let loops = search.merge_all(&mut run.meter)?;
        Ok(guide(&mut search, loops, Allowance::new(board, budget, usize::MAX, run), run)?.outcome)
    })?;
    Ok(outcome.reason())
}

fn guide(search: &mut LocalSearch, loops: Vec<Loop>, allowance: Allowance, run: &mut Run) -> Result<Ending, Stop> {
    let board = search.board;
    let regions = regions(board, search.cover(), &loops, &mut run.meter)?;
    guided::solve(board, &mut WholeBoard { search, loops }, regions, allowance, run)
}
