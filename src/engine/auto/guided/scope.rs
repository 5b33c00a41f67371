//! The two implementations of the trait [`Scope`], which finds and merges loops for guided SAT.
//!
//! *Guided SAT* is a form of lazy subtour elimination. It uses a maximum flow to maintain a cycle cover (2-factor), or
//! "cover" for short. In each round the SAT solver chooses some edges, and the flow changes the cover so that the cover
//! uses those edges. The `Scope` then merges as many loops of the cover as it can. The subtours that remain are called
//! *stuck*. The `Scope` returns them, and the caller adds a subtour-elimination constraint for each.
//!
//! The first run of guided SAT on a board uses [`PlainScope`], which finds loops by walking round them. Later runs use
//! [`IndexedScope`], which keeps an index of the loops.

use super::refine::Scope;
use crate::board::{Board, Edge, Region};
use crate::flow::Flow;
use crate::graph::{Cover, Loop};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Config, Meter, Stop};

/// Converts each loop into the set of its squares.
pub fn regions(board: &Board, cover: &Cover, loops: &[Loop], meter: &mut Meter) -> Result<Vec<Region>, Stop> {
    meter.spend(loops.iter().map(|found| 4 * found.length).sum())?;
    Ok(loops.iter().map(|found| found.region(board, cover)).collect())
}

/// A cover with no index of its loops.
pub struct PlainScope<'a, 'b> {
    pub search: &'a mut LocalSearch<'b>,
    /// The subtours found in the latest round. Long subtours might be missing, because `search` usually stops following
    /// a loop after a certain length.
    pub loops: Vec<Loop>,
}

impl Scope for PlainScope<'_, '_> {
    fn flow(&mut self) -> &mut Flow {
        &mut self.search.flow
    }

    /// Merges loops and returns the stuck loops. Most loops are only a side effect of the flow's latest changes, and
    /// are not worth a constraint. So local search tries to remove each loop before the loop is reported as stuck.
    fn stuck(&mut self, demanded: &[Edge], encoded: usize, meter: &mut Meter) -> Result<Vec<Region>, Stop> {
        let Self { search, loops } = self;
        *loops = search.merge_changes(loops, encoded / 2, meter)?;
        search.flow.pin_only(demanded);
        let (mut stuck, mut freed) = (Vec::new(), Vec::new());
        for (found, region) in loops.iter().zip(regions(search.board, search.cover(), loops, meter)?) {
            let is_freed = search.free(*found, Config::CLEARING_STEPS, meter)?.is_none();
            if is_freed { &mut freed } else { &mut stuck }.push(region);
        }
        search.flow.journal.clear();
        if stuck.is_empty() {
            *loops = search.merge_all(meter)?;
            stuck = regions(search.board, search.cover(), loops, meter)?;
            // Local search seemed to remove every loop in `freed`, yet subtours remain. It may just have moved those
            // loops elsewhere. So report the loops in `freed` too, to make sure that the new constraints rule out the
            // SAT solver's current model.
            if !stuck.is_empty() {
                stuck.append(&mut freed);
            }
        }
        Ok(stuck)
    }
}

/// A cover with an index of its loops, so that the number of loops is known after every change.
pub struct IndexedScope<'a, 'b> {
    pub cover: &'a mut IndexedCover<'b>,
    /// If a round ends with at most this many loops, the changes to the cover become permanent. They are kept even if
    /// guided SAT later gives up.
    pub worth_keeping: usize,
}

impl Scope for IndexedScope<'_, '_> {
    fn flow(&mut self) -> &mut Flow {
        &mut self.cover.flow
    }

    fn stuck(&mut self, demanded: &[Edge], _: usize, meter: &mut Meter) -> Result<Vec<Region>, Stop> {
        let cover = &mut *self.cover;
        cover.settle(meter)?;
        if cover.index.count() == 1 {
            return Ok(Vec::new());
        }
        let loops = cover.stuck();
        cover.flow.pin_only(demanded);
        let (mut stuck, mut freed) = (Vec::new(), Vec::new());
        for (&found, region) in loops.iter().zip(regions(cover.board, cover.cover(), &loops, meter)?) {
            let is_freed = !cover.still_has(found) || cover.free(found.cell, Config::CLEARING_STEPS as u64, meter)?;
            if is_freed { &mut freed } else { &mut stuck }.push(region);
            if cover.index.count() == 1 {
                return Ok(Vec::new());
            }
        }
        if cover.index.count() <= self.worth_keeping {
            cover.commit();
        }
        Ok(if stuck.is_empty() { freed } else { stuck })
    }
}
