//! `rooktour prove`.

use std::path::PathBuf;

use anyhow::Result;
use rooktour::internal::certificate::{Certificate, write_file};
use rooktour::internal::study::prove::prove;

use super::args::TimeLimit;
use super::console::Console;
use super::input::Input;
use super::{Status, files};

/// Write a certificate that the unsolvable boards have no circuit
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour prove board.in -o board.cert")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The certificate file, written whole or not at all; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(Some(&args.output))?;
    let mut certificates = Vec::new();
    let outcome = prove_all(args, &mut certificates, console);
    // The proofs that were found are written even if a later board is bad, or after Ctrl-C.
    if !certificates.is_empty() {
        files::write(&args.output, console, |out| write_file(out, &certificates))?;
    }
    outcome
}

fn prove_all(args: &Args, certificates: &mut Vec<Certificate>, console: &'static Console) -> Result<Status> {
    let options = args.limit.options(console);
    let (mut status, mut any_solvable) = (Status::Answered, false);
    for item in args.input.boards(console) {
        let (number, entry) = item?;
        match prove(&entry.board, &options) {
            Ok(Some(certificate)) => {
                console.note(&format!("board {number}: proved unsolvable, with {}\n", certificate.size_in_words()));
                certificates.push(certificate);
            }
            Ok(None) => {
                any_solvable = true;
                console.note(&format!("board {number}: has a circuit, and is left out\n"));
            }
            Err(stop) => status.raise(console.undecided(number, stop)?),
        }
    }
    if any_solvable && certificates.is_empty() && status == Status::Answered {
        console.warn("no board is unsolvable, so there is nothing to prove and no file is written");
        status = Status::Wrong;
    }
    Ok(status)
}
