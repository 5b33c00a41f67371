//! Writes and judges the answers to mazes. In each maze, a simulated robot called Edison looks for the exit. If the
//! robot gets out, the answer is `Case #i: STEPS`, followed by a line of moves. Otherwise the answer is
//! `Case #i: Edison ran out of energy.`

use std::io::{self, Write};

use super::AnswerReader;
use crate::board::spell;
use crate::maze::Walk;
use crate::text::{ReadError, counted, quoted};

const OUT_OF_ENERGY: &str = "Edison ran out of energy";

/// Writes the answer to case number `case`.
pub fn write_walk(out: &mut dyn Write, case: usize, walk: &Walk) -> io::Result<()> {
    if walk.escaped {
        writeln!(out, "Case #{case}: {}\n{}", walk.moves.len(), spell(&walk.moves))
    } else {
        writeln!(out, "Case #{case}: {OUT_OF_ENERGY}.")
    }
}

pub fn walk_to_json(case: usize, walk: &Walk) -> serde_json::Value {
    serde_json::json!({"case": case, "escaped": walk.escaped, "steps": walk.moves.len(), "moves": spell(&walk.moves)})
}

/// Parses a line `Case #i: ...` into the case number and the text after the colon.
pub(super) fn heading(line: &str) -> Option<(usize, &str)> {
    let (label, rest) = line.split_once(':')?;
    let (word, number) = label.split_once('#')?;
    word.trim().eq_ignore_ascii_case("case").then_some((number.trim().parse().ok()?, rest.trim()))
}

impl AnswerReader<'_> {
    /// Reads the answer to `case` and compares it with the correct `walk`. Returns a description of the first
    /// difference, or `None` if the answer is right. Spacing and capitalisation are ignored, and the moves may be split
    /// over any number of lines.
    pub fn mistake_in_walk(&mut self, case: usize, walk: &Walk) -> Result<Option<String>, ReadError> {
        if !self.has_more()? || heading(self.lines.text()).is_some_and(|(number, _)| number > case) {
            return Ok(Some("its answer is missing".into()));
        }
        self.lines.advance()?;
        let first_line = self.lines.text().to_owned();
        let Some((number, claim)) = heading(&first_line) else {
            // The line is not of the form `Case #i: ...`. It may be a mistyped heading, or stray text before the real
            // heading. Either way, skip the rest of this case's answer, so that the next call starts at the next case.
            self.moves_of_walk(0)?;
            if self.has_more()? && heading(self.lines.text()).is_some_and(|(number, _)| number == case) {
                self.mistake_in_walk(case, walk)?;
            }
            return Ok(Some(format!("expected `Case #{case}:`, but found {}", quoted(&first_line))));
        };
        let moves = self.moves_of_walk(walk.moves.len() + 1)?;
        Ok(if number == case { compare(claim, &moves, walk) } else { Some(format!("its answer is numbered {number}")) })
    }

    /// Consumes the lines up to the next `Case #i:` heading. Returns their characters, without white space.
    /// The result is truncated to `limit` characters.
    fn moves_of_walk(&mut self, limit: usize) -> Result<Vec<char>, ReadError> {
        let mut moves = Vec::new();
        while self.has_more()? && !self.lines.text().contains(':') {
            self.lines.advance()?;
            let letters = self.lines.text().chars().filter(|letter| !letter.is_whitespace());
            moves.extend(letters.take(limit - moves.len()));
        }
        Ok(moves)
    }
}

fn compare(claim: &str, moves: &[char], walk: &Walk) -> Option<String> {
    let (steps, needed) = (walk.moves.len(), counted(walk.moves.len(), "step"));
    let words = claim.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ");
    if words.eq_ignore_ascii_case(OUT_OF_ENERGY) {
        let escapes = walk.escaped.then(|| format!("the robot does not run out of energy: it gets out in {needed}"));
        return escapes.or_else(|| (!moves.is_empty()).then(|| "more output follows its answer".into()));
    }
    let Ok(claimed) = claim.parse::<usize>() else {
        return Some(format!("{} is neither a number of steps nor `{OUT_OF_ENERGY}.`", quoted(claim)));
    };
    let right = walk.moves.iter().map(|step| step.letter());
    let wrong = (1..).zip(moves).zip(right).find(|&((_, given), right)| given.to_ascii_uppercase() != right);
    Some(match wrong {
        _ if !walk.escaped => format!("the answer is {claimed}, but the robot runs out of energy"),
        Some(((number, given), right)) => format!("move {number} is {given:?}, but the robot goes {right}"),
        None if moves.len() < steps => format!("the moves end after {}, but the walk has {needed}", moves.len()),
        None if moves.len() > steps => format!("the moves go on after the exit, which is reached in {needed}"),
        None if claimed != steps => format!("the answer is {claimed}, but the walk has {needed}"),
        None => return None,
    })
}
