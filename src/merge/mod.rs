//! Merging the loops of a cover.
//!
//! Where two different loops run along opposite sides of a 2×2 block, swapping those edges for
//! the block's other two sides makes them one loop.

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

/// Scratch space for telling loops apart.
pub struct Merger {
    /// For each cell, the number of the last walk that passed it. Numbers only rise, so that no
    /// pass has to clear the marks of the one before.
    walks: Vec<u32>,
    next_walk: u32,
    scanline: Scanline,
}

impl Merger {
    pub fn new(cover: &Cover) -> Self {
        Self { walks: vec![0; cover.len()], next_walk: 1, scanline: Scanline::default() }
    }

    /// The first number for a pass, with room above it for all its walks.
    fn begin_pass(&mut self) -> u32 {
        if self.next_walk > u32::MAX / 2 {
            self.walks.fill(0);
            self.next_walk = 1;
        }
        self.next_walk
    }

    /// Merges across the whole board. Returns the loops that are left, but for the longest: none
    /// if the cover is a circuit.
    pub fn merge_all(&mut self, cover: &mut Cover, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        debug_assert!(cover.is_complete());
        let found = self.scanline.merge(cover);
        meter.spend(cover.len() / 3)?;
        if found.len() <= 1 {
            return Ok(Vec::new());
        }
        self.merge_listed(cover, found, |_| {}, meter)
    }

    /// Merges distinct loops into their neighbours, and reports each swap. The first of them is the
    /// longest, and stands for every loop that is not listed. Returns the others that are left.
    pub fn merge_listed(
        &mut self,
        cover: &mut Cover,
        found: Vec<Loop>,
        mut swapped: impl FnMut(Swap),
        meter: &mut Meter,
    ) -> Result<Vec<Loop>, Stop> {
        // The first is never walked: it is number 0, and has every cell with an old mark.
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

    /// Merges each loop of at most `short` squares through one of `seeds` into its neighbours,
    /// without a look at the rest of the board. Returns the short loops that are left.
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
            // The walks from `own` on are all this seed's. One that meets an earlier walk, other
            // than of a loop that it has swallowed, has run into a long loop.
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

    /// A swap that joins the loop of `walk` to another, and the mark that it meets there.
    fn way_out(&self, cover: &Cover, path: &[(Cell, Direction)], walk: u32) -> Option<(Swap, u32)> {
        path.iter().find_map(|&(cell, along)| {
            [along.turned(1), along.turned(3)].into_iter().find_map(|across| {
                let swap = cover.swap_at(cell, along, across)?;
                Some((swap, self.walks[cover.step(cell, across).index()])).filter(|&(_, other)| other != walk)
            })
        })
    }

    /// The unused edges from the loop through `cell` to other loops.
    pub fn exits(&mut self, cover: &Cover, cell: Cell) -> Vec<(Cell, Direction)> {
        let walk = self.begin_pass();
        self.next_walk += 1;
        cover.around(cell).for_each(|(at, _)| self.walks[at.index()] = walk);
        let unused = cover.around(cell).flat_map(|(at, _)| cover.unused(at).map(move |direction| (at, direction)));
        unused.filter(|&(at, direction)| self.walks[cover.step(at, direction).index()] != walk).collect()
    }
}
