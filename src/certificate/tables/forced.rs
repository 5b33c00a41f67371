//! Propagates the degree constraints over a whole board. The verifier does this before it runs any dynamic programming.
//!
//! A route uses two edges at each square, except that a tour uses only one edge at each of its ends. The rules below
//! deduce that an edge is used or is ruled out. These deductions are called *forced moves*. The certificate does not
//! list them, so the verifier makes them itself:
//!
//! - If a square already has two used edges, its other edges are ruled out. If a tour is known to end on the square,
//!   one used edge is enough to rule out the others.
//! - If all but two of a square's edges are ruled out, and no tour can end on the square, those two edges are used.
//! - If all but one of a square's edges are ruled out, and a tour might end on the square, that one edge is used.
//! - If an edge would close a loop that misses some square, the edge is ruled out.
//!
//! An end of a tour is *fixed* if the certificate names its square, and *free* otherwise.

use super::seam::Port;
use crate::certificate::budget::Budget;
use crate::certificate::ends::Ends;
use crate::certificate::file::Coordinates;
use crate::certificate::question::{around, shade};
use crate::certificate::{Halt, Question};

/// The memory, in bytes, that is charged to the verifier's budget for each square of the board.
const SQUARE_BYTES: usize = 24;
/// The work that is charged to the verifier's budget for one visit to a square.
const SQUARE_STEPS: usize = 12;

/// How to interpret a certificate's two lists of squares: the possible starts of a tour, and its possible finishes.
/// This setting matters only if both ends are free.
#[derive(Clone, Copy, PartialEq)]
pub enum Sets {
    /// The lists are merged, so each end can lie on a square of either list. This admits extra tours, but is still
    /// sound for a refutation: if even the larger set of tours is empty, there is no tour. Certificates of format
    /// version 4 rely on this interpretation.
    Together,
    /// The start must lie on a square of the first list, and the finish on a square of the second list. An exact count
    /// needs this interpretation.
    Apart,
}

/// Where one end of a tour may lie.
#[derive(Clone, Copy, PartialEq)]
enum End<'a> {
    Nowhere,
    On(Coordinates),
    AnyOfShade(usize),
    /// On one of these squares, which are in reading order. An empty list means anywhere.
    Among(&'a [Coordinates]),
}

/// Why propagation stopped early.
enum Ended {
    /// The forced moves contradict each other.
    Stuck,
    Halted(Halt),
}

impl From<Halt> for Ended {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// The state of every edge after propagation, and where the ends of a tour may lie.
pub struct Edges<'a> {
    board: &'a Question,
    ends: [End<'a>; 2],
    pub places: Ends,
    /// One bit mask per square. The bit for a side is set if that side has an edge that is not ruled out.
    left: Vec<u8>,
    /// One bit mask per square. The bit for a side is set if the edge on that side is used.
    used: Vec<u8>,
    /// The used edges form paths. For a square at one end of a path, this is the index of the square at the other end.
    /// If both ends of a tour are fixed, an imaginary edge joins them, so that the tour can be treated as a loop.
    far: Vec<u32>,
    /// A countdown that stops a loop from closing too early. Each used edge lowers it by 1, and an edge is allowed to
    /// close a loop only when the countdown is 0. For example, in a circuit of 10 edges only the tenth edge closes the
    /// loop, so the countdown starts at 9.
    ///
    /// A tour with a free end has no imaginary edge, so it must never form a loop. Its countdown starts at
    /// `usize::MAX`.
    before_closing: usize,
}

impl<'a> Edges<'a> {
    /// Propagates the forced moves. Returns `None` if they reach a contradiction, which proves that there is no route.
    pub fn after_forced_moves(board: &'a Question, sets: Sets, budget: &mut Budget) -> Result<Option<Self>, Halt> {
        budget.hold(SQUARE_BYTES * board.area())?;
        let places = Ends::of(board, budget)?;
        let free = places.free;
        let mut shades = (0..2).flat_map(|shade| (0..free[shade]).map(move |_| End::AnyOfShade(shade)));
        let ends = match &board.tour {
            Some(tour) if sets == Sets::Apart && board.fixed_ends() == [None; 2] && !board.is_reversible() => {
                [End::Among(&tour.starts), End::Among(&tour.ends)]
            }
            // If both ends are free, this arm treats them as interchangeable. So if the ends lie on different
            // chessboard colours, we can assume that the first end is on white.
            _ => board.fixed_ends().map(|end| end.map(End::On).or_else(|| shades.next()).unwrap_or(End::Nowhere)),
        };
        let squares = || (0..board.rows).flat_map(|y| (0..board.cols).map(move |x| [x, y]));
        let sides =
            |square| (0..4).filter(|&side| board.has_edge(square, around(square)[side])).map(|side| 1 << side).sum();
        let left = squares().map(|square| budget.spend(SQUARE_STEPS / 2).map(|()| sides(square)));
        let (left, mut far): (_, Vec<u32>) = (left.collect::<Result<_, _>>()?, (0..board.area() as u32).collect());
        let before_closing = match ends {
            _ if board.tour.is_none() => board.open_count.saturating_sub(1),
            [End::On(first), End::On(last)] => {
                far.swap(board.index(first), board.index(last));
                board.open_count.saturating_sub(2)
            }
            _ => usize::MAX,
        };
        let mut edges = Self { board, ends, places, left, used: vec![0; board.area()], far, before_closing };
        match edges.follow(squares(), budget) {
            Ok(()) => Ok(Some(edges)),
            Err(Ended::Stuck) => Ok(None),
            Err(Ended::Halted(halt)) => Err(halt),
        }
    }

    /// Whether dynamic programming will find every tour twice, once in each direction, so that its count must be
    /// halved.
    pub fn has_both_directions(&self) -> bool {
        self.board.is_reversible() && self.ends[0] == self.ends[1]
    }

    /// The *ports* of a square, which are the ways in which a route can enter or leave it. Each edge that is not ruled
    /// out is a port. If an end of the tour can lie on the square, that end is also a port. Each port comes with a flag
    /// that says whether the route must use it.
    pub fn ports(&self, square: Coordinates) -> Vec<(Port, bool)> {
        let index = self.board.index(square);
        let sides = (0..4).filter(|side| self.left[index] >> side & 1 == 1);
        let edges = sides.map(|side| (Port::edge(square, around(square)[side]), self.used[index] >> side & 1 == 1));
        let needs_an_edge = self.used[index].count_ones() < 2;
        let ends = Port::ENDS.into_iter().zip(self.ends).filter(|&(_, end)| needs_an_edge && self.may_lie(end, square));
        edges.chain(ends.map(|(port, end)| (port, end == End::On(square)))).collect()
    }

    fn follow(&mut self, squares: impl Iterator<Item = Coordinates>, budget: &mut Budget) -> Result<(), Ended> {
        let mut due = Vec::new();
        for &[a, b] in &self.board.lines {
            budget.spend(SQUARE_STEPS)?;
            let side = around(a).iter().position(|&next| next == b).ok_or(Ended::Stuck)?;
            self.take(a, side, &mut due)?;
        }
        for square in squares {
            budget.spend(1)?;
            due.extend(self.board.is_open(square).then_some(square));
            while let Some(square) = due.pop() {
                budget.spend(SQUARE_STEPS)?;
                self.look_at(square, &mut due)?;
            }
        }
        Ok(())
    }

    fn look_at(&mut self, square: Coordinates, due: &mut Vec<Coordinates>) -> Result<(), Ended> {
        let index = self.board.index(square);
        let (left, used) = (self.left[index].count_ones(), self.used[index].count_ones());
        let (most, fewest) = (self.most(square), 2 - u32::from(self.ends.iter().any(|&end| self.may_lie(end, square))));
        if left < fewest {
            return Err(Ended::Stuck);
        }
        let mut undecided = (0..4).filter(|side| (self.left[index] & !self.used[index]) >> side & 1 == 1);
        if let Some(side) = undecided.clone().find(|&side| used == most || self.closes_too_soon(square, side)) {
            let next = around(square)[side];
            self.left[index] ^= 1 << side;
            self.left[self.board.index(next)] ^= 1 << (side ^ 2);
            due.extend([square, next]);
        } else if let Some(side) = undecided.next().filter(|_| left == fewest) {
            self.take(square, side, due)?;
        }
        Ok(())
    }

    fn may_lie(&self, end: End, square: Coordinates) -> bool {
        match end {
            End::Nowhere => false,
            End::On(own) => own == square,
            End::AnyOfShade(own) => own == shade(square) as usize && self.places.may_be_free(square),
            End::Among(list) => {
                let is_listed = list.binary_search_by_key(&[square[1], square[0]], |&[x, y]| [y, x]).is_ok();
                (is_listed || list.is_empty()) && self.places.may_be_free(square)
            }
        }
    }

    fn most(&self, square: Coordinates) -> u32 {
        2 - u32::from(self.ends.contains(&End::On(square)))
    }

    /// Whether using the edge on this side of `square` would close a loop that misses some square. The caller must
    /// ensure that `square` can still take another edge, since `far` is up to date only for the ends of paths.
    fn closes_too_soon(&self, square: Coordinates, side: usize) -> bool {
        self.before_closing > 0 && self.far[self.board.index(square)] as usize == self.board.index(around(square)[side])
    }

    fn take(&mut self, square: Coordinates, side: usize, due: &mut Vec<Coordinates>) -> Result<(), Ended> {
        let both = [square, around(square)[side]];
        let [a, b] = both.map(|end| self.board.index(end));
        let is_full = |&end: &Coordinates| self.used[self.board.index(end)].count_ones() == self.most(end);
        if self.left[a] >> side & 1 == 0 || both.iter().any(is_full) || self.closes_too_soon(square, side) {
            return Err(Ended::Stuck);
        }
        self.used[a] |= 1 << side;
        self.used[b] |= 1 << (side ^ 2);
        let [first, last] = [self.far[a], self.far[b]];
        (self.far[first as usize], self.far[last as usize]) = (last, first);
        self.before_closing = self.before_closing.saturating_sub(1);
        due.extend(both.into_iter().chain([[first % self.board.cols, first / self.board.cols]]));
        Ok(())
    }
}
