//! The command line: one file a command, and here the choice among them and the exit status.

mod args;
mod batch;
mod check;
mod cnf;
mod compare;
mod console;
mod convert;
mod count;
mod draw;
mod explain;
mod files;
mod generate;
mod help;
mod hunt;
mod input;
mod maze;
mod prove;
mod report;
mod shrink;
mod solve;
mod verify;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{FromArgMatches, Parser};

use console::Console;

/// Finds a rook circuit on a board with blocked squares, or explains and proves that there is none
#[derive(Parser)]
#[command(name = "rooktour", version)]
enum Command {
    Solve(solve::Args),
    Maze(maze::Args),
    Check(check::Args),
    Count(count::Args),
    Explain(explain::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Cnf(cnf::Args),
    Compare(compare::Args),
    Hunt(hunt::Args),
    Shrink(shrink::Args),
    Generate(generate::Args),
    Convert(convert::Args),
    Draw(draw::Args),
    Completions(help::CompletionsArgs),
    Man(help::ManArgs),
}

/// How a command that ran to its end went. Where several apply, the later one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Answered,
    Undecided,
    Wrong,
}

impl Status {
    fn raise(&mut self, other: Self) {
        *self = other.max(*self);
    }
}

const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

pub fn main() -> ExitCode {
    let command = Command::from_arg_matches(&help::command().get_matches()).unwrap_or_else(|error| error.exit());
    let console = Console::start();
    let outcome = run(command, console);
    // A reader that left after the work was done does not change what the work found.
    let flushed = console.finish().or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) });
    ExitCode::from(match outcome.and_then(|status| flushed.map(|()| status)) {
        _ if console.is_interrupted() => INTERRUPTED,
        Ok(Status::Answered) => 0,
        Ok(Status::Wrong) => 1,
        Ok(Status::Undecided) => 3,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            console.warn(format_args!("{error:#}"));
            BAD_INPUT
        }
    })
}

fn run(command: Command, console: &'static Console) -> Result<Status> {
    match command {
        Command::Solve(args) => solve::run(&args, console),
        Command::Maze(args) => maze::run(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Count(args) => count::run(&args, console),
        Command::Explain(args) => explain::run(&args, console),
        Command::Prove(args) => prove::run(&args, console),
        Command::Verify(args) => verify::run(&args, console),
        Command::Cnf(args) => cnf::run(&args, console),
        Command::Compare(args) => compare::run(&args, console),
        Command::Hunt(args) => hunt::run(&args, console),
        Command::Shrink(args) => shrink::run(&args, console),
        Command::Generate(args) => generate::run(&args, console),
        Command::Convert(args) => convert::run(&args, console),
        Command::Draw(args) => draw::run(&args, console),
        Command::Completions(args) => help::completions(&args, console),
        Command::Man(args) => help::man(&args, console),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
