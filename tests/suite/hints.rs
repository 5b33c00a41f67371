//! Tests of `hint`, and of generating puzzles with a requested grade of difficulty and symmetry, by running the binary.

use serde_json::{Value, json};

use crate::support::shapes::parse;
use crate::support::{brute, ok, rooktour, scratch};

const EASY: &str = "....\n....\n..#.\n#...\n";

fn hinted(args: &str, stdin: &str) -> Value {
    rooktour(format!("hint --format json {args}").trim(), stdin).says(0, &[]).json().remove(0)
}

fn rules(line: &Value) -> Vec<&str> {
    line["deductions"].as_array().unwrap().iter().map(|each| each["rule"].as_str().unwrap()).collect()
}

#[test]
fn a_hint_is_one_deduction_and_gives_nothing_else_away() {
    let line = hinted("", EASY);
    assert_eq!((&line["status"], rules(&line)), (&json!("step"), vec!["square"]));
    assert!(line["moves"].is_null() && line["grade"].is_null());
    assert!(ok("hint", EASY).starts_with("Board 1: HINT. (0, 0) needs two edges and only two are available"));
}

#[test]
fn a_worked_solution_ends_in_the_circuit_and_a_grade() {
    let line = hinted("--all", EASY);
    assert_eq!([&line["status"], &line["grade"]], ["solved", "easy"]);
    brute::assert_circuit(&parse(EASY)[0], line["moves"].as_str().unwrap());
}

#[test]
fn drawn_lines_count_without_a_flag() {
    let solved = hinted("", &ok("solve --format pzprv3", EASY));
    assert_eq!((&solved["status"], rules(&solved)), (&json!("solved"), vec!["given"]));
    let wrong = hinted("fixtures/half-solved.pzprv3", "");
    let explained = rooktour("explain --keep-lines --format json fixtures/half-solved.pzprv3", "").json().remove(0);
    assert_eq!((&wrong["status"], &wrong["blame"]), (&json!("mistake"), &explained["blame"]));
    assert!(!wrong["blame"].is_null());
}

#[test]
fn a_board_with_several_routes_or_none_says_so() {
    let several = hinted("--all", "4 4 0 0 0");
    let routes = several["routes"].as_array().unwrap();
    assert!(several["status"] == "ambiguous" && routes.len() == 2 && routes[0] != routes[1]);
    let none = hinted("", "3 3 0 0 0");
    assert_eq!([&none["status"], &none["reason"]], ["unsolvable", "colour-count"]);
}

#[test]
fn tours_and_walls_get_hints_too() {
    assert_eq!(hinted("--all", "S..\n...\nE##\n")["status"], "solved");
    assert_eq!(hinted("fixtures/walls/barns.url", "")["status"], "step");
}

#[test]
fn a_hint_that_runs_out_of_time_is_unknown() {
    let run = rooktour("hint --all --format json --timeout 0.000001 fixtures/hard/knights-130x110.txt", "");
    assert_eq!(run.says(3, &[]).json()[0]["status"], "unknown");
}

#[test]
fn each_board_gets_a_picture() {
    let (_guard, folder) = scratch();
    ok(&format!("hint --svg {folder}/hint.svg"), [EASY, "..\n..\n"].join("\n"));
    for name in ["hint.svg", "hint-2.svg"] {
        let svg = std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
        assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains("HINT"), "{svg}");
    }
}

#[test]
fn a_puzzle_has_the_grade_and_the_symmetry_ordered() {
    let grid = ok("generate unique --size 10x10 --grade medium --symmetry mirror --to grid", "");
    assert_eq!((ok("count", &grid).trim(), &hinted("--all", &grid)["grade"]), ("1", &json!("medium")));
    assert!(grid.lines().all(|row| row.chars().eq(row.chars().rev())), "{grid}");
}

#[test]
fn an_order_that_cannot_be_met_is_an_error() {
    rooktour("generate unique --size 3x3 --grade hard", "").says(2, &["gave up", "hard"]);
    rooktour("generate planted --size 8x8 --grade hard", "").says(2, &["--grade does not apply"]);
}
