//! Honest certificates verify, and no forged one does.

use num_bigint::BigUint;
use serde_json::{Value, json};

use super::{Flaw, Halt, Lemma, Limits, Proof, Question};
use crate::board::{Board, Square};
use crate::proof::prove;
use crate::random::Random;
use crate::run::{Options, Verdict};
use crate::testing::*;

fn board_of(shape: &Question) -> Board {
    build(shape.rows, shape.cols, |square| shape.is_open([square.x, square.y]))
}

fn verify_within(proof: &Proof, mut limits: Limits) -> Result<Board, Flaw> {
    super::verify(proof, &mut limits, &|| false).map(|shape| board_of(&shape))
}

fn verify(proof: &Proof) -> Result<Board, Flaw> {
    verify_within(proof, Limits::DEFAULT)
}

fn certificate(board: &Board) -> Option<Proof> {
    prove(board, &Options::default()).unwrap().map(|certificate| certificate.0)
}

#[test]
fn exactly_the_unsolvable_boards_get_certificates() {
    let hard = ["hard/knot-12x12.txt", "hard/knot-20x20.txt", "hard/knot-30x30.txt"].map(load);
    for board in assorted(300, 12).chain(subtle(100, 12, 12)).chain(hard).chain(damaged_rings(40)).chain(thin(1500)) {
        match certificate(&board) {
            Some(certificate) => assert!(verify(&certificate).unwrap().same_squares(&board)),
            None => assert!(is_solvable(&board, &Options::default())),
        }
    }
}

#[test]
fn refutations_that_rest_on_forced_moves_verify() {
    let (knot, quilt) = (load("hard/knot-30x30.txt"), Quilt { count: Some([14, 14]), tile: 14, join: Join::Tree });
    let tiled = build(240, 240, |at| knot.is_open(Square::new(at.x % 30, at.y % 30)));
    for board in [tiled, hung(&sized(Family::Quilt(quilt), 0), &load("hard/knot-20x20.txt"))] {
        assert!(certificate(&board).is_some_and(|proof| proof.version() == 1));
    }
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
            let other = if pick().x % 4 == 0 { board.clone() } else { toggled(&board, &[pick(), pick()]) };
            let mut json = serde_json::to_value(Proof { runs: runs(&other), ..honest.clone() }).unwrap();
            (0..random.below(4)).for_each(|_| corrupt(&mut json, &mut random));
            let Ok(forged) = serde_json::from_value::<Proof>(json) else { continue };
            tried_on_solvable += usize::from(
                Question::of_proof(&forged).is_some_and(|shape| is_solvable(&board_of(&shape), &Options::default())),
            );
            if let Ok(claimed) = verify(&forged) {
                assert_eq!(exact_count(&claimed), BigUint::ZERO, "{forged:?}");
            }
        }
    }
    assert!(tried_on_solvable > 200, "{tried_on_solvable}");
}

fn runs(board: &Board) -> Vec<u32> {
    let mut runs = vec![0];
    for square in squares(board.rows(), board.cols()) {
        if board.is_open(square) != (runs.len() % 2 == 1) {
            runs.push(0);
        }
        *runs.last_mut().unwrap() += 1;
    }
    runs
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
fn no_forged_use_of_face_parity_is_accepted() {
    let (mut random, mut forgeries) = (Random::new(15), 0);
    let honest = certificate(&rings([3, 4], 3, 2)).unwrap();
    let [Lemma::FaceParity { rooms, .. }] = &honest.lemmas[..] else { panic!("{honest:?}") };
    // These have the rooms of the first three columns of rings in the same places.
    let solvable =
        damaged_rings(90).filter(|board| board.rows() == honest.rows && is_solvable(board, &Options::default()));
    for board in solvable.chain(assorted(100, 8).filter(|board| is_solvable(board, &Options::default()))) {
        for _ in 0..100 {
            let fits =
                |room: &&Vec<[u32; 4]>| room.iter().all(|[x, y, w, h]| x + w <= board.cols() && y + h <= board.rows());
            let mut rooms: Vec<_> = rooms.iter().filter(fits).cloned().collect();
            for _ in 0..random.below(4) {
                let at = board.square(random.below(board.area()));
                let area = [at.x, at.y, 1 + random.below(3) as u32, 1 + random.below(3) as u32];
                match (random.below(3), random.take(&mut rooms), random.take(&mut rooms)) {
                    (0, Some(first), Some(second)) => rooms.push([first, second].concat()),
                    (1, Some(first), second) => rooms.extend([[first, vec![area]].concat()].into_iter().chain(second)),
                    (_, first, _) => rooms.extend(first.into_iter().chain([vec![area]])),
                }
            }
            let lemmas = vec![Lemma::FaceParity { rooms, modulus: [0, 1, 2, 3, 4, 4, 4, 8, 64, 65][random.below(10)] }];
            let forged = Proof { lemmas, proof: vec![Vec::new()], ..Proof::about(&board) };
            assert!(matches!(verify(&forged), Err(Flaw::FalseLemma(1, _))), "{forged:?}");
            // The sum itself holds for every circuit, so as a constraint it can refute nothing here.
            if let (0, [Lemma::FaceParity { rooms, modulus }]) = (random.below(20), &forged.lemmas[..]) {
                let lemmas = vec![Lemma::FaceSum { rooms: rooms.clone(), modulus: *modulus }];
                let Verdict::Solvable(circuit) = crate::solve(&board, &Options::default()) else { panic!() };
                let window = circuit.squares().map(|at| [at.x, at.y]).filter(|_| random.below(8) == 0).collect();
                if let Ok(formula) = super::formula(&Proof { lemmas, window, ..forged.clone() }, &|| false) {
                    assert_eq!(crate::sat::refute(formula.clauses(), &mut Options::default().begin()), Ok(None));
                }
            }
            forgeries += usize::from(verify(&forged) == Err(Flaw::FalseLemma(1, "the faces can have the right sum")));
        }
    }
    assert!(forgeries > 300, "{forgeries}");
}

#[test]
fn every_kind_of_proof_is_paid_for_and_can_be_stopped() {
    for board in [load("hard/knot-20x20.txt"), rings([3, 4], 3, 2), generate(Family::Mutilated, 500, 500, 0)] {
        let proof = certificate(&board).unwrap();
        assert_eq!(super::verify(&proof, &mut { Limits::NONE }, &|| true), Err(Halt::Stopped.into()));
        assert_eq!(verify_within(&proof, Limits { bytes: 10_000, ..Limits::NONE }), Err(Halt::Memory.into()));
        let modest = Limits { steps: Limits::DEFAULT.steps / 1000, bytes: Limits::DEFAULT.bytes / 100 };
        assert!(verify_within(&proof, modest).is_ok());
    }
}

#[test]
fn the_limit_on_work_is_shared_by_the_proofs_of_a_file() {
    let (large, small) = (generate(Family::Mutilated, 1000, 1000, 0), gallery("search"));
    let (large, small) = (certificate(&large).unwrap(), certificate(&small).unwrap());
    let mut limits = Limits { steps: 1_000_000, ..Limits::DEFAULT };
    let mut verify = |proof| super::verify(proof, &mut limits, &|| false).map(drop);
    assert!((0..1000).all(|_| verify(&small).is_ok()), "ordinary proofs pay their own way");
    assert_eq!((0..1000).find_map(|_| verify(&large).err()), Some(Halt::Work.into()));
}
