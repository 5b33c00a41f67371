//! Tests of the search that splits a board into cases. The search tries to refute each case with *parity equations*,
//! which are also tested here. These are linear equations over GF(2), and one of them comes from Grinberg's theorem.
//!
//! Most tests call the search directly, since the default engine would decide their small boards at an earlier stage.
//!
//! A *honeycomb* is a board of small open areas and narrow corridors. The areas are the vertices of a hexagonal
//! lattice, and the corridors are its edges.

use std::collections::BTreeMap;

use super::examine::end_within;
use super::*;
use crate::argument::{ParityEquations, Reason};
use crate::board::Edge;
use crate::engine::at_a_glance;
use crate::flow::find_cover;
use crate::proof::certify;
use crate::random::Random;
use crate::run::Options;
use crate::testing::*;

/// A new search. Returns `None` if a trivial check decides the board, or if it has no cycle cover (2-factor).
fn first_case(board: &Board, run: &mut Run) -> Option<CaseSearch> {
    at_a_glance(board).unwrap().is_open().then_some(())?;
    let cover = find_cover(board, &mut run.meter).unwrap().found()?.cover;
    Some(CaseSearch::new(board, cover, run).unwrap())
}

fn any_supposition(knowledge: &Knowledge, random: &mut Random) -> Option<Supposition> {
    let (known, end) = (knowledge.edges(), random.below(2));
    if knowledge.places.count(end) > 1 && random.coin() {
        let some: Vec<_> = knowledge.places.of(end).filter(|_| random.coin()).collect();
        return Some(end_within(knowledge, end, some));
    }
    let edges = known.cells().flat_map(|cell| known.unused(cell).map(move |way| Edge::new(known.square(cell), way)));
    random.pick(&edges.collect::<Vec<_>>()).map(Supposition::Edge)
}

/// Decides a board by case splitting, with some extra splits made at random. Returns `None` if [`first_case`] does.
pub fn decide_at_random(board: &Board, random: &mut Random) -> Option<Outcome> {
    let run = &mut Options::default().begin();
    let mut search = first_case(board, run)?;
    if !board.ends().any_free()
        && random.coin()
        && let refuted @ Outcome::Refuted(_) = search.first_look(board, run).unwrap()
    {
        return Some(refuted);
    }
    let mut splits = random.below(8);
    loop {
        let is_split = |case: &mut Case| case.knowledge.contradiction.is_none() && splits > 0 && random.coin();
        if let Some(case) = search.fresh.pop_if(is_split) {
            splits -= 1;
            match any_supposition(&case.knowledge, random) {
                Some(supposition) => search.split(board, case, supposition, run).unwrap(),
                None => search.fresh.push(case),
            }
        } else if let Some(outcome) = search.advance(board, u64::MAX, run).unwrap().filter(|outcome| !outcome.is_open())
        {
            return Some(outcome);
        }
    }
}

/// Honeycombs and other networks of narrow corridors. The parity equations often decide such boards. Each board's goal
/// (circuit or tour) is chosen at random. Some boards also restrict the tour's ends, or require or forbid a few edges.
pub fn rigid_questions(count: u64) -> impl Iterator<Item = Board> {
    let honeycombs = (0..count).map(|seed| damaged_honeycomb(&mut Random::new(seed)));
    (0..).zip(honeycombs.chain(thin(count / 2)).chain(damaged_rings(count / 100))).map(|(seed, board)| {
        let random = &mut Random::new(seed);
        let board = with_any_goal(&board, [0, 0, 1, 2, 2, 2, 3, 4][random.below(8)], random);
        let board = if random.below(4) == 0 { with_any_places(board, random) } else { board };
        if random.below(6) == 0 { with_any_lines(board, 2, random) } else { board }
    })
}

/// Whether the board has a route, according to the `sat` engine. That engine is used because it is independent of the
/// search under test. Dynamic programming is also independent, but would be slower on honeycombs.
pub fn has_route(board: &Board) -> bool {
    decide(board, &mut Options::default().engine(crate::run::Engine::Sat).begin()).unwrap().found().is_some()
}

/// Takes pairs (board, whether it has a route). Asserts that the search gives the same verdicts, and that each
/// refutation can be certified.
///
/// Returns a map of counts. The key "route" counts the boards that have a route. Each remaining key names a kind of
/// argument, and counts the cases that such an argument refuted.
fn verdicts_equal(boards: impl Iterator<Item = (Board, bool)>) -> BTreeMap<&'static str, usize> {
    let (mut random, mut seen) = (Random::new(0), BTreeMap::new());
    for (board, has_route) in boards {
        match decide_at_random(&board, &mut random) {
            Some(Outcome::Refuted(reason)) => {
                assert!(!has_route, "{board:?}");
                assert!(certify(&board, &reason, &mut Options::default().begin()).is_ok(), "{reason:?} on {board:?}");
                let Argument::Cases(cases) = reason.argument() else { panic!("{reason:?}") };
                cases.leaves().for_each(|(_, leaf)| *seen.entry(leaf.reason.kind().name()).or_default() += 1);
            }
            // A route is checked against its board when it is constructed, so only the verdict needs a check here.
            Some(_) => {
                assert!(has_route, "{board:?}");
                *seen.entry("route").or_default() += 1;
            }
            None => {}
        }
    }
    seen
}

#[test]
fn cases_split_at_random_agree_with_brute_force_and_are_proved() {
    let seen = verdicts_equal(questions(8000, 5).map(|board| (board.clone(), !all_routes(&board).is_empty())));
    assert!(seen["route"] > 500 && seen["search"] > 200, "{seen:?}");
}

#[test]
fn on_larger_boards_they_agree_with_the_sat_loop_and_are_proved() {
    let boards = rigid_questions(2000).chain(tight_questions(100));
    let seen = verdicts_equal(boards.map(|board| (board.clone(), has_route(&board))));
    assert!(seen["route"] > 200 && seen["parity-equations"] > 25, "{seen:?}");
}

#[test]
fn what_is_known_at_the_fixed_point_holds_for_every_route() {
    let mut facts = 0;
    for board in questions(4000, 5) {
        let (run, routes) = (&mut Options::default().begin(), all_routes(&board));
        let Some(CaseSearch { given, mut fresh, .. }) = first_case(&board, run) else { continue };
        let knowledge = &mut fresh[0].knowledge;
        let examined = examine(&board, &given, knowledge, &mut Vec::new(), Thoroughness::FixedPoint, run).unwrap();
        if let Examined::Refuted(_) = examined {
            assert!(routes.is_empty(), "{board:?}");
        } else {
            let left = knowledge.board(&board, &mut run.meter).unwrap();
            assert!(all_routes(&left).is_superset(&routes), "{board:?}");
            facts += left.given_edges().count() - board.given_edges().count();
        }
    }
    assert!(facts > 3000, "{facts}");
}

#[test]
fn every_equation_holds_on_every_route_of_its_board() {
    let (mut of_pieces, mut of_sums) = (0, 0);
    let posed = |board: &Board| !board.ends().any_free() && board.open_count() <= 60;
    for board in rigid_questions(3000).chain(questions(4000, 6)).filter(posed) {
        let run = &mut Options::default().begin();
        let Some(CaseSearch { given, mut fresh, .. }) = first_case(&board, run) else { continue };
        let knowledge = &mut fresh[0].knowledge;
        if tight::settle(&board, knowledge, &mut Vec::new(), &mut run.meter).unwrap().is_some() {
            continue;
        }
        let routes = crate::engine::backtrack::routes(&board, 300, Config::default(), &mut run.meter).unwrap();
        for route in &routes {
            let cover = Cover::with_edges(&board, route.edges());
            let view = knowledge.narrowed(board.open_count());
            let Some((pieces, sum)) = crate::grinberg::equations::hold_on(&given, &view, &cover) else { continue };
            assert!(pieces.iter().all(|&holds| holds) && sum != Some(false), "{route} on {board:?}");
            (of_pieces, of_sums) = (of_pieces + pieces.len(), of_sums + usize::from(sum.is_some()));
        }
    }
    assert!(of_pieces > 500 && of_sums > 500, "{of_pieces} {of_sums}");
}

#[track_caller]
fn refutation(board: &Board) -> Reason {
    let run = &mut Options::default().step_limit(30_000_000).begin();
    let reason = decide(board, run).unwrap().reason().unwrap();
    certify(board, &reason, &mut Options::default().begin()).unwrap();
    reason
}

#[test]
fn a_widened_door_does_not_hide_the_parity() {
    for board in symmetries(&load("hard/rings-widened.url")) {
        let (run, random) = (&mut Options::default().begin(), &mut Random::new(0));
        let mut search = first_case(&board, run).unwrap();
        let reason = search.advance(&board, 0, run).unwrap().unwrap().reason().unwrap();
        let Argument::Cases(cases) = reason.argument() else { panic!("{reason:?}") };
        let leaf = cases.only_leaf().unwrap().reason.argument();
        assert!(matches!(leaf, Argument::ParityEquations(ParityEquations { equations, .. }) if !equations.is_empty()));
        assert!(decide_at_random(&board, random).unwrap().reason().is_some());
    }
}

#[test]
fn wide_honeycombs_are_refuted_with_ears_and_as_tours() {
    let plain = honeycomb(8, 30);
    let corner = open_squares(&plain)[0];
    let tour = plain.clone().with_ends([corner], []).unwrap();
    for board in [load("hard/honeycomb-with-ears.txt"), tour] {
        assert!(refutation(&board).kind().is_deep());
    }
}

#[test]
fn two_parts_behind_a_small_cut_do_not_cancel_each_other() {
    // The parity equations show that `part` has no circuit. `hung` joins two boards by a narrow corridor.
    let part = load("hard/rings-widened.url");
    let board = hung(&hung(&Board::new(6, part.cols() + 20, []).unwrap(), &part), &Board::new(8, 8, []).unwrap());
    let run = &mut Options::default().begin();
    let reason = first_case(&board, run).unwrap().advance(&board, 0, run).unwrap().unwrap().reason().unwrap();
    assert_eq!(reason.kind().name(), "parity-equations");
    certify(&board, &reason, run).unwrap();
}

#[test]
fn crossings_are_counted_with_both_ends_free() {
    let gates =
        |doors| generate(Family::Gates { pockets: 20, doors, forked: true }, 200, 26, 1).with_ends([], []).unwrap();
    for board in symmetries(&gates(18)).map(|board| board.with_ends([], []).unwrap()) {
        assert_eq!(refutation(&board).kind().name(), "crossings");
    }
    assert!(crossings_with_free_ends(&gates(19), &mut Options::default().begin()).unwrap().is_none());
}

#[test]
fn crossings_with_free_ends_refute_no_board_that_has_a_tour() {
    let (mut random, mut refuted) = (Random::new(2), 0);
    for seed in 0..120 {
        let (pockets, doors) = (3 + seed as u32 % 2, 1 + random.below(2) as u32);
        let board = generate(Family::Gates { pockets, doors, forked: random.coin() }, 10 * pockets, 14, seed);
        let board = with_any_walls(board.with_ends([], []).unwrap(), 2, &mut random);
        let run = &mut Options::default().begin();
        if let Some(reason) = crossings_with_free_ends(&board, run).unwrap() {
            assert_eq!(
                crate::routes::count_up_to(&board, 1, &Options::default().engine_named("auto:no-cases").unwrap()),
                Ok(0)
            );
            certify(&board, &reason, run).unwrap();
            refuted += 1;
        }
    }
    assert!(refuted > 20, "{refuted}");
}

#[test]
fn several_starts_keep_the_statistics_and_the_trace() {
    let knot = load("hard/knot-20x20.txt");
    let (squares, mut random, mut with_rounds) = (open_squares(&knot), Random::new(0), 0);
    let options = Options::default().engine_named("auto:no-probing:no-local-search:no-crossings").unwrap();
    for _ in 0..20 {
        let [starts, ends] = [(); 2].map(|()| [(); 3].map(|()| random.pick(&squares).unwrap()));
        let mut rounds = 0;
        let mut tracer = |round: crate::run::Round| rounds += u64::from(round.is_in_case && round.number > 0);
        let mut run = Run::new(&options, Some(&mut tracer));
        decide(&knot.clone().with_ends(starts, ends).unwrap(), &mut run).unwrap();
        let stats = run.finish();
        assert_eq!([stats.clauses > 0, rounds > 0], [stats.rounds > 0; 2], "{stats:?}");
        with_rounds += usize::from(rounds > 0);
    }
    assert!(with_rounds > 2, "{with_rounds}");
}
