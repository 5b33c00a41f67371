//! The flags that ask for a tour, or for the lines that are drawn on a board.

use anyhow::{Context, Result};
use clap::Arg;

use super::args;
use crate::board::{Board, Goal, Square};

const HEADING: &str = "Tours and given lines";

#[derive(Clone, Copy, clap::Args)]
pub struct QuestionFlags {
    /// Ask for a tour, which need not return: from the start to anywhere
    #[arg(long, help_heading = HEADING)]
    tour: bool,
    /// Ask for a tour that ends on this square, as a grid's mark `E` does
    #[arg(long, value_name = "X,Y", value_parser = args::square, help_heading = HEADING)]
    end: Option<Square>,
    /// Ask for a tour that may begin anywhere
    #[arg(long, conflicts_with = "start", help_heading = HEADING)]
    any_start: bool,
    /// Use the lines drawn in a pzprv3 file, and none of the links crossed out there
    #[arg(long, help_heading = HEADING)]
    pub keep_lines: bool,
}

/// Keeps these flags out of the help of a command that refuses them.
pub fn hidden(arg: Arg) -> Arg {
    if arg.get_help_heading() == Some(HEADING) { arg.hide(true) } else { arg }
}

/// The same for one that refuses only given lines.
pub fn lines_hidden(arg: Arg) -> Arg {
    if arg.get_id() == "keep_lines" { arg.hide(true) } else { arg }
}

/// The flags that put the question of `board` to its squares, each after a space.
pub fn flags(board: &Board) -> String {
    let [start, end] = board.ends().fixed;
    let at = |flag, square: Square| format!(" {flag} {},{}", square.x, square.y);
    let free = if start.is_none() { Some(" --any-start") } else { end.is_none().then_some(" --tour") };
    let flags = [
        start.map(|start| at("--start", start)),
        end.map(|end| at("--end", end)),
        free.filter(|_| board.goal().is_tour()).map(String::from),
        board.given().map(|_| " --keep-lines".into()),
    ];
    flags.into_iter().flatten().collect()
}

impl QuestionFlags {
    /// The first of the flags that is given.
    pub fn first_flag(&self) -> Option<&'static str> {
        let flags = [
            (self.tour, "--tour"),
            (self.end.is_some(), "--end"),
            (self.any_start, "--any-start"),
            (self.keep_lines, "--keep-lines"),
        ];
        flags.into_iter().find(|&(is_given, _)| is_given).map(|(_, flag)| flag)
    }

    /// Whether the flags alone say all that `board` asks, beyond what a contest file holds.
    pub fn says_all_of(&self, board: &Board) -> bool {
        board.goal().end() == self.end && board.given().is_none()
    }

    /// Board `number` as the flags would have it, on `start` if there is one.
    pub fn pose(&self, number: usize, board: Board, start: Option<Square>) -> Result<Board> {
        let end = self.end.or(board.goal().end());
        let board = start.into_iter().try_fold(board.with_goal(Goal::Circuit)?, Board::with_start);
        let board = board.with_context(|| format!("--start on board {number}"))?;
        if !self.tour && !self.any_start && end.is_none() {
            return Ok(board);
        }
        let whose = if self.end.is_some() { "--end on " } else { "" };
        board.with_goal(Goal::Tour { any_start: self.any_start, end }).with_context(|| format!("{whose}board {number}"))
    }
}
