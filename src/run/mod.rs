//! The state of one run of an engine on a board: the configuration, the budget of work, the learned constraints and the
//! statistics.
//!
//! Work is counted in *steps*. A step is a deterministic unit of work, about one visit to a square. A learned
//! constraint, such as a subtour-elimination constraint, is called a *lemma*.

mod config;
mod shared;
#[cfg(feature = "cli")]
#[cfg_attr(not(unix), path = "keeper_windows.rs")]
mod keeper;
mod meter;
mod options;
mod outcome;
mod program;
#[cfg(feature = "cli")]
mod shell;
mod stats;
mod trace;

use std::sync::Arc;
use std::time::Instant;

pub use config::{Config, Engine, EngineNameError, Technique};
#[cfg(all(feature = "cli", unix))]
pub use keeper::serve_as_keeper;
pub use meter::{Meter, Stop, Watch};
pub use options::Options;
pub use outcome::{Outcome, Verdict};
pub use program::{Ended, FinalAnswer, SatSolver};
pub use shared::Reservation;
pub use stats::{ClauseCounts, ClauseKind, Stage, Stats};
pub use trace::{Cut, Node, Round, Subtours, Trace, Tracer};
#[cfg(feature = "cli")]
pub use {program::Program, shell::Shell};

use crate::argument::Lemma;

pub struct Run<'a> {
    pub config: Config,
    /// The most memory, in bytes, that the dynamic programming tables may use.
    pub memory: usize,
    pub meter: Meter,
    pub stats: Stats,
    /// The lemmas learned so far. Every route of the board satisfies them.
    pub lemmas: Vec<Lemma>,
    /// The stage that gave the verdict. Other stages may run afterwards, for example to reduce the number of turns in
    /// the route.
    pub decided_by: Option<Stage>,
    /// An external SAT solver. It replaces varisat for formulas that encode the whole board.
    pub sat_solver: Option<Arc<SatSolver>>,
    pub tracer: Option<Tracer<'a>>,
    /// A limit on the rounds of the SAT loop. After the round with this number, the run stops as if it had no steps
    /// left.
    pub last_round: u64,
    /// Whether the run is inside one branch of a case split. If so, new lemmas hold only in that branch.
    pub is_in_case: bool,
    lemmas_traced: usize,
    stage_began: Instant,
}

impl<'a> Run<'a> {
    /// Starts the clock for one board.
    pub fn new(options: &Options, tracer: Option<Tracer<'a>>) -> Self {
        Self {
            config: options.config(),
            memory: options.memory(),
            meter: options.meter(),
            stats: Stats::default(),
            lemmas: Vec::new(),
            decided_by: None,
            sat_solver: options.sat_solver.clone(),
            tracer,
            last_round: u64::MAX,
            is_in_case: false,
            lemmas_traced: 0,
            stage_began: Instant::now(),
        }
    }

    /// Calls `work` with a budget of at most `steps` steps, and returns `None` if `work` exceeds that budget. The steps
    /// spent are also charged to this run.
    ///
    /// `work` starts with no lemmas. Afterwards, the run's lemmas and `config` are restored to what they were before
    /// the call. Whatever `work` added to the statistics and the trace is kept.
    pub fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Run) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let own = Meter::new(self.meter.watch().clone(), steps.min(self.meter.left()));
        let (meter, lemmas) = (std::mem::replace(&mut self.meter, own), std::mem::take(&mut self.lemmas));
        let kept = (self.config, self.decided_by, std::mem::take(&mut self.lemmas_traced));
        let result = work(self);
        ((self.config, self.decided_by, self.lemmas_traced), self.lemmas) = (kept, lemmas);
        let spent = std::mem::replace(&mut self.meter, meter).steps();
        self.meter.spend(spent as usize)?;
        match result {
            Err(Stop::OutOfWork) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Like [`Run::within`], but for auxiliary work, possibly on another board. `work` is not traced. Afterwards, the
    /// run returns to the stage that it was in before the call.
    pub fn aside<T>(&mut self, steps: u64, work: impl FnOnce(&mut Run) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let (tracer, stage) = (self.tracer.take(), self.stats.stage);
        let result = self.within(steps, work);
        self.enter(stage);
        self.tracer = tracer;
        result
    }

    pub fn enter(&mut self, stage: Stage) {
        let now = Instant::now();
        self.stats.times[self.stats.stage as usize] += now - self.stage_began;
        (self.stats.stage, self.stage_began) = (stage, now);
        self.trace(|tracer| tracer.stage(stage));
    }

    /// Calls `tell` with the tracer, if there is one.
    #[inline]
    pub fn trace(&mut self, tell: impl FnOnce(&mut dyn Trace)) {
        if let Some(tracer) = &mut self.tracer {
            tell(*tracer);
        }
    }

    /// Drops all lemmas. Call this before working on a different board, since the lemmas may not hold on that board.
    pub fn forget_lemmas(&mut self) {
        self.lemmas.clear();
        self.lemmas_traced = 0;
    }

    /// Replaces the run's lemmas by `lemmas`, and returns the old ones.
    pub fn replace_lemmas(&mut self, lemmas: Vec<Lemma>) -> Vec<Lemma> {
        self.lemmas_traced = lemmas.len();
        std::mem::replace(&mut self.lemmas, lemmas)
    }

    pub fn learn(&mut self, lemma: Lemma) {
        self.stats.lemmas += 1;
        self.lemmas.push(lemma);
    }

    /// Reports a round of a SAT loop to the tracer, with the lemmas learned since the last round.
    pub fn end_round(&mut self, loops: Option<usize>, encoded: usize) {
        if let Some(tracer) = &mut self.tracer {
            let lemmas = &self.lemmas[self.lemmas_traced..];
            let (stage, number, is_in_case) = (self.stats.stage, self.stats.rounds, self.is_in_case);
            tracer.round(Round { stage, number, loops, encoded, lemmas, is_in_case });
        }
        self.lemmas_traced = self.lemmas.len();
        if self.stats.rounds >= self.last_round {
            self.meter.use_up();
        }
    }

    pub fn finish(mut self) -> Stats {
        self.enter(self.stats.stage);
        Stats { stage: self.decided_by.unwrap_or(self.stats.stage), steps: self.meter.steps(), ..self.stats }
    }
}
