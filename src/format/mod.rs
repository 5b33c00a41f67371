//! Reading and writing boards, mazes and answers: one file a format, and in `reading` the choice
//! among them.

mod answers;
mod contest;
#[cfg(test)]
mod fuzz;
mod grid;
mod map;
mod maze;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod maze_answers;
mod numbers;
mod pzprv3;
mod reading;
mod rows;
mod title;
mod url;
#[cfg(feature = "cli")]
pub mod work;

use std::io::{self, Write};

pub use answers::{AnswerReader, Claim, answer_to_json, write_answer};
pub use maze::MazeReader;
pub use reading::Reading;
#[cfg_attr(not(feature = "cli"), expect(unused_imports))]
pub use {
    answers::Mistake,
    maze::write_maze,
    maze_answers::{WalkJudge, walk_to_json, write_walk},
    pzprv3::write_solved as write_pzprv3,
    reading::{BoardReader, Content},
    url::looks_like as looks_like_url,
};

use crate::board::{Board, Given};

/// A way to write a board down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `Nrows Ncols Nblocks StartX StartY`, then `X Y` for each block
    Contest,
    /// Rows of `.` and `#`
    Grid,
    /// A puzz.link Simple Loop URL
    Url,
    /// A file of the puzz.link player
    Pzprv3,
    /// A Moving AI map
    Map,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Contest, Self::Grid, Self::Url, Self::Pzprv3, Self::Map];
}

/// A board, with what else its file said.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Entry {
    pub board: Board,
    /// The lines and crosses of a pzprv3 file.
    pub drawn: Option<Given>,
    /// The URL marks rules beyond Simple Loop's own.
    pub variant_rules: bool,
    /// The grid states no size, and an outer row or column of it is only empty fields or spaces.
    pub may_have_margin: bool,
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, drawn: None, variant_rules: false, may_have_margin: false }
    }
}

impl Entry {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn has_lines(&self) -> bool {
        self.drawn.as_ref().is_some_and(|drawn| !drawn.is_blank())
    }

    /// Makes what is drawn a part of the board's question.
    pub fn with_lines_kept(self) -> Self {
        Self { board: self.board.with_links(self.drawn.iter().flat_map(Given::links)), ..self }
    }
}

/// Why a board could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Every square is blocked.
    #[error("the contest format needs a start, and this board has no open square")]
    NoStart,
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

    /// Writes what parts the next board from the one before.
    pub fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.begun, true) && self.format == Format::Grid { writeln!(out) } else { Ok(()) }
    }

    /// Only pzprv3 has a place for what is `drawn`.
    pub fn write(&mut self, out: &mut dyn Write, board: &Board, drawn: Option<&Given>) -> Result<(), WriteError> {
        self.begin(out)?;
        Ok(match self.format {
            Format::Contest => contest::write(out, board, board.start().ok_or(WriteError::NoStart)?),
            Format::Grid => grid::write(out, board),
            Format::Url => url::write(out, board),
            Format::Pzprv3 => pzprv3::write(out, board, drawn),
            Format::Map => map::write(out, board),
        }?)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.format == Format::Contest { contest::CLOSING_LINE.as_bytes() } else { b"" })
    }
}

/// Writes boards so that they read back as one input. Only contest files and grids keep the start,
/// only grids the end, and only pzprv3 files the given lines.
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
/// If `out` fails, or the format cannot hold one of the boards.
pub fn write_boards<'a>(
    mut out: impl Write,
    boards: impl IntoIterator<Item = &'a Board>,
    format: Format,
) -> Result<(), WriteError> {
    let mut writer = BoardWriter::new(format);
    boards.into_iter().try_for_each(|board| writer.write(&mut out, board, board.given()))?;
    Ok(writer.finish(&mut out)?)
}
