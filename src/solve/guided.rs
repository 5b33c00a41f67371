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

use super::Decision;
use super::crossings::{outnumbered, take_in_nooks};
use super::flow::Cut;
use super::join::Joiner;
use super::lemma::{Leaves, Lemma};
use super::loops::Loop;
use super::meter::Stop;
use super::reason::Cause;
use super::run::{Run, Stage};
use super::sat::{Answer, EdgeFormula, Lit, Model, Sat};
use super::window::Window;
use crate::board::{Edge, Region, Square};

/// A balance lemma with more edges than this counts only those that matter to the formula.
const SHORT_BORDER: usize = 32;
/// The most variables that the counter of one lemma may take.
const LARGEST_COUNTER: usize = 1 << 16;

/// The steps of local search that a loop gets before it earns a lemma.
const CLEARING_EFFORT: usize = 4000;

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

/// How an undecided guided loop ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    OverBudget,
    WindowFull,
}

struct Guide<'a, 'b> {
    joiner: &'a mut Joiner<'b>,
    sat: Sat,
    formula: EdgeFormula,
    window: Window,
    /// The clauses of the `Leaves` lemmas.
    demands: Vec<Vec<(Edge, Lit)>>,
    /// The edges of the window's squares.
    window_edges: Vec<(Edge, Lit)>,
    regions_cut: FxHashSet<Region>,
}

/// Runs the loop on a complete cover that has at least these short loops. If it hands over, the
/// cover is complete again.
pub fn solve(
    joiner: &mut Joiner,
    loops: Vec<Loop>,
    allowance: Allowance,
    run: &mut Run,
) -> Result<Result<Decision, Handover>, Stop> {
    run.enter(Stage::Guided);
    let mut guide = Guide {
        joiner,
        sat: Sat::new(run),
        formula: EdgeFormula::default(),
        window: Window::new(allowance.patience),
        demands: Vec::new(),
        window_edges: Vec::new(),
        regions_cut: FxHashSet::default(),
    };
    run.lemmas.iter().for_each(|lemma| guide.load(lemma));
    let outcome = guide.rounds(loops, allowance, run)?;
    if outcome.is_err() {
        joiner.flow.enforce(joiner.board, &[], &mut run.meter)?;
    }
    Ok(outcome)
}

impl Guide<'_, '_> {
    fn rounds(
        &mut self,
        mut loops: Vec<Loop>,
        allowance: Allowance,
        run: &mut Run,
    ) -> Result<Result<Decision, Handover>, Stop> {
        let board = self.joiner.board;
        self.cut(self.regions(&loops, run)?, run);
        loop {
            let encoded = self.window.squares().len();
            run.end_round(None, encoded);
            if encoded > allowance.window {
                return Ok(Err(Handover::WindowFull));
            }
            if encoded > 0 {
                run.enter(Stage::Window);
            }
            let model = match self.sat.solve(run, allowance.until)? {
                Answer::Satisfiable(model) => model,
                Answer::OverBudget => return Ok(Err(Handover::OverBudget)),
                Answer::Unsatisfiable => {
                    run.end_round(None, encoded);
                    return Ok(Ok(Err(Cause::of_lemmas(self.window.region(), std::mem::take(&mut run.lemmas)))));
                }
            };
            // A cut that the demands alone run into is simpler, and says more.
            let mut pins = self.pins_for_demands(&model, run)?;
            let demanded = pins.len();
            let mut cuts = self.joiner.flow.enforce(board, &pins, &mut run.meter)?;
            if cuts.is_empty() && encoded > 0 {
                pins.extend(
                    self.window_edges.iter().filter(|(_, literal)| model.is_true(*literal)).map(|&(edge, _)| edge),
                );
                cuts = self.joiner.flow.enforce(board, &pins, &mut run.meter)?;
            }
            if !cuts.is_empty() {
                match self.bound(cuts, &pins, run)? {
                    Some(cause) => return Ok(Ok(Err(cause))),
                    None => continue,
                }
            }
            loops = self.joiner.merge_changes(&loops, encoded / 2, &mut run.meter)?;
            self.joiner.flow.pin_only(&pins[..demanded]);
            let stuck = self.stuck(&mut loops, run)?;
            if stuck.is_empty() {
                run.end_round(None, encoded);
                return Ok(Ok(Ok(self.joiner.cover().moves(board))));
            }
            self.cut(stuck, run);
        }
    }

    fn regions(&self, loops: &[Loop], run: &mut Run) -> Result<Vec<Region>, Stop> {
        run.meter.spend(loops.iter().map(|found| 4 * found.length).sum())?;
        Ok(loops.iter().map(|found| found.region(self.joiner.board, self.joiner.cover())).collect())
    }

    /// The loops of this round that deserve a lemma; none if the cover has become a circuit.
    /// Most short loops are mere litter from the repair, which local search clears away.
    fn stuck(&mut self, loops: &mut Vec<Loop>, run: &mut Run) -> Result<Vec<Region>, Stop> {
        let (mut stuck, mut freed) = (Vec::new(), Vec::new());
        for (found, region) in loops.iter().zip(self.regions(loops, run)?) {
            let is_freed = self.joiner.free(*found, CLEARING_EFFORT, &mut run.meter)?.is_none();
            if is_freed { &mut freed } else { &mut stuck }.push(region);
        }
        self.joiner.flow.journal.clear();
        if stuck.is_empty() {
            *loops = self.joiner.merge_all(&mut run.meter)?;
            stuck = self.regions(loops, run)?;
            // The search may only have pushed the trouble elsewhere, and the model must be ruled out.
            if !stuck.is_empty() {
                stuck.append(&mut freed);
            }
        }
        Ok(stuck)
    }

    fn load(&mut self, lemma: &Lemma) {
        let hint = Some(self.joiner.cover());
        self.formula.add_lemma(&mut self.sat, lemma, hint);
        if let Lemma::Leaves(leaves) = lemma {
            self.regions_cut.insert(leaves.region.clone());
            for (_, edges) in leaves.demands() {
                let literals = self.formula.literals(&mut self.sat, edges.iter().copied(), hint);
                self.demands.push(edges.into_iter().zip(literals).collect());
            }
        }
    }

    fn learn(&mut self, lemma: Lemma, run: &mut Run) {
        self.load(&lemma);
        run.learn(lemma);
    }

    /// Demands that the circuit leave each of `regions`.
    fn cut(&mut self, regions: Vec<Region>, run: &mut Run) {
        let mut spots = Vec::new();
        for region in regions {
            let leaves = Leaves::new(self.joiner.board, region);
            spots.extend(leaves.exits.iter().map(|exit| exit.from));
            if !self.regions_cut.contains(&leaves.region) {
                self.learn(Lemma::Leaves(leaves), run);
            }
        }
        self.widen(spots);
    }

    /// Learns the lemmas that `pins` broke, unless one of them settles the board by counting.
    fn bound(&mut self, cuts: Vec<Cut>, pins: &[Edge], run: &mut Run) -> Result<Option<Cause>, Stop> {
        let pinned: FxHashSet<Edge> = pins.iter().copied().collect();
        let mut spots = Vec::new();
        let narrow = self.demands.iter().filter(|demand| (2..=SHORT_BORDER).contains(&demand.len()));
        let narrow: Vec<Vec<Edge>> = narrow.map(|demand| demand.iter().map(|&(edge, _)| edge).collect()).collect();
        for mut cut in cuts {
            take_in_nooks(&mut cut, self.joiner.cover(), &pinned, &narrow);
            run.meter.spend(cut.region.len() + 8 * run.lemmas.len())?;
            let mut balance = cut.lemma(self.joiner.board);
            if let Some(cause) = outnumbered(&balance, &run.lemmas) {
                run.learn(Lemma::Balance(balance));
                run.end_round(None, self.window.squares().len());
                return Ok(Some(cause));
            }
            if balance.groups.len() > SHORT_BORDER {
                balance.groups.retain(|group| self.formula.get(group[0]).is_some());
            }
            let at_most = balance.at_most.max(0) as usize;
            if at_most * balance.groups.len().saturating_sub(at_most) > LARGEST_COUNTER {
                balance.groups.retain(|group| pinned.contains(&group[0]));
                balance.groups.truncate(at_most + 1);
            }
            if balance.groups.len() <= SHORT_BORDER {
                spots.extend(
                    balance.groups.iter().flatten().filter(|edge| pinned.contains(edge)).map(|edge| edge.first),
                );
            }
            self.learn(Lemma::Balance(balance), run);
        }
        self.widen(spots);
        Ok(None)
    }

    fn widen(&mut self, spots: Vec<Square>) {
        let (board, hint) = (self.joiner.board, Some(self.joiner.cover()));
        for &square in self.window.trouble_at(board, spots) {
            self.formula.add_square(&mut self.sat, board, square, hint);
            let edges = board.ways(square).map(|direction| Edge::new(square, direction));
            self.window_edges.extend(edges.filter_map(|edge| Some((edge, self.formula.get(edge)?))));
        }
    }

    /// One true edge for each demand, if possible one that the cover has already.
    fn pins_for_demands(&self, model: &Model, run: &mut Run) -> Result<Vec<Edge>, Stop> {
        let is_true = |&(edge, literal): &(Edge, Lit)| model.is_true(literal).then_some(edge);
        let mut pins = Vec::new();
        for demand in &self.demands {
            pins.extend(demand.iter().filter_map(is_true).min_by_key(|&edge| !self.joiner.cover().has(edge)));
            run.meter.spend(demand.len())?;
        }
        Ok(pins)
    }
}
