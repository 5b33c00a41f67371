//! The maze walk: a robot follows the wall with one hand until it reaches an exit. This is a direct simulation, with no
//! search. The robot walks on a board, called the maze's *floor*. It cannot enter a blocked square or pass through a
//! wall. A gap in the outer wall is called an *opening* or a *door*.

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod plan;

pub use plan::{MazePlan, OuterDoor, openings};

use crate::board::{Board, Direction, Goal, Square};

/// Why a maze could not be made from a board, a start and an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The start is not a corner of the board. [`Maze::new`] needs a corner, because the corner determines the robot's
    /// first direction.
    #[error("the start is not a corner")]
    StartNotCorner,
    /// The start is blocked, or off the board.
    #[error("the start is in a wall")]
    StartInWall,
    /// The exit is blocked, or off the board.
    #[error("the exit is in a wall")]
    ExitInWall,
    /// No start is marked, and none can be inferred from the openings in the outer wall.
    #[error("no start is marked, and the outer wall does not have exactly two openings")]
    NoStart,
    /// More than one square is marked as the start.
    #[error("several starts are marked")]
    SeveralStarts,
    /// No exit is marked, and none can be inferred from the openings in the outer wall.
    #[error("no exit is marked, and the outer wall does not have exactly two openings")]
    NoExit,
    /// The robot's first direction was not specified, and cannot be inferred. It can be inferred only if the start is a
    /// corner, is a dead end, or has exactly one door in the outer wall. The field holds the start square.
    #[error("the robot needs a first direction: the start {0} is not at a corner, at a dead end or by a single door")]
    NoHeading(Square),
}

impl MazeError {
    /// Checks that there is an exit, and that the start and all the exits are open squares.
    pub(crate) fn of_squares(floor: &Board, start: Square, exits: &[Square]) -> Result<(), Self> {
        match exits {
            _ if !floor.is_open(start) => Err(Self::StartInWall),
            [] => Err(Self::NoExit),
            _ if !exits.iter().all(|&exit| floor.is_open(exit)) => Err(Self::ExitInWall),
            _ => Ok(()),
        }
    }
}

/// The hand that the robot keeps on the wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    /// At each square the robot tries left, ahead, right and back, in that order.
    #[default]
    Left,
    /// At each square the robot tries right, ahead, left and back, in that order.
    Right,
}

/// The first direction of a robot that starts in a corner, or `None` if `start` is not a corner. The robot sets off
/// clockwise round the board: from the top left corner, for example, it faces east.
fn corner_heading(floor: &Board, start: Square) -> Option<Direction> {
    let (right, bottom) = (floor.cols() - 1, floor.rows() - 1);
    let corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)];
    corners.iter().position(|&at| at == (start.x, start.y)).map(Direction::from_quarters)
}

/// A maze: a board with a wall all round it, a start square and at least one exit square.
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
    /// The exits, sorted. There is at least one.
    exits: Vec<Square>,
    hand: Hand,
}

/// Where the robot went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// The robot's moves, in order.
    pub moves: Vec<Direction>,
    /// Whether the moves end on an exit.
    pub escaped: bool,
}

impl Maze {
    /// A maze with its start in a corner. The robot cannot enter the blocked squares of `floor` or cross its walls.
    ///
    /// # Errors
    /// If `start` is not an open corner, or `exit` is not open.
    pub fn new(floor: Board, start: Square, exit: Square) -> Result<Self, MazeError> {
        let facing = corner_heading(&floor, start).ok_or(MazeError::StartNotCorner)?;
        Self::facing(floor, start, facing, [exit])
    }

    /// A maze in which the robot starts on any square, facing in the given direction, and stops on any of `exits`.
    ///
    /// # Errors
    /// If `start` or an exit is not open, or there is no exit.
    pub fn facing(
        floor: Board,
        start: Square,
        facing: Direction,
        exits: impl IntoIterator<Item = Square>,
    ) -> Result<Self, MazeError> {
        let mut exits: Vec<Square> = exits.into_iter().collect();
        exits.sort_unstable();
        exits.dedup();
        MazeError::of_squares(&floor, start, &exits)?;
        // `with_goal` can fail only if the goal is a tour, so the `map_err` below never runs.
        let floor = floor.with_given_edges([]).with_goal(Goal::Circuit).map_err(|_| MazeError::ExitInWall)?;
        Ok(Self { floor, start, facing, exits, hand: Hand::Left })
    }

    /// Sets the hand that the robot keeps on the wall. The default is the left.
    #[must_use]
    pub fn with_hand(self, hand: Hand) -> Self {
        Self { hand, ..self }
    }

    pub(crate) fn floor(&self) -> &Board {
        &self.floor
    }

    pub(crate) fn start(&self) -> Square {
        self.start
    }

    pub(crate) fn exits(&self) -> &[Square] {
        &self.exits
    }

    /// Walks until the robot reaches an exit, has made `max_steps` moves, or begins to repeat its walk.
    pub fn walk(&self, max_steps: u64) -> Walk {
        let (mut moves, mut at) = (Vec::new(), self.start);
        for (step, square) in self.steps().take(max_steps.try_into().unwrap_or(usize::MAX)) {
            moves.push(step);
            at = square;
        }
        Walk { moves, escaped: self.is_exit(at) }
    }

    /// The number of moves that the robot needs to reach an exit, or `None` if it never reaches one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn steps_needed(&self) -> Option<usize> {
        let (count, at) = self.steps().fold((0, self.start), |(count, _), (_, at)| (count + 1, at));
        self.is_exit(at).then_some(count)
    }

    fn is_exit(&self, square: Square) -> bool {
        self.exits.binary_search(&square).is_ok()
    }

    /// Yields each move and the square that it leads to, until an exit is reached or the walk begins to repeat.
    ///
    /// To detect a repeat, it is enough to check whether the robot leaves the start square in the same direction as it
    /// did the first time.
    ///
    /// To see why, view the walk as a sequence of directed edges. A left-handed robot that enters a square through one
    /// side leaves through the next open side clockwise (anticlockwise for a right-handed robot). So the map from each
    /// directed edge to the next is a permutation. The walk follows one cycle of this permutation, and therefore
    /// returns to its first edge before it repeats any other directed edge.
    fn steps(&self) -> impl Iterator<Item = (Direction, Square)> + '_ {
        let quarter_turns = if self.hand == Hand::Left { [3, 0, 1, 2] } else { [1, 0, 3, 2] };
        let (mut at, mut facing, mut first) = (self.start, self.facing, None);
        std::iter::from_fn(move || {
            let mut choices = quarter_turns.into_iter().map(|quarters| facing.turned(quarters));
            let step = choices.find(|&step| self.floor.has_edge(at, step))?;
            if self.is_exit(at) || at == self.start && first == Some(step) {
                return None;
            }
            (at, facing, first) = (at.step(step), step, first.or(Some(step)));
            Some((step, at))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Edge, spell};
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
            let mut square = || Square::new(random.below(5) as u32, random.below(5) as u32);
            let walls: Vec<_> = (0..8).map(|wall| Edge::new(square(), Direction::ALL[wall % 2])).collect();
            let (floor, start, exit) = (Board::new(6, 6, blocks).unwrap().walled(walls.clone()), square(), square());
            let (mut at, mut facing) = (start, Direction::ALL[random.below(4)]);
            let (hand, turns) = [(Hand::Left, [3, 0, 1, 2]), (Hand::Right, [1, 0, 3, 2])][random.below(2)];
            let Ok(maze) = Maze::facing(floor.clone(), start, facing, [exit]) else { continue };
            for _ in 0..4 * 36 {
                let is_free = |&way: &Direction| floor.is_open(at.step(way)) && !walls.contains(&Edge::new(at, way));
                let way = turns.map(|turn| facing.turned(turn)).into_iter().find(is_free);
                if let Some(way) = way.filter(|_| at != exit) {
                    (at, facing) = (at.step(way), way);
                }
            }
            assert_eq!(maze.with_hand(hand).walk(u64::MAX).escaped, at == exit);
        }
    }
}
