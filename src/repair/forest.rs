//! A reusable breadth-first search over the cells (squares) of a grid, from several roots at once. Each root grows its
//! own tree, and no cell is in two trees. The caller chooses which directions to follow from each cell. For example,
//! the caller can follow only paths that alternate between used and unused edges.

use crate::board::Direction;
use crate::graph::{Cell, Cover, Directions};

/// A flag in a cell's byte of `Forest::marks`. It is set when the search enters the cell from a neighbour. The two
/// lowest bits of the byte hold the direction of that move.
const REACHED: u8 = 4;
/// The value in `Forest::marks` for a root.
const ROOT: u8 = 8;

pub struct Forest {
    marks: Vec<u8>,
    nodes: Vec<Cell>,
    visited: usize,
}

impl Forest {
    pub fn new(cover: &Cover) -> Self {
        Self { marks: vec![0; cover.len()], nodes: Vec::new(), visited: 0 }
    }

    /// Clears the previous search, and starts a new one from `roots`.
    pub fn plant(&mut self, roots: &[Cell]) {
        self.nodes.drain(..).for_each(|node| self.marks[node.index()] = 0);
        self.nodes.extend(roots);
        roots.iter().for_each(|root| self.marks[root.index()] = ROOT);
        self.visited = 0;
    }

    /// Takes the next cell from the queue. Cells come in order of their distance from the roots.
    #[inline]
    pub fn visit(&mut self) -> Option<Cell> {
        let node = *self.nodes.get(self.visited)?;
        self.visited += 1;
        Some(node)
    }

    pub fn visited(&self) -> usize {
        self.visited
    }

    /// Queues the neighbours of `node` that lie in the given `directions`, and records `node` as their parent. A
    /// neighbour that is already in some tree is skipped.
    #[inline]
    pub fn grow(&mut self, cover: &Cover, node: Cell, directions: Directions) {
        for direction in directions {
            let cell = cover.step(node, direction);
            if self.marks[cell.index()] == 0 {
                self.marks[cell.index()] = REACHED | direction as u8;
                self.nodes.push(cell);
            }
        }
    }

    /// The direction from a cell to its parent, or `None` for a root.
    #[inline]
    pub fn way_back(&self, cell: Cell) -> Option<Direction> {
        let mark = self.marks[cell.index()];
        (mark & REACHED != 0).then(|| Direction::from_quarters(mark.into()).opposite())
    }
}
