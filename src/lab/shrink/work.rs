//! Makes a board smaller, while keeping it hard for a given engine and keeping its verdict (solvable or not). Hardness
//! is measured in *steps*. A step is a deterministic unit of work, about one visit to a square.

use rustc_hash::FxHashSet;

use super::reductions::Reductions;
use super::{Shrinking, Shrunk};
use crate::board::Board;
use crate::engine::solve_with_stats;
use crate::run::{Config, Engine, Options, Stop, Verdict};

/// Shrinks `board`. The result has the same verdict, and `engine` takes at least `least` steps on it.
///
/// Suppose that `engine` takes `s` steps on the original board. The default for `least` is then
/// `min(s / 2, Config::MOST_STEPS_KEPT)`.
///
/// The result is locally minimal. If one more row or column is deleted, or one or two more squares are blocked, then
/// the verdict changes or the board becomes too easy. If the board has more than `Config::ALL_PAIRS_UP_TO` open
/// squares, two squares are blocked together only if they are adjacent.
pub fn shrink_work(board: &Board, engine: Config, least: Option<u64>, options: &Options) -> Result<Shrinking, Stop> {
    let options = options.with_clock_started();
    let (steps, _) = work(board, engine, least.unwrap_or(2 * Config::MOST_STEPS_KEPT), &options)?;
    let least = least.unwrap_or((steps / 2).min(Config::MOST_STEPS_KEPT));
    if steps < least {
        return Ok(Shrinking::LeftOut(format!("is decided by {engine} in only {steps} steps")));
    }
    let (judging, is_solvable) = work(board, Engine::Auto.into(), u64::MAX, &options)?;
    let (is_solvable, patience) = (is_solvable.ok_or(Stop::OutOfWork)?, Config::VERDICT_FACTOR * judging.max(least));
    let mut shrinker =
        Shrinker { board: board.clone(), engine, least, is_solvable, patience, options, refused: <_>::default() };
    let stopped = shrinker.run().err();
    let verdict = format!("it has {} {}", if is_solvable { "a" } else { "no" }, board.goal().noun());
    let remark = format!("{verdict}, and {engine} takes at least {least} steps");
    Ok(Shrinking::Done(Shrunk { board: shrinker.board, remark, stopped }))
}

/// Returns the number of steps that `engine` takes on `board`, and whether the board is solvable. If the engine reaches
/// `limit` steps, it is stopped and the second value is `None`.
fn work(board: &Board, engine: Config, limit: u64, options: &Options) -> Result<(u64, Option<bool>), Stop> {
    let (verdict, stats) = solve_with_stats(board, &options.clone().with_config(engine).step_limit(limit));
    match verdict {
        Verdict::Solvable(_) => Ok((stats.steps, Some(true))),
        Verdict::Unsolvable(_) => Ok((stats.steps, Some(false))),
        Verdict::Unknown(Stop::OutOfWork) => Ok((stats.steps.max(limit), None)),
        Verdict::Unknown(stop) => Err(stop),
    }
}

struct Shrinker {
    board: Board,
    engine: Config,
    least: u64,
    is_solvable: bool,
    /// A smaller board is rejected if the default engine cannot confirm its verdict within this many steps.
    patience: u64,
    options: Options,
    /// The boards that were rejected because the engine took too few steps. Different ways of shrinking often give the
    /// same board, and this cache saves running the engine on it again. Only small boards are cached.
    refused: FxHashSet<Board>,
}

impl Shrinker {
    fn run(&mut self) -> Result<(), Stop> {
        // First try to delete rows and columns, since that is cheap and removes many squares. Then try to block single
        // squares and adjacent pairs, and finally pairs at any distance. If any of these passes shrinks the board,
        // start again with the rows and columns.
        while self.drop_bands()? || self.block_pairs(false)? || self.block_pairs(true)? {}
        Ok(())
    }
}

impl Reductions for Shrinker {
    type Error = Stop;

    fn board(&self) -> &Board {
        &self.board
    }

    fn offer(&mut self, board: Board) -> Result<bool, Stop> {
        self.options.meter().watch().check()?;
        if board.open_count() == 0 || self.refused.contains(&board) {
            return Ok(false);
        }
        let (mut steps, verdict) = work(&board, Engine::Auto.into(), self.patience, &self.options)?;
        if verdict != Some(self.is_solvable) {
            return Ok(false);
        }
        if self.engine != Config::default() {
            steps = work(&board, self.engine, self.least, &self.options)?.0;
        }
        if steps >= self.least {
            self.board = board;
        } else if board.area() <= Config::ALL_PAIRS_UP_TO && self.refused.len() < Config::MOST_REFUSALS_KEPT {
            self.refused.insert(board);
        }
        Ok(steps >= self.least)
    }

    fn rejects_dead_ends(&self) -> bool {
        self.is_solvable && !self.board.goal().is_tour()
    }
}

#[cfg(test)]
mod tests {
    use super::super::reductions::without;
    use super::*;
    use crate::testing::*;

    #[test]
    fn a_shrunk_board_keeps_its_verdict_and_its_work_and_loses_one_with_any_pair_of_squares() {
        let planted = generate(Family::Planted { blocked: 10.0 }, 8, 8, 1);
        let tour = planted.clone().with_ends([], []).unwrap();
        let mutilated = generate(Family::Mutilated, 6, 6, 0);
        for (board, engine) in
            [(planted, "sat-plain"), (tour, "backtrack"), (mutilated, "sat"), (gallery("search"), "auto")]
        {
            let options = Options::default().engine_named(engine).unwrap();
            let steps = |board: &Board| solve_with_stats(board, &options).1.steps;
            let is_kept = |other: &Board| {
                let has_route = |board| matches!(solve_with_stats(board, &options).0, Verdict::Solvable(_));
                steps(other) >= steps(&board) / 2 && has_route(other) == has_route(&board)
            };
            let Ok(Shrinking::Done(Shrunk { board: small, stopped: None, .. })) =
                shrink_work(&board, options.config(), None, &Options::default())
            else {
                panic!("{engine}")
            };
            assert!(is_kept(&small) && small.open_count() < board.open_count(), "{engine}");
            let squares = open_squares(&small);
            for pair in squares.iter().flat_map(|&first| squares.iter().map(move |&second| [first, second])) {
                assert!(!without(&small, pair).is_some_and(|smaller| is_kept(&smaller)), "{engine} {pair:?}");
            }
        }
    }
}
