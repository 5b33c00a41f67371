//! Shrinks a board while preserving some property, such as being unsolvable. A *reduction* deletes rows or columns, or
//! blocks squares. Each implementation of [`Reductions`] supplies the test for the property that it preserves.

use crate::board::{Board, Rectangle, Square};
use crate::run::Config;

/// A board that is being shrunk. Each reduction returns whether it made the board smaller.
pub trait Reductions {
    type Error;
    /// [`Self::block_pairs`] tries all pairs of squares only if the board has at most this many open squares. Raising
    /// the limit lets more boards shrink further, but the number of pairs grows quadratically.
    const ALL_PAIRS_UP_TO: usize = Config::ALL_PAIRS_UP_TO;

    fn board(&self) -> &Board;

    /// Tests whether `board`, a smaller version of the current board, still has the property. If so, makes `board` the
    /// current board and returns true.
    fn offer(&mut self, board: Board) -> Result<bool, Self::Error>;

    /// Returns true if a board with a dead end can never have the property. Such a board then need not be passed to
    /// [`Self::offer`]. A dead end is an open square with fewer than two neighbours.
    fn rejects_dead_ends(&self) -> bool {
        false
    }

    /// Tries to delete bands of adjacent rows or columns, the widest bands first. The parts on either side of a deleted
    /// band become adjacent.
    fn drop_bands(&mut self) -> Result<bool, Self::Error> {
        let mut changed = false;
        for rows in [true, false] {
            let side = |board: &Board| if rows { board.rows() } else { board.cols() };
            for width in (0..=side(self.board()).ilog2()).rev().map(|power| 1 << power) {
                let mut first = 0;
                while width < side(self.board()) && first + width <= side(self.board()) {
                    let past = |at: u32| if at < first { at } else { at + width };
                    let source =
                        |at: Square| if rows { Square::new(at.x, past(at.y)) } else { Square::new(past(at.x), at.y) };
                    let Rectangle { width: cols, height, .. } = self.board().frame();
                    let (cols, height) = if rows { (cols, height - width) } else { (cols - width, height) };
                    if copied(self.board(), height, cols, source).map_or(Ok(false), |board| self.offer(board))? {
                        changed = true;
                    } else {
                        first += width.div_ceil(2);
                    }
                }
            }
        }
        Ok(changed)
    }

    /// If `distant` is false, tries to block each single square and each pair of adjacent squares. If `distant` is
    /// true, tries to block each pair of squares, adjacent or not.
    fn block_pairs(&mut self, distant: bool) -> Result<bool, Self::Error> {
        let squares: Vec<Square> = self.board().open_squares().collect();
        let mut changed = false;
        for (index, &first) in squares.iter().enumerate() {
            let partners = match distant {
                true if squares.len() > Self::ALL_PAIRS_UP_TO => break,
                true => squares[index + 1..].to_vec(),
                false => self.board().neighbours(first).filter(|&next| next > first).chain([first]).collect(),
            };
            for second in partners {
                if self.board().is_open(first) && self.board().is_open(second) {
                    let Some(smaller) = without(self.board(), [first, second]) else { continue };
                    let mut touched = [first, second].into_iter().flat_map(|square| smaller.neighbours(square));
                    let hopeless = self.rejects_dead_ends() && touched.any(|next| smaller.directions(next).count() < 2);
                    drop(touched);
                    changed |= !hopeless && self.offer(smaller)?;
                }
            }
        }
        Ok(changed)
    }
}

/// Builds a board of `rows` by `cols`, in which each square `at` is a copy of square `source(at)` of `board`. If the
/// user chose a start square and that square is copied, its copy becomes the new board's start.
///
/// Returns `None` if `board` asks for a tour and the new board would have nowhere to start or nowhere to end.
pub fn copied(board: &Board, rows: u32, cols: u32, source: impl Fn(Square) -> Square) -> Option<Board> {
    let copy = board.copied(rows, cols, |at| Some(source(at)));
    let chosen = board.start().filter(|&start| Some(start) != board.first_open());
    let start = chosen.and_then(|start| copy.frame().squares().find(|&at| source(at) == start));
    start.into_iter().try_fold(copy, Board::with_start).ok()?.with_ends_of(board, source)
}

/// A copy of `board` with `squares` blocked. Returns `None` if this leaves a tour with nowhere to start or nowhere to
/// end.
pub fn without(board: &Board, squares: impl IntoIterator<Item = Square>) -> Option<Board> {
    let mut smaller = board.clone();
    squares.into_iter().for_each(|square| smaller.block(square));
    smaller.walled(board.walls()).with_ends_of(board, |square| square)
}
