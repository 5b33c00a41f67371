//! How the maximum flow places the free ends of a tour (a Hamiltonian path). An end is *free* if its square is not
//! given.
//!
//! A square is *short* if it uses too few edges. A *repair* completes a cycle cover (2-factor) by augmenting paths
//! between short squares. A repair first *lifts* the free ends, so that their squares need two edges again and become
//! short. The repair then augments until the cover has as many edges as a tour, and the squares that are still short
//! become the ends. So the flow itself chooses where the ends lie, and any minimum cut that it finds is valid wherever
//! the ends lie.

use super::augment::SearchOrder;
use super::{Cut, Flow};
use crate::board::{Board, Colour, Direction, Region};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

/// The state of one repair while the free ends are lifted.
pub struct Lifted {
    /// The number of augmenting paths still to be found. It is negative if the cover has too many edges for a tour.
    pub paths_wanted: isize,
    /// For each colour, one region per failed search for an augmenting path: the squares that the search reached. One
    /// free end has been placed in each region.
    stranded: [Vec<Region>; 2],
}

impl Flow {
    pub(super) fn lift_ends(&mut self) {
        for end in self.cover.ends().filter(|&end| !self.ends.is_fixed(self.cover.square(end))).collect::<Vec<_>>() {
            self.cover.remove_end(end);
            self.short.push(end);
        }
    }

    /// Counts the augmenting paths that a repair needs. If no end is free, the count is left at `isize::MAX`, since the
    /// repair must go on until no square is short.
    pub(super) fn begin_repair(&mut self) -> Lifted {
        let mut lifted = Lifted { paths_wanted: isize::MAX, stranded: Default::default() };
        if self.ends.any_free() {
            self.short.sort_unstable();
            self.short.dedup();
            let lacking =
                |&cell: &Cell| 2 - self.cover.used(cell).size() as isize - isize::from(self.cover.is_end(cell));
            lifted.paths_wanted = (self.short.iter().map(lacking).sum::<isize>() - self.ends.free.total() as isize) / 2;
        }
        lifted
    }

    /// Handles a search from `source` that found no augmenting path. If possible, places a free end on a square that
    /// the search reached. Otherwise returns a minimum cut.
    pub(super) fn strand(&mut self, board: &Board, source: Cell, lifted: &mut Lifted) -> Option<Cut> {
        let mut cut = self.cut(board, source);
        let stranded = &mut lifted.stranded[cut.short as usize];
        if stranded.len() < self.ends.free.of(cut.short) as usize {
            // If no end can be placed in the region, the region is a cut by itself.
            if !self.place_end(source) {
                return Some(cut);
            }
            stranded.push(cut.region);
            return None;
        }
        if !stranded.is_empty() {
            cut.region = Region::union(stranded.iter().chain([&cut.region]));
        }
        Some(cut)
    }

    /// Places a free end on `source` if that is allowed. Otherwise places the end on the nearest suitable square that
    /// the last search reached, by flipping the alternating path to that square. Returns whether an end was placed.
    fn place_end(&mut self, source: Cell) -> bool {
        let fits = |&cell: &Cell| {
            cell.colour_index() == source.colour_index() && !self.cover.is_end(cell) && self.may_be_free(cell)
        };
        let end = self
            .search
            .reached()
            .filter(fits)
            .find(|&cell| self.cover.used(cell).size() == 1 + usize::from(cell != source));
        end.inspect(|&end| self.flip(source, end)).inspect(|&end| self.cover.add_end(end)).is_some()
    }

    /// Finishes a repair that needs no more augmenting paths, by turning the short squares into ends. If that is
    /// impossible, returns a minimum cut.
    pub(super) fn place_ends(
        &mut self,
        board: &Board,
        mut lifted: Lifted,
        meter: &mut Meter,
    ) -> Result<Option<Cut>, Stop> {
        if lifted.paths_wanted < 0 && !self.open_a_loop() {
            let white = Region::from_sorted(board.open_squares().filter(|square| square.colour() == Colour::White));
            return Ok(Some(Cut { region: white, short: Colour::Black }));
        }
        // Squares that already use exactly one edge go first, so that no other end is moved onto them.
        self.short.sort_by_key(|&cell| self.cover.used(cell).size() == 0);
        for index in 0..self.short.len() {
            let source = self.short[index];
            while self.cover.is_short(source) {
                self.search.run(&self.cover, source, Config::NEARBY, SearchOrder::Around, meter)?;
                if !self.place_end(source) {
                    return Ok(self.strand(board, source, &mut lifted));
                }
            }
        }
        self.short.clear();
        Ok(None)
    }

    /// Drops an edge from a cover that has only closed loops, to make the path that a tour needs. An edge that is not
    /// pinned (required to stay in the cover) is preferred. Returns false if every used edge is pinned permanently.
    fn open_a_loop(&mut self) -> bool {
        let unpinned = |cell| Some((cell, self.cover.movable(cell).without(self.search.pins(cell)).next()?));
        let not_held = |cell| {
            let held = self.known.as_ref().map(|known| known.used(cell)).unwrap_or_default();
            Some((cell, self.cover.movable(cell).without(held).next()?))
        };
        let edge = self.cover.cells().find_map(unpinned).or_else(|| self.cover.cells().find_map(not_held));
        let Some((cell, direction)) = edge else { return false };
        self.toggle(cell, direction);
        self.short.extend([cell, self.cover.step(cell, direction)]);
        true
    }

    /// Makes a *backbite* move (a Pósa rotation) in a complete cover, if the move is possible. The free end `end` gains
    /// the edge in `direction`. The neighbour across that edge drops its own edge in direction `onward`. The square at
    /// the far end of the dropped edge becomes the new end.
    pub fn backbite(&mut self, end: Cell, direction: Direction, onward: Direction) {
        if !self.cover.unused(end).has(direction) || self.ends.is_fixed(self.cover.square(end)) {
            return;
        }
        let bitten = self.cover.step(end, direction);
        let next = self.cover.step(bitten, onward);
        if self.cover.used(bitten).without(self.search.pins(bitten)).has(onward)
            && !self.cover.is_end(next)
            && self.may_be_free(next)
        {
            self.toggle(end, direction);
            self.toggle(bitten, onward);
            self.cover.find_ends([next]);
        }
    }
}
