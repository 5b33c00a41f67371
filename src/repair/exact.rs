//! Whether some repair has at most so many edits: the SAT loop, with a variable for each square
//! that says whether it is open.

use super::part::{Part, Role};
use crate::board::{Board, Colour, Edge, Region, Square};
use crate::graph::{Cover, Loop};
use crate::merge::Merger;
use crate::run::{Outcome, Run, Stop};
use crate::sat::{Clauses, EdgeFormula, Lit, Model, Relaxation, Sat, at_most, refine};

struct EditFormula<'a> {
    part: &'a Part,
    most: usize,
    edges: EdgeFormula<'a>,
    /// The squares of the part in reading order, each with the literal that says it is open.
    open: Vec<(Square, Lit)>,
}

/// One loop with at most `most` edits within the part. `hint` is the solver's first guess.
pub fn within(part: &Part, most: usize, hint: &Cover, until: u64, run: &mut Run) -> Result<Outcome<Cover>, Stop> {
    let mut sat = Sat::new(run);
    let open = part.ground.open_squares().map(|square| (square, sat.fresh(part.wanted.is_open(square)))).collect();
    let mut formula = EditFormula { part, most, edges: EdgeFormula::new(&part.ground), open };
    formula.add_squares(&mut sat, hint);
    formula.limit_edits(&mut sat);
    refine(&mut formula, &mut sat, until, run)
}

impl EditFormula<'_> {
    /// An open square has two edges and a blocked one has none. Some square is open.
    fn add_squares(&mut self, sat: &mut Sat, hint: &Cover) {
        sat.add(&self.open.iter().map(|&(_, open)| open).collect::<Vec<_>>());
        for &(square, open) in &self.open {
            if self.part.role(square) == Role::Required {
                sat.add(&[open]);
            }
            sat.guarded_by(Some(open), |sat| self.edges.add_square(sat, square, Some(hint)));
            let edges = self.part.ground.ways(square).filter_map(|way| self.edges.get(Edge::new(square, way)));
            edges.for_each(|edge| sat.add(&[!edge, open]));
        }
    }

    /// Each edit favours one colour, and the colours must end level. So the limit splits into one
    /// for each colour, which spares the solver a count that it cannot do.
    fn limit_edits(&self, sat: &mut Sat) {
        for colour in Colour::BOTH {
            let favouring = self.open.iter().filter_map(|&(square, open)| {
                match (self.part.wanted.is_open(square), square.colour() == colour) {
                    (false, true) => Some(vec![open]),
                    (true, false) => Some(vec![!open]),
                    _ => None,
                }
            });
            let limit = (self.most as i64 - self.part.wanted.tally().surplus(colour)).div_euclid(2);
            at_most(sat, &favouring.collect::<Vec<_>>(), limit);
        }
    }

    /// If squares are open both in `region` and outside it, the loop leaves it.
    fn add_cut(&mut self, sat: &mut Sat, region: &Region) {
        let mut clause = self.edges.literals(sat, region.exits(&self.part.ground).iter().map(|exit| exit.edge()), None);
        for inside in [true, false] {
            let side = || self.open.iter().filter(move |&&(square, _)| region.contains(square) == inside);
            // A side that would take too many edits to block is sure to have an open square.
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
