//! What a repair asks of the engine.

use crate::board::{Board, Circuit, Colour};
use crate::engine;
use crate::run::{Meter, Outcome, Run, Stop};

/// The engine's outcome, which is open if it takes more than `steps`.
pub fn decide_within(board: &Board, steps: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let limited = Meter::new(run.meter.watch().clone(), steps);
    let whole = std::mem::replace(&mut run.meter, limited);
    let outcome = engine::decide(board, run);
    let spent = std::mem::replace(&mut run.meter, whole).steps();
    match outcome {
        Err(Stop::OutOfWork | Stop::TooLarge(_)) => run.meter.spend(spent as usize).map(|()| Outcome::Open),
        // An answer stands, whatever the clock says by now.
        other => other.inspect(|_| _ = run.meter.spend(spent as usize)),
    }
}

/// A circuit with every square opened that can be. A rectangle of odd area has one white square too
/// many, so some white square must stay blocked; any one will do.
pub fn fullest_circuit(board: &Board, rectangle: &Board, run: &mut Run) -> Result<Option<Circuit>, Stop> {
    let mut fullest = rectangle.clone();
    if board.area() % 2 == 1 {
        let Some(white) = board.blocks().find(|block| block.colour() == Colour::White) else { return Ok(None) };
        fullest.block(white);
    }
    engine::decide(&fullest, run)?.found().ok_or(Stop::Fault).map(Some)
}
