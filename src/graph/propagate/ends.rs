//! The unit propagator's methods for the *free ends* of a tour, which are the ends whose squares are not yet fixed.
//! Unlike assignments to edges, the changes that these methods make are not on the trail and cannot be undone.

use super::{Conflict, Propagator};
use crate::graph::Cell;

impl Propagator {
    /// Records that no free end lies on `cell`. The tour must then use two edges at `cell`.
    pub fn bar_end(&mut self, cell: Cell) -> Result<(), Conflict> {
        self.may_end.remove(cell.index());
        self.pending.push_back(cell);
        if self.spare(cell) < 0 { Err(Conflict) } else { Ok(()) }
    }

    /// Fixes one of the free ends on `cell`.
    pub fn fix_end(&mut self, cell: Cell) -> Result<(), Conflict> {
        if !self.known.is_short(cell) {
            return Err(Conflict);
        }
        self.known.add_end(cell);
        self.pending.push_back(cell);
        let Some([first, last]) = self.known.hub() else { return Ok(()) };
        // Both ends are now fixed. Link them through a dummy vertex, which turns the tour into a cycle. The link counts
        // as one used edge. It joins two paths of used edges: the path that starts at `first` and the path that starts
        // at `last`.
        self.edges_missing -= 1;
        let tips = [first, last].map(|end| self.far_end[end.index()]);
        if tips[0] == last {
            return if self.is_complete() { Ok(()) } else { Err(Conflict) };
        }
        (self.far_end[tips[0].index()], self.far_end[tips[1].index()]) = (tips[1], tips[0]);
        self.detours.extend([(first, last), (last, first)]);
        self.line_ends.push(tips[0]);
        Ok(())
    }
}
