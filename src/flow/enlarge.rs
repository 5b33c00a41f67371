//! Enlarging a minimum cut, so that its lemma rules out more than the pins at hand.

use rustc_hash::FxHashSet;

use super::Cut;
use crate::board::{Edge, Region, Square};
use crate::graph::{Cover, nearest};
use crate::run::Config;

impl Cut {
    /// The cut with its border moved up to the edges that could stand in for its pins.
    ///
    /// A search stops short of squares among which nothing can change, so the cut counts the pinned
    /// way into a pocket but not the other ways, and the next model would simply take one of those.
    /// Any *closed set*, which the search could not have left, may be added, and the cut still holds.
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

/// What a search from `first` reaches outside the cut, if that is little and mends nothing.
fn closed_set(cut: &Cut, cover: &Cover, pinned: &FxHashSet<Edge>, first: Square) -> Option<Vec<Square>> {
    let (squares, _) = nearest(first, Config::LARGEST_CLOSED_SET + 1, |square: Square| {
        let ways = if square.colour() == cut.short { Cover::unused } else { Cover::used }(cover, cover.cell(square));
        let onward =
            ways.filter(move |&way| !pinned.contains(&Edge::new(square, way))).map(move |way| square.step(way));
        onward.filter(|&next| !cut.region.contains(next))
    });
    let mends = |square: &Square| square.colour() != cut.short && cover.is_short(cover.cell(*square));
    (squares.len() <= Config::LARGEST_CLOSED_SET && !squares.iter().any(mends)).then_some(squares)
}
