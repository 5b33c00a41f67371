//! The backtracker's branching heuristic, which chooses the most constrained square.
//!
//! The heuristic is dom/wdeg (Boussemart et al., ECAI 2004). It chooses the square that minimises
//!
//! ```text
//! (undecided edges at the square) / (1 + conflicts blamed on the square)
//! ```
//!
//! So the search branches where it has failed before. A search that ignored conflicts might try every way to fill an
//! unrelated corner of the board, and meet the same conflict each time.

use fixedbitset::{Block, FixedBitSet};

use crate::graph::{Cell, Cover, Propagator};
use crate::run::Config;

pub struct Branching {
    /// Five buckets. Bucket k is the set of cells (squares) that have k undecided edges. Each set is paired with a
    /// lower bound on the indices of its cells, so that a scan can start there.
    by_freedom: [(FixedBitSet, usize); 5],
    /// The bucket that each cell is in.
    filed_as: Vec<u8>,
    /// How many entries of the propagator's trail (its list of decided edges) have been applied to the buckets.
    filed: usize,
    /// Cells that might be in the wrong bucket because a decision was undone.
    stale: Vec<Cell>,
    /// For each cell, the number of conflicts that it has been blamed for. The counts are halved from time to time.
    failures: Vec<u32>,
    /// The cells whose entry in `failures` is not zero.
    blamed: Vec<Cell>,
}

impl Branching {
    pub fn new(known: &Cover) -> Self {
        let mut branching = Self {
            by_freedom: [(); 5].map(|()| (FixedBitSet::with_capacity(known.len()), 0)),
            filed_as: vec![0; known.len()],
            filed: 0,
            stale: Vec::new(),
            failures: vec![0; known.len()],
            blamed: Vec::new(),
        };
        known.cells().for_each(|cell| branching.file(known, cell));
        branching
    }

    #[inline]
    fn file(&mut self, known: &Cover, cell: Cell) {
        let freedom = known.unused(cell).size();
        let before = std::mem::replace(&mut self.filed_as[cell.index()], freedom as u8);
        self.by_freedom[usize::from(before)].0.remove(cell.index());
        let (cells, from) = &mut self.by_freedom[freedom];
        cells.insert(cell.index());
        *from = cell.index().min(*from);
    }

    /// Undoes all but the first `keep` decisions of the trail, and adds the affected cells to `stale`.
    pub fn undo(&mut self, propagator: &mut Propagator, keep: usize) {
        for decision in propagator.trail().get(keep..self.filed).unwrap_or_default() {
            self.stale.extend([decision.cell, propagator.known().step(decision.cell, decision.direction)]);
        }
        self.filed = self.filed.min(keep);
        propagator.undo(keep);
    }

    pub fn blame(&mut self, cell: Cell) {
        while self.blamed.len() >= Config::MOST_BLAMED || self.failures[cell.index()] >= u32::MAX / 16 {
            self.blamed.retain(|old| {
                self.failures[old.index()] /= 2;
                self.failures[old.index()] > 0
            });
        }
        if self.failures[cell.index()] == 0 {
            self.blamed.push(cell);
        }
        self.failures[cell.index()] += 1;
    }

    /// The cost of a call to [`Self::most_constrained`], measured as the number of blamed cells that it examines.
    pub fn cost(&self) -> usize {
        self.blamed.len()
    }

    #[inline]
    pub fn most_constrained(&mut self, propagator: &Propagator) -> Option<Cell> {
        let known = propagator.known();
        // The array maps k > 0 undecided edges to 12 / k. The factor 12 makes the quotient an integer.
        let urgency = |cell: &Cell| [0, 12, 6, 4, 3][known.unused(*cell).size()] * (self.failures[cell.index()] + 1);
        let blamed = self.blamed.iter().copied().max_by_key(urgency).filter(|cell| urgency(cell) > 0);
        blamed.or_else(|| self.least_free(propagator))
    }

    fn least_free(&mut self, propagator: &Propagator) -> Option<Cell> {
        let known = propagator.known();
        while let Some(cell) = self.stale.pop() {
            self.file(known, cell);
        }
        for decision in &propagator.trail()[self.filed..] {
            self.file(known, decision.cell);
            self.file(known, known.step(decision.cell, decision.direction));
        }
        self.filed = propagator.trail().len();
        self.by_freedom[1..].iter_mut().find_map(|(cells, from)| {
            let (blocks, bits) = (cells.as_slice(), Block::BITS as usize);
            let block = (*from / bits..blocks.len()).find(|&block| blocks[block] != 0);
            let first = block.map(|block| block * bits + blocks[block].trailing_zeros() as usize);
            *from = first.unwrap_or(usize::MAX);
            first.map(|index| Cell(index as u32))
        })
    }
}
