//! `rooktour hint`: prints the easiest next deduction for a partly solved puzzle, or with `--all` a whole worked
//! solution.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::args::{Jobs, Memory, TextOrJson, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::{Console, write_json};
use crate::cli::{Status, batch, files, question};
use crate::explain::{HintStatus, hint, worked_solution};

/// Give the easiest next step of a puzzle, or a worked solution
///
/// A step is a deduction that some edges are used or ruled out. If the puzzle is a pzprv3 file, the hint automatically
/// continues from the lines and crosses drawn in it.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour hint puzzle.pzprv3 --all --svg steps.svg")]
#[command(mut_args = question::lines_hidden)]
pub struct Args {
    /// Give all the remaining steps, and grade the puzzle
    ///
    /// The grades are easy, medium, hard and expert.
    #[arg(long)]
    all: bool,
    /// The output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Also write a picture of the hint to this SVG file
    ///
    /// If FILE is hint.svg, the picture of board 2 goes to hint-2.svg, and so on.
    #[arg(long, value_name = "FILE", value_parser = files::picture_name())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.svg.as_deref())?;
    let options = args.jobs.share(args.memory.limit(args.limit.options(console)));
    let find = if args.all { worked_solution } else { hint };
    batch::in_parallel(&mut args.input.boards(console).with_own_lines(true), args.jobs, |number, entry, slot| {
        console.check_cancel()?;
        let board = entry.with_lines_kept().board;
        let found = find(&board, &options);
        let is_undecided = matches!(found.status(), HintStatus::Unknown(_));
        if is_undecided {
            console.check_cancel()?;
        }
        slot.print(|out| match args.format {
            TextOrJson::Json => write_json(out, &found.to_json(number)),
            TextOrJson::Text => write!(out, "Board {number}: ").and_then(|()| found.write_text(out, console.colour)),
        })?;
        if let Some(path) = &args.svg {
            slot.write_picture(path, number, found.to_svg())?;
        }
        Ok(if is_undecided { Status::Undecided } else { Status::Answered })
    })
}
