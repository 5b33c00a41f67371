//! All that is settled before any table is made: the atoms of a board, and the orders in which to join them.

use super::atoms::Atoms;
use super::decompose::{Decomposition, decompose};
use super::join::TableError;
use super::pattern::WIDEST;
use super::wide::Wide;
use crate::board::{Board, Direction};
use crate::graph::{Cover, Propagator, Rules};
use crate::run::{Config, Run, Stop, Technique};

pub struct Plan {
    pub atoms: Atoms,
    /// The best that was found in which every table is made from its atoms.
    pub exact: Decomposition,
    /// If that is dear: one that leaves some regions to the engine, and what is known of those.
    pub lazy: Option<Decomposition>,
    pub wide: Vec<Wide>,
}

impl Plan {
    /// For a board that the engine could be asked. `None` if its forced moves contradict each other.
    pub fn new(board: &Board, run: &mut Run) -> Result<Option<Self>, TableError> {
        let fits = |bytes: usize, run: &Run| if bytes <= run.memory { Ok(()) } else { Err(TableError::OutOfMemory) };
        fits(
            Config::PROPAGATING_BYTES_PER_SQUARE * board.open_count() + Config::PLANNING_BYTES_PER_CELL * board.area(),
            run,
        )?;
        let Some(known) = forced_moves(board, run)? else { return Ok(None) };
        let atoms = Atoms::new(board, known);
        fits(Config::PLANNING_BYTES_PER_ATOM * atoms.len(), run)?;
        let (exact, lazy) = decompose(&atoms, &mut run.meter)?;
        let lazy = lazy.filter(|_| !board.ends().has_cases());
        let wide = lazy.iter().flat_map(|lazy| &lazy.wide).map(|members| Wide::new(&atoms, members)).collect();
        Ok(Some(Self { atoms, exact, lazy, wide }))
    }

    /// The same with the exact decomposition as good as is worth making it, and within reach.
    pub fn for_all_routes(board: &Board, run: &mut Run) -> Result<Option<Self>, TableError> {
        let side = largest_open_square(board);
        run.meter.spend(board.area())?;
        if side as usize > WIDEST {
            return Err(TableError::TooWide(side));
        }
        let Some(mut plan) = Self::new(board, run)? else { return Ok(None) };
        plan.exact.anneal(&plan.atoms, u64::MAX, &mut run.meter)?;
        if plan.exact.cost.is_finite() { Ok(Some(plan)) } else { Err(TableError::TooWide(WIDEST as u32 + 1)) }
    }
}

/// They narrow every cut. There is no probing, since a certificate's verifier must find the same moves.
fn forced_moves(board: &Board, run: &mut Run) -> Result<Option<Cover>, Stop> {
    if !run.config.uses(Technique::Propagation) {
        return Ok(Some(Cover::of_lines(board)));
    }
    let mut propagator = Propagator::new(board, Rules::TRACEABLE);
    let is_consistent = propagator.propagate().is_ok();
    run.meter.spend(2 * board.area() + Config::STEPS_PER_DECISION * propagator.trail().len())?;
    Ok(is_consistent.then(|| propagator.known().clone()))
}

/// The side of the largest square of the board that has all its edges. Some cut has at least as many.
fn largest_open_square(board: &Board) -> u32 {
    // For each column of the row above, and then of this one: the largest that ends there.
    let (mut sides, mut diagonal, mut largest) = (vec![0; board.cols() as usize + 1], 0, 0);
    for square in board.frame().squares() {
        let x = square.x as usize + 1;
        let is_joined = [Direction::West, Direction::North].into_iter().all(|way| board.has_way(square, way));
        let smaller = if is_joined { sides[x].min(sides[x - 1]).min(diagonal) } else { 0 };
        diagonal = std::mem::replace(&mut sides[x], if board.is_open(square) { smaller + 1 } else { 0 });
        largest = largest.max(sides[x]);
    }
    largest
}
