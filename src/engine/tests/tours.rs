//! Tests every engine on tours, and on boards where the user requires or forbids some edges. The answers are checked
//! against two independent oracles: brute force, and a count of the routes by frontier dynamic programming.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::flipped;
use crate::board::{Board, Direction, Edge, Goal, Route, Square};
use crate::engine::{backtrack, solve, solve_with_stats};
use crate::random::Random;
use crate::routes::{EdgeStatus, count_circuits, forced_edges, list_circuits, solve_all};
use crate::run::{Config, Engine, Options, Round, Stage, Verdict};
use crate::testing::*;

fn route(board: &Board, options: &Options) -> Option<Route> {
    match solve(board, options) {
        Verdict::Solvable(route) => Some(route),
        Verdict::Unsolvable(_) => None,
        Verdict::Unknown(stop) => panic!("{stop} with {options:?} on {board:?}"),
    }
}

fn listed(board: &Board, limit: usize) -> Vec<Pairs> {
    let mut found = Vec::new();
    let visit = |route: &Route| {
        found.push(pairs_of(route));
        if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    list_circuits(board, &Options::default(), visit).unwrap();
    found
}

#[test]
fn every_engine_and_switch_agrees_with_brute_force() {
    let (mut random, mut seen) = (Random::new(0), [[0; 2]; 5]);
    for (number, board) in questions(3000, 5).enumerate() {
        let all = all_routes(&board);
        seen[number % 5][usize::from(all.is_empty())] += 1;
        for config in Engine::ALL.map(|engine| [engine.into(), flipped(engine, &mut random)]).into_iter().flatten() {
            let options = Options::default().with_config(config);
            let found = route(&board, &if random.coin() { options } else { options.seed(number as u64) });
            assert!(
                found.as_ref().map_or(all.is_empty(), |route| all.contains(&pairs_of(route))),
                "{config} on {board:?}"
            );
        }
    }
    assert!(seen.as_flattened().iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn counting_and_listing_agree_with_brute_force() {
    for board in questions(1500, 5) {
        let all = counted_routes(&board);
        assert_eq!(exact_count(&board), BigUint::from(all.len()), "{board:?}");
        if all.len() <= 300 {
            let backtracked = backtrack::routes(&board, usize::MAX, Config::default(), &mut Options::default().meter());
            for mut found in [listed(&board, usize::MAX), backtracked.unwrap().iter().map(pairs_of).collect()] {
                found.sort();
                assert!(found.iter().eq(&all), "{board:?}");
            }
        }
    }
}

#[test]
fn every_lemma_holds_for_every_route() {
    let mut checked = 0;
    for board in questions(1200, 5) {
        let (all, mut lemmas) = (all_routes(&board), Vec::new());
        for name in ["auto:no-local-search", "sat:no-merge", "sat-plain"] {
            let mut tracer = |round: Round| lemmas.extend_from_slice(if round.is_in_case { &[] } else { round.lemmas });
            solve_all(&board, &Options::default().engine_named(name).unwrap(), 1, Some(&mut tracer), |_| {
                ControlFlow::Break(())
            });
        }
        for (lemma, route) in lemmas.iter().flat_map(|lemma| all.iter().map(move |route| (lemma, route))) {
            assert!(lemma.holds(|edge| route.contains(&pair_of(edge))), "{lemma:?} on {board:?}");
            checked += 1;
        }
    }
    assert!(checked > 5000, "{checked}");
}

#[test]
fn larger_boards_agree_with_the_frontier_count_in_every_stage() {
    let (mut random, mut stages) = (Random::new(1), BTreeSet::new());
    for board in tight_questions(500) {
        let count = exact_count(&board);
        let later = "auto:no-local-search:no-guided".parse().unwrap();
        for config in [Config::default(), later, flipped(Engine::Auto, &mut random)] {
            let (verdict, stats) = solve_with_stats(&board, &Options::default().with_config(config));
            let is_solvable = matches!(verdict, Verdict::Solvable(_));
            assert!(
                !matches!(verdict, Verdict::Unknown(_)) && is_solvable == (count > BigUint::ZERO),
                "{config} on {board:?}"
            );
            stages.extend(board.goal().is_tour().then_some(stats.stage));
        }
        let distinct: BTreeSet<Pairs> = listed(&board, 12).into_iter().collect();
        assert_eq!(BigUint::from(distinct.len()), count.min(BigUint::from(12u8)), "{board:?}");
    }
    use Stage::*;
    assert!(
        [Counting, Merging, Propagation, Barriers, Patches, Guided, Window, Sat]
            .iter()
            .all(|stage| stages.contains(stage)),
        "{stages:?}"
    );
}

#[test]
fn square_boards_without_blocks_have_the_published_numbers_of_tours() {
    // OEIS A000532, A001184, A145157 and A120443.
    for (side, counts) in [(4, [8, 0, 52, 276]), (7, [88_418, 111_712, 1_510_446, 13_535_280u32])] {
        let ends = [Some(Square::new(side - 1, 0)), Some(Square::new(side - 1, side - 1)), None, None];
        for (index, (end, count)) in ends.into_iter().zip(counts).enumerate() {
            let board =
                Board::new(side, side, []).unwrap().with_goal(Goal::Tour { any_start: index == 3, end }).unwrap();
            assert_eq!(exact_count(&board), count.into());
        }
    }
}

#[test]
fn with_few_blocks_a_tour_takes_about_as_much_work_as_a_circuit() {
    let mut random = Random::new(2);
    for board in [Board::new(200, 200, []).unwrap(), generate(Family::Planted { blocked: 10.0 }, 200, 200, 0)] {
        let steps = |board: &Board| solve_with_stats(board, &Options::default()).1.steps;
        let mut tours: Vec<u64> = (0..20).map(|kind| steps(&with_any_goal(&board, kind, &mut random))).collect();
        tours.sort_unstable();
        assert!(tours[17] < 5 * steps(&board), "{tours:?}");
    }
}

#[test]
fn different_seeds_give_different_ends_but_keep_the_required_edge() {
    let line = [Square::new(3, 3), Square::new(3, 4)];
    let board = Board::new(8, 8, []).unwrap().with_goal(Goal::Tour { any_start: true, end: None }).unwrap();
    let board = board.with_lines([line], []).unwrap();
    let tours: Vec<Route> = (0..20).filter_map(|seed| route(&board, &Options::default().seed(seed))).collect();
    assert!(tours.iter().all(|tour| pairs_of(tour).contains(&((3, 3), (3, 4)))));
    assert!(tours.iter().map(|tour| (tour.start(), tour.end())).collect::<BTreeSet<_>>().len() > 15);
}

#[test]
fn the_backbone_and_the_shares_are_those_of_all_routes() {
    let (mut rigid, no_tables) = (0, Options::default().count_memory(0));
    for board in questions(1200, 5).chain(assorted(200, 6)) {
        let (all, both) =
            (counted_routes(&board), [&Options::default(), &no_tables].map(|how| forced_edges(&board, how)));
        assert!(both.iter().all(|found| found.stopped().is_none() && found.edges(EdgeStatus::Undecided).is_empty()));
        let shares: Vec<_> = both[0].shares().into_iter().flatten().collect();
        let edges =
            board.open_squares().flat_map(|at| [Direction::East, Direction::South].map(|way| Edge::new(at, way)));
        for edge in edges.filter(|edge| {
            board.is_open(edge.ends()[1]) && !board.has_wall(edge.first, edge.direction) && !all.is_empty()
        }) {
            let uses = all.iter().filter(|route| route.contains(&pair_of(edge))).count();
            let status = match uses {
                0 => EdgeStatus::Never,
                _ if uses == all.len() => EdgeStatus::Always,
                _ => EdgeStatus::Sometimes,
            };
            assert!(both.iter().all(|found| found.edges(status).contains(&edge)), "{edge} on {board:?}");
            let (_, share) = shares.iter().find(|(ends, _)| *ends == edge.ends()).unwrap();
            assert!((share - uses as f64 / all.len() as f64).abs() < 1e-12, "{edge} on {board:?}");
            rigid += usize::from(status != EdgeStatus::Sometimes);
        }
    }
    assert!(rigid > 2000, "{rigid}");
}

#[test]
fn on_tight_boards_the_backbone_and_the_shares_agree_with_counts() {
    let (mut random, mut checked) = (Random::new(20), 0);
    let planted = (0..6).map(|seed| generate(Family::Planted { blocked: 25.0 }, 9, 70, seed));
    for board in tight_questions(45).chain(planted) {
        let found = forced_edges(&board, &Options::default());
        let count =
            |board: &Board| count_circuits(board, &Options::default()).unwrap().to_string().parse::<f64>().unwrap();
        let (all, shares) = (count(&board), found.shares().into_iter().flatten().collect::<Vec<_>>());
        let free = found.edges(EdgeStatus::Sometimes);
        assert_eq!(forced_edges(&board, &Options::default().count_memory(0)).edges(EdgeStatus::Sometimes), free);
        // The *backbone* consists of the edges that every route uses and the edges that no route uses. So adding the
        // backbone to the board as given lines and given crosses should not change the number of routes.
        let given = board.clone().with_lines(found.always(), found.never()).unwrap();
        assert!(all == 0.0 || count(&given) == all, "{board:?}");
        if let Some(edge) = random.pick(free) {
            let with = given.with_lines(found.always().chain([edge.ends()]), found.never()).unwrap();
            let (_, share) = shares.iter().find(|(ends, _)| *ends == edge.ends()).unwrap();
            assert!((share - count(&with) / all).abs() < 1e-6, "{edge} on {board:?}");
            checked += 1;
        }
    }
    assert!(checked > 10, "{checked}");
}

#[test]
fn a_backbone_that_is_cut_short_claims_nothing_false() {
    let board = generate(Family::Planted { blocked: 15.0 }, 12, 12, 3);
    let whole = forced_edges(&board, &Options::default());
    let parts = (1..60).map(|share| forced_edges(&board, &Options::default().step_limit(500 * share)));
    let parts: Vec<_> = parts.filter(|part| !part.edges(EdgeStatus::Undecided).is_empty()).collect();
    assert!(parts.len() > 5 && parts.iter().all(|part| part.stopped().is_some()));
    for status in [EdgeStatus::Always, EdgeStatus::Never, EdgeStatus::Sometimes] {
        assert!(parts.iter().flat_map(|part| part.edges(status)).all(|edge| whole.edges(status).contains(edge)));
    }
}
