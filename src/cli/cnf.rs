//! `rooktour cnf`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use rooktour::Engine;
use rooktour::internal::study::cnf::Cnf;

use super::args::{self, TimeLimit};
use super::console::Console;
use super::input::Input;
use super::{Status, files};

/// Print one board's successor encoding and lemmas as DIMACS
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour cnf board.in --drat board.drat > board.cnf")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The engine whose lemmas are added
    #[arg(long, default_value = "auto", value_parser = args::engine())]
    engine: Engine,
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
    let mut boards = args.input.boards(console);
    let (number, entry) = boards.next().context("cnf takes one board, and the input has none")??;
    if boards.next().transpose()?.is_some() {
        bail!("cnf takes one board, and the input has more");
    }
    let options = args.limit.options(console).engine(args.engine);
    let cnf = match Cnf::new(&entry.board, &options, !args.no_lemmas) {
        Ok(cnf) => cnf,
        Err(stop) => return console.undecided(number, stop),
    };
    console.print(|out| cnf.write(out))?;
    let Some(path) = &args.drat else { return Ok(Status::Answered) };
    match cnf.refute(&options) {
        Ok(Some(proof)) => {
            files::write(path, console, |out| out.write_all(proof.as_bytes())).map(|()| Status::Answered)
        }
        Ok(None) => {
            console.warn("the formula is satisfiable, so there is no refutation and no file is written");
            Ok(Status::Wrong)
        }
        Err(stop) => console.undecided(number, stop),
    }
}
