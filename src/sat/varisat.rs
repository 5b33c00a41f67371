//! The wrapper around the varisat SAT solver. No other module calls varisat, so its limitations are all handled here.
//!
//! - varisat cannot be interrupted and has no conflict budget, but it stops if it cannot write its proof. So this
//!   wrapper always asks for a proof, and makes the write fail when the proof grows too long or time runs out. After
//!   such a stop the solver is unusable. The caller must build a new solver, and add all the clauses again.
//! - varisat keeps no statistics, so the wrapper [counts its conflicts](super::conflicts) by reading the proof.
//! - Freeing a large formula takes about a fifth as long as loading it. So solving stops a little before the deadline,
//!   to leave time for freeing.
//! - varisat gives every variable the initial phase false, and this cannot be changed. If the caller wants a new
//!   literal whose initial phase is true, the wrapper returns the negation of a new variable.
//! - varisat discards its model when the next clause is added, so the model is copied at once.
//! - varisat's DRAT output supports neither assumptions nor incremental solving, so [`refute`] uses a new solver.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::clauses::{Answer, Clauses, Lit, Model};
use super::conflicts::ConflictCounter;
use super::outside::ExternalSolver;
use crate::run::{ClauseCounts, ClauseKind, Config, Run, Stop, Watch};

/// The state that [`Sat`] shares with its proof writer.
#[derive(Default)]
struct Tap {
    bytes: Cell<u64>,
    allowed: Cell<u64>,
    /// The proof so far, if a DRAT proof was requested. If this is `None`, varisat writes the proof in its native
    /// format. The writer then counts the conflicts in the proof, and discards the bytes.
    kept: Option<RefCell<Vec<u8>>>,
    conflicts: RefCell<ConflictCounter>,
    watch: Watch,
    /// The number of variables and clauses that varisat holds. It is used to estimate how long freeing them will take.
    held: Cell<u64>,
}

impl Tap {
    fn check(&self) -> Result<(), Stop> {
        self.watch.check_with_reserve(Duration::from_nanos(self.held.get() * Config::NANOSECONDS_TO_FREE_A_CLAUSE))
    }
}

struct TapWriter(Rc<Tap>);

impl Write for TapWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let tap = &self.0;
        tap.bytes.set(tap.bytes.get() + bytes.len() as u64);
        if tap.bytes.get() > tap.allowed.get() || tap.check().is_err() {
            // Do not return `Interrupted`, because the caller would retry the write for ever.
            return Err(io::ErrorKind::TimedOut.into());
        }
        match &tap.kept {
            Some(kept) => kept.borrow_mut().extend_from_slice(bytes),
            None => tap.conflicts.borrow_mut().read(bytes),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One incremental solver.
pub struct Sat {
    solver: Solver<'static>,
    /// An external solver. If there is one, it gets all the clauses and varisat is not used.
    outside: Option<ExternalSolver>,
    tap: Rc<Tap>,
    variables: usize,
    /// How many variables and clauses have been added since the last call of `account`. That method adds them to the
    /// run's statistics and to its total of work.
    uncharged: (u64, ClauseCounts),
    /// The kind under which new clauses are counted in the statistics.
    kind: ClauseKind,
    /// If this is `Some(selector)`, then `!selector` is appended to every clause that is added.
    guard: Option<Lit>,
}

impl Sat {
    pub fn new(run: &Run) -> Self {
        Self::with_proof(run, ProofFormat::Varisat, None)
    }

    /// Like [`Sat::new`], but uses the run's external solver if there is one. The caller must not use assumptions,
    /// since an external solver does not support them.
    pub fn of_choice(run: &Run) -> Self {
        Self { outside: run.sat_solver.clone().map(ExternalSolver::new), ..Self::new(run) }
    }

    fn with_proof(run: &Run, format: ProofFormat, kept: Option<RefCell<Vec<u8>>>) -> Self {
        let tap = Rc::new(Tap { allowed: u64::MAX.into(), kept, watch: run.meter.watch().clone(), ..Tap::default() });
        let mut solver = Solver::new();
        solver.write_proof(TapWriter(Rc::clone(&tap)), format);
        let (uncharged, kind) = Default::default();
        Self { solver, outside: None, tap, variables: 0, uncharged, kind, guard: None }
    }

    /// Calls `add`. In the statistics, every clause added during the call is counted under `kind`.
    pub fn labelled(&mut self, kind: ClauseKind, add: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.kind, kind);
        add(self);
        self.kind = outer;
    }

    /// Calls `add`, and returns a new selector literal. The added clauses apply only while that literal is assumed.
    pub fn guarded(&mut self, add: impl FnOnce(&mut Self)) -> Lit {
        let guard = self.fresh(false);
        self.guarded_by(Some(guard), add);
        guard
    }

    /// Calls `add`. The clauses that it adds apply only if `guard` is true. If `guard` is `None`, the clauses always
    /// apply. In nested calls, only the innermost guard has any effect.
    pub fn guarded_by(&mut self, guard: Option<Lit>, add: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.guard, guard);
        add(self);
        self.guard = outer;
    }

    /// Makes `literals` the assumptions for later calls of [`Sat::solve`].
    pub fn assume(&mut self, literals: &[Lit]) {
        debug_assert!(self.outside.is_none());
        self.solver.assume(literals);
    }

    /// The unsatisfiable core (the failed assumptions) of the last `Unsatisfiable` answer. varisat sometimes omits an
    /// assumption that belongs in the core. So the caller should check the core, by solving again with only the core
    /// assumed.
    pub fn blamed(&self) -> &[Lit] {
        self.solver.failed_core().unwrap_or_default()
    }

    /// Solves the formula. Gives up if the total work of `run` would exceed `until`. Work is measured in *steps*.
    pub fn solve(&mut self, run: &mut Run, until: u64) -> Result<Answer, Stop> {
        self.account(run)?;
        run.stats.rounds += 1;
        match &self.outside {
            Some(outside) => outside.solve(self.variables, until, run),
            None => self.search(run, until),
        }
    }

    /// Runs varisat. The number of steps charged is proportional to the length of the proof that varisat writes.
    fn search(&mut self, run: &mut Run, until: u64) -> Result<Answer, Stop> {
        let steps_left = until.min(run.meter.limit()).saturating_sub(run.meter.steps());
        self.tap.bytes.set(0);
        let per_byte = Config::steps_per_proof_byte(self.variables);
        self.tap.allowed.set(steps_left / per_byte);
        let result = self.solver.solve();
        self.tap.allowed.set(u64::MAX);
        let work = (self.tap.bytes.get() * per_byte) as usize;
        run.stats.conflicts += self.tap.conflicts.borrow_mut().take();
        match result {
            Ok(true) => {
                let mut values = vec![false; self.variables];
                for literal in self.solver.model().ok_or(Stop::Fault)? {
                    values[literal.index()] = literal.is_positive();
                }
                run.meter.spend(work)?;
                Ok(Answer::Satisfiable(Model(values)))
            }
            Ok(false) => {
                // The answer is valid even if `work` exceeds the step limit, so the error from `spend` is ignored.
                run.meter.spend(work).ok();
                Ok(Answer::Unsatisfiable)
            }
            Err(_) => {
                // Record the steps before calling `check`, which fails if the deadline has passed.
                let charged = run.meter.spend(work);
                self.tap.check().and(charged).map(|()| Answer::OverBudget)
            }
        }
    }

    /// Solves the formula, subject only to the limits of the whole run. Returns `None` if the formula is unsatisfiable.
    pub fn decide(&mut self, run: &mut Run) -> Result<Option<Model>, Stop> {
        match self.solve(run, u64::MAX)? {
            Answer::Satisfiable(model) => Ok(Some(model)),
            Answer::Unsatisfiable => Ok(None),
            Answer::OverBudget => Err(Stop::OutOfWork),
        }
    }
}

impl Clauses for Sat {
    fn fresh(&mut self, starts_true: bool) -> Lit {
        self.variables += 1;
        self.uncharged.0 += 1;
        match self.outside {
            // Unlike varisat, external solvers such as CaDiCaL and Kissat give variables the initial phase true.
            Some(_) => Lit::from_index(self.variables - 1, starts_true),
            None => self.solver.new_var().lit(!starts_true),
        }
    }

    fn add(&mut self, clause: &[Lit]) {
        self.uncharged.1[self.kind as usize] += 1;
        match (&mut self.outside, self.guard) {
            (Some(outside), _) => outside.add(clause),
            (None, None) => self.solver.add_clause(clause),
            (None, Some(guard)) => self.solver.add_clause(&[clause, &[!guard]].concat()),
        }
    }

    fn label(&mut self, kind: ClauseKind) {
        self.kind = kind;
    }

    fn account(&mut self, run: &mut Run) -> Result<(), Stop> {
        let (variables, by_kind) = std::mem::take(&mut self.uncharged);
        let clauses: u64 = by_kind.iter().sum();
        run.stats.variables += variables;
        run.stats.add_clauses(by_kind);
        if self.outside.is_none() {
            self.tap.held.set(self.tap.held.get() + variables + clauses);
            self.tap.check()?;
        }
        run.meter.spend(((variables + clauses) * Config::STEPS_PER_CLAUSE) as usize)
    }
}

/// Refutes `clauses`, which use DIMACS numbering. Returns the proof as DRAT text, or `None` if the clauses are
/// satisfiable. Every clause that the proof adds follows by reverse unit propagation, and the proof ends with the empty
/// clause.
pub fn refute<'a>(clauses: impl IntoIterator<Item = &'a [i32]>, run: &mut Run) -> Result<Option<String>, Stop> {
    let mut sat = Sat::with_proof(run, ProofFormat::Drat, Some(RefCell::default()));
    for clause in clauses {
        let literals: Vec<Lit> = clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect();
        sat.variables = literals.iter().fold(sat.variables, |count, literal| count.max(literal.index() + 1));
        sat.add(&literals);
        sat.account(run)?;
    }
    if sat.decide(run)?.is_some() {
        return Ok(None);
    }
    let bytes = sat.tap.kept.as_ref().map(RefCell::take).unwrap_or_default();
    let mut proof = String::from_utf8(bytes).map_err(|_| Stop::Fault)?;
    // varisat does not write the empty clause for a conflict that it meets while loading the formula.
    if proof.lines().last() != Some("0") {
        proof += "0\n";
    }
    Ok(Some(proof))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::run::{Engine, Options};
    use crate::sat::Encoding;
    use crate::testing::{Family, generate};

    #[test]
    fn a_round_that_is_cut_short_adds_its_steps_and_conflicts() {
        let hopeless = generate(Family::Mutilated, 20, 20, 0);
        let flag = Arc::new(AtomicBool::new(false));
        let run = &mut Options::default().cancel_flag(Arc::clone(&flag)).begin();
        let mut sat = Sat::new(run);
        Encoding::new(&hopeless, None, &mut sat, run).unwrap();
        sat.account(run).unwrap();
        flag.store(true, Ordering::Relaxed);
        let (encoded, result) = (run.meter.steps(), sat.search(run, u64::MAX));
        assert!(matches!(result, Err(Stop::Cancelled)) && run.meter.steps() > encoded);

        let stats = |steps| {
            let options = Options::default().engine(Engine::SatPlain).step_limit(steps);
            crate::engine::solve_with_stats(&hopeless, &options).1
        };
        assert!(stats(1_000_000).conflicts > 100 && stats(4_000_000).conflicts > 2 * stats(1_000_000).conflicts);
    }

    #[test]
    fn it_stops_while_there_is_time_to_free_its_formula() {
        let run = &mut Options::default().timeout(Duration::from_secs(3600)).begin();
        let mut sat = Sat::new(run);
        assert_eq!(sat.account(run), Ok(()));
        sat.uncharged.1[0] = 3_600_000_000_000 / Config::NANOSECONDS_TO_FREE_A_CLAUSE;
        assert_eq!(sat.account(run), Err(Stop::Timeout));
    }
}
