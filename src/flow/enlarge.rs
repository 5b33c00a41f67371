//! Enlarging a minimum cut of the flow, so that the lemma learned from it is more general.
//!
//! A *demand* is a clause over edges: the route must use at least one of them. The SAT solver picks one edge from each
//! demand. A maximum flow then looks for a cycle cover (2-factor) that contains all the picked edges, which are said to
//! be *pinned*. If there is no such cover, the flow returns a minimum cut, which is a region of the board.
//!
//! The lemma learned from the cut limits how many of the region's *exits* (the edges that leave it) can be used.
//! Ideally the lemma also excludes other picks that would fail for the same reason.

use rustc_hash::FxHashSet;

use super::Cut;
use crate::board::{Edge, Region, Square};
use crate::graph::{Cover, nearest};
use crate::run::Config;

impl Cut {
    /// Adds squares to this cut's region, so that more edges of the demands become exits.
    ///
    /// Suppose that a pinned edge is an exit, but the other edges of its demand are not. The lemma would not count
    /// those other edges, so the SAT solver would simply pick one of them next. This can happen because the region
    /// holds only the squares that a failed search for an augmenting path reached. That search never enters an area in
    /// which no edge can be toggled.
    ///
    /// The region grows only by *closed* sets of squares. A set is closed if every alternating path that leaves the set
    /// enters the region. Adding such a set creates no augmenting path, so the cut stays valid.
    pub fn enlarged(&self, cover: &Cover, pinned: &FxHashSet<Edge>, demands: &[Vec<Edge>]) -> Self {
        let is_exit =
            |edge: &Edge| edge.ends().iter().all(|&end| self.region.contains(end) != (end.colour() == self.short));
        let crossed = demands.iter().filter(|demand| demand.iter().any(|edge| pinned.contains(edge) && is_exit(edge)));
        let inner_ends = crossed.flatten().flat_map(|edge| edge.ends());
        let inner_ends = inner_ends.filter(|&end| end.colour() != self.short && !self.region.contains(end));
        let added: Region = inner_ends.filter_map(|end| closed_set(self, cover, pinned, end)).flatten().collect();
        Self { region: Region::union([&self.region, &added]), short: self.short }
    }
}

/// The squares outside the cut's region that alternating paths from `first` reach. Returns `None` if there are more
/// than [`Config::LARGEST_CLOSED_SET`] such squares. Also returns `None` if an augmenting path could end on one of
/// them.
fn closed_set(cut: &Cut, cover: &Cover, pinned: &FxHashSet<Edge>, first: Square) -> Option<Vec<Square>> {
    let (squares, _) = nearest(first, Config::LARGEST_CLOSED_SET + 1, |square: Square| {
        let ways = if square.colour() == cut.short { Cover::unused } else { Cover::used }(cover, cover.cell(square));
        let onward =
            ways.filter(move |&way| !pinned.contains(&Edge::new(square, way))).map(move |way| square.step(way));
        onward.filter(|&next| !cut.region.contains(next))
    });
    let ends_path = |square: &Square| square.colour() != cut.short && cover.is_short(cover.cell(*square));
    (squares.len() <= Config::LARGEST_CLOSED_SET && !squares.iter().any(ends_path)).then_some(squares)
}
