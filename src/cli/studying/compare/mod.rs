//! `rooktour compare`.

mod sheet;

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::args::{self, EngineParser, NamedEngine, TimeLimit};
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::{Status, batch, files};
use crate::draw::plot;
use crate::study::compare::{Contender, Mark, Summary, compare};
use anyhow::{Result, bail};

use sheet::{Layout, Sheet};

const MOST_RUNS: u64 = 100_000;

/// Run engines and outside programs side by side on the same boards
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour compare boards.in --with mine=./my-solver --plot times.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The engines to run, with any switches after colons; ratios are against the first
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "auto,sat,backtrack", value_parser = EngineParser)]
    engines: Vec<NamedEngine>,
    /// Run this engine, and the same with each one technique switched the other way
    #[arg(long, value_name = "ENGINE", conflicts_with = "engines", value_parser = EngineParser, hide_possible_values = true)]
    ablate: Option<NamedEngine>,
    /// Add a shell command that reads a board and writes its answer in the contest format
    #[arg(long = "with", value_name = "NAME=COMMAND", value_parser = outside)]
    outside: Vec<Contender>,
    /// Give up on a board after this many seconds, which may be fractional
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = args::seconds)]
    timeout: Duration,
    /// Run each this many times, and report the median and the spread
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    runs: u64,
    /// The form of the report
    #[arg(long, default_value = "table")]
    format: Layout,
    /// Draw boards decided against time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

fn outside(text: &str) -> Result<Contender, &'static str> {
    let parts = text.split_once('=').filter(|(name, command)| !name.trim().is_empty() && !command.trim().is_empty());
    let (name, command) = parts.ok_or("expected NAME=COMMAND")?;
    Ok(Contender::Outside { name: name.into(), command: command.into() })
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.plot.as_deref())?;
    let engines = args.engines().into_iter().map(|NamedEngine { name, config }| Contender::Engine { name, config });
    let contenders: Vec<Contender> = engines.chain(args.outside.clone()).collect();
    for (index, contender) in contenders.iter().enumerate() {
        if contenders[..index].iter().any(|earlier| earlier.name() == contender.name()) {
            bail!("two contenders are named {:?}", contender.name());
        }
    }
    let sheet = Sheet { layout: args.format, contenders: &contenders, timeout: args.timeout, runs: args.runs };
    let mut summary = Summary::new(&contenders);
    let ran = args.run_boards(&sheet, &mut summary, console);
    // The boards that were finished are summed up even if a later one is bad, or after Ctrl-C.
    let mut printed = Ok(());
    if summary.boards > 0 {
        printed = console.print(|out| sheet.write_summary(out, &summary));
        if let Some(path) = &args.plot {
            let series: Vec<_> = summary.standings.iter().map(|standing| standing.series.clone()).collect();
            files::write_picture(path, 1, &plot(&series, summary.boards, args.timeout.as_secs_f64()), console)?;
        }
    }
    ran.and(printed)?;
    Ok(match summary.standings.iter().any(|standing| standing.failed > 0) {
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

    fn run_boards(&self, sheet: &Sheet, summary: &mut Summary, console: &'static Console) -> Result<Status> {
        let options = TimeLimit { timeout: Some(self.timeout) }.options(console);
        batch::in_turn(&mut self.input.boards(console), |number, entry| {
            let attempts = compare(&entry.board, sheet.contenders, self.runs as usize, &options)?;
            summary.add(&attempts);
            if attempts.iter().any(|attempt| matches!(attempt.mark, Mark::Failed(_))) {
                console.if_cut_short(Status::Wrong);
            }
            console.print(|out| sheet.write_board(out, number, &entry.board, &attempts))?;
            for (contender, attempt) in sheet.contenders.iter().zip(&attempts) {
                if let Mark::Failed(why) = &attempt.mark {
                    console.warn(format_args!("board {number}: {:?} FAILED: {why}", contender.name()));
                }
            }
            Ok(Status::Answered)
        })
    }
}
