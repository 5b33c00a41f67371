//! The edges that an argument has decided so far, and why. Each edge is used, ruled out or undecided.
//!
//! The propagator makes the *forced moves* (unit propagation) and records their reasons. This module records the causes
//! of all other decisions. One such cause is a *count* of a region's white and black squares. A count shows how many of
//! the region's exits (the edges that leave it) a route has to use.
//!
//! A *time* is an index into the propagator's trail of decisions.

use std::rc::Rc;

use super::border::{Border, Fact};
use crate::argument::Deduction;
use crate::board::{Board, Colour, Edge};
use crate::graph::{Cover, Propagator, Rules};
use crate::run::{Config, Meter, Stop};

/// A count of a region's white and black squares, made at `time`.
///
/// Consider the exits that leave the region from squares of colour `scarce`. The count showed that a route has to use
/// at least n of these exits. Let m be the number of these exits that are not ruled out. If n = m, the route uses all m
/// exits. If n > m, there is a contradiction.
#[derive(Clone)]
pub struct Counted {
    pub border: Rc<Border>,
    pub scarce: Colour,
    pub time: usize,
}

/// Deductions that end in a contradiction, with their premises.
pub struct Derivation {
    pub deductions: Vec<Deduction>,
    /// The indices of the edges that the deductions take as premises.
    pub grounds: Vec<usize>,
}

/// Why an edge was decided, if not by a forced move.
#[derive(Clone)]
pub enum Cause {
    /// No cause is recorded. Either the decision is an assumption, or it is part of the board's definition, or no
    /// explanation will be needed.
    Assumed,
    /// The count of a region decided the edge.
    Counted(Counted),
    /// The opposite decision was assumed, and these deductions then led to a contradiction.
    Refuted(Rc<Derivation>),
}

/// The way in which a contradiction appeared.
pub enum Contradiction {
    /// The propagator met an edge that is both forced and ruled out.
    Routine,
    /// The `Fact` followed from the `Cause`, but it conflicts with the edges that are already decided.
    Refused(Fact, Cause),
    Counted(Counted),
}

/// The result of making deductions: `Ok(Some(_))` for a contradiction, `Ok(None)` for no contradiction, or an error if
/// the work was stopped.
pub type Applied = Result<Option<Contradiction>, Stop>;

pub struct Knowledge {
    pub propagator: Propagator,
    /// The time and the cause of each decision that was not a forced move, in order of time.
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

    /// The current time, which is the number of edges decided.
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

    pub fn propagate(&mut self) -> Result<(), Contradiction> {
        self.propagator.propagate().map_err(|_| Contradiction::Routine)
    }

    /// Records `facts`, skipping any whose edge is already decided. Then makes the forced moves.
    pub fn enter(&mut self, facts: impl IntoIterator<Item = Fact>, cause: &Cause, meter: &mut Meter) -> Applied {
        let began = self.time();
        let outcome =
            facts.into_iter().try_for_each(|fact| self.enter_one(fact, cause)).and_then(|()| self.propagate());
        meter.spend(Config::STEPS_PER_DECISION * (1 + self.time() - began))?;
        Ok(outcome.err())
    }

    fn enter_one(&mut self, fact: Fact, cause: &Cause) -> Result<(), Contradiction> {
        if !self.is_undecided(fact) {
            return Ok(());
        }
        let (entered, needs_an_edge) = (self.time(), !fact.used || self.known().is_short(fact.cell));
        let is_calm = needs_an_edge && self.propagator.suppose(fact.cell, fact.direction, fact.used).is_ok();
        if self.time() == entered {
            return Err(Contradiction::Refused(fact, cause.clone()));
        }
        self.causes.push((entered, cause.clone()));
        if is_calm { Ok(()) } else { Err(Contradiction::Routine) }
    }

    /// Counts the white and black squares of each region in `borders`, records the edges that a count decides, and
    /// makes the forced moves. Repeats this until a contradiction appears or no count decides an edge.
    pub fn count(&mut self, borders: &[Rc<Border>], meter: &mut Meter) -> Applied {
        loop {
            meter.spend(borders.iter().map(|border| 2 + border.cut.exits.len() / 2).sum())?;
            let shortages = borders.iter().filter_map(|border| Some((border, border.shortage(self.known())?)));
            let Some((border, shortage)) = shortages.min_by_key(|(_, shortage)| !shortage.is_broken) else {
                return Ok(None);
            };
            let counted = Counted { border: Rc::clone(border), scarce: shortage.scarce, time: self.time() };
            if shortage.is_broken {
                return Ok(Some(Contradiction::Counted(counted)));
            }
            if let Some(contradiction) = self.enter(border.conclusions(shortage), &Cause::Counted(counted), meter)? {
                return Ok(Some(contradiction));
            }
        }
    }

    /// Undoes all decisions from `time` on. The caller must choose a `time` at which no forced move was pending.
    pub fn undo(&mut self, time: usize) {
        self.propagator.undo(time);
        self.causes.truncate(self.causes.partition_point(|&(entered, _)| entered < time));
    }
}
