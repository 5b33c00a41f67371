//! The families of boards by name, and the flags that shape them.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::args::{self, Size};
use crate::board::Board;
use crate::explain::Grade;
use crate::generate::{Family, Join, Puzzle, Quilt, Rings, Symmetry};

#[derive(Default, clap::Args)]
pub struct Shape {
    /// planted, rooms, scattered, maze: the percentage of squares to block, walls of rooms aside [default: 10; scattered: 3]
    #[arg(long, value_name = "PERCENT", value_parser = args::percent)]
    pub blocked: Option<f64>,
    /// unique: the hardest rule that the puzzle takes, as `hint --all` grades it [default: any]
    #[arg(long, value_name = "GRADE")]
    grade: Option<Grade>,
    /// unique: what leaves the blocks as they are [default: none]
    #[arg(long, value_name = "KIND")]
    symmetry: Option<Symmetry>,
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
    /// rings: leave out this many pairs of inner rooms, one of each colour
    #[arg(long, value_name = "N")]
    gaps: Option<u32>,
    /// quilt: the rows and columns of tiles [default: as many as fit]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = count)]
    tiles: Option<[u32; 2]>,
    /// quilt: the side of a tile [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100))]
    tile: Option<u32>,
    /// quilt: how the tiles are joined [default: tree]
    #[arg(long, value_name = "KIND")]
    join: Option<Join>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Name {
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
    Maze,
}

impl Name {
    pub fn word(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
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

impl ValueEnum for Grade {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(crate::text::capitalised(self.meaning())))
    }
}

impl ValueEnum for Symmetry {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Rotate, Self::Mirror]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Rotate => PossibleValue::new("rotate").help("A half turn"),
            Self::Mirror => PossibleValue::new("mirror").help("A mirror from left to right"),
        })
    }
}

fn count(text: &str) -> Result<[u32; 2], &'static str> {
    let size = args::size(text).ok().filter(|size| size.rows > 0 && size.cols > 0);
    size.map(|size| [size.rows, size.cols]).ok_or("expected ROWSxCOLS, each from 1, such as 4x6")
}

impl Shape {
    /// The usual shape, but for the density.
    pub fn with_density(blocked: Option<f64>) -> Self {
        Self { blocked, ..Self::default() }
    }

    /// The family of boards, or `None` for mazes.
    pub fn family(&self, name: Name, size: Option<Size>) -> Result<Option<Family>> {
        let flags = [
            ("--blocked", self.blocked.is_some(), &[Name::Planted, Name::Rooms, Name::Scattered, Name::Maze][..]),
            ("--grade", self.grade.is_some(), &[Name::Unique]),
            ("--symmetry", self.symmetry.is_some(), &[Name::Unique]),
            ("--room", self.room.is_some(), &[Name::Rooms, Name::Rings]),
            ("--rings", self.rings.is_some(), &[Name::Rings]),
            ("--corridor", self.corridor.is_some(), &[Name::Rings]),
            ("--walls", self.walls.is_some(), &[Name::Rings]),
            ("--gaps", self.gaps.is_some(), &[Name::Rings]),
            ("--tiles", self.tiles.is_some(), &[Name::Quilt]),
            ("--tile", self.tile.is_some(), &[Name::Quilt]),
            ("--join", self.join.is_some(), &[Name::Quilt]),
            ("--pockets", self.pockets.is_some(), &[Name::Gates]),
            ("--doors", self.doors.is_some(), &[Name::Gates]),
            ("--forked", self.forked, &[Name::Gates]),
        ];
        if let Some((flag, ..)) = flags.iter().find(|(_, given, families)| *given && !families.contains(&name)) {
            bail!("{flag} does not apply to this family; see `rooktour generate --help`");
        }
        if name == Name::Maze {
            return Ok(None);
        }
        let blocked = |usual| self.blocked.unwrap_or(usual);
        Ok(Some(match Family::named(&name.word(), size.map_or(0, |size| size.rows))? {
            Family::Planted { blocked: usual } => Family::Planted { blocked: blocked(usual) },
            Family::Scattered { blocked: usual } => Family::Scattered { blocked: blocked(usual) },
            Family::Rooms { blocked: usual, side } => {
                Family::Rooms { blocked: blocked(usual), side: self.room.unwrap_or(side) }
            }
            Family::Unique(_) => Family::Unique(Puzzle { grade: self.grade, symmetry: self.symmetry }),
            Family::Rings(usual) => {
                let (room, corridor) = (self.room.unwrap_or(usual.room), self.corridor.unwrap_or(usual.corridor));
                ensure!(room % 2 == 1, "--room must be odd for rings, so that each door starts on the same colour");
                ensure!(corridor % 2 == 0, "--corridor must be even, so that neighbouring rooms differ in colour");
                Family::Rings(Rings {
                    count: self.rings,
                    room,
                    corridor,
                    walls: self.walls.unwrap_or(0),
                    gaps: self.gaps.unwrap_or(0),
                })
            }
            Family::Quilt(usual) => Family::Quilt(Quilt {
                count: self.tiles,
                tile: self.tile.unwrap_or(usual.tile),
                join: self.join.unwrap_or(usual.join),
            }),
            Family::Gates { pockets, .. } => {
                let pockets = self.pockets.unwrap_or(pockets);
                Family::Gates { pockets, doors: self.doors.unwrap_or(pockets.saturating_sub(1)), forked: self.forked }
            }
            other => other,
        }))
    }
}

/// The percentage of squares that a family is to block, if it takes one.
pub fn density(family: Family) -> Option<f64> {
    match family {
        Family::Planted { blocked } | Family::Rooms { blocked, .. } | Family::Scattered { blocked } => Some(blocked),
        _ => None,
    }
}

/// The percentage of `board` that is blocked, if that is clearly not what was asked for.
pub fn shortfall(family: Family, board: &Board) -> Option<f64> {
    let (Family::Planted { blocked } | Family::Scattered { blocked }) = family else { return None };
    let per_square = 100.0 / board.area() as f64;
    Some(100.0 - per_square * board.open_count() as f64)
        .filter(|actual| (actual - blocked).abs() > 1.0 + 2.0 * per_square)
}
