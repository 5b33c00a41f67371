//! Tests a necessary condition for a circuit.
//!
//! A *cover* (2-factor) is a set of disjoint loops through all the open squares. Call an edge *usable* if it lies in at
//! least one cover. A circuit is itself a cover, so all its edges are usable. So if the usable edges do not connect the
//! board, there is no circuit.

use super::find_cover;
use crate::board::{Board, Region};
use crate::graph::alternating_components;
use crate::run::{Outcome, Run, Stop};

/// Whether the usable edges connect all open squares. False if the board has no cover.
pub fn usable_edges_connect(board: &Board, run: &mut Run) -> Result<bool, Stop> {
    let (Outcome::Found(flow), Some(start)) = (find_cover(board, &mut run.meter)?, board.start()) else {
        return Ok(false);
    };
    let cover = flow.cover;
    run.meter.spend(6 * cover.len())?;
    let component = alternating_components(&cover, |cell| cover.directions(cell));
    let usable = |square, direction| {
        let cell = cover.cell(square);
        cover.used(cell).has(direction) || component[cell.index()] == component[cover.step(cell, direction).index()]
    };
    Ok(Region::reachable(board, start, usable).len() == board.open_count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Direction, Edge};
    use crate::generate::Family;
    use crate::random::Random;
    use crate::run::Options;

    /// Enumerates the covers that consist of all the edges in `chosen` and some of the edges in `rest`. Adds the edges
    /// of each such cover to `usable`.
    fn every_cover(board: &Board, rest: &[Edge], chosen: &mut Vec<Edge>, usable: &mut Vec<Edge>) {
        let degree = |chosen: &[Edge], square| chosen.iter().filter(|edge| edge.ends().contains(&square)).count();
        let Some((&edge, rest)) = rest.split_first() else {
            if chosen.len() == board.open_count() {
                usable.extend(chosen.iter());
            }
            return;
        };
        if edge.ends().iter().all(|&end| degree(chosen, end) < 2) {
            chosen.push(edge);
            every_cover(board, rest, chosen, usable);
            chosen.pop();
        }
        if edge.ends().iter().all(|&end| degree(chosen, end) + degree(rest, end) >= 2) {
            every_cover(board, rest, chosen, usable);
        }
    }

    #[test]
    fn flow_and_components_agree_with_listing_every_cover() {
        let (mut random, mut seen) = (Random::new(3), [0; 3]);
        for _ in 0..1500 {
            let board = Family::Scattered { blocked: 15.0 }.generate(5, 6, &mut random, &Options::default()).unwrap();
            let forward = |square| {
                board.directions(square).filter(|&way| way <= Direction::South).map(move |way| Edge::new(square, way))
            };
            let mut usable = Vec::new();
            every_cover(
                &board,
                &board.open_squares().flat_map(forward).collect::<Vec<_>>(),
                &mut Vec::new(),
                &mut usable,
            );
            let reached =
                Region::reachable(&board, board.start().unwrap(), |at, way| usable.contains(&Edge::new(at, way)));
            let connects = reached.len() == board.open_count();

            let mut run = Options::default().begin();
            assert_eq!(find_cover(&board, &mut run.meter).unwrap().found().is_some(), !usable.is_empty());
            assert_eq!(usable_edges_connect(&board, &mut run), Ok(connects));
            seen[usize::from(!usable.is_empty()) + usize::from(connects)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
    }
}
