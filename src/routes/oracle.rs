//! Asks the SAT solver for a route that differs from a known route. The code that lists all routes repeats this query.
//!
//! The formula starts with only the degree constraints, so a model is a cycle cover (2-factor). The cover's loops are
//! merged by 2-opt swaps where possible. If several loops remain, subtour-elimination cuts are added and the solver is
//! run again.

use crate::argument::{CutLemma, Lemma};
use crate::board::{Board, Direction, Edge};
use crate::graph::{Cover, Loop};
use crate::merge::Merger;
use crate::run::{Outcome, Run, Stage, Stop};
use crate::sat::{self, Clauses, EdgeFormula, Lit, Model, Relaxation, Sat};

/// An incremental SAT solver for these queries. It has one variable per undirected edge, so a route and its reverse are
/// the same model.
pub struct Oracle<'a> {
    sat: Sat,
    formula: EdgeFormula<'a>,
    edges: Vec<(Edge, Lit)>,
    pub calls: usize,
}

impl<'a> Oracle<'a> {
    pub fn new(board: &'a Board, hint: &Cover, run: &mut Run) -> Result<Self, Stop> {
        if board.open_count() > sat::MAX_SQUARES {
            return Err(Stop::TooLarge(sat::MAX_SQUARES));
        }
        run.enter(Stage::Sat);
        let (mut sat, mut formula, mut edges) = (Sat::new(run), EdgeFormula::new(board), Vec::new());
        for square in board.open_squares() {
            formula.add_square(&mut sat, square, Some(hint));
            let forward = [Direction::East, Direction::South].map(|direction| Edge::new(square, direction));
            edges.extend(forward.into_iter().filter_map(|edge| Some((edge, formula.get(edge)?))));
            sat.account(run)?;
        }
        Ok(Self { sat, formula, edges, calls: 0 })
    }

    /// Finds a new route that meets two conditions. It agrees with the route `known` on every edge in `fixed`. It also
    /// differs from `known` on at least one edge for which `is_wanted` is true. Returns all the edges on which the two
    /// routes differ, or `None` if there is no such route.
    pub fn another(
        &mut self,
        board: &Board,
        known: &Cover,
        fixed: &[Edge],
        is_wanted: &dyn Fn(Edge) -> bool,
        run: &mut Run,
    ) -> Result<Option<Vec<Edge>>, Stop> {
        self.calls += 1;
        let wanted = self.edges.iter().filter(|(edge, _)| is_wanted(*edge));
        let changed: Vec<Lit> = wanted.map(|&(edge, used)| if known.has(edge) { !used } else { used }).collect();
        let differs = self.sat.guarded(|sat| sat.add(&changed));
        let literals = self.formula.literals(&mut self.sat, fixed.iter().copied(), None);
        let as_known = fixed.iter().zip(literals).map(|(&edge, used)| if known.has(edge) { used } else { !used });
        self.sat.assume(&as_known.chain([differs]).collect::<Vec<_>>());

        let mut other = OtherRoute { board, known, fixed, is_wanted, formula: &mut self.formula, edges: &self.edges };
        let outcome = sat::refine(&mut other, &mut self.sat, u64::MAX, run)?;
        if outcome.is_open() {
            return Err(Stop::OutOfWork);
        }
        self.sat.assume(&[]);
        self.sat.add(&[!differs]);
        Ok(outcome.found())
    }
}

/// The state of one call of [`Oracle::another`]. [`sat::refine`] passes each model to this type, which either turns the
/// model into a route or adds cuts.
struct OtherRoute<'a, 'b> {
    board: &'a Board,
    known: &'a Cover,
    fixed: &'a [Edge],
    is_wanted: &'a dyn Fn(Edge) -> bool,
    formula: &'a mut EdgeFormula<'b>,
    edges: &'a [(Edge, Lit)],
}

impl Relaxation for OtherRoute<'_, '_> {
    /// The edges in which the new route differs from `known`.
    type Found = Vec<Edge>;

    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome<Vec<Edge>>>, Stop> {
        let board = self.board;
        let used = self.edges.iter().filter(|(_, used)| model.is_true(*used)).map(|&(edge, _)| edge);
        let unmerged = Cover::with_edges(board, used);
        let mut merged = unmerged.clone();
        let loops = Merger::new(&merged).merge_all(&mut merged, &mut run.meter)?;
        let mut regions: Vec<_> = loops.iter().map(|left| left.region(board, &merged)).collect();
        if loops.is_empty() {
            let changed = |edge: &Edge| merged.has(*edge) != self.known.has(*edge);
            let difference: Vec<Edge> = self.edges.iter().map(|&(edge, _)| edge).filter(changed).collect();
            if difference.iter().any(|&edge| (self.is_wanted)(edge)) && !self.fixed.iter().any(changed) {
                return Ok(Some(Outcome::Found(difference)));
            }
            // Merging gave a route, but that route does not answer the query. Either it agrees with `known` on every
            // edge for which `is_wanted` is true, or it differs from `known` on an edge in `fixed`. So add cuts against
            // the loops that the model had before merging.
            regions = Loop::all(&unmerged).iter().map(|each| each.region(board, &unmerged)).collect();
        }
        for region in regions {
            let lemma = Lemma::Cut(CutLemma::new(board, region));
            debug_assert!(!lemma.holds(|edge| unmerged.has(edge)), "the current model must violate the new cut");
            self.formula.add_lemma(sat, &lemma, None);
            run.stats.lemmas += 1;
        }
        Ok(None)
    }
}
