//! `rooktour convert`, and the writing of boards that other commands share with it.

use anyhow::{Context, Result};
use rooktour::Board;
use rooktour::internal::board::Drawing;
use rooktour::internal::format::{BoardWriter, Format};

use super::Status;
use super::console::Console;
use super::input::Input;

/// Write boards in another format
#[derive(clap::Args)]
#[command(after_help = "Example: rooktour convert board.in --to url")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

pub fn run(args: &Args, console: &'static Console) -> Result<Status> {
    let mut printer = Printer::new(args.to, console);
    for item in args.input.boards(console) {
        let (number, entry) = item?;
        printer.warn_of_lost_start(number, &entry.board);
        if args.to != Format::Pzprv3 && entry.drawing.as_ref().is_some_and(|lines| !lines.is_blank()) {
            console.warn(format_args!("warning: board {number}: the lines drawn on it are dropped"));
        }
        printer.print(&entry.board, entry.drawing.as_ref()).with_context(|| format!("board {number}"))?;
    }
    printer.finish()?;
    Ok(Status::Answered)
}

/// The flag of the commands that make boards.
#[derive(clap::Args)]
pub struct Output {
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "contest")]
    pub to: Format,
}

/// Writes a series of boards to standard output.
pub struct Printer<'a> {
    writer: BoardWriter,
    console: &'a Console,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, console: &'a Console) -> Self {
        Self { writer: BoardWriter::new(format), console }
    }

    pub fn warn_of_lost_start(&self, number: usize, board: &Board) {
        if let Some(start) = board.start().filter(|_| self.writer.format().drops_start(board)) {
            self.console.warn(format_args!(
                "warning: board {number}: this format has no start, so {start} is dropped; give it again with --start {},{}",
                start.x, start.y
            ));
        }
    }

    pub fn print(&mut self, board: &Board, lines: Option<&Drawing>) -> Result<()> {
        let mut bytes = Vec::new();
        self.writer.write(&mut bytes, board, lines)?;
        self.console.print(|out| out.write_all(&bytes))
    }

    pub fn finish(self) -> Result<()> {
        self.console.print(|out| self.writer.finish(out))
    }
}
