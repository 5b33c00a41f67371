//! Tests that the verifier rejects forged proofs by case analysis. Such a proof is a tree of cases, written as a list
//! of steps, and it claims that a board has no route. A *supposition* is a step that starts a case by making an
//! assumption. A *leaf* is a step that refutes the current case.

use crate::board::{Board, Square};
use crate::certificate::steps::{End, ProofStep};
use crate::certificate::{Flaw, Limits, Proof, verify};
use crate::engine::auto::{decide_at_random, has_route, rigid_questions};
use crate::proof::certify;
use crate::random::Random;
use crate::run::Options;
use crate::testing::*;

fn flaw(proof: &Proof) -> Option<Flaw> {
    verify(proof, &mut { Limits::DEFAULT }, &|| false).err()
}

fn is_false_because(proof: &Proof, words: &str) -> bool {
    matches!(flaw(proof), Some(Flaw::FalseStep(_, why)) if why.contains(words))
}

/// A valid proof for each board in `boards` that has no route. The case splits are chosen at random.
pub fn trees(boards: impl Iterator<Item = Board>) -> impl Iterator<Item = Proof> {
    let mut random = Random::new(5);
    boards.filter_map(move |board| {
        let reason = decide_at_random(&board, &mut random)?.reason()?;
        Some(certify(&board, &reason, &mut Options::default().begin()).unwrap())
    })
}

#[test]
fn a_tree_that_drops_a_case_is_rejected() {
    let mut dropped = 0;
    for honest in trees(rigid_questions(400)).filter(|proof| proof.steps.iter().any(ProofStep::is_supposition)) {
        let is_leaf = |step: &ProofStep| {
            !step.is_supposition() && !matches!(step, ProofStep::Tight { .. } | ProofStep::Probes(_))
        };
        for place in (0..honest.steps.len()).filter(|&place| is_leaf(&honest.steps[place])) {
            let mut forged = honest.clone();
            forged.steps.remove(place);
            assert!(flaw(&forged).is_some(), "{forged:?}");
            dropped += 1;
        }
    }
    assert!(dropped > 50, "{dropped}");
}

#[test]
fn what_is_found_within_a_case_does_not_leak_into_the_next() {
    // The board has a circuit. But if both edges below are used, the four top-left squares are forced to form a loop.
    let board = Board::new(4, 4, []).unwrap();
    let steps = vec![
        ProofStep::SupposeEdge([[1, 0], [1, 1]]),
        ProofStep::SupposeEdge([[0, 1], [1, 1]]),
        ProofStep::Contradiction {},
    ];
    let mut proof = Proof { steps, ..Proof::about(&board) };
    assert_eq!(flaw(&proof), Some(Flaw::OpenCase));
    proof.steps.push(ProofStep::Contradiction {});
    assert!(is_false_because(&proof, "do not contradict"));
}

#[test]
fn ends_with_different_places_cannot_be_taken_as_either() {
    let board = Board::new(3, 3, []).unwrap().with_ends([Square::new(0, 0), Square::new(2, 0)], []).unwrap();
    let steps = vec![ProofStep::SupposeEnd { end: End::Either, region: vec![[0, 2, 3, 1]] }];
    assert!(is_false_because(&Proof { steps, ..Proof::about(&board) }, "same possible squares"));
}

#[test]
fn a_false_equation_is_rejected() {
    let board = load("hard/rings-widened.url");
    let honest =
        trees([board].into_iter().cycle()).find(|proof| !proof.steps.iter().any(ProofStep::is_supposition)).unwrap();
    let changed = |change: &dyn Fn(&mut Vec<crate::certificate::steps::Equation>)| {
        let mut forged = honest.clone();
        let Some(ProofStep::Parity { equations, .. }) = forged.steps.last_mut() else { panic!("{honest:?}") };
        change(equations);
        forged
    };
    assert!(is_false_because(&changed(&|equations| equations[0].odd ^= true), "breaks an equation"));
    // An equation gives the parity of the number of used edges in its list. Removing an edge from the list breaks the
    // equation only if that edge can be used. This test assumes that the first edge in the list can be used.
    assert!(is_false_because(&changed(&|equations| _ = equations[0].edges.remove(0)), "breaks an equation"));
    assert!(is_false_because(&changed(&Vec::clear), "do not add up"));
}

#[test]
fn parity_is_rejected_for_ends_on_no_common_face() {
    let plain = honeycomb(3, 8);
    let squares = open_squares(&plain);
    let mut random = Random::new(1);
    let tours = (0..300).filter_map(|_| plain.clone().with_ends(random.pick(&squares), random.pick(&squares)).ok());
    let sum = vec![ProofStep::Parity { rooms: Vec::new(), equations: Vec::new() }];
    let (mut accepted, mut apart) = (0, 0);
    for board in tours.filter(|board| board.ends().fit_colours()) {
        let proof = Proof { steps: sum.clone(), ..Proof::about(&board) };
        apart += usize::from(is_false_because(&proof, "no common face"));
        if flaw(&proof).is_none() {
            assert!(!has_route(&board), "{board:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 0 && apart > 5, "{accepted} {apart}");
}

/// This test makes up proof steps about randomly chosen regions, so most of the steps are false. The verifier must
/// never let a false step refute a board that has a route.
#[test]
fn no_step_about_a_random_region_refutes_a_board_with_a_route() {
    use crate::certificate::Shade;
    use crate::certificate::steps::CountedRegion;
    let (mut random, mut tried) = (Random::new(3), 0);
    for board in questions(3000, 5).chain(rigid_questions(600)).filter(|board| board.open_count() > 1) {
        let open = open_squares(&board);
        let side = |random: &mut Random| {
            let (centre, reach) = (random.pick(&open).unwrap(), random.below(5) as u32);
            let region = open.iter().filter(|at| at.distance(centre) <= reach).map(|at| [at.x, at.y, 1, 1]).collect();
            CountedRegion { region, colour: if random.coin() { Shade::White } else { Shade::Black } }
        };
        for _ in 0..if has_route(&board) { 12 } else { 0 } {
            let [first, second, third] = [(); 3].map(|()| side(&mut random));
            let steps = match random.below(3) {
                0 => vec![ProofStep::Tight { region: first.region, colour: first.colour }, ProofStep::Contradiction {}],
                1 => vec![ProofStep::Parity { rooms: vec![first.region; random.below(2)], equations: Vec::new() }],
                _ => vec![ProofStep::Crossings { room: first, pockets: [second, third][..random.below(3)].to_vec() }],
            };
            let proof = Proof { steps, ..Proof::about(&board) };
            assert!(flaw(&proof).is_some(), "{proof:?}");
            tried += 1;
        }
    }
    assert!(tried > 5000, "{tried}");
}
