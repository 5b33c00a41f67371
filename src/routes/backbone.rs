//! The *backbone*: the edges that every route of a board uses, and those that none does.
//!
//! Each edge of one route is challenged in turn. Propagation may refute the opposite at once. If it
//! does not, a change nearby mostly gives a second route, and that shows every edge in which it
//! differs to be free. Only what is left goes to the engine, with the opposite as a given link.

use fixedbitset::FixedBitSet;

use crate::board::{Board, Direction, Edge, Link, Route};
use crate::engine::decide;
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Propagator, Rules, Ways};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Config, Meter, Outcome, Run, Stop};

/// What is known of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Always,
    Never,
    /// Some routes use it, and some do not.
    Sometimes,
    /// The work was stopped before it came to it.
    Undecided,
}

pub struct Backbone<'a> {
    board: &'a Board,
    /// Always a route.
    route: IndexedCover<'a>,
    /// Holds the edges that are known to be the same in every route.
    forced: Propagator,
    /// By index, the edges in which two routes differ.
    varies: FixedBitSet,
}

impl<'a> Backbone<'a> {
    pub fn new(board: &'a Board, route: &Route) -> Self {
        let flow = Flow::new(board, Cover::with_edges(board, route.edges()));
        let (varies, forced) =
            (FixedBitSet::with_capacity(2 * flow.cover.len()), Propagator::new(board, Rules::TRACEABLE));
        Self { board, route: IndexedCover::new(LocalSearch::new(board, flow)), forced, varies }
    }

    pub fn standing(&self, edge: Edge) -> Standing {
        let (known, cell) = (self.forced.known(), self.forced.known().cell(edge.first));
        match known.decided(cell, edge.direction) {
            Some(true) => Standing::Always,
            Some(false) => Standing::Never,
            None if self.varies.contains(known.edge_index(cell, edge.direction)) => Standing::Sometimes,
            None => Standing::Undecided,
        }
    }

    /// Decides every edge. The cheaper means go over the whole board first.
    pub fn complete(&mut self, run: &mut Run) -> Result<(), Stop> {
        self.forced.propagate().map_err(|_| Stop::Fault)?;
        for asks_engine in [false, true] {
            for (cell, direction) in (0..self.varies.len()).map(Cover::edge_at) {
                let is_open = self.forced.known().unused(cell).has(direction);
                if is_open && !self.varies.contains(self.forced.known().edge_index(cell, direction)) {
                    self.challenge(cell, direction, asks_engine, run)?;
                }
            }
        }
        Ok(())
    }

    fn challenge(&mut self, cell: Cell, direction: Direction, asks_engine: bool, run: &mut Run) -> Result<(), Stop> {
        let (used, before) = (self.route.cover().used(cell).has(direction), self.forced.trail().len());
        let is_refuted = self.forced.suppose(cell, direction, !used).and_then(|()| self.forced.propagate()).is_err();
        let decided = self.forced.trail().len() - before;
        self.forced.undo(before);
        run.meter.spend(Config::STEPS_PER_DECISION * (1 + decided))?;
        let link = Link { edge: Edge::new(self.route.cover().square(cell), direction), used: !used };
        if is_refuted || !self.vary_nearby(cell, direction, run)? && asks_engine && !self.vary_by_engine(link, run)? {
            self.forced
                .suppose(cell, direction, used)
                .and_then(|()| self.forced.propagate())
                .map_err(|_| Stop::Fault)?;
        }
        Ok(())
    }

    /// Tries to bring an unused edge in, or to push a used one out by another at one of its squares.
    /// Says whether that gives a route in which it differs.
    fn vary_nearby(&mut self, cell: Cell, direction: Direction, run: &mut Run) -> Result<bool, Stop> {
        let cover = self.route.cover();
        let (index, edge) = (cover.edge_index(cell, direction), |at, way| Edge::new(cover.square(at), way));
        let pushes = [(cell, direction), (cover.step(cell, direction), direction.opposite())].map(|(at, out)| {
            let kept: Vec<Edge> = cover.used(at).without(Ways::only(out)).map(|way| edge(at, way)).collect();
            cover.unused(at).map(move |way| (at, way, kept.clone()))
        });
        let tries: Vec<_> = match cover.used(cell).has(direction) {
            true => pushes.into_iter().flatten().collect(),
            false => vec![(cell, direction, Vec::new())],
        };
        for (at, way, kept) in tries {
            if !self.varies.contains(index) && self.route.cover().unused(at).has(way) {
                self.bring_in(at, way, kept, &mut run.meter)?;
            }
        }
        Ok(self.varies.contains(index))
    }

    /// Moves on to a route with one more edge beside the `kept`, if local search finds one.
    fn bring_in(
        &mut self,
        cell: Cell,
        direction: Direction,
        mut kept: Vec<Edge>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let route = &mut self.route;
        kept.retain(|&edge| route.cover().has(edge));
        kept.push(Edge::new(route.cover().square(cell), direction));
        route.flow.pin_only(&kept[..kept.len() - 1]);
        if route.flow.try_edge(cell, direction, Config::CYCLE_REACH, meter)? {
            route.settle(meter)?;
            kept.retain(|&edge| route.cover().has(edge));
            route.flow.pin_only(&kept);
            while let Some(stuck) = route.stuck().first()
                && route.free(stuck.cell, Config::FIRST_FREEING, meter)?
            {}
        }
        route.flow.pin_only(&[]);
        if route.index.count() > 1 {
            route.undo(0);
        }
        self.take_route();
        Ok(())
    }

    /// Says whether some route has `link`.
    fn vary_by_engine(&mut self, link: Link, run: &mut Run) -> Result<bool, Stop> {
        let asked = self.board.clone().with_links(self.board.links().chain([link]));
        let Outcome::Found(other) = decide(&asked, run)? else { return Ok(false) };
        let (other, flow) = (Cover::with_edges(self.board, other.edges()), &mut self.route.flow);
        for (cell, direction) in (0..self.varies.len()).map(Cover::edge_at) {
            if other.used(cell).has(direction) != flow.cover.used(cell).has(direction) {
                flow.toggle(cell, direction);
            }
        }
        flow.cover.find_ends(other.ends());
        self.route.settle(&mut run.meter)?;
        self.take_route();
        Ok(true)
    }

    fn take_route(&mut self) {
        debug_assert!(self.route.cover().route(self.board).is_ok(), "only a route shows that an edge varies");
        let changed = self.route.flow.changes_since(0);
        self.varies.extend(changed.into_iter().map(|(cell, direction)| self.route.cover().edge_index(cell, direction)));
        self.route.commit();
    }
}
