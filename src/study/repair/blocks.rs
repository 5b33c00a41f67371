//! The biconnected components of a board (Hopcroft and Tarjan, 1973). Every loop lies within one.

use crate::board::{Board, Region};
use crate::graph::{Cell, Cover, Ways};
use crate::run::{Meter, Stop};

/// A square on the path of the search.
struct Visit {
    cell: Cell,
    untried: Ways,
    /// The earliest square that its subtree has an edge to.
    low: u32,
    /// Its place among the squares that are in no component yet.
    place: u32,
}

/// The components that hold a loop, the largest first.
pub fn biconnected_components(board: &Board, meter: &mut Meter) -> Result<Vec<Region>, Stop> {
    let cover = Cover::empty(board);
    let (mut order, mut visited) = (vec![0u32; cover.len()], 0);
    let (mut components, mut path, mut unplaced) = (Vec::new(), Vec::<Visit>::new(), Vec::new());
    for root in cover.cells() {
        let mut next = Some(root);
        unplaced.clear();
        loop {
            meter.spend(1)?;
            match (next.map(|cell| (cell, order[cell.index()])), path.last_mut()) {
                (Some((cell, 0)), _) => {
                    visited += 1;
                    order[cell.index()] = visited;
                    path.push(Visit { cell, untried: cover.ways(cell), low: visited, place: unplaced.len() as u32 });
                    unplaced.push(cell);
                }
                (Some((_, seen)), Some(top)) => top.low = top.low.min(seen),
                _ => {
                    let (Some(done), Some(parent)) = (path.pop(), path.last_mut()) else { break };
                    parent.low = parent.low.min(done.low);
                    if done.low >= order[parent.cell.index()] {
                        let count = unplaced.len() - done.place as usize + 1;
                        let squares = unplaced.drain(done.place as usize..).chain([parent.cell]);
                        if count >= 4 {
                            components.push(Region::of_board(board, squares.map(|cell| cover.square(cell)), count));
                        }
                    }
                }
            }
            next = path.last_mut().and_then(|top| Some(cover.step(top.cell, top.untried.next()?)));
        }
    }
    components.sort_by_cached_key(|component| std::cmp::Reverse(component.len()));
    Ok(components)
}
