//! Converts squares, edges and moves to and from the numbers that the web page uses for them.
//!
//! - The square (x, y) has the number s = y × cols + x.
//! - Its east edge has the number 2s, and its south edge has the number 2s + 1.
//! - A move from square s has the number 4s + d, where d is 0 for east, 1 for south, 2 for west and 3 for north.

use crate::board::{Board, Direction, Edge, Route, Square, spell};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Numbering {
    cols: u32,
}

impl Numbering {
    pub fn of(board: &Board) -> Self {
        Self { cols: board.cols() }
    }

    pub fn square(self, square: Square) -> u32 {
        square.y * self.cols + square.x
    }

    pub fn edge(self, edge: Edge) -> u32 {
        self.between(edge.ends())
    }

    /// The number of the edge between two adjacent squares. The upper or left square must come first.
    pub fn between(self, [first, second]: [Square; 2]) -> u32 {
        2 * self.square(first) + (second.y - first.y)
    }

    /// The number of a move.
    pub fn step(self, from: Square, direction: Direction) -> u32 {
        4 * self.square(from) + direction as u32
    }

    pub fn squares(self, squares: impl IntoIterator<Item = Square>) -> Vec<u32> {
        squares.into_iter().map(|square| self.square(square)).collect()
    }

    pub fn edges(self, edges: impl IntoIterator<Item = Edge>) -> Vec<u32> {
        edges.into_iter().map(|edge| self.edge(edge)).collect()
    }

    /// Encodes each pair `(edge, used)` as one number. If the edge has the number e, the result is 2e + 1 for a used
    /// edge and 2e for an unused edge.
    pub fn facts(self, facts: impl IntoIterator<Item = (Edge, bool)>) -> Vec<u32> {
        facts.into_iter().map(|(edge, used)| 2 * self.edge(edge) + u32::from(used)).collect()
    }

    pub fn walk(self, start: Square, moves: &[Direction]) -> Value {
        json!({"start": self.square(start), "moves": spell(moves)})
    }

    pub fn route(self, route: &Route) -> Value {
        self.walk(route.start(), route.moves())
    }

    /// The square with this number. The number is not checked, so the square may be off the board.
    pub fn to_square(self, number: u32) -> Square {
        Square::new(number % self.cols, number / self.cols)
    }

    pub fn to_ends(self, edge: u32) -> [Square; 2] {
        Edge::new(self.to_square(edge / 2), Direction::from_quarters(edge as usize % 2)).ends()
    }

    pub fn to_step(self, step: u32) -> (Square, Direction) {
        (self.to_square(step / 4), Direction::from_quarters(step as usize))
    }
}
