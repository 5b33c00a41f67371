//! Reading and writing boards, mazes and answers: one file a format, and here the choice among them.

mod answers;
mod contest;
mod grid;
mod lines;
mod map;
mod maze;
mod numbers;
mod pzprv3;
mod rows;
mod title;
mod url;

use std::io::{self, Write};

pub use answers::{AnswerReader, Claim, Mistake, write_answer};
pub use lines::{Lines, ReadError, quoted};
pub use maze::{MazeReader, write_walk};
pub use pzprv3::{looks_like as looks_like_pzprv3, write_solved as write_pzprv3};
pub use url::looks_like as looks_like_url;

use crate::board::{Board, Drawing};
use numbers::Numbers;
use title::Titles;

/// A way to write a board down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
    #[value(alias = "movingai")]
    Map,
}

impl Format {
    /// Whether writing `board` in this format and reading it back gives another start.
    pub fn drops_start(self, board: &Board) -> bool {
        !matches!(self, Self::Contest | Self::Grid) && board.start() != board.first_open()
    }
}

/// A board, with what else its file said.
#[derive(Clone, Debug)]
pub struct Entry {
    pub board: Board,
    /// The lines of a pzprv3 file.
    pub drawing: Option<Drawing>,
    /// The URL marks rules beyond Simple Loop's own.
    pub variant_rules: bool,
}

impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, drawing: None, variant_rules: false }
    }
}

/// What an input turns out to hold.
pub enum Content {
    Boards(BoardReader),
    Mazes(MazeReader),
}

/// Passes over any titles and tells the format from the first line of data, unless `from` names it.
pub fn recognise(mut lines: Lines, from: Option<Format>) -> Result<Content, ReadError> {
    let by_magic = |line: &str| {
        (url::looks_like(line).then_some(Format::Url))
            .or(pzprv3::looks_like(line).then_some(Format::Pzprv3))
            .or(map::looks_like(line).then_some(Format::Map))
    };
    let is_preamble = |line: &str| match from {
        Some(Format::Contest) if !line.contains(|c: char| c.is_ascii_digit()) => true,
        _ => title::is_comment(line) || by_magic(line).is_none() && title::is_title(line),
    };
    let mut titles = Titles::default();
    if !titles.advance_to_data(&mut lines, is_preamble)? {
        titles.require_only_comments(&lines)?;
        return Err(lines.error("the input is empty"));
    }
    let line = lines.text().into_owned();
    let format = match (from.or_else(|| by_magic(&line)), Numbers::parse(lines.bytes())) {
        (Some(format), _) => format,
        (None, Some(Numbers { count: 1, .. })) => return MazeReader::at_count(lines).map(Content::Mazes),
        (None, Some(Numbers { count: 2, .. })) => Format::Grid,
        _ if line.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) => Format::Contest,
        _ if line.split_whitespace().filter(|word| word.parse::<u32>().is_ok()).count() > 2 => Format::Contest,
        _ if line.contains(title::is_row_character) => Format::Grid,
        _ => return Err(lines.error(format!("{} starts no known format; name one with --from", quoted(&line)))),
    };
    lines.hold();
    Ok(Content::Boards(BoardReader { lines, format, titles }))
}

/// The boards of one input, read one at a time.
pub struct BoardReader {
    lines: Lines,
    format: Format,
    titles: Titles,
}

impl BoardReader {
    pub fn new(lines: Lines, from: Option<Format>) -> Result<Self, ReadError> {
        match recognise(lines, from)? {
            Content::Boards(reader) => Ok(reader),
            Content::Mazes(reader) => Err(reader.not_boards()),
        }
    }

    /// Whether the next board has begun to arrive, so that reading it will not wait on anyone's
    /// typing or on an answer. More bytes are buffered than blank lines and closing zeroes take.
    pub fn is_flowing(&self) -> bool {
        self.lines.buffered() > 64
    }

    /// The next board, or `None` after the last.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let lines = &mut self.lines;
        Ok(match self.format {
            Format::Contest => contest::read(lines)?.map(Entry::from),
            Format::Grid => grid::read(lines, std::mem::take(&mut self.titles))?.map(Entry::from),
            Format::Map => map::read(lines)?.map(Entry::from),
            Format::Url => url::read(lines)?,
            Format::Pzprv3 => pzprv3::read(lines)?,
        })
    }
}

/// Every board of a text, in any format.
pub fn parse_boards(name: &str, text: impl Into<Vec<u8>>) -> Result<Vec<Board>, ReadError> {
    let mut reader = BoardReader::new(Lines::from_bytes(name, text)?, None)?;
    std::iter::from_fn(|| reader.next_entry().transpose()).map(|entry| Ok(entry?.board)).collect()
}

/// Why a board could not be written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the contest format needs a start, and this board has no open square; try --to grid")]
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

    pub fn format(&self) -> Format {
        self.format
    }

    /// Only pzprv3 has a place for `drawing`.
    pub fn write(&mut self, out: &mut dyn Write, board: &Board, drawing: Option<&Drawing>) -> Result<(), WriteError> {
        if std::mem::replace(&mut self.begun, true) && self.format == Format::Grid {
            writeln!(out)?;
        }
        Ok(match self.format {
            Format::Contest => contest::write(out, board, board.start().ok_or(WriteError::NoStart)?),
            Format::Grid => grid::write(out, board),
            Format::Url => url::write(out, board),
            Format::Pzprv3 => pzprv3::write(out, board, drawing),
            Format::Map => map::write(out, board),
        }?)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.format == Format::Contest { contest::CLOSING_LINE.as_bytes() } else { b"" })
    }
}

/// One board as a whole input.
pub fn board_to_bytes(board: &Board, format: Format) -> Result<Vec<u8>, WriteError> {
    let (mut writer, mut bytes) = (BoardWriter::new(format), Vec::new());
    writer.write(&mut bytes, board, None)?;
    writer.finish(&mut bytes)?;
    Ok(bytes)
}
