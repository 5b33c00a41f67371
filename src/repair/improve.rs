//! Local search that reduces the number of edits in the repair of a board. An *edit* blocks or opens one square.
//!
//! The search works on a *draft*: a single loop that is to be the route of the repaired board. The repair blocks each
//! open square that the draft misses, and opens each blocked square that the draft enters. The draft's cost is
//! proportional to the number of these edits.
//!
//! A move of the search picks an edited square, or a square near an edited square. It adds that square to the draft, or
//! removes it from the draft. The change leaves some other squares with degree 1. The move then toggles the edges of
//! alternating paths until every square has degree 0 or 2 again. This can make or undo edits elsewhere.
//!
//! The move is kept if the draft is still a single loop and its cost has not risen. A move that leaves the cost
//! unchanged can shift an edit to another square. In this way edits drift about the board, until two of them can be
//! undone together.

use super::chain::ChainLimits;
use super::draft::Draft;
use crate::board::Direction;
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl Draft {
    /// Makes moves until `meter.steps()` reaches `until`, or until the draft has at most `goal` edits.
    pub fn improve(&mut self, goal: usize, until: u64, meter: &mut Meter) -> Result<(), Stop> {
        let mut edited: Vec<Cell> = Vec::new();
        while meter.steps() < until && self.edits().is_none_or(|edits| edits > goal) {
            if edited.is_empty() {
                // Some squares are not allowed to be blocked. While the draft misses any of them, moves are tried only
                // at those missed squares.
                let is_due = if self.edits().is_none() { Self::is_missed } else { Self::is_edited };
                edited.extend(self.cover.cells().filter(|&cell| is_due(self, cell)));
                meter.spend(self.cover.len() / 2)?;
            }
            let Some(first) = self.random.take(&mut edited) else { break };
            // Building the list `edited` took a pass over the whole board. To amortise that cost, the search spends
            // about (area of the board) / (length of the list) units of work on each listed square.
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
        // If the move has split the draft into several loops, try to join them again. Try harder if the move has
        // lowered the cost.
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
