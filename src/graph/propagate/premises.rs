//! Reading the trail backward: which decisions each one rests on.
//!
//! Everything here expects all rules but connectivity, and no dead end.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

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

    /// Gives `visit` the decided edges from which `decision` follows. It is the next to be made.
    pub fn premises(&self, decision: Decision, mut visit: impl FnMut(Cell, Direction)) {
        let cell = decision.cell;
        match decision.why {
            Why::Supposed => {}
            Why::Square if decision.used => {
                self.initial.ways(cell).without(self.known.ways(cell)).for_each(|way| visit(cell, way))
            }
            Why::Square => self.known.used(cell).for_each(|way| visit(cell, way)),
            // With this edge the path's two ends would be full, and nothing else leads out of its squares.
            Why::EarlyClosing => {
                let squares: FxHashSet<Cell> = self.path_from(cell).collect();
                for at in self.path_from(cell) {
                    // The two ends, and any square that has yet to lose its other edges.
                    self.known.used(at).filter(|_| self.known.unused(at).0 != 0).for_each(|way| visit(at, way));
                    let lost = self.initial.ways(at).without(self.known.ways(at));
                    lost.filter(|&way| !squares.contains(&self.known.step(at, way))).for_each(|way| visit(at, way));
                }
            }
        }
    }

    /// The cells of a path, from one of its ends.
    fn path_from(&self, end: Cell) -> impl Iterator<Item = Cell> + '_ {
        let onward = |&(at, back): &(Cell, Ways)| match self.known.used(at).without(back).next() {
            Some(way) => Some((self.known.step(at, way), Ways::only(way.opposite()))),
            None => self.detours.get(&at).map(|&beyond| (beyond, Ways(0))),
        };
        std::iter::successors(Some((end, Ways(0))), onward).map(|(at, _)| at)
    }

    /// After a conflict, two decisions about one edge that are opposite and both follow.
    pub fn clash(&self) -> Option<[Decision; 2]> {
        let refused @ Decision { cell, direction, used, .. } = self.refused?;
        let ends = [(cell, direction), (self.known.step(cell, direction), direction.opposite())];
        let forbids = |&(end, _): &(Cell, Direction)| {
            if used { !self.known.is_short(end) } else { self.known.ways(end).size() <= 2 }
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
        let (mut window, mut lemmas) = (Vec::new(), Vec::new());
        let mut due: Vec<Decision> = self.clash().into_iter().flatten().filter(|_| with_conflict).collect();
        // Where the probe that is being traced begins on the trail.
        let mut probe = None;
        loop {
            for decision in due.drain(..) {
                self.premises(decision, |cell, way| wanted.insert(self.known.edge_index(cell, way)));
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
