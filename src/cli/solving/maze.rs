//! `rooktour maze`.

use std::path::PathBuf;

use crate::board::spell;
use crate::cli::args::Energy;
use crate::cli::console::Console;
use crate::cli::{Status, input};
use crate::format::write_walk;
use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;

/// Walk a robot through each maze with its left hand on the wall
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour maze mazes.in --max-steps 1000000")]
pub struct Args {
    /// Files of mazes; standard input if absent or `-`
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    spelling: input::Spelling,
    #[command(flatten)]
    energy: Energy,
    /// The form of the answers
    #[arg(long, default_value = "contest")]
    format: Answers,
}

#[derive(Clone, Copy, ValueEnum)]
enum Answers {
    Contest,
    Json,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let (settings, mut case) = (args.spelling.settings()?, 0);
    for path in input::or_stdin(&args.paths) {
        let mut mazes = settings.maze_reader(input::open(&path, &settings, console)?)?;
        while let Some(maze) = mazes.next_maze()? {
            console.check_cancel()?;
            case += 1;
            let walk = maze.walk(args.energy.steps());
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
