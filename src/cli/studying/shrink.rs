//! `rooktour shrink`.

use std::time::Duration;

use crate::board::Board;
use crate::cli::args::{self, Jobs, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::printer::{Output, Printer};
use crate::cli::{Status, batch, question};
use crate::format::Entry;
use crate::lab::shrink::{Counterexample, Shrunk, Trial, shrink, shrink_failure};
use crate::run::{Options, Shell, Stop};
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

/// Prints the boards that have been cut down.
struct Report<'a> {
    printer: Printer<'a>,
    console: &'a Console,
    is_begun: bool,
}

impl Report<'_> {
    fn add(&mut self, number: usize, [before, after]: [&Board; 2], why: &str, stopped: Option<Stop>) -> Result<Status> {
        let size = |board: &Board| format!("{}x{} with {} open", board.rows(), board.cols(), board.open_count());
        self.is_begun = true;
        self.printer.print(after, None).with_context(|| format!("board {number}"))?;
        self.console.note(&format!("board {number}: from {} to {}; {}\n", size(before), size(after), printable(why)));
        stopped.map_or(Ok(Status::Answered), |stop| {
            self.console.undecided(number, format_args!("{stop}, so it may shrink further"))
        })
    }
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let options = args.limit.options(console);
    let mut report = Report { printer: Printer::new(args.output.to, console), console, is_begun: false };
    let status = match &args.program {
        Some(command) => args.shrink_failures(&Shell::new(command), &options, &mut report, console)?,
        None => batch::unsolvable_in_order(
            &mut args.input.boards(console).circuits_only("shrink")?,
            args.jobs,
            "shrink",
            |board| shrink(board, &options),
            |number, before, Shrunk { board, kind, stopped }| {
                report.add(number, [before, &board], &format!("reason: {}", kind.name()), stopped)
            },
        )?,
    };
    if report.is_begun {
        report.printer.finish()?;
    }
    Ok(status)
}

impl Args {
    fn shrink_failures(
        &self,
        program: &Shell,
        options: &Options,
        report: &mut Report,
        console: &'static Console,
    ) -> Result<Status> {
        let mut any_right = false;
        let mut boards = self.input.boards(console).circuits_only("shrink")?;
        let work = |number, entry: Entry| {
            let trial = shrink_failure(&entry.board, program, self.run_timeout, options);
            Ok((trial.with_context(|| format!("board {number}"))?, entry))
        };
        let status = batch::in_order(&mut boards, self.jobs, work, |number, (trial, entry)| match trial {
            Trial::Wrong(Counterexample { board, remark, stopped }) => {
                report.printer.warn_of_lost_start(number, &board);
                report.add(number, [&entry.board, &board], &remark, stopped)
            }
            Trial::Undecided(why) => console.undecided(number, why),
            Trial::Right => {
                any_right = true;
                console.note(&format!("board {number}: is answered rightly, and is left out\n"));
                Ok(Status::Answered)
            }
        })?;
        if any_right && !report.is_begun && status == Status::Answered {
            console.warn("the program fails on no board, so there is nothing to shrink");
            return Ok(Status::Wrong);
        }
        Ok(status)
    }
}
