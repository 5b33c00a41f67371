//! Ejection chains, the basic move in repairing a board.
//!
//! A repair blocks or opens squares so that the board has a route. Each such change is an *edit*.
//!
//! The search works on a *draft*, a set of edges that is to become the route. If a square has degree 2 in the draft, it
//! will be open on the repaired board. If it has degree 0, it will be blocked. If it has degree 1, it is a *loose end*.
//! The draft's cost is the number of edits that it implies, where a loose end counts as half an edit.
//!
//! A chain removes loose ends. It starts at a loose end and toggles the edges of an alternating path (a path whose
//! edges are in turn inside and outside the draft). The degrees of the path's first and last squares change by one
//! each, and all other degrees stay the same. There are two cases:
//!
//! - The last square was also a loose end. Both loose ends are now gone, and the chain is complete.
//! - The last square had degree 0 or 2, and is now a loose end. The chain continues from that square with another path,
//!   which changes the square's degree again. In all, the degree goes from 0 to 2 or from 2 to 0. So the square
//!   switches between blocked and open, which either makes an edit or undoes an earlier edit.

use super::draft::{Draft, EDIT};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

/// The limits on one chain.
#[derive(Clone, Copy)]
pub struct ChainLimits {
    /// The highest cost that the draft may have after the chain.
    pub ceiling: i64,
    /// The most squares that the search for one alternating path may visit.
    pub reach: usize,
}

/// A square that is to gain an edge, or to lose one.
#[derive(Clone, Copy)]
pub struct ChainEnd {
    pub cell: Cell,
    pub gains: bool,
}

impl Draft {
    /// Changes the degree of `cell` from 0 to 2 or from 2 to 0, and uses chains to remove the loose ends that result.
    /// Returns whether this succeeded within `limits`. On failure, the caller must undo the changes.
    pub fn switch(&mut self, cell: Cell, limits: ChainLimits, meter: &mut Meter) -> Result<bool, Stop> {
        let end = ChainEnd { cell, gains: self.degree(cell) == 0 };
        // Each chain changes the square's degree by one, so up to two chains are needed. If the switch undoes an edit
        // of this square, each of the two changes of degree saves half an edit. The first chain may then exceed the
        // ceiling by half an edit, because that much will still be saved afterwards.
        let still_to_save = if self.is_edited(cell) { self.price(cell).abs() } else { 0 };
        let closed = self.follow(end, ChainLimits { ceiling: limits.ceiling + still_to_save, ..limits }, meter)?;
        let done = closed && (self.degree(cell) != 1 || self.follow(end, limits, meter)?);
        self.release();
        Ok(done && self.cost <= limits.ceiling)
    }

    /// Removes the loose ends among `ends`. Returns whether that succeeded within `limits`; if not, the caller must
    /// undo the changes.
    pub fn mend(&mut self, mut ends: Vec<Cell>, limits: ChainLimits, meter: &mut Meter) -> Result<bool, Stop> {
        let mut mended = true;
        while mended && let Some(cell) = self.random.take(&mut ends) {
            if self.degree(cell) == 1 {
                // The loose end can either gain an edge or lose its edge. With probability 3/4, first try the choice
                // that needs no edit. That choice is to gain an edge if the square is open on the original board, and
                // otherwise to lose the edge.
                let gains = self.droppable(cell).size() == 0 || self.is_wanted(cell) == (self.random.below(4) > 0);
                let before = self.journal.len();
                mended = self.follow(ChainEnd { cell, gains }, limits, meter)?
                    || self.journal.len() == before && self.follow(ChainEnd { cell, gains: !gains }, limits, meter)?;
            }
        }
        self.release();
        Ok(mended && self.cost <= limits.ceiling)
    }

    /// Follows one chain of alternating paths, starting at `from`. Returns whether the chain was completed by reaching
    /// another loose end.
    fn follow(&mut self, mut from: ChainEnd, limits: ChainLimits, meter: &mut Meter) -> Result<bool, Stop> {
        for link in 0..Config::LONGEST_CHAIN {
            self.settle(from.cell);
            let Some(end) = self.best_end(from, limits, meter)? else { break };
            self.toggle_path(end.cell);
            if self.degree(end.cell) != 1 {
                return Ok(true);
            }
            // A chain of many paths is worthwhile only in a corridor, where the search for each path visits few
            // squares. If a search visits `limits.reach` squares, the chain is probably in an open area. So if the
            // chain is already long, it is abandoned.
            let is_wandering = link >= Config::SHORT_CHAIN && self.forest.visited() >= limits.reach;
            if is_wandering || self.cost > limits.ceiling + EDIT * Config::CHAIN_OVERDRAFT {
                break;
            }
            from = end;
        }
        Ok(false)
    }

    /// Searches for an alternating path that starts at `from`, and returns the path's last square. The path itself is
    /// stored in `self.forest`. The search stops at the first loose end that can be removed without exceeding the cost
    /// ceiling. If it finds no such loose end, it returns the visited square at which ending the path costs least.
    fn best_end(&mut self, from: ChainEnd, limits: ChainLimits, meter: &mut Meter) -> Result<Option<ChainEnd>, Stop> {
        let change =
            |draft: &Self, end: ChainEnd| if end.gains { draft.price(end.cell) } else { -draft.price(end.cell) };
        let spare = limits.ceiling - self.cost - change(self, from);
        // The search normally prefers a square where the chain would start to undo an edit, since that lowers the cost.
        // But some edits are unavoidable. Every chain would head for such an edit, and then fail. So with probability
        // 1/4, the search gives no credit for undoing an edit. Ties between squares are broken at random.
        let (span, takes_back) = (self.heavy_tailed(8, limits.reach), self.random.below(4) > 0);
        let favourite = self.random.below(span);
        let mut best: Option<((i64, usize), ChainEnd)> = None;
        self.forest.plant(&[from.cell]);
        while let Some(end) = self.next_end(from, limits.reach) {
            meter.spend(2)?;
            let (degree, change) = (self.degree(end.cell), change(self, end));
            let score = match degree {
                _ if end.cell == from.cell => continue,
                1 if change < 0 || change <= spare => return Ok(Some(end)),
                1 => change - 1,
                2 if end.gains => continue,
                _ if self.is_held(end.cell) => continue,
                _ if takes_back => EDIT * change,
                _ => EDIT * change.max(1),
            };
            let rank = (score, self.forest.visited().abs_diff(favourite));
            if best.is_none_or(|(known, _)| rank < known) {
                best = Some((rank, end));
            }
        }
        Ok(best.map(|(_, end)| end))
    }

    /// Advances the breadth-first search in `self.forest`, which must have been started at `from`. Returns the next
    /// square that can be reached from there by an alternating path.
    #[inline]
    pub fn next_end(&mut self, from: ChainEnd, reach: usize) -> Option<ChainEnd> {
        let node = self.forest.visit().filter(|_| self.forest.visited() <= reach)?;
        let end = ChainEnd { cell: node, gains: from.gains != (node.colour_index() == from.cell.colour_index()) };
        let onward = if end.gains { self.droppable(end.cell) } else { self.cover.unused(end.cell) };
        self.forest.grow(&self.cover, node, onward);
        Some(end)
    }

    /// Returns a random size. The size starts at `least`, and doubles for as long as a coin shows heads, up to `most`.
    /// A size that is twice as large is half as likely. So if these sizes are used as search limits, each size gets
    /// about the same total time.
    pub fn heavy_tailed(&mut self, least: usize, most: usize) -> usize {
        let mut size = least;
        while size < most && self.random.coin() {
            size *= 2;
        }
        size.min(most)
    }
}
