//! Engines and outside programs side by side, with every answer judged.

mod outside;
mod summary;

use std::io;
use std::time::{Duration, Instant};

pub use summary::Summary;

use crate::board::Board;
use crate::engine;
use crate::format::{self, AnswerReader, Claim, Format, Mistake, WriteError};
use crate::run::{Config, Engine, Options, Stats, Stop, Verdict};
use crate::text::{Lines, quoted};

#[derive(Clone, Debug)]
pub enum Contender {
    Engine {
        name: String,
        config: Config,
    },
    /// A shell command that speaks the contest format.
    Outside {
        name: String,
        command: String,
    },
}

impl Contender {
    pub fn name(&self) -> &str {
        match self {
            Self::Engine { name, .. } | Self::Outside { name, .. } => name,
        }
    }
}

/// What became of one contender on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Its circuit was walked.
    Solvable,
    Unsolvable,
    Unknown(String),
    /// A wrong answer, garbage or a crash.
    Failed(String),
}

impl Mark {
    pub fn is_decided(&self) -> bool {
        matches!(self, Self::Solvable | Self::Unsolvable)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Unknown(_) => "unknown",
            Self::Failed(_) => "failed",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub mark: Mark,
    /// One for each run, shortest first. A run that does not decide is the last.
    pub times: Vec<Duration>,
    /// For an engine.
    pub stats: Option<Stats>,
    /// An outside `NO SOLUTION` that no engine could judge in time.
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
            Mark::Unknown(remark) | Mark::Failed(remark) => remark,
            _ if self.unconfirmed => "not confirmed by any engine",
            _ => "",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    #[error("cannot run {0}: {1}")]
    Start(String, io::Error),
    #[error(transparent)]
    Board(#[from] WriteError),
    #[error("interrupted")]
    Cancelled,
}

/// One attempt for each contender, each the result of up to `runs` runs.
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
                other if other.is_decided() && other != attempt.mark => Mark::Failed("its runs disagree".into()),
                other => other,
            };
        }
        attempt.times.sort();
        attempts.push(attempt);
    }
    judge_refusals(board, contenders, &mut attempts, options);
    Ok(attempts)
}

/// A `NO SOLUTION` is wrong if anyone has a circuit. If only outside programs have decided the
/// board, the default engine is asked as a referee.
fn judge_refusals(board: &Board, contenders: &[Contender], attempts: &mut [Attempt], options: &Options) {
    let finder = attempts.iter().position(|attempt| attempt.mark == Mark::Solvable);
    let mut finder = finder.map(|index| contenders[index].name());
    let refusals = || attempts.iter().filter(|attempt| attempt.mark == Mark::Unsolvable);
    let mut unconfirmed = false;
    if finder.is_none() && refusals().count() > 0 && refusals().all(|attempt| attempt.stats.is_none()) {
        match engine::solve(board, &options.clone().engine(Engine::Auto)) {
            Verdict::Solvable(_) => finder = Some(Engine::Auto.name()),
            Verdict::Unsolvable(_) => {}
            Verdict::Unknown(_) => unconfirmed = true,
        }
    }
    for attempt in attempts.iter_mut().filter(|attempt| attempt.mark == Mark::Unsolvable) {
        attempt.unconfirmed = unconfirmed;
        if let Some(finder) = finder {
            attempt.mark = Mark::Failed(format!("DISAGREEMENT: it says NO SOLUTION, but {finder} has a circuit"));
        }
    }
}

fn run_once(board: &Board, contender: &Contender, options: &Options) -> Result<Attempt, CompareError> {
    let stopped = |stop| match stop {
        Stop::Cancelled => Err(CompareError::Cancelled),
        Stop::Fault => Ok(Mark::Failed(stop.to_string())),
        _ => Ok(Mark::Unknown(stop.to_string())),
    };
    let began = Instant::now();
    let (mark, time, stats) = match contender {
        Contender::Engine { config, .. } => {
            let (verdict, stats) = engine::solve_with_stats(board, &options.clone().with_config(*config));
            let time = began.elapsed();
            let mark = match verdict {
                Verdict::Solvable(_) => Mark::Solvable,
                Verdict::Unsolvable(_) => Mark::Unsolvable,
                Verdict::Unknown(stop) => stopped(stop)?,
            };
            (mark, time, Some(stats))
        }
        Contender::Outside { name, command } => {
            let mut input = Vec::new();
            format::write_boards(&mut input, [board], Format::Contest)?;
            let most_output = 4 * board.area() as u64 + (1 << 16);
            let run = outside::run(command, &input, most_output, options.meter().watch());
            match run.map_err(|error| CompareError::Start(name.clone(), error))? {
                Ok(ended) => (judge(board, &ended), ended.time, None),
                Err(stop) => (stopped(stop)?, began.elapsed(), None),
            }
        }
    };
    Ok(Attempt { mark, times: vec![time], stats, unconfirmed: false })
}

fn judge(board: &Board, ended: &outside::Ended) -> Mark {
    let read = Lines::from_bytes("output", &ended.stdout[..]).and_then(|lines| {
        let mut answers = AnswerReader::new(lines);
        Ok((answers.next_claim(board)?, answers.has_more()?))
    });
    let stderr = String::from_utf8_lossy(&ended.stderr);
    let last_words =
        stderr.trim().lines().next_back().map(|line| format!(", saying {}", quoted(line))).unwrap_or_default();
    match read {
        Ok((Some(Claim::Unknown), false)) => Mark::Unknown("it gave up".into()),
        _ if !ended.status.success() => Mark::Failed(format!("crashed ({}){last_words}", ended.status)),
        Ok((Some(Claim::Wrong(mistake @ Mistake::Garbage(_))), _)) => Mark::Failed(format!("garbage: {mistake}")),
        Ok((Some(Claim::Wrong(mistake)), _)) => Mark::Failed(format!("wrong answer: {mistake}")),
        Ok((Some(Claim::Circuit(_)), false)) => Mark::Solvable,
        Ok((Some(Claim::NoSolution), false)) => Mark::Unsolvable,
        Ok((Some(_), true)) => Mark::Failed("garbage: more output follows its answer".into()),
        Ok((None, _)) => Mark::Failed("no answer: it printed nothing".into()),
        Err(error) => Mark::Failed(format!("garbage: {error}")),
    }
}
