//! Outside programs, as the rest of the crate sees them: input in, and output and a status out.

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Stop, Watch};
use crate::text::quoted;

/// Someone else's solver.
pub trait Program: Debug + Send + Sync + RefUnwindSafe {
    /// Runs it on `input` until it ends or `watch` stops it, and keeps up to `most_output` bytes of
    /// its answer. The outer error means that it could not be run.
    fn run(&self, input: &[u8], most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>>;
}

/// A program that ended by itself.
#[derive(Default)]
pub struct Ended {
    /// The exit status, which a program that a signal killed does not have.
    pub code: Option<i32>,
    /// The status or the signal in words.
    pub status: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What it wrote to the file that it was given for its answer.
    pub out_file: Vec<u8>,
}

impl Ended {
    /// How it ended, with its last line on standard error.
    pub fn crash_report(&self) -> String {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let last_words = stderr.trim().lines().next_back().map(|line| format!(", saying {}", quoted(line)));
        format!("crashed ({}){}", self.status, last_words.unwrap_or_default())
    }
}

/// The outside SAT solver of one run, and what its caller should know of it afterwards.
#[derive(Debug)]
pub struct SatSolver {
    pub program: Arc<dyn Program>,
    /// Any of these ends the run.
    pub last_word: OnceLock<LastWord>,
}

/// An answer of an outside SAT solver that is no checked model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LastWord {
    /// This cannot be checked, and is taken on trust.
    Unsatisfiable,
    GaveUp,
    /// Garbage, a crash or a false model.
    Failed(String),
    /// It was never started, through no fault of its own.
    NotRun(String),
}

impl SatSolver {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn new(program: &Arc<dyn Program>) -> Arc<Self> {
        Arc::new(Self { program: Arc::clone(program), last_word: OnceLock::new() })
    }
}
