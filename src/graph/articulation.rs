//! Where a board falls apart: already, or on losing one square or one edge.
//!
//! One depth-first search with low points finds all three (Hopcroft and Tarjan, 1973).

use super::{Cell, Cover, Ways};
use crate::argument::{Argument, Reason};
use crate::board::{Board, Direction, Edge, Region, Square};
use crate::run::{Meter, Stop};

/// A square on the path of the search.
struct Visit {
    cell: Cell,
    came_by: Direction,
    untried: Ways,
    /// The earliest square that its subtree has an edge to.
    low: u32,
}

/// A subtree that hangs on one square, or on the edge from it.
#[derive(Clone, Copy)]
struct Hinge {
    square: Square,
    direction: Direction,
    is_bridge: bool,
    smaller_side: usize,
}

/// The split with the smallest part, if there is any. The board has no dead end.
pub fn smallest_cut(board: &Board, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    let cover = Cover::empty(board);
    let mut order = vec![0u32; cover.len()];
    let (mut visited, mut parts) = (0, Vec::new());
    let mut best: Option<Hinge> = None;
    for root in cover.cells() {
        if cover.ways(root).0 == 0 || order[root.index()] != 0 {
            continue;
        }
        let before = visited;
        visited += 1;
        order[root.index()] = visited;
        let mut path = vec![Visit { cell: root, came_by: Direction::East, untried: cover.ways(root), low: visited }];
        while let Some(mut top) = path.pop() {
            meter.spend(1)?;
            if let Some(direction) = top.untried.next() {
                let next = cover.step(top.cell, direction);
                let seen = order[next.index()];
                top.low = if seen == 0 { top.low } else { top.low.min(seen) };
                path.push(top);
                if seen == 0 {
                    visited += 1;
                    order[next.index()] = visited;
                    let untried = cover.ways(next).without(Ways::only(direction.opposite()));
                    path.push(Visit { cell: next, came_by: direction, untried, low: visited });
                }
            } else if let Some(parent) = path.last_mut() {
                parent.low = parent.low.min(top.low);
                let is_bridge = top.low > order[parent.cell.index()];
                let below = (visited - order[top.cell.index()] + 1) as usize;
                let smaller_side = below.min(board.open_count() - below - usize::from(!is_bridge));
                // An edge is the simpler reason, so it wins against either of its ends.
                let rank = |hinge: Hinge| (hinge.smaller_side - usize::from(hinge.is_bridge), !hinge.is_bridge);
                if top.low >= order[parent.cell.index()] && smaller_side > 0 {
                    let hinge =
                        Hinge { square: cover.square(parent.cell), direction: top.came_by, is_bridge, smaller_side };
                    best = best.into_iter().chain([hinge]).min_by_key(|&hinge| rank(hinge));
                }
            }
        }
        parts.push((visited - before, cover.square(root)));
    }
    if let Some(&(_, seed)) = parts.iter().min().filter(|_| parts.len() > 1) {
        return Ok(Some(
            Argument::SeparateParts { part: Region::reachable(board, seed, |_, _| true), parts: Some(parts.len()) }
                .into(),
        ));
    }
    Ok(best
        .map(|Hinge { square, direction, is_bridge, .. }| {
            let beyond = Region::reachable(board, square.step(direction), |from, way| from.step(way) != square);
            if is_bridge {
                return Argument::CutEdge { edge: Edge::new(square, direction), side: beyond.smaller_side(board) };
            }
            let with_square = Region::union([&beyond, &Region::from_sorted([square])]);
            Argument::CutSquare {
                square,
                side: if 2 * beyond.len() < board.open_count() { beyond } else { with_square.complement(board) },
            }
        })
        .map(Reason::from))
}
