//! All the routes of a board: counting them, listing them, and the edges that they share.

mod backbone;
mod forced;
mod frontier;
mod listing;
mod oracle;

use std::fmt;
use std::ops::ControlFlow;

#[cfg(test)]
pub use backbone::Standing;
pub use forced::{ForcedEdges, forced_edges};
pub use frontier::{CountError, count_by_frontier};
use num_bigint::BigUint;

use crate::board::{Board, Route};
use crate::engine::{solve, verdict};
use crate::run::{Config, Options, Run, Stats, Stop, Tracer, Verdict};

/// A number of routes, of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The exact number of circuits, or of tours if that is the board's goal; a route and its reverse are
/// one. The cost grows about threefold with each square of the board's shorter side.
///
/// ```
/// use rooktour::{Board, Options, count_circuits};
///
/// assert_eq!(count_circuits(&Board::new(6, 6, [])?, &Options::default())?.to_u128(), Some(1072));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the board is too wide or the work is stopped. A board that is quickly refuted counts 0,
/// however wide it is.
pub fn count_circuits(board: &Board, options: &Options) -> Result<Count, CountError> {
    let mut meter = options.meter();
    let steps = Config::SHORTCUT_PER_SQUARE * (board.area() as u64 + 100_000);
    match solve(board, &options.clone().with_config(Config::default()).step_limit(steps)) {
        Verdict::Unsolvable(_) => Ok(Count(BigUint::ZERO)),
        _ => count_by_frontier(board, options.memory(), &mut meter).map(Count),
    }
}

/// Gives `visit` each circuit or tour, in one of its two directions, until it breaks off. Memory does not
/// grow with their number.
///
/// ```
/// use std::ops::ControlFlow;
/// use rooktour::{Board, Options, list_circuits};
///
/// let mut found = Vec::new();
/// list_circuits(&Board::new(4, 4, [])?, &Options::default(), |circuit| {
///     found.push(circuit.to_string());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(found.len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the work is stopped, so that there may be more.
pub fn list_circuits(
    board: &Board,
    options: &Options,
    mut visit: impl FnMut(&Route) -> ControlFlow<()>,
) -> Result<(), Stop> {
    let mut result = Ok(());
    solve_all(board, options, u64::MAX, None, |verdict| match verdict {
        Verdict::Solvable(route) => visit(route),
        Verdict::Unsolvable(_) => ControlFlow::Break(()),
        Verdict::Unknown(stop) => {
            result = Err(*stop);
            ControlFlow::Break(())
        }
    });
    result
}

/// Gives `answer` the verdict for a board, then further routes up to `wanted` in all, until it
/// breaks off. If the work is stopped before that, the last verdict is unknown.
pub fn solve_all(
    board: &Board,
    options: &Options,
    wanted: u64,
    tracer: Option<Tracer>,
    mut answer: impl FnMut(&Verdict) -> ControlFlow<()>,
) -> Stats {
    let mut run = Run::new(options, tracer);
    let verdict = verdict(board, options, &mut run);
    let mut still_wanted = wanted;
    let mut give = |verdict: &Verdict| {
        answer(verdict)?;
        still_wanted = still_wanted.saturating_sub(1);
        if still_wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if give(&verdict).is_continue()
        && let Verdict::Solvable(first) = &verdict
        && let Err(stop) = listing::others(board, first, &mut run, |route| give(&Verdict::Solvable(route)))
    {
        _ = give(&Verdict::Unknown(stop));
    }
    run.finish()
}

/// The number of routes, or `limit` if there are at least that many.
pub fn count_up_to(board: &Board, limit: u64, options: &Options) -> Result<u64, Stop> {
    let mut count = 0;
    list_circuits(board, options, |_| {
        count += 1;
        if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn both_counts_and_the_listing_agree_with_brute_force() {
        let tiny = (0..1u32 << 12).map(|bits| build(3, 4, |at| bits >> (at.y * 4 + at.x) & 1 == 1));
        let options = Options::default();
        for board in tiny.chain(assorted(200, 6)) {
            let mut expected = brute::circuits(&board, usize::MAX);
            assert_eq!(exact_count(&board), expected.len().into(), "{board:?}");
            assert_eq!(count_circuits(&board, &options), Ok(Count(expected.len().into())));
            assert_eq!(count_up_to(&board, 2, &options), Ok(expected.len().min(2) as u64));

            let mut listed = Vec::new();
            solve_all(&board, &options, u64::MAX, None, |verdict| {
                if let Verdict::Solvable(circuit) = verdict {
                    listed.push(brute::assert_circuit(&board, &circuit.to_string()));
                }
                ControlFlow::Continue(())
            });
            listed.sort();
            expected.sort();
            assert_eq!(listed, expected);
        }
    }

    #[test]
    fn the_two_counts_agree_on_larger_boards_in_any_rotation() {
        for seed in 0..12 {
            let board = generate(Family::Planted { blocked: 30.0 }, 8, 11, seed);
            let listed = count_up_to(&board, 3000, &Options::default()).unwrap();
            for turned in symmetries(&board) {
                assert_eq!(exact_count(&turned).min(3000u32.into()), listed.into());
            }
        }
    }

    #[test]
    fn counts_outgrow_any_machine_integer() {
        // A strip of three rows and 2n columns has 2^(n-1) circuits.
        let expected = BigUint::from(1u8) << 199;
        assert_eq!(exact_count(&Board::new(3, 400, []).unwrap()), expected);
    }
}
