//! `rooktour shrink`.

use std::time::Duration;

use crate::board::Board;
use crate::cli::args::{self, Jobs, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::printer::{Output, Printer};
use crate::cli::{Status, batch, question};
use crate::format::Entry;
use crate::lab::shrink::{Shrinking, Shrunk, shrink, shrink_failure};
use crate::run::Shell;
use crate::text::printable;
use anyhow::{Context, Result};

/// Cut boards down while they stay unsolvable for as deep a reason, or while a program fails on them
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour shrink hard.in --to grid")]
#[command(mut_args = question::hidden)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Cut down for as long as this shell command fails in the same way: a wrong verdict, a bad circuit or a crash
    #[arg(long = "with", value_name = "COMMAND", value_parser = command)]
    program: Option<String>,
    /// The time for each run of COMMAND [default: 10 for the first; then 1 more than three times what that took]
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, requires = "program")]
    run_timeout: Option<Duration>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    jobs: Jobs,
}

/// A shell would take the `NAME=COMMAND` of `compare` for an assignment, and run nothing.
fn command(text: &str) -> Result<String, &'static str> {
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    match text.trim().split_once('=') {
        Some((name, rest)) if is_name(name) && !rest.contains(' ') => Err("give the command alone, without NAME="),
        _ => args::command(text),
    }
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let (options, program) = (args.limit.options(console), args.program.as_deref().map(Shell::new));
    let (is_sound, none_is_faulty) = match program {
        Some(_) => ("is answered rightly", "the program fails on no board"),
        None => ("has a circuit", "no board is unsolvable"),
    };
    let work = |number, Entry { board, .. }| {
        let shrinking = match &program {
            Some(program) => shrink_failure(&board, program, args.run_timeout, &options),
            None => Ok(shrink(&board, &options).unwrap_or_else(|stop| Shrinking::Undecided(stop.to_string()))),
        };
        Ok((size(&board), shrinking.with_context(|| format!("board {number}"))?))
    };
    let (mut printer, mut any_sound, mut any_shrunk) = (Printer::new(args.output.to, console), false, false);
    let mut boards = args.input.boards(console).circuits_only("shrink")?;
    let status = batch::in_order(&mut boards, args.jobs, work, |number, (before, shrinking)| match shrinking {
        Shrinking::Done(Shrunk { board, remark, stopped }) => {
            any_shrunk = true;
            if program.is_some() {
                printer.warn_of_lost_start(number, &board);
            }
            printer.print(&board, None).with_context(|| format!("board {number}"))?;
            console.note(&format!("board {number}: from {before} to {}; {}\n", size(&board), printable(&remark)));
            let Some(stop) = stopped else { return Ok(Status::Answered) };
            console.undecided(number, format_args!("{stop}, so it may shrink further"))
        }
        Shrinking::Undecided(why) => console.undecided(number, why),
        Shrinking::NoFault => {
            any_sound = true;
            console.note(&format!("board {number}: {is_sound}, and is left out\n"));
            Ok(Status::Answered)
        }
    })?;
    if any_shrunk {
        printer.finish()?;
    } else if any_sound && status == Status::Answered {
        console.warn(format_args!("{none_is_faulty}, so there is nothing to shrink"));
        return Ok(Status::Wrong);
    }
    Ok(status)
}

fn size(board: &Board) -> String {
    format!("{}x{} with {} open", board.rows(), board.cols(), board.open_count())
}
