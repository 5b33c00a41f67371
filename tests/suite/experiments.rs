//! Tests of the tools for experiments: sweeps, in which `compare` generates boards for each combination of parameters;
//! saving the boards on which a program fails; and `shrink --with`, which makes such a board smaller.
#![cfg(unix)]

use std::fs;

use crate::support::shapes::parse;
use crate::support::{Launch, Run, command, ok, rooktour, scratch};

const SWEEP: &str = "compare --family scattered --size 4x6,8x8 --blocked 5,12.5 --count 3 --seed 7 --engines auto,sat";

fn with(args: &str, program: &str) -> Run {
    command(args).args(["--with", program]).run()
}

#[test]
fn a_sweep_has_a_row_for_each_combination_and_every_board_can_be_made_again() {
    let table = ok(SWEEP, "");
    assert_eq!(table.lines().filter(|line| line.starts_with("4x6 ") || line.starts_with("8x8 ")).count(), 4);
    let mut records = rooktour(&format!("{SWEEP} --format json"), "").json();
    let combinations = records.pop().unwrap()["combinations"].clone();
    assert_eq!(records.len(), 4 * 3 * 2);
    for (combination, records) in combinations.as_array().unwrap().iter().zip(records.chunks(6)) {
        let solvable = records.iter().filter(|record| record["verdict"] == "solvable").count();
        assert!(combination["solvable"] == solvable / 2 && combination["blocked"] == records[0]["blocked"]);
        let mut times: Vec<f64> = records.iter().step_by(2).map(|record| record["seconds"].as_f64().unwrap()).collect();
        times.sort_by(f64::total_cmp);
        let auto = &combination["contenders"][0];
        assert!(auto["median_seconds"] == times[1] && auto["worst_seconds"] == times[2] && auto["timeouts"] == 0);
        let last = &records[5];
        assert!(last["family"] == "scattered" && last["seed"] == 9);
        let board = ok(last["source"].as_str().unwrap().strip_prefix("rooktour ").unwrap(), "");
        assert_eq!(rooktour("compare --engines sat --format json", board).json()[0]["steps"], last["steps"]);
    }
}

#[test]
fn a_record_names_its_file() {
    let records = rooktour("compare fixtures/sample.in - --engines auto --format json", "2 2 0 0 0\n").json();
    assert!(records[4]["source"] == "fixtures/sample.in" && records[4]["board_in_source"] == 5);
    assert!(
        records[5]["source"] == "standard input" && records[5]["board_in_source"] == 1 && records[5]["seed"].is_null()
    );
}

#[test]
fn time_outs_are_counted_and_plotted() {
    let (_folder, path) = scratch();
    let args = format!("compare --family open --size 2x2,3x3 --count 2 --engines auto --plot {path}/plot.svg");
    let run = with(&args, "<b>=echo UNKNOWN");
    let row = run.says(0, &[]).out.lines().find(|line| line.starts_with("3x3")).unwrap();
    assert!(row.contains(" 0% |") && row.contains(">10.0 s") && row.ends_with(" 2"), "{row}");
    let svg = fs::read_to_string(format!("{path}/plot.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let has = |label| document.descendants().any(|node| node.text() == Some(label));
    assert!(["<b>", "3x3", "time limit"].into_iter().all(has) && !svg.contains("NaN") && !svg.contains("inf"));
}

#[test]
fn a_sweep_refuses_flags_that_do_not_fit() {
    rooktour("compare --family open --size 4x4 --blocked 5", "").says(2, &["--blocked does not apply"]);
    rooktour("compare --family maze --size 4x4", "").says(2, &["mazes"]);
    rooktour("compare --family open", "").says(2, &["--size"]);
    rooktour("compare --size 4x4", "").says(2, &["--family"]);
    rooktour("compare fixtures/sample.in --family open --size 4x4", "").says(2, &["cannot be used with"]);
    rooktour("compare --family sealed --size 4x10,3x3 --count 1", "").says(2, &["4x10 ", "at least 4x10"]);
}

#[test]
fn a_failure_is_saved_and_shrinks() {
    let (_folder, path) = scratch();
    let args = format!("compare fixtures/sample.in --engines auto --save-failures {path}/new/bad");
    with(&args, "../x=echo NO SOLUTION").says(1, &["saved as"]);
    assert_eq!(fs::read_dir(format!("{path}/new/bad")).unwrap().count(), 4);
    let saved = format!("{path}/new/bad/board-5-___x.in");
    assert_eq!(parse(fs::read(&saved).unwrap()), parse(fs::read("fixtures/sample.in").unwrap())[4..]);

    let small = with(&format!("shrink {saved} --to grid"), "echo NO SOLUTION");
    assert_eq!(small.says(0, &["from 8x8", "there is a circuit"]).out, "..\n..\n");
    // It must not slip from one crash into another.
    let picky = "read rows cols rest; if [ $rows -ge 3 ]; then exit 7; else exit 8; fi";
    assert_eq!(parse(&with(&format!("shrink {saved}"), picky).says(0, &["7"]).out)[0].rows(), 3);
}

#[test]
fn a_board_shrinks_while_a_program_stays_slow() {
    let slow = "read rows cols rest; if [ $rows -ge 3 ] && [ $cols -ge 2 ]; then sleep 86400; fi; echo UNKNOWN";
    let args = "shrink fixtures/formats/puzzle.in --slower-than 0.3";
    let small = parse(&with(args, slow).says(0, &["takes over 300 ms"]).out).remove(0);
    assert_eq!((small.rows(), small.cols(), small.open_count()), (3, 2, 1));
    with(&args.replace("0.3", "600"), "echo UNKNOWN").says(1, &["is left out", "no board makes the program slow"]);
    with(&format!("{args} --timeout 0.1"), slow).says(3, &["out of time"]);
    with(args, "./no-such-solver").says(2, &["cannot run"]);
    rooktour(args, "").says(2, &["--with"]);
}

#[test]
fn a_board_shrinks_while_it_stays_hard_for_an_engine() {
    let args = "shrink fixtures/hard/backtrack-12x12.txt --against backtrack --min-steps";
    let small = ok(&format!("{args} 20000"), "");
    let record = &rooktour("compare --engines backtrack --format json", &small).json()[0];
    assert!(record["steps"].as_u64() >= Some(20_000) && parse(&small)[0].open_count() < 100, "{record}");
    rooktour("shrink --against sat --min-steps 1000000", &small).says(1, &["is decided by sat in only", "is left out"]);
    rooktour("shrink --min-steps 9", &small).says(2, &["--against"]);
}

#[test]
fn shrinking_needs_a_program_that_runs_and_fails() {
    let args = "shrink fixtures/formats/puzzle.in";
    with(args, &format!("'{}' solve", env!("CARGO_BIN_EXE_rooktour"))).says(1, &["nothing to shrink"]);
    with(args, "./no-such-solver").says(2, &["cannot run"]);
    with(args, "mine=./solver").says(2, &["without NAME="]);
    with(&format!("{args} --run-timeout 0.1"), "sleep 86400").says(3, &["out of time"]);
}

#[test]
fn a_sweep_shows_the_real_density_beside_that_asked_for() {
    let (_folder, path) = scratch();
    let args = "compare --family scattered --size 10x10 --blocked 1,2,3 --count 2 --engines auto";
    let table = ok(&format!("{args} --plot {path}/plot.svg"), "");
    let rows = table.lines().filter(|line| line.starts_with("10x10"));
    let shares: Vec<Vec<_>> = rows.map(|row| row.split_whitespace().skip(1).take(2).collect()).collect();
    assert_eq!(shares, [["1%", "0.0%"], ["2%", "2.0%"], ["3%", "2.0%"]]);
    let svg = fs::read_to_string(format!("{path}/plot.svg")).unwrap();
    assert_eq!([">3%<", ">0.0%<", ">2.0%<"].map(|label| svg.matches(label).count()), [1, 1, 2]);

    let mut records = rooktour(&format!("{args} --format json"), "").json();
    assert_eq!(records.pop().unwrap()["combinations"][2]["real_blocked"], 2.0);
    for record in records {
        let board = parse(ok(record["source"].as_str().unwrap().strip_prefix("rooktour ").unwrap(), "")).remove(0);
        assert_eq!(record["real_blocked"], (100 - board.open_count()) as f64);
    }
}

#[test]
fn csv_has_every_time_as_a_plain_decimal() {
    let csv = ok("compare --family open --size 1x1,3x3 --count 20 --format csv", "");
    let times: Vec<&str> = csv.lines().skip(1).flat_map(|row| row.split(',').skip(5).take(3)).collect();
    assert!(times.len() == 360 && times.iter().all(|time| time.parse::<f64>().is_ok() && !time.contains('e')), "{csv}");
}

#[test]
fn a_sweep_shows_the_solvable_share_and_records_the_reason() {
    let (_folder, path) = scratch();
    let args =
        format!("compare --family open --size 2x2,3x3 --count 1 --engines auto --format json --plot {path}/a.svg");
    let records = rooktour(&args, "").json();
    assert!(records[0]["reason"].is_null() && records[1]["reason"] == "colour-count");
    let svg = fs::read_to_string(format!("{path}/a.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let curve = document.descendants().find(|node| node.attribute("class") == Some("solvable")).unwrap();
    let heights = curve.attribute("points").unwrap().split_whitespace().map(|point| point.split_once(',').unwrap().1);
    for (height, label) in heights.zip(["100%", "0%"]) {
        let label = document.descendants().find(|node| node.is_element() && node.text() == Some(label)).unwrap();
        assert!((label.attribute("y").unwrap().parse::<f64>().unwrap() - height.parse::<f64>().unwrap()).abs() < 5.0);
    }
}

#[test]
fn a_program_with_no_name_is_named_by_its_command() {
    let name = |program| {
        with("compare fixtures/sample.in --engines auto --format json", program).json()[1]["contender"].clone()
    };
    assert!(name("echo UNKNOWN") == "echo UNKNOWN" && name("my own=A=1 echo UNKNOWN") == "my own");
    with("compare fixtures/sample.in --engines auto", "./solver --depth=3").says(1, &["is taken as a name"]);
}
