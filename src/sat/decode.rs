//! Decodes a SAT model of the successor encoding. That encoding has one literal for each move from a square to a
//! neighbouring square.

use super::{Encoding, Model};
use crate::board::{Board, Direction, Edge, Route, Square};
use crate::graph::Cover;
use crate::run::Stop;

/// The successor of each open square, according to a model.
pub struct Successors<'a> {
    board: &'a Board,
    /// The move from each square of the board, row by row. The last square of a tour has no move.
    moves: Vec<Option<Direction>>,
    /// The first square of the tour, or `None` if the board asks for a circuit.
    pub first: Option<Square>,
}

impl<'a> Successors<'a> {
    pub fn decode(board: &'a Board, encoding: &Encoding, model: &Model) -> Self {
        let made = |square| encoding.moves_from(square).find(|&(_, literal)| model.is_true(literal));
        let first = encoding.hub[0].iter().find(|(_, literal)| model.is_true(**literal)).map(|(&square, _)| square);
        Self { board, moves: board.frame().squares().map(|square| Some(made(square)?.0)).collect(), first }
    }

    /// Follows the successors from `start`, until they return to `start` or the path ends. Yields each square with the
    /// move that leaves it.
    pub fn around(&self, start: Square) -> impl Iterator<Item = (Square, Direction)> + '_ {
        let leave = |square| Some((square, self.moves[self.board.index(square)]?));
        std::iter::successors(leave(start), move |&(from, direction)| {
            Some(from.step(direction)).filter(|&next| next != start).and_then(leave)
        })
    }

    /// Whether the model moves along `edge` in either direction.
    pub fn uses(&self, edge: Edge) -> bool {
        let [first, second] = edge.ends().map(|end| self.moves[self.board.index(end)]);
        first == Some(edge.direction) || second == Some(edge.direction.opposite())
    }

    /// Converts the model to a route. The caller must ensure that the model is a single loop or a single path.
    pub fn route(&self) -> Result<Route, Stop> {
        let start = self.first.or(self.board.start()).ok_or(Stop::Fault)?;
        let moves = self.around(start).map(|(_, direction)| direction);
        Route::starting_at(self.board, start, moves.collect()).map_err(|_| Stop::Fault)
    }

    /// The model as an undirected cycle cover (2-factor).
    pub fn cover(&self) -> Cover {
        let made = self.board.frame().squares().zip(&self.moves);
        Cover::with_edges(self.board, made.filter_map(|(square, &direction)| Some(Edge::new(square, direction?))))
    }
}
