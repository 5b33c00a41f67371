//! `rooktour cnf`: prints one board's SAT encoding as DIMACS, and can write a DRAT refutation of that formula. The
//! formula also includes *lemmas*: constraints that an engine learns while it solves the board, such as
//! subtour-elimination cuts.

use std::path::PathBuf;
use std::time::Instant;

use crate::cli::args::{self, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::{Status, files};
use crate::proof::{Cnf, EngineEnding};
use crate::run::{Config, Engine, Options};
use anyhow::{Result, bail};

/// Print one board's SAT encoding as DIMACS
///
/// The formula gives each open square one successor and one predecessor, so a model is a cycle cover (2-factor):
/// disjoint cycles that together visit every open square. A cycle that misses some squares is a subtour. The formula
/// also has the lemmas (added clauses) that an engine learns to rule out subtours. With --engine sat-eager, the
/// encoding itself forbids all subtours, so every model is a route.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour cnf board.in --drat board.drat > board.cnf")]
pub struct Args {
    /// The engine whose lemmas are added
    ///
    /// The backtracker learns no lemmas. Neither does sat-eager, whose encoding already forbids all subtours.
    #[arg(long, default_value = "auto", value_parser = args::config())]
    engine: Config,
    /// Add no lemmas; a model may then contain subtours
    #[arg(long)]
    no_lemmas: bool,
    /// Add only the lemmas learned in the first N rounds of the SAT loop
    #[arg(long, value_name = "N", conflicts_with = "no_lemmas")]
    rounds: Option<u64>,
    /// Write a DRAT refutation of the formula to this file
    #[arg(long, value_name = "FILE")]
    drat: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.drat.as_deref())?;
    let mut boards = args.input.boards(console);
    let Some((number, entry)) = boards.next().transpose()? else { return Ok(Status::Answered) };
    if boards.next().transpose()?.is_some() {
        bail!("cnf takes one board, and the input has more");
    }
    let (options, began) = (args.limit.options(console).with_config(args.engine), Instant::now());
    let engine = args.engine.engine;
    let idle = [
        (args.rounds.is_some() && matches!(engine, Engine::SatEager | Engine::Backtrack), "--rounds"),
        (args.no_lemmas && engine == Engine::SatEager, "--no-lemmas"),
    ];
    args::warn_of_idle(&idle, &format!("on {}, which learns no lemmas", engine.name()), console);
    let rounds = if args.no_lemmas { 0 } else { args.rounds.unwrap_or(u64::MAX) };
    let cnf = match Cnf::new(&entry.board, &options, rounds) {
        Ok(cnf) => cnf,
        Err(stop) => return console.undecided(number, stop),
    };
    // One time limit covers both building the formula and refuting it. The remaining time is measured before the
    // formula is printed, so that time spent waiting on standard output is not charged.
    let time_left = args.limit.timeout.map(|limit| limit.saturating_sub(began.elapsed()));
    console.print(|out| cnf.write(out))?;
    let route = entry.board.goal().noun();
    let cover = if entry.board.goal().is_tour() { "a path and some loops" } else { "several separate loops" };
    if cnf.assumes_verdict() {
        console.warn(
            "the lemma from Grinberg's theorem is encoded as the constant `false`, so a proof checker must take it on \
             trust; use `rooktour prove` for a checkable proof, or --engine sat for a formula without this lemma",
        );
    }
    if let Some(number) = cnf.contradiction {
        console.warn(format_args!(
            "warning: lemma {number} alone is a contradiction, so this formula is trivial; for a hard formula, leave \
             the lemmas out with --no-lemmas, or use --engine sat-eager, which needs no lemmas"
        ));
    }
    if cnf.is_relaxed {
        console.warn(format_args!(
            "warning: a model of this formula may be {cover}, and need not be a {route}; use --engine sat-eager to \
             make every model a {route}, or `rooktour solve --sat-solver COMMAND` to use your solver in the SAT loop"
        ));
    }
    if let Some(EngineEnding::Stopped(stop)) = cnf.ending {
        return console.undecided(number, format_args!("{stop}; the formula has only the lemmas learned so far"));
    }
    let Some(path) = &args.drat else { return Ok(Status::Answered) };
    match cnf.refute(&time_left.into_iter().fold(options, Options::timeout)) {
        Ok(Some(proof)) => {
            files::write(path, console, |out| out.write_all(proof.as_bytes())).map(|()| Status::Answered)
        }
        Ok(None) => {
            let why = match cnf.ending {
                Some(EngineEnding::Solved) => format!("the board has a {route}"),
                None if engine == Engine::SatEager => format!("the board has a {route}"),
                Some(EngineEnding::LastRound) => "--rounds allows too few lemmas to refute the board".into(),
                Some(EngineEnding::Exhausted) => "the engine's refutation could not be written as lemmas".into(),
                _ => format!("it has no lemmas, and the board can be covered by {cover}"),
            };
            console.warn(format_args!("the formula is satisfiable, since {why}; no refutation is written"));
            Ok(Status::Wrong)
        }
        Err(stop) => console.undecided(number, stop),
    }
}
