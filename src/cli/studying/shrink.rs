//! `rooktour shrink`: reduces each board to a locally minimal board that still has a chosen property. There are three
//! choices: the board is unsolvable, the board is hard for an engine, or the board makes another program fail or run
//! slowly.

use std::time::Duration;

use crate::board::Board;
use crate::cli::args::{self, Jobs, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::printer::{Printer, fitting};
use crate::cli::{Status, batch, question};
use crate::format::{Entry, Format};
use crate::lab::shrink::{Shrinking, Shrunk, shrink, shrink_failure, shrink_slow, shrink_work};
use crate::run::{Config, Shell, Stop};
use crate::text::printable;
use anyhow::{Context, Result};

/// Reduce a board to a small one that is still unsolvable or hard
///
/// The command deletes rows and columns, and blocks squares. By default, the smaller board is still unsolvable, and its
/// reason is no simpler than the original board's. For example, a dead end is a simpler reason than a search. So a
/// board that needs a search is never reduced to a board with a dead end.
///
/// If you name an engine with --against, the smaller board is still hard for that engine. If you name a program with
/// --with, the smaller board still makes that program fail or run slowly.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour shrink hard.in --to grid")]
#[command(mut_args = question::lines_hidden)]
pub struct Args {
    /// Keep the board hard for this engine
    ///
    /// The board may be solvable or not. The smaller board has the same verdict, and the engine still needs at least
    /// --min-steps steps to decide it. A step is a unit of work, about one visit to a square.
    #[arg(long, value_name = "ENGINE", value_parser = args::config(), conflicts_with = "program")]
    against: Option<Config>,
    /// The fewest steps that ENGINE must take on the smaller board
    ///
    /// If ENGINE takes S steps on the original board, the default is min(S / 2, 10 million).
    #[arg(long, value_name = "N", value_parser = args::positive, requires = "against", conflicts_with = "program")]
    min_steps: Option<u64>,
    /// Require this shell command to fail in the same way on the smaller board
    ///
    /// A failure is, for example, a wrong verdict, an invalid circuit or a crash.
    #[arg(long = "with", value_name = "COMMAND", value_parser = command)]
    program: Option<String>,
    /// Require COMMAND to take longer than this on the smaller board, whatever it answers
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, requires = "program")]
    #[arg(conflicts_with_all = ["run_timeout", "against"])]
    slower_than: Option<Duration>,
    /// The time limit for each run of COMMAND
    ///
    /// By default, the first run gets 10 seconds. If it takes T seconds, each later run gets 1 + 3T seconds.
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds, requires = "program", conflicts_with = "against")]
    #[arg(hide_short_help = true)]
    run_timeout: Option<Duration>,
    /// The format to write
    ///
    /// The default is `contest`. If that format cannot record the board's walls or the ends of its tour, the default is
    /// `drawn` or `grid`.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

/// Parses the value of `--with`. The `compare` command accepts the form `NAME=COMMAND`, but `shrink` does not. That
/// form is refused here, because the shell would take it for a variable assignment and run nothing.
fn command(text: &str) -> Result<String, &'static str> {
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    match text.trim().split_once('=') {
        Some((name, rest)) if is_name(name) && !rest.contains(' ') => Err("give the command alone, without NAME="),
        _ => args::command(text),
    }
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let (options, program) = (args.limit.options(console), args.program.as_deref().map(Shell::new));
    let why_none = match (&program, args.slower_than, args.against) {
        (Some(_), Some(_), _) => "no board makes the program slow enough",
        (Some(_), None, _) => "no board makes the program fail",
        (None, _, Some(_)) => "no board is hard enough for the engine",
        (None, _, None) => "every board has a route",
    };
    let work = |number, Entry { board, .. }| {
        let undecided = |stop: Stop| Shrinking::Undecided(stop.to_string());
        let shrinking = match (&program, args.slower_than, args.against) {
            (Some(program), Some(limit), _) => shrink_slow(&board, program, limit, &options),
            (Some(program), None, _) => shrink_failure(&board, program, args.run_timeout, &options),
            (None, _, Some(engine)) => {
                Ok(shrink_work(&board, engine, args.min_steps, &options).unwrap_or_else(undecided))
            }
            (None, _, None) => Ok(shrink(&board, &options).unwrap_or_else(undecided)),
        };
        Ok((size(&board), shrinking.with_context(|| format!("board {number}"))?))
    };
    let (mut printer, mut any_left_out) = (None, false);
    let boards = args.input.boards(console);
    let mut boards =
        if program.is_some() { boards.circuits_only("shrink --with") } else { boards.without_lines("shrink") }?;
    let status = batch::in_order(&mut boards, args.jobs, work, |number, (before, shrinking)| match shrinking {
        Shrinking::Done(Shrunk { board, remark, stopped }) => {
            let printer = printer.get_or_insert_with(|| Printer::new(args.to.unwrap_or(fitting(&board)), console));
            printer.warn_of_lost_goal(number, &board);
            if program.is_some() || args.against.is_some() || !board.goal().has_any_start() && board.goal().is_tour() {
                printer.warn_of_lost_start(number, &board);
            }
            printer.print(&board, None).with_context(|| format!("board {number}"))?;
            console.note(&format!("board {number}: from {before} to {}; {}\n", size(&board), printable(&remark)));
            let Some(stop) = stopped else { return Ok(Status::Answered) };
            console.undecided(number, format_args!("{stop}, so the result might not be minimal"))
        }
        Shrinking::Undecided(why) => console.undecided(number, why),
        Shrinking::LeftOut(why) => {
            any_left_out = true;
            console.note(&format!("board {number}: {why}, so it is left out of the output\n"));
            Ok(Status::Answered)
        }
    })?;
    if let Some(printer) = printer {
        printer.finish()?;
    } else if any_left_out && status == Status::Answered {
        console.warn(format_args!("there is nothing to shrink in this input: {why_none}"));
        return Ok(Status::Wrong);
    }
    Ok(status)
}

fn size(board: &Board) -> String {
    format!("{}x{} with {} open", board.rows(), board.cols(), board.open_count())
}
