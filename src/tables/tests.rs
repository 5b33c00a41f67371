//! Tests of the dynamic program over regions. Each region has a table of frontier states, and a *join* combines the
//! tables of two regions.
//!
//! There are two implementations of a join. One handles small tables, as plain lists of states. The other, the *large
//! join*, groups the states by which boundary edges they use, and can run on several threads. Most of the tests check
//! the results of the large join.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::counts::count_with_large_from;
use super::*;
use crate::board::{Board, Goal, Square};
use crate::graph::Cover;
use crate::random::Random;
use crate::routes::count_circuits;
use crate::run::{Config, Options, Stop};
use crate::testing::*;

fn plan(board: &Board) -> Option<Plan> {
    let is_open = crate::engine::at_a_glance(board).unwrap().is_open();
    is_open.then(|| Plan::for_all_routes(board, &mut Options::default().begin()).unwrap()).flatten()
}

fn tours(rows: u32, cols: u32, any_start: bool, end: Option<Square>) -> Board {
    Board::new(rows, cols, []).unwrap().with_goal(Goal::Tour { any_start, end }).unwrap()
}

/// The thresholds to test. With threshold n, the large join is used if either table has at least n states. So with
/// threshold 0, every join is large. The other thresholds mix both implementations, and therefore also test the
/// conversions between their two forms of table.
const LARGE_FROM: [usize; 4] = [0, 3, 60, 200];

#[test]
fn large_joins_in_any_order_give_the_count_of_brute_force() {
    let mut some = 0;
    for (seed, board) in (0..).zip(questions(1500, 5)) {
        let Some(plan) = plan(&board) else { continue };
        let routes = if board.open_count() <= 16 { counted_routes(&board).len().into() } else { exact_count(&board) };
        let atoms = if seed / 10 % 2 == 0 { plan.atoms } else { Atoms::new(&board, Cover::of_lines(&board)) };
        let order = Decomposition::at_random(&atoms, &mut Random::new(seed));
        for large_from in LARGE_FROM {
            let count =
                count_with_large_from(large_from, &atoms, &order, usize::MAX, &mut Options::default().meter(), drop);
            assert_eq!(count.as_ref(), Ok(&routes), "{large_from} {board:?}");
        }
        some += usize::from(routes.bits() > 0);
    }
    assert!(some > 300, "{some}");
}

#[test]
fn large_joins_count_right_with_numbers_of_any_length() {
    let long = [Board::new(8, 90, []).unwrap(), tours(5, 130, true, None), rings([3, 5], 3, 2)];
    for board in tight_questions(30).chain(assorted(30, 11)).chain(long) {
        let (Some(Plan { atoms, order: exact }), routes) = (plan(&board), exact_count(&board)) else { continue };
        for large_from in LARGE_FROM {
            let count =
                count_with_large_from(large_from, &atoms, &exact, usize::MAX, &mut Options::default().meter(), drop);
            assert_eq!(count.as_ref(), Ok(&routes), "{large_from} {board:?}");
        }
    }
}

#[test]
fn large_joins_keep_the_same_pairs_as_lists() {
    let mut refuted = 0;
    for board in questions(400, 6).chain(tight_questions(10)) {
        let Some(Plan { atoms, order: exact }) = plan(&board) else { continue };
        let meter = &mut Options::default().meter();
        let listed = Tables::fill(Filling::new(&atoms, &exact, Keep::All), usize::MAX, meter).unwrap();
        for large_from in LARGE_FROM {
            let grouped = Tables::with_all_pairs(&atoms, &exact, large_from, 1 << 30, meter).unwrap();
            assert_eq!(grouped.refute(), listed.refute(), "{board:?}");
            if listed.refute() {
                let patterns = |tables: &Tables| {
                    let argument = tables.argument();
                    (
                        argument.parts.len(),
                        argument.decisive().map(|sides| sides.map(|side| argument.parts[side].patterns.len())),
                    )
                };
                assert_eq!(patterns(&grouped), patterns(&listed));
                refuted += 1;
                continue;
            }
            let [expected, found] = [&listed, &grouped].map(|tables| shares(tables, meter).unwrap());
            assert!(expected.iter().all(|(edge, both)| (found[edge][1] - both[1]).abs() < 1e-6), "{board:?}");
            let [expected, found] = [&listed, &grouped].map(|tables| straightest(tables, meter, |_| 0).unwrap());
            assert_eq!(atoms.route(&board, found).unwrap().turns(), atoms.route(&board, expected).unwrap().turns());
        }
    }
    assert!(refuted > 10, "{refuted}");
}

#[test]
fn the_count_the_steps_and_the_limit_on_memory_are_the_same_on_any_number_of_threads() {
    let walled = with_any_walls(tours(11, 11, true, None), 8, &mut Random::new(3));
    let (Plan { atoms, order: exact }, mut outcomes) = (plan(&walled).unwrap(), Vec::new());
    for memory in [1 << 19, 1 << 20, 2 << 20, 3 << 20, 4 << 20, 1 << 30] {
        let [one, others @ ..] = [1, 2, 5].map(|threads| {
            let (meter, mut last) = (&mut Options::default().threads(threads).meter(), Progress::default());
            (count_with_large_from(500, &atoms, &exact, memory, meter, |progress| last = progress), meter.steps(), last)
        });
        assert!(others.iter().all(|other| *other == one), "{one:?} {others:?}");
        outcomes.push(one);
    }
    let routes = Ok(exact_count(&walled));
    assert!(outcomes.iter().all(|(count, ..)| *count == routes || *count == Err(TableError::OutOfMemory)));
    assert!(
        outcomes[0].0.is_err() && outcomes[5].0.is_ok() && outcomes[5].2.most_patterns > 3 * Config::PATTERNS_PER_TASK,
        "{outcomes:?}"
    );
}

#[test]
fn samples_are_the_same_on_any_number_of_threads() {
    let Plan { atoms, order: exact } = plan(&tours(10, 10, true, None)).unwrap();
    let [one, several] = [1, 3].map(|threads| {
        let (meter, random) = (&mut Options::default().threads(threads).meter(), &mut Random::new(1));
        let tables = Tables::with_all_pairs(&atoms, &exact, Config::LARGE_TABLE, 1 << 30, meter).unwrap();
        let sampler = Sampler::new(&tables, meter).unwrap();
        [(); 5].map(|()| sampler.draw(random, meter).unwrap())
    });
    assert!(one == several && one[0] != one[1]);
}

#[test]
fn a_count_on_several_threads_stops_when_it_is_cancelled() {
    let (Plan { atoms, order: exact }, flag) =
        (plan(&Board::new(14, 14, []).unwrap()).unwrap(), Arc::new(AtomicBool::new(false)));
    let (meter, mut later) = (&mut Options::default().threads(3).cancel_flag(flag.clone()).meter(), 0);
    let cancel =
        |progress: Progress| later += usize::from(flag.fetch_or(progress.most_patterns > 60_000, Ordering::Relaxed));
    assert_eq!(count(&atoms, &exact, usize::MAX, meter, cancel), Err(Stop::Cancelled.into()));
    assert!(later <= 3, "the count should stop at the next join, but computed {later} more tables");
}

#[test]
fn tables_that_will_not_fit_are_given_up_early() {
    let Plan { atoms, order: exact } = plan(&tours(9, 24, true, None)).unwrap();
    let fill = |memory| {
        let meter = &mut Options::default().meter();
        let tables = Tables::with_all_pairs(&atoms, &exact, 2000, memory, meter);
        (tables.map(|tables| memory - tables.bytes_left), meter.steps())
    };
    let (Ok(needed), steps) = fill(1 << 40) else { panic!() };
    // `fill` requires some spare memory on top of `needed`. An extra 1/8 is too little, and an extra 2/3 is enough.
    let (failure, wasted) = fill(needed + needed / 8);
    assert!(failure == Err(TableError::OutOfMemory) && wasted < steps, "{wasted} {steps}");
    assert_eq!(fill(needed + 2 * needed / 3).0.map(|bytes| bytes.abs_diff(needed) < needed / 10), Ok(true));
}

/// The expected counts come from the On-Line Encyclopedia of Integer Sequences.
#[test]
fn open_boards_have_their_published_counts() {
    let circuits = |rows, cols| Board::new(rows, cols, []).unwrap();
    for (sequence, board, published) in [
        ("A003763", circuits(10, 10), "467260456608"),
        ("A003763", circuits(12, 12), "1076226888605605706"),
        ("A003763", circuits(14, 14), "56126499620491437281263608"),
        ("A321172", circuits(9, 10), "13916993782"),
        ("A000532", tours(12, 12, false, Some(Square::new(11, 0))), "2568944901392936854"),
        ("A001184", tours(11, 11, false, Some(Square::new(10, 10))), "1445778936756068"),
        ("A145157", tours(12, 12, false, None), "103271401574007978038"),
        ("A120443", tours(10, 10, true, None), "730044829512632"),
        ("A120443", tours(11, 11, true, None), "786671485270308848"),
    ] {
        assert_eq!(
            count_circuits(&board, &Options::default().threads(2)).unwrap().to_string(),
            published,
            "{sequence}"
        );
    }
}
