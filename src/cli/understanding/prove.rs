//! `rooktour prove`.

use std::path::PathBuf;

use crate::certificate::write_file;
use crate::cli::args::TimeLimit;
use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::{Status, batch, files};
use crate::study::prove::{Certificate, prove};
use anyhow::Result;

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
    let (options, mut proofs) = (args.limit.options(console), Vec::new());
    let (boards, verb) = (&mut args.input.boards(console), "prove and no file is written");
    let outcome = batch::unsolvable_in_turn(
        boards,
        verb,
        |board| prove(board, &options),
        |number, _, Certificate(proof)| {
            console.note(&format!("board {number}: proved unsolvable, with {}\n", proof.size_in_words()));
            proofs.push(proof);
            Ok(Status::Answered)
        },
    );
    // The proofs that were found are written even if a later board is bad, or after Ctrl-C.
    if !proofs.is_empty() {
        files::write(&args.output, console, |out| write_file(out, &proofs))?;
    }
    outcome
}
