//! `prove`, `verify` and `cnf`.

use std::collections::HashSet;
use std::fs;

use rooktour::internal::Random;
use rooktour::internal::certificate::{Certificate, Flaw, verify};
use rooktour::internal::format::Format;
use rooktour::internal::study::count::{BigUint, count_by_frontier};
use rooktour::internal::study::generate::Family;
use rooktour::internal::study::prove::prove;
use rooktour::{Board, Options, Square};
use serde_json::{Value, json};
use varisat::{Lit, Solver};

use crate::support::boards::{self, GALLERY, assorted, gallery, generate, hung, is_solvable, load, subtle, written};
use crate::support::{fixture, ok, rooktour, scratch};

fn certificate(board: &Board) -> Option<Certificate> {
    prove(board, &Options::default()).unwrap()
}

#[test]
fn exactly_the_unsolvable_boards_get_certificates() {
    let hard = ["hard/knot-12x12.txt", "hard/knot-20x20.txt", "hard/knot-30x30.txt"].map(load);
    for board in assorted(300, 12).chain(subtle(100, 12, 12)).chain(hard) {
        match certificate(&board) {
            Some(certificate) => assert!(verify(&certificate).unwrap().same_squares(&board)),
            None => assert!(is_solvable(&board, &Options::default())),
        }
    }
}

/// This file is never to be written again: every later release must open it as it is.
#[test]
fn a_version_1_file_still_verifies() {
    let boards = written(&GALLERY.map(gallery), Format::Grid);
    assert_eq!(ok("verify fixtures/gallery-v1.cert -", boards).matches("verified").count(), GALLERY.len());
}

#[test]
fn its_size_follows_the_argument() {
    let buried = hung(&Board::new(400, 400, []).unwrap(), &gallery("search"));
    for board in [buried, generate(Family::Mutilated, 500, 500, 0)] {
        assert!(serde_json::to_string(&certificate(&board)).unwrap().len() < 8000);
    }
}

/// Changes one random place in some JSON.
fn corrupt(value: &mut Value, random: &mut Random) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let (index, other) = (random.below(items.len()), random.below(items.len()));
            match random.below(9) {
                0 => _ = items.remove(index),
                1 => items.push(items[index].clone()),
                2 => items.swap(index, other),
                3 => items.truncate(index),
                _ => corrupt(&mut items[index], random),
            }
        }
        Value::Object(fields) => {
            let index = random.below(fields.len());
            fields.values_mut().skip(index).take(1).for_each(|field| corrupt(field, random));
        }
        Value::Number(number) => {
            let old = number.as_i64().unwrap();
            *value = [old + 1, old - 1, old + 2, -old, 0, i32::MIN.into(), u32::MAX.into()][random.below(7)].into();
        }
        Value::String(text) => *text = ["white", "black", "leaves", "too-few-squares"][random.below(4)].into(),
        _ => {}
    }
}

#[test]
fn no_corruption_is_accepted_for_a_solvable_board() {
    let mut random = Random::new(8);
    let mut tried_on_solvable = 0;
    for board in
        subtle(12, 8, 9).chain(GALLERY[1..].iter().map(|kind| gallery(kind))).filter(|board| board.rows() <= 10)
    {
        let Some(honest) = certificate(&board) else { continue };
        for _ in 0..1000 {
            // Move the proof to a board that differs in two squares, then try to make it fit.
            let mut pick =
                || Square::new(random.below(board.cols() as usize) as u32, random.below(board.rows() as usize) as u32);
            let other = if pick().x % 4 == 0 { board.clone() } else { boards::toggled(&board, &[pick(), pick()]) };
            let mut json = serde_json::to_value(Certificate { runs: runs(&other), ..honest.clone() }).unwrap();
            (0..random.below(4)).for_each(|_| corrupt(&mut json, &mut random));
            let Ok(forged) = serde_json::from_value::<Certificate>(json) else { continue };
            tried_on_solvable +=
                usize::from(forged.board().is_some_and(|board| is_solvable(&board, &Options::default())));
            if let Ok(claimed) = verify(&forged) {
                assert_eq!(count_by_frontier(&claimed, usize::MAX), Ok(BigUint::ZERO), "{forged:?}");
            }
        }
    }
    assert!(tried_on_solvable > 200, "{tried_on_solvable}");
}

fn runs(board: &Board) -> Vec<u32> {
    let mut runs = vec![0];
    for square in boards::squares(board.rows(), board.cols()) {
        if board.is_open(square) != (runs.len() % 2 == 1) {
            runs.push(0);
        }
        *runs.last_mut().unwrap() += 1;
    }
    runs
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
    rooktour("verify -", good.replace("\"version\":1", "\"version\":2")).says(2, &["version 2"]);
    for foreign in ["", "{}", &fixture("sample.in")] {
        rooktour("verify -", foreign).says(2, &["not a rooktour certificate"]);
    }
}

#[test]
fn a_short_certificate_cannot_ask_for_a_huge_formula() {
    let lemmas = vec![
        json!({"kind": "balance", "region": [[0, 0, 20_000, 1]], "colour": "white", "at_most": 10_000, "groups": []});
        500
    ];
    let forged = json!({"rows": 2, "cols": 20_000, "runs": [40_000], "window": [], "lemmas": lemmas, "proof": [[]]});
    assert_eq!(verify(&serde_json::from_value(forged).unwrap()), Err(Flaw::TooLarge));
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
