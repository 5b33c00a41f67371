//! Decides by SAT whether a board can be given a route (circuit or tour) with at most a given number of *edits*. An
//! edit blocks or opens one square. The route is sought within one *part* of the board, a [`Subboard`].
//!
//! Each square has a variable that says whether the square is open. The formula holds the degree constraints and the
//! limit on edits. Subtour-elimination cuts are added lazily until a model is a single loop. For a tour, further
//! variables say on which square each end lies. Tours of a single square are not considered.

use std::collections::BTreeMap;

use super::subboard::{Role, Subboard};
use crate::board::{Board, Colour, Edge, Region, Square};
use crate::graph::{Cover, Loop};
use crate::merge::Merger;
use crate::run::{Outcome, Run, Stop};
use crate::sat::{Clauses, EdgeFormula, Lit, Model, Relaxation, Sat, at_most, refine};

struct EditFormula<'a> {
    part: &'a Subboard,
    most: usize,
    edges: EdgeFormula<'a>,
    /// The squares of the part in reading order, each with the literal that says it is open.
    open: Vec<(Square, Lit)>,
    /// For the tour's first end and for its last end: the squares on which that end may lie, each with the literal that
    /// says the end lies there.
    ends: [BTreeMap<Square, Lit>; 2],
}

/// Looks for a route with at most `most` edits within `part`. The search gives up once the run's work reaches `until`
/// steps. `hint` supplies the solver's initial phases.
pub fn within(part: &Subboard, most: usize, hint: &Cover, until: u64, run: &mut Run) -> Result<Outcome<Cover>, Stop> {
    let mut sat = Sat::new(run);
    let open = part.ground.open_squares().map(|square| (square, sat.fresh(part.wanted.is_open(square)))).collect();
    let ends = [0, 1].map(|end| {
        let places =
            part.ends.iter().flat_map(|ends| part.ground.open_squares().filter(move |&at| ends.allows(end, at)));
        places.map(|at| (at, sat.fresh(hint.hub().is_some_and(|hub| hub[end] == hint.cell(at))))).collect()
    });
    let mut formula = EditFormula { part, most, edges: EdgeFormula::new(&part.ground), open, ends };
    formula.add_squares(&mut sat, hint);
    formula.limit_edits(&mut sat);
    refine(&mut formula, &mut sat, until, run)
}

impl EditFormula<'_> {
    /// Adds the degree constraints: an open square has degree 2 and a blocked square has degree 0. Being an end of the
    /// tour counts as one edge. A further clause requires at least one open square.
    fn add_squares(&mut self, sat: &mut Sat, hint: &Cover) {
        sat.add(&self.open.iter().map(|&(_, open)| open).collect::<Vec<_>>());
        for places in self.ends.iter().filter(|_| self.part.ends.is_some()) {
            sat.add(&places.values().copied().collect::<Vec<_>>());
            at_most(sat, &places.values().map(|&end| vec![end]).collect::<Vec<_>>(), 1);
        }
        for &(square, open) in &self.open {
            if self.part.role(square) == Role::Required {
                sat.add(&[open]);
            }
            let ends: Vec<Lit> = self.ends.iter().filter_map(|places| places.get(&square).copied()).collect();
            if ends.is_empty() {
                sat.guarded_by(Some(open), |sat| self.edges.add_square(sat, square, Some(hint)));
            } else {
                let edges = self.part.ground.directions(square).map(|way| Edge::new(square, way));
                let links = [self.edges.literals(sat, edges, Some(hint)), ends.clone()].concat();
                at_most(sat, &links.iter().map(|&link| vec![link]).collect::<Vec<_>>(), 2);
                at_most(sat, &ends.iter().map(|&end| vec![end]).collect::<Vec<_>>(), 1);
                (0..links.len())
                    .for_each(|spared| sat.add(&[&links[..spared], &links[spared + 1..], &[!open]].concat()));
                ends.iter().for_each(|&end| sat.add(&[!end, open]));
            }
            let edges = self.part.ground.directions(square).filter_map(|way| self.edges.get(Edge::new(square, way)));
            edges.for_each(|edge| sat.add(&[!edge, open]));
        }
    }

    /// Adds the limit on edits. An edit *favours* a chessboard colour if it opens a square of that colour or blocks a
    /// square of the other colour. The *surplus* of a colour is (its open squares) − (the other colour's open squares).
    ///
    /// After the edits, the surplus must be 0 for a circuit. For a tour it must be 1 − (ends on the other colour). Each
    /// edit raises a colour's surplus by 1 if it favours that colour, and otherwise lowers the surplus by 1. So the
    /// limit of `most` edits splits into one limit per colour: (edits that favour the colour) ≤ (`most` + final
    /// surplus − original surplus) / 2. Stating these two limits spares the solver a counting argument, at which clause
    /// learning is very bad.
    fn limit_edits(&self, sat: &mut Sat) {
        for colour in Colour::BOTH {
            let favouring = self.open.iter().filter_map(|&(square, open)| {
                match (self.part.wanted.is_open(square), square.colour() == colour) {
                    (false, true) => Some(vec![open]),
                    (true, false) => Some(vec![!open]),
                    _ => None,
                }
            });
            let mut favouring: Vec<Vec<Lit>> = favouring.collect();
            let mut twice = self.most as i64 - self.part.wanted.tally().surplus(colour);
            if self.part.ends.is_some() {
                let [first, last] = self.ends.each_ref().map(|places| {
                    let is_other = sat.fresh(false);
                    places
                        .iter()
                        .filter(|(at, _)| at.colour() != colour)
                        .for_each(|(_, &end)| sat.add(&[!end, is_other]));
                    is_other
                });
                let both = sat.fresh(false);
                sat.add(&[!first, !last, both]);
                twice += 1;
                favouring.push(if twice % 2 == 0 { vec![first, last] } else { vec![both] });
            }
            at_most(sat, &favouring, twice.div_euclid(2));
        }
    }

    /// Adds a subtour-elimination cut: if there are open squares both inside and outside `region`, the route uses an
    /// edge that leaves the region.
    fn add_cut(&mut self, sat: &mut Sat, region: &Region) {
        let mut clause = self.edges.literals(sat, region.exits(&self.part.ground).iter().map(|exit| exit.edge()), None);
        for inside in [true, false] {
            let side = || self.open.iter().filter(move |&&(square, _)| region.contains(square) == inside);
            // If blocking all the squares on one side of the cut would exceed the limit on edits, that side is sure to
            // have an open square. The clause then needs no condition for that side.
            if side().filter(|&&(square, _)| self.part.wanted.is_open(square)).count() <= self.most {
                let entered = sat.fresh(false);
                side().for_each(|&(_, open)| sat.add(&[!open, entered]));
                clause.push(!entered);
            }
        }
        sat.add(&clause);
    }
}

impl Relaxation for EditFormula<'_> {
    type Found = Cover;

    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome<Cover>>, Stop> {
        let mut board: Board = self.part.ground.clone();
        self.open.iter().filter(|&&(_, open)| !model.is_true(open)).for_each(|&(square, _)| board.block(square));
        let is_used = |&edge: &Edge| self.edges.get(edge).is_some_and(|used| model.is_true(used));
        let mut cover = Cover::with_edges(&board, self.edges.mentioned.iter().copied().filter(is_used));
        let ends = self.ends.iter().flatten().filter(|&(_, &end)| model.is_true(end));
        ends.for_each(|(&square, _)| cover.add_end(cover.cell(square)));
        if Merger::new(&cover).merge_all(&mut cover, &mut run.meter)?.is_empty() {
            return Ok(Some(Outcome::Found(cover)));
        }
        for found in Loop::all(&cover) {
            self.add_cut(sat, &found.region(&board, &cover));
            run.meter.spend(4 * self.open.len())?;
        }
        Ok(None)
    }
}
