//! What is known: the propagator, with the cause of each edge that was entered from outside.

use std::rc::Rc;

use super::border::{Border, Fact};
use crate::argument::Deduction;
use crate::board::{Board, Colour, Edge};
use crate::graph::{Cover, Propagator, Rules};
use crate::run::{Config, Meter, Stop};

/// A region whose exits from `scarce` were short when the trail had `time` entries.
#[derive(Clone)]
pub struct Counted {
    pub border: Rc<Border>,
    pub scarce: Colour,
    pub time: usize,
}

/// Deductions that end in a contradiction, and the indices of the decided edges that they start from.
pub struct Grounded {
    pub deductions: Vec<Deduction>,
    pub grounds: Vec<usize>,
}

#[derive(Clone)]
pub enum Cause {
    /// It is supposed, or nobody will ask.
    Assumed,
    Counted(Counted),
    /// Its opposite led to a contradiction.
    Refuted(Rc<Grounded>),
}

/// How a contradiction showed.
pub enum Clash {
    /// The propagator met an edge that is both forced and barred.
    Routine,
    /// It would not take this fact.
    Refused(Fact, Cause),
    Counted(Counted),
}

/// What comes of applying rules, unless the work is stopped.
pub type Applied = Result<Option<Clash>, Stop>;

pub struct Knowledge {
    pub propagator: Propagator,
    /// By time, in order.
    pub causes: Vec<(usize, Cause)>,
}

impl Knowledge {
    pub fn new(board: &Board) -> Self {
        let mut propagator = Propagator::new(board, Rules::TRACEABLE);
        propagator.keep_times();
        Self { propagator, causes: Vec::new() }
    }

    pub fn known(&self) -> &Cover {
        self.propagator.known()
    }

    /// The number of edges decided.
    pub fn time(&self) -> usize {
        self.propagator.trail().len()
    }

    /// The edges decided from `time` on, each with whether it is used.
    pub fn decided_since(&self, time: usize) -> impl Iterator<Item = (Edge, bool)> + '_ {
        let decisions = self.propagator.trail()[time..].iter();
        decisions.map(|each| (Edge::new(self.known().square(each.cell), each.direction), each.used))
    }

    pub fn is_undecided(&self, fact: Fact) -> bool {
        self.known().unused(fact.cell).has(fact.direction)
    }

    pub fn propagate(&mut self) -> Result<(), Clash> {
        self.propagator.propagate().map_err(|_| Clash::Routine)
    }

    /// Enters those of `facts` that are undecided, and makes the forced moves.
    pub fn enter(&mut self, facts: impl IntoIterator<Item = Fact>, cause: &Cause, meter: &mut Meter) -> Applied {
        let began = self.time();
        let outcome =
            facts.into_iter().try_for_each(|fact| self.enter_one(fact, cause)).and_then(|()| self.propagate());
        meter.spend(Config::STEPS_PER_DECISION * (1 + self.time() - began))?;
        Ok(outcome.err())
    }

    fn enter_one(&mut self, fact: Fact, cause: &Cause) -> Result<(), Clash> {
        if !self.is_undecided(fact) {
            return Ok(());
        }
        let (entered, has_room) = (self.time(), !fact.used || self.known().is_short(fact.cell));
        let is_calm = has_room && self.propagator.suppose(fact.cell, fact.direction, fact.used).is_ok();
        if self.time() == entered {
            return Err(Clash::Refused(fact, cause.clone()));
        }
        self.causes.push((entered, cause.clone()));
        if is_calm { Ok(()) } else { Err(Clash::Routine) }
    }

    /// Counts the regions until nothing more follows. A contradiction goes before all else, and
    /// otherwise the earliest in the list.
    pub fn count(&mut self, borders: &[Rc<Border>], meter: &mut Meter) -> Applied {
        loop {
            meter.spend(borders.iter().map(|border| 2 + border.leaves.exits.len() / 2).sum())?;
            let shortages = borders.iter().filter_map(|border| Some((border, border.shortage(self.known())?)));
            let Some((border, shortage)) = shortages.min_by_key(|(_, shortage)| !shortage.is_broken) else {
                return Ok(None);
            };
            let counted = Counted { border: Rc::clone(border), scarce: shortage.scarce, time: self.time() };
            if shortage.is_broken {
                return Ok(Some(Clash::Counted(counted)));
            }
            if let Some(clash) = self.enter(border.conclusions(shortage), &Cause::Counted(counted), meter)? {
                return Ok(Some(clash));
            }
        }
    }

    /// Goes back to a time at which no move was forced.
    pub fn undo(&mut self, time: usize) {
        self.propagator.undo(time);
        self.causes.truncate(self.causes.partition_point(|&(entered, _)| entered < time));
    }
}
