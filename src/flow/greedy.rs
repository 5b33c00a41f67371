//! Builds an initial cycle cover (2-factor) greedily, one row at a time. A square is *short* if its degree in the cover
//! is still too low. If a square is short after the greedy pass, augmenting paths supply the missing edges.
//!
//! Each square takes as many edges as it lacks, if it can. It prefers its east edge to its south edge, because long
//! horizontal lines give a cover with few loops. The choice depends on only a few bits, so it is looked up in a table.
//! This avoids branch mispredictions.

use super::augment::{Found, SearchOrder};
use super::relabel::Relabelling;
use super::{Cut, Flow};
use crate::board::Board;
use crate::graph::{Cell, Cover};
use crate::run::{Config, Meter, Stop};

const EAST: usize = 1;
const SOUTH: usize = 2;
const WEST: usize = 4;
const NORTH: usize = 8;

/// Holds 1 if a cell (square) is open and uses fewer than two edges, and 0 for any other cell. The index is the byte
/// that a [`Cover`] stores for the cell. The byte's lower four bits mark the used edges. Its upper four bits mark the
/// edges that are allowed to change.
const IS_SHORT: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = ((byte & 15).count_ones() < 2) as u8;
        byte += 1;
    }
    table
};

/// The edges that a cell adds to the cover, as a function of the cell's byte. `short_neighbours` has the bit `EAST` if
/// the eastern neighbour is short, and the bit `SOUTH` if the southern neighbour is short.
const fn choose(byte: usize, short_neighbours: usize) -> usize {
    let free = byte >> 4 & !byte & short_neighbours;
    match (byte & 15).count_ones() {
        0 => free,
        1 => free & free.wrapping_neg(),
        _ => 0,
    }
}

/// A table of [`choose`], indexed by `byte << 2 | short_neighbours`. Each entry holds two results. The lower four bits
/// are the result for `byte`. The upper four bits are the result for `byte | WEST`, and apply if the edge between this
/// cell and its western neighbour has just been used.
const CHOICES: [u8; 1024] = {
    let mut table = [0; 1024];
    let mut index = 0;
    while index < 1024 {
        table[index] = (choose(index >> 2, index & 3) | choose(index >> 2 | WEST, index & 3) << WEST) as u8;
        index += 1;
    }
    table
};

/// Chooses edges for the cells of row `y`. Overwrites `short` with the cells of the row that are still short.
fn fill_row(cover: &mut Cover, y: u32, short: &mut Vec<Cell>) {
    let first = y * cover.stride();
    let (row, below) = cover.row_and_below(y);
    let mut nothing_below = Vec::new();
    let below = below.unwrap_or_else(|| {
        nothing_below.resize(row.len(), 0);
        &mut nothing_below
    });
    let is_short = |byte: u8| usize::from(IS_SHORT[usize::from(byte)] & 1);
    short.clear();
    let mut from_west = 0;
    for (x, under) in below.iter_mut().enumerate() {
        let short_neighbours = is_short(row.get(x + 1).copied().unwrap_or(0)) * EAST + is_short(*under) * SOUTH;
        let added = usize::from(CHOICES[usize::from(row[x]) << 2 | short_neighbours]) >> from_west & (EAST | SOUTH);
        row[x] |= (from_west | added) as u8;
        *under |= ((added & SOUTH) * (NORTH / SOUTH)) as u8;
        from_west = (added & EAST) * WEST;
        if is_short(row[x]) != 0 {
            short.push(Cell(first + x as u32));
        }
    }
}

impl Flow {
    /// Builds a cover, and returns an empty list on success. If no cover exists, returns minimum cuts of the flow
    /// network as proof.
    pub(super) fn fill(&mut self, board: &Board, meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        let cuts = match self.sweep(board, !self.ends.any_free(), meter)? {
            Some(stranded) => Ok(vec![self.cut(board, stranded)]),
            None => self.repair(board, meter),
        };
        self.journal.clear();
        cuts
    }

    /// Completes a partial `cover`, keeping most of its used edges. Returns `None` if no complete cover exists.
    pub fn completing(board: &Board, cover: Cover, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        Self::mended(board, cover, meter).map(Result::ok)
    }

    /// Like [`Self::completing`], but a failure comes with a minimum cut that proves it. If several cuts are found,
    /// returns the cut that encloses the fewest squares.
    pub fn mended(board: &Board, cover: Cover, meter: &mut Meter) -> Result<Result<Self, Cut>, Stop> {
        let short = cover.cells().filter(|&cell| cover.directions(cell).0 != 0 && cover.is_short(cell)).collect();
        let mut flow = Self { short, ..Self::new(board, cover) };
        let cuts = flow.repair(board, meter)?;
        flow.journal.clear();
        Ok(cuts.into_iter().min_by_key(|cut| cut.region.len()).map_or(Ok(flow), Err))
    }

    /// Finds a maximum simple 2-matching: a largest set of edges with at most two at each square. The caller must
    /// pass a board that asks for a circuit and has no given lines.
    pub fn maximum(board: &Board, meter: &mut Meter) -> Result<Cover, Stop> {
        let mut flow = Self::new(board, Cover::empty(board));
        flow.sweep(board, false, meter)?;
        let mut relabelling = Relabelling::new(&flow.cover, &flow.short, meter);
        // Every augmenting path joins a white square to a black square, so it is enough to search from white squares.
        // If a search fails, no later augmenting path can pass through the squares that it reached, so later searches
        // skip those squares.
        for source in std::mem::take(&mut flow.short).into_iter().filter(|cell| cell.colour_index() == 0) {
            while flow.cover.is_short(source) {
                let aim = relabelling.aim(&flow.cover, &flow.search, source, meter)?;
                if flow.augment(source, usize::MAX, aim, meter)? == Found::Nothing {
                    flow.search.exclude_reached();
                    break;
                }
                flow.journal.clear();
            }
        }
        Ok(flow.cover)
    }

    /// Fills the rows from top to bottom. After each row, runs a small search for augmenting paths from each short
    /// square of that row. The squares below the row are all still short, so an augmenting path can usually end after a
    /// few edges. This pass therefore completes nearly the whole cover.
    ///
    /// If `gives_up` is true and a search proves that a short square has no augmenting path, the pass stops and returns
    /// that square.
    fn sweep(&mut self, board: &Board, gives_up: bool, meter: &mut Meter) -> Result<Option<Cell>, Stop> {
        let mut short_in_row = Vec::new();
        for y in 0..board.rows() {
            meter.spend(board.cols() as usize / 4 + 1)?;
            fill_row(&mut self.cover, y, &mut short_in_row);
            self.trim_ends(y, &mut short_in_row);
            for &cell in &short_in_row {
                while self.cover.is_short(cell) {
                    let search = self.augment(cell, Config::NEARBY, SearchOrder::Around, meter)?;
                    self.journal.clear();
                    match search {
                        Found::Path(_) => continue,
                        Found::Nothing if gives_up => return Ok(Some(cell)),
                        Found::Nothing | Found::TooFar => self.short.push(cell),
                    }
                    break;
                }
            }
        }
        Ok(None)
    }

    /// If an end of the tour has two used edges, removes one. This is needed because [`fill_row`] treats an end like
    /// any other square. The neighbour that loses the edge becomes short. If that neighbour is in row `y` or above, it
    /// is appended to `short`.
    fn trim_ends(&mut self, y: u32, short: &mut Vec<Cell>) {
        for end in self.cover.ends() {
            if let Some(direction) = self.cover.movable(end).next().filter(|_| self.cover.used(end).size() > 1) {
                self.cover.toggle(end, direction);
                short.extend(Some(self.cover.step(end, direction)).filter(|&next| self.cover.square(next).y <= y));
            }
        }
    }
}
