//! Routes: circuits (Hamiltonian cycles) and tours (Hamiltonian paths). Every constructor walks the moves on the board
//! and checks them, so every `Route` is a correct answer.

use std::fmt;

use rustc_hash::FxHashSet;

use super::{Board, Direction, Edge, Square, spell};
use crate::text::counted;

/// The first thing wrong with a list of moves. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// The board is too small for any circuit.
    #[error("a board with fewer than four open squares has no circuit")]
    TooFewSquares,
    /// A move leaves the board. The fields are its number, its direction and the square that it starts from.
    #[error("move {0} ({letter}) leaves the board from {2}", letter = .1.letter())]
    OffBoard(usize, Direction, Square),
    /// A move enters a blocked square. The fields are its number, its direction and that square.
    #[error("move {0} ({letter}) enters the blocked square {2}", letter = .1.letter())]
    Blocked(usize, Direction, Square),
    /// A move enters a square a second time. The fields are its number, its direction and that square.
    #[error("move {0} ({letter}) enters {2} a second time", letter = .1.letter())]
    Revisited(usize, Direction, Square),
    /// A move returns to the start too early. The fields are its number, its direction and an unvisited square.
    #[error("move {0} ({letter}) returns to the start, but {2} has not been visited", letter = .1.letter())]
    ClosedEarly(usize, Direction, Square),
    /// The moves stop before the circuit is complete. The fields are the number of moves and the last square reached.
    #[error("the walk ends at {1} after {0} moves, before the circuit is complete")]
    Unfinished(usize, Square),
    /// The moves stop before the tour is complete. The fields are the number of moves, the last square reached and an
    /// unvisited square.
    #[error("the walk ends at {1} after {0} moves, but {2} has not been visited")]
    Missed(usize, Square, Square),
    /// The walk begins on this square, but the square is not open or is not allowed as a start.
    #[error("the walk cannot begin on {0}; it must begin on an open square that is an allowed start")]
    BadStart(Square),
    /// The tour ends on the wrong square. The fields are its actual end and the required end.
    #[error("the tour ends on {0}, not on {1}")]
    BadEnd(Square, Square),
    /// A move uses an edge that the board forbids. The fields are the move's number, its direction and the square that
    /// it starts from.
    #[error("move {0} ({letter}) from {2} uses an edge that is crossed out", letter = .1.letter())]
    Crossed(usize, Direction, Square),
    /// The board requires the edge between these two squares (a *given line*), but the walk does not use it.
    #[error("the given line {0}-{1} is not used")]
    UnusedLine(Square, Square),
    /// A move runs into a wall. The fields are its number, its direction and the square that it starts from.
    #[error("move {0} ({letter}) from {2} runs into a wall", letter = .1.letter())]
    Walled(usize, Direction, Square),
    /// The tour ends on this square, which is not in the board's list of allowed ends.
    #[error("the tour ends on {0}, which is not one of its allowed ends")]
    NoEnd(Square),
}

/// A walk that visits every open square of a board once. The board's [goal](Board::goal) says whether the walk is a
/// circuit or a tour. The walk also uses every [required edge](Board::with_lines), and no forbidden edge.
///
/// A route is displayed as a string of the letters `N`, `S`, `E` and `W`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    start: Square,
    end: Square,
    moves: Vec<Direction>,
}

/// Another name for [`Route`], for boards on which a circuit is sought.
pub type Circuit = Route;

impl Route {
    /// The route that begins on the start square of `board` and follows `moves`.
    ///
    /// # Errors
    /// If the moves are not a route of the board. The error names the first thing that is wrong.
    pub fn new(board: &Board, moves: Vec<Direction>) -> Result<Self, WalkError> {
        Self::starting_at(board, board.start().unwrap_or(Square::new(0, 0)), moves)
    }

    /// The route that begins on `start` and follows `moves`. Use this if the board lets a tour begin on more than one
    /// square.
    ///
    /// # Errors
    /// As for [`Route::new`], or if the board does not allow that start.
    pub fn starting_at(board: &Board, start: Square, moves: Vec<Direction>) -> Result<Self, WalkError> {
        let (goal, ends, open) = (board.goal(), board.ends(), board.open_count());
        if open < 4 && !goal.is_tour() {
            return Err(WalkError::TooFewSquares);
        }
        if !board.is_open(start) || !goal.has_any_start() && Some(start) != board.start() || !ends.allows(0, start) {
            return Err(WalkError::BadStart(start));
        }
        let (mut closed, mut at) = (board.blocked.clone(), start);
        closed.set(board.index(start), goal.is_tour());
        let crosses = board.given().map(|given| &given.crosses);
        for (number, &direction) in (1..).zip(&moves) {
            let next = at.step(direction);
            if !board.contains(next) {
                return Err(WalkError::OffBoard(number, direction, at));
            }
            if closed.put(board.index(next)) {
                let fault = if board.is_open(next) { WalkError::Revisited } else { WalkError::Blocked };
                return Err(fault(number, direction, next));
            }
            if board.has_wall(at, direction) {
                return Err(WalkError::Walled(number, direction, at));
            }
            if crosses.is_some_and(|crosses| crosses.has(at, direction)) {
                return Err(WalkError::Crossed(number, direction, at));
            }
            if next == start && number < open {
                let missed = closed.zeroes().next().map_or(start, |index| board.square(index));
                return Err(WalkError::ClosedEarly(number, direction, missed));
            }
            at = next;
        }
        match (closed.zeroes().next(), goal.end()) {
            (Some(missed), _) if goal.is_tour() => Err(WalkError::Missed(moves.len(), at, board.square(missed))),
            (Some(_), _) => Err(WalkError::Unfinished(moves.len(), at)),
            (None, Some(end)) if end != at => Err(WalkError::BadEnd(at, end)),
            (None, _) if !ends.allows(1, at) => Err(WalkError::NoEnd(at)),
            (None, _) => Self { start, end: at, moves }.with_every_line(board),
        }
    }

    /// Returns the route, or fails if it misses an edge that the board requires.
    fn with_every_line(self, board: &Board) -> Result<Self, WalkError> {
        let unused = board.given().filter(|given| !given.lines.is_blank()).and_then(|given| {
            let walked: FxHashSet<Edge> = self.edges().filter(|&edge| board.has_line(edge)).collect();
            given.lines.edges().find(|line| !walked.contains(line))
        });
        unused.map(Edge::ends).map_or(Ok(self), |[a, b]| Err(WalkError::UnusedLine(a, b)))
    }

    /// The square on which the route begins.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The square on which the route ends. For a circuit this is its start.
    pub fn end(&self) -> Square {
        self.end
    }

    /// The moves in order, from the start.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The number of squares at which the route changes direction. A circuit turns at its start if its first and last
    /// moves differ. The two ends of a tour are never turns.
    pub fn turns(&self) -> usize {
        let at_start = self.is_circuit() && self.moves.first() != self.moves.last();
        self.moves.windows(2).filter(|pair| pair[0] != pair[1]).count() + usize::from(at_start)
    }

    /// Every open square in the order of the walk, the start first.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let left = self.moves.iter().scan(self.start, |at, &direction| Some(std::mem::replace(at, at.step(direction))));
        left.chain((!self.is_circuit()).then_some(self.end))
    }

    /// The route in words, such as "circuit of 16 moves" or "tour of 8 moves from (0, 0) to (2, 2)".
    pub(crate) fn in_words(&self) -> String {
        let moves = counted(self.moves.len(), "move");
        if self.is_circuit() {
            format!("circuit of {moves}")
        } else {
            format!("tour of {moves} from {} to {}", self.start, self.end)
        }
    }

    fn is_circuit(&self) -> bool {
        self.start == self.end && !self.moves.is_empty()
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.squares().zip(&self.moves).map(|(square, &direction)| Edge::new(square, direction))
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spell(&self.moves))
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{East as E, North as N, South as S, West as W};
    use super::*;
    use crate::board::Goal;

    #[test]
    fn names_the_first_wrong_move() {
        let board = Board::new(2, 4, [Square::new(3, 0), Square::new(3, 1)]).unwrap();
        let walk = |moves: &[Direction]| Route::new(&board, moves.to_vec());
        assert_eq!(walk(&[E, E, S, W, W, N]).unwrap().to_string(), "EESWWN");
        assert_eq!(walk(&[E, N]), Err(WalkError::OffBoard(2, N, Square::new(1, 0))));
        assert_eq!(walk(&[E, E, E]), Err(WalkError::Blocked(3, E, Square::new(3, 0))));
        assert_eq!(walk(&[E, E, W]), Err(WalkError::Revisited(3, W, Square::new(1, 0))));
        assert_eq!(walk(&[E, S, W, N]), Err(WalkError::ClosedEarly(4, N, Square::new(2, 0))));
        assert_eq!(walk(&[E, E, S, W, W]), Err(WalkError::Unfinished(5, Square::new(0, 1))));
        assert_eq!(walk(&[E, E, S, W, W, N, E]), Err(WalkError::Revisited(7, E, Square::new(1, 0))));
    }

    #[test]
    fn a_tour_keeps_to_its_ends_and_its_lines() {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Square::new(x, y));
        let board = |any_start, end| Board::new(2, 2, []).unwrap().with_goal(Goal::Tour { any_start, end }).unwrap();
        let tour = Route::new(&board(false, Some(d)), vec![E, S, W]).unwrap();
        assert_eq!(tour.squares().collect::<Vec<_>>(), [a, b, c, d]);
        assert_eq!(Route::new(&board(false, Some(b)), vec![E, S, W]), Err(WalkError::BadEnd(d, b)));
        assert_eq!(Route::new(&board(false, None), vec![E, S]), Err(WalkError::Missed(2, c, d)));
        assert_eq!(Route::new(&board(false, None), vec![E, S, W, N]), Err(WalkError::Revisited(4, N, a)));
        assert_eq!(Route::starting_at(&board(false, None), b, vec![S, W, N]), Err(WalkError::BadStart(b)));
        assert_eq!(Route::starting_at(&board(true, None), b, vec![S, W, N]).unwrap().end(), a);
        let walk = |lines: &[_], crosses: &[_]| {
            Route::new(&board(false, None).with_lines(lines.to_vec(), crosses.to_vec()).unwrap(), vec![E, S, W])
        };
        assert_eq!(walk(&[[d, a]], &[]), Err(WalkError::UnusedLine(a, d)));
        assert_eq!(walk(&[], &[[c, b]]), Err(WalkError::Crossed(2, S, b)));
        assert_eq!(walk(&[[c, b]], &[[d, a]]), Ok(tour));
    }

    #[test]
    fn a_tour_keeps_to_walls_and_sets_of_ends() {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Square::new(x, y));
        let board = Board::new(2, 2, []).unwrap().with_ends([a, d], [a, c]).unwrap();
        assert_eq!(Route::starting_at(&board, b, vec![S, W, N]), Err(WalkError::BadStart(b)));
        assert_eq!(Route::new(&board, vec![E, S, W]), Err(WalkError::NoEnd(d)));
        let tour = Route::starting_at(&board, d, vec![E, N, W]).unwrap();
        assert_eq!(crate::board::Drawing::of_route(&board, &tour).to_route(&board), Ok(tour));
        let walled = board.with_walls([[b, c]]).unwrap();
        assert_eq!(Route::starting_at(&walled, d, vec![E, N, W]), Err(WalkError::Walled(2, N, c)));
    }

    #[test]
    fn there_and_back_is_no_circuit() {
        let board = Board::new(1, 2, []).unwrap();
        assert_eq!(Route::new(&board, vec![E, W]), Err(WalkError::TooFewSquares));
    }
}
