//! Parity in the plane: Grinberg's theorem, after drawing some rooms as points.
//!
//! A circuit crosses the border of a region with at most three exits exactly twice, so it passes
//! through such a *room* once, as it does through a square. Call a room, or a square in no room, a
//! *place*, and an edge between two places a *door*. The doors divide the plane into faces, here
//! called *rings*. A circuit through n places is a polygon with n corners, and the unused doors cut
//! it into rings. So the sum of (doors − 2) over the rings inside is n − 2, and so is the sum over
//! those outside.

use std::fmt;

use serde::ser::SerializeMap;

use super::{Lemma, Refutation};
use crate::board::{Board, Edge, Fields, Region, entries};
use crate::text::counted;

/// No choice of rings has the right sum, modulo `modulus`.
#[derive(Clone, Debug)]
pub struct FaceParity {
    /// Disjoint, and each of several squares.
    pub rooms: Vec<Region>,
    /// All their squares.
    pub region: Region,
    pub places: usize,
    /// The doors round each ring.
    pub rings: Vec<Vec<Edge>>,
    /// Pairs of rings beside a place with only two doors. The circuit uses both doors, so just one
    /// ring of each pair is inside. Empty if the argument holds without them.
    pub opposite: Vec<[usize; 2]>,
    pub modulus: usize,
    /// Where some choice has the right sum: the squares and lemmas that rule out every such choice.
    /// The squares are in no room. Otherwise it is empty.
    pub local: Refutation,
}

impl FaceParity {
    /// What a ring adds to the sum, modulo the modulus.
    pub fn remainder(&self, ring: usize) -> usize {
        (self.rings[ring].len() + 2 * self.modulus - 2) % self.modulus
    }

    /// The rings whose side matters.
    pub fn odd_rings(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.rings.len()).filter(|&ring| self.remainder(ring) != 0)
    }
}

impl Fields for FaceParity {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        let Refutation { window, lemmas } = &self.local;
        entries!(map, "rooms": Region::list_to_json(&self.rooms, board), "places": self.places);
        entries!(map, "rings": self.rings, "opposite": self.opposite, "modulus": self.modulus);
        entries!(map, "window": window.to_json(board), "lemmas": Lemma::list_to_json(lemmas, board));
        Ok(())
    }
}

impl fmt::Display for FaceParity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rings, places) = (counted(self.rings.len(), "ring"), counted(self.places, "room"));
        write!(f, "no loop through the {places} divides the {rings} between them evenly, modulo {}", self.modulus)
    }
}
