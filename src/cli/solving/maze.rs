//! `rooktour maze`.

use std::path::PathBuf;

use crate::cli::args::{Energy, Jobs};
use crate::cli::console::Console;
use crate::cli::{Status, batch, input, source};
use crate::format::{walk_to_json, write_walk};
use anyhow::Result;
use clap::ValueEnum;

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
    #[command(flatten)]
    jobs: Jobs,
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
        let mut mazes = source::mazes(settings.maze_reader(input::open(&path, &settings, console)?)?, case, console);
        batch::in_parallel(&mut mazes, args.jobs, |case, maze, turn| {
            let walk = maze.walk(args.energy.steps());
            turn.print(|out| match args.format {
                Answers::Contest => write_walk(out, case, &walk),
                Answers::Json => writeln!(out, "{}", walk_to_json(case, &walk)),
            })?;
            Ok(Status::Answered)
        })?;
        case = mazes.count;
    }
    Ok(Status::Answered)
}
