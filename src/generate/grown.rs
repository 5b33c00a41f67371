//! The families in which a loop is grown first, so that they are solvable by construction.

use super::GenerateError;
use super::snake::Snake;
use crate::board::{Board, Square};
use crate::engine::backtrack;
use crate::random::Random;
use crate::run::{Config, Meter, Options};

const DOOR_WIDTH: u32 = 3;
/// Each test of uniqueness looks at the whole board, so the time grows with the area squared.
const LARGEST_UNIQUE: usize = 10_000;

/// A loop on the open squares of `ground` that misses about `percent` of them.
pub fn planted(ground: &Board, percent: f64, random: &mut Random, meter: &mut Meter) -> Result<Board, GenerateError> {
    let mut snake = Snake::new(ground, random).ok_or(GenerateError::TooSmall("2x2"))?;
    let target = (ground.open_count() as f64 * (100.0 - percent) / 100.0).max(4.0) as usize;
    let mut in_time = || meter.spend(4).is_ok();
    // Growing until the loop jams and then drawing it in spreads the blocks evenly.
    snake.spread(snake.cells(true), 2, random, |_| in_time(), |_| true);
    snake.spread(snake.cells(true), -2, random, |length| length > target + 1 && in_time(), |_| true);
    let (mut holes, too_short) = (snake.cells(false), |length| length + 1 < target);
    for _ in 0..200 * holes.len() {
        if !too_short(snake.length()) || !in_time() {
            break;
        }
        snake.wriggle(&mut holes, random, too_short, |_| true);
    }
    meter.spend(0)?;
    Ok(snake.board())
}

/// `open` with walls around rooms of `side` squares each way, and a door in each wall.
pub fn with_walls(open: &Board, side: u32, random: &mut Random) -> Result<Board, GenerateError> {
    let period = side.max(DOOR_WIDTH).saturating_add(1);
    let is_wall = |coordinate: u32| coordinate % period == period - 1;
    let mut board = Board::from_fn(open.frame(), |square| !is_wall(square.x) && !is_wall(square.y))?;
    for (upright, walls, length) in [(true, open.cols(), open.rows()), (false, open.rows(), open.cols())] {
        for wall in (0..walls).filter(|&wall| is_wall(wall)) {
            for room in (0..length).step_by(period as usize) {
                let span = (period - 1).min(length - room);
                let door = room + random.below(span.saturating_sub(DOOR_WIDTH) as usize + 1) as u32;
                for along in door..door + DOOR_WIDTH.min(span) {
                    board.unblock(if upright { Square::new(wall, along) } else { Square::new(along, wall) });
                }
            }
        }
    }
    Ok(board)
}

/// A puzzle with exactly one circuit: the loop grows only where it stays the only one.
pub fn unique(open: &Board, random: &mut Random, meter: &mut Meter) -> Result<Board, GenerateError> {
    if open.area() > LARGEST_UNIQUE {
        return Err(GenerateError::UniqueTooLarge(LARGEST_UNIQUE));
    }
    let mut snake = Snake::new(open, random).ok_or(GenerateError::TooSmall("2x2"))?;
    // A change whose test would take longer is not made.
    let patience = Options::default().step_limit(2000 + Config::UNIQUE_TEST_PER_SQUARE * open.area() as u64);
    let mut is_unique = |snake: &Snake| {
        meter.spend(10 * open.area()).is_ok()
            && backtrack::routes(&snake.board(), 2, Config::default(), &mut patience.meter())
                .is_ok_and(|found| found.len() == 1)
    };
    snake.spread(snake.cells(true), 2, random, |_| true, &mut is_unique);
    let mut holes = snake.cells(false);
    for _ in 0..Config::UNIQUE_MOVES_PER_BLOCK * holes.len() {
        snake.wriggle(&mut holes, random, |_| true, &mut is_unique);
    }
    meter.spend(0)?;
    Ok(snake.board())
}
