//! The faces of the board's plane graph.
//!
//! Open squares are the graph's vertices. A *corner* is a grid point at which squares meet, and each face is stored as
//! a set of corners. The segment between two adjacent corners is a side of a square. If no edge of the graph crosses
//! that segment, the two corners belong to the same face. All corners on the rim of the board belong to the outer face.

use super::{Cell, Cover, UnionFind};
use crate::board::Direction;

/// A face, identified by the lowest index of any of its corners. The index of a corner is the index ([`Cell`]) of the
/// square below it and to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face(pub u32);

#[derive(Clone, PartialEq)]
pub struct Faces {
    of_corner: Vec<Face>,
    stride: u32,
}

impl Faces {
    pub const OUTER: Face = Face(0);

    pub fn new(cover: &Cover) -> Self {
        let stride = cover.stride();
        let corners = cover.len() as u32 + stride + 1;
        let mut same = UnionFind::new(corners as usize);
        // The last corner of a row has the same index as the first corner of the next row. This is harmless, since both
        // corners belong to the outer face.
        for corner in (0..=stride).chain((0..corners).step_by(stride as usize)) {
            same.join(Self::OUTER.0, corner);
        }
        for cell in cover.cells() {
            for direction in [Direction::East, Direction::South] {
                if !cover.directions(cell).has(direction) {
                    let [left, right] = corners_beside(stride, cell, direction);
                    same.join(left, right);
                }
            }
        }
        Self { of_corner: (0..corners).map(|corner| Face(same.find(corner))).collect(), stride }
    }

    /// One more than the highest number that a face can have.
    pub fn bound(&self) -> usize {
        self.of_corner.len()
    }

    pub fn count(&self) -> usize {
        (0..).zip(&self.of_corner).filter(|&(corner, face)| face.0 == corner).count()
    }

    /// The faces to the left and to the right of the edge that leaves `cell` in `direction`.
    #[inline]
    pub fn beside(&self, cell: Cell, direction: Direction) -> [Face; 2] {
        corners_beside(self.stride, cell, direction).map(|corner| self.of_corner[corner as usize])
    }

    /// For each face, a guess at whether the face lies inside the circuit. The guess is that the rows of corners are
    /// alternately outside and inside. This suits a circuit made of long horizontal lines.
    pub fn stripes(&self) -> Vec<bool> {
        (0..self.bound() as u32).map(|corner| corner / self.stride % 2 == 1).collect()
    }

    /// For each face, whether an odd number of loops enclose it. `cover` must be a cycle cover (2-factor).
    pub fn inside(&self, cover: &Cover) -> Vec<bool> {
        let mut inside = vec![false; self.bound()];
        for cell in cover.cells() {
            let [east, west] = self.beside(cell, Direction::South);
            inside[east.0 as usize] = inside[west.0 as usize] != cover.used(cell).has(Direction::South);
        }
        inside
    }
}

#[inline]
fn corners_beside(stride: u32, cell: Cell, direction: Direction) -> [u32; 2] {
    let clockwise_from_top_right = [1, stride + 1, stride, 0];
    [direction, direction.turned(1)].map(|corner| cell.0 + clockwise_from_top_right[corner as usize])
}
