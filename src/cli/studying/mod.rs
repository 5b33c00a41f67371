//! The commands that experiment on many boards.

mod census;
mod compare;
mod hunt;
mod shrink;

use anyhow::Result;

use super::Status;
use super::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Compare(compare::Args),
    Census(census::Args),
    Hunt(hunt::Args),
    Shrink(shrink::Args),
}

impl Command {
    pub fn run(&self, console: &'static Console) -> Result<Status> {
        match self {
            Self::Compare(args) => compare::run(args, console),
            Self::Census(args) => census::run(args, console),
            Self::Hunt(args) => hunt::run(args, console),
            Self::Shrink(args) => shrink::run(args, console),
        }
    }
}
