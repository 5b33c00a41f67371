//! Breadth-first trees over the cells of a cover, one for each root, which never share a cell.

use crate::board::Direction;
use crate::graph::{Cell, Cover, Ways};

/// In a mark: a tree has reached the cell. The two bits below say by which step.
const REACHED: u8 = 4;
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

    /// Forgets the last search, and begins another.
    pub fn plant(&mut self, roots: &[Cell]) {
        self.nodes.drain(..).for_each(|node| self.marks[node.index()] = 0);
        self.nodes.extend(roots);
        roots.iter().for_each(|root| self.marks[root.index()] = ROOT);
        self.visited = 0;
    }

    /// The nearest node that has not been visited. The roots come first.
    #[inline]
    pub fn visit(&mut self) -> Option<Cell> {
        let node = *self.nodes.get(self.visited)?;
        self.visited += 1;
        Some(node)
    }

    pub fn visited(&self) -> usize {
        self.visited
    }

    /// Adds to the tree of `node` the cells along `ways` that are in no tree yet.
    #[inline]
    pub fn grow(&mut self, cover: &Cover, node: Cell, ways: Ways) {
        for direction in ways {
            let cell = cover.step(node, direction);
            if self.marks[cell.index()] == 0 {
                self.marks[cell.index()] = REACHED | direction as u8;
                self.nodes.push(cell);
            }
        }
    }

    /// The step from a cell toward its root, unless it is the root.
    #[inline]
    pub fn way_back(&self, cell: Cell) -> Option<Direction> {
        let mark = self.marks[cell.index()];
        (mark & REACHED != 0).then(|| Direction::from_quarters(mark.into()).opposite())
    }
}
