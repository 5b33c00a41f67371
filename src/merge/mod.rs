//! Merging the loops of a cycle cover (2-factor) into a single loop.
//!
//! Suppose that two different loops run along opposite sides of a 2×2 block. A *2-opt swap* replaces those two edges by
//! the block's other two sides, which merges the loops. This file makes such swaps. The submodules add local searches
//! for the loops that no swap can merge.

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

/// Merges loops by swaps. To tell loops apart, it walks round them. Each walk has a serial number, and marks the cells
/// (squares) that it visits with that number. The marks are kept between calls.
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

    /// Merges loops across the whole board. Returns the loops that remain, except the longest. So the list is empty if
    /// the cover is now a single loop.
    pub fn merge_all(&mut self, cover: &mut Cover, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        debug_assert!(cover.is_complete());
        let found = self.scanline.merge(cover);
        meter.spend(cover.len() / 3)?;
        if found.len() <= 1 {
            return Ok(Vec::new());
        }
        self.merge_listed(cover, found, |_| {}, meter)
    }

    /// Merges the loops in `found` with their neighbours, and calls `swapped` on each swap. The loops in `found` must
    /// be distinct, and the longest must come first. Any loop of the cover that is missing from `found` is treated as
    /// part of that first loop. Returns the loops that remain, except the longest.
    pub fn merge_listed(
        &mut self,
        cover: &mut Cover,
        found: Vec<Loop>,
        mut swapped: impl FnMut(Swap),
        meter: &mut Meter,
    ) -> Result<Vec<Loop>, Stop> {
        // Each loop is identified by its index in `found`, and its cells are marked with `base` + index. Loop 0, the
        // longest, is never walked. Instead, any cell with a mark from an earlier call is assumed to lie on loop 0.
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

    /// Merges each short loop that contains a cell of `seeds` with its neighbours, without visiting the rest of the
    /// board. A loop is short if it has at most `short` squares. Returns the short loops that could not be merged.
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
            // Walk round the seed's loop, merge it with a neighbour, and repeat. These walks are numbered from `own`
            // upwards. A walk is abandoned as soon as the loop turns out to be long.
            //
            // A mark in `first..own` was made for an earlier seed. Meeting such a mark shows that the loop is long,
            // because the walk for that seed must have been abandoned on this loop. The marks in `swallowed` are the
            // exception. They come from short loops that were in `left`, and have since been merged into this loop.
            let own = self.next_walk;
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

    /// Finds a swap that merges the loop marked `walk` with another loop. Also returns the mark on the other loop, read
    /// from one of the cells that the swap touches.
    fn way_out(&self, cover: &Cover, path: &[(Cell, Direction)], walk: u32) -> Option<(Swap, u32)> {
        path.iter().find_map(|&(cell, along)| {
            [along.turned(1), along.turned(3)].into_iter().find_map(|across| {
                let swap = cover.swap_at(cell, along, across)?;
                Some((swap, self.walks[cover.step(cell, across).index()])).filter(|&(_, other)| other != walk)
            })
        })
    }

    /// Takes the loop that contains `cell`, and returns the unused edges that lead from it to other loops.
    pub fn exits(&mut self, cover: &Cover, cell: Cell) -> Vec<(Cell, Direction)> {
        let walk = self.begin_pass();
        self.next_walk += 1;
        cover.around(cell).for_each(|(at, _)| self.walks[at.index()] = walk);
        let unused = cover.around(cell).flat_map(|(at, _)| cover.unused(at).map(move |direction| (at, direction)));
        unused.filter(|&(at, direction)| self.walks[cover.step(at, direction).index()] != walk).collect()
    }
}
