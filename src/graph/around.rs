//! Walking round one loop of a cycle cover (2-factor). The cover of a tour (a Hamiltonian path) also contains one path.
//! That path counts as a loop, closed through the *hub*, a dummy vertex joined to both ends of the path.

use super::{Cell, Cover, Directions};
use crate::board::Direction;

/// An iterator over the cells of a loop, each with the direction in which the walk leaves the cell. The hub is not on
/// the grid, so a move to it has no direction. If the walk goes from an end of a tour to the hub, the iterator yields
/// the direction of that end's only edge.
pub struct Around<'a> {
    cover: &'a Cover,
    /// A table indexed by the bit of the outgoing direction. It gives the offset to the next cell, the bit of the
    /// opposite direction, and the direction itself. Each move depends on the one before, so a single look-up keeps the
    /// walk fast.
    steps: [(u32, u8, Direction); 16],
    start: Cell,
    at: Cell,
    out: u8,
}

impl Cover {
    /// Walks once round the loop through `start`. The walk is empty if `start` uses no edge.
    #[inline]
    pub fn around(&self, start: Cell) -> Around<'_> {
        self.around_by(start, self.used(start).next())
    }

    /// Walks once round the loop through `start`, leaving it by its used edge `first`.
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
