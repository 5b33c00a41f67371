//! Refutes a board by unit propagation on the degree constraints. Propagation forces some edges to be used. If these
//! edges form a subtour (a loop that misses some open squares), the board has no Hamiltonian cycle.
//!
//! Only two rules are applied. If a square has just two edges that are not ruled out, both are used. If a square uses
//! two edges, its other edges are ruled out.

use fixedbitset::FixedBitSet;

use super::{Antecedent, Cell, Decision, Order, Propagator, Rules};
use crate::argument::{Argument, Forced, Reason};
use crate::board::{Board, Edge};
use crate::run::{Meter, Stop};

/// Finds the shortest subtour among the forced edges. Returns that subtour, with only the deductions that are needed to
/// force its edges.
///
/// The caller must ensure that the board asks for a circuit, and that the user has not marked any edge as used.
pub fn forced_loop(board: &Board, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    let order = Order::BreadthFirst;
    let rules = Rules { two_neighbours: true, cul_de_sac: false, early_closing: false, connectivity: false, order };
    let mut propagator = Propagator::new(board, rules);
    // A conflict would also refute the board, but this function reports only subtours. So propagation resumes after
    // each conflict.
    while propagator.propagate().is_err() {}
    let (cover, trail) = (propagator.known(), propagator.trail());
    debug_assert!(trail.iter().all(|decision| decision.why == Antecedent::Square));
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
    let Some((_, first)) = shortest else { return Ok(None) };
    propagator.keep_times();
    let cover = propagator.known();
    let edges = cover.around(first).map(|(cell, direction)| cover.edge_index(cell, direction)).collect();
    let steps = propagator.slice(edges, 0, |_, _| {}).into_iter().map(|time| {
        let Decision { cell, direction, used, .. } = propagator.trail()[time];
        Forced { at: cover.square(cell), edge: Edge::new(cover.square(cell), direction), used }
    });
    let region = cover.around(first).map(|(cell, _)| cover.square(cell)).collect();
    Ok(Some(Argument::ForcedLoop { steps: steps.collect(), region }.into()))
}
