//! Counts circuits up to a small limit by backtracking. Two-edge cuts divide the board into *parts*, its
//! 3-edge-connected components. The method suits a board that has many small parts, with few ways to cover each part.
//!
//! A circuit must use both edges of a two-edge cut. So the circuit's path on one side of the cut is independent of its
//! path on the other side. The backtracker finishes one part before it starts the next, and begins with the parts
//! farthest from the board's first square. So a wrong choice in one part is refuted before the search moves on to the
//! next part. The total cost is therefore the sum of the parts' costs, and not their product.
//!
//! The cost of dynamic programming would also be a sum over the parts. But if there are few ways to cover a part,
//! dynamic programming stores many frontier states that lead to no circuit. The backtracker's propagation rejects such
//! states at once.

use crate::board::{Board, Direction};
use crate::graph::{Cell, Conflict, Order, Propagator, Rules, outermost_first};
use crate::run::{Config, Meter, Stop};

/// The number of circuits, or `limit` if there are at least that many. Returns `None` if the method does not suit the
/// board or the search gives up. The caller must ensure that the board has at least four open squares, and that no
/// given line leads into a block or through a wall.
pub fn few_circuits(board: &Board, limit: u64, meter: &mut Meter) -> Result<Option<u64>, Stop> {
    if board.goal().is_tour() || board.area() > Config::MOST_SQUARES_BY_PARTS {
        return Ok(None);
    }
    let mut propagator =
        Propagator::new(board, Rules { connectivity: true, order: Order::DepthFirst, ..Rules::TRACEABLE });
    let mut parts = outermost_first(propagator.known());
    meter.spend(10 * board.area())?;
    if propagator.starts_in_pieces() || parts.iter().any(|part| part.len() > Config::LARGEST_PART) {
        return Ok(None);
    }
    let mut is_consistent = use_the_cuts(&mut propagator, &parts).is_ok();
    for _ in 0..Config::PROBINGS_BY_PARTS {
        is_consistent = is_consistent && propagator.probe(meter)?;
    }
    if !is_consistent {
        return Ok(Some(0));
    }
    for part in &mut parts {
        part.retain(|&cell| propagator.known().unused(cell).size() > 0);
        part.sort_unstable();
    }
    Search { failures: vec![0; propagator.known().len()], propagator, parts }.count(board, limit, meter)
}

fn use_the_cuts(propagator: &mut Propagator, parts: &[Vec<Cell>]) -> Result<(), Conflict> {
    let (edges, mut part_of) = (propagator.known().clone(), vec![0; propagator.known().len()]);
    (0u32..).zip(parts).for_each(|(number, part)| part.iter().for_each(|cell| part_of[cell.index()] = number));
    propagator.propagate()?;
    for (cell, way) in edges.cells().flat_map(|cell| edges.directions(cell).map(move |way| (cell, way))) {
        if part_of[cell.index()] != part_of[edges.step(cell, way).index()] {
            propagator.require(cell, way, true)?;
            propagator.propagate()?;
        }
    }
    Ok(())
}

struct Search {
    propagator: Propagator,
    parts: Vec<Vec<Cell>>,
    /// For each square, the number of conflicts in which the square has been involved. Unlike VSIDS scores, these
    /// numbers never decay, because they are useful again when the search backtracks into an earlier part.
    failures: Vec<u32>,
}

/// A branching decision: an edge that is being tried as used, and will be ruled out on backtracking.
struct Choice {
    part: usize,
    edge: (Cell, Direction),
    trail_length: usize,
}

impl Search {
    /// Runs the search, and returns `None` if it exceeds its budget of work. The budget grows whenever the trail of
    /// decided edges reaches a new maximum length.
    fn count(&mut self, board: &Board, limit: u64, meter: &mut Meter) -> Result<Option<u64>, Stop> {
        let (mut choices, mut part, mut found, mut state) = (Vec::<Choice>::new(), 0, 0, Ok(()));
        let (began, given, mut most_decided) = (meter.steps(), self.propagator.trail().len(), 0);
        while meter.steps() - began < Config::steps_by_parts(most_decided) {
            let before = self.propagator.trail().len();
            state = state.and_then(|()| self.propagator.propagate());
            let (length, scanned) = (self.propagator.trail().len(), self.parts.get(part).map_or(0, Vec::len));
            meter.spend(Config::STEPS_PER_DECISION * (1 + length - before) + scanned / 4)?;
            most_decided = most_decided.max((length - given) as u64);
            if state.is_ok() && self.propagator.is_complete() {
                meter.spend(board.open_count())?;
                self.propagator.known().route(board)?;
                (found, state) = (found + 1, Err(Conflict));
            }
            state = if state.is_ok()
                && let Some(cell) = self.most_constrained(&mut part)
            {
                let way = self.propagator.known().unused(cell).first();
                choices.push(Choice { part, edge: (cell, way), trail_length: length });
                self.propagator.suppose(cell, way, true)
            } else if let Some(choice @ Choice { edge: (cell, way), .. }) = choices.pop().filter(|_| found < limit) {
                let latest = self.propagator.trail()[choice.trail_length..].iter().rev().take(Config::DECISIONS_BLAMED);
                latest.map(|decision| decision.cell).chain([cell]).for_each(|cell| self.failures[cell.index()] += 1);
                self.propagator.undo(choice.trail_length);
                part = choice.part;
                self.propagator.suppose(cell, way, false)
            } else {
                return Ok(Some(found));
            };
        }
        Ok(None)
    }

    /// Chooses the square to branch on. First increases the index `part` until it points to a part with an undecided
    /// edge. Within that part, picks the square that maximises (1 + conflicts) / (undecided edges).
    fn most_constrained(&self, part: &mut usize) -> Option<Cell> {
        let known = self.propagator.known();
        let urgency =
            |cell: &Cell| [0, 12, 6, 4, 3][known.unused(*cell).size()] * u64::from(self.failures[cell.index()] + 1);
        loop {
            match self.parts.get(*part)?.iter().copied().rev().max_by_key(urgency).filter(|cell| urgency(cell) > 0) {
                None => *part += 1,
                cell => return cell,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::at_a_glance;
    use crate::generate::{Join, Quilt};
    use crate::run::Options;
    use crate::testing::*;

    #[test]
    fn it_counts_as_brute_force_does() {
        let mut several = 0;
        let boards = assorted(600, 6).chain(questions(1500, 5).filter(|board| !board.goal().is_tour()));
        for board in boards.filter(|board| at_a_glance(board).unwrap().is_open()) {
            let Some(count) = few_circuits(&board, 5, &mut Options::default().meter()).unwrap() else { continue };
            assert_eq!(count, all_routes(&board).len().min(5) as u64, "{board:?}");
            several += usize::from(count > 1);
        }
        assert!(several > 50);
    }

    #[test]
    fn a_tree_of_tight_tiles_is_shown_unique_in_work_that_follows_its_area() {
        let quilt = sized(Family::Quilt(Quilt { count: Some([8, 8]), tile: 14, join: Join::Tree }), 1);
        let meter = &mut Options::default().step_limit(400 * quilt.area() as u64).meter();
        assert_eq!(few_circuits(&quilt, 2, meter), Ok(Some(1)));
    }
}
