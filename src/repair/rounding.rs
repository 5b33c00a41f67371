//! Rounds a maximum flow to a set of disjoint loops. The loops are the first *draft* in repairing a board, that is, the
//! first set of edges from which the repaired board's circuit or tour is developed.
//!
//! The flow selects as many edges as possible with degree at most 2 at every square. It may leave *loose ends*, which
//! are squares of degree 1. Loose ends are cancelled in pairs by ejection chains (sequences of alternating paths). A
//! chain may block or open squares on its way, and each such change costs one *edit*.

use super::chain::{ChainEnd, ChainLimits};
use super::draft::{Draft, EDIT};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl Draft {
    /// Removes all the loose ends. Pairs that are close together and need few edits are cancelled first.
    pub fn tie_up(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut loose: Vec<Cell> = self.cover.cells().filter(|&cell| self.degree(cell) == 1).collect();
        let pass = Config::TYING_STEPS + Config::TYING_PER_SQUARE * self.cover.len() as u64;
        for allowance in Config::TYING_ALLOWANCES {
            let (until, whole) = (meter.steps() + pass, 4 * self.cover.len().max(Config::FIRST_REACH));
            let reaches = std::iter::successors(Some(Config::FIRST_REACH), |reach| Some(4 * reach));
            for reach in reaches.take_while(|&reach| reach < whole).collect::<Vec<_>>().repeat(Config::TYING_ROUNDS) {
                self.random.shuffle(&mut loose);
                for &end in &loose {
                    let limits = ChainLimits { ceiling: self.cost + EDIT * allowance, reach };
                    if meter.steps() < until && !self.mend(vec![end], limits, meter)? {
                        self.undo(0);
                    }
                    self.journal.clear();
                }
                loose.retain(|&cell| self.degree(cell) == 1);
            }
        }
        for mut end in loose {
            while self.degree(end) == 1 {
                let onward = self.cover.around(end).map(|(cell, way)| self.cover.step(cell, way));
                let guide: Vec<Cell> = [end].into_iter().chain(onward).collect();
                (1..).zip(&guide).for_each(|(label, cell)| self.labels[cell.index()] = label);
                let moved = self.lead_along(end, meter);
                guide.iter().for_each(|cell| self.labels[cell.index()] = 0);
                self.journal.clear();
                end = moved?;
                meter.spend(2 * guide.len())?;
            }
        }
        Ok(())
    }

    /// Some squares must stay open. If such a square has no edge, this method tries to add it to a loop by ejection
    /// chains.
    pub fn take_in_required(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut missed: Vec<Cell> = self.cover.cells().filter(|&cell| self.is_missed(cell)).collect();
        for round in 0..Config::MOST_JOINING_TRIES {
            for &cell in &missed {
                // In the first rounds, adding the square may cost one other edit, which is needed to balance the
                // colours. Later rounds allow more edits.
                let ceiling = self.cost + EDIT * (self.price(cell) + 1 + round as i64 / 2);
                let reach = self.heavy_tailed(Config::IMPROVING_REACH, self.cover.len());
                if self.is_missed(cell) && !self.switch(cell, ChainLimits { ceiling, reach }, meter)? {
                    self.undo(0);
                }
                self.journal.clear();
            }
            missed.retain(|&cell| self.is_missed(cell));
        }
        Ok(())
    }

    /// The fallback for a loose end that no chain could remove. The loose end is one end of a path in the draft, and
    /// the caller must have numbered that path's squares in `labels`. Alternating paths then move the loose end towards
    /// the path's other end. If no alternating path brings the loose end closer, its square is dropped from the draft,
    /// so progress is guaranteed.
    ///
    /// The method stops when it meets another loose end, or when it has dropped so many squares in a row that the
    /// numbering should be renewed. It returns the square that it has reached.
    fn lead_along(&mut self, mut cell: Cell, meter: &mut Meter) -> Result<Cell, Stop> {
        let (mut passed, mut given_up) = (1, 0);
        while given_up < Config::SHORT_CHAIN && self.degree(cell) == 1 {
            let (from, mut best) = (ChainEnd { cell, gains: true }, None);
            self.forest.plant(&[cell]);
            while let Some(end) =
                self.next_end(from, if best.is_some() { Config::FIRST_REACH } else { Config::LEADING_REACH })
            {
                if self.degree(end.cell) == 1 && end.cell != cell {
                    best = Some(end.cell);
                    break;
                }
                if !end.gains && end.cell != cell && self.labels[end.cell.index()] > passed {
                    (passed, best) = (self.labels[end.cell.index()], Some(end.cell));
                }
            }
            if let Some(end) = best {
                self.toggle_path(end);
                (cell, given_up) = (end, 0);
            } else {
                let direction = self.cover.used(cell).first();
                self.toggle(cell, direction);
                (cell, given_up) = (self.cover.step(cell, direction), given_up + 1);
            }
            self.journal.clear();
            meter.spend(2 * self.forest.visited())?;
        }
        Ok(cell)
    }
}
