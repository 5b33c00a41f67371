//! A refutation by Grinberg's theorem, applied after some regions are contracted to single vertices.
//!
//! A circuit crosses the border of a region an even number of times. So if at most three edges leave a region, the
//! circuit uses exactly two of them, and passes through the region just once. Such a region is called a *room*.
//!
//! Contract each room to one vertex. Each open square outside the rooms is a vertex too. The result is a plane graph
//! with n vertices. Its edges are called *passages*.
//!
//! Draw a circuit of this graph as a polygon with n corners. The unused passages inside the polygon are diagonals,
//! which cut it into faces. A face with k sides can be cut further into k − 2 triangles. Together these triangles
//! triangulate the polygon, so there are n − 2 of them. This gives *Grinberg's equation*: the sum of (sides − 2) over
//! the faces inside the circuit is n − 2. The same holds for the faces outside.

use std::fmt;

use serde::ser::SerializeMap;

use crate::board::{Board, Edge, Fields, Region, entries};

/// A proof that Grinberg's equation fails modulo `modulus`, no matter which faces lie inside the circuit.
#[derive(Clone, Debug)]
pub struct GrinbergSum {
    /// The rooms, which are disjoint. Each has more than one square.
    pub rooms: Vec<Region>,
    /// The union of the rooms.
    pub region: Region,
    /// The number of vertices: one for each room, and one for each open square outside the rooms.
    pub vertices: usize,
    /// For each face, the passages around it.
    pub faces: Vec<Vec<Edge>>,
    /// Pairs of faces that lie on opposite sides of the circuit, as indices into `faces`. If a vertex has only two
    /// passages, the circuit must use both. The circuit then separates the two faces that meet at this vertex, so they
    /// form such a pair. The list is empty if the proof needs no pairs.
    pub opposite: Vec<[usize; 2]>,
    pub modulus: usize,
}

impl GrinbergSum {
    /// The term for `face` in Grinberg's equation: (sides − 2) modulo `modulus`.
    pub fn remainder(&self, face: usize) -> usize {
        (self.faces[face].len() + 2 * self.modulus - 2) % self.modulus
    }

    /// The faces whose [`Self::remainder`] is not 0. Only these faces affect the sum.
    pub fn odd_faces(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.faces.len()).filter(|&face| self.remainder(face) != 0)
    }
}

impl Fields for GrinbergSum {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "rooms": Region::list_to_json(&self.rooms, board), "places": self.vertices);
        entries!(map, "rings": self.faces, "opposite": self.opposite, "modulus": self.modulus);
        Ok(())
    }
}

impl fmt::Display for GrinbergSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { vertices, modulus, .. } = self;
        write!(
            f,
            "Grinberg's equation has no solution modulo {modulus}, whichever faces lie inside the circuit; the plane \
            graph has {vertices} vertices, and each is a square or a region that a circuit passes through just once"
        )
    }
}
