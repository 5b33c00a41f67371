//! The input of the *parity equations*, which are Grinberg's theorem modulo 4 and other linear equations over GF(2).
//! The input is a board on which some edges are already decided. The equations are applied to a contracted graph of
//! this board, in which some groups of squares become single vertices.

use fixedbitset::FixedBitSet;

use crate::graph::{Cell, Cover, Propagator};

pub struct Narrowed<'a> {
    /// The decided edges. Propagation must be at a fixed point.
    pub propagator: &'a Propagator,
    pub open_squares: usize,
    /// The number of cells that have an undecided edge.
    pub undecided_cells: usize,
    /// The two ends of a tour. The list is empty if the board asks for a Hamiltonian cycle.
    pub ends: Vec<TourEnd<'a>>,
}

/// An end of a tour. The end may lie on any square in `places`, and these squares all have the same colour.
///
/// The equations need one definite square, so they assume that the end lies on `cell`. Their conclusion also holds for
/// every square that belongs to the same vertex of the contracted graph as `cell`. So they can refute the board only if
/// all of `places` belongs to that vertex.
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

    /// Follows each path that starts at `cell`. A path consists of used edges, and may include the dummy edge that
    /// joins the two ends of a tour. `cell` must have an undecided edge.
    ///
    /// Yields one item for each used or dummy edge at `cell`. The item is the cell at the far end of that edge's path,
    /// or `None` if the path cannot be extended at its far end.
    pub fn paths_from(&self, cell: Cell) -> impl Iterator<Item = Option<Cell>> + use<> {
        let count = |cell| self.known().used(cell).size() + self.ends.iter().filter(|end| end.cell == cell).count();
        let far_end = Some(self.propagator.far_end(cell)).filter(|&far| far != cell && count(cell) + count(far) == 2);
        std::iter::repeat_n(far_end, count(cell))
    }
}
