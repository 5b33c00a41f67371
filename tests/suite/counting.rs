//! `count` and `solve --solutions`.

use std::collections::BTreeSet;

use rooktour::Board;

use crate::support::{brute, ok, rooktour};

#[test]
fn one_line_a_board() {
    assert_eq!(ok("count fixtures/sample.in", ""), "0\n6\n6\n1\n4638576\n");
    assert_eq!(ok("count fixtures/sample.in --limit 6", ""), "0\n6+\n6+\n1\n6+\n");
    assert_eq!(ok("count --limit 2", "300 300 0 0 0\n"), "2+\n");
}

#[test]
fn limits_are_named_and_the_next_board_is_tried() {
    let run = rooktour("count --memory 1", "20 20 0 0 0\n\n100 100 0 0 0\n\n101 101 0 0 0\n\n2 2 0 0 0\n");
    run.says(3, &["board 1", "1 MB", "--limit", "board 2", "100 edges"]);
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

#[test]
fn json_gives_the_count_as_digits_and_says_whether_it_is_exact() {
    let lines =
        |flags: &str, boards: &str| crate::support::rooktour(&format!("count --format json{flags}"), boards).out;
    let (two, four) = ("2 2 0 0 0\n\n", "4 4 0 0 0\n\n");
    assert_eq!(lines("", four), "{\"board\":1,\"count\":\"6\",\"exact\":true}\n");
    assert_eq!(
        lines(" --limit 2", &[two, four].concat()),
        "{\"board\":1,\"count\":\"1\",\"exact\":true}\n{\"board\":2,\"count\":\"2\",\"exact\":false}\n"
    );
    assert_eq!(lines(" --memory 1", "40 40 0 0 0\n"), "{\"board\":1,\"count\":null,\"exact\":false}\n");
}
