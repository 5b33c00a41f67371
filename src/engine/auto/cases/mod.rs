//! Decides a board by splitting it into cases. A split asks either whether an edge is used, or where an end of a tour
//! lies. An end is *free* if its square is not fixed yet.
//!
//! Each case is handled in three stages:
//!
//! 1. The case is *narrowed*: propagation, maximum flow and failed-literal probing decide as many edges as they can
//!    ([`knowledge`], [`tight`]).
//! 2. The *parity equations* try to refute the case ([`mod@examine`]). These are linear equations over GF(2), such as
//!    those from Grinberg's theorem. Sometimes the equations are inconclusive only because of a few undecided edges or
//!    free ends. The equations then *suggest a split* on one of those edges or ends.
//! 3. If the case is neither refuted nor split, the default engine's *other techniques* run on it. They have a budget
//!    of steps (units of work). The budget grows each time that they fail to decide the case.
//!
//! The equations can only refute, but they still help to find a route, because the other techniques skip every refuted
//! case.

mod examine;
mod knowledge;
mod places;
#[cfg(test)]
mod tests;
mod tight;
mod tree;

use std::collections::VecDeque;

use examine::{Examined, Thoroughness, blind_split, by_parity, examine};
use knowledge::Knowledge;
#[cfg(test)]
pub use tests::{decide_at_random, has_route, rigid_questions};
use tree::{Case, Tree};

use super::SliceResult;
use super::guided::crossings_with_free_ends;
use super::state::Prepared;
use crate::argument::{Argument, Leaf, Supposition};
use crate::board::{Board, Route};
use crate::engine::decide;
use crate::graph::Cover;
use crate::run::{Config, Outcome, Run, Stage, Stop, Technique};

/// The state of the search by cases. The engine gives a time slice to each of its techniques in turn, including this
/// search. The state is kept from one slice to the next.
pub struct CaseSearch {
    /// The edges of the original board, before any case narrowed it.
    given: Cover,
    tree: Tree,
    /// A stack of the cases that have not been examined yet.
    fresh: Vec<Case>,
    /// A queue of the cases that have been examined, and are waiting for the other techniques.
    waiting: VecDeque<Case>,
    /// Whether the equations have suggested a split of some case. If they have, they are likely to refute the cases
    /// that result from the split.
    is_promising: bool,
    /// Whether the equations have suggested a split that asks where an end lies.
    has_split_ends: bool,
}

/// Runs one time slice of about `effort` steps. The first slice sets up the search.
pub fn turn(state: &mut Prepared, effort: u64, run: &mut Run) -> Result<SliceResult, Stop> {
    let board = state.board;
    if let Some(search) = &mut state.learned.cases {
        return search.go_on(board, effort, run);
    } else if cases_that_fit(board, run) == 0 {
        return Ok(Outcome::Open.into());
    } else if let Some(reason) = crossings_with_free_ends(board, run)? {
        return Ok(Outcome::Refuted(reason).into());
    }
    let search = state.learned.cases.insert(CaseSearch::new(board, state.cover.cover().clone(), run)?);
    if board.ends().any_free() {
        search.go_on(board, effort, run)
    } else {
        search.first_look(board, run).map(SliceResult::from)
    }
}

/// Decides a board that asks for a tour with two free ends, where the list of possible starts differs from the list of
/// possible finishes. The other techniques cannot handle such a board until it is split into cases.
///
/// `cover` consists of one path and some loops, which together visit every open square. An endpoint of that path is
/// usually a good guess for where a tour starts or finishes. So this function first tries that guess in a brief search.
pub fn solve(board: &Board, cover: Cover, run: &mut Run) -> Result<Outcome, Stop> {
    let has_an_end = |case: &Board| case.ends().fixed.into_iter().flatten().any(|end| cover.is_end(cover.cell(end)));
    if let Some(case) = board.cases().take(Config::MOST_OPEN_CASES).find(has_an_end)
        && let Outcome::Found(route) = ask(&case, Config::brief_try(board.area() as u64), run)?
    {
        return Ok(Outcome::Found(route));
    } else if cases_that_fit(board, run) == 0 {
        return Err(Stop::TooLarge(run.memory / (Config::EXAMINING_BYTES_PER_CELL + Config::CASE_BYTES_PER_CELL)));
    } else if let Some(reason) = crossings_with_free_ends(board, run)? {
        return Ok(Outcome::Refuted(reason));
    }
    Ok(CaseSearch::new(board, cover, run)?.go_on(board, u64::MAX, run)?.outcome)
}

/// The number of undecided cases that fit in the memory limit.
fn cases_that_fit(board: &Board, run: &Run) -> usize {
    let per_cell = run.memory.max(Config::LEAST_CASE_MEMORY) / board.area();
    per_cell.saturating_sub(Config::EXAMINING_BYTES_PER_CELL) / Config::CASE_BYTES_PER_CELL
}

impl CaseSearch {
    fn new(board: &Board, cover: Cover, run: &mut Run) -> Result<Self, Stop> {
        let knowledge = Knowledge::new(board, cover, &mut run.meter)?;
        let (tree, root) = Tree::new(knowledge, Config::first_try_on_a_case(board.open_count() as u64));
        let (given, fresh, waiting) = (Cover::empty(board), vec![root], VecDeque::new());
        Ok(Self { given, tree, fresh, waiting, is_promising: false, has_split_ends: false })
    }

    /// Tries the equations on the unsplit board, after propagation but before maximum flow. This often refutes the
    /// board. Skipping the flow halves the cost, and gives a proof that is easier to follow. The caller must ensure
    /// that the board has no free end.
    fn first_look(&mut self, board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
        let Some(root) = self.fresh.pop_if(|root| root.knowledge.contradiction.is_none()) else {
            return Ok(Outcome::Open);
        };
        if let Examined::Refuted(leaf) = by_parity(board, &self.given, &root.knowledge, run)? {
            self.tree.refute(root, leaf);
            return Ok(Outcome::refuted(Argument::Cases(self.tree.take_argument())));
        }
        self.fresh.push(root);
        Ok(Outcome::Open)
    }

    /// Works through the cases for about `effort` steps.
    fn go_on(&mut self, board: &Board, effort: u64, run: &mut Run) -> Result<SliceResult, Stop> {
        let until = run.meter.steps().saturating_add(effort);
        while run.meter.steps() < until {
            match self.advance(board, effort, run)? {
                Some(Outcome::Open) => {}
                Some(decided) => return Ok(decided.into()),
                None => break,
            }
        }
        Ok(SliceResult { outcome: Outcome::Open, is_ahead: self.is_ahead() })
    }

    /// Works on the next case, or returns `None` if that case has to wait for a later time slice.
    ///
    /// The engine also runs the other techniques on the whole board, outside this search. A case differs little from
    /// the whole board, so a long run on a case might duplicate that work. Therefore the other techniques run on a case
    /// only if [`Self::is_ahead`] is true, or if the case's budget is at most `effort` steps.
    fn advance(&mut self, board: &Board, effort: u64, run: &mut Run) -> Result<Option<Outcome>, Stop> {
        run.enter(Stage::Cases);
        let is_untried = self.waiting.front().is_some_and(|case| case.failures == 0);
        let is_crowded = self.waiting.len() >= Config::MOST_OPEN_CASES_OF_ENDS;
        let is_due = self.is_ahead() || self.waiting.front().is_some_and(|case| case.budget <= effort);
        if let Some(case) = self.fresh.pop_if(|_| !is_untried && !is_crowded) {
            self.examine(board, case, run)?;
        } else if is_due && let Some(case) = self.waiting.pop_front() {
            if let Some(route) = self.try_the_others(board, case, run)? {
                return Ok(Some(Outcome::Found(route)));
            }
        } else {
            return Ok(None);
        }
        if !self.fresh.is_empty() || !self.waiting.is_empty() {
            return Ok(Some(Outcome::Open));
        }
        run.enter(Stage::Cases);
        Ok(Some(Outcome::refuted(Argument::Cases(self.tree.take_argument()))))
    }

    /// Whether this search is likely to decide the board. Returns true if the equations have suggested a split and
    /// `waiting` is empty.
    ///
    /// Also returns true if `has_split_ends` is true and `waiting` holds just one case. Knowing where an end lies makes
    /// that case much easier than the whole board.
    fn is_ahead(&self) -> bool {
        self.is_promising && self.waiting.len() <= usize::from(self.has_split_ends)
    }

    /// Narrows a case that has not been examined yet, and tries the equations on it. The case is then refuted, split or
    /// added to `waiting`.
    fn examine(&mut self, board: &Board, mut case: Case, run: &mut Run) -> Result<(), Stop> {
        let moves = self.tree.moves(&case);
        match examine(board, &self.given, &mut case.knowledge, moves, Thoroughness::WithoutProbing, run)? {
            Examined::Refuted(leaf) => self.tree.refute(case, leaf),
            Examined::MustSplit(_) if !self.has_memory(board, run) => return Err(Stop::OutOfMemory),
            Examined::MustSplit(supposition) => self.split(board, case, supposition, run)?,
            Examined::WorthSplitting(supposition) if self.may_split(board, &case, run) => {
                self.is_promising = true;
                self.has_split_ends |= matches!(supposition, Supposition::End(..));
                self.split(board, case, supposition, run)?;
            }
            Examined::WorthSplitting(_) | Examined::Undecided => self.waiting.push_front(case),
        }
        Ok(())
    }

    /// Narrows a case as far as possible, gives the narrowed board to the other techniques, and returns any route that
    /// they find. If they run out of steps, the case is either split, or queued again with a larger budget.
    fn try_the_others(&mut self, original: &Board, mut case: Case, run: &mut Run) -> Result<Option<Route>, Stop> {
        let moves = self.tree.moves(&case);
        if case.failures == 0
            && let Examined::Refuted(leaf) =
                examine(original, &self.given, &mut case.knowledge, moves, Thoroughness::FixedPoint, run)?
        {
            self.tree.refute(case, leaf);
            return Ok(None);
        }
        let board = case.knowledge.board(original, &mut run.meter)?;
        // The other techniques have a limitation: two free ends must share one list of possible squares. After
        // narrowing, a shared list might allow too many tours. For example, suppose that the tour must start on A or B
        // and finish on C or D, and that all four squares have the same colour. The shared list {A, B, C, D} would
        // wrongly allow a tour from A to B. Such a case goes back to `fresh`, so that `Self::examine` will split it.
        if !case.knowledge.places.are_interchangeable() {
            self.fresh.push(case);
            return Ok(None);
        }
        match ask(&board, case.budget, run)? {
            Outcome::Found(route) => return Cover::with_edges(original, route.edges()).route(original).map(Some),
            Outcome::Refuted(reason) => self.tree.refute(case, Leaf { board, reason }),
            Outcome::Open => {
                case.failures += 1;
                let is_due = case.failures >= Config::FAILURES_BEFORE_A_SPLIT && self.may_split(original, &case, run);
                match blind_split(&case.knowledge).filter(|_| is_due) {
                    Some(supposition) => self.split(original, case, supposition, run)?,
                    None => {
                        case.budget = case.budget.saturating_mul(4);
                        self.waiting.push_back(case);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Whether there is enough memory for the two cases that a split makes.
    fn has_memory(&self, board: &Board, run: &Run) -> bool {
        // A refuted case stores only its board, so it takes about a quarter as much memory as an undecided case.
        self.tree.refuted / 4 + self.fresh.len() + self.waiting.len() + 2 <= cases_that_fit(board, run)
    }

    fn may_split(&self, board: &Board, case: &Case, run: &Run) -> bool {
        self.waiting.len() < Config::MOST_OPEN_CASES
            && case.depth < Config::DEEPEST_EDGE_SPLIT
            && self.has_memory(board, run)
    }

    fn split(&mut self, board: &Board, case: Case, supposition: Supposition, run: &mut Run) -> Result<(), Stop> {
        self.fresh.extend(self.tree.split(board, case, supposition, &mut run.meter)?.into_iter().rev());
        Ok(())
    }
}

/// Runs the engine on the board of one case, with case splitting switched off. The outcome is `Open` (undecided) if
/// `steps` run out.
fn ask(case: &Board, steps: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let was_in_case = std::mem::replace(&mut run.is_in_case, true);
    let outcome = run.within(steps, |run| {
        run.config = run.config.switched(Technique::Cases, false);
        decide(case, run)
    });
    run.is_in_case = was_in_case;
    Ok(outcome?.unwrap_or(Outcome::Open))
}
