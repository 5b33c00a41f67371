//! The first stage of repairing a board: turns a maximum flow into a set of disjoint loops.
//!
//! A repair gives the board a route by *edits*, each of which blocks or opens one square. The repair works on a
//! *draft*, a set of edges that is to become the route. A square of degree 2 in the draft will be open, and a square of
//! degree 0 will be blocked.
//!
//! The draft starts as a maximum flow: as many edges as possible, with degree at most 2 at every square. The flow may
//! leave *loose ends*, which are squares of degree 1.
//!
//! The edges of an *alternating path* are alternately in the draft and not in it. Toggling these edges changes the
//! degrees of the path's first and last squares, and of no others. This can move a loose end from the first square to
//! the last. An *ejection chain* is a sequence of such moves. The chain finishes when the loose end reaches another
//! loose end, and both vanish. A chain can also make edits, by changing a square's degree from 0 to 2 or from 2 to 0.

use super::chain::{ChainEnd, ChainLimits};
use super::draft::{Draft, EDIT};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl Draft {
    /// Removes all the loose ends. Short chains with few edits are tried first.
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

    /// Finds the squares that must stay open but have degree 0, and tries to add each of them to a loop.
    pub fn take_in_required(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut missed: Vec<Cell> = self.cover.cells().filter(|&cell| self.is_missed(cell)).collect();
        for round in 0..Config::MOST_JOINING_TRIES {
            for &cell in &missed {
                // In the chessboard colouring, a loop has equally many white and black squares. So adding one square
                // usually needs an edit elsewhere to restore the balance. The first two rounds allow one edit, and
                // later rounds allow more.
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

    /// Moves the loose end `cell` towards another loose end. This is the fallback if no chain could remove it. In the
    /// draft, `cell` is one end of a path P. The caller must have numbered the squares of P as 1, 2, 3, … in `labels`,
    /// starting at `cell`.
    ///
    /// The method repeatedly moves the loose end further along P, by toggling an alternating path that leads to a
    /// square with a higher number. If no such alternating path is found, the method removes the loose end's only edge.
    /// This always works, and moves the loose end to a neighbouring square.
    ///
    /// The method stops when the loose end meets another loose end, and both vanish. It also stops after removing
    /// several edges in a row, so that the caller can number the path afresh. It returns the last square that it
    /// reached.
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
