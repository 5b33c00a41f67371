//! The search for an augmenting path, which brings an incomplete cycle cover (2-factor) closer to completion.
//!
//! A square is *short* if the cover has too few edges at that square. An augmenting path joins two short squares of
//! opposite chessboard colours. Its edges are alternately unused and used, and its first and last edges are unused.
//! Toggling the path's edges gives each of the two short squares one more used edge.
//!
//! An edge is *pinned* if it must stay in the cover. An augmenting path never contains a pinned edge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use crate::board::{Direction, Square};
use crate::graph::{Cell, Cover, Directions};
use crate::run::{Meter, Stop};

/// The mask for bit 2 of a byte in `PathSearch::marks`. Each cell (square) has one such byte:
///
/// - Bits 0 and 1 hold the direction in which the search entered the cell.
/// - Bit 2 is set once the search has visited the cell.
/// - Bits 4 to 7 say which of the cell's edges are pinned.
const SEEN: u8 = 4;
/// The mask for bits 4 to 7.
const PINS: u8 = 0xf0;

/// The order in which a search expands squares. The order affects only how quickly a path is found, and which path.
#[derive(Clone, Copy)]
pub enum SearchOrder<'a> {
    /// Breadth-first.
    Around,
    /// Best-first, by distance to this target. On an open board, reaching a target at distance d costs O(d), whereas a
    /// breadth-first search costs O(d²).
    At(Square),
    /// Best-first, by the values in this slice. Each value estimates the distance from a cell to a short square.
    Downhill(&'a [u32]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    /// A path that ends on this square.
    Path(Cell),
    /// There is no path.
    Nothing,
    /// The search gave up, because it had expanded as many squares as its limit allows.
    TooFar,
}

pub struct PathSearch {
    marks: Vec<u8>,
    /// The squares that the last search reached, split by colour. The squares in the first list have the same colour as
    /// the *source*, which is the square where the search began.
    reached: [Cells; 2],
}

impl PathSearch {
    pub fn new(cover: &Cover) -> Self {
        Self { marks: vec![0; cover.len()], reached: Default::default() }
    }

    #[inline]
    pub fn pins(&self, cell: Cell) -> Directions {
        Directions(self.marks[cell.index()] >> 4)
    }

    pub fn set_pin(&mut self, cover: &Cover, cell: Cell, direction: Direction, pinned: bool) {
        for (end, way) in [(cell, direction), (cover.step(cell, direction), direction.opposite())] {
            let (mark, bit) = (&mut self.marks[end.index()], 16 << way as u8);
            *mark = if pinned { *mark | bit } else { *mark & !bit };
        }
    }

    /// The squares that the last search reached.
    pub fn reached(&self) -> impl Iterator<Item = Cell> + '_ {
        self.reached.iter().flat_map(Cells::all).copied()
    }

    /// Prevents all later searches from entering the squares that the last search reached.
    pub fn exclude_reached(&mut self) {
        self.reached.iter().flat_map(Cells::all).for_each(|cell| self.marks[cell.index()] |= SEEN);
    }

    /// The direction from `cell` back towards the source, along the path by which the last search reached `cell`.
    #[inline]
    pub fn way_back(&self, cell: Cell) -> Direction {
        Direction::from_quarters(self.marks[cell.index()].into()).opposite()
    }

    /// Searches from `source`, expanding at most `limit` squares.
    #[inline]
    pub fn run(
        &mut self,
        cover: &Cover,
        source: Cell,
        limit: usize,
        aim: SearchOrder,
        meter: &mut Meter,
    ) -> Result<Found, Stop> {
        self.reached.iter_mut().for_each(|side| side.count = 0);
        self.visit(source, Direction::East, 0);
        let found = match aim {
            SearchOrder::Around => Ok(self.breadth_first(cover, limit)),
            SearchOrder::At(target) => self.best_first(cover, limit, meter, |cell| cover.square(cell).distance(target)),
            SearchOrder::Downhill(heights) => self.best_first(cover, limit, meter, |cell| heights[cell.index()]),
        };
        for side in &self.reached {
            side.all().iter().for_each(|cell| self.marks[cell.index()] &= !SEEN);
        }
        meter.spend(2 * self.reached[0].count)?;
        found
    }

    fn breadth_first(&mut self, cover: &Cover, limit: usize) -> Found {
        for index in 0..limit {
            let Some(&cell) = self.reached[0].all().get(index) else { return Found::Nothing };
            if let Some(end) = self.expand(cover, cell) {
                return Found::Path(end);
            }
        }
        Found::TooFar
    }

    fn best_first(
        &mut self,
        cover: &Cover,
        limit: usize,
        meter: &mut Meter,
        rank: impl Fn(Cell) -> u32,
    ) -> Result<Found, Stop> {
        let mut frontier = BinaryHeap::new();
        let mut queued = 0;
        for _ in 0..limit {
            for &cell in &self.reached[0].all()[queued..] {
                frontier.push(Reverse(u64::from(rank(cell)) << 32 | u64::from(cell.0)));
            }
            queued = self.reached[0].count;
            let Some(Reverse(best)) = frontier.pop() else { return Ok(Found::Nothing) };
            if let Some(end) = self.expand(cover, Cell(best as u32)) {
                return Ok(Found::Path(end));
            }
            meter.spend(2)?;
        }
        Ok(Found::TooFar)
    }

    /// Follows each unused edge from `cell` to a neighbour. Returns the neighbour if it is short. If it is not short,
    /// follows the neighbour's used edges, and visits the squares at their far ends.
    ///
    /// The processor cannot predict whether a square was seen before, so this code avoids branches in two ways:
    ///
    /// - It always makes two visits per neighbour, as if there were two used edges to follow. If an edge is missing,
    ///   the neighbour itself is visited instead. The neighbour has already been seen, so that visit has no effect.
    /// - Every visit writes its square just past the end of a list in `reached`. The list's length grows only if the
    ///   square is new.
    #[inline(always)]
    fn expand(&mut self, cover: &Cover, cell: Cell) -> Option<Cell> {
        for direction in cover.unused(cell) {
            let other = cover.step(cell, direction);
            let is_new = self.visit(other, direction, 1);
            if cover.is_short(other) {
                return Some(other);
            }
            let onward = cover.used(other).without(self.pins(other)).0 * u8::from(is_new);
            for way in [onward, onward & onward.wrapping_sub(1)].map(Directions) {
                let next = cover.step(other, way.first());
                self.visit(select_unpredictable(way.0 != 0, next, other), way.first(), 0);
            }
        }
        None
    }

    #[inline(always)]
    fn visit(&mut self, cell: Cell, by: Direction, side: usize) -> bool {
        let mark = &mut self.marks[cell.index()];
        let is_new = *mark & SEEN == 0;
        *mark = select_unpredictable(is_new, *mark & PINS | SEEN | by as u8, *mark);
        self.reached[side].push_if(is_new, cell);
        is_new
    }
}

/// A list of cells with a branch-free conditional push.
#[derive(Default)]
struct Cells {
    slots: Vec<Cell>,
    count: usize,
}

impl Cells {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, cell: Cell) {
        if self.count == self.slots.len() {
            self.slots.resize(2 * self.count.max(32), cell);
        }
        self.slots[self.count] = cell;
        self.count += usize::from(wanted);
    }

    fn all(&self) -> &[Cell] {
        &self.slots[..self.count]
    }
}
