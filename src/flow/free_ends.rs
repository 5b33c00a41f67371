//! The free ends of a tour, in the flow.
//!
//! A repair *lifts* them, so that they are short like any other square. It mends until just the
//! tour's edges are in use, and the squares that are then short become the ends. So the flow itself
//! chooses where they lie, and a cut holds wherever they do.

use super::augment::Aim;
use super::{Cut, Flow};
use crate::board::{Board, Colour, Direction, Region};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

/// The state of one repair.
pub struct Lifted {
    /// The paths that it has yet to find.
    pub paths_wanted: isize,
    /// By colour, the cuts from which no path leads, each with a free end placed in it.
    stranded: [Vec<Region>; 2],
}

impl Flow {
    pub(super) fn lift_ends(&mut self) {
        for end in self.cover.ends().filter(|&end| !self.ends.is_fixed(self.cover.square(end))).collect::<Vec<_>>() {
            self.cover.remove_end(end);
            self.short.push(end);
        }
    }

    /// Counts what is to be mended. With no free end, that is everything.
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

    /// Answers a search from `source` that found nothing: with a free end among the squares that
    /// it reached, or else with the cut.
    pub(super) fn strand(&mut self, board: &Board, source: Cell, lifted: &mut Lifted) -> Option<Cut> {
        let mut cut = self.cut(board, source);
        let stranded = &mut lifted.stranded[cut.short as usize];
        if stranded.len() < self.ends.free.of(cut.short) as usize {
            // With no place for one more end, the region is a cut by itself.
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

    /// Makes `source` an end, or else the nearest square to which the last search can pass its lack on.
    fn place_end(&mut self, source: Cell) -> bool {
        let fits =
            |&cell: &Cell| cell.parity() == source.parity() && !self.cover.is_end(cell) && self.may_be_free(cell);
        let end = self
            .search
            .reached()
            .filter(fits)
            .find(|&cell| self.cover.used(cell).size() == 1 + usize::from(cell != source));
        end.inspect(|&end| self.flip(source, end)).inspect(|&end| self.cover.add_end(end)).is_some()
    }

    /// Ends a repair that wants no more paths.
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
        // Squares that can be ends as they are go first, so that no other takes their place.
        self.short.sort_by_key(|&cell| self.cover.used(cell).size() == 0);
        for index in 0..self.short.len() {
            let source = self.short[index];
            while self.cover.is_short(source) {
                self.search.run(&self.cover, source, Config::NEARBY, Aim::Around, meter)?;
                if !self.place_end(source) {
                    return Ok(self.strand(board, source, &mut lifted));
                }
            }
        }
        self.short.clear();
        Ok(None)
    }

    /// Drops an edge of a cover that is all loops, if possible one that is not pinned.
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

    /// The *backbite* move, in a complete cover: a free end takes the edge in `direction`, and the
    /// square there gives up the one in `onward`, whose other square is then the end.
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
