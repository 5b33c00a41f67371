//! The guided loop: the SAT loop with the exactly-one constraints upheld by the flow.
//!
//! varisat holds only lemmas and the squares of a window, so its formula follows the trouble and
//! not the board. Each round *pins* edges that satisfy the formula, and the flow repairs the cover
//! around them. A repair that fails gives a balance lemma; one that succeeds gives a cover, whose
//! unmerged loops must be left. Either way the model is ruled out.
//!
//! The rim of the window is free: its squares keep their outward edges. So the formula holds for
//! every circuit, and if it is unsatisfiable there is none.

use rustc_hash::FxHashSet;

use super::window::Window;
use crate::argument::{Leaves, Lemma, Reason, Refutation, outnumbered};
use crate::board::{Circuit, Edge, Region, Square};
use crate::flow::{Cut, take_in_nooks};
use crate::graph::Loop;
use crate::merge::LocalSearch;
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};
use crate::sat::{self, EdgeFormula, Lit, Model, Relaxation, Sat};

/// When the guided loop gives way.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The reading of the meter at which it stops.
    pub until: u64,
    /// The size of window at which it stops.
    pub window: usize,
    /// How often trouble must recur at a square before the window opens there.
    pub patience: usize,
}

struct Guide<'a, 'b> {
    search: &'a mut LocalSearch<'b>,
    /// The short loops of the latest cover.
    loops: Vec<Loop>,
    largest_window: usize,
    formula: EdgeFormula,
    window: Window,
    /// The clauses of the `Leaves` lemmas.
    demands: Vec<Vec<(Edge, Lit)>>,
    /// The edges of the window's squares.
    window_edges: Vec<(Edge, Lit)>,
    regions_cut: FxHashSet<Region>,
}

/// Runs the loop on a complete cover that has at least these short loops, and says how large the
/// window grew. If the outcome is open, the cover is complete again.
pub fn solve(
    search: &mut LocalSearch,
    loops: Vec<Loop>,
    allowance: Allowance,
    run: &mut Run,
) -> Result<(Outcome, usize), Stop> {
    run.enter(Stage::Guided);
    let mut sat = Sat::new(run);
    let mut guide = Guide {
        search,
        loops,
        largest_window: allowance.window,
        formula: EdgeFormula::default(),
        window: Window::new(allowance.patience),
        demands: Vec::new(),
        window_edges: Vec::new(),
        regions_cut: FxHashSet::default(),
    };
    run.lemmas.iter().for_each(|lemma| guide.load(lemma, &mut sat));
    guide.cut(guide.regions(&guide.loops, run)?, &mut sat, run);
    let outcome = match guide.end_round(run) {
        Some(outcome) => outcome,
        None => sat::refine(&mut guide, &mut sat, allowance.until, run)?,
    };
    if outcome.is_open() {
        guide.search.flow.enforce(guide.search.board, &[], &mut run.meter)?;
    }
    Ok((outcome, guide.window.squares().len()))
}

impl Relaxation for Guide<'_, '_> {
    type Found = Circuit;

    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome>, Stop> {
        let (board, encoded) = (self.search.board, self.window.squares().len());
        // A cut that the demands alone run into is simpler, and says more.
        let mut pins = self.pins_for_demands(model, run)?;
        let demanded = pins.len();
        let mut cuts = self.search.flow.enforce(board, &pins, &mut run.meter)?;
        if cuts.is_empty() && encoded > 0 {
            pins.extend(self.window_edges.iter().filter(|(_, literal)| model.is_true(*literal)).map(|&(edge, _)| edge));
            cuts = self.search.flow.enforce(board, &pins, &mut run.meter)?;
        }
        if !cuts.is_empty() {
            return Ok(self.bound(cuts, &pins, sat, run)?.map(Outcome::Refuted).or_else(|| self.end_round(run)));
        }
        self.loops = self.search.merge_changes(&self.loops, encoded / 2, &mut run.meter)?;
        self.search.flow.pin_only(&pins[..demanded]);
        let stuck = self.stuck(run)?;
        if stuck.is_empty() {
            run.end_round(None, encoded);
            return Ok(Some(Outcome::Found(self.search.cover().circuit(board)?)));
        }
        self.cut(stuck, sat, run);
        Ok(self.end_round(run))
    }

    fn refutation(&mut self, run: &mut Run) -> Refutation {
        run.end_round(None, self.window.squares().len());
        Refutation { window: self.window.region(), lemmas: std::mem::take(&mut run.lemmas) }
    }
}

impl Guide<'_, '_> {
    /// Reports a round, and gives way if the window is full.
    fn end_round(&self, run: &mut Run) -> Option<Outcome> {
        let encoded = self.window.squares().len();
        run.end_round(None, encoded);
        if (1..=self.largest_window).contains(&encoded) {
            run.enter(Stage::Window);
        }
        (encoded > self.largest_window).then_some(Outcome::Open)
    }

    fn regions(&self, loops: &[Loop], run: &mut Run) -> Result<Vec<Region>, Stop> {
        run.meter.spend(loops.iter().map(|found| 4 * found.length).sum())?;
        Ok(loops.iter().map(|found| found.region(self.search.board, self.search.cover())).collect())
    }

    /// The loops of this round that deserve a lemma; none if the cover has become a circuit.
    /// Most short loops are mere litter from the repair, which local search clears away.
    fn stuck(&mut self, run: &mut Run) -> Result<Vec<Region>, Stop> {
        let (mut stuck, mut freed) = (Vec::new(), Vec::new());
        for (found, region) in self.loops.iter().zip(self.regions(&self.loops, run)?) {
            let is_freed = self.search.free(*found, Config::CLEARING_STEPS, &mut run.meter)?.is_none();
            if is_freed { &mut freed } else { &mut stuck }.push(region);
        }
        self.search.flow.journal.clear();
        if stuck.is_empty() {
            self.loops = self.search.merge_all(&mut run.meter)?;
            stuck = self.regions(&self.loops, run)?;
            // The search may only have pushed the trouble elsewhere, and the model must be ruled out.
            if !stuck.is_empty() {
                stuck.append(&mut freed);
            }
        }
        Ok(stuck)
    }

    fn load(&mut self, lemma: &Lemma, sat: &mut Sat) {
        let hint = Some(self.search.cover());
        self.formula.add_lemma(sat, lemma, hint);
        if let Lemma::Leaves(leaves) = lemma {
            self.regions_cut.insert(leaves.region.clone());
            for (_, edges) in leaves.demands() {
                let literals = self.formula.literals(sat, edges.iter().copied(), hint);
                self.demands.push(edges.into_iter().zip(literals).collect());
            }
        }
    }

    fn learn(&mut self, lemma: Lemma, sat: &mut Sat, run: &mut Run) {
        self.load(&lemma, sat);
        run.learn(lemma);
    }

    /// Demands that the circuit leave each of `regions`.
    fn cut(&mut self, regions: Vec<Region>, sat: &mut Sat, run: &mut Run) {
        let mut spots = Vec::new();
        for region in regions {
            let leaves = Leaves::new(self.search.board, region);
            spots.extend(leaves.exits.iter().map(|exit| exit.from));
            if !self.regions_cut.contains(&leaves.region) {
                self.learn(Lemma::Leaves(leaves), sat, run);
            }
        }
        self.widen(spots, sat);
    }

    /// Learns the lemmas that `pins` broke, unless one of them settles the board by counting.
    fn bound(&mut self, cuts: Vec<Cut>, pins: &[Edge], sat: &mut Sat, run: &mut Run) -> Result<Option<Reason>, Stop> {
        let pinned: FxHashSet<Edge> = pins.iter().copied().collect();
        let mut spots = Vec::new();
        let narrow = self.demands.iter().filter(|demand| (2..=Config::SHORT_BORDER).contains(&demand.len()));
        let narrow: Vec<Vec<Edge>> = narrow.map(|demand| demand.iter().map(|&(edge, _)| edge).collect()).collect();
        // Where three pins met on a square none was placed, so the cover says nothing about nooks.
        let are_placed = pins.iter().all(|&pin| self.search.cover().has(pin));
        for mut cut in cuts {
            if are_placed {
                take_in_nooks(&mut cut, self.search.cover(), &pinned, &narrow);
            }
            run.meter.spend(cut.region.len() + 8 * run.lemmas.len())?;
            let mut balance = cut.lemma(self.search.board);
            if run.config.uses(Technique::Crossings)
                && let Some(reason) = outnumbered(&balance, &run.lemmas)
            {
                run.learn(Lemma::Balance(balance));
                run.end_round(None, self.window.squares().len());
                return Ok(Some(reason));
            }
            if balance.groups.len() > Config::SHORT_BORDER {
                balance.groups.retain(|group| self.formula.get(group[0]).is_some());
            }
            let at_most = balance.at_most.max(0) as usize;
            if at_most * balance.groups.len().saturating_sub(at_most) > Config::LARGEST_COUNTER {
                balance.groups.retain(|group| pinned.contains(&group[0]));
                balance.groups.truncate(at_most + 1);
            }
            if balance.groups.len() <= Config::SHORT_BORDER {
                spots.extend(
                    balance.groups.iter().flatten().filter(|edge| pinned.contains(edge)).map(|edge| edge.first),
                );
            }
            let lemma = Lemma::Balance(balance);
            debug_assert!(!lemma.holds(|edge| pinned.contains(&edge)), "a lemma cuts off the current model");
            self.learn(lemma, sat, run);
        }
        self.widen(spots, sat);
        Ok(None)
    }

    fn widen(&mut self, spots: Vec<Square>, sat: &mut Sat) {
        let (board, hint) = (self.search.board, Some(self.search.cover()));
        for &square in self.window.trouble_at(board, spots) {
            self.formula.add_square(sat, board, square, hint);
            let edges = board.ways(square).map(|direction| Edge::new(square, direction));
            self.window_edges.extend(edges.filter_map(|edge| Some((edge, self.formula.get(edge)?))));
        }
    }

    /// One true edge for each demand, if possible one that the cover has already.
    fn pins_for_demands(&self, model: &Model, run: &mut Run) -> Result<Vec<Edge>, Stop> {
        let is_true = |&(edge, literal): &(Edge, Lit)| model.is_true(literal).then_some(edge);
        let mut pins = Vec::new();
        for demand in &self.demands {
            pins.extend(demand.iter().filter_map(is_true).min_by_key(|&edge| !self.search.cover().has(edge)));
            run.meter.spend(demand.len())?;
        }
        Ok(pins)
    }
}
