//! `rooktour count`: prints the number of routes of each board, exactly or up to a limit.

use std::time::{Duration, Instant};

use crate::cli::args::{self, Jobs, Memory, TextOrJson, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::{Status, advice, batch};
use crate::format::work::duration;
use crate::routes::{CountError, count_exactly, count_to_limit};
use crate::run::Stop;
use crate::tables::Progress;
use anyhow::Result;
use serde_json::json;

/// Count the circuits or tours of each board
///
/// A circuit and its reverse count as one. If --any-start is given without --end, a tour and its reverse also count as
/// one. But a grid may mark several possible starts with `S`, and several possible ends with `E`. The tours for each
/// start and end are then added up, so a path counts twice if it is a valid tour in both directions.
///
/// An exact count needs a narrow board. With the default --memory and no blocked squares, the shorter side can be up to
/// about 18 squares. The board can be wider if blocked squares divide it into narrow parts.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour count --limit 2 'https://puzz.link/p?simpleloop/5/5/sg020'")]
pub struct Args {
    /// Stop at N routes and print `N+` (use 2 to test uniqueness)
    ///
    /// This also works on boards that are too wide for an exact count.
    #[arg(long, value_name = "N", value_parser = args::positive)]
    limit: Option<u64>,
    /// Report the work on each board to standard error
    ///
    /// The count uses dynamic programming, which keeps a table of patterns (frontier states) for each part of the
    /// board. The report gives the widest cut, which is the largest number of edges that connect one part to the rest.
    /// It also gives the number of patterns in the largest table, the time taken, and the work in steps. A step is
    /// about one visit to a square.
    #[arg(long)]
    stats: bool,
    /// The format of the counts and of the --stats report
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Use N threads [default: one for each core]
    ///
    /// If there are more threads than boards, several threads share the work on one board. The output is the same for
    /// any N.
    #[arg(short, long, value_name = "N", value_parser = args::threads())]
    jobs: Option<u16>,
    #[command(flatten)]
    time: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let jobs = args.jobs.map_or_else(Jobs::one_for_each_core, |threads| Jobs { threads });
    let options = jobs.share(args.memory.limit(args.time.options(console)));
    batch::in_parallel(&mut args.input.boards(console), jobs, |number, entry, slot| {
        let (began, mut run, mut tables) = (Instant::now(), options.begin(), None::<Progress>);
        let show = |progress: Progress| {
            let percent = |progress: Progress| (100.0 * progress.share) as u32;
            if tables.replace(progress).map_or(0, percent) != percent(progress) {
                console.progress(format_args!("board {number}, {}%", percent(progress)));
            }
        };
        let counted = match args.limit {
            None => count_exactly(&entry.board, &mut run, show).map(|count| (count.to_string(), true)),
            Some(limit) => match count_to_limit(&entry.board, limit, &mut run, show) {
                Ok(found) => Ok((found.to_string(), found < limit)),
                Err(stop) => Err(stop.into()),
            },
        };
        let stats = args.stats.then(|| args.stats(number, tables, run.meter.steps(), began.elapsed()));
        // Printing might have to wait for earlier boards. Drop `run` first, so that other boards can use this thread's
        // CPU core during the wait.
        drop(run);
        if matches!(counted, Err(CountError::Stopped(Stop::Cancelled))) {
            slot.leave_unfinished();
        }
        let (count, exact) = counted.as_ref().map_or((None, false), |(count, exact)| (Some(count), *exact));
        slot.print(|out| match (args.format, count) {
            (TextOrJson::Json, _) => writeln!(out, "{}", json!({"board": number, "count": count, "exact": exact})),
            (_, Some(count)) => writeln!(out, "{count}{}", if exact { "" } else { "+" }),
            (_, None) => writeln!(out, "UNKNOWN"),
        })?;
        stats.map_or(Ok(()), |stats| slot.note(&stats))?;
        counted.map_or_else(|error| slot.undecided(number, advice::message(&error.into())), |_| Ok(Status::Answered))
    })
}

impl Args {
    /// The line that `--stats` prints for board `number`. `tables` is `None` if the count was found without building
    /// any table.
    fn stats(&self, number: usize, tables: Option<Progress>, steps: u64, time: Duration) -> String {
        if self.format == TextOrJson::Json {
            let (cut, patterns) = tables.map(|tables| (tables.widest_cut, tables.most_patterns)).unzip();
            let stats = json!({
                "board": number, "widest_cut": cut, "most_patterns": patterns, "steps": steps,
                "seconds": time.as_secs_f64(),
            });
            return format!("{stats}\n");
        }
        let tables = tables.map_or("no tables".into(), |Progress { widest_cut, most_patterns, .. }| {
            format!("widest cut {widest_cut}, most patterns {most_patterns}")
        });
        format!("board {number}: {tables}, steps {steps}, time {}\n", duration(time))
    }
}
