//! Tests of how each command handles tours (Hamiltonian paths), whose ends may be fixed or free.

use std::fs;

use rooktour::{Board, Format, Goal, Options, RepairError, RepairOptions, Square, repair};
use serde_json::json;

use crate::support::shapes::{parse, written};
use crate::support::{ok, rooktour, scratch};

const MARKED: &str = "S..#\n....\nE...\n";
const UNMARKED: &str = "+..#\n....\n....\n";
const OPEN: &str = "4 4 0 0 0\n";
const GOALS: [&str; 4] = ["--tour", "--any-start", "--end 0,2", "--any-start --end 0,2"];

#[test]
fn each_way_to_ask_gives_its_own_count() {
    for (args, board, count) in [
        ("", MARKED, 2),
        (" --end 0,2", UNMARKED, 2),
        (" --tour", UNMARKED, 9),
        (" --any-start", UNMARKED, 24),
        (" --end 3,3", OPEN, 0),
        (" --legend open=0,blocked=1,start=2,end=3", "[[2,0,0,1],[0,0,0,0],[3,0,0,0]]", 2),
        ("", "S,,,#\n,,,\nE,,,\n", 2),
        (" --tour", "#.\n##\n", 1),
    ] {
        for command in ["count", "count --limit 100"] {
            assert_eq!(ok(&format!("{command}{args}"), board), format!("{count}\n"), "{command}{args}");
        }
    }
}

#[test]
fn answers_name_the_ends() {
    assert_eq!(ok("solve", "1 3\nS.E\n"), "EE\n\n");
    assert_eq!(ok("solve --any-start", "1 3\nE..\n"), "2 0\nWW\n\n");
    assert_eq!((ok("solve --tour", "#.\n"), ok("solve --any-start", "#.\n")), ("\n".into(), "1 0\n\n".into()));
    let expected = json!({"board": 1, "verdict": "solvable", "start": [0, 0], "end": [2, 0], "moves": "EE"});
    assert_eq!(rooktour("solve --tour --format json", "...\n").json(), [expected]);
    rooktour("draw --end 3,3", OPEN).says(0, &["`rooktour explain --start 0,0 --end 3,3` says why"]);
    rooktour("solve --any-start --format pzprv3", OPEN).says(0, &["read it with --any-start"]);
    assert_eq!(ok("draw", "1 3\nS.E\n"), "Board 1: a tour of 2 moves from (0, 0) to (2, 0)\nS───E\n\n");
}

#[test]
fn check_takes_what_every_engine_answers() {
    let (_folder, path) = scratch();
    let lone = "3 1 2 0 2\n0 0\n0 1\n\n";
    fs::write(format!("{path}/boards"), format!("{lone}{lone}3 3 0 1 0\n\n{lone}3 4 1 0 0\n3 0\n\n{lone}")).unwrap();
    for (goal, engine) in
        GOALS.into_iter().flat_map(|goal| ["auto", "sat", "sat-plain", "backtrack"].map(|engine| (goal, engine)))
    {
        let answers = ok(&format!("solve {path}/boards {goal} --engine {engine}"), "");
        assert_eq!(
            ok(&format!("check {path}/boards - {goal}"), &answers).matches(": ok").count(),
            6,
            "{goal}: {answers}"
        );
    }
}

#[test]
fn check_names_what_is_wrong_with_a_tour() {
    let (_folder, path) = scratch();
    for (board, args, answer, cause) in [
        ("2 2 0 0 0", "--tour", "ES", "(0, 1) has not been visited"),
        ("2 2 0 0 0", "--tour", "ESWN", "(0, 0) a second time"),
        ("2 2 0 0 0", "--tour", "1 0\nSWN", "cannot begin on (1, 0)"),
        ("2 2 0 0 0", "--tour", "NO SOLUTION", "has a tour"),
        ("2 2 0 0 0", "--end 1,0", "ESW", "ends on (0, 1), not on (1, 0)"),
        ("2 2 0 0 0", "--any-start", "ESW", "a line `X Y`"),
        ("2 2 0 0 0", "--any-start", "9 9\nESW", "cannot begin on (9, 9)"),
        ("1 1 0 0 0", "--tour", "NO SOLUTION", "has a tour"),
    ] {
        fs::write(format!("{path}/board"), board).unwrap();
        rooktour(&format!("check {path}/board - {args}"), answer).says(1, &["WRONG", cause]);
    }
}

#[test]
fn an_end_that_cannot_be_is_bad_input() {
    rooktour("solve --end 0,0", OPEN).says(2, &["--end on board 1", "circuit"]);
    rooktour("solve", "E.\n..\n").says(2, &["standard input: line 2", "circuit", "--any-start"]);
    rooktour("solve --end 3,0", UNMARKED).says(2, &["(3, 0) is blocked"]);
    rooktour("solve --end 9,0", UNMARKED).says(2, &["off the board"]);
    rooktour("solve --any-start --start 1,1", UNMARKED).says(2, &["cannot be used with"]);
    assert_eq!(ok("solve --start 0,1", "E.\n..\n"), "ENW\n\n");
    assert!("E.\n..".parse::<Board>().is_err());
}

#[test]
fn a_command_that_has_no_tours_refuses_them() {
    rooktour("shrink --with true", MARKED).says(2, &["a marked end", "does not support tours"]);
    for flag in GOALS.into_iter().chain(["--keep-lines"]) {
        rooktour(&format!("shrink --with true {flag}"), UNMARKED).says(2, &["does not support tours or given lines"]);
    }
    for command in ["repair", "shrink", "hunt --from-board -"] {
        rooktour(&format!("{command} --keep-lines"), UNMARKED).says(2, &["does not support given lines"]);
        let help = ok(&format!("{command} --help"), "");
        assert!(help.contains("--tour") && !help.contains("--keep-lines"));
    }
    rooktour("draw fixtures/maze.in --tour", "").says(2, &["does not support tours"]);
    let drawn = parse(MARKED).remove(0).with_lines([[Square::new(0, 0), Square::new(1, 0)]], []).unwrap();
    let refusal = repair(&drawn, &RepairOptions::default(), &Options::default()).unwrap_err();
    assert_eq!(refusal, RepairError::NotPlain);
}

#[test]
fn a_certificate_says_which_question_it_answers() {
    let (_folder, path) = scratch();
    ok(&format!("prove --end 3,3 -o {path}/proof"), OPEN);
    rooktour(&format!("verify {path}/proof"), "").says(0, &["has no tour from (0, 0) to (3, 3)"]);
    rooktour(&format!("verify {path}/proof - --end 3,3"), OPEN).says(0, &["verified: board 1"]);
    for other in ["", " --tour", " --end 1,1", " --end 3,3 --any-start", " --end 3,3 --start 2,0"] {
        rooktour(&format!("verify {path}/proof -{other}"), OPEN).says(1, &["another question"]);
    }
    rooktour(&format!("verify {path}/proof --end 3,3"), "").says(2, &["BOARDS"]);
    let file = fs::read_to_string(format!("{path}/proof")).unwrap();
    for (from, to) in [("[3,3]", "[3,0]"), ("[3,3]", "null"), ("[3,3]", "[0,0]"), ("[3,3]", "[4,4]"), (":3,", ":2,")] {
        rooktour("verify -", file.replacen(from, to, 1)).says(1, &["REJECTED"]);
    }
    ok(&format!("prove -o {path}/proof"), "3 3 0 0 0\n");
    rooktour(&format!("verify {path}/proof - --tour"), "3 3 0 0 0\n").says(1, &["another question", "no circuit"]);
}

#[test]
fn repair_finds_the_longest_path_and_shrink_keeps_the_ends() {
    let comb = "S....\n.#.#.\n.#.#.\n";
    let line = &rooktour("repair --only block --tour --format json", comb).json()[0];
    assert_eq!([&line["moves"], &line["optimal"]], [&json!("EEEESS"), &json!(true)]);
    rooktour("repair --only block --any-start", comb).says(0, &["(the fewest possible) for a tour of 9 squares"]);
    assert_eq!(ok("repair --only block --end 2,2", comb).replace('+', "S"), "S..##\n##.##\n##E##\n");
    let small = ok("shrink --end 2,2", comb);
    assert!(small.contains('E') && small.len() < comb.len() && ok("solve", &small).contains("NO SOLUTION"), "{small}");
}

#[test]
fn compare_runs_tours_on_every_contender() {
    let binary = env!("CARGO_BIN_EXE_rooktour");
    let with = |flags: &str| {
        let mut command = crate::support::command("compare fixtures/sample.in --format json --any-start --with");
        crate::support::Launch::run(command.arg(format!("own='{binary}' solve {flags}")))
    };
    assert_eq!(with("--any-start").says(0, &[]).json().iter().filter(|line| line["verdict"] == "solvable").count(), 16);
    with("").says(1, &["FAILED"]);
    rooktour("compare --with other=true", MARKED).says(2, &["cannot hold an end"]);
    let sweep = "compare --family open --size 3x3 --count 1 --engines auto --format json";
    let verdict = |flag: &str| rooktour(&format!("{sweep}{flag}"), "").json()[0]["verdict"].clone();
    assert_eq!([verdict(""), verdict(" --any-start")], ["unsolvable", "solvable"]);
}

#[test]
fn convert_keeps_an_end_or_warns() {
    let run = rooktour("convert --to grid --end 0,2 --start 1,0", UNMARKED);
    assert_eq!((&*run.out, &*run.err), (".S.#\n....\nE...\n", ""));
    for format in ["contest", "url", "pzprv3", "map"] {
        rooktour(&format!("convert --to {format}"), MARKED).says(0, &["warning", "--end 0,2"]);
    }
    rooktour("convert --to grid --tour", UNMARKED).says(0, &["warning", "pass --tour"]);
    for (rows, cols, start, end) in (0..4 * 4 * 81).map(|n| (1 + n % 4, 1 + n / 4 % 4, n / 16 % 9, n / 144)) {
        let [start, end] = [start, end].map(|place| Square::new(place % 3, place / 3));
        let board = Board::new(rows, cols, []).and_then(|board| board.with_start(start));
        if let Ok(board) = board.and_then(|board| board.with_goal(Goal::Tour { any_start: false, end: Some(end) })) {
            let twice = [board.clone(), board];
            assert_eq!(parse(written(&twice, Format::Grid)), twice);
        }
    }
}
