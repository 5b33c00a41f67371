//! Lines between squares, as a person draws them: they need not make a circuit.

use super::{Board, Circuit, Direction, Edge, Square};

/// The first thing that keeps some lines from being a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawingError {
    #[error("no line is drawn")]
    Blank,
    #[error("a line enters the blocked square {0}")]
    Blocked(Square),
    #[error("the line crosses itself at {0}")]
    Crossing(Square),
    #[error("the line branches at {0}")]
    Branch(Square),
    #[error("the line has a dead end at {0}")]
    DeadEnd(Square),
    #[error("no line passes through {0}")]
    Missed(Square),
    #[error("there is more than one loop: the one through {0} has only {1} of the {2} open squares")]
    SeveralLoops(Square, usize, usize),
}

/// A set of edges within a board's frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    cols: usize,
    /// For each square, one bit for each direction in which a line leaves it.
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

    pub fn of_circuit(board: &Board, circuit: &Circuit) -> Self {
        Self::of_edges(board, circuit.edges())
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

    /// One bit for each direction, in the order of [`Direction`].
    pub fn arms(&self, square: Square) -> u8 {
        self.arms[square.y as usize * self.cols + square.x as usize]
    }

    pub fn has(&self, square: Square, direction: Direction) -> bool {
        self.arms(square) >> direction as u8 & 1 != 0
    }

    pub fn is_blank(&self) -> bool {
        self.arms.iter().all(|&arms| arms == 0)
    }

    /// The circuit that the lines make.
    pub fn to_circuit(&self, board: &Board) -> Result<Circuit, DrawingError> {
        if self.is_blank() {
            return Err(DrawingError::Blank);
        }
        let with_arms = |count| board.open_squares().find(|&square| self.arms(square).count_ones() == count);
        let fault = (board.blocks().find(|&block| self.arms(block) != 0).map(DrawingError::Blocked))
            .or_else(|| with_arms(4).map(DrawingError::Crossing))
            .or_else(|| with_arms(3).map(DrawingError::Branch))
            .or_else(|| with_arms(1).map(DrawingError::DeadEnd))
            .or_else(|| with_arms(0).map(DrawingError::Missed));
        fault.map_or(Ok(()), Err)?;

        let start = board.start().ok_or(DrawingError::Blank)?;
        let (mut at, mut moves) = (start, Vec::<Direction>::new());
        while moves.is_empty() || at != start {
            let back = moves.last().map(|last| last.opposite());
            let onward = Direction::ALL.into_iter().find(|&way| self.has(at, way) && Some(way) != back);
            let step = onward.ok_or(DrawingError::DeadEnd(at))?;
            moves.push(step);
            at = at.step(step);
        }
        let length = moves.len();
        Circuit::new(board, moves).map_err(|_| DrawingError::SeveralLoops(start, length, board.open_count()))
    }
}
