//! Deduces, one step at a time, which edges of a solvable board are used or ruled out. Hints are made from these
//! deductions. There are three rules, and a rule is tried only if the rules before it decide nothing:
//!
//! 1. Make the forced moves (unit propagation).
//! 2. Apply colour counting to a region (a set of squares). Colour the board as a chessboard, and compare the region's
//!    numbers of white and black squares. The difference restricts how a route can use the region's *exits* (the edges
//!    that leave the region).
//! 3. Suppose that an edge is used, or that it is unused, and derive a contradiction.
//!
//! One route is known in advance. It guides the search for deductions in two ways:
//!
//! - The route is a cycle cover (2-factor), and so corresponds to a maximum flow. The residual graph of that flow is
//!   used to find the regions where rule 2 decides an edge.
//! - A supposition that agrees with the route cannot lead to a contradiction, so rule 3 need not try it.
//!
//! The known route is never a premise of a deduction, so each deduction holds for every route.

use std::rc::Rc;

use super::border::Fact;
use super::knowledge::{Applied, Cause, Knowledge};
use super::suppose::easiest_suppositions;
use super::tight::TightRegions;
use crate::argument::Deduction;
use crate::board::{Board, Direction, Edge, Route};
use crate::graph::Cover;
use crate::run::{Config, Meter, Stop};

pub struct Forward<'a> {
    /// The board, with the user's marks: *given lines* (edges that must be used) and *crosses* (edges that must not).
    board: &'a Board,
    /// The board without the given lines and crosses. A region's exits are looked up on this board, because a hint
    /// should list all the exits, even those that the user has crossed out.
    bare: Board,
    route: &'a Route,
    /// The edges of `route`.
    cover: Cover,
    knowledge: Knowledge,
    /// The number of given lines and crosses.
    given: usize,
    /// Finds the regions to which rule 2 applies. It is built lazily, once there are no more forced moves.
    regions: Option<TightRegions>,
}

impl<'a> Forward<'a> {
    /// Starts from the given lines and crosses of `board`, and makes the forced moves. The caller must pass a `route`
    /// that obeys these lines and crosses.
    pub fn new(board: &'a Board, route: &'a Route, meter: &mut Meter) -> Result<Self, Stop> {
        let bare = board.clone().with_given_edges([]);
        let cover = Cover::with_edges(&bare, route.edges());
        let mut knowledge = Knowledge::new(&board.clone().with_given_edges(board.given_edges().filter(|it| it.used)));
        let crosses =
            board.crosses().map(|edge| Fact { cell: cover.cell(edge.first), direction: edge.direction, used: false });
        without_clash(knowledge.enter(crosses, &Cause::Assumed, meter))?;
        Ok(Self { board, bare, route, cover, knowledge, given: board.given_edges().count(), regions: None })
    }

    /// Whether every edge of the route is known to be used.
    pub fn is_solved(&self) -> bool {
        self.route.edges().all(|edge| self.knowledge.known().has(edge))
    }

    /// Whether any edge has been decided, apart from the given lines and crosses.
    pub fn has_news(&self) -> bool {
        self.knowledge.time() > self.given
    }

    /// The number of undecided edges.
    pub fn undecided(&self) -> usize {
        self.doubts().count()
    }

    /// The suppositions that might lead to a contradiction, one for each undecided edge. If the known route uses the
    /// edge, the supposition is that the edge is unused, and vice versa.
    fn doubts(&self) -> impl Iterator<Item = Fact> + '_ {
        let edges = self.cover.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        let facts =
            edges.map(|(cell, direction)| Fact { cell, direction, used: !self.cover.used(cell).has(direction) });
        facts.filter(|&fact| self.knowledge.is_undecided(fact))
    }

    /// The maximum number of deductions to apply after one search by rule 2 or rule 3. On a small board, only the
    /// easiest deduction is applied. On a large board a search is expensive, so all the deductions that it returns are
    /// applied.
    fn results_to_use(&self) -> usize {
        if self.bare.open_count() <= Config::ONE_IDEA_AT_ONCE { 1 } else { self.bare.open_count() }
    }

    /// Returns `self.regions` (building it if necessary), `self.bare`, and the edges decided so far.
    fn regions(&mut self, meter: &mut Meter) -> Result<(&mut TightRegions, &Board, &Cover), Stop> {
        let known = self.knowledge.known();
        let regions = match self.regions.take() {
            Some(regions) => regions,
            None => TightRegions::new(&self.bare, self.route, &self.cover, known, meter)?,
        };
        Ok((self.regions.insert(regions), &self.bare, known))
    }

    /// Finds the smallest region where rule 2 decides an edge, applies the rule, and then makes the forced moves.
    /// Returns whether there was such a region.
    pub fn count_region(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let (regions, board, known) = self.regions(meter)?;
        let borders = regions.smallest(board, known, meter)?;
        for border in borders.iter().take(self.results_to_use()) {
            without_clash(self.knowledge.count(std::slice::from_ref(border), meter))?;
        }
        Ok(!borders.is_empty())
    }

    /// A shortcut for rule 2. Every edge that is in all cycle covers becomes used, and every edge that is in no cycle
    /// cover is ruled out. Repeating rule 2 would decide the same edges, but more slowly.
    ///
    /// Returns whether any edge was decided. This method does not record why, so the caller must not call
    /// [`Self::deductions`] afterwards.
    pub fn skim_colours(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.skim(meter, TightRegions::rigid_edges)
    }

    /// A second shortcut for rule 2, valid only for circuits. If at least half of a region's squares are white, a
    /// circuit must use at least one edge that leaves the region from a white square. This method looks for regions
    /// that have just one such edge, and marks that edge as used. It does the same for black.
    ///
    /// Returns whether any edge was decided. Like [`Self::skim_colours`], this method does not record why.
    pub fn skim_stretches(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.skim(meter, |regions, known, meter| regions.last_exits(known, meter))
    }

    fn skim(
        &mut self,
        meter: &mut Meter,
        find: fn(&mut TightRegions, &Cover, &mut Meter) -> Result<Vec<Fact>, Stop>,
    ) -> Result<bool, Stop> {
        let (regions, _, known) = self.regions(meter)?;
        let facts = find(regions, known, meter)?;
        without_clash(self.knowledge.enter(facts.iter().copied(), &Cause::Assumed, meter))?;
        Ok(!facts.is_empty())
    }

    /// Applies rule 3 to the supposition that is easiest to refute, and then makes the forced moves. Returns whether
    /// any supposition was refuted. The refutation may itself make suppositions, nested at most `depth` deep.
    ///
    /// An edge is skipped if `varies(edge)` is true, which means that some routes are known to use the edge and others
    /// to avoid it. No supposition about such an edge can be refuted.
    pub fn suppose(&mut self, varies: impl Fn(Edge) -> bool, depth: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let doubts: Vec<Fact> = self.doubts().filter(|fact| !varies(fact.edge(&self.cover))).collect();
        let (wanted, began) = (self.results_to_use(), self.knowledge.time());
        let found = easiest_suppositions(&self.bare, &self.cover, &doubts, wanted, depth, &mut self.knowledge, meter);
        // If the search was stopped early, `knowledge` still holds the suppositions that were being tried. Undo them.
        self.knowledge.undo(began);
        for (fact, then) in found? {
            without_clash(self.knowledge.enter([fact.opposite()], &Cause::Refuted(Rc::new(then)), meter))?;
        }
        Ok(self.knowledge.time() > began)
    }

    /// Every deduction made so far. The given lines and crosses are not included.
    pub fn deductions(&self) -> Result<Vec<Deduction>, Stop> {
        let trail = self.knowledge.propagator.trail();
        let is_sound = trail.iter().all(|each| self.cover.used(each.cell).has(each.direction) == each.used);
        if is_sound { Ok(self.knowledge.deductions()) } else { Err(Stop::Fault) }
    }

    /// The deduction to show as the next hint. It follows directly from the given lines and crosses, so the user can
    /// check it without making any other deduction first.
    ///
    /// If several forced moves are available, this method prefers a move that soon leads to a new line for the user to
    /// draw. [`Knowledge::first_move`] makes that choice.
    pub fn first_deduction(&self) -> Result<Option<Deduction>, Stop> {
        let first = self.deductions()?.into_iter().next();
        if !first.as_ref().is_some_and(Deduction::is_routine) {
            return Ok(first);
        }
        Ok(self.knowledge.first_move(self.board, self.given))
    }
}

/// Turns a contradiction into an internal error. The known route agrees with every correct deduction, so only a bug can
/// cause a contradiction.
fn without_clash(applied: Applied) -> Result<(), Stop> {
    applied?.map_or(Ok(()), |_| Err(Stop::Fault))
}
