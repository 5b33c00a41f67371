//! How the maximum flow chooses the squares for a tour's *free* ends, the ends that the user has not fixed.
//! The chessboard colour of each end is known in advance, because a tour alternates between white and black squares.
//!
//! The flow maintains a *cover*: disjoint loops and one path, which together visit every open square. An end of the
//! path needs one edge, and all other squares need two. A square with too few edges is *short*. A *repair* adds the
//! missing edges, by finding augmenting paths between short squares.
//!
//! A repair first *lifts* the free ends: their squares stop counting as ends, so they need two edges and become short.
//! The repair then augments until the cover has as many edges as a tour. The squares that are still short become the
//! new ends. So the flow itself chooses where the ends lie.
//!
//! If the repair fails, it returns a [`Cut`]: a region whose squares cannot all get enough edges, wherever the free
//! ends are placed.

use super::augment::SearchOrder;
use super::{Cut, Flow};
use crate::board::{Board, Colour, Direction, Region};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

/// The state of one repair while the free ends are lifted.
pub struct Lifted {
    /// The number of augmenting paths still to be found. It is negative if the cover has too many edges for a tour.
    pub paths_wanted: isize,
    /// If a search finds no augmenting path, the repair places a free end in the region that the search reached. These
    /// regions are stored here, in one list for ends on white squares and one for ends on black squares.
    stranded: [Vec<Region>; 2],
}

impl Flow {
    pub(super) fn lift_ends(&mut self) {
        for end in self.cover.ends().filter(|&end| !self.ends.is_fixed(self.cover.square(end))).collect::<Vec<_>>() {
            self.cover.remove_end(end);
            self.short.push(end);
        }
    }

    /// Starts a repair by counting the augmenting paths that it needs. If no end is free, the repair must go on until
    /// no square is short, so the count is set to `isize::MAX`.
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
    /// the search reached, and returns `None`. Otherwise returns a cut.
    pub(super) fn strand(&mut self, board: &Board, source: Cell, lifted: &mut Lifted) -> Option<Cut> {
        let mut cut = self.cut(board, source);
        let stranded = &mut lifted.stranded[cut.short as usize];
        if stranded.len() < self.ends.free.of(cut.short) as usize {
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

    /// Tries to make up for one missing edge of `source` by placing a free end. Returns whether an end was placed.
    ///
    /// The end goes on `source` if that is allowed. Otherwise it goes on the nearest suitable square s that the last
    /// search reached. The edges of the alternating path from `source` to s are then toggled, so that `source` gains an
    /// edge and s loses an edge.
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
        // A short square with one edge can itself become an end. A square with no edge must take an edge from another
        // square, which then becomes an end. Handle the squares with one edge first, so that none of them loses its
        // edge in this way.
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

    /// Turns a loop into a path by dropping one edge.
    ///
    /// While the free ends are lifted, it can happen that every square has two edges. In that state the cover consists
    /// of loops alone, and no square is short. Dropping an edge makes two squares short, so they can become the ends.
    ///
    /// Some edges are *pinned*: they are meant to stay in the cover, either temporarily or permanently. If possible, an
    /// unpinned edge is dropped. Otherwise a temporarily pinned edge is dropped. Returns false if every used edge is
    /// pinned permanently.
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

    /// Makes a *backbite* move (a Pósa rotation), if the move is possible. No square may be short beforehand.
    ///
    /// Let `bitten` be the neighbour of the free end `end` in `direction`. Let `next` be the neighbour of `bitten` in
    /// direction `onward`. The move adds the edge from `end` to `bitten`, and drops the edge from `bitten` to `next`.
    /// So the end moves to `next`.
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
