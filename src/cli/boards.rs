//! Reads the inputs as one stream of numbered boards, and applies the command-line flags to each board.
//!
//! An input may have part of a route drawn on the board. With `--keep-lines`, these drawn lines become *given lines*:
//! edges that a solution must use. A board is refused if it needs a feature that the command does not support, such as
//! walls or a tour.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::console::Console;
use super::files;
use super::identity::Inputs;
use super::input::{Reading, or_stdin};
use crate::board::{Board, BoardError};
use crate::format::{BoardReader, Caveat, Entry};

/// The error message for a tour whose two ends are both at the same door. A *door* is a gap in a drawing's outer wall,
/// where a tour can begin or end.
const ONLY_DOOR: &str = "the tour would begin and end at the only door; mark one of its ends on another square";

/// The INPUT arguments of a command, with the flags for reading them.
#[derive(clap::Args)]
pub struct Input {
    /// Files or puzz.link URLs; standard input if absent or `-`
    // Without `help_heading`, INPUT would be listed under the heading of the flags that are declared before it.
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath, help_heading = None)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Input {
    pub fn boards(&self, console: &'static Console) -> Boards {
        Boards::new(or_stdin(&self.paths), &self.reading, console)
    }

    /// Fails if `output` is one of the inputs or cannot be written. Call this before starting the work.
    pub fn protect_from(&self, output: Option<&Path>) -> Result<()> {
        let Some(output) = output else { return Ok(()) };
        let mut inputs = Inputs::default();
        inputs.add(&or_stdin(&self.paths));
        inputs.protect_from(output)?;
        files::check_writable(output)
    }
}

/// Which of three features a command supports: tours, walls and given lines.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Serving {
    /// The command supports all three. Without `--keep-lines`, it ignores drawn lines and warns that it does so.
    Everything,
    /// The command uses drawn lines even without `--keep-lines`, so it never warns that they are ignored.
    OwnLines,
    /// The command supports tours and walls, but not given lines.
    NoLines,
    /// The named command supports only circuits, on boards with no walls and no given lines.
    Circuits(&'static str),
}

/// An iterator over the boards of some inputs, numbered from 1. After an error or Ctrl-C, it yields one `Err` and ends.
pub struct Boards {
    paths: std::vec::IntoIter<PathBuf>,
    reader: Option<BoardReader<'static>>,
    reading: Reading,
    pub count: usize,
    /// The input that is being read, and the number of boards that came before that input.
    origin: (PathBuf, usize),
    serving: Serving,
    pub console: &'static Console,
}

impl Boards {
    pub fn new(paths: Vec<PathBuf>, reading: &Reading, console: &'static Console) -> Self {
        console.inputs().add(&paths);
        let (paths, reading, origin) = (paths.into_iter(), reading.clone(), (PathBuf::new(), 0));
        Self { paths, reader: None, reading, count: 0, origin, serving: Serving::Everything, console }
    }

    /// Sets whether the command itself uses the lines drawn on a board. If so, the warning that the lines are ignored
    /// is left out.
    pub fn with_own_lines(self, uses_them: bool) -> Self {
        Self { serving: if uses_them { Serving::OwnLines } else { Serving::Everything }, ..self }
    }

    /// Refuses `--keep-lines`, for a `command` that does not support given lines.
    pub fn without_lines(self, command: &str) -> Result<Self> {
        ensure!(
            !self.reading.question.keep_lines,
            "{command} does not support given lines, so it cannot take --keep-lines"
        );
        Ok(Self { serving: Serving::NoLines, ..self })
    }

    /// Refuses tours, walls and given lines, for a `command` that supports only plain circuits.
    pub fn circuits_only(self, command: &'static str) -> Result<Self> {
        self.reading.refuse_question(command).map(|()| Self { serving: Serving::Circuits(command), ..self })
    }

    /// Makes the iterator read from `reader` first. The remaining paths are opened after `reader` is exhausted.
    pub fn resume(&mut self, reader: BoardReader<'static>) {
        self.reader = Some(reader);
    }

    /// The input that the latest board came from, and the board's number within that input.
    pub fn origin(&self) -> (&Path, usize) {
        (&self.origin.0, self.count - self.origin.1)
    }

    /// Whether some of the next board's text is already available. If not, reading may have to wait for the user.
    pub fn is_flowing(&self) -> bool {
        self.reader.as_ref().is_some_and(BoardReader::is_flowing)
    }

    fn read(&mut self) -> Result<Option<(usize, Entry)>> {
        let entry = loop {
            if let Some(entry) = self.reader.as_mut().map(BoardReader::next_entry).transpose()?.flatten() {
                break entry;
            }
            if let Some(reader) = self.reader.take().filter(BoardReader::resembles_a_matrix) {
                self.console.warn(format_args!(
                    "warning: {} was read in the contest format, but also looks like a grid of digits; for a grid, \
                     say what the digits mean with --legend; otherwise silence this warning with --from contest",
                    reader.name()
                ));
            }
            let Some(path) = self.paths.next() else { return Ok(None) };
            self.reader = Some(self.reading.spelling.open(&path, self.console)?.boards()?);
            self.origin = (path, self.count);
        };
        self.console.check_cancel()?;
        self.count += 1;
        let number = self.count;
        self.console.progress(format_args!("board {number}"));
        warn_of(entry.caveat, format_args!("board {number}"), &entry.board, self.console);
        Ok(Some((number, self.pose(number, entry)?)))
    }

    /// Applies the flags to board `number`, or fails if the command does not support that board.
    fn pose(&self, number: usize, entry: Entry) -> Result<Entry> {
        let (question, is_marked) = (&self.reading.question, entry.board.goal().is_tour());
        let in_file = |error: anyhow::Error| match self.reader.as_ref().filter(|_| is_marked) {
            Some(reader) => error.context(reader.place()),
            None => error,
        };
        if let (Serving::Circuits(command), true) = (self.serving, is_marked) {
            return Err(in_file(anyhow!(
                "board {number} has a marked end or a door, but {command} does not support tours"
            )));
        }
        if let (Serving::Circuits(command), Some(_)) = (self.serving, entry.board.walls().next()) {
            bail!("board {number} has walls, which {command} does not support");
        }
        if entry.has_lines() && !question.keep_lines && self.serving != Serving::OwnLines {
            let advice =
                if self.serving == Serving::Everything { "; --keep-lines makes the route use them" } else { "" };
            self.console.warn(format_args!("warning: board {number}: the lines drawn on it are ignored{advice}"));
        }
        let has_start = self.reading.start.is_some() || entry.has_start;
        let has_end = !question.end.is_empty() || entry.has_end;
        let board = question.pose(number, entry.board, self.reading.start).map_err(|error| {
            let is_on_start = matches!(error.downcast_ref(), Some(BoardError::EndOnStart(_)));
            let is_on_door = is_on_start && !entry.doors.is_empty() && !(has_start && has_end);
            in_file(if is_on_door { error.context(ONLY_DOOR) } else { error })
        })?;
        let entry = Entry { board, has_start, has_end, ..entry };
        Ok(if question.keep_lines { entry.with_lines_kept() } else { entry })
    }
}

/// Warns if the parser had to guess how to read a board, or ignored part of the input. `what` names the board or the
/// maze, as in "board 3".
pub fn warn_of(caveat: Option<Caveat>, what: std::fmt::Arguments, board: &Board, console: &Console) {
    let (rows, cols) = (board.rows(), board.cols());
    match caveat {
        Some(Caveat::VariantRules) => {
            console.warn(format_args!("warning: {what} is marked as having variant rules, which are ignored"));
        }
        Some(Caveat::Margin) => console.warn(format_args!(
            "warning: {what} is read as {rows}x{cols}, including its empty outer rows and columns; remove them if \
             they are only a margin, or confirm the size with a line `{rows} {cols}` above it"
        )),
        Some(Caveat::OneLine) => console.warn(format_args!(
            "warning: {what} is read as one row of {cols} squares; put a line `ROWS COLS` above it to split it into \
             rows, or `1 {cols}` to confirm that it is one row"
        )),
        Some(Caveat::SparePixels) => console.warn(format_args!(
            "warning: {what} is read as {rows}x{cols}, ignoring pixels at the right or bottom edge that do not fill a \
             square of the size given by --cell"
        )),
        None => {}
    }
}

impl Iterator for Boards {
    type Item = Result<(usize, Entry)>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.read();
        if item.is_err() {
            (self.reader, self.paths) = Default::default();
        }
        item.transpose()
    }
}
