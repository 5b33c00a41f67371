//! Enlarging a minimum cut, so that its lemma rules out more than the pins at hand.

use rustc_hash::FxHashSet;

use super::Cut;
use crate::board::{Edge, Region, Square};
use crate::graph::Cover;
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
        let inner_ends = crossed.flatten().flat_map(|edge| edge.ends()).filter(|end| end.colour() != self.short);
        let added: Region = inner_ends.filter_map(|end| closed_set(self, cover, pinned, end)).flatten().collect();
        Self { region: Region::union([&self.region, &added]), short: self.short }
    }
}

/// What a search from `first` reaches outside the cut, if that is little and mends nothing.
fn closed_set(cut: &Cut, cover: &Cover, pinned: &FxHashSet<Edge>, first: Square) -> Option<Vec<Square>> {
    let mut squares: Vec<Square> = Some(first).filter(|&first| !cut.region.contains(first)).into_iter().collect();
    let mut done = 0;
    while let Some(&square) = squares.get(done) {
        let (cell, has_short_colour) = (cover.cell(square), square.colour() == cut.short);
        if done > Config::LARGEST_CLOSED_SET || (cover.is_short(cell) && !has_short_colour) {
            return None;
        }
        for direction in if has_short_colour { cover.unused(cell) } else { cover.used(cell) } {
            let next = square.step(direction);
            if !pinned.contains(&Edge::new(square, direction)) && !cut.region.contains(next) && !squares.contains(&next)
            {
                squares.push(next);
            }
        }
        done += 1;
    }
    Some(squares)
}
