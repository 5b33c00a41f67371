//! The open squares of a certificate's board. They are set and counted by the word, since a few
//! bytes can name the largest board.

use fixedbitset::FixedBitSet;

use super::file::{Area, Point, Proof};
use crate::board::Board;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: u32,
    pub cols: u32,
    pub open_count: usize,
    open: FixedBitSet,
}

impl Shape {
    /// The board of a proof, if the runs fill it exactly.
    pub fn of_proof(proof: &Proof) -> Option<Self> {
        let area = Board::checked_area(proof.rows, proof.cols).ok()?;
        let (mut open, mut open_count, mut done) = (FixedBitSet::with_capacity(area), 0, 0usize);
        for (index, &length) in proof.runs.iter().enumerate() {
            let end = done.checked_add(length as usize).filter(|&end| end <= area)?;
            if index % 2 == 0 {
                open.insert_range(done..end);
                open_count += end - done;
            }
            done = end;
        }
        (done == area).then_some(Self { rows: proof.rows, cols: proof.cols, open_count, open })
    }

    pub fn of_board(board: &Board) -> Self {
        let mut open = FixedBitSet::with_capacity(board.area());
        open.insert_range(..);
        board.blocks().for_each(|block| open.remove(board.index(block)));
        Self { rows: board.rows(), cols: board.cols(), open_count: board.open_count(), open }
    }

    pub fn area(&self) -> usize {
        self.open.len()
    }

    /// The place of a square in reading order.
    pub fn index(&self, [x, y]: Point) -> usize {
        y as usize * self.cols as usize + x as usize
    }

    pub fn is_open(&self, square @ [x, y]: Point) -> bool {
        x < self.cols && y < self.rows && self.open.contains(self.index(square))
    }

    pub fn holds(&self, &[x, y, width, height]: &Area) -> bool {
        width > 0 && x.saturating_add(width) <= self.cols && y.saturating_add(height) <= self.rows
    }

    /// The white and the black open squares among `width` squares of a row, from `first` on.
    pub fn count(&self, first @ [x, y]: Point, width: u32) -> [i64; 2] {
        const BITS: usize = usize::BITS as usize;
        const EVEN: usize = usize::MAX / 3;
        let (start, last) = (self.index(first), self.index(first) + width as usize - 1);
        let white = if start % 2 == (x + y) as usize % 2 { EVEN } else { !EVEN };
        let mut counts = [0; 2];
        for place in start / BITS..=last / BITS {
            let from_start = if place == start / BITS { usize::MAX << (start % BITS) } else { usize::MAX };
            let to_last = if place == last / BITS { usize::MAX >> (BITS - 1 - last % BITS) } else { usize::MAX };
            let word = self.open.as_slice()[place] & from_start & to_last;
            counts[0] += i64::from((word & white).count_ones());
            counts[1] += i64::from((word & !white).count_ones());
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::build;

    #[test]
    fn counting_by_the_word_agrees_with_counting_by_the_square() {
        let mut random = Random::new(2);
        for _ in 0..500 {
            let board = build(3, 1 + random.below(200) as u32, |_| random.coin());
            let shape = Shape::of_proof(&Proof::about(&board)).unwrap();
            assert_eq!(shape, Shape::of_board(&board));
            let (x, y) = (random.below(board.cols() as usize) as u32, random.below(3) as u32);
            let width = 1 + random.below((board.cols() - x) as usize) as u32;
            let count = |shade| (x..x + width).filter(|&x| (x + y) % 2 == shade && shape.is_open([x, y])).count();
            assert_eq!(shape.count([x, y], width), [0, 1].map(|shade| count(shade) as i64));
        }
    }
}
