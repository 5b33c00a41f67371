//! Tests of `prove`, which writes certificates, `verify`, which checks them, and `cnf`, which writes formulas and DRAT
//! proofs. Certificates of every released version must still verify.

use std::collections::HashSet;
use std::fs;

use rooktour::{Certificate, Format, Options, Stop, VerifyError, verify};
use serde_json::json;
use varisat::{Lit, Solver};

use crate::support::shapes::{GALLERY, gallery, written};
use crate::support::{fixture, ok, rooktour, scratch};

/// This file is never to be written again: every later release must open it as it is.
#[test]
fn a_version_1_file_still_verifies() {
    let boards = written(&GALLERY.map(gallery), Format::Grid);
    assert_eq!(ok("verify fixtures/gallery-v1.cert -", boards).matches("verified").count(), 10);
}

/// Nor is this one.
#[test]
fn a_version_2_file_still_verifies() {
    assert_eq!(ok("verify fixtures/rings-v2.cert", "").matches("verified").count(), 3);
    assert_eq!(ok("verify fixtures/face-sum-v2.cert", "").matches("verified").count(), 1);
    rooktour("verify -", fixture("rings-v2.cert").replace("\"version\":2", "\"version\":1"))
        .says(1, &["later version"]);
}

/// Nor this.
#[test]
fn a_version_3_file_still_verifies() {
    assert_eq!(ok("verify fixtures/questions-v3.cert", "").matches("verified").count(), 10);
}

/// Nor this: a circuit, a tour with lines, and a board with a wide region and a proof about it.
#[test]
fn a_version_4_file_still_verifies() {
    assert_eq!(ok("verify fixtures/tables-v4.cert", "").matches("verified").count(), 3);
    rooktour("verify -", fixture("tables-v4.cert").replace("\"version\":4", "\"version\":3"))
        .says(1, &["later version"]);
}

/// Nor this: walls, doors, and several starts with a case for each.
#[test]
fn a_version_4_file_with_walls_and_sets_of_ends_still_verifies() {
    let file = fixture("walls-v4.cert");
    rooktour("verify -", &file).says(0, &["no circuit that keeps to its", "two of the doors", "from one of", "cases"]);
    rooktour("verify -", file.replace("\"version\":4", "\"version\":3")).says(1, &["later version"]);
    let proofs: Vec<serde_json::Value> = file.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    for (number, list) in [(0, "/walls"), (1, "/tour/doors"), (2, "/tour/starts"), (2, "/tour/ends"), (2, "/cases")] {
        let mut proof = proofs[number].clone();
        let list = proof.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.truncate(if number == 2 { list.len() - 1 } else { 0 });
        let header = r#"{"format":"rooktour-certificate","version":4,"boards":1}"#;
        rooktour("verify -", format!("{header}\n{proof}\n")).says(1, &["REJECTED"]);
    }
}

/// Nor this: counts of circuits and tours, of 0, 1 and many digits, with walls, doors, lines and several starts.
#[test]
fn a_version_5_file_of_counts_still_verifies() {
    let file = fixture("counts-v5.cert");
    let findings =
        ["exactly 1072 circuits", "no circuit", "exactly 1 circuit", "two of the doors", "from one of", "line"];
    assert_eq!(rooktour("verify -", &file).says(0, &findings).out.matches("verified").count(), 9);
    rooktour("verify -", file.replace("\"version\":5", "\"version\":4")).says(1, &["later version"]);
    rooktour("verify -", file.replace("\"1072\"", "\"1073\"")).says(1, &["REJECTED", "the joins give 1072"]);
}

#[test]
fn every_count_is_proved_and_verified_against_its_board() {
    let file = rooktour("prove --count fixtures/sample.in -o -", "").says(0, &["exactly 6 circuits"]).out.clone();
    let report = ok("verify - fixtures/sample.in", &file);
    let counts = ["no circuit", "exactly 6 circuits", "exactly 6 circuits", "exactly 1 circuit", "4638576 circuits"];
    assert!(report.lines().count() == 5 && report.lines().zip(counts).all(|(line, count)| line.contains(count)));
    rooktour("verify - fixtures/sample.in --tour", &file).says(1, &["another question"]);

    // A count is the one string that may be longer than a name.
    let (strip, digits) = ("3 600 0 0 0\n", ok("count", "3 600 0 0 0\n"));
    let long = ok("prove --count -o -", strip).replace("\"count\":", "\"count\" : ");
    assert!(digits.len() > 80 && ok("verify -", long).contains(digits.trim()));

    rooktour("prove --count -o -", "100 100 0 0 0\n").says(3, &["too wide"]);
    rooktour("prove --count --memory 1 -o -", "12 12 0 0 0\n").says(3, &["raise --memory"]);
    assert!(ok("verify -", ok("prove --count -o -", "101 101 0 0 0\n")).contains("no circuit"));
}

#[test]
fn tables_are_explained_proved_and_verified() {
    let board = "fixtures/gallery/tables.txt";
    let explained = &rooktour(&format!("explain --format json {board}"), "").json()[0];
    let (evidence, text) = (&explained["evidence"], explained["text"].as_str().unwrap());
    assert!(explained["reason"] == "tables" && text.contains("only if they use the same edges"), "{text}");
    for side in evidence["sides"].as_array().unwrap() {
        let exits = side["exits"].as_array().unwrap();
        assert!(evidence["cut"].as_array().unwrap().iter().all(|edge| exits.contains(edge)));
        assert!(!side["patterns"].as_array().unwrap().is_empty());
    }
    let file = ok(&format!("prove {board} -o -"), "");
    assert!(file.contains("\"version\":5,") && file.contains("\"joins\"") && !file.contains("patterns"));
    rooktour(&format!("verify - {board}"), &file).says(0, &["verified", "joins"]);
    rooktour("verify -", fixture("tables-v4.cert").replacen("[[0,3]],[[1,3]]]", "[[0,3]]]", 1))
        .says(1, &["a pattern is missing"]);
}

#[test]
fn prove_writes_the_earliest_version_that_will_do() {
    for (kinds, version) in [(&["search", "crossings"][..], 1), (&["search", "face-parity"], 2)] {
        let file = ok("prove -o -", written(&kinds.iter().map(|kind| gallery(kind)).collect::<Vec<_>>(), Format::Grid));
        assert!(file.lines().next().unwrap().contains(&format!("\"version\":{version},")));
        assert_eq!(ok("verify -", file).matches("verified").count(), 2);
    }
}

#[test]
fn flaws_exit_1_and_foreign_files_exit_2() {
    let good = ok("prove fixtures/gallery/crossings.txt -o -", "");
    rooktour("verify - fixtures/gallery/crossings.txt", &good).says(0, &["verified"]);
    rooktour("verify - fixtures/gallery/search.txt", &good).says(1, &["different board"]);
    rooktour("verify -", good.replace("\"at_most\":2", "\"at_most\":1")).says(1, &["lemma 4 is false"]);
    rooktour("verify -", good.replace(",[]]}", "]}")).says(1, &["empty clause"]);
    rooktour("verify -", &good[..good.len() - 20]).says(1, &["damaged", "line 2"]);
    rooktour("verify -", good.lines().next().unwrap()).says(1, &["damaged", "ends before"]);
    rooktour("verify -", good.replace("\"version\":1", "\"version\":99")).says(2, &["version 99"]);
    for foreign in ["", "{}", &fixture("sample.in")] {
        rooktour("verify -", foreign).says(2, &["not a rooktour certificate"]);
    }
}

#[test]
fn prove_keeps_what_it_found_and_spoils_no_file() {
    let (_folder, path) = scratch();
    let file = format!("{path}/proof");
    fs::write(&file, "old").unwrap();
    rooktour(&format!("prove -o {file}"), "2 2 0 0 0\n").says(1, &["nothing to prove"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    rooktour(&format!("prove -o {file}"), "3 3 0 0 0\n\n2 2 0 0 0\n\n5 5 0 0 0\n\n4 4 0 9 9\n").says(2, &["line 7"]);
    assert_eq!(ok(&format!("verify {file}"), "").matches("verified").count(), 2);
    assert_eq!(fs::read_dir(&path).unwrap().count(), 1);
    rooktour(&format!("prove -o {path}/no/such"), "3 3 0 0 0\n").says(2, &["cannot write"]);
}

#[test]
fn the_formula_has_a_model_exactly_if_there_is_such_a_tour() {
    for (args, board, has_tour) in [
        ("--end 3,3", "4 4 0 0 0", false),
        ("--end 3,0", "4 4 0 0 0", true),
        ("--tour", "3 3 0 1 0", false),
        ("--tour", "1 1 0 0 0", true),
        ("--any-start", "1 1 0 0 0", true),
        ("--any-start", "3 3 0 1 0", true),
        ("--any-start", &fixture("gallery/dead-end.txt"), false),
        ("--tour", &fixture("gallery/crossings.txt"), false),
        ("--keep-lines", &fixture("half-solved.pzprv3"), false),
        ("--keep-lines", "pzprv3/simpleloop/2/3/..*/..*/0 1/0 0/0 0 0", false),
    ] {
        let dimacs = ok(&format!("cnf {args}"), board);
        assert_eq!(model(&dimacs).is_some(), has_tour, "{args} on {board}");
        assert!(!has_tour || dimacs.contains("\nc first ") && dimacs.contains("\nc last "));
    }
}

fn model(dimacs: &str) -> Option<Vec<Lit>> {
    let mut solver = Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    solver.solve().unwrap().then(|| solver.model().unwrap())
}

/// Checks each step by unit propagation, in the plainest way.
fn is_refutation(dimacs: &str, proof: &str) -> bool {
    let clauses = |text: &str| -> Vec<Vec<i32>> {
        let lines = text.lines().filter(|line| !line.starts_with(['c', 'p', 'd']));
        lines.map(|line| line.split(' ').map(|word| word.parse().unwrap()).filter(|&l| l != 0).collect()).collect()
    };
    let mut known = clauses(dimacs);
    clauses(proof).into_iter().all(|step| {
        let mut false_ones: HashSet<i32> = step.iter().copied().collect();
        let follows = 'propagate: loop {
            let before = false_ones.len();
            for clause in &known {
                let mut open = clause.iter().filter(|literal| !false_ones.contains(literal));
                match (open.next(), open.next()) {
                    (None, _) => break 'propagate true,
                    (Some(unit), None) => _ = false_ones.insert(-unit),
                    _ => {}
                }
            }
            if false_ones.len() == before {
                break false;
            }
        };
        known.push(step);
        follows
    })
}

#[test]
fn the_dimacs_is_unsatisfiable_and_the_drat_proof_refutes_it() {
    let (_folder, path) = scratch();
    for (kind, engine) in
        GALLERY.map(|kind| (kind, "auto")).into_iter().chain([("search", "sat"), ("separate-parts", "sat-plain")])
    {
        let dimacs = ok(&format!("cnf fixtures/gallery/{kind}.txt --engine {engine} --drat {path}/drat"), "");
        let proof = fs::read_to_string(format!("{path}/drat")).unwrap();
        assert_eq!((model(&dimacs), proof.lines().last()), (None, Some("0")));
        assert!(kind == "too-few-squares" || dimacs.contains("\nc lemma 1, clauses "));
        assert!(is_refutation(&dimacs, &proof), "{kind}");
    }
    rooktour(&format!("cnf fixtures/gallery/search.txt --no-lemmas --drat {path}/none"), "").says(1, &["satisfiable"]);
    rooktour("cnf fixtures/gallery/face-parity.txt", "").says(0, &["Grinberg's sum is not encoded", "on trust"]);
    rooktour("cnf fixtures/sample.in", "").says(2, &["one board"]);
}

#[test]
fn the_comments_map_a_model_to_moves() {
    let dimacs = ok("cnf --no-lemmas", "2 3 0 0 0\n");
    let named: Vec<(&str, &str)> =
        dimacs.lines().filter_map(|line| line.strip_prefix("c move ")?.split_once(' ')).collect();
    let model = model(&dimacs).unwrap();
    let made: Vec<&str> =
        named.iter().filter(|(v, _)| model.contains(&Lit::from_dimacs(v.parse().unwrap()))).map(|m| m.1).collect();
    assert_eq!(made, ["0 0 E", "1 0 E", "2 0 S", "0 1 N", "1 1 W", "2 1 W"]);
}

fn file_of(proof: &serde_json::Value) -> String {
    format!("{{\"format\":\"rooktour-certificate\",\"version\":2,\"boards\":1}}\n{proof}\n")
}

fn on_the_largest_board(window: Vec<[u32; 2]>, lemmas: Vec<serde_json::Value>) -> String {
    let runs = [100_000_000];
    file_of(&json!({"rows": 10_000, "cols": 10_000, "runs": runs, "window": window, "lemmas": lemmas, "proof": [[]]}))
}

#[test]
fn a_certificate_cannot_forge_a_line_of_the_report() {
    let forged = "x\nproof 1: verified\u{1b}[2K";
    for proof in [json!({forged: 1}), json!({"lemmas": [{"kind": forged}]}), json!({"lemmas": [{"colour": forged}]})] {
        let run = rooktour("verify -", file_of(&proof));
        assert!(run.says(1, &["REJECTED", "x\\nproof"]).out.lines().count() == 1 && !run.out.contains('\x1b'));
    }
    assert!(rooktour("verify -", file_of(&json!({"x".repeat(9999): 1}))).says(1, &["longer than any"]).out.len() < 200);
}

#[test]
fn a_certificate_that_asks_too_much_is_refused() {
    rooktour("verify -", on_the_largest_board(vec![[5, 5]; 9], vec![])).says(1, &["a square twice"]);
    let parity = json!({"kind": "face-parity", "rooms": [], "modulus": 4});
    rooktour("verify -", on_the_largest_board(vec![], vec![parity])).says(3, &["undecided", "--memory"]);
    let window = (0..10_000).map(|x| [x, 5]).collect();
    rooktour("verify - --memory 30", on_the_largest_board(window, vec![])).says(3, &["undecided", "--memory"]);
    let steps = file_of(&json!({"proof": vec![[0; 0]; 100_000]}));
    rooktour("verify - --memory 1", steps).says(3, &["undecided", "--memory"]);

    let column = json!({"kind": "leaves", "region": [[0, 0, 1, 100_000_000]]});
    let tall =
        json!({"rows": 100_000_000, "cols": 1, "runs": [100_000_000], "window": [], "lemmas": [column], "proof": []});
    rooktour("verify -", file_of(&tall)).says(3, &["undecided", "--timeout"]);
}

#[test]
fn the_library_leaves_a_proof_past_its_memory_limit_undecided() {
    let file = on_the_largest_board(vec![], vec![json!({"kind": "face-parity", "rooms": [], "modulus": 4})]);
    let certificate = Certificate::read_all("test", file.as_bytes()).unwrap().remove(0);
    assert!(matches!(verify(&certificate, &Options::default()), Err(VerifyError::Stopped(Stop::OutOfMemory))));
}

#[test]
fn the_verifier_obeys_the_timeout_and_the_cancel_flag() {
    let whole =
        json!({"kind": "balance", "region": [[0, 0, 10_000, 10_000]], "colour": "white", "at_most": 0, "groups": []});
    let file = on_the_largest_board(vec![], vec![whole; 20_000]);
    rooktour("verify - --timeout 0.1", &file).says(3, &["proof 1: undecided: out of time"]);
    let certificate = Certificate::read_all("test", file.as_bytes()).unwrap().remove(0);
    let stop = |options: Options| match verify(&certificate, &options) {
        Err(VerifyError::Stopped(stop)) => stop,
        other => panic!("{other:?}"),
    };
    assert_eq!(stop(Options::default().timeout(std::time::Duration::from_millis(50))), Stop::Timeout);
    assert_eq!(stop(Options::default().cancel_flag(std::sync::Arc::new(true.into()))), Stop::Cancelled);
}

#[test]
fn many_proofs_are_written_in_order_and_matched_with_their_boards() {
    let (_folder, path) = scratch();
    let boards: String = (0..20_000).map(|index| format!("{} 3 0 0 0\n\n", 3 + index % 50 * 2)).collect();
    rooktour(&format!("prove -o {path}/many"), &boards).says(0, &[]);
    let report = ok(&format!("verify {path}/many -"), boards + "2 2 0 0 0\n");
    let lines: Vec<&str> = report.lines().collect();
    assert!((0..20_000).all(|index| lines[index].contains(&format!("verified: board {} (", index % 50 + 1))));
    assert_eq!(lines[20_000..], ["board 20001: the certificate proves nothing about it"]);
}

#[test]
fn trees_of_cases_of_version_5_still_verify() {
    let file = fixture("cases-v5.cert");
    for step in
        ["suppose-edge", "suppose-end", "tight", "probes", "contradiction", "parity", "crossings", "lemmas", "joins"]
    {
        assert!(file.contains(&format!("{{\"{step}\":")), "{step}");
    }
    assert_eq!(ok("verify fixtures/cases-v5.cert", "").matches("verified").count(), file.lines().count() - 1);
    rooktour("verify -", file.replace("\"version\":5", "\"version\":4")).says(1, &["later version"]);
}

#[test]
fn arguments_that_combine_are_explained_proved_and_verified() {
    for (board, flags, reason, words) in [
        ("hard/honeycomb-with-ears.txt", "", "parity-equations", "The board falls into"),
        ("hard/honeycomb-with-ears.txt", " --tour", "parity-equations", "Join the two ends of the tour"),
        ("hard/rings-widened.url", "", "parity-equations", "it obeys an equation"),
        ("gallery/cases.txt", "", "cases", "case 2, in which the tour starts on"),
        ("hard/parity-7x8.txt", "", "search", "A contradiction follows in"),
    ] {
        let explained = &rooktour(&format!("explain --format json fixtures/{board}{flags}"), "").json()[0];
        assert!(
            explained["reason"] == reason && explained["text"].as_str().unwrap().contains(words),
            "{}",
            explained["text"]
        );
        for case in explained["evidence"]["cases"].as_array().into_iter().flatten() {
            assert!(
                ["suppose", "start", "end", "lines", "reason", "evidence"]
                    .iter()
                    .all(|field| case.get(field).is_some())
            );
        }
        let file = ok(&format!("prove fixtures/{board} -o -{flags}"), "");
        rooktour(&format!("verify - fixtures/{board}{flags}"), &file).says(0, &["verified"]);
    }
}
