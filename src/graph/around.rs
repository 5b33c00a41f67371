//! Walking round one loop of a cycle cover (2-factor). For a tour, the cover contains one path as well as loops. The
//! path counts as a loop too: it is closed through the *hub*, a dummy vertex joined to both ends of the path.

use super::{Cell, Cover, Directions};
use crate::board::Direction;

/// An iterator over the cells (squares) of a loop, each with the direction in which the walk leaves the cell.
///
/// The hub is not on the grid, so a move from an end of the path to the hub has no direction. For that move, the
/// iterator yields the direction of the end's only edge on the grid.
pub struct Around<'a> {
    cover: &'a Cover,
    /// A table with an entry for each direction in which the walk can leave a cell. The index is that direction as a
    /// bit mask. The entry is (offset to the next cell, mask of the opposite direction, the direction). A move cannot
    /// begin until the previous move is done, so fetching all three values in one look-up speeds up the walk.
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

    /// Walks once round the loop through `start`. The walk leaves `start` in the direction `first`, which must be the
    /// direction of a used edge.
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
