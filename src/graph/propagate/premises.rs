//! Reading the trail backward: which decisions each one rests on.
//!
//! Everything here expects all rules but connectivity, and no square short of edges from the start.

use fixedbitset::FixedBitSet;

use super::{Decision, Propagator, Why};
use crate::argument::{Leaves, Lemma, Refutation};
use crate::board::{Board, Direction, Edge, Region};
use crate::graph::{Cell, Ways};

impl Propagator {
    /// Takes back the last decision and returns it.
    pub fn pop(&mut self) -> Option<Decision> {
        let last = *self.trail.last()?;
        self.undo(self.trail.len() - 1);
        Some(last)
    }

    /// Adds to `edges` the indices of those from which `decision` follows. It is the next to be made.
    pub fn premises(&mut self, decision: Decision, edges: &mut Vec<usize>) {
        let (cell, known) = (decision.cell, &self.known);
        let lost = |at| self.initial.ways(at).without(known.ways(at));
        match decision.why {
            Why::Supposed | Why::Given => {}
            Why::Square if decision.used => edges.extend(lost(cell).map(|way| known.edge_index(cell, way))),
            Why::Square => edges.extend(known.used(cell).map(|way| known.edge_index(cell, way))),
            // With this edge the path's two ends would be full, and nothing else leads out of its squares.
            Why::EarlyClosing => {
                let path: Vec<Cell> = self.path_from(cell).collect();
                self.on_path.grow(known.len());
                path.iter().for_each(|at| self.on_path.insert(at.index()));
                for &at in &path {
                    // The two ends, and any square that has yet to lose its other edges.
                    if known.unused(at).0 != 0 {
                        edges.extend(known.used(at).map(|way| known.edge_index(at, way)));
                    }
                    let exits = lost(at).filter(|&way| !self.on_path.contains(known.step(at, way).index()));
                    edges.extend(exits.map(|way| known.edge_index(at, way)));
                }
                path.iter().for_each(|at| self.on_path.remove(at.index()));
            }
        }
    }

    /// The cells of a path, from one of its ends.
    fn path_from(&self, end: Cell) -> impl Iterator<Item = Cell> + '_ {
        // `back` is `None` after a detour.
        let onward =
            |&(at, back): &(Cell, Option<Ways>)| match self.known.used(at).without(back.unwrap_or_default()).next() {
                Some(way) => Some((self.known.step(at, way), Some(Ways::only(way.opposite())))),
                None => back.and(self.detours.get(&at)).map(|&beyond| (beyond, None)),
            };
        std::iter::successors(Some((end, Some(Ways(0)))), onward).map(|(at, _)| at)
    }

    /// After a conflict, two decisions about one edge that are opposite and both follow.
    pub fn clash(&self) -> Option<[Decision; 2]> {
        let refused @ Decision { cell, direction, used, .. } = self.refused?;
        let ends = [(cell, direction), (self.known.step(cell, direction), direction.opposite())];
        let forbids = |&(end, _): &(Cell, Direction)| {
            if used { !self.known.is_short(end) } else { self.spare(end) <= 0 }
        };
        let (why, (cell, direction)) =
            ends.into_iter().find(forbids).map_or((Why::EarlyClosing, ends[0]), |end| (Why::Square, end));
        Some([refused, Decision { cell, direction, used: !used, why, ..refused }])
    }

    /// The squares and lemmas from which some decided `edges` follow, and the last conflict too if
    /// `with_conflict`. Only [`Propagator::probe`] has supposed anything.
    pub fn grounds(mut self, board: &Board, edges: impl IntoIterator<Item = Edge>, with_conflict: bool) -> Refutation {
        let mut wanted = FixedBitSet::with_capacity(2 * self.known.len());
        wanted.extend(edges.into_iter().map(|edge| self.known.edge_index(self.known.cell(edge.first), edge.direction)));
        let (mut window, mut lemmas, mut premises) = (Vec::new(), Vec::new(), Vec::new());
        let mut due: Vec<Decision> = self.clash().into_iter().flatten().filter(|_| with_conflict).collect();
        // Where the probe that is being traced begins on the trail.
        let mut probe = None;
        loop {
            for decision in due.drain(..) {
                self.premises(decision, &mut premises);
                wanted.extend(premises.drain(..));
                window.push(self.known.square(decision.cell));
                if decision.why == Why::EarlyClosing {
                    let undecided = self.path_from(decision.cell).filter(|&cell| self.known.unused(cell).0 != 0);
                    window.extend(undecided.map(|cell| self.known.square(cell)));
                    let path = self.path_from(decision.cell).map(|cell| self.known.square(cell));
                    lemmas.push(Lemma::Leaves(Leaves::new(board, path.collect())));
                }
            }
            let Some(last) = self.pop() else { break };
            let edge = self.known.edge_index(last.cell, last.direction);
            if probe.take_if(|&mut first| first == self.trail.len()).is_none() && wanted.contains(edge) {
                if last.why == Why::Supposed {
                    probe = Some(self.trail.len());
                    let result = self.suppose(last.cell, last.direction, !last.used).and_then(|()| self.propagate());
                    debug_assert!(result.is_err(), "a probe fails again as it did");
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
