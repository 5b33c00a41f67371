//! Flags and values that several commands share, so that they are named and read alike.

use std::sync::Arc;
use std::time::Duration;

use super::console::Console;
use crate::board::Square;
use crate::format::Format;
use crate::run::{Engine, Options};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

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

#[derive(clap::Args)]
pub struct Energy {
    /// The steps that the robot in a maze has energy for
    #[arg(long, value_name = "N", default_value = "10000", value_parser = steps)]
    pub max_steps: u64,
}

/// No walk is as long as the largest `u64`, so any larger number means the same.
fn steps(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse().or_else(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err(error),
    })
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Contest => {
                PossibleValue::new("contest").help("`Nrows Ncols Nblocks StartX StartY`, then `X Y` for each block")
            }
            Self::Grid => PossibleValue::new("grid").help("Rows of `.` and `#`"),
            Self::Url => PossibleValue::new("url").help("A puzz.link Simple Loop URL"),
            Self::Pzprv3 => PossibleValue::new("pzprv3").help("A file of the puzz.link player"),
            Self::Map => PossibleValue::new("map").alias("movingai").help("A Moving AI map"),
        })
    }
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    let help = [
        "Counting, merging and a guided SAT loop, with `sat` as its last stage",
        "The SAT loop with cut clauses, loop merging and inside/outside variables",
        "The textbook SAT loop",
        "Backtracking, with no SAT and no flow",
    ];
    let values = Engine::ALL.iter().zip(help).map(|(engine, help)| PossibleValue::new(engine.name()).help(help));
    PossibleValuesParser::new(values)
        .map(|name| Engine::ALL.into_iter().find(|engine| engine.name() == name).unwrap_or_default())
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
