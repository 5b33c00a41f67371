//! Counts the routes of a board, either exactly or up to a limit.
//!
//! An exact count splits the board recursively into regions, and uses dynamic programming. Each region gets a *table*
//! of its frontier states. The size of a table is exponential in the number of edges that leave its region.
//!
//! Counting up to a limit tries several methods, the quickest first.
//!
//! Both ways of counting also call the *engine*, which finds one route or shows that there is none.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{listing, parts};
use crate::board::{Board, Route};
use crate::engine::{at_a_glance, decide};
use crate::run::{Config, Engine, Options, Outcome, Run, Stop};
use crate::tables::{self, Plan, Progress, TableError};

/// A number of routes, of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number as a `u128`, or `None` if it is too large.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why routes could not be counted exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The board is too wide. Counting splits the board into parts, and can handle cuts of up to 64 edges. The field
    /// holds a lower bound on the number of edges in the cut that was too wide.
    #[error("the board is too wide: splitting it up needs a cut of {0} edges or more, and the limit is 64")]
    TooWide(u32),
    /// The tables of the dynamic programming would need more than this many bytes.
    #[error("the tables of partial routes need more than {} MB of memory", .0 >> 20)]
    OutOfMemory(usize),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl CountError {
    pub(crate) fn new(error: TableError, memory: usize) -> Self {
        match error {
            TableError::TooWide(edges) => Self::TooWide(edges),
            TableError::OutOfMemory => Self::OutOfMemory(memory),
            TableError::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

/// The exact number of circuits, or of tours if the board asks for a tour.
///
/// A route and its reverse normally count as one route. The exception is a board with
/// [lists of starts and ends](Board::with_ends). If a tour and its reverse both fit those lists, both are counted.
///
/// This function splits the board along small cuts. Its cost is proportional to the board's area. Each extra edge
/// in the widest cut multiplies the cost by more than 2.
///
/// ```
/// use rooktour::{Board, Options, count_circuits};
///
/// assert_eq!(count_circuits(&Board::new(6, 6, [])?, &Options::default())?.to_u128(), Some(1072));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Fails if the board is too wide or the work is stopped. If a short search shows that there is no route, the count is
/// 0, however wide the board is.
pub fn count_circuits(board: &Board, options: &Options) -> Result<Count, CountError> {
    count_exactly(board, &mut options.clone().engine(Engine::Auto).begin(), drop)
}

/// Like [`count_circuits`], but with an existing `run`. The caller must set `run` up for the default engine. `progress`
/// is called after each table is computed.
pub fn count_exactly(board: &Board, run: &mut Run, progress: impl FnMut(Progress)) -> Result<Count, CountError> {
    let count = match plan_unless_refuted(board, run) {
        Ok(Some(plan)) => tables::count(&plan.atoms, &plan.order, run.memory, &mut run.meter, progress),
        Ok(None) => Ok(u8::from(at_a_glance(board)?.found().is_some()).into()),
        Err(error) => Err(error),
    };
    count.map(Count).map_err(|error| CountError::new(error, run.memory))
}

/// Plans how to split the board into regions for the tables. Returns `None` if the board has only one open square, or
/// if it is found to have no route.
///
/// The engine first runs briefly, because no tables are needed if it shows that there is no route. If the board is
/// still undecided and the tables would be expensive, the engine runs again for longer.
pub fn plan_unless_refuted(board: &Board, run: &mut Run) -> Result<Option<Plan>, TableError> {
    let area = board.area() as u64;
    let first = run.aside(Config::brief_try(area), |run| decide(board, run))?;
    if board.open_count() < 2 || matches!(first, Some(Outcome::Refuted(_))) {
        return Ok(None);
    }
    let (plan, steps) = (Plan::for_all_routes(board, run), Config::long_try(area));
    let is_cheap = plan.as_ref().is_ok_and(|plan| plan.as_ref().is_none_or(|plan| plan.order.cost <= steps as f64));
    if first.is_none() && !is_cheap && run.aside(steps, |run| decide(board, run))?.and_then(Outcome::reason).is_some() {
        return Ok(None);
    }
    plan
}

/// The number of routes, or `limit` if there are at least that many. Unlike [`count_circuits`], this function also
/// works on wide boards.
///
/// ```
/// use rooktour::{Board, Options, count_up_to};
///
/// let puzzle: Board = "https://puzz.link/p?simpleloop/5/5/sg020".parse()?;
/// assert_eq!(count_up_to(&puzzle, 2, &Options::default())?, 1);
/// assert_eq!(count_up_to(&Board::new(100, 100, [])?, 2, &Options::default())?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if the work is stopped.
pub fn count_up_to(board: &Board, limit: u64, options: &Options) -> Result<u64, Stop> {
    count_to_limit(board, limit, &mut options.begin(), drop)
}

/// Like [`count_up_to`], but uses the caller's `run`. If tables are used, `progress` is called after each table is
/// computed.
pub fn count_to_limit(board: &Board, limit: u64, run: &mut Run, progress: impl FnMut(Progress)) -> Result<u64, Stop> {
    // Listing the routes one by one is a fast way to find `limit` routes, but a slow way to show that there are fewer.
    // So the methods are tried in this order:
    // 1. Listing, with a small budget.
    // 2. Splitting the board at its two-edge cuts, and backtracking on each part.
    // 3. Dynamic programming with tables.
    // 4. Listing, with no limit on the work.
    let area = board.area() as u64;
    let first = run.aside(Config::brief_try(area), |run| decide(board, run))?;
    let mut counted = match &first {
        Some(Outcome::Found(first)) => {
            run.aside(Config::listing_try(area, limit), |run| list(board, first, limit, run))?
        }
        Some(_) => Some(0),
        None => None,
    };
    if counted.is_none() {
        counted = parts::few_circuits(board, limit, &mut run.meter)?;
    }
    if let Some(count) = counted.map_or_else(|| by_tables(board, limit, run, progress), |count| Ok(Some(count)))? {
        return Ok(count.min(limit));
    }
    match first.map_or_else(|| decide(board, run), Ok)?.found() {
        Some(first) => list(board, &first, limit, run),
        None => Ok(0),
    }
}

fn list(board: &Board, first: &Route, limit: u64, run: &mut Run) -> Result<u64, Stop> {
    let mut count = 1;
    if limit > 1 {
        listing::others(board, first, run, |_| {
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    Ok(count.min(limit))
}

/// Counts by dynamic programming, or returns `None` if the tables would be too expensive. If the count does not fit in
/// a `u64`, returns `limit` instead.
fn by_tables(board: &Board, limit: u64, run: &mut Run, progress: impl FnMut(Progress)) -> Result<Option<u64>, Stop> {
    let steps = Config::long_try(board.area() as u64);
    let counted = run.aside(steps, |run| {
        let count = Plan::for_all_routes(board, run).and_then(|plan| match plan {
            None => Ok(BigUint::ZERO),
            Some(plan) if plan.order.cost > Config::TABLE_OPTIMISM * steps as f64 => Err(Stop::OutOfWork.into()),
            Some(plan) => tables::count(&plan.atoms, &plan.order, run.memory, &mut run.meter, progress),
        });
        Ok(TableError::if_in_reach(count)?.map(|count| u64::try_from(count).unwrap_or(limit)))
    });
    counted.map(Option::flatten)
}
