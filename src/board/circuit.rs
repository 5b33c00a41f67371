//! Circuits. The only way to make one is to walk it, so every `Circuit` is a right answer.

use std::fmt;

use super::{Board, Direction, Edge, Square, spell};

/// The first thing wrong with a list of moves. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// The board is too small for any circuit.
    #[error("a board with fewer than four open squares has no circuit")]
    TooFewSquares,
    /// This move, in this direction from this square, leaves the board.
    #[error("move {0} ({letter}) leaves the board from {2}", letter = .1.letter())]
    OffBoard(usize, Direction, Square),
    /// This move, in this direction, enters this blocked square.
    #[error("move {0} ({letter}) enters the blocked square {2}", letter = .1.letter())]
    Blocked(usize, Direction, Square),
    /// This move, in this direction, enters this square a second time.
    #[error("move {0} ({letter}) enters {2} a second time", letter = .1.letter())]
    Revisited(usize, Direction, Square),
    /// This move, in this direction, returns to the start while this square is unvisited.
    #[error("move {0} ({letter}) returns to the start, but {2} has not been visited", letter = .1.letter())]
    ClosedEarly(usize, Direction, Square),
    /// After this many moves the walk stops on this square, short of a circuit.
    #[error("the moves end at {1} after {0} steps, before the circuit is complete")]
    Unfinished(usize, Square),
}

/// A walk that enters every open square of a board once and ends where it began.
///
/// It displays as a word of `N`, `S`, `E` and `W`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    start: Square,
    moves: Vec<Direction>,
}

impl Circuit {
    /// Walks `moves` from the start of `board`.
    ///
    /// # Errors
    /// The first move that is wrong, if they are no circuit.
    pub fn new(board: &Board, moves: Vec<Direction>) -> Result<Self, WalkError> {
        let length = board.open_count();
        let start = board.start().filter(|_| length >= 4).ok_or(WalkError::TooFewSquares)?;
        let mut closed = board.blocked.clone();
        let mut at = start;
        for (number, &direction) in (1..).zip(&moves) {
            let next = at.step(direction);
            if !board.contains(next) {
                return Err(WalkError::OffBoard(number, direction, at));
            }
            if closed.put(board.index(next)) {
                let fault = if board.is_open(next) { WalkError::Revisited } else { WalkError::Blocked };
                return Err(fault(number, direction, next));
            }
            if next == start && number < length {
                let missed = closed.zeroes().next().map_or(start, |index| board.square(index));
                return Err(WalkError::ClosedEarly(number, direction, missed));
            }
            at = next;
        }
        if moves.len() < length {
            return Err(WalkError::Unfinished(moves.len(), at));
        }
        Ok(Self { start, moves })
    }

    /// The moves, from the board's start.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// Every open square in the order of the walk, the start first.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.moves.iter().scan(self.start, |at, &direction| Some(std::mem::replace(at, at.step(direction))))
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.squares().zip(&self.moves).map(|(square, &direction)| Edge::new(square, direction))
    }
}

impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(&self.moves))
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{East as E, North as N, South as S, West as W};
    use super::*;

    #[test]
    fn names_the_first_wrong_move() {
        let board = Board::new(2, 4, [Square::new(3, 0), Square::new(3, 1)]).unwrap();
        let walk = |moves: &[Direction]| Circuit::new(&board, moves.to_vec());
        assert_eq!(walk(&[E, E, S, W, W, N]).unwrap().to_string(), "EESWWN");
        assert_eq!(walk(&[E, N]), Err(WalkError::OffBoard(2, N, Square::new(1, 0))));
        assert_eq!(walk(&[E, E, E]), Err(WalkError::Blocked(3, E, Square::new(3, 0))));
        assert_eq!(walk(&[E, E, W]), Err(WalkError::Revisited(3, W, Square::new(1, 0))));
        assert_eq!(walk(&[E, S, W, N]), Err(WalkError::ClosedEarly(4, N, Square::new(2, 0))));
        assert_eq!(walk(&[E, E, S, W, W]), Err(WalkError::Unfinished(5, Square::new(0, 1))));
        assert_eq!(walk(&[E, E, S, W, W, N, E]), Err(WalkError::Revisited(7, E, Square::new(1, 0))));
    }

    #[test]
    fn there_and_back_is_no_circuit() {
        let board = Board::new(1, 2, []).unwrap();
        assert_eq!(Circuit::new(&board, vec![E, W]), Err(WalkError::TooFewSquares));
    }
}
