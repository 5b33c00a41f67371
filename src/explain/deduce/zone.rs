//! Finds regions in which counting the white and black squares decides some edges.
//!
//! An *exit* of a region is an edge that leaves the region. An exit is *from white* if its square inside the region is
//! white, and likewise for black. We look for regions in which a route must use all the undecided exits from white, or
//! all the undecided exits from black.
//!
//! These regions come from a residual graph. Call a cycle cover (2-factor) *valid* if it agrees with the edges decided
//! so far. Take any valid cover C, and see it as a flow from white squares to black. Direct each undecided edge from
//! white to black if C omits the edge, and from black to white if C uses the edge. Any other valid cover can be
//! obtained from C by flipping the edges of some directed cycles.
//!
//! A set of nodes is *closed* if no arc leaves the set, or if no arc enters the set. No directed cycle crosses the
//! boundary of a closed set. So every valid cover uses the same exits of that set as C does. In particular, if an edge
//! joins two strongly connected components, then all valid covers use the edge or all omit it.
//!
//! The *zone* is the part of the board that is being searched. Each square of the zone is a node, and the squares
//! outside the zone are contracted into one node. Because of this contraction the search may miss some regions, but it
//! never reports a wrong region.
//!
//! If a tour has an end that is not fixed, the graph also has dummy nodes, called *hubs*. There is at most one hub per
//! colour. Each hub is joined to the squares of its colour where such an end could lie.

use rustc_hash::FxHashSet;

use super::border::Fact;
use crate::board::{Board, Colour, Direction, Region, Square};
use crate::graph::{Cell, Cover, strong_components};
use crate::run::{Meter, Stop};

/// An edge of the residual graph. It is either an edge of the board that touches the zone, or an edge to a hub.
struct ZoneEdge {
    /// The edge, and whether the current cover uses it. For an edge to a hub, only `fact.used` has a meaning.
    fact: Fact,
    /// False for an edge to a hub.
    is_on_board: bool,
    /// The nodes at the edge's white end and black end.
    ends: [usize; 2],
    /// `Some(true)` if the edge is known to be used, `Some(false)` if it is ruled out, and `None` if it is undecided.
    used: Option<bool>,
}

impl ZoneEdge {
    fn across(&self, node: usize) -> usize {
        self.ends[usize::from(self.ends[0] == node)]
    }

    /// This edge's arc in the residual graph, as `[tail, head]`. If the edge is decided and the current cover agrees
    /// with the decision, there is no arc.
    fn arc(&self) -> Option<[usize; 2]> {
        let [white, black] = self.ends;
        (self.used != Some(self.fact.used)).then_some(if self.fact.used { [black, white] } else { [white, black] })
    }
}

/// A closed set. It consists of all the nodes that `node` can reach or, if `backward` is set, all the nodes that can
/// reach `node`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Closure {
    node: usize,
    backward: bool,
}

/// What [`Zone::examine`] finds.
pub enum CoverAnalysis {
    /// No cover agrees with the decided edges. The value holds two closed sets. Counting the white and black squares in
    /// either set gives a contradiction.
    Overfull([Closure; 2]),
    /// Undecided edges that are used by every valid cover or by none. Each edge comes with two closed sets. Counting
    /// the white and black squares in either set is enough to decide the edge.
    Rigid(Vec<(Fact, [Closure; 2])>),
    /// Every exit of this region is ruled out.
    Disconnected(Region),
    Nothing,
}

pub struct Zone {
    /// Node i is `squares[i]`. The next node is `rest`, which stands for all the squares outside the zone. Any nodes
    /// after `rest` are hubs.
    squares: Vec<Square>,
    rest: usize,
    edges: Vec<ZoneEdge>,
    edges_at: Vec<Vec<usize>>,
}

impl Zone {
    pub fn new(board: &Board, squares: &Region, cover: &Cover, meter: &mut Meter) -> Result<Self, Stop> {
        let (rest, edges_at) = (squares.len(), vec![Vec::new(); squares.len() + 1]);
        let mut zone = Self { squares: squares.squares().collect(), rest, edges: Vec::new(), edges_at };
        // The squares are visited in reading order, so their east neighbours also come in reading order. The same holds
        // for the other directions. So each direction needs only one forward-moving cursor into `zone.squares`.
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

    /// Adds an edge between `node` and `other`. `colour` is the colour of `node`.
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

    /// The number of nodes. One search of the graph costs roughly this many units of work on the [`Meter`].
    pub fn size(&self) -> usize {
        self.edges_at.len()
    }

    /// The edges of the board that touch the zone.
    pub fn edges(&self) -> impl Iterator<Item = Fact> + '_ {
        self.edges.iter().filter(|edge| edge.is_on_board).map(|edge| edge.fact)
    }

    /// Flips the cover along alternating cycles until it agrees with the decided edges in `known`. Then reports what
    /// the residual graph proves.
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
        // A `Closure` gives the same closed set for every node of one component. Always build it from one chosen
        // node of the component, so that the caller can remove duplicate closed sets by comparing `Closure` values.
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

    /// The squares of a closed set. The set must come from the latest call of [`Self::examine`]. If the set includes
    /// the node `rest`, this method returns the set's complement instead, which has the same exits.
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
            // A hub can have arcs to half of all the squares. To bound the time, take at most `most` neighbours.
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

    /// The arcs out of `node`, or into it if `backward`. Each is a pair (index in `edges`, the other node).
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

    /// Searches breadth-first from `start`, and stops at `goal`. Returns the edge by which each node was reached, and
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

/// Given an arc from `tail` to `head` that lies on no cycle, returns two closed sets that the arc enters or leaves. The
/// first set holds the nodes that `head` can reach. The second set holds the nodes that can reach `tail`.
fn closures(tail: usize, head: usize) -> [Closure; 2] {
    [Closure { node: head, backward: false }, Closure { node: tail, backward: true }]
}
