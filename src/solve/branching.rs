//! The backtracker's choice of the most constrained square.
//!
//! That is the one with the fewest undecided edges for the failures that it has been part of
//! (dom/wdeg; Boussemart et al., ECAI 2004). Without the failures, the search would fill a far
//! corner in every possible way before it came back to the place that is wrong.

use super::cover::{Cell, Cover};
use crate::board::Bits;

/// How many squares' failures are remembered.
const MOST_TROUBLED: usize = 128;

pub struct Branching {
    /// The cells with each number of undecided edges, and a place before which there is none.
    by_freedom: [(Bits, usize); 5],
    failures: Vec<u32>,
    /// The cells that have any.
    troubled: Vec<Cell>,
}

impl Branching {
    pub fn new(cover: &Cover) -> Self {
        let by_freedom = [(); 5].map(|()| (Bits::new(cover.len()), 0));
        let mut branching = Self { by_freedom, failures: vec![0; cover.len()], troubled: Vec::new() };
        cover.cells().for_each(|cell| branching.file(cover, cell));
        branching
    }

    /// Comes before a change to a cell's edges, and [`Branching::file`] after it.
    #[inline]
    pub fn unfile(&mut self, cover: &Cover, cell: Cell) {
        self.by_freedom[cover.unused(cell).size()].0.remove(cell.index());
    }

    #[inline]
    pub fn file(&mut self, cover: &Cover, cell: Cell) {
        let (cells, from) = &mut self.by_freedom[cover.unused(cell).size()];
        cells.insert(cell.index());
        *from = cell.index().min(*from);
    }

    pub fn blame(&mut self, cell: Cell) {
        while self.troubled.len() >= MOST_TROUBLED || self.failures[cell.index()] >= u32::MAX / 16 {
            self.troubled.retain(|old| {
                self.failures[old.index()] /= 2;
                self.failures[old.index()] > 0
            });
        }
        if self.failures[cell.index()] == 0 {
            self.troubled.push(cell);
        }
        self.failures[cell.index()] += 1;
    }

    /// The work of the next choice, in cells looked at.
    pub fn cost(&self) -> usize {
        self.troubled.len()
    }

    pub fn most_constrained(&mut self, cover: &Cover) -> Option<Cell> {
        // Twelve over the number of undecided edges; after propagation no cell has just one.
        let urgency = |cell: &Cell| [0, 0, 6, 4, 3][cover.unused(*cell).size()] * (self.failures[cell.index()] + 1);
        let troubled = self.troubled.iter().copied().max_by_key(urgency).filter(|cell| urgency(cell) > 0);
        troubled.or_else(|| {
            self.by_freedom[2..].iter_mut().find_map(|(cells, from)| {
                let first = cells.first_one(*from);
                *from = first.unwrap_or(usize::MAX);
                first.map(|index| Cell(index as u32))
            })
        })
    }
}
