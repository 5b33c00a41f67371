//! Boards to test on.

use rooktour::internal::Random;
use rooktour::internal::format::{BoardWriter, Format, parse_boards};
use rooktour::internal::solve::{Stage, solve_with_stats};
use rooktour::internal::study::generate::Family;
use rooktour::{Board, Options, Square, Verdict, solve};

use super::fixture;

pub const GALLERY: [&str; 10] = [
    "too-few-squares",
    "colour-count",
    "dead-end",
    "separate-parts",
    "cut-edge",
    "cut-square",
    "forced-loop",
    "region-surplus",
    "crossings",
    "search",
];

pub fn load(name: &str) -> Board {
    parse_boards(name, fixture(name)).unwrap().remove(0)
}

pub fn gallery(kind: &str) -> Board {
    load(&format!("gallery/{kind}.txt"))
}

pub fn written(boards: &[Board], format: Format) -> Vec<u8> {
    let (mut writer, mut bytes) = (BoardWriter::new(format), Vec::new());
    boards.iter().for_each(|board| writer.write(&mut bytes, board, None).unwrap());
    writer.finish(&mut bytes).unwrap();
    bytes
}

pub fn squares(rows: u32, cols: u32) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |y| (0..cols).map(move |x| Square::new(x, y)))
}

pub fn open_squares(board: &Board) -> Vec<Square> {
    squares(board.rows(), board.cols()).filter(|&square| board.is_open(square)).collect()
}

pub fn build(rows: u32, cols: u32, mut is_open: impl FnMut(Square) -> bool) -> Board {
    Board::new(rows, cols, squares(rows, cols).filter(|&square| !is_open(square))).unwrap()
}

/// The board with some squares blocked that were open, and the other way round.
pub fn toggled(board: &Board, changed: &[Square]) -> Board {
    build(board.rows(), board.cols(), |square| board.is_open(square) != changed.contains(&square))
}

pub fn generate(family: Family, rows: u32, cols: u32, seed: u64) -> Board {
    family.generate(rows, cols, &mut Random::new(seed), &Options::default()).unwrap()
}

pub fn is_solvable(board: &Board, options: &Options) -> bool {
    match solve(board, options) {
        Verdict::Solvable(circuit) => {
            super::brute::assert_circuit(board, &circuit.to_string());
            true
        }
        Verdict::Unsolvable(_) => false,
        Verdict::Unknown(stop) => panic!("{stop}"),
    }
}

/// Boards with sides from 4 to `side`: raw noise, balanced noise and planted ones in turn.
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

/// Boards that pass the counting tests but that merging does not settle: most have no circuit.
pub fn subtle(count: usize, rows: u32, cols: u32) -> impl Iterator<Item = Board> {
    let boards =
        (0..).map(move |seed| generate(Family::Scattered { blocked: 8.0 + (seed % 8) as f64 }, rows, cols, seed));
    boards.filter(|board| solve_with_stats(board, &Options::default()).1.stage > Stage::Merging).take(count)
}

/// The eight rotations and reflections.
pub fn symmetries(board: &Board) -> impl Iterator<Item = Board> + '_ {
    (0..8).map(move |bits| {
        let (rows, cols) = if bits & 4 == 0 { (board.rows(), board.cols()) } else { (board.cols(), board.rows()) };
        build(rows, cols, |Square { x, y }| {
            let (x, y) = (if bits & 1 == 0 { x } else { cols - 1 - x }, if bits & 2 == 0 { y } else { rows - 1 - y });
            board.is_open(if bits & 4 == 0 { Square::new(x, y) } else { Square::new(y, x) })
        })
    })
}

/// `small` hung below `large` on a two-wide neck. The neck ends on an edge that every circuit of
/// `small` uses, so the whole has no circuit if `small` has none.
pub fn hung(large: &Board, small: &Board) -> Board {
    let corner = open_squares(small)[0];
    let bottom = |x| large.is_open(Square::new(x, large.rows() - 1));
    let neck = (corner.x..).find(|&x| bottom(x) && bottom(x + 1)).unwrap();
    let (left, top) = (neck - corner.x, large.rows() + 2);
    build(top + small.rows(), large.cols(), |at| {
        let in_neck = (large.rows()..top + corner.y).contains(&at.y) && (neck..neck + 2).contains(&at.x);
        large.is_open(at) || in_neck || small.is_open(Square::new(at.x.wrapping_sub(left), at.y.wrapping_sub(top)))
    })
}
