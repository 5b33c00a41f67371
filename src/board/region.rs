//! A *region* is a set of open squares. An *exit* of a region is an edge that leaves it.
//!
//! A region is stored as horizontal runs of squares. So a solid rectangle, for example, needs memory in proportion to
//! its height and not to its area.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Board, Colour, ColourCounts, Direction, Edge, Rectangle, Square};

/// An edge that leaves a region, directed from the square inside to the square outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub from: Square,
    pub direction: Direction,
}

impl Exit {
    /// Directs `edge` so that it starts on the square whose chessboard colour is `from`.
    pub fn along(edge: Edge, from: Colour) -> Self {
        match edge.ends() {
            [first, _] if first.colour() == from => Self { from: first, direction: edge.direction },
            [_, second] => Self { from: second, direction: edge.direction.opposite() },
        }
    }

    /// The square outside the region.
    pub fn to(self) -> Square {
        self.from.step(self.direction)
    }

    pub fn edge(self) -> Edge {
        Edge::new(self.from, self.direction)
    }
}

/// Columns `left..right` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Run {
    y: u32,
    left: u32,
    right: u32,
}

/// A set of open squares. Its runs are in reading order, and two runs in the same row never touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region(Vec<Run>);

impl FromIterator<Square> for Region {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut squares: Vec<Square> = squares.into_iter().collect();
        squares.sort_unstable();
        squares.dedup();
        Self::from_sorted(squares)
    }
}

impl Region {
    /// Builds a region from `squares`, which must be distinct and in reading order.
    pub fn from_sorted(squares: impl IntoIterator<Item = Square>) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        squares.into_iter().for_each(|Square { x, y }| match runs.last_mut() {
            Some(run) if run.y == y && run.right == x => run.right += 1,
            _ => runs.push(Run { y, left: x, right: x + 1 }),
        });
        Self(runs)
    }

    /// Builds a region from `squares`, which may come in any order. `count` is the number of those squares. If they are
    /// a large share of the board, they are put in order with a bit set, which is faster than sorting.
    pub fn of_board(board: &Board, squares: impl Iterator<Item = Square>, count: usize) -> Self {
        if count < board.area() / 256 {
            return squares.collect();
        }
        let mut marked = FixedBitSet::with_capacity(board.area());
        squares.for_each(|square| marked.insert(board.index(square)));
        Self::from_sorted(marked.ones().map(|index| board.square(index)))
    }

    pub fn union<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut runs: Vec<Run> = regions.into_iter().flat_map(|region| region.0.iter().copied()).collect();
        runs.sort_by_key(|run| (run.y, run.left));
        runs.dedup_by(|next, kept| {
            let touches = next.y == kept.y && next.left <= kept.right;
            if touches {
                kept.right = kept.right.max(next.right);
            }
            touches
        });
        Self(runs)
    }

    pub fn whole(board: &Board) -> Self {
        Self::from_sorted(board.open_squares())
    }

    /// The open squares that can be reached from `seed` by moves that `allowed` accepts.
    pub fn reachable(board: &Board, seed: Square, allowed: impl Fn(Square, Direction) -> bool) -> Self {
        let mut seen = FixedBitSet::with_capacity(board.area());
        seen.insert(board.index(seed));
        let mut queue = std::collections::VecDeque::from([seed]);
        while let Some(square) = queue.pop_front() {
            for direction in board.directions(square) {
                let next = square.step(direction);
                if allowed(square, direction) && !seen.put(board.index(next)) {
                    queue.push_back(next);
                }
            }
        }
        Self::from_sorted(seen.ones().map(|index| board.square(index)))
    }

    /// The open squares outside the region.
    pub fn complement(&self, board: &Board) -> Self {
        let mut inside = self.squares().peekable();
        Self::from_sorted(board.open_squares().filter(|square| inside.next_if_eq(square).is_none()))
    }

    /// The smaller of the region and its complement.
    pub fn smaller_side(self, board: &Board) -> Self {
        if 2 * self.len() > board.open_count() { self.complement(board) } else { self }
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|run| (run.right - run.left) as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, square: Square) -> bool {
        let index = self.first_run_past(square);
        self.0.get(index).is_some_and(|run| run.y == square.y && run.left <= square.x)
    }

    /// The index of the run that contains `square` or, if there is none, of the first run after `square`.
    fn first_run_past(&self, square: Square) -> usize {
        self.0.partition_point(|run| (run.y, run.right) <= (square.y, square.x))
    }

    /// The squares of the region, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.0.iter().flat_map(|&run| (run.left..run.right).map(move |x| Square::new(x, run.y)))
    }

    pub fn tally(&self) -> ColourCounts {
        let mut tally = ColourCounts::default();
        for run in &self.0 {
            let (first, length) = (Square::new(run.left, run.y).colour(), run.right - run.left);
            *tally.of_mut(first) += length.div_ceil(2);
            *tally.of_mut(first.other()) += length / 2;
        }
        tally
    }

    /// Every edge that leaves the region. The time is proportional to the region's perimeter, and not to its area.
    pub fn exits(&self, board: &Board) -> Vec<Exit> {
        let mut exits = Vec::new();
        let mut leave = |x, y, direction| {
            let from = Square::new(x, y);
            if board.has_edge(from, direction) {
                exits.push(Exit { from, direction });
            }
        };
        for run in &self.0 {
            leave(run.left, run.y, Direction::West);
            leave(run.right - 1, run.y, Direction::East);
            for direction in [Direction::North, Direction::South] {
                let beside = Square::new(run.left, run.y).step(direction);
                let covering = self.0[self.first_run_past(beside)..].iter();
                let mut x = run.left;
                for cover in covering.take_while(|other| other.y == beside.y && other.left < run.right) {
                    (x..cover.left).for_each(|x| leave(x, run.y, direction));
                    x = cover.right;
                }
                (x..run.right).for_each(|x| leave(x, run.y, direction));
            }
        }
        exits
    }

    /// The bounding box of the region, or `None` if the region is empty.
    pub fn bounds(&self) -> Option<Rectangle> {
        let (y, bottom) = (self.0.first()?.y, self.0.last()?.y);
        let x = self.0.iter().map(|run| run.left).min()?;
        let right = self.0.iter().map(|run| run.right).max()?;
        Some(Rectangle { x, y, width: right - x, height: bottom - y + 1 })
    }

    /// Covers the region with disjoint rectangles. A rectangle may contain blocked squares, but each open square in it
    /// belongs to the region.
    pub fn rectangles(&self, board: &Board) -> Vec<Rectangle> {
        let mut rectangles: Vec<Rectangle> = Vec::new();
        let mut latest = FxHashMap::default();
        let only_blocks = |y, mut columns: std::ops::Range<u32>| columns.all(|x| !board.is_open(Square::new(x, y)));
        let Some(bounds) = self.bounds() else { return rectangles };
        let (first, last) = (bounds.x, bounds.x + bounds.width);
        for group in self.0.chunk_by(|a, b| a.y == b.y && only_blocks(a.y, a.right..b.left)) {
            // If only blocked squares lie between a run and the left or right side of the bounding box, extend the run
            // to that side. This makes it more likely that consecutive rows span the same columns, and so can share one
            // rectangle.
            let (y, left, right) = (group[0].y, group[0].left, group[group.len() - 1].right);
            let x = if only_blocks(y, first..left) { first } else { left };
            let width = if only_blocks(y, right..last) { last } else { right } - x;
            match latest.get(&(x, width)).map(|&index: &usize| &mut rectangles[index]) {
                Some(above) if above.y + above.height == y => above.height += 1,
                _ => {
                    latest.insert((x, width), rectangles.len());
                    rectangles.push(Rectangle { x, y, width, height: 1 });
                }
            }
        }
        rectangles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::random::Random;

    #[test]
    fn runs_agree_with_square_by_square_counting() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let open = Board::new(1 + random.below(7) as u32, 1 + random.below(7) as u32, []).unwrap();
            let blocks = open.open_squares().filter(|_| random.below(5) == 0);
            let board = Board::new(open.rows(), open.cols(), blocks).unwrap();
            let squares: Vec<Square> = board.open_squares().filter(|_| random.below(3) > 0).collect();
            let region: Region = squares.iter().rev().copied().collect();

            assert_eq!(region.squares().collect::<Vec<_>>(), squares);
            let white = squares.iter().filter(|square| square.colour() == Colour::White).count();
            assert_eq!((region.tally().white as usize, region.len()), (white, squares.len()));
            assert!(board.open_squares().all(|at| region.contains(at) != region.complement(&board).contains(at)));

            assert_eq!(Region::union([&region, &region.complement(&board), &region]), Region::whole(&board));

            let mut exits: Vec<_> = region.exits(&board).iter().map(|exit| (exit.from, exit.direction)).collect();
            exits.sort();
            let steps = squares.iter().flat_map(|&at| board.directions(at).map(move |way| (at, way)));
            assert_eq!(exits, steps.filter(|&(at, way)| !squares.contains(&at.step(way))).collect::<Vec<_>>());

            let spanned = region.rectangles(&board).into_iter().flat_map(Rectangle::squares);
            let mut spanned: Vec<Square> = spanned.filter(|&at| board.is_open(at)).collect();
            spanned.sort();
            assert_eq!(spanned, squares);
        }
    }
}
