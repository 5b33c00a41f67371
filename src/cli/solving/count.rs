//! `rooktour count`.

use crate::cli::args::{self, TimeLimit};
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::{Status, advice, batch};
use crate::routes::{count_circuits, count_up_to};
use crate::run::Config;
use anyhow::Result;

/// Count the undirected circuits or tours of each board
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour count --limit 2 'https://puzz.link/p?simpleloop/5/5/sg020'")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop at this many and print `N+`; works on wide boards, and 2 tests uniqueness
    #[arg(long, value_name = "N", value_parser = args::positive)]
    limit: Option<u64>,
    /// The memory that an exact count may take, in megabytes
    #[arg(long, value_name = "MB", default_value_t = Config::COUNT_MEGABYTES as u64, value_parser = args::positive, conflicts_with = "limit")]
    memory: u64,
    #[command(flatten)]
    time: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let memory = usize::try_from(args.memory.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
    let options = args.time.options(console).count_memory(memory);
    batch::in_turn(&mut args.input.boards(console), |number, entry| {
        let line = match args.limit {
            None => count_circuits(&entry.board, &options).map(|count| count.to_string()),
            Some(limit) => match count_up_to(&entry.board, limit, &options) {
                Ok(found) => Ok(format!("{found}{}", if found == limit { "+" } else { "" })),
                Err(stop) => Err(stop.into()),
            },
        };
        let (line, status) = match line {
            Ok(line) => (line, Status::Answered),
            Err(error) => ("UNKNOWN".into(), console.undecided(number, advice::message(&error.into()))?),
        };
        console.print_line(line).map(|()| status)
    })
}
