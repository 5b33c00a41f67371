//! The backtracking engine, which uses no SAT solver and no flow. It branches on edges, and prunes by four principles:
//!
//! - *Parity*: the numbers of white and black squares must allow a route. This is tested once.
//! - *Two neighbours*: a square with just two edges left uses both.
//! - *Cul-de-sac*: no square may be left with fewer than two edges.
//! - *Early closing*: no loop may close before it contains every square.
//!
//! After every branch, the propagator applies the last three principles until nothing changes. It also tests that the
//! board is still connected.
//!
//! An end of a tour is *free* if its square is not given. If any end is free, the search is run once per possible pair
//! of end squares.

mod branching;

use std::borrow::Cow;

use branching::Branching;

use super::at_a_glance;
use crate::argument::Argument;
use crate::board::{Board, Direction, Edge, GivenEdge, Region, Route, Square};
use crate::graph::{Cell, Conflict, Order, Propagator, Rules};
use crate::run::{Config, Meter, Node, Outcome, Run, Stage, Stop, Technique, Trace};

/// Boards with a larger area are refused. The limit bounds the memory, which is about 80 bytes per square.
const MAX_SQUARES: usize = 25_000_000;

pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    run.enter(Stage::Backtrack);
    for board in with_ends_fixed(board, run.config) {
        let mut search = match Backtracker::new(&board, run.config)? {
            Outcome::Found(search) => search,
            other => return other.and_then(|_| Ok(Outcome::Open)),
        };
        let found = search.next_route(&mut run.meter, run.tracer.as_deref_mut());
        run.stats.nodes += search.nodes;
        if let Some(route) = found? {
            return Ok(Outcome::Found(route));
        }
    }
    Ok(Outcome::refuted(Argument::Exhausted))
}

/// Lists up to `limit` routes of a board. A route and its reverse count as one, unless the board distinguishes a tour's
/// start from its end.
pub fn routes(board: &Board, limit: usize, config: Config, meter: &mut Meter) -> Result<Vec<Route>, Stop> {
    let plain = at_a_glance(board)?;
    if !plain.is_open() {
        return Ok(plain.found().into_iter().collect());
    }
    let (mut found, mut boards) = (Vec::new(), with_ends_fixed(board, config));
    while found.len() < limit
        && let Some(board) = boards.next()
        && let Outcome::Found(mut search) = Backtracker::new(&board, config)?
    {
        while found.len() < limit
            && let Some(route) = search.next_route(meter, None)?
        {
            found.push(route);
        }
    }
    Ok(found)
}

/// Yields a copy of the board for each way to choose squares for its free ends.
///
/// The pairs of ends (a, b) and (b, a) give only one copy, unless the board distinguishes a tour's start from its end.
/// Pairs whose squares are close together come first, since a tour between such squares is almost a circuit.
///
/// A square with only one neighbour must be an end. If the cul-de-sac principle is on, pairs that omit such a square
/// are skipped.
fn with_ends_fixed(board: &Board, config: Config) -> Box<dyn Iterator<Item = Cow<'_, Board>> + '_> {
    let ends = board.ends();
    if !ends.any_free() {
        return Box::new([Cow::Borrowed(board)].into_iter());
    }
    let is_dead_end = |&square: &Square| config.uses(Technique::CulDeSac) && board.directions(square).count() < 2;
    let dead_ends: Vec<Square> = board.open_squares().filter(is_dead_end).take(3).collect();
    let free: Vec<Square> = board.open_squares().filter(|&square| ends.may_be_free(square)).collect();
    let anchor = ends.fixed.into_iter().flatten().next().or(dead_ends.first().copied());
    let mut firsts = anchor.map_or_else(|| free.clone(), |anchor| vec![anchor]);
    firsts.retain(|&first| ends.is_fixed(first) || ends.may_be_free(first));
    let pairs = firsts.into_iter().flat_map(move |first| {
        let is_new = |&last: &Square| if anchor.is_some() { last != first } else { last > first };
        let fits = |last: &Square| (last.colour() == first.colour()) == (board.open_count() % 2 == 1);
        let mut lasts: Vec<Square> = free.iter().copied().filter(is_new).filter(fits).collect();
        lasts.retain(|&last| dead_ends.iter().all(|end| [first, last].contains(end)));
        lasts.sort_by_key(|last| last.distance(first));
        let ways = lasts
            .into_iter()
            .flat_map(|last| [[first, last], [last, first]].into_iter().take(2 - usize::from(ends.is_reversible())));
        ways.filter(|&way| ends.allows_both(way)).collect::<Vec<_>>()
    });
    let fixed = |[first, last]: [Square; 2]| board.clone().with_ends([first], [last]).ok();
    let takes_an_end = |end: &Square| board.given().is_none_or(|given| given.lines.arms(*end).count_ones() < 2);
    Box::new(pairs.filter(move |pair| pair.iter().all(takes_an_end)).filter_map(fixed).map(Cow::Owned))
}

/// A branching decision. The search first assumes that this edge is used. If that fails, it rules the edge out.
#[derive(Clone, Copy)]
struct Choice {
    cell: Cell,
    direction: Direction,
    trail_length: usize,
}

struct Backtracker<'a> {
    board: &'a Board,
    config: Config,
    propagator: Propagator,
    branching: Branching,
    choices: Vec<Choice>,
    nodes: u64,
}

impl<'a> Backtracker<'a> {
    fn new(board: &'a Board, config: Config) -> Result<Outcome<Self>, Stop> {
        if config.uses(Technique::Parity) && !board.ends().fit_colours() {
            return Ok(Outcome::refuted(Argument::ColourCount(board.tally())));
        }
        if board.area() > MAX_SQUARES {
            return Err(Stop::TooLarge(MAX_SQUARES));
        }
        let rules = Rules {
            two_neighbours: config.uses(Technique::TwoNeighbours),
            cul_de_sac: config.uses(Technique::CulDeSac),
            early_closing: config.uses(Technique::EarlyClosing),
            connectivity: config.uses(Technique::Connectivity),
            order: Order::DepthFirst,
        };
        let propagator = Propagator::new(board, rules);
        if let Some(start) = board.start().filter(|_| propagator.starts_in_pieces()) {
            let part = Region::reachable(board, start, |_, _| true);
            return Ok(Outcome::refuted(Argument::SeparateParts { part, parts: None }));
        }
        let branching = Branching::new(propagator.known());
        Ok(Outcome::Found(Self { board, config, propagator, branching, choices: Vec::new(), nodes: 0 }))
    }

    fn branch_at(&mut self) -> Option<Cell> {
        if self.config.uses(Technique::FailFirst) {
            return self.branching.most_constrained(&self.propagator);
        }
        let known = self.propagator.known();
        let path_ends = self.propagator.trail().iter().rev().filter(|decision| decision.used);
        let path_ends = path_ends.flat_map(|decision| [known.step(decision.cell, decision.direction), decision.cell]);
        path_ends.chain(known.cells()).find(|&cell| known.unused(cell).size() > 0)
    }

    /// Reports to `tracer` what followed from the latest choice. `latest` is `(choice, used)`, where `used` is true if
    /// the edge is assumed to be used, and false if it has been ruled out.
    #[cold]
    fn show(&self, tracer: &mut dyn Trace, latest: Option<(Choice, bool)>, is_conflict: bool) {
        let link = |cell, direction, used| GivenEdge {
            edge: Edge::new(self.propagator.known().square(cell), direction),
            used,
        };
        let trail = |from: usize| self.propagator.trail()[from..].iter().map(|it| link(it.cell, it.direction, it.used));
        tracer.node(Node {
            choice: latest.map(|(choice, used)| link(choice.cell, choice.direction, used)),
            ends: self.board.ends().fixed,
            depth: self.choices.len(),
            is_conflict,
            kept: latest.map_or(0, |(choice, _)| choice.trail_length),
            trail: &|from| trail(from).collect(),
        });
    }

    /// Returns the next route. The search resumes after the route that it found last.
    fn next_route(
        &mut self,
        meter: &mut Meter,
        mut tracer: Option<&mut (dyn Trace + '_)>,
    ) -> Result<Option<Route>, Stop> {
        let mut latest = None;
        let mut state = if self.propagator.is_complete() { Err(Conflict) } else { Ok(()) };
        meter.spend(self.propagator.known().len())?;
        loop {
            let before = self.propagator.trail().len();
            state = state.and_then(|()| self.propagator.propagate());
            let decided = self.propagator.trail().len() - before;
            meter.spend(Config::STEPS_PER_DECISION * (1 + decided) + self.branching.cost() / 4)?;
            if let Some(tracer) = &mut tracer {
                self.show(*tracer, latest, state.is_err());
            }
            if state.is_ok() && self.propagator.is_complete() {
                // If the early-closing principle is off, the used edges may form several loops.
                let walked = self.propagator.known().route(self.board);
                if walked.is_ok() || self.config.uses(Technique::EarlyClosing) {
                    return walked.map(Some);
                }
            }
            state = if state.is_ok()
                && let Some(cell) = self.branch_at()
            {
                let direction = self.propagator.known().unused(cell).first();
                let choice = Choice { cell, direction, trail_length: self.propagator.trail().len() };
                self.choices.push(choice);
                latest = Some((choice, true));
                self.propagator.suppose(cell, direction, true)
            } else {
                let Some(choice) = self.choices.pop() else { return Ok(None) };
                if self.config.uses(Technique::FailFirst) {
                    self.propagator.trail().last().into_iter().for_each(|last| self.branching.blame(last.cell));
                    self.branching.blame(choice.cell);
                }
                self.branching.undo(&mut self.propagator, choice.trail_length);
                latest = Some((choice, false));
                self.propagator.suppose(choice.cell, choice.direction, false)
            };
            self.nodes += 1;
        }
    }
}
