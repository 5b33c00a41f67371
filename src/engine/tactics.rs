//! The ways to work on the troubles of a cover. [`super::troubles`] chooses among them.

use super::guided::{self, Allowance};
use super::scope::{Troubles, regions};
use super::{parity, patch};
use crate::argument::{Argument, Lemma, Reason, Refutation};
use crate::board::{Edge, Region};
use crate::graph::{Cell, Loop, Necks, Propagator};
use crate::merge::IndexedCover;
use crate::run::{Config, Outcome, Run, Stage, Stop};
use crate::sat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// A walk on plateaus from each trouble.
    Walk,
    /// A patch around each trouble.
    Patch,
    /// The guided loop on all troubles together, which finds what they compete for.
    GuideAll,
    /// The guided loop on each by itself, which refutes a knot at the cost of the knot.
    GuideEach,
    Parity,
    /// The SAT loop on the whole board.
    Sat,
}

/// A cover, with all that has been learnt about it.
pub struct Workbench<'a> {
    pub cover: IndexedCover<'a>,
    necks: Necks,
    /// The trail behind the edges that the flow knows.
    forced: Option<Propagator>,
    /// The lemmas of the guided loop on all troubles together.
    shared: Vec<Lemma>,
    /// Those of the SAT loop on the whole board. The guided loop's many counters would slow it down.
    full: Vec<Lemma>,
    /// The lemmas of each trouble that is still open, with a cell of its loop.
    own: Vec<(Cell, Vec<Lemma>)>,
}

impl<'a> Workbench<'a> {
    pub fn new(cover: IndexedCover<'a>, forced: Option<Propagator>, shared: Vec<Lemma>) -> Self {
        Self { necks: Necks::new(cover.cover()), cover, forced, full: shared.clone(), shared, own: Vec::new() }
    }

    /// One turn. The outcome is open also when the cover has become a circuit.
    pub fn apply(&mut self, tactic: Tactic, troubles: &[Loop], effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
        let board = self.cover.board;
        match tactic {
            Tactic::Walk | Tactic::Patch => {
                run.enter(if tactic == Tactic::Walk { Stage::Plateau } else { Stage::Patches });
                for &trouble in troubles {
                    match tactic {
                        _ if !self.cover.still_has(trouble) => continue,
                        Tactic::Walk => self.cover.walk(trouble.cell, effort, &mut run.meter)?,
                        _ => patch::mend(&mut self.cover, &self.necks, trouble.cell, effort, &mut run.meter)?,
                    };
                    self.cover.commit();
                }
                Ok(Outcome::Open)
            }
            Tactic::GuideEach => self.guide_each(troubles, effort, run),
            Tactic::Parity => parity::solve(board, run),
            Tactic::GuideAll => {
                run.replace_lemmas(std::mem::take(&mut self.shared));
                let outcome = self.guide(troubles, 1, effort, run)?.and_then(|()| Ok(Outcome::Open))?;
                self.shared = run.replace_lemmas(Vec::new());
                Ok(outcome)
            }
            Tactic::Sat => {
                run.replace_lemmas(std::mem::take(&mut self.full));
                let outcome =
                    sat::solve(board, Some(self.cover.cover()), run.meter.steps().saturating_add(effort), run)?;
                self.full = run.replace_lemmas(Vec::new());
                Ok(outcome)
            }
        }
    }

    /// One refuted trouble is enough, so the n-th that stays open gets only an n-th of the effort.
    /// Troubles that have come to share a loop pool their lemmas.
    fn guide_each(&mut self, troubles: &[Loop], effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
        let mut kept = std::mem::take(&mut self.own);
        for &trouble in troubles {
            if !self.cover.still_has(trouble) {
                continue;
            }
            let (id, trouble) = (self.cover.index.id(trouble.cell), self.cover.index.through(trouble.cell));
            let own = kept.extract_if(.., |(cell, _)| self.cover.index.id(*cell) == id);
            run.replace_lemmas(own.flat_map(|(_, lemmas)| lemmas).collect());
            let share = (effort / (self.own.len() as u64 + 1)).max(Config::FIRST_GUIDE);
            match self.guide(&[trouble], self.cover.index.count() - 1, share, run)? {
                Outcome::Refuted(reason) => return Ok(Outcome::Refuted(reason)),
                Outcome::Open => self.own.push((trouble.cell, run.replace_lemmas(Vec::new()))),
                Outcome::Found(()) => {}
            }
        }
        Ok(Outcome::Open)
    }

    /// Runs the guided loop on some troubles until there are `goal` loops.
    fn guide(&mut self, troubles: &[Loop], goal: usize, effort: u64, run: &mut Run) -> Result<Outcome<()>, Stop> {
        let (board, loops) = (self.cover.board, self.cover.index.count());
        let allowance = Allowance::new(board, effort, 1, run);
        let regions = regions(board, self.cover.cover(), troubles, &mut run.meter)?;
        let worth_keeping = if goal == 1 { Config::SETBACK_WORTH_KEEPING * loops } else { 0 };
        let ending = guided::solve(
            board,
            &mut Troubles { cover: &mut self.cover, goal, worth_keeping },
            regions,
            allowance,
            run,
        )?;
        self.cover.flow.pin_only(&[]);
        match ending.outcome {
            Outcome::Refuted(reason) => return Ok(Outcome::Refuted(self.with_grounds(reason, ending.given))),
            Outcome::Open => self.cover.undo(0),
            Outcome::Found(()) => {}
        }
        self.cover.commit();
        Ok(ending.outcome)
    }

    /// Adds to a refutation the grounds of the edges that it takes as given.
    fn with_grounds(&mut self, reason: Reason, given: Vec<Edge>) -> Reason {
        let (Argument::Search { core, .. }, Some(forced)) = (reason.argument(), self.forced.take()) else {
            return reason;
        };
        let Refutation { window, lemmas } = forced.grounds(self.cover.board, given, false);
        Refutation { window: Region::union([&window, &core.window]), lemmas: [&lemmas[..], &core.lemmas].concat() }
            .into()
    }
}
