//! `rooktour verify`: checks each proof in a certificate file. If boards are given too, it also checks that each proof
//! is about one of those boards.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use crate::certificate::{self, CertificateReader, Finding, Flaw, Halt, Limits, Proof, Question};
use crate::cli::args::{self, Jobs, TimeLimit};
use crate::cli::boards::Boards;
use crate::cli::console::{Console, lock};
use crate::cli::identity::is_dash;
use crate::cli::input::{self, Reading};
use crate::cli::source::Series;
use crate::cli::{Status, batch};
use crate::format;
use crate::run::Stop;
use crate::text::ReadError;
use anyhow::{Result, anyhow, bail};

/// Check a certificate from `prove`, without any search
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour verify board.cert board.in")]
pub struct Args {
    /// The certificate file, or `-` for standard input
    file: PathBuf,
    /// Also check that each proof is about one of these boards
    ///
    /// The board and the proof must agree on the walls, the tour's ends and the given lines.
    boards: Vec<PathBuf>,
    /// Give up on a proof after this many seconds
    ///
    /// Without --timeout, all the proofs in the file share one limit on work. It allows about five seconds, and more
    /// for a long file. A proof that runs out of time or work is reported as undecided.
    #[arg(long, value_name = "SECONDS", value_parser = args::seconds)]
    timeout: Option<Duration>,
    /// The memory that one proof may use, in megabytes
    #[arg(long, value_name = "MB", default_value_t = Limits::MEGABYTES as u64, value_parser = args::positive)]
    #[arg(hide_short_help = true)]
    memory: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    reading: Reading,
}

/// The boards that the user supplied as BOARDS, indexed so that a proof can be matched to its board.
///
/// Each board is stored as a [`Question`]. A question consists of the grid, the goal (circuit or tour), any fixed ends,
/// and any required or forbidden edges. The same question may occur several times in the input.
#[derive(Default)]
struct Supplied {
    /// For each distinct question, the index of its first occurrence.
    firsts: HashMap<Question, usize>,
    /// For each board in input order, the index of the first board with the same question.
    places: Vec<usize>,
    /// The grids alone, without their goals, ends, and required or forbidden edges. This set is used to recognise a
    /// proof that has the right grid but answers a different question.
    boards: HashSet<Question>,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    if is_dash(&args.file) && args.boards.iter().any(|path| is_dash(path)) {
        bail!("FILE and BOARDS cannot both be standard input");
    }
    if let Some(flag) = args.reading.question.first_flag().filter(|_| args.boards.is_empty()) {
        bail!("{flag} applies to BOARDS, but no BOARDS are given");
    }
    if args.boards.is_empty() {
        args::warn_of_idle(&args.reading.flags(), "without BOARDS", console);
    }
    console.if_cut_short(Status::Undecided);
    // A `ReadError` is normally printed with advice on the flags for reading boards. Those flags do not apply to a
    // certificate. Converting the error to a plain message suppresses the advice.
    let unadvised = |error: ReadError| anyhow!("{error}");
    let lines = input::open(&args.file, &format::Reading::default(), console)?;
    let mut reader = CertificateReader::new(lines).map_err(unadvised)?;
    let given = args.given(console)?;
    let (options, limits) = (TimeLimit { timeout: args.timeout }.options(console), Mutex::new(args.limits()));
    let jobs = if args.timeout.is_some() { args.jobs } else { Jobs { threads: 1 } };
    let case = "without --timeout: the proofs share one limit on work, so they are checked one at a time";
    args::warn_of_idle(&[(jobs.threads < args.jobs.threads, "--jobs")], case, console);
    let mut is_proved = vec![false; given.places.len()];
    let proofs = std::iter::from_fn(|| reader.next_certificate(args.limits().bytes).map_err(unadvised).transpose());
    let work = |_, proof: Result<Proof, Flaw>| {
        let (meter, mut left) = (options.meter(), *lock(&limits));
        let checked = proof.and_then(|proof| {
            let Finding { question, .. } = certificate::verify(&proof, &mut left, &|| meter.watch().check().is_err())?;
            Ok((question.in_words(proof.claimed()), question, proof.size_in_words()))
        });
        *lock(&limits) = left;
        console.check_cancel().map(|()| checked)
    };
    let status = batch::in_order(&mut Series::new(proofs, console), jobs, work, |number, checked| {
        let (outcome, finding) = match checked {
            Ok((routes, question, size)) => {
                let sides = format!("{}x{}", question.rows, question.cols);
                match given.firsts.get(&question) {
                    Some(&first) => {
                        is_proved[first] = true;
                        (Status::Answered, format!("verified: board {} ({sides}) has {routes}; {size}", first + 1))
                    }
                    None if args.boards.is_empty() => {
                        (Status::Answered, format!("verified: its {sides} board has {routes}; {size}"))
                    }
                    None if given.boards.contains(&question.plain()) => (
                        Status::Wrong,
                        format!("REJECTED: it answers another question; it shows that this {sides} board has {routes}"),
                    ),
                    None => (
                        Status::Wrong,
                        format!("REJECTED: it is about a different board ({sides}), which is not among those given"),
                    ),
                }
            }
            Err(Flaw::Halted(halt)) => (Status::Undecided, format!("undecided: {}", advice(halt))),
            Err(flaw) => (Status::Wrong, format!("REJECTED: {flaw}")),
        };
        console.if_cut_short(outcome);
        console.print_line(format_args!("proof {number}: {finding}")).map(|()| outcome)
    })?;
    for (number, _) in (1..).zip(given.places).filter(|&(_, first)| !is_proved[first]) {
        console.print_line(format_args!("board {number}: the certificate proves nothing about it"))?;
    }
    Ok(status)
}

impl Args {
    fn given(&self, console: &'static Console) -> Result<Supplied> {
        let mut given = Supplied::default();
        for item in Boards::new(self.boards.clone(), &self.reading, console) {
            let question = Question::of_board(&item?.1.board).ok_or(Stop::Fault)?;
            given.boards.insert(question.plain());
            let first = *given.firsts.entry(question).or_insert(given.places.len());
            given.places.push(first);
        }
        Ok(given)
    }

    fn limits(&self) -> Limits {
        let bytes = usize::try_from(self.memory.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
        Limits { bytes, ..if self.timeout.is_some() { Limits::NONE } else { Limits::DEFAULT } }
    }
}

/// Says which limit stopped the verifier, and how to raise it.
fn advice(halt: Halt) -> String {
    match halt {
        Halt::Work => format!("{halt}; allow more work with --timeout SECONDS"),
        Halt::Memory => format!("{halt}; raise --memory"),
        Halt::Stopped => Stop::Timeout.to_string(),
    }
}
