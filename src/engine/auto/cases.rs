//! A tour whose two ends each have a choice of places, and not the same, is decided [case by case](Board::cases).

use crate::argument::Argument;
use crate::board::Board;
use crate::engine::decide;
use crate::run::{Config, Outcome, Run, Stop};

/// The cases take turns of growing length, so that a hard one does not hide an easy route.
pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    let (mut reasons, mut steps) = (Vec::new(), Config::brief_try(board.area() as u64));
    while reasons.is_empty() || reasons.iter().any(Option::is_none) {
        for (number, case) in board.cases().enumerate() {
            reasons.extend((number == reasons.len()).then_some(None));
            if reasons[number].is_none() {
                run.meter.spend(1 + board.area() / 64)?;
                match run.aside(steps, |run| decide(&case, run))? {
                    Some(Outcome::Found(route)) => return Ok(Outcome::Found(route)),
                    outcome => reasons[number] = outcome.and_then(Outcome::reason),
                }
            }
        }
        steps = steps.saturating_mul(4);
    }
    Ok(Outcome::refuted(Argument::Cases(reasons.into_iter().flatten().collect())))
}
