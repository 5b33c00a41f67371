//! Detects whether ruling out an edge would disconnect the board, without searching the graph. In a plane graph, an
//! edge is a bridge exactly when it has the same face on both sides. If an edge is not a bridge, removing it merges the
//! two faces beside it.

use super::Conflict;
use crate::board::Direction;
use crate::graph::{Cell, Cover, Faces};

/// Union-find over the faces, with union by size and no path compression, so that merges can be undone.
#[derive(Clone, PartialEq)]
pub struct MergedFaces {
    pub faces: Faces,
    parent: Vec<u32>,
    size: Vec<u32>,
}

impl MergedFaces {
    pub fn new(known: &Cover) -> Self {
        let faces = Faces::new(known);
        Self { parent: (0..faces.bound() as u32).collect(), size: vec![1; faces.bound()], faces }
    }

    fn root(&self, mut face: u32) -> u32 {
        while self.parent[face as usize] != face {
            face = self.parent[face as usize];
        }
        face
    }

    /// Merges the two faces beside an edge that is being ruled out. One of the two union-find roots becomes a child of
    /// the other, and the method returns that child. If the edge is a bridge, the method returns a conflict instead.
    #[inline]
    pub fn merge(&mut self, cell: Cell, direction: Direction) -> Result<u32, Conflict> {
        let [mut small, mut large] = self.faces.beside(cell, direction).map(|face| self.root(face.0));
        if small == large {
            return Err(Conflict);
        }
        if self.size[small as usize] > self.size[large as usize] {
            (small, large) = (large, small);
        }
        self.parent[small as usize] = large;
        self.size[large as usize] += self.size[small as usize];
        Ok(small)
    }

    /// Undoes the latest merge. `small` must be the value that [`Self::merge`] returned.
    pub fn split(&mut self, small: u32) {
        let large = std::mem::replace(&mut self.parent[small as usize], small);
        self.size[large as usize] -= self.size[small as usize];
    }
}
