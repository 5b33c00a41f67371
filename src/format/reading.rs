//! Telling the format of an input, and reading its boards one at a time.

use std::io::Read;
use std::str::FromStr;

use encoding_rs::Encoding;

use super::grid::{Above, Legend};
use super::numbers::Numbers;
use super::{Entry, Format, MazeReader, contest, grid, map, pzprv3, title, url};
use crate::board::Board;
use crate::text::{Lines, ReadError, Remedy, encoding_named, quoted};

/// How to read boards. By default the format is recognised from the content, and the text is UTF-8
/// unless it has a byte-order mark.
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
}

/// What an input turns out to hold.
pub enum Content<'a> {
    Boards(BoardReader<'a>),
    Mazes(MazeReader<'a>),
}

impl Reading {
    /// Takes the input to be in this format.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Takes the input to be a grid with these marks, whatever format is named. The roles are `open`,
    /// `blocked`, `start` and `end`; one may repeat, and one that is left out keeps its usual marks.
    /// The word `space` stands for a space.
    ///
    /// ```
    /// let reading = rooktour::Reading::default().legend("open=0,blocked=-1")?;
    /// let board = reading.boards("matrix", &b"[[0, 0, -1], [0, 0, 0]]"[..]).next().transpose()?;
    /// assert_eq!(board, Some("..#\n...".parse()?));
    /// # Ok::<(), rooktour::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If `legend` is not a list of `ROLE=MARK` with commas between, or gives one mark two roles.
    pub fn legend(self, legend: &str) -> Result<Self, ReadError> {
        Ok(Self { legend: Some(legend.parse()?), ..self })
    }

    /// Takes text with no byte-order mark to be in this encoding, such as `utf-16le` or `windows-1252`.
    ///
    /// # Errors
    /// If `label` is not in the WHATWG Encoding Standard.
    pub fn encoding(self, label: &str) -> Result<Self, ReadError> {
        Ok(Self { encoding: Some(encoding_named(label)?), ..self })
    }

    /// Takes the lines and crosses of a pzprv3 file as [given](Board::with_lines). Otherwise they
    /// are ignored.
    #[must_use]
    pub fn keep_lines(self) -> Self {
        Self { keeps_lines: true, ..self }
    }

    /// The boards of `source`, each read when it is asked for. One with an end marked asks for a
    /// tour. A URL that is marked as a variant does not hold its further rules, so it gives the plain
    /// board. An error is the last item, and begins with `name`.
    pub fn boards<'a, R: Read + Send + 'a>(
        &self,
        name: &str,
        source: R,
    ) -> impl Iterator<Item = Result<Board, ReadError>> + use<'a, R> {
        let mut state = Some(self.lines(name, source).and_then(|lines| self.board_reader(lines)));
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

    pub(crate) fn board_reader<'a>(&self, lines: Lines<'a>) -> Result<BoardReader<'a>, ReadError> {
        match self.recognise(lines)? {
            Content::Boards(reader) => Ok(reader),
            Content::Mazes(reader) => Err(reader.not_boards()),
        }
    }

    /// Here the legend gives the marks of the mazes.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn maze_reader<'a>(&self, mut lines: Lines<'a>) -> Result<MazeReader<'a>, ReadError> {
        let (mut above, usual) = (Above::default(), Legend::default());
        if !above.advance_to_data(&mut lines, &usual, |line| is_preamble(line, &usual))? {
            return Err(no_data(&above, &lines));
        }
        if Numbers::parse(lines.bytes()).is_none_or(|numbers| numbers.count != 1) && guess(&lines, &usual).is_some() {
            let cause = "expected the number of cases, but this looks like a board";
            return Err(lines.error(cause).with_remedy(Remedy::ReadAsBoards));
        }
        MazeReader::at_count(lines, self.legend.clone().unwrap_or(usual))
    }

    /// Passes over any titles and tells the format from the first line of data, unless it is named.
    pub(crate) fn recognise<'a>(&self, mut lines: Lines<'a>) -> Result<Content<'a>, ReadError> {
        let named = self.legend.as_ref().map(|_| Format::Grid).or(self.format);
        let legend = self.legend.clone().unwrap_or_default();
        // Until `map` follows them, `height H` and `width W` may be titles.
        let (mut header, mut is_map) = (map::Header::default(), false);
        let mut above = Above::default();
        let has_data = above.advance_to_data(&mut lines, &legend, |line| match named {
            Some(Format::Contest) if !line.contains(|c: char| c.is_ascii_digit()) => true,
            Some(Format::Grid) => grid::is_preamble(line, &legend),
            _ if !is_preamble(line, &legend) => false,
            _ => {
                is_map = matches!(header.read(line), Ok(Some(_)));
                !is_map
            }
        })?;
        let format = match (has_data, named, Numbers::parse(lines.bytes())) {
            (false, None | Some(Format::Grid), _) if above.is_a_board() => Format::Grid,
            (false, ..) => return Err(no_data(&above, &lines)),
            (true, Some(format), _) => format,
            _ if is_map => Format::Map,
            (.., Some(Numbers { count: 1, .. })) if !lines.text().starts_with('[') => {
                return MazeReader::at_count(lines, legend).map(Content::Mazes);
            }
            _ => guess(&lines, &legend).ok_or_else(|| {
                lines.error(format!("{} starts no known format", quoted(lines.text()))).with_remedy(Remedy::NameFormat)
            })?,
        };
        if has_data {
            lines.hold();
        }
        let reader = match format {
            Format::Contest => Reader::Contest(Box::default()),
            Format::Grid => Reader::Grid(Box::new(grid::Reader::new(legend, above))),
            Format::Url => Reader::Url,
            Format::Pzprv3 => Reader::Pzprv3(pzprv3::Reader::default()),
            Format::Map => Reader::Map(map::Reader::new(if is_map { header } else { map::Header::default() })),
        };
        Ok(Content::Boards(BoardReader { lines, reader, is_guessed: named.is_none() }))
    }
}

fn by_magic(line: &str) -> Option<Format> {
    (pzprv3::looks_like(line).then_some(Format::Pzprv3))
        .or(url::looks_like(line).then_some(Format::Url))
        .or(map::looks_like(line).then_some(Format::Map))
}

fn is_preamble(line: &str, legend: &Legend) -> bool {
    (title::is_comment(line) || by_magic(line).is_none()) && grid::is_preamble(line, legend)
}

/// The format that the current line would be the first of.
fn guess(lines: &Lines, legend: &Legend) -> Option<Format> {
    let line = lines.text();
    let is_numbers = || {
        line.trim_start_matches(['-', '"', '(']).starts_with(|c: char| c.is_ascii_digit())
            || line.split_whitespace().filter(|word| word.parse::<u32>().is_ok()).count() > 2
    };
    by_magic(line)
        .or_else(|| grid::looks_like(line, legend).then_some(Format::Grid))
        .or_else(|| is_numbers().then_some(Format::Contest))
        .or_else(|| line.contains(title::is_row_character).then_some(Format::Grid))
}

fn no_data(above: &Above, lines: &Lines) -> ReadError {
    above.require_only_comments(lines).err().unwrap_or_else(|| lines.error("the input is empty"))
}

enum Reader {
    Contest(Box<contest::Reader>),
    Grid(Box<grid::Reader>),
    Url,
    Pzprv3(pzprv3::Reader),
    Map(map::Reader),
}

/// The boards of one input, read one at a time.
pub struct BoardReader<'a> {
    lines: Lines<'a>,
    reader: Reader,
    is_guessed: bool,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
impl BoardReader<'_> {
    /// Whether the next board has begun to arrive, so that reading it will not wait on anyone's
    /// typing or on an answer. More bytes are buffered than blank lines and closing zeroes take.
    pub fn is_flowing(&self) -> bool {
        self.lines.buffered() > 64
    }

    /// The next board, or `None` after the last. An end that is marked may still be on its start.
    pub fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let lines = &mut self.lines;
        Ok(match &mut self.reader {
            Reader::Contest(reader) => reader.read(lines)?.map(Entry::from),
            Reader::Grid(reader) => reader.read(lines)?,
            Reader::Map(reader) => reader.read(lines)?.map(Entry::from),
            Reader::Url => url::read(lines)?,
            Reader::Pzprv3(reader) => reader.read(lines)?,
        })
    }

    fn next_board(&mut self, keeps_lines: bool) -> Result<Option<Board>, ReadError> {
        let entry = self.next_entry()?.map(|entry| if keeps_lines { entry.with_lines_kept() } else { entry });
        entry.map(|entry| entry.board.with_ends_apart().map_err(|error| self.lines.error(error))).transpose()
    }

    /// The input, and the line at which the latest board ended.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.name(), self.lines.number())
    }

    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// Whether what was taken for contest input could as well be a matrix of digits.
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
        let mut reader = Reading::default().board_reader(Lines::new("the text", text.as_bytes())?)?;
        match (reader.next_board(false)?, reader.next_entry()?) {
            (Some(board), None) => Ok(board),
            _ => Err(reader.lines.error("expected exactly one board")),
        }
    }
}
