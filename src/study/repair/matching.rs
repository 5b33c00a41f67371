//! The lower bound: the most edges that the open squares can have, at most two at each.
//!
//! One edit changes the number of edge ends that are missing by at most two, and a circuit misses
//! none. So if n open squares can hold at most m edges, a repair needs n − m edits, of whichever kind.

use super::draft::Draft;
use crate::board::Direction;
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl Draft {
    /// Gives a draft with no edge a maximum flow among its wanted squares, and returns the bound.
    ///
    /// A sweep with short augmenting paths does most of it. For the rest, trees grow from all the
    /// short white squares at once, until none of them finds a path.
    pub fn fill(&mut self, meter: &mut Meter) -> Result<usize, Stop> {
        let mut short = Vec::new();
        for cell in self.cover.cells() {
            meter.spend(2)?;
            for direction in [Direction::East, Direction::South] {
                let next = self.cover.step(cell, direction);
                if self.lacks_edge(cell) && self.cover.unused(cell).has(direction) && self.lacks_edge(next) {
                    self.toggle(cell, direction);
                }
            }
            while self.lacks_edge(cell) && self.augment(&[cell], Config::SWEEP_REACH, meter)? {}
            self.journal.clear();
            if self.lacks_edge(cell) {
                short.push(cell);
            }
        }
        let mut white: Vec<Cell> = short.iter().copied().filter(|cell| cell.parity() == 0).collect();
        loop {
            white.retain(|&cell| self.lacks_edge(cell));
            if !self.augment(&white, usize::MAX, meter)? {
                return Ok(short.iter().map(|&cell| 2 - self.degree(cell)).sum::<usize>() / 2);
            }
            self.journal.clear();
        }
    }

    #[inline]
    fn lacks_edge(&self, cell: Cell) -> bool {
        self.is_wanted(cell) && self.cover.is_short(cell)
    }

    /// Flips at most one augmenting path from each root, and says whether there was any. The roots
    /// have one colour.
    fn augment(&mut self, roots: &[Cell], reach: usize, meter: &mut Meter) -> Result<bool, Stop> {
        self.forest.plant(roots);
        let (mut done, mut left) = (vec![false; roots.len()], roots.len());
        while left > 0
            && self.forest.visited() < reach
            && let Some(node) = self.forest.visit()
        {
            meter.spend(2)?;
            if done[node.tree as usize] {
                continue;
            }
            if node.cell.parity() == roots[0].parity() {
                self.forest.grow(&self.cover, node, self.cover.unused(node.cell));
            } else if self.lacks_edge(node.cell) {
                self.toggle_path(node.cell);
                (done[node.tree as usize], left) = (true, left - 1);
            } else {
                self.forest.grow(&self.cover, node, self.cover.used(node.cell));
            }
        }
        Ok(left < roots.len())
    }
}
