//! `rooktour generate`: prints boards of a named family, or mazes. The same seed gives the same boards.

use crate::board::Board;
use crate::cli::Status;
use crate::cli::args::{self, Size, TimeLimit};
use crate::cli::console::Console;
use crate::cli::family::{Name, Shape, shortfall};
use crate::cli::printer::Printer;
use crate::format::{Format, write_maze};
use crate::generate::{GenerateError, maze::maze};
use crate::random::Random;
use anyhow::{Context, Result, ensure};

/// Generate boards of a family, or mazes
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour generate gates --size 40x86 --pockets 4 --forked")]
pub struct Args {
    /// The kind of board
    family: Name,
    /// Rows and columns of the whole board
    ///
    /// If --rings or --tiles is given, --size may be left out.
    #[arg(long, value_name = "ROWSxCOLS", value_parser = args::size, required_unless_present_any = ["rings", "tiles"])]
    size: Option<Size>,
    /// The random seed; the same seed gives the same boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many boards to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "contest")]
    to: Format,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten, next_help_heading = "Flags of particular families")]
    shape: Shape,
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let Some(family) = args.shape.family(args.family, args.size)? else { return mazes(args, console) };
    let options = args.limit.options(console);
    let [rows, cols] = args.size.map(|size| [size.rows, size.cols]).or(family.own_size()?).context("give --size")?;
    let (mut random, mut printer) = (Random::new(args.seed), Printer::new(args.to, console));
    let (mut status, mut warned) = (Status::Answered, args.shape.blocked.is_none());
    for number in 1..=args.count {
        console.check_cancel()?;
        console.progress(format_args!("board {number} of {}", args.count));
        match family.generate(rows, cols, &mut random, &options) {
            Err(GenerateError::Stopped(stop)) => status.raise(console.undecided(number, stop)?),
            board => {
                let board = board?;
                if let Some(blocked) = shortfall(family, &board).filter(|_| !std::mem::replace(&mut warned, true)) {
                    let why = "which is as close to --blocked as the generator could get";
                    console.warn(format_args!("warning: board {number} is {blocked:.1}% blocked, {why}"));
                }
                printer.print(&board, None)?;
            }
        }
    }
    printer.finish()?;
    Ok(status)
}

fn mazes(args: &Args, console: &Console) -> Result<Status> {
    let size = args.size.filter(|size| size.rows == size.cols).context("a maze is square, so --size must be NxN")?;
    ensure!(args.to == Format::Contest, "mazes can be written only in the contest format");
    Board::checked_area(size.rows, size.cols)?;
    let (mut random, options) = (Random::new(args.seed), args.limit.options(console));
    console.print_line(args.count)?;
    for number in 1..=args.count {
        console.check_cancel()?;
        console.progress(format_args!("maze {number} of {}", args.count));
        match maze(size.rows, args.shape.blocked, &mut random, &options) {
            Err(GenerateError::Stopped(stop)) => {
                return console.undecided(number, format_args!("{stop}, so the output is incomplete"));
            }
            maze => {
                let maze = maze?;
                console.print(|out| write_maze(out, &maze))?;
            }
        }
    }
    Ok(Status::Answered)
}
