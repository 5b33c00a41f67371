//! Decides by SAT whether a board can get a route with at most a certain number of *edits*. An edit blocks or opens one
//! square. The route is confined to one part of the board, a [`Subboard`].
//!
//! Each square has a variable that says whether the square is open after the edits. For a tour, further variables say
//! on which square each end lies. At first the formula holds only the degree constraints and the limit on edits.
//! Subtour-elimination cuts are added lazily, until a model gives a route or the formula is unsatisfiable. Tours of a
//! single square are not considered.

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
    /// The squares of `part` in reading order. Each square is paired with the literal "this square is open".
    open: Vec<(Square, Lit)>,
    /// One map for each end of the tour. The keys are the squares on which that end may lie. Each value is the literal
    /// "the end lies on this square".
    ends: [BTreeMap<Square, Lit>; 2],
}

/// Looks for a route within `part` that needs at most `most` edits. The search gives up once the work counter of `run`
/// reaches `until`. The edges and ends of `hint` set the initial phases of the SAT variables.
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
    /// Adds the degree constraints: an open square has degree 2 and a blocked square has degree 0. An end of the tour
    /// contributes 1 to the degree of its square. A further clause requires at least one open square.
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

    /// Limits the number of edits to `most`. The limit is encoded as two bounds, one for each chessboard colour. A
    /// single bound on the total would imply both, but clause learning is very bad at the counting needed to see this.
    ///
    /// The bound for white is derived as follows. Let s = (open white squares) − (open black squares). An edit
    /// *favours* white if it opens a white square or blocks a black square. Such an edit raises s by 1, and any other
    /// edit lowers s by 1. If f edits favour white and g edits do not, then f − g = final s − original s. Also
    /// f + g ≤ `most`, so
    ///
    /// ```text
    /// f ≤ (most + final s − original s) / 2
    /// ```
    ///
    /// For a circuit, final s = 0. For a tour, final s = 1 − (the number of ends on black squares). The bound for black
    /// is the same with the colours exchanged.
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
            // The literal `entered` means that this side of the cut has an open square after the edits. If the side has
            // more than `most` open squares before the edits, at least one stays open. `entered` would then always
            // be true, so it is omitted.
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
