//! `rooktour compare`: runs several *contenders* (engines or outside programs) on the same boards, judges their answers
//! and reports their times. Usually the boards are read from the input. In a *sweep* they are generated for each
//! combination of size and density (the percentage of blocked squares).

mod cases;
mod failures;
mod sheet;
mod standings;
mod sweep;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::cli::args::{self, EngineParser, Jobs, NamedEngine, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::identity::is_dash;
use crate::cli::source::Series;
use crate::cli::{Status, batch, files, question};
use crate::lab::compare::{
    Attempt, AttemptResult, Combination, Contender, Measure, Method, Summary, compare, plot, plot_scatter, plot_spreads,
};
use crate::run::{Engine, Shell};
use crate::text::counted;
use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use cases::{Case, Sweep};
use failures::Folder;
use sheet::{ReportFormat, Sheet};

/// The largest value of `--runs`. Finding the median requires storing the time of every run on a board, so this limit
/// bounds the memory that is used.
const MOST_RUNS: u64 = 100_000;

/// Compare engines and outside programs on the same boards
///
/// Each engine or program is a contender. The boards come from INPUT. With --family they are generated instead, for
/// each combination of --size and --blocked; this is called a sweep.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour compare boards.in --with mine=./my-solver --plot times.svg")]
pub struct Args {
    /// The engines to run
    ///
    /// Each name may be followed by switches, as in sat:no-merge. Ratios in the report are relative to the first
    /// engine.
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "auto,sat,backtrack")]
    #[arg(value_parser = EngineParser)]
    engines: Vec<NamedEngine>,
    /// Compare this engine with variants of itself, each of which has one technique switched on or off
    #[arg(long, value_name = "ENGINE", conflicts_with = "engines", value_parser = EngineParser)]
    #[arg(hide_possible_values = true)]
    #[arg(hide_short_help = true)]
    ablate: Option<NamedEngine>,
    /// Add a shell command as a contender
    ///
    /// The command must read a board and write its answer in the contest format. The flag may be repeated.
    ///
    /// NAME labels the contender in the report; by default the label is the command itself. NAME is required if the
    /// command contains `=`, as in 'mine=./solver --depth=3'.
    #[arg(long = "with", value_name = "[NAME=]COMMAND", value_parser = outside)]
    outside: Vec<String>,
    /// Also run each SAT-based engine with this external DIMACS solver, as `solve --sat-solver` does; may be repeated
    #[arg(long, value_name = "COMMAND", value_parser = args::command, hide_short_help = true)]
    sat_solver: Vec<String>,
    /// The time limit for each run
    ///
    /// The number may be fractional.
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    timeout: Duration,
    /// Run each contender N times on each board, and report the median, least and greatest time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    #[arg(hide_short_help = true)]
    runs: u64,
    /// Run up to N boards at once (at most one per core); this can lengthen the measured times
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = args::threads(), hide_short_help = true)]
    jobs: u16,
    /// The output format
    #[arg(long, default_value = "table")]
    format: ReportFormat,
    /// The cost that the tables and plots show
    ///
    /// The ranking (by PAR-2 score) and each contender's number of wins are always based on time.
    #[arg(long, default_value = "time", hide_short_help = true)]
    measure: Measure,
    /// Draw a cactus plot of the contenders
    ///
    /// A cactus plot shows how many boards each contender decides within a given cost per board. For a sweep, the plot
    /// instead shows the cost against the size or the percentage of blocked squares.
    #[arg(long, value_name = "FILE.svg", value_parser = files::picture_name())]
    plot: Option<PathBuf>,
    /// Draw scatter plots that compare the first contender with each of the others, with one point per board
    #[arg(long, value_name = "FILE.svg", value_parser = files::picture_name(), hide_short_help = true)]
    scatter: Option<PathBuf>,
    /// Save each board on which a contender failed, as FOLDER/board-N-NAME.in
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath, hide_short_help = true)]
    save_failures: Option<PathBuf>,
    #[command(flatten)]
    sweep: Sweep,
    #[command(flatten)]
    input: Input,
}

impl ValueEnum for Measure {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Time, Self::Steps, Self::Rounds, Self::Nodes]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Time => "Wall-clock time",
            Self::Steps => "A machine-independent count of work; one step is about one visit to a square",
            Self::Rounds => "Calls of the SAT solver",
            Self::Nodes => "Branches that the backtracker tried",
        }))
    }
}

/// Splits a value of `--with` into the program's name and its command. Without `NAME=`, the command also serves as the
/// name.
fn name_and_command(text: &str) -> (&str, &str) {
    text.split_once('=').unwrap_or((text.trim(), text))
}

fn outside(text: &str) -> Result<String, &'static str> {
    let (name, command) = name_and_command(text);
    if name.trim().is_empty() || command.trim().is_empty() {
        Err("expected COMMAND or NAME=COMMAND")
    } else {
        Ok(text.into())
    }
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let contenders = args.contenders()?;
    args.check_measure(&contenders, console)?;
    ensure!(args.scatter.is_none() || contenders.len() > 1, "--scatter needs at least two contenders");
    let is_one_file = args.scatter.as_deref().is_some_and(|path| !is_dash(path)) && args.scatter == args.plot;
    ensure!(!is_one_file, "--plot and --scatter name the same file");
    let mut pictures = args.plot.iter().chain(&args.scatter);
    for (name, _) in args.outside.iter().filter_map(|text| text.split_once('=')) {
        if name.rsplit_once(' ').is_some_and(|(_, last)| last.starts_with("--")) {
            console.warn(format_args!(
                "warning: in --with, {name:?} is taken as a name; if the command contains `=`, write NAME=COMMAND"
            ));
        }
    }
    let jobs = args.jobs.min(Jobs::one_for_each_core().threads);
    if jobs < args.jobs {
        console.warn(format_args!("warning: --jobs is lowered to {jobs}, so that no timed run waits for a core"));
    }
    let mut cases: Box<dyn Iterator<Item = Result<Case>> + Send> = match args.sweep.family {
        Some(family) => {
            let keep_lines = (args.input.reading.question.keep_lines, "--keep-lines");
            args::warn_of_idle(&[keep_lines], "on generated boards, which have no lines", console);
            pictures.try_for_each(|path| files::check_writable(path))?;
            Box::new(args.sweep.cases(family, console)?.zip(1..).map(|(case, number)| {
                let case = case?;
                Ok(Case { board: args.input.reading.question.pose(number, case.board, None)?, ..case })
            }))
        }
        None => {
            pictures.try_for_each(|path| args.input.protect_from(Some(path)))?;
            Box::new(cases::read(args.input.boards(console)))
        }
    };
    let (layout, measure, count) = (args.format, args.measure, args.sweep.count);
    let sheet = Sheet { layout, contenders: &contenders, measure, runs: args.runs, count, jobs };
    let mut summary = Summary::new(&contenders, measure, args.timeout.as_secs_f64());
    let ran = args.run_boards(&mut cases, &sheet, &mut summary, console);
    summary.is_complete = ran.is_ok();
    // The finished boards are summarised even after Ctrl-C, or after an error on a later board.
    let (mut printed, is_interrupted) = (Ok(()), ran.is_err() && console.check_cancel().is_err());
    if summary.boards > 0 || is_interrupted {
        printed = args.end_unfinished_combination(&sheet, &summary, console);
        printed = printed.and_then(|()| console.print(|out| sheet.write_summary(out, &summary)));
    }
    if is_interrupted && layout == ReportFormat::Csv {
        console.warn(format_args!("the comparison was cut short after {}", counted(summary.boards, "board")));
    }
    let plot = if summary.combinations.is_empty() { plot } else { plot_spreads };
    for (path, draw) in [(&args.plot, plot), (&args.scatter, plot_scatter)] {
        if let Some(path) = path.as_ref().filter(|_| summary.boards > 0) {
            files::write_picture(path, 1, &draw(&summary), console)?;
        }
    }
    ran.and(printed)?;
    Ok(match summary.standings.iter().any(|standing| standing.failed() > 0) {
        true => Status::Wrong,
        false if summary.undecided > 0 => Status::Undecided,
        false => Status::Answered,
    })
}

impl Args {
    fn engines(&self) -> Vec<NamedEngine> {
        let Some(whole) = &self.ablate else { return self.engines.clone() };
        let ablations = whole.config.ablations().map(|config| NamedEngine { name: config.to_string(), config });
        std::iter::once(whole.clone()).chain(ablations).collect()
    }

    fn contenders(&self) -> Result<Vec<Contender>> {
        let (engines, mut contenders) = (self.engines(), Vec::new());
        let uses_sat = |engine: &NamedEngine| engine.config.engine != Engine::Backtrack;
        ensure!(
            self.sat_solver.is_empty() || engines.iter().any(uses_sat),
            "the backtracker does not use --sat-solver"
        );
        for engine @ NamedEngine { name, config } in &engines {
            contenders.push(Contender { name: name.clone(), method: Method::Engine(*config, None) });
            contenders.extend(self.sat_solver.iter().filter(|_| uses_sat(engine)).map(|command| Contender {
                name: format!("{name}@{command}"),
                method: Method::Engine(*config, Some(args::sat_solver(command))),
            }));
        }
        for (name, command) in self.outside.iter().map(|text| name_and_command(text)) {
            contenders.push(Contender { name: name.into(), method: Method::Outside(Arc::new(Shell::new(command))) });
        }
        for (index, contender) in contenders.iter().enumerate() {
            let is_new = contenders[..index].iter().all(|earlier| earlier.name != contender.name);
            ensure!(is_new, "two contenders are named {:?}", contender.name);
        }
        Ok(contenders)
    }

    /// Checks that `--measure` suits the contenders. If an outside program takes part, any measure but time is an
    /// error. Warns if the measure is always 0 for some engine, or if it leaves out part of an engine's work.
    fn check_measure(&self, contenders: &[Contender], console: &Console) -> Result<()> {
        let measure = self.measure.name();
        for Contender { name, method } in contenders.iter().filter(|_| self.measure != Measure::Time) {
            let Method::Engine(config, sat_solver) = method else {
                bail!("--measure {measure} cannot be used with --with: only the time of an outside program is known");
            };
            match (self.measure, config.engine == Engine::Backtrack) {
                (Measure::Rounds, true) | (Measure::Nodes, false) => {
                    console.warn(format_args!("warning: {name:?} has no {measure} to count; try --measure steps"));
                }
                (Measure::Steps, _) if sat_solver.is_some() => {
                    console.warn(format_args!("warning: the steps of {name:?} leave out the work of its SAT solver"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether all the boards for one combination of size and density have been run.
    fn is_whole(&self, combination: &Combination) -> bool {
        combination.boards as u64 == self.sweep.count
    }

    /// If the sweep's latest combination is unfinished, prints its row of the report. A finished combination needs
    /// nothing here, since its row is printed right after its last board.
    fn end_unfinished_combination(&self, sheet: &Sheet, summary: &Summary, console: &Console) -> Result<()> {
        let is_unfinished = summary.combinations.last().is_some_and(|last| !self.is_whole(last));
        console.print(|out| if is_unfinished { sheet.write_combination(out, summary) } else { Ok(()) })
    }

    fn run_boards(
        &self,
        cases: &mut (dyn Iterator<Item = Result<Case>> + Send),
        sheet: &Sheet,
        summary: &mut Summary,
        console: &'static Console,
    ) -> Result<Status> {
        let options = TimeLimit { timeout: Some(self.timeout) }.options(console);
        let folder = self.save_failures.as_deref().map(|path| Folder::open(path, sheet.contenders)).transpose()?;
        let work = |number, case: Case| {
            ensure!(
                self.outside.is_empty() || self.input.reading.question.says_all_of(&case.board),
                "board {number}: --with passes boards in the contest format, which cannot hold an end square, walls, \
                 given lines or several starts"
            );
            Ok((compare(&case.board, sheet.contenders, self.runs as usize, &options)?, case))
        };
        let mut latest = None;
        let report = |number: usize, (attempts, case): (Vec<Attempt>, Case)| {
            let (Case { board, recipe, .. }, combination) = (&case, (number as u64 - 1) / self.sweep.count);
            if let Some(recipe) = recipe.as_ref().filter(|_| latest.replace(combination) != Some(combination)) {
                self.end_unfinished_combination(sheet, summary, console)?;
                summary.combinations.push(Combination::new(board.rows(), board.cols(), recipe.blocked, attempts.len()));
            }
            summary.add(board, &attempts);
            if attempts.iter().any(|attempt| matches!(attempt.mark, AttemptResult::Failed(..))) {
                console.if_cut_short(Status::Wrong);
            }
            let printed = console.print(|out| {
                sheet.write_board(out, number, &case, &attempts, summary.boards == 1)?;
                let ends_combination = summary.combinations.last().is_some_and(|last| self.is_whole(last));
                if ends_combination { sheet.write_combination(out, summary) } else { Ok(()) }
            });
            for (index, (contender, attempt)) in sheet.contenders.iter().zip(&attempts).enumerate() {
                let AttemptResult::Failed(_, why) = &attempt.mark else { continue };
                let source = recipe.as_ref().map(|_| format!(" ({})", case.source)).unwrap_or_default();
                console.warn(format_args!("board {number}{source}: {:?} FAILED: {why}", contender.name));
                if let Some(folder) = &folder {
                    let path = folder.save(number, index, board, console)?;
                    let flags = if board.is_plain() { String::new() } else { question::flags(board) };
                    let asked = if flags.is_empty() { flags } else { format!("; to rerun it, pass{flags}") };
                    console.warn(format_args!("board {number} is saved as {}{asked}", path.display()));
                }
            }
            printed.map(|()| Status::Answered)
        };
        batch::in_order(&mut Series::new(cases, console), Jobs { threads: sheet.jobs }, work, report)
    }
}
