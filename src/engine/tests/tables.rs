//! Tests the solver that works by dynamic programming, by comparing it with brute force and checking its certificates.
//!
//! That solver computes a *table* for each of many regions of the board. A table lists the ways in which a route can
//! cross the region's boundary. Each of these ways is called a *pattern* (a frontier state). The tables of small
//! regions are joined into tables of larger regions. The tree of these joins is a *decomposition*.

use num_bigint::BigUint;

use crate::argument::{Argument, ReasonKind};
use crate::board::{Board, Goal, Route, Square};
use crate::certificate::{self, Flaw, Limits, Proof};
use crate::engine::auto::by_tables;
use crate::engine::{at_a_glance, solve_with_stats};
use crate::graph::Cover;
use crate::proof::{certify, numbered};
use crate::random::Random;
use crate::routes::{count_circuits, count_up_to};
use crate::run::{Options, Outcome, Verdict};
use crate::tables::{self, Atoms, Decomposition, Filling, Keep, Plan, Tables};
use crate::testing::*;

/// Splits a board into *atoms*, the smallest regions of a decomposition. If `seed` is even, forced edges are deduced
/// before the split. Returns `None` if a quick test already decides the board.
fn atoms(board: &Board, seed: u64) -> Option<Atoms> {
    at_a_glance(board).unwrap().is_open().then_some(())?;
    match seed % 2 {
        0 => Plan::new(board, &mut Options::default().begin()).unwrap().map(|plan| plan.atoms),
        _ => Some(Atoms::new(board, Cover::of_lines(board))),
    }
}

fn decide_at_random(board: &Board, atoms: &Atoms, seed: u64) -> Outcome {
    let order = Decomposition::at_random(atoms, &mut Random::new(seed));
    by_tables(board, atoms, &order, &mut Options::default().begin()).unwrap()
}

/// The number of Hamiltonian cycles or paths. Small boards are counted by brute force, and larger boards by row-by-row
/// dynamic programming.
fn routes(board: &Board) -> BigUint {
    if board.open_count() <= 16 { counted_routes(board).len().into() } else { exact_count(board) }
}

fn check(proof: &Proof) -> Result<(), Flaw> {
    certificate::verify(proof, &mut Limits::DEFAULT.clone(), &|| false).map(drop)
}

/// Makes a certificate that the board has no route, or returns `None` if dynamic programming does not show this. The
/// certificate is in version 4 of the file format, which lists the boundary edges and the patterns of each region.
fn listing_proof(board: &Board, seed: u64) -> Option<Proof> {
    let reason = decide_at_random(board, &atoms(board, 0).filter(|_| !board.ends().has_cases())?, seed).reason()?;
    let Argument::Tables(tables) = reason.argument() else { panic!("{reason}") };
    let parts = tables.parts.iter().map(|part| {
        let members = numbered(board, &part.members);
        let exits: Vec<_> = part.exits.iter().map(|exit| exit.ends().map(|end| [end.x, end.y])).collect();
        serde_json::json!({"members": members, "exits": exits, "patterns": part.patterns})
    });
    let proof = Proof { tables: serde_json::from_value(parts.collect()).unwrap(), ..Proof::about(board) };
    assert_eq!(check(&proof), Ok(()), "{board:?}");
    Some(proof)
}

#[test]
fn any_decomposition_gives_the_count_of_brute_force() {
    let mut some = 0;
    for (seed, board) in (0..).zip(questions(1000, 5)) {
        let routes = routes(&board);
        assert_eq!(count_circuits(&board, &Options::default()).unwrap().to_string(), routes.to_string(), "{board:?}");
        let Some(atoms) = atoms(&board, seed / 10) else { continue };
        let order = Decomposition::at_random(&atoms, &mut Random::new(seed));
        let count = tables::count(&atoms, &order, usize::MAX, &mut Options::default().meter(), |_| ());
        assert_eq!(count.as_ref(), Ok(&routes), "{board:?}");
        some += usize::from(routes > BigUint::ZERO);
    }
    assert!(some > 200);
}

#[test]
fn any_decomposition_gives_the_verdict_of_brute_force_and_a_proof() {
    let (mut found, mut refuted) = (0, 0);
    for (seed, board) in (0..).zip(questions(3000, 5)) {
        let Some(atoms) = atoms(&board, seed / 10).filter(|_| !board.ends().has_cases()) else { continue };
        let routes = routes(&board);
        match decide_at_random(&board, &atoms, seed) {
            Outcome::Found(route) => {
                assert!(
                    Route::starting_at(&board, route.start(), route.moves().into()).is_ok() && routes > BigUint::ZERO,
                    "{board:?}"
                );
                found += 1;
            }
            Outcome::Refuted(reason) => {
                assert_eq!(routes, BigUint::ZERO, "{board:?}");
                let proof = certify(&board, &reason, &mut Options::default().begin());
                assert!(proof.is_ok_and(|proof| !proof.joins.is_empty()), "{seed} {board:?}");
                refuted += 1;
            }
            Outcome::Open => panic!("{board:?}"),
        }
    }
    assert!(found > 500 && refuted > 100, "{found} {refuted}");
}

#[test]
fn planned_decompositions_give_the_row_by_row_count() {
    let boards =
        tight_questions(40).chain(assorted(40, 11)).chain([Board::new(8, 60, []).unwrap(), rings([1, 3], 3, 2)]);
    for board in boards {
        let count = exact_count(&board);
        assert_eq!(count_circuits(&board, &Options::default()).unwrap().to_string(), count.to_string(), "{board:?}");
        assert_eq!(
            BigUint::from(count_up_to(&board, 3, &Options::default()).unwrap()),
            count.min(3u8.into()),
            "{board:?}"
        );
    }
}

#[test]
fn a_damaged_certificate_is_rejected() {
    let (mut dropped, mut unproved) = (0, 0);
    // A region's entry in a certificate may contain nested proofs, each of which rules out one pattern. The current
    // code never writes nested proofs, but an earlier release did. So the test also reads stored certificates from that
    // release.
    let released: Vec<Proof> =
        fixture("tables-v4.cert").lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    let made = (0..).zip(questions(4000, 5)).filter_map(|(seed, board)| listing_proof(&board, seed));
    for proof in made.chain(released).filter(|proof| proof.tables.len() > 2) {
        let damaged = |damage: &dyn Fn(&mut Proof)| {
            let mut copy = proof.clone();
            damage(&mut copy);
            check(&copy)
        };
        let last = proof.tables.len() - 1;
        // If forced edges alone refute the board, the verifier never reads the tables, and so cannot notice any damage
        // to them. So if the certificate still passes with its last region emptied, skip this board.
        if damaged(&|copy| copy.tables[last].members.clear()).is_ok() {
            continue;
        }
        for (number, part) in proof.tables.iter().enumerate() {
            for pattern in 0..part.patterns.len().min(3) {
                let flaw = damaged(&|copy| _ = copy.tables[number].patterns.remove(pattern));
                assert_eq!(flaw, Err(Flaw::FalsePart(number + 1, "a pattern is missing from it")), "{proof:?}");
                dropped += 1;
            }
            assert!(damaged(&|copy| _ = copy.tables.remove(number)).is_err(), "a part is missing: {proof:?}");
            if let Some(&member) = part.members.first() {
                assert!(damaged(&|copy| copy.tables[last].members.push(member)).is_err(), "parts overlap: {proof:?}");
            }
            if !part.proofs.is_empty() {
                assert!(damaged(&|copy| _ = copy.tables[number].proofs.pop()).is_err(), "{proof:?}");
                unproved += 1;
            }
        }
    }
    assert!(dropped > 40 && unproved > 0, "{dropped} {unproved}");
}

#[test]
fn a_certificate_by_tables_passes_for_no_question_that_has_a_route() {
    let mut tried = 0;
    for (seed, board) in (0..).zip(questions(2500, 5)) {
        let Some(proof) = listing_proof(&board, seed) else { continue };
        let mut random = Random::new(seed);
        for kind in 0..10 {
            let other = with_any_goal(&board.clone().with_given_edges([]), kind, &mut random);
            let other = if kind < 5 { other } else { with_any_places(other.walled([]), &mut random) };
            if other.open_count() > 1 && exact_count(&other) > BigUint::ZERO {
                assert!(check(&Proof { tables: proof.tables.clone(), ..Proof::about(&other) }).is_err(), "{other:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

fn courts(count: [u32; 2], seed: u64) -> Board {
    sized(Family::Rings(Rings { count: Some(count), room: 3, corridor: 2, walls: 0, gaps: 1 }), seed)
}

fn turned(board: &Board) -> Board {
    build(board.cols(), board.rows(), |at| board.is_open(Square::new(at.y, board.rows() - 1 - at.x)))
}

#[test]
fn ten_times_the_length_is_about_ten_times_the_work_either_way_up() {
    let steps = |board: &Board| {
        let run = &mut Options::default().begin();
        let plan = Plan::for_all_routes(board, run).unwrap().unwrap();
        assert!(!by_tables(board, &plan.atoms, &plan.order, run).unwrap().is_open());
        run.meter.steps()
    };
    let short = steps(&courts([3, 6], 0));
    assert!([courts([3, 60], 0), turned(&courts([3, 60], 0))].iter().all(|long| steps(long) < 15 * short));
}

#[test]
fn a_corridor_is_counted_whatever_its_bounding_box() {
    let is_open = |at: Square| at.x < 4 || at.y >= 96;
    let (bent, straight) = (build(100, 100, is_open), build(100, 4, |_| true));
    let count = |board: &Board| count_circuits(board, &Options::default()).unwrap().to_string();
    assert_eq!(count(&bent), count(&turned(&bent)));
    assert!(count(&bent).len() > count(&straight).len() && count(&straight) == exact_count(&straight).to_string());
}

/// Each board is a honeycomb of small rooms joined by corridors, plus a 40×40 open area. That area is too wide for
/// dynamic programming. A narrow corridor joins the area to the honeycomb.
#[test]
fn a_hall_behind_a_small_cut_does_not_keep_tables_from_refuting_the_rest() {
    for (count, has_circuit) in [([3, 3], true), ([2, 4], false)] {
        let rings = rings(count, 3, 2);
        let door = rings.first_open().unwrap().x;
        let board = build(rings.rows() + 41, rings.cols().max(40), |at| match at.y {
            ..40 => at.x < 40,
            40 => (door..door + 2).contains(&at.x),
            _ => rings.is_open(Square::new(at.x, at.y - 41)),
        });
        let run = &mut Options::default().begin();
        let Plan { atoms, order } = Plan::new(&board, run).unwrap().unwrap();
        let pieces = order.pieces(1e8);
        let tables = Tables::fill(Filling::new(&atoms, &pieces, Keep::One), run.memory, &mut run.meter).unwrap();
        assert_eq!(tables.refute(), !has_circuit);
        if tables.refute() {
            check(&certify(&board, &Argument::Tables(tables.argument()).into(), run).unwrap()).unwrap();
        }
    }
}

#[test]
fn auto_refutes_a_tour_of_rings_by_tables() {
    let board = rings([4, 5], 3, 2)
        .with_start(Square::new(5, 0))
        .unwrap()
        .with_goal(Goal::Tour { any_start: false, end: None })
        .unwrap();
    let (verdict, stats) =
        solve_with_stats(&board, &Options::default().engine_named("auto:no-cases").unwrap().step_limit(50_000_000));
    assert!(matches!(verdict, Verdict::Unsolvable(reason) if reason.kind() == ReasonKind::Tables));
    assert_eq!(stats.stage_name(), "tables");
}
