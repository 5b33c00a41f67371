//! Tests of `explain`, which says why a board has no route, and of `repair`, which edits the board until it has one, by
//! running the binary.

use rooktour::Format;
use serde_json::{Value, json};

use crate::support::shapes::{GALLERY, build, gallery, parse, written};
use crate::support::{brute, fixture, ok, rooktour, scratch};

#[test]
fn explain_names_the_reason_of_each_board_of_the_gallery() {
    let boards = GALLERY.map(|kind| fixture(&format!("gallery/{kind}.txt"))).join("\n");
    let lines = rooktour("explain --format json", &boards).says(0, &[]).json();
    assert_eq!(lines.iter().map(|line| line["reason"].as_str().unwrap()).collect::<Vec<_>>(), GALLERY);
    assert_eq!(ok("explain", boards).matches(": NO SOLUTION. ").count(), GALLERY.len());
}

#[test]
fn explain_numbers_its_steps_and_ends_by_pointing_to_repair() {
    let text = ok("explain fixtures/hard/knot-12x12.txt", "");
    assert!(text.contains("\n 1. Forced: ") && text.replace("\n   ", "").contains("So there is no circuit."), "{text}");
    assert!(text.trim_end().lines().last().unwrap().contains("rooktour repair"));
    assert!(!ok("explain", "..\n..\n").contains("repair"));
}

#[test]
fn repair_is_offered_once_after_the_first_unsolvable_board_for_any_number_of_jobs() {
    // The knot takes longest, so with several jobs the boards after it are explained first.
    let boards = format!("..\n..\n\n{}\n{}", fixture("hard/knot-12x12.txt"), "...\n...\n...\n\n".repeat(200));
    for jobs in [1, 4] {
        let text = ok(&format!("explain --jobs {jobs}"), &boards);
        let (before, after) = text.split_once("rooktour repair").unwrap();
        assert!(before.contains("Board 2: ") && !before.contains("Board 3: "), "{before}");
        assert!(after.contains("Board 202: ") && !after.contains("rooktour repair"));
    }
}

#[test]
fn a_single_step_is_drawn_with_its_legend_and_no_prose() {
    let (_folder, path) = scratch();
    let args = |board: &str, step: usize| format!("explain fixtures/{board}.txt --svg {path}/a.svg --step {step}");
    let drawn = |board, step| {
        ok(&args(board, step), "");
        let svg = std::fs::read_to_string(format!("{path}/a.svg")).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(document.descendants().filter(|node| node.has_tag_name("g")).count(), 1);
        assert!(!svg.contains("NO SOLUTION") && !svg.contains("Forced"));
        svg
    };
    let knot = parse(fixture("hard/knot-12x12.txt")).remove(0);
    let steps = rooktour::explain(&knot, &rooktour::Options::default()).steps().len();
    let [first, last] = [1, steps].map(|step| drawn("hard/knot-12x12", step));
    assert!(!first.contains(">used, known<") && last.contains(">used, known<"));
    rooktour(&args("hard/knot-12x12", steps + 1), "").says(2, &[&format!("has {steps} steps")]);
    assert!(drawn("gallery/dead-end", 1).contains(">the dead end<"));
    rooktour(&args("gallery/dead-end", 2), "").says(2, &["no step 2", "has 1 step"]);
    rooktour("explain --step 1", "..\n..\n").says(2, &["--svg"]);
}

#[test]
fn every_board_of_the_gallery_is_repaired_into_one_with_a_circuit() {
    let boards = written(&GALLERY.map(gallery), Format::Contest);
    let (printed, lines) =
        (rooktour("repair --budget 0.05", &boards), rooktour("repair --budget 0.05 --format json", &boards));
    let repaired = parse(&printed.says(0, &["board 1: ", " (the fewest possible) "]).out);
    assert_eq!(repaired.len(), GALLERY.len());
    for (board, line) in repaired.iter().zip(lines.says(0, &[]).json()) {
        brute::assert_circuit(board, line["moves"].as_str().unwrap());
        let changed = ["block", "open"].map(|name| line[name].as_array().unwrap().len());
        assert!(line["edits"] == changed[0] + changed[1] && line["edits"] != 0);
        assert_eq!(line["optimal"], line["edits"] == line["lower_bound"]);
    }
}

#[test]
fn a_solvable_board_takes_no_edit_and_a_hopeless_one_is_status_1() {
    let lines = rooktour("repair --format json --only open", "..\n..\n\n...\n...\n...\n")
        .says(1, &["board 2: the allowed edits cannot"])
        .json();
    let unchanged = json!({
        "board": 1, "edits": 0, "lower_bound": 0, "optimal": true, "block": [], "open": [], "start": [0, 0], "moves": "ESWN",
    });
    assert_eq!((&lines[0], &lines[1]["edits"]), (&unchanged, &Value::Null));
    assert_eq!(rooktour("repair", "....\n").says(1, &["board 1: the allowed edits cannot"]).out, "");
}

#[test]
fn a_start_that_is_blocked_moves_unless_it_is_kept() {
    let board = "+.#...\n..#...\n";
    let [moved, kept] =
        ["", " --keep-start"].map(|flag| rooktour(&format!("repair --only block --format json{flag}"), board).json());
    assert_eq!((&moved[0]["start"], &moved[0]["edits"]), (&json!([3, 0]), &json!(4)));
    assert_eq!((&kept[0]["start"], &kept[0]["edits"]), (&json!([0, 0]), &json!(6)));
}

#[test]
fn repair_says_fewest_only_when_proven_and_is_status_3_out_of_time() {
    let rooms = written(&[build(90, 90, |at| at.x < 30 && at.y < 30 || at.x >= 50 && at.y >= 50)], Format::Grid);
    let out_of_budget = rooktour("repair --budget 0.01", &rooms);
    assert!(!out_of_budget.says(0, &["any repair needs at least 2"]).err.contains("fewest"));
    rooktour("repair --budget 1e9 --timeout 0.3", &rooms).says(3, &["out of time"]);
}

#[test]
fn a_repair_that_is_cut_short_is_a_good_one_or_none() {
    let board = ok("generate scattered --size 400x400", "");
    for seconds in [0.001, 0.02, 0.1, 0.3] {
        let run = rooktour(&format!("repair --timeout {seconds} --format json"), &board);
        match run.json()[0]["edits"].as_u64() {
            Some(edits) => assert!(edits < 400, "{edits}"),
            None => _ = run.says(3, &["out of time before any repair was found"]),
        }
    }
}

#[test]
fn a_region_that_is_not_its_whole_rectangle_is_told_exactly() {
    let (_folder, path) = scratch();
    std::fs::write(format!("{path}/no"), "NO SOLUTION\n").unwrap();
    let board = ok("generate gates --size 12x14 --pockets 2", "");
    for args in ["explain".into(), format!("check - {path}/no")] {
        rooktour(&args, &board)
            .says(0, &["squares in the rectangle (8, 0) to (13, 11) other than ", "(8, 5) to (9, 6)"]);
    }
}

/// Memory is limited to less than the output would take if it were built first.
#[cfg(target_os = "linux")]
#[test]
fn long_output_is_not_held_whole() {
    use crate::support::{Launch, program};

    let (_folder, path) = scratch();
    std::fs::write(format!("{path}/open"), "500 500 0 0 0\n").unwrap();
    let comb = build(400, 400, |at| at.x < 2 || at.y % 3 != 2 && at.y < 399);
    std::fs::write(format!("{path}/comb"), written(&[comb], Format::Grid)).unwrap();
    let strips = build(700, 700, |at| at.y % 3 != 2);
    std::fs::write(format!("{path}/strips"), written(&[strips], Format::Grid)).unwrap();
    for args in [
        "cnf open --no-lemmas",
        "draw --forced comb --timeout 1 --format json",
        "repair strips --only block --format json",
    ] {
        let line = format!("ulimit -d 60000; '{}' {args} | wc -c", env!("CARGO_BIN_EXE_rooktour"));
        let run = program("sh").args(["-c", &line]).current_dir(&path).run();
        assert!(run.out.trim().parse::<usize>().unwrap() > 3_000_000, "{args}: {run:?}");
    }
}
