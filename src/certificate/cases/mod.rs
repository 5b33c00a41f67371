//! Checks a proof by case analysis that a board has no route.
//!
//! The proof is a tree of cases, written as a list of steps in depth-first order. The verifier follows the steps, and
//! stores in [`known`] which edges are decided and where a tour's ends can lie. After each step it makes the *forced
//! moves* (unit propagation). For example, if a square has two used edges, its other edges are ruled out.
//!
//! A *supposition* is a step that opens a case by assuming something. A *leaf* is a step that refutes the innermost
//! open case. After a leaf, the verifier undoes everything that was deduced within that case, and concludes that the
//! case's assumption is false. If no case is open, a leaf proves that the board has no route. The verifier requires the
//! last step of a proof to be such a leaf.

mod counts;
mod known;
mod parity;
mod piece;
#[cfg(test)]
pub mod tests;

use known::{Checkpoint, Known};

use super::budget::Budget;
use super::file::{Area, Coordinates};
use super::steps::{End, ProofStep};
use super::{Flaw, Question, Refusal, check_lemmas, require, tables};

pub fn check(board: &Question, steps: &[ProofStep], budget: &mut Budget) -> Result<(), Flaw> {
    let (mut known, mut open) = (Known::new(board, budget)?, Vec::<(Checkpoint, &ProofStep)>::new());
    for (number, step) in (1..).zip(steps) {
        let refused = |refusal: Refusal| refusal.or_false(|why| Flaw::FalseStep(number, why));
        if step.is_supposition() {
            budget.hold(2 * size_of::<(Checkpoint, &ProofStep)>())?;
            open.push((known.mark(), step));
            suppose(&mut known, step, true, budget).map_err(refused)?;
        } else if follow(&mut known, step, budget).map_err(refused)? {
            let Some((mark, supposition)) = open.pop() else {
                return require(number == steps.len(), "it completes the proof, but more steps follow")
                    .map_err(refused);
            };
            known.undo(mark);
            suppose(&mut known, supposition, false, budget).map_err(refused)?;
        }
    }
    Err(Flaw::OpenCase)
}

/// Assumes the supposition `step` if `is_true`, or its negation if not. Then makes the forced moves.
fn suppose(known: &mut Known, step: &ProofStep, is_true: bool, budget: &mut Budget) -> Result<(), Refusal> {
    match step {
        _ if known.is_contradictory() => {}
        ProofStep::SupposeEdge(edge) => known.decide(known.edge(*edge)?, is_true),
        ProofStep::SupposeEnd { end, region } => {
            let (places, region) = (known.places(budget)?, known.squares_of(region, budget)?);
            require(known.board.tour.is_some(), "a circuit has no ends")?;
            let are_alike = || places.iter().all(|&square| known.may_lie(0, square) == known.may_lie(1, square));
            require(*end != End::Either || are_alike(), "`either` needs both ends to have the same possible squares")?;
            // `Either` supposes that at least one end is in the region. The check above showed that the two ends have
            // the same possible squares. So if the supposition is true, we may assume by symmetry that the first end is
            // in the region. If the supposition is false, both ends are outside the region.
            let ends = [*end != End::Last, *end == End::Last || *end == End::Either && !is_true];
            for square in places.into_iter().filter(|square| region.binary_search(square).is_ok() != is_true) {
                (0..2).filter(|&end| ends[end]).for_each(|end| known.remove_place(end, square));
            }
        }
        _ => {}
    }
    Ok(known.settle(budget)?)
}

/// Checks and applies a step that is not a supposition, and returns whether the step is a leaf. If the known facts are
/// already contradictory, every step follows from them, so the step is not checked.
fn follow(known: &mut Known, step: &ProofStep, budget: &mut Budget) -> Result<bool, Refusal> {
    let is_leaf = !matches!(step, ProofStep::Tight { .. } | ProofStep::Probes(_));
    let on_the_board_left = |check: &dyn Fn(&Question, &mut Budget) -> Result<(), Flaw>, budget: &mut Budget| {
        budget.within(|budget| check(&known.question(budget)?, budget)).map_err(Refusal::Other)
    };
    match step {
        _ if known.is_contradictory() => {}
        ProofStep::SupposeEdge(_) | ProofStep::SupposeEnd { .. } | ProofStep::Contradiction {} => {
            require(false, "the forced moves do not contradict each other")?;
        }
        ProofStep::Tight { region, colour } => counts::tight(known, region, *colour as usize, budget)?,
        ProofStep::Probes(edges) => {
            edges.iter().try_for_each(|&edge| known.rule_out_by_probing(known.edge(edge)?, budget))?
        }
        ProofStep::Parity { rooms, equations } => {
            budget.within(|budget| parity::check(known, rooms, equations, budget))?
        }
        ProofStep::Crossings { room, pockets } => {
            budget.within(|budget| counts::crossings(known, room, pockets, budget))?
        }
        ProofStep::Lemmas { window, lemmas, proof } => {
            on_the_board_left(&|board, budget| check_lemmas(board, window, lemmas, proof, budget), budget)?;
        }
        ProofStep::Joins(joins) => on_the_board_left(&|board, budget| tables::refute(board, joins, budget), budget)?,
    }
    known.settle(budget)?;
    Ok(is_leaf)
}

impl Known<'_> {
    /// The indices of the open squares of `region`, in increasing order. Fails if the rectangles of `region` overlap or
    /// extend beyond the board.
    fn squares_of(&self, region: &[Area], budget: &mut Budget) -> Result<Vec<usize>, Refusal> {
        let mut squares = Vec::new();
        for area @ &[left, top, width, height] in region {
            require(self.board.holds(area), "its region is off the board")?;
            budget.spend(1 + 8 * width as usize * height as usize)?;
            require(squares.len() <= self.board.open_count, "its region's rectangles overlap")?;
            let all = (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x, y]));
            squares.extend(all.filter(|&at: &Coordinates| self.board.is_open(at)).map(|at| self.board.index(at)));
        }
        squares.sort_unstable();
        require(squares.is_sorted_by(|a, b| a < b), "its region's rectangles overlap")?;
        Ok(squares)
    }
}
