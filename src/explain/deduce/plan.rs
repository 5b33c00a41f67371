//! A *plan* is the outline of a refutation. This file follows a plan to get the full list of deductions, and scores how
//! hard that list is for a person to read.
//!
//! A plan lists only two kinds of deduction. Forced moves (unit propagation) supply the rest.
//!
//! - A *supposition* assumes that an edge is used, or that it is ruled out. If this leads to a contradiction, the
//!   opposite holds.
//! - A *count* compares the numbers of white and black squares in a region, with the board coloured as a chessboard.
//!   The difference can force or rule out some of the edges that leave the region.

use std::rc::Rc;
use std::sync::Arc;

use super::border::{Border, Fact};
use super::knowledge::{Applied, Cause, Contradiction, Derivation, Knowledge};
use crate::argument::{CutLemma, Deduction, Rule};
use crate::run::{Config, Meter, Stop};

/// One supposition. `fact` says that an edge is used, or that it is ruled out. `nested` holds the further suppositions
/// that are needed to refute `fact`.
#[derive(Clone)]
pub struct Supposition {
    pub fact: Fact,
    pub nested: Vec<Self>,
}

#[derive(Clone, Default)]
pub struct ArgumentPlan {
    /// The fact that the plan refutes. If this is `None`, the plan derives a contradiction from the edges that are
    /// already decided.
    pub supposed: Option<Fact>,
    /// One region for each count. A count is applied as soon as it can decide an edge or give a contradiction.
    pub borders: Vec<Rc<Border>>,
    /// The suppositions, in order. The next one is tried only when forced moves and counts decide no more edges.
    pub suppositions: Vec<Supposition>,
}

/// A plan that reaches a contradiction, with its deductions. Regions that no deduction uses have been dropped from the
/// plan.
pub struct Argued {
    pub plan: ArgumentPlan,
    pub deductions: Vec<Deduction>,
    /// The indices of the edges that the deductions take as premises. These edges were decided before the plan began.
    pub grounds: Vec<usize>,
    pub difficulty: usize,
}

impl ArgumentPlan {
    /// Follows the plan, and returns `None` if it reaches no contradiction. `knowledge` is always restored afterwards.
    pub fn follow(mut self, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<Option<Argued>, Stop> {
        let began = knowledge.time();
        let (contradiction, since) = match self.supposed {
            Some(fact) => (self.refute_fact(fact, &self.suppositions, knowledge, meter)?, began),
            None => (self.refute(&self.suppositions, knowledge, meter)?, 0),
        };
        let Some(Derivation { deductions, grounds }) = conclude(contradiction, since, began, knowledge, meter)? else {
            return Ok(None);
        };
        self.borders.retain(|border| is_counted(&border.cut, &deductions));
        Ok(Some(Argued { plan: self, difficulty: difficulty(&deductions, 0), deductions, grounds }))
    }

    fn refute_fact(&self, fact: Fact, nested: &[Supposition], knowledge: &mut Knowledge, meter: &mut Meter) -> Applied {
        match knowledge.enter([fact], &Cause::Assumed, meter)? {
            None => self.refute(nested, knowledge, meter),
            at_once => Ok(at_once),
        }
    }

    fn refute(&self, suppositions: &[Supposition], knowledge: &mut Knowledge, meter: &mut Meter) -> Applied {
        let mut contradiction = knowledge.count(&self.borders, meter)?;
        for Supposition { fact, nested } in suppositions {
            if contradiction.is_some() || !knowledge.is_undecided(*fact) {
                continue;
            }
            let began = knowledge.time();
            let inner = self.refute_fact(*fact, nested, knowledge, meter)?;
            if let Some(then) = conclude(inner, began, began, knowledge, meter)? {
                contradiction = match knowledge.enter([fact.opposite()], &Cause::Refuted(Rc::new(then)), meter)? {
                    None => knowledge.count(&self.borders, meter)?,
                    at_once => at_once,
                };
            }
        }
        Ok(contradiction)
    }
}

/// If there is a contradiction, returns the deductions that lead to it. In either case, `knowledge` is then rolled
/// back.
///
/// `since` and `back` are positions in the trail of decided edges. Edges that were decided before `since` are taken as
/// premises, so their deductions are left out. The trail is truncated to length `back`.
fn conclude(
    contradiction: Option<Contradiction>,
    since: usize,
    back: usize,
    knowledge: &mut Knowledge,
    meter: &mut Meter,
) -> Result<Option<Derivation>, Stop> {
    let grounded = contradiction.map(|contradiction| knowledge.argue(contradiction, since)).transpose()?;
    knowledge.undo(back);
    meter.spend(Config::STEPS_PER_DEDUCTION * grounded.as_ref().map_or(1, |argued| argued.deductions.len()))?;
    Ok(grounded)
}

fn is_counted(region: &Arc<CutLemma>, deductions: &[Deduction]) -> bool {
    deductions.iter().any(|deduction| match &deduction.rule {
        Rule::Region { cut, .. } => Arc::ptr_eq(cut, region),
        Rule::Suppose(then) => is_counted(region, then),
        _ => false,
    })
}

/// An estimate of the effort that a person needs to read the deductions. The unit is the effort of counting one square
/// of a region. `depth` is the number of enclosing suppositions.
fn difficulty(deductions: &[Deduction], depth: usize) -> usize {
    let is_region = |deduction: &Deduction| matches!(deduction.rule, Rule::Region { .. });
    let is_told =
        |run: &&[Deduction]| run.iter().take_while(|each| each.is_routine()).any(|each| !each.used.is_empty());
    let each = deductions.iter().map(|deduction| match &deduction.rule {
        Rule::Given => 0,
        Rule::Square(_) => Config::READING_MOVE,
        Rule::EarlyClosing(_) => 2 * Config::READING_MOVE,
        Rule::Region { cut, .. } => Config::READING_REGION + cut.region.len() + Config::READING_EXIT * cut.exits.len(),
        Rule::Suppose(then) => (Config::READING_SUPPOSITION << (4 * depth)) + difficulty(then, depth + 1),
    });
    each.sum::<usize>() + Config::READING_RUN * deductions.split(is_region).filter(is_told).count()
}
