//! Flags and value parsers that several commands share, so that a flag means the same in every command.

use std::ffi::OsStr;
use std::sync::Arc;
use std::time::Duration;

use super::console::Console;
use crate::board::Square;
use crate::format::Format;
use crate::run::{Config, Engine, Options, Program, Shell};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Give up on a board after this many seconds
    ///
    /// The number may be fractional.
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(clap::Args)]
pub struct Memory {
    /// The memory that dynamic programming may use, in megabytes
    ///
    /// Dynamic programming is used to count routes exactly, and in some stages of the default engine. If several boards
    /// are processed at once, they share this memory, and each board waits until enough memory is free.
    #[arg(long, value_name = "MB", default_value_t = Config::TABLE_MEGABYTES as u64, value_parser = positive)]
    #[arg(hide_short_help = true)]
    memory: u64,
}

impl Memory {
    pub fn limit(&self, options: Options) -> Options {
        options.count_memory(usize::try_from(self.memory.saturating_mul(1 << 20)).unwrap_or(usize::MAX))
    }
}

impl TimeLimit {
    /// Returns options for the default engine, with this time limit. They also let Ctrl-C cancel the run.
    pub fn options(&self, console: &Console) -> Options {
        let options = Options::default().cancel_flag(Arc::clone(&console.cancel));
        self.timeout.into_iter().fold(options, Options::timeout)
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Jobs {
    /// Work on N boards at once
    ///
    /// The output is the same for any N.
    #[arg(short = 'j', long = "jobs", id = "jobs", value_name = "N", default_value_t = 1, value_parser = threads())]
    pub threads: u16,
}

impl Jobs {
    /// Sets the number of threads in `options`. Boards that are solved at the same time share these threads, and also
    /// share the memory limit of `--memory`.
    pub fn share(self, options: Options) -> Options {
        options.threads(self.threads.into())
    }

    pub fn one_for_each_core() -> Self {
        Self { threads: std::thread::available_parallelism().map_or(1, |cores| cores.get().min(1024) as u16) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

/// Warns about flags that the user typed but that have no effect. Each item of `flags` is a pair: whether the user
/// typed the flag, and the flag's name. The warning is "{flag} has no effect {case}", so `case` is a phrase such as "on
/// mazes".
pub fn warn_of_idle(flags: &[(bool, &str)], case: &str, console: &Console) {
    for (_, flag) in flags.iter().filter(|(is_given, _)| *is_given) {
        console.warn(format_args!("warning: {flag} has no effect {case}"));
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = PossibleValue::new(self.name());
        Some(match self {
            Self::Contest => value.help("`Nrows Ncols Nblocks StartX StartY`, then `X Y` for each blocked square"),
            Self::Grid => value.help("Rows of `.` and `#`"),
            Self::Url => value.help("A puzz.link URL, of type Simple Loop (or Barns if the board has walls)"),
            Self::Pzprv3 => value.help("A file saved from puzz.link"),
            Self::Map => value.alias("movingai").help("A Moving AI map"),
            Self::Drawn => value.help("A drawing with walls, as in `+--+--+`"),
            Self::Squares => value.help("A list of the open squares, one `X,Y` on each line"),
        })
    }
}

/// An engine, with any switches that turn its techniques on or off. For example, `sat:no-merge` is the engine `sat`
/// with the switch `no-merge`. `name` is the whole text as the user typed it.
#[derive(Clone)]
pub struct NamedEngine {
    pub name: String,
    pub config: Config,
}

/// Parses a [`NamedEngine`]. It also supplies the list of engines to `--help` and to shell completion.
#[derive(Clone)]
pub struct EngineParser;

impl TypedValueParser for EngineParser {
    type Value = NamedEngine;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<NamedEngine, clap::Error> {
        let parse = |name: &str| name.parse().map(|config| NamedEngine { name: name.trim().into(), config });
        parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Engine::ALL.into_iter().map(|engine| PossibleValue::new(engine.name()).help(engine.about()))))
    }
}

/// Parses an engine's name with any switches. A flag that uses this parser should have `value_name = "ENGINE"`, so that
/// the switches appear in the command's `--help`.
pub fn config() -> impl TypedValueParser<Value = Config> {
    EngineParser.map(|engine| engine.config)
}

/// Parses the value of `--jobs`.
pub fn threads() -> impl TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(1..=1024)
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds =
        text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0).ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Parses a shell command, which must not be blank.
pub fn command(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("expected a command") } else { Ok(text.into()) }
}

pub fn sat_solver(command: &str) -> Arc<dyn Program> {
    Arc::new(Shell::with_file(command, ".cnf"))
}

pub fn percent(text: &str) -> Result<f64, &'static str> {
    let value = text.trim().trim_end_matches('%').parse().ok();
    value.filter(|value| (0.0..100.0).contains(value)).ok_or("expected a percentage, at least 0 and less than 100")
}

pub fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a positive whole number with at most 19 digits")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

pub fn size(text: &str) -> Result<Size, String> {
    let [rows, cols] = pair(text, &['x', 'X', '×']).ok_or("expected ROWSxCOLS, such as 20x30")?;
    Ok(Size { rows, cols })
}

pub fn square(text: &str) -> Result<Square, String> {
    let [x, y] = pair(text, &[',']).ok_or("expected X,Y: the column and the row, counted from 0")?;
    Ok(Square::new(x, y))
}

/// Parses two whole numbers with one of `separators` between them.
pub fn pair(text: &str, separators: &[char]) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
