//! Support for the unit tests: independent oracles, and collections of test boards.
//!
//! Test boards are chosen by their own properties, never by how an engine performs on them. A collection of "boards
//! that the engine finds hard" could become empty as the engine improves.

pub mod brute;
mod frontier;
mod honeycombs;
mod layers;
mod questions;
pub mod referee;
#[allow(dead_code, reason = "some items are used only by the tests of the binary")]
mod shapes;

pub use frontier::exact_count;
pub use honeycombs::*;
use num_bigint::BigUint;
pub use questions::*;
pub use shapes::*;

use crate::argument::Refutation;
use crate::board::{Board, Direction, Edge};
use crate::explain::diagnose;
use crate::flow::find_cover;
pub use crate::generate::{Family, Join, Puzzle, Quilt, Rings};
use crate::random::Random;
use crate::run::Options;
use crate::sat::{Clauses, EdgeFormula, Sat};

pub const UNIQUE: Family = Family::Unique(Puzzle::ANY);

pub fn has_cover(board: &Board) -> bool {
    find_cover(board, &mut Options::default().meter()).unwrap().found().is_some()
}

pub fn generate(family: Family, rows: u32, cols: u32, seed: u64) -> Board {
    family.generate(rows, cols, &mut Random::new(seed), &Options::default()).unwrap()
}

/// Boards with sides from 4 to `side`, of three kinds:
///
/// - boards with randomly blocked squares;
/// - boards with randomly blocked squares, but with equally many open squares of each chessboard colour;
/// - boards with a planted circuit.
pub fn assorted(count: u64, side: usize) -> impl Iterator<Item = Board> {
    (0..count).map(move |seed| {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| 4 + random.below(side - 3) as u32);
        match seed % 4 {
            0 => build(rows, cols, |_| random.below(7) > 0),
            1 => generate(Family::Planted { blocked: 20.0 }, rows, cols, seed),
            _ => generate(Family::Scattered { blocked: 4.0 + random.below(14) as f64 }, rows, cols, seed),
        }
    })
}

/// Boards that have a cycle cover (2-factor), but at most one circuit. Most have no circuit.
pub fn subtle(count: usize, rows: u32, cols: u32) -> impl Iterator<Item = Board> {
    let boards =
        (0..).map(move |seed| generate(Family::Scattered { blocked: 8.0 + (seed % 8) as f64 }, rows, cols, seed));
    boards.filter(|board| has_cover(board) && exact_count(board) <= BigUint::from(1u8)).take(count)
}

/// Rates how hard it is to see that a board is unsolvable. The simpler the argument that `diagnose` finds, the lower
/// the number. Returns `None` if the board is solvable.
pub fn depth(board: &Board) -> Option<u8> {
    diagnose(board, &mut Options::default().begin()).unwrap().reason().map(|reason| reason.kind().depth())
}

/// Generates a board of `family`, which must be a family whose parameters determine the board's size.
pub fn sized(family: Family, seed: u64) -> Board {
    let [rows, cols] = family.own_size().unwrap().unwrap();
    generate(family, rows, cols, seed)
}

pub fn rings(count: [u32; 2], room: u32, corridor: u32) -> Board {
    sized(Family::Rings(Rings { count: Some(count), room, corridor, walls: 0, gaps: 0 }), 0)
}

/// Small boards of the `rings` family, in which open areas are linked by corridors in a honeycomb pattern. Each board
/// is damaged in two ways. First, a corridor may be left out. Second, some pairs of neighbouring squares are toggled
/// between open and blocked. A pair is toggled only if the board still has a cycle cover afterwards.
pub fn damaged_rings(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let mut random = Random::new(seed);
        let count = Some([[2, 2], [2, 3], [3, 3]][random.below(3)]);
        let whole =
            sized(Family::Rings(Rings { count, room: 3, corridor: 2, walls: random.below(2) as u32, gaps: 0 }), seed);
        (0..random.below(12)).fold(whole, |board, _| {
            let first = random.pick(&open_squares(&board)).unwrap().step(Direction::ALL[random.below(4)]);
            let damaged = toggled(&board, &[first, first.step(Direction::ALL[random.below(4)])]);
            if has_cover(&damaged) { damaged } else { board }
        })
    })
}

/// Networks of corridors one square wide, with junctions two to four squares apart.
pub fn thin(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let mut random = Random::new(seed);
        let open = Board::new(8 + random.below(3) as u32, 8 + random.below(5) as u32, []).unwrap();
        // Block single squares in a slanted lattice pattern, so that few 2×2 areas stay fully open.
        let (slant, period) = [(2, 5), (3, 8), (2, 6), (3, 7)][random.below(4)];
        let phase = random.below(period) as u32;
        let mut board =
            build(open.rows(), open.cols(), |at| !(at.x + slant * at.y + phase).is_multiple_of(period as u32));
        for _ in 0..random.below(4) {
            board.block(open.square(random.below(open.area())));
        }
        while let Some(dead_end) = open_squares(&board).into_iter().find(|&square| board.directions(square).count() < 2)
        {
            board.block(dead_end);
        }
        board
    })
}

/// Whether the constraints of `refutation` are unsatisfiable, according to the SAT solver. These constraints are
/// `refutation.lemmas`, and the degree constraints of the squares in `refutation.window`. If `edge` is given, a unit
/// clause also fixes that edge as used or as unused.
pub fn contradicts(board: &Board, refutation: &Refutation, edge: Option<(Edge, bool)>) -> bool {
    let mut run = Options::default().begin();
    let (mut sat, mut formula) = (Sat::new(&run), EdgeFormula::new(board));
    refutation.window.squares().for_each(|square| formula.add_square(&mut sat, square, None));
    refutation.lemmas.iter().for_each(|lemma| formula.add_lemma(&mut sat, lemma, None));
    if let Some((edge, used)) = edge {
        let literal = formula.literals(&mut sat, [edge], None)[0];
        sat.add(&[if used { literal } else { !literal }]);
    }
    sat.decide(&mut run).unwrap().is_none()
}
