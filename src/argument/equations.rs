//! The parity equations: a linear system over GF(2). If the system is inconsistent, the board has no route. One
//! equation is Grinberg's theorem modulo 4.
//!
//! Grinberg's theorem concerns a Hamiltonian cycle of a plane graph with n vertices. The theorem says that the sum of
//! (sides − 2) over the faces inside the cycle is n − 2.
//!
//! The system has one unknown per face, which says whether the face lies inside the cycle. The graph is bipartite, so
//! every face has an even number of sides. Modulo 4, a face with 4, 8, 12, ... sides adds 2 to the sum, and any other
//! face adds 0. Let k be the number of faces inside the cycle that have 4, 8, 12, ... sides. The theorem becomes
//! 2k ≡ n − 2 (mod 4), which fixes the parity of k.
//!
//! Each of the remaining equations comes from a small region of the board. Such an equation says whether the route uses
//! an odd or an even number of certain edges. An edge is used if and only if exactly one of its two faces is inside the
//! cycle. So over GF(2), (edge is used) = (left face is inside) + (right face is inside), and the edges need no
//! unknowns of their own.

use serde::ser::SerializeMap;

use crate::board::{Board, Edge, Exit, Fields, Region, Square, entries};

/// A refutation by parity: a set of equations that add up to 0 = 1. Some of the equations might just say that a certain
/// edge is used. Such equations are not stored.
#[derive(Clone, Debug)]
pub struct ParityEquations {
    /// Disjoint regions that the route must pass through just once. These regions are called *rooms*. Each room is
    /// contracted to a vertex before Grinberg's theorem is applied.
    pub rooms: Vec<Region>,
    /// The equation from Grinberg's theorem, or `None` if the contradiction does not need it.
    pub sum: Option<GrinbergEquation>,
    pub equations: Vec<Equation>,
}

/// Grinberg's theorem modulo 4, as an equation over the faces.
#[derive(Clone, Debug)]
pub struct GrinbergEquation {
    /// The number of vertices: one per room, one per open square outside the rooms, and `extra` more.
    pub vertices: usize,
    /// The number of vertices that are added to keep the graph bipartite. Odd cycles can arise when the rooms are
    /// contracted, or when the ends of a tour are joined. To make those cycles even, some used edges are subdivided by
    /// a new vertex.
    pub extra: usize,
    pub faces: usize,
    /// The faces that have 4, 8, 12, ... sides. Each face is identified by a directed edge that has the face on its
    /// right.
    pub counted: Vec<Exit>,
    /// For a tour, the dummy edge that joins the two ends and so turns the tour into a cycle. If an end lies in a room,
    /// this field names one square of that room.
    pub closing: Option<[Square; 2]>,
}

/// An equation derived from the region `squares`. If `is_odd` is set, every route uses an odd number of the edges in
/// `edges`. Otherwise every route uses an even number.
#[derive(Clone, Debug)]
pub struct Equation {
    /// The squares of the region. A dynamic program that checks the equation should add them in this order, which keeps
    /// its frontier narrow.
    pub squares: Vec<Square>,
    pub edges: Vec<Edge>,
    pub is_odd: bool,
}

impl GrinbergEquation {
    /// Whether the theorem requires that an odd number of the `counted` faces lie inside the cycle.
    pub fn is_odd(&self) -> bool {
        self.vertices.is_multiple_of(4)
    }
}

impl Fields for ParityEquations {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "rooms": Region::list_to_json(&self.rooms, board));
        entries!(map, "sum": self.sum.as_ref().map(|sum| sum.to_json(board)));
        entries!(map, "equations": Equation::list_to_json(&self.equations, board));
        Ok(())
    }
}

impl Fields for GrinbergEquation {
    fn fields<M: SerializeMap>(&self, _: &Board, map: &mut M) -> Result<(), M::Error> {
        let counted: Vec<[Square; 2]> = self.counted.iter().map(|step| [step.from, step.to()]).collect();
        entries!(map, "vertices": self.vertices, "faces": self.faces, "counted": counted, "odd": self.is_odd());
        entries!(map, "closing": self.closing);
        Ok(())
    }
}

impl Fields for Equation {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        let region: Region = self.squares.iter().copied().collect();
        entries!(map, "region": region.to_json(board), "edges": self.edges, "odd": self.is_odd);
        Ok(())
    }
}
