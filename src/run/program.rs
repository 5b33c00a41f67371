//! The interface to external programs, such as another SAT solver.

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Stop, Watch};
use crate::text::quoted;

/// An external solver.
pub trait Program: Debug + Send + Sync + RefUnwindSafe {
    /// Runs the program on `input` until it ends or `watch` stops it. At most `most_output` bytes of its output are
    /// kept. `Err(_)` means that the program could not be run. `Ok(Err(_))` means that `watch` stopped the program.
    fn run(&self, input: &[u8], most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>>;
}

/// The results of a program that ended without being stopped by the [`Watch`].
#[derive(Default)]
pub struct Ended {
    /// The exit status, or `None` if a signal killed the program.
    pub code: Option<i32>,
    /// A description of the exit status or the signal, for use in a message.
    pub status: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The contents of the program's answer file, if the program was told to write one.
    pub out_file: Vec<u8>,
}

impl Ended {
    /// An error message for a crash. It quotes the last line of the program's standard error.
    pub fn crash_report(&self) -> String {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let last_words = stderr.trim().lines().next_back().map(|line| format!(", saying {}", quoted(line)));
        format!("crashed ({}){}", self.status, last_words.unwrap_or_default())
    }
}

/// The external SAT solver that is used for one board. It may be called many times, as clauses are added.
#[derive(Debug)]
pub struct SatSolver {
    pub program: Arc<dyn Program>,
    /// The outcome of the first call that did not give a valid model. Such a call ends the SAT loop. The outcome is
    /// stored so that it can be reported to the user.
    pub final_answer: OnceLock<FinalAnswer>,
}

/// Any outcome of calling an external SAT solver, except a valid model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FinalAnswer {
    /// The solver says that the formula is unsatisfiable. This cannot be checked, and is taken on trust.
    Unsatisfiable,
    GaveUp,
    /// The solver crashed, gave unreadable output, or gave an assignment that does not satisfy the formula.
    Failed(String),
    /// The solver could not be started, for instance because no temporary file could be written.
    NotRun(String),
}

impl SatSolver {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn new(program: &Arc<dyn Program>) -> Arc<Self> {
        Arc::new(Self { program: Arc::clone(program), final_answer: OnceLock::new() })
    }
}
