//! Tests of explanations and certificates for tours, and for boards with *given edges*: edges that the user has fixed
//! as used or unused.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use serde_json::json;

use crate::argument::Argument;
use crate::board::{Board, Edge, GivenEdge, Goal, Square};
use crate::certificate::Proof;
use crate::explain::blame::blame;
use crate::explain::{diagnose, explain};
use crate::proof::{Certificate, prove, verify};
use crate::random::Random;
use crate::run::{Options, Verdict};
use crate::testing::referee::replayed;
use crate::testing::*;

fn has_route(board: &Board) -> bool {
    exact_count(board) > BigUint::ZERO
}

fn corpus() -> impl Iterator<Item = Board> {
    questions(2500, 7).chain(tight_questions(400))
}

#[test]
fn every_unsolvable_board_is_explained_with_a_minimal_set_of_given_edges() {
    let (mut kinds, mut rules) = (BTreeSet::new(), BTreeSet::new());
    for board in corpus() {
        let explanation = explain(&board, &Options::default());
        let text = explanation.to_string();
        assert!(!board.goal().is_tour() || !text.contains("circuit"), "{text}");
        roxmltree::Document::parse(&explanation.to_svg()).unwrap();
        let Verdict::Unsolvable(reason) = explanation.verdict() else {
            assert!(matches!(explanation.verdict(), Verdict::Solvable(_)) && has_route(&board), "{board:?}");
            continue;
        };
        let (argued, line) = (&explanation.account.as_ref().unwrap().board, json!(explanation.to_json(1)));
        let blamed: Vec<GivenEdge> = argued.given_edges().collect();
        assert!(!has_route(argued) && blamed.iter().all(|pair| board.given_edges().any(|given| given == *pair)));
        for spared in &blamed {
            assert!(
                has_route(&board.clone().with_given_edges(blamed.iter().copied().filter(|pair| pair != spared))),
                "{board:?}"
            );
        }
        if let Some(deductions) = line.get("deductions") {
            rules.extend(replayed(argued, deductions).rules);
        } else if let Argument::Pendants(parts) = reason.argument() {
            let ends = board.ends();
            assert!(parts.len() > ends.free.total());
            for (index, (square, side)) in parts.iter().enumerate() {
                assert!(side.exits(argued).iter().all(|exit| exit.to() == *square) && !side.contains(*square));
                assert!(
                    side.squares()
                        .all(|at| !ends.is_fixed(at) && parts[..index].iter().all(|other| !other.1.contains(at)))
                );
            }
        } else if let Some(refutation) = reason.refutation(argued).filter(|_| line["reason"] != "bad-line") {
            assert!(contradicts(argued, &refutation, None), "{board:?}");
        }
        kinds.extend(board.goal().is_tour().then(|| reason.kind().name()));
    }
    let wanted =
        ["bad-line", "colour-count", "dead-end", "separate-parts", "cut-square", "region-surplus", "search", "cases"];
    assert!(wanted.iter().all(|kind| kinds.contains(kind)) && rules.len() >= 7, "{kinds:?} {rules:?}");
}

#[test]
fn a_reason_that_was_cut_short_still_speaks_of_a_tour() {
    let mut refuted = 0;
    for board in corpus().filter(|board| board.goal().is_tour() && board.given().is_some()) {
        for steps in [3, 10, 30, 100, 300, 1000] {
            if let Verdict::Unsolvable(reason) = explain(&board, &Options::default().step_limit(steps)).verdict() {
                assert_eq!(reason.to_string(), reason.clone().about(&board).to_string(), "{steps} {board:?}");
                refuted += 1;
            }
        }
    }
    assert!(refuted > 1000, "{refuted}");
}

#[test]
fn one_wrong_line_is_usually_explained_with_few_given_edges() {
    let (mut random, mut sizes) = (Random::new(5), Vec::new());
    for seed in 0..60 {
        let board = generate(Family::Planted { blocked: 10.0 }, 30, 30, seed);
        let Verdict::Solvable(route) = crate::solve(&board, &Options::default().seed(seed)) else { panic!() };
        let right: Vec<Edge> = route.edges().filter(|_| random.below(5) > 0).collect();
        let has_room = |at: &Square| right.iter().filter(|line| line.ends().contains(at)).count() < 2;
        let edges = board.open_squares().flat_map(|at| board.directions(at).map(move |way| Edge::new(at, way)));
        let mut wrong: Vec<Edge> = edges.filter(|edge| edge.ends().iter().all(has_room)).collect();
        wrong.retain(|&edge| route.edges().all(|used| used != edge));
        let lines = right.iter().copied().chain(random.pick(&wrong)).map(|edge| GivenEdge { edge, used: true });
        let drawn = board.clone().with_given_edges(lines);
        let reason = diagnose(&drawn, &mut Options::default().begin()).unwrap().reason();
        sizes.extend(reason.map(|reason| blame(&drawn, reason, &Options::default()).board.given_edges().count()));
    }
    sizes.sort_unstable();
    assert!(sizes.len() > 20 && sizes[sizes.len() * 3 / 4] <= 12, "{sizes:?}");
}

#[test]
fn every_unsolvable_board_is_proved_and_no_proof_passes_for_another_question() {
    let (options, mut random, mut forgeries) = (Options::default(), Random::new(3), 0);
    for board in corpus() {
        let Some(Certificate(proof)) = prove(&board, &options).unwrap() else {
            assert!(has_route(&board), "{board:?}");
            continue;
        };
        let file = Certificate(proof.clone()).to_string();
        let proved = verify(&Certificate::read_all("file", file.as_bytes()).unwrap()[0], &options).unwrap();
        assert!(proved.refutes(&board) && proved.has_no_circuit(&board) != board.goal().is_tour());
        let is_new = board.has_sets_of_ends() || board.walls().next().is_some() || !proof.tables.is_empty();
        match (proof.joins.is_empty() && proof.steps.is_empty(), is_new) {
            (false, _) => assert_eq!(proof.version(), 5),
            (true, true) => assert_eq!(proof.version(), 4),
            (true, false) => assert_ne!(proof.version() == 3, board.is_plain()),
        }
        for kind in 0..5 {
            let other = with_any_goal(&board.clone().with_goal(Goal::Circuit).unwrap(), kind, &mut random);
            let fewer =
                board.clone().with_given_edges(board.given_edges().filter(|_| random.coin()).collect::<Vec<_>>());
            let placed = with_any_places(board.clone(), &mut random);
            let rewalled = with_any_walls(board.clone(), 1, &mut random);
            for other in [with_any_lines(other.clone(), 2, &mut random), other, fewer, placed, rewalled] {
                let Proof { walls, tour, lines, crosses, .. } = Proof::about(&other);
                let forged = Proof { walls, tour, lines, crosses, ..proof.clone() };
                assert_eq!(proved.refutes(&other), forged == proof);
                if other.area() <= 49 && has_route(&other) {
                    assert!(verify(&Certificate(forged), &options).is_err(), "{board:?} as {other:?}");
                    forgeries += 1;
                }
            }
        }
    }
    assert!(forgeries > 2000, "{forgeries}");
}

#[test]
fn a_lemma_about_the_inside_of_a_circuit_is_rejected_for_a_tour() {
    let board = rings([2, 2], 3, 2);
    let Certificate(proof) = prove(&board, &Options::default()).unwrap().unwrap();
    let mut forged = serde_json::to_value(&proof).unwrap();
    forged["tour"] = json!({});
    let rejection = verify(&Certificate(serde_json::from_value(forged).unwrap()), &Options::default()).unwrap_err();
    assert_eq!(rejection.to_string(), "lemma 1 is false: it applies only to circuits, but the board asks for a tour");
}

#[test]
fn the_reasons_speak_of_tours() {
    let first_line = |grid: &str, goal| {
        let board = parse(grid).remove(0).with_goal(goal).unwrap();
        explain(&board, &Options::default()).to_string().lines().next().unwrap().to_string()
    };
    let to = |x, y| Goal::Tour { any_start: false, end: Some(Square::new(x, y)) };
    let anywhere = Goal::Tour { any_start: true, end: None };
    for (grid, goal, expected) in [
        (
            &*"......\n".repeat(6),
            to(5, 5),
            "A tour of 36 squares needs an end of each colour, but both ends are white.",
        ),
        (
            "...\n...\n...",
            to(1, 0),
            "A tour of 9 squares, 5 white and 4 black, needs both ends on white, but the end at (1, 0) is black.",
        ),
        (
            "#.#\n...\n#.#",
            anywhere,
            "The board has 1 white square and 4 black, but a tour needs these numbers to differ by at most one.",
        ),
        ("....\n...#\n...#", to(0, 1), "(3, 0) is a dead end, but is not an end of the tour."),
    ] {
        assert_eq!(first_line(grid, goal), format!("NO SOLUTION. {expected}"));
    }
}
