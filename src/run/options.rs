//! The options that a caller of the library sets: the engine, the limits on time and memory, the seed and the threads.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::shared::{Membership, SharedResources};
use super::{Config, Engine, EngineNameError, Meter, Run, SatSolver, Watch};

/// How to solve. The default is [`Engine::Auto`] with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    config: Config,
    timeout: Option<Duration>,
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    seed: Option<u64>,
    step_limit: Option<u64>,
    memory: Option<usize>,
    shared: Option<Arc<SharedResources>>,
    /// An external SAT solver. It is used only for formulas that encode the whole board. Each board needs a new
    /// `SatSolver`, because a `SatSolver` can store only one final answer.
    pub(crate) sat_solver: Option<Arc<SatSolver>>,
}

impl Options {
    /// Chooses the engine, with its default set of techniques.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        self.with_config(engine.into())
    }

    /// Chooses the engine by its name. The name may be followed by [switches](Engine::switches), each after a colon, as
    /// in `sat:no-merge`. The switch `NAME` turns a technique on, and `no-NAME` turns it off. Switches affect how much
    /// work the engine does, but never its verdict.
    ///
    /// ```
    /// use rooktour::{Board, Engine, Options, solve_with_stats};
    ///
    /// let odd = Board::new(5, 5, [])?;
    /// let nodes = |name| Options::default().engine_named(name).map(|how| solve_with_stats(&odd, &how).1.nodes);
    /// assert!(nodes("backtrack")? < nodes("backtrack:no-parity:no-connectivity")?);
    /// assert!(Engine::Backtrack.switches().any(|name| name == "parity"));
    /// assert!(nodes("backtrack:no-cuts").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such engine, or it has no such switch.
    pub fn engine_named(self, name: &str) -> Result<Self, EngineNameError> {
        Ok(self.with_config(name.parse()?))
    }

    /// Gives up on a board after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Asks for a randomised route. Without a seed, the route tends to be a plain zigzag. The same seed gives the same
    /// route.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives up soon after any thread sets `flag`.
    #[must_use]
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Sets the approximate memory limit, in bytes, for dynamic-programming tables. Such tables are used to count
    /// routes, and also by the default engine. The default limit is 1000 MB.
    #[must_use]
    pub fn count_memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Sets the number of threads, including the caller's thread. The default is one thread. Results do not depend on
    /// the number of threads. The threads are used to count routes, to sample routes, to find the fraction of routes
    /// that use each edge, and to find the route with the fewest turns.
    ///
    /// If several library calls run at once with these options, or with clones of them, the calls share the threads.
    /// They also share the [memory limit](Options::count_memory). One call is allowed to take all of that memory, so
    /// the other calls might have to wait.
    ///
    /// ```
    /// use rooktour::{Board, Options, count_circuits};
    ///
    /// let count = count_circuits(&Board::new(12, 12, [])?, &Options::default().threads(2))?;
    /// assert_eq!(count.to_u128(), Some(1076226888605605706));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { shared: (threads > 1).then(|| Arc::new(SharedResources::new(threads))), ..self }
    }

    /// The default options, but with the deadline and the cancel flag of `watch`.
    pub(crate) fn stopped_by(watch: &Watch) -> Self {
        Self { deadline: watch.deadline, cancel: watch.cancel.clone(), ..Self::default() }
    }

    /// Gives up after this many steps. A *step* is a deterministic unit of work, about one visit to a square.
    pub(crate) fn step_limit(self, steps: u64) -> Self {
        Self { step_limit: Some(steps), ..self }
    }

    /// Chooses the engine and its switches at once.
    pub(crate) fn with_config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Replaces the timeout by a fixed deadline: now + timeout. All runs with the returned options share that deadline.
    /// If a new timeout is set later, a run stops at whichever limit comes first.
    pub(crate) fn with_clock_started(&self) -> Self {
        Self { deadline: self.meter().watch().deadline, timeout: None, ..self.clone() }
    }

    pub(crate) fn config(&self) -> Config {
        self.config
    }

    pub(crate) fn chosen_seed(&self) -> Option<u64> {
        self.seed
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory.unwrap_or(Config::TABLE_MEGABYTES << 20)
    }

    /// Starts the clock for one board.
    pub(crate) fn meter(&self) -> Meter {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let deadline = deadline.into_iter().chain(self.deadline).min();
        let membership = self.shared.as_ref().map(|shared| Arc::new(Membership::new(shared, self.memory())));
        Meter::new(Watch { deadline, cancel: self.cancel.clone(), membership }, self.step_limit.unwrap_or(u64::MAX))
    }

    pub(crate) fn begin(&self) -> Run<'static> {
        Run::new(self, None)
    }
}
