//! Failed-literal probing: assume that an edge is used, and propagate a limited number of consequences. If they lead to
//! a conflict, rule the edge out.

use fixedbitset::FixedBitSet;

use super::{Conflict, Propagator};
use crate::board::Direction;
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl Propagator {
    /// Probes the whole board once. Returns false if probing refutes the board. Propagation must already be at a fixed
    /// point.
    ///
    /// An edge is probed only if one of its squares has exactly two undecided edges, since other probes have few
    /// consequences. If the probe of edge e meets no conflict and implies that edge f is used, f is not probed. Every
    /// consequence of f is also a consequence of e, so probing f is unlikely to find a conflict.
    pub fn probe(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.probe_at(self.known.cells(), |_, _| {}, meter)
    }

    /// Like [`Self::probe`], but probes only the edges at `cells`. If the probe of an edge meets a conflict, calls
    /// `failed` on the edge and rules the edge out.
    pub fn probe_at(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        mut failed: impl FnMut(Cell, Direction),
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let mut is_harmless = FixedBitSet::with_capacity(2 * self.known.len());
        for cell in cells {
            let ways = self.known.unused(cell);
            for direction in ways.filter(|_| ways.size() == 2) {
                if is_harmless.contains(self.known.edge_index(cell, direction)) {
                    continue;
                }
                let before = self.trail.len();
                let result = self
                    .suppose(cell, direction, true)
                    .and_then(|()| self.propagate_until(before + Config::PROBE_DEPTH));
                let implied = self.trail[before..].iter().filter(|decision| decision.used && result.is_ok());
                is_harmless.extend(implied.map(|decision| self.known.edge_index(decision.cell, decision.direction)));
                meter.spend(Config::STEPS_PER_DECISION * (self.trail.len() - before))?;
                self.undo(before);
                if let Err(Conflict) = result {
                    failed(cell, direction);
                    if self.suppose(cell, direction, false).and_then(|()| self.propagate()).is_err() {
                        return Ok(false);
                    }
                    break;
                }
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Antecedent, Rules};
    use super::*;
    use crate::board::{Board, Edge};
    use crate::run::Options;
    use crate::testing::*;

    /// Propagates and probes `board`. Returns the propagator, and true if there was no conflict.
    fn probed(board: &Board) -> (Propagator, bool) {
        let mut propagator = Propagator::new(board, Rules::TRACEABLE);
        let is_consistent =
            propagator.propagate().is_ok() && propagator.probe(&mut Options::default().meter()).unwrap();
        (propagator, is_consistent)
    }

    #[test]
    fn what_it_decides_holds_for_every_circuit_and_follows_from_its_grounds() {
        let (mut failed_probes, mut conflicts) = (0, 0);
        for board in assorted(400, 6)
            .chain(subtle(100, 6, 7))
            .chain((0..100).map(|seed| generate(UNIQUE, 7, 8, seed)))
            .filter(has_cover)
        {
            let ((propagator, is_consistent), circuits) = (probed(&board), brute::circuits(&board, usize::MAX));
            if !is_consistent {
                assert!(
                    circuits.is_empty() && contradicts(&board, &propagator.grounds(&board, [], true), None),
                    "{board:?}"
                );
                conflicts += 1;
                continue;
            }
            for decision in propagator.trail() {
                let edge = Edge::new(propagator.known().square(decision.cell), decision.direction);
                let [a, b] = edge.ends().map(|end| (end.x.into(), end.y.into()));
                assert!(
                    circuits.iter().all(|circuit| circuit.contains(&brute::pair(a, b)) == decision.used),
                    "{board:?}"
                );
                if decision.why != Antecedent::Square {
                    assert!(contradicts(
                        &board,
                        &probed(&board).0.grounds(&board, [edge], false),
                        Some((edge, !decision.used))
                    ));
                }
                failed_probes += usize::from(decision.why == Antecedent::Supposed);
            }
        }
        assert!(failed_probes > 100 && conflicts > 20, "{failed_probes} {conflicts}");
    }
}
