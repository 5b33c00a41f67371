//! `rooktour count`.

use crate::cli::args::{self, Jobs, Memory, TextOrJson, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::{Status, advice, batch};
use crate::routes::{CountError, count_up_to, count_with_progress};
use crate::run::Stop;
use anyhow::Result;
use serde_json::json;

/// Count the undirected circuits or tours of each board
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour count --limit 2 'https://puzz.link/p?simpleloop/5/5/sg020'")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Stop at this many and print `N+`; works on wide boards, and 2 tests uniqueness
    #[arg(long, value_name = "N", value_parser = args::positive)]
    limit: Option<u64>,
    #[command(flatten)]
    memory: Memory,
    /// The form of the counts
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let options = args.memory.limit(args.time.options(console));
    batch::in_parallel(&mut args.input.boards(console), args.jobs, |number, entry, turn| {
        let mut shown = 0;
        let show = |share: f64| {
            let percent = (100.0 * share) as u32;
            if std::mem::replace(&mut shown, percent) != percent {
                console.progress(format_args!("board {number}, {percent}%"));
            }
        };
        let counted = match args.limit {
            None => count_with_progress(&entry.board, &options, show).map(|count| (count.to_string(), true)),
            Some(limit) => match count_up_to(&entry.board, limit, &options) {
                Ok(found) => Ok((found.to_string(), found < limit)),
                Err(stop) => Err(stop.into()),
            },
        };
        if matches!(counted, Err(CountError::Stopped(Stop::Cancelled))) {
            turn.leave_unfinished();
        }
        let (count, exact) = counted.as_ref().map_or((None, false), |(count, exact)| (Some(count), *exact));
        turn.print(|out| match (args.format, count) {
            (TextOrJson::Json, _) => writeln!(out, "{}", json!({"board": number, "count": count, "exact": exact})),
            (_, Some(count)) => writeln!(out, "{count}{}", if exact { "" } else { "+" }),
            (_, None) => writeln!(out, "UNKNOWN"),
        })?;
        counted.map_or_else(|error| turn.undecided(number, advice::message(&error.into())), |_| Ok(Status::Answered))
    })
}
