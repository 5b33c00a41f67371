//! Builds a route that consists of long straight runs, as a starting point in the search for the fewest turns.
//!
//! A [`Grain`] gives each square a preferred direction, horizontal or vertical. The route is built in four stages:
//!
//! 1. Two adjacent squares in a row are joined if both prefer horizontal. Two adjacent squares in a column are joined
//!    if both prefer vertical. This makes straight runs.
//! 2. A maximum flow turns the runs into a cycle cover (2-factor).
//! 3. 2-opt swaps merge the loops of the cover. The swaps that add the fewest turns are made first.
//! 4. The default engine joins any loops that remain.

use super::grain::Grain;
use crate::board::{Board, Direction, Route};
use crate::engine::auto;
use crate::flow::Flow;
use crate::graph::{Cover, Swap, UnionFind};
use crate::run::{Run, Stop};

/// Builds a route that mostly follows `grain`. The caller must ensure that the board has a route, and at least two open
/// squares.
///
/// If neither end of a tour is fixed to one square, this function cannot tell the tour's start from its finish. For
/// example, suppose that the board asks for a tour that starts on square A or B, and finishes on square C or D. This
/// function would know only that both ends are among those four squares, and might return a tour from A to B.
///
/// [`Ends::has_cases`](crate::board::Ends::has_cases) detects the boards that have this problem. For such a board, the
/// caller must first fix one end of the tour to a single square.
pub fn route(board: &Board, grain: &Grain, run: &mut Run) -> Result<Option<Route>, Stop> {
    let mut cover = Cover::of_lines(board);
    run.meter.spend(8 * cover.len())?;
    for cell in cover.cells() {
        let (way, next) = (grain.at(cell), cover.step(cell, grain.at(cell)));
        if cover.unused(cell).has(way) && grain.at(next) == way && cover.is_short(cell) && cover.is_short(next) {
            cover.toggle(cell, way);
        }
    }
    let Some(mut flow) = Flow::completing(board, cover, &mut run.meter)? else { return Ok(None) };
    merge_cheapest_first(&mut flow.cover);
    Ok(auto::from_cover(board, flow, run)?.found())
}

fn merge_cheapest_first(cover: &mut Cover) {
    const FORWARD: [[Direction; 2]; 2] = [[Direction::East, Direction::South], [Direction::South, Direction::East]];
    let mut loops = UnionFind::new(cover.len());
    for cell in cover.cells() {
        cover.used(cell).for_each(|way| _ = loops.join(cell.0, cover.step(cell, way).0));
    }
    for most in [-2, 0, 2, 4] {
        for (cell, [along, across]) in cover.cells().flat_map(|cell| FORWARD.map(|ways| (cell, ways))) {
            if let Some(swap) = cover.swap_at(cell, along, across)
                && added_turns(cover, swap) <= most
                && loops.join(cell.0, cover.step(cell, across).0)
            {
                cover.swap(swap);
            }
        }
    }
}

/// The change in the number of turns that `swap` would cause. At each of the swap's four squares, one edge is replaced
/// by an edge at right angles to it. So a square where the route went straight becomes a turn, and a turn becomes
/// straight.
fn added_turns(cover: &Cover, [(first, _), _, (second, along), (third, _)]: Swap) -> i32 {
    let squares = [first, second, third, cover.step(second, along)].into_iter().filter(|&cell| !cover.is_end(cell));
    squares.map(|cell| if cover.used(cell).is_turn() { -1 } else { 1 }).sum()
}
