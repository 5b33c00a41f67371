//! The commands that make, convert and show boards.

mod convert;
mod draw;
mod generate;

use anyhow::Result;

use super::Status;
use super::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Generate(generate::Args),
    Convert(convert::Args),
    Draw(draw::Args),
}

impl Command {
    pub fn run(&self, console: &'static Console) -> Result<Status> {
        match self {
            Self::Generate(args) => generate::run(args, console),
            Self::Convert(args) => convert::run(args, console),
            Self::Draw(args) => draw::run(args, console),
        }
    }
}
