//! Contest output: moves at 40 to a line, `NO SOLUTION` or `UNKNOWN`, then a blank line. A tour that may
//! begin anywhere has a line `X Y` above its moves.

use std::io::{self, Write};

use crate::text::{Lines, ReadError, quoted};
use serde_json::{Value, json};

use super::numbers::Numbers;
use super::title::peek_past_comments;
use crate::board::{Board, Direction, Route, Square, WalkError};
use crate::run::Verdict;

const MOVES_PER_LINE: usize = 40;

/// The direction of each byte, in either case.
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

/// Adds a line to `moves` if it holds nothing else.
fn push_moves(line: &[u8], moves: &mut Vec<Direction>) -> bool {
    let (before, mut all_moves) = (moves.len(), true);
    moves.extend(line.iter().map(|&byte| MOVES[usize::from(byte)]).map(|step| {
        all_moves &= step.is_some();
        step.unwrap_or(Direction::East)
    }));
    if !all_moves {
        moves.truncate(before);
    }
    all_moves
}

/// What someone claims about a board.
#[derive(Debug)]
pub enum Claim {
    /// Moves that were walked and found right.
    Route(Route),
    /// Moves that are no route.
    Wrong(Mistake),
    NoSolution,
    Unknown,
}

#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error(transparent)]
    Walk(WalkError),
    #[error("move {0} is {1:?}, not N, S, E or W")]
    NoMove(usize, char),
    #[error("{0} is neither moves, NO SOLUTION nor UNKNOWN")]
    Garbage(String),
    #[error("a tour that may begin anywhere needs a line `X Y` with its first square above its moves")]
    NoStart,
}

/// `stray` is what stood after the moves that were walked, in place of more.
fn claim(walked: Result<Route, WalkError>, stray: Option<Mistake>) -> Claim {
    match (walked, stray) {
        (Ok(route), None) => Claim::Route(route),
        (Ok(_) | Err(WalkError::Unfinished(..) | WalkError::Missed(..) | WalkError::TooFewSquares), Some(stray)) => {
            Claim::Wrong(stray)
        }
        (Err(error), _) => Claim::Wrong(Mistake::Walk(error)),
    }
}

/// Anyone's answers, read one at a time. Moves may be wrapped at any width.
pub struct AnswerReader<'a> {
    pub lines: Lines<'a>,
    /// The last line of the answers so far, counting the blank one that should close the latest.
    answered_to: u64,
}

impl<'a> AnswerReader<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, answered_to: 0 }
    }

    /// Whether another answer follows. Only marked comments are passed over, since any other words
    /// may be a misspelt answer.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        peek_past_comments(&mut self.lines)
    }

    /// The lines that are not yet read, for answers of another kind.
    /// Whether the next answer is a pzprv3 file.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_drawn(&mut self) -> Result<bool, ReadError> {
        Ok(self.has_more()? && super::pzprv3::looks_like(self.lines.text()))
    }

    /// Whether the next answer is to a maze.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_walk(&mut self) -> Result<bool, ReadError> {
        Ok(self.has_more()? && super::maze_answers::heading(self.lines.text()).is_some())
    }

    /// The answer for `board`, or `None` if the answers have run out.
    pub fn next_claim(&mut self, board: &Board) -> Result<Option<Claim>, ReadError> {
        let (goal, has_more) = (board.goal(), self.has_more()?);
        let length = board.open_count().saturating_sub(goal.is_tour().into());
        // The tour of one square has no moves, so its answer is just the blank line.
        if board.open_count() == 1 && length == 0 && !goal.has_any_start() {
            self.answered_to += 1;
            if !has_more || self.lines.number() > self.answered_to || self.keyword().is_none() {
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

    /// The answer that begins on the next line, and has `length` moves if it is right.
    fn read_claim(&mut self, board: &Board, length: usize) -> Result<Claim, ReadError> {
        let (mut moves, mut stray) = (Vec::new(), None);
        let numbers = if board.goal().is_tour() { Numbers::parse(self.lines.bytes()) } else { None };
        let start = numbers.and_then(|numbers| numbers.exactly()).map(|[x, y]| Square::new(x, y));
        if start.is_some() {
            self.lines.advance()?;
        }
        let length = if start.is_some() { length } else { length.max(1) };
        // With no blank line after it, an answer ends with its last move or before a keyword.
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
