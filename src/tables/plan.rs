//! Plans the dynamic programming over a board. The dynamic program computes a *table* of frontier states for each of
//! many regions (sets of squares). It joins the tables of two regions to get the table of their union. Planning has
//! three phases:
//!
//! 1. Propagation finds some edges that every route must use, and some edges that no route can use.
//! 2. The board is split into *atoms*, the smallest regions that get a table.
//! 3. A search finds a *decomposition*, which is the order in which to join the tables.
//!
//! The *cut* of a region is the set of edges that leave it. The size of a table is exponential in the size of the
//! region's cut. If the cuts would be too large, this module rejects the board as *too wide*.

use super::atoms::Atoms;
use super::decompose::{Decomposition, decompose};
use super::fill::Tables;
use super::join::TableError;
use super::pattern::WIDEST;
use crate::board::{Board, Direction};
use crate::graph::{Cover, Propagator, Rules};
use crate::run::{Config, Meter, Reservation, Run, Stop, Technique};

pub struct Plan {
    pub atoms: Atoms,
    pub order: Decomposition,
}

impl Plan {
    /// Plans the tables for a board. The board must have passed the engine's first simple checks, such as comparing the
    /// numbers of white and black squares. Returns `None` if propagation finds a contradiction.
    pub fn new(board: &Board, run: &mut Run) -> Result<Option<Self>, TableError> {
        forced_moves(board, run)?.map(|known| Self::around(board, known, run)).transpose()
    }

    /// Like [`Plan::new`], but first looks for a large open area that would make the board too wide, and fails if there
    /// is one. If `known` is `Some`, it says which edges are used or ruled out, and propagation is skipped.
    fn unless_too_wide(board: &Board, known: Option<&Cover>, run: &mut Run) -> Result<Option<Self>, TableError> {
        let known = match known.map_or_else(|| forced_moves(board, run), |known| Ok(Some(known.clone()))) {
            Ok(Some(known)) => known,
            Ok(None) => return Ok(None),
            // If the board is also too wide, report that error instead, because more memory would not help.
            Err(TableError::OutOfMemory) if board.given().is_none() => {
                return require_narrow(board, &Cover::empty(board), run).and(Err(TableError::OutOfMemory));
            }
            Err(error) => return Err(error),
        };
        require_narrow(board, &known, run)?;
        Self::around(board, known, run).map(Some)
    }

    fn around(board: &Board, known: Cover, run: &mut Run) -> Result<Self, TableError> {
        let atoms = Atoms::new(board, known);
        let _claim = reserve(Config::PLANNING_BYTES_PER_ATOM * atoms.len(), run)?;
        Ok(Self { order: decompose(&atoms, &mut run.meter)?, atoms })
    }

    /// Plans the tables for a task that concerns all the routes, such as counting. Simulated annealing improves the
    /// decomposition, until further annealing would probably cost more work than it saves. Returns `None` if
    /// propagation finds a contradiction. Fails if the board is too wide.
    pub fn for_all_routes(board: &Board, run: &mut Run) -> Result<Option<Self>, TableError> {
        let Some(mut plan) = Self::unless_too_wide(board, None, run)? else { return Ok(None) };
        plan.order.anneal(&plan.atoms, u64::MAX, &mut run.meter)?;
        if plan.order.cost.is_finite() { Ok(Some(plan)) } else { Err(TableError::TooWide(WIDEST as u32 + 1)) }
    }

    /// Computes all the tables. Each state of a joined table comes from one or more pairs of states, one from each
    /// input table. The joined table stores all these pairs.
    pub fn all_tables(&self, run: &mut Run) -> Result<Tables<'_>, TableError> {
        Tables::with_all_pairs(&self.atoms, &self.order, Config::LARGE_TABLE, run.memory, &mut run.meter)
    }

    /// Computes all the tables and passes them to `read`. Returns `None` if planning takes too long, or if the
    /// estimated or actual size of the tables exceeds the memory limit. The caller must then use another method.
    ///
    /// The board must have a route of at least one move. If `known` is `Some`, it says which edges are used or ruled
    /// out, and propagation is skipped.
    pub fn read_if_in_reach<T>(
        board: &Board,
        known: Option<&Cover>,
        run: &mut Run,
        read: impl FnOnce(&Self, &Tables, &mut Meter) -> Result<T, TableError>,
    ) -> Result<Option<T>, Stop> {
        let affordable = Config::ESTIMATED_STEPS_PER_BYTE * run.memory as f64;
        let plan = run.aside(Config::planning_try(board.area() as u64), |run| {
            TableError::if_in_reach(Self::unless_too_wide(board, known, run))
        })?;
        let Some(mut plan) = plan.flatten().flatten() else { return Ok(None) };
        if plan.order.cost <= Config::MOST_ANNEALED_AWAY * affordable {
            plan.order.anneal(&plan.atoms, Config::planning_try(board.area() as u64), &mut run.meter)?;
        }
        if plan.order.cost > affordable {
            return Ok(None);
        }
        TableError::if_in_reach(plan.all_tables(run).and_then(|tables| match tables.refute() {
            true => Err(Stop::Fault.into()),
            false => read(&plan, &tables, &mut run.meter),
        }))
    }
}

fn reserve(bytes: usize, run: &Run) -> Result<Reservation, TableError> {
    if bytes > run.memory {
        return Err(TableError::OutOfMemory);
    }
    let mut reservation = Reservation::default();
    run.meter.watch().reserve(&mut reservation, bytes)?;
    Ok(reservation)
}

/// The edges that propagation marks as used or ruled out, or `None` if propagation finds a contradiction. Deciding
/// edges in this way makes the cuts smaller.
///
/// Failed-literal probing could decide more edges. It is not used, because the verifier of a certificate must decide
/// the same edges as this function, and the verifier does not probe.
fn forced_moves(board: &Board, run: &mut Run) -> Result<Option<Cover>, TableError> {
    let bytes =
        Config::PROPAGATING_BYTES_PER_SQUARE * board.open_count() + Config::PLANNING_BYTES_PER_CELL * board.area();
    let _claim = reserve(bytes, run)?;
    if !run.config.uses(Technique::Propagation) {
        return Ok(Some(Cover::of_lines(board)));
    }
    let mut propagator = Propagator::new(board, Rules::TRACEABLE);
    let is_consistent = propagator.propagate().is_ok();
    run.meter.spend(2 * board.area() + Config::STEPS_PER_DECISION * propagator.trail().len())?;
    Ok(is_consistent.then(|| propagator.known().clone()))
}

/// Fails if the board contains a full k × k grid with k > [`WIDEST`], because every decomposition then has a cut of at
/// least k edges. A grid is *full* if all its squares are open and `known` rules out none of its edges.
fn require_narrow(board: &Board, known: &Cover, run: &mut Run) -> Result<(), TableError> {
    // For each square, compute the largest k such that the square is the bottom right corner of a full k × k grid.
    // `sides` holds the most recent k in each column.
    let (mut sides, mut diagonal, mut largest) = (vec![0; board.cols() as usize + 1], 0, 0);
    for square in board.frame().squares() {
        run.meter.spend(1)?;
        let (x, ways) = (square.x as usize + 1, known.directions(known.cell(square)));
        let is_joined = ways.has(Direction::West) && ways.has(Direction::North);
        let smaller = if is_joined { sides[x].min(sides[x - 1]).min(diagonal) } else { 0 };
        diagonal = std::mem::replace(&mut sides[x], if board.is_open(square) { smaller + 1 } else { 0 });
        largest = largest.max(sides[x]);
    }
    if largest as usize > WIDEST { Err(TableError::TooWide(largest)) } else { Ok(()) }
}
