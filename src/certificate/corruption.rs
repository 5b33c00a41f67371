//! Fuzz tests of the verifier. Each test corrupts valid proofs at random. A proof claims that its board has exactly n
//! routes, where n can be 0. If a corrupted proof makes a false claim, the verifier must reject the proof.

use num_bigint::BigUint;
use serde_json::Value;

use super::{Limits, Proof, Question};
use crate::argument::{Argument, Reason};
use crate::board::{Board, Square};
use crate::proof::{certify, prove, prove_count};
use crate::random::Random;
use crate::run::Options;
use crate::tables::Plan;
use crate::testing::*;

/// The board that a proof is about. Returns `None` if the proof is malformed, or if it lists the same edge as both
/// required and forbidden.
fn board_of(proof: &Proof) -> Option<Board> {
    let (question, square) = (Question::of_proof(proof)?, |&[x, y]: &[u32; 2]| Square::new(x, y));
    let edges = |edges: &[[[u32; 2]; 2]]| edges.iter().map(|edge| edge.each_ref().map(square)).collect::<Vec<_>>();
    let board = build(proof.rows, proof.cols, |at| question.is_open([at.x, at.y])).with_walls(edges(&proof.walls));
    let board = board.unwrap().with_lines(edges(&proof.lines), edges(&proof.crosses)).ok()?;
    let posed = match &proof.tour {
        None => Ok(board),
        Some(tour) if !tour.doors.is_empty() => board.with_doors(tour.doors.iter().map(square)),
        Some(tour) => board.with_ends(
            tour.start.iter().chain(&tour.starts).map(square),
            tour.end.iter().chain(&tour.ends).map(square),
        ),
    };
    Some(posed.unwrap())
}

/// Makes one random change somewhere in a JSON value.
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
        Value::String(text) if text.starts_with(|first: char| first.is_ascii_digit()) => {
            *text = random.below(4).to_string();
        }
        Value::String(text) => *text = ["white", "black", "leaves", "too-few-squares"][random.below(4)].into(),
        _ => {}
    }
}

/// Copies the proof `honest`, keeping its reasoning but usually altering its board. At most one of these changes is
/// made:
///
/// - Two squares are toggled between open and blocked.
/// - The goal (circuit or tour) or the tour's ends are changed.
/// - All walls are removed, and no edge is required or forbidden any more.
fn with_altered_board(honest: &Proof, board: &Board, random: &mut Random) -> Proof {
    let mut forged = honest.clone();
    match random.below(8) {
        0 | 1 => {}
        2 => forged.tour = Proof::about(&with_any_goal(board, random.below(5), random)).tour,
        3 => forged.tour = Proof::about(&with_any_places(board.clone(), random)).tour,
        4 => (forged.walls, forged.lines, forged.crosses) = Default::default(),
        _ => {
            let flipped = [(); 2].map(|()| board.square(random.below(board.area())));
            forged.runs = Proof::about(&toggled(board, &flipped)).runs;
        }
    }
    forged
}

/// Makes `rounds` corrupted copies of each proof, and asserts that the verifier rejects every false claim. Returns the
/// number of copies that made a false claim about a well-formed board. Callers use this number to check that the test
/// was not vacuous.
fn assert_no_false_forgery_is_accepted(proofs: impl Iterator<Item = Proof>, rounds: usize) -> usize {
    let (mut random, mut false_claims) = (Random::new(8), 0);
    for honest in proofs {
        let board = board_of(&honest).unwrap();
        for _ in 0..rounds {
            let mut json = serde_json::to_value(with_altered_board(&honest, &board, &mut random)).unwrap();
            (0..random.below(4)).for_each(|_| corrupt(&mut json, &mut random));
            let Ok(forged) = serde_json::from_value::<Proof>(json) else { continue };
            let routes = board_of(&forged).map(|board| exact_count(&board));
            false_claims += usize::from(routes.as_ref().is_some_and(|routes| routes.to_string() != forged.claimed()));
            if let Ok(finding) = super::verify(&forged, &mut { Limits::DEFAULT }, &|| false) {
                assert_eq!(finding.routes, routes.unwrap_or(BigUint::ZERO), "{forged:?}");
            }
        }
    }
    false_claims
}

fn refutation(board: Board) -> Option<Proof> {
    prove(&board, &Options::default()).unwrap().map(|certificate| certificate.0)
}

#[test]
fn no_corrupted_proof_about_a_circuit_is_accepted_for_a_solvable_board() {
    let boards = subtle(12, 8, 9).chain(GALLERY[1..].iter().map(|kind| gallery(kind)));
    let proofs = boards.filter(|board| board.rows().max(board.cols()) <= 10).filter_map(refutation);
    assert!(assert_no_false_forgery_is_accepted(proofs, 500) > 200);
}

#[test]
fn no_corrupted_proof_about_a_tour_is_accepted_for_a_solvable_board() {
    let tours = questions(400, 5).filter(|board| board.goal().is_tour() && board.ends().fit_colours());
    assert!(assert_no_false_forgery_is_accepted(tours.filter_map(refutation), 60) > 200);
}

#[test]
fn no_corrupted_proof_by_tables_is_accepted_for_a_solvable_board() {
    let by_tables = |board: Board| {
        let run = &mut Options::default().begin();
        let is_posed = board.open_count() > 3 && !board.ends().has_cases();
        crate::engine::at_a_glance(&board).unwrap().is_open().then_some(()).filter(|()| is_posed)?;
        let plan = Plan::new(&board, run).unwrap()?;
        let tables = Some(plan.all_tables(run).unwrap()).filter(|tables| tables.refute())?;
        Some(certify(&board, &Reason::from(Argument::Tables(tables.argument())), run).unwrap())
    };
    assert!(assert_no_false_forgery_is_accepted(questions(1500, 5).filter_map(by_tables), 100) > 200);
    // The verifier also accepts two old forms of proof. The prover no longer writes them, so they come from fixtures.
    // One form uses the fields `region` and `proofs`, and the other uses the field `cases`.
    let files = ["tables-v4.cert", "walls-v4.cert"].map(fixture);
    let released = files.iter().flat_map(|file| file.lines().skip(1)).map(|line| serde_json::from_str(line).unwrap());
    assert!(assert_no_false_forgery_is_accepted(released, 500) > 100);
}

#[test]
fn no_corrupted_proof_of_a_count_is_accepted_with_a_wrong_number() {
    let proofs = questions(300, 5).map(|board| prove_count(&board, &Options::default()).unwrap().0);
    assert!(assert_no_false_forgery_is_accepted(proofs.filter(|proof| !proof.joins.is_empty()), 60) > 500);
}

#[test]
fn no_corrupted_tree_of_cases_is_accepted_for_a_solvable_board() {
    let boards = crate::engine::auto::rigid_questions(300).filter(|board| board.area() < 200).chain(questions(1000, 5));
    assert!(assert_no_false_forgery_is_accepted(super::cases::tests::trees(boards), 60) > 200);
}
