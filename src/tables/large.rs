//! Computes the tables of a dynamic program over regions, and chooses how each table is stored.
//!
//! A *table* holds the *patterns* (frontier states) of a region. A *join* combines the tables of two regions into the
//! table of their union. The two input tables are the join's *sides*. A table is stored in one of two forms:
//!
//! - A small table is a plain *list*. All regions of the same shape can share one list. If the same two lists are
//!   joined again, the result is found in a cache.
//! - A large table is stored in [*grouped* form](super::grouped). Grouped tables are faster to join than lists, and
//!   several threads can share one join.
//!
//! Each pattern includes a *pairing*, which says how the paths inside the region connect the edges that leave the
//! region. Grouped tables store their pairings in one shared *catalogue*.

use std::rc::Rc;

use super::atoms::Atoms;
use super::decompose::Decomposition;
use super::fill::{Filled, Filling, Keep};
use super::grouped::{Boundaries, Catalogue, Grouped, Schedule, Tally};
use super::join::{JoinSettings, Table, TableError};
use crate::run::{Config, Meter, Stop};

/// Computes the tables for a whole board, one at a time, in the order that the decomposition gives.
pub struct LargeFilling<'a> {
    atoms: &'a Atoms,
    decomposition: &'a Decomposition,
    done: usize,
    filling: Filling<'a>,
    /// The number of patterns at which a table becomes large. A join is *large* if either side is large, and such a
    /// join is done in grouped form. A result with far fewer than `large_from` patterns is converted to a list.
    large_from: usize,
    /// A running score of how well the cache is working. While the score is negative, medium-sized lists are converted
    /// to grouped form before a join. A medium-sized list has between `large_from / Config::LARGE_OVER_MEDIUM` and
    /// `large_from` patterns.
    ///
    /// At this size, lists beat grouped tables only if their joins are found in the cache. So a cache hit adds the size
    /// of the resulting list to the score, and a miss subtracts it. The first joins on any board are misses, so the
    /// score starts high enough to absorb them.
    credit: isize,
    /// The grouped tables that are waiting to be joined, in order.
    waiting: Vec<Grouped>,
    waiting_memory: usize,
    boundaries: Boundaries,
    catalogue: Catalogue,
    /// The bytes that the catalogue's pairings occupied just after the last rebuild by `drop_unused_pairings`.
    pairings_in_use: usize,
}

pub enum NextTable {
    Done(Filled),
    /// A large join that is prepared but not yet run. The caller must pass its `schedule` to [`LargeFilling::finish`].
    Large(Box<LargeJoin>),
}

pub struct LargeJoin {
    pub schedule: Schedule,
    /// Whether the larger table is the first side of the join (0) or the second (1).
    pub large_side: usize,
    /// One entry for each side, with the larger side first. If a side was converted from a list, its entry is
    /// `Some(indices)`, and pattern i of the grouped form is pattern `indices[i]` of the list.
    pub numbers: [Option<Vec<u32>>; 2],
}

impl<'a> LargeFilling<'a> {
    pub fn new(atoms: &'a Atoms, decomposition: &'a Decomposition, large_from: usize) -> Self {
        let filling = Filling::new(atoms, decomposition, Keep::All);
        let credit = (Config::NEW_JOINS_AS_LISTS * large_from) as isize;
        let (done, waiting, waiting_memory, boundaries, catalogue, pairings_in_use) = Default::default();
        Self {
            atoms,
            decomposition,
            done,
            filling,
            large_from,
            credit,
            waiting,
            waiting_memory,
            boundaries,
            catalogue,
            pairings_in_use,
        }
    }

    /// The bytes held by the waiting tables and the caches.
    pub fn memory(&self) -> usize {
        self.filling.memory() + self.own_memory()
    }

    fn own_memory(&self) -> usize {
        self.waiting_memory + self.catalogue.memory()
    }

    /// Computes the next table. If the table needs a large join, returns the prepared join without running it.
    /// `bytes_left` limits the total memory of `self`, including what it already holds.
    pub fn next(&mut self, bytes_left: usize, meter: &mut Meter) -> Result<Option<NextTable>, TableError> {
        self.done += 1;
        let medium = self.large_from / Config::LARGE_OVER_MEDIUM;
        let will_not_repeat = || self.credit < 0 || self.decomposition.soon_outgrows_lists(self.done);
        let is_large = |table: &Rc<Table>| {
            !table.is_listed() || table.len() >= medium && (table.len() >= self.large_from || will_not_repeat())
        };
        match self.filling.next_sides() {
            Some((sides, closes)) if sides.into_iter().any(is_large) => {
                let sides = sides.map(Rc::clone);
                self.schedule(sides, closes, bytes_left, meter).map(|join| Some(NextTable::Large(join.into())))
            }
            _ => {
                let filled = self.filling.next(bytes_left.saturating_sub(self.own_memory()), meter)?;
                if let Some(Filled { table, memory, .. }) =
                    filled.as_ref().filter(|filled| filled.table.len() >= medium)
                {
                    self.credit += if *memory == 0 { table.len() as isize } else { -(table.len() as isize) };
                }
                Ok(filled.map(NextTable::Done))
            }
        }
    }

    fn schedule(
        &mut self,
        sides: [Rc<Table>; 2],
        closes: bool,
        bytes_left: usize,
        meter: &mut Meter,
    ) -> Result<LargeJoin, TableError> {
        self.drop_unused_pairings(bytes_left, meter)?;
        let boundaries =
            self.boundaries.take_sides(self.atoms, &self.decomposition.parts[..self.done - 1]).ok_or(Stop::Fault)?;
        let (large_side, mut grouped) = (usize::from(sides[1].len() > sides[0].len()), Vec::new());
        for (table, boundary) in sides.iter().zip(boundaries).rev() {
            grouped.push(if table.is_listed() {
                meter.spend(Config::STEPS_PER_JOIN + Config::STEPS_PER_PART * table.len())?;
                if self.memory() + Grouped::BYTES_FOR_LISTED * table.len() > bytes_left {
                    return Err(TableError::OutOfMemory);
                }
                let (grouped, numbers) = Grouped::of_list(&table.patterns, boundary, &mut self.catalogue);
                (grouped, Some(numbers))
            } else {
                (self.waiting.pop().ok_or(Stop::Fault)?, None)
            });
        }
        let (large, small) = (grouped.remove(1 - large_side), grouped.remove(0));
        self.waiting_memory = self.waiting.iter().map(Grouped::memory).sum();
        let bytes_left = bytes_left.saturating_sub(self.memory() + large.0.memory() + small.0.memory());
        let settings = JoinSettings { is_tour: self.atoms.is_tour(), keeps_all: true, bytes_left };
        let schedule = Schedule::new([large.0, small.0], closes, settings, &mut self.catalogue, meter)?;
        Ok(LargeJoin { schedule, large_side, numbers: [large.1, small.1] })
    }

    /// Runs a large join, and returns the joined table and the data that `tally` collected.
    ///
    /// Each pattern of the joined table comes from pairs of patterns, one from each side. The table does not record
    /// these pairs. Instead each pair is passed to `tally`, which may, for example, add up counts.
    ///
    /// The join is split into tasks that can run in parallel. For each task, `tally` writes its data to a separate
    /// buffer, called a *chunk*. All the chunks are returned. `spare` holds old chunks whose memory can be reused. The
    /// chunks count towards the memory limit, `bytes_left`.
    pub fn finish<T: Tally>(
        &mut self,
        schedule: Schedule,
        tally: &T,
        spare: Vec<T::Chunk>,
        bytes_left: usize,
        meter: &mut Meter,
    ) -> Result<(Rc<Table>, Vec<T::Chunk>), TableError> {
        let bytes_left =
            bytes_left.saturating_sub(self.memory() + schedule.memory() - self.catalogue.memory_of_spare());
        let (joined, chunks) = schedule.run(tally, spare, bytes_left, &mut self.catalogue, meter)?;
        self.boundaries.put(joined.boundary());
        let table = Rc::new(if joined.len() <= self.large_from / Config::SHRINKING_BEFORE_LISTING {
            meter.spend(Config::STEPS_PER_PART * joined.len())?;
            self.catalogue.drop_spare();
            Table::of(joined.to_list(self.atoms.is_tour(), &self.catalogue))
        } else {
            let len = joined.len();
            self.waiting_memory += joined.memory();
            self.waiting.push(joined);
            Table::unlisted(len)
        });
        self.filling.put_joined(table.clone());
        Ok((table, chunks))
    }

    /// If the catalogue has grown large, rebuilds it with only the pairings that the waiting tables refer to. On an
    /// irregular board new pairings keep appearing, and most old pairings never recur.
    fn drop_unused_pairings(&mut self, bytes_left: usize, meter: &mut Meter) -> Result<(), Stop> {
        let allowed = (bytes_left / 8).min(Config::CATALOGUE_BYTES.max(self.waiting_memory));
        if self.catalogue.memory_of_pairings() > allowed.max(2 * self.pairings_in_use) {
            let old = std::mem::take(&mut self.catalogue);
            for table in &mut self.waiting {
                table.renumber(&old, &mut self.catalogue, meter)?;
            }
            self.pairings_in_use = self.catalogue.memory_of_pairings();
        }
        Ok(())
    }
}
