//! Questions about all the routes of a board. This module counts, lists and samples routes. It also finds the route
//! with the fewest turns, the edges that every route uses, and the edges that no route uses.

mod backbone;
mod count;
mod forced;
mod listing;
mod oracle;
mod parts;
mod samples;
mod turns;

use std::ops::ControlFlow;

#[cfg(any(test, feature = "serve"))]
pub use backbone::EdgeStatus;
pub use count::{Count, CountError, count_circuits, count_up_to, plan_unless_refuted};
#[cfg(feature = "cli")]
pub use count::{count_exactly, count_to_limit};
pub use forced::{ForcedEdges, forced_edges, varying_edges};
pub use listing::others;
pub use samples::sample_circuits;
pub use turns::{FewestTurns, fewest_turns};
#[cfg(feature = "cli")]
pub use {samples::sample, turns::straighten};

use crate::board::{Board, Route};
use crate::engine::verdict;
use crate::run::{Options, Run, Stats, Stop, Tracer, Verdict};

/// Calls `visit` with each circuit or tour, until `visit` returns `Break`. A route and its reverse count as one route.
/// The memory used does not grow with the number of routes.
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
/// Fails if the search is stopped early, for instance by a timeout. Some routes may then not have been visited.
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

/// Solves a board, and calls `answer` with the verdict. If the board is solvable, `answer` is then called with a
/// [`Verdict::Solvable`] for each further route. This ends after `max(wanted, 1)` calls, or when `answer` returns
/// `Break`. If the search is stopped early, for instance by a timeout, the last verdict is [`Verdict::Unknown`].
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

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::testing::*;

    #[test]
    fn both_counts_and_the_listing_agree_with_brute_force() {
        let tiny = (0..1u32 << 12).map(|bits| build(3, 4, |at| bits >> (at.y * 4 + at.x) & 1 == 1));
        let options = Options::default();
        for board in tiny.chain(assorted(200, 6)) {
            let mut expected = brute::circuits(&board, usize::MAX);
            assert_eq!(exact_count(&board), expected.len().into(), "{board:?}");
            assert_eq!(count_circuits(&board, &options).unwrap().to_u128(), Some(expected.len() as u128));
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
        let expected = BigUint::from(1u8) << 199u32;
        let strip = Board::new(3, 400, []).unwrap();
        assert_eq!(count_circuits(&strip, &Options::default()).unwrap().to_string(), expected.to_string());
        assert_eq!(exact_count(&strip), expected);
    }
}
