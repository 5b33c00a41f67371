//! A board on which some edges are already decided, that is, known to be used or ruled out.
//!
//! Such a board is the input to the *parity equations*. These are linear equations over GF(2) that every route
//! satisfies. One of them comes from Grinberg's theorem modulo 4. The equations are written for a contracted graph, in
//! which some groups of the board's squares become single vertices.

use fixedbitset::FixedBitSet;

use crate::graph::{Cell, Cover, Propagator};

pub struct Narrowed<'a> {
    /// The decided edges. The caller must have run propagation to a fixed point.
    pub propagator: &'a Propagator,
    pub open_squares: usize,
    /// The number of cells (squares) that have an undecided edge.
    pub undecided_cells: usize,
    /// The two ends of a tour. The list is empty if the board asks for a circuit.
    pub ends: Vec<TourEnd<'a>>,
}

/// An end of a tour. `places` is the set of squares on which the end could lie. They all have the same chessboard
/// colour.
///
/// The equations assume that the end lies on `cell`, or on a square that is contracted into the same vertex as `cell`.
/// So a contradiction in the equations refutes the board only if that vertex contains every square in `places`.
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

    /// Follows each path of used edges that starts at `cell`, and yields the path's last cell. The caller must pass a
    /// cell that has an undecided edge.
    ///
    /// A tour is closed into a cycle by a dummy edge between its two ends. The dummy edge is treated as used, so it can
    /// be part of a path. In this example, the tour's ends are A and B, and the path runs from `cell` to C:
    ///
    /// ```text
    /// cell ---- A . . . . B ---- C
    ///           dummy edge
    /// ```
    ///
    /// If both ends of the tour are fixed on their squares, the iterator yields `Some(C)`. If an end is not fixed, its
    /// square is only an assumption (see [`TourEnd`]), so the dummy edge might really join other squares. The iterator
    /// then yields `None` for any path that contains the dummy edge.
    pub fn paths_from(&self, cell: Cell) -> impl Iterator<Item = Option<Cell>> + use<> {
        let count = |cell| self.known().used(cell).size() + self.ends.iter().filter(|end| end.cell == cell).count();
        let far_end = Some(self.propagator.far_end(cell)).filter(|&far| far != cell && count(cell) + count(far) == 2);
        std::iter::repeat_n(far_end, count(cell))
    }
}
