//! A value for every pattern (frontier state) of every table in a dynamic program, computed bottom-up.
//!
//! The leaves of the program are the tables of *atoms*, the smallest regions. Every other table is the *join* of two
//! earlier tables, its *sides*. A *pair* consists of one pattern from each side, and a join records which pairs give
//! each of its patterns. The values guide a later walk down from the root, which samples a solution at random, finds
//! the fraction of solutions that use each edge, or finds the solution with the fewest turns.

use super::decompose::NodeKind;
use super::fill::Tables;
use super::join::TableError;
use crate::run::{Meter, Stop};

/// The values of all tables. A table's *place* is its index in the order in which the tables were computed.
pub struct Values<T> {
    all: Vec<T>,
    /// By place, the index in `all` of a table's first value; a final entry marks the end.
    starts: Vec<usize>,
    /// By place, the place of a join's first side. The second side needs no entry, because it always comes immediately
    /// before the join.
    firsts: Vec<u32>,
}

impl<T> Values<T> {
    /// Computes all values. `of_atom` gives the value of an atom's pattern. `of_pairs` gives the value of a join's
    /// pattern, from that pattern's pairs and the values of the two sides. The tables must have kept all their pairs.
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

    /// The values of the two sides of the join at `place`.
    pub fn sides(&self, place: usize) -> [&[T]; 2] {
        [self.at(self.firsts[place] as usize), self.at(place - 1)]
    }
}
