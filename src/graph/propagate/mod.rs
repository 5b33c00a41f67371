//! Constraint propagation on the edges of a board. As in a SAT solver, every assignment goes on a trail with its
//! reason, and can be undone. Here a *decision* means any entry of the trail, whether assumed or implied. A *cell* is a
//! square, represented by its index.
//!
//! Each edge is used, ruled out or undecided. Two rules always apply:
//! - If a square uses two edges, its other edges are ruled out.
//! - If a square needs another edge but has no undecided edge left, there is a conflict.
//!
//! The other [`Rules`] can each be switched off.
//!
//! A tour is treated as a circuit through the *hub*, a dummy vertex joined to both ends of the tour. An end is *fixed*
//! if its square is known, and *free* otherwise. The square of a fixed end uses exactly one edge of the board. A square
//! that could be a free end may use one edge or two. The propagator does not check that at most two squares use just
//! one edge. The maximum flow in [`crate::flow`] enforces that limit.

mod connectivity;
mod ends;
mod premises;
mod probe;

use std::collections::VecDeque;

use connectivity::MergedFaces;
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Cell, Cover};
use crate::board::{Board, Direction, Drawing, Given, Square};

/// The edges decided so far cannot be extended to a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// The optional rules of a [`Propagator`], and the order in which it examines squares.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// If a square has only two edges that are not ruled out, it uses both.
    pub two_neighbours: bool,
    /// If a square has fewer than two edges that are not ruled out, there is a conflict.
    pub cul_de_sac: bool,
    /// If a path of used edges does not yet cover every square, an edge between its two ends is ruled out, since that
    /// edge would close a subtour.
    pub early_closing: bool,
    /// If ruling out an edge would disconnect the board, there is a conflict.
    pub connectivity: bool,
    pub order: Order,
}

impl Rules {
    /// All the rules except `connectivity`. A conflict from that rule cannot be traced back to the decisions that
    /// caused it.
    pub const TRACEABLE: Self = Self {
        two_neighbours: true,
        cul_de_sac: true,
        early_closing: true,
        connectivity: false,
        order: Order::BreadthFirst,
    };
}

/// The order in which squares are re-examined after their edges change. The order affects the trail, but not the fixed
/// point that is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The most recently changed square comes first. Propagation then stays in one area, and finds a conflict there
    /// sooner.
    DepthFirst,
    /// The least recently changed square comes first, which gives each edge its shortest derivation.
    BreadthFirst,
}

/// Why an edge was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Antecedent {
    /// The caller assumed the edge's state.
    Supposed,
    /// The user says that the edge is used. Such an edge is called a *given line*.
    Given,
    /// The degree constraint at [`Decision::cell`] implied the edge's state. A square uses exactly two edges, or one if
    /// it is an end of a tour.
    Square,
    /// The edge joins the two ends of a path, and would close a subtour.
    EarlyClosing,
}

/// One entry of the trail: an edge that is used or ruled out, whether by assumption or by a rule.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    pub cell: Cell,
    pub direction: Direction,
    pub used: bool,
    pub why: Antecedent,
    /// The data needed to undo the decision.
    /// - If the edge is used, it joined two paths into one. The array holds the two ends of the joined path.
    /// - If the edge is ruled out, the two faces beside it became one face. The connectivity rule tracks faces in a
    ///   union-find, and `undo[0]` is the root that was linked under the other root.
    undo: [u32; 2],
}

impl Decision {
    /// A decision that is not on the trail, and so has nothing to undo.
    pub fn new(cell: Cell, direction: Direction, used: bool, why: Antecedent) -> Self {
        Self { cell, direction, used, why, undo: [0; 2] }
    }
}

/// A partial assignment to the edges of a board, with the rules that extend it.
#[derive(Clone)]
pub struct Propagator {
    /// The current assignment. Used edges are marked as used, and edges that are ruled out are removed.
    known: Cover,
    /// The edges that existed before any was ruled out.
    initial: Cover,
    /// A *detour* is a path between two cells that lies outside the graph in `known`. For example, the path through the
    /// hub is a detour between the two ends of a tour. This map takes each end of a detour to the other end.
    detours: FxHashMap<Cell, Cell>,
    /// If the latest conflict arose from an attempt to decide an edge, this is the attempted decision. It is not on the
    /// trail.
    refused: Option<Decision>,
    /// For each decided edge, its position on the trail. Empty until [`Propagator::keep_times`] is called.
    times: Vec<u32>,
    /// Scratch space for marking the cells of a path. It is empty between calls.
    on_path: FixedBitSet,
    rules: Rules,
    /// The cells on which a free end could lie. If the tour has no free end, or the route is a circuit, the bit set has
    /// length 0.
    may_end: FixedBitSet,
    /// The given lines that are not yet on the trail.
    lines: Vec<(Cell, Direction)>,
    /// The cells at which the early-closing rule has yet to be applied. Each is an end of a given line, or a fixed end
    /// of the tour.
    line_ends: Vec<Cell>,
    /// How many more edges must be used to complete a route.
    edges_missing: usize,
    /// For a cell at one end of a path of used edges, the other end. A cell with no used edge is its own far end.
    far_end: Vec<Cell>,
    faces: Option<MergedFaces>,
    trail: Vec<Decision>,
    /// The cells that the rules must examine again, because one of their edges has changed.
    pending: VecDeque<Cell>,
}

impl Propagator {
    /// A propagator for `board`. Nothing is decided until [`Propagator::propagate`] is called. The caller must ensure
    /// that at most two given lines meet at any square, and at most one at a fixed end.
    pub fn new(board: &Board, rules: Rules) -> Self {
        let (known, ends, mut may_end) = (Cover::empty(board), board.ends(), FixedBitSet::new());
        if ends.any_free() {
            may_end.grow(known.len());
            may_end.extend(board.open_squares().filter(|&at| ends.may_be_free(at)).map(|at| known.cell(at).index()));
        }
        let (hub, lines) = (known.hub(), board.lines().map(|line| (known.cell(line.first), line.direction)).collect());
        let mut propagator = Self::over(known, board.open_count() - usize::from(hub.is_some()), rules);
        (propagator.lines, propagator.may_end) = (lines, may_end);
        if let Some([first, last]) = hub {
            propagator.add_detour(first, last);
            propagator.line_ends.push(first);
        }
        propagator
    }

    /// A propagator for the graph in `known`, which must have no edge marked as used. A complete route has
    /// `edges_needed` edges. A loop is treated as a subtour if it closes while the total number of used edges is below
    /// `edges_needed`.
    pub fn over(known: Cover, edges_needed: usize, rules: Rules) -> Self {
        Self {
            initial: known.clone(),
            detours: FxHashMap::default(),
            refused: None,
            times: Vec::new(),
            on_path: FixedBitSet::new(),
            rules,
            may_end: FixedBitSet::new(),
            lines: Vec::new(),
            line_ends: Vec::new(),
            edges_missing: edges_needed,
            far_end: known.cells().collect(),
            faces: rules.connectivity.then(|| MergedFaces::new(&known)),
            trail: Vec::with_capacity(2 * edges_needed.min(known.len())),
            pending: known.cells().filter(|&cell| (1..=2).contains(&known.directions(cell).size())).collect(),
            known,
        }
    }

    /// Records that two cells are joined by a path outside the graph in `known`. Call this before any decision.
    pub fn add_detour(&mut self, first: Cell, last: Cell) {
        debug_assert!(self.trail.is_empty());
        (self.far_end[first.index()], self.far_end[last.index()]) = (last, first);
        self.detours.extend([(first, last), (last, first)]);
    }

    pub fn known(&self) -> &Cover {
        &self.known
    }

    pub fn trail(&self) -> &[Decision] {
        &self.trail
    }

    /// Empties the trail and returns its decisions. They stay in force, but the propagator can no longer undo them or
    /// explain them.
    pub fn take_trail(&mut self) -> Vec<Decision> {
        std::mem::take(&mut self.trail)
    }

    /// If the latest conflict arose from an attempt to decide an edge, returns the attempted decision.
    pub fn refused(&self) -> Option<Decision> {
        self.refused
    }

    /// For a cell at one end of a path of used edges, the other end. If both ends of a tour are fixed, the two edges to
    /// the hub are treated as used edges.
    pub fn far_end(&self, cell: Cell) -> Cell {
        self.far_end[cell.index()]
    }

    /// Returns the current assignment as if the user had drawn it, with a line on each used edge and a cross on each
    /// ruled-out edge. The result also includes the crosses that `board` already has. `board` must be the board that
    /// the propagator was made for.
    pub fn given(&self, board: &Board) -> Given {
        let cell = |square: Square| self.known.cell(square);
        let crossed = |square| board.given().map_or(0, |given| given.crosses.arms(square));
        let ruled_out = |square| self.initial.directions(cell(square)).without(self.known.directions(cell(square))).0;
        Given {
            lines: Drawing::of_arms(board, |square| self.known.used(cell(square)).0),
            crosses: Drawing::of_arms(board, |square| ruled_out(square) | crossed(square)),
        }
    }

    /// Whether every square uses as many edges as it needs. If the early-closing rule is on, the used edges then form a
    /// route.
    pub fn is_complete(&self) -> bool {
        self.edges_missing == 0
    }

    /// Tests by Euler's formula whether the board is disconnected. Call this before any decision. Always returns false
    /// if the connectivity rule is off.
    pub fn starts_in_pieces(&self) -> bool {
        debug_assert!(self.trail.is_empty());
        let edges = self.known.cells().map(|cell| self.known.directions(cell).size()).sum::<usize>() / 2;
        let squares = self.edges_missing + usize::from(self.known.hub().is_some());
        self.faces.as_ref().is_some_and(|merged| squares + merged.faces.count() > edges + 2)
    }

    /// The slack in a cell's degree constraint: how many more of its edges can be ruled out.
    #[inline]
    pub fn spare(&self, cell: Cell) -> isize {
        self.known.directions(cell).size() as isize - 2
            + isize::from(self.known.is_end(cell) | self.may_end.contains(cell.index()))
    }

    /// Assumes that an undecided edge is used, or that it is ruled out. If ruling it out would leave `cell` with too
    /// few edges, the result is a conflict even if the `cul_de_sac` rule is off.
    #[inline]
    pub fn suppose(&mut self, cell: Cell, direction: Direction, used: bool) -> Result<(), Conflict> {
        debug_assert!(self.known.unused(cell).has(direction));
        if !used && self.spare(cell) <= 0 {
            return self.refuse(cell, direction, used, Antecedent::Supposed);
        }
        if used {
            self.take(cell, direction, Antecedent::Supposed)
        } else {
            self.lose(cell, direction, Antecedent::Supposed)
        }
    }

    /// Like [`Self::suppose`], but the edge may be decided already, and `cell` may have all the edges that it needs.
    pub fn require(&mut self, cell: Cell, direction: Direction, used: bool) -> Result<(), Conflict> {
        match self.known.decided(cell, direction) {
            Some(decided) if decided == used => Ok(()),
            None if !used || self.known.is_short(cell) => self.suppose(cell, direction, used),
            _ => Err(Conflict),
        }
    }

    /// Applies the rules until nothing more follows. After a conflict, calling this again continues with the squares
    /// that are still pending.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some((cell, direction)) = self.lines.pop() {
            self.join(cell, direction, Antecedent::Given)?;
            self.line_ends.extend([cell, self.known.step(cell, direction)]);
        }
        while let Some(cell) = self.line_ends.pop() {
            if self.known.is_short(cell) {
                self.bar_closing([cell, self.far_end[cell.index()]])?;
            }
        }
        self.propagate_until(usize::MAX)
    }

    /// Applies the rules to the pending squares, but stops soon after the trail has grown to `length`.
    fn propagate_until(&mut self, length: usize) -> Result<(), Conflict> {
        while self.trail.len() < length
            && let Some(cell) = match self.rules.order {
                Order::DepthFirst => self.pending.pop_back(),
                Order::BreadthFirst => self.pending.pop_front(),
            }
        {
            while let Some(direction) = self.known.unused(cell).next() {
                match self.spare(cell) {
                    _ if !self.known.is_short(cell) => self.lose(cell, direction, Antecedent::Square)?,
                    0 if self.rules.two_neighbours => self.take(cell, direction, Antecedent::Square)?,
                    ..0 if self.rules.cul_de_sac => return Err(Conflict),
                    _ => break,
                }
            }
            if !self.rules.cul_de_sac && self.spare(cell) < 0 && self.known.unused(cell).size() == 0 {
                return Err(Conflict);
            }
        }
        Ok(())
    }

    fn take(&mut self, cell: Cell, direction: Direction, why: Antecedent) -> Result<(), Conflict> {
        self.join(cell, direction, why).and_then(|ends| self.bar_closing(ends))
    }

    /// Marks an edge as used, and returns the two ends of the path that it now belongs to.
    #[inline(always)]
    fn join(&mut self, cell: Cell, direction: Direction, why: Antecedent) -> Result<[Cell; 2], Conflict> {
        let other = self.known.step(cell, direction);
        let [first, last] = [self.far_end[cell.index()], self.far_end[other.index()]];
        if !self.known.is_short(other) || (first == other && self.edges_missing > 1 && self.rules.early_closing) {
            return self.refuse(cell, direction, true, why);
        }
        self.known.toggle(cell, direction);
        self.edges_missing -= 1;
        self.record(Decision { cell, direction, used: true, why, undo: [first.0, last.0] }, other);
        (self.far_end[first.index()], self.far_end[last.index()]) = (last, first);
        Ok([first, last])
    }

    /// Applies the early-closing rule to the path with these two ends.
    #[inline(always)]
    fn bar_closing(&mut self, [first, last]: [Cell; 2]) -> Result<(), Conflict> {
        match self.known.unused(first).find(|&way| self.known.step(first, way) == last) {
            Some(way) if self.edges_missing > 1 && self.rules.early_closing => {
                self.lose(first, way, Antecedent::EarlyClosing)
            }
            _ => Ok(()),
        }
    }

    /// Rules out an edge.
    fn lose(&mut self, cell: Cell, direction: Direction, why: Antecedent) -> Result<(), Conflict> {
        let other = self.known.step(cell, direction);
        if self.rules.cul_de_sac && (self.spare(cell) <= 0 || self.spare(other) <= 0) {
            return self.refuse(cell, direction, false, why);
        }
        let face = self.faces.as_mut().map_or(Ok(0), |faces| faces.merge(cell, direction))?;
        self.known.toggle_existence(cell, direction);
        self.record(Decision { cell, direction, used: false, why, undo: [face, 0] }, other);
        Ok(())
    }

    fn refuse<T>(&mut self, cell: Cell, direction: Direction, used: bool, why: Antecedent) -> Result<T, Conflict> {
        self.refused = Some(Decision::new(cell, direction, used, why));
        Err(Conflict)
    }

    #[inline]
    fn record(&mut self, decision: Decision, other: Cell) {
        self.pending.push_back(decision.cell);
        self.pending.push_back(other);
        if !self.times.is_empty() {
            self.times[self.known.edge_index(decision.cell, decision.direction)] = self.trail.len() as u32;
        }
        self.trail.push(decision);
    }

    /// Undoes all but the first `keep` decisions. Also clears the queue of pending squares, so the caller must
    /// ensure that the first `keep` decisions were fully propagated.
    pub fn undo(&mut self, keep: usize) {
        self.pending.clear();
        for Decision { cell, direction, used, undo, .. } in self.trail.drain(keep..).rev() {
            let other = self.known.step(cell, direction);
            debug_assert!(
                self.known.used(cell).has(direction) == used && self.known.directions(cell).has(direction) == used
            );
            if used {
                debug_assert!(self.far_end[undo[0] as usize].0 == undo[1], "the path must be unchanged");
                self.known.toggle(cell, direction);
                self.edges_missing += 1;
                (self.far_end[undo[0] as usize], self.far_end[undo[1] as usize]) = (cell, other);
            } else {
                self.known.toggle_existence(cell, direction);
                self.faces.iter_mut().for_each(|faces| faces.split(undo[0]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::assorted;

    #[test]
    fn the_trail_undoes_exactly() {
        let (mut random, mut undone) = (Random::new(12), 0);
        for board in assorted(200, 8) {
            let [two_neighbours, cul_de_sac, early_closing, connectivity] = [(); 4].map(|()| random.coin());
            let rules = Rules { two_neighbours, cul_de_sac, early_closing, connectivity, order: Order::DepthFirst };
            let mut propagator = Propagator::new(&board, rules);
            let state = |p: &Propagator| (p.known.clone(), p.far_end.clone(), p.edges_missing, p.faces.clone());
            let mut states = vec![(0, state(&propagator))];
            while propagator.propagate().is_ok() {
                states.push((propagator.trail.len(), state(&propagator)));
                let known = &propagator.known;
                let open: Vec<_> = known.cells().flat_map(|at| known.unused(at).map(move |way| (at, way))).collect();
                if random.pick(&open).is_none_or(|(at, way)| propagator.suppose(at, way, random.coin()).is_err()) {
                    break;
                }
            }
            for (keep, before) in states.into_iter().rev() {
                propagator.undo(keep);
                assert!(state(&propagator) == before);
                undone += 1;
            }
        }
        assert!(undone > 500);
    }
}
