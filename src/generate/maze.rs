//! Random mazes for the `maze` command, in which a robot walks from a start square and tries to reach an exit.

use super::GenerateError;
use crate::board::{Board, Direction, Square};
use crate::maze::Maze;
use crate::random::Random;
use crate::run::{Meter, Options, Stop};

/// A random maze of `side` by `side` squares, with its start in a random corner and its exit on a random square.
///
/// If `blocked` is `None`, the corridors form a tree. A robot that follows the wall then always reaches the exit, given
/// enough moves. If `blocked` is `Some(p)`, then p% of the squares are blocked at random, and the exit may be
/// unreachable.
pub fn maze(side: u32, blocked: Option<f64>, random: &mut Random, options: &Options) -> Result<Maze, GenerateError> {
    let (open, meter) = (Board::new(side, side, [])?, &mut options.meter());
    let [x, y] = [(); 2].map(|()| if random.coin() { side - 1 } else { 0 });
    let start = Square::new(x, y);
    let floor = match blocked {
        None => carved(&open, start, random, meter)?,
        Some(percent) => strewn(open, start, percent, random, meter)?,
    };
    let others = floor.open_count() - 1;
    let exit = floor.open_squares().filter(|&square| square != start).nth(random.below(others.max(1)));
    Ok(Maze::new(floor, start, exit.unwrap_or(start)).map_err(|_| Stop::Fault)?)
}

/// Digs corridors by depth-first search. To keep the corridors apart, the search opens a square only if five squares
/// around it are still blocked. Below, the search is at `@`, the square to open is `?`, and the five squares are `#`:
///
/// ```text
///   # #
/// @ ? #
///   # #
/// ```
fn carved(open: &Board, start: Square, random: &mut Random, meter: &mut Meter) -> Result<Board, GenerateError> {
    let mut floor = Board::from_fn(open.frame(), |square| square == start)?;
    let mut path = vec![start];
    while let Some(&at) = path.last() {
        meter.spend(4)?;
        let can_dig = |&way: &Direction| {
            let (next, beyond) = (at.step(way), at.step(way).step(way));
            let beside = [1, 3].map(|quarters| way.turned(quarters));
            let mut near =
                [next, beyond].into_iter().flat_map(|square| [square, square.step(beside[0]), square.step(beside[1])]);
            !near.any(|square| floor.is_open(square))
        };
        match random.pick(&open.directions(at).filter(can_dig).collect::<Vec<_>>()) {
            Some(way) => {
                floor.unblock(at.step(way));
                path.push(at.step(way));
            }
            None => _ = path.pop(),
        }
    }
    Ok(floor)
}

/// Blocks `percent`% of the squares at random, but never `start`. The squares are visited in order, and each is blocked
/// with probability (blocks still to place) / (squares still to visit). This places exactly the required number of
/// blocks.
fn strewn(
    mut floor: Board,
    start: Square,
    percent: f64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Board, Stop> {
    let mut places = floor.area() - 1;
    let mut walls = ((floor.area() as f64 * percent / 100.0) as usize).min(places);
    for square in floor.frame().squares().filter(|&square| square != start) {
        meter.spend(1)?;
        if random.below(places) < walls {
            floor.block(square);
            walls -= 1;
        }
        places -= 1;
    }
    Ok(floor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_passages_are_a_tree_and_strewn_walls_are_as_many_as_asked() {
        let mut random = Random::new(3);
        for side in 1..40 {
            let tree = maze(side, None, &mut random, &Options::default()).unwrap();
            let floor = tree.floor();
            let edges = floor.open_squares().map(|square| floor.directions(square).count()).sum::<usize>() / 2;
            assert!(edges + 1 == floor.open_count() && 2 * floor.open_count() >= floor.area(), "{floor:?}");
            assert!(tree.walk(u64::MAX).escaped);
            let strewn = maze(side, Some(25.0), &mut random, &Options::default()).unwrap();
            assert_eq!(strewn.floor().blocks().count(), floor.area() / 4);
        }
    }
}
