//! The engines, and the one door to them.
//!
//! `sat` and `sat-plain` are the loop of [`crate::sat`]. [`auto`] runs cheaper stages before it, and
//! [`backtrack`] is the yardstick that uses neither SAT nor flow.

pub mod auto;
pub mod backtrack;
mod branching;
mod count;
mod frontier;
mod guided;
#[cfg(test)]
mod hard_boards;
mod learning;
mod listing;
mod oracle;
pub mod parity;
mod patch;
mod randomise;
mod scope;
mod tactics;
#[cfg(test)]
mod tests;
mod troubles;
mod window;

use std::ops::ControlFlow;

pub use count::{Count, count_circuits, count_up_to, list_circuits};
pub use frontier::{CountError, count_by_frontier};

use crate::argument::Argument;
use crate::board::Board;
use crate::run::{Engine, Options, Outcome, Run, Stats, Stop, Tracer, Verdict};
use crate::sat;

/// Finds a circuit of `board` or shows that there is none. The same board and options always give
/// the same circuit.
pub fn solve(board: &Board, options: &Options) -> Verdict {
    solve_with_stats(board, options).0
}

/// Like [`solve`], but also says what the run cost.
///
/// ```
/// use rooktour::{Board, Engine, Options, Verdict, solve_with_stats};
///
/// let (verdict, stats) = solve_with_stats(&Board::new(6, 6, [])?, &Options::default().engine(Engine::SatPlain));
/// assert!(matches!(verdict, Verdict::Solvable(_)));
/// assert!(stats.rounds >= 1 && stats.stage_name() == "sat");
/// # Ok::<(), rooktour::BoardError>(())
/// ```
pub fn solve_with_stats(board: &Board, options: &Options) -> (Verdict, Stats) {
    let mut run = options.begin();
    (verdict(board, options, &mut run), run.finish())
}

/// Gives `answer` the verdict for a board, then further circuits up to `wanted` in all, until it
/// breaks off. If the work is stopped before that, the last verdict is unknown.
pub fn solve_all(
    board: &Board,
    options: &Options,
    wanted: u64,
    tracer: Option<Tracer>,
    mut answer: impl FnMut(&Verdict) -> ControlFlow<()>,
) -> Stats {
    let mut run = Run::new(options, tracer);
    let verdict = verdict(board, options, &mut run);
    let mut still_wanted = wanted;
    let mut give = |verdict: &Verdict| {
        answer(verdict)?;
        still_wanted = still_wanted.saturating_sub(1);
        if still_wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if give(&verdict).is_continue()
        && let Verdict::Solvable(first) = &verdict
        && let Err(stop) = listing::others(board, first, &mut run, |circuit| give(&Verdict::Solvable(circuit)))
    {
        _ = give(&Verdict::Unknown(stop));
    }
    run.finish()
}

fn verdict(board: &Board, options: &Options, run: &mut Run) -> Verdict {
    let mut outcome = decide(board, run);
    let stage = run.stats.stage;
    if let (Ok(Outcome::Found(circuit)), Some(seed)) = (&outcome, options.chosen_seed()) {
        outcome = randomise::randomise(board, circuit, seed, run).map(Outcome::Found);
    }
    run.decided_by = outcome.is_ok().then_some(stage);
    outcome.into()
}

/// Runs the engine of `run` as part of some larger work. The outcome is never open.
pub fn decide(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    run.forget_lemmas();
    let outcome = match run.config.engine {
        _ if board.open_count() < 4 => Outcome::refuted(Argument::TooFewSquares),
        Engine::Auto => auto::solve(board, run)?,
        Engine::Sat | Engine::SatPlain => sat::solve(board, None, u64::MAX, run)?,
        Engine::Backtrack => backtrack::solve(board, run)?,
    };
    if outcome.is_open() { Err(Stop::OutOfWork) } else { Ok(outcome) }
}
