//! Enlarges the region of a minimum cut, so that the SAT solver learns a more general constraint from it.
//!
//! The SAT solver holds *demands*. A demand is a clause which says that the route must use at least one of a set of
//! edges. One edge of each demand is picked from the solver's model, and the picked edges are said to be *pinned*. A
//! maximum flow then looks for a cycle cover (2-factor) that contains all the pinned edges.
//!
//! If there is no such cover, the flow returns a minimum cut, in the form of a region of the board. An edge that leaves
//! the region is an *exit*. The solver then learns a *lemma*, which limits how many of the exits can be used. The lemma
//! rules out the current choice of pinned edges. Ideally it also rules out other choices that would fail for the same
//! reason.

use rustc_hash::FxHashSet;

use super::Cut;
use crate::board::{Edge, Region, Square};
use crate::graph::{Cover, nearest};
use crate::run::Config;

impl Cut {
    /// Adds squares to this cut's region, so that more edges of the demands become exits.
    ///
    /// Suppose that a demand has the edges a and b. Edge a is pinned and is an exit, but b is not an exit. The lemma
    /// does not count b, so the SAT solver would simply pick b next. If the region is enlarged so that b is an exit
    /// too, one lemma rules out both choices.
    ///
    /// The original region is often small. It comes from a failed search for an augmenting path, and holds only the
    /// squares that the search reached.
    ///
    /// Whenever a square is added, all squares reachable from it in the flow's residual graph are added too. No
    /// residual edge leaves the enlarged region, so the cut stays valid.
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

/// Returns the squares that are reachable from `first` in the residual graph, without entering the cut's region.
/// Returns `None` if there are more than [`Config::LARGEST_CLOSED_SET`] such squares, or if an augmenting path could
/// end on one of them.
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
