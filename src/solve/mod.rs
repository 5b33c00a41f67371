//! The engines, and the one door to them.

pub(crate) mod auto;
pub(crate) mod backtrack;
mod branching;
mod compass;
pub(crate) mod cover;
mod crossings;
mod enumerate;
mod faces;
pub(crate) mod flow;
mod greedy;
mod guided;
mod join;
pub(crate) mod lemma;
mod loops;
mod merge;
pub(crate) mod meter;
mod partition;
pub(crate) mod reason;
pub(crate) mod run;
pub(crate) mod sat;
mod search;
mod sweep;
mod vary;
mod window;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use lemma::Lemma;
pub use meter::Stop;
pub use reason::{Reason, ReasonKind};
pub use run::{Round, Stage, Stats, Tracer};

use crate::board::{Board, Circuit, Direction};
use meter::{Meter, Watch};
use reason::Cause;
use run::Run;
use sat::Style;

/// A method of solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Counting by maximum flow, loop merging and a guided SAT loop, with [`Engine::Sat`] as the
    /// last stage.
    #[default]
    Auto,
    /// The SAT loop with cut clauses, loop merging and inside/outside variables.
    Sat,
    /// The textbook SAT loop, which forbids each subtour as found.
    SatPlain,
    /// Backtracking with propagation, and neither SAT nor flow.
    Backtrack,
}

/// Every engine.
pub const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Sat, Engine::SatPlain, Engine::Backtrack];

impl Engine {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["auto", "sat", "sat-plain", "backtrack"][self as usize]
    }
}

/// How to solve. The default is [`Engine::Auto`] with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    engine: Engine,
    timeout: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    seed: Option<u64>,
    step_limit: Option<u64>,
}

impl Options {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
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

    /// Gives up after this much counted work.
    pub(crate) fn step_limit(self, steps: u64) -> Self {
        Self { step_limit: Some(steps), ..self }
    }

    pub(crate) fn chosen_engine(&self) -> Engine {
        self.engine
    }

    /// Starts the clock for one board.
    pub(crate) fn meter(&self) -> Meter {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Meter::new(Watch { deadline, cancel: self.cancel.clone() }, self.step_limit.unwrap_or(u64::MAX))
    }

    pub(crate) fn begin(&self) -> Run<'static> {
        Run::new(self.meter(), None)
    }
}

/// The answer for a board.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// Here is a circuit, which has been walked.
    Solvable(Circuit),
    /// There is no circuit.
    Unsolvable(Reason),
    /// The engine stopped before it knew.
    Unknown(Stop),
}

/// Finds a circuit of `board` or shows that there is none. The same board and options always give
/// the same circuit.
pub fn solve(board: &Board, options: &Options) -> Verdict {
    solve_with_stats(board, options).0
}

/// Like [`solve`], but also says what the run cost.
pub fn solve_with_stats(board: &Board, options: &Options) -> (Verdict, Stats) {
    let mut run = options.begin();
    (verdict(board, options, &mut run), run.finish())
}

/// Gives `answer` the verdict for a board, then further circuits up to `wanted` in all, until it
/// breaks off. If the work is stopped before that, the last verdict is unknown.
pub fn solve_all(
    board: &Board,
    options: &Options,
    wanted: u64,
    tracer: Option<Tracer>,
    mut answer: impl FnMut(&Verdict) -> ControlFlow<()>,
) -> Stats {
    let mut run = Run::new(options.meter(), tracer);
    let verdict = verdict(board, options, &mut run);
    let mut still_wanted = wanted;
    let mut give = |verdict: &Verdict| {
        answer(verdict)?;
        still_wanted = still_wanted.saturating_sub(1);
        if still_wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if give(&verdict).is_continue()
        && let Verdict::Solvable(first) = &verdict
        && let Err(stop) = enumerate::others(board, first, &mut run, |circuit| give(&Verdict::Solvable(circuit)))
    {
        _ = give(&Verdict::Unknown(stop));
    }
    run.finish()
}

/// Every circuit that the backtracker's principles leave standing.
pub fn all_by_backtracking(board: &Board, options: &Options) -> Result<Vec<Circuit>, Stop> {
    backtrack::circuits(board, usize::MAX, &mut options.meter())
}

fn verdict(board: &Board, options: &Options, run: &mut Run) -> Verdict {
    match (decide(board, options.engine, run), options.seed) {
        (Ok(Ok(circuit)), Some(seed)) => {
            vary::vary(board, &circuit, seed, run).map_or_else(Verdict::Unknown, Verdict::Solvable)
        }
        (Ok(Ok(circuit)), None) => Verdict::Solvable(circuit),
        (Ok(Err(reason)), _) => Verdict::Unsolvable(reason),
        (Err(stop), _) => Verdict::Unknown(stop),
    }
}

/// What an engine concludes: moves that are yet to be walked, or why there are none.
type Decision = Result<Vec<Direction>, Cause>;

/// Runs an engine as part of some larger work.
pub(crate) fn decide(board: &Board, engine: Engine, run: &mut Run) -> Result<Result<Circuit, Reason>, Stop> {
    run.forget_lemmas();
    let sat_loop = |style, run: &mut Run| sat::solve(board, style, None, u64::MAX, run)?.ok_or(Stop::OutOfWork);
    let decision = match engine {
        _ if board.open_count() < 4 => Err(Cause::TooFewSquares),
        Engine::Auto => auto::solve(board, run)?,
        Engine::Sat => sat_loop(Style::Strong, run)?,
        Engine::SatPlain => sat_loop(Style::Plain, run)?,
        Engine::Backtrack => backtrack::solve(board, run)?,
    };
    match decision {
        Ok(moves) => Circuit::new(board, moves).map(Ok).map_err(|_| Stop::Fault),
        Err(cause) => Ok(Err(cause.into())),
    }
}
