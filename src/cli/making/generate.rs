//! `rooktour generate`.

use crate::cli::Status;
use crate::cli::args::{self, Size, TimeLimit};
use crate::cli::console::Console;
use crate::cli::printer::{Output, Printer};
use crate::random::Random;
use crate::study::generate::{Family, GenerateError, Join, Quilt, Rings};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

/// Make boards of a family, the same for the same seed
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
    /// planted, rooms, scattered: the percentage of squares to block, walls aside [default: 10; scattered: 3]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    blocked: Option<f64>,
    /// rooms, rings: the side of a room, which for rings is odd [default: 9; rings: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..=100_000_000))]
    room: Option<u32>,
    /// gates: the number of pockets [default: a tenth of the rows]
    #[arg(long, value_name = "K")]
    pockets: Option<u32>,
    /// gates: the number of doors [default: one fewer than the pockets]
    #[arg(long, value_name = "N")]
    doors: Option<u32>,
    /// gates: give each pocket two entrances on one side
    #[arg(long)]
    forked: bool,
    /// rings: their rows and columns [default: as many as fit]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = count)]
    rings: Option<[u32; 2]>,
    /// rings: the length of a corridor, which is even [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100_000_000))]
    corridor: Option<u32>,
    /// rings: leave out this many of the corridors that join two rings
    #[arg(long, value_name = "N")]
    walls: Option<u32>,
    /// quilt: the rows and columns of tiles [default: as many as fit]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = count)]
    tiles: Option<[u32; 2]>,
    /// quilt: the side of a tile [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100))]
    tile: Option<u32>,
    /// quilt: how the tiles are joined [default: tree]
    #[arg(long, value_name = "KIND")]
    join: Option<Join>,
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

Example: rooktour generate gates --size 40x86 --pockets 4 --forked";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Name {
    Open,
    Planted,
    Rooms,
    Unique,
    Scattered,
    Mutilated,
    Sealed,
    Gates,
    Rings,
    Quilt,
}

impl ValueEnum for Join {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Tree, Self::Mesh, Self::Touch]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Tree => PossibleValue::new("tree").help("Two-wide necks, with one way from any tile to any other"),
            Self::Mesh => PossibleValue::new("mesh").help("Two-wide necks between all neighbours"),
            Self::Touch => PossibleValue::new("touch").help("No walls between the tiles"),
        })
    }
}

fn count(text: &str) -> Result<[u32; 2], &'static str> {
    let size = args::size(text).ok().filter(|size| size.rows > 0 && size.cols > 0);
    size.map(|size| [size.rows, size.cols]).ok_or("expected ROWSxCOLS, each from 1, such as 4x6")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let value = text.trim_end_matches('%').parse().ok();
    value.filter(|value| (0.0..100.0).contains(value)).ok_or("expected a percentage from 0 to below 100")
}

impl Args {
    fn family(&self) -> Result<Family> {
        let flags = [
            ("--blocked", self.blocked.is_some(), &[Name::Planted, Name::Rooms, Name::Scattered][..]),
            ("--room", self.room.is_some(), &[Name::Rooms, Name::Rings]),
            ("--rings", self.rings.is_some(), &[Name::Rings]),
            ("--corridor", self.corridor.is_some(), &[Name::Rings]),
            ("--walls", self.walls.is_some(), &[Name::Rings]),
            ("--tiles", self.tiles.is_some(), &[Name::Quilt]),
            ("--tile", self.tile.is_some(), &[Name::Quilt]),
            ("--join", self.join.is_some(), &[Name::Quilt]),
            ("--pockets", self.pockets.is_some(), &[Name::Gates]),
            ("--doors", self.doors.is_some(), &[Name::Gates]),
            ("--forked", self.forked, &[Name::Gates]),
        ];
        if let Some((flag, ..)) = flags.iter().find(|(_, given, families)| *given && !families.contains(&self.family)) {
            bail!("{flag} does not apply to this family; see `rooktour generate --help`");
        }
        let blocked = self.blocked.unwrap_or(10.0);
        let pockets = self.pockets.unwrap_or(self.size.map_or(1, |size| (size.rows / 10).max(1)));
        Ok(match self.family {
            Name::Open => Family::Open,
            Name::Planted => Family::Planted { blocked },
            Name::Rooms => Family::Rooms { blocked, side: self.room.unwrap_or(9) },
            Name::Unique => Family::Unique,
            Name::Scattered => Family::Scattered { blocked: self.blocked.unwrap_or(3.0) },
            Name::Mutilated => Family::Mutilated,
            Name::Sealed => Family::Sealed,
            Name::Rings => {
                let (room, corridor) = (self.room.unwrap_or(3), self.corridor.unwrap_or(4));
                ensure!(room % 2 == 1, "--room must be odd for rings, so that each door starts on the same colour");
                ensure!(corridor % 2 == 0, "--corridor must be even, so that neighbouring rooms differ in colour");
                Family::Rings(Rings { count: self.rings, room, corridor, walls: self.walls.unwrap_or(0) })
            }
            Name::Quilt => Family::Quilt(Quilt {
                count: self.tiles,
                tile: self.tile.unwrap_or(20),
                join: self.join.unwrap_or(Join::Tree),
            }),
            Name::Gates => {
                Family::Gates { pockets, doors: self.doors.unwrap_or(pockets.saturating_sub(1)), forked: self.forked }
            }
        })
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Status> {
    let (family, options) = (args.family()?, args.limit.options(console));
    let [rows, cols] = args.size.map(|size| [size.rows, size.cols]).or(family.own_size()?).context("give --size")?;
    let (mut random, mut printer) = (Random::new(args.seed), Printer::new(args.output.to, console));
    let (mut status, mut warned) = (Status::Answered, args.blocked.is_none());
    for number in 1..=args.count {
        console.check_cancel()?;
        console.progress(format_args!("board {number} of {}", args.count));
        match family.generate(rows, cols, &mut random, &options) {
            Err(GenerateError::Stopped(stop)) => status.raise(console.undecided(number, stop)?),
            board => {
                let board = board?;
                if let Some(blocked) = family.shortfall(&board).filter(|_| !std::mem::replace(&mut warned, true)) {
                    console.warn(format_args!("warning: board {number} is {blocked:.1}% blocked, the nearest that this family came to --blocked"));
                }
                printer.print(&board, None)?;
            }
        }
    }
    printer.finish()?;
    Ok(status)
}
