//! Repairs a board that has no route by making as few *edits* as possible, and proves a lower bound on the number of
//! edits. An edit blocks an open square or opens a blocked square.
//!
//! The search does not pick edits directly. It looks for a single loop (for a tour, a single [`path`]), which is
//! allowed to enter blocked squares and to miss open squares. That loop determines the edits: the repair blocks each
//! open square that the loop misses, and opens each blocked square that the loop enters.
//!
//! A maximum flow gives the lower bound. It also gives a first approximation to the loop, called a [`draft`]. The draft
//! is a set of edges that might form several loops and paths. Local search turns the draft into one route and reduces
//! the number of edits. On small boards, a SAT solver then finds better repairs or raises the bound, until the number
//! of edits equals the bound. [`search`] divides the work between these methods.

mod chain;
mod draft;
mod engine_calls;
mod exact;
mod forest;
mod improve;
mod join;
mod loops;
mod subboard;
mod path;
mod report;
mod rounding;
mod search;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::board::{Board, Circuit, Square};
use crate::run::{Config, Engine, Options, Stop};

/// A change to one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// An open square becomes blocked.
    Block,
    /// A blocked square becomes open.
    Open,
}

/// Settings for [`repair`]: which squares may change, and how much work is spent on improving the result. By default
/// any square may be blocked or opened, and the budget is ten seconds.
#[derive(Clone, Copy, Debug)]
pub struct RepairOptions {
    only: Option<Edit>,
    keep_start: bool,
    /// The work allowed, in steps (the deterministic unit of work).
    budget: u64,
}

impl Default for RepairOptions {
    fn default() -> Self {
        Self { only: None, keep_start: false, budget: Config::REPAIR_SECONDS * Config::STEPS_PER_SECOND }
    }
}

impl RepairOptions {
    /// Allows only one kind of edit. With [`Edit::Block`], an optimal repair finds the longest loop on the board and
    /// blocks all the squares that the loop misses. For a tour, it finds the longest path between the tour's ends.
    #[must_use]
    pub fn only(self, edit: Edit) -> Self {
        Self { only: Some(edit), ..self }
    }

    /// If `keep_start` is true, a repair must not block the start of a circuit. This setting does not affect tours.
    #[must_use]
    pub fn keep_start(self, keep_start: bool) -> Self {
        Self { keep_start, ..self }
    }

    /// The start square, if `keep_start` forbids blocking it. Always `None` for a tour.
    fn kept_start(&self, board: &Board) -> Option<Square> {
        board.start().filter(|_| self.keep_start && !board.goal().is_tour())
    }

    /// Sets roughly how long to spend on improving the repair, once one is found. The time is converted to a fixed
    /// amount of work and is not measured by the clock, so the same budget always gives the same repair.
    #[must_use]
    pub fn budget(self, time: Duration) -> Self {
        Self { budget: Config::steps_in(time), ..self }
    }
}

/// Why [`repair`] returned no repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// It is proved that the allowed edits cannot repair the board.
    #[error("the allowed edits cannot give the board a route")]
    Impossible,
    /// The work was stopped before a repair was found.
    #[error("{0} before any repair was found")]
    Stopped(#[from] Stop),
    /// The board has [given lines or crosses](Board::with_lines): edges that the route must use or must avoid. Such a
    /// board is not supported.
    #[error("only a board with no given lines or crosses can be repaired")]
    NotPlain,
}

/// The result of [`repair`]: a board that has a route, and the squares in which it differs from the original board. Its
/// `Display` output is a few lines that say what changed.
#[derive(Clone, Debug)]
pub struct Repair {
    board: Board,
    circuit: Circuit,
    blocked: Vec<Square>,
    opened: Vec<Square>,
    lower_bound: usize,
    stopped: Option<Stop>,
}

/// Finds a small set of edits that gives `board` a circuit, or the tour that the board asks for. If the budget is large
/// enough, the set is as small as possible. Walls are never changed. For a tour, at least one allowed start and at
/// least one allowed end stay open.
///
/// If the time limit or the cancel flag of `options` stops the work early, the result is normally the best repair so
/// far. But if the search has barely begun, and the best repair has far more edits than the lower bound, the result is
/// an error. This avoids returning a repair that needlessly blocks most of the board.
///
/// ```
/// use rooktour::{Board, Edit, Options, RepairOptions, repair};
///
/// let only_block = RepairOptions::default().only(Edit::Block);
/// let longest = repair(&Board::new(5, 5, [])?, &only_block, &Options::default())?;
/// assert_eq!((longest.edits(), longest.circuit().moves().len()), (1, 24));
/// assert!(longest.is_fewest() && !longest.board().is_open(longest.blocked()[0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if no repair exists, if the work is stopped before one is found, or if the board has [given lines or
/// crosses](Board::with_lines).
pub fn repair(board: &Board, allowed: &RepairOptions, options: &Options) -> Result<Repair, RepairError> {
    repair_with_progress(board, allowed, options, &mut |_| {})
}

/// Like [`repair`], but calls `progress` from time to time with a line of text. The line says what percentage of the
/// budget is spent, and gives the result so far.
pub(crate) fn repair_with_progress(
    board: &Board,
    allowed: &RepairOptions,
    options: &Options,
    progress: &mut dyn FnMut(std::fmt::Arguments),
) -> Result<Repair, RepairError> {
    if board.given().is_some() {
        return Err(RepairError::NotPlain);
    }
    search::search(board, allowed, &mut options.clone().engine(Engine::Auto).begin(), progress)
}

impl Repair {
    /// The repaired board. If the repair blocks the original start, the first open square becomes the start.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// A circuit of the repaired board, or its tour.
    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// The squares that were open and are now blocked, in reading order.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The squares that were blocked and are now open, in reading order.
    pub fn opened(&self) -> &[Square] {
        &self.opened
    }

    /// The number of squares that changed.
    pub fn edits(&self) -> usize {
        self.blocked.len() + self.opened.len()
    }

    /// A proven lower bound: no repair has fewer edits than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the number of edits equals the lower bound, so that this repair is optimal.
    pub fn is_fewest(&self) -> bool {
        self.edits() == self.lower_bound
    }

    /// Why the search was interrupted. Returns `None` if the search reached the lower bound or used up the budget.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }
}
