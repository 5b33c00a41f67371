//! Tests of repair, which edits a board as little as possible so that the board has a route. An *edit* blocks or opens
//! one square. On small boards, the results are checked by brute force, which tries every loop or path that fits in the
//! board's rectangle.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::draft::Draft;
use super::subboard::Subboard;
use super::*;
use crate::random::Random;
use crate::run::Outcome;
use crate::testing::*;

fn modes() -> impl Iterator<Item = RepairOptions> {
    let kinds = [None, Some(Edit::Block), Some(Edit::Open)].into_iter();
    kinds.flat_map(|only| [false, true].map(|keep_start| RepairOptions { only, keep_start, ..Default::default() }))
}

/// Every loop in a rectangle with no blocked squares, found by trying every path. A loop need not visit every square.
/// Each loop is returned as a bit mask, with bit `y * cols + x` set if the loop visits (x, y).
fn every_loop(rows: u32, cols: u32) -> BTreeSet<u32> {
    let mut loops = BTreeSet::new();
    for first in 0..rows * cols {
        let mut paths = vec![(first, 1u32 << first)];
        while let Some((at, passed)) = paths.pop() {
            let is_beside = |to: &u32| (at % cols).abs_diff(to % cols) + (at / cols).abs_diff(to / cols) == 1;
            for next in (first..rows * cols).filter(is_beside) {
                if next == first && passed.count_ones() >= 4 {
                    loops.insert(passed);
                } else if passed >> next & 1 == 0 {
                    paths.push((next, passed | 1 << next));
                }
            }
        }
    }
    loops
}

fn fewest(board: &Board, allowed: &RepairOptions, loops: &BTreeSet<u32>) -> Option<usize> {
    let bit = |square: Square| 1 << (square.y * board.cols() + square.x);
    let open: u32 = open_squares(board).into_iter().map(bit).sum();
    let kept = board.start().filter(|_| allowed.keep_start && !board.goal().is_tour()).map_or(0, bit);
    let is_allowed = |&&passed: &&u32| match allowed.only {
        Some(Edit::Block) => passed & !open == 0,
        Some(_) => open & !passed == 0,
        None => true,
    };
    loops
        .iter()
        .filter(is_allowed)
        .filter(|&passed| passed & kept == kept)
        .map(|passed| (passed ^ open).count_ones() as usize)
        .min()
}

/// Checks that the repair's edits turn `board` into the repaired board, that the edits were allowed, and that the
/// repair's circuit is valid.
#[track_caller]
fn check(board: &Board, allowed: &RepairOptions, repair: &Repair) {
    assert!(toggled(board, &[repair.blocked(), repair.opened()].concat()).same_squares(repair.board()));
    assert!(repair.blocked().iter().all(|&square| board.is_open(square) && allowed.only != Some(Edit::Open)));
    assert!(repair.opened().iter().all(|&square| !board.is_open(square) && allowed.only != Some(Edit::Block)));
    let stays = board.start().filter(|&start| allowed.keep_start || repair.board().is_open(start));
    assert_eq!(repair.board().start(), stays.or(open_squares(repair.board()).first().copied()));
    assert!(repair.lower_bound() <= repair.edits());
    brute::assert_circuit(repair.board(), &repair.circuit().to_string());
}

fn noise(rows: u32, cols: u32, random: &mut Random) -> Board {
    let blocked = random.below(8);
    let board = build(rows, cols, |_| random.below(10) >= blocked);
    random.pick(&open_squares(&board)).into_iter().fold(board, |board, start| board.with_start(start).unwrap())
}

#[test]
fn every_small_size_agrees_with_brute_force_in_every_mode_and_is_proven() {
    let (mut random, mut seen) = (Random::new(1), BTreeSet::new());
    for (rows, cols) in (1..=5).flat_map(|rows| (1..=5).map(move |cols| (rows, cols))) {
        let loops = every_loop(rows, cols);
        let sample: Vec<Board> = (0..rows * cols).map(|_| noise(rows, cols, &mut random)).collect();
        for board in sample.iter().chain(&[true, false].map(|open| build(rows, cols, |_| open))) {
            for allowed in modes() {
                let found = repair(board, &allowed, &Options::default());
                found.iter().for_each(|found| check(board, &allowed, found));
                let expected = fewest(board, &allowed, &loops).map(|edits| (edits, edits));
                let found = found.map(|found| (found.edits(), found.lower_bound()));
                assert_eq!(found, expected.ok_or(RepairError::Impossible), "{board:?} {allowed:?}");
                seen.insert(expected);
            }
        }
    }
    assert!(seen.len() > 10, "{seen:?}");
}

/// Repair has three parts: a local search, a lower bound computed by a flow, and an exact SAT formula. The local search
/// usually finds the optimum first, which would hide a fault in the other two parts. So this test calls the flow and
/// the formula directly.
#[test]
fn the_flow_and_the_formula_each_agree_with_brute_force() {
    let (mut random, loops, mut tight) = (Random::new(2), every_loop(4, 5), 0);
    for allowed in modes().filter(|allowed| allowed.only != Some(Edit::Block)).collect::<Vec<_>>().repeat(60) {
        let (board, mut run) = (noise(4, 5, &mut random), Options::default().begin());
        let (part, edits) = (Subboard::whole(&board, &allowed).unwrap(), fewest(&board, &allowed, &loops).unwrap());
        let mut draft = Draft::new(&part, 0);
        let bound = draft.fill(&part, &mut run.meter).unwrap();
        assert!(bound <= edits);
        tight += usize::from(bound == edits);
        for most in edits.saturating_sub(2)..=edits {
            match exact::within(&part, most, &draft.cover, u64::MAX, &mut run).unwrap() {
                Outcome::Found(cover) => {
                    assert!(most == edits && part.repair(&board, &cover).unwrap().edits() == edits)
                }
                other => assert!(most < edits && !other.is_open()),
            }
        }
    }
    assert!(tight > 20);
}

/// The smallest number of edits that gives `board` a route. Tries every path in the board's rectangle. A path may pass
/// through blocked squares, but may not cross a wall.
fn fewest_by_paths(board: &Board, allowed: &RepairOptions) -> Option<usize> {
    let ground = build(board.rows(), board.cols(), |_| true).walled(board.walls());
    let bit = |square: Square| 1u32 << board.index(square);
    let sets: [u32; 2] = [board.first_squares().map(bit).sum(), board.last_squares().map(bit).sum()];
    let (is_tour, [firsts, lasts]) = (board.goal().is_tour(), sets.map(|set| if set == 0 { u32::MAX } else { set }));
    let mut routes = BTreeSet::new();
    for first in ground.open_squares().filter(|&first| !is_tour || firsts & bit(first) != 0) {
        let mut paths = vec![(first, bit(first))];
        while let Some((at, passed)) = paths.pop() {
            let closes = passed.count_ones() >= 4 && ground.neighbours(at).any(|next| next == first);
            routes.extend(if is_tour { lasts & bit(at) != 0 } else { closes }.then_some(passed));
            paths.extend(
                ground.neighbours(at).filter(|&next| passed & bit(next) == 0).map(|next| (next, passed | bit(next))),
            );
        }
    }
    fewest(board, allowed, &routes)
}

#[track_caller]
fn check_any_route(board: &Board, repair: &Repair) {
    let (repaired, route) = (repair.board(), repair.circuit());
    assert!(toggled(board, &[repair.blocked(), repair.opened()].concat()).walled(board.walls()).same_squares(repaired));
    assert!(board.ends().allows_both([route.start(), route.end()]) && route.squares().count() == repaired.open_count());
    assert!(route.edges().all(|edge| !board.has_wall(edge.first, edge.direction)));
}

#[test]
fn tours_and_walls_agree_with_brute_force_in_every_mode_and_are_proven() {
    let (mut random, mut seen) = (Random::new(4), BTreeSet::new());
    for kind in 0..300 {
        let board = with_any_goal(
            &noise(1 + random.below(3) as u32, 1 + random.below(4) as u32 + kind % 2, &mut random),
            kind as usize,
            &mut random,
        );
        let board = if random.coin() { with_any_places(board, &mut random) } else { board };
        let board = if kind % 5 == 0 || random.coin() { with_any_walls(board, 4, &mut random) } else { board };
        for allowed in modes() {
            let found = repair(&board, &allowed, &Options::default());
            found.iter().for_each(|found| check_any_route(&board, found));
            let expected = fewest_by_paths(&board, &allowed).map(|edits| (edits, edits));
            let found = found.map(|found| (found.edits(), found.lower_bound()));
            assert_eq!(found, expected.ok_or(RepairError::Impossible), "{board:?} {allowed:?}");
            seen.insert(expected);
        }
    }
    assert!(seen.len() > 8, "{seen:?}");
}

#[test]
fn a_larger_tour_with_walls_misses_few_squares() {
    let mut random = Random::new(5);
    for kind in 0..10 {
        let board =
            with_any_goal(&generate(Family::Planted { blocked: 10.0 }, 24, 24, kind), kind as usize, &mut random);
        let board = with_any_walls(if kind < 5 { board } else { with_any_places(board, &mut random) }, 12, &mut random);
        for allowed in [RepairOptions::default(), RepairOptions::default().only(Edit::Block)] {
            let found = repair(&board, &allowed.budget(Duration::from_millis(20)), &Options::default()).unwrap();
            check_any_route(&board, &found);
            assert!(found.edits() <= found.lower_bound() + board.open_count() / 20, "{found} on {board:?}");
        }
    }
}

#[test]
fn the_longest_loop_on_the_open_5x5_has_24_squares() {
    let allowed = RepairOptions::default().only(Edit::Block);
    let longest = repair(&build(5, 5, |_| true), &allowed, &Options::default()).unwrap();
    assert!(longest.is_fewest() && longest.circuit().moves().len() == 24);
}

#[test]
fn larger_random_boards_get_a_valid_and_reproducible_repair_on_any_budget() {
    let mut random = Random::new(3);
    for (round, allowed) in modes().collect::<Vec<_>>().repeat(5).into_iter().enumerate() {
        let board = noise(2 + random.below(24) as u32, 2 + random.below(24) as u32, &mut random);
        let allowed = allowed.budget(Duration::from_millis(round as u64 % 4 * 5));
        let [first, second] = [(); 2].map(|()| repair(&board, &allowed, &Options::default()));
        first.iter().for_each(|found| check(&board, &allowed, found));
        assert!(!matches!(first, Err(RepairError::Stopped(_))));
        assert_eq!(
            first.map(|found| serde_json::json!(found.to_json(1))),
            second.map(|found| serde_json::json!(found.to_json(1)))
        );
    }
}

#[test]
fn flipped_squares_cost_no_more_than_flipping_them_back() {
    for (seed, blocked) in [(0, 10.0), (1, 10.0), (2, 20.0), (3, 30.0)] {
        let mut random = Random::new(seed);
        let flips = [(); 10].map(|()| Square::new(random.below(100) as u32, random.below(100) as u32));
        let board = toggled(&generate(Family::Planted { blocked }, 100, 100, seed), &flips);
        let allowed = RepairOptions::default().budget(Duration::from_millis(500));
        let found = repair(&board, &allowed, &Options::default()).unwrap();
        check(&board, &allowed, &found);
        assert!(found.edits() <= 10, "{found}");
    }
}

#[test]
fn mutilated_boards_and_knots_take_two_edits() {
    let mutilated = toggled(&build(200, 200, |_| true), &[Square::new(0, 0), Square::new(199, 199)]);
    for board in symmetries(&mutilated).take(2).chain(symmetries(&load("hard/knot-20x20.txt"))) {
        let found = repair(&board, &RepairOptions::default(), &Options::default()).unwrap();
        assert_eq!((found.edits(), found.lower_bound()), (2, 2));
    }
}

#[test]
fn rooms_far_apart_are_joined_by_a_tunnel_or_the_smaller_is_given_up() {
    let board = build(40, 40, |at| at.x < 10 && at.y < 10 || at.x >= 20 && at.y >= 20);
    for (allowed, most) in modes().filter(|allowed| !allowed.keep_start).zip([44, 100, 44]) {
        let found = repair(&board, &allowed.budget(Duration::from_millis(100)), &Options::default()).unwrap();
        assert!(found.edits() <= most, "{found}");
    }
}

#[test]
fn a_stopped_search_returns_its_best_repair_and_does_not_call_it_optimal() {
    let board = generate(Family::Scattered { blocked: 30.0 }, 60, 60, 0);
    let (flag, allowed) = (Arc::new(AtomicBool::new(false)), RepairOptions::default());
    let options = Options::default().cancel_flag(Arc::clone(&flag));
    let found = repair_with_progress(&board, &allowed, &options, &mut |_| flag.store(true, Ordering::Relaxed)).unwrap();
    check(&board, &allowed, &found);
    assert!(found.stopped() == Some(Stop::Cancelled) && !found.is_fewest());

    for (allowed, steps) in modes().flat_map(|allowed| (6..22).map(move |power| (allowed, 1 << power))) {
        match repair(&board, &allowed, &Options::default().step_limit(steps)) {
            Ok(found) => check(&board, &allowed, &found),
            Err(RepairError::Impossible) => assert!(allowed.keep_start && allowed.only == Some(Edit::Block)),
            Err(error) => assert_eq!(error, Stop::OutOfWork.into()),
        }
    }
}

#[test]
fn the_earliest_repair_has_at_most_three_times_the_edits_of_the_last() {
    let board = generate(Family::Scattered { blocked: 6.0 }, 100, 100, 0);
    for allowed in modes() {
        let stop_at = |power| repair(&board, &allowed, &Options::default().step_limit(1.5f64.powi(power) as u64));
        let edits: Vec<usize> = (15..42).filter_map(|power| Some(stop_at(power).ok()?.edits())).collect();
        assert!((1..27).contains(&edits.len()) && edits[0] <= 3 * edits[edits.len() - 1], "{allowed:?}: {edits:?}");
    }
}
