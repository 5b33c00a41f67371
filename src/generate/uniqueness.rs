//! A quick test of whether a board has exactly one circuit, for use in generating puzzles.

use crate::board::{Board, Route};
use crate::engine::backtrack;
use crate::run::{Config, Meter, Options, Stop};

/// Returns the board's circuit if there is exactly one. Returns `None` if the board has no circuit or several circuits.
///
/// The test is a backtracking search with a small work limit. If the search reaches that limit, the result is also
/// `None`. An error means that the caller's `meter` has run out of time or work, or has been cancelled.
pub fn only_circuit(board: &Board, meter: &mut Meter) -> Result<Option<Route>, Stop> {
    let mut testing = Options::default().step_limit(Config::uniqueness_test(board.area() as u64)).meter();
    let mut found = backtrack::routes(board, 2, Config::default(), &mut testing).unwrap_or_default();
    meter.spend(10 * board.area() + testing.steps() as usize)?;
    Ok(found.pop().filter(|_| found.is_empty()))
}
