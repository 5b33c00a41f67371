//! `rooktour explain`.

use std::cell::LazyCell;
use std::path::PathBuf;

use anyhow::Result;
use rooktour::internal::draw::{Picture, TerminalStyle};
use rooktour::internal::study::explain::{Explanation, explain};
use rooktour::{Board, Stop, Verdict};
use serde_json::{Value, json};

use super::args::{TextOrJson, TimeLimit};
use super::console::Console;
use super::input::Input;
use super::{Status, files, report};

/// A circuit on a board wider or taller than this is given as moves, not drawn in the text.
const LARGEST_DRAWN: u32 = 60;

/// Say why a board has no circuit, in words and a picture
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour explain board.in --svg why.svg")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The form of the explanation
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Also write the picture here; later boards go to FILE-2.svg and so on
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    args.input.protect_from(args.svg.as_deref())?;
    let options = args.limit.options(console);
    let mut status = Status::Answered;
    for item in args.input.boards(console) {
        let (number, entry) = item?;
        let explanation = explain(&entry.board, &options);
        if explanation.is_err() {
            console.check_cancel()?;
            status.raise(Status::Undecided);
        }
        let picture = LazyCell::new(|| picture(&entry.board, &explanation));
        match args.format {
            TextOrJson::Json => console.print_line(to_json(number, &entry.board, &explanation))?,
            TextOrJson::Text => write_text(number, &entry.board, &explanation, &picture, console)?,
        }
        if let Some(path) = &args.svg {
            files::write_picture(path, number, &picture.to_svg(), console)?;
        }
    }
    Ok(status)
}

fn picture<'a>(board: &'a Board, explanation: &Result<Explanation, Stop>) -> Picture<'a> {
    let (mut picture, caption) = match explanation {
        Ok(Explanation::Solvable(circuit)) => (
            Picture::of_circuit(board, circuit),
            format!("Solvable. Here is a circuit of {} moves.", board.open_count()),
        ),
        Ok(Explanation::Unsolvable(why)) => (why.picture(board), format!("NO SOLUTION. {}", why.sentences(board)[0])),
        Err(stop) => (Picture::new(board), format!("UNKNOWN: {stop}.")),
    };
    picture.caption = caption;
    picture
}

fn write_text(
    number: usize,
    board: &Board,
    explanation: &Result<Explanation, Stop>,
    picture: &Picture,
    console: &Console,
) -> Result<()> {
    let style = TerminalStyle { colour: console.colour, annotated: true };
    console.print(|out| {
        writeln!(out, "Board {number}: {}", picture.caption)?;
        match explanation {
            Ok(Explanation::Solvable(circuit)) if board.rows().max(board.cols()) > LARGEST_DRAWN => {
                return rooktour::internal::format::write_answer(out, &Verdict::Solvable(circuit.clone()));
            }
            Ok(Explanation::Solvable(_)) => {}
            Ok(Explanation::Unsolvable(why)) => {
                why.sentences(board)[1..].iter().try_for_each(|line| writeln!(out, "{line}"))?
            }
            Err(_) => return writeln!(out),
        }
        writeln!(out)?;
        picture.write_text(out, style)?;
        writeln!(out)
    })
}

fn to_json(number: usize, board: &Board, explanation: &Result<Explanation, Stop>) -> Value {
    match explanation {
        Ok(Explanation::Solvable(circuit)) => report::verdict(number, board, &Verdict::Solvable(circuit.clone())),
        Ok(Explanation::Unsolvable(why)) => json!({
            "board": number, "verdict": "unsolvable", "reason": why.kind(),
            "text": why.sentences(board).join("\n"), "evidence": why.to_json(board),
        }),
        Err(stop) => report::verdict(number, board, &Verdict::Unknown(*stop)),
    }
}
