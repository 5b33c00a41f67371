//! The loops of a cycle cover (2-factor), and a union-find structure that records which loops have been merged by 2-opt
//! swaps.

use super::{Cell, Cover, Swap, UnionFind};
use crate::board::{Board, Direction, Region};
use fixedbitset::FixedBitSet;

/// One loop of a cover. `cell` is any square on the loop, and `length` is the loop's number of squares.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub cell: Cell,
    pub length: usize,
}

impl Loop {
    /// Lists the loops of a cover, without merging any.
    pub fn all(cover: &Cover) -> Vec<Self> {
        let mut seen = FixedBitSet::with_capacity(cover.len());
        let mut walk = |cell| cover.around(cell).take_while(|(at, _)| !seen.put(at.index())).count();
        cover.cells().map(|cell| Self { cell, length: walk(cell) }).filter(|found| found.length > 0).collect()
    }

    pub fn region(self, board: &Board, cover: &Cover) -> Region {
        Region::of_board(board, cover.around(self.cell).map(|(cell, _)| cover.square(cell)), self.length)
    }
}

/// The loops of a cover during merging. Each loop is identified by its index in the list given to [`Loops::new`].
pub struct Loops {
    loops: Vec<Loop>,
    merged: UnionFind,
}

impl Loops {
    pub fn new(loops: Vec<Loop>) -> Self {
        Self { merged: UnionFind::new(loops.len()), loops }
    }

    pub fn is_merged_with_first(&mut self, number: u32) -> bool {
        self.merged.find(number) == 0
    }

    /// Merges loops `a` and `b` by the swap that [`Cover::swap_at`] finds at `cell`, and returns that swap. If there is
    /// no such swap, or the two loops are already merged, nothing changes.
    #[inline]
    pub fn try_merge(
        &mut self,
        cover: &mut Cover,
        [a, b]: [u32; 2],
        cell: Cell,
        along: Direction,
        across: Direction,
    ) -> Option<Swap> {
        cover.swap_at(cell, along, across).filter(|_| self.merged.join(a, b)).inspect(|&swap| cover.swap(swap))
    }

    /// The loops that remain after the merges. The longest loop comes first.
    pub fn into_left(mut self) -> Vec<Loop> {
        for index in (0..self.loops.len()).rev() {
            let length = std::mem::take(&mut self.loops[index].length);
            self.loops[self.merged.find(index as u32) as usize].length += length;
        }
        self.loops.retain(|left| left.length > 0);
        if let Some(longest) = (0..self.loops.len()).max_by_key(|&index| self.loops[index].length) {
            self.loops.swap(0, longest);
        }
        self.loops
    }
}
