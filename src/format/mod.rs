//! Reading and writing boards, mazes and answers. Each format has a module of its own, and the module `signs` detects
//! the format of an input. This file holds the types that the formats share, and the functions that write boards.
//!
//! A *drawn grid* is ASCII art with walls, as in `+--+--+`. A *door* is a gap in the outer wall of a drawn grid.
//!
//! *pzprv3* is the file format of the puzzle player at puzz.link. A pzprv3 file can mark an edge as used (a *line*) or
//! as unused (a *cross*).

mod answers;
mod contest;
mod drawn;
#[cfg(test)]
mod fuzz;
mod grid;
mod map;
mod marks;
mod maze;
mod numbers;
mod picture;
mod pzprv3;
mod reading;
mod rows;
mod signs;
mod squares;
mod title;
mod url;

use std::io::{self, Write};

pub use answers::{AnswerReader, Claim, answer_to_json, write_answer};
#[cfg(feature = "cli")]
pub use answers::{lists, work};
pub use maze::MazeReader;
pub use reading::Reading;
#[cfg_attr(not(feature = "cli"), expect(unused_imports))]
pub use {
    answers::Mistake,
    answers::places::{write_numbers, write_squares},
    answers::walks::{walk_to_json, write_walk},
    maze::write_maze,
    picture::Pixels,
    pzprv3::write_solved as write_pzprv3,
    reading::{BoardReader, Content},
    url::looks_like as looks_like_url,
};

use crate::board::{Board, Given};
use crate::maze::{MazePlan, OuterDoor};
use marks::Marks;

/// A file format for boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A header `Nrows Ncols Nblocks StartX StartY`, then `X Y` for each blocked square
    Contest,
    /// Rows of `.` and `#`
    Grid,
    /// A puzz.link URL. The puzzle type is Simple Loop, or Barns if the board has walls
    Url,
    /// A file of the puzz.link player
    Pzprv3,
    /// A map in the format of the Moving AI pathfinding benchmarks
    Map,
    /// A drawn grid: ASCII art with walls, as in `+--+--+`
    Drawn,
    /// A list of the open squares, one `X,Y` on each line
    Squares,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Contest, Self::Grid, Self::Url, Self::Pzprv3, Self::Map, Self::Drawn, Self::Squares];

    /// The format's name on the command line and on the web page.
    #[cfg(feature = "cli")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Grid => "grid",
            Self::Url => "url",
            Self::Pzprv3 => "pzprv3",
            Self::Map => "map",
            Self::Drawn => "drawn",
            Self::Squares => "squares",
        }
    }
}

/// A board that was read from a file, with the other information that the file gave.
#[derive(Clone, Debug)]
pub struct Entry {
    pub board: Board,
    /// The edges that a pzprv3 file marks as used (lines) or unused (crosses).
    pub drawn: Option<Given>,
    /// Whether the file or a command-line flag specifies the start. If neither does, the board has the default start.
    pub has_start: bool,
    /// Whether the file or a command-line flag specifies the end of a tour.
    pub has_end: bool,
    /// The doors of a drawn grid, sorted. If there are doors and no start is specified, a tour must start at a door.
    /// The same rule applies to the tour's end.
    pub doors: Vec<OuterDoor>,
    pub caveat: Option<Caveat>,
}

/// A warning that the input may not have been read as the user intended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// The URL says that the puzzle has extra rules, without saying what they are. Those rules are ignored.
    VariantRules,
    /// The grid does not state its size, and an outer row or column holds only spaces or empty CSV fields. That row or
    /// column was read as part of the board, but it might be just a blank margin.
    Margin,
    /// The grid does not state its size, and is on a single line. The user might have meant it as several rows.
    OneLine,
    /// Some pixels at the right or the bottom of the image were dropped, because they are too few to make a whole row
    /// or column of squares.
    SparePixels,
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, drawn: None, has_start: false, has_end: false, doors: Vec::new(), caveat: None }
    }
}

impl Entry {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn has_lines(&self) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| !drawn.is_blank())
    }

    /// Converts the board to a maze with the same doors. If starts were specified, they become the maze's starts. If
    /// ends were specified, they become the maze's exits.
    pub fn into_plan(self) -> MazePlan {
        let starts = self.board.first_squares().filter(|_| self.has_start).collect();
        let exits = self.board.last_squares().filter(|_| self.has_end).collect();
        MazePlan { floor: self.board, starts, exits, doors: self.doors }
    }

    /// Turns the lines and crosses that were drawn in the file into constraints that every solution must satisfy.
    pub fn with_lines_kept(self) -> Self {
        Self { board: self.board.with_given_edges(self.drawn.iter().flat_map(Given::given_edges)), ..self }
    }
}

/// Why a board could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Writing to the destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Every square is blocked, and the format needs an open square.
    #[error("this format needs at least one open square, and the board has none")]
    NoStart,
    /// The format cannot hold the board's walls. Drawn grids can hold walls. URLs can hold walls if no square is
    /// blocked.
    #[error("this format cannot hold the board's walls")]
    Walls,
    /// The format cannot hold the board's doors. Only drawn grids can hold doors, as gaps in the outer wall.
    #[error("this format cannot hold the board's doors")]
    Doors,
    /// The board offers a choice of starts or ends, and the format cannot hold that choice. [`Format::Drawn`] can hold
    /// it. [`Format::Grid`] can hold it too, unless some square would have to be marked both `S` and `E`.
    #[error("the board has several starts or ends, and this format cannot hold them")]
    SeveralEnds,
}

impl Format {
    /// Fails if `board` has a feature that this format cannot hold: walls, doors, or several possible starts or ends.
    pub(crate) fn require_fit(self, board: &Board) -> Result<(), WriteError> {
        let holds_walls = self == Self::Drawn || self == Self::Url && board.open_count() == board.area();
        let holds_sets = || self == Self::Drawn || self == Self::Grid && Marks::of(board).fit_one_to_a_square();
        if !holds_walls && board.walls().next().is_some() {
            Err(WriteError::Walls)
        } else if self != Self::Drawn && board.doors().next().is_some() {
            Err(WriteError::Doors)
        } else if board.has_sets_of_ends() && !holds_sets() {
            Err(WriteError::SeveralEnds)
        } else {
            Ok(())
        }
    }

    /// The text to write between two boards. Drawn grids are separated by two empty lines, since a single empty line
    /// could be read as a row of the drawing.
    pub(crate) fn separator(self) -> &'static [u8] {
        match self {
            Self::Grid => b"\n",
            Self::Drawn => b"\n\n",
            _ => b"",
        }
    }

    /// Writes one board. The lines and crosses in `drawn` are written only if the format is `Pzprv3`.
    pub(crate) fn write(self, out: &mut dyn Write, board: &Board, drawn: Option<&Given>) -> Result<(), WriteError> {
        self.write_marked(out, board, drawn, || Marks::of(board), &[], [false; 2])
    }

    /// Writes a board that was read from a file, with the file's starts, ends and doors. These are needed when the
    /// board is used as a maze.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn write_entry(self, out: &mut dyn Write, entry: &Entry) -> Result<(), WriteError> {
        let Entry { board, drawn, has_start, has_end, doors, .. } = entry;
        self.write_marked(out, board, drawn.as_ref(), || Marks::of_entry(entry), doors, [*has_start, *has_end])
    }

    fn write_marked(
        self,
        out: &mut dyn Write,
        board: &Board,
        drawn: Option<&Given>,
        marks: impl FnOnce() -> Marks,
        doors: &[OuterDoor],
        named: [bool; 2],
    ) -> Result<(), WriteError> {
        self.require_fit(board)?;
        Ok(match self {
            Self::Contest => contest::write(out, board, board.start().ok_or(WriteError::NoStart)?),
            Self::Grid => grid::write(out, board, &marks()),
            Self::Url => url::write(out, board),
            Self::Pzprv3 => pzprv3::write(out, board, drawn),
            Self::Map => map::write(out, board),
            Self::Drawn => {
                let (marks, doors) = marks().beside_doors(board, doors, named)?;
                drawn::write(out, board, &marks, &doors)
            }
            Self::Squares if board.open_count() == 0 => return Err(WriteError::NoStart),
            Self::Squares => writeln!(out, "x,y").and_then(|()| squares::write(out, board.open_squares())),
        }?)
    }
}

/// Writes a series of boards so that they can be read back as one input.
pub struct BoardWriter {
    format: Format,
    begun: bool,
}

impl BoardWriter {
    pub fn new(format: Format) -> Self {
        Self { format, begun: false }
    }

    /// Begins the next board. Writes the separator, unless this is the first board.
    pub fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.begun, true) { out.write_all(self.format.separator()) } else { Ok(()) }
    }

    /// Writes the next board. The lines and crosses in `drawn` are written only if the format is `Pzprv3`.
    pub fn write(&mut self, out: &mut dyn Write, board: &Board, drawn: Option<&Given>) -> Result<(), WriteError> {
        self.begin(out)?;
        self.format.write(out, board, drawn)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.format == Format::Contest { contest::CLOSING_LINE.as_bytes() } else { b"" })
    }
}

/// Writes boards so that they can be read back as one input.
///
/// Some formats silently drop information:
///
/// - The start is kept only by [`Format::Contest`], [`Format::Grid`] and [`Format::Drawn`].
/// - The end is kept only by [`Format::Grid`] and [`Format::Drawn`].
/// - The given lines (edges that a solution must use) are kept only by [`Format::Pzprv3`].
///
/// ```
/// use rooktour::{Board, Format, Square, write_boards};
///
/// let mut text = Vec::new();
/// write_boards(&mut text, [&Board::new(2, 3, [Square::new(2, 1)])?], Format::Grid)?;
/// assert_eq!(text, b"...\n..#\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if writing to `out` fails, or if the format cannot hold one of the boards. In particular, the function fails
/// rather than drop a wall, a door, or a choice of starts or ends.
pub fn write_boards<'a>(
    mut out: impl Write,
    boards: impl IntoIterator<Item = &'a Board>,
    format: Format,
) -> Result<(), WriteError> {
    let mut writer = BoardWriter::new(format);
    boards.into_iter().try_for_each(|board| writer.write(&mut out, board, board.given()))?;
    Ok(writer.finish(&mut out)?)
}
