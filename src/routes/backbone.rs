//! The *backbone*: the edges that every route of a board uses, and those that none does.
//!
//! Each edge of one route is challenged: the opposite is refuted, or a second route has it, which shows every
//! edge in which the two differ to be free. Both are tried nearby first, and then ever further around what is
//! left. So hardly any edge goes to the engine, which takes the whole board each time.

use fixedbitset::FixedBitSet;

use crate::board::{Board, Direction, Edge, Link, Route};
use crate::engine::auto::{self, Cdcl, Patch, Solved};
use crate::engine::decide;
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Propagator, Rules, Ways, alternating_components, nearest};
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
    forced: Cdcl,
    /// By index, the edges in which two routes differ.
    varies: FixedBitSet,
}

impl<'a> Backbone<'a> {
    /// If the work is stopped meanwhile, that shows at the next call.
    pub fn new(board: &'a Board, route: &Route, run: &mut Run) -> Self {
        let centred = run.aside(Config::first_try(board.area() as u64), |run| centred(board, route, run));
        let route = centred.iter().flatten().flatten().next().unwrap_or(route);
        let flow = Flow::new(board, Cover::with_edges(board, route.edges()));
        let varies = FixedBitSet::with_capacity(2 * flow.cover.len());
        let forced = Cdcl::new(Propagator::new(board, Rules::TRACEABLE), &[]);
        Self { board, route: IndexedCover::new(LocalSearch::new(board, flow)), forced, varies }
    }

    /// The edges that are known to be in every route are in use, and those in none do not exist.
    pub fn known(&self) -> &Cover {
        self.forced.known()
    }

    pub fn standing(&self, edge: Edge) -> Standing {
        let (known, cell) = (self.known(), self.known().cell(edge.first));
        match known.decided(cell, edge.direction) {
            Some(true) => Standing::Always,
            Some(false) => Standing::Never,
            None if self.varies.contains(known.edge_index(cell, edge.direction)) => Standing::Sometimes,
            None => Standing::Undecided,
        }
    }

    /// Decides the edges that can be decided without the engine.
    pub fn look_around(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.forced.learn_facts([], meter)?;
        self.fix_by_colours(meter)?;
        self.for_undecided(|this, cell, way| {
            // With nothing to choose from, this is propagation alone.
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

    /// Decides the rest: the engine is asked for a route with the opposite as a given link.
    pub fn complete(&mut self, run: &mut Run) -> Result<(), Stop> {
        self.for_undecided(|this, cell, way| {
            let link = this.opposite(cell, way);
            let asked = this.board.clone().with_links(this.board.links().chain([link]));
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

    fn opposite(&self, cell: Cell, direction: Direction) -> Link {
        let edge = Edge::new(self.known().square(cell), direction);
        Link { edge, used: !self.route.cover().has(edge) }
    }

    /// Fixes the edges on no alternating cycle of undecided ones, which are the same in every cover. A free end
    /// can change an edge without one.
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

    /// Says whether the opposite leaves no way to decide the edges of about `size` squares around, whatever
    /// lies beyond. The edge is then known.
    fn refute_around(&mut self, cell: Cell, way: Direction, size: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let (known, route, mut edges) = (self.known(), self.route.cover(), Vec::new());
        if size > 0 {
            for at in nearest(cell, size, |at| known.ways(at).map(move |way| known.step(at, way))).0.into_iter().rev() {
                let forward = known.unused(at).filter(|&way| way <= Direction::South);
                edges.extend(forward.map(|way| (known.edge_index(at, way), route.used(at).has(way))));
            }
        }
        meter.spend(2 * size)?;
        let opposite = (known.edge_index(cell, way), !route.used(cell).has(way));
        self.forced.refutes(opposite, &edges, meter.steps() + Config::challenge_steps(size), meter)
    }

    /// Tries to bring an unused edge in, or to push a used one out by another at one of its squares, along a
    /// short alternating cycle. `size` is that of the round.
    fn vary_nearby(&mut self, cell: Cell, direction: Direction, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (cover, known) = (self.route.cover(), self.known());
        let pushes = [(cell, direction), (cover.step(cell, direction), direction.opposite())].map(|(at, out)| {
            let kept = cover.used(at).without(Ways::only(out)).next().map(|way| Edge::new(cover.square(at), way));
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

    /// Merges the loops of the latest change, while `link` is as good as given.
    fn merge_keeping(&mut self, link: Link, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (route, Link { edge, used }) = (&mut self.route, link);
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

    /// Searches about `size` squares around an edge for a route with the opposite, the rest staying as it is.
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

    /// Keeps the latest changes if they merge into a route.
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
/// A route near the middle of the height function, where changes can stay local.
fn centred(board: &Board, route: &Route, run: &mut Run) -> Result<Option<Route>, Stop> {
    if route.moves().is_empty() {
        return Ok(None);
    }
    let board = &if board.ends().has_cases() { board.case_of(route) } else { board.clone() };
    let mut flow = Flow::new(board, Cover::with_edges(board, route.edges()));
    flow.centre(&mut run.meter)?;
    Ok(auto::from_cover(board, flow, run)?.found())
}
