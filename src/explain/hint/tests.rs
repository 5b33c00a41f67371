//! Tests of hints and worked solutions. A hint gives the next deduction, and a worked solution gives all of them. An
//! independent checker, the `Referee`, replays the deductions from their JSON. The reported status, such as "solved" or
//! "ambiguous", is compared with the result of brute force.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Grade, HintStatus, hint, worked_solution};
use crate::board::{Board, Direction, Edge, GivenEdge, Route, Square};
use crate::engine::solve;
use crate::random::Random;
use crate::routes::count_up_to;
use crate::run::{Options, Stop, Verdict};
use crate::testing::referee::{Known, Referee, Seen, items};
use crate::testing::*;

/// Solves the board, and draws a random part of the solution on it as lines (used edges) and crosses (unused edges).
/// With probability 1/4, up to three of these marks are then made wrong: a line becomes a cross, or vice versa.
fn partly_drawn(board: Board, random: &mut Random) -> Board {
    let Verdict::Solvable(route) = solve(&board, &Options::default().seed(1)) else { return board };
    let (lines, [for_lines, for_crosses]) = (pairs_of(&route), [(); 2].map(|()| [0, 1, 3, 8][random.below(4)]));
    let edges = board.open_squares().flat_map(|at| board.directions(at).map(move |way| Edge::new(at, way)));
    let edges: BTreeMap<_, Edge> = edges.map(|edge| (pair_of(edge), edge)).collect();
    let mut pairs: Vec<GivenEdge> =
        edges.into_iter().map(|(key, edge)| GivenEdge { edge, used: lines.contains(&key) }).collect();
    pairs.retain(|pair| random.below(8) < if pair.used { for_lines } else { for_crosses });
    random.shuffle(&mut pairs);
    let wrong = if random.below(4) == 0 { 1 + random.below(3) } else { 0 };
    pairs.iter_mut().take(wrong).for_each(|pair| pair.used ^= true);
    board.with_given_edges(pairs)
}

fn walked(board: &Board, route: &Value) -> Pairs {
    let start = Square::new(route["start"][0].as_u64().unwrap() as u32, route["start"][1].as_u64().unwrap() as u32);
    let moves = route["moves"].as_str().unwrap().chars();
    let moves = moves.map(|letter| Direction::ALL.into_iter().find(|way| way.letter() == letter).unwrap());
    pairs_of(&Route::starting_at(board, start, moves.collect()).unwrap())
}

/// Replays the deductions in the JSON of a hint or a worked solution. Returns the edges that they decide.
#[track_caller]
fn replay(board: &Board, json: &Value, seen: &mut Seen) -> Known {
    let (referee, mut known) = (Referee::new(board), Known::new());
    for (index, deduction) in items(&json["deductions"]).iter().enumerate() {
        assert_eq!(deduction["rule"] == "given", index == 0 && board.given().is_some());
        let is_idea = deduction["rule"] == "region" || deduction["rule"] == "suppose";
        assert!(!is_idea || !referee.has_forced_move(&known), "an easier rule applies: {board:?} {json}");
        assert!(referee.follow(deduction, &mut known, 0, seen), "{board:?} {deduction}");
        assert!(deduction["rule"] != "given" || known.len() == board.given_edges().count());
    }
    assert!(json["status"] != "ambiguous" || !referee.has_forced_move(&known), "{board:?}");
    known
}

/// Checks the JSON of a hint or a worked solution. Does not check a claim that the board has no solution. Returns the
/// edges that the deductions decide.
#[track_caller]
fn check(board: &Board, json: &Value, is_worked: bool) -> Known {
    let mut seen = Seen::default();
    let known = replay(board, json, &mut seen);
    let found = items(&json["deductions"]).len().saturating_sub(usize::from(board.given().is_some()));
    assert!(is_worked && json["status"] != "step" || found == usize::from(json["status"] == "step"), "{json}");
    if json["status"] == "solved" {
        let lines: Pairs = known.iter().filter(|(_, used)| **used).map(|(&pair, _)| pair).collect();
        assert_eq!(lines, walked(board, json));
        let has_regions = seen.rules.contains(&("region".into(), false));
        let grade = ["easy", "medium", "hard", "expert"]
            [if seen.depth > 0 { 1 + seen.depth.min(2) } else { has_regions.into() }];
        assert_eq!(json["grade"], if is_worked { grade.into() } else { Value::Null });
    }
    let routes: BTreeSet<Pairs> = items(&json["routes"]).iter().map(|route| walked(board, route)).collect();
    assert_eq!(routes.len(), if json["status"] == "ambiguous" { 2 } else { 0 });
    assert!(routes.iter().all(|route| known.iter().all(|(pair, &used)| route.contains(pair) == used)));
    known
}

/// Returns `[(JSON of a hint, false), (JSON of a worked solution, true)]`. Also renders both as text and as SVG, to
/// check that rendering does not fail.
fn both_as_json(board: &Board) -> [(Value, bool); 2] {
    [(hint(board, &Options::default()), false), (worked_solution(board, &Options::default()), true)].map(
        |(found, all)| {
            assert!(found.to_svg().ends_with("</svg>\n") && !found.to_string().is_empty());
            (json!(found.to_json(1)), all)
        },
    )
}

#[test]
fn every_hint_replays_and_has_the_status_that_brute_force_gives() {
    let (mut random, mut statuses) = (Random::new(1), BTreeMap::<String, usize>::new());
    let puzzles = (0..300).map(|seed| generate(UNIQUE, 5 + seed as u32 % 2, 6, seed));
    for board in questions(1200, 5).chain(puzzles).chain(assorted(200, 6)) {
        let board = if board.given().is_some() { board } else { partly_drawn(board, &mut random) };
        let routes = all_routes(&board);
        for (json, is_worked) in both_as_json(&board) {
            let (known, status) = (check(&board, &json, is_worked), json["status"].as_str().unwrap());
            *statuses.entry(status.into()).or_default() += 1;
            let is_agreed = |pair| routes.iter().map(|route| route.contains(pair)).collect::<BTreeSet<_>>().len() == 1;
            let is_right = match status {
                "step" => !routes.is_empty(),
                "solved" => routes.len() == 1,
                "ambiguous" if board.ends().has_cases() => routes.len() > 1,
                "ambiguous" => routes.len() > 1 && !Referee::new(&board).undecided(&known).iter().any(is_agreed),
                "unknown" => routes.len() == 1 && board.ends().has_cases(),
                "unsolvable" => {
                    all_routes(&board.clone().with_given_edges([])).is_empty() && json["reason"].is_string()
                }
                _ => is_blamed_rightly(&board, &json["blame"]),
            };
            assert!(is_right, "{board:?} {json}");
        }
    }
    let is_common = |status: &str| statuses.get(status).is_some_and(|&count| count >= 100);
    assert!(["step", "solved", "ambiguous", "unsolvable", "mistake"].into_iter().all(is_common), "{statuses:?}");
}

/// Whether the lines and crosses in `blame` form a minimal conflict. That is, no solution obeys them all, but a
/// solution exists as soon as any one of them is dropped.
fn is_blamed_rightly(board: &Board, blame: &Value) -> bool {
    let is_blamed =
        |pair: &GivenEdge| items(&blame[if pair.used { "lines" } else { "crosses" }]).contains(&json!(pair.edge));
    let blamed: Vec<GivenEdge> = board.given_edges().filter(is_blamed).collect();
    let has_route = |spared: Option<&GivenEdge>| {
        !all_routes(&board.clone().with_given_edges(blamed.iter().copied().filter(|pair| Some(pair) != spared)))
            .is_empty()
    };
    !blamed.is_empty() && !has_route(None) && blamed.iter().all(|pair| has_route(Some(pair)))
}

#[test]
fn hints_replay_on_boards_that_take_regions_and_suppositions() {
    let (mut random, mut seen) = (Random::new(2), Seen::default());
    let puzzles = (0..60).map(|seed| generate(UNIQUE, 10, 11, seed));
    for (index, board) in puzzles.chain(subtle(40, 8, 8)).chain(tight_questions(40)).enumerate() {
        let board = if index % 3 == 0 { partly_drawn(board, &mut random) } else { board };
        let routes = count_up_to(&board, 2, &Options::default()).unwrap();
        for (json, is_worked) in both_as_json(&board) {
            check(&board, &json, is_worked);
            replay(&board, &json, &mut seen);
            assert_eq!(routes == 0, json["status"] == "mistake" || json["status"] == "unsolvable");
            assert!(routes != 1 || board.ends().has_cases() || json["status"] == "solved" || json["status"] == "step");
        }
    }
    assert!(seen.suppositions >= 1 && seen.rules.len() >= 6, "{seen:?}");
}

#[test]
fn hints_one_after_another_solve_a_puzzle() {
    for seed in 0..6 {
        let (mut board, options) = (generate(UNIQUE, 8, 9, seed), Options::default());
        while let next = hint(&board, &options)
            && next.status() == HintStatus::Step
        {
            let found = next.steps().iter().filter(|step| step.depth() == 0).flat_map(|step| &step.facts);
            let pairs: Vec<GivenEdge> =
                board.given_edges().chain(found.map(|&(edge, used)| GivenEdge { edge, used })).collect();
            assert!(pairs.len() > board.given_edges().count());
            board = board.with_given_edges(pairs);
        }
        assert_eq!(hint(&board, &options).status(), HintStatus::Solved);
        assert_eq!(worked_solution(&board, &options).grade(), Some(Grade::Easy));
    }
}

#[test]
fn work_that_is_stopped_keeps_its_deductions_and_claims_nothing() {
    let (board, mut cut_short) = (generate(Family::Planted { blocked: 25.0 }, 14, 14, 1), 0);
    for steps in (10..24).map(|power| 1 << power) {
        let found = worked_solution(&board, &Options::default().step_limit(steps));
        assert!(matches!(found.status(), HintStatus::Ambiguous | HintStatus::Unknown(Stop::OutOfWork)));
        let known = check(&board, &json!(found.to_json(1)), true);
        cut_short += usize::from(found.status() != HintStatus::Ambiguous && !known.is_empty());
    }
    assert!(cut_short > 0);
}

#[test]
fn a_worked_solution_takes_steps_in_proportion_to_the_area() {
    for family in [Family::Open, Family::Planted { blocked: 10.0 }] {
        for (rows, cols) in [(60, 60), (120, 120), (6, 2000)] {
            let (board, steps) = (generate(family, rows, cols, 1), 3000 * u64::from(rows * cols));
            let status = worked_solution(&board, &Options::default().step_limit(steps)).status();
            assert_eq!(status, HintStatus::Ambiguous, "{rows}x{cols}");
        }
    }
}
