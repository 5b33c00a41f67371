//! Plans a step-by-step refutation by failed-literal probing.
//!
//! A *fact* is a literal: it says either that an edge is used, or that the edge is ruled out. The refutation has three
//! kinds of step:
//!
//! - A *forced move* is unit propagation.
//! - *Counting* a region (a set of squares) compares how many white and black squares it has in the chessboard
//!   colouring. The difference constrains which edges the route can use to cross the region's border. Also, the route
//!   has to cross that border somewhere. These two constraints can decide some edges, or give a contradiction.
//! - A *supposition* assumes a fact and derives a contradiction, which proves the opposite fact.
//!
//! A *plan* lists the suppositions to make and the regions to count.
//!
//! A fact *fails* if assuming it leads to a contradiction by forced moves and counting alone. The prober tries the
//! facts in turn. If it finds a fact that fails, that fact becomes the plan's next supposition. If no fact fails, the
//! prober assumes some fact anyway, and tries to reach a contradiction by nested suppositions.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::border::{Border, Fact};
use super::knowledge::{Cause, Knowledge};
use super::plan::{ArgumentPlan, Supposition};
use super::zone::{Closure, CoverAnalysis, Zone};
use crate::argument::{Lemma, Refutation};
use crate::board::{Board, Edge, Region};
use crate::graph::Cover;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

pub struct Prober<'a> {
    board: &'a Board,
    /// The part of the board in which the prober looks for regions and suppositions.
    zone: Zone,
    /// The squares whose edges are probed first. If the solver has already refuted the board, these are the squares
    /// that the solver's refutation mentions.
    core_squares: Region,
    /// Regions that help to rule out subtours. The prober counts each of these regions whenever it tries a fact.
    ///
    /// The prober gets most of its regions from [`Zone::examine`], which finds edges that are in every cycle cover
    /// (2-factor) or in none. But a cycle cover, unlike a route, can fill a region with a subtour and never cross the
    /// region's border. So `examine` misses an edge whose only purpose is to connect a region to the rest of the board.
    /// Counting the region can find that edge, because counting requires the route to cross the border.
    ///
    /// The list starts with the regions of the solver's refutation. A region is added whenever `fails_by_regions` finds
    /// that the region is cut off from the rest of the board.
    loops: Vec<Rc<Border>>,
    /// All the regions that have been added to the plan so far.
    borders: Vec<Rc<Border>>,
    random: Random,
}

impl<'a> Prober<'a> {
    pub fn new(board: &'a Board, core: &Refutation, cover: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let regions = core.lemmas.iter().map(Lemma::region);
        let loops: Vec<_> = regions.filter_map(|region| Border::new(board, region.clone(), cover)).collect();
        let exits = loops.iter().flat_map(|border| &border.cut.exits);
        let core_squares: Region = exits.flat_map(|exit| exit.edge().ends()).chain(core.window.squares()).collect();
        let squares = if board.open_count() <= Config::WHOLE_ZONE {
            Region::whole(board)
        } else {
            let small =
                loops.iter().map(|border| &border.cut.region).filter(|region| region.len() <= Config::WHOLE_ZONE);
            (0..Config::ZONE_MARGIN).fold(Region::union(small.chain([&core_squares])), |zone, _| {
                Region::union([&zone, &zone.exits(board).iter().map(|exit| exit.to()).collect()])
            })
        };
        Ok(Self { core_squares, loops, ..Self::within(board, squares, cover, meter)? })
    }

    /// A prober that looks for regions and suppositions among `squares`, without the guidance of an earlier refutation.
    pub fn within(board: &'a Board, squares: Region, cover: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let zone = Zone::new(board, &squares, cover, meter)?;
        Ok(Self { board, zone, core_squares: squares, loops: Vec::new(), borders: Vec::new(), random: Random::new(0) })
    }

    /// Returns a plan that assumes `fact` and reaches a contradiction. Under that assumption, the plan can nest further
    /// suppositions up to `depth` levels deep. `knowledge` is restored before returning.
    pub fn plan_against(
        &mut self,
        fact: Fact,
        depth: usize,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<Option<ArgumentPlan>, Stop> {
        self.borders.clone_from(&self.loops);
        let suppositions = self.refute_fact(fact, depth, knowledge, meter)?;
        let mut borders = std::mem::take(&mut self.borders);
        borders.sort_by_key(|border| border.cut.region.len());
        Ok(suppositions.map(|suppositions| ArgumentPlan { supposed: Some(fact), borders, suppositions }))
    }

    /// Returns the members of `facts` that fail. Stops after finding [`Config::FAILURES_COMPARED`] such facts.
    pub fn failing(&mut self, facts: &[Fact], knowledge: &mut Knowledge, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        let (began, mut harmless, mut failing) = (knowledge.time(), FxHashSet::default(), Vec::new());
        for &fact in facts {
            if failing.len() >= Config::FAILURES_COMPARED {
                break;
            }
            if harmless.contains(&(fact.edge(knowledge.known()), fact.used)) {
                continue;
            }
            if self.fails(fact, knowledge, meter)? {
                failing.push(fact);
            } else {
                harmless.extend(knowledge.decided_since(began));
            }
            knowledge.undo(began);
        }
        Ok(failing)
    }

    /// Returns a plan that derives a contradiction from the edges already decided in `knowledge`. The search makes
    /// random choices, so two calls can give different plans. For more variety, `attempt` changes the order in
    /// which the plan's regions are counted. `knowledge` is restored before returning.
    pub fn find_plan(
        &mut self,
        knowledge: &mut Knowledge,
        attempt: usize,
        meter: &mut Meter,
    ) -> Result<Option<ArgumentPlan>, Stop> {
        let began = knowledge.time();
        self.borders.clone_from(&self.loops);
        let suppositions = self.refute(knowledge, Config::DEEPEST_SUPPOSITION, meter)?;
        knowledge.undo(began);
        let mut borders = std::mem::take(&mut self.borders);
        match attempt % 3 {
            0 => borders.sort_by_key(|border| border.cut.exits.len()),
            1 => self.random.shuffle(&mut borders),
            _ => {}
        }
        Ok(suppositions.map(|suppositions| ArgumentPlan { supposed: None, borders, suppositions }))
    }

    /// Returns suppositions that derive a contradiction from the edges already decided in `knowledge`.
    fn refute(
        &mut self,
        knowledge: &mut Knowledge,
        depth: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Supposition>>, Stop> {
        let mut suppositions = Vec::new();
        while !self.fails_by_regions(knowledge, meter)? {
            let choice = if depth > 0 { self.choose(knowledge, meter)? } else { None };
            let Some(fact) = choice else { return Ok(None) };
            let Some(nested) = self.refute_fact(fact, depth - 1, knowledge, meter)? else { return Ok(None) };
            suppositions.push(Supposition { fact, nested });
            if knowledge.enter([fact.opposite()], &Cause::Assumed, meter)?.is_some() {
                break;
            }
        }
        Ok(Some(suppositions))
    }

    /// Assumes `fact`, and returns the further suppositions that lead to a contradiction. `knowledge` is restored
    /// before returning.
    fn refute_fact(
        &mut self,
        fact: Fact,
        depth: usize,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Supposition>>, Stop> {
        let began = knowledge.time();
        let nested = match knowledge.enter([fact], &Cause::Assumed, meter)? {
            Some(_) => Some(Vec::new()),
            None => self.refute(knowledge, depth, meter)?,
        };
        knowledge.undo(began);
        Ok(nested)
    }

    /// Finds regions, counts them, and adds them to the plan. Repeats this until counting decides no more edges.
    /// Returns whether a contradiction was reached.
    fn fails_by_regions(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<bool, Stop> {
        while knowledge.count(&self.borders, meter)?.is_none() {
            let mut sets: Vec<Closure> = match self.zone.examine(knowledge.known(), meter)? {
                CoverAnalysis::Nothing => return Ok(false),
                CoverAnalysis::Overfull(sets) => sets.into(),
                CoverAnalysis::Rigid(edges) => edges.into_iter().flat_map(|(_, sets)| sets).collect(),
                CoverAnalysis::Disconnected(region) => {
                    let border = Border::new(self.board, region, knowledge.known()).ok_or(Stop::Fault)?;
                    self.loops.push(Rc::clone(&border));
                    self.borders.push(border);
                    continue;
                }
            };
            sets.sort_unstable();
            sets.dedup();
            self.random.shuffle(&mut sets);
            sets.truncate(Config::REGIONS_AT_ONCE);
            meter.spend(3 * sets.len() * self.zone.size())?;
            let borders =
                sets.into_iter().filter_map(|set| Border::new(self.board, self.zone.closure(set), knowledge.known()));
            let mut borders: Vec<_> = borders.collect();
            borders.sort_by_key(|border| border.cut.exits.len());
            debug_assert!(
                !borders.is_empty() && borders.iter().all(|border| border.shortage(knowledge.known()).is_some())
            );
            self.borders.extend(borders);
        }
        Ok(true)
    }

    /// Returns whether `fact` fails. The caller must undo the changes to `knowledge`.
    ///
    /// This method is quicker than [`Self::fails_by_regions`], because it builds no new regions. It only asks
    /// [`Zone::examine`] which edges would be decided by counting.
    fn fails(&mut self, fact: Fact, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<bool, Stop> {
        let mut facts = vec![fact];
        while knowledge.enter(facts, &Cause::Assumed, meter)?.is_none()
            && knowledge.count(&self.loops, meter)?.is_none()
        {
            facts = match self.zone.examine(knowledge.known(), meter)? {
                CoverAnalysis::Nothing => return Ok(false),
                CoverAnalysis::Rigid(edges) => edges.into_iter().map(|(fact, _)| fact).collect(),
                CoverAnalysis::Overfull(_) | CoverAnalysis::Disconnected(_) => break,
            };
        }
        Ok(true)
    }

    /// Chooses the fact for the next supposition.
    ///
    /// - If some facts fail, choose one of them. The supposition will prove the opposite fact, so prefer a fact whose
    ///   opposite decides many edges.
    /// - If no fact fails, prefer a fact that decides many edges when it is assumed.
    fn choose(&mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<Option<Fact>, Stop> {
        let edges = self.zone.edges().filter(|&fact| knowledge.is_undecided(fact));
        let mut facts: Vec<Fact> = edges.flat_map(|fact| [fact, fact.opposite()]).collect();
        self.random.shuffle(&mut facts);
        facts.sort_by_cached_key(|&fact| !self.is_in_core(fact.edge(knowledge.known())));
        meter.spend(4 * facts.len() + 1)?;

        let (began, mut harmless, mut failures) = (knowledge.time(), FxHashSet::default(), 0);
        let mut best: Option<((bool, usize), Fact)> = None;
        for fact in facts {
            let edge = fact.edge(knowledge.known());
            if failures >= Config::FAILURES_COMPARED || failures > 0 && !self.is_in_core(edge) {
                break;
            }
            if harmless.contains(&(edge, fact.used)) {
                continue;
            }
            let fails = self.fails(fact, knowledge, meter)?;
            if fails {
                failures += 1;
                knowledge.undo(began);
                if self.fails(fact.opposite(), knowledge, meter)? {
                    knowledge.undo(began);
                    return Ok(Some(fact));
                }
            }
            // `knowledge` now holds the consequences of `fact`, or of its opposite if `fact` failed. Propagating them
            // gave no contradiction. So none of them can fail, and they need not be probed.
            let mut settled = 0;
            for (edge, used) in knowledge.decided_since(began) {
                harmless.insert((edge, used));
                settled += if self.is_in_core(edge) { 8 } else { 1 };
            }
            meter.spend(4 * (knowledge.time() - began))?;
            knowledge.undo(began);
            let merit = (fails, settled + self.random.below(settled / 4 + 1));
            if best.is_none_or(|(known, _)| merit > known) {
                best = Some((merit, fact));
            }
        }
        Ok(best.map(|(_, fact)| fact))
    }

    fn is_in_core(&self, edge: Edge) -> bool {
        edge.ends().iter().any(|&end| self.core_squares.contains(end))
    }
}
