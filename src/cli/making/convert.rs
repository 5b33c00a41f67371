//! `rooktour convert`: writes boards in another format. It warns if the conversion loses a board's start, its end or
//! its given lines.

use crate::cli::args::Jobs;
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::printer::Printer;
use crate::cli::{Status, batch};
use crate::format::{Entry, Format};
use anyhow::{Context, Result};

/// Write boards in another format
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour convert board.in --to url")]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let mut printer = Printer::new(args.to, console);
    let mut boards = args.input.boards(console).with_own_lines(true);
    let work = |_, entry: Entry| {
        let mut text = Vec::new();
        Ok((args.to.write_entry(&mut text, &entry).map(|()| text), entry))
    };
    let status = batch::in_order(&mut boards, args.jobs, work, |number, (text, entry)| {
        let text = text.with_context(|| format!("board {number}"))?;
        printer.warn_of_lost_start(number, &entry.board);
        printer.warn_of_lost_goal(number, &entry.board);
        if args.to != Format::Pzprv3 && entry.has_lines() {
            console.warn(format_args!("warning: board {number}: the lines drawn on it are dropped"));
        }
        printer.print_text(&text)?;
        Ok(Status::Answered)
    })?;
    printer.finish()?;
    Ok(status)
}
