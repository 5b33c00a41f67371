//! Local search for the loops that no swap can merge.
//!
//! An edge out of such a loop is brought into the cover along a short alternating cycle, and the
//! pieces are merged. The change is kept if it leaves at most one short loop, which is then the
//! next to be worked on. This proves nothing when it fails, but it nearly always succeeds, and it
//! never looks at more than the loop's surroundings.

use super::cover::{Cell, Cover};
use super::flow::Flow;
use super::loops::Loop;
use super::merge::Merger;
use super::meter::{Meter, Stop};
use crate::board::Board;
use crate::random::Random;

/// Loops up to this long, or twice the one being worked on, are noticed by walking round them.
/// Longer ones are left to the next pass over the board, where they nearly always merge.
const SHORT_LOOP: usize = 128;
/// For one loop: the most edges tried, the steps allowed, and the squares that one cycle may search.
const MOST_TRIES: usize = 40;
const EFFORT: usize = 20_000;
const REACH: usize = 2000;
/// How many passes may fail to lower the number of loops.
const MOST_SETBACKS: usize = 2;

/// A cover with the tools to make it one loop.
pub struct Joiner<'a> {
    pub board: &'a Board,
    pub flow: Flow,
    merger: Merger,
    random: Random,
}

impl<'a> Joiner<'a> {
    /// The cover of `flow` is complete.
    pub fn new(board: &'a Board, flow: Flow) -> Self {
        Self { board, merger: Merger::new(&flow.cover), flow, random: Random::new(0) }
    }

    pub fn cover(&self) -> &Cover {
        &self.flow.cover
    }

    /// Merges and searches while that pays. Returns the loops left, but for the longest.
    pub fn join(&mut self, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        let mut loops = self.merge_all(meter)?;
        let (mut fewest, mut setbacks) = (loops.len(), 0);
        while !loops.is_empty() && setbacks < MOST_SETBACKS {
            let mut freed = false;
            for stuck in &loops {
                freed |= self.free(stuck.cell, stuck.length, EFFORT, meter)?;
            }
            loops = self.merge_all(meter)?;
            if loops.len() >= fewest {
                setbacks += if freed { 1 } else { MOST_SETBACKS };
            }
            fewest = fewest.min(loops.len());
        }
        Ok(loops)
    }

    pub fn merge_all(&mut self, meter: &mut Meter) -> Result<Vec<Loop>, Stop> {
        self.flow.journal.clear();
        self.merger.merge_all(&mut self.flow.cover, meter)
    }

    /// Merges the loops of up to about `length` squares that pass through `seeds`, or that the
    /// journal has touched since entry `since`. Returns those that are left.
    pub fn merge_changes(
        &mut self,
        since: usize,
        mut seeds: Vec<Cell>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Loop>, Stop> {
        let changed = self.flow.journal[since..].iter();
        seeds.extend(changed.flat_map(|&(cell, direction)| [cell, self.flow.cover.step(cell, direction)]));
        let short = (2 * length + SHORT_LOOP).min(self.board.open_count() / 2);
        self.merger.merge_near(&mut self.flow, &seeds, short, meter)
    }

    /// Works on the loop through `cell`, and says whether no short loop is left there.
    pub fn free(&mut self, mut cell: Cell, length: usize, effort: usize, meter: &mut Meter) -> Result<bool, Stop> {
        self.flow.journal.clear();
        // Work on an earlier loop may have joined this one already.
        let Some(stuck) = self.merge_changes(0, vec![cell], length, meter)?.pop() else { return Ok(true) };
        let mut exits = self.merger.survey(&self.flow.cover, stuck.cell).1;
        let allowance = meter.steps() + (effort + 4 * length) as u64;
        for _ in 0..MOST_TRIES {
            if meter.steps() > allowance {
                break;
            }
            let Some((from, direction)) = self.random.take(&mut exits) else { break };
            self.flow.journal.clear();
            if !self.flow.try_edge(from, direction, REACH, meter)? {
                continue;
            }
            match self.merge_changes(0, Vec::new(), length, meter)?[..] {
                [] => return Ok(true),
                [next] => {
                    cell = next.cell;
                    exits = self.merger.survey(&self.flow.cover, cell).1;
                    meter.spend(2 * next.length)?;
                }
                _ => self.flow.undo(0),
            }
        }
        Ok(false)
    }
}
