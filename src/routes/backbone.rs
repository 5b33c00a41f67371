//! Computes the *backbone* of a board: the edges that every route uses, and the edges that no route uses.
//!
//! The computation keeps a current route, and *challenges* each edge in turn. If the current route uses the edge, the
//! challenge assumes that the edge is unused, and vice versa. We call this assumption the edge's *opposite*. The
//! challenge can decide the edge in two ways:
//!
//! - The opposite leads to a contradiction. Then the edge is in the backbone.
//! - A second route satisfies the opposite. Then every edge in which the two routes differ is outside the backbone.
//!
//! To find a second route, the edges of an alternating cycle are flipped in the current route. That gives a cycle cover
//! (2-factor), whose loops are then merged by 2-opt swaps.
//!
//! The first challenges search only close to the edge, and later challenges search ever larger neighbourhoods. Usually
//! that decides nearly all the edges. For each remaining edge, the main solver (the *engine*) solves the whole board.

use fixedbitset::FixedBitSet;

use crate::board::{Board, Direction, Edge, GivenEdge, Route};
use crate::engine::auto::{self, Cdcl, Patch, Solved};
use crate::engine::decide;
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Directions, Propagator, Rules, alternating_components, nearest};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Config, Meter, Outcome, Run, Stop};

/// What is known of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeStatus {
    Always,
    Never,
    /// Some routes use it, and some do not.
    Sometimes,
    /// The work was stopped before the edge was decided.
    Undecided,
}

pub struct Backbone<'a> {
    board: &'a Board,
    /// The current route. During a challenge it may consist of several loops, but afterwards it is a single route
    /// again.
    route: IndexedCover<'a>,
    /// A clause-learning solver that holds the backbone edges found so far.
    forced: Cdcl,
    /// The indices of the edges that are known to be in some routes but not in all.
    varies: FixedBitSet,
}

impl<'a> Backbone<'a> {
    /// Starts the computation from one known `route` of the board. If `run` times out or is cancelled during this call,
    /// the call still succeeds. The next method that does any work will return the [`Stop`].
    pub fn new(board: &'a Board, route: &Route, run: &mut Run) -> Self {
        let centred = run.aside(Config::first_try(board.area() as u64), |run| centred(board, route, run));
        let route = centred.iter().flatten().flatten().next().unwrap_or(route);
        let flow = Flow::new(board, Cover::with_edges(board, route.edges()));
        let varies = FixedBitSet::with_capacity(2 * flow.cover.len());
        let forced = Cdcl::new(Propagator::new(board, Rules::TRACEABLE), &[]);
        Self { board, route: IndexedCover::new(LocalSearch::new(board, flow)), forced, varies }
    }

    /// The board's graph, with the backbone found so far applied to it. If an edge is known to be in every route, it is
    /// marked as used. If an edge is known to be in no route, it is removed from the graph.
    pub fn known(&self) -> &Cover {
        self.forced.known()
    }

    pub fn status(&self, edge: Edge) -> EdgeStatus {
        let (known, cell) = (self.known(), self.known().cell(edge.first));
        match known.decided(cell, edge.direction) {
            Some(true) => EdgeStatus::Always,
            Some(false) => EdgeStatus::Never,
            None if self.varies.contains(known.edge_index(cell, edge.direction)) => EdgeStatus::Sometimes,
            None => EdgeStatus::Undecided,
        }
    }

    /// Decides the edges that can be decided without the engine.
    pub fn look_around(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.forced.learn_facts([], meter)?;
        self.fix_by_colours(meter)?;
        self.for_undecided(|this, cell, way| {
            // With size 0, `refute_around` has no edge to branch on, so it only propagates.
            if this.refute_around(cell, way, 0, meter)? { Ok(()) } else { this.vary_nearby(cell, way, 0, meter) }
        })?;
        let sizes = std::iter::successors(Some(Config::FIRST_CHALLENGE), |size| Some(3 * size));
        for size in sizes.take_while(|&size| size <= Config::largest_challenge(self.board.open_count())) {
            let before = self.forced.decided();
            self.for_undecided(|this, cell, way| this.vary_nearby(cell, way, size, meter))?;
            self.for_undecided(|this, cell, way| {
                if this.refute_around(cell, way, size, meter)? {
                    Ok(())
                } else {
                    this.vary_patch(cell, way, size, meter)
                }
            })?;
            if self.forced.decided() > before {
                self.fix_by_colours(meter)?;
            }
        }
        Ok(())
    }

    /// Decides the remaining edges. For each edge, the engine looks for a route that satisfies the edge's opposite.
    pub fn complete(&mut self, run: &mut Run) -> Result<(), Stop> {
        self.for_undecided(|this, cell, way| {
            let link = this.opposite(cell, way);
            let asked = this.board.clone().with_given_edges(this.board.given_edges().chain([link]));
            let Outcome::Found(other) = decide(&asked, run)? else {
                return this.forced.learn_facts([(this.known().edge_index(cell, way), !link.used)], &mut run.meter);
            };
            let (other, flow) = (Cover::with_edges(this.board, other.edges()), &mut this.route.flow);
            for (cell, direction) in (0..this.varies.len()).map(Cover::edge_at) {
                if other.used(cell).has(direction) != flow.cover.used(cell).has(direction) {
                    flow.toggle(cell, direction);
                }
            }
            flow.cover.find_ends(other.ends());
            this.take_route(&mut run.meter)
        })
    }

    fn for_undecided(
        &mut self,
        mut challenge: impl FnMut(&mut Self, Cell, Direction) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for (index, (cell, direction)) in (0..self.varies.len()).map(Cover::edge_at).enumerate() {
            if !self.varies.contains(index) && self.known().unused(cell).has(direction) {
                challenge(self, cell, direction)?;
            }
        }
        Ok(())
    }

    fn opposite(&self, cell: Cell, direction: Direction) -> GivenEdge {
        let edge = Edge::new(self.known().square(cell), direction);
        GivenEdge { edge, used: !self.route.cover().has(edge) }
    }

    /// Finds the undecided edges that lie on no alternating cycle of undecided edges, and adds them to the backbone.
    /// Any two cycle covers differ only along such cycles. So an edge that is on no such cycle is in every cover or in
    /// none.
    ///
    /// If an end of the tour is not fixed, this method does nothing, because two covers can then also differ along an
    /// alternating path.
    fn fix_by_colours(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.board.ends().any_free() {
            return Ok(());
        }
        let (known, route) = (self.known(), self.route.cover());
        meter.spend(6 * known.len())?;
        let component = alternating_components(route, |cell| known.unused(cell));
        let is_rigid = |&(cell, way): &(Cell, Direction)| {
            known.unused(cell).has(way) && component[cell.index()] != component[known.step(cell, way).index()]
        };
        let rigid = (0..self.varies.len()).map(Cover::edge_at).filter(is_rigid);
        let facts: Vec<_> = rigid.map(|(cell, way)| (known.edge_index(cell, way), route.used(cell).has(way))).collect();
        self.forced.learn_facts(facts, meter)?;
        self.route.flow.hold(self.forced.known().clone());
        Ok(())
    }

    /// Tries to refute the opposite of an edge. The search branches only on edges in a neighbourhood of about `size`
    /// squares, and assumes nothing about the rest of the board. If the opposite is refuted, this method adds the edge
    /// to the backbone and returns `true`.
    fn refute_around(&mut self, cell: Cell, way: Direction, size: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let (known, route, mut edges) = (self.known(), self.route.cover(), Vec::new());
        if size > 0 {
            for at in
                nearest(cell, size, |at| known.directions(at).map(move |way| known.step(at, way))).0.into_iter().rev()
            {
                let forward = known.unused(at).filter(|&way| way <= Direction::South);
                edges.extend(forward.map(|way| (known.edge_index(at, way), route.used(at).has(way))));
            }
        }
        meter.spend(2 * size)?;
        let opposite = (known.edge_index(cell, way), !route.used(cell).has(way));
        self.forced.refutes(opposite, &edges, meter.steps() + Config::challenge_steps(size), meter)
    }

    /// Looks for a second route that satisfies the opposite of an edge e, by flipping a short alternating cycle in the
    /// current route. A larger `size` allows a longer search. The cycle is found by forcing one edge into the route:
    ///
    /// - If e is unused, the forced edge is e itself.
    /// - If e is used, let s be a square at one end of e, and let f be the second used edge at s. The search forces a
    ///   third edge at s into the route, and keeps f in place. So the flip has to remove e.
    fn vary_nearby(&mut self, cell: Cell, direction: Direction, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (cover, known) = (self.route.cover(), self.known());
        let pushes = [(cell, direction), (cover.step(cell, direction), direction.opposite())].map(|(at, out)| {
            let kept = cover.used(at).without(Directions::only(out)).next().map(|way| Edge::new(cover.square(at), way));
            known.unused(at).without(cover.used(at)).map(move |way| (at, way, kept))
        });
        let tries: Vec<_> = match cover.used(cell).has(direction) {
            true => pushes.into_iter().flatten().collect(),
            false => vec![(cell, direction, None)],
        };
        let (index, link) = (cover.edge_index(cell, direction), self.opposite(cell, direction));
        for (at, way, kept) in tries {
            if !self.varies.contains(index) && self.route.cover().unused(at).has(way) {
                let flow = &mut self.route.flow;
                flow.pin_only(kept.filter(|&edge| flow.cover.has(edge)).as_slice());
                flow.try_edge(at, way, Config::challenge_reach(size), meter)?;
                flow.pin_only(&[]);
                if flow.cover.has(link.edge) == link.used {
                    self.merge_keeping(link, size, meter)?;
                }
                self.take_route(meter)?;
            }
        }
        Ok(())
    }

    /// Tries to merge the loops that the latest change made. The merges neither add nor remove `link.edge`.
    fn merge_keeping(&mut self, link: GivenEdge, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (route, GivenEdge { edge, used }) = (&mut self.route, link);
        let cell = route.cover().cell(edge.first);
        route.flow.cover.toggle_existence(cell, edge.direction);
        route.flow.pin_only(used.then_some(edge).as_slice());
        route.settle(meter)?;
        while let Some(stuck) = route.stuck().first().filter(|stuck| stuck.length < Config::challenge_loop(size))
            && route.free(stuck.cell, Config::challenge_steps(size) / 5, meter)?
        {}
        route.flow.cover.toggle_existence(cell, edge.direction);
        route.flow.pin_only(&[]);
        Ok(())
    }

    /// Looks for a route that satisfies the opposite of an edge. The search changes the current route only within a
    /// patch of about `size` squares around the edge.
    fn vary_patch(&mut self, cell: Cell, way: Direction, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (link, known, IndexedCover { flow, index, .. }) =
            (self.opposite(cell, way), self.forced.known(), &mut self.route);
        if flow.cover.is_end(cell) {
            return Ok(());
        }
        let patch = Patch::around(&flow.cover, cell, size);
        let detours = patch.detours(&flow.cover, index).map(|(_, ends)| ends).collect::<Vec<_>>();
        let given = |edge: Edge| match edge == link.edge {
            true => Some(link.used),
            false => known.decided(known.cell(edge.first), edge.direction),
        };
        let Some(mut search) = patch.search(&flow.cover, &detours, true, given, meter)? else { return Ok(()) };
        if let Solved::Found(answer) = search.solve(meter.steps() + Config::challenge_steps(size), meter)? {
            for edge in patch.changes(&flow.cover, answer) {
                flow.toggle(flow.cover.cell(edge.first), edge.direction);
            }
        }
        self.take_route(meter)
    }

    /// Tries to merge the loops that the latest changes made. If they merge into one route, the changes are kept and
    /// the changed edges are recorded in `varies`. Otherwise the changes are undone.
    fn take_route(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.route.settle(meter)?;
        if self.route.index.count() > 1 {
            self.route.undo(0);
        }
        debug_assert!(self.route.cover().route(self.board).is_ok(), "only a route shows that an edge varies");
        let changed = self.route.flow.changes_since(0);
        self.varies.extend(changed.into_iter().map(|(cell, direction)| self.route.cover().edge_index(cell, direction)));
        self.route.commit();
        Ok(())
    }
}

/// Tries to find a route that allows many local changes, so that challenges find second routes more easily.
///
/// As with domino tilings, each cycle cover corresponds to a height function on the faces of the grid. Over all covers,
/// the height of each face varies within some range. If most faces are near the top or the bottom of their ranges, few
/// local changes are possible. So this function starts from `route`, and moves the height of each face towards the
/// middle of its range. It then merges the loops of the resulting cover.
fn centred(board: &Board, route: &Route, run: &mut Run) -> Result<Option<Route>, Stop> {
    if route.moves().is_empty() {
        return Ok(None);
    }
    let board = &if board.ends().has_cases() { board.case_of(route) } else { board.clone() };
    let mut flow = Flow::new(board, Cover::with_edges(board, route.edges()));
    flow.centre(&mut run.meter)?;
    Ok(auto::from_cover(board, flow, run)?.found())
}
