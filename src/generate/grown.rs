//! Generates the families of boards called `planted` and `rooms`. A random loop is grown first, and then every square
//! that is not on the loop is blocked. So these boards always have a circuit.

use super::GenerateError;
use super::snake::Snake;
use crate::board::{Board, Square};
use crate::random::Random;
use crate::run::Meter;

/// The width, in squares, of the opening in each wall between two rooms.
const DOOR_WIDTH: u32 = 3;

/// Grows a random loop on the open squares of `ground`, and returns a board on which only the loop's squares are open.
/// The loop leaves out about `percent` per cent of the open squares of `ground`.
pub fn planted(ground: &Board, percent: f64, random: &mut Random, meter: &mut Meter) -> Result<Board, GenerateError> {
    let mut snake = Snake::new(ground, random).ok_or(GenerateError::TooSmall("2x2"))?;
    let target = (ground.open_count() as f64 * (100.0 - percent) / 100.0).max(4.0) as usize;
    let mut in_time = || meter.spend(4).is_ok();
    // Grow the loop as far as possible, and then shrink it to the target length. This spreads the unvisited squares
    // evenly over the board.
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

/// Makes a board of the same size as `open`, divided into rooms of `side` by `side` squares. The walls between the
/// rooms are lines of blocked squares, and each wall has one opening.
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
