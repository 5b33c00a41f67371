//! Opens the inputs (files, puzz.link URLs and standard input), and defines the flags that say how to read boards.
//!
//! The path of every input is recorded, so that no output can overwrite an input. On Unix, Ctrl-C interrupts a read
//! that is waiting for data.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use super::args;
use super::console::Console;
use super::identity::is_dash;
use super::question::{HEADING, QuestionFlags};
use crate::board::Square;
use crate::format::{self, Content, Format, Pixels, looks_like_url};
use crate::text::{Lines, ReadError, printable, quoted};
use anyhow::{Context, Result, bail};

/// The flags that say how the input represents boards and mazes.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading boards")]
pub struct Spelling {
    /// The format of the boards [default: recognised from the content]
    ///
    /// `grid` also covers a spreadsheet saved as CSV or TSV, and an array in JSON or Python. An image (PNG, PBM, PGM or
    /// PPM) is recognised only if this flag is left out.
    #[arg(long, value_name = "FORMAT", hide_short_help = true)]
    from: Option<Format>,
    /// What the characters of a grid mean, as in open=0,blocked=1,start=2,end=3
    ///
    /// A MARK is the text for one square. Several marks may have the same ROLE. If the mark is a space, write `space`.
    #[arg(long, value_name = "ROLE=MARK,...", value_parser = legend, hide_short_help = true)]
    legend: Option<String>,
    /// The encoding of text with no byte-order mark, such as utf-16le or windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding, hide_short_help = true)]
    encoding: Option<String>,
    /// In an image, read N by N pixels as one square, which is open only if all its pixels are light [default: 1]
    #[arg(long, value_name = "N", hide_short_help = true)]
    cell: Option<NonZeroU32>,
    /// In an image, count a pixel as light (open) if its brightness is at least P percent [default: 81]
    #[arg(long, value_name = "P", value_parser = brightness, hide_short_help = true)]
    threshold: Option<f64>,
    /// In an image, swap light and dark
    #[arg(long, hide_short_help = true)]
    invert: bool,
}

fn brightness(text: &str) -> Result<f64, &'static str> {
    let value = text.trim().trim_end_matches('%').parse().ok();
    value.filter(|value| (0.0..=100.0).contains(value)).ok_or("expected a percentage from 0 to 100")
}

fn legend(text: &str) -> Result<String, ReadError> {
    format::Reading::default().legend(text).map(|_| text.into())
}

pub fn encoding(text: &str) -> Result<String, ReadError> {
    format::Reading::default().encoding(text).map(|_| text.into())
}

impl Spelling {
    fn settings(&self) -> Result<format::Reading> {
        if self.legend.is_some() && self.from.is_some_and(|format| format != Format::Grid) {
            bail!("--legend applies only to a grid, but --from names another format");
        }
        let (mut settings, usual) =
            (self.from.into_iter().fold(self.encoding()?, format::Reading::format), Pixels::default());
        let (cell, threshold) = (self.cell.unwrap_or(usual.cell), self.threshold.unwrap_or(usual.threshold));
        settings.pixels = Pixels { cell, threshold, invert: self.invert };
        Ok(self.legend.iter().try_fold(settings, |settings, legend| settings.legend(legend))?)
    }

    /// Two lists: the flags that apply to text, and the flags that apply to images. Each entry is (whether the flag was
    /// given, its name).
    fn flags(&self) -> [[(bool, &'static str); 3]; 2] {
        [
            [
                (self.from.is_some(), "--from"),
                (self.legend.is_some(), "--legend"),
                (self.encoding.is_some(), "--encoding"),
            ],
            [(self.cell.is_some(), "--cell"), (self.threshold.is_some(), "--threshold"), (self.invert, "--invert")],
        ]
    }

    /// Opens one input of boards or mazes. Warns about any flag that does not apply to the input, such as `--invert`
    /// for text or `--legend` for an image.
    pub fn open(&self, path: &Path, console: &'static Console) -> Result<Content<'static>> {
        let (mut settings, (name, source)) = (self.settings()?, source(path, console)?);
        settings.watch.cancel = Some(console.cancel.clone());
        let (content, [for_text, for_images]) = (settings.content(&name, source)?, self.flags());
        let (idle, kind) = if content.is_image() { (for_text, "an image") } else { (for_images, "text") };
        args::warn_of_idle(&idle, &format!("on {}, which is {kind}", printable(&name)), console);
        Ok(content)
    }

    /// Settings for reading text that holds no boards, such as a file of answers. Only `--encoding` applies to such
    /// text.
    pub fn encoding(&self) -> Result<format::Reading> {
        Ok(self.encoding.iter().try_fold(format::Reading::default(), |settings, label| settings.encoding(label))?)
    }
}

/// The flags of every command that reads boards. They say whether a circuit or a tour is wanted, where the route starts
/// and ends, and how the boards are written.
#[derive(Clone, clap::Args)]
pub struct Reading {
    /// Start on this square (column and row, counted from 0)
    #[arg(long, value_name = "X,Y", value_parser = args::square, help_heading = HEADING)]
    pub start: Option<Square>,
    #[command(flatten)]
    pub question: QuestionFlags,
    #[command(flatten)]
    pub spelling: Spelling,
}

pub fn or_stdin(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() { vec!["-".into()] } else { paths.to_vec() }
}

impl Reading {
    /// Lists `--start` and the flags of [`Spelling`]. Each entry is (whether the flag was given, its name).
    pub fn flags(&self) -> Vec<(bool, &'static str)> {
        [self.spelling.flags().as_flattened(), &[(self.start.is_some(), "--start")]].concat()
    }

    /// Fails if any of the [`QuestionFlags`], such as `--tour`, is on the command line. `command` is the name to show
    /// in the error message.
    pub fn refuse_question(&self, command: &str) -> Result<()> {
        let Some(flag) = self.question.first_flag() else { return Ok(()) };
        bail!("{command} does not support tours or given lines, so it cannot take {flag}")
    }
}

/// An input whose reads can be interrupted by Ctrl-C, so that a command can still write what it has found.
///
/// Once `source` reports end of file, it is never read again. Otherwise a user at a terminal might have to press Ctrl-D
/// more than once.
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
                    // Hide the progress line, since someone may be typing.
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

/// Opens an input, and returns its name (for messages) and a reader of its bytes. Fails if standard output goes to the
/// same file, since the answers would then be read as input.
fn source(path: &Path, console: &'static Console) -> Result<(String, Box<dyn Read + Send>)> {
    console.inputs().add(&[path.into()]);
    console.inputs().protect_from(Path::new("-"))?;
    let name = path.to_string_lossy();
    Ok(if is_dash(path) {
        ("standard input".into(), Box::new(Watched { source: io::stdin(), console, ended: false }))
    } else if looks_like_url(&name) && !path.exists() {
        // The URL itself is the text to read. It is in UTF-8, so a byte-order mark is added to override `--encoding`.
        (quoted(&name), Box::new(io::Cursor::new(format!("\u{feff}{name}"))))
    } else {
        let source = File::open(path).with_context(|| format!("cannot read {name}"))?;
        (name.into(), Box::new(Watched { source, console, ended: false }))
    })
}

/// Opens an input for reading as numbered lines. This is for text that holds no boards, such as a certificate.
pub fn open(path: &Path, settings: &format::Reading, console: &'static Console) -> Result<Lines<'static>> {
    let (name, source) = source(path, console)?;
    Ok(settings.lines(&name, source)?)
}
