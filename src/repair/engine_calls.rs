//! The repair search calls the main solver (the *engine*) for two purposes: to solve the board unchanged, and to solve
//! it with as many blocked squares opened as possible.

use crate::board::{Board, Circuit, Colour};
use crate::engine;
use crate::run::{Meter, Outcome, Run, Stop};

/// Runs the engine, allowing it at most `steps` units of work. Returns [`Outcome::Open`] if that is not enough to
/// decide the board.
pub fn decide_within(board: &Board, steps: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let limited = Meter::new(run.meter.watch().clone(), steps);
    let whole = std::mem::replace(&mut run.meter, limited);
    let outcome = engine::decide(board, run);
    let spent = std::mem::replace(&mut run.meter, whole).steps();
    match outcome {
        Err(Stop::OutOfWork | Stop::TooLarge(_)) => run.meter.spend(spent as usize).map(|()| Outcome::Open),
        // Adding `spent` to the run's total work may take the run over one of its limits. That error is ignored,
        // because the engine has already finished.
        other => other.inspect(|_| _ = run.meter.spend(spent as usize)),
    }
}

/// Opens as many blocked squares of `board` as possible, and finds a circuit of the resulting board. `rectangle` must
/// be a copy of `board` with every square open.
///
/// A circuit needs equally many white and black squares, but a rectangle of odd area has one extra white square. So if
/// the area is odd, one of the blocked white squares of `board` stays blocked. If there is no such square, the result
/// is `None`.
pub fn fullest_circuit(board: &Board, rectangle: &Board, run: &mut Run) -> Result<Option<Circuit>, Stop> {
    let mut fullest = rectangle.clone();
    if board.area() % 2 == 1 {
        let Some(white) = board.blocks().find(|block| block.colour() == Colour::White) else { return Ok(None) };
        fullest.block(white);
    }
    engine::decide(&fullest, run)?.found().ok_or(Stop::Fault).map(Some)
}
