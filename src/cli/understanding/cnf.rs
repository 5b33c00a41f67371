//! `rooktour cnf`.

use std::path::PathBuf;
use std::time::Instant;

use crate::cli::args::{self, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::{Status, files};
use crate::proof::Cnf;
use crate::run::{Config, Engine, Options};
use anyhow::{Result, bail};

/// Print one board's successor encoding and lemmas as DIMACS
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour cnf board.in --drat board.drat > board.cnf")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The engine whose lemmas are added; the backtracker has none
    #[arg(long, default_value = "auto", value_parser = args::config())]
    engine: Config,
    /// Leave the lemmas out; the formula then asks only for a cover by loops
    #[arg(long)]
    no_lemmas: bool,
    /// Write the formula's refutation here, as DRAT
    #[arg(long, value_name = "FILE")]
    drat: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.drat.as_deref())?;
    let mut boards = args.input.boards(console);
    let Some((number, entry)) = boards.next().transpose()? else { return Ok(Status::Answered) };
    if boards.next().transpose()?.is_some() {
        bail!("cnf takes one board, and the input has more");
    }
    let (options, began) = (args.limit.options(console).with_config(args.engine), Instant::now());
    let cnf = match Cnf::new(&entry.board, &options, !args.no_lemmas) {
        Ok(cnf) => cnf,
        Err(stop) => return console.undecided(number, stop),
    };
    // The formula and its refutation share the time limit, but a slow reader uses none of it.
    let time_left = args.limit.timeout.map(|limit| limit.saturating_sub(began.elapsed()));
    console.print(|out| cnf.write(out))?;
    let route = entry.board.goal().noun();
    let cover = if entry.board.goal().is_tour() { "a path and some loops" } else { "several separate loops" };
    if cnf.assumes_verdict() {
        console.warn("the face-parity lemma is written as a bare contradiction, which a SAT checker must take on trust; `rooktour prove` makes a proof that can be checked, and --engine sat gives only lemmas that are encoded");
    }
    if cnf.is_relaxed {
        console.warn(format_args!("warning: a model of this formula may be {cover}, and need not be a {route}; `rooktour solve --sat-solver COMMAND` adds clauses until it is one"));
    }
    let Some(path) = &args.drat else { return Ok(Status::Answered) };
    match cnf.refute(&time_left.into_iter().fold(options, Options::timeout)) {
        Ok(Some(proof)) => {
            files::write(path, console, |out| out.write_all(proof.as_bytes())).map(|()| Status::Answered)
        }
        Ok(None) => {
            let bare = args.no_lemmas || args.engine.engine == Engine::Backtrack;
            let why = if bare {
                format!("it has no lemmas, and {cover} can cover the board")
            } else {
                format!("the board has a {route}")
            };
            console.warn(format_args!("the formula is satisfiable, since {why}; no refutation is written"));
            Ok(Status::Wrong)
        }
        Err(stop) => console.undecided(number, stop),
    }
}
