//! A formula over undirected edges that has a variable only where something speaks of one.

use rustc_hash::FxHashMap;

use super::{Clauses, Lit, Sat, counter};
use crate::argument::Lemma;
use crate::board::{Board, Edge, Square};
use crate::graph::Cover;

#[derive(Default)]
pub struct EdgeFormula {
    literals: FxHashMap<Edge, Lit>,
    /// The edges that have a literal, in the order that they got it.
    pub mentioned: Vec<Edge>,
}

impl EdgeFormula {
    pub fn get(&self, edge: Edge) -> Option<Lit> {
        self.literals.get(&edge).copied()
    }

    /// The literals of some edges. A new one starts out as the edge is in `hint`.
    pub fn literals(&mut self, sat: &mut Sat, edges: impl IntoIterator<Item = Edge>, hint: Option<&Cover>) -> Vec<Lit> {
        let literal = |edge| {
            *self.literals.entry(edge).or_insert_with(|| {
                self.mentioned.push(edge);
                sat.fresh(hint.is_some_and(|hint| hint.has(edge)))
            })
        };
        edges.into_iter().map(literal).collect()
    }

    /// Gives `square` exactly two edges.
    pub fn add_square(&mut self, sat: &mut Sat, board: &Board, square: Square, hint: Option<&Cover>) {
        let edges = self.literals(sat, board.ways(square).map(|direction| Edge::new(square, direction)), hint);
        match edges[..] {
            [a, b] => [[a], [b]].iter().for_each(|clause| sat.add(clause)),
            [a, b, c] => {
                [[a, b], [a, c], [b, c]].iter().for_each(|clause| sat.add(clause));
                sat.add(&[!a, !b, !c]);
            }
            [a, b, c, d] => {
                for three in [[a, b, c], [a, b, d], [a, c, d], [b, c, d]] {
                    sat.add(&three);
                    sat.add(&three.map(|edge| !edge));
                }
            }
            _ => sat.add(&[]),
        }
    }

    pub fn add_lemma(&mut self, sat: &mut Sat, lemma: &Lemma, hint: Option<&Cover>) {
        match lemma {
            Lemma::Leaves(leaves) => {
                for (_, edges) in leaves.demands() {
                    let clause = self.literals(sat, edges, hint);
                    sat.add(&clause);
                }
            }
            Lemma::Balance(balance) => {
                let groups = balance.groups.iter().map(|group| self.literals(sat, group.iter().copied(), hint));
                let groups: Vec<Vec<Lit>> = groups.collect();
                counter::at_most(sat, &groups, balance.at_most);
            }
            Lemma::FaceParity(_) => sat.add(&[]),
            Lemma::Subtour(subtour) => {
                let edges = self.literals(sat, subtour.moves.iter().map(|&(from, way)| Edge::new(from, way)), hint);
                sat.add(&edges.iter().map(|&edge| !edge).collect::<Vec<_>>());
            }
        }
    }
}
