//! Enumerates the boards of a census. These are all the boards of one size that pass the following tests:
//! - The open squares are connected, and touch all four sides of the board.
//! - Under a chessboard colouring, exactly half of the open squares are white.
//! - Every open square has at least two open neighbours.
//!
//! Boards that differ only by a rotation or reflection are listed once.
//!
//! The search goes through the squares in reading order, and decides whether each is open or blocked. It is split into
//! *parts*, so that threads and machines can share the work.

use std::convert::Infallible;

use crate::board::{Board, Square};
use crate::run::Config;

/// The longest side of a board in a census. A row is stored as the bits of one `u64`.
const LONGEST_SIDE: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the width and height of a census board must be from 1 to {LONGEST_SIDE}")]
pub struct SizeError;

/// A board of which only the first squares, in reading order, are decided. It stands for one part of the search: all
/// boards that begin with these squares.
#[derive(Clone)]
pub struct Prefix {
    /// For each row, bit x is set if column x is known to be open.
    open: Vec<u64>,
    cols: usize,
    /// The next square to decide.
    x: usize,
    y: usize,
    blocks_left: usize,
    /// (white open squares) − (black open squares), where the undecided squares count as open.
    surplus: isize,
}

impl Prefix {
    /// The empty prefix, which stands for the whole search over boards with at most `most_blocks` blocked squares.
    pub fn whole(rows: u32, cols: u32, most_blocks: usize) -> Result<Self, SizeError> {
        if ![rows, cols].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(SizeError);
        }
        let (open, surplus) = (vec![0; rows as usize], (rows * cols % 2) as isize);
        Ok(Self { open, cols: cols as usize, x: 0, y: 0, blocks_left: most_blocks, surplus })
    }

    /// Splits this part into smaller parts. Every machine gets the same parts in the same order, so separate machines
    /// can divide the parts among themselves.
    pub fn split(self) -> impl Iterator<Item = Self> + Clone + Send {
        let size = self.endings(Config::PART_SIZE.pow(2)).isqrt();
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            loop {
                let part = stack.pop()?;
                if part.endings(size + 1) <= size {
                    return Some(part);
                }
                for is_open in [false, true] {
                    let mut next = part.clone();
                    stack.extend(next.decide(is_open).then_some(next));
                }
            }
        })
    }

    /// Calls `visit` on each board of this part, and stops at the first error.
    pub fn visit<E>(&mut self, visit: &mut impl FnMut(Board) -> Result<(), E>) -> Result<(), E> {
        let Self { x, y, blocks_left, surplus, .. } = *self;
        if self.squares_left() == 0 {
            return if self.belongs() { visit(self.board()) } else { Ok(()) };
        }
        for is_open in [true, false] {
            if self.decide(is_open) {
                self.visit(visit)?;
            }
            self.open[y] &= !(1 << x);
            (self.x, self.y, self.blocks_left, self.surplus) = (x, y, blocks_left, surplus);
        }
        Ok(())
    }

    /// Collects all the boards of this part in memory. Call this only on a small part.
    pub fn into_boards(mut self) -> Vec<Board> {
        let mut boards = Vec::new();
        let Ok(()) = self.visit(&mut |board| {
            boards.push(board);
            Ok::<(), Infallible>(())
        });
        boards
    }

    fn squares_left(&self) -> usize {
        (self.open.len() - self.y) * self.cols - self.x
    }

    /// Returns min(n, `most`), where n is the number of ways to block at most `blocks_left` of the undecided squares.
    /// This part has at most n boards.
    fn endings(&self, most: u64) -> u64 {
        let (squares, mut binomial, mut sum) = (self.squares_left() as u64, 1, 1);
        for blocks in 1..=squares.min(self.blocks_left as u64) {
            binomial = binomial * (squares + 1 - blocks) / blocks;
            sum += binomial;
            if sum >= most {
                return most;
            }
        }
        sum
    }

    /// Decides the next square, and returns whether the prefix may still lead to a board of the census.
    fn decide(&mut self, is_open: bool) -> bool {
        let Self { x, y, .. } = *self;
        if is_open {
            self.open[y] |= 1 << x;
        } else if self.blocks_left == 0 {
            return false;
        } else {
            self.blocks_left -= 1;
            self.surplus += if (x + y) % 2 == 0 { -1 } else { 1 };
        }
        (self.x, self.y) = if x + 1 < self.cols { (x + 1, y) } else { (0, y + 1) };
        let can_balance = self.surplus.unsigned_abs() <= self.blocks_left.min(self.squares_left().div_ceil(2));
        // The squares that are yet to be decided count as open.
        let hoped = |row: usize| match self.open.get(row) {
            Some(&open) if row < self.y => open,
            Some(&open) if row == self.y => open | self.full_row() >> self.x << self.x,
            Some(_) => self.full_row(),
            None => 0,
        };
        let has_dead_end = |row: usize| {
            let [west, east, north, south] =
                [hoped(row) << 1, hoped(row) >> 1, hoped(row.wrapping_sub(1)), hoped(row + 1)];
            self.open[row] & !(west & east | north & south | (west | east) & (north | south)) != 0
        };
        let is_second_row_next = (self.x, self.y) == (0, 1);
        can_balance
            && !has_dead_end(y)
            && (is_open || y == 0 || !has_dead_end(y - 1))
            && (!is_second_row_next || self.open[0] != 0 && self.open[0] >= self.mirrored(self.open[0]))
    }

    fn full_row(&self) -> u64 {
        u64::MAX >> (64 - self.cols)
    }

    fn mirrored(&self, row: u64) -> u64 {
        row.reverse_bits() >> (64 - self.cols)
    }

    /// Whether a fully decided board belongs in the census. Conditions that `decide` has already checked are not tested
    /// again.
    fn belongs(&self) -> bool {
        let columns = self.open.iter().fold(0, |columns, row| columns | row);
        let touches_all_sides = columns == self.full_row() && self.open.iter().all(|&row| row != 0);
        touches_all_sides && self.is_greatest_image() && self.is_connected()
    }

    /// Whether this board is the greatest of all its rotations and reflections. The census lists only the greatest.
    /// Boards are compared lexicographically, row by row, with each row read as a binary number.
    fn is_greatest_image(&self) -> bool {
        let beats_flips_of = |rows: &[u64]| {
            let (own, rows) = (|| self.open.iter().copied(), || rows.iter().copied());
            let mirror = |row| self.mirrored(row);
            own().ge(rows())
                && own().ge(rows().rev())
                && own().ge(rows().map(mirror))
                && own().ge(rows().rev().map(mirror))
        };
        let column = |x: usize| self.open.iter().rev().fold(0, |column, row| column << 1 | row >> x & 1);
        beats_flips_of(&self.open)
            && (self.open.len() != self.cols || beats_flips_of(&(0..self.cols).map(column).collect::<Vec<_>>()))
    }

    fn is_connected(&self) -> bool {
        let mut reached = vec![0; self.open.len() + 2];
        reached[1] = 1 << self.open[0].trailing_zeros();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (y, open) in (1..).zip(&self.open) {
                let row: u64 =
                    open & (reached[y - 1] | reached[y + 1] | reached[y] | reached[y] << 1 | reached[y] >> 1);
                has_grown |= std::mem::replace(&mut reached[y], row) != row;
            }
        }
        reached[1..=self.open.len()] == self.open
    }

    fn board(&self) -> Board {
        let squares = (0..).zip(&self.open).flat_map(|(y, row)| (0..self.cols as u32).map(move |x| (x, y, row)));
        let blocks = squares.filter(|&(x, _, row)| row >> x & 1 == 0).map(|(x, y, _)| Square::new(x, y));
        Board::new(self.open.len() as u32, self.cols as u32, blocks).expect("`Prefix::whole` has checked the size")
    }
}
