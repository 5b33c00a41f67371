//! `rooktour maze`.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use rooktour::internal::board::spell;
use rooktour::internal::format::{MazeReader, write_walk};
use serde_json::json;

use super::console::Console;
use super::{Status, input};

/// Walk a robot through each maze with its left hand on the wall
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour maze mazes.in --max-steps 1000000")]
pub struct Args {
    /// Files of mazes; standard input if absent or `-`
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    energy: Energy,
    /// The form of the answers
    #[arg(long, default_value = "contest")]
    format: Answers,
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

#[derive(Clone, Copy, ValueEnum)]
enum Answers {
    Contest,
    Json,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let mut case = 0;
    for path in input::or_stdin(&args.paths) {
        let mut mazes = MazeReader::new(input::open(&path, console)?)?;
        while let Some(maze) = mazes.next_maze()? {
            console.check_cancel()?;
            case += 1;
            let walk = maze.walk(args.energy.max_steps);
            match args.format {
                Answers::Contest => console.print(|out| write_walk(out, case, &walk))?,
                Answers::Json => console.print_line(
                    json!({"case": case, "escaped": walk.escaped, "steps": walk.moves.len(), "moves": spell(&walk.moves)}),
                )?,
            }
        }
    }
    Ok(Status::Answered)
}
