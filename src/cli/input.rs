//! Files, URLs and standard input, as a stream of boards.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::args;
use super::console::Console;
use super::files::{self, Inputs};
use super::question::Question;
use crate::board::Square;
use crate::format::{self, BoardReader, Entry, Format, looks_like_url};
use crate::text::{Lines, ReadError, quoted};
use anyhow::{Context, Result, anyhow, bail};

/// How the text of boards and mazes is written.
#[derive(Clone, clap::Args)]
pub struct Spelling {
    /// The marks of a grid, such as open=0,blocked=1,start=2,end=3; a role may repeat, and a mark may be `space`
    #[arg(long, value_name = "ROLE=MARK,...", value_parser = legend)]
    legend: Option<String>,
    /// The encoding of text with no byte-order mark, such as utf-16le or windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<String>,
}

fn legend(text: &str) -> Result<String, ReadError> {
    format::Reading::default().legend(text).map(|_| text.into())
}

pub fn encoding(text: &str) -> Result<String, ReadError> {
    format::Reading::default().encoding(text).map(|_| text.into())
}

impl Spelling {
    pub fn has_legend(&self) -> bool {
        self.legend.is_some()
    }

    pub fn settings(&self) -> Result<format::Reading> {
        let settings = self.encoding()?;
        Ok(self.legend.iter().try_fold(settings, |settings, legend| settings.legend(legend))?)
    }

    /// The settings without the legend, for text that holds no grid.
    pub fn encoding(&self) -> Result<format::Reading> {
        Ok(self.encoding.iter().try_fold(format::Reading::default(), |settings, label| settings.encoding(label))?)
    }
}

/// How to read boards.
#[derive(Clone, clap::Args)]
pub struct Reading {
    /// The format of the boards [default: recognised from the content]
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    #[command(flatten)]
    pub spelling: Spelling,
    /// Start on this square: column and row, from 0
    #[arg(long, value_name = "X,Y", value_parser = args::square)]
    start: Option<Square>,
    #[command(flatten)]
    pub question: Question,
}

#[derive(clap::Args)]
pub struct Input {
    /// Files or puzz.link URLs; standard input if absent or `-`
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

impl Input {
    pub fn boards(&self, console: &'static Console) -> Boards {
        self.reading.boards(or_stdin(&self.paths), console)
    }

    /// Fails, before any work, if `output` is one of the inputs or cannot be written.
    pub fn protect_from(&self, output: Option<&Path>) -> Result<()> {
        let Some(output) = output else { return Ok(()) };
        let mut inputs = Inputs::default();
        inputs.add(&or_stdin(&self.paths));
        inputs.protect_from(output)?;
        files::check_writable(output)
    }
}

pub fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() }
}

/// `-` stands for standard input, or as an output for standard output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Reading {
    pub fn settings(&self) -> Result<format::Reading> {
        if self.spelling.legend.is_some() && self.from.is_some_and(|format| format != Format::Grid) {
            bail!("--legend gives the marks of a grid, but --from names another format");
        }
        Ok(self.from.into_iter().fold(self.spelling.settings()?, format::Reading::format))
    }

    pub fn refuse_question(&self, command: &str) -> Result<()> {
        let Some(flag) = self.question.first_flag() else { return Ok(()) };
        bail!("{command} does not serve tours or given lines, so it cannot take {flag}")
    }

    pub fn boards(&self, paths: Vec<PathBuf>, console: &'static Console) -> Boards {
        console.inputs().add(&paths);
        Boards {
            paths: paths.into_iter(),
            reader: None,
            reading: self.clone(),
            count: 0,
            origin: (PathBuf::new(), 0),
            serving: Serving::Everything,
            console,
        }
    }
}

/// A source whose reads end on Ctrl-C, so that a command can still write what it has found.
/// Its first end is its last, so that one Ctrl-D is enough on a terminal.
struct Watched<R> {
    source: R,
    console: &'static Console,
    ended: bool,
}

#[cfg(unix)]
impl<R: std::os::fd::AsFd> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let pause = Timespec { tv_sec: 0, tv_nsec: 25_000_000 };
        if self.ended {
            return Ok(0);
        }
        while matches!(
            poll(&mut [PollFd::new(&self.source, PollFlags::IN)], Some(&pause)),
            Ok(0) | Err(rustix::io::Errno::INTR)
        ) {
            // Someone may be typing.
            self.console.progress("");
            self.console.check_cancel().map_err(io::Error::other)?;
        }
        Ok(rustix::io::read(&self.source, buffer).inspect(|&count| self.ended = count == 0)?)
    }
}

#[cfg(not(unix))]
impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.console.progress("");
        if self.ended { Ok(0) } else { self.source.read(buffer).inspect(|&count| self.ended = count == 0) }
    }
}

/// Fails too if standard output goes to the same file, since the answers would be read as input.
pub fn open(path: &Path, settings: &format::Reading, console: &'static Console) -> Result<Lines<'static>> {
    console.inputs().add(&[path.into()]);
    console.inputs().protect_from(Path::new("-"))?;
    let name = path.to_string_lossy();
    Ok(if is_dash(path) {
        settings.lines("standard input", Watched { source: io::stdin(), console, ended: false })?
    } else if looks_like_url(&name) && !path.exists() {
        Lines::from_bytes(quoted(&name), name.as_bytes())?
    } else {
        let source = File::open(path).with_context(|| format!("cannot read {name}"))?;
        settings.lines(&name, Watched { source, console, ended: false })?
    })
}

/// What a command makes of tours and drawn lines.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Serving {
    Everything,
    /// It looks at the lines itself, so they are not ignored without `--keep-lines`.
    OwnLines,
    /// This command has only circuits, with nothing given.
    Circuits(&'static str),
}

/// The boards of some inputs, numbered from 1. An error, or Ctrl-C, is the last item.
pub struct Boards {
    paths: std::vec::IntoIter<PathBuf>,
    reader: Option<BoardReader<'static>>,
    reading: Reading,
    count: usize,
    /// The input that is being read, and the boards before its first.
    origin: (PathBuf, usize),
    serving: Serving,
    pub console: &'static Console,
}

impl Boards {
    /// For a command that does not ignore the lines drawn on a board.
    pub fn with_own_lines(self, uses_them: bool) -> Self {
        Self { serving: if uses_them { Serving::OwnLines } else { Serving::Everything }, ..self }
    }

    /// For a `command` that refuses tours and given lines.
    pub fn circuits_only(self, command: &'static str) -> Result<Self> {
        self.reading.refuse_question(command).map(|()| Self { serving: Serving::Circuits(command), ..self })
    }

    /// Goes on with a reader that is already open, and then with the remaining paths.
    pub fn resume(&mut self, reader: BoardReader<'static>) {
        self.reader = Some(reader);
    }

    /// The input of the latest board, and its number there.
    pub fn origin(&self) -> (&Path, usize) {
        (&self.origin.0, self.count - self.origin.1)
    }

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
                    "warning: {} was read as contest input, but also looks like a matrix of digits; give its marks \
                     with --legend, or silence this with --from contest",
                    reader.name()
                ));
            }
            let Some(path) = self.paths.next() else { return Ok(None) };
            let settings = self.reading.settings()?;
            self.reader = Some(settings.board_reader(open(&path, &settings, self.console)?)?);
            self.origin = (path, self.count);
        };
        self.console.check_cancel()?;
        self.count += 1;
        let number = self.count;
        self.console.progress(format_args!("board {number}"));
        if entry.variant_rules {
            self.console
                .warn(format_args!("warning: board {number} is marked as having variant rules, which are ignored"));
        }
        Ok(Some((number, self.pose(number, entry)?)))
    }

    fn pose(&self, number: usize, entry: Entry) -> Result<Entry> {
        let (question, is_marked) = (self.reading.question, entry.board.goal().is_tour());
        let in_file = |error: anyhow::Error| match self.reader.as_ref().filter(|_| is_marked) {
            Some(reader) => error.context(reader.place()),
            None => error,
        };
        if let (Serving::Circuits(command), true) = (self.serving, is_marked) {
            return Err(in_file(anyhow!("board {number} has an end marked, and {command} does not serve tours")));
        }
        if entry.has_lines() && !question.keep_lines && self.serving != Serving::OwnLines {
            let advice = if self.serving == Serving::Everything { "; --keep-lines takes them as given" } else { "" };
            self.console.warn(format_args!("warning: board {number}: the lines drawn on it are ignored{advice}"));
        }
        let entry = Entry { board: question.pose(number, entry.board, self.reading.start).map_err(in_file)?, ..entry };
        Ok(if question.keep_lines { entry.with_lines_kept() } else { entry })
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
