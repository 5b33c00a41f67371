//! A board on which some edges are already decided, that is, known to be used or ruled out.
//!
//! Such a board is the input to the *parity equations*. These are linear equations over GF(2) that every route
//! satisfies. One of them comes from Grinberg's theorem modulo 4. The equations are written for a contracted graph, in
//! which some groups of the board's squares become single vertices.

use fixedbitset::FixedBitSet;

use crate::graph::{Cell, Cover, Propagator};

pub struct Narrowed<'a> {
    /// Holds the decided edges. It must have no propagation left to do.
    pub propagator: &'a Propagator,
    pub open_squares: usize,
    /// The number of cells (squares) that have an undecided edge.
    pub undecided_cells: usize,
    /// The two ends of a tour. The list is empty if the board asks for a circuit.
    pub ends: Vec<TourEnd<'a>>,
}

/// An end of a tour. The end may lie on any square in `places`. These squares all have the same chessboard colour.
///
/// The equations need one definite square, so they assume that the end lies on `cell`. They cannot tell apart squares
/// that are contracted into one vertex, so they also hold if the end lies on another square of `cell`'s vertex. A
/// contradiction therefore refutes the board only if every square in `places` belongs to that vertex.
pub struct TourEnd<'a> {
    pub cell: Cell,
    pub places: &'a FixedBitSet,
}

impl<'a> Narrowed<'a> {
    pub fn new(propagator: &'a Propagator, open_squares: usize, ends: Vec<TourEnd<'a>>) -> Self {
        let known = propagator.known();
        let undecided_cells = known.cells().filter(|&cell| known.unused(cell).0 != 0).count();
        Self { propagator, open_squares, undecided_cells, ends }
    }

    pub fn known(&self) -> &'a Cover {
        self.propagator.known()
    }

    /// Follows the paths of used edges that start at `cell`, which must have an undecided edge. For a tour, imagine a
    /// dummy edge that joins the tour's two ends, and treat it as a used edge.
    ///
    /// Yields one item for each used edge at `cell`: the last cell of the path that begins with that edge. The dummy
    /// edge can be followed only if both ends of the tour are fixed. If they are not, a path that contains the dummy
    /// edge yields `None`.
    pub fn paths_from(&self, cell: Cell) -> impl Iterator<Item = Option<Cell>> + use<> {
        let count = |cell| self.known().used(cell).size() + self.ends.iter().filter(|end| end.cell == cell).count();
        let far_end = Some(self.propagator.far_end(cell)).filter(|&far| far != cell && count(cell) + count(far) == 2);
        std::iter::repeat_n(far_end, count(cell))
    }
}
