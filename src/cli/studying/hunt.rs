//! `rooktour hunt`: searches by hill climbing for boards on which an engine does a lot of work. It prints the hardest
//! of these boards. Each printed board is called a *find*.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::board::Board;
use crate::cli::args::{self, Size, TimeLimit};
use crate::cli::boards::Boards;
use crate::cli::console::Console;
use crate::cli::input::Reading;
use crate::cli::printer::{Printer, fitting};
use crate::cli::{Status, question};
use crate::format::Format;
use crate::lab::hunt::{Find, Hunt, Origin, Target};
use crate::run::{Config, Stats};

/// Search for the boards that cost an engine the most work
///
/// The search is hill climbing with restarts: each climb changes a board a little at a time, and keeps the changes that
/// make the board harder. Work is counted in steps. A step is about one visit to a square.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour hunt --size 20x20 --against sat --seed 1 > hard.in")]
#[command(mut_args = question::lines_hidden)]
pub struct Args {
    /// Rows and columns of the boards
    #[arg(long, value_name = "ROWSxCOLS", value_parser = args::size, required_unless_present = "from_board")]
    size: Option<Size>,
    /// Start from the boards of this file or URL
    ///
    /// Each climb starts from one of these boards, in rotation. Without this option, each climb starts from a new
    /// random board that has a circuit.
    #[arg(long, value_name = "INPUT", conflicts_with = "size")]
    from_board: Option<PathBuf>,
    /// The kind of board to look for
    ///
    /// A board is undecided if neither `auto` nor the engine of --against decides it within its share of --budget. Such
    /// a board is reported as undecided, and may have a route.
    #[arg(long, value_name = "KIND", default_value = "knots")]
    find: Target,
    /// Let the search add and remove walls between squares
    ///
    /// A wall stops moves between two neighbouring open squares. This flag is implied if any board given with
    /// --from-board has walls.
    #[arg(long)]
    walls: bool,
    /// The engine whose work is maximised
    #[arg(long, value_name = "ENGINE", default_value = "auto", value_parser = args::config())]
    against: Config,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Roughly how long to search
    ///
    /// The time is converted to a fixed amount of work, so a run gives the same result on any machine.
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = args::seconds)]
    budget: Duration,
    /// How many boards to print, hardest first
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = args::positive)]
    count: u64,
    /// The format to write
    ///
    /// The default is `contest`, or `drawn` if the search uses walls. If `contest` cannot record where a tour starts
    /// and ends, the default is `grid` or `drawn`.
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    reading: Reading,
}

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Knots, Self::Unsolvable, Self::Any]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Knots => ("knots", "A board that is unsolvable, but not for a simple reason such as a dead end"),
            Self::Unsolvable => ("unsolvable", "A board that has no route. Undecided boards are kept too"),
            Self::Any => ("any", "Any board, solvable or not"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let (origin, budget) = (args.origin(console)?, Config::steps_in(args.budget));
    let walls = args.walls || origin.samples().iter().any(|board| board.walls().next().is_some());
    let format = args.format(origin.samples(), walls)?;
    let (target, against, keep) = (args.find, args.against, args.count as usize);
    let hunt = Hunt { origin, target, walls, against, seed: args.seed, budget, keep };
    let log = hunt.run(&args.limit.options(console), |log, climbing| {
        let hardest = log.finds.iter().chain(climbing).map(|find| find.stats.steps).max().unwrap_or(0);
        let percent = log.spent / (budget / 100).max(1);
        console.progress(format_args!("{percent}%, {} boards tried, the hardest takes {hardest} steps", log.trials));
    })?;
    let mut printer = Printer::new(format, console);
    for (number, Find { board, stats, decided, is_solvable }) in (1..).zip(&log.finds) {
        printer.warn_of_lost_goal(number, board);
        if board.ends().fixed[0].is_some() {
            printer.warn_of_lost_start(number, board);
        }
        printer.print(board, None).with_context(|| format!("find {number}"))?;
        let (route, Stats { steps, rounds, nodes, .. }) = (board.goal().noun(), stats);
        let verdict = match is_solvable {
            Some(true) => format!("it has a {route}"),
            Some(false) => format!("it has no {route}"),
            None => format!("it may have a {route}"),
        };
        let takes = if *decided { "takes" } else { "leaves it undecided after" };
        console.note(&format!(
            "find {number}: {against} {takes} {steps} steps (rounds {rounds}, nodes {nodes}); {verdict}\n"
        ));
    }
    if log.finds.is_empty() {
        let lack = match target {
            Target::Knots => {
                "was a knot (an unsolvable board that no simple test refutes). Small knots are rare; \
                 try a larger --size or --budget, or --find unsolvable"
            }
            Target::Unsolvable | Target::Any => "was of the kind that --find asks for; try a larger --budget",
        };
        console.warn(format_args!("none of the {} boards tried {lack}", log.trials));
    }
    printer.finish()?;
    Ok(Status::Answered)
}

impl Args {
    /// The boards from which the climbs start: the boards given with `--from-board`, or random boards of size `--size`.
    fn origin(&self, console: &'static Console) -> Result<Origin> {
        let Reading { question, start, .. } = &self.reading;
        let boards = Boards::new(self.from_board.iter().cloned().collect(), &self.reading, console);
        let boards = boards.without_lines("hunt")?;
        let Some(Size { rows, cols }) = self.size else {
            let boards: Vec<_> = boards.map(|item| Ok(item?.1.board)).collect::<Result<_>>()?;
            ensure!(!boards.is_empty(), "the input of --from-board contains no board");
            return Ok(Origin::Boards(boards));
        };
        let (mut idle, is_tour) = (self.reading.flags(), question.first_flag().is_some());
        idle.retain(|&(_, flag)| !(is_tour && flag == "--start"));
        args::warn_of_idle(&idle, "without --from-board", console);
        Ok(Origin::Planted(question.pose(1, Board::new(rows, cols, [])?, start.filter(|_| is_tour))?))
    }

    /// Chooses an output format that can express every find. Fails if `--to` names an unsuitable format. The check is
    /// made before the search, because an error after the search would lose the finds.
    fn format(&self, samples: &[Board], walls: bool) -> Result<Format> {
        let needed = |&format: &Format| samples.iter().any(|board| fitting(board) == format);
        let fitting = [Format::Drawn, Format::Grid].into_iter().find(needed).unwrap_or(Format::Contest);
        let format = self.to.unwrap_or(if walls { Format::Drawn } else { fitting });
        ensure!(!walls || format == Format::Drawn, "these boards may have walls, which only `--to drawn` can record");
        samples.iter().try_for_each(|board| format.require_fit(board))?;
        Ok(format)
    }
}
