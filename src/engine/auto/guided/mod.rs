//! The entry points of *guided SAT*, the stage `guided` of the default engine. The algorithm itself is in [`refine`].
//!
//! Guided SAT eliminates subtours lazily, like the plain SAT loop, but leaves most degree constraints out of the
//! formula. Instead, a maximum flow maintains a cycle cover (2-factor), which satisfies those constraints. A loop of
//! the cover is *stuck* if no 2-opt swap can merge it with another loop. As it works on the stuck loops, guided SAT
//! learns *lemmas*, which are constraints on the edges that leave a region.
//!
//! The formula holds the lemmas, and the degree constraints of a set of squares called the *window*. If new lemmas keep
//! arising in one area, the window grows there.
//!
//! Budgets are counted in *steps*. One step is about the cost of visiting one square.

mod refine;
mod scope;
mod window;

use std::mem::take;

use refine::{Allowance, GuidedResult};
use scope::{IndexedScope, PlainScope, regions};

use super::state::{Prepared, Unprepared};
use crate::argument::{Argument, Reason, Refutation};
use crate::board::{Board, Edge, Region};
use crate::flow::find_cover;
use crate::graph::{Loop, Propagator};
use crate::merge::LocalSearch;
use crate::run::{Config, Outcome, Run, Stop, Technique};

/// Runs guided SAT on a small budget, before the engine has propagated forced edges or built its index of the loops.
/// The cost of a round of SAT solving grows with the length of the stuck loops. So this function gives up early if
/// those loops become so long that the budget would pay for only a few rounds.
pub fn first_try(state: &mut Unprepared, run: &mut Run) -> Result<Outcome, Stop> {
    let (board, effort, plain) = (state.board, Config::first_try(state.squares()), &mut state.search);
    run.replace_lemmas(take(&mut state.lemmas));
    let loops = (2 * effort / (Config::FIRST_TRY_ROUNDS * Config::LEMMA_STEPS_PER_SQUARE)) as usize;
    let ending =
        on_plain(plain, state.stuck.clone(), Allowance { loops, ..Allowance::new(board, effort, 1, run) }, run)?;
    if ending.outcome.is_open() {
        plain.flow.enforce(board, &[], &mut run.meter)?;
        state.lemmas = run.replace_lemmas(Vec::new());
    }
    ending.outcome.and_then(|()| plain.cover().route(board).map(Outcome::Found))
}

/// Runs guided SAT for one time slice of about `effort` steps. All the stuck loops share one formula. So the SAT solver
/// can detect that the ways of merging one loop conflict with the ways of merging another.
pub fn turn(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let Prepared { board, cover, stuck, learned, .. } = state;
    run.replace_lemmas(take(&mut learned.guided));
    let allowance = Allowance::new(board, effort, 1, run);
    let regions = regions(board, cover.cover(), stuck, &mut run.meter)?;
    let worth_keeping = Config::SETBACK_WORTH_KEEPING * cover.index.count();
    let ending = refine::solve(board, &mut IndexedScope { cover, worth_keeping }, regions, allowance, run)?;
    learned.guided = run.replace_lemmas(Vec::new());
    cover.flow.pin_only(&[]);
    match ending.outcome {
        Outcome::Refuted(reason) => {
            return Ok(Outcome::Refuted(with_grounds(board, reason, learned.forced.take(), ending.given)));
        }
        Outcome::Open => cover.undo(0),
        Outcome::Found(()) => {}
    }
    cover.commit();
    Ok(Outcome::Open)
}

/// Tries to refute the board by guided SAT with an empty window. This is usually slower than using a window, but the
/// refutations are simpler to explain. `budget` is a suggested number of steps.
pub fn without_window(board: &Board, budget: u64, run: &mut Run) -> Result<Option<Reason>, Stop> {
    run.forget_lemmas();
    // The aim is a refutation that only counts white and black squares. If one exists, finding it takes a few rounds
    // over the whole board. That cost can be estimated from the board's size, so the budget is clamped to a range
    // around the estimate.
    let estimate = Config::first_try(board.open_count() as u64);
    let budget = budget.clamp(2 * (estimate - Config::first_try(0)), 2 * estimate);
    from_the_start(board, Allowance::new(board, budget, usize::MAX, run), run)
}

/// Tries to refute a tour in which neither end is fixed, by a *crossings argument*.
///
/// This is a pigeonhole argument about one region, the *hall*, and several other regions, the *pockets*. Consider the
/// edges that leave the hall from squares of one chessboard colour, and call them *crossings*. A route must use a
/// crossing to visit each pocket, and no crossing serves two pockets. The hall's numbers of white and black squares
/// give an upper bound on the crossings that a route can use. If there are more pockets than that bound, there is no
/// route.
///
/// A tour can also visit a pocket without a crossing, by ending inside the pocket. But on some boards the bound still
/// holds if each such end is counted as one more crossing. So guided SAT first looks for an argument on the assumption
/// that no pocket contains an end. This function then checks that the argument holds without that assumption.
pub fn crossings_with_free_ends(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    if board.ends().free.total() < 2 || !run.config.uses(Technique::Crossings) {
        return Ok(None);
    }
    let proposal = run.aside(4 * Config::first_try(board.open_count() as u64), |run| {
        let allowance = Allowance { ignores_free_ends: true, ..Allowance::new(board, u64::MAX, usize::MAX, run) };
        from_the_start(board, allowance, run)
    })?;
    Ok(match proposal.flatten().map(Reason::into_argument) {
        Some(Argument::Crossings { hall, pockets }) => Reason::of_crossings_with_ends(board, hall, &pockets),
        _ => None,
    })
}

/// Finds a new cover and runs guided SAT on it. Returns the refutation of the board, if one is found.
fn from_the_start(board: &Board, allowance: Allowance, run: &mut Run) -> Result<Option<Reason>, Stop> {
    let outcome = find_cover(board, &mut run.meter)?.and_then(|flow| {
        let mut search = LocalSearch::new(board, flow);
        let loops = search.merge_all(&mut run.meter)?;
        Ok(on_plain(&mut search, loops, allowance, run)?.outcome)
    })?;
    Ok(outcome.reason())
}

/// Runs guided SAT on the cover in `search`, without an index of the cover's loops. `loops` lists the stuck loops.
fn on_plain(
    search: &mut LocalSearch,
    loops: Vec<Loop>,
    allowance: Allowance,
    run: &mut Run,
) -> Result<GuidedResult, Stop> {
    let board = search.board;
    let regions = regions(board, search.cover(), &loops, &mut run.meter)?;
    refine::solve(board, &mut PlainScope { search, loops }, regions, allowance, run)
}

/// Makes a refutation self-contained. The refutation in `reason` assumes the values of the edges in `given`, which
/// propagation had decided. This function adds the degree constraints and lemmas that imply those values.
fn with_grounds(board: &Board, reason: Reason, forced: Option<Propagator>, given: Vec<Edge>) -> Reason {
    let (Argument::Search { core, .. }, Some(forced)) = (reason.argument(), forced) else { return reason };
    let Refutation { window, lemmas } = forced.grounds(board, given, false);
    Refutation { window: Region::union([&window, &core.window]), lemmas: [&lemmas[..], &core.lemmas].concat() }.into()
}
