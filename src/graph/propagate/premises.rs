//! Conflict analysis for the propagator: reading the trail backward to find the premises of each decision.
//!
//! Here a *decision* is any entry of the trail, whether assumed or implied. It says that one edge is used or is ruled
//! out. Its *premises* are the earlier decisions that imply it, and each premise is given as the index of its edge. A
//! *time* is a position on the trail.
//!
//! One kind of decision is called an *early closing*. It rules out the edge between the two ends of a path of used
//! edges, because that edge would close the path into a subtour.
//!
//! Two kinds of conflict cannot be analysed here:
//! - Ruling out an edge has disconnected the board.
//! - A square has too few edges even before any decision is made.

use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::{Antecedent, Decision, Propagator};
use crate::argument::{CutLemma, Lemma, Refutation};
use crate::board::{Board, Direction, Edge, Region};
use crate::graph::{Cell, Directions};

impl Propagator {
    /// Takes back the last decision and returns it.
    pub fn pop(&mut self) -> Option<Decision> {
        let last = *self.trail.last()?;
        self.undo(self.trail.len() - 1);
        Some(last)
    }

    /// Starts recording the time at which each edge is decided. Other methods can then look at the edges as they were
    /// at an earlier time.
    pub fn keep_times(&mut self) {
        self.times = vec![0; 2 * self.known.len()];
        for (time, decision) in (0..).zip(&self.trail) {
            self.times[self.known.edge_index(decision.cell, decision.direction)] = time;
        }
    }

    /// The edges of `cell` that were decided before `time`: the used edges if `used` is true, and otherwise the
    /// ruled-out edges.
    #[inline]
    pub fn decided_at(&self, cell: Cell, used: bool, time: usize) -> Directions {
        let now = if used {
            self.known.used(cell)
        } else {
            self.initial.directions(cell).without(self.known.directions(cell))
        };
        let is_later =
            |&way: &Direction| time < self.trail.len() && self.times[self.known.edge_index(cell, way)] as usize >= time;
        now.filter(is_later).fold(now, |ways, way| ways.without(Directions::only(way)))
    }

    /// Walks the path of used edges that starts at `end`, as the path was at `time`. Yields each cell with the
    /// direction of the step into that cell. The direction is `None` for the first cell.
    ///
    /// [`Propagator::add_detour`] declares that two cells are joined by a path outside the graph. The walk jumps
    /// straight from one of these cells to the other, and yields `None` as the direction of the jump.
    pub fn path_from(&self, end: Cell, time: usize) -> impl Iterator<Item = (Cell, Option<Direction>)> + '_ {
        let onward = move |&(at, came_by): &(Cell, Option<Direction>)| {
            let back = came_by.map_or(Directions(0), |way| Directions::only(way.opposite()));
            match self.decided_at(at, true, time).without(back).next() {
                Some(way) => Some((self.known.step(at, way), Some(way))),
                None if came_by.is_some() || at == end => self.detours.get(&at).map(|&beyond| (beyond, None)),
                None => None,
            }
        };
        std::iter::successors(Some((end, None)), onward)
    }

    /// Appends to `edges` the premises of a decision that was made at `time`.
    pub fn premises(&self, Decision { cell, used, why, .. }: Decision, time: usize, edges: &mut Vec<usize>) {
        match why {
            Antecedent::Supposed | Antecedent::Given => {}
            Antecedent::Square => {
                edges.extend(self.decided_at(cell, !used, time).map(|way| self.known.edge_index(cell, way)))
            }
            Antecedent::EarlyClosing => {
                edges.extend(
                    self.path_from(cell, time).filter_map(|(at, way)| Some(self.known.edge_index(at, way?.opposite()))),
                );
            }
        }
    }

    /// Appends to `edges` the premises of a decision that is about to be made.
    ///
    /// The result differs from that of [`Propagator::premises`] only for an early closing. Let R be the set of the
    /// path's squares. The *cut lemma* of R says that the route must use an edge that leaves R. This method picks
    /// premises which show that closing the path would violate that lemma. These premises include every ruled-out edge
    /// that leaves R, and usually omit most edges of the path.
    pub fn weakest_premises(&mut self, decision: Decision, edges: &mut Vec<usize>) {
        let (known, now) = (&self.known, self.trail.len());
        if decision.why != Antecedent::EarlyClosing {
            return self.premises(decision, now, edges);
        }
        let path: Vec<Cell> = self.path_from(decision.cell, now).map(|(at, _)| at).collect();
        self.on_path.grow(known.len());
        path.iter().for_each(|at| self.on_path.insert(at.index()));
        for &at in &path {
            // If the path were closed, this square would have two used edges, so its undecided edges would be unusable.
            // That argument needs the square's used edges as premises.
            if known.unused(at).0 != 0 {
                edges.extend(known.used(at).map(|way| known.edge_index(at, way)));
            }
            let exits =
                self.decided_at(at, false, now).filter(|&way| !self.on_path.contains(known.step(at, way).index()));
            edges.extend(exits.map(|way| known.edge_index(at, way)));
        }
        path.iter().for_each(|at| self.on_path.remove(at.index()));
    }

    /// Finds the decisions about `edges`, their premises, the premises of those premises, and so on. Returns the times
    /// of all these decisions in increasing order. If a decision was made before `since`, it is listed, but its
    /// premises are not followed. `more(time, edges)` lets the caller append further premises for the decision at
    /// `time`.
    pub fn slice(&self, mut edges: Vec<usize>, since: usize, more: impl Fn(usize, &mut Vec<usize>)) -> Vec<usize> {
        let (mut times, mut waiting) = (Vec::new(), BinaryHeap::new());
        loop {
            waiting.extend(edges.drain(..).map(|edge| self.times[edge] as usize));
            let Some(time) = waiting.pop() else { break };
            if times.last() != Some(&time) {
                times.push(time);
                if time >= since {
                    self.premises(self.trail[time], time, &mut edges);
                    more(time, &mut edges);
                }
            }
        }
        times.reverse();
        times
    }

    /// Returns the opposite of the decision `wanted`, if `wanted` would directly violate a degree constraint or close a
    /// subtour. The caller must ensure that the edge of `wanted` is undecided.
    pub fn objection(&self, wanted: Decision) -> Option<Decision> {
        let Decision { cell, direction, used, .. } = wanted;
        let other = self.known.step(cell, direction);
        let objects =
            |&(end, _): &(Cell, Direction)| if used { !self.known.is_short(end) } else { self.spare(end) <= 0 };
        match [(cell, direction), (other, direction.opposite())].into_iter().find(objects) {
            Some((end, way)) => Some(Decision::new(end, way, !used, Antecedent::Square)),
            None => (used && self.far_end[cell.index()] == other)
                .then(|| Decision::new(cell, direction, false, Antecedent::EarlyClosing)),
        }
    }

    /// After a conflict, returns two decisions that both follow from the trail: that some edge is used, and that the
    /// same edge is ruled out.
    pub fn clash(&self) -> Option<[Decision; 2]> {
        self.refused.and_then(|refused| Some([refused, self.objection(refused)?]))
    }

    /// Finds degree constraints and cut lemmas that together imply the decisions about `edges`. If `with_conflict` is
    /// true, the constraints and lemmas also imply the latest conflict. The result's `window` is the set of squares
    /// whose degree constraints are needed.
    ///
    /// A *probe* assumes that an edge is used, and fails if that leads to a conflict. After a failed probe,
    /// [`Propagator::probe`] rules the edge out. The trail stores this decision as `Supposed`, without its premises.
    /// This method unwinds the trail, and repeats a failed probe whenever it needs those premises. The caller must
    /// ensure that every `Supposed` decision on the trail comes from a failed probe.
    pub fn grounds(mut self, board: &Board, edges: impl IntoIterator<Item = Edge>, with_conflict: bool) -> Refutation {
        let mut wanted = FixedBitSet::with_capacity(2 * self.known.len());
        wanted.extend(edges.into_iter().map(|edge| self.known.edge_index(self.known.cell(edge.first), edge.direction)));
        let (mut window, mut lemmas, mut premises) = (Vec::new(), Vec::new(), Vec::new());
        let mut due: Vec<Decision> = self.clash().into_iter().flatten().filter(|_| with_conflict).collect();
        // While a repeated probe is being analysed, this is the position on the trail where the probe begins.
        let mut probe = None;
        loop {
            for decision in due.drain(..) {
                self.weakest_premises(decision, &mut premises);
                wanted.extend(premises.drain(..));
                window.push(self.known.square(decision.cell));
                if decision.why == Antecedent::EarlyClosing {
                    let path = || self.path_from(decision.cell, self.trail.len()).map(|(cell, _)| cell);
                    let undecided = path().filter(|&cell| self.known.unused(cell).0 != 0);
                    window.extend(undecided.map(|cell| self.known.square(cell)));
                    lemmas.push(Lemma::Cut(CutLemma::new(board, path().map(|cell| self.known.square(cell)).collect())));
                }
            }
            let Some(last) = self.pop() else { break };
            let edge = self.known.edge_index(last.cell, last.direction);
            if probe.take_if(|&mut first| first == self.trail.len()).is_none() && wanted.contains(edge) {
                if last.why == Antecedent::Supposed {
                    probe = Some(self.trail.len());
                    let result = self.suppose(last.cell, last.direction, !last.used).and_then(|()| self.propagate());
                    debug_assert!(result.is_err(), "a failed probe must fail again when repeated");
                    due.extend(self.clash().into_iter().flatten());
                } else {
                    due.push(last);
                }
            }
            wanted.remove(edge);
        }
        Refutation { window: window.into_iter().collect::<Region>(), lemmas }
    }
}
