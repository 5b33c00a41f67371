//! The flags that say which *question* is asked of a board. They choose between a circuit and a tour, and say where a
//! tour may end. They also say whether the route must use the lines that are already drawn in the input file. Lines
//! that the route must use are called *given lines*.

use anyhow::{Context, Result, bail};
use clap::Arg;

use super::args;
use crate::board::{Board, Goal, Square};

/// The heading under which the help lists these flags and `--start`.
pub const HEADING: &str = "Start, tours and given lines";

#[derive(Clone, clap::Args)]
pub struct QuestionFlags {
    /// Ask for a tour (ending anywhere) instead of a circuit
    #[arg(long, help_heading = HEADING)]
    tour: bool,
    /// Ask for a tour that ends on this square
    ///
    /// The mark `E` in a grid does the same. If the flag is repeated, the tour may end on any one of the squares.
    #[arg(long, value_name = "X,Y", value_parser = args::square, help_heading = HEADING)]
    pub end: Vec<Square>,
    /// Ask for a tour that may begin anywhere
    #[arg(long, conflicts_with = "start", help_heading = HEADING)]
    any_start: bool,
    /// Obey the lines and crosses drawn in a pzprv3 file
    ///
    /// The route must then use every edge that has a line, and no edge that has a cross.
    #[arg(long, help_heading = HEADING)]
    pub keep_lines: bool,
}

/// Hides `--keep-lines` from a command's help. This is for commands that refuse the flag or do not need it.
pub fn lines_hidden(arg: Arg) -> Arg {
    if arg.get_id() == "keep_lines" { arg.hide(true) } else { arg }
}

/// Writes the question of `board` as command-line flags, such as ` --start 0,0 --end 3,2`. Each flag is preceded by a
/// space, so that a message can append the result to a suggested command.
pub fn flags(board: &Board) -> String {
    let at = |flag, square: Square| format!(" {flag} {},{}", square.x, square.y);
    // The result omits two things that no flag can express: a choice of starts, and doors (gaps in the outer wall).
    let (start, has_doors) = (board.ends().fixed[0], board.doors().next().is_some());
    let ends = board.last_squares().filter(|_| !has_doors).map(|end| at("--end", end));
    let free = match board.first_squares().next() {
        None => Some(" --any-start"),
        Some(_) => (start.is_some() && board.last_squares().next().is_none()).then_some(" --tour"),
    };
    let others = [free.filter(|_| board.goal().is_tour()), board.given().map(|_| " --keep-lines")];
    let flags = start.map(|start| at("--start", start)).into_iter().chain(ends);
    flags.chain(others.into_iter().flatten().map(String::from)).collect()
}

impl QuestionFlags {
    fn given(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            (self.tour, "--tour"),
            (!self.end.is_empty(), "--end"),
            (self.any_start, "--any-start"),
            (self.keep_lines, "--keep-lines"),
        ];
        flags.into_iter().filter(|&(is_given, _)| is_given).map(|(_, flag)| flag)
    }

    /// The name of the first of these flags that was given, if any.
    pub fn first_flag(&self) -> Option<&'static str> {
        self.given().next()
    }

    /// Returns the squares of `--end`, which in a maze are the exits. Fails if any of the other flags was given, since
    /// they mean nothing for a maze.
    pub fn exits(&self) -> Result<&[Square]> {
        let Some(flag) = self.given().find(|&flag| flag != "--end") else { return Ok(&self.end) };
        bail!("a maze does not support tours or given lines, so it cannot take {flag}")
    }

    /// Whether these flags, plus a file in the contest format, can describe `board` in full. The contest format (as in
    /// `fixtures/sample.in`) holds only the size, the blocked squares and one start. So the result is false if the
    /// board has walls, given lines or several starts. It is also false if the end of the tour came from the input file
    /// and not from `--end`.
    pub fn says_all_of(&self, board: &Board) -> bool {
        let has_own_ends = self.end.is_empty() && board.last_squares().next().is_some();
        !has_own_ends
            && board.first_squares().nth(1).is_none()
            && board.given().is_none()
            && board.walls().next().is_none()
    }

    /// Applies the flags to `board`, and moves the board's start to `start` if that is given. `number` identifies the
    /// board in error messages. If the flags set only one end of a tour, the other end stays as the input file gave it.
    pub fn pose(&self, number: usize, board: Board, start: Option<Square>) -> Result<Board> {
        let (keeps_starts, keeps_ends) = (start.is_none() && !self.any_start, self.end.is_empty());
        if keeps_starts && keeps_ends && (board.has_sets_of_ends() || !self.tour) {
            return board.with_ends_apart().with_context(|| format!("board {number}"));
        }
        let is_tour = self.tour || self.any_start || !keeps_ends || board.goal().is_tour();
        let starts: Vec<_> = if keeps_starts { board.first_squares().collect() } else { Vec::from_iter(start) };
        let ends = if keeps_ends { board.last_squares().collect() } else { self.end.clone() };
        let board = start.into_iter().try_fold(board.with_goal(Goal::Circuit)?, Board::with_start);
        let board = board.with_context(|| format!("--start on board {number}"))?;
        if !is_tour {
            return Ok(board);
        }
        let whose = if keeps_ends { "" } else { "--end on " };
        // A board with no open square has no start, so `starts` is empty. Avoid `with_ends` for such a board, because
        // it would take the empty list to mean `--any-start`.
        let posed = match board.start() {
            None if ends.is_empty() => board.with_goal(Goal::Tour { any_start: self.any_start, end: None }),
            _ => board.with_ends(starts, ends),
        };
        posed.with_context(|| format!("{whose}board {number}"))
    }
}
