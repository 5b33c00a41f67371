//! The entry point for reading. This file holds the settings, recognises the format of an input, and reads its boards
//! one at a time.

use std::io::{Cursor, Read};
use std::str::FromStr;

use encoding_rs::Encoding;

use super::drawn::Meaning;
use super::grid::{Above, Legend};
use super::picture::{self, Kind, Pixels};
use super::signs::{self, Count, is_preamble};
use super::{Caveat, Entry, Format, MazeReader, contest, drawn, grid, map, pzprv3, squares, url};
use crate::board::Board;
use crate::maze::MazePlan;
use crate::run::Watch;
use crate::text::{Fault, Lines, ReadError, Remedy, counted, encoding_named, printable, quoted};

/// The settings for reading boards. By default the format is recognised from the content, and the text is UTF-8 unless
/// it has a byte-order mark. In an image, each dark pixel is a blocked square.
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
    legend: Option<Legend>,
    encoding: Option<&'static Encoding>,
    keeps_lines: bool,
    pub(crate) pixels: Pixels,
    /// Lets a time limit or a cancellation interrupt the decoding of an image. Decoding may take far longer than
    /// reading the file.
    pub(crate) watch: Watch,
}

/// A reader for one input, which may turn out to hold either boards or mazes.
pub enum Content<'a> {
    Boards(BoardReader<'a>),
    Mazes(MazeReader<'a>),
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
impl<'a> Content<'a> {
    pub fn boards(self) -> Result<BoardReader<'a>, ReadError> {
        match self {
            Self::Boards(reader) => Ok(reader),
            Self::Mazes(reader) => Err(reader.not_boards()),
        }
    }

    /// The next maze. If the input is in a format for boards, the next board is converted into a maze.
    pub fn next_plan(&mut self) -> Result<Option<(MazePlan, Option<Caveat>)>, ReadError> {
        Ok(match self {
            Self::Boards(reader) => reader.next_entry()?.map(|it @ Entry { caveat, .. }| (it.into_plan(), caveat)),
            Self::Mazes(reader) => reader.read()?.map(|plan| (plan, None)),
        })
    }

    /// A location for messages: the name of the input, and the line at which the latest board or maze ended.
    pub fn place(&self) -> String {
        match self {
            Self::Boards(reader) => reader.place(),
            Self::Mazes(reader) => reader.place(),
        }
    }

    pub fn is_image(&self) -> bool {
        matches!(self, Self::Boards(BoardReader { reader: Reader::Image(_), .. }))
    }
}

impl Reading {
    /// Reads the input in this format, instead of detecting the format from the content.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads the input as a grid with the given marks, even if [`Reading::format`] sets another format. A *mark* is the
    /// string that stands for one square of the grid.
    ///
    /// `legend` is a list of `ROLE=MARK`. The roles are `open`, `blocked`, `start` and `end`. A role may appear several
    /// times. A role that is left out keeps its default marks. To use a space as a mark, write the word `space`.
    ///
    /// ```
    /// let reading = rooktour::Reading::default().legend("open=0,blocked=-1")?;
    /// let board = reading.boards("matrix", &b"[[0, 0, -1], [0, 0, 0]]"[..]).next().transpose()?;
    /// assert_eq!(board, Some("..#\n...".parse()?));
    /// # Ok::<(), rooktour::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If `legend` is not a comma-separated list of `ROLE=MARK`, or if it gives two roles to the same mark.
    pub fn legend(self, legend: &str) -> Result<Self, ReadError> {
        Ok(Self { legend: Some(legend.parse()?), ..self })
    }

    /// Sets the encoding of the text, such as `utf-16le` or `windows-1252`. A byte-order mark in the text overrides
    /// this setting.
    ///
    /// # Errors
    /// If `label` is not in the WHATWG Encoding Standard.
    pub fn encoding(self, label: &str) -> Result<Self, ReadError> {
        Ok(Self { encoding: Some(encoding_named(label)?), ..self })
    }

    /// Turns the lines and crosses of a pzprv3 file (a saved puzz.link puzzle) into
    /// [constraints on the solution](Board::with_lines). A line is an edge that must be used, and a cross is an edge
    /// that must not be used. By default both are ignored.
    #[must_use]
    pub fn keep_lines(self) -> Self {
        Self { keeps_lines: true, ..self }
    }

    /// The boards of `source`, read lazily. An error ends the iteration, and its message begins with `name`.
    ///
    /// If a board has an end square, its goal is a tour instead of a circuit.
    ///
    /// A puzz.link URL may have a flag which says that the puzzle has extra rules. The URL does not say what those
    /// rules are, so the flag is ignored.
    pub fn boards<'a, R: Read + Send + 'a>(
        &self,
        name: &str,
        source: R,
    ) -> impl Iterator<Item = Result<Board, ReadError>> + use<'a, R> {
        let mut state = Some(self.content(name, source).and_then(Content::boards));
        let keeps_lines = self.keeps_lines;
        std::iter::from_fn(move || {
            let next = state.take()?.and_then(|mut reader| {
                let board = reader.next_board(keeps_lines)?;
                state = board.is_some().then_some(Ok(reader));
                Ok(board)
            });
            next.transpose()
        })
    }

    pub(crate) fn lines<'a>(&self, name: &str, source: impl Read + Send + 'a) -> Result<Lines<'a>, ReadError> {
        Lines::in_encoding(name, source, self.encoding)
    }

    /// Opens `source` as an image or as text, depending on its first bytes:
    /// - An image of a supported type is read as an image, unless the caller has set a format.
    /// - An image of any other type gives an error that says that the type is not supported.
    /// - Everything else is read as text.
    pub(crate) fn content<'a>(&self, name: &str, mut source: impl Read + Send + 'a) -> Result<Content<'a>, ReadError> {
        let mut head = Vec::new();
        let signature = picture::signature(&mut source, &mut head);
        let signature = signature.map_err(|cause| ReadError(Fault::Io { name: printable(name), cause }))?;
        let Some(kind) = signature.filter(|kind| self.format.is_none() || matches!(kind, Kind::Other(_))) else {
            return self.recognise(self.lines(name, Cursor::new(head).chain(source))?);
        };
        let images = picture::ImageReader::new(name, (kind, head), source, self.pixels, self.watch.clone());
        let (lines, reader) = (Lines::from_bytes(name, [])?, Reader::Image(Box::new(images)));
        Ok(Content::Boards(BoardReader { lines, reader, is_guessed: true, promise: None, read: 0 }))
    }

    /// Recognises the format from the first line of data, unless the caller has set a format. A line with the number of
    /// boards may come before the data.
    pub(crate) fn recognise<'a>(&self, mut lines: Lines<'a>) -> Result<Content<'a>, ReadError> {
        let named = self.legend.as_ref().map(|_| Format::Grid).or(self.format);
        let legend = self.legend.clone().unwrap_or_default();
        let (mut top, mut promise) = (Top::read(&mut lines, named, &legend)?, None);
        match top.has_data.then(|| signs::count(&mut lines, &legend)).transpose()?.flatten() {
            Some(Count::Mazes(count)) if matches!(named, None | Some(Format::Grid)) => {
                return Ok(Content::Mazes(MazeReader::new(lines, count, legend)));
            }
            Some(Count::Boards(count)) if named != Some(Format::Squares) => {
                promise = Some((lines.number(), count as usize));
                top = Top::read(&mut lines, named, &legend)?;
            }
            _ => {}
        }
        let format = match (top.has_data, named) {
            (true, None) if grid::size_on_two_lines(&mut lines, &legend)?.is_some() => Format::Grid,
            (false, None | Some(Format::Grid)) if top.above.is_a_board() => Format::Grid,
            (false, _) => return Err(no_data(&top.above, &lines)),
            (true, Some(format)) => format,
            _ if top.map.is_some() => Format::Map,
            _ => signs::format_of(lines.text(), &legend).ok_or_else(|| {
                lines
                    .error(format!("none of the known formats begins with {}", quoted(lines.text())))
                    .with_remedy(Remedy::NameFormat)
            })?,
        };
        if top.has_data {
            lines.hold();
        }
        let reader = match format {
            Format::Contest => Reader::Contest(Box::default()),
            Format::Grid if self.legend.is_none() && top.has_data && drawn::is_top(lines.text()) => {
                Reader::Drawn(Meaning::Ruling)
            }
            Format::Grid => Reader::Grid(Box::new(grid::GridReader::new(legend, top.above))),
            Format::Url => Reader::Url,
            Format::Pzprv3 => Reader::Pzprv3(pzprv3::Pzprv3Reader::default()),
            Format::Map => Reader::Map(map::MapReader::new(top.map.unwrap_or_default())),
            Format::Drawn => Reader::Drawn(if named.is_some() { Meaning::Walls } else { Meaning::Unknown }),
            Format::Squares => Reader::Squares,
        };
        Ok(Content::Boards(BoardReader { lines, reader, is_guessed: named.is_none(), promise, read: 0 }))
    }
}

/// What was found above the first line of data.
struct Top {
    above: Above,
    /// The header, if the input is a map in the Moving AI format.
    map: Option<map::Header>,
    has_data: bool,
}

impl Top {
    fn read(lines: &mut Lines, named: Option<Format>, legend: &Legend) -> Result<Self, ReadError> {
        // The lines `height H` and `width W` are the header of a map only if the line `map` follows them. Otherwise
        // they are treated as titles above the board.
        let (mut above, mut header, mut is_map) = (Above::default(), map::Header::default(), false);
        let has_data = above.advance_to_data(lines, legend, |line| match named {
            Some(Format::Contest) if !line.contains(|c: char| c.is_ascii_digit()) => true,
            Some(Format::Grid) => grid::is_preamble(line, legend),
            Some(Format::Squares) => squares::is_title(line),
            _ if !is_preamble(line, legend) => false,
            _ => {
                is_map = matches!(header.read(line), Ok(Some(_)));
                !is_map
            }
        })?;
        Ok(Self { above, map: is_map.then_some(header), has_data })
    }
}

fn no_data(above: &Above, lines: &Lines) -> ReadError {
    above.require_only_comments(lines).err().unwrap_or_else(|| match above.first_title() {
        None => lines.error("the input is empty"),
        Some((line, shown)) => {
            let cause = format!("the input holds no board, since all its lines, such as {shown}, are read as comments");
            lines.error_at(line, cause).with_remedy(Remedy::NameMarks)
        }
    })
}

enum Reader<'a> {
    Contest(Box<contest::ContestReader>),
    Grid(Box<grid::GridReader>),
    Url,
    Pzprv3(pzprv3::Pzprv3Reader),
    Map(map::MapReader),
    Drawn(Meaning),
    Squares,
    Image(Box<picture::ImageReader<'a>>),
}

/// Reads the boards of one input, one at a time.
pub struct BoardReader<'a> {
    lines: Lines<'a>,
    reader: Reader<'a>,
    /// Whether the format was recognised from the content, rather than set by the caller.
    is_guessed: bool,
    /// `(line number, count)`, if the input began with a count of its boards.
    promise: Option<(u64, usize)>,
    read: usize,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
impl BoardReader<'_> {
    /// Whether the next board has begun to arrive. If it has not, a read could block: the input may come from a person
    /// who is still typing, or from a program that is waiting for an answer.
    ///
    /// Returns true if more than 64 bytes are buffered. A shorter buffer might hold nothing but blank lines, or the
    /// line `0 0 0 0 0` that ends an input in [`Format::Contest`].
    pub fn is_flowing(&self) -> bool {
        self.lines.buffered() > 64
    }

    /// The next board, or `None` after the last. A tour's start and end must be different squares, but this method does
    /// not check that, because a command-line flag may still move either of them.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let lines = &mut self.lines;
        let entry = match &mut self.reader {
            Reader::Contest(reader) => reader.read(lines)?.map(|board| Entry { has_start: true, ..board.into() }),
            Reader::Grid(reader) => reader.read(lines)?,
            Reader::Map(reader) => reader.read(lines)?.map(Entry::from),
            Reader::Url => url::read(lines)?,
            Reader::Pzprv3(reader) => reader.read(lines)?,
            Reader::Drawn(meaning) => drawn::read(lines, *meaning)?,
            Reader::Squares => squares::read(lines)?.map(Entry::from),
            Reader::Image(reader) => reader.read()?,
        };
        self.read += usize::from(entry.is_some());
        let is_broken = |&(_, count): &(u64, usize)| self.read > count || entry.is_none() && self.read < count;
        let Some((line, count)) = self.promise.filter(is_broken) else { return Ok(entry) };
        let found = if entry.is_some() { "more follow".into() } else { format!("the input ends after {}", self.read) };
        let hint = if self.read == 1 { "; if you meant the board's size, write `ROWS COLS`" } else { "" };
        Err(lines.error(format!("line {line} promises {}, but {found}{hint}", counted(count, "board"))))
    }

    fn next_board(&mut self, keeps_lines: bool) -> Result<Option<Board>, ReadError> {
        let entry = self.next_entry()?.map(|entry| if keeps_lines { entry.with_lines_kept() } else { entry });
        entry.map(|entry| entry.board.with_ends_apart().map_err(|error| self.lines.error(error))).transpose()
    }

    /// A location for messages: the name of the input, and the line at which the latest board ended.
    pub fn place(&self) -> String {
        if let Reader::Image(reader) = &self.reader { reader.place() } else { self.lines.place() }
    }

    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// Whether the input was guessed to be in [`Format::Contest`], but could also be a grid of digits.
    pub fn resembles_a_matrix(&self) -> bool {
        self.is_guessed && matches!(&self.reader, Reader::Contest(reader) if reader.resembles_a_matrix())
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
        let mut reader = Reading::default().content("the text", text.as_bytes())?.boards()?;
        match (reader.next_board(false)?, reader.next_entry()?) {
            (Some(board), None) => Ok(board),
            _ => Err(reader.lines.error("expected exactly one board")),
        }
    }
}
