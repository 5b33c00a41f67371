//! `rooktour shrink`.

use anyhow::{Context, Result};
use rooktour::Board;
use rooktour::internal::study::shrink::{Shrunk, shrink};

use super::Status;
use super::args::TimeLimit;
use super::console::Console;
use super::convert::{Output, Printer};
use super::input::Input;

/// Cut unsolvable boards down to minimal ones that are unsolvable for as deep a reason
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour shrink hard.in --to grid")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let options = args.limit.options(console);
    let mut printer = Printer::new(args.output.to, console);
    let (mut status, mut any_shrunk, mut any_solvable) = (Status::Answered, false, false);
    let size = |board: &Board| format!("{}x{} with {} open", board.rows(), board.cols(), board.open_count());
    for item in args.input.boards(console) {
        let (number, entry) = item?;
        match shrink(&entry.board, &options) {
            Ok(Some(Shrunk { board, kind, stopped })) => {
                any_shrunk = true;
                printer.print(&board, None).with_context(|| format!("board {number}"))?;
                console.note(&format!(
                    "board {number}: from {} to {}; reason: {kind}\n",
                    size(&entry.board),
                    size(&board)
                ));
                if let Some(stop) = stopped {
                    status.raise(console.undecided(number, format_args!("{stop}, so it may shrink further"))?);
                }
            }
            Ok(None) => {
                any_solvable = true;
                console.note(&format!("board {number}: has a circuit, and is left out\n"));
            }
            Err(stop) => status.raise(console.undecided(number, stop)?),
        }
    }
    if any_shrunk {
        printer.finish()?;
    } else if any_solvable && status == Status::Answered {
        console.warn("no board is unsolvable, so there is nothing to shrink");
        status = Status::Wrong;
    }
    Ok(status)
}
