//! Reading and writing boards, mazes and answers: one file a format, and here the choice among them.

mod answers;
mod contest;
#[cfg(test)]
mod fuzz;
mod grid;
mod map;
mod maze;
mod numbers;
mod pzprv3;
mod rows;
mod title;
mod url;

use std::io::{self, Read, Write};
use std::str::FromStr;

pub use answers::{AnswerReader, Claim, Mistake, answer_to_json, write_answer};
pub use maze::{MazeReader, write_walk};
pub use pzprv3::{looks_like as looks_like_pzprv3, write_solved as write_pzprv3};
pub use url::looks_like as looks_like_url;

use crate::board::{Board, Drawing};
use crate::text::{Lines, ReadError, Remedy, quoted};
use numbers::Numbers;
use title::Titles;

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
    pub(crate) const ALL: [Self; 5] = [Self::Contest, Self::Grid, Self::Url, Self::Pzprv3, Self::Map];

    /// Whether writing `board` in this format and reading it back gives another start.
    pub(crate) fn drops_start(self, board: &Board) -> bool {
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
pub enum Content<'a> {
    Boards(BoardReader<'a>),
    Mazes(MazeReader<'a>),
}

/// Passes over any titles and tells the format from the first line of data, unless `from` names it.
pub fn recognise(mut lines: Lines<'_>, from: Option<Format>) -> Result<Content<'_>, ReadError> {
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
        _ => {
            return Err(lines
                .error(format!("{} starts no known format", quoted(&line)))
                .with_remedy(Remedy::NameFormat));
        }
    };
    lines.hold();
    Ok(Content::Boards(BoardReader { lines, format, titles }))
}

/// The boards of one input, read one at a time.
pub struct BoardReader<'a> {
    lines: Lines<'a>,
    format: Format,
    titles: Titles,
}

impl<'a> BoardReader<'a> {
    pub fn new(lines: Lines<'a>, from: Option<Format>) -> Result<Self, ReadError> {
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

/// How to read boards. By default the format is recognised from the content.
///
/// ```
/// use rooktour::{Board, Format, Reading};
///
/// let text = "2 3 0 0 0\n\n4 4 1 0 0\n3 3\n";
/// let boards: Vec<Board> = Reading::default().boards("two.in", text.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(boards[1].open_count(), 15);
///
/// let as_map = Reading::default().format(Format::Map).boards("two.in", text.as_bytes()).next();
/// assert_eq!(as_map.and_then(|board| board.err()?.line()), Some(1));
/// # Ok::<(), rooktour::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reading {
    format: Option<Format>,
}

impl Reading {
    /// Takes the input to be in this format.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format) }
    }

    /// The boards of `source`, each read when it is asked for. An error is the last item, and
    /// begins with `name`.
    pub fn boards<'a, R: Read + Send + 'a>(
        &self,
        name: &str,
        source: R,
    ) -> impl Iterator<Item = Result<Board, ReadError>> + use<'a, R> {
        let mut state = Some(Lines::new(name, source).and_then(|lines| BoardReader::new(lines, self.format)));
        std::iter::from_fn(move || {
            let next = state.take()?.and_then(|mut reader| {
                let entry = reader.next_entry()?;
                state = entry.is_some().then_some(Ok(reader));
                Ok(entry.map(|entry| entry.board))
            });
            next.transpose()
        })
    }
}

/// Reads exactly one board, in any format.
///
/// ```
/// let board: rooktour::Board = "https://puzz.link/p?simpleloop/3/2/g".parse()?;
/// assert_eq!(board, "#..\n...".parse()?);
/// # Ok::<(), rooktour::ReadError>(())
/// ```
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = BoardReader::new(Lines::new("the text", text.as_bytes())?, None)?;
        match (reader.next_entry()?, reader.next_entry()?) {
            (Some(entry), None) => Ok(entry.board),
            _ => Err(reader.lines.error("expected exactly one board")),
        }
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

/// Writes boards so that they read back as one input. Only contest files and grids keep the start.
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
    boards.into_iter().try_for_each(|board| writer.write(&mut out, board, None))?;
    Ok(writer.finish(&mut out)?)
}
