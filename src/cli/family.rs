//! The families of boards that `generate` and `compare` can make: their names on the command line, and the flags that
//! set their parameters.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::args::{self, Size};
use crate::board::Board;
use crate::explain::Grade;
use crate::generate::{Family, Join, Puzzle, Quilt, Rings, Symmetry};

/// The flags that set a family's parameters. Each flag's help text begins by naming the families that accept the flag.
#[derive(Default, clap::Args)]
pub struct Shape {
    /// planted, rooms, scattered, maze: the percentage blocked [default: 10; scattered: 3; maze: none]
    ///
    /// This is the percentage of all squares that the family blocks. The lines of blocked squares between rooms do not
    /// count towards it. Without this flag, the passages of a maze form a tree.
    #[arg(long, value_name = "PERCENT", value_parser = args::percent)]
    pub blocked: Option<f64>,
    /// unique: how hard the puzzle is [default: any]
    ///
    /// A puzzle's grade depends on the hardest rule that is needed to solve it. `hint --all` reports the grade. The two
    /// hardest grades need suppositions. To make a supposition is to assume that an edge is used (or unused), and to
    /// derive a contradiction.
    #[arg(long, value_name = "GRADE")]
    grade: Option<Grade>,
    /// unique: the symmetry of the blocked squares [default: none]
    #[arg(long, value_name = "KIND")]
    symmetry: Option<Symmetry>,
    /// rooms, rings: the side length of a room, which must be odd for rings [default: 9; rings: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(3..=100_000_000))]
    #[arg(hide_short_help = true)]
    room: Option<u32>,
    /// gates: the number of pockets (small chambers between the board's halves) [default: a tenth of the rows]
    #[arg(long, value_name = "K", hide_short_help = true)]
    pockets: Option<u32>,
    /// gates: the number of doors (passages between the board's halves) [default: one fewer than the pockets]
    #[arg(long, value_name = "N", hide_short_help = true)]
    doors: Option<u32>,
    /// gates: give each pocket two entrances from the left half of the board
    #[arg(long, hide_short_help = true)]
    forked: bool,
    /// rings: the number of rows and columns of rings [default: as many as fit]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = count, hide_short_help = true)]
    rings: Option<[u32; 2]>,
    /// rings: the length of a corridor, which must be even [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100_000_000))]
    #[arg(hide_short_help = true)]
    corridor: Option<u32>,
    /// rings: leave out this many of the corridors between rings
    ///
    /// The squares of those corridors are blocked.
    #[arg(long, value_name = "N", hide_short_help = true)]
    walls: Option<u32>,
    /// rings: leave out this many pairs of rooms. The pairs are chosen to keep white and black squares balanced
    #[arg(long, value_name = "N", hide_short_help = true)]
    gaps: Option<u32>,
    /// quilt: the number of rows and columns of tiles [default: as many as fit]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = count, hide_short_help = true)]
    tiles: Option<[u32; 2]>,
    /// quilt: the side length of a tile [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100), hide_short_help = true)]
    tile: Option<u32>,
    /// quilt: how the tiles are joined [default: tree]
    #[arg(long, value_name = "KIND", hide_short_help = true)]
    join: Option<Join>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Name {
    /// No blocked squares. Solvable if and only if both sides are at least 2 and the area is even
    Open,
    /// A random cycle is drawn, and all other squares are blocked. Always solvable
    Planted,
    /// Like planted, but lines of blocked squares divide the board into rooms. The lines have gaps three squares wide.
    /// Always solvable
    Rooms,
    /// A Simple Loop puzzle with few blocked squares and exactly one circuit. At most 10,000 squares
    Unique,
    /// Squares are blocked at random, leaving equal numbers of white and black squares and no dead ends. May be
    /// solvable or not
    Scattered,
    /// Two opposite corners are blocked. Unsolvable if the numbers of rows and columns are both even or both odd. Other
    /// sizes, such as 4x5, may be solvable
    Mutilated,
    /// Two halves joined by a passage two squares wide. One half has too many white squares, and the other has too many
    /// black squares. Always unsolvable. The size must be at least 4x10
    Sealed,
    /// Two halves joined by passages (doors) and by small chambers (pockets). A circuit must enter each pocket from one
    /// half and leave it into the other half. Unsolvable if there are fewer doors than pockets, and `explain` then
    /// usually gives the reason `crossings`. Otherwise it may be solvable or not. The size must be at least 4x14. Each
    /// door and each pocket takes up 4 rows, but with --forked a pocket takes up 6
    Gates,
    /// Small rooms joined by corridors into rings of six. The rings form a honeycomb, as in Itai, Papadimitriou and
    /// Szwarcfiter's proof that finding a circuit is NP-complete. Unsolvable if the number of rings is even, or if two
    /// or more rings form a single row or column. Other layouts are usually solvable, but less often if corridors are
    /// left out (--walls). If rooms are left out (--gaps), the board may be solvable or not
    Rings,
    /// Tiles joined together, where each tile alone has exactly one circuit. Always solvable; with --join tree the
    /// whole board has exactly one circuit
    Quilt,
    /// Square mazes for `rooktour maze`. By default the passages form a tree, so the robot gets out if it is allowed
    /// enough moves. With --blocked, squares are blocked at random, and the robot may never get out
    Maze,
}

impl Name {
    /// The family's name as it is typed on the command line.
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
            Self::Tree => PossibleValue::new("tree").help("Passages two squares wide link the tiles into a tree"),
            Self::Mesh => PossibleValue::new("mesh").help("Passages two squares wide link all neighbouring tiles"),
            Self::Touch => PossibleValue::new("touch").help("No lines of blocked squares separate the tiles"),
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
            Self::Rotate => PossibleValue::new("rotate").help("Rotation by 180 degrees"),
            Self::Mirror => PossibleValue::new("mirror").help("Reflection from left to right"),
        })
    }
}

fn count(text: &str) -> Result<[u32; 2], &'static str> {
    let size = args::size(text).ok().filter(|size| size.rows > 0 && size.cols > 0);
    size.map(|size| [size.rows, size.cols]).ok_or("expected ROWSxCOLS, each at least 1, such as 4x6")
}

impl Shape {
    /// Parameters with the given percentage of blocked squares, and with defaults for everything else.
    pub fn with_density(blocked: Option<f64>) -> Self {
        Self { blocked, ..Self::default() }
    }

    /// The family `name` with these parameters, or `None` for mazes. Fails if a flag was given that does not apply to
    /// the family.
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
                ensure!(room % 2 == 1, "--room must be odd for rings, so that a room's corners all have one colour");
                ensure!(corridor % 2 == 0, "--corridor must be even, so that a corridor's two ends differ in colour");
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

/// The percentage of squares that `family` aims to block, if it has that parameter.
pub fn density(family: Family) -> Option<f64> {
    match family {
        Family::Planted { blocked } | Family::Rooms { blocked, .. } | Family::Scattered { blocked } => Some(blocked),
        _ => None,
    }
}

/// Returns the percentage of squares that are blocked on `board`, if it is too far from the target of `family`. Only
/// the families `planted` and `scattered` are checked.
///
/// The number of blocked squares is allowed to be off by (area / 100) + 2. For example, on a 10x10 board with a target
/// of 20%, anything from 17 to 23 blocked squares is close enough.
pub fn shortfall(family: Family, board: &Board) -> Option<f64> {
    let (Family::Planted { blocked } | Family::Scattered { blocked }) = family else { return None };
    let per_square = 100.0 / board.area() as f64;
    Some(100.0 - per_square * board.open_count() as f64)
        .filter(|actual| (actual - blocked).abs() > 1.0 + 2.0 * per_square)
}
