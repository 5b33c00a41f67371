//! Builds the clauses about single squares. [`super::derive`] adds these clauses to the formula that a proof refutes. A
//! proof lists the squares whose clauses it needs, and this set of squares is its *window*. The clauses are sound:
//! every route satisfies them.
//!
//! An end of a tour is *fixed* if the certificate names its square, and *free* otherwise. The *colour* of a square is
//! its colour on a chessboard. A tour alternates colours, so the number of free ends of each colour is known.

use super::Refusal;
use super::derive::{Deriver, Name};
use super::file::Coordinates;
use super::question::{around, corners, shade};

impl Deriver<'_, '_> {
    /// Adds the degree constraint of a square that has n edges. "Exactly 2 edges are used" becomes two sets of clauses:
    /// among any 3 edges at least one is unused, and among any n − 1 edges at least one is used. For a fixed end, the
    /// constraint is "exactly 1 edge is used" instead.
    ///
    /// If a free end can lie on the square, the constraint gets an extra variable that means "a free end lies here".
    /// This variable is treated as one more edge, so a free end uses just one real edge.
    pub fn two_edges(&mut self, square: Coordinates) {
        let board = self.board;
        let neighbours = around(square).into_iter().filter(|&next| board.has_edge(square, next));
        let mut edges: Vec<i32> = neighbours.map(|next| self.edge([square, next])).collect();
        let (own, wanted) = (shade(square) as usize, if self.ends.is_fixed(square) { 1 } else { 2 });
        if self.ends.may_be_free(square) {
            let is_end = self.fresh();
            edges.push(is_end);
            self.free_ends[own].push(vec![is_end]);
        }
        for subset in 0..1usize << edges.len() {
            let chosen = (0..edges.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| edges[bit]);
            if subset.count_ones() as usize == wanted + 1 {
                self.formula.add(chosen.clone().map(|edge| -edge));
            }
            if subset.count_ones() as usize == (edges.len() + 1).saturating_sub(wanted) {
                self.formula.add(chosen);
            }
        }
    }

    /// Adds clauses that bound the number of free ends in the window. For each colour, if the tour has k free ends of
    /// that colour, the clauses say:
    ///
    /// - At most k of these ends lie in the window.
    /// - At least one lies in the window. This clause is added only if k > 0 and the window contains every square on
    ///   which such an end can lie.
    pub fn count_free_ends(&mut self) -> Result<(), Refusal> {
        for (own, squares) in std::mem::take(&mut self.free_ends).into_iter().enumerate() {
            self.at_most(&squares, self.ends.free[own])?;
            if self.ends.free[own] > 0 && squares.len() as i64 == self.ends.others[own] {
                self.formula.add(squares.concat());
            }
        }
        Ok(())
    }

    /// Adds clauses that say which corners of a square are inside the circuit. Think of the circuit as a closed curve
    /// through the centres of the squares. The curve crosses a side of the square if and only if one corner of that
    /// side is inside the curve and the other is outside. Corners on the border of the board are outside.
    pub fn inside_and_outside(&mut self, square: Coordinates) {
        let board = self.board;
        let corners = corners(square).map(|corner @ [x, y]| {
            let inside = self.variable(Name::Inside(corner));
            if x == 0 || y == 0 || x == board.cols || y == board.rows {
                self.formula.add([-inside]);
            }
            inside
        });
        for (side, next) in around(square).into_iter().enumerate() {
            let (a, b) = (corners[side], corners[(side + 1) % 4]);
            if board.has_edge(square, next) {
                let edge = self.edge([square, next]);
                let clauses = [[-edge, a, b], [-edge, -a, -b], [edge, -a, b], [edge, a, -b]];
                clauses.into_iter().for_each(|clause| self.formula.add(clause));
            } else {
                self.formula.add([-a, b]);
                self.formula.add([a, -b]);
            }
        }
    }
}
