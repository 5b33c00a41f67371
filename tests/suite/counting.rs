//! `count`, and `solve` with `--solutions`, `--sample` and `--fewest-turns`.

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

#[test]
fn samples_are_laid_out_as_solutions_and_a_wide_board_gets_none() {
    let boards = "4 4 0 0 0\n\n3 3 0 0 0\n\n100 100 0 0 0\n\n20 20 0 0 0\n";
    let lines = rooktour("solve --sample 60 --seed 5 --memory 1 --format json", boards).says(3, &[]).json();
    let board = Board::new(4, 4, []).unwrap();
    let distinct: BTreeSet<_> =
        lines[..60].iter().map(|line| brute::assert_circuit(&board, line["moves"].as_str().unwrap())).collect();
    assert_eq!((lines.len(), distinct.len(), &lines[59]["solution"]), (63, 6, &60.into()));
    assert!(lines[60]["verdict"] == "unsolvable" && lines[61]["verdict"] == "unknown");
    assert!(lines[62]["text"].as_str().unwrap().contains("--memory"));
    assert_eq!(rooktour("solve --sample 2", "100 100 0 0 0\n").says(3, &["too wide"]).out, "UNKNOWN\n\n");
    assert_ne!(ok("solve --sample 2 --seed 1", "6 6 0 0 0\n"), ok("solve --sample 2 --seed 2", "6 6 0 0 0\n"));
    for other in ["--solutions 2", "--fewest-turns", "--trace"] {
        rooktour(&format!("solve --sample 2 {other}"), "..\n..\n").says(2, &["cannot be used with"]);
    }
}

#[test]
fn the_fewest_turns_are_called_optimal_only_where_tables_reach() {
    let lines = rooktour("solve --fewest-turns --format json", "10 4 0 0 0\n\n8 8 0 0 0\n\n90 70 0 0 0\n\n3 3 0 0 0\n");
    let found: Vec<_> =
        lines.says(0, &[]).json().iter().map(|line| format!("{} {}", line["turns"], line["optimal"])).collect();
    assert_eq!(found, ["8 true", "16 true", "140 false", "null null"]);
    rooktour("solve --fewest-turns", "90 70 0 0 0\n").says(0, &["140 turns", "too wide to be sure"]);
}
