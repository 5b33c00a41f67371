//! Runs an external solver on one board, and judges its answer.

use std::time::{Duration, Instant};

use super::{AttemptResult, CompareError, Failure};
use crate::board::{Board, WalkError};
use crate::format::{self, AnswerReader, Claim, Format, Mistake};
use crate::run::{Ended, Program, Watch};
use crate::text::Lines;

/// Runs `program` on `board`, and returns the result and the running time. If the program prints a route, this function
/// checks the route. If the program prints `NO SOLUTION`, the caller must check that claim.
pub fn ask(program: &dyn Program, board: &Board, watch: &Watch) -> Result<(AttemptResult, Duration), CompareError> {
    let mut input = Vec::new();
    format::write_boards(&mut input, [board], Format::Contest)?;
    let (most_output, began) = (4 * board.area() as u64 + (1 << 16), Instant::now());
    Ok(match program.run(&input, most_output, watch).map_err(CompareError::Start)? {
        Ok(ended) => (judge(board, &ended), ended.time),
        Err(stop) => (AttemptResult::of_stop(stop)?, began.elapsed()),
    })
}

fn judge(board: &Board, ended: &Ended) -> AttemptResult {
    let read = Lines::from_bytes("output", &ended.stdout[..]).and_then(|lines| {
        let mut answers = AnswerReader::new(lines);
        Ok((answers.next_claim(board)?, answers.has_more()?))
    });
    let garbage = |what: &dyn std::fmt::Display| AttemptResult::Failed(Failure::Garbage, format!("garbage: {what}"));
    match read {
        Ok((Some(Claim::Unknown), false)) => AttemptResult::Unknown("it gave up".into()),
        _ if ended.code != Some(0) => AttemptResult::Failed(Failure::Crash(ended.code), ended.crash_report()),
        Ok((Some(Claim::Wrong(mistake @ Mistake::Garbage(_))), _)) => garbage(&mistake),
        Ok((Some(Claim::Wrong(mistake)), _)) => {
            let is_tiny = matches!(mistake, Mistake::Walk(WalkError::TooFewSquares));
            let failure = if is_tiny { Failure::TooFewSquares } else { Failure::BadCircuit };
            AttemptResult::Failed(failure, format!("wrong answer: {mistake}"))
        }
        Ok((Some(Claim::Route(_)), false)) => AttemptResult::Solvable,
        Ok((Some(Claim::NoSolution), false)) => AttemptResult::Unsolvable,
        Ok((Some(_), true)) => garbage(&"more output follows its answer"),
        Ok((None, _)) => AttemptResult::Failed(Failure::Silence, "no answer: it printed nothing".into()),
        Err(error) => garbage(&error),
    }
}
