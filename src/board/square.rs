//! Squares, their chessboard colours, and the directions and edges between them.

use std::fmt;

use serde::{Serialize, Serializer};

/// A square of a board: column `x` and row `y`, both from 0.
///
/// Squares are sorted in reading order: row by row, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// The row, from the top.
    pub y: u32,
    /// The column, from the left.
    pub x: u32,
}

impl Square {
    /// The square in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { y, x }
    }

    pub(crate) fn colour(self) -> Colour {
        if (self.x ^ self.y) & 1 == 0 { Colour::White } else { Colour::Black }
    }

    /// The neighbouring square in `direction`. A coordinate of −1 wraps round to `u32::MAX`, which is outside every
    /// board.
    pub(crate) fn step(self, direction: Direction) -> Self {
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][direction as usize];
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The square's position on the Z-order (Morton) curve. Squares that are close on the board are mostly close on
    /// that curve.
    pub(crate) fn z_order(self) -> u64 {
        fn spread(value: u32) -> u64 {
            let mut bits = u64::from(value);
            bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
            bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
            bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
            bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
            (bits | bits << 1) & 0x5555_5555_5555_5555
        }
        spread(self.x) | spread(self.y) << 1
    }

    pub(crate) fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The direction of a move to a neighbouring square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// `E`: increases the column number.
    East,
    /// `S`: increases the row number.
    South,
    /// `W`: decreases the column number.
    West,
    /// `N`: decreases the row number.
    North,
}

impl Direction {
    /// The four directions, clockwise from east.
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// `N`, `S`, `E` or `W`.
    pub fn letter(self) -> char {
        char::from(b"ESWN"[self as usize])
    }

    /// This direction, rotated clockwise by `quarters` quarter turns.
    #[inline]
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::from_quarters(self as usize + quarters)
    }

    /// East, rotated clockwise by `quarters` quarter turns.
    #[inline]
    pub(crate) fn from_quarters(quarters: usize) -> Self {
        match quarters & 3 {
            0 => Self::East,
            1 => Self::South,
            2 => Self::West,
            _ => Self::North,
        }
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        self.turned(2)
    }
}

/// Writes `moves` as a string of the letters `N`, `S`, `E` and `W`.
pub fn spell(moves: &[Direction]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

/// The chessboard colour of a square: white where x + y is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["white", "black"][*self as usize])
    }
}

/// A count for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct ColourCounts {
    pub white: u32,
    pub black: u32,
}

impl ColourCounts {
    pub fn of(self, colour: Colour) -> u32 {
        [self.white, self.black][colour as usize]
    }

    pub fn of_mut(&mut self, colour: Colour) -> &mut u32 {
        match colour {
            Colour::White => &mut self.white,
            Colour::Black => &mut self.black,
        }
    }

    pub fn total(self) -> usize {
        self.white as usize + self.black as usize
    }

    /// The colour with the larger count, or black if the counts are equal.
    pub fn majority(self) -> Colour {
        if self.white > self.black { Colour::White } else { Colour::Black }
    }

    /// The count of `colour` minus the count of the other colour.
    pub fn surplus(self, colour: Colour) -> i64 {
        i64::from(self.of(colour)) - i64::from(self.of(colour.other()))
    }
}

/// An undirected edge between two neighbouring squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge {
    /// The upper or left end.
    pub first: Square,
    /// The direction from `first` to the other end, which is always east or south.
    pub direction: Direction,
}

impl Edge {
    /// The edge that leaves `square` in `direction`.
    pub fn new(square: Square, direction: Direction) -> Self {
        match direction {
            Direction::East | Direction::South => Self { first: square, direction },
            _ => Self { first: square.step(direction), direction: direction.opposite() },
        }
    }

    pub fn ends(self) -> [Square; 2] {
        [self.first, self.first.step(self.direction)]
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.ends();
        write!(f, "{first}-{second}")
    }
}

/// In JSON an edge is `[[x, y], [x, y]]`.
impl Serialize for Edge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ends().serialize(serializer)
    }
}

/// In JSON a square is `[x, y]`.
impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}
