//! The entry points of *guided SAT*, the stage `guided` of the default engine. The algorithm itself is in [`refine`].
//!
//! Guided SAT eliminates subtours lazily, like the plain SAT loop, but leaves most degree constraints out of the
//! formula. Instead, a maximum flow maintains a cycle cover (2-factor), which satisfies those constraints.
//!
//! A loop of the cover is *stuck* if no 2-opt swap can merge it with another loop. Guided SAT tries to get rid of the
//! stuck loops. In doing so it learns *lemmas*, which are constraints on the edges that leave a set of squares.
//!
//! The formula holds the lemmas. It also holds the degree constraints of some squares, which are called the *window*.
//! If new lemmas keep arising in one area, squares of that area are added to the window.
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

/// Runs guided SAT on a small budget. This happens before the engine does its costly preparation, which propagates
/// forced edges and indexes the loops.
///
/// Long stuck loops make each SAT iteration expensive. This function gives up early if the loops become so long that
/// the budget would pay for only a few iterations.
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

/// Runs guided SAT for one time slice of about `effort` steps. All the stuck loops share one formula, so the SAT solver
/// can detect conflicts between them. For example, it can find that two stuck loops cannot both be removed.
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
    // The aim is a simple refutation that counts white and black squares. Finding one takes a few passes over the
    // board. Clamp the budget so that it pays for those passes, but not for a long search.
    let estimate = Config::first_try(board.open_count() as u64);
    let budget = budget.clamp(2 * (estimate - Config::first_try(0)), 2 * estimate);
    from_the_start(board, Allowance::new(board, budget, usize::MAX, run), run)
}

/// Tries to prove that the board has no tour. Returns `None` at once if either end of the tour is fixed.
///
/// The proof is a pigeonhole argument, which is explained at [`Argument::Crossings`]. It names several regions of the
/// board, called *pockets*, and shows that no tour can visit them all.
///
/// This function first runs guided SAT to look for such a proof, under the assumption that no pocket contains an end of
/// the tour. It then checks whether the proof still holds without that assumption.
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

/// Makes a refutation self-contained. `reason` relies on facts that propagation deduced about the edges in `given`.
/// This function adds the degree constraints and lemmas that prove those facts.
fn with_grounds(board: &Board, reason: Reason, forced: Option<Propagator>, given: Vec<Edge>) -> Reason {
    let (Argument::Search { core, .. }, Some(forced)) = (reason.argument(), forced) else { return reason };
    let Refutation { window, lemmas } = forced.grounds(board, given, false);
    Refutation { window: Region::union([&window, &core.window]), lemmas: [&lemmas[..], &core.lemmas].concat() }.into()
}
