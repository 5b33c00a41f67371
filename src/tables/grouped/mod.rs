//! A fast representation of large tables for dynamic programming over the regions of a board.
//!
//! An *exit* of a region is an edge that leaves the region. A *pattern* (frontier state) says which exits a route uses,
//! and which pairs of them are connected by the route's paths inside the region. A region's *table* holds all its
//! patterns. A *join* combines the tables of two regions into the table of their union.
//!
//! Here a pattern is stored in two parts:
//!
//! - A list of *points*, which are the endpoints of the paths. The used exits come first, followed by any ends of a
//!   tour that lie in the region.
//! - A *pairing*, which says which points are connected. It refers to points by their indices in the list, as in "0
//!   with 3, and 1 with 2". So patterns with different exits can have the same pairing.
//!
//! A large table has far fewer distinct pairings than patterns. So each pairing is stored once, in a [`Catalogue`], and
//! is referred to by number. Patterns with the same points form a *group*.
//!
//! A join takes one pattern from each input table, and combines the two into an output pattern. This representation
//! makes that fast in three ways:
//!
//! - The output's points depend only on the points of the two inputs. So they are computed once per pair of input
//!   groups. The join can then build one output group at a time, and that group stays in the processor's cache.
//! - The two input patterns share some points, namely the used exits that lead from one region to the other. The
//!   output's pairing depends only on the two input pairings and the indices of the shared points. So output pairings
//!   are memoised across all joins, and a memoised pairing costs just one array look-up.
//! - Some exits of the two regions are also exits of the union. The work is split into tasks according to which of
//!   these exits a pattern uses. Different tasks never produce the same output group, so they can run in parallel.
//!   Each task writes its own part of the output table, called a *chunk*.
//!
//! The split into tasks depends only on the two tables. So the number of threads has no effect on the output table, or
//! on the reported work and memory.

mod boundary;
mod join;
mod pairings;
mod schedule;

pub use boundary::Boundaries;
pub use join::{Tally, lengthen};
pub use pairings::Catalogue;
pub use schedule::Schedule;

use super::atoms::ExitId;
use super::pattern::{self, Patterns};
use crate::run::{Config, Meter, Stop};
use pairings::Class;

/// The patterns of a table that have the same points. They are stored contiguously within one chunk.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// A bit mask of the exits that these patterns use. Bit i stands for exit i of the table's `boundary`.
    exits: u64,
    class: Class,
    pub chunk: u16,
    pub start: u32,
    pub len: u32,
}

/// A table in grouped form. Its patterns are numbered consecutively, chunk by chunk.
pub struct Grouped {
    /// The region's exits, in their order round the region.
    boundary: Vec<ExitId>,
    /// The groups, in one list per chunk, so that the threads' results need not be concatenated.
    groups: Vec<Vec<Group>>,
    /// Each chunk is a list that holds one pairing number per pattern. Pairings are numbered separately within each
    /// [`Class`]. A pairing's class says how many of its points are exits, and which of a tour's two ends it includes.
    chunks: Vec<Vec<u32>>,
}

impl Grouped {
    /// The most bytes that [`Grouped::of_list`] needs for each pattern that it converts.
    pub const BYTES_FOR_LISTED: usize = 80;

    /// Converts a plain list of patterns into a table of one chunk. The patterns are reordered, so this also returns
    /// each pattern's original index in the list.
    pub fn of_list(patterns: &Patterns, boundary: Vec<ExitId>, catalogue: &mut Catalogue) -> (Self, Vec<u32>) {
        let (slots, mut point_at) = (slots_in_list(&boundary), [0; pattern::WIDEST + 2]);
        let (mut entries, mut used) = (Vec::with_capacity(patterns.len()), Vec::new());
        for (number, pattern) in (0..).zip(patterns.iter()) {
            let is_used = |slot: usize| pattern.get(slot).is_some_and(|&mate| mate != 0);
            let bits = |slots: &[usize]| slots.iter().rev().fold(0, |bits, &slot| bits << 1 | u64::from(is_used(slot)));
            let (exits, ends) = (bits(&slots[..boundary.len()]), bits(&slots[boundary.len()..]));
            used.clear();
            used.extend(slots.iter().filter(|&&slot| is_used(slot)));
            (1..).zip(&used).for_each(|(point, &slot): (u8, &usize)| point_at[slot] = point);
            let mut pairing = [0; pairings::LONGEST];
            pairing.iter_mut().zip(&used).for_each(|(mate, &slot)| *mate = point_at[usize::from(pattern[slot] - 1)]);
            let class = Class::new(exits.count_ones(), ends as u8);
            entries.push((exits, class, number, catalogue.pairings.add(class, &pairing)));
        }
        entries.sort_unstable();
        let mut start = 0;
        let groups = entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|same| {
            start += same.len() as u32;
            Group {
                exits: same[0].0,
                class: same[0].1,
                chunk: 0,
                start: start - same.len() as u32,
                len: same.len() as u32,
            }
        });
        let (groups, (numbers, pairings)) = (groups.collect(), entries.iter().map(|entry| (entry.2, entry.3)).unzip());
        (Self { boundary, groups: vec![groups], chunks: vec![pairings] }, numbers)
    }

    /// Converts the table into a plain list, with the patterns in the same order.
    pub fn to_list(&self, is_tour: bool, catalogue: &Catalogue) -> Patterns {
        let (slots, mut patterns) = (slots_in_list(&self.boundary), Patterns::new(self.boundary.len(), is_tour));
        for group in self.groups.iter().flatten() {
            let bits = u128::from(group.exits) | u128::from(group.class.ends()) << self.boundary.len();
            let used: Vec<u8> =
                (0..slots.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| slots[bit] as u8).collect();
            for &pairing in self.pairings(group) {
                let paths = pattern::paths(catalogue.pairings.get(group.class, pairing));
                patterns.push_paths(&paths.map(|path| path.map(|point| used[usize::from(point)])).collect::<Vec<_>>());
            }
        }
        patterns
    }

    #[inline]
    fn pairings(&self, group: &Group) -> &[u32] {
        &self.chunks[usize::from(group.chunk)][group.start as usize..][..group.len as usize]
    }

    pub fn boundary(&self) -> &[ExitId] {
        &self.boundary
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(Vec::len).sum()
    }

    /// For each chunk, the index of its first pattern in the whole table.
    pub fn firsts(&self) -> Vec<u32> {
        let lengths = self.chunks.iter().map(|chunk| chunk.len() as u32);
        lengths.scan(0, |next, len| Some(std::mem::replace(next, *next + len))).collect()
    }

    pub fn memory(&self) -> usize {
        size_of::<Group>() * self.groups.iter().map(Vec::capacity).sum::<usize>()
            + self.chunks.iter().map(|chunk| 4 * chunk.capacity()).sum::<usize>()
    }

    /// Copies the pairings that this table uses from the catalogue `from` to the catalogue `to`. The table then refers
    /// to them by their numbers in `to`.
    pub fn renumber(&mut self, from: &Catalogue, to: &mut Catalogue, meter: &mut Meter) -> Result<(), Stop> {
        for group in self.groups.iter().flatten() {
            meter.spend(Config::STEPS_PER_PAIR * group.len as usize)?;
            for pairing in &mut self.chunks[usize::from(group.chunk)][group.start as usize..][..group.len as usize] {
                *pairing = to.pairings.add(group.class, from.pairings.get(group.class, *pairing));
            }
        }
        Ok(())
    }
}

/// For each exit in `boundary`, its index when the exits are sorted by id. A plain list ([`Patterns`]) stores the exits
/// of a pattern in that sorted order. The result has two more entries, for the two ends of a tour.
fn slots_in_list(boundary: &[ExitId]) -> Vec<usize> {
    let exits = boundary.iter().map(|exit| boundary.iter().filter(|&other| other < exit).count());
    exits.chain([boundary.len(), boundary.len() + 1]).collect()
}
