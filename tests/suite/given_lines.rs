//! Tests of given lines and given crosses, the edges that the user says a route does or does not use. They cover
//! `--keep-lines`, `check` on a partly drawn puzzle, and `draw --forced`, which shows the edges on which all routes
//! agree.

use std::fs;

use rooktour::{Board, BoardError, Format, Reading, Square};
use serde_json::json;

use crate::support::shapes::written;
use crate::support::{fixture, ok, rooktour, scratch};

const HALF_SOLVED: &str = "fixtures/half-solved.pzprv3";

type Link = [(u32, u32); 2];

/// The open 4×4 as a pzprv3 file.
fn drawn(lines: &[Link], crosses: &[Link]) -> Vec<u8> {
    let squares = |links: &[Link]| links.iter().map(|link| link.map(|(x, y)| Square::new(x, y))).collect::<Vec<_>>();
    written(&[Board::new(4, 4, []).unwrap().with_lines(squares(lines), squares(crosses)).unwrap()], Format::Pzprv3)
}

const TOP: Link = [(1, 0), (2, 0)];

#[test]
fn lines_count_only_when_they_are_kept() {
    for (board, count) in [(drawn(&[TOP], &[]), "4\n"), (drawn(&[], &[TOP]), "2\n")] {
        for command in ["count --keep-lines", "count --keep-lines --limit 9"] {
            let run = rooktour(command, &board);
            assert_eq!((&*run.out, &*run.err), (count, ""));
        }
        assert_eq!(rooktour("count", &board).says(0, &["warning", "--keep-lines"]).out, "6\n");
        let read = |reading: Reading| reading.boards("drawn", &board[..]).next().unwrap().unwrap();
        assert_eq!(written(&[read(Reading::default().keep_lines())], Format::Pzprv3), board);
        assert_eq!(read(Reading::default()), Board::new(4, 4, []).unwrap());
    }
    assert_eq!(rooktour("count", drawn(&[], &[])).err, "");
    assert_eq!(ok(&format!("convert {HALF_SOLVED} --to pzprv3"), ""), fixture("half-solved.pzprv3"));
}

#[test]
fn the_library_refuses_links_that_are_none() {
    let [a, b, far] = [(0, 0), (1, 0), (2, 0)].map(|(x, y)| Square::new(x, y));
    let board = || Board::new(1, 2, []).unwrap();
    assert_eq!(board().with_lines([[a, a]], []), Err(BoardError::NotNeighbours(a, a)));
    assert_eq!(board().with_lines([], [[b, far]]), Err(BoardError::OffBoard(far)));
    assert_eq!(board().with_lines([[a, b]], [[b, a]]), Err(BoardError::DrawnAndCrossed(b, a)));
}

#[test]
fn explain_shows_where_the_puzzler_went_wrong() {
    let line = &rooktour(&format!("explain {HALF_SOLVED} --keep-lines --format json"), "").json()[0];
    assert_eq!(line["blame"], json!({"lines": [[[4, 3], [5, 3]]], "crosses": [], "minimal": true}));
    assert_eq!(line["deductions"][0], json!({"rule": "given", "used": [[[4, 3], [5, 3]]]}));
    let text = ok(&format!("explain {HALF_SOLVED} --keep-lines"), "");
    assert!(
        text.contains("The blame lies with the line (4, 3)-(5, 3)") && text.contains("━━━") && !text.contains("repair")
    );
    rooktour("explain --keep-lines --end 3,3", drawn(&[TOP], &[])).says(0, &["not to blame", "both ends are white"]);
    rooktour("explain --keep-lines", "pzprv3/simpleloop/2/3/..*/..*/0 1/0 0/0 0 0").says(0, &["blocked square (2, 0)"]);
}

#[test]
fn check_says_whether_a_puzzle_can_still_be_finished() {
    let check = |args: &str, board: Vec<u8>| rooktour(&format!("check -{args}"), board).says(1, &[]).out.clone();
    for (args, lines, crosses, outlook) in [
        ("", &[][..], &[][..], "can still be finished\n"),
        ("", &[TOP], &[], "can still be finished\n"),
        ("", &[TOP], &[[(0, 0), (1, 0)]], "cannot be finished"),
        (" --tour", &[TOP], &[[(0, 0), (1, 0)]], "can still be finished\n"),
        (" --no-solve", &[TOP], &[], "(1, 0)\n"),
    ] {
        let out = check(args, drawn(lines, crosses));
        assert!(out.starts_with("board 1: incomplete") && out.contains(outlook), "{out}");
    }
    assert!(check("", drawn(&[TOP, [(0, 0), (1, 0)], [(1, 0), (1, 1)]], &[])).contains("WRONG: the line branches"));
}

#[test]
fn answers_are_judged_by_the_lines_that_are_kept() {
    let (_folder, path) = scratch();
    for (board, cause) in [(drawn(&[TOP], &[]), "is not used"), (drawn(&[], &[TOP]), "crossed out")] {
        fs::write(format!("{path}/board"), &board).unwrap();
        let opposite = if cause == "crossed out" { drawn(&[TOP], &[]) } else { drawn(&[], &[TOP]) };
        for format in ["contest", "pzprv3"] {
            let [right, wrong] =
                [&board, &opposite].map(|board| ok(&format!("solve --keep-lines --format {format}"), board));
            rooktour(&format!("check {path}/board - --keep-lines"), right).says(0, &["ok"]);
            rooktour(&format!("check {path}/board - --keep-lines"), wrong).says(1, &["WRONG", cause]);
        }
    }
    fs::write(format!("{path}/board"), drawn(&[TOP], &[])).unwrap();
    rooktour(&format!("check {path}/board - --keep-lines"), drawn(&[], &[TOP])).says(1, &["WRONG", "is crossed out"]);
    for goal in ["--tour", "--any-start", "--end 0,1"] {
        let tour = ok(&format!("solve --keep-lines --format pzprv3 {goal}"), drawn(&[TOP], &[]));
        rooktour(&format!("check - {goal}"), &tour).says(0, &["the lines are a tour"]);
        rooktour("check -", &tour).says(1, &["incomplete"]);
    }
}

#[test]
fn a_certificate_holds_the_lines() {
    let file = ok(&format!("prove {HALF_SOLVED} --keep-lines -o -"), "");
    rooktour(&format!("verify - {HALF_SOLVED} --keep-lines"), &file)
        .says(0, &["that keeps to its 25 given lines and 1 crossed-out edge"]);
    rooktour(&format!("verify - {HALF_SOLVED}"), &file).says(1, &["another question"]);
    for other in ["[[4,2],[5,2]]", "[[4,3],[6,3]]", "[[4,3],[4,4294967295]]"] {
        rooktour("verify -", file.replacen("[[4,3],[5,3]]", other, 1)).says(1, &["REJECTED"]);
    }
}

#[test]
fn draw_completes_the_lines_or_shows_the_forced_edges() {
    rooktour("draw --keep-lines", drawn(&[TOP], &[])).says(0, &["a circuit of 16 moves"]);
    rooktour("draw", drawn(&[], &[TOP])).says(0, &["crosses are ignored"]);
    let forced = |args: &str, board| rooktour(&format!("draw --forced --format json{args}"), board).json().remove(0);
    let sizes =
        |line: serde_json::Value| ["always", "never", "sometimes"].map(|name| line[name].as_array().unwrap().len());
    assert_eq!(sizes(forced("", drawn(&[], &[]))), [8, 0, 16]);
    assert_eq!(sizes(forced("", fixture("tour.txt").into())), [34, 16, 0]);
    assert!(
        forced(" --keep-lines", drawn(&[], &[TOP]))["never"].as_array().unwrap().contains(&json!([[1, 0], [2, 0]]))
    );
    assert_eq!(forced("", drawn(&[], &[]))["shares"][0], json!({"edge": [[0, 0], [1, 0]], "share": 1.0}));
    rooktour("draw --forced", drawn(&[], &[])).says(0, &["─o 6 o─", "in 60% to 70%"]);
    assert_eq!(forced("", b"3 3 0 0 0".into())["verdict"], "unsolvable");
    rooktour("draw --forced", "...\n...\n").says(0, &["only one circuit", "·───·───·", "×"]);
    roxmltree::Document::parse(&ok("draw --forced -o -", drawn(&[], &[]))).unwrap();
    rooktour("draw --forced --timeout 0.000001 --format json", "300 300 0 0 0").says(3, &["out of time"]);
    rooktour("draw --format json", "..\n..\n").says(2, &["--forced"]);
}
