//! Computes all the tables of the dynamic program over a board's regions, and records how each table entry arises.
//!
//! A *table* holds the *patterns* (frontier states) of a region. A *join* combines the tables of two regions, its
//! *sides*, into the table of their union. To do so, it examines *pairs* of patterns, one from each side. If the two
//! patterns are compatible, they combine into a pattern of the union, and the pair is recorded. The recorded pairs are
//! needed to sample solutions at random, to find the fraction of solutions that use each edge, and to find the solution
//! with the fewest turns.
//!
//! A small table is a plain list of patterns. A large table is [grouped](super::grouped): two patterns are in the same
//! *group* if they use the same edges to leave the region. A join of large tables is split into parallel tasks. Each
//! task writes some of the result's groups, one after another. The output of one task is a *chunk*.
//!
//! Several pairs can combine into the same pattern, and such pairs have to be stored next to each other. So a task
//! orders the pairs by a counting sort, for one group of the result at a time. The sort has an array of counters, one
//! for each pattern of that group. A pair's *cell* is its sort key, which is an index into this array. Pairs that
//! combine into the same pattern have the same cell. Cell 0 is reserved for incompatible pairs.
//!
//! The task passes each pair and its cell to a [`Tally`]. This file implements that trait twice: [`Recorder`] sorts and
//! stores the pairs, and [`Counter`] only counts them.

use std::rc::Rc;

use super::atoms::Atoms;
use super::decompose::{Decomposition, NodeKind};
use super::fill::{Filled, Filling, Keep, Memo, Tables};
use super::grouped::{Group, Tally, lengthen};
use super::join::{Pairs, Table, TableError};
use super::large::{LargeFilling, LargeJoin, NextTable};
use crate::run::{Config, Meter, Reservation};

/// The estimated number of bytes that later work, such as sampling, needs for each pattern of the finished tables.
const VALUE_BYTES: usize = 8;

/// Keeps the pairs of a large join.
struct Recorder {
    large_side: usize,
    /// A grouped table is stored as a sequence of chunks. `firsts[0][c]` is the number of patterns that come before
    /// chunk c in the larger side. `firsts[1][c]` is the same for the smaller side.
    firsts: [Vec<u32>; 2],
    /// If a side was converted from a list to grouped form, this gives each pattern's index in the original list.
    /// `numbers[0]` is for the larger side, and `numbers[1]` for the smaller side.
    numbers: [Option<Vec<u32>>; 2],
}

/// The pairs of the current group, before they are sorted by cell.
#[derive(Default)]
struct Unsorted {
    /// Each pair, with its cell.
    found: Vec<([u32; 2], u32)>,
    /// For each cell, the number of pairs that have that cell.
    counts: Vec<u32>,
    /// For each cell, the index at which the counting sort will put the next pair that has that cell.
    places: Vec<u32>,
}

impl Recorder {
    #[inline]
    fn number(&self, table: usize, chunk: usize, place: u32) -> u32 {
        self.numbers[table].as_ref().map_or(self.firsts[table][chunk] + place, |numbers| numbers[place as usize])
    }
}

impl Tally for Recorder {
    type Scratch = Unsorted;
    type Chunk = Pairs;

    fn cost(&self) -> usize {
        10
    }

    fn cell_bytes(&self) -> usize {
        8
    }

    #[inline]
    fn add(&self, unsorted: &mut Unsorted, large: &Group, small: [usize; 2], cells: impl Iterator<Item = usize>) {
        let partner = self.number(1, small[0], small[1] as u32);
        for (cell, place) in cells.zip(large.start..).filter(|&(cell, _)| cell > 0) {
            let own = self.number(0, large.chunk.into(), place);
            unsorted.found.push((if self.large_side == 0 { [own, partner] } else { [partner, own] }, cell as u32));
            lengthen(&mut unsorted.counts, cell + 1);
            unsorted.counts[cell] += 1;
        }
    }

    fn close(&self, unsorted: &mut Unsorted, cells: &mut [u32], chunk: &mut Pairs, _: usize) -> usize {
        let (Unsorted { found, counts, places }, mut next) = (unsorted, chunk.all.len() as u32);
        lengthen(places, counts.len().max(1));
        let len = take_counts(counts, cells, |cell, count| {
            places[cell] = std::hint::select_unpredictable(count > 0, next, places[cell]);
            next += count;
        });
        chunk.starts.extend(cells[..len].iter().map(|&cell| places[cell as usize]));
        chunk.all.resize(next as usize, [0; 2]);
        for (pair, cell) in found.drain(..) {
            chunk.all[places[cell as usize] as usize] = pair;
            places[cell as usize] += 1;
        }
        len
    }

    fn finish(&self, chunk: &mut Pairs, _: usize) {
        chunk.starts.push(chunk.all.len() as u32);
    }

    /// Estimates the peak memory as three times the size of the chunk's data. The chunk's vectors can grow to twice
    /// that size, and the finished table holds another copy of the data.
    fn memory(chunk: &Pairs) -> usize {
        3 * chunk.memory()
    }
}

/// Counts the pairs of a large join without storing them.
struct Counter;

impl Tally for Counter {
    type Scratch = Vec<u32>;
    type Chunk = usize;

    fn cost(&self) -> usize {
        2
    }

    fn cell_bytes(&self) -> usize {
        4
    }

    #[inline(never)]
    fn add(&self, all: &mut Vec<u32>, _: &Group, _: [usize; 2], cells: impl Iterator<Item = usize>) {
        let mut counts = &mut all[..];
        for cell in cells {
            if cell >= counts.len() {
                lengthen(all, cell + 1);
                counts = all;
            }
            counts[cell] += 1;
        }
    }

    fn close(&self, counts: &mut Vec<u32>, cells: &mut [u32], pairs: &mut usize, _: usize) -> usize {
        take_counts(counts, cells, |_, count| *pairs += count as usize)
    }

    fn memory(_: &usize) -> usize {
        0
    }
}

/// Moves the distinct non-zero cells to the front of `cells`, and returns how many there are.
///
/// For each entry of `cells`, also calls `visit(cell, counts[cell])` and then resets `counts[cell]` to 0. So if a cell
/// occurs again, `visit` gets the count 0. For cell 0, `visit` always gets the count 0.
#[inline]
fn take_counts(counts: &mut Vec<u32>, cells: &mut [u32], mut visit: impl FnMut(usize, u32)) -> usize {
    lengthen(counts, 1);
    let (counts, mut len) = (&mut counts[..], 0);
    counts[0] = 0;
    for place in 0..cells.len() {
        let (cell, count) = (cells[place], std::mem::take(&mut counts[cells[place] as usize]));
        visit(cell as usize, count);
        cells[len] = cell;
        len += usize::from(count > 0);
    }
    len
}

impl<'a> Tables<'a> {
    /// Computes the table of every region in `decomposition`, using at most about `memory` bytes. If a side has at
    /// least `large_from` patterns, the join is done in grouped form. The patterns of a large table are not kept, so
    /// the caller must check [`Table::is_listed`] before reading a table's patterns.
    pub fn with_all_pairs(
        atoms: &'a Atoms,
        decomposition: &'a Decomposition,
        large_from: usize,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, TableError> {
        let (mut filling, all) = (LargeFilling::new(atoms, decomposition, large_from), Vec::new());
        let mut tables =
            Self { atoms, all, bytes_left: memory, memo: Memo::default(), reservation: Reservation::default() };
        let (mut milestones, mut is_rehearsed) = (decomposition.milestones(), false);
        while !tables.refute()
            && let Some(step) = filling.next(tables.bytes_left, meter)?
        {
            let filled = match step {
                NextTable::Done(filled) => filled,
                NextTable::Large(join) => record(*join, &mut filling, tables.bytes_left, meter)?,
            };
            tables.push(filled)?;
            let (taken, done) = (memory - tables.bytes_left, milestones.next().map_or(1.0, |(share, _)| share));
            meter.watch().reserve(&mut tables.reservation, 2 * taken + filling.memory())?;
            let least = Config::REHEARSAL_AFTER.max(Config::REHEARSAL_IF_HEADING_FOR * done);
            if taken as f64 > least * memory as f64 && !std::mem::replace(&mut is_rehearsed, true) {
                rehearse(atoms, decomposition, large_from, memory, meter)?;
            }
        }
        if tables.refute() && !tables.lists_last_sides() {
            // The board has no route. To explain why, the user is shown the patterns of both sides of the last join. A
            // grouped side does not list its patterns, so all the tables are computed again as plain lists.
            drop((tables, filling));
            return Self::fill(Filling::new(atoms, decomposition, Keep::One), memory, meter);
        }
        Ok(tables)
    }

    /// Computes tables that suffice to find one solution or to show that there is none.
    ///
    /// If many edges leave a region, grouped joins are several times as fast as joins of lists. But a grouped join must
    /// store every pair, while a join of lists needs only one pair for each resulting pattern. So lists are used if few
    /// edges leave each region, or if storing every pair would exceed `memory`.
    pub fn to_decide(
        atoms: &'a Atoms,
        order: &'a Decomposition,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, TableError> {
        match order.has_wide_cut().then(|| Self::with_all_pairs(atoms, order, Config::LARGE_TABLE, memory, meter)) {
            None | Some(Err(TableError::OutOfMemory)) => {
                Self::fill(Filling::new(atoms, order, Keep::One), memory, meter)
            }
            Some(tables) => tables,
        }
    }
}

fn record(
    join: LargeJoin,
    filling: &mut LargeFilling,
    bytes_left: usize,
    meter: &mut Meter,
) -> Result<Filled, TableError> {
    let LargeJoin { schedule, large_side, numbers } = join;
    if schedule.pairs() > u32::MAX as usize / 2 || 2 * size_of::<([u32; 2], u32)>() * schedule.most_pairs() > bytes_left
    {
        return Err(TableError::OutOfMemory);
    }
    let recorder = Recorder { large_side, firsts: [schedule.large.firsts(), schedule.small.firsts()], numbers };
    let (table, chunks) = filling.finish(schedule, &recorder, Vec::new(), bytes_left, meter)?;
    let table: Rc<Table> = table.with_pairs(Pairs::concat(&chunks)).into();
    Ok(Filled { part: NodeKind::Join, memory: table.memory(), table })
}

/// A dry run of [`Tables::with_all_pairs`]. Fails if the tables, plus [`VALUE_BYTES`] for each pattern, would not fit
/// in `memory`. The dry run counts the pairs without storing them, so it needs a small fraction of the real run's time
/// and memory.
fn rehearse(
    atoms: &Atoms,
    decomposition: &Decomposition,
    large_from: usize,
    mut memory: usize,
    meter: &mut Meter,
) -> Result<(), TableError> {
    let (mut filling, mut reservation) = (LargeFilling::new(atoms, decomposition, large_from), Reservation::default());
    while let Some(step) = filling.next(memory, meter)? {
        let (patterns, bytes) = match step {
            NextTable::Done(filled) => (filled.table.len(), filled.memory),
            NextTable::Large(join) => {
                let (table, pairs) = filling.finish(join.schedule, &Counter, Vec::new(), memory, meter)?;
                (table.len(), Pairs::memory_of(table.len(), pairs.iter().sum()))
            }
        };
        if patterns == 0 {
            break;
        }
        memory = memory.checked_sub(bytes + VALUE_BYTES * patterns).ok_or(TableError::OutOfMemory)?;
        meter.watch().reserve(&mut reservation, 2 * filling.memory())?;
    }
    Ok(())
}
