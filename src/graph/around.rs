//! Walks round one loop of a cycle cover (2-factor).
//!
//! If the board asks for a tour, the cover contains one path as well as loops. A dummy vertex, the *hub*, is joined to
//! both ends of the path. The hub turns the path into a loop, which can be walked like any other.

use super::{Cell, Cover, Directions};
use crate::board::Direction;

/// An iterator over the cells (squares) of a loop. It yields each cell with the direction of the move out of that cell.
///
/// The hub is not on the grid, so the move from an end of the path to the hub has no direction. For that move, the
/// iterator yields the direction of the only edge that the path has at that end.
pub struct Around<'a> {
    cover: &'a Cover,
    /// A table of the four moves, indexed by the bit mask of the direction: 1, 2, 4 or 8. Each of these four entries
    /// is (offset to the next cell, mask of the opposite direction, direction).
    ///
    /// One look-up gives all three values. This matters for speed, because each move depends on the previous move, and
    /// so the processor cannot overlap moves.
    steps: [(u32, u8, Direction); 16],
    start: Cell,
    at: Cell,
    out: u8,
}

impl Cover {
    /// Walks once round the loop through `start`. The walk is empty if the cover has no edge at `start`.
    #[inline]
    pub fn around(&self, start: Cell) -> Around<'_> {
        self.around_by(start, self.used(start).next())
    }

    /// Walks once round the loop through `start`, leaving `start` in the direction `first`. The caller must choose a
    /// direction in which the cover has an edge.
    #[inline]
    pub fn around_by(&self, start: Cell, first: Option<Direction>) -> Around<'_> {
        let mut steps = [(0, 0, Direction::East); 16];
        for way in Direction::ALL {
            steps[usize::from(Directions::only(way).0)] =
                (self.step(Cell(0), way).0, Directions::only(way.opposite()).0, way);
        }
        Around { cover: self, steps, start, at: start, out: first.map_or(0, |way| Directions::only(way).0) }
    }
}

impl Iterator for Around<'_> {
    type Item = (Cell, Direction);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (from, (offset, back, mut direction)) = (self.at, self.steps[usize::from(self.out & 15)]);
        if offset != 0 {
            self.at = Cell(from.0.wrapping_add(offset));
        } else {
            (self.at, direction) = by_hub(self.cover, from, self.start)?;
        }
        self.out = if self.at == self.start { 0 } else { self.cover.used(self.at).0 ^ back };
        Some((from, direction))
    }
}

#[cold]
#[inline(never)]
fn by_hub(cover: &Cover, from: Cell, start: Cell) -> Option<(Cell, Direction)> {
    Some((cover.across_hub(from).filter(|_| from != start)?, cover.used(from).first()))
}
