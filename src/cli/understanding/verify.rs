//! `rooktour verify`.

use std::path::PathBuf;

use crate::board::Board;
use crate::certificate::{CertificateReader, verify};
use crate::cli::Status;
use crate::cli::console::Console;
use crate::cli::input::{self, Reading};
use anyhow::Result;

/// Check a certificate, without any search
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour verify board.cert board.in")]
pub struct Args {
    /// The certificate file, or `-`
    file: PathBuf,
    /// Also check that each board of the certificate is one of these
    boards: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    console.if_cut_short(Status::Undecided);
    let mut reader = CertificateReader::new(input::open(&args.file, &Default::default(), console)?)?;
    let given = args.reading.boards(args.boards.clone(), console).map(|item| Ok(item?.1.board));
    let given = given.collect::<Result<Vec<Board>>>()?;
    let mut is_proved = vec![false; given.len()];
    let (mut status, mut number) = (Status::Answered, 0);
    while let Some(certificate) = reader.next_certificate()? {
        console.check_cancel()?;
        number += 1;
        let checked = certificate.and_then(|certificate| Ok((verify(&certificate)?, certificate.size_in_words())));
        let finding = checked.map_err(|flaw| flaw.to_string()).and_then(|(board, size)| {
            let places: Vec<usize> = (0..given.len()).filter(|&index| given[index].same_squares(&board)).collect();
            places.iter().for_each(|&index| is_proved[index] = true);
            let shape = format!("{}x{}", board.rows(), board.cols());
            match places.first() {
                Some(index) => Ok(format!("board {} ({shape}) has no circuit; {size}", index + 1)),
                None if args.boards.is_empty() => Ok(format!("its {shape} board has no circuit; {size}")),
                None => Err(format!("it is about a different board ({shape}), which is not among those given")),
            }
        });
        if finding.is_err() {
            status = console.if_cut_short(Status::Wrong);
        }
        let line = finding.map_or_else(|why| format!("REJECTED: {why}"), |what| format!("verified: {what}"));
        console.print_line(format_args!("proof {number}: {line}"))?;
    }
    for (number, _) in (1..).zip(is_proved).filter(|&(_, is_proved)| !is_proved) {
        console.print_line(format_args!("board {number}: the certificate proves nothing about it"))?;
    }
    Ok(status)
}
