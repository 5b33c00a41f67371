//! `rooktour convert`.

use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::printer::Printer;
use crate::cli::{Status, batch};
use crate::format::Format;
use anyhow::{Context, Result};

/// Write boards in another format
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour convert board.in --to url")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let mut printer = Printer::new(args.to, console);
    let status = batch::in_turn(&mut args.input.boards(console).with_own_lines(true), |number, entry| {
        printer.warn_of_lost_start(number, &entry.board);
        printer.warn_of_lost_goal(number, &entry.board);
        if args.to != Format::Pzprv3 && entry.has_lines() {
            console.warn(format_args!("warning: board {number}: the lines drawn on it are dropped"));
        }
        printer.print(&entry.board, entry.drawn.as_ref()).with_context(|| format!("board {number}"))?;
        Ok(Status::Answered)
    })?;
    printer.finish()?;
    Ok(status)
}
