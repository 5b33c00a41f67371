//! Turns the trail of unit propagation into deductions that a person can read. The module can convert the whole trail.
//! It can also select, as conflict analysis does, just the entries that lead to a contradiction or to one chosen edge.
//!
//! Each entry of the trail marks an edge as used or ruled out. Unlike in a SAT solver, every entry is called a
//! *decision*. A decision that was made by propagation is a *forced move*. A *time* is an index into the trail.
//!
//! Some decisions come from a *count*, which compares the numbers of white and black squares in a region (a set of
//! squares). An *exit* is an edge that leaves the region. The exit is *from white* if its square inside the region is
//! white on a chessboard, and *from black* otherwise.
//!
//! For example, if a region has 5 white and 4 black squares, a circuit must use at least 2 exits from white. If all but
//! 2 exits from white are ruled out, those 2 are used. If all but 1 are ruled out, there is a contradiction. In both
//! cases the region has no exit from white to spare, so white is called the *scarce* colour. The module `border`
//! derives such bounds.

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
    /// The decisions that the degree constraint of one square forces. The flag is true for the edges that must be used,
    /// and false for the edges that are ruled out.
    Square(Cell, bool),
    /// The decisions that follow from one count of a region. The value is the time of that count.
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

    /// The deduction to give as a hint. The caller must ensure that the trail has two parts: the edges that the user
    /// has marked on `board`, followed by forced moves. The forced moves begin at time `since`.
    ///
    /// The candidates are the first few forced moves that mark an edge as used. Each candidate has a derivation, which
    /// is a sequence of forced moves. The hint is the first move of the shortest derivation, so the hint follows
    /// directly from the user's marks. If that move comes from a square's degree constraint, the hint includes every
    /// edge that this constraint decides.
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

    /// Expresses a contradiction as two opposite decisions about one edge. Returns both decisions, and the cause of the
    /// first. The second decision is always a forced move.
    fn opposites<'a>(&self, contradiction: &'a Contradiction) -> Option<([Decision; 2], &'a Cause)> {
        if let Contradiction::Refused(fact, cause) = contradiction {
            let refused = Decision::new(fact.cell, fact.direction, fact.used, Antecedent::Supposed);
            return Some(([refused, self.propagator.objection(refused)?], cause));
        }
        let given = self.propagator.clash().filter(|[refused, _]| refused.why == Antecedent::Given);
        let pair = given.or_else(|| match self.forced_and_barred()? {
            // The edge joins squares A and B. A needs the edge, but B already has all the used edges that it may have.
            // A person would first rule the edge out at B, and then see that A has too few edges left. So the
            // contradiction is presented at A.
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

    /// The cause recorded for the decision at `time`. For a forced move this returns [`Cause::Assumed`], because the
    /// reason for a forced move is stored in `Decision::why` instead.
    fn cause(&self, time: usize) -> &Cause {
        let found = self.causes.binary_search_by_key(&time, |&(entered, _)| entered);
        found.map_or(&Cause::Assumed, |index| &self.causes[index].1)
    }

    /// Adds to `needed` the edges that `cause` relies on. `used` is true if `cause` showed that an edge is used, and
    /// false if it showed that an edge is ruled out.
    fn add_premises(&self, cause: &Cause, used: bool, needed: &mut Vec<usize>) {
        match cause {
            Cause::Counted(counted) => self.add_exits(counted, used.then_some(0), needed),
            Cause::Refuted(then) => needed.extend(&then.grounds),
            Cause::Assumed => {}
        }
    }

    /// Adds to `needed` the exits that are premises of a count.
    ///
    /// Suppose that the scarce colour is white. The exits from white that are ruled out are always premises. The other
    /// premises depend on how the count bounds the number of exits from white that the route must use. There are two
    /// lower bounds:
    ///
    /// 1. `fewest_exits` gives a bound that holds because the route must leave the region. This bound normally adds no
    ///    premises. But on a tour with an end that is not fixed, the bound may say just that some exit of either colour
    ///    is used (`is_colour_blind`). The exits from black that are ruled out are then premises too.
    /// 2. The second bound rises by one for each exit from black that is known to be used. So this bound adds those
    ///    exits as premises.
    ///
    /// Bound 1 is chosen whenever it is high enough to prove the count's conclusion. Let r be the number of exits from
    /// white that are not ruled out. The parameter `excess` says by how much the bound must exceed r:
    ///
    /// - `Some(0)`: the conclusion is that all r exits are used. This takes a bound of at least r.
    /// - `Some(1)`: the conclusion is a contradiction. This takes a bound of at least r + 1.
    /// - `None`: the conclusion is that an exit from black is ruled out, because using that exit would raise bound 2
    ///   above r. Bound 1 cannot prove this.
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

    /// Finds the edge on which propagation failed, and returns two opposite decisions about it. In the first decision,
    /// a square forces the edge to be used. In the second, another rule forbids the edge.
    ///
    /// The search begins at the squares that the newest decisions affected.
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
