//! Writes answers, and reads and checks the answers of other programs.
//!
//! An answer is a route, `NO SOLUTION` or `UNKNOWN`. A route is written as its moves N, S, E and W, with 40 moves per
//! line. If the board lets a tour begin anywhere, the moves are preceded by a line `X Y` that names the first square. A
//! blank line ends each answer.
//!
//! The reader also accepts a route as a list of its squares, or as a *grid of numbers*. Such a grid has the shape of
//! the board, and numbers the squares in the order in which the route visits them.

#[cfg(feature = "cli")]
pub mod lists;
pub mod places;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub mod walks;
#[cfg(feature = "cli")]
pub mod work;

use std::io::{self, Write};

use crate::text::{Lines, ReadError, quoted};
use serde_json::{Value, json};

use super::numbers::Numbers;
use super::title::{is_comment, peek_past_comments};
use super::{pzprv3, squares};
use crate::board::{Board, Direction, Route, Square, WalkError};
use crate::run::Verdict;

const MOVES_PER_LINE: usize = 40;

/// The direction that each byte stands for. Both upper and lower case are accepted.
const MOVES: [Option<Direction>; 256] = {
    let mut table = [None; 256];
    let mut index = 0;
    while index < 8 {
        table[b"ESWNeswn"[index] as usize] = Some(Direction::ALL[index % 4]);
        index += 1;
    }
    table
};

pub fn write_answer(out: &mut dyn Write, board: &Board, verdict: &Verdict) -> io::Result<()> {
    match verdict {
        Verdict::Solvable(route) => {
            if board.goal().has_any_start() {
                writeln!(out, "{} {}", route.start().x, route.start().y)?;
            }
            let mut line = [0; MOVES_PER_LINE + 1];
            for moves in route.moves().chunks(MOVES_PER_LINE) {
                line.iter_mut().zip(moves).for_each(|(byte, step)| *byte = step.letter() as u8);
                line[moves.len()] = b'\n';
                out.write_all(&line[..=moves.len()])?;
            }
            out.write_all(b"\n")
        }
        Verdict::Unsolvable(_) => out.write_all(b"NO SOLUTION\n\n"),
        Verdict::Unknown(_) => out.write_all(b"UNKNOWN\n\n"),
    }
}

/// The answer for board `number` as JSON.
pub fn answer_to_json(number: usize, board: &Board, verdict: &Verdict) -> Value {
    match verdict {
        Verdict::Solvable(route) if board.goal().is_tour() => {
            json!({"board": number, "verdict": "solvable", "start": route.start(), "end": route.end(), "moves": route.to_string()})
        }
        Verdict::Solvable(route) => {
            json!({"board": number, "verdict": "solvable", "start": route.start(), "moves": route.to_string()})
        }
        Verdict::Unsolvable(reason) => {
            json!({"board": number, "verdict": "unsolvable", "reason": reason.kind(), "text": reason.to_string()})
        }
        Verdict::Unknown(stop) => json!({"board": number, "verdict": "unknown", "text": stop.to_string()}),
    }
}

/// If `line` consists only of moves, appends them to `moves` and returns true. Otherwise returns false.
fn push_moves(line: &[u8], moves: &mut Vec<Direction>) -> bool {
    let (before, mut all_moves) = (moves.len(), true);
    moves.resize(before + line.len(), Direction::East);
    for (slot, &byte) in moves[before..].iter_mut().zip(line) {
        let step = MOVES[usize::from(byte)];
        all_moves &= step.is_some();
        *slot = step.unwrap_or(Direction::East);
    }
    if !all_moves {
        moves.truncate(before);
    }
    all_moves
}

/// What an answer says about a board.
#[derive(Debug)]
pub enum Claim {
    /// A route that has been checked against the board.
    Route(Route),
    /// An answer that is not a route of the board, or that cannot be understood.
    Wrong(Mistake),
    NoSolution,
    Unknown,
}

/// What is wrong with an answer.
#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error(transparent)]
    Walk(WalkError),
    #[error("move {0} is {1:?}, not N, S, E or W")]
    NoMove(usize, char),
    #[error("{0} is not a list of moves, NO SOLUTION or UNKNOWN")]
    Garbage(String),
    #[error("the tour's start is not fixed, so a line `X Y` before the moves must give its first square")]
    NoStart,
    #[error("square {0} of the route is {1}, which is not beside {2}")]
    Jump(usize, Square, Square),
    #[error("the numbers are neither a list of squares (one `X,Y` per line) nor a grid of {0} rows and {1} columns")]
    Shape(u32, u32),
    #[error("the number {0} appears twice")]
    Twice(u32),
    #[error("the number {0} is missing")]
    NoNumber(u32),
}

/// Converts `walked`, the result of checking an answer's moves, into a claim.
///
/// `stray` is the mistake, if any, that stopped the reading of the moves, such as an unknown letter. If a move before
/// that point is illegal, the claim reports that move. If no move is illegal, the claim reports `stray`.
fn claim(walked: Result<Route, WalkError>, stray: Option<Mistake>) -> Claim {
    match (walked, stray) {
        (Ok(route), None) => Claim::Route(route),
        (Ok(_) | Err(WalkError::Unfinished(..) | WalkError::Missed(..) | WalkError::TooFewSquares), Some(stray)) => {
            Claim::Wrong(stray)
        }
        (Err(error), _) => Claim::Wrong(Mistake::Walk(error)),
    }
}

/// Reads answers from any program, one at a time. It accepts any number of moves per line.
pub struct AnswerReader<'a> {
    pub lines: Lines<'a>,
    /// The number of the line just after the latest answer. That line is normally blank.
    answered_to: u64,
}

impl<'a> AnswerReader<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, answered_to: 0 }
    }

    /// Whether another answer follows. Any text other than a comment counts as an answer, so that a misspelt answer is
    /// not overlooked.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        peek_past_comments(&mut self.lines)
    }

    /// Whether the next answer is a pzprv3 file, the format of the puzz.link player.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_drawn(&mut self) -> Result<bool, ReadError> {
        self.begins_with(pzprv3::looks_like)
    }

    /// Whether the next answer is the answer to a maze.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_walk(&mut self) -> Result<bool, ReadError> {
        self.begins_with(|line| walks::heading(line).is_some())
    }

    /// Whether the next line satisfies `predicate`. Blank lines and comments are ignored.
    ///
    /// This method consumes no lines, not even comments. `# 1 2` looks like a comment, but could be a row in a grid of
    /// numbers, with `#` for a blocked square. Without the board, this method cannot tell which it is.
    fn begins_with(&mut self, predicate: fn(&str) -> bool) -> Result<bool, ReadError> {
        Ok(self.lines.peek_at(1, |line| !is_comment(line))?.iter().any(|line| predicate(line)))
    }

    /// Like [`Self::has_more`], but uses `board` to tell a comment from the top row of a grid of numbers.
    fn has_answer(&mut self, board: &Board) -> Result<bool, ReadError> {
        while self.lines.advance_to_text()? {
            let line = self.lines.text();
            if !is_comment(line) || places::is_top_row(line, board) && (board.rows() == 1 || self.has_places(0)?) {
                self.lines.hold();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether an upcoming line looks like part of a grid of numbers or a list of squares. `skipped` is the number of
    /// lines to look past, so 0 tests the next line.
    fn has_places(&mut self, skipped: usize) -> Result<bool, ReadError> {
        let has_places = |line: &str| places::row(line).is_some() || squares::header(line).is_some();
        Ok(self.lines.peek(skipped)?.is_some_and(has_places))
    }

    /// Reads a line `X Y` as the first square of a tour. Returns `None` if there are no moves on the line below it,
    /// because `X Y` could instead be the first entry in a list of squares.
    fn start_above_moves(&mut self, board: &Board) -> Result<Option<Square>, ReadError> {
        let numbers = Numbers::parse(self.lines.bytes()).filter(|_| board.goal().is_tour());
        let Some([x, y]) = numbers.and_then(Numbers::exactly) else { return Ok(None) };
        let has_moves = board.open_count() == 1
            || self.lines.peek(1)?.is_some_and(|line| !line.trim_ascii().is_empty()) && !self.has_places(1)?;
        Ok(has_moves.then_some(Square::new(x, y)))
    }

    fn read_places(&mut self, board: &Board) -> Result<Claim, ReadError> {
        Ok(match places::read(&mut self.lines, board)? {
            Ok(squares) => {
                let (moves, jump) = places::moves(&squares, board);
                let walk = |&start| claim(Route::starting_at(board, start, moves), jump);
                squares.first().map_or(Claim::Wrong(Mistake::NoNumber(1)), walk)
            }
            Err(mistake) => Claim::Wrong(mistake),
        })
    }

    /// The answer for `board`, or `None` if the answers have run out.
    pub fn next_claim(&mut self, board: &Board) -> Result<Option<Claim>, ReadError> {
        let (goal, has_more) = (board.goal(), self.has_answer(board)?);
        let length = board.open_count().saturating_sub(goal.is_tour().into());
        // If the board has one open square, its tour has no moves. The answer is then just a blank line.
        if board.open_count() == 1 && length == 0 && !goal.has_any_start() {
            self.answered_to += 1;
            if !has_more || self.lines.number() > self.answered_to || self.keyword().is_none() && !self.has_places(0)? {
                return Ok(Some(claim(Route::new(board, Vec::new()), None)));
            }
        }
        if !has_more {
            return Ok(None);
        }
        let claim = self.read_claim(board, length);
        self.answered_to = self.lines.number() + u64::from(!self.lines.bytes().is_empty());
        claim.map(Some)
    }

    /// Reads the answer that begins on the next line. A correct route has `length` moves.
    fn read_claim(&mut self, board: &Board, length: usize) -> Result<Claim, ReadError> {
        let (mut moves, mut stray) = (Vec::new(), None);
        let start = self.start_above_moves(board)?;
        if start.is_some() {
            self.lines.advance()?;
        } else if self.has_places(0)? {
            return self.read_places(board);
        }
        let length = if start.is_some() { length } else { length.max(1) };
        // An answer normally ends at a blank line. It also ends after `length` moves, or before a line that says
        // `NO SOLUTION` or `UNKNOWN`.
        while moves.len() != length && self.lines.advance()? && !self.lines.bytes().is_empty() {
            if stray.is_none() && push_moves(self.lines.bytes(), &mut moves) {
                continue;
            } else if let Some(claim) = self.keyword() {
                if moves.is_empty() && stray.is_none() && start.is_none() {
                    return Ok(claim);
                }
                self.lines.hold();
                break;
            } else if moves.is_empty() && stray.is_none() && !self.is_mostly_moves() {
                stray = Some(Mistake::Garbage(quoted(self.lines.text())));
            } else if stray.is_none() {
                for character in self.lines.text().chars().filter(|character| !character.is_whitespace()) {
                    match MOVES.get(character as usize) {
                        Some(&Some(direction)) if stray.is_none() => moves.push(direction),
                        _ => stray = stray.or(Some(Mistake::NoMove(moves.len() + 1, character))),
                    }
                }
            }
        }
        Ok(match start {
            Some(start) => claim(Route::starting_at(board, start, moves), stray),
            None if board.goal().has_any_start() => Claim::Wrong(stray.unwrap_or(Mistake::NoStart)),
            None => claim(Route::new(board, moves), stray),
        })
    }

    fn is_mostly_moves(&self) -> bool {
        let moves = self.lines.bytes().iter().filter(|&&byte| MOVES[usize::from(byte)].is_some()).count();
        2 * moves >= self.lines.bytes().iter().filter(|byte| !byte.is_ascii_whitespace()).count()
    }

    fn keyword(&self) -> Option<Claim> {
        let letters =
            || self.lines.bytes().iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_uppercase);
        (letters().eq(*b"NOSOLUTION").then_some(Claim::NoSolution))
            .or(letters().eq(*b"UNKNOWN").then_some(Claim::Unknown))
    }
}
