//! The maze walk: a robot keeps its left hand on the wall. A direct simulation, with no search.

use crate::board::{Board, Direction, Square};

/// Why a start and an exit make no maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// Only a corner says which way the robot first faces.
    #[error("the start is not a corner")]
    StartNotCorner,
    /// The start is blocked.
    #[error("the start is in a wall")]
    StartInWall,
    /// The exit is blocked, or off the floor.
    #[error("the exit is in a wall")]
    ExitInWall,
}

/// A floor plan walled all round, a corner to start in and an exit.
///
/// ```
/// use rooktour::{Maze, Square};
///
/// let maze = Maze::new("...\n.#.\n...".parse()?, Square::new(0, 0), Square::new(2, 2))?;
/// let walk = maze.walk(10_000);
/// assert!(walk.escaped);
/// assert_eq!(walk.moves.iter().map(|step| step.letter()).collect::<String>(), "EESS");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    floor: Board,
    start: Square,
    facing: Direction,
    exit: Square,
}

/// Where the robot went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// Its steps, in order.
    pub moves: Vec<Direction>,
    /// Whether they end on the exit.
    pub escaped: bool,
}

impl Maze {
    /// The blocked squares of `floor` are the walls.
    ///
    /// # Errors
    /// If `start` is no open corner, or `exit` is not open.
    pub fn new(floor: Board, start: Square, exit: Square) -> Result<Self, MazeError> {
        let (right, bottom) = (floor.cols() - 1, floor.rows() - 1);
        // Clockwise from the top left, like the directions that the robot first faces there.
        let corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)];
        let corner = corners.iter().position(|&at| at == (start.x, start.y)).ok_or(MazeError::StartNotCorner)?;
        if !floor.is_open(start) {
            return Err(MazeError::StartInWall);
        }
        if !floor.is_open(exit) {
            return Err(MazeError::ExitInWall);
        }
        Ok(Self { floor, start, facing: Direction::ALL[corner], exit })
    }

    pub(crate) fn floor(&self) -> &Board {
        &self.floor
    }

    pub(crate) fn start(&self) -> Square {
        self.start
    }

    pub(crate) fn exit(&self) -> Square {
        self.exit
    }

    /// Walks until the exit is reached, `max_steps` are used, or the walk begins to repeat.
    ///
    /// Each step decides the next one, and also the one before it. So a walk that misses the exit
    /// is a pure cycle, and the first step to be repeated is the very first.
    pub fn walk(&self, max_steps: u64) -> Walk {
        const LEFT_AHEAD_RIGHT_BACK: [usize; 4] = [3, 0, 1, 2];
        let (mut at, mut facing) = (self.start, self.facing);
        let mut moves = Vec::new();
        while at != self.exit && (moves.len() as u64) < max_steps {
            let mut choices = LEFT_AHEAD_RIGHT_BACK.into_iter().map(|quarters| facing.turned(quarters));
            let Some(step) = choices.find(|&step| self.floor.is_open(at.step(step))) else { break };
            if at == self.start && moves.first() == Some(&step) {
                break;
            }
            moves.push(step);
            (at, facing) = (at.step(step), step);
        }
        Walk { moves, escaped: at == self.exit }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::spell;
    use crate::random::Random;

    #[test]
    fn each_corner_sets_off_clockwise() {
        let floor = Board::new(2, 2, []).unwrap();
        for (x, y, moves) in [(0, 0, "ES"), (1, 0, "SW"), (1, 1, "WN"), (0, 1, "NE")] {
            let maze = Maze::new(floor.clone(), Square::new(x, y), Square::new(1 - x, 1 - y)).unwrap();
            assert_eq!(spell(&maze.walk(2).moves), moves);
            assert!(maze.walk(2).escaped && !maze.walk(1).escaped);
        }
    }

    #[test]
    fn stopping_at_a_repeat_never_misses_the_exit() {
        let mut random = Random::new(2);
        for _ in 0..2000 {
            let blocks: Vec<_> = (0..10).map(|_| Square::new(random.below(6) as u32, random.below(6) as u32)).collect();
            let floor = Board::new(6, 6, blocks).unwrap();
            let exit = floor.square(random.below(36));
            let Ok(maze) = Maze::new(floor.clone(), Square::new(0, 0), exit) else { continue };
            let (mut at, mut facing) = (maze.start, Direction::East);
            for _ in 0..4 * 36 {
                let way =
                    [3, 0, 1, 2].map(|turn| facing.turned(turn)).into_iter().find(|&way| floor.is_open(at.step(way)));
                if let Some(way) = way.filter(|_| at != exit) {
                    (at, facing) = (at.step(way), way);
                }
            }
            assert_eq!(maze.walk(u64::MAX).escaped, at == exit);
        }
    }
}
