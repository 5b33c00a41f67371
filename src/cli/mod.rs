//! The command line: one folder for each group of the help, and in it one file a command. Here are
//! the choice among them and the exit status.

mod advice;
mod args;
mod batch;
mod boards;
mod console;
mod family;
mod files;
mod help;
mod identity;
mod input;
mod making;
mod printer;
mod question;
mod signals;
mod solving;
mod source;
mod studying;
mod understanding;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ContextValue;
use clap::{FromArgMatches, Parser};

use crate::text::printable;
use console::Console;

/// Finds a rook circuit or tour on a board with blocked squares, or explains and proves that there is none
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

/// Runs the `rooktour` command. It is there for `main.rs`, and is no part of the interface.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    if crate::run::serve_as_keeper() {
        return ExitCode::SUCCESS;
    }
    let command = match help::command().try_get_matches().and_then(|matches| Command::from_arg_matches(&matches)) {
        Ok(command) => command,
        Err(error) => return show_usage(error),
    };
    let console = Console::start();
    let outcome = run(command, console);
    // A reader that left after the work was done does not change what the work found.
    let flushed = console.finish().or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) });
    console.signals.obey();
    let outcome = outcome.or_else(|error| match is_closed_pipe(&error) {
        true => Ok(console.if_cut_short(Status::Answered)),
        false => Err(error),
    });
    ExitCode::from(match outcome.and_then(|status| flushed.map(|()| status)) {
        Ok(Status::Answered) => 0,
        Ok(Status::Wrong) => 1,
        Ok(Status::Undecided) => 3,
        Err(error) => {
            console.warn(advice::message(&error));
            BAD_INPUT
        }
    })
}

/// Prints the help, the version or what is wrong with the arguments.
fn show_usage(mut error: clap::Error) -> ExitCode {
    let echoed = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if printable(text) != *text => Some((kind, printable(text))),
        _ => None,
    });
    for (kind, text) in echoed.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
        // The tips repeat the argument.
        error.remove(clap::error::ContextKind::Suggested);
    }
    match error.print().and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "rooktour: cannot write to standard output: {cause}");
            ExitCode::from(BAD_INPUT)
        }
        _ if error.use_stderr() => ExitCode::from(BAD_INPUT),
        _ => ExitCode::SUCCESS,
    }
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
