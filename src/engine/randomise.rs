//! Makes a random route from a known route and a seed. Random local changes turn the known route into a random cycle
//! cover (2-factor). The default engine then merges the loops of that cover into a new route.

use super::auto;
use crate::board::{Board, Direction, Route};
use crate::flow::Flow;
use crate::graph::{Cell, Cover};
use crate::random::Random;
use crate::run::{Config, Run, Stop};

pub fn randomise(board: &Board, route: &Route, seed: u64, run: &mut Run) -> Result<Route, Stop> {
    if route.moves().is_empty() {
        return Ok(route.clone());
    }
    let mut random = Random::new(seed);
    let mut flow = Flow::new(board, Cover::with_edges(board, route.edges()));
    for _ in 0..Config::SHUFFLE_PASSES {
        for cell in flow.cover.cells() {
            let [along, across] =
                if random.coin() { [Direction::East, Direction::South] } else { [Direction::South, Direction::East] };
            if let Some(swap) = flow.cover.swap_at(cell, along, across) {
                flow.cover.swap(swap);
            }
            run.meter.spend(1)?;
        }
        // The 2-opt swaps above cannot reach every cover, because a swap never moves a loop across a blocked square. So
        // also toggle the edges of some longer cycles, in which used and unused edges alternate.
        for _ in 0..flow.cover.len().div_ceil(2 * Config::SHUFFLE_PASSES) {
            let cell = Cell(random.below(flow.cover.len()) as u32);
            if let Some(direction) = random.pick(&flow.cover.unused(cell).collect::<Vec<_>>()) {
                flow.try_edge(cell, direction, Config::SHUFFLE_REACH, &mut run.meter)?;
                flow.journal.clear();
            }
        }
    }
    // If an end of the tour is not fixed, move that end by random backbite moves (Pósa rotations). About one move is
    // made for each square of the board, which is enough for the end to reach any part of the board.
    for _ in 0..flow.cover.len() * board.ends().free.total() {
        for end in flow.cover.ends() {
            let [direction, onward] = [(); 2].map(|()| Direction::from_quarters(random.below(4)));
            flow.backbite(end, direction, onward);
        }
        flow.journal.clear();
        run.meter.spend(4)?;
    }
    auto::from_cover(board, flow, run)?.found().ok_or(Stop::Fault)
}
