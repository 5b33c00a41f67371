//! Deductions towards a route (Hamiltonian circuit or tour), for hints. The rules that refute a board are applied here
//! to a board that has a route. The easiest rule always comes first: forced moves (unit propagation), then counting a
//! region's colours and the edges that leave it (its *exits*), then refuting a supposition.
//!
//! One route is known from the start, and only guides the search. The regions worth counting are found in the residual
//! graph of a cycle cover (2-factor), and the known route serves as that cover. The route also shows which suppositions
//! are worth making, since a supposition can fail only if it disagrees with the route. No deduction rests on the known
//! route, so each deduction holds for every route.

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
    /// The board, with the user's given lines (used edges) and crosses (unused edges).
    board: &'a Board,
    /// The board without the given lines and crosses. Regions are built on this board, so that a crossed edge counts as
    /// an exit that is ruled out, as it does for the reader.
    bare: Board,
    route: &'a Route,
    /// The edges of `route`.
    cover: Cover,
    knowledge: Knowledge,
    /// The number of edges that are given.
    given: usize,
    /// The finder of regions to count. It is built the first time that no forced move is left.
    regions: Option<TightRegions>,
}

impl<'a> Forward<'a> {
    /// Starts from the given lines and crosses of `board`, and makes the forced moves. `route` must obey the given
    /// lines and crosses.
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

    /// Whether anything is known that was not given.
    pub fn has_news(&self) -> bool {
        self.knowledge.time() > self.given
    }

    /// The number of undecided edges.
    pub fn undecided(&self) -> usize {
        self.doubts().count()
    }

    /// The suppositions that might fail: for each undecided edge, the opposite of what the route does.
    fn doubts(&self) -> impl Iterator<Item = Fact> + '_ {
        let edges = self.cover.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        let facts =
            edges.map(|(cell, direction)| Fact { cell, direction, used: !self.cover.used(cell).has(direction) });
        facts.filter(|&fact| self.knowledge.is_undecided(fact))
    }

    /// How many regions or suppositions one search may apply. On a board the size of a puzzle, a search applies only
    /// the easiest one. On a larger board it applies all that it finds, because each search looks at the whole board.
    fn ideas_at_once(&self) -> usize {
        if self.bare.open_count() <= Config::ONE_IDEA_AT_ONCE { 1 } else { self.bare.open_count() }
    }

    /// Returns the finder of regions (built on first use), the board without given edges, and the edges decided so far.
    fn regions(&mut self, meter: &mut Meter) -> Result<(&mut TightRegions, &Board, &Cover), Stop> {
        let known = self.knowledge.known();
        let regions = match self.regions.take() {
            Some(regions) => regions,
            None => TightRegions::new(&self.bare, self.route, &self.cover, known, meter)?,
        };
        Ok((self.regions.insert(regions), &self.bare, known))
    }

    /// Counts the smallest region from which something follows, and makes the forced moves. Returns whether there was
    /// such a region.
    pub fn count_region(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let (regions, board, known) = self.regions(meter)?;
        let borders = regions.smallest(board, known, meter)?;
        for border in borders.iter().take(self.ideas_at_once()) {
            without_clash(self.knowledge.count(std::slice::from_ref(border), meter))?;
        }
        Ok(!borders.is_empty())
    }

    /// Decides at once every edge that is the same in all cycle covers. Counting regions would decide the same edges
    /// one by one. Returns whether any edge was decided. No reasons are recorded, so [`Self::deductions`] must not be
    /// used afterwards.
    pub fn skim_colours(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.skim(meter, TightRegions::rigid_edges)
    }

    /// Marks an edge as used if every route must leave some region from one colour, and the edge is that region's last
    /// remaining exit from that colour. Like [`Self::skim_colours`], this records no reasons, and returns whether any
    /// edge was decided.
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

    /// Refutes the easiest supposition, and makes the forced moves. The refutation may nest at most `depth` levels of
    /// further suppositions. Returns whether any supposition was refuted. Edges for which `varies` holds are known to
    /// differ between routes, and are not tried.
    pub fn suppose(&mut self, varies: impl Fn(Edge) -> bool, depth: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let doubts: Vec<Fact> = self.doubts().filter(|fact| !varies(fact.edge(&self.cover))).collect();
        let (wanted, began) = (self.ideas_at_once(), self.knowledge.time());
        let found = easiest_suppositions(&self.bare, &self.cover, &doubts, wanted, depth, &mut self.knowledge, meter);
        // A search that was stopped early has not undone its suppositions.
        self.knowledge.undo(began);
        for (fact, then) in found? {
            without_clash(self.knowledge.enter([fact.opposite()], &Cause::Refuted(Rc::new(then)), meter))?;
        }
        Ok(self.knowledge.time() > began)
    }

    /// Every deduction made so far, without the given edges.
    pub fn deductions(&self) -> Result<Vec<Deduction>, Stop> {
        let trail = self.knowledge.propagator.trail();
        let is_sound = trail.iter().all(|each| self.cover.used(each.cell).has(each.direction) == each.used);
        if is_sound { Ok(self.knowledge.deductions()) } else { Err(Stop::Fault) }
    }

    /// One deduction that follows from the given edges alone. If several forced moves are possible, this picks the one
    /// that leads soonest to a used edge.
    pub fn first_deduction(&self) -> Result<Option<Deduction>, Stop> {
        let first = self.deductions()?.into_iter().next();
        if !first.as_ref().is_some_and(Deduction::is_routine) {
            return Ok(first);
        }
        Ok(self.knowledge.first_move(self.board, self.given))
    }
}

/// Treats a contradiction as an internal fault: the known route obeys every deduction, so no contradiction can arise.
fn without_clash(applied: Applied) -> Result<(), Stop> {
    applied?.map_or(Ok(()), |_| Err(Stop::Fault))
}
