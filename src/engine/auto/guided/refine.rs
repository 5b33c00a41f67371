//! *Guided SAT* searches for a route by lazy subtour elimination. Most degree constraints are enforced by a maximum
//! flow instead of by clauses. The flow maintains a *cover* (2-factor): a set of disjoint loops through all open
//! squares. Loops are merged where possible, and a loop that cannot be merged is *stuck*.
//!
//! The SAT solver holds learned constraints, called *lemmas*, of two kinds:
//!
//! - A *cut lemma* is a subtour-elimination constraint: the route must leave a given region.
//! - A *balance lemma* concerns the edges that leave a region from its white squares (or from its black squares), under
//!   a chessboard colouring. It gives an upper bound on how many of these edges the route uses.
//!
//! In each round, the solver finds a model. Some edges that are true in the model are *pinned*, which means that the
//! cover must use them. Adding these edges upsets the degrees, so the flow tries to *repair* the cover by augmenting
//! paths. If the repair fails, the flow's minimum cut gives a balance lemma. If the repair succeeds, each stuck loop of
//! the new cover gives a cut lemma. Either way the model is ruled out, and the next round begins.
//!
//! The solver holds degree constraints only for a set of squares called the *window*. The window grows in places where
//! many lemmas have been needed. So the size of the formula depends on the stuck loops, and not on the size of the
//! board.
//!
//! The degree constraint of a square counts all its edges, even edges that leave the window. So every route satisfies
//! the formula, and an unsatisfiable formula shows that there is no route.

use rustc_hash::FxHashSet;

use super::window::Window;
use crate::argument::{Balance, CutLemma, Lemma, Reason, Refutation};
use crate::board::{Board, Colour, Edge, Region, Square};
use crate::flow::{Cut, Flow};
use crate::run::{Config, Meter, Outcome, Run, Stage, Stop, Technique};
use crate::sat::{self, Clauses, EdgeFormula, Lit, MAX_SQUARES, Model, Relaxation, Sat};

/// The limits at which guided SAT gives up, and its other settings.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// Stop when the meter's count of steps (units of work) reaches this value.
    pub until: u64,
    /// Stop if the window has more than this many squares.
    pub window: usize,
    /// Stop if the total length of one round's stuck loops exceeds this value.
    pub loops: usize,
    /// For each square, guided SAT counts the rounds in which the square is on the border of a lemma's region. If that
    /// count exceeds this value, the window grows around the square.
    pub patience: usize,
    /// An end of a tour is *free* if its position is not fixed. If this flag is set, each cut lemma assumes that no
    /// free end lies in its region. The assumption may be false, so the caller must check any refutation.
    pub ignores_free_ends: bool,
}

impl Allowance {
    /// An allowance of `steps` more steps. The window is normally limited to half the open squares. Beyond that, the
    /// formula would be nearly as expensive as a formula for the whole board. If the board has more than
    /// [`MAX_SQUARES`] squares, a formula for the whole board is too large, so the window is limited to [`MAX_SQUARES`]
    /// squares instead.
    pub fn new(board: &Board, steps: u64, patience: usize, run: &Run) -> Self {
        Self {
            until: run.meter.steps().saturating_add(steps),
            window: if board.area() <= MAX_SQUARES { board.open_count() / 2 } else { MAX_SQUARES },
            loops: usize::MAX,
            patience: if run.config.uses(Technique::Window) { patience } else { usize::MAX },
            ignores_free_ends: false,
        }
    }
}

/// The cover that guided SAT works on. Each implementation has its own way to find and merge the cover's loops.
pub trait Scope {
    fn flow(&mut self) -> &mut Flow;

    /// Merges loops after a repair. Returns the squares of each loop that needs a cut lemma, or an empty list if the
    /// cover is now a route. `demanded` holds the edges that were pinned to satisfy the cut lemmas, and these edges
    /// must stay pinned. `encoded` is the number of squares in the window.
    fn stuck(&mut self, demanded: &[Edge], encoded: usize, meter: &mut Meter) -> Result<Vec<Region>, Stop>;
}

/// The state of one run of guided SAT.
struct Guide<'a, S> {
    board: &'a Board,
    scope: &'a mut S,
    allowance: Allowance,
    formula: EdgeFormula<'a>,
    window: Window,
    /// The clauses of the cut lemmas. Such a clause is called a *demand*. It lists edges, and the route must use at
    /// least one of them.
    demands: Vec<Vec<(Edge, Lit)>>,
    /// The edges of the window's squares.
    window_edges: Vec<(Edge, Lit)>,
    /// The regions that already have a cut lemma.
    regions_cut: FxHashSet<Region>,
    /// Edges that unit propagation on the board has decided, outside the SAT solver. The formula takes their values as
    /// given.
    given: Vec<Edge>,
    /// An index into `formula.mentioned`, the list of the formula's edges. [`Self::widen`] has already processed the
    /// edges before this index.
    looked_up: usize,
}

/// The result of a run of guided SAT.
pub struct GuidedResult {
    /// The verdict. If the verdict is `Open` (undecided), the cover may have been left incomplete: some squares may
    /// have too few edges.
    pub outcome: Outcome<()>,
    /// The edges whose values were decided outside the SAT solver. A refutation assumes these values, so the caller
    /// must add a proof of them.
    pub given: Vec<Edge>,
}

/// Runs guided SAT until the cover of `scope` is a route, the board is refuted, or the allowance runs out. On entry,
/// the cover must satisfy all degree constraints. `regions` holds the squares of each stuck loop of the cover.
pub fn solve(
    board: &Board,
    scope: &mut impl Scope,
    regions: Vec<Region>,
    allowance: Allowance,
    run: &mut Run,
) -> Result<GuidedResult, Stop> {
    run.enter(Stage::Guided);
    let mut sat = Sat::new(run);
    let mut guide = Guide {
        board,
        scope,
        allowance,
        formula: EdgeFormula::new(board),
        window: Window::new(allowance.patience),
        demands: Vec::new(),
        window_edges: Vec::new(),
        regions_cut: FxHashSet::default(),
        given: Vec::new(),
        looked_up: 0,
    };
    run.lemmas.iter().for_each(|lemma| guide.load(lemma, &mut sat));
    guide.cut(regions, &mut sat, run);
    let outcome = match guide.end_round(run) {
        Some(outcome) => outcome,
        None => sat::refine(&mut guide, &mut sat, allowance.until, run)?,
    };
    Ok(GuidedResult { outcome, given: guide.given })
}

impl<S: Scope> Relaxation for Guide<'_, S> {
    type Found = ();

    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome<()>>, Stop> {
        let (board, encoded) = (self.board, self.window.squares().len());
        // Repair in two attempts. The first attempt pins only one edge for each demand. If that succeeds, the second
        // attempt also pins the window's edges that are true in the model. If the first attempt fails, it gives a
        // simpler and stronger balance lemma, because fewer edges are pinned.
        let mut pins = self.pins_for_demands(model, run)?;
        let demanded = pins.len();
        let mut cuts = self.scope.flow().enforce(board, &pins, &mut run.meter)?;
        if cuts.is_empty() && encoded > 0 {
            pins.extend(self.window_edges.iter().filter(|(_, literal)| model.is_true(*literal)).map(|&(edge, _)| edge));
            cuts = self.scope.flow().enforce(board, &pins, &mut run.meter)?;
        }
        if !cuts.is_empty() {
            let reason = self.bound(cuts, &pins, sat, run)?;
            return Ok(reason.map(Outcome::Refuted).or_else(|| self.end_round(run)));
        }
        let stuck = self.scope.stuck(&pins[..demanded], encoded, &mut run.meter)?;
        if stuck.is_empty() {
            run.end_round(None, encoded);
            return Ok(Some(Outcome::Found(())));
        }
        let is_too_expensive = stuck.iter().map(Region::len).sum::<usize>() > self.allowance.loops;
        self.cut(stuck, sat, run);
        Ok(self.end_round(run).or(is_too_expensive.then_some(Outcome::Open)))
    }

    fn refutation(&mut self, run: &mut Run) -> Refutation {
        run.end_round(None, self.window.squares().len());
        Refutation { window: self.window.region(), lemmas: std::mem::take(&mut run.lemmas) }
    }
}

impl<S: Scope> Guide<'_, S> {
    /// Reports a round to the trace and the statistics. Returns `Open` (undecided) if the window has outgrown its
    /// limit.
    fn end_round(&self, run: &mut Run) -> Option<Outcome<()>> {
        let encoded = self.window.squares().len();
        run.end_round(None, encoded);
        if (1..=self.allowance.window).contains(&encoded) {
            run.enter(Stage::Window);
        }
        (encoded > self.allowance.window).then_some(Outcome::Open)
    }

    /// Gives the SAT solver the clauses of a lemma.
    fn load(&mut self, lemma: &Lemma, sat: &mut Sat) {
        let flow = &*self.scope.flow();
        let hint = Some(&flow.cover);
        match lemma {
            // Edges whose values are known are left out of the lemma's cardinality constraint. For each edge that is
            // known to be used, the upper bound is lowered by one.
            Lemma::Balance(balance) => {
                let (known, groups): (Vec<_>, Vec<_>) =
                    balance.groups.iter().cloned().partition(|group| flow.known(group[0]).is_some());
                let used: Vec<Edge> =
                    known.into_iter().flatten().filter(|&edge| flow.known(edge) == Some(true)).collect();
                let at_most = balance.at_most - used.len() as i64;
                self.given.extend(used);
                let rest = Balance { region: Region::default(), colour: balance.colour, at_most, groups };
                self.formula.add_lemma(sat, &Lemma::Balance(rest), hint);
            }
            Lemma::Cut(cut) => {
                self.formula.add_lemma(sat, lemma, hint);
                self.regions_cut.insert(cut.region.clone());
                for (_, edges) in cut.demands() {
                    let literals = self.formula.literals(sat, edges.iter().copied(), hint);
                    self.demands.push(edges.into_iter().zip(literals).collect());
                }
            }
            _ => self.formula.add_lemma(sat, lemma, hint),
        }
    }

    fn learn(&mut self, lemma: Lemma, sat: &mut Sat, run: &mut Run) {
        self.load(&lemma, sat);
        run.learn(lemma);
    }

    /// Learns a cut lemma for each of `regions` that has no such lemma yet. The window may then grow at the borders of
    /// the regions.
    fn cut(&mut self, regions: Vec<Region>, sat: &mut Sat, run: &mut Run) {
        let mut spots = Vec::new();
        for region in regions {
            let mut cut = CutLemma::new(self.board, region);
            if self.allowance.ignores_free_ends {
                cut.excess = Colour::BOTH.map(|colour| 2 * cut.region.tally().surplus(colour));
            }
            spots.extend(cut.exits.iter().map(|exit| exit.from));
            if !self.regions_cut.contains(&cut.region) {
                self.learn(Lemma::Cut(cut), sat, run);
            }
        }
        self.widen(spots, sat);
    }

    /// Learns a balance lemma from each of `cuts`. These minimum cuts show that no cover uses all of `pins`.
    ///
    /// A balance lemma limits the number of used edges that leave its region. The cut lemmas together may require more
    /// of these edges than the limit allows. If so, the board has no route, and this function returns that pigeonhole
    /// argument. The code calls it the *crossings argument*.
    fn bound(&mut self, cuts: Vec<Cut>, pins: &[Edge], sat: &mut Sat, run: &mut Run) -> Result<Option<Reason>, Stop> {
        let pinned: FxHashSet<Edge> = pins.iter().copied().collect();
        let demanded_edges: usize = self.demands.iter().map(Vec::len).sum();
        let short = self.demands.iter().filter(|demand| (2..=Config::SHORT_BORDER).contains(&demand.len()));
        let short: Vec<Vec<Edge>> = short.map(|demand| demand.iter().map(|&(edge, _)| edge).collect()).collect();
        // `Cut::enlarged` adds squares to a minimum cut's region, so that the balance lemma rules out more models. It
        // requires a cover that contains all the pinned edges.
        let are_placed = pins.iter().all(|&pin| self.scope.flow().cover.has(pin));
        let mut spots = Vec::new();
        for cut in cuts {
            let flow = &*self.scope.flow();
            let is_pinned = |edge| pinned.contains(&edge) || flow.known(edge) == Some(true);
            let enlarged = if are_placed { cut.enlarged(&flow.cover, &pinned, &short) } else { cut.clone() };
            run.meter.spend(enlarged.region.len() + 8 * run.lemmas.len() + 2 * demanded_edges)?;
            let mut balance = enlarged.lemma(self.board);
            // If a free end can lie on a square that was added to the region, the lemma's upper bound rises. The pinned
            // edges may then satisfy the lemma, so that it would not rule out the model. In that case the original cut
            // is used instead.
            if self.board.ends().any_free() && balance.holds(is_pinned) {
                balance = cut.lemma(self.board);
            }
            if run.config.uses(Technique::Crossings)
                && let Some(reason) = Reason::of_crossings(&balance, &run.lemmas)
            {
                run.learn(Lemma::Balance(balance));
                run.end_round(None, self.window.squares().len());
                return Ok(Some(reason));
            }
            weaken(&mut balance, is_pinned, |edge| self.formula.get(edge).is_some());
            // A lemma with many edges does not point to any one place on the board. So a lemma makes the window grow
            // only if few of its edges are undecided.
            let undecided = balance.groups.iter().filter(|group| flow.known(group[0]).is_none());
            if undecided.count() <= Config::SHORT_BORDER {
                let broken_by = balance.groups.iter().flatten().filter(|edge| pinned.contains(edge));
                spots.extend(broken_by.map(|edge| edge.first));
            }
            debug_assert!(!balance.holds(is_pinned), "the current model must violate the new lemma");
            self.learn(Lemma::Balance(balance), sat, run);
        }
        self.widen(spots, sat);
        Ok(None)
    }

    /// Grows the window at the end of a round. `spots` holds the squares near which this round needed a lemma. If a
    /// square has been in `spots` in enough rounds, the window grows around that square.
    ///
    /// Also adds a unit clause for each edge that is new to the formula and whose value is known.
    fn widen(&mut self, spots: Vec<Square>, sat: &mut Sat) {
        let (board, hint) = (self.board, Some(&self.scope.flow().cover));
        for &square in self.window.heat_at(board, spots) {
            self.formula.add_square(sat, square, hint);
            let edges = board.directions(square).map(|direction| Edge::new(square, direction));
            self.window_edges.extend(edges.filter_map(|edge| Some((edge, self.formula.get(edge)?))));
        }
        let first_new = std::mem::replace(&mut self.looked_up, self.formula.mentioned.len());
        for &edge in &self.formula.mentioned[first_new..] {
            if let Some((used, literal)) = self.scope.flow().known(edge).zip(self.formula.get(edge)) {
                sat.add(&[if used { literal } else { !literal }]);
                self.given.push(edge);
            }
        }
    }

    /// From each demand, chooses one edge that is true in `model`. An edge that the cover already uses is preferred.
    fn pins_for_demands(&mut self, model: &Model, run: &mut Run) -> Result<Vec<Edge>, Stop> {
        let is_true = |&(edge, literal): &(Edge, Lit)| model.is_true(literal).then_some(edge);
        let mut pins = Vec::new();
        for demand in &self.demands {
            pins.extend(demand.iter().filter_map(is_true).min_by_key(|&edge| !self.scope.flow().cover.has(edge)));
            run.meter.spend(demand.len())?;
        }
        Ok(pins)
    }
}

/// Drops edges from a balance lemma, to keep its cardinality constraint small. This is sound: if at most k edges of a
/// set are used, then at most k edges of any subset are used. More than k pinned edges are kept, so the lemma still
/// rules out the current model.
fn weaken(balance: &mut Balance, is_pinned: impl Fn(Edge) -> bool, has_variable: impl Fn(Edge) -> bool) {
    if balance.groups.len() > Config::SHORT_BORDER {
        balance.groups.retain(|group| has_variable(group[0]) || is_pinned(group[0]));
    }
    let at_most = balance.at_most.max(0) as usize;
    if at_most * balance.groups.len().saturating_sub(at_most) > Config::LARGEST_COUNTER {
        balance.groups.retain(|group| is_pinned(group[0]));
        balance.groups.truncate(at_most + 1);
    }
}
