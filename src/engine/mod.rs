//! The solving engines, and the single entry point to them.
//!
//! The engines `sat` and `sat-plain` run the SAT loop of [`crate::sat`], which adds clauses against subtours lazily.
//! The engine [`auto`] tries cheaper techniques first. Two more engines serve as baselines: [`sat::eager`] calls the
//! SAT solver only once, and [`backtrack`] uses neither SAT nor maximum flow.

pub mod auto;
pub mod backtrack;
mod randomise;
#[cfg(test)]
mod tests;

use crate::argument::Argument;
use crate::board::{Board, Route};
use crate::run::{Engine, Options, Outcome, Run, Stats, Stop, Verdict};
use crate::sat;

/// Finds the circuit or tour that `board` asks for, or shows that there is none. The same board and options always give
/// the same route.
pub fn solve(board: &Board, options: &Options) -> Verdict {
    solve_with_stats(board, options).0
}

/// Like [`solve`], but also returns statistics of the work done.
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

/// Like [`solve`], but takes its limits from an existing `run` and records its statistics there. The caller may go on
/// using `run` afterwards.
pub fn verdict(board: &Board, options: &Options, run: &mut Run) -> Verdict {
    let mut outcome = decide(board, run);
    let stage = run.stats.stage;
    if let (Ok(Outcome::Found(route)), Some(seed)) = (&outcome, options.chosen_seed()) {
        let case = board.ends().has_cases().then(|| board.case_of(route));
        outcome = randomise::randomise(case.as_ref().unwrap_or(board), route, seed, run).map(Outcome::Found);
    }
    run.decided_by = outcome.is_ok().then_some(stage);
    outcome.into()
}

/// Runs the engine that `run.config` selects. This function is for callers that solve a board as one part of a larger
/// task. If the engine cannot decide the board, this function returns an error instead of `Outcome::Open`.
pub fn decide(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    run.forget_lemmas();
    let outcome = match (at_a_glance(board)?, run.config.engine) {
        (Outcome::Open, Engine::Auto) => auto::solve(board, run)?,
        (Outcome::Open, Engine::Sat | Engine::SatPlain) => sat::solve(board, None, u64::MAX, run)?,
        (Outcome::Open, Engine::SatEager) => sat::eager::solve(board, run)?,
        (Outcome::Open, Engine::Backtrack) => backtrack::solve(board, run)?,
        (plain, _) => plain,
    };
    match outcome {
        Outcome::Open => Err(Stop::OutOfWork),
        Outcome::Refuted(reason) => Ok(Outcome::Refuted(reason.about(board))),
        found => Ok(found),
    }
}

/// Decides trivial boards, so that the engines need not handle them. Returns `Open` (undecided) for any other board. A
/// board is trivial in these cases:
///
/// - The board has too few open squares. A circuit needs four, and a tour needs one.
/// - The board asks for a tour and has exactly one open square.
/// - A given line leads into a block or through a wall.
/// - Too many given lines meet at one square.
/// - The board asks for a tour with at least one end not fixed, and the numbers of white and black squares rule out
///   every placement of the ends.
pub fn at_a_glance(board: &Board) -> Result<Outcome, Stop> {
    let (ends, is_tour) = (board.ends(), board.goal().is_tour());
    let bad_line = board.given().and_then(|given| {
        board.lines().flat_map(|line| line.ends().map(|square| (line, square))).find_map(|(line, square)| {
            let most = if board.is_open(square) && !board.has_wall(line.first, line.direction) {
                ends.most_edges(square)
            } else {
                0
            };
            (given.lines.arms(square).count_ones() as usize > most).then_some(Argument::BadLine { square, most })
        })
    });
    Ok(match (board.open_count(), bad_line) {
        (open, _) if open < if is_tour { 1 } else { 4 } => Outcome::refuted(Argument::TooFewSquares),
        (_, Some(bad_line)) => Outcome::refuted(bad_line),
        (1, _) => Outcome::Found(Route::new(board, Vec::new()).map_err(|_| Stop::Fault)?),
        _ if is_tour && ends.fixed.contains(&None) && !ends.fit_colours() => {
            Outcome::refuted(Argument::ColourCount(board.tally()))
        }
        _ => Outcome::Open,
    })
}
