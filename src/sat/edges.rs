//! A SAT formula over undirected edges that is built lazily: an edge gets a variable only when a clause mentions it.
//!
//! The caller chooses which squares get degree constraints. It may also add *lemmas*, which are constraints that every
//! route satisfies. An end of a tour is *free* if it is not fixed to one square.

use rustc_hash::FxHashMap;

use super::{Clauses, Lit, Sat, counter};
use crate::argument::Lemma;
use crate::board::{Board, Edge, Ends, Square};
use crate::graph::Cover;
use crate::run::ClauseKind;

pub struct EdgeFormula<'a> {
    board: &'a Board,
    ends: Ends,
    literals: FxHashMap<Edge, Lit>,
    /// The edges that have a literal, in the order in which their literals were created.
    pub mentioned: Vec<Edge>,
    /// A counter of free ends for each of the two chessboard colours.
    free_ends: [FreeEnds; 2],
}

/// A sequential counter of the free ends that lie on squares of one colour. It has one input for each square that could
/// be a free end. The input is added lazily, together with the square's degree constraint.
#[derive(Default)]
struct FreeEnds {
    /// The inputs of the counter. Each input is a literal that says "this square is an end".
    literals: Vec<Lit>,
    /// The outputs of the counter: "at least one of the squares is an end" and "at least two are ends".
    reached: [Option<Lit>; 2],
}

impl<'a> EdgeFormula<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (literals, mentioned, free_ends) = Default::default();
        Self { board, ends: board.ends(), literals, mentioned, free_ends }
    }

    pub fn get(&self, edge: Edge) -> Option<Lit> {
        self.literals.get(&edge).copied()
    }

    /// Returns the literals of `edges`, and creates any that do not exist yet. `hint` is a cycle cover (2-factor). The
    /// initial phase of a new literal is true if its edge is in `hint`.
    pub fn literals(&mut self, sat: &mut Sat, edges: impl IntoIterator<Item = Edge>, hint: Option<&Cover>) -> Vec<Lit> {
        let literal = |edge| {
            *self.literals.entry(edge).or_insert_with(|| {
                self.mentioned.push(edge);
                let literal = sat.fresh(hint.is_some_and(|hint| hint.has(edge)));
                if self.board.has_line(edge) {
                    sat.guarded_by(None, |sat| sat.labelled(ClauseKind::Given, |sat| sat.add(&[literal])));
                }
                literal
            })
        };
        edges.into_iter().map(literal).collect()
    }

    /// Adds the degree constraint of `square`: exactly two used edges, or exactly one if the square is an end of the
    /// tour.
    pub fn add_square(&mut self, sat: &mut Sat, square: Square, hint: Option<&Cover>) {
        sat.labelled(ClauseKind::Degree, |sat| self.add_degree(sat, square, hint));
    }

    fn add_degree(&mut self, sat: &mut Sat, square: Square, hint: Option<&Cover>) {
        let board = self.board;
        let mut edges =
            self.literals(sat, board.directions(square).map(|direction| Edge::new(square, direction)), hint);
        if self.ends.is_fixed(square) {
            return counter::exactly_one(sat, &edges);
        } else if self.ends.may_be_free(square) {
            let is_end = sat.fresh(hint.is_some_and(|hint| hint.is_end(hint.cell(square))));
            sat.guarded_by(None, |sat| sat.labelled(ClauseKind::Ends, |sat| self.count_free_end(sat, square, is_end)));
            edges.push(is_end);
        }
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
            [a, b, c, d, end] => {
                for [p, q, r] in [[a, b, c], [a, b, d], [a, c, d], [b, c, d]] {
                    sat.add(&[p, q, r, end]);
                    sat.add(&[!p, !q, !r]);
                }
                sat.add(&[a, b, c, d]);
                [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]]
                    .into_iter()
                    .for_each(|[p, q]| sat.add(&[!p, !q, !end]));
            }
            _ => sat.add(&[]),
        }
    }

    /// Adds the literal `is_end` ("`square` is an end") as an input to the counter for the square's colour. The counter
    /// enforces an upper bound on the number of free ends of that colour. Once the counter has all its inputs, this
    /// method also adds the clause "at least one input is true".
    fn count_free_end(&mut self, sat: &mut Sat, square: Square, is_end: Lit) {
        let (colour, most) = (square.colour(), self.ends.free.of(square.colour()) as usize);
        let FreeEnds { literals, reached } = &mut self.free_ends[colour as usize];
        reached[most - 1].into_iter().for_each(|full| sat.add(&[!is_end, !full]));
        for count in (0..most.min(literals.len() + 1)).rev() {
            let now = sat.fresh(false);
            reached[count].into_iter().for_each(|before| sat.add(&[!before, now]));
            sat.add_some([Some(!is_end), reached[0].filter(|_| count > 0).map(|one| !one), Some(now)]);
            reached[count] = Some(now);
        }
        literals.push(is_end);
        if literals.len() as i64 == self.ends.others(colour) {
            sat.add(literals);
        }
    }

    pub fn add_lemma(&mut self, sat: &mut Sat, lemma: &Lemma, hint: Option<&Cover>) {
        sat.labelled(lemma.into(), |sat| match lemma {
            Lemma::Cut(cut) => {
                for (_, edges) in cut.demands() {
                    let clause = self.literals(sat, edges, hint);
                    sat.add(&clause);
                }
            }
            Lemma::Balance(balance) => {
                let groups = balance.groups.iter().map(|group| self.literals(sat, group.iter().copied(), hint));
                let groups: Vec<Vec<Lit>> = groups.collect();
                counter::at_most(sat, &groups, balance.at_most);
            }
            Lemma::GrinbergSum(_) => sat.add(&[]),
            Lemma::Subtour(subtour) => {
                let edges = self.literals(sat, subtour.moves.iter().map(|&(from, way)| Edge::new(from, way)), hint);
                sat.add(&edges.iter().map(|&edge| !edge).collect::<Vec<_>>());
            }
        });
    }
}
