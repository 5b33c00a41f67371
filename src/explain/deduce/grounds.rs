//! Turns the trail of unit propagation into deductions that a person can read. It converts either the whole trail or,
//! as in conflict analysis, only the entries that a contradiction or one used edge depends on.
//!
//! A *decision* is any entry of the trail, which marks an edge as used or ruled out, and a *time* is an index into the
//! trail. A *forced move* is a decision made by propagation. To *count* a region is to compare its white and black
//! squares with its *exits*, the edges that leave it. An exit is *from* the colour of its square inside the region. A
//! colour is *scarce* if a route (Hamiltonian circuit or tour) needs all the remaining exits from that colour.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::knowledge::{Cause, Contradiction, Counted, Derivation, Knowledge};
use crate::argument::{Deduction, Rule};
use crate::board::{Board, Edge};
use crate::graph::{Antecedent, Cell, Decision};
use crate::run::{Config, Stop};

/// A key for grouping decisions. Decisions with the same key become the conclusions of one deduction.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The edges that one square forces to be used (true), or rules out (false).
    Square(Cell, bool),
    /// The edges that one count of a region decides. The value is the time of that count.
    Time(usize),
}

impl Knowledge {
    /// The deductions that lead to `contradiction`. Decisions before time `since` are taken as premises.
    pub fn argue(&self, contradiction: Contradiction, since: usize) -> Result<Derivation, Stop> {
        let (trail, mut needed, mut last) = (self.propagator.trail(), Vec::new(), None);
        let broken = if let Contradiction::Counted(counted) = &contradiction {
            self.add_exits(counted, Some(1), &mut needed);
            region_rule(counted)
        } else {
            let ([refused, objection], cause) = self.opposites(&contradiction).ok_or(Stop::Fault)?;
            [refused, objection].into_iter().for_each(|each| self.propagator.premises(each, self.time(), &mut needed));
            self.add_premises(cause, refused.used, &mut needed);
            last = Some((refused, cause));
            self.rule(objection, &Cause::Assumed).ok_or(Stop::Fault)?
        };
        let more = |time, edges: &mut _| self.add_premises(self.cause(time), trail[time].used, edges);
        let times = self.propagator.slice(needed, since, more);
        let (before, after) = times.split_at(times.partition_point(|&time| time < since));
        let grounds = before.iter().map(|&time| self.known().edge_index(trail[time].cell, trail[time].direction));
        let mut deductions = self.grouped(after.iter().map(|&time| (trail[time], self.cause(time))).chain(last));
        deductions.push(Deduction::contradiction(broken));
        Ok(Derivation { deductions, grounds: grounds.collect() })
    }

    /// Every deduction so far, in order.
    pub fn deductions(&self) -> Vec<Deduction> {
        self.grouped(self.propagator.trail().iter().enumerate().map(|(time, &decision)| (decision, self.cause(time))))
    }

    /// The forced move to give as a hint: the first move of the shortest chain that ends in a used edge. The deduction
    /// includes every conclusion that the move's rule draws from the user's given edges alone. The trail must hold the
    /// given edges of `board` up to time `since`, and only forced moves after that.
    pub fn first_move(&self, board: &Board, since: usize) -> Option<Deduction> {
        let trail = self.propagator.trail();
        let lines = trail[since..].iter().filter(|decision| decision.used).take(Config::LINES_COMPARED);
        let ways = lines.map(|line| {
            let mut times =
                self.propagator.slice(vec![self.known().edge_index(line.cell, line.direction)], since, |_, _| {});
            times.retain(|&time| time >= since);
            times
        });
        let first = *trail.get(ways.min_by_key(Vec::len).map_or(since, |times| times[0]))?;
        let mut deduction = Deduction::contradiction(self.rule(first, &Cause::Assumed)?);
        match deduction.rule {
            Rule::Square(at) => {
                let edges = board.directions(at).map(|way| Edge::new(at, way)).filter(|&edge| !board.has_line(edge));
                edges.for_each(|edge| deduction.conclude(edge, first.used));
            }
            _ => deduction.conclude(self.edge(first), first.used),
        }
        Some(deduction)
    }

    /// The two sides of a contradiction: the decision that the propagator refused to make, and the opposite decision
    /// that a rule demands. Also returns the cause of the refused decision.
    fn opposites<'a>(&self, contradiction: &'a Contradiction) -> Option<([Decision; 2], &'a Cause)> {
        if let Contradiction::Refused(fact, cause) = contradiction {
            let refused = Decision::new(fact.cell, fact.direction, fact.used, Antecedent::Supposed);
            return Some(([refused, self.propagator.objection(refused)?], cause));
        }
        let given = self.propagator.clash().filter(|[refused, _]| refused.why == Antecedent::Given);
        let pair = given.or_else(|| match self.forced_and_barred()? {
            // One square of the edge already has its full degree, so a reader will have ruled the edge out. So the
            // contradiction is presented at the other square, which needs that edge.
            [forced, full] if full.why == Antecedent::Square => Some([full, forced]),
            closing => Some(closing),
        });
        Some((pair?, &Cause::Assumed))
    }

    /// Turns decisions into deductions, merging the decisions that follow from one application of a rule.
    fn grouped<'a>(&self, decisions: impl Iterator<Item = (Decision, &'a Cause)>) -> Vec<Deduction> {
        let (mut deductions, mut groups) = (Vec::<Deduction>::new(), FxHashMap::default());
        for (decision @ Decision { cell, used, .. }, cause) in decisions {
            let (edge, next) = (self.edge(decision), deductions.len());
            let index = match (decision.why, cause) {
                (Antecedent::Square, _) => *groups.entry(Key::Square(cell, used)).or_insert(next),
                (_, Cause::Counted(counted)) => *groups.entry(Key::Time(counted.time)).or_insert(next),
                _ => next,
            };
            match deductions.get_mut(index) {
                Some(earlier) => earlier.conclude(edge, used),
                None => deductions.extend(self.rule(decision, cause).map(|rule| Deduction::new(rule, edge, used))),
            }
        }
        deductions
    }

    fn edge(&self, decision: Decision) -> Edge {
        Edge::new(self.known().square(decision.cell), decision.direction)
    }

    /// The rule behind a decision, or `None` if the edge was supposed or given.
    fn rule(&self, decision: Decision, cause: &Cause) -> Option<Rule> {
        match (decision.why, cause) {
            (Antecedent::Square, _) => Some(Rule::Square(self.known().square(decision.cell))),
            (Antecedent::EarlyClosing, _) => Some(Rule::EarlyClosing(self.edge(decision))),
            (_, Cause::Counted(counted)) => Some(region_rule(counted)),
            (_, Cause::Refuted(then)) => Some(Rule::Suppose(then.deductions.clone())),
            (_, Cause::Assumed) => None,
        }
    }

    /// The cause recorded for the decision at `time`. The propagator's own decisions carry their reasons themselves,
    /// and get [`Cause::Assumed`].
    fn cause(&self, time: usize) -> &Cause {
        let found = self.causes.binary_search_by_key(&time, |&(entered, _)| entered);
        found.map_or(&Cause::Assumed, |index| &self.causes[index].1)
    }

    /// Adds to `needed` the edges that `cause` relies on when it decides that an edge is `used`, or is ruled out.
    fn add_premises(&self, cause: &Cause, used: bool, needed: &mut Vec<usize>) {
        match cause {
            Cause::Counted(counted) => self.add_exits(counted, used.then_some(0), needed),
            Cause::Refuted(then) => needed.extend(&then.grounds),
            Cause::Assumed => {}
        }
    }

    /// Adds to `needed` the edges that the count of a region relies on: its ruled-out exits from the scarce colour, and
    /// its used exits from the other colour.
    ///
    /// The used exits can sometimes be omitted. Every route must leave the region, and this alone gives a lower bound
    /// on its exits from the scarce colour. If `excess` is given and that bound is at least (remaining exits from the
    /// scarce colour) + `excess`, the conclusion follows without the used exits.
    fn add_exits(&self, counted: &Counted, excess: Option<i64>, needed: &mut Vec<usize>) {
        let Counted { border, scarce, time } = counted;
        let decided = |colour, used| {
            let exits = border
                .exits(colour)
                .iter()
                .filter(move |&&(at, way)| self.propagator.decided_at(at, used, *time).has(way));
            exits.map(|&(at, way)| self.known().edge_index(at, way))
        };
        let left = |colour| (border.exits(colour).len() - decided(colour, false).count()) as i64;
        needed.extend(decided(*scarce, false));
        if excess.is_none_or(|excess| border.cut.fewest_exits(*scarce, left(scarce.other())) < left(*scarce) + excess) {
            needed.extend(decided(scarce.other(), true));
        } else if border.cut.is_colour_blind() {
            needed.extend(decided(scarce.other(), false));
        }
    }

    /// Finds the edge on which propagation failed. Returns the decision to use it, made at the square that needs it,
    /// and the decision that rules it out. The search for that square tries the end of the most recently extended path,
    /// then the recently changed squares, and then the ends of the tour. It also tries the neighbours of each of these
    /// squares.
    fn forced_and_barred(&self) -> Option<[Decision; 2]> {
        let (known, trail) = (self.known(), self.propagator.trail());
        let changed = trail.iter().rev().flat_map(|last| [last.cell, known.step(last.cell, last.direction)]);
        let end = trail.last().and_then(|last| self.propagator.path_from(last.cell, self.time()).last());
        end.map(|(end, _)| end).into_iter().chain(changed).chain(known.ends()).find_map(|cell| {
            let both_ways = known.unused(cell).flat_map(|way| [(cell, way), (known.step(cell, way), way.opposite())]);
            both_ways.filter(|&(from, _)| self.propagator.spare(from) == 0).find_map(|(from, way)| {
                let forced = Decision::new(from, way, true, Antecedent::Square);
                Some([forced, self.propagator.objection(forced)?])
            })
        })
    }
}

fn region_rule(counted: &Counted) -> Rule {
    Rule::Region { cut: Arc::clone(&counted.border.cut), scarce: counted.scarce }
}
