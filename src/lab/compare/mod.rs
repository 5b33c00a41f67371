//! Runs several *contenders* (engines or outside programs) on the same board, times them and judges every answer. A
//! route is checked by walking it. An answer of `NO SOLUTION` is checked against the answers of the other contenders,
//! or by running the default engine.

mod judge;
mod measure;
mod plot;
mod scatter;
mod spreads;
mod summary;
mod sweep;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use judge::ask;
pub use measure::Measure;
pub use plot::plot;
pub use scatter::plot_scatter;
pub use spreads::plot_spreads;
pub use summary::{Standing, Summary};
pub use sweep::Combination;

use crate::argument::ReasonKind;
use crate::board::Board;
use crate::engine;
use crate::format::WriteError;
use crate::run::{Config, Engine, FinalAnswer, Options, Program, SatSolver, Stats, Stop, Verdict};

#[derive(Clone, Debug)]
pub struct Contender {
    pub name: String,
    pub method: Method,
}

/// How a contender solves a board.
#[derive(Clone, Debug)]
pub enum Method {
    /// An engine, and optionally an outside SAT solver that replaces the built-in solver, varisat.
    Engine(Config, Option<Arc<dyn Program>>),
    /// An outside program that reads a board and prints its answer, as `rooktour solve` does.
    Outside(Arc<dyn Program>),
}

impl Contender {
    /// Whether the contender's times include starting a process.
    pub fn starts_processes(&self) -> bool {
        !matches!(self.method, Method::Engine(_, None))
    }
}

/// The ways in which a contender can fail. When a failing board is shrunk to a minimal example, each smaller board must
/// cause the same kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The contender answered `NO SOLUTION` for a board that has a route.
    Refusal,
    /// The contender gave moves that are not a valid route.
    BadCircuit,
    /// The contender gave moves for a board too small to have a circuit. This is separate from `BadCircuit` because it
    /// usually comes from a different bug. If the two kinds were merged, shrinking could end at a tiny board that no
    /// longer shows the original bug.
    TooFewSquares,
    /// The program ended with this non-zero exit status. `None` means that a signal killed it.
    Crash(Option<i32>),
    /// The program's output is not an answer.
    Garbage,
    /// The program printed nothing.
    Silence,
    /// Repeated runs of the contender disagree, or an engine's result failed the engine's own check.
    Unsound,
}

/// The judged result of one contender on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttemptResult {
    /// The contender gave a route, which was checked by walking it.
    Solvable,
    Unsolvable,
    Unknown(String),
    Failed(Failure, String),
}

impl AttemptResult {
    fn of_stop(stop: Stop) -> Result<Self, CompareError> {
        match stop {
            Stop::Cancelled => Err(stop.into()),
            Stop::Fault => Ok(Self::Failed(Failure::Unsound, stop.to_string())),
            _ => Ok(Self::Unknown(stop.to_string())),
        }
    }

    /// Whether this result shows that the board has a route. This is true of `Failure::Refusal` too, because that
    /// failure is recorded only if another solver has found a route.
    fn shows_solvable(&self) -> bool {
        matches!(self, Self::Solvable | Self::Failed(Failure::Refusal, _))
    }

    pub fn is_decided(&self) -> bool {
        matches!(self, Self::Solvable | Self::Unsolvable)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Unknown(_) => "unknown",
            Self::Failed(..) => "failed",
        }
    }
}

/// The runs of one contender on one board.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub mark: AttemptResult,
    /// The time of each run, shortest first. If a run does not decide the board, no further run is made.
    pub times: Vec<Duration>,
    /// An engine's statistics, or `None` for an outside program.
    pub stats: Option<Stats>,
    /// Why there is no route, according to the engine. `None` unless an engine refuted the board.
    pub reason: Option<ReasonKind>,
    /// True if an outside program or SAT solver answered `NO SOLUTION`, and no engine has confirmed that answer.
    pub unconfirmed: bool,
}

impl Attempt {
    pub fn median(&self) -> Duration {
        (self.times[self.times.len() / 2] + self.times[(self.times.len() - 1) / 2]) / 2
    }

    /// The shortest time and the longest.
    pub fn spread(&self) -> [Duration; 2] {
        [self.times[0], self.times[self.times.len() - 1]]
    }

    pub fn remark(&self) -> &str {
        match &self.mark {
            AttemptResult::Unknown(remark) | AttemptResult::Failed(_, remark) => remark,
            _ if self.unconfirmed => "not confirmed by any engine",
            _ => "",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    #[error("cannot run the program: {0}")]
    Start(io::Error),
    #[error(transparent)]
    Board(#[from] WriteError),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Runs each contender on `board` up to `runs` times, and returns one judged attempt for each contender.
pub fn compare(
    board: &Board,
    contenders: &[Contender],
    runs: usize,
    options: &Options,
) -> Result<Vec<Attempt>, CompareError> {
    let mut attempts = Vec::new();
    for contender in contenders {
        let mut attempt = run_once(board, contender, options)?;
        while attempt.times.len() < runs && attempt.mark.is_decided() {
            let again = run_once(board, contender, options)?;
            attempt.times.extend(again.times);
            attempt.mark = match again.mark {
                other if other.is_decided() && other != attempt.mark => {
                    AttemptResult::Failed(Failure::Unsound, "its runs disagree".into())
                }
                other => other,
            };
        }
        attempt.times.sort();
        attempts.push(attempt);
    }
    judge_refusals(board, contenders, &mut attempts, options);
    Ok(attempts)
}

/// Checks the answers of `NO SOLUTION`. If a route is known, marks each such answer as a failure.
///
/// The route comes from a contender, or from an extra run of the default engine. The extra run is made only if no
/// contender found a route, and every `NO SOLUTION` came from an outside program or an outside SAT solver.
fn judge_refusals(board: &Board, contenders: &[Contender], attempts: &mut [Attempt], options: &Options) {
    let finder = attempts.iter().position(|attempt| attempt.mark == AttemptResult::Solvable);
    let mut finder = finder.map(|index| &*contenders[index].name);
    let refusals = || attempts.iter().filter(|attempt| attempt.mark == AttemptResult::Unsolvable);
    let mut unconfirmed = false;
    if finder.is_none() && refusals().count() > 0 && refusals().all(|attempt| attempt.unconfirmed) {
        match engine::solve(board, &options.clone().engine(Engine::Auto)) {
            Verdict::Solvable(_) => finder = Some(Engine::Auto.name()),
            Verdict::Unsolvable(_) => {}
            Verdict::Unknown(_) => unconfirmed = true,
        }
    }
    for attempt in attempts {
        attempt.unconfirmed &= unconfirmed;
        if let Some(finder) = finder.filter(|_| attempt.mark == AttemptResult::Unsolvable) {
            attempt.mark = AttemptResult::Failed(
                Failure::Refusal,
                format!("DISAGREEMENT: it says NO SOLUTION, but {finder} has a {}", board.goal().noun()),
            );
        }
    }
}

fn run_once(board: &Board, contender: &Contender, options: &Options) -> Result<Attempt, CompareError> {
    let (config, sat_solver) = match &contender.method {
        Method::Engine(config, sat_solver) => (*config, sat_solver.as_ref().map(SatSolver::new)),
        Method::Outside(program) => {
            let (mark, time) = ask(&**program, board, options.meter().watch())?;
            return Ok(Attempt {
                unconfirmed: mark == AttemptResult::Unsolvable,
                mark,
                times: vec![time],
                stats: None,
                reason: None,
            });
        }
    };
    let (mut options, began) = (options.clone().with_config(config), Instant::now());
    options.sat_solver.clone_from(&sat_solver);
    let (verdict, stats) = engine::solve_with_stats(board, &options);
    let (time, final_answer) = (began.elapsed(), sat_solver.as_ref().and_then(|solver| solver.final_answer.get()));
    let reason = if let Verdict::Unsolvable(reason) = &verdict { Some(reason.kind()) } else { None };
    let mark = match (verdict, final_answer) {
        (_, Some(FinalAnswer::NotRun(why))) => return Err(CompareError::Start(std::io::Error::other(why.clone()))),
        (_, Some(FinalAnswer::Failed(why))) => {
            AttemptResult::Failed(Failure::Garbage, format!("the SAT solver failed: {why}"))
        }
        (Verdict::Solvable(_), _) => AttemptResult::Solvable,
        (Verdict::Unsolvable(_), _) => AttemptResult::Unsolvable,
        (Verdict::Unknown(stop), _) => AttemptResult::of_stop(stop)?,
    };
    let unconfirmed = final_answer == Some(&FinalAnswer::Unsatisfiable);
    Ok(Attempt { mark, times: vec![time], stats: Some(stats), reason, unconfirmed })
}
