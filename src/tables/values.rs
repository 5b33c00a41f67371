//! Computes a value, such as a count of partial solutions, for every state of a dynamic program.
//!
//! The program works on a binary tree of regions of the board. Each region has a *table* that lists its frontier
//! states, which are the ways in which a route can cross the region's boundary. Such a state is called a *pattern*.
//!
//! A leaf of the tree is called an *atom*. An inner node is called a *join*, because its region is the union of its two
//! children's regions. A pattern of a join arises by combining a pattern of the first child with a pattern of the
//! second child. Several such pairs may give the same pattern.
//!
//! The values are computed bottom-up. Callers then walk down from the root, guided by the values. In this way they
//! sample a random solution, find how often each edge is used, or find the solution with the fewest turns.

use super::decompose::NodeKind;
use super::fill::Tables;
use super::join::TableError;
use crate::run::{Meter, Stop};

/// The values of all patterns of all tables. A table is identified by its `place`, which is its index in a post-order
/// traversal of the tree.
pub struct Values<T> {
    all: Vec<T>,
    /// The values of the table at place `p` are `all[starts[p]..starts[p + 1]]`.
    starts: Vec<usize>,
    /// If the table at place `p` belongs to a join, `firsts[p]` is the place of the join's first child. The second
    /// child is always at place `p - 1`.
    firsts: Vec<u32>,
}

impl<T> Values<T> {
    /// Computes all values. For each pattern of each join, `tables` must have kept the pairs that give that pattern.
    ///
    /// `of_atom` computes the value for one pattern of an atom. `of_pairs` computes the value for one pattern of a
    /// join. `of_pairs` receives the pairs that give the pattern, and the values of both children.
    pub fn new(
        tables: &Tables,
        meter: &mut Meter,
        of_atom: impl Fn(u32, &[u8]) -> T,
        of_pairs: impl Fn(&[[u32; 2]], [&[T]; 2]) -> T,
    ) -> Result<Self, TableError> {
        let count: usize = tables.all.iter().map(|(_, table)| table.len()).sum();
        if count.saturating_mul(size_of::<T>()) + 28 * tables.all.len() > tables.bytes_left {
            return Err(TableError::OutOfMemory);
        }
        let mut values = Self { all: Vec::with_capacity(count), starts: vec![0], firsts: Vec::new() };
        let (mut pending, mut own) = (Vec::new(), Vec::new());
        for (place, (part, table)) in tables.all.iter().enumerate() {
            if let NodeKind::Atom(atom) = *part {
                values.firsts.push(0);
                own.extend(table.patterns.iter().map(|slots| of_atom(atom, slots)));
            } else {
                values.firsts.push(pending.pop().and(pending.pop()).ok_or(Stop::Fault)?);
                let sides = values.sides(place);
                own.extend((0..table.len() as u32).map(|pattern| of_pairs(table.pairs(pattern), sides)));
            }
            meter.spend(4 + own.len())?;
            values.all.append(&mut own);
            values.starts.push(values.all.len());
            pending.push(place as u32);
        }
        Ok(values)
    }

    pub fn at(&self, place: usize) -> &[T] {
        &self.all[self.starts[place]..self.starts[place + 1]]
    }

    /// The values of the two children of the join at `place`.
    pub fn sides(&self, place: usize) -> [&[T]; 2] {
        [self.at(self.firsts[place] as usize), self.at(place - 1)]
    }
}
