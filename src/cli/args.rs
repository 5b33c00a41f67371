//! Flags and values that several commands share, so that they are named and read alike.

use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use rooktour::internal::solve::ENGINES;
use rooktour::{Engine, Options, Square};

use super::console::Console;

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Give up on a board after this many seconds, which may be fractional
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl TimeLimit {
    /// The options for the default engine, which Ctrl-C stops too.
    pub fn options(&self, console: &Console) -> Options {
        let options = Options::default().cancel_flag(Arc::clone(&console.cancel));
        self.timeout.into_iter().fold(options, Options::timeout)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    let help = [
        "Counting, merging and a guided SAT loop, with `sat` as its last stage",
        "The SAT loop with cut clauses, loop merging and inside/outside variables",
        "The textbook SAT loop",
        "Backtracking, with no SAT and no flow",
    ];
    let values = ENGINES.iter().zip(help).map(|(engine, help)| PossibleValue::new(engine.name()).help(help));
    PossibleValuesParser::new(values)
        .map(|name| ENGINES.into_iter().find(|engine| engine.name() == name).unwrap_or_default())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds =
        text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0).ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number from 1 up, of at most 19 digits")
}

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

pub fn size(text: &str) -> Result<Size, String> {
    let [rows, cols] = pair(text, &['x', 'X', '×']).ok_or("expected ROWSxCOLS, such as 20x30")?;
    Ok(Size { rows, cols })
}

pub fn square(text: &str) -> Result<Square, String> {
    let [x, y] = pair(text, &[',']).ok_or("expected X,Y: the column and the row, from 0")?;
    Ok(Square::new(x, y))
}

fn pair(text: &str, separators: &[char]) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
