//! The default engine on large and awkward boards. Effort is judged by counted steps, not time.

use super::solve;
use crate::board::Board;
use crate::run::{Options, Verdict};
use crate::testing::{Family, build, generate, hung, load, symmetries};

/// About a second of an optimised build; each of these takes a small part of it.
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
