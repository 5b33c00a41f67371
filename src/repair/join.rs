//! Joins the loops of a *draft* into one loop. A draft is a set of edges that is to become the circuit or tour of a
//! repaired board. The repair must block each open square that the draft misses, and open each blocked square that the
//! draft enters. These changes are *edits*, and the draft's cost measures how many it needs.
//!
//! Where possible, two loops are merged by a 2-opt swap, which needs no edit. Otherwise a path from one loop to another
//! is added to the draft. A square where the path meets a loop would have degree 3, so the square drops one edge of
//! that loop. A neighbouring square now has degree 1. *Mending* brings every square of degree 1 back to degree 0 or 2,
//! by toggling the edges of alternating paths.
//!
//! If joining a loop needs more edits than blocking all its squares, the loop is erased from the draft instead.

use super::chain::ChainLimits;
use super::draft::{Draft, EDIT};
use crate::graph::{Cell, Directions, Loop};
use crate::run::{Config, Meter, Stop};

impl Draft {
    /// Reduces the draft to at most one loop, in several passes over the loops. Each pass has an *allowance*: the most
    /// edits that joining or erasing one loop may cost. The allowance is raised after a pass that makes little
    /// progress.
    ///
    /// Once `meter` has counted more than `hurry` steps of work, the search speeds up. It raises the allowance on every
    /// pass, and makes fewer attempts to join each loop.
    pub fn join_all(&mut self, hurry: u64, meter: &mut Meter) -> Result<(), Stop> {
        let (mut allowance, mut before) = (0, usize::MAX);
        loop {
            let all = self.lesser_loops();
            let none_merged = self.merge(&all, meter)?.len() == all.len();
            self.journal.clear();
            let left = if none_merged { all } else { self.lesser_loops() };
            if left.is_empty() {
                return Ok(());
            }
            meter.spend(3 * self.cover.len())?;
            // The allowance is doubled if the last pass removed less than about a ninth of the loops, or if the step
            // count exceeds `hurry`.
            if meter.steps() > hurry || left.len() + left.len() / 8 >= before {
                allowance = (2 * allowance).clamp(2, i64::MAX / 16);
            }
            before = left.len();
            let tries = self.cover.len() / Config::SQUARES_PER_TRY / left.len();
            let tries = tries.clamp(Config::JOINING_TRIES, Config::MOST_JOINING_TRIES);
            for found in left {
                // Joining another loop earlier in this pass may have merged or changed the loop `found`.
                let Some(worth) = self.worth(found.cell, 2 * found.length) else { continue };
                let ceiling = self.cost + worth.min(EDIT * allowance);
                let tries = if meter.steps() > hurry { Config::HURRIED_TRIES } else { tries };
                if !self.join(found.cell, ceiling, tries, meter)?
                    && self.worth(found.cell, 2 * found.length).is_some_and(|worth| worth <= EDIT * allowance)
                {
                    self.erase(found.cell);
                }
                self.journal.clear();
            }
        }
    }

    /// Keeps only the loop that would cost most to erase. All paths and all other loops are erased.
    pub fn keep_best_loop(&mut self) {
        for cell in self.cover.cells() {
            if self.degree(cell) == 1 {
                self.erase(cell);
            }
        }
        self.lesser_loops().into_iter().for_each(|found| self.erase(found.cell));
    }

    /// All the loops except the one that would cost most to erase.
    fn lesser_loops(&self) -> Vec<Loop> {
        let mut loops = Loop::all(&self.cover);
        if loops.len() > 1 {
            loops.sort_by_cached_key(|found| self.worth(found.cell, usize::MAX));
        }
        loops.pop();
        loops
    }

    /// The cost of erasing the loop through `cell`. Returns `None` if the loop has more than `longest` squares, or if
    /// there is no such loop. If the draft is for a tour, the path between the tour's two ends is treated as a loop.
    /// That path gets such a high cost that it is never erased.
    fn worth(&self, cell: Cell, longest: usize) -> Option<i64> {
        let mut squares = self.cover.around(cell);
        let of_square = |at| if self.cover.is_end(at) { i64::MAX / 4 } else { -EDIT * self.price(at) };
        let worth = squares.by_ref().take(longest).map(|(at, _)| of_square(at)).reduce(|a, b| a + b);
        worth.filter(|_| squares.next().is_none())
    }

    /// Makes up to `tries` attempts to join the loop through `cell` to another loop. An attempt fails if the draft's
    /// cost would exceed `ceiling`. Returns whether the number of loops has fallen.
    ///
    /// An attempt may reshape the loops without changing how many there are. If such an attempt does not raise the
    /// cost, its changes are kept, and the remaining attempts work on one of the reshaped loops.
    pub fn join(&mut self, mut cell: Cell, ceiling: i64, tries: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let mut squares: Vec<Cell> = Vec::new();
        for _ in 0..tries {
            if squares.is_empty() {
                squares.extend(self.cover.around(cell).map(|(at, _)| at));
            }
            let (before, cost) = (self.journal.len(), self.cost);
            let limits = ChainLimits { ceiling, reach: self.heavy_tailed(Config::JOINING_REACH, self.cover.len()) };
            let loose = self.lead_out(&squares, limits, meter)?;
            if let Some(loose) = loose
                && self.mend(loose, limits, meter)?
            {
                let recount = self.recount(before, meter)?;
                match (recount.gained, recount.short.last()) {
                    (..0, _) => return Ok(true),
                    (0, Some(&next)) if self.cost <= cost => {
                        (cell, squares) = (next.cell, Vec::new());
                        continue;
                    }
                    _ => {}
                }
            }
            self.release();
            self.undo(before);
        }
        Ok(false)
    }

    /// Adds a path between two loops. `squares` lists the squares of the first loop. The path's edges are *pinned*,
    /// which means that mending cannot remove them. The joined loop must cross the gap between the two loops twice. If
    /// the loops are adjacent, mending supplies the second crossing. If they are further apart, a second path is
    /// usually added near the first.
    ///
    /// Returns the squares that need mending because they lost an edge, or `None` if no path was found.
    fn lead_out(
        &mut self,
        squares: &[Cell],
        limits: ChainLimits,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        squares.iter().for_each(|cell| self.labels[cell.index()] = 1);
        let leads_out =
            |&cell: &Cell| self.cover.unused(cell).any(|way| self.labels[self.cover.step(cell, way).index()] == 0);
        let mut rim: Vec<Cell> = squares.iter().copied().filter(leads_out).collect();
        self.random.shuffle(&mut rim);
        let some = if self.random.coin() { rim.len() } else { self.heavy_tailed(1, rim.len()) };
        // `thickness` is how many blocked squares we can afford to open. The search for a path visits at most `reach`
        // squares, so make `reach` large enough to cross a barrier of that thickness.
        let thickness = ((limits.ceiling - self.cost) / EDIT).clamp(0, 1 << 14) as usize;
        let reach = limits.reach + (some + thickness) * (thickness + 2);
        let (mut loose, before) = (Vec::new(), self.journal.len());
        let mut start = self.pin_way(&rim[..some], reach, &mut loose);
        let mut work = 3 * squares.len() + self.forest.visited();
        if let Some(first) = start.filter(|_| self.journal.len() - before > 3 && self.random.below(4) > 0) {
            let origin = self.cover.square(first);
            rim.retain(|&cell| cell != first);
            rim.sort_by_cached_key(|&cell| self.cover.square(cell).distance(origin));
            let nearest = self.heavy_tailed(2, rim.len());
            start = self.pin_way(&rim[..nearest], reach, &mut loose);
            work += self.forest.visited();
        }
        squares.iter().for_each(|cell| self.labels[cell.index()] = 0);
        meter.spend(work)?;
        Ok(start.map(|_| loose))
    }

    /// Adds and pins a shortest path from one of `starts` to a square of another loop. Between its ends, the path uses
    /// only squares that have no edge. `starts` must lie on one loop, and the caller must have given all the squares of
    /// that loop a non-zero entry in `labels`. Returns the square at which the path begins.
    ///
    /// If an end of the path already has two edges, one of them is removed. The neighbour that loses this edge is
    /// pushed onto `loose`.
    fn pin_way(&mut self, starts: &[Cell], reach: usize, loose: &mut Vec<Cell>) -> Option<Cell> {
        self.forest.plant(starts);
        let mut at = loop {
            let node = self.forest.visit().filter(|_| self.forest.visited() <= reach)?;
            if self.forest.visited() <= starts.len() || self.degree(node) == 0 {
                let ways = self.cover.unused(node);
                let first = Directions(ways.0 & self.random.below(16) as u8);
                [first, ways].into_iter().for_each(|ways| self.forest.grow(&self.cover, node, ways));
            } else if self.labels[node.index()] == 0 && !self.is_held(node) {
                break node;
            }
        };
        while let Some(back) = self.forest.way_back(at) {
            let next = self.cover.step(at, back);
            for end in [at, next] {
                if self.degree(end) == 2 {
                    let choices: Vec<_> = self.droppable(end).collect();
                    let dropped = self.random.pick(&choices)?;
                    self.toggle(end, dropped);
                    loose.push(self.cover.step(end, dropped));
                }
            }
            self.toggle(at, back);
            self.pin(at, back);
            at = next;
        }
        Some(at)
    }
}
