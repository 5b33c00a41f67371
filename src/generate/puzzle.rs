//! Generating puzzles that have exactly one circuit, optionally with a given grade (difficulty) and symmetry.
//!
//! The generator grows a loop, and blocks every square that is not on the loop. A change to the loop is kept only if
//! the resulting board still has exactly one circuit.
//!
//! For a hard puzzle, the loop first grows within a small rectangle, the *core*. [Simulated annealing](super::anneal)
//! changes the loop there until the puzzle is hard. The loop then grows beyond the core, by changes that keep the
//! puzzle hard.

use super::anneal::anneal;
use super::snake::Snake;
use super::uniqueness::only_circuit;
use super::{GenerateError, Symmetry};
use crate::board::{Board, Direction, Edge, Rectangle, Region, Square};
use crate::explain::{EasyProgress, Grade};
use crate::graph::{Propagator, Rules};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// The largest area of a puzzle. This limit bounds the running time. The time is quadratic in the area, because each
/// change to the loop is followed by a test that the whole board still has only one circuit.
const LARGEST: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub grade: Option<Grade>,
    pub symmetry: Option<Symmetry>,
}

impl Puzzle {
    pub const ANY: Self = Self { grade: None, symmetry: None };

    pub fn build(self, open: &Board, random: &mut Random, meter: &mut Meter) -> Result<Board, GenerateError> {
        if open.area() > LARGEST {
            return Err(GenerateError::UniqueTooLarge(LARGEST));
        }
        if open.rows().min(open.cols()) < 2 {
            return Err(GenerateError::TooSmall("2x2"));
        }
        let (first, whole) = (smallest_loop(open, self.symmetry, random), open.frame());
        let mut snake = Snake::along(open, rim(first), self.symmetry);
        let core = if self.grade >= Some(Grade::Hard) { core_around(first, whole) } else { whole };
        grow(&mut snake, core, random, meter, if self.grade == Some(Grade::Easy) { is_forced } else { is_unique })?;
        self.reach_grade(&mut snake, open, core, random, meter)?;
        if core != whole {
            grow_around(&mut snake, core.grown(Config::CORE_MARGIN, open), whole, random, meter)?;
            self.reach_grade(&mut snake, open, whole, random, meter)?;
        }
        Ok(snake.board())
    }

    /// Changes the loop by simulated annealing until the puzzle has the wanted grade. If the puzzle already has that
    /// grade, nothing changes. The loop must lie within `frame`.
    fn reach_grade<'a>(
        self,
        snake: &mut Snake<'a>,
        ground: &'a Board,
        frame: Rectangle,
        random: &mut Random,
        meter: &Meter,
    ) -> Result<(), GenerateError> {
        let Some(grade) = self.grade else { return Ok(()) };
        let board = snake.board_within(frame);
        let mut searching = Meter::new(meter.watch().clone(), Config::search_for_a_grade(board.area() as u64));
        match anneal(board, grade, self.symmetry, random, &mut searching) {
            Err(Stop::OutOfWork) => return Err(GenerateError::GaveUp(grade)),
            circuit => {
                let moved =
                    |edge: Edge| Edge { first: Square::new(frame.x + edge.first.x, frame.y + edge.first.y), ..edge };
                *snake = Snake::along(ground, circuit?.edges().map(moved).collect(), self.symmetry);
            }
        }
        Ok(())
    }
}

/// Chooses a small rectangle, whose border squares will form the initial loop. The board `open` must have no blocked
/// squares, and must be at least 2×2.
fn smallest_loop(open: &Board, symmetry: Option<Symmetry>, random: &mut Random) -> Rectangle {
    if let Some(symmetry) = symmetry {
        return symmetry.smallest_loop(open, random);
    }
    let block = Snake::new(open, random).and_then(|snake| Region::whole(&snake.board()).bounds());
    block.unwrap_or(open.frame())
}

fn rim(Rectangle { x, y, width, height }: Rectangle) -> Vec<Edge> {
    let across =
        (x..x + width - 1).flat_map(|x| [y, y + height - 1].map(|y| Edge::new(Square::new(x, y), Direction::East)));
    let down =
        (y..y + height - 1).flat_map(|y| [x, x + width - 1].map(|x| Edge::new(Square::new(x, y), Direction::South)));
    across.chain(down).collect()
}

/// The rectangle of the core. It is centred on the initial loop `first`, and shifted if necessary to fit into `whole`.
fn core_around(first: Rectangle, whole: Rectangle) -> Rectangle {
    let span = |from: u32, length: u32, available: u32| {
        let side = (Config::CORE_SIDE + length % 2).min(available);
        (from.saturating_sub((side - length) / 2).min(available - side), side)
    };
    let [(x, width), (y, height)] =
        [span(first.x, first.width, whole.width), span(first.y, first.height, whole.height)];
    Rectangle { x, y, width, height }
}

/// Lengthens the loop within `frame`. After each change, the board is cropped to `frame` and passed to `is_fit`. The
/// change is kept only if `is_fit` returns true.
fn grow(
    snake: &mut Snake,
    frame: Rectangle,
    random: &mut Random,
    meter: &mut Meter,
    mut is_fit: impl FnMut(&Board, &mut Meter) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let mut keep = |snake: &Snake| {
        meter.spend(0).is_ok() && {
            let board = snake.board_within(frame);
            board.open_count() == snake.length() && is_fit(&board, meter) == Ok(true)
        }
    };
    snake.spread(snake.cells(true), 2, random, |_| true, &mut keep);
    let mut holes = snake.cells(false);
    for _ in 0..Config::UNIQUE_MOVES_PER_BLOCK * holes.len() {
        snake.wriggle(&mut holes, random, |_| true, &mut keep);
    }
    meter.spend(0)
}

/// Grows the loop of a hard puzzle over the whole board. The grade is checked only after a change inside the rectangle
/// `near`, which is the core plus a margin. A change further away is unlikely to make the puzzle easier.
fn grow_around(
    snake: &mut Snake,
    near: Rectangle,
    whole: Rectangle,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut last = snake.board();
    grow(snake, whole, random, meter, |board, meter| {
        let Some(circuit) = only_circuit(board, meter)? else { return Ok(false) };
        let is_fit = near.squares().all(|at| board.is_open(at) == last.is_open(at))
            || EasyProgress::of(board, &circuit, meter)?.grade == Grade::Hard;
        if is_fit {
            last.clone_from(board);
        }
        Ok(is_fit)
    })
}

fn is_unique(board: &Board, meter: &mut Meter) -> Result<bool, Stop> {
    Ok(only_circuit(board, meter)?.is_some())
}

/// Whether forced moves (unit propagation) complete a circuit without any search.
fn is_forced(board: &Board, meter: &mut Meter) -> Result<bool, Stop> {
    meter.spend(10 * board.area())?;
    let mut propagator = Propagator::new(board, Rules::TRACEABLE);
    Ok(propagator.propagate().is_ok() && propagator.is_complete())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::worked_solution;
    use crate::generate::Family;
    use crate::run::Options;
    use crate::testing::{UNIQUE, exact_count, generate};

    #[test]
    fn a_puzzle_has_one_circuit_and_few_blocks() {
        for seed in 0..10 {
            let board = generate(UNIQUE, 10, 13, seed);
            assert_eq!(exact_count(&board), 1u8.into());
            assert!(board.open_count() > 130 * 7 / 10);
        }
    }

    #[test]
    fn a_puzzle_has_the_requested_grade() {
        for (grade, symmetry) in
            Grade::ALL[..3].iter().flat_map(|&grade| [(grade, None), (grade, Some(Symmetry::Rotate))])
        {
            let board = generate(Family::Unique(Puzzle { grade: Some(grade), symmetry }), 12, 13, 0);
            assert_eq!(exact_count(&board), 1u8.into());
            assert_eq!(worked_solution(&board, &Options::default()).grade(), Some(grade));
        }
    }

    #[test]
    fn easy_progress_gives_the_grade_of_the_worked_solution() {
        for board in (0..60).map(|seed| generate(UNIQUE, 6 + seed as u32 % 7, 9, seed)) {
            let worked = worked_solution(&board, &Options::default());
            let progress = EasyProgress::of(&board, &worked.routes()[0], &mut Options::default().meter()).unwrap();
            assert_eq!(Some(progress.grade), worked.grade().min(Some(Grade::Hard)), "{board:?}");
        }
    }

    #[test]
    fn a_puzzle_has_the_requested_symmetry_whether_its_sides_are_odd_or_even() {
        for (rows, cols) in (2..=9).flat_map(|rows| (2..=9).map(move |cols| (rows, cols))) {
            for symmetry in [Symmetry::Rotate, Symmetry::Mirror] {
                let puzzle = Puzzle { grade: None, symmetry: Some(symmetry) };
                let board = generate(Family::Unique(puzzle), rows, cols, u64::from(rows + cols));
                assert_eq!(exact_count(&board), 1u8.into());
                assert!(board.open_squares().all(|at| board.is_open(symmetry.of_square(at, &board))), "{board:?}");
            }
        }
    }

    #[test]
    fn the_search_for_a_grade_that_a_size_lacks_gives_up() {
        let puzzle = Family::Unique(Puzzle { grade: Some(Grade::Medium), symmetry: None });
        let made = puzzle.generate(2, 4, &mut Random::new(0), &Options::default());
        assert_eq!(made, Err(GenerateError::GaveUp(Grade::Medium)));
    }
}
