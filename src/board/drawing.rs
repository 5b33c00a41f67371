//! An arbitrary set of edges on a board, such as the lines that a person has drawn. This file also checks whether the
//! edges form a route.

use super::{Board, Direction, Edge, Route, Square, WalkError};

/// Why the drawn lines do not form a route. Only the first fault found is reported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawingError {
    #[error("no line is drawn")]
    Blank,
    #[error("a line enters the blocked square {0}")]
    Blocked(Square),
    #[error("the line crosses itself at {0}")]
    Crossing(Square),
    #[error("the line branches at {0}")]
    Branch(Square),
    #[error("the line runs through {0}, which is an end of the tour")]
    PastEnd(Square),
    #[error("the line has a dead end at {0}")]
    DeadEnd(Square),
    #[error("no line passes through {0}")]
    Missed(Square),
    #[error("there is more than one loop: the one through {0} visits only {1} of the {2} open squares")]
    SeveralLoops(Square, usize, usize),
    #[error("the line closes a loop through {0}, but a tour has no loop")]
    Closed(Square),
    #[error(transparent)]
    Walk(WalkError),
}

impl DrawingError {
    /// True if the fault is that a line is missing. False if the fault is that a drawn line is wrong.
    pub fn is_incomplete(&self) -> bool {
        matches!(self, Self::Blank | Self::DeadEnd(_) | Self::Missed(_))
    }
}

/// A set of edges within a board's rectangle. The edges may touch blocked squares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    cols: usize,
    /// One bit mask per square, with a bit for each direction in which a line leaves the square.
    arms: Vec<u8>,
}

impl Drawing {
    pub fn blank(board: &Board) -> Self {
        Self::of_edges(board, [])
    }

    pub fn of_edges(board: &Board, edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut drawing = Self { cols: board.cols() as usize, arms: vec![0; board.area()] };
        edges.into_iter().for_each(|edge| drawing.draw(edge));
        drawing
    }

    /// Builds a drawing in which each square has the bit mask `arms(square)`, as described at [`Drawing::arms`]. The
    /// masks must agree: if a square has a line going east, its eastern neighbour must have a line going west, and so
    /// on.
    pub fn of_arms(board: &Board, arms: impl Fn(Square) -> u8) -> Self {
        let mut drawing = Self::blank(board);
        for (y, row) in (0..).zip(drawing.arms.chunks_exact_mut(drawing.cols)) {
            (0..).zip(row).for_each(|(x, own)| *own = arms(Square::new(x, y)));
        }
        drawing
    }

    pub fn of_route(board: &Board, route: &Route) -> Self {
        Self::of_edges(board, route.edges())
    }

    pub fn draw(&mut self, edge: Edge) {
        if !self.has(edge.first, edge.direction) {
            self.toggle(edge);
        }
    }

    pub fn toggle(&mut self, edge: Edge) {
        for (end, direction) in edge.ends().into_iter().zip([edge.direction, edge.direction.opposite()]) {
            self.arms[end.y as usize * self.cols + end.x as usize] ^= 1 << direction as u8;
        }
    }

    /// A bit mask of the directions in which a line leaves `square`. The bits are in the order of [`Direction`].
    pub fn arms(&self, square: Square) -> u8 {
        self.arms[square.y as usize * self.cols + square.x as usize]
    }

    pub fn has(&self, square: Square, direction: Direction) -> bool {
        self.arms(square) >> direction as u8 & 1 != 0
    }

    pub fn is_blank(&self) -> bool {
        self.arms.iter().all(|&arms| arms == 0)
    }

    /// The drawn edges, in reading order.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        let drawn = self.arms.iter().enumerate().filter(|(_, arms)| **arms != 0);
        drawn.flat_map(move |(index, _)| {
            let first = Square::new((index % self.cols) as u32, (index / self.cols) as u32);
            let forward = [Direction::East, Direction::South].into_iter().filter(move |&way| self.has(first, way));
            forward.map(move |direction| Edge { first, direction })
        })
    }

    /// Converts the lines to a route of `board`. If they do not form a route, returns the first fault found.
    pub fn to_route(&self, board: &Board) -> Result<Route, DrawingError> {
        let (ends, is_tour) = (board.ends(), board.goal().is_tour());
        if self.is_blank() && !(is_tour && board.open_count() == 1) {
            return Err(DrawingError::Blank);
        }
        let with_arms = |count| board.open_squares().filter(move |&square| self.arms(square).count_ones() == count);
        let mut loose: Vec<Square> = with_arms(1).filter(|&square| !ends.is_fixed(square)).take(3).collect();
        if matches!(loose[..], [a, b] if ends.allows_both([b, a]) && !ends.allows_both([a, b])) {
            loose.reverse();
        }
        let [first, _] = [0, 1].map(|end| {
            let place = loose.iter().position(|&square| is_tour && ends.allows(end, square));
            ends.fixed[end].or(place.map(|place| loose.remove(place)))
        });
        let fault = (board.blocks().find(|&block| self.arms(block) != 0).map(DrawingError::Blocked))
            .or_else(|| with_arms(4).next().map(DrawingError::Crossing))
            .or_else(|| with_arms(3).next().map(DrawingError::Branch))
            .or_else(|| with_arms(2).find(|&square| ends.is_fixed(square)).map(DrawingError::PastEnd))
            .or_else(|| loose.first().copied().map(DrawingError::DeadEnd))
            .or_else(|| with_arms(0).find(|_| board.open_count() > 1).map(DrawingError::Missed));
        fault.map_or(Ok(()), Err)?;

        let start = first.or(board.start()).ok_or(DrawingError::Blank)?;
        let (mut at, mut moves) = (start, Vec::<Direction>::new());
        while moves.is_empty() || at != start {
            let back = moves.last().map(|last| last.opposite());
            let Some(step) = Direction::ALL.into_iter().find(|&way| self.has(at, way) && Some(way) != back) else {
                break;
            };
            moves.push(step);
            at = at.step(step);
        }
        let length = moves.len();
        Route::starting_at(board, start, moves).map_err(|error| match error {
            WalkError::ClosedEarly(..) => DrawingError::SeveralLoops(start, length, board.open_count()),
            WalkError::Revisited(.., square) | WalkError::Missed(.., square) => DrawingError::Closed(square),
            other => DrawingError::Walk(other),
        })
    }
}
