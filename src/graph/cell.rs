//! Compact types for the solver's inner loops: a square as an array index, and a set of its edges as four bits.

use crate::board::Direction;

/// A square, as its index in the row-major array of a [`Cover`](super::Cover). The array's rows are padded to an odd
/// length, so the parity of the index is the square's chessboard colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// Means "no square". If an end of the tour has no square yet, a `Cover` stores this value for that end. If the
    /// board asks for a circuit, both ends are always `NOWHERE`.
    pub(super) const NOWHERE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The square's colour: 0 for white and 1 for black.
    #[inline]
    pub fn colour_index(self) -> usize {
        self.index() & 1
    }
}

/// A set of directions, which is also an iterator over them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(pub u8);

impl Directions {
    #[inline]
    pub fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    #[inline]
    pub fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn size(self) -> usize {
        // The constant is a table of sixteen nibbles: nibble `i` holds `i.count_ones()`.
        (0x4332_3221_3221_2110_u64 >> (4 * self.0) & 7) as usize
    }

    /// Whether the set is exactly two directions at right angles.
    #[inline]
    pub fn is_turn(self) -> bool {
        matches!(self.0, 0b0011 | 0b0110 | 0b1100 | 0b1001)
    }

    /// The first direction in the set, or east if the set is empty.
    #[inline]
    pub fn first(self) -> Direction {
        Direction::from_quarters((u32::from(self.0) | 16).trailing_zeros() as usize)
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = (self.0 != 0).then(|| self.first());
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}
