//! `rooktour generate`.

use crate::board::Board;
use crate::cli::Status;
use crate::cli::args::{self, Size, TimeLimit};
use crate::cli::console::Console;
use crate::cli::family::{Name, Shape, shortfall};
use crate::cli::printer::{Output, Printer};
use crate::format::{Format, write_maze};
use crate::generate::{GenerateError, maze::maze};
use crate::random::Random;
use anyhow::{Context, Result, ensure};

/// Make boards of a family, or mazes, the same for the same seed
#[derive(clap::Args)]
#[command(after_help = FAMILIES)]
pub struct Args {
    /// The kind of board; see below
    family: Name,
    /// Rows and columns of the whole board; --rings or --tiles can give them instead
    #[arg(long, value_name = "ROWSxCOLS", value_parser = args::size, required_unless_present_any = ["rings", "tiles"])]
    size: Option<Size>,
    /// Chooses the series of boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many boards to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limit: TimeLimit,
}

const FAMILIES: &str = "\
Families:
  open       No blocks. Solvable exactly if both sides are at least 2 and one is even.
  planted    A random loop, with the squares that it misses blocked. Always solvable.
  rooms      Planted, among walls with three-wide doors. Always solvable.
  unique     A Simple Loop puzzle with few blocks and exactly one circuit. Up to 10,000 squares.
  scattered  Random single blocks, colours balanced, no dead ends. May be either.
  mutilated  Two opposite corners blocked. Unsolvable if the sides are both even or both odd;
             otherwise the colours balance and it may be solvable, as 4x5 is.
  sealed     Two rooms of opposite colour surplus and a two-wide passage. Always unsolvable.
             From 4x10.
  gates      Two rooms joined by pockets and doors. Unsolvable if there are fewer doors than
             pockets; otherwise nothing is promised. From 4x14, and 4 rows for each pocket or
             door, 6 for a forked pocket.
  rings      Rings of six rooms in a honeycomb, as in the proof of NP-completeness. Unsolvable if
             the rings are even in number, or stand in one line. Odd numbers from 3x3 have had a
             circuit at every size tried, but that is not promised, least of all with --walls.
  quilt      Tiles with exactly one circuit each, joined. Always solvable; a tree has one circuit.
  maze       Square mazes for `rooktour maze`. The passages form a tree, so the robot finds the exit
             if its energy lasts. With --blocked the walls are random, and nothing is promised.

Example: rooktour generate gates --size 40x86 --pockets 4 --forked";

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let Some(family) = args.shape.family(args.family, args.size)? else { return mazes(args, console) };
    let options = args.limit.options(console);
    let [rows, cols] = args.size.map(|size| [size.rows, size.cols]).or(family.own_size()?).context("give --size")?;
    let (mut random, mut printer) = (Random::new(args.seed), Printer::new(args.output.to, console));
    let (mut status, mut warned) = (Status::Answered, args.shape.blocked.is_none());
    for number in 1..=args.count {
        console.check_cancel()?;
        console.progress(format_args!("board {number} of {}", args.count));
        match family.generate(rows, cols, &mut random, &options) {
            Err(GenerateError::Stopped(stop)) => status.raise(console.undecided(number, stop)?),
            board => {
                let board = board?;
                if let Some(blocked) = shortfall(family, &board).filter(|_| !std::mem::replace(&mut warned, true)) {
                    console.warn(format_args!("warning: board {number} is {blocked:.1}% blocked, the nearest that this family came to --blocked"));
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
    ensure!(args.output.to == Format::Contest, "mazes have only the contest format");
    Board::checked_area(size.rows, size.cols)?;
    let (mut random, options) = (Random::new(args.seed), args.limit.options(console));
    console.print_line(args.count)?;
    for number in 1..=args.count {
        console.check_cancel()?;
        console.progress(format_args!("maze {number} of {}", args.count));
        match maze(size.rows, args.shape.blocked, &mut random, &options) {
            Err(GenerateError::Stopped(stop)) => {
                return console.undecided(number, format_args!("{stop}, so the file is cut short"));
            }
            maze => {
                let maze = maze?;
                console.print(|out| write_maze(out, &maze))?;
            }
        }
    }
    Ok(Status::Answered)
}
