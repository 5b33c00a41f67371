//! Finds the regions whose colour counts force a solution to use every remaining exit from one chessboard colour. (An
//! *exit* of a region is an edge that leaves it, and is *from* the colour of its square inside the region.) These
//! regions are the closed sets of a residual graph.
//!
//! Take any cycle cover (2-factor) that agrees with the edges decided so far, and see it as a flow from white squares
//! to black. Direct each undecided edge from white to black if the cover omits it, and from black to white if the cover
//! uses it. A set is *closed* if no arc leaves it. Any two such covers differ by directed cycles, and no directed cycle
//! crosses the boundary of a closed set. So all such covers use the same exits of that set. In particular, they agree
//! on every edge between two strongly connected components.
//!
//! The *zone* is the part of the board that is being searched, and each of its squares is a node. The squares outside
//! the zone are contracted into one node. Because of this contraction the search may miss some regions, but it never
//! reports a wrong one. A tour whose ends are not fixed gets a dummy vertex (a *hub*) for each colour. The hub is
//! joined to each square of its colour on which an end may lie.

use rustc_hash::FxHashSet;

use super::border::Fact;
use crate::board::{Board, Colour, Direction, Region, Square};
use crate::graph::{Cell, Cover, strong_components};
use crate::run::{Meter, Stop};

/// An edge of the residual graph. It is either an edge of the board with an end in the zone, or a link from a square to
/// a hub.
struct ZoneEdge {
    /// The edge, and whether the current cover uses it. For a link to a hub, only `used` has a meaning.
    fact: Fact,
    /// Whether this is an edge of the board, and not a link to a hub.
    is_on_board: bool,
    /// The nodes of the link's white end and black end.
    ends: [usize; 2],
    /// Whether the edge is known to be used or ruled out; `None` while it is undecided.
    used: Option<bool>,
}

impl ZoneEdge {
    fn across(&self, node: usize) -> usize {
        self.ends[usize::from(self.ends[0] == node)]
    }

    /// The tail and the head of the link's arc. There is no arc if the edge is decided and the cover agrees.
    fn arc(&self) -> Option<[usize; 2]> {
        let [white, black] = self.ends;
        (self.used != Some(self.fact.used)).then_some(if self.fact.used { [black, white] } else { [white, black] })
    }
}

/// A closed set: all the nodes that `node` reaches along the arcs, or against the arcs if `backward` is set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Closure {
    node: usize,
    backward: bool,
}

/// What [`Zone::examine`] finds.
pub enum CoverAnalysis {
    /// No cover agrees with what is known. Counting the colours and exits of either of these sets gives the
    /// contradiction.
    Overfull([Closure; 2]),
    /// These undecided edges are the same in every cover. Each edge comes with two closed sets, and counting either set
    /// decides the edge.
    Rigid(Vec<(Fact, [Closure; 2])>),
    /// Every exit of this region is ruled out.
    Disconnected(Region),
    Nothing,
}

pub struct Zone {
    /// Node i is `squares[i]`. The next node, `rest`, stands for all other squares, and any nodes after it are hubs.
    squares: Vec<Square>,
    rest: usize,
    edges: Vec<ZoneEdge>,
    edges_at: Vec<Vec<usize>>,
}

impl Zone {
    pub fn new(board: &Board, squares: &Region, cover: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let (rest, edges_at) = (squares.len(), vec![Vec::new(); squares.len() + 1]);
        let mut zone = Self { squares: squares.squares().collect(), rest, edges: Vec::new(), edges_at };
        // The squares are in reading order, and so are their neighbours in any one direction.
        let mut beside = [0; 4];
        for (node, square) in squares.squares().enumerate() {
            meter.spend(4)?;
            for direction in board.directions(square) {
                let (cell, next, other) = (cover.cell(square), square.step(direction), &mut beside[direction as usize]);
                *other += zone.squares[*other..].iter().take_while(|&&earlier| earlier < next).count();
                let other = if zone.squares.get(*other) == Some(&next) { *other } else { rest };
                if node < other {
                    let fact = Fact { cell, direction, used: cover.used(cell).has(direction) };
                    zone.add_edge(fact, square.colour(), [node, other]);
                }
            }
        }
        Colour::BOTH.into_iter().for_each(|colour| zone.add_hub(board, cover, colour));
        Ok(zone)
    }

    /// Adds a link between `node`, whose square has this `colour`, and `other`.
    fn add_edge(&mut self, fact: Fact, colour: Colour, [node, other]: [usize; 2]) {
        let ends = if colour == Colour::White { [node, other] } else { [other, node] };
        ends.into_iter().for_each(|end| self.edges_at[end].push(self.edges.len()));
        self.edges.push(ZoneEdge { fact, is_on_board: other <= self.rest, ends, used: None });
    }

    fn add_hub(&mut self, board: &Board, cover: &Cover, colour: Colour) {
        let (ends, hub) = (board.ends(), self.edges_at.len());
        let free = i64::from(ends.free.of(colour));
        if free == 0 {
            return;
        }
        let inside =
            self.squares.iter().copied().enumerate().filter(|&(_, at)| at.colour() == colour && ends.may_be_free(at));
        let mut candidates: Vec<(usize, bool)> =
            inside.map(|(node, at)| (node, cover.is_end(cover.cell(at)))).collect();
        let (vacant, placed) =
            (ends.others(colour) - candidates.len() as i64, candidates.iter().filter(|candidate| candidate.1).count());
        candidates.extend((0..free.min(vacant)).map(|number| (self.rest, number + (placed as i64) < free)));
        self.edges_at.push(Vec::new());
        for (node, used) in candidates {
            self.add_edge(Fact { cell: Cell(0), direction: Direction::East, used }, colour, [node, hub]);
        }
    }

    /// The number of nodes, which is about the work, in the meter's steps, of one search of the graph.
    pub fn size(&self) -> usize {
        self.edges_at.len()
    }

    /// Each edge with an end in the zone.
    pub fn edges(&self) -> impl Iterator<Item = Fact> + '_ {
        self.edges.iter().filter(|edge| edge.is_on_board).map(|edge| edge.fact)
    }

    /// Changes the cover along alternating cycles until it agrees with `known`, and reports what follows.
    pub fn examine(&mut self, known: &Cover, meter: &mut Meter) -> Result<CoverAnalysis, Stop> {
        meter.spend(self.size())?;
        for edge in self.edges.iter_mut().filter(|edge| edge.is_on_board) {
            let Fact { cell, direction, .. } = edge.fact;
            edge.used = known.decided(cell, direction);
        }
        for index in 0..self.edges.len() {
            if let (Some(_), Some([tail, head])) = (self.edges[index].used, self.edges[index].arc())
                && !self.flip_cycle(index, meter)?
            {
                return Ok(CoverAnalysis::Overfull(closures(tail, head)));
            }
        }
        meter.spend(3 * self.size())?;
        let component =
            strong_components(self.size(), |node, backward| self.arcs(node, backward).map(|(_, next)| next));
        meter.spend(3 * self.size())?;
        // One node stands for each component, so that equal closures compare as equal.
        let mut representative = vec![0; self.size()];
        component.iter().enumerate().for_each(|(node, &number)| representative[number] = node);
        let rigid = self.edges.iter().filter_map(|edge| {
            let [tail, head] = edge.arc()?.map(|end| representative[component[end]]);
            (tail != head && edge.is_on_board).then(|| (edge.fact, closures(tail, head)))
        });
        let rigid: Vec<_> = rigid.collect();
        if !rigid.is_empty() {
            return Ok(CoverAnalysis::Rigid(rigid));
        }
        let first = self.edges_at[..=self.rest].iter().rposition(|edges| !edges.is_empty()).unwrap_or(0);
        let not_lost = |node: usize| {
            let edges = self.edges_at[node].iter().map(|&index| (index, &self.edges[index]));
            edges
                .filter(|(_, edge)| edge.is_on_board && edge.used != Some(false))
                .map(move |(index, edge)| (index, edge.across(node)))
        };
        let came_by = self.search(first, None, not_lost).0;
        Ok(if came_by[..=first].contains(&None) {
            CoverAnalysis::Disconnected(self.region(&came_by))
        } else {
            CoverAnalysis::Nothing
        })
    }

    /// The squares of a closed set from the latest call of [`Self::examine`]. If the set includes the squares outside
    /// the zone, this returns the set's complement, which has the same exits.
    pub fn closure(&self, Closure { node, backward }: Closure) -> Region {
        self.region(&self.search(node, None, |at| self.arcs(at, backward)).0)
    }

    /// Like [`Self::closure`], but in time proportional to the size of the set. Returns `None` if the set has more than
    /// `most` nodes, or reaches outside the zone.
    pub fn small_closure(
        &self,
        Closure { node, backward }: Closure,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Option<Region>, Stop> {
        let (mut reached, mut waiting) = (FxHashSet::from_iter([node]), vec![node]);
        while let Some(node) = waiting.pop() {
            // A hub may have an arc to half of all squares, so only `most` neighbours are taken.
            let new = self.arcs(node, backward).map(|(_, next)| next).filter(|&next| reached.insert(next));
            waiting.extend(new.take(most));
            meter.spend(4)?;
            if reached.len() > most || node == self.rest {
                return Ok(None);
            }
        }
        Ok(Some(reached.into_iter().filter_map(|node| self.squares.get(node).copied()).collect()))
    }

    fn region(&self, came_by: &[Option<usize>]) -> Region {
        let has_rest = came_by[self.rest].is_some();
        let squares = self.squares.iter().copied().zip(came_by).filter(|(_, edge)| edge.is_some() != has_rest);
        Region::from_sorted(squares.map(|(square, _)| square))
    }

    /// The arcs out of `node`, or into it if `backward`. Each is the index of its link and the node at its other end.
    fn arcs(&self, node: usize, backward: bool) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.edges_at[node].iter().filter_map(move |&index| {
            let ends = self.edges[index].arc()?;
            (ends[usize::from(backward)] == node).then(|| (index, ends[usize::from(!backward)]))
        })
    }

    /// Flips the cover along an alternating cycle through `edge`. Returns false if there is no such cycle.
    fn flip_cycle(&mut self, edge: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let Some([mut at, head]) = self.edges[edge].arc() else { return Ok(true) };
        let (mut came_by, reached) = self.search(head, Some(at), |node| self.arcs(node, false));
        meter.spend(2 * reached + self.size() / 16)?;
        came_by[head] = came_by[at].and(Some(edge));
        while let Some(index) = came_by[at].take() {
            self.edges[index].fact.used ^= true;
            at = self.edges[index].across(at);
        }
        Ok(self.edges[edge].arc().is_none())
    }

    /// Breadth-first search from `start`, which stops at `goal`. Returns the link by which each node was reached, and
    /// the number of nodes reached.
    fn search<I: Iterator<Item = (usize, usize)>>(
        &self,
        start: usize,
        goal: Option<usize>,
        steps: impl Fn(usize) -> I,
    ) -> (Vec<Option<usize>>, usize) {
        let (mut came_by, mut queue, mut done) = (vec![None; self.size()], vec![start], 0);
        came_by[start] = Some(0);
        while let Some(&node) = queue.get(done).filter(|_| goal.is_none_or(|goal| came_by[goal].is_none())) {
            for (edge, next) in steps(node) {
                if came_by[next].is_none() {
                    came_by[next] = Some(edge);
                    queue.push(next);
                }
            }
            done += 1;
        }
        (came_by, queue.len())
    }
}

/// Two closed sets that each separate `tail` from `head`. The arc from `tail` to `head` must lie on no cycle. The first
/// set holds the nodes that `head` reaches, and the second holds the nodes that reach `tail`.
fn closures(tail: usize, head: usize) -> [Closure; 2] {
    [Closure { node: head, backward: false }, Closure { node: tail, backward: true }]
}
