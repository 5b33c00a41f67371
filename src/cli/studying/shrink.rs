//! `rooktour shrink`.

use crate::board::Board;
use crate::cli::args::TimeLimit;
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::printer::{Output, Printer};
use crate::cli::{Status, batch};
use crate::study::shrink::{Shrunk, shrink};
use anyhow::{Context, Result};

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
    let mut any_shrunk = false;
    let size = |board: &Board| format!("{}x{} with {} open", board.rows(), board.cols(), board.open_count());
    let report = |number, before: &Board, Shrunk { board, kind, stopped }| {
        any_shrunk = true;
        printer.print(&board, None).with_context(|| format!("board {number}"))?;
        console.note(&format!("board {number}: from {} to {}; reason: {}\n", size(before), size(&board), kind.name()));
        stopped.map_or(Ok(Status::Answered), |stop| {
            console.undecided(number, format_args!("{stop}, so it may shrink further"))
        })
    };
    let status =
        batch::unsolvable_in_turn(&mut args.input.boards(console), "shrink", |board| shrink(board, &options), report)?;
    if any_shrunk {
        printer.finish()?;
    }
    Ok(status)
}
