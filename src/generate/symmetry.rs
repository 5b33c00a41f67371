//! The symmetries that a generated puzzle can have.
//!
//! If a symmetric board has only one circuit, that circuit must be symmetric too. Otherwise, rotating or reflecting it
//! would give a second circuit. So the generator starts from a symmetric loop.

use crate::board::{Board, Direction, Rectangle, Square};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Rotation by a half turn.
    Rotate,
    /// Reflection from left to right.
    Mirror,
}

impl Symmetry {
    pub fn of_square(self, at: Square, board: &Board) -> Square {
        Square::new(board.cols() - 1 - at.x, if self == Self::Rotate { board.rows() - 1 - at.y } else { at.y })
    }

    pub fn of_direction(self, direction: Direction) -> Direction {
        let is_kept = self == Self::Mirror && matches!(direction, Direction::North | Direction::South);
        if is_kept { direction } else { direction.opposite() }
    }

    /// A smallest rectangle whose border squares form a symmetric loop. The board must be at least 2×2.
    ///
    /// A loop that is symmetric under a half turn must enclose the centre of the board, so for `Rotate` the rectangle
    /// is centred. A loop with mirror symmetry only has to cross the vertical axis, so for `Mirror` the rectangle
    /// starts in a random row.
    pub fn smallest_loop(self, board: &Board, random: &mut Random) -> Rectangle {
        let [height, width] = [board.rows(), board.cols()].map(|side| 2 + side % 2);
        let x = (board.cols() - width) / 2;
        match self {
            Self::Rotate => Rectangle { x, y: (board.rows() - height) / 2, width, height },
            Self::Mirror => Rectangle { x, y: random.below(board.rows() as usize - 1) as u32, width, height: 2 },
        }
    }
}
