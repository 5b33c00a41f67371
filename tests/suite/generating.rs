//! `generate`, `hunt` and `shrink`.

use rooktour::internal::format::{Format, parse_boards};
use rooktour::internal::study::count::count_by_frontier;
use rooktour::internal::study::explain::{Explanation, explain};
use rooktour::internal::study::generate::Family;
use rooktour::internal::study::shrink::shrink;
use rooktour::{Board, Engine, Options};

use crate::support::boards::{GALLERY, gallery, generate, hung, is_solvable, load, open_squares, toggled, written};
use crate::support::{ok, rooktour};

/// The depth of a board's reason, if it is unsolvable.
fn depth(board: &Board) -> Option<u8> {
    match explain(board, &Options::default()).unwrap() {
        Explanation::Solvable(_) => None,
        Explanation::Unsolvable(why) => Some(why.depth()),
    }
}

#[test]
fn families_keep_the_promises_of_the_help() {
    for (rows, cols) in (2..=17).flat_map(|rows| (2..=17).map(move |cols| (rows, cols))) {
        let solvable = |family| is_solvable(&generate(family, rows, cols, u64::from(rows * cols)), &Options::default());
        assert_eq!(solvable(Family::Open), rows * cols % 2 == 0);
        assert!(solvable(Family::Planted { blocked: 0.0 }) && solvable(Family::Planted { blocked: 99.0 }));
        assert!(solvable(Family::Rooms { blocked: 10.0, side: 4 }));
        assert!((rows + cols) % 2 == 1 || !solvable(Family::Mutilated));
        assert!(rows < 4 || cols < 10 || !solvable(Family::Sealed));
        let gates = Family::Gates { pockets: rows / 8 + 1, doors: rows / 8, forked: false };
        assert!(rows % 8 < 4 || cols < 14 || !solvable(gates));
        let scattered = depth(&generate(Family::Scattered { blocked: 15.0 }, rows, cols, 0));
        assert!(!matches!(scattered, Some(1 | 2)), "colour count or dead end at {rows}x{cols}");
    }
    assert!(is_solvable(&generate(Family::Mutilated, 4, 5, 0), &Options::default()));
}

#[test]
fn planted_boards_have_the_blocks_asked_for() {
    for blocked in [5, 10, 40] {
        assert_eq!(
            generate(Family::Planted { blocked: blocked.into() }, 50, 40, 0).open_count(),
            20 * (100 - blocked as usize)
        );
    }
}

#[test]
fn unique_puzzles_have_one_circuit_and_few_blocks() {
    for seed in 0..10 {
        let board = generate(Family::Unique, 10, 13, seed);
        assert_eq!(count_by_frontier(&board, usize::MAX), Ok(1u8.into()));
        assert!(board.open_count() > 130 * 7 / 10);
    }
}

#[test]
fn a_seed_gives_the_same_series() {
    let series = |seed| ok(&format!("generate planted --size 9x12 --count 3 --to url --seed {seed}"), "");
    assert!(series(1) == series(1) && series(1) != series(2));
    assert_eq!(series(1).lines().collect::<std::collections::BTreeSet<_>>().len(), 3);
}

#[test]
fn generate_says_when_it_falls_short() {
    rooktour("generate scattered --size 20x20 --blocked 90", "").says(0, &["warning", "% blocked"]);
    rooktour("generate planted --size 500x500 --timeout 0.000001", "").says(3, &["out of time"]);
}

#[test]
fn a_hunt_repeats_and_finds_boards_that_pass_the_cheap_tests() {
    for against in ["auto", "backtrack"] {
        let args = format!("hunt --size 10x10 --budget 0.5 --seed 1 --against {against}");
        let run = rooktour(&args, "");
        assert_eq!(*run.says(0, &["find 1"]), rooktour(&args, ""));
        for board in parse_boards("finds", run.out).unwrap() {
            assert!(!is_solvable(&board, &Options::default().engine(Engine::Sat)));
            assert!(depth(&board) >= depth(&gallery("crossings")));
        }
    }
    rooktour("hunt --size 3x3 --budget 0.01", "").says(0, &["larger"]);
}

#[test]
fn shrinking_keeps_the_depth_of_the_reason() {
    let buried = hung(&generate(Family::Planted { blocked: 10.0 }, 100, 100, 0), &gallery("search"));
    for board in GALLERY.map(gallery).into_iter().chain([load("hard/knot-12x12.txt"), buried]) {
        let small = shrink(&board, &Options::default()).unwrap().unwrap().board;
        assert!(depth(&small) >= depth(&board) && small.open_count() <= board.open_count().min(130));
        assert_eq!(shrink(&small, &Options::default()).unwrap().unwrap().board, small);
    }
}

#[test]
fn no_pair_of_squares_can_leave_a_shrunk_board() {
    let board = gallery("region-surplus");
    let small = shrink(&board, &Options::default()).unwrap().unwrap().board;
    let squares = open_squares(&small);
    for pair in squares.iter().flat_map(|&first| squares.iter().map(move |&second| [first, second])) {
        assert_ne!(depth(&toggled(&small, &pair)), depth(&board));
    }
}

#[test]
fn shrink_needs_an_unsolvable_board() {
    assert_eq!(rooktour("shrink", "2 2 0 0 0\n").says(1, &["nothing to shrink"]).out, "");
    let run = rooktour("shrink --to url", written(&[gallery("crossings")], Format::Grid));
    assert!(run.says(0, &["from 24x18"]).out.starts_with("https://puzz.link/"));
}
