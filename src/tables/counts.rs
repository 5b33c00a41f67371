//! Counts the routes of a board by dynamic programming over regions (the frontier method).
//!
//! A *pattern* is a frontier state of a region. It says which of the edges that leave the region are used, and which
//! pairs of these edges are connected by paths inside the region. A pattern's *count* is the number of ways to draw
//! those paths.
//!
//! A region's *table* holds all its patterns. A *join* combines the tables of two regions into the table of their
//! union. Joins continue until one table covers the whole board.
//!
//! A small table is stored as a plain list. A large table is split into chunks, so that several threads can work on it.

use num_bigint::BigUint;

use super::atoms::Atoms;
use super::decompose::{Decomposition, NodeKind};
use super::join::{Table, TableError};
use super::large::{LargeFilling, LargeJoin, NextTable};
use super::sums::{Chunk, Counts, Sums};
use crate::run::{Config, Meter, Reservation, Stop};

/// How far the counting has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The fraction of the estimated work that is done.
    pub share: f64,
    /// The largest number of edges that leave any one region, among the regions processed so far.
    pub widest_cut: u32,
    /// The number of patterns in the largest table so far.
    pub most_patterns: usize,
}

/// Holds the patterns' counts for each table that is waiting to be joined. There are two stacks: one for tables that
/// are stored as lists, and one for tables that are stored in chunks.
#[derive(Default)]
struct Waiting {
    lists: Vec<Counts>,
    chunked: Vec<Vec<Chunk>>,
    memory: usize,
    /// The allocation of a list that is no longer needed, kept for reuse.
    spare_list: Vec<u64>,
    /// The allocations of a chunked table that is no longer needed, kept for reuse.
    spare_chunks: Vec<Chunk>,
}

/// Counts the routes, using at most about `memory` bytes. `atoms` holds the smallest regions, and `decomposition` gives
/// the order in which to join them. The caller must pass a decomposition of the whole board. A table is freed as soon
/// as it has been joined. `progress` is called after each table is computed.
pub fn count(
    atoms: &Atoms,
    decomposition: &Decomposition,
    memory: usize,
    meter: &mut Meter,
    progress: impl FnMut(Progress),
) -> Result<BigUint, TableError> {
    count_with_large_from(Config::LARGE_TABLE, atoms, decomposition, memory, meter, progress)
}

/// Like [`count`], but the caller chooses when tables are split into chunks. A join that works on chunks is called a
/// *large join*. A join is always large if one of its two input tables has at least `large_from` patterns.
pub(super) fn count_with_large_from(
    large_from: usize,
    atoms: &Atoms,
    decomposition: &Decomposition,
    memory: usize,
    meter: &mut Meter,
    mut progress: impl FnMut(Progress),
) -> Result<BigUint, TableError> {
    let decomposition = &decomposition.with_atoms_paired(atoms);
    let (mut filling, mut done) = (LargeFilling::new(atoms, decomposition, large_from), decomposition.milestones());
    let (mut waiting, mut reservation, mut so_far) = (Waiting::default(), Reservation::default(), Progress::default());
    while let Some(step) = filling.next(memory.saturating_sub(waiting.memory), meter)? {
        // The factor 3 covers three things of similar size: the waiting counts, the result of the next join, and a
        // spare allocation.
        meter.watch().reserve(&mut reservation, 3 * waiting.memory + 2 * filling.memory())?;
        let patterns = match step {
            NextTable::Done(filled) if filled.table.len() == 0 => 0,
            NextTable::Done(filled) => {
                waiting.add(filled.part, &filled.table, memory.saturating_sub(filling.memory()), meter)?;
                filled.table.len()
            }
            NextTable::Large(join) => waiting.add_large(*join, &mut filling, memory, meter)?,
        };
        let (share, exits) = done.next().ok_or(Stop::Fault)?;
        so_far = Progress {
            share,
            widest_cut: so_far.widest_cut.max(exits),
            most_patterns: so_far.most_patterns.max(patterns),
        };
        progress(so_far);
        if patterns == 0 {
            return Ok(BigUint::ZERO);
        }
    }
    let last = waiting.lists.pop().or_else(|| waiting.chunked.pop().map(|chunks| Chunk::concat(&chunks)));
    Ok(last.ok_or(Stop::Fault)?.value(0) >> u8::from(atoms.has_both_directions()))
}

impl Waiting {
    /// Computes the counts of `table`, and pushes them on to `self.lists`. The caller must pass a non-empty table that
    /// is stored as a list. `bytes_left` limits the total memory of the new counts and the counts already in `self`.
    fn add(&mut self, part: NodeKind, table: &Table, bytes_left: usize, meter: &mut Meter) -> Result<(), TableError> {
        let counts = if part == NodeKind::Join {
            let (second, first) = self.lists.pop().zip(self.lists.pop()).ok_or(Stop::Fault)?;
            let (spare, bytes_left) = (std::mem::take(&mut self.spare_list), bytes_left.saturating_sub(self.memory));
            let counts = Counts::joined(table, [&first, &second], spare, bytes_left, meter)?;
            self.memory -= first.memory() + second.memory();
            self.spare_list = first.digits;
            counts
        } else {
            Counts::ones(table)
        };
        self.memory += counts.memory();
        self.lists.push(counts);
        Ok(())
    }

    /// Runs a large join, using at most `memory` bytes in total, and pushes the counts of the result. Returns the
    /// number of patterns in the result.
    fn add_large(
        &mut self,
        LargeJoin { schedule, large_side, numbers }: LargeJoin,
        filling: &mut LargeFilling,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<usize, TableError> {
        let (mut sides, of_chunks) =
            ([Vec::new(), Vec::new()], |all: &[Chunk]| all.iter().map(Chunk::memory).sum::<usize>());
        // Pop the counts of the two input tables. `sides[0]` receives the counts of the larger table.
        for place in [1 - large_side, large_side] {
            sides[place] = match &numbers[place] {
                Some(numbers) => {
                    let list = self.lists.pop().ok_or(Stop::Fault)?;
                    self.memory -= list.memory();
                    vec![Chunk::of(list.picked(numbers))]
                }
                None => self.chunked.pop().inspect(|chunks| self.memory -= of_chunks(chunks)).ok_or(Stop::Fault)?,
            };
        }
        let bytes_left = memory.saturating_sub(self.memory + of_chunks(&sides[0]) + of_chunks(&sides[1]));
        let sums = Sums::new([&sides[0], &sides[1]], schedule.most_pairs());
        let (table, chunks) =
            filling.finish(schedule, &sums, std::mem::take(&mut self.spare_chunks), bytes_left, meter)?;
        if table.is_listed() {
            let counts = Chunk::concat(&chunks);
            self.memory += counts.memory();
            self.lists.push(counts);
        } else {
            self.memory += of_chunks(&chunks);
            self.chunked.push(chunks);
            [self.spare_chunks, _] = sides;
        }
        Ok(table.len())
    }
}
