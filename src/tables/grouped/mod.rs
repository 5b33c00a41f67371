//! A fast representation of the large tables in the dynamic program over regions.
//!
//! An *exit* of a region is an edge that leaves it. A *pattern* (frontier state) says which exits a route uses, and how
//! the route's paths inside the region pair them up. A region's *table* holds all its patterns. A *join* combines the
//! tables of two regions into the table of their union.
//!
//! Here a pattern is stored in two parts:
//!
//! - Its *points* are a list of the used exits, followed by any ends of a tour that lie in the region.
//! - Its *pairing* says which points are connected by paths. It refers to points by their indices in the list, as in "0
//!   with 3, and 1 with 2". So patterns with different exits can have the same pairing.
//!
//! A large table has far fewer pairings than patterns. So each pairing is stored once, in a [`Catalogue`], and is
//! referred to by number. Patterns with the same points form a *group*. This representation makes a join fast in three
//! ways:
//!
//! - The points of a joined pattern depend only on the points of the two input patterns. So they are computed once per
//!   pair of groups. Each group of the result can then be finished while it is in the processor's cache.
//! - The pairing of a joined pattern depends only on the two input pairings, and on which of their points meet. So it
//!   is computed once for the whole board, and joining two patterns then costs one array look-up.
//! - An exit that does not lead to the other region remains an exit of the union. If two groups of a table differ in
//!   such an exit, they never contribute to the same group of the result. So a join splits into independent tasks, each
//!   of which writes its own *chunk* of the result.
//!
//! The split into tasks depends only on the two tables, and not on the number of threads. So the order of the patterns,
//! and the accounting of work and memory, are the same on any number of threads.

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
    /// For each pattern, the number of its pairing. Pairings are numbered separately within each [`Class`].
    chunks: Vec<Vec<u32>>,
}

impl Grouped {
    /// The most memory that one pattern needs while [`Grouped::of_list`] converts it.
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

    /// The number of the first pattern of each chunk.
    pub fn firsts(&self) -> Vec<u32> {
        let lengths = self.chunks.iter().map(|chunk| chunk.len() as u32);
        lengths.scan(0, |next, len| Some(std::mem::replace(next, *next + len))).collect()
    }

    pub fn memory(&self) -> usize {
        size_of::<Group>() * self.groups.iter().map(Vec::capacity).sum::<usize>()
            + self.chunks.iter().map(|chunk| 4 * chunk.capacity()).sum::<usize>()
    }

    /// Copies the pairings that this table uses from one catalogue to another, and switches to their new numbers.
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

/// Maps each position in `boundary` to the position of the same exit in a pattern of a plain list. The positions differ
/// because a plain list sorts the exits by id. Two more entries follow, for the two ends of a tour.
fn slots_in_list(boundary: &[ExitId]) -> Vec<usize> {
    let exits = boundary.iter().map(|exit| boundary.iter().filter(|&other| other < exit).count());
    exits.chain([boundary.len(), boundary.len() + 1]).collect()
}
