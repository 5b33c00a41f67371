//! The default engine's use of [dynamic programming over small cuts](crate::tables). The *table* of a region lists the
//! region's frontier states. A frontier state says which edges a route uses to enter and leave the region, and which
//! pairs of those edges it connects inside the region.
//!
//! A *decomposition* splits the board recursively into regions. A region is *narrow* if few edges leave it. If every
//! region is narrow, all the tables can be computed, and they show whether the board has a route. Otherwise only the
//! narrow regions get a table. That may still refute the board: if any table is empty, there is no route.

use super::SliceResult;
use super::state::Prepared;
use crate::argument::Argument;
use crate::board::Board;
use crate::run::{Config, Outcome, Run, Stop};
use crate::tables::{Atoms, Decomposition, Filling, Keep, Plan, TableError, Tables};

/// Runs the dynamic programming for one time slice, with work proportional to `effort`. The slice has three phases:
///
/// 1. Improve the decomposition, and estimate the cost of computing all its tables.
/// 2. If the estimate is low enough for this `effort`, compute all the tables.
/// 3. If the board is still undecided, compute the tables of the narrow regions only.
///
/// The decomposition is kept, so that the next slice can improve it further.
pub fn turn(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<SliceResult, Stop> {
    let board = state.board;
    if state.learned.tables.is_none() {
        state.learned.tables =
            run.aside(effort, |run| TableError::if_in_reach(Plan::new(board, run)))?.flatten().flatten();
    }
    let Some(Plan { atoms, order }) = &mut state.learned.tables else { return Ok(Outcome::Open.into()) };
    // The estimated cost, `order.cost`, ignores the ends of a tour. But if an end may lie on any square, every table is
    // several times larger. So each such end lowers `affordable`, the limit on the estimated cost.
    let free_ends = if board.ends().is_confined() { 0 } else { board.ends().free.total() };
    let affordable = Config::TABLE_OPTIMISM * effort as f64 / Config::COST_OF_A_FREE_END.powi(free_ends as i32);
    order.anneal(atoms, effort, &mut run.meter)?;
    let mut is_ahead = order.cost < Config::TABLES_IN_SIGHT * affordable;
    if order.cost <= affordable {
        match run.aside(effort, |run| by_tables(board, atoms, order, run))? {
            // The tables do not fit in memory, so more time would not help.
            Some(Outcome::Open) => is_ahead = false,
            Some(decided) => return Ok(decided.into()),
            None => {}
        }
    }
    order.anneal(atoms, effort / 2, &mut run.meter)?;
    let pieces = order.pieces(affordable);
    let refuted = run.aside(effort / 2, |run| {
        let tables = Tables::fill(Filling::new(atoms, &pieces, Keep::One), run.memory, &mut run.meter);
        Ok(TableError::if_in_reach(tables)?.filter(Tables::refute).map(refutation))
    })?;
    Ok(SliceResult { outcome: refuted.flatten().unwrap_or(Outcome::Open), is_ahead })
}

/// Decides the board by computing the tables of the decomposition `order`, which must cover the whole board. The
/// outcome is `Open` (undecided) if the tables do not fit in memory.
pub fn by_tables(board: &Board, atoms: &Atoms, order: &Decomposition, run: &mut Run) -> Result<Outcome, Stop> {
    match TableError::if_in_reach(Tables::to_decide(atoms, order, run.memory, &mut run.meter))? {
        Some(tables) if tables.refute() => Ok(refutation(tables)),
        Some(tables) => atoms.route(board, tables.choose(|_, _, pairs| pairs[0])).map(Outcome::Found),
        None => Ok(Outcome::Open),
    }
}

fn refutation(tables: Tables) -> Outcome {
    Outcome::refuted(Argument::Tables(tables.argument()))
}
