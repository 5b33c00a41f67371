//! The faces of a board's plane graph, found by walking round each face. Unlike [`crate::graph::Faces`], this module
//! lists the edges of a face in order. Callers need that order to split a face in two by adding an edge.

use crate::board::Direction;
use crate::graph::{Cell, Cover};

/// A directed edge. A dart belongs to the face on its right.
pub type Dart = (Cell, Direction);

const UNSEEN: u32 = u32::MAX;

pub struct Plane<'a> {
    cover: &'a Cover,
    face_of: Vec<u32>,
    /// One dart of each face.
    pub first_darts: Vec<Dart>,
}

impl<'a> Plane<'a> {
    /// Finds the faces of the board's graph. `cover` serves only as the graph's adjacency list. `squares` is the number
    /// of open squares. Returns `None` if the graph is disconnected.
    pub fn new(cover: &'a Cover, squares: usize) -> Option<Self> {
        let (mut face_of, mut first_darts, mut darts) = (vec![UNSEEN; 4 * cover.len()], Vec::new(), 0);
        for first in cover.cells().flat_map(|cell| cover.directions(cell).map(move |way| (cell, way))) {
            if face_of[index(first)] == UNSEEN {
                for dart in walk(cover, first) {
                    face_of[index(dart)] = first_darts.len() as u32;
                    darts += 1;
                }
                first_darts.push(first);
            }
        }
        // Each component is walked separately, so it has its own outer face. By Euler's formula, it then contributes 2
        // to V - E + F. So V - E + F = 2 only if the graph is connected.
        (squares + first_darts.len() == darts / 2 + 2).then_some(Self { cover, face_of, first_darts })
    }

    pub fn face(&self, dart: Dart) -> u32 {
        self.face_of[index(dart)]
    }

    /// The faces on the two sides of an edge.
    pub fn beside(&self, dart: Dart) -> [u32; 2] {
        [dart, self.reversed(dart)].map(|dart| self.face(dart))
    }

    pub fn reversed(&self, (cell, way): Dart) -> Dart {
        (self.cover.step(cell, way), way.opposite())
    }

    /// The darts that bound the same face as `first`, in order and starting with `first`.
    pub fn around(&self, first: Dart) -> impl Iterator<Item = Dart> + use<'a> {
        walk(self.cover, first)
    }
}

fn index((cell, way): Dart) -> usize {
    4 * cell.index() + way as usize
}

fn walk(cover: &Cover, first: Dart) -> impl Iterator<Item = Dart> {
    std::iter::successors(Some(first), move |&(cell, way)| {
        let next = cover.step(cell, way);
        let onward =
            [1, 0, 3, 2].into_iter().map(|quarters| way.turned(quarters)).find(|&way| cover.directions(next).has(way));
        onward.map(|way| (next, way)).filter(|&dart| dart != first)
    })
}
