//! Walking round a loop of a cover.

use super::{Cell, Cover, Ways};
use crate::board::Direction;

/// Each cell of a loop, with the step that leaves it. The end of a tour that leaves by the hub comes
/// with its own edge instead.
pub struct Around<'a> {
    cover: &'a Cover,
    /// Each step waits for the one before, so one look-up by the bit of the way out gives all: what
    /// it adds to a cell, the bit of the way back, and its direction.
    steps: [(u32, u8, Direction); 16],
    start: Cell,
    at: Cell,
    out: u8,
}

impl Cover {
    /// Once round the loop through `start`. A cell that uses no edge has no loop.
    #[inline]
    pub fn around(&self, start: Cell) -> Around<'_> {
        self.around_by(start, self.used(start).next())
    }

    /// The same, setting off by one of the used edges of `start`.
    #[inline]
    pub fn around_by(&self, start: Cell, first: Option<Direction>) -> Around<'_> {
        let mut steps = [(0, 0, Direction::East); 16];
        for way in Direction::ALL {
            steps[usize::from(Ways::only(way).0)] = (self.step(Cell(0), way).0, Ways::only(way.opposite()).0, way);
        }
        Around { cover: self, steps, start, at: start, out: first.map_or(0, |way| Ways::only(way).0) }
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
