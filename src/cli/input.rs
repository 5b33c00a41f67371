//! Files, URLs and standard input, as a stream of boards.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::args;
use super::console::Console;
use crate::board::Square;
use crate::format::{BoardReader, Entry, Format, looks_like_url};
use crate::text::{Lines, quoted};
use anyhow::{Context, Result, bail};

/// How to read boards.
#[derive(Clone, clap::Args)]
pub struct Reading {
    /// The format of the boards [default: recognised from the content]
    #[arg(long, value_name = "FORMAT")]
    pub from: Option<Format>,
    /// Start on this square: column and row, from 0
    #[arg(long, value_name = "X,Y", value_parser = args::square)]
    start: Option<Square>,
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

    /// Fails if writing `output` would replace one of the inputs.
    pub fn protect_from(&self, output: Option<&Path>) -> Result<()> {
        let target = output.and_then(|output| output.canonicalize().ok()).filter(|target| target.is_file());
        match self.paths.iter().find(|path| target.is_some() && path.canonicalize().ok() == target) {
            Some(path) => bail!("{} is an input, and would be overwritten", path.display()),
            None => Ok(()),
        }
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
    pub fn boards(&self, paths: Vec<PathBuf>, console: &'static Console) -> Boards {
        Boards { paths: paths.into_iter(), reader: None, reading: self.clone(), count: 0, console }
    }
}

/// A source whose reads end on Ctrl-C, so that a command can still write what it has found.
struct Watched<R>(R, &'static Console);

#[cfg(unix)]
impl<R: std::os::fd::AsFd> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let pause = Timespec { tv_sec: 0, tv_nsec: 25_000_000 };
        while matches!(
            poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&pause)),
            Ok(0) | Err(rustix::io::Errno::INTR)
        ) {
            // Someone may be typing.
            self.1.progress("");
            self.1.check_cancel().map_err(io::Error::other)?;
        }
        Ok(rustix::io::read(&self.0, buffer)?)
    }
}

#[cfg(not(unix))]
impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.progress("");
        self.0.read(buffer)
    }
}

pub fn open(path: &Path, console: &'static Console) -> Result<Lines<'static>> {
    let name = path.to_string_lossy();
    Ok(if is_dash(path) {
        Lines::new("standard input", Watched(io::stdin(), console))?
    } else if looks_like_url(&name) && !path.exists() {
        Lines::from_bytes(quoted(&name), name.as_bytes())?
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Lines::new(name, Watched(file, console))?
    })
}

/// The boards of some inputs, numbered from 1. An error, or Ctrl-C, is the last item.
pub struct Boards {
    paths: std::vec::IntoIter<PathBuf>,
    reader: Option<BoardReader<'static>>,
    reading: Reading,
    count: usize,
    pub console: &'static Console,
}

impl Boards {
    /// Goes on with a reader that is already open, and then with the remaining paths.
    pub fn resume(&mut self, reader: BoardReader<'static>) {
        self.reader = Some(reader);
    }

    pub fn is_flowing(&self) -> bool {
        self.reader.as_ref().is_some_and(BoardReader::is_flowing)
    }

    fn read(&mut self) -> Result<Option<(usize, Entry)>> {
        let mut entry = loop {
            if let Some(entry) = self.reader.as_mut().map(BoardReader::next_entry).transpose()?.flatten() {
                break entry;
            }
            self.reader = None;
            let Some(path) = self.paths.next() else { return Ok(None) };
            self.reader = Some(BoardReader::new(open(&path, self.console)?, self.reading.from)?);
        };
        self.console.check_cancel()?;
        self.count += 1;
        let number = self.count;
        self.console.progress(format_args!("board {number}"));
        if entry.variant_rules {
            self.console
                .warn(format_args!("warning: board {number} is marked as having variant rules, which are ignored"));
        }
        if let Some(start) = self.reading.start {
            entry.board = entry.board.with_start(start).with_context(|| format!("--start on board {number}"))?;
        }
        Ok(Some((number, entry)))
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
