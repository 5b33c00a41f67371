//! A cycle cover (2-factor) together with an index of its loops. With the index, a local search can tell immediately
//! whether a change has reduced the number of loops.

use std::cmp::Ordering;

use super::Merger;
use crate::board::{Board, Direction};
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Loop, LoopIndex};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

pub struct IndexedCover<'a> {
    pub board: &'a Board,
    /// The cover, stored as a flow. `flow.journal` lists the edges that have been added or removed since the last
    /// [`IndexedCover::commit`].
    pub flow: Flow,
    /// Says which loop each square lies on. It is up to date after [`IndexedCover::settle`] and [`IndexedCover::undo`].
    pub index: LoopIndex,
    pub random: Random,
    merger: Merger,
    /// The number of journal entries that have been applied to the index.
    indexed: usize,
}

impl<'a> IndexedCover<'a> {
    pub fn new(search: super::LocalSearch<'a>) -> Self {
        let super::LocalSearch { board, mut flow, merger, .. } = search;
        flow.journal.clear();
        Self { board, index: LoopIndex::new(&flow.cover), flow, random: Random::new(1), merger, indexed: 0 }
    }

    pub fn cover(&self) -> &Cover {
        &self.flow.cover
    }

    /// All loops except the longest, in increasing order of length.
    pub fn stuck(&self) -> Vec<Loop> {
        let mut loops = self.index.loops();
        loops.pop();
        loops
    }

    /// Whether a loop that was found earlier still needs to be merged. A loop counts as merged once it has more than
    /// doubled in length, or covers more than half of the open squares.
    pub fn still_has(&mut self, found: Loop) -> bool {
        let length = self.index.through(found.cell).length;
        length <= 2 * found.length && 2 * length <= self.board.open_count()
    }

    /// The unused edges that connect other loops to the loop through `cell`.
    pub fn exits(&mut self, cell: Cell, meter: &mut Meter) -> Result<Vec<(Cell, Direction)>, Stop> {
        meter.spend(self.index.through(cell).length)?;
        Ok(self.merger.exits(&self.flow.cover, cell))
    }

    /// Uses 2-opt swaps to merge the loops that the latest changes have created, and updates the index. Returns the
    /// squares that gained an edge.
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Vec<Cell>, Stop> {
        let seeds: Vec<Cell> = self.flow.journal[self.indexed..].iter().map(|&(cell, _)| cell).collect();
        self.merger.merge_near(&mut self.flow, &seeds, Config::TINY_LOOP, meter)?;
        let changed = self.catch_up();
        for &cell in &changed {
            for (along, across) in
                self.cover().used(cell).flat_map(|along| [1, 3].map(|turn| (along, along.turned(turn))))
            {
                if let Some(swap) = self.cover().swap_at(cell, along, across)
                    && self.index.id(cell) != self.index.id(self.flow.cover.step(cell, across))
                {
                    swap.into_iter().for_each(|(cell, direction)| self.flow.toggle(cell, direction));
                    self.catch_up();
                }
            }
        }
        meter.spend(self.index.take_work() + 4 * changed.len())?;
        Ok(changed)
    }

    /// Tries to merge the loop through `cell` with another loop, by a local search that does about `effort` units of
    /// work. The search never removes an edge that is pinned (fixed as used) in `flow`.
    ///
    /// The search has a *current loop*, which is at first the loop through `cell`. Each attempt picks an unused edge
    /// between the current loop and another loop. It adds that edge to the cover, and restores the degrees with an
    /// augmenting path. What happens next depends on the number of loops:
    /// - If the number has fallen, the function returns true.
    /// - If it has risen, the attempt is undone.
    /// - If it is unchanged, the shortest loop that the attempt touched becomes the current loop, unless that loop
    ///   covers more than half of the board.
    pub fn free(&mut self, mut cell: Cell, effort: u64, meter: &mut Meter) -> Result<bool, Stop> {
        let (loops, mut exits) = (self.index.count(), self.exits(cell, meter)?);
        let until = meter.steps().saturating_add(effort);
        self.random.shuffle(&mut exits);
        while meter.steps() < until
            && let Some((from, direction)) = exits.pop()
        {
            let before = self.flow.journal.len();
            if !self.flow.try_edge(from, direction, Config::CYCLE_REACH, meter)? {
                continue;
            }
            let mut changed = self.settle(meter)?;
            match self.index.count().cmp(&loops) {
                Ordering::Less => return Ok(true),
                Ordering::Greater => self.undo(before),
                Ordering::Equal => {
                    changed.extend([from, self.cover().step(from, direction)]);
                    let shortest = changed.into_iter().map(|at| self.index.through(at)).min_by_key(|next| next.length);
                    cell = shortest
                        .filter(|next| 2 * next.length <= self.board.open_count())
                        .map_or(cell, |next| next.cell);
                    exits = self.exits(cell, meter)?;
                    self.random.shuffle(&mut exits);
                }
            }
        }
        Ok(false)
    }

    /// Applies the new journal entries to the index, and returns the squares that gained an edge.
    fn catch_up(&mut self) -> Vec<Cell> {
        let toggled = self.flow.changes_since(self.indexed);
        self.index.update(&self.flow.cover, &toggled);
        self.indexed = self.flow.journal.len();
        self.gained(toggled)
    }

    fn gained(&self, toggled: Vec<(Cell, Direction)>) -> Vec<Cell> {
        let added = toggled.into_iter().filter(|&(cell, way)| self.cover().used(cell).has(way));
        added.flat_map(|(cell, way)| [cell, self.cover().step(cell, way)]).collect()
    }

    /// Undoes all but the first `keep` entries of the journal. The caller must choose `keep` so that the index was up
    /// to date when the journal had that length.
    pub fn undo(&mut self, keep: usize) {
        self.flow.undo(self.indexed);
        let toggled = self.flow.changes_since(keep);
        self.flow.undo(keep);
        self.index.update(&self.flow.cover, &toggled);
        self.indexed = keep;
    }

    /// Makes the changes so far permanent, by clearing the journal.
    pub fn commit(&mut self) {
        debug_assert!(self.indexed == self.flow.journal.len());
        self.flow.journal.clear();
        self.indexed = 0;
    }
}
