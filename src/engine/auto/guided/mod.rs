//! The entry points of *guided SAT* (the stage `guided`), which is implemented in [`refine`]. Guided SAT is lazy
//! subtour elimination in which a maximum flow enforces the degree constraints, by maintaining a cycle cover
//! (2-factor). The formula holds mainly *lemmas*, which are learned constraints on regions. It holds degree constraints
//! only for a set of squares called the *window*, which grows where lemmas recur.
//!
//! Guided SAT works on the cover's *stuck* loops, which are the loops that no 2-opt swap can merge. Budgets are in
//! *steps*, each about one visit to a square.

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

/// Runs guided SAT briefly, before the engine has run propagation or indexed the loops. Gives up early if the stuck
/// loops grow so long that the budget would pay for only a few rounds.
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

/// Runs guided SAT for one time slice of about `effort` steps. All the stuck loops are handled together, so the solver
/// can find out that they compete for the same edges.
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

/// Tries to refute the board by guided SAT with no window, within about `budget` steps. This is usually slower than
/// using a window, but the refutations are simpler to explain.
pub fn without_window(board: &Board, budget: u64, run: &mut Run) -> Result<Option<Reason>, Stop> {
    run.forget_lemmas();
    // If a refutation by counting colours exists, finding it needs a few rounds over the whole board, however hard the
    // board was to solve. So the budget is clamped to about that cost.
    let hall = Config::first_try(board.open_count() as u64);
    let budget = budget.clamp(2 * (hall - Config::first_try(0)), 2 * hall);
    from_the_start(board, Allowance::new(board, budget, usize::MAX, run), run)
}

/// Looks for a pigeonhole refutation, the *crossings argument*, of a Hamiltonian path in which neither end is fixed.
/// The argument involves one region, the *hall*, and several other regions, the *pockets*. An *exit* is an edge that
/// leaves the hall. To visit a pocket, the path must use an exit from a hall square of one particular chessboard
/// colour, and no exit serves two pockets. But the hall's colour counts bound the number of such exits that the path
/// can use, and the bound is less than the number of pockets.
///
/// If the ends are not fixed, a pocket may contain an end of the path instead of using such an exit. But the same
/// colour counts can bound the total (such exits used) + (such ends). So guided SAT looks for pockets as if they
/// contained no end, and the result is then checked with the ends taken into account.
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

/// Runs guided SAT on a cover that has no loop index. `loops` lists the cover's stuck loops.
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

/// Makes a refutation self-contained. The refutation assumes the `given` edges, which propagation decided. This
/// function adds the degree constraints and lemmas from which those edges follow.
fn with_grounds(board: &Board, reason: Reason, forced: Option<Propagator>, given: Vec<Edge>) -> Reason {
    let (Argument::Search { core, .. }, Some(forced)) = (reason.argument(), forced) else { return reason };
    let Refutation { window, lemmas } = forced.grounds(board, given, false);
    Refutation { window: Region::union([&window, &core.window]), lemmas: [&lemmas[..], &core.lemmas].concat() }.into()
}
