//! What a caller chooses about a run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::{Config, Engine, Meter, Run, Watch};

/// How to solve. The default is [`Engine::Auto`] with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    config: Config,
    timeout: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    seed: Option<u64>,
    step_limit: Option<u64>,
    memory: Option<usize>,
}

impl Options {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { config: self.config.with_engine(engine), ..self }
    }

    /// Gives up on a board after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Asks for a varied circuit, the same for the same seed, in place of the plain zigzag.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Gives up soon after any thread sets `flag`.
    #[must_use]
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Lets an exact count take about this many bytes, in place of 1000 MB.
    #[must_use]
    pub fn count_memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Gives up after this much counted work.
    pub(crate) fn step_limit(self, steps: u64) -> Self {
        Self { step_limit: Some(steps), ..self }
    }

    /// Chooses the engine and its switches at once.
    pub(crate) fn with_config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    pub(crate) fn config(&self) -> Config {
        self.config
    }

    pub(crate) fn chosen_seed(&self) -> Option<u64> {
        self.seed
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory.unwrap_or(Config::COUNT_MEGABYTES << 20)
    }

    /// Starts the clock for one board.
    pub(crate) fn meter(&self) -> Meter {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Meter::new(Watch { deadline, cancel: self.cancel.clone() }, self.step_limit.unwrap_or(u64::MAX))
    }

    pub(crate) fn begin(&self) -> Run<'static> {
        Run::new(self, None)
    }
}
