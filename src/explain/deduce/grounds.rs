//! Turns the trail of unit propagation into deductions that a person can read. The whole trail can be converted. Or, as
//! in conflict analysis, it can first be cut down to the entries on which a contradiction or a used edge depends.
//!
//! Each entry of the trail marks an edge as used or ruled out. Here every entry is called a *decision*, even a *forced
//! move*, which is an entry made by propagation. A *time* is an index into the trail.
//!
//! Some decisions come from a *count* of a region. A count compares the region's numbers of white and black squares, to
//! find how many of its *exits* (the edges that leave it) a route must use. An exit is *from white* if its square
//! inside the region is white, and likewise for black. A colour is *scarce* if the route needs every exit from that
//! colour that is not yet ruled out.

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

    /// The deduction to give as a hint. The trail must hold the given edges of `board` up to time `since`, and only
    /// forced moves after that.
    ///
    /// This compares the first few edges that are forced to be used, and picks the edge whose derivation has the fewest
    /// forced moves. The hint is the first move of that derivation, so it follows directly from the given edges. If the
    /// same application of a rule decides other edges too, the hint includes them.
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

    /// The two sides of a contradiction, which are opposite decisions about one edge. The propagator refused to make
    /// the first decision, because a rule demands the second. Also returns the cause of the first decision.
    fn opposites<'a>(&self, contradiction: &'a Contradiction) -> Option<([Decision; 2], &'a Cause)> {
        if let Contradiction::Refused(fact, cause) = contradiction {
            let refused = Decision::new(fact.cell, fact.direction, fact.used, Antecedent::Supposed);
            return Some(([refused, self.propagator.objection(refused)?], cause));
        }
        let given = self.propagator.clash().filter(|[refused, _]| refused.why == Antecedent::Given);
        let pair = given.or_else(|| match self.forced_and_barred()? {
            // One square of the edge already uses all the edges that it can, so a reader will have ruled this edge out.
            // The contradiction is therefore presented at the other square, which needs the edge.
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

    /// The rule behind a decision, or `None` if the decision is an assumption or was given by the user.
    fn rule(&self, decision: Decision, cause: &Cause) -> Option<Rule> {
        match (decision.why, cause) {
            (Antecedent::Square, _) => Some(Rule::Square(self.known().square(decision.cell))),
            (Antecedent::EarlyClosing, _) => Some(Rule::EarlyClosing(self.edge(decision))),
            (_, Cause::Counted(counted)) => Some(region_rule(counted)),
            (_, Cause::Refuted(then)) => Some(Rule::Suppose(then.deductions.clone())),
            (_, Cause::Assumed) => None,
        }
    }

    /// The cause recorded for the decision at `time`. A forced move has no recorded cause, because its reason is in
    /// `Decision::why`. For a forced move the result is [`Cause::Assumed`].
    fn cause(&self, time: usize) -> &Cause {
        let found = self.causes.binary_search_by_key(&time, |&(entered, _)| entered);
        found.map_or(&Cause::Assumed, |index| &self.causes[index].1)
    }

    /// Adds to `needed` the edges that `cause` relies on. `used` says whether `cause` showed an edge to be used or
    /// ruled out.
    fn add_premises(&self, cause: &Cause, used: bool, needed: &mut Vec<usize>) {
        match cause {
            Cause::Counted(counted) => self.add_exits(counted, used.then_some(0), needed),
            Cause::Refuted(then) => needed.extend(&then.grounds),
            Cause::Assumed => {}
        }
    }

    /// Adds to `needed` the edges that the count of a region relies on. These are the ruled-out exits from the scarce
    /// colour, and usually also the used exits from the other colour.
    ///
    /// The used exits can sometimes be omitted. Every route must leave the region, and this fact alone shows that it
    /// needs at least n exits from the scarce colour. Suppose that r such exits are not ruled out. The used exits are
    /// omitted if n ≥ r + `excess`. So `excess` depends on what the count is to prove:
    /// - `Some(0)` to prove that all r exits are used;
    /// - `Some(1)` to prove a contradiction;
    /// - `None` to rule an edge out, in which case the used exits are never omitted.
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

    /// Finds the edge on which propagation failed. Returns two decisions: one square forces the edge to be used, and
    /// another rule forbids the edge.
    ///
    /// The edge is sought around these squares, in order: the end of the most recently extended path, the squares of
    /// the trail from newest to oldest, and the ends of the tour.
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
