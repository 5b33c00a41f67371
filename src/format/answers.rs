//! Contest output: moves at 40 to a line, `NO SOLUTION` or `UNKNOWN`, then a blank line.

use std::io::{self, Write};

use crate::text::{Lines, ReadError, quoted};
use serde_json::{Value, json};

use super::title::peek_past_comments;
use crate::board::{Board, Circuit, Direction, WalkError};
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

pub fn write_answer(out: &mut dyn Write, verdict: &Verdict) -> io::Result<()> {
    match verdict {
        Verdict::Solvable(circuit) => {
            let mut line = [0; MOVES_PER_LINE + 1];
            for moves in circuit.moves().chunks(MOVES_PER_LINE) {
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
        Verdict::Solvable(circuit) => {
            json!({"board": number, "verdict": "solvable", "start": board.start(), "moves": circuit.to_string()})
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
    Circuit(Circuit),
    /// Moves that are no circuit.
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
}

/// Anyone's answers, read one at a time. Moves may be wrapped at any width.
pub struct AnswerReader<'a> {
    lines: Lines<'a>,
}

impl<'a> AnswerReader<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines }
    }

    /// Whether another answer follows. Only marked comments are passed over, since any other words
    /// may be a misspelt answer.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        peek_past_comments(&mut self.lines)
    }

    /// The lines that are not yet read, for answers of another kind.
    pub fn into_lines(self) -> Lines<'a> {
        self.lines
    }

    /// Whether the next answer is a pzprv3 file.
    pub fn is_drawn(&mut self) -> Result<bool, ReadError> {
        Ok(self.has_more()? && super::pzprv3::looks_like(self.lines.text()))
    }

    /// Whether the next answer is to a maze.
    pub fn is_walk(&mut self) -> Result<bool, ReadError> {
        Ok(self.has_more()? && super::maze_answers::heading(self.lines.text()).is_some())
    }

    /// The answer for `board`, or `None` if the answers have run out.
    pub fn next_claim(&mut self, board: &Board) -> Result<Option<Claim>, ReadError> {
        if !self.has_more()? {
            return Ok(None);
        }
        let (mut moves, mut stray) = (Vec::new(), None);
        // With no blank line after it, an answer ends with its last move or before a keyword.
        while moves.len() != board.open_count().max(1) && self.lines.advance()? && !self.lines.bytes().is_empty() {
            if stray.is_none() && push_moves(self.lines.bytes(), &mut moves) {
                continue;
            } else if let Some(claim) = self.keyword() {
                if moves.is_empty() && stray.is_none() {
                    return Ok(Some(claim));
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
        Ok(Some(match (Circuit::new(board, moves), stray) {
            (Ok(circuit), None) => Claim::Circuit(circuit),
            (Ok(_) | Err(WalkError::Unfinished(..) | WalkError::TooFewSquares), Some(stray)) => Claim::Wrong(stray),
            (Err(error), _) => Claim::Wrong(Mistake::Walk(error)),
        }))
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
