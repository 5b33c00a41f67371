//! Prints boards to standard output, and warns if the chosen format cannot record a board's start or end.

use anyhow::Result;

use super::console::Console;
use crate::board::{Board, Given};
use crate::format::{BoardWriter, Format};

/// The default format for writing `board`. It is the first of `Contest`, `Grid` and `Drawn` that can hold the board's
/// walls and doors, and the ends of its tour.
pub fn fitting(board: &Board) -> Format {
    match Format::Grid.require_fit(board) {
        Err(_) => Format::Drawn,
        Ok(()) if board.has_sets_of_ends() || board.goal().end().is_some() => Format::Grid,
        Ok(()) => Format::Contest,
    }
}

/// The text of one board, without the separator between boards and without the format's end-of-file line.
pub fn board_text(format: Format, board: &Board, lines: Option<&Given>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    format.write(&mut bytes, board, lines)?;
    Ok(bytes)
}

/// The text of a complete file that holds just `board`.
pub fn file_text(format: Format, board: &Board, lines: Option<&Given>) -> Result<String> {
    let mut bytes = board_text(format, board, lines)?;
    BoardWriter::new(format).finish(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

/// Writes a series of boards to standard output.
pub struct Printer<'a> {
    format: Format,
    writer: BoardWriter,
    console: &'a Console,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format, console: &'a Console) -> Self {
        Self { format, writer: BoardWriter::new(format), console }
    }

    pub fn warn_of_lost_start(&self, number: usize, board: &Board) {
        let has_start = matches!(self.format, Format::Contest | Format::Grid | Format::Drawn);
        if let Some(start) = board.start().filter(|&start| !has_start && Some(start) != board.first_open()) {
            self.console.warn(format_args!(
                "warning: board {number}: this format cannot hold the start {start}; pass --start {},{} to the \
                 command that reads the output",
                start.x, start.y
            ));
        }
    }

    pub fn warn_of_lost_goal(&self, number: usize, board: &Board) {
        let goal = board.goal();
        if let Some(end) = goal.end().filter(|_| !matches!(self.format, Format::Grid | Format::Drawn)) {
            self.console.warn(format_args!(
                "warning: board {number}: this format cannot hold the end {end}; pass --end {},{} to the command \
                 that reads the output",
                end.x, end.y
            ));
        }
        let is_anywhere = board.first_squares().next().is_none();
        if goal.is_tour() && (is_anywhere || goal.end().is_none() && !board.has_sets_of_ends()) {
            let (verb, flag) = if is_anywhere { ("begin", "--any-start") } else { ("end", "--tour") };
            self.console.warn(format_args!(
                "warning: board {number}: the output does not say that the tour may {verb} anywhere; pass {flag} to \
                 the command that reads it"
            ));
        }
    }

    pub fn print(&mut self, board: &Board, lines: Option<&Given>) -> Result<()> {
        self.print_text(&board_text(self.format, board, lines)?)
    }

    pub fn print_text(&mut self, text: &[u8]) -> Result<()> {
        self.console.print(|out| self.writer.begin(out).and_then(|()| out.write_all(text)))
    }

    pub fn finish(self) -> Result<()> {
        self.console.print(|out| self.writer.finish(out))
    }
}
