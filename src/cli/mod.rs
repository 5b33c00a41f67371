//! The command line: one folder for each group of the help, and in it one file a command. Here are
//! the choice among them and the exit status.

mod advice;
mod args;
mod batch;
mod console;
mod files;
mod help;
mod input;
mod making;
mod printer;
mod report;
mod solving;
mod studying;
mod understanding;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{FromArgMatches, Parser};

use console::Console;

/// Finds a rook circuit on a board with blocked squares, or explains and proves that there is none
#[derive(Parser)]
#[command(name = "rooktour", version)]
enum Command {
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Understanding(understanding::Command),
    #[command(flatten)]
    Studying(studying::Command),
    #[command(flatten)]
    Making(making::Command),
    #[command(flatten)]
    SetUp(help::Command),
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

/// Runs the `rooktour` command. It is there for `main.rs`, and is no part of the interface.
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
            console.warn(format_args!("{}", advice::message(&error)));
            BAD_INPUT
        }
    })
}

fn run(command: Command, console: &'static Console) -> Result<Status> {
    match command {
        Command::Solving(command) => command.run(console),
        Command::Understanding(command) => command.run(console),
        Command::Studying(command) => command.run(console),
        Command::Making(command) => command.run(console),
        Command::SetUp(command) => command.run(console),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
