//! Cycle detection: the loops of a model, and the lemmas that rule them out.

use super::decode::Successors;
use crate::argument::{Leaves, Lemma, Subtour};
use crate::board::{Board, Circuit, Square};
use crate::graph::Loop;
use crate::merge::Merger;
use crate::run::{Run, Stop, Technique};
use fixedbitset::FixedBitSet;

/// The first square of each loop.
pub fn find_loops(board: &Board, successors: &Successors) -> Vec<Square> {
    let mut seen = FixedBitSet::with_capacity(board.area());
    let mut firsts = Vec::new();
    for square in board.open_squares() {
        if !seen.contains(board.index(square)) {
            firsts.push(square);
            successors.around(square).for_each(|(passed, _)| seen.insert(board.index(passed)));
        }
    }
    firsts
}

/// The textbook answer to a loop: forbid it, exactly as found.
fn forbid(successors: &Successors, first: Square) -> Lemma {
    let moves: Vec<_> = successors.around(first).collect();
    Lemma::Subtour(Subtour { region: moves.iter().map(|&(square, _)| square).collect(), moves })
}

/// The answer to a model with several loops, which start on `firsts`: lemmas that rule it out, or
/// else the circuit that its loops merge into.
///
/// A *cut* is stronger than the textbook lemma. It demands that the circuit leave a loop's squares,
/// and so rules out every other way to cover them by themselves.
pub fn merge_or_rule_out(
    board: &Board,
    successors: &Successors,
    firsts: &[Square],
    run: &mut Run,
) -> Result<(Vec<Lemma>, Option<Circuit>), Stop> {
    let mut cover = successors.cover();
    let loops = match run.config.uses(Technique::Merge) {
        true => Merger::new(&cover).merge_all(&mut cover, &mut run.meter)?,
        false => Loop::all(&cover),
    };
    if loops.is_empty() {
        return Ok((Vec::new(), Some(cover.circuit(board)?)));
    }
    let lemmas = match run.config.uses(Technique::Cuts) {
        true => loops.iter().map(|left| Lemma::Leaves(Leaves::new(board, left.region(board, &cover)))).collect(),
        false => firsts.iter().map(|&first| forbid(successors, first)).collect(),
    };
    Ok((lemmas, None))
}
