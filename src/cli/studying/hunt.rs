//! `rooktour hunt`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::cli::args::{self, Size, TimeLimit};
use crate::cli::boards::Boards;
use crate::cli::console::Console;
use crate::cli::input::Reading;
use crate::cli::printer::{Output, Printer};
use crate::cli::{Status, question};
use crate::lab::hunt::{Find, Hunt, Origin};
use crate::run::Config;

/// Search for unsolvable boards that pass the cheap tests and cost an engine the most work
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour hunt --size 20x20 --against sat --seed 1 > hard.in")]
#[command(mut_args = question::hidden)]
pub struct Args {
    /// Rows and columns of the boards
    #[arg(long, value_name = "ROWSxCOLS", value_parser = args::size, required_unless_present = "from_board")]
    size: Option<Size>,
    /// Start the climbs from the boards of this file or URL in turn, not from planted ones
    #[arg(long, value_name = "INPUT", conflicts_with = "size")]
    from_board: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// The engine to make work
    #[arg(long, value_name = "ENGINE", default_value = "auto", value_parser = args::config())]
    against: Config,
    /// Chooses the course of the hunt
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// About how long to hunt. It is counted as work, not by the clock, so a run can be repeated
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = args::seconds)]
    budget: Duration,
    /// How many finds to print, the hardest first
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = args::positive)]
    count: u64,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.reading.refuse_question("hunt")?;
    let budget = Config::steps_in(args.budget);
    let origin = match args.size {
        Some(Size { rows, cols }) => {
            args::warn_of_idle(&args.reading.flags(), "without --from-board", console);
            Origin::Planted { rows, cols }
        }
        None => {
            let boards =
                Boards::new(args.from_board.iter().cloned().collect(), &args.reading, console).circuits_only("hunt")?;
            let boards: Vec<_> = boards.map(|item| Ok(item?.1.board)).collect::<Result<_>>()?;
            ensure!(!boards.is_empty(), "--from-board gives no board");
            Origin::Boards(boards)
        }
    };
    let hunt = Hunt { origin, against: args.against, seed: args.seed, budget, keep: args.count as usize };
    let bag = hunt.run(&args.limit.options(console), |bag, climbing| {
        let hardest = bag.finds.iter().chain(climbing).map(|find| find.stats.steps).max().unwrap_or(0);
        let percent = bag.spent / (budget / 100).max(1);
        console.progress(format_args!("{percent}%, {} boards tried, the hardest takes {hardest} steps", bag.trials));
    })?;
    let mut printer = Printer::new(args.output.to, console);
    for (number, Find { board, stats, decided }) in (1..).zip(&bag.finds) {
        printer.print(board, None)?;
        console.note(&format!(
            "find {number}: {} {} {} steps (rounds {}, nodes {})\n",
            args.against,
            if *decided { "takes" } else { "had not finished after" },
            stats.steps,
            stats.rounds,
            stats.nodes,
        ));
    }
    if bag.finds.is_empty() {
        console.warn(format_args!(
            "none of {} boards was a knot: one with no circuit, although it passes every simple test of `explain` and \
             the edges of its covers by loops hold it together. Small knots are rare; try a larger --size or --budget",
            bag.trials
        ));
    }
    printer.finish()?;
    Ok(Status::Answered)
}
