//! The interface to external programs, such as another SAT solver. A program is given some input, and returns its
//! output and its exit status.

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Stop, Watch};
use crate::text::quoted;

/// An external solver.
pub trait Program: Debug + Send + Sync + RefUnwindSafe {
    /// Runs the program on `input` until it ends or `watch` stops it, and keeps up to `most_output` bytes of its
    /// answer. The outer error means that the program could not be run. The inner error means that `watch` stopped the
    /// program.
    fn run(&self, input: &[u8], most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>>;
}

/// The results of a program that ended without being stopped.
#[derive(Default)]
pub struct Ended {
    /// The exit status, or `None` if a signal killed the program.
    pub code: Option<i32>,
    /// The status or the signal in words.
    pub status: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What the program wrote to its answer file, if it was given such a file.
    pub out_file: Vec<u8>,
}

impl Ended {
    /// A message that says that the program crashed, and quotes the last line of its standard error.
    pub fn crash_report(&self) -> String {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let last_words = stderr.trim().lines().next_back().map(|line| format!(", saying {}", quoted(line)));
        format!("crashed ({}){}", self.status, last_words.unwrap_or_default())
    }
}

/// The external SAT solver of one run, with its final answer for the caller to report.
#[derive(Debug)]
pub struct SatSolver {
    pub program: Arc<dyn Program>,
    /// The solver's last answer. It is set only if that answer was not a valid model.
    pub final_answer: OnceLock<FinalAnswer>,
}

/// An answer of an external SAT solver other than a valid model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FinalAnswer {
    /// The solver says that the formula is unsatisfiable. This cannot be checked, and is taken on trust.
    Unsatisfiable,
    GaveUp,
    /// The solver crashed, or gave unreadable output or a false model.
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
