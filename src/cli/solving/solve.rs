//! `rooktour solve`: prints a route, `NO SOLUTION` or `UNKNOWN` for each board. Flags make it list several routes,
//! sample routes uniformly, or find a route with the fewest turns.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::ControlFlow;

use crate::board::Board;
use crate::cli::args::{self, Jobs, Memory, TimeLimit};
use crate::cli::batch::{self, Slot};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::{Status, question};
use crate::format::{Format, answer_to_json, work, write_answer, write_numbers, write_pzprv3, write_squares};
use crate::routes::{CountError, FewestTurns, sample, solve_all, straighten};
use crate::run::{Config, Engine, FinalAnswer, Options, SatSolver, Stop, Tracer, Verdict};
use crate::text::counted;
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

/// Find a circuit or tour of each board, or show that there is none
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour solve boards.in --timeout 10")]
pub struct Args {
    /// The solving method
    ///
    /// To add a switch, put it after a colon, as in sat:no-merge. The switches are listed below.
    #[arg(long, default_value = "auto", value_parser = args::config())]
    engine: Config,
    /// Run this DIMACS solver in place of the built-in one, varisat
    ///
    /// The sat engines and the last stage of the auto engine then use this solver. If the solver returns a model, the
    /// model is checked. An answer of "unsatisfiable" is not checked.
    ///
    /// In COMMAND, `{}` stands for the formula's file. Without `{}`, the formula is on standard input.
    ///
    /// The solver must print its answer on `s` and `v` lines, as in the SAT competition, or write it to a file, as
    /// MiniSat does. In COMMAND, `{out}` stands for that file. Example: 'minisat {} {out}'.
    #[arg(long, value_name = "COMMAND", value_parser = args::command, hide_short_help = true)]
    sat_solver: Option<String>,
    /// The output format
    #[arg(long, default_value = "contest")]
    format: Answers,
    /// List up to N distinct routes of each board
    #[arg(long, value_name = "N", value_parser = args::positive)]
    solutions: Option<u64>,
    /// Pick N routes of each board uniformly at random
    ///
    /// The samples are independent, so a route may repeat.
    #[arg(long, value_name = "N", value_parser = args::positive)]
    #[arg(conflicts_with_all = ["solutions", "sat_solver", "trace"])]
    sample: Option<u64>,
    /// Find a route with the fewest turns
    ///
    /// The search is exact only on a narrow board. With the default --memory and no blocked squares, the shorter side
    /// can be up to about 14 squares. On a wider board, the best route found is printed, and it may not be optimal.
    #[arg(long, conflicts_with_all = ["solutions", "sample", "seed", "sat_solver", "trace"])]
    fewest_turns: bool,
    /// Use N as the random seed; the same seed gives the same route
    ///
    /// The choice among routes is uniform only with --sample.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Report the work on each board to standard error
    #[arg(long)]
    stats: bool,
    /// Report each round of SAT solving to standard error
    ///
    /// For each round, the report shows how many cycles ("loops") the solver's model has, and how many subtours remain
    /// after merging. It then shows the lemmas (added clauses) that rule out those subtours.
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Answers {
    /// The moves as N, S, E and W, 40 to a line; or NO SOLUTION or UNKNOWN
    Contest,
    /// One JSON object on each line; --stats and --trace then print JSON too
    Json,
    /// The board with its route, in the file format of puzz.link
    Pzprv3,
    /// The grid with each square numbered in the order of the route, from 1
    Numbers,
    /// The squares of the route in order, one `X,Y` on each line
    Squares,
}

/// What an answer reports in addition to its verdict.
#[derive(Clone, Copy)]
enum More<'a> {
    Nothing,
    /// The `--sat-solver` command gave no valid model: it answered "unsatisfiable", gave up or failed.
    FinalAnswer(&'a FinalAnswer),
    /// Sampling failed, because its dynamic-programming tables could not be built.
    NoTables(CountError),
    /// The result of `--fewest-turns`. `optimal` says whether the route is proved to have the fewest turns. If the
    /// search ended early, `stopped` says why.
    Turns {
        optimal: bool,
        stopped: Option<Stop>,
    },
}

const ON_TRUST: &str = "the outside SAT solver's \"unsatisfiable\" is taken on trust";

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let options = args
        .seed
        .into_iter()
        .fold(args.memory.limit(args.limit.options(console)).with_config(args.engine), Options::seed);
    let program = args.sat_solver.as_deref().map(args::sat_solver);
    ensure!(program.is_none() || args.engine.engine != Engine::Backtrack, "the backtracker does not use --sat-solver");
    if args.engine.engine == Engine::Backtrack && args.solutions.is_none() {
        args::warn_of_idle(&[(args.trace, "--trace")], "on the backtracker, which has no rounds", console);
    }
    batch::in_parallel(&mut args.input.boards(console), args.jobs, |number, entry, slot| {
        let mut options = Cow::Borrowed(&options);
        if let Some(program) = &program {
            options.to_mut().sat_solver = Some(SatSolver::new(program));
        }
        args.solve(number, &entry.board, &options, slot)
    })
}

impl Args {
    fn solve(&self, number: usize, board: &Board, options: &Options, slot: &mut Slot) -> Result<Status> {
        if self.format == Answers::Pzprv3 {
            Format::Pzprv3.require_fit(board).with_context(|| format!("board {number}"))?;
        }
        let (json, slot) = (self.format == Answers::Json, RefCell::new(slot));
        // An error in writing the trace can be ignored, since the same error recurs when the answer is written.
        let mut trace = work::RoundReporter::new(number, board, json, |text| _ = slot.borrow_mut().note(text));
        let tracer = self.trace.then_some::<Tracer>(&mut trace);
        let (mut outcome, mut solution, mut decided) = (Ok(Status::Answered), 0, false);
        let mut give = |verdict: &Verdict, more: More| {
            solution += 1;
            decided |= !matches!(verdict, Verdict::Unknown(_));
            let final_answer = options.sat_solver.as_ref().and_then(|solver| solver.final_answer.get());
            let more = final_answer.map_or(more, More::FinalAnswer);
            outcome = self.answer(number, board, verdict, solution, more, &mut slot.borrow_mut());
            if outcome.is_ok() && Some(solution) != self.sample {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let stats = if self.sample.is_some() {
            let mut run = options.begin();
            _ = match sample(board, options, &mut run, |verdict| give(verdict, More::Nothing)) {
                Ok(()) => ControlFlow::Break(()),
                Err(CountError::Stopped(stop)) => give(&Verdict::Unknown(stop), More::Nothing),
                Err(error) => give(&Verdict::Unknown(Stop::OutOfMemory), More::NoTables(error)),
            };
            run.finish()
        } else if self.fewest_turns {
            let mut run = options.begin();
            let FewestTurns { verdict, optimal, stopped } = straighten(board, &mut run);
            _ = give(&verdict, More::Turns { optimal, stopped });
            run.finish()
        } else {
            solve_all(board, options, self.solutions.unwrap_or(1), tracer, |verdict| give(verdict, More::Nothing))
        };
        if self.stats && outcome.is_ok() {
            slot.borrow_mut().note(&work::stats(number, self.engine, &stats, decided, json))?;
        }
        outcome
    }

    /// Prints one answer for board `number`, with any warnings. A board may have several answers, and `solution` is the
    /// position of this answer among them, starting at 1.
    fn answer(
        &self,
        number: usize,
        board: &Board,
        verdict: &Verdict,
        solution: u64,
        more: More,
        slot: &mut Slot,
    ) -> Result<Status> {
        if let Verdict::Unknown(Stop::Cancelled) = verdict {
            slot.leave_unfinished();
        }
        let on_trust = match (more, verdict) {
            (More::FinalAnswer(FinalAnswer::NotRun(why)), _) => bail!("board {number}: {why}"),
            (More::FinalAnswer(FinalAnswer::Failed(why)), _) => bail!("board {number}: the SAT solver failed: {why}"),
            (More::FinalAnswer(FinalAnswer::Unsatisfiable), Verdict::Unknown(Stop::Fault)) => {
                bail!(
                    "board {number}: the SAT solver failed: it says UNSATISFIABLE, but there is a {}",
                    board.goal().noun()
                )
            }
            _ => matches!(more, More::FinalAnswer(FinalAnswer::Unsatisfiable)),
        };
        let cause = match more {
            More::NoTables(error @ CountError::OutOfMemory(_)) => Some(format!("{error}; raise --memory")),
            More::NoTables(error) => Some(error.to_string()),
            _ => None,
        };
        let route = if let Verdict::Solvable(route) = verdict { Some(route) } else { None };
        slot.print(|out| match (self.format, route) {
            (Answers::Numbers, Some(route)) => write_numbers(out, board, route),
            (Answers::Squares, Some(route)) => write_squares(out, route),
            (Answers::Contest | Answers::Numbers | Answers::Squares, _) => write_answer(out, board, verdict),
            (Answers::Pzprv3, _) => write_pzprv3(out, board, route),
            (Answers::Json, _) => {
                let mut object = answer_to_json(number, board, verdict);
                if self.solutions.or(self.sample).is_some() && route.is_some() {
                    object["solution"] = solution.into();
                }
                if let (More::Turns { optimal, .. }, Some(route)) = (more, route) {
                    (object["turns"], object["optimal"]) = (route.turns().into(), optimal.into());
                }
                if let Some(cause) = &cause {
                    object["text"] = cause.as_str().into();
                }
                if on_trust {
                    object["text"] = format!("{}; {ON_TRUST}", object["text"].as_str().unwrap_or_default()).into();
                    object["on_trust"] = true.into();
                }
                writeln!(out, "{object}")
            }
        })?;
        if on_trust && self.format != Answers::Json {
            slot.warn(format_args!("board {number}: {ON_TRUST}"))?;
        }
        if self.format == Answers::Pzprv3 && board.goal().is_tour() && solution == 1 {
            let flags = question::flags(board);
            slot.warn(format_args!(
                "warning: board {number}: pzprv3 does not store tour flags; to reuse this file, read it with{flags}"
            ))?;
        }
        if let (More::Turns { optimal: false, stopped }, Some(route)) = (more, route) {
            let found = format!("the best route found has {}", counted(route.turns(), "turn"));
            match stopped {
                Some(stop) => return slot.undecided(number, format_args!("{found}: {stop}")),
                None if self.format == Answers::Json => {}
                None => {
                    slot.warn(format_args!("board {number}: {found}; the board is too wide to prove optimality"))?
                }
            }
        }
        match verdict {
            Verdict::Unsolvable(reason) if self.format == Answers::Pzprv3 => {
                slot.warn(format_args!("board {number}: NO SOLUTION, so no route is drawn: {reason}"))?;
            }
            Verdict::Unknown(stop) => {
                if self.format != Answers::Json {
                    slot.warn(format_args!("board {number}: {}", cause.unwrap_or_else(|| stop.to_string())))?;
                }
                return if *stop == Stop::Cancelled { Err((*stop).into()) } else { Ok(Status::Undecided) };
            }
            _ => {}
        }
        Ok(Status::Answered)
    }
}
