//! The writing of boards to standard output, for every command that makes some.

use anyhow::Result;

use super::console::Console;
use crate::board::{Board, Drawing};
use crate::format::{BoardWriter, Format};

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
