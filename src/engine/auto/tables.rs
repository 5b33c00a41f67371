//! The default engine's use of [dynamic programming over small cuts](crate::tables). The *table* of a region lists the
//! region's frontier states. A frontier state says which of the edges that leave the region are used, and how the paths
//! inside the region pair those edges.
//!
//! If the whole board can be decomposed by cuts of few edges, the tables decide the board. Otherwise some region with a
//! narrow boundary may still have an empty table, which also refutes the board.

use super::SliceResult;
use super::state::Prepared;
use crate::argument::Argument;
use crate::board::Board;
use crate::run::{Config, Outcome, Run, Stop};
use crate::tables::{Atoms, Decomposition, Filling, Keep, Plan, TableError, Tables};

/// Runs one time slice of this technique, with work proportional to `effort`.
///
/// The slice first improves the decomposition. If the estimated cost is affordable, it then fills the tables of the
/// whole board. If the board is still undecided, it fills the tables of the regions with narrow boundaries. The
/// decomposition is kept, so that the next slice can improve it further.
pub fn turn(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<SliceResult, Stop> {
    let board = state.board;
    if state.learned.tables.is_none() {
        state.learned.tables =
            run.aside(effort, |run| TableError::if_in_reach(Plan::new(board, run)))?.flatten().flatten();
    }
    let Some(Plan { atoms, order }) = &mut state.learned.tables else { return Ok(Outcome::Open.into()) };
    // The estimated cost counts only the edges that leave each region. If an end of a Hamiltonian path may lie
    // anywhere, every table has several times as many frontier states.
    let free_ends = if board.ends().is_confined() { 0 } else { board.ends().free.total() };
    let affordable = Config::TABLE_OPTIMISM * effort as f64 / Config::COST_OF_A_FREE_END.powi(free_ends as i32);
    order.anneal(atoms, effort, &mut run.meter)?;
    let mut is_ahead = order.cost < Config::TABLES_IN_SIGHT * affordable;
    if order.cost <= affordable {
        match run.aside(effort, |run| by_tables(board, atoms, order, run))? {
            // The tables do not fit in memory, and a larger budget would not change that.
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

/// Decides the board by filling the tables of `order`, which must decompose the whole board. The outcome is `Open`
/// (undecided) if the tables do not fit in memory.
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
