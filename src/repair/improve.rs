//! Local search that reduces the number of *edits* in the repair of a board. The search works on a *draft*, a set of
//! edges that forms a single loop and is to be the repaired board's circuit or tour. The edits are the open squares
//! that the draft misses, and the blocked squares that it enters.
//!
//! A move either undoes an edit or makes a new edit near an existing edit. It then restores the degree constraints by
//! toggling alternating paths. The move is kept if the draft is a single loop again and its cost has not risen. So
//! edits drift about the board until two of them cancel.

use super::chain::ChainLimits;
use super::draft::Draft;
use crate::board::Direction;
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl Draft {
    /// Makes moves until the work reaches `until` steps or there are at most `goal` edits.
    pub fn improve(&mut self, goal: usize, until: u64, meter: &mut Meter) -> Result<(), Stop> {
        let mut edited: Vec<Cell> = Vec::new();
        while meter.steps() < until && self.edits().is_none_or(|edits| edits > goal) {
            if edited.is_empty() {
                // If the draft misses squares that must stay open, it is not a valid repair. In that case moves are
                // tried only at those squares.
                let is_due = if self.edits().is_none() { Self::is_missed } else { Self::is_edited };
                edited.extend(self.cover.cells().filter(|&cell| is_due(self, cell)));
                meter.spend(self.cover.len() / 2)?;
            }
            let Some(first) = self.random.take(&mut edited) else { break };
            // Listing the edits needed a pass over the whole board. To amortise that pass, the moves at each edit may
            // use about (area / edits left in the list) steps.
            let (mut cell, done) = (first, meter.steps() + (self.cover.len() / (edited.len() + 1)) as u64);
            while self.is_edited(cell) {
                meter.spend(Config::STEPS_PER_MOVE)?;
                if !self.try_move(cell, meter)? {
                    self.undo(0);
                }
                let ends = self.journal.iter().flat_map(|&(at, way)| [at, self.cover.step(at, way)]);
                cell = ends.rev().find(|&end| self.is_edited(end)).unwrap_or(cell);
                self.journal.clear();
                if meter.steps() >= done {
                    break;
                }
            }
        }
        Ok(())
    }

    fn try_move(&mut self, mut cell: Cell, meter: &mut Meter) -> Result<bool, Stop> {
        let wanders = self.edits().is_some() && self.random.below(3) == 0;
        for _ in 0..if wanders { 1 + self.random.below(Config::EDIT_RADIUS) } else { 0 } {
            let direction = Direction::from_quarters(self.random.below(4));
            cell = if self.cover.directions(cell).has(direction) { self.cover.step(cell, direction) } else { cell };
        }
        let ceiling = self.cost;
        let reach = self.heavy_tailed(Config::IMPROVING_REACH, self.cover.len());
        if !self.switch(cell, ChainLimits { ceiling, reach }, meter)? {
            return Ok(false);
        }
        // A move may have split the draft into several loops. If the move lowers the cost, more effort is spent on
        // joining those loops again.
        let (joins, tries) = if self.cost < ceiling { (Config::MOST_JOINS, Config::JOINING_TRIES) } else { (1, 2) };
        for joins_left in (0..=joins).rev() {
            let recount = self.recount(0, meter)?;
            let Some(&short) = recount.short.last() else { return Ok(recount.gained == 0) };
            if recount.short.len() > joins_left || !self.join(short.cell, ceiling, tries, meter)? {
                break;
            }
        }
        Ok(false)
    }
}
