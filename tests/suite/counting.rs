//! `count` and `solve --solutions`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rooktour::internal::solve::solve_all;
use rooktour::internal::study::count::{count, count_by_frontier, count_up_to};
use rooktour::internal::study::generate::Family;
use rooktour::{Board, Options, Verdict};

use crate::support::boards::{assorted, build, generate, symmetries};
use crate::support::{brute, ok, rooktour};

#[test]
fn both_counts_and_the_listing_agree_with_brute_force() {
    let tiny = (0..1u32 << 12).map(|bits| build(3, 4, |at| bits >> (at.y * 4 + at.x) & 1 == 1));
    let options = Options::default();
    for board in tiny.chain(assorted(200, 6)) {
        let mut expected = brute::circuits(&board, usize::MAX);
        assert_eq!(count_by_frontier(&board, usize::MAX), Ok(expected.len().into()), "{board:?}");
        assert_eq!(count(&board, usize::MAX, &options), Ok(expected.len().into()));
        assert_eq!(count_up_to(&board, 2, &options), Ok(expected.len().min(2) as u64));

        let mut listed = Vec::new();
        solve_all(&board, &options, u64::MAX, None, |verdict| {
            if let Verdict::Solvable(circuit) = verdict {
                listed.push(brute::assert_circuit(&board, &circuit.to_string()));
            }
            ControlFlow::Continue(())
        });
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected);
    }
}

#[test]
fn the_two_counts_agree_on_larger_boards_in_any_rotation() {
    for seed in 0..12 {
        let board = generate(Family::Planted { blocked: 30.0 }, 8, 11, seed);
        let listed = count_up_to(&board, 3000, &Options::default()).unwrap();
        for turned in symmetries(&board) {
            assert_eq!(count_by_frontier(&turned, usize::MAX).unwrap().min(3000u32.into()), listed.into());
        }
    }
}

#[test]
fn counts_outgrow_any_machine_integer() {
    // A strip of three rows and 2n columns has 2^(n-1) circuits.
    let expected = rooktour::internal::study::count::BigUint::from(1u8) << 199;
    assert_eq!(count_by_frontier(&Board::new(3, 400, []).unwrap(), usize::MAX), Ok(expected));
}

#[test]
fn one_line_a_board() {
    assert_eq!(ok("count fixtures/sample.in", ""), "0\n6\n6\n1\n4638576\n");
    assert_eq!(ok("count fixtures/sample.in --limit 6", ""), "0\n6+\n6+\n1\n6+\n");
    assert_eq!(ok("count --limit 2", "300 300 0 0 0\n"), "2+\n");
}

#[test]
fn limits_are_named_and_the_next_board_is_tried() {
    let run = rooktour("count --memory 1", "20 20 0 0 0\n\n100 100 0 0 0\n\n101 101 0 0 0\n\n2 2 0 0 0\n");
    run.says(3, &["board 1", "1 MB", "--limit", "board 2", "100 squares across"]);
    assert_eq!(run.out, "UNKNOWN\nUNKNOWN\n0\n1\n");
}

#[test]
fn solutions_are_distinct_on_a_large_board() {
    let board = Board::new(60, 61, []).unwrap();
    let listed = rooktour("solve --solutions 50 --format json", "60 61 0 0 0\n").json();
    let distinct: BTreeSet<_> =
        listed.iter().map(|line| brute::assert_circuit(&board, line["moves"].as_str().unwrap())).collect();
    assert_eq!((listed.len(), distinct.len(), &listed[49]["solution"]), (50, 50, &50.into()));
}
