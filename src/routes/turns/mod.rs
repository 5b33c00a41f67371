//! Finds the route with the fewest turns.
//!
//! If the board can be split up by cutting only a few edges at a time, dynamic programming (the module `tables`) gives
//! the exact optimum. Otherwise a heuristic is used. It first builds a few routes that consist mostly of long straight
//! lines ([`stripes`]). It then improves those routes in one *band* at a time ([`bands`]). A band is a rectangle of the
//! board that is thin enough for dynamic programming.

mod bands;
mod grain;
mod stripes;

use bands::Bands;
use grain::Grain;

use crate::board::{Board, Route};
use crate::engine::decide;
use crate::run::{Config, Options, Run, Stage, Stop, Verdict};
use crate::tables::{self, Plan};

/// What [`fewest_turns`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FewestTurns {
    /// The verdict on the board. If the board is solvable, the verdict holds the best route that was found.
    pub verdict: Verdict,
    /// Whether it is certain that no route has fewer turns.
    pub optimal: bool,
    /// Why the search for fewer turns ended early, or `None` if it ran to the end.
    pub stopped: Option<Stop>,
}

/// Finds a circuit or tour with the fewest [turns](Route::turns). If the board is too wide for the exact method, the
/// result is the best route that a heuristic finds. The heuristic's work is proportional to the area.
///
/// ```
/// use rooktour::{Board, Options, Verdict, fewest_turns};
///
/// let found = fewest_turns(&Board::new(8, 8, [])?, &Options::default());
/// assert!(found.optimal && matches!(found.verdict, Verdict::Solvable(route) if route.turns() == 16));
/// # Ok::<(), rooktour::BoardError>(())
/// ```
pub fn fewest_turns(board: &Board, options: &Options) -> FewestTurns {
    straighten(board, &mut options.begin())
}

/// Like [`fewest_turns`], but takes its limits from an existing `run`.
pub fn straighten(board: &Board, run: &mut Run) -> FewestTurns {
    let mut verdict = Verdict::from(decide(board, run));
    let optimal = match &mut verdict {
        Verdict::Solvable(route) => {
            run.decided_by = Some(run.stats.stage);
            run.enter(Stage::Tables);
            improve(board, route, run)
        }
        _ => Ok(false),
    };
    FewestTurns { verdict, optimal: optimal == Ok(true), stopped: optimal.err() }
}

/// Replaces `best` whenever a route with fewer turns is found. Returns whether the final `best` is known to be optimal.
/// `best` is a valid route even if the work is stopped.
fn improve(board: &Board, best: &mut Route, run: &mut Run) -> Result<bool, Stop> {
    if best.turns() == 0 {
        return Ok(true);
    }
    // Build the routes made of stripes first. They are cheap, and provide a good answer if time runs out later.
    let (area, mut starts) = (board.area() as u64, vec![best.clone()]);
    let case = &if board.ends().has_cases() { board.case_of(best) } else { board.clone() };
    for grain in [Grain::rows, Grain::columns, Grain::fitted] {
        let route = run.aside(Config::stripes_try(area), |run| stripes::route(case, &grain(case, run)?, run))?;
        if let Some(route) = route.flatten().filter(|route| !starts.contains(route)) {
            keep_better(best, &route);
            starts.push(route);
        }
    }
    let exact = Plan::read_if_in_reach(board, None, run, |plan, tables, meter| {
        Ok(plan.atoms.route(board, tables::straightest(tables, meter, |_| 0)?)?)
    })?;
    if let Some(route) = exact {
        *best = route;
        return Ok(true);
    }
    if Config::BAND_BYTES_PER_CELL * board.area() <= run.memory {
        by_bands(board, starts, best, run)?;
    }
    Ok(false)
}

/// Improves routes band by band, in two phases, and keeps the best result in `best`.
///
/// The first phase gets half of the work budget, and uses only the thinnest bands. It improves each route in
/// `starts`, but skips any route with more than 1.5 times as many turns as `best`. The second phase improves only the
/// best route so far, and uses bands of every thickness.
fn by_bands(board: &Board, mut starts: Vec<Route>, best: &mut Route, run: &mut Run) -> Result<(), Stop> {
    let (steps, mut bands) = (Config::bands_try(board.area() as u64), Bands::new(board));
    let (until, fewest) = (run.meter.steps() + steps, best.turns());
    starts.retain(|start| start.turns() <= fewest + fewest / 2);
    starts.sort_by_cached_key(Route::turns);
    let mut improve = |mut route: Route, sides: &[u32], until: u64, best: &mut Route, run: &mut Run| {
        let result = bands.improve(&mut route, sides, until, run);
        keep_better(best, &route);
        result
    };
    let trials_end = until - steps / 2;
    for start in starts {
        if run.meter.steps() < trials_end {
            improve(start, &Config::BAND_THICKNESSES[..1], trials_end, best, run)?;
        }
    }
    improve(best.clone(), &Config::BAND_THICKNESSES, until, best, run)
}

fn keep_better(best: &mut Route, other: &Route) {
    if other.turns() < best.turns() {
        best.clone_from(other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    /// The number of squares that have one horizontal and one vertical edge in the route.
    fn turns_of(pairs: &Pairs) -> usize {
        let ends = |in_row| pairs.iter().filter(move |(a, b)| (a.1 == b.1) == in_row).flat_map(|&(a, b)| [a, b]);
        let in_columns: brute::Points = ends(false).collect();
        ends(true).filter(|at| in_columns.contains(at)).count()
    }

    fn turns(board: &Board, options: &Options) -> (Option<usize>, bool) {
        let FewestTurns { verdict, optimal, stopped } = fewest_turns(board, options);
        assert!(stopped.is_none() && !matches!(verdict, Verdict::Unknown(_)), "{stopped:?} on {board:?}");
        (if let Verdict::Solvable(route) = verdict { Some(route.turns()) } else { None }, optimal)
    }

    #[test]
    fn the_fewest_are_those_of_brute_force() {
        for board in questions(600, 5).chain(assorted(60, 6)) {
            let fewest = all_routes(&board).iter().map(turns_of).min();
            assert_eq!(turns(&board, &Options::default()), (fewest, fewest.is_some()), "{board:?}");
        }
    }

    #[test]
    fn bands_keep_a_route_and_come_near_the_fewest() {
        let (mut before, mut after, mut fewest) = (0, 0, 0);
        for board in questions(300, 7).chain(tight_questions(15)).filter(|board| board.open_count() > 1) {
            let Verdict::Solvable(mut route) = crate::engine::solve(&board, &Options::default().seed(1)) else {
                continue;
            };
            let (first, exact) = (route.turns(), turns(&board, &Options::default()).0.unwrap());
            Bands::new(&board).improve(&mut route, &[4], u64::MAX, &mut Options::default().begin()).unwrap();
            assert!((exact..=first).contains(&route.turns()), "{board:?}");
            (before, after, fewest) = (before + first, after + route.turns(), fewest + exact);
        }
        assert!(2 * (after - fewest) < before - fewest, "{before} {after} {fewest}");
    }

    #[test]
    fn stripes_alone_follow_the_long_side_of_each_part() {
        let no_tables = Options::default().count_memory(0);
        for [rows, cols] in [[40, 10], [10, 40], [30, 32], [32, 30], [2, 50], [200, 70]] {
            let board = Board::new(rows, cols, []).unwrap();
            assert_eq!(turns(&board, &no_tables), (Some(2 * rows.min(cols) as usize), false));
        }
        // This board is L-shaped. If all stripes had the same direction, then in one arm of the L they would run across
        // the arm instead of along it. The route would then need over 100 turns.
        let corner = build(60, 60, |at| at.x < 10 || at.y < 10);
        assert!(turns(&corner, &no_tables).0.unwrap() <= 42);
    }

    #[test]
    fn the_widest_floor_whose_tables_are_tried_gets_the_fewest() {
        assert_eq!(turns(&Board::new(15, 16, []).unwrap(), &Options::default()), (Some(32), true));
    }

    #[test]
    fn a_search_that_is_cut_short_keeps_its_best() {
        let board = build(40, 30, |at| !(10..14).contains(&at.x) || !(9..21).contains(&at.y));
        let [early, late] =
            [10_000, 3_000_000].map(|steps| fewest_turns(&board, &Options::default().step_limit(steps)));
        assert!([&early, &late].iter().all(|found| found.stopped == Some(Stop::OutOfWork) && !found.optimal));
        assert!(
            matches!((early.verdict, late.verdict), (Verdict::Solvable(a), Verdict::Solvable(b)) if b.turns() < a.turns())
        );
    }
}
