//! `rooktour census`: enumerates the boards of one size, and counts, lists or ranks them. Boards with an obvious
//! defect, such as a dead end, are left out. An unsolvable board is classified by its *reason*: the simplest argument
//! which shows that the board has no circuit.
//!
//! The enumeration is split into parts, which are distributed among threads. With `--shard`, the parts can also be
//! distributed among machines. The output does not depend on the number of threads.

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use serde_json::{Map, Value, json};

use crate::argument::ReasonKind;
use crate::board::Board;
use crate::cli::Status;
use crate::cli::args::{self, Jobs, Size, TextOrJson, TimeLimit};
use crate::cli::batch;
use crate::cli::console::{Console, lock};
use crate::cli::printer::{board_text, file_text};
use crate::cli::source::Series;
use crate::engine::solve_with_stats;
use crate::format::{BoardWriter, Format};
use crate::lab::census::{Counts, Prefix, REASONS, Ranking, classify};
use crate::run::{Config, Options, Stop, Verdict};
use crate::text::counted;

/// Count or list the boards of a size, by verdict and reason
///
/// The census leaves out boards with an obvious defect. A board is included if its open squares are connected, touch
/// all four sides, have no dead end, and are half white and half black when coloured like a chessboard. Rotations and
/// reflections of a board count as the same board. An unsolvable board is classified by the simplest reason why it has
/// no circuit. `explain` gives the same reason.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour census --size 5x6 --reason search --list --to grid")]
#[command(group = clap::ArgGroup::new("listing").multiple(true).args(["list", "against", "top"]))]
pub struct Args {
    /// Rows and columns of the boards
    #[arg(long, value_name = "ROWSxCOLS", value_parser = args::size)]
    size: Size,
    /// Include only boards with at most N blocked squares
    #[arg(long, value_name = "N")]
    max_blocks: Option<usize>,
    /// Include only boards with this reason or verdict
    ///
    /// No board of a census has the reason `too-few-squares`, `colour-count`, `dead-end` or `separate-parts`.
    ///
    /// With `cut-edge` or `cut-square`, one edge or square is the only way to some squares. With `forced-loop`, forced
    /// moves close a subtour (a cycle that misses some squares). With `region-surplus`, a region has a surplus of one
    /// colour, and too few exits (edges that leave it) to make up for that. With `face-parity`, Grinberg's theorem
    /// rules out a circuit.
    ///
    /// The other reasons are harder to find. With `crossings`, several small regions each need an exit of one larger
    /// region, and a circuit cannot use that many. With `search`, the solver had to search for a contradiction;
    /// `explain` shows only the deductions that lead to it. With `tables`, dynamic programming finds no circuit. With
    /// `parity-equations`, equations over GF(2) contradict each other. With `cases`, the problem splits into cases that
    /// each fail for another reason.
    #[arg(long, value_name = "KIND", value_parser = kinds())]
    reason: Option<String>,
    /// Print the boards instead of counting them
    #[arg(long)]
    list: bool,
    /// List the boards that cost this engine the most work
    ///
    /// Work is counted in steps. A step is about one visit to a square. If --top is given without --against, the engine
    /// is `auto`.
    #[arg(long, value_name = "ENGINE", value_parser = args::config())]
    against: Option<Config>,
    /// List the N hardest boards [default with --against: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_RANKED))]
    top: Option<u32>,
    /// Split the census into N shards, and run shard I
    ///
    /// The shards are numbered from 1, and their counts add up to the counts of the whole census.
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: [usize; 2],
    /// Use N threads [default: one for each core]
    ///
    /// The output is the same for any N.
    #[arg(short, long, value_name = "N", value_parser = args::threads())]
    jobs: Option<u16>,
    /// The output format
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// The format of the listed boards [default: contest]
    ///
    /// With --format json, each board gets an extra field `file`, which holds the board in this format.
    #[arg(long, value_name = "FORMAT", requires = "listing")]
    to: Option<Format>,
    #[command(flatten)]
    limit: TimeLimit,
}

/// The largest value of `--top`. It limits the use of memory, since all the ranked boards are held at once.
const MOST_RANKED: i64 = 1_000_000;

fn kinds() -> PossibleValuesParser {
    PossibleValuesParser::new(REASONS.map(ReasonKind::name).into_iter().chain(["solvable", "unsolvable"]))
}

fn shard(text: &str) -> Result<[usize; 2], &'static str> {
    let shard = args::pair(text, &['/']).filter(|&[index, shards]| (1..=shards).contains(&index));
    Ok(shard.ok_or("expected I/N with I from 1 to N, such as 3/8")?.map(|number| number as usize))
}

/// How a board is classified: `Ok(Some(kind))` if it is unsolvable, `Ok(None)` if solvable, and `Err` if undecided.
type Class = Result<Option<ReasonKind>, Stop>;

/// A board in the ranking of `--against`.
struct Ranked {
    board: Board,
    class: Class,
    /// Why the engine was stopped, or `None` if it finished.
    stopped: Option<Stop>,
}

fn verdict(class: Class) -> &'static str {
    class.map_or("unknown", |reason| reason.map_or("solvable", |_| "unsolvable"))
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let whole = Prefix::whole(args.size.rows, args.size.cols, args.max_blocks.unwrap_or(usize::MAX))?;
    let ([index, shards], options) = (args.shard, args.limit.options(console));
    let in_all = console.shows_progress.then(|| whole.clone().split().take(Config::PARTS_COUNTED).count());
    let of_all = in_all.filter(|&parts| parts < Config::PARTS_COUNTED).map(|parts| format!(" of {parts}"));
    let parts = (1..).zip(whole.split()).take_while(|_| console.check_cancel().is_ok());
    let mut parts = Series::new(parts.skip(index - 1).step_by(shards).map(Ok), console);
    let jobs = args.jobs.map_or_else(Jobs::one_for_each_core, |threads| Jobs { threads });

    let total = Mutex::new(Counts::default());
    let (ranking, engine) = (Mutex::new(Ranking::new(args.top.unwrap_or(10) as usize)), args.ranked_engine());
    let ran = batch::in_parallel(&mut parts, jobs, |_, (number, mut part), slot| {
        let (mut counts, mut status) = (Counts::default(), Status::Answered);
        let visited = part.visit(&mut |board| {
            console.check_cancel()?;
            let Some(class) = args.count(&board, &options, &mut counts)? else { return Ok(()) };
            if let Some(engine) = engine {
                let (verdict, stats) = solve_with_stats(&board, &options.clone().with_config(engine));
                console.check_cancel()?;
                let stopped = if let Verdict::Unknown(stop) = verdict { Some(stop) } else { None };
                status = stopped.map_or(status, |_| Status::Undecided);
                lock(&ranking).offer(stats.steps, [number, counts.boards() as usize], Ranked { board, class, stopped });
            } else if args.list {
                let entry = args.entry(&board, class, None)?;
                slot.print(|out| out.write_all(&entry))?;
            }
            Ok(())
        });
        let mut total = lock(&total);
        total.merge(&counts);
        let of_all = of_all.as_deref().unwrap_or_default();
        console.progress(format_args!("part {number}{of_all}, {} so far", counted(total.boards() as usize, "board")));
        visited.map(|()| if counts.unknown > 0 { Status::Undecided } else { status })
    });
    // After Ctrl-C, the results so far are still printed, and are marked as incomplete.
    let ran = ran.and_then(|status| console.check_cancel().map(|()| status));
    let counts = lock(&total);
    if let Some(engine) = engine {
        args.write_ranking(&lock(&ranking), engine, console)?;
        if ran.is_err() {
            console.warn(format_args!("the ranking covers only the first {} boards", counts.boards()));
        }
    }
    let lists = args.list || engine.is_some();
    let printed = console.print(|out| match (lists, args.format) {
        (true, TextOrJson::Text) if ran.is_ok() => BoardWriter::new(args.text_format()).finish(out),
        (true, _) => Ok(()),
        (false, TextOrJson::Text) => write_table(out, &counts, ran.is_ok()),
        (false, TextOrJson::Json) => writeln!(out, "{}", args.to_json(&counts, ran.is_ok())),
    });
    let status = ran?;
    if counts.unknown > 0 {
        console.warn(format_args!("{} could not be decided", counted(counts.unknown as usize, "board")));
    } else if lists && counts.boards() == 0 {
        console.warn("the list is empty, since no board of this census matches the flags");
    }
    printed.map(|()| status)
}

impl Args {
    fn text_format(&self) -> Format {
        self.to.unwrap_or(Format::Contest)
    }

    fn ranked_engine(&self) -> Option<Config> {
        self.against.or(self.top.map(|_| Config::default()))
    }

    /// Classifies a board. If the board matches `--reason`, adds it to `counts` and returns its class. An undecided
    /// board is always added to `counts`, since it is not known whether that board matches.
    fn count(&self, board: &Board, options: &Options, counts: &mut Counts) -> Result<Option<Class>> {
        let class = classify(board, options);
        let reason = class.ok().flatten().map(ReasonKind::name);
        let is_wanted = self.reason.as_deref().is_none_or(|wanted| wanted == verdict(class) || Some(wanted) == reason);
        if class == Err(Stop::Cancelled) {
            return Err(Stop::Cancelled.into());
        } else if is_wanted || class.is_err() {
            counts.add(class);
        }
        Ok(is_wanted.then_some(class))
    }

    /// The text of one board in a list. If the list is a ranking, `work` holds two things: how many steps the engine
    /// took, and whether the engine decided the board.
    fn entry(&self, board: &Board, class: Class, work: Option<(u64, bool)>) -> Result<Vec<u8>> {
        if self.format == TextOrJson::Text {
            // A separator normally goes before every board but the first. However, a thread cannot know whether its
            // board will be the first one printed. So here the separator goes after every board.
            return Ok([&board_text(self.text_format(), board, None)?, self.text_format().separator()].concat());
        }
        let (text, reason) = (file_text(Format::Grid, board, None)?, class.ok().flatten().map(ReasonKind::name));
        let grid: Vec<_> = text.lines().collect();
        let mut object = json!({"grid": grid, "open": board.open_count(), "verdict": verdict(class), "reason": reason});
        if let Some(format) = self.to {
            object["file"] = file_text(format, board, None)?.into();
        }
        if let Some((steps, decided)) = work {
            (object["steps"], object["decided"]) = (steps.into(), decided.into());
        }
        Ok(format!("{object}\n").into())
    }

    /// Prints the ranked boards. In text format the step counts go to standard error, so that other commands can read
    /// the boards from standard output.
    fn write_ranking(&self, ranking: &Ranking<Ranked>, engine: Config, console: &Console) -> Result<()> {
        for (number, (steps, Ranked { board, class, stopped })) in (1..).zip(ranking.iter()) {
            let entry = self.entry(board, *class, Some((steps, stopped.is_none())))?;
            console.print(|out| out.write_all(&entry))?;
            if self.format == TextOrJson::Text {
                let takes = if stopped.is_none() { "takes" } else { "leaves it undecided after" };
                console.note(&format!(
                    "board {number}: {engine} {takes} {steps} steps; census verdict: {}\n",
                    verdict(*class)
                ));
            }
        }
        Ok(())
    }

    fn to_json(&self, counts: &Counts, is_complete: bool) -> Value {
        let reasons: Map<_, _> =
            REASONS.iter().zip(counts.reasons).map(|(kind, count)| (kind.name().into(), count.into())).collect();
        json!({
            "rows": self.size.rows, "cols": self.size.cols, "max_blocks": self.max_blocks, "shard": self.shard,
            "complete": is_complete, "boards": counts.boards(), "solvable": counts.solvable,
            "unsolvable": counts.unsolvable, "unknown": counts.unknown, "reasons": reasons,
        })
    }
}

fn write_table(out: &mut dyn Write, counts: &Counts, is_complete: bool) -> io::Result<()> {
    let width = counts.boards().to_string().len();
    let mut line = |name: &str, count: u64| writeln!(out, "{name:<18}{count:>width$}");
    line(if is_complete { "boards" } else { "boards so far" }, counts.boards())?;
    line("solvable", counts.solvable)?;
    line("unsolvable", counts.unsolvable)?;
    // Reasons simpler than `cut-edge` get no row, since the census excludes boards with such obvious defects.
    let possible = REASONS.iter().zip(counts.reasons).filter(|(kind, _)| kind.depth() >= ReasonKind::CutEdge.depth());
    possible.into_iter().try_for_each(|(kind, count)| line(&format!("  {}", kind.name()), count))?;
    if counts.unknown > 0 { line("unknown", counts.unknown) } else { Ok(()) }
}
