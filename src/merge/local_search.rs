//! Local search that turns a cycle cover (2-factor) into a single loop, when 2-opt swaps alone cannot. A loop of the
//! cover is *stuck* if no swap merges it with another loop.
//!
//! The search picks an unused edge that leads out of a stuck loop. It finds a short alternating cycle through that
//! edge: a cycle whose edges are in turn used and unused. Toggling the edges of the cycle gives a different cover. The
//! search merges the loops of the new cover by swaps where possible. It then counts the short loops that remain near
//! the toggled edges. (Long loops would be costly to trace.) The count decides what happens next:
//!
//! - None: the stuck loop has been merged, and the search for that loop is over.
//! - One: the new cover is kept, and the search continues with the remaining loop.
//! - Several: the old cover is restored, and the search picks another edge.
//!
//! The search visits only the squares near the stuck loop, and nearly always succeeds. A failure does not prove that
//! the board has no route.

use super::Merger;
use crate::board::{Board, Direction};
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Loop};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

/// A cycle cover, and the working state of the local search on it.
pub struct LocalSearch<'a> {
    pub board: &'a Board,
    pub flow: Flow,
    pub(super) merger: Merger,
    random: Random,
}

impl<'a> LocalSearch<'a> {
    /// Starts a search from `flow.cover`, which must already be a cycle cover of the whole board.
    pub fn new(board: &'a Board, flow: Flow) -> Self {
        Self { board, merger: Merger::new(&flow.cover), flow, random: Random::new(0) }
    }

    pub fn cover(&self) -> &Cover {
        &self.flow.cover
    }

    /// Tries to merge `loops` into the rest of the cover. Each round tries every loop once. The search gives up once
    /// [`Config::MOST_SETBACKS`] rounds have failed to reduce the number of loops. It also gives up as soon as more
    /// than `most_stuck` loops have stayed stuck within one round.
    ///
    /// Returns an empty list if the cover is now a single loop. Otherwise returns at least one unmerged loop, but not
    /// necessarily all of them. The cover's longest loop is never listed.
    pub fn join(&mut self, mut loops: Vec<Loop>, most_stuck: usize, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        let (mut fewest, mut setbacks) = (loops.len(), 0);
        while !loops.is_empty() && setbacks < Config::MOST_SETBACKS {
            let mut stuck = Vec::new();
            for &found in &loops {
                stuck.extend(self.free(found, Config::FREEING_STEPS, meter)?);
                if stuck.len() > most_stuck {
                    return Ok(stuck);
                }
            }
            // `merge_all` passes over the whole board, which is expensive. So it is called only if no stuck loop is
            // known.
            self.flow.journal.clear();
            loops = self.merge_changes(&stuck, 0, meter)?;
            if loops.is_empty() {
                loops = self.merge_all(meter)?;
            }
            setbacks += usize::from(loops.len() >= fewest);
            fewest = fewest.min(loops.len());
        }
        Ok(loops)
    }

    /// The unused edges that lead out of the loop that contains `cell`.
    pub fn exits(&mut self, cell: Cell) -> Vec<(Cell, Direction)> {
        self.merger.exits(&self.flow.cover, cell)
    }

    pub fn merge_all(&mut self, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        self.flow.journal.clear();
        self.merger.merge_all(&mut self.flow.cover, meter)
    }

    /// Merges short loops with their neighbours, without a pass over the whole board. Returns the short loops that
    /// remain.
    ///
    /// The method tries the loops that touch an edge in `flow.journal`, the log of toggled edges. It also tries the
    /// loops in `earlier`. Those loops might have changed, so each one is traced again from its `cell`.
    ///
    /// Let n be the largest of `length` and the lengths of the loops in `earlier`. A loop counts as short if its length
    /// is at most min(2n + [`Config::SHORT_LOOP`], (number of open squares) / 2).
    pub fn merge_changes(&mut self, earlier: &[Loop], length: usize, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        let changed = self.flow.journal.iter().flat_map(|&(cell, way)| [cell, self.flow.cover.step(cell, way)]);
        let seeds: Vec<Cell> = earlier.iter().map(|old| old.cell).chain(changed).collect();
        let length = earlier.iter().map(|old| old.length).fold(length, usize::max);
        let short = (2 * length + Config::SHORT_LOOP).min(self.board.open_count() / 2);
        self.merger.merge_near(&mut self.flow, &seeds, short, meter)
    }

    /// Tries to merge the loop `found` into other loops, using about `effort` units of work. Returns `None` on success.
    /// Otherwise returns the loop that is still stuck, which is not always `found`.
    pub fn free(&mut self, found: Loop, effort: usize, meter: &mut Meter) -> Result<Option<Loop>, Stop> {
        self.flow.journal.clear();
        // `found` may already have been merged during the work on another loop.
        let Some(mut stuck) = self.merge_changes(&[found], 0, meter)?.pop() else { return Ok(None) };
        let mut exits = self.exits(stuck.cell);
        let allowance = meter.steps() + (effort + 4 * found.length) as u64;
        for _ in 0..Config::MOST_TRIES {
            let Some((from, direction)) = self.random.take(&mut exits).filter(|_| meter.steps() <= allowance) else {
                break;
            };
            self.flow.journal.clear();
            if !self.flow.try_edge(from, direction, Config::CYCLE_REACH, meter)? {
                continue;
            }
            match self.merge_changes(&[], found.length, meter)?[..] {
                [] => return Ok(None),
                [next] => {
                    (stuck, exits) = (next, self.exits(next.cell));
                    meter.spend(2 * next.length)?;
                }
                _ => self.flow.undo(0),
            }
        }
        Ok(Some(stuck))
    }
}
