//! `rooktour repair`: blocks or opens as few squares as it can so that each board has a route, and prints the repaired
//! boards.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::board::{Given, Joined};
use crate::cli::args::{self, Jobs, TextOrJson, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::{Console, write_json};
use crate::cli::printer::{Printer, file_text, fitting};
use crate::cli::question;
use crate::cli::{Status, batch, files};
use crate::format::{Entry, Format};
use crate::repair::{Edit, RepairError, RepairOptions, repair_with_progress};
use crate::run::Config;

/// Block or open the fewest squares so that a board has a route
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour repair floor.map --only block --svg loop.svg")]
#[command(mut_args = question::lines_hidden)]
pub struct Args {
    /// Allow only one kind of edit
    #[arg(long, value_name = "EDIT")]
    only: Option<Only>,
    /// Never block a circuit's start square
    ///
    /// For a tour, the start stays open even without this flag. If the board marks several possible starts with `S`, at
    /// least one stays open.
    #[arg(long)]
    keep_start: bool,
    /// Approximate time for the search
    ///
    /// The time is converted to a fixed amount of work, so the result is the same on any machine.
    #[arg(long, value_name = "SECONDS", default_value = Config::REPAIR_SECONDS.to_string())]
    #[arg(value_parser = args::seconds)]
    budget: Duration,
    /// The format of the repaired board
    ///
    /// The default format is `contest`. If `contest` cannot describe the board, for example because the board has walls
    /// or a fixed end, the default is `drawn` or `grid`. If you give both --to and --format json, the repaired board
    /// goes in the JSON field `file`.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Print the repaired board (text), or its edits and route (json)
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Also draw the edits in this SVG file
    ///
    /// If FILE is edits.svg, the picture of board 2 goes to edits-2.svg, and so on.
    #[arg(long, value_name = "FILE", value_parser = files::picture_name())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Only {
    /// Only block squares; this amounts to finding the longest cycle on the board (for a tour, the longest path)
    Block,
    /// Only unblock squares
    Open,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.svg.as_deref())?;
    let options = args.limit.options(console);
    let allowed = RepairOptions::default().keep_start(args.keep_start).budget(args.budget);
    let allowed = match args.only {
        Some(Only::Block) => allowed.only(Edit::Block),
        Some(Only::Open) => allowed.only(Edit::Open),
        None => allowed,
    };
    let mut printer = None;
    let work = |number, entry: Entry| {
        let mut show = |text: std::fmt::Arguments| console.progress(format_args!("board {number}, {text}"));
        Ok(repair_with_progress(&entry.board, &allowed, &options, &mut show))
    };
    let mut boards = args.input.boards(console).without_lines("repair")?;
    let status = batch::in_order(&mut boards, args.jobs, work, |number, repaired| {
        let repair = match repaired {
            Ok(repair) => repair,
            Err(error) => return args.report_failure(number, error, console),
        };
        if repair.board().first_squares().next().is_none() {
            let place = format!("on board {number}, whose tour may begin anywhere");
            args::warn_of_idle(&[(args.keep_start, "--keep-start")], &place, console);
        }
        let lines = || Given::of_route(repair.board(), repair.circuit());
        if args.format == TextOrJson::Json {
            let file = args.to.map(|format| file_text(format, repair.board(), Some(&lines()))).transpose();
            let file = file.with_context(|| format!("board {number}"))?;
            args.print_json(repair.to_json(number), file, console)?;
        } else {
            let printer =
                printer.get_or_insert_with(|| Printer::new(args.to.unwrap_or(fitting(repair.board())), console));
            printer.warn_of_lost_start(number, repair.board());
            printer.warn_of_lost_goal(number, repair.board());
            printer.print(repair.board(), Some(&lines())).with_context(|| format!("board {number}"))?;
            console.note(&format!("board {number}: {repair}\n"));
        }
        if let Some(path) = &args.svg {
            files::write_picture(path, number, &repair.to_svg(), console)?;
        }
        repair.stopped().map_or(Ok(Status::Answered), |stop| {
            console.undecided(number, format_args!("{stop}, so a repair with fewer edits may exist"))
        })
    });
    // Finish the output even after Ctrl-C, so that the boards printed so far form a valid file.
    if let Some(printer) = printer.filter(|_| status.is_ok() || console.signals.any_caught()) {
        printer.finish()?;
    }
    status
}

impl Args {
    /// Prints `line` as one line of JSON. If `--to` was given, adds the field `file`, which holds the repaired board,
    /// or null if there is none.
    fn print_json(&self, line: impl Serialize, file: Option<String>, console: &Console) -> Result<()> {
        console.print(|out| write_json(out, &Joined(line, BTreeMap::from_iter(self.to.map(|_| ("file", file))))))
    }

    fn report_failure(&self, number: usize, error: RepairError, console: &Console) -> Result<Status> {
        if error != RepairError::Impossible {
            console.check_cancel()?;
        }
        if self.format == TextOrJson::Json {
            self.print_json(error.to_json(number), None, console)?;
        }
        console.warn(format_args!("board {number}: {error}"));
        Ok(if error == RepairError::Impossible { Status::Wrong } else { Status::Undecided })
    }
}
