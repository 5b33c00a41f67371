//! `compare`, with outside programs that behave and that do not.
#![cfg(unix)]

use crate::support::{Launch, Run, command, rooktour, scratch};

fn against(program: &str, flags: &str) -> Run {
    let args = format!("compare fixtures/formats/puzzle.in --engines auto {flags}");
    command(args.trim_end()).args(["--with", program]).run()
}

#[test]
fn engines_side_by_side() {
    rooktour("compare fixtures/sample.in --runs 3", "")
        .says(0, &["backtrack", "nodes", "median", "5 of 5", "time limit is 10 s"]);
    let lines = rooktour("compare fixtures/sample.in --format json --runs 3", "").json();
    assert_eq!(lines.len(), 5 * 3 + 1);
    assert!(lines[1]["contender"] == "sat" && lines[1]["verdict"] == "unsolvable" && lines[1]["runs"] == 3);
    let [least, median, most] = ["min_seconds", "seconds", "max_seconds"].map(|time| lines[1][time].as_f64().unwrap());
    assert!(0.0 < least && least <= median && median <= most);
    assert!(lines[15]["summary"][2]["decided"] == 5 && lines[15]["summary"][0]["ratio"] == 1.0);
}

#[test]
fn exit_3_only_if_nobody_decides() {
    let hopeless = "30 30 2 1 0\n0 0\n29 29\n";
    rooktour("compare --engines sat-plain,auto --timeout 0.1", hopeless).says(0, &["unknown", "0 of 1"]);
    rooktour("compare --engines sat-plain --timeout 0.1", hopeless).says(3, &["out of time"]);
}

#[test]
fn outside_answers_are_judged() {
    against(&format!("mine='{}' solve", env!("CARGO_BIN_EXE_rooktour")), "").says(0, &["mine", "starting a process"]);
    against("x=echo UNKNOWN; exit 3", "").says(0, &["gave up"]);
    against("x=echo NO SOLUTION", "").says(1, &["DISAGREEMENT"]);
    against("x=echo NNN", "").says(1, &["wrong answer: move 1"]);
    against("x=echo hello there", "").says(1, &["garbage", "hello there"]);
    against("x=true", "").says(1, &["printed nothing"]);
    against("x=echo oops >&2; exit 7", "").says(1, &["crashed", "7", "oops"]);
    against("x=yes", "--timeout 0.3").says(0, &["out of time"]);
}

#[test]
fn a_name_stays_text_in_csv_json_and_svg() {
    let (_folder, path) = scratch();
    let name = "@<b>&\"x\",\ny";
    let program = format!("{name}=echo UNKNOWN");
    let sheet = against(&program, &format!("--format csv --plot {path}/plot.svg")).out;
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(sheet.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[1][3]), (2, &*format!("'{name}")));
    assert_eq!(against(&program, "--format json").json()[1]["contender"], name);
    let svg = std::fs::read_to_string(format!("{path}/plot.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text().is_some_and(|text| text.starts_with("@<b>&\"x\","))));
}
