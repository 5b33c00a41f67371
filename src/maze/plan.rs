//! Turns any board into a maze, by inferring whatever the input leaves out: where the robot starts, where it gets out
//! and which way it first faces.

use super::{Maze, MazeError, corner_heading};
use crate::board::{Board, Direction, Square};

/// A door: a gap in the board's outer wall, on one side of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OuterDoor {
    pub square: Square,
    pub side: Direction,
}

/// A board that is to become a maze. The lists hold only what the input specified, so they may be empty.
pub struct MazePlan {
    pub floor: Board,
    pub starts: Vec<Square>,
    pub exits: Vec<Square>,
    /// The doors, sorted.
    pub doors: Vec<OuterDoor>,
}

/// The only item, if there is just one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// The squares that can serve as the start and the exit when the input does not mark them. If the board has doors, the
/// candidates are the squares with a door. Otherwise the candidates are the open squares along the board's border. If
/// there are more than two candidates, the choice would be ambiguous, so the result is empty.
pub fn openings(floor: &Board, doors: &[OuterDoor]) -> Vec<Square> {
    let mut squares: Vec<Square> = doors.iter().map(|door| door.square).collect();
    squares.dedup();
    if squares.is_empty() {
        let (right, bottom) = (floor.cols() - 1, floor.rows() - 1);
        let stride = |y| if y == 0 || y == bottom { 1 } else { right.max(1) as usize };
        let border = (0..=bottom).flat_map(|y| (0..=right).step_by(stride(y)).map(move |x| Square::new(x, y)));
        squares.extend(border.filter(|&square| floor.is_open(square)).take(3));
    }
    if squares.len() > 2 { Vec::new() } else { squares }
}

impl MazePlan {
    /// If `start` is given, it replaces the plan's starts. If `exits` is not empty, it replaces the plan's exits.
    pub fn prefer(&mut self, start: Option<Square>, exits: &[Square]) {
        for (own, given) in [(&mut self.starts, start.as_slice()), (&mut self.exits, exits)] {
            if !given.is_empty() {
                *own = given.to_vec();
            }
        }
    }

    /// Makes the maze. A missing start or exit is chosen from the [`openings`], which are in reading order. The start
    /// is the first opening that is not an exit. The exit is the last opening that is not the start.
    pub fn maze(self, facing: Option<Direction>) -> Result<Maze, MazeError> {
        let is_known = !self.starts.is_empty() && !self.exits.is_empty();
        let openings = if is_known { Vec::new() } else { openings(&self.floor, &self.doors) };
        let start = match self.starts[..] {
            [] => openings.iter().copied().find(|opening| !self.exits.contains(opening)).ok_or(MazeError::NoStart)?,
            [start] => start,
            _ => return Err(MazeError::SeveralStarts),
        };
        let heading = facing.or_else(|| self.heading(start));
        let Self { floor, mut exits, .. } = self;
        if exits.is_empty() {
            exits.push(openings.into_iter().rfind(|&opening| opening != start).ok_or(MazeError::NoExit)?);
        }
        // A blocked start or exit should be reported before a missing heading, because the user must correct it first.
        // So the maze is built and checked even if the heading is unknown, with east as a placeholder.
        let maze = Maze::facing(floor, start, heading.unwrap_or(Direction::East), exits)?;
        heading.map(|_| maze).ok_or(MazeError::NoHeading(start))
    }

    /// The direction in which the robot first faces. The first rule that applies is used:
    /// 1. If `start` is a corner of the board, the robot faces clockwise along the outer wall.
    /// 2. If `start` has just one door, the robot faces away from that door.
    /// 3. If `start` has just one neighbour, the robot faces that neighbour.
    fn heading(&self, start: Square) -> Option<Direction> {
        let inwards = self.doors.iter().filter(|door| door.square == start).map(|door| door.side.opposite());
        let single_way = || self.floor.is_open(start).then(|| only(self.floor.directions(start)))?;
        corner_heading(&self.floor, start).or_else(|| only(inwards)).or_else(single_way)
    }
}
