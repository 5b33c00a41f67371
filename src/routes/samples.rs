//! Samples the routes of a board, independently and uniformly at random. Sampling uses the tables of the dynamic
//! program that counts the routes. So it has the same limit as counting: it must be possible to split the board into
//! parts by cutting only a few edges at a time.

use std::ops::ControlFlow;

use super::count::{CountError, plan_unless_refuted};
use crate::argument::{Argument, Reason};
use crate::board::{Board, Route};
use crate::engine::decide;
use crate::random::Random;
use crate::run::{Options, Run, Stage, Stop, Verdict};
use crate::tables::{Sampler, TableError};

/// Calls `visit` with random circuits or tours until `visit` returns `Break`. If the board has no route, `visit` is
/// never called. The samples are independent, and uniformly distributed over the routes that
/// [`count_circuits`](crate::count_circuits) counts. The same [seed](Options::seed) gives the same samples, and the
/// default seed is 0.
///
/// ```
/// use std::collections::HashSet;
/// use std::ops::ControlFlow;
/// use rooktour::{Board, Options, sample_circuits};
///
/// let mut seen = HashSet::new();
/// sample_circuits(&Board::new(4, 4, [])?, &Options::default().seed(7), |circuit| {
///     seen.insert(circuit.to_string());
///     if seen.len() < 6 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if the board is too wide for its routes to be counted, if counting them needs too much memory, or if the work
/// is stopped (for example by a timeout).
pub fn sample_circuits(
    board: &Board,
    options: &Options,
    mut visit: impl FnMut(&Route) -> ControlFlow<()>,
) -> Result<(), CountError> {
    sample(board, options, &mut options.begin(), |verdict| match verdict {
        Verdict::Solvable(route) => visit(route),
        _ => ControlFlow::Break(()),
    })
}

/// Like [`sample_circuits`], but uses the limits and statistics of an existing `run`. If the board has no route,
/// `answer` is called once, with a verdict that says why.
pub fn sample(
    board: &Board,
    options: &Options,
    run: &mut Run,
    answer: impl FnMut(&Verdict) -> ControlFlow<()>,
) -> Result<(), CountError> {
    let random = Random::new(options.chosen_seed().unwrap_or(0));
    draw(board, random, run, answer).map_err(|error| CountError::new(error, run.memory))
}

fn draw(
    board: &Board,
    mut random: Random,
    run: &mut Run,
    mut answer: impl FnMut(&Verdict) -> ControlFlow<()>,
) -> Result<(), TableError> {
    run.enter(Stage::Tables);
    let Some(plan) = plan_unless_refuted(board, run)? else {
        run.enter(Stage::Counting);
        let only = Verdict::from(Ok(decide(board, run)?));
        while answer(&only).is_continue() && matches!(only, Verdict::Solvable(_)) {
            run.meter.spend(1)?;
        }
        return Ok(());
    };
    let mut tables = plan.all_tables(run)?;
    // Boards that are processed in parallel share one memory limit, and this run has reserved part of that memory.
    // `answer` can block until the earlier boards have been printed. If an earlier board were waiting for the reserved
    // memory, that would be a deadlock. So release the reservation now.
    tables.release_claim();
    if tables.refute() {
        _ = answer(&Verdict::Unsolvable(Reason::from(Argument::Tables(tables.argument())).about(board)));
        return Ok(());
    }
    let sampler = Sampler::new(&tables, &mut run.meter)?;
    loop {
        let mut route = plan.atoms.route(board, sampler.draw(&mut random, &mut run.meter)?)?;
        // On some boards, a path from A to B and its reverse from B to A count as two tours. The sampler returns only
        // the path's edges, so toss a coin to choose the direction.
        let ends = board.ends();
        if ends.has_cases() && ends.allows_both([route.end(), route.start()]) && random.coin() {
            let back = route.moves().iter().rev().map(|way| way.opposite()).collect();
            route = Route::starting_at(board, route.end(), back).map_err(|_| Stop::Fault)?;
        }
        if answer(&Verdict::Solvable(route)).is_break() {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::testing::*;

    fn samples(board: &Board, seed: u64, wanted: usize) -> Vec<Route> {
        let mut found = Vec::new();
        let visit = |route: &Route| {
            found.push(route.clone());
            if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        sample_circuits(board, &Options::default().seed(seed), visit).unwrap();
        found
    }

    /// Whether a chi-squared statistic is less than five standard deviations above its mean. The statistic is first
    /// made roughly normal by the Wilson-Hilferty cube-root transformation.
    fn is_likely(chi_squared: f64, freedom: usize) -> bool {
        let variance = 2.0 / (9.0 * freedom as f64);
        freedom == 0 || (chi_squared / freedom as f64).cbrt() < 1.0 - variance + 5.0 * variance.sqrt()
    }

    #[test]
    fn they_pass_a_chi_squared_test_against_brute_force() {
        let mut by_kind = [(0.0, 0); 5];
        for (seed, board) in questions(500, 5).enumerate() {
            let (all, mut seen) = (counted_routes(&board), BTreeMap::new());
            if all.len() > 300 {
                continue;
            }
            for route in samples(&board, seed as u64, 20 * all.len()) {
                *seen.entry((pairs_of(&route), route.start())).or_insert(0.0) += 1.0;
            }
            assert!(seen.keys().map(|(pairs, _)| pairs).eq(&all), "{board:?}");
            let chi_squared: f64 = seen.values().map(|times: &f64| (times - 20.0).powi(2) / 20.0).sum();
            let (freedom, all) = (seen.len().saturating_sub(1), &mut by_kind[seed % 5]);
            assert!(is_likely(chi_squared, freedom), "{chi_squared} on {board:?}");
            *all = (all.0 + chi_squared, all.1 + freedom);
        }
        assert!(by_kind.iter().all(|&(sum, freedom)| freedom > 0 && is_likely(sum, freedom)), "{by_kind:?}");
    }

    #[test]
    fn they_stay_uniform_where_weights_are_rounded() {
        // Without its two end squares, the middle row of this strip consists of 99 pairs of adjacent squares. A circuit
        // visits each pair by a detour from either the top row or the bottom row. So there are 2^99 circuits, and each
        // detour is in half of them.
        let (board, mut uses) = (Board::new(3, 200, []).unwrap(), BTreeMap::new());
        let drawn = samples(&board, 1, 200);
        drawn.iter().flat_map(Route::edges).filter(|edge| edge.ends()[1].y == 0).for_each(|edge| {
            *uses.entry(edge).or_insert(0.0) += 1.0;
        });
        uses.retain(|_, times| *times < 200.0);
        let chi_squared = uses.values().map(|times: &f64| (times - 100.0).powi(2) / 50.0).sum();
        assert!(uses.len() == 99 && is_likely(chi_squared, 99), "{chi_squared}");
        assert!(drawn[..3] == samples(&board, 1, 3) && drawn[..3] != samples(&board, 2, 3));
    }
}
