//! What is known: the propagator, with the cause of each edge that was entered from outside.

use std::rc::Rc;

use super::count::Count;
use super::grounds::Grounded;
use crate::board::{Board, Colour, Direction, Edge};
use crate::graph::{Cell, Cover, Propagator, Rules};
use crate::run::{Config, Meter, Stop};

/// That an edge is used, or that it is lost.
#[derive(Clone, Copy)]
pub struct Fact {
    pub cell: Cell,
    pub direction: Direction,
    pub used: bool,
}

impl Fact {
    pub fn opposite(self) -> Self {
        Self { used: !self.used, ..self }
    }

    pub fn edge(self, cells: &Cover) -> Edge {
        Edge::new(cells.square(self.cell), self.direction)
    }
}

/// A region whose exits from `scarce` were short when the trail had `time` entries.
#[derive(Clone)]
pub struct Counted {
    pub count: Rc<Count>,
    pub scarce: Colour,
    pub time: usize,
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
pub type Ending = Result<Option<Clash>, Stop>;

pub struct Knowledge {
    pub propagator: Propagator,
    /// By place on the trail, in order.
    pub causes: Vec<(usize, Cause)>,
    /// For each decided edge among the first `placed` of the trail, its place there.
    pub places: Vec<u32>,
    pub placed: usize,
}

impl Knowledge {
    pub fn new(board: &Board) -> Self {
        let propagator = Propagator::new(board, Rules::TRACEABLE);
        Self { places: vec![0; 2 * propagator.known().len()], propagator, causes: Vec::new(), placed: 0 }
    }

    pub fn known(&self) -> &Cover {
        self.propagator.known()
    }

    /// The number of edges decided.
    pub fn time(&self) -> usize {
        self.propagator.trail().len()
    }

    pub fn is_undecided(&self, fact: Fact) -> bool {
        self.known().unused(fact.cell).has(fact.direction)
    }

    pub fn propagate(&mut self) -> Result<(), Clash> {
        self.propagator.propagate().map_err(|_| Clash::Routine)
    }

    /// Enters those of `facts` that are undecided, and makes the forced moves.
    pub fn enter(&mut self, facts: impl IntoIterator<Item = Fact>, cause: &Cause, meter: &mut Meter) -> Ending {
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
        let (place, has_room) = (self.time(), !fact.used || self.known().is_short(fact.cell));
        let is_calm = has_room && self.propagator.suppose(fact.cell, fact.direction, fact.used).is_ok();
        if self.time() == place {
            return Err(Clash::Refused(fact, cause.clone()));
        }
        self.causes.push((place, cause.clone()));
        if is_calm { Ok(()) } else { Err(Clash::Routine) }
    }

    /// Counts the regions until nothing more follows. A contradiction goes before all else, and
    /// otherwise the earliest in the list.
    pub fn count(&mut self, counts: &[Rc<Count>], meter: &mut Meter) -> Ending {
        loop {
            meter.spend(counts.iter().map(|count| 2 + count.leaves.exits.len() / 2).sum())?;
            let shortages = counts.iter().filter_map(|count| Some((count, count.shortage(self.known())?)));
            let Some((count, shortage)) = shortages.min_by_key(|(_, shortage)| !shortage.is_broken) else {
                return Ok(None);
            };
            let counted = Counted { count: Rc::clone(count), scarce: shortage.scarce, time: self.time() };
            if shortage.is_broken {
                return Ok(Some(Clash::Counted(counted)));
            }
            if let Some(clash) = self.enter(count.conclusions(shortage), &Cause::Counted(counted), meter)? {
                return Ok(Some(clash));
            }
        }
    }

    /// Goes back to a time at which no move was forced.
    pub fn undo(&mut self, time: usize) {
        self.propagator.undo(time);
        self.causes.truncate(self.causes.partition_point(|&(place, _)| place < time));
        self.placed = self.placed.min(time);
    }
}
