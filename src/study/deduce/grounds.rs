//! Working back from a contradiction, to the deductions that it needs and no others.

use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::knowledge::{Cause, Clash, Counted, Fact, Knowledge};
use crate::argument::{Deduction, Rule};
use crate::board::Direction;
use crate::graph::{Cell, Ways, Why};
use crate::run::Stop;

/// Deductions that end in a contradiction, and the places on the trail that they start from.
pub struct Grounded {
    pub deductions: Vec<Deduction>,
    grounds: Vec<usize>,
}

/// Why a fact holds, or what it breaks.
#[derive(Clone, Copy)]
enum Basis<'a> {
    Square(Cell),
    EarlyClosing,
    Cause(&'a Cause),
}

/// Facts with the same key are the conclusions of one deduction.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Square(Cell, bool),
    Time(usize),
}

impl Knowledge {
    /// The argument for `clash`, from what was known at time `since`.
    pub fn argue(&mut self, clash: Clash, since: usize) -> Result<Grounded, Stop> {
        for (place, decision) in self.propagator.trail().iter().enumerate().skip(self.placed) {
            let slot = self.known().edge_index(decision.cell, decision.direction);
            self.places[slot] = place as u32;
        }
        self.placed = self.time();

        let (now, mut needed, mut lines) = (self.time(), BinaryHeap::new(), Vec::new());
        let broken = if let Clash::Counted(counted) = &clash {
            self.add_exits(counted, Some(1), &mut needed);
            region_rule(counted)
        } else {
            let (fact, basis, obstacle) = self.last_fact(&clash).ok_or(Stop::Fault)?;
            self.add_grounds(fact, basis, now, &mut needed);
            self.add_grounds(fact.opposite(), obstacle, now, &mut needed);
            lines.push((fact, basis));
            self.rule(fact, obstacle).ok_or(Stop::Fault)?
        };

        let (mut grounds, mut last) = (Vec::new(), now);
        while let Some(place) = needed.pop() {
            if std::mem::replace(&mut last, place) == place {
                continue;
            }
            if place < since {
                grounds.push(place);
                continue;
            }
            let (fact, basis) = self.entry(place);
            self.add_grounds(fact, basis, place, &mut needed);
            lines.push((fact, basis));
        }
        let mut deductions = self.grouped(lines.into_iter().rev());
        deductions.push(Deduction::contradiction(broken));
        Ok(Grounded { deductions, grounds })
    }

    /// The fact that the propagator did not take, why it holds, and what it breaks.
    fn last_fact<'a>(&self, clash: &'a Clash) -> Option<(Fact, Basis<'a>, Basis<'a>)> {
        if let Clash::Refused(fact, cause) = clash {
            return Some((*fact, Basis::Cause(cause), self.obstacle(*fact)?));
        }
        if let Some([line, _]) = self.propagator.clash().filter(|[refused, _]| refused.why == Why::Given) {
            let fact = Fact { cell: line.cell, direction: line.direction, used: true };
            return Some((fact, Basis::Cause(&Cause::Assumed), Basis::EarlyClosing));
        }
        let forced = self.forced_and_barred()?;
        Some(match self.obstacle(forced)? {
            // A reader has crossed the edge out by now, and finds the other square short of one.
            full @ Basis::Square(_) => (forced.opposite(), full, Basis::Square(forced.cell)),
            closing => (forced, Basis::Square(forced.cell), closing),
        })
    }

    fn grouped<'a>(&self, lines: impl Iterator<Item = (Fact, Basis<'a>)>) -> Vec<Deduction> {
        let (mut deductions, mut groups) = (Vec::<Deduction>::new(), FxHashMap::default());
        for (fact, basis) in lines {
            let (edge, next) = (fact.edge(self.known()), deductions.len());
            let index = match basis {
                Basis::Square(cell) => *groups.entry(Key::Square(cell, fact.used)).or_insert(next),
                Basis::Cause(Cause::Counted(counted)) => *groups.entry(Key::Time(counted.time)).or_insert(next),
                _ => next,
            };
            match deductions.get_mut(index) {
                Some(earlier) => earlier.conclude(edge, fact.used),
                None => deductions.extend(self.rule(fact, basis).map(|rule| Deduction::new(rule, edge, fact.used))),
            }
        }
        deductions
    }

    /// What is supposed or given has no rule.
    fn rule(&self, fact: Fact, basis: Basis) -> Option<Rule> {
        match basis {
            Basis::Square(cell) => Some(Rule::Square(self.known().square(cell))),
            Basis::EarlyClosing => Some(Rule::EarlyClosing(fact.edge(self.known()))),
            Basis::Cause(Cause::Counted(counted)) => Some(region_rule(counted)),
            Basis::Cause(Cause::Refuted(then)) => Some(Rule::Suppose(then.deductions.clone())),
            Basis::Cause(Cause::Assumed) => None,
        }
    }

    fn entry(&self, place: usize) -> (Fact, Basis<'_>) {
        let decision = self.propagator.trail()[place];
        let basis = match decision.why {
            Why::Given => Basis::Cause(&Cause::Assumed),
            Why::Square => Basis::Square(decision.cell),
            Why::EarlyClosing => Basis::EarlyClosing,
            Why::Supposed => Basis::Cause(&self.causes[self.causes.partition_point(|&(at, _)| at < place)].1),
        };
        (Fact { cell: decision.cell, direction: decision.direction, used: decision.used }, basis)
    }

    /// Adds the places of the facts from which `fact` followed at `time`.
    fn add_grounds(&self, fact: Fact, basis: Basis, time: usize, needed: &mut BinaryHeap<usize>) {
        match basis {
            Basis::Square(cell) if fact.used => {
                needed.extend(Ways(15).without(self.known().ways(cell)).filter_map(|way| self.place(cell, way, time)));
            }
            Basis::Square(cell) => needed.extend(self.known().used(cell).filter_map(|way| self.place(cell, way, time))),
            Basis::EarlyClosing => needed.extend(self.path(fact.cell, time).filter_map(|(_, place)| place)),
            Basis::Cause(Cause::Counted(counted)) => self.add_exits(counted, fact.used.then_some(0), needed),
            Basis::Cause(Cause::Refuted(then)) => needed.extend(&then.grounds),
            Basis::Cause(Cause::Assumed) => {}
        }
    }

    /// Adds the lost exits from the scarce colour, and the used ones from the other. The latter are
    /// spared if any route takes `excess` more of the scarce ones than are left.
    fn add_exits(&self, counted: &Counted, excess: Option<i64>, needed: &mut BinaryHeap<usize>) {
        let Counted { count, scarce, time } = counted;
        let decided = |colour, used| {
            let exits = count.exits(colour).iter().filter(move |&&(at, way)| self.known().used(at).has(way) == used);
            exits.filter_map(|&(at, way)| self.place(at, way, *time))
        };
        let left = |colour| (count.exits(colour).len() - decided(colour, false).count()) as i64;
        needed.extend(decided(*scarce, false));
        if excess.is_none_or(|excess| count.leaves.fewest_exits(*scarce, left(scarce.other())) < left(*scarce) + excess)
        {
            needed.extend(decided(scarce.other(), true));
        } else if count.leaves.is_colour_blind() {
            needed.extend(decided(scarce.other(), false));
        }
    }

    /// The place of an edge on the trail, if it was decided before `time`.
    fn place(&self, cell: Cell, direction: Direction, time: usize) -> Option<usize> {
        let slot = self.known().edge_index(cell, direction);
        let place = *self.places.get(slot)? as usize;
        let decision = self.propagator.trail()[..time].get(place)?;
        (self.known().edge_index(decision.cell, decision.direction) == slot).then_some(place)
    }

    /// The path from `cell` as it was at `time`: each further cell, with the place of the edge to it,
    /// which the hub does not have.
    fn path(&self, cell: Cell, time: usize) -> impl Iterator<Item = (Cell, Option<usize>)> + '_ {
        let (mut at, mut back, mut passed_hub) = (cell, Ways(0), false);
        std::iter::from_fn(move || {
            let mut onward = self.known().used(at).without(back);
            let Some((way, place)) = onward.find_map(|way| Some((way, self.place(at, way, time)?))) else {
                (at, back) =
                    (self.known().across_hub(at).filter(|_| !std::mem::replace(&mut passed_hub, true))?, Ways(0));
                return Some((at, None));
            };
            (at, back) = (self.known().step(at, way), Ways::only(way.opposite()));
            Some((at, Some(place)))
        })
    }

    fn far_end(&self, cell: Cell) -> Cell {
        self.path(cell, self.time()).last().map_or(cell, |(end, _)| end)
    }

    /// The rule that an undecided fact would break at once.
    fn obstacle(&self, fact: Fact) -> Option<Basis<'static>> {
        let known = self.known();
        let ends = [fact.cell, known.step(fact.cell, fact.direction)];
        let objects = |&end: &Cell| if fact.used { !known.is_short(end) } else { self.propagator.spare(end) <= 0 };
        let closes = || (fact.used && self.far_end(ends[0]) == ends[1]).then_some(Basis::EarlyClosing);
        ends.into_iter().find(objects).map(Basis::Square).or_else(closes)
    }

    /// The edge on which the propagator failed, from the square that needs it. That is one of the
    /// squares that changed last or a neighbour, an end of the path that grew last, or one of the tour.
    fn forced_and_barred(&self) -> Option<Fact> {
        let known = self.known();
        let changed =
            self.propagator.trail().iter().rev().flat_map(|last| [last.cell, known.step(last.cell, last.direction)]);
        let end = self.propagator.trail().last().map(|last| self.far_end(last.cell));
        end.into_iter().chain(changed).chain(known.ends()).find_map(|cell| {
            let both_ways = known.unused(cell).flat_map(|way| [(cell, way), (known.step(cell, way), way.opposite())]);
            let forced = both_ways.filter(|&(from, _)| self.propagator.spare(from) == 0);
            forced
                .map(|(cell, direction)| Fact { cell, direction, used: true })
                .find(|&fact| self.obstacle(fact).is_some())
        })
    }
}

fn region_rule(counted: &Counted) -> Rule {
    Rule::Region { leaves: Arc::clone(&counted.count.leaves), scarce: counted.scarce }
}
