//! A varied circuit: a known one is shaken into a random cover, whose loops are joined again.

use super::auto;
use super::cover::{Cell, Cover};
use super::flow::Flow;
use super::meter::Stop;
use super::run::Run;
use crate::board::{Board, Circuit, Direction};
use crate::random::Random;

/// Enough passes of random swaps that no grain of the first circuit shows.
const PASSES: usize = 32;
/// How far the cycle through a random edge may be sought.
const REACH: usize = 32;

pub fn vary(board: &Board, circuit: &Circuit, seed: u64, run: &mut Run) -> Result<Circuit, Stop> {
    let mut random = Random::new(seed);
    let mut flow = Flow::new(Cover::with_edges(board, circuit.edges()));
    for _ in 0..PASSES {
        for cell in flow.cover.cells() {
            let [along, across] =
                if random.coin() { [Direction::East, Direction::South] } else { [Direction::South, Direction::East] };
            if let Some(swap) = flow.cover.swap_at(cell, along, across) {
                flow.cover.swap(swap);
            }
            run.meter.spend(1)?;
        }
        // Swaps alone cannot take a loop round a block.
        for _ in 0..flow.cover.len().div_ceil(2 * PASSES) {
            let cell = Cell(random.below(flow.cover.len()) as u32);
            if let Some(direction) = random.pick(&flow.cover.unused(cell).collect::<Vec<_>>()) {
                flow.try_edge(cell, direction, REACH, &mut run.meter)?;
                flow.journal.clear();
            }
        }
    }
    let moves = auto::from_cover(board, flow, run)?.map_err(|_| Stop::Fault)?;
    Circuit::new(board, moves).map_err(|_| Stop::Fault)
}
