//! Files, URLs and standard input, as a stream of boards.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use rooktour::Square;
use rooktour::internal::format::{BoardReader, Entry, Format, Lines, looks_like_url, quoted};

use super::args;
use super::console::Console;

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
}

pub fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Reading {
    pub fn boards(&self, paths: Vec<PathBuf>, console: &'static Console) -> Boards {
        Boards { paths: paths.into_iter(), reader: None, reading: self.clone(), count: 0, console }
    }
}

/// A source whose reads tell the console that they are under way, since they may never return.
struct Watched<R>(R, &'static Console);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.reading.store(true, Relaxed);
        let result = self.0.read(buffer);
        self.1.reading.store(false, Relaxed);
        result
    }
}

pub fn open(path: &Path, console: &'static Console) -> Result<Lines> {
    let name = path.to_string_lossy();
    Ok(if is_stdin(path) {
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
    reader: Option<BoardReader>,
    reading: Reading,
    count: usize,
    console: &'static Console,
}

impl Boards {
    /// Goes on with a reader that is already open, and then with the remaining paths.
    pub fn resume(&mut self, reader: BoardReader) {
        self.reader = Some(reader);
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
