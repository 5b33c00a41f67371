//! The command line. This file parses the arguments, runs the chosen command and turns its outcome into the exit
//! status.
//!
//! The `--help` text lists the commands in groups. Each group has a folder here, such as `solving`, with one module per
//! command.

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

/// Find a rook circuit or tour of a board, or explain and prove that there is none
///
/// A board is a grid of open and blocked squares. A route moves north, south, east or west, and visits every open
/// square once. It is a circuit if it ends where it began, and a tour if it need not return.
#[derive(Parser)]
// With `defer`, clap builds the flags only for the command that the user chose. Building the flags of every command
// would take longer than solving most boards.
#[command(name = "rooktour", version, defer = true)]
enum Command {
    Solve(solving::solve::Args),
    Count(solving::count::Args),
    Check(solving::check::Args),
    Maze(solving::maze::Args),
    Explain(understanding::explain::Args),
    Hint(understanding::hint::Args),
    Repair(understanding::repair::Args),
    Prove(understanding::prove::Args),
    Verify(understanding::verify::Args),
    Cnf(understanding::cnf::Args),
    Compare(studying::compare::Args),
    Census(studying::census::Args),
    Hunt(studying::hunt::Args),
    Shrink(studying::shrink::Args),
    Generate(making::generate::Args),
    Convert(making::convert::Args),
    Draw(making::draw::Args),
    #[cfg(feature = "serve")]
    Serve(making::serve::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example: rooktour completions bash > ~/.local/share/bash-completion/completions/rooktour")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example: rooktour man > ~/.local/share/man/man1/rooktour.1")]
    Man,
}

/// The outcome of a command that ended without an error. If several variants apply, the variant that is declared last
/// decides the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// Every board was answered (exit status 0).
    #[default]
    Answered,
    /// Some board was left undecided (exit status 3).
    Undecided,
    /// An answer or a proof was wrong, or the requested result does not exist (exit status 1). For example, if every
    /// board is solvable, `prove` has nothing to prove.
    Wrong,
}

impl Status {
    fn raise(&mut self, other: Self) {
        *self = other.max(*self);
    }
}

/// The exit status for any error, such as bad input, bad usage or a file that cannot be written.
const BAD_INPUT: u8 = 2;

/// Runs the `rooktour` command. It is public only so that `main.rs` can call it, and is not part of the library's
/// interface.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    if crate::run::serve_as_keeper() {
        return ExitCode::SUCCESS;
    }
    // The first parse uses a definition of the commands that is quick to build, but lacks some of the help text. If the
    // arguments are wrong or ask for help, they are parsed again with `help::command`, which has the complete help.
    let parsed = Command::try_parse().or_else(|_| Command::from_arg_matches(&help::command().try_get_matches()?));
    let command = match parsed {
        Ok(command) => command,
        Err(error) => return show_usage(error),
    };
    let console = Console::start();
    let outcome = run(command, console);
    // If the output pipe turns out to be closed during this last flush, the error is ignored. The command has already
    // ended, so its outcome decides the exit status.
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

/// Prints the help, the version or a usage error. If the error quotes an argument, any control characters in that
/// argument are replaced by printable text.
fn show_usage(mut error: clap::Error) -> ExitCode {
    let echoed = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if printable(text) != *text => Some((kind, printable(text))),
        _ => None,
    });
    for (kind, text) in echoed.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
        // Drop clap's suggestions, which would quote the argument again with its raw control characters.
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
        Command::Solve(args) => solving::solve::run(&args, console),
        Command::Count(args) => solving::count::run(&args, console),
        Command::Check(args) => solving::check::run(&args, console),
        Command::Maze(args) => solving::maze::run(&args, console),
        Command::Explain(args) => understanding::explain::run(&args, console),
        Command::Hint(args) => understanding::hint::run(&args, console),
        Command::Repair(args) => understanding::repair::run(&args, console),
        Command::Prove(args) => understanding::prove::run(&args, console),
        Command::Verify(args) => understanding::verify::run(&args, console),
        Command::Cnf(args) => understanding::cnf::run(&args, console),
        Command::Compare(args) => studying::compare::run(&args, console),
        Command::Census(args) => studying::census::run(&args, console),
        Command::Hunt(args) => studying::hunt::run(&args, console),
        Command::Shrink(args) => studying::shrink::run(&args, console),
        Command::Generate(args) => making::generate::run(&args, console),
        Command::Convert(args) => making::convert::run(&args, console),
        Command::Draw(args) => making::draw::run(&args, console),
        #[cfg(feature = "serve")]
        Command::Serve(args) => making::serve::run(&args, console),
        Command::Completions { shell } => help::completions(shell, console),
        Command::Man => help::man(console),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
