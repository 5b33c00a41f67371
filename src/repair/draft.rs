//! A *draft* is a repair in progress. A repair changes a board so that it has a route. Each change, or *edit*, blocks
//! or opens one square. The draft is a set of edges, with at most 2 edges at any square. All these edges lie within one
//! part of the board, a [`Subboard`].
//!
//! A square of degree 2 will be open on the repaired board, and a square of degree 0 will be blocked. A square of
//! degree 1 is a *loose end*. It is halfway between open and blocked, and counts as half an edit. The draft's cost is
//! therefore measured in half edits. Each end of a tour has an extra edge to a dummy vertex. So the tour's ends have
//! degree 2 and are not loose ends.
//!
//! A square is *wanted* if it is open on the original board. It is *required* if the repair must not block it.

use super::forest::Forest;
use super::subboard::{Role, Subboard};
use crate::board::{Direction, Edge};
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Directions};
use crate::merge::Merger;
use crate::random::Random;
use crate::run::{Meter, Stop};

/// The cost of one edit, in half edits.
pub const EDIT: i64 = 2;
/// A required square of degree d costs (2 − d) times this penalty. The penalty must exceed the total cost of all
/// possible edits on any board.
const FORBIDDEN: i64 = 1 << 30;

pub struct Draft {
    pub cover: Cover,
    pub cost: i64,
    /// The undo log: the edges toggled since the local search last accepted a move.
    pub journal: Vec<(Cell, Direction)>,
    pub forest: Forest,
    pub merger: Merger,
    pub random: Random,
    /// Scratch space with one number per square. Code that uses it must reset every entry to 0 afterwards.
    pub labels: Vec<u32>,
    roles: Vec<Role>,
    /// One bit mask per square. The four low bits stand for the square's four edges. If an edge's bit is set, the
    /// current local-search move must not remove that edge. The fifth bit is [`Draft::SETTLED`].
    holds: Vec<u8>,
    held: Vec<Cell>,
}

impl Draft {
    /// The bit of `holds` that [`Draft::settle`] sets.
    const SETTLED: u8 = 16;

    /// A draft with no edge.
    pub fn new(part: &Subboard, seed: u64) -> Self {
        let cover = Cover::empty(&part.ground);
        let mut roles = vec![Role::Spare; cover.len()];
        part.wanted.open_squares().for_each(|square| roles[cover.cell(square).index()] = part.role(square));
        Self {
            cost: -2 * roles.iter().map(|&role| price(role).min(0)).sum::<i64>(),
            journal: Vec::new(),
            forest: Forest::new(&cover),
            merger: Merger::new(&cover),
            random: Random::new(seed),
            labels: vec![0; cover.len()],
            roles,
            holds: vec![0; cover.len()],
            held: Vec::new(),
            cover,
        }
    }

    /// Fills the draft with as many edges between wanted squares as possible, by maximum flow. Returns a lower bound on
    /// the number of edits that the subboard needs in order to have a circuit.
    ///
    /// Suppose that there are n wanted squares, and that the flow finds m edges. The degrees add up to 2m, but a
    /// circuit needs them to add up to 2n. Blocking or opening one square reduces the difference, 2(n − m), by at most
    /// 2. So a repair needs at least n − m edits.
    pub fn fill(&mut self, part: &Subboard, meter: &mut Meter) -> Result<usize, Stop> {
        let (flow, mut edges) = (Flow::maximum(&part.wanted, meter)?, 0);
        for cell in flow.cells().filter(|cell| cell.colour_index() == 0) {
            flow.used(cell).for_each(|direction| self.flip(cell, direction));
            edges += flow.used(cell).size();
        }
        meter.spend(flow.len()).map(|()| part.wanted.open_count() - edges)
    }

    /// The number of edits within the subboard, or `None` if a required square has degree less than 2.
    pub fn edits(&self) -> Option<usize> {
        (self.cost < FORBIDDEN).then_some((self.cost / EDIT) as usize)
    }

    /// The change in cost if the degree of `cell` rises by one. The change is negative for a wanted square.
    #[inline]
    pub fn price(&self, cell: Cell) -> i64 {
        price(self.roles[cell.index()])
    }

    #[inline]
    pub fn is_wanted(&self, cell: Cell) -> bool {
        self.roles[cell.index()] != Role::Spare
    }

    #[inline]
    pub fn degree(&self, cell: Cell) -> usize {
        self.cover.used(cell).size() + usize::from(self.cover.is_end(cell))
    }

    /// Makes `cell` an end of the tour, by joining it permanently to the dummy vertex. `cell` must have exactly one
    /// edge. Call this method for the tour's first square before calling it for the last square.
    pub fn add_end(&mut self, cell: Cell) {
        self.cover.add_end(cell);
        self.cost += self.price(cell);
    }

    /// Whether `cell` is required, and has no edge.
    pub fn is_missed(&self, cell: Cell) -> bool {
        self.roles[cell.index()] == Role::Required && self.degree(cell) == 0
    }

    pub fn is_edited(&self, cell: Cell) -> bool {
        self.is_wanted(cell) == (self.degree(cell) == 0)
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell, direction: Direction) {
        self.flip(cell, direction);
        self.journal.push((cell, direction));
    }

    #[inline]
    fn flip(&mut self, cell: Cell, direction: Direction) {
        let price = self.price(cell) + self.price(self.cover.step(cell, direction));
        self.cost += if self.cover.used(cell).has(direction) { -price } else { price };
        self.cover.toggle(cell, direction);
    }

    /// Undoes all but the first `keep` entries of the journal.
    pub fn undo(&mut self, keep: usize) {
        while self.journal.len() > keep
            && let Some((cell, direction)) = self.journal.pop()
        {
            self.flip(cell, direction);
        }
    }

    /// Replaces all the draft's edges by `edges`.
    pub fn load(&mut self, edges: impl IntoIterator<Item = Edge>) {
        self.cover.cells().for_each(|cell| self.cover.used(cell).for_each(|direction| self.flip(cell, direction)));
        edges.into_iter().for_each(|edge| self.flip(self.cover.cell(edge.first), edge.direction));
        self.journal.clear();
    }

    /// Removes the loop through `cell`, or the path that ends at `cell`.
    pub fn erase(&mut self, mut cell: Cell) {
        while let Some(direction) = self.cover.used(cell).next() {
            self.flip(cell, direction);
            cell = self.cover.step(cell, direction);
        }
    }

    /// Toggles the edges along the path from `end` back to the root of its tree in `forest`. The forest holds the trees
    /// of the latest breadth-first search.
    pub fn toggle_path(&mut self, mut end: Cell) {
        while let Some(back) = self.forest.way_back(end) {
            self.toggle(end, back);
            end = self.cover.step(end, back);
        }
    }

    /// The used edges of `cell` that the current local-search move may remove.
    #[inline]
    pub fn droppable(&self, cell: Cell) -> Directions {
        self.cover.used(cell).without(Directions(self.holds[cell.index()]))
    }

    /// Forbids removing this edge until [`Draft::release`] is called.
    pub fn pin(&mut self, cell: Cell, direction: Direction) {
        self.hold(cell, Directions::only(direction).0);
        self.hold(self.cover.step(cell, direction), Directions::only(direction.opposite()).0);
    }

    /// Marks `cell` so that the local search will not turn it into a loose end. The mark lasts until [`Draft::release`]
    /// is called.
    pub fn settle(&mut self, cell: Cell) {
        self.hold(cell, Self::SETTLED);
    }

    #[inline]
    pub fn is_held(&self, cell: Cell) -> bool {
        self.holds[cell.index()] != 0
    }

    fn hold(&mut self, cell: Cell, bits: u8) {
        self.holds[cell.index()] |= bits;
        self.held.push(cell);
    }

    pub fn release(&mut self) {
        self.held.drain(..).for_each(|cell| self.holds[cell.index()] = 0);
    }
}

#[inline]
fn price(role: Role) -> i64 {
    [1, -1, -FORBIDDEN][role as usize]
}
