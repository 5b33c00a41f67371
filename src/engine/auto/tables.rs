//! The default engine's use of [dynamic programming over small cuts](crate::tables). The *table* of a region lists the
//! region's frontier states. A frontier state says which edges a route uses to enter and leave the region, and which
//! pairs of those edges it connects inside the region.
//!
//! A *decomposition* splits the board recursively into regions. If every region has a narrow boundary (few edges cross
//! it), all the tables can be computed, and they decide the board. Otherwise only the regions with narrow boundaries
//! get a table. If any of those tables is empty, the board has no route.

use super::SliceResult;
use super::state::Prepared;
use crate::argument::Argument;
use crate::board::Board;
use crate::run::{Config, Outcome, Run, Stop};
use crate::tables::{Atoms, Decomposition, Filling, Keep, Plan, TableError, Tables};

/// Runs one time slice of this technique, with work proportional to `effort`.
///
/// The slice first improves the decomposition, and estimates the cost of computing all its tables. If `effort` covers
/// that cost, the slice computes the tables. If the board is still undecided, the slice computes tables only for the
/// regions with narrow boundaries. The decomposition is kept, so that the next slice can improve it further.
pub fn turn(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<SliceResult, Stop> {
    let board = state.board;
    if state.learned.tables.is_none() {
        state.learned.tables =
            run.aside(effort, |run| TableError::if_in_reach(Plan::new(board, run)))?.flatten().flatten();
    }
    let Some(Plan { atoms, order }) = &mut state.learned.tables else { return Ok(Outcome::Open.into()) };
    // The estimate `order.cost` ignores the ends of a tour. But each end that may lie anywhere makes every table
    // several times larger. So divide the cost limit by a constant factor for each such end.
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
