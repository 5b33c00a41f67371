//! Files, URLs and standard input, and the flags that say how to read them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::args;
use super::console::Console;
use super::identity::is_dash;
use super::question::QuestionFlags;
use crate::board::Square;
use crate::format::{self, Format, looks_like_url};
use crate::text::{Lines, ReadError, quoted};
use anyhow::{Context, Result, bail};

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
    pub start: Option<Square>,
    #[command(flatten)]
    pub question: QuestionFlags,
}

pub fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() }
}

impl Reading {
    pub fn settings(&self) -> Result<format::Reading> {
        if self.spelling.legend.is_some() && self.from.is_some_and(|format| format != Format::Grid) {
            bail!("--legend gives the marks of a grid, but --from names another format");
        }
        Ok(self.from.into_iter().fold(self.spelling.settings()?, format::Reading::format))
    }

    /// The flags that say how boards are read, each with whether it is given.
    pub fn flags(&self) -> [(bool, &'static str); 4] {
        [
            (self.from.is_some(), "--from"),
            (self.spelling.legend.is_some(), "--legend"),
            (self.spelling.encoding.is_some(), "--encoding"),
            (self.start.is_some(), "--start"),
        ]
    }

    /// Refuses the flags that would ask something else of a maze than its own walk.
    pub fn refuse_for_mazes(&self) -> Result<()> {
        anyhow::ensure!(self.start.is_none(), "a maze names its own start, so it cannot take --start");
        self.refuse_question("a maze")
    }

    pub fn refuse_question(&self, command: &str) -> Result<()> {
        let Some(flag) = self.question.first_flag() else { return Ok(()) };
        bail!("{command} does not serve tours or given lines, so it cannot take {flag}")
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
        let is_silent_for = |milliseconds: i32| {
            let pause = Timespec { tv_sec: 0, tv_nsec: (milliseconds * 1_000_000).into() };
            let ready = poll(&mut [PollFd::new(&self.source, PollFlags::IN)], Some(&pause));
            matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
        };
        if self.ended {
            return Ok(0);
        }
        if is_silent_for(0) {
            self.console.awaiting_input(|| {
                while is_silent_for(25) {
                    // Someone may be typing.
                    self.console.progress("");
                    self.console.check_cancel().map_err(io::Error::other)?;
                }
                io::Result::Ok(())
            })?;
        }
        Ok(rustix::io::read(&self.source, buffer).inspect(|&count| self.ended = count == 0)?)
    }
}

#[cfg(not(unix))]
impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.console.progress("");
        if self.ended {
            return Ok(0);
        }
        self.console.awaiting_input(|| self.source.read(buffer)).inspect(|&count| self.ended = count == 0)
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
