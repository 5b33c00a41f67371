//! A varied circuit: a known one is shaken into a random cover, whose loops are joined again.

use super::auto;
use crate::board::{Board, Circuit, Direction};
use crate::flow::Flow;
use crate::graph::{Cell, Cover};
use crate::random::Random;
use crate::run::{Config, Run, Stop};

pub fn randomise(board: &Board, circuit: &Circuit, seed: u64, run: &mut Run) -> Result<Circuit, Stop> {
    let mut random = Random::new(seed);
    let mut flow = Flow::new(Cover::with_edges(board, circuit.edges()));
    for _ in 0..Config::SHUFFLE_PASSES {
        for cell in flow.cover.cells() {
            let [along, across] =
                if random.coin() { [Direction::East, Direction::South] } else { [Direction::South, Direction::East] };
            if let Some(swap) = flow.cover.swap_at(cell, along, across) {
                flow.cover.swap(swap);
            }
            run.meter.spend(1)?;
        }
        // Swaps alone cannot take a loop round a block.
        for _ in 0..flow.cover.len().div_ceil(2 * Config::SHUFFLE_PASSES) {
            let cell = Cell(random.below(flow.cover.len()) as u32);
            if let Some(direction) = random.pick(&flow.cover.unused(cell).collect::<Vec<_>>()) {
                flow.try_edge(cell, direction, Config::SHUFFLE_REACH, &mut run.meter)?;
                flow.journal.clear();
            }
        }
    }
    auto::from_cover(board, flow, run)?.found().ok_or(Stop::Fault)
}
