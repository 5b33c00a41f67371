//! Tests that the verifier accepts valid certificates, rejects forged certificates, and keeps to its limits on work and
//! memory.

use serde_json::json;

use super::{Flaw, Halt, Lemma, Limits, Proof, Question};
use crate::board::{Board, Square};
use crate::proof::{prove, prove_count};
use crate::random::Random;
use crate::run::{Options, Verdict};
use crate::testing::*;

fn board_of(shape: &Question) -> Board {
    build(shape.rows, shape.cols, |square| shape.is_open([square.x, square.y]))
}

fn verify_within(proof: &Proof, mut limits: Limits) -> Result<Board, Flaw> {
    super::verify(proof, &mut limits, &|| false).map(|finding| board_of(&finding.question))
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
fn a_large_board_with_a_short_argument_gets_a_short_certificate() {
    let buried = hung(&Board::new(400, 400, []).unwrap(), &gallery("search"));
    for board in [buried, generate(Family::Mutilated, 500, 500, 0)] {
        assert!(serde_json::to_string(&certificate(&board)).unwrap().len() < 8000);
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
fn no_forged_use_of_face_parity_is_accepted() {
    let (mut random, mut forgeries) = (Random::new(15), 0);
    let honest = certificate(&rings([3, 4], 3, 2)).unwrap();
    let [Lemma::FaceParity { rooms, .. }] = &honest.lemmas[..] else { panic!("{honest:?}") };
    // The valid proof contracts each of its `rooms` (regions of the board) to a vertex, and then applies Grinberg's
    // theorem. Each forgery is a copy of that proof with random changes to the rooms, and claims that a solvable
    // board has no circuit. The `damaged_rings` boards resemble the board of the valid proof, so forgeries are harder
    // to detect on them.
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
            // A `FaceSum` lemma adds Grinberg's equation to the formula as a constraint. Every circuit satisfies that
            // equation, and this board has a circuit, so the formula must stay satisfiable.
            if let (0, [Lemma::FaceParity { rooms, modulus }]) = (random.below(20), &forged.lemmas[..]) {
                let lemmas = vec![Lemma::FaceSum { rooms: rooms.clone(), modulus: *modulus }];
                let Verdict::Solvable(circuit) = crate::solve(&board, &Options::default()) else { panic!() };
                let window = circuit.squares().map(|at| [at.x, at.y]).filter(|_| random.below(8) == 0).collect();
                if let Ok(formula) = super::formula(&Proof { lemmas, window, ..forged.clone() }, &|| false) {
                    assert_eq!(crate::sat::refute(formula.clauses(), &mut Options::default().begin()), Ok(None));
                }
            }
            forgeries += usize::from(
                verify(&forged)
                    == Err(Flaw::FalseLemma(1, "some choice of inside faces satisfies Grinberg's equation")),
            );
        }
    }
    assert!(forgeries > 300, "{forgeries}");
}

#[test]
fn checking_any_kind_of_proof_obeys_the_limits_and_can_be_stopped() {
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
    assert!((0..1000).all(|_| verify(&small).is_ok()), "small proofs must not use up the limit on work");
    assert_eq!((0..1000).find_map(|_| verify(&large).err()), Some(Halt::Work.into()));
}

#[test]
fn checking_a_count_obeys_the_limits_and_can_be_stopped() {
    let proof = prove_count(&Board::new(10, 10, []).unwrap(), &Options::default()).unwrap().0;
    assert_eq!(super::verify(&proof, &mut { Limits::NONE }, &|| true), Err(Halt::Stopped.into()));
    assert_eq!(verify_within(&proof, Limits { bytes: 100_000, ..Limits::NONE }), Err(Halt::Memory.into()));
    assert_eq!(verify_within(&proof, Limits { steps: 100_000, ..Limits::NONE }), Err(Halt::Work.into()));
    assert!(verify_within(&proof, Limits { steps: 10_000_000, bytes: 1_000_000 }).is_ok());
}

/// The verifier checks for a request to stop only when it deducts work from its budget. So a long computation must
/// deduct its work in small amounts, or it could not be interrupted.
#[test]
fn tables_of_a_large_board_ask_whether_to_stop_throughout() {
    let wide = json!({"tables": [{"region": [[1, 0, 499, 1], [0, 1, 500, 499]], "exits": [], "patterns": []}]});
    for mut proof in [wide, json!({"joins": [[0, 1]]})] {
        let board = json!({"rows": 500, "cols": 500, "runs": [250_000], "window": [], "lemmas": [], "proof": []});
        proof.as_object_mut().unwrap().extend(board.as_object().unwrap().clone());
        let (mut limits, polls) = (Limits::DEFAULT, std::cell::Cell::new(0));
        let count_poll = || polls.replace(polls.get() + 1) == u64::MAX;
        let flaw = super::verify(&serde_json::from_value(proof).unwrap(), &mut limits, &count_poll).unwrap_err();
        assert!(matches!(flaw, Flaw::FalsePart(1, _) | Flaw::NoEmptyTable), "{flaw}");
        let steps = Limits::DEFAULT.steps - limits.steps;
        assert!(steps > 250_000 * 10 && steps / polls.get() < 100_000, "{steps} steps and {polls:?} polls");
    }
}
