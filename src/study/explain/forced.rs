//! Forced moves that close a loop early.
//!
//! A square with only two edges left uses both, and a square that uses two loses its others.

use std::collections::VecDeque;

use serde::Serialize;

use super::Why;
use crate::board::{Bits, Board, Edge, Region, Square};
use crate::solve::cover::{Cell, Cover};
use crate::solve::meter::{Meter, Stop};

/// One deduction about an edge.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Forced {
    /// The end of the edge at which it is made.
    pub at: Square,
    pub edge: Edge,
    /// The edge is used, as `at` has just two left; or else it is lost, as `at` uses two others.
    pub used: bool,
}

/// The shortest loop that forced moves close, with just the deductions that lead to it.
pub fn forced_loop(board: &Board, meter: &mut Meter) -> Result<Option<Why>, Stop> {
    let mut cover = Cover::empty(board);
    let mut queue: VecDeque<Cell> = cover.cells().filter(|&cell| cover.ways(cell).size() == 2).collect();
    let mut steps = Vec::new();
    while let Some(cell) = queue.pop_front() {
        meter.spend(4)?;
        let used = cover.is_short(cell);
        for direction in cover.unused(cell) {
            let other = cover.step(cell, direction);
            // A third edge for `other` means that there is no cover, which is another reason.
            if used && (cover.ways(cell).size() != 2 || !cover.is_short(other)) {
                continue;
            }
            if used {
                cover.toggle(cell, direction)
            } else {
                cover.toggle_existence(cell, direction)
            }
            steps.push(Forced { at: cover.square(cell), edge: Edge::new(cover.square(cell), direction), used });
            queue.push_back(other);
        }
    }
    let mut seen = Bits::new(cover.len());
    let mut length_if_closed = |first: Cell| {
        let mut length = 0;
        let closed = cover.around(first).all(|(cell, direction)| {
            length += 1;
            seen.insert(cell.index()) && !cover.is_short(cover.step(cell, direction))
        });
        (closed && length < board.open_count()).then_some((length, first))
    };
    let shortest = cover.cells().filter(|&cell| !cover.is_short(cell)).filter_map(&mut length_if_closed).min();
    Ok(shortest.map(|(_, first)| {
        let ring: Region = cover.around(first).map(|(cell, _)| cover.square(cell)).collect();
        Why::ForcedLoop { steps: needed_for(board, &ring, steps), ring }
    }))
}

/// A used edge rests on the edges that its square had lost, and a lost one on those that it used.
fn needed_for(board: &Board, ring: &Region, mut steps: Vec<Forced>) -> Vec<Forced> {
    let mut wanted = [Bits::new(board.area()), Bits::new(board.area())];
    ring.squares().for_each(|square| _ = wanted[1].insert(board.index(square)));
    steps.reverse();
    steps.retain(|step| {
        let is_wanted = step.edge.ends().iter().any(|&end| wanted[usize::from(step.used)].get(board.index(end)));
        if is_wanted {
            wanted[usize::from(!step.used)].insert(board.index(step.at));
        }
        is_wanted
    });
    steps.reverse();
    steps
}
