//! `rooktour prove`: writes one certificate file, with a proof for each unsolvable board. With `--count`, the file
//! instead proves how many routes each board has. `rooktour verify` checks such a file.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use crate::certificate::{Proof, write_header};
use crate::cli::args::{Jobs, Memory, TimeLimit};
use crate::cli::boards::Input;
use crate::cli::console::Console;
use crate::cli::{Status, batch, files, is_closed_pipe};
use crate::format::Entry;
use crate::proof::{Certificate, prove, prove_count};
use crate::routes::CountError;
use anyhow::{Context, Result};
use tempfile::SpooledTempFile;

/// Proofs are kept in memory until they total this many bytes, and are then moved to a temporary file. A larger value
/// uses more memory. With a smaller value, even a small run would need to write to the disk.
const SPOOL_BYTES: usize = 1 << 20;

/// Prove that a board has no route, or how many routes it has
///
/// The proofs are written to a certificate file, which `rooktour verify` checks. Without --count, boards that have a
/// route are left out.
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour prove board.in -o board.cert")]
pub struct Args {
    /// The certificate file; `-` is standard output
    ///
    /// The file is written whole or not at all.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Prove each board's exact number of routes
    ///
    /// With this flag, both solvable and unsolvable boards get a proof.
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(Some(&args.output))?;
    let (options, mut proofs) = (args.jobs.share(args.memory.limit(args.limit.options(console))), Spool::new());
    let (boards, mut any_solvable) = (&mut args.input.boards(console), false);
    let work = |_, Entry { board, .. }| {
        let proved = match args.count {
            true => prove_count(&board, &options).map(Some),
            false => prove(&board, &options).map_err(CountError::Stopped),
        };
        Ok((proved, board.goal().noun()))
    };
    let outcome = batch::in_order(boards, args.jobs, work, |number, (proved, route)| {
        match proved {
            Ok(Some(Certificate(proof))) => {
                proofs.push(&proof).context("cannot write to the folder for temporary files")?;
                let claim = match proof.claimed() {
                    "0" => "unsolvable".into(),
                    count => format!("that it has exactly {count} {route}{}", if count == "1" { "" } else { "s" }),
                };
                console.note(&format!("board {number}: proved {claim}, with {}\n", proof.size_in_words()));
            }
            Ok(None) => {
                any_solvable = true;
                console.note(&format!("board {number}: has a {route}, so it is left out of the certificate\n"));
            }
            Err(CountError::OutOfMemory(bytes)) => {
                return console.undecided(number, format_args!("{}; raise --memory", CountError::OutOfMemory(bytes)));
            }
            Err(error) => return console.undecided(number, error),
        }
        Ok(Status::Answered)
    });
    if proofs.count == 0 {
        if any_solvable && matches!(outcome, Ok(Status::Answered)) {
            console.warn("no board is unsolvable, so there is nothing to prove and no file is written");
            return Ok(Status::Wrong);
        }
        return outcome;
    }
    // The proofs that were found are written even after Ctrl-C, or after an error on a later board.
    match (outcome, files::write(&args.output, console, |out| proofs.write_file(out))) {
        (Err(error), Err(unwritten)) if is_closed_pipe(&unwritten) => Err(error),
        (outcome, written) => written.and(outcome),
    }
}

/// The proofs found so far. They cannot go straight to the output, because a certificate begins with a header that
/// states the number of proofs. So they are held here until all the boards are done.
struct Spool {
    file: SpooledTempFile,
    /// A write buffer for `file`. If a write fails, the proofs stay in this buffer, so that no proof is lost.
    latest: Vec<u8>,
    bytes_in_file: u64,
    count: usize,
    /// The lowest version of the certificate format that can hold all the proofs.
    version: u64,
}

impl Spool {
    fn new() -> Self {
        Self { file: SpooledTempFile::new(SPOOL_BYTES), latest: Vec::new(), bytes_in_file: 0, count: 0, version: 1 }
    }

    fn push(&mut self, proof: &Proof) -> io::Result<()> {
        proof.write(&mut self.latest)?;
        (self.count, self.version) = (self.count + 1, self.version.max(proof.version()));
        if self.latest.len() >= SPOOL_BYTES {
            self.file.write_all(&self.latest)?;
            self.bytes_in_file += self.latest.len() as u64;
            self.latest.clear();
        }
        Ok(())
    }

    fn write_file(mut self, out: &mut dyn Write) -> io::Result<()> {
        write_header(out, self.version, self.count)?;
        self.file.rewind()?;
        io::copy(&mut self.file.take(self.bytes_in_file), out)?;
        out.write_all(&self.latest)
    }
}
