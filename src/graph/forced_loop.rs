//! Forced moves that close a loop early.
//!
//! A square with only two edges left uses both, and a square that uses two loses its others.

use fixedbitset::FixedBitSet;

use super::{Cell, Order, Propagator, Rules, Why};
use crate::argument::{Argument, Forced, Reason};
use crate::board::{Board, Edge, Region};
use crate::run::{Meter, Stop};

/// The shortest loop that forced moves close, with just the deductions that lead to it. The
/// board asks for a circuit, and has no given line.
pub fn forced_loop(board: &Board, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    let order = Order::BreadthFirst;
    let rules = Rules { two_neighbours: true, cul_de_sac: false, early_closing: false, connectivity: false, order };
    let mut propagator = Propagator::new(board, rules);
    // A conflict means that there is no cover, which is another reason.
    while propagator.propagate().is_err() {}
    let (cover, trail) = (propagator.known(), propagator.trail());
    debug_assert!(trail.iter().all(|decision| decision.why == Why::Square));
    meter.spend(4 * trail.len())?;
    let mut seen = FixedBitSet::with_capacity(cover.len());
    let mut length_if_closed = |first: Cell| {
        let mut length = 0;
        let closed = cover.around(first).all(|(cell, direction)| {
            length += 1;
            !seen.put(cell.index()) && !cover.is_short(cover.step(cell, direction))
        });
        (closed && length < board.open_count()).then_some((length, first))
    };
    let shortest = cover.cells().filter(|&cell| !cover.is_short(cell)).filter_map(&mut length_if_closed).min();
    Ok(shortest.map(|(_, first)| {
        let ring: Region = cover.around(first).map(|(cell, _)| cover.square(cell)).collect();
        let steps = trail.iter().map(|decision| {
            let at = cover.square(decision.cell);
            Forced { at, edge: Edge::new(at, decision.direction), used: decision.used }
        });
        Argument::ForcedLoop { steps: needed_for(board, &ring, steps.collect()), ring }.into()
    }))
}

/// A used edge rests on the edges that its square had lost, and a lost one on those that it used.
fn needed_for(board: &Board, ring: &Region, mut steps: Vec<Forced>) -> Vec<Forced> {
    let mut wanted = [FixedBitSet::with_capacity(board.area()), FixedBitSet::with_capacity(board.area())];
    ring.squares().for_each(|square| wanted[1].insert(board.index(square)));
    steps.reverse();
    steps.retain(|step| {
        let is_wanted = step.edge.ends().iter().any(|&end| wanted[usize::from(step.used)].contains(board.index(end)));
        if is_wanted {
            wanted[usize::from(!step.used)].insert(board.index(step.at));
        }
        is_wanted
    });
    steps.reverse();
    steps
}
