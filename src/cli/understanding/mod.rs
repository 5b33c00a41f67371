//! The commands for one unsolvable board.

mod cnf;
mod explain;
mod prove;
mod repair;
mod verify;

use anyhow::Result;

use super::Status;
use super::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Explain(explain::Args),
    Repair(repair::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Cnf(cnf::Args),
}

impl Command {
    pub fn run(&self, console: &'static Console) -> Result<Status> {
        match self {
            Self::Explain(args) => explain::run(args, console),
            Self::Repair(args) => repair::run(args, console),
            Self::Prove(args) => prove::run(args, console),
            Self::Verify(args) => verify::run(args, console),
            Self::Cnf(args) => cnf::run(args, console),
        }
    }
}
