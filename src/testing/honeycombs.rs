//! Test boards in the shape of honeycombs. Walls are placed like brickwork, so that every square has at most three
//! neighbours.

use super::build;
use crate::board::{Board, Direction, Edge, Square};
use crate::random::Random;

/// A board made of *rings*, which are cycles of six squares. Neighbouring rings are joined by single edges. `down` is
/// the number of rows of rings, and `across` is the number of rings in each row. The board has a margin of blocked
/// squares, two squares wide.
///
/// Each open square is on exactly one ring, so the rings form a cycle cover (2-factor). In any cycle cover of this
/// board, (number of loops) ≡ (number of rings) mod 2. A circuit is a cover with one loop. So if the number of rings is
/// even, the board has no circuit.
pub fn honeycomb(across: u32, down: u32) -> Board {
    // A ring is a brick of 3×2 squares. Within a row, there is a gap of three squares between one ring and the next.
    // The next row starts one square lower, and is shifted sideways to fit into those gaps. In this sketch, each letter
    // is a ring, and the three rows are (a, b), (c, d) and (e, f):
    //
    // ```text
    // aaa   bbb
    // aaacccbbbddd
    // eeecccfffddd
    // eee   fff
    // ```
    let is_in_row = |at: Square, row: u32| {
        let x = at.x.wrapping_sub(2 + 3 * (row % 2));
        row < down && x / 6 < across && x % 6 < 3
    };
    let board =
        build(down + 5, 6 * across + 4, |at| [2, 3].into_iter().any(|top| is_in_row(at, at.y.wrapping_sub(top))));
    let walls: Vec<Edge> =
        board.open_squares().filter(|at| (at.x + at.y) % 2 == 1).map(|at| Edge::new(at, Direction::South)).collect();
    board.walled(walls)
}

/// A small honeycomb with random changes. Some walls are removed, and some pairs of blocked squares beside the
/// honeycomb are unblocked.
pub fn damaged_honeycomb(random: &mut Random) -> Board {
    let mut board = honeycomb(1 + random.below(3) as u32, 3 + random.below(4) as u32);
    let mut walls: Vec<Edge> = board.walls().collect();
    (0..random.below(3)).for_each(|_| _ = random.take(&mut walls));
    for _ in 0..random.below(40) {
        let pair = Edge::new(board.square(random.below(board.area())), Direction::ALL[random.below(2)]).ends();
        if pair.iter().all(|&at| board.contains(at) && !board.is_open(at) && board.directions(at).count() > 0) {
            pair.into_iter().for_each(|at| board.unblock(at));
        }
    }
    board.walled(walls)
}
