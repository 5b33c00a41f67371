//! Makes the certificate for an exact count of a board's routes.
//!
//! The count comes from dynamic programming over regions of the board. Each region has a table that counts the partial
//! routes for each frontier state (*pattern*). A *join* combines the tables of smaller regions into the table of their
//! union. The certificate holds the count and the order of the joins. The verifier recomputes the tables in that order.

use num_bigint::BigUint;

use super::numbered;
use super::{Certificate, certify, stop_of};
use crate::argument::Member;
use crate::board::Board;
use crate::certificate::{self, Flaw, Halt, Limits, Proof};
use crate::engine::decide;
use crate::routes::{CountError, plan_unless_refuted};
use crate::run::{Config, Engine, Options, Reservation, Run, Stop};
use crate::tables::{self, TableError};

/// Returns a verified certificate of the exact number of routes of `board`. [`count_circuits`](crate::count_circuits)
/// gives the same number without a certificate. Any number can be certified, including 0 and 1. So this function can
/// also prove that a puzzle has exactly one solution.
///
/// ```
/// use rooktour::{Board, Options, prove_count, verify};
///
/// let (board, options) = (Board::new(6, 6, [])?, Options::default());
/// let proved = verify(&prove_count(&board, &options)?, &options)?;
/// assert_eq!(proved.count_of(&board).and_then(|count| count.to_u128()), Some(1072));
/// assert!(proved.count_of(&Board::new(6, 8, [])?).is_none() && !proved.refutes(&board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Fails if the board is too wide for dynamic programming, or if the work is stopped, for example by a timeout. It also
/// fails if the verifier exceeds the [memory limit](Options::count_memory). Verifying a count takes several times as
/// much memory as computing it.
pub fn prove_count(board: &Board, options: &Options) -> Result<Certificate, CountError> {
    let run = &mut options.clone().engine(Engine::Auto).begin();
    proof_of_count(board, run).map(Certificate).map_err(|error| CountError::new(error, run.memory))
}

fn proof_of_count(board: &Board, run: &mut Run) -> Result<Proof, TableError> {
    let mut patterns = 0;
    let (joins, count) = match plan_unless_refuted(board, run)? {
        Some(plan) => {
            let count = tables::count(&plan.atoms, &plan.order, run.memory, &mut run.meter, |done| {
                patterns = done.most_patterns
            })?;
            (plan.order.joins(&plan.atoms), count)
        }
        None => match decide(board, run)?.reason() {
            Some(reason) => return Ok(Proof { count: Some("0".into()), ..certify(board, &reason, run)? }),
            // The board has one open square, which is a tour by itself.
            None => (vec![board.open_squares().map(Member::Square).collect()], BigUint::from(1u8)),
        },
    };
    let joins = joins.iter().map(|members| numbered(board, members)).collect();
    let proof = Proof { joins, count: Some(count.to_string()), ..Proof::about(board) };
    let (watch, bytes) = (run.meter.watch(), run.memory);
    // Estimate the verifier's memory. It propagates constraints over the whole board, and holds two tables at once.
    let expected = Config::PROPAGATING_BYTES_PER_SQUARE * board.area() + patterns * (400 + count.bits() as usize / 2);
    let mut reservation = Reservation::default();
    watch.reserve(&mut reservation, expected.min(bytes))?;
    match certificate::verify(&proof, &mut Limits { bytes, ..Limits::NONE }, &|| watch.check().is_err()) {
        Ok(_) => Ok(proof),
        Err(Flaw::Halted(Halt::Memory)) => Err(TableError::OutOfMemory),
        Err(flaw) => Err(stop_of(&flaw, watch).unwrap_or(Stop::Fault).into()),
    }
}
