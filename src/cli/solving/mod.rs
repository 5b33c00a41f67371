//! The commands that answer boards and mazes, and judge answers.

mod check;
mod count;
mod maze;
mod solve;

use anyhow::Result;

use super::Status;
use super::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Maze(maze::Args),
}

impl Command {
    pub fn run(&self, console: &'static Console) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(args, console),
            Self::Count(args) => count::run(args, console),
            Self::Check(args) => check::run(args, console),
            Self::Maze(args) => maze::run(args, console),
        }
    }
}
