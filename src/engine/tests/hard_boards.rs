//! Tests of the default engine on large and awkward boards. A *knot* is an unsolvable board that passes every simple
//! test, so that only a search can refute it.

use crate::board::Board;
use crate::engine::{solve, solve_with_stats};
use crate::routes::count_up_to;
use crate::run::{Options, Verdict};
use crate::testing::*;

/// The limit on work for each board, in *steps* (deterministic units of work). This many steps take about a second in
/// an optimised build. Every board here needs only a small fraction of the limit.
const GENEROUS: u64 = 100_000_000;

#[track_caller]
fn is_decided_in_every_rotation(board: &Board, solvable: bool) {
    for turned in symmetries(board) {
        let verdict = solve(&turned, &Options::default().step_limit(GENEROUS));
        assert!(
            matches!((&verdict, solvable), (Verdict::Solvable(_), true) | (Verdict::Unsolvable(_), false)),
            "{verdict:?}"
        );
    }
}

fn gates(doors: u32) -> Board {
    generate(Family::Gates { pockets: 20, doors, forked: true }, 200, 106, 1)
}

#[test]
fn many_gates() {
    is_decided_in_every_rotation(&gates(19), false);
    is_decided_in_every_rotation(&gates(20), true);
}

#[test]
fn knots_alone_buried_and_beside_gates() {
    let room = generate(Family::Planted { blocked: 10.0 }, 200, 200, 0);
    for name in ["knot-12x12", "knot-20x20", "knot-30x30", "backtrack-12x12"] {
        let knot = load(&format!("hard/{name}.txt"));
        for board in [hung(&room, &knot), hung(&gates(20), &knot), knot] {
            is_decided_in_every_rotation(&board, false);
        }
    }
}

#[test]
fn long_thin_and_dense_boards() {
    is_decided_in_every_rotation(&Board::new(2, 100_000, []).unwrap(), true);
    is_decided_in_every_rotation(&generate(Family::Planted { blocked: 10.0 }, 6, 10_000, 0), true);
    is_decided_in_every_rotation(&generate(Family::Planted { blocked: 30.0 }, 200, 300, 0), true);
    is_decided_in_every_rotation(&generate(Family::Rooms { blocked: 15.0, side: 4 }, 200, 200, 0), true);
}

#[test]
fn colour_surpluses_far_apart() {
    let is_block = |x: u32, y: u32| y % 4 == 2 && y < 190 && [4 + y * 7 % 24 * 2, 141 + y * 5 % 24 * 2].contains(&x);
    is_decided_in_every_rotation(&build(200, 200, |at| !is_block(at.x, at.y)), true);
}

#[test]
fn rings_odd_even_walled_and_hung() {
    is_decided_in_every_rotation(&rings([13, 15], 3, 4), true);
    is_decided_in_every_rotation(&rings([3, 25], 5, 2), true);
    is_decided_in_every_rotation(
        &sized(Family::Rings(Rings { count: Some([12, 13]), room: 3, corridor: 2, walls: 20, gaps: 0 }), 0),
        false,
    );
    is_decided_in_every_rotation(
        &hung(&generate(Family::Planted { blocked: 20.0 }, 100, 200, 0), &rings([8, 8], 3, 4)),
        false,
    );
}

/// Every square of this board has three neighbours, and only a few 2-opt swaps can merge the loops of a cycle cover.
/// The engine's `barriers` stage is a local search made for such boards. No other stage finds a circuit within the step
/// limit.
#[test]
fn a_wide_board_with_few_swaps() {
    is_decided_in_every_rotation(&load("hard/knights-130x110.txt"), true);
}

#[test]
fn quilts_with_and_without_a_knot() {
    for join in [Join::Tree, Join::Mesh, Join::Touch] {
        let quilt = sized(Family::Quilt(Quilt { count: Some([14, 14]), tile: 14, join }), 0);
        is_decided_in_every_rotation(&quilt, true);
        is_decided_in_every_rotation(&hung(&quilt, &load("hard/knot-20x20.txt")), false);
    }
}

#[test]
fn a_knot_repeated_all_over() {
    let knot = load("hard/knot-30x30.txt");
    is_decided_in_every_rotation(&build(240, 240, |at| knot.is_open(crate::Square::new(at.x % 30, at.y % 30))), false);
}

#[test]
fn each_further_circuit_costs_about_a_walk_round_the_board() {
    for board in [Board::new(100, 100, []).unwrap(), generate(Family::Planted { blocked: 15.0 }, 90, 110, 0)] {
        let first = solve_with_stats(&board, &Options::default()).1.steps;
        let options = Options::default().step_limit(first + 3000 * 4 * board.area() as u64);
        assert_eq!(count_up_to(&board, 3000, &options), Ok(3000));
    }
}
