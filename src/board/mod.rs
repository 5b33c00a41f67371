//! Boards and their parts: squares, edges, regions (sets of open squares) and routes.
//!
//! A board is a grid graph together with a *goal*, which says whether a circuit or a tour is sought. A board may also
//! have *given lines* (edges that the route must use) and *given crosses* (edges that the route must not use).
//!
//! A *block* is a blocked square. Squares are coloured white and black, as on a chessboard.

mod copy;
mod drawing;
mod given;
mod goal;
mod json;
mod outline;
mod places;
mod question;
mod rectangle;
mod region;
mod route;
mod square;
mod walls;

use std::sync::Arc;

use fixedbitset::FixedBitSet;

pub use drawing::Drawing;
pub use given::{Given, GivenEdge};
pub use goal::{Ends, Goal};
pub(crate) use json::entries;
pub use json::{Fields, Joined};
pub use rectangle::Rectangle;
pub use region::{Exit, Region};
pub use route::{Circuit, Route, WalkError};
pub use square::{Colour, ColourCounts, Direction, Edge, Square, spell};

/// The most squares, open and blocked together, that a board may have. This limit keeps the index of every square and
/// edge within 32 bits.
pub const MAX_SQUARES: u64 = 100_000_000;

/// Why a board could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows or no columns.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// The board would have this many squares, which is over the limit of 100,000,000.
    #[error("a board of {0} squares is too large: the limit is 100,000,000")]
    TooLarge(u64),
    /// A block, a wall, a start, an end or a given line lies outside the board.
    #[error("{0} is off the board")]
    OffBoard(Square),
    /// The start is a blocked square.
    #[error("the start {0} is blocked")]
    BlockedStart(Square),
    /// The end of a tour is a blocked square.
    #[error("the end {0} is blocked")]
    BlockedEnd(Square),
    /// A tour's start and end are the same square. That is allowed only on a board with just one open square.
    #[error("the end {0} is also the start, and a walk that returns to its start is a circuit, not a tour")]
    EndOnStart(Square),
    /// A line, a cross or a wall is given between two squares that are not side by side.
    #[error("{0} and {1} are not neighbours")]
    NotNeighbours(Square, Square),
    /// The edge between these squares is given both as a line and as a cross.
    #[error("the edge from {0} to {1} is both drawn and crossed out")]
    DrawnAndCrossed(Square, Square),
}

/// A rectangular grid of squares, with a start square. Squares may be blocked or [separated by
/// walls](Board::with_walls).
///
/// A board also says what is to be found on it. The default is a circuit, but a board may be given [another
/// goal](Board::with_goal), or [squares for the ends of a tour](Board::with_ends). A solution must also respect any
/// [given lines and crosses](Board::with_lines).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: u32,
    cols: u32,
    /// One bit for each square, in reading order.
    blocked: FixedBitSet,
    /// The number of blocked squares of each colour.
    blocks: [u32; 2],
    /// The start, which is always open. `None` means that the start is the first open square in reading order.
    start: Option<Square>,
    /// The edges that have a wall, or `None` if there are no walls.
    walls: Option<Arc<Drawing>>,
    goal: Goal,
    /// The sets of squares on which a tour is allowed to begin and end, or `None` if no such sets were specified.
    places: Option<Arc<goal::Places>>,
    /// The given lines and crosses, or `None` if there are none. The solver treats an edge with a cross as if the edge
    /// did not exist.
    given: Option<Arc<Given>>,
}

impl Board {
    /// A board with the given blocks. Its start is its first open square in reading order.
    ///
    /// # Errors
    /// If the board is empty or too large, or a block is off the board.
    pub fn new(rows: u32, cols: u32, blocks: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let area = Self::checked_area(rows, cols)?;
        let blocked = FixedBitSet::with_capacity(area);
        let mut board = Self {
            rows,
            cols,
            blocked,
            blocks: [0; 2],
            start: None,
            walls: None,
            goal: Goal::Circuit,
            places: None,
            given: None,
        };
        for square in blocks {
            if !board.contains(square) {
                return Err(BoardError::OffBoard(square));
            }
            board.block(square);
        }
        Ok(board)
    }

    /// Moves the start to another square.
    ///
    /// # Errors
    /// If `start` is off the board or blocked, or if the tour is required to end on `start`.
    pub fn with_start(mut self, start: Square) -> Result<Self, BoardError> {
        if !self.contains(start) {
            return Err(BoardError::OffBoard(start));
        }
        if !self.is_open(start) {
            return Err(BoardError::BlockedStart(start));
        }
        self.start = Some(start).filter(|&start| Some(start) != self.first_open());
        self.with_ends_apart()
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The square on which routes start, unless the goal lets them start anywhere. It is `None` only if every square is
    /// blocked.
    pub fn start(&self) -> Option<Square> {
        self.start.or_else(|| self.first_open())
    }

    /// Whether `square` is on the board and not blocked.
    pub fn is_open(&self, square: Square) -> bool {
        self.contains(square) && !self.blocked.contains(self.index(square))
    }

    /// The number of open squares, which is the length of any circuit.
    pub fn open_count(&self) -> usize {
        self.tally().total()
    }

    pub(crate) fn checked_area(rows: u32, cols: u32) -> Result<usize, BoardError> {
        match u64::from(rows) * u64::from(cols) {
            0 => Err(BoardError::Empty),
            area if area > MAX_SQUARES => Err(BoardError::TooLarge(area)),
            area => Ok(area as usize),
        }
    }

    /// Builds a board from the rectangle `frame`. The frame's top left corner becomes (0, 0) on the new board, but
    /// `is_open` is called with the coordinates from before this shift.
    pub(crate) fn from_fn(frame: Rectangle, is_open: impl Fn(Square) -> bool) -> Result<Self, BoardError> {
        let blocks = frame.squares().filter(|&square| !is_open(square));
        Self::new(frame.height, frame.width, blocks.map(|at| Square::new(at.x - frame.x, at.y - frame.y)))
    }

    pub(crate) fn area(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    pub(crate) fn frame(&self) -> Rectangle {
        Rectangle { x: 0, y: 0, width: self.cols, height: self.rows }
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        square.x < self.cols && square.y < self.rows
    }

    /// The index of a square in reading order.
    pub(crate) fn index(&self, square: Square) -> usize {
        square.y as usize * self.cols as usize + square.x as usize
    }

    pub(crate) fn square(&self, index: usize) -> Square {
        Square::new(index as u32 % self.cols, index as u32 / self.cols)
    }

    #[inline]
    pub(crate) fn block(&mut self, square: Square) {
        if !self.blocked.put(self.index(square)) {
            self.blocks[square.colour() as usize] += 1;
        }
        self.start = self.start.filter(|&start| start != square);
    }

    pub(crate) fn unblock(&mut self, square: Square) {
        if self.blocked.contains(self.index(square)) {
            self.blocked.remove(self.index(square));
            self.blocks[square.colour() as usize] -= 1;
        }
    }

    /// The number of open squares of each colour.
    pub(crate) fn tally(&self) -> ColourCounts {
        let area = self.area() as u32;
        ColourCounts { white: area.div_ceil(2) - self.blocks[0], black: area / 2 - self.blocks[1] }
    }

    pub(crate) fn first_open(&self) -> Option<Square> {
        self.blocked.zeroes().next().map(|index| self.square(index))
    }

    pub(crate) fn open_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.frame().squares().filter(|&square| self.is_open(square))
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Square> + '_ {
        self.blocked.ones().map(|index| self.square(index))
    }

    /// Whether an edge leaves `square` in `direction`: the next square is open, and no wall or given cross lies
    /// between.
    pub(crate) fn has_edge(&self, square: Square, direction: Direction) -> bool {
        self.is_open(square.step(direction))
            && !self.has_wall(square, direction)
            && !self.given().is_some_and(|given| given.crosses.has(square, direction))
    }

    /// The directions in which an edge leaves `square`.
    pub(crate) fn directions(&self, square: Square) -> impl Iterator<Item = Direction> + '_ {
        Direction::ALL.into_iter().filter(move |&direction| self.has_edge(square, direction))
    }

    pub(crate) fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        self.directions(square).map(move |direction| square.step(direction))
    }

    /// Whether two boards have the same size, blocks and walls. Starts, goals, and given lines and crosses are ignored.
    pub fn same_squares(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols)
            && self.blocked == other.blocked
            && self.walls().eq(other.walls())
    }
}
