//! Describes one round of lazy subtour elimination, for the trace that shows the user what the solver does. The
//! description lists the loops in the SAT model, and the clauses that were added to rule them out. Each literal is
//! translated back into a move between squares.
//!
//! A *lemma* is a constraint that rules out a subtour. It is encoded as one or more clauses.

use rustc_hash::FxHashMap;

use super::decode::Successors;
use super::{Clauses, Encoding, Lit};
use crate::argument::Lemma;
use crate::board::{Direction, Exit, Square};
use crate::run::{Cut, Run, Stop, Subtours};

/// Describes the model's loops and the clauses of the first `most` lemmas. `firsts` holds the first square of each
/// loop.
pub fn subtours(encoding: &Encoding, model: &Successors, firsts: &[Square], lemmas: &[Lemma], most: usize) -> Subtours {
    let moves = |first| model.around(first).map(|(_, direction)| direction).collect();
    Subtours {
        loops: firsts.iter().map(|&first| (first, moves(first))).collect(),
        lemmas: lemmas.len(),
        cuts: lemmas.iter().take(most).map(|lemma| cut(encoding, lemma)).collect(),
    }
}

/// Describes the clauses of one lemma. The clauses come from the encoding itself, so they are exactly what the solver
/// gets.
fn cut(encoding: &Encoding, lemma: &Lemma) -> Cut {
    let mut added = Added(Vec::new());
    encoding.add_lemma(lemma, &mut added);
    let near = lemma
        .region()
        .squares()
        .flat_map(|square| Direction::ALL.map(|way| square.step(way)).into_iter().chain([square]));
    let mut meanings = FxHashMap::default();
    for from in near.filter(|&square| encoding.board.is_open(square)) {
        for (direction, made) in encoding.moves_from(from) {
            meanings.extend([(made, (Exit { from, direction }, true)), (!made, (Exit { from, direction }, false))]);
        }
    }
    let in_moves = |clause: &Vec<Lit>| clause.iter().map(|literal| meanings[literal]).collect();
    Cut { lemma: lemma.clone(), clauses: added.0.iter().map(in_moves).collect() }
}

/// Stands in for the SAT solver, and only records the clauses that it is given.
struct Added(Vec<Vec<Lit>>);

impl Clauses for Added {
    fn fresh(&mut self, _: bool) -> Lit {
        unreachable!("the clauses against a subtour need no auxiliary variables")
    }

    fn add(&mut self, clause: &[Lit]) {
        self.0.push(clause.to_vec());
    }

    fn account(&mut self, _: &mut Run) -> Result<(), Stop> {
        Ok(())
    }
}
