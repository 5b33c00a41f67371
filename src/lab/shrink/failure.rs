//! Shrinks a board on which an external solver fails or is slow. A smaller board is accepted only if it causes the same
//! problem. The result is a small counterexample for the solver's author.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::reductions::{Reductions, copied};
use super::{Shrinking, Shrunk};
use crate::board::{Board, Rectangle, Square};
use crate::engine;
use crate::format::work::duration;
use crate::lab::census::Prefix;
use crate::lab::compare::{AttemptResult, CompareError, Failure, ask};
use crate::run::{Config, Options, Program, Verdict, Watch};

/// The exit statuses with which a shell says that a command cannot be executed or was not found.
const NOT_RUN: [i32; 2] = [126, 127];

/// Shrinks `board` while `program` keeps failing on it in the same way. The result is locally minimal: removing any
/// row, column, square or pair of adjacent squares makes the failure disappear.
///
/// `patience` is the time limit for one run of the program. A run that hits the limit does not count as a failure. If
/// `patience` is `None`, the limit is derived from the time that the first run takes.
pub fn shrink_failure(
    board: &Board,
    program: &dyn Program,
    patience: Option<Duration>,
    options: &Options,
) -> Result<Shrinking, CompareError> {
    let options = &options.with_clock_started();
    let first_run = options.clone().timeout(patience.unwrap_or(Config::FIRST_RUN));
    let (result, time) = ask_first(program, board, first_run.meter().watch())?;
    let (failure, remark) = match result {
        AttemptResult::Failed(failure, remark) => (failure, remark),
        AttemptResult::Solvable => return Ok(Shrinking::LeftOut("is answered correctly".into())),
        AttemptResult::Unknown(why) => return Ok(Shrinking::Undecided(format!("the program has no answer: {why}"))),
        AttemptResult::Unsolvable => match engine::solve(board, options) {
            Verdict::Solvable(_) => (Failure::Refusal, "it says NO SOLUTION, but there is a circuit".into()),
            Verdict::Unsolvable(_) => return Ok(Shrinking::LeftOut("is answered correctly".into())),
            Verdict::Unknown(stop) => return Ok(Shrinking::Undecided(format!("cannot check its NO SOLUTION: {stop}"))),
        },
    };
    let patience = patience.unwrap_or(Config::LATER_RUN + time * Config::LATER_RUN_FACTOR);
    Shrinker::shrink(board, Symptom::Fails(failure), remark, program, options.clone().timeout(patience))
}

/// Shrinks `board` while `program` keeps taking longer than `limit` on it. The result is locally minimal: removing any
/// row, column, square or pair of adjacent squares lets the program finish within `limit`. Only the time matters here,
/// and not whether the program's answers are correct.
pub fn shrink_slow(
    board: &Board,
    program: &dyn Program,
    limit: Duration,
    options: &Options,
) -> Result<Shrinking, CompareError> {
    let options = options.with_clock_started().timeout(limit);
    let watch = options.meter().watch().clone();
    let (result, time) = ask_first(program, board, &watch)?;
    if let Err(stop) = options.meter().watch().check() {
        return Ok(Shrinking::Undecided(stop.to_string()));
    } else if !was_too_slow(&result, &watch) {
        return Ok(Shrinking::LeftOut(format!("is processed by the program in only {}", duration(time))));
    }
    Shrinker::shrink(board, Symptom::Slow, format!("the program takes over {}", duration(limit)), program, options)
}

/// Runs `program` for the first time. If the shell cannot run the command, returns an error. Without this check,
/// a mistyped command would look like a program that crashes on every board.
fn ask_first(program: &dyn Program, board: &Board, watch: &Watch) -> Result<(AttemptResult, Duration), CompareError> {
    match ask(program, board, watch)? {
        (AttemptResult::Failed(Failure::Crash(Some(code)), remark), _) if NOT_RUN.contains(&code) => {
            Err(CompareError::Start(std::io::Error::other(format!("it {remark}"))))
        }
        answer => Ok(answer),
    }
}

/// Whether a run hit its time limit. The result `Unknown` is not enough to show this, because a program may answer
/// `UNKNOWN` before the limit. So the deadline in `watch` must also have passed.
fn was_too_slow(result: &AttemptResult, watch: &Watch) -> bool {
    matches!(result, AttemptResult::Unknown(_)) && watch.check().is_err()
}

/// The behaviour of the program that a smaller board must still cause.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Symptom {
    Fails(Failure),
    Slow,
}

struct Shrinker<'a> {
    board: Board,
    symptom: Symptom,
    remark: String,
    program: &'a dyn Program,
    /// Holds two time limits: a timeout for each run of the program, and a deadline for all the runs together.
    options: Options,
    /// The small boards that have been tried already. Different reductions often give the same board, and this set
    /// avoids running the program on that board again.
    tried: FxHashSet<Board>,
}

impl Shrinker<'_> {
    fn shrink(
        board: &Board,
        symptom: Symptom,
        remark: String,
        program: &dyn Program,
        options: Options,
    ) -> Result<Shrinking, CompareError> {
        let mut shrinker = Shrinker { board: board.clone(), symptom, remark, program, options, tried: <_>::default() };
        let stopped = match shrinker.run() {
            Ok(()) => None,
            Err(CompareError::Stopped(stop)) => Some(stop),
            Err(error) => return Err(error),
        };
        Ok(Shrinking::Done(Shrunk { board: shrinker.board, remark: shrinker.remark, stopped }))
    }

    fn run(&mut self) -> Result<(), CompareError> {
        // The cheap reductions, which remove many squares at once, come first. Whenever a reduction succeeds, the loop
        // starts again with the first reduction.
        while self.drop_bands()?
            || self.block_boxes()?
            || self.keep_rectangle()?
            || self.block_pairs(false)?
            || self.move_start()?
            || self.start_afresh()?
            || self.block_pairs(true)?
        {}
        Ok(())
    }

    /// Tries to block whole k×k areas of the board, where k is a power of two, from large k to small.
    fn block_boxes(&mut self) -> Result<bool, CompareError> {
        let (frame, before) = (self.board.frame(), self.board.open_count());
        for side in (1..=frame.width.max(frame.height).ilog2()).rev().map(|power| 1 << power) {
            for Square { x, y } in frame.squares().filter(|at| at.x % (side / 2) == 0 && at.y % (side / 2) == 0) {
                let area = Rectangle { x, y, width: side, height: side }.grown(0, &self.board);
                let mut smaller = self.board.clone();
                area.squares().for_each(|square| smaller.block(square));
                if smaller != self.board {
                    self.offer(smaller)?;
                }
            }
        }
        Ok(self.board.open_count() < before)
    }

    /// Tries to crop the board to a small rectangle. Cropping may create dead ends, so each rectangle is tried first
    /// with its dead ends blocked, and then as it is.
    fn keep_rectangle(&mut self) -> Result<bool, CompareError> {
        let (whole, sides) = (self.board.clone(), 2..=Config::LARGEST_CROP);
        let mut sizes: Vec<_> = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols))).collect();
        sizes.sort_by_key(|&(rows, cols)| rows * cols);
        for (rows, cols) in sizes {
            let fits = |at: &Square| whole.contains(Square::new(at.x + cols - 1, at.y + rows - 1));
            for corner in whole.frame().squares().filter(fits) {
                let bare = copied(&whole, rows, cols, |at| Square::new(corner.x + at.x, corner.y + at.y));
                for piece in bare.into_iter().flat_map(|bare| [without_dead_ends(bare.clone()), bare]) {
                    if piece.open_count() < whole.open_count() && self.offer(piece)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Tries every very small board that is no taller and no wider than the current board. These boards need not be
    /// parts of the current board.
    ///
    /// This is a fallback for when the reductions leave the board large. Some bugs depend on the exact choices that the
    /// program makes during its search. Reducing the board can change those choices and so hide the bug. An
    /// unrelated small board may still trigger the bug.
    fn start_afresh(&mut self) -> Result<bool, CompareError> {
        if self.board.open_count() <= Config::SMALL_COUNTEREXAMPLE as usize {
            return Ok(false);
        }
        let (widest, mut small) = (self.board.cols(), Vec::new());
        for rows in 2..=self.board.rows().min(Config::SMALL_COUNTEREXAMPLE / 2) {
            let sizes = (2..=widest.min(Config::SMALL_COUNTEREXAMPLE / rows))
                .flat_map(|cols| Prefix::whole(rows, cols, usize::MAX));
            small.extend(sizes.flat_map(Prefix::into_boards));
        }
        small.sort_by_key(Board::open_count);
        for board in small {
            if self.offer(board)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries to move the start to the first open square, which is the default start. If that succeeds, later reductions
    /// are free to remove the old start square.
    fn move_start(&mut self) -> Result<bool, CompareError> {
        let moved = self.board.first_open().and_then(|first| self.board.clone().with_start(first).ok());
        moved.filter(|moved| *moved != self.board).map_or(Ok(false), |moved| self.offer(moved))
    }
}

fn without_dead_ends(mut board: Board) -> Board {
    let dead_end = |board: &Board| board.open_squares().find(|&square| board.directions(square).count() < 2);
    while let Some(square) = dead_end(&board) {
        board.block(square);
    }
    board
}

impl Reductions for Shrinker<'_> {
    type Error = CompareError;
    const ALL_PAIRS_UP_TO: usize = Config::ALL_PAIRS_OF_RUNS;

    fn board(&self) -> &Board {
        &self.board
    }

    fn offer(&mut self, board: Board) -> Result<bool, CompareError> {
        self.options.meter().watch().check()?;
        let is_repeat = board.area() <= Config::ALL_PAIRS_UP_TO && !self.tried.insert(board.clone());
        // `Failure::Refusal` means that the program answers `NO SOLUTION` for a solvable board. For that failure, check
        // first that the board is solvable, because the check is faster than starting the program.
        let is_refusal = self.symptom == Symptom::Fails(Failure::Refusal);
        let is_solvable = || matches!(engine::solve(&board, &self.options), Verdict::Solvable(_));
        if is_repeat || board.open_count() == 0 || is_refusal && !is_solvable() {
            return Ok(false);
        }
        let watch = self.options.meter().watch().clone();
        match ask(self.program, &board, &watch)?.0 {
            AttemptResult::Unsolvable if is_refusal => {}
            AttemptResult::Failed(failure, remark) if Symptom::Fails(failure) == self.symptom => self.remark = remark,
            result => {
                // If the deadline for all the runs has passed, stop here. That deadline may have cut this run short, so
                // the run does not show that the program is slow.
                self.options.meter().watch().check()?;
                if self.symptom != Symptom::Slow || !was_too_slow(&result, &watch) {
                    return Ok(false);
                }
            }
        }
        self.board = board;
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::board::{Direction, spell};
    use crate::flow::find_cover;
    use crate::run::{Ended, Stop};
    use crate::testing::*;

    /// A mock solver. Its function returns the answer for a board, or `None` to simulate a crash.
    #[derive(Debug)]
    struct Faulty(fn(&Board) -> Option<String>);

    impl Program for Faulty {
        fn run(&self, input: &[u8], _: u64, _: &Watch) -> io::Result<Result<Ended, Stop>> {
            let answer = self.0(&parse(input)[0]);
            let code = Some(if answer.is_some() { 0 } else { 101 });
            Ok(Ok(Ended { code, stdout: answer.unwrap_or_default().into(), ..Ended::default() }))
        }
    }

    fn right(board: &Board) -> Option<String> {
        Some(match engine::solve(board, &Options::default()) {
            Verdict::Solvable(circuit) => circuit.to_string(),
            _ => "NO SOLUTION".into(),
        })
    }

    /// Walks by Warnsdorff's rule: always move to the neighbour with the fewest onward moves. The deliberate bug is
    /// that a walk through every square is given as the answer even if it cannot return to the start.
    fn forgets_to_close(board: &Board) -> Option<String> {
        let (mut left, mut at, mut moves) = (board.clone(), board.start()?, Vec::<Direction>::new());
        left.block(at);
        while let Some(way) = left.directions(at).min_by_key(|&way| left.directions(at.step(way)).count()) {
            moves.push(way);
            at = at.step(way);
            left.block(at);
        }
        moves.extend(board.directions(at).find(|&way| Some(at.step(way)) == board.start()));
        if left.open_count() == 0 { Some(spell(&moves)) } else { right(board) }
    }

    /// Mistakes any cycle cover for a circuit, and prints the loop through the start.
    fn skips_connectivity(board: &Board) -> Option<String> {
        let Some(flow) = find_cover(board, &mut Options::default().meter()).unwrap().found() else {
            return right(board);
        };
        let (mut at, mut moves) = (board.start()?, Vec::<Direction>::new());
        while moves.is_empty() || Some(at) != board.start() {
            let is_onward = |way: Direction| moves.last() != Some(&way.opposite());
            let way =
                board.directions(at).find(|&way| is_onward(way) && flow.cover.used(flow.cover.cell(at)).has(way))?;
            moves.push(way);
            at = at.step(way);
        }
        Some(spell(&moves))
    }

    fn crashes_on_a_blocked_corner(board: &Board) -> Option<String> {
        right(board).filter(|_| board.is_open(Square::new(board.cols() - 1, board.rows() - 1)))
    }

    fn refuses_a_hole(board: &Board) -> Option<String> {
        if board.blocks().any(|block| board.directions(block).count() == 4) {
            Some("NO SOLUTION".into())
        } else {
            right(board)
        }
    }

    #[test]
    fn if_every_reduction_hides_the_bug_then_unrelated_small_boards_are_tried() {
        let solver = Faulty(|board| {
            right(board)
                .filter(|_| ![(3, 3, 8), (6, 6, 36)].contains(&(board.rows(), board.cols(), board.open_count())))
        });
        let trial = shrink_failure(&build(6, 6, |_| true), &solver, None, &Options::default()).unwrap();
        assert!(matches!(trial, Shrinking::Done(found) if found.board.open_count() == 8));
    }

    #[test]
    fn faulty_solvers_are_shown_up_by_small_boards() {
        for (solver, words) in [
            (Faulty(forgets_to_close), "before the circuit is complete"),
            (Faulty(skips_connectivity), "has not been visited"),
            (Faulty(crashes_on_a_blocked_corner), "crashed"),
            (Faulty(refuses_a_hole), "NO SOLUTION"),
        ] {
            let boards = (0..200).map(|seed| generate(Family::Planted { blocked: (seed % 20) as f64 }, 12, 12, seed));
            let shrunk = |board: &Board| match shrink_failure(board, &solver, None, &Options::default()).unwrap() {
                Shrinking::Done(found) => Some(found),
                _ => None,
            };
            let found: Vec<_> = boards.filter_map(|board| shrunk(&board)).take(15).collect();
            assert_eq!(found.len(), 15, "{words}");
            for Shrunk { board, remark, stopped } in found {
                assert!(board.open_count() <= 20 && remark.contains(words) && stopped.is_none(), "{remark}: {board:?}");
                assert_eq!(shrunk(&board).unwrap().board, board);
            }
        }
    }
}
