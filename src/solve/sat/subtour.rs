//! Cycle detection: the loops of a model, and the lemmas that rule them out.

use super::decode::Successors;
use crate::board::{Bits, Board, Square};
use crate::solve::cover::Cover;
use crate::solve::lemma::{Leaves, Lemma, Subtour};
use crate::solve::merge::Merger;
use crate::solve::meter::{Meter, Stop};

/// The first square of each loop.
pub fn find_loops(board: &Board, successors: &Successors) -> Vec<Square> {
    let mut seen = Bits::new(board.area());
    let mut firsts = Vec::new();
    for square in board.open_squares() {
        if !seen.get(board.index(square)) {
            firsts.push(square);
            successors.around(square).for_each(|(passed, _)| _ = seen.insert(board.index(passed)));
        }
    }
    firsts
}

/// The textbook answer to a loop: forbid it, exactly as found.
pub fn forbid(successors: &Successors, first: Square) -> Lemma {
    let moves: Vec<_> = successors.around(first).collect();
    Lemma::Subtour(Subtour { region: moves.iter().map(|&(square, _)| square).collect(), moves })
}

/// The stronger answer: merge what can be merged, and demand that the circuit leave the squares of
/// each loop that is left, but the longest. No lemma means that `cover` is now a circuit.
pub fn merge_and_cut(board: &Board, cover: &mut Cover, meter: &mut Meter) -> Result<Vec<Lemma>, Stop> {
    let loops = Merger::new(cover).merge_all(cover, meter)?;
    Ok(loops.into_iter().map(|left| Lemma::Leaves(Leaves::new(board, left.region(board, cover)))).collect())
}
