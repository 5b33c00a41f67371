//! `rooktour count`.

use anyhow::Result;
use rooktour::internal::study::count::{count, count_up_to};

use super::Status;
use super::args::{self, TimeLimit};
use super::console::Console;
use super::input::Input;

/// Count the undirected circuits of each board
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour count --limit 2 'https://puzz.link/p?simpleloop/5/5/sg020'")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop at this many and print `N+`; works on wide boards, and 2 tests uniqueness
    #[arg(long, value_name = "N", value_parser = args::positive)]
    limit: Option<u64>,
    /// The memory that an exact count may take, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 1000, value_parser = args::positive, conflicts_with = "limit")]
    memory: u64,
    #[command(flatten)]
    time: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let options = args.time.options(console);
    let memory = usize::try_from(args.memory.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
    let mut status = Status::Answered;
    for item in args.input.boards(console) {
        let (number, entry) = item?;
        let line = match args.limit {
            None => count(&entry.board, memory, &options).map(|count| count.to_string()),
            Some(limit) => match count_up_to(&entry.board, limit, &options) {
                Ok(found) => Ok(format!("{found}{}", if found == limit { "+" } else { "" })),
                Err(stop) => Err(stop.into()),
            },
        };
        if let Err(error) = &line {
            status.raise(console.undecided(number, error)?);
        }
        console.print_line(line.as_deref().unwrap_or("UNKNOWN"))?;
    }
    Ok(status)
}
