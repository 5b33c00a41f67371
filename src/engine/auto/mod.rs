//! The default engine. The flow finds a cover and swaps merge its loops, which settles most boards.
//! For the rest, the techniques of the [`schedule`] take turns on one [`state`].
//!
//! **A new technique is one entry in [`schedule`].**

mod guided;
mod patch;
mod prepare;
mod schedule;
mod scheduler;
mod state;

pub use guided::without_window;
pub use patch::{Patch, Solved};
use state::State;

use crate::board::Board;
use crate::flow::{Flow, find_cover};
use crate::merge::LocalSearch;
use crate::run::{Outcome, Run, Stage, Stop};

pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    find_cover(board, &mut run.meter)?.and_then(|flow| from_cover(board, flow, run))
}

/// Turns a complete cover into a route, or shows that none can be.
pub fn from_cover(board: &Board, flow: Flow, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Merging);
    scheduler::take_turns(schedule::SCHEDULE, &mut State::new(LocalSearch::new(board, flow), run)?, run)
}
