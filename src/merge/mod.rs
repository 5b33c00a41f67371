//! Merging the loops of a cycle cover (2-factor) into a single loop.
//!
//! Take a 2×2 group of squares in which two different loops run along opposite sides. A *2-opt swap* replaces those two
//! edges by the other two sides, which merges the loops:
//!
//! ```text
//! a ─── b      a     b
//!          →   │     │
//! c ─── d      c     d
//! ```
//!
//! This file makes such swaps. The submodules add local searches for the loops that no swap can merge.

mod barriers;
mod indexed;
mod local_search;
mod scanline;

pub use barriers::{Start, cross_barriers};
pub use indexed::IndexedCover;
pub use local_search::LocalSearch;

use crate::board::Direction;
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Loop, Loops, Swap};
use crate::run::{Meter, Stop};
use scanline::Scanline;

/// Merges loops by swaps. To learn which cells (squares) lie on a loop, the merger walks round that loop. Each walk has
/// a serial number, and marks the cells that it visits with that number. The marks are kept between calls.
pub struct Merger {
    /// For each cell, the number of the last walk that visited it. The numbers only increase, so old marks need not be
    /// cleared.
    walks: Vec<u32>,
    next_walk: u32,
    scanline: Scanline,
}

impl Merger {
    pub fn new(cover: &Cover) -> Self {
        Self { walks: vec![0; cover.len()], next_walk: 1, scanline: Scanline::default() }
    }

    /// Begins a series of walks, and returns the serial number for the first of them. If the numbers might overflow
    /// during the series, all marks are reset first.
    fn begin_pass(&mut self) -> u32 {
        if self.next_walk > u32::MAX / 2 {
            self.walks.fill(0);
            self.next_walk = 1;
        }
        self.next_walk
    }

    /// Merges loops across the whole board. Returns all the remaining loops except the longest. An empty list therefore
    /// means that the cover is now a single loop.
    pub fn merge_all(&mut self, cover: &mut Cover, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        debug_assert!(cover.is_complete());
        let found = self.scanline.merge(cover);
        meter.spend(cover.len() / 3)?;
        if found.len() <= 1 {
            return Ok(Vec::new());
        }
        self.merge_listed(cover, found, |_| {}, meter)
    }

    /// Merges the loops in `found` with adjacent loops, and calls `swapped` on each swap. Returns all the remaining
    /// loops except the longest.
    ///
    /// The loops in `found` must be distinct, and the longest must be `found[0]`. If the cover has a loop that `found`
    /// does not list, that loop is treated as part of `found[0]`.
    pub fn merge_listed(
        &mut self,
        cover: &mut Cover,
        found: Vec<Loop>,
        mut swapped: impl FnMut(Swap),
        meter: &mut Meter,
    ) -> Result<Vec<Loop>, Stop> {
        // Mark the cells of loop `found[i]` with `base + i`. To save time, skip loop 0, which is the longest. Its cells
        // keep their old marks, so any cell with a mark below `base` is taken to lie on loop 0.
        let base = self.begin_pass();
        self.next_walk += found.len() as u32;
        let mut steps = Vec::with_capacity(found[1..].iter().map(|other| other.length).sum());
        for (walk, other) in (base..).zip(&found).skip(1) {
            steps.extend(cover.around(other.cell).inspect(|(cell, _)| self.walks[cell.index()] = walk));
            meter.spend(2 * other.length)?;
        }
        let mut loops = Loops::new(found);
        let number = |cell: Cell| self.walks[cell.index()].saturating_sub(base);
        for (cell, along) in steps {
            if !loops.is_merged_with_first(number(cell)) {
                for across in cover.unused(cell).filter(|&across| across != along && across != along.opposite()) {
                    let numbers = [number(cell), number(cover.step(cell, across))];
                    loops.try_merge(cover, numbers, cell, along, across).into_iter().for_each(&mut swapped);
                }
            }
        }
        Ok(loops.into_left().split_off(1))
    }

    /// Merges loops near `seeds`, without visiting the rest of the board. The loop through each seed is merged with
    /// adjacent loops until it is *long*, which means that it has more than `short` squares. Returns the loops that are
    /// still short and that no swap can merge.
    pub fn merge_near(
        &mut self,
        flow: &mut Flow,
        seeds: &[Cell],
        short: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Loop>, Stop> {
        let first = self.begin_pass();
        let mut left: Vec<(u32, Loop)> = Vec::new();
        let mut path = Vec::new();
        for &seed in seeds {
            if self.walks[seed.index()] >= first {
                continue;
            }
            // Walk round the seed's loop, merge it with an adjacent loop, and repeat. Stop if the loop has more than
            // `short` cells, or if it has absorbed a loop that is already known to be long.
            let own = self.next_walk;
            // The marks of the short loops that the current loop has absorbed.
            let mut swallowed = Vec::new();
            loop {
                let walk = self.next_walk;
                self.next_walk += 1;
                path.clear();
                let closed = flow.cover.around(seed).all(|(cell, direction)| {
                    let before = std::mem::replace(&mut self.walks[cell.index()], walk);
                    path.push((cell, direction));
                    path.len() <= short && (!(first..own).contains(&before) || swallowed.contains(&before))
                });
                meter.spend(path.len())?;
                if !closed {
                    break;
                }
                let Some((swap, other)) = self.way_out(&flow.cover, &path, walk) else {
                    left.push((walk, Loop { cell: seed, length: path.len() }));
                    break;
                };
                swap.into_iter().for_each(|(cell, direction)| flow.toggle(cell, direction));
                if let Some(index) = left.iter().position(|&(walk, _)| walk == other) {
                    swallowed.push(left.remove(index).0);
                }
            }
        }
        Ok(left.into_iter().map(|(_, found)| found).collect())
    }

    /// Finds a swap that merges the loop `path` with another loop. The cells of `path` must have the mark `walk`.
    /// Returns the swap, and the mark on one cell of the other loop.
    fn way_out(&self, cover: &Cover, path: &[(Cell, Direction)], walk: u32) -> Option<(Swap, u32)> {
        path.iter().find_map(|&(cell, along)| {
            [along.turned(1), along.turned(3)].into_iter().find_map(|across| {
                let swap = cover.swap_at(cell, along, across)?;
                Some((swap, self.walks[cover.step(cell, across).index()])).filter(|&(_, other)| other != walk)
            })
        })
    }

    /// The unused edges that connect `cell`'s loop to other loops.
    pub fn exits(&mut self, cover: &Cover, cell: Cell) -> Vec<(Cell, Direction)> {
        let walk = self.begin_pass();
        self.next_walk += 1;
        let mut unused = Vec::new();
        for (at, _) in cover.around(cell) {
            self.walks[at.index()] = walk;
            cover.unused(at).for_each(|direction| unused.push((at, direction)));
        }
        unused.retain(|&(at, direction)| self.walks[cover.step(at, direction).index()] != walk);
        unused
    }
}
