//! Refuting a board by Grinberg's theorem. Take a Hamiltonian cycle of a plane graph with n vertices. *Grinberg's sum*
//! is the sum of (sides − 2) over the faces inside the cycle, and the theorem says that it equals n − 2.
//!
//! A *room* is a region that every route passes through just once. Each room is contracted to a vertex before the
//! theorem is applied.
//!
//! To find rooms, [`floor_plan`] first divides the board into *pieces*. It starts with one piece per open square.
//! Wherever four open squares form a 2×2 area, it merges their pieces. [`rooms`] then groups the pieces into rooms.
//!
//! The argument has two forms:
//!
//! - [`sum`] looks for a small number m such that, modulo m, Grinberg's sum cannot equal n − 2. This form applies
//!   only to a circuit, and only if every piece with more than one square lies within a room.
//! - [`equations`] works on a bipartite graph, whose faces all have an even number of sides. Both Grinberg's sum and n
//!   − 2 are then even. Halving them and comparing their parities gives a linear equation over GF(2), whose unknowns
//!   say which faces are inside the cycle. This form also handles tours, edges that are already decided, and pieces
//!   that lie in no room.

mod contracted;
mod elimination;
pub mod equations;
mod floor_plan;
mod hull;
mod narrowed;
mod piece;
mod plane;
mod rooms;
mod sum;

use floor_plan::FloorPlan;
pub use narrowed::{Narrowed, TourEnd};
use sum::Sum;

use crate::argument::{Argument, GrinbergSum};
use crate::board::Board;
use crate::graph::Cover;
use crate::run::{Meter, Outcome, Run, Stop};

/// Tries to refute the board by testing Grinberg's sum modulo small numbers. Returns `Open` (undecided) if that fails.
pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    Ok(examine(board, &mut run.meter)?.map_or(Outcome::Open, |sum| Outcome::refuted(Argument::GrinbergSum(sum))))
}

/// Looks for a choice of rooms such that no set of faces satisfies Grinberg's theorem. The caller must ensure that the
/// board asks for a circuit, since a tour encloses no faces.
pub fn examine(board: &Board, meter: &mut Meter) -> Result<Option<GrinbergSum>, Stop> {
    debug_assert!(!board.goal().is_tour());
    let cover = Cover::empty(board);
    let plan = FloorPlan::new(&cover);
    meter.spend(2 * cover.len())?;
    let is_wide: Vec<bool> = plan.pieces().map(|piece| plan.is_wide(piece)).collect();
    rooms::try_groupings(&plan, &is_wide, 0, meter, |vertices, _| {
        Ok(Sum::new(&plan, vertices).and_then(|sum| {
            let (modulus, tied) = sum.refutation()?;
            Some(sum.into_lemma(board, &cover, modulus, tied))
        }))
    })
}
