//! Test helpers that load fixtures and build boards from other boards. They use only the library's public interface, so
//! that the tests of the binary can share this file.

use rooktour::{Board, Format, Options, Reading, Square, Verdict, solve, write_boards};

pub const GALLERY: [&str; 11] = [
    "too-few-squares",
    "colour-count",
    "dead-end",
    "separate-parts",
    "cut-edge",
    "cut-square",
    "forced-loop",
    "region-surplus",
    "face-parity",
    "crossings",
    "search",
];

/// The fixtures that hold the same board in different formats.
pub const SAMPLES: [&str; 5] =
    ["formats/puzzle.in", "formats/puzzle.txt", "formats/puzzle.url", "formats/puzzle.pzprv3", "formats/puzzle.map"];

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
pub fn parse(text: impl AsRef<[u8]>) -> Vec<Board> {
    Reading::default().boards("test", text.as_ref()).collect::<Result<_, _>>().unwrap()
}

pub fn load(name: &str) -> Board {
    parse(fixture(name)).remove(0)
}

pub fn written(boards: &[Board], format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_boards(&mut bytes, boards, format).unwrap();
    bytes
}

pub fn gallery(kind: &str) -> Board {
    load(&format!("gallery/{kind}.txt"))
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

/// The board with each of the `changed` squares switched between open and blocked.
pub fn toggled(board: &Board, changed: &[Square]) -> Board {
    build(board.rows(), board.cols(), |square| board.is_open(square) != changed.contains(&square))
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

/// The eight rotations and reflections of a board.
pub fn symmetries(board: &Board) -> impl Iterator<Item = Board> + '_ {
    (0..8).map(move |bits| {
        let (rows, cols) = if bits & 4 == 0 { (board.rows(), board.cols()) } else { (board.cols(), board.rows()) };
        build(rows, cols, |Square { x, y }| {
            let (x, y) = (if bits & 1 == 0 { x } else { cols - 1 - x }, if bits & 2 == 0 { y } else { rows - 1 - y });
            board.is_open(if bits & 4 == 0 { Square::new(x, y) } else { Square::new(y, x) })
        })
    })
}

/// A board with `small` attached below `large` by a corridor two squares wide. If `small` has no circuit, the whole
/// board has no circuit either.
///
/// To see why, let A and B be the two adjacent squares of `small` at which the corridor ends. Any circuit of the whole
/// board goes down the corridor once and comes back up once. In between, it covers `small` by a path between A and B.
/// Adding the edge AB to that path would give a circuit of `small`.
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
