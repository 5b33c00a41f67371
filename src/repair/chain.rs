//! Ejection chains, the basic move in repairing a board.
//!
//! A repair blocks or opens squares so that the board has a route. Each such change is an *edit*.
//!
//! The search works on a *draft*, a set of edges that is to become the route. A square of degree 2 in the draft will be
//! open on the repaired board, and a square of degree 0 will be blocked. A square of degree 1 is a *loose end*. The
//! draft's cost is the number of edits that it implies, plus half an edit for each loose end.
//!
//! A chain removes loose ends. It starts at a loose end and toggles the edges of an alternating path (a path whose
//! edges are alternately in the draft and not in it). The degrees of the path's first and last squares change by one
//! each, and all other degrees stay the same. There are two cases:
//!
//! - The last square was also a loose end. Both loose ends are now gone, and the chain is complete.
//! - The last square had degree 0 or 2, and is now a loose end. The chain continues from that square with another path,
//!   which changes the square's degree again. After both paths, the degree has gone from 0 to 2 or from 2 to 0. So the
//!   square switches between blocked and open, which either makes an edit or undoes an earlier edit.

use super::draft::{Draft, EDIT};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

/// The limits on one chain.
#[derive(Clone, Copy)]
pub struct ChainLimits {
    /// The highest cost that the draft may have after the chain.
    pub ceiling: i64,
    /// The maximum number of squares to visit in the search for one alternating path.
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
        // Each chain changes the square's degree by one, so up to two chains are needed.
        //
        // If the switch undoes an earlier edit, both changes of degree lower the cost. For example, a square that was
        // originally open costs one edit at degree 0, half an edit at degree 1, and nothing at degree 2. The ceiling
        // has to be met only after both chains. So the first chain is allowed to overspend by `still_to_save`, the
        // amount that the second change of degree will save.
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
                // that needs no edit: a square that was originally open gains an edge, and a square that was originally
                // blocked loses its edge.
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
            // Abandon the chain if it is already long and the last search visited `limits.reach` squares. A long chain
            // is worthwhile only in a narrow corridor, and a search in a corridor visits few squares.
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
    /// ceiling. If there is no such loose end, it picks the cheapest path that it found.
    fn best_end(&mut self, from: ChainEnd, limits: ChainLimits, meter: &mut Meter) -> Result<Option<ChainEnd>, Stop> {
        let change =
            |draft: &Self, end: ChainEnd| if end.gains { draft.price(end.cell) } else { -draft.price(end.cell) };
        let spare = limits.ceiling - self.cost - change(self, from);
        // The search normally prefers to end the path on an edited square. The chain then switches that square back to
        // its original state, which saves an edit.
        //
        // This preference can be a trap. Suppose that an open square has to be blocked in every repair. A chain that
        // tries to reopen the square fails, and yet the square would attract every chain that passes nearby. So with
        // probability 1/4, the search treats edited and unedited squares alike.
        //
        // Ties between squares are broken at random.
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

    /// Advances the breadth-first search in `self.forest`, and returns the next square that an alternating path from
    /// `from` can reach. The caller must have started that search at `from`.
    #[inline]
    pub fn next_end(&mut self, from: ChainEnd, reach: usize) -> Option<ChainEnd> {
        let node = self.forest.visit().filter(|_| self.forest.visited() <= reach)?;
        let end = ChainEnd { cell: node, gains: from.gains != (node.colour_index() == from.cell.colour_index()) };
        let onward = if end.gains { self.droppable(end.cell) } else { self.cover.unused(end.cell) };
        self.forest.grow(&self.cover, node, onward);
        Some(end)
    }

    /// Returns a random size between `least` and `most`. The size starts at `least`, and doubles each time that a
    /// tossed coin shows heads, until the first tails. A size that is twice as large is half as likely. So if these
    /// sizes are used as search limits, each size gets about the same total time.
    pub fn heavy_tailed(&mut self, least: usize, most: usize) -> usize {
        let mut size = least;
        while size < most && self.random.coin() {
            size *= 2;
        }
        size.min(most)
    }
}
