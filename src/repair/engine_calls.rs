//! Runs the main solver (the *engine*) as part of the search for a repair.

use crate::board::{Board, Circuit, Colour};
use crate::engine;
use crate::run::{Meter, Outcome, Run, Stop};

/// Runs the engine for at most `steps` units of work. Returns [`Outcome::Open`] (undecided) if the engine needs more.
pub fn decide_within(board: &Board, steps: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let limited = Meter::new(run.meter.watch().clone(), steps);
    let whole = std::mem::replace(&mut run.meter, limited);
    let outcome = engine::decide(board, run);
    let spent = std::mem::replace(&mut run.meter, whole).steps();
    match outcome {
        Err(Stop::OutOfWork | Stop::TooLarge(_)) => run.meter.spend(spent as usize).map(|()| Outcome::Open),
        // The engine has already finished, so its answer is returned even if `spent` takes the run over a limit.
        other => other.inspect(|_| _ = run.meter.spend(spent as usize)),
    }
}

/// Opens as many blocked squares of `board` as possible, and finds a circuit of the resulting board. The caller must
/// pass as `rectangle` a copy of `board` with every square open.
///
/// A circuit needs equally many white and black squares, but a rectangle of odd area has one extra white square. So if
/// the area is odd, one white square stays blocked. Returns `None` if the area is odd and `board` has no blocked white
/// square.
pub fn fullest_circuit(board: &Board, rectangle: &Board, run: &mut Run) -> Result<Option<Circuit>, Stop> {
    let mut fullest = rectangle.clone();
    if board.area() % 2 == 1 {
        let Some(white) = board.blocks().find(|block| block.colour() == Colour::White) else { return Ok(None) };
        fullest.block(white);
    }
    engine::decide(&fullest, run)?.found().ok_or(Stop::Fault).map(Some)
}
