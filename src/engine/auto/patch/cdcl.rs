//! Conflict-driven clause learning (CDCL) over the edges of a *patch*: a set of squares that is searched while the rest
//! of the board stays fixed.
//!
//! The search works like a SAT solver, except that a custom propagator enforces the degree constraints and forbids
//! subtours. So those constraints need no clauses, and a solution never contains a subtour. Solving a patch in this way
//! takes less time than just loading its formula into varisat.
//!
//! This search produces no proof, so it is never used to justify the verdict `NO SOLUTION`. But some commands do trust
//! it when it finds no solution:
//!
//! - `count --limit` and `solve --solutions` take [`Solved::Exhausted`] to mean that a patch has no further solution.
//! - `draw --forced` relies on [`Cdcl::refutes`] to show that an edge has the same value in every solution.

use crate::graph::{Antecedent, Conflict, Cover, Decision, Propagator};
use crate::run::{Config, Meter, Stop};

/// A literal, encoded as 2 × (edge index) + 1 for "the edge is used", or 2 × (edge index) for "the edge is not used".
type Literal = u32;

/// A sentinel for a missing clause number, or a missing position in [`Cdcl::queue`].
const NONE: u32 = u32::MAX;

/// The state of one edge's variable.
#[derive(Clone, Copy)]
struct Variable {
    level: u32,
    /// The learned clause that implied the edge's value, or `NONE`.
    clause: u32,
    /// The value to try first, which is the last value that the edge had (phase saving).
    phase: bool,
    seen: bool,
    /// The edge's latest position in [`Cdcl::queue`]. Any earlier entry for this edge in the queue is stale.
    position: u32,
}

pub enum Solved<'a> {
    /// A solution, in which every edge is decided.
    Found(&'a Cover),
    /// There is no solution, or every solution violates the assumption that [`Cdcl::refutes`] is testing.
    Exhausted,
    OverBudget,
}

pub struct Cdcl {
    propagator: Propagator,
    variables: Vec<Variable>,
    /// The branching order, by the variable move-to-front (VMTF) heuristic. The "front" is the end of this vector: an
    /// edge is appended again whenever it takes part in a conflict, and the search branches on the last undecided edge.
    queue: Vec<u32>,
    /// Every edge in `queue[unsearched..]` is decided, so the scan for an undecided edge can skip that part.
    unsearched: usize,
    clauses: Vec<Vec<Literal>>,
    /// For each literal, the clauses in which it is watched. The watched literals of a clause are its first two.
    watches: Vec<Vec<u32>>,
    /// The length of the trail at the start of each decision level.
    choices: Vec<usize>,
    /// How much of the trail has been propagated through the clauses.
    watched: usize,
    /// A literal that is assumed to be true, as in incremental SAT solving. It is assigned at the first decision level.
    assumption: Option<Literal>,
}

impl Cdcl {
    /// Sets up a search. `edges` is a list of pairs (edge index, initial phase), and the caller must include every
    /// undecided edge. The search branches first on the last edge in the list.
    pub fn new(propagator: Propagator, edges: &[(usize, bool)]) -> Self {
        let blank = Variable { level: 0, clause: NONE, phase: false, seen: false, position: NONE };
        let variables = vec![blank; 2 * propagator.known().len()];
        let (queue, unsearched, clauses, choices, watched, assumption) = Default::default();
        let watches = vec![Vec::new(); 2 * variables.len()];
        let mut search =
            Self { propagator, variables, queue, unsearched, clauses, watches, choices, watched, assumption };
        search.choose_among(edges);
        search
    }

    fn choose_among(&mut self, edges: &[(usize, bool)]) {
        self.queue.drain(..).for_each(|edge| self.variables[edge as usize].position = NONE);
        for (position, &(edge, phase)) in (0..).zip(edges) {
            self.variables[edge] = Variable { phase, position, ..self.variables[edge] };
            self.queue.push(edge as u32);
        }
        self.unsearched = edges.len();
    }

    /// The current partial assignment. Between searches, only the assignments of level 0 remain.
    pub fn known(&self) -> &Cover {
        self.propagator.known()
    }

    /// The number of decided edges on the trail.
    pub fn decided(&self) -> usize {
        self.propagator.trail().len()
    }

    /// Assigns `facts` at level 0 and propagates them. Each fact is a pair (edge index, whether the edge is used). The
    /// caller must pass facts that are consistent with the current assignment. A conflict returns [`Stop::Fault`].
    pub fn learn_facts(
        &mut self,
        facts: impl IntoIterator<Item = (usize, bool)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (before, mut work) = (self.watched, 0);
        self.propagate(&mut work).map_err(|_| Stop::Fault)?;
        for literal in facts.into_iter().map(|(edge, used)| 2 * edge as u32 + u32::from(used)) {
            if self.value(literal).is_none() {
                self.assign((literal, NONE)).map_err(|Conflict| Stop::Fault)?;
                self.propagate(&mut work).map_err(|_| Stop::Fault)?;
            }
        }
        self.note_levels(before);
        meter.spend(Config::STEPS_PER_DECISION * (self.decided() - before) + work)
    }

    /// Tries to refute the assumption that `edge` has the value `used`. Branches only on `edges`, and gives up when
    /// `meter.steps()` reaches `until`. If the assumption is refuted, returns true, and the opposite value stays
    /// assigned at level 0. Requires that the patch has a solution without the assumption.
    pub fn refutes(
        &mut self,
        (edge, used): (usize, bool),
        edges: &[(usize, bool)],
        until: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let literal = 2 * edge as u32 + u32::from(used);
        self.choose_among(edges);
        self.assumption = Some(literal);
        let result = self.solve(until, meter).map(|_| ());
        self.assumption = None;
        self.backjump(0);
        result.and_then(|()| self.learn_facts([], meter)).map(|()| self.value(literal) == Some(false))
    }

    /// Adds the clause "at least one of `edges` has a value other than its initial phase". Returns false if the clause
    /// causes an immediate conflict. Call this only before the search starts.
    pub fn must_differ(&mut self, edges: impl Iterator<Item = usize>) -> bool {
        if self.propagator.propagate().is_err() {
            return false;
        }
        let literals = edges.map(|edge| 2 * edge as u32 + u32::from(!self.variables[edge].phase));
        let clause: Vec<Literal> = literals.filter(|&literal| self.value(literal) != Some(false)).collect();
        match clause[..] {
            _ if clause.iter().any(|&literal| self.value(literal).is_some()) => true,
            [] => false,
            [only] => self.assign((only, NONE)).is_ok(),
            _ => {
                self.add_clause(clause);
                true
            }
        }
    }

    fn add_clause(&mut self, clause: Vec<Literal>) -> u32 {
        let number = self.clauses.len() as u32;
        clause
            .iter()
            .take(2)
            .filter(|_| clause.len() > 1)
            .for_each(|&literal| self.watches[literal as usize].push(number));
        self.clauses.push(clause);
        number
    }

    /// Searches until there is an answer, or until `meter.steps()` reaches `until`.
    pub fn solve(&mut self, until: u64, meter: &mut Meter) -> Result<Solved<'_>, Stop> {
        let (mut state, mut conflicts) = (Ok(()), 0);
        while meter.steps() < until {
            let (before, mut work) = (self.watched, 1);
            let falsified = state.map_err(|Conflict| None).and_then(|()| self.propagate(&mut work));
            self.note_levels(before);
            meter.spend(Config::STEPS_PER_DECISION * (self.propagator.trail().len() - before) + work)?;
            let next = match falsified {
                Err(_) if self.choices.is_empty() => return Ok(Solved::Exhausted),
                Err(clause) => {
                    conflicts += 1;
                    let learned = self.learn(clause, &mut work).ok_or(Stop::Fault)?;
                    meter.spend(work)?;
                    learned
                }
                Ok(()) => {
                    if conflicts >= Config::CONFLICTS_PER_RESTART {
                        conflicts = 0;
                        self.backjump(0);
                    }
                    let literal = match self.assumption.map(|literal| (literal, self.value(literal))) {
                        Some((_, Some(false))) => return Ok(Solved::Exhausted),
                        Some((literal, None)) => literal,
                        _ => match self.choose() {
                            Some(edge) => 2 * edge + u32::from(self.variables[edge as usize].phase),
                            None => return Ok(Solved::Found(self.propagator.known())),
                        },
                    };
                    self.choices.push(self.propagator.trail().len());
                    (literal, NONE)
                }
            };
            state = self.assign(next);
        }
        Ok(Solved::OverBudget)
    }

    fn value(&self, literal: Literal) -> Option<bool> {
        let (known, (cell, direction)) = (self.propagator.known(), Cover::edge_at(literal as usize / 2));
        known.decided(cell, direction).map(|used| used == (literal & 1 == 1))
    }

    fn edge_of(&self, decision: Decision) -> usize {
        self.propagator.known().edge_index(decision.cell, decision.direction)
    }

    fn assign(&mut self, (literal, clause): (Literal, u32)) -> Result<(), Conflict> {
        let (cell, direction) = Cover::edge_at(literal as usize / 2);
        self.variables[literal as usize / 2].clause = clause;
        self.propagator.suppose(cell, direction, literal & 1 == 1)
    }

    fn choose(&mut self) -> Option<u32> {
        let is_candidate = |position: usize| {
            let edge = self.queue[position];
            self.variables[edge as usize].position as usize == position && self.value(2 * edge).is_none()
        };
        self.unsearched = (0..self.unsearched).rev().find(|&position| is_candidate(position))? + 1;
        Some(self.queue[self.unsearched - 1])
    }

    /// Runs the custom propagator and unit propagation. On a conflict, the error is the number of the falsified clause,
    /// or `None` if the custom propagator found the conflict.
    fn propagate(&mut self, work: &mut usize) -> Result<(), Option<u32>> {
        let mut result = self.propagator.propagate().map_err(|Conflict| None);
        while result.is_ok()
            && let Some(&decision) = self.propagator.trail().get(self.watched)
        {
            self.watched += 1;
            let falsified = 2 * self.edge_of(decision) as u32 + u32::from(!decision.used);
            let mut watching = std::mem::take(&mut self.watches[falsified as usize]);
            *work += watching.len();
            watching.retain(|&clause| result.is_err() || self.visit(clause, falsified, &mut result));
            self.watches[falsified as usize] = watching;
        }
        result
    }

    fn note_levels(&mut self, from: usize) {
        for &decision in &self.propagator.trail()[from..] {
            let edge = self.edge_of(decision);
            self.variables[edge].level = self.choices.len() as u32;
        }
    }

    /// Updates a clause whose watched literal `falsified` has become false, and returns whether the clause still
    /// watches that literal. Any conflict is stored in `result`.
    fn visit(&mut self, number: u32, falsified: Literal, result: &mut Result<(), Option<u32>>) -> bool {
        let clause = &self.clauses[number as usize];
        let other = clause[0] ^ clause[1] ^ falsified;
        let value = self.value(other);
        if value != Some(true) {
            if let Some(position) = (2..clause.len()).find(|&position| self.value(clause[position]) != Some(false)) {
                let clause = &mut self.clauses[number as usize];
                (clause[0], clause[1], clause[position]) = (other, clause[position], falsified);
                self.watches[clause[1] as usize].push(number);
                return false;
            }
            *result = match value {
                None => {
                    self.assign((other, number)).and_then(|()| self.propagator.propagate()).map_err(|Conflict| None)
                }
                _ => Err(Some(number)),
            };
        }
        true
    }

    /// Analyses a conflict back to its first unique implication point, learns a clause and backjumps. Returns the
    /// asserting literal and the number of the new clause.
    fn learn(&mut self, falsified: Option<u32>, work: &mut usize) -> Option<(Literal, u32)> {
        let (mut involved, mut premises) = (Vec::new(), Vec::new());
        match falsified {
            Some(clause) => premises.extend(self.clauses[clause as usize].iter().map(|literal| *literal as usize / 2)),
            None => self.propagator.clash()?.into_iter().for_each(|decision| self.premises(decision, &mut premises)),
        }
        let (level, mut unresolved, mut clause) = (self.choices.len() as u32, 0, vec![0]);
        loop {
            *work += 2 + 3 * premises.len();
            for edge in premises.drain(..) {
                let variable = self.variables[edge];
                if !variable.seen && variable.level > 0 {
                    self.variables[edge].seen = true;
                    involved.push(edge);
                    unresolved += usize::from(variable.level == level);
                    clause.extend(
                        (variable.level < level)
                            .then(|| 2 * edge as u32 + u32::from(self.value(2 * edge as u32) == Some(true))),
                    );
                }
            }
            let decision = self.pop()?;
            if self.variables[self.edge_of(decision)].seen {
                unresolved -= 1;
                if unresolved == 0 {
                    clause[0] = 2 * self.edge_of(decision) as u32 + u32::from(!decision.used);
                    break;
                }
                self.premises(decision, &mut premises);
            }
        }
        involved.sort_unstable_by_key(|&edge| self.variables[edge].position);
        for edge in involved {
            (self.variables[edge].seen, self.variables[edge].position) = (false, self.queue.len() as u32);
            self.queue.push(edge as u32);
        }
        self.unsearched = self.queue.len();
        let level_of = |literal: &Literal| self.variables[*literal as usize / 2].level;
        clause[1..].sort_unstable_by_key(|literal| std::cmp::Reverse(level_of(literal)));
        self.backjump(clause.get(1).map_or(0, level_of) as usize);
        Some((clause[0], self.add_clause(clause)))
    }

    /// Finds the edges whose values implied `decision`, and appends them to `edges`. The implication may come from a
    /// clause or from a rule of the propagator.
    fn premises(&mut self, decision: Decision, edges: &mut Vec<usize>) {
        if decision.why == Antecedent::Supposed {
            let clause = self.clauses.get(self.variables[self.edge_of(decision)].clause as usize);
            edges.extend(clause.into_iter().flatten().map(|literal| *literal as usize / 2));
        }
        self.propagator.weakest_premises(decision, edges);
    }

    fn pop(&mut self) -> Option<Decision> {
        let decision = self.propagator.pop()?;
        let edge = self.edge_of(decision);
        self.variables[edge].phase = decision.used;
        self.unsearched = self.unsearched.max(self.variables[edge].position.wrapping_add(1) as usize);
        Some(decision)
    }

    fn backjump(&mut self, level: usize) {
        if let Some(&keep) = self.choices.get(level) {
            while self.propagator.trail().len() > keep {
                self.pop();
            }
            self.choices.truncate(level);
            self.watched = keep;
        }
    }
}
