//! Tests every engine against two independent oracles. One is brute force, and the other counts routes by frontier
//! dynamic programming.

mod hard_boards;
mod tables;
mod tours;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use num_bigint::BigUint;

use super::{backtrack, solve, solve_with_stats};
use crate::argument::Lemma;
use crate::board::{Board, Edge, Route, Square};
use crate::random::Random;
use crate::routes::solve_all;
use crate::run::{Config, Engine, Options, Round, Stage, Stop, Technique, Verdict};
use crate::testing::*;

fn with(engine: Engine) -> Options {
    Options::default().engine(engine)
}

fn all_by_backtracking(board: &Board, config: Config) -> Vec<Route> {
    backtrack::routes(board, usize::MAX, config, &mut Options::default().meter()).unwrap()
}

/// A configuration of `engine` in which each technique is switched on or off at random.
fn flipped(engine: Engine, random: &mut Random) -> Config {
    let own = Technique::ALL.iter().filter(|technique| technique.belongs_to(engine));
    own.fold(Config::default().with_engine(engine), |config, &technique| config.switched(technique, random.coin()))
}

/// Asserts that every engine agrees with brute force, and returns whether the board is solvable.
fn agrees_with_brute_force(board: &Board) -> bool {
    let expected = !brute::circuits(board, 1).is_empty();
    for engine in Engine::ALL {
        assert_eq!(is_solvable(board, &with(engine)), expected, "{engine:?} on {board:?}");
    }
    expected
}

#[test]
fn all_boards_up_to_four_by_four() {
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        for bits in 0..1u32 << (rows * cols) {
            agrees_with_brute_force(&build(rows, cols, |at| bits >> (at.y * cols + at.x) & 1 == 1));
        }
    }
}

#[test]
fn random_boards() {
    let solvable = assorted(600, 6).filter(agrees_with_brute_force).count();
    assert!((150..450).contains(&solvable), "{solvable}");
}

#[test]
fn boards_that_pass_the_counting_tests() {
    assert!(subtle(150, 6, 7).filter(|board| !agrees_with_brute_force(board)).count() > 100);
}

#[test]
fn boards_too_large_for_brute_force_agree_with_the_frontier_count() {
    let mut random = Random::new(6);
    let knot = load("hard/knot-12x12.txt");
    let near_knot = (0..4000).map(|_| {
        let changed = [(); 2].map(|()| Square::new(random.below(12) as u32, random.below(12) as u32));
        toggled(&knot, &changed)
    });
    let near_knot = near_knot.filter(has_cover);
    let mut verdicts = [0; 2];
    for board in subtle(60, 10, 12).chain(near_knot.take(150)) {
        let expected = exact_count(&board) > BigUint::ZERO;
        for engine in [Engine::Auto, Engine::Sat] {
            assert_eq!(is_solvable(&board, &with(engine)), expected, "{engine:?} on {board:?}");
        }
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn verdicts_hold_under_rotation_reflection_and_any_start() {
    let mut random = Random::new(7);
    for board in assorted(40, 7).chain(subtle(20, 7, 8)) {
        let expected = is_solvable(&board, &Options::default());
        for turned in symmetries(&board) {
            let start = random.pick(&open_squares(&turned)).unwrap();
            let turned = turned.with_start(start).unwrap();
            for engine in [Engine::Auto, Engine::Sat, Engine::Backtrack] {
                assert_eq!(is_solvable(&turned, &with(engine)), expected);
            }
        }
    }
}

#[test]
fn the_backtracker_prunes_no_circuit() {
    let mut random = Random::new(13);
    let switched = assorted(300, 5).map(|board| (board, flipped(Engine::Backtrack, &mut random)));
    for (board, config) in assorted(300, 6).map(|board| (board, Config::default())).chain(switched) {
        let found = all_by_backtracking(&board, config);
        let found: BTreeSet<_> =
            found.iter().map(|circuit| brute::assert_circuit(&board, &circuit.to_string())).collect();
        assert_eq!(found, brute::circuits(&board, usize::MAX).into_iter().collect());
    }
}

#[test]
fn every_lemma_holds_for_every_circuit() {
    let tight = (0..40).map(|seed| generate(UNIQUE, 12, 14, seed));
    let mut checked = [0; 3];
    for board in assorted(200, 6).chain(tight) {
        let circuits = all_by_backtracking(&board, Config::default());
        let circuits: Vec<_> =
            circuits.iter().map(|circuit| brute::assert_circuit(&board, &circuit.to_string())).collect();
        let mut lemmas = Vec::new();
        for engine in [Engine::Auto, Engine::Sat, Engine::SatPlain] {
            let mut tracer = |round: Round| lemmas.extend_from_slice(round.lemmas);
            solve_all(&board, &with(engine), 1, Some(&mut tracer), |_| ControlFlow::Break(()));
        }
        for (lemma, circuit) in lemmas.iter().flat_map(|lemma| circuits.iter().map(move |circuit| (lemma, circuit))) {
            let used = |edge: &Edge| {
                let [a, b] = edge.ends().map(|end| (end.x.into(), end.y.into()));
                circuit.contains(&brute::pair(a, b))
            };
            let (kind, holds) = match lemma {
                Lemma::Cut(cut) => (0, cut.demands().all(|(_, edges)| edges.iter().any(used))),
                Lemma::Balance(bound) => {
                    (1, bound.groups.iter().flatten().filter(|edge| used(edge)).count() as i64 <= bound.at_most)
                }
                Lemma::GrinbergSum(_) => (0, false),
                Lemma::Subtour(subtour) => (2, !subtour.moves.iter().all(|&(from, way)| used(&Edge::new(from, way)))),
            };
            assert!(holds, "{lemma:?} on {board:?}");
            checked[kind] += 1;
        }
    }
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}

#[test]
fn each_stage_of_auto_decides_some_board() {
    let tight = (0..30).map(|seed| generate(UNIQUE, 12, 14, seed));
    let knots = ["hard/knot-12x12.txt", "hard/knot-20x20.txt"].map(load);
    let mut seen = BTreeSet::new();
    for board in assorted(40, 9).chain(subtle(40, 10, 10)).chain(tight).chain(knots.iter().flat_map(symmetries)) {
        // On boards this small, the SAT stage is reached only if some earlier stages are switched off.
        for engine in ["auto", "auto:no-guided:no-cases:no-tables"] {
            let (verdict, stats) = solve_with_stats(&board, &Options::default().engine_named(engine).unwrap());
            seen.insert((stats.stage, matches!(verdict, Verdict::Solvable(_))));
        }
    }
    let refuting = [Stage::Counting, Stage::Guided, Stage::Window, Stage::Sat].map(|stage| (stage, false));
    for wanted in refuting.into_iter().chain([(Stage::Merging, true), (Stage::Window, true)]) {
        assert!(seen.contains(&wanted), "{wanted:?} is not in {seen:?}");
    }
}

#[test]
fn stopping_gives_unknown_and_never_a_verdict() {
    let large = generate(Family::Planted { blocked: 10.0 }, 300, 300, 0);
    for engine in Engine::ALL {
        let cancelled = with(engine).cancel_flag(Arc::new(AtomicBool::new(true)));
        assert!(matches!(solve(&large, &cancelled), Verdict::Unknown(Stop::Cancelled)));
        assert!(matches!(solve(&large, &with(engine).timeout(Duration::ZERO)), Verdict::Unknown(Stop::Timeout)));
    }
    // varisat cannot decide this board in any reasonable time. So the test ends only if the timeout can interrupt
    // varisat in the middle of its search.
    let hopeless = generate(Family::Mutilated, 30, 30, 0);
    let options = with(Engine::SatPlain).timeout(Duration::from_millis(200));
    assert!(matches!(solve(&hopeless, &options), Verdict::Unknown(Stop::Timeout)));
}

#[test]
fn an_engine_says_when_a_board_is_past_its_limit() {
    let board = Board::new(2000, 2000, []).unwrap();
    assert!(matches!(solve(&board, &with(Engine::Sat)), Verdict::Unknown(Stop::TooLarge(2_000_000))));
}

#[test]
fn seeds_give_varied_circuits_and_repeat() {
    let board = generate(Family::Planted { blocked: 10.0 }, 14, 15, 0);
    let circuit = |seed| match solve(&board, &Options::default().seed(seed)) {
        Verdict::Solvable(circuit) => brute::assert_circuit(&board, &circuit.to_string()),
        other => panic!("{other:?}"),
    };
    assert_eq!(circuit(1), circuit(1));
    assert_eq!((0..20).map(circuit).collect::<BTreeSet<_>>().len(), 20);
    assert!(circuit(1).difference(&circuit(2)).count() > board.open_count() / 8);
}

#[test]
fn no_switch_changes_a_verdict() {
    let mut random = Random::new(14);
    for board in assorted(200, 5).chain(subtle(60, 5, 6)) {
        let expected = !brute::circuits(&board, 1).is_empty();
        for config in Engine::ALL.map(|engine| flipped(engine, &mut random)) {
            assert_eq!(
                is_solvable(&board, &Options::default().with_config(config)),
                expected,
                "{config:?} on {board:?}"
            );
        }
    }
}

#[test]
fn the_stage_that_decided_is_named_whatever_runs_after_it() {
    for (board, engine) in (0..20).flat_map(|seed| Engine::ALL.map(|engine| (generate(UNIQUE, 8, 8, seed), engine))) {
        let decided = solve_with_stats(&board, &with(engine)).1.stage;
        assert_eq!(solve_all(&board, &with(engine).seed(1), 5, None, |_| ControlFlow::Continue(())).stage, decided);
    }
}
