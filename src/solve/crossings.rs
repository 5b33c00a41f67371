//! Counting crossings, which clause learning is slow to do.
//!
//! If several pockets each demand an edge from sets that are disjoint, and all those edges leave one
//! region from the same colour, then the region's balance must allow at least that many.

use rustc_hash::FxHashSet;

use super::cover::Cover;
use super::flow::Cut;
use super::lemma::{Balance, Leaves, Lemma};
use super::reason::Cause;
use crate::board::{Edge, Region, Square};

/// The most squares that a cut takes in for the sake of one edge.
const LARGEST_NOOK: usize = 64;

/// Moves the border of a cut up to the edges that could stand in for its pins.
///
/// A search stops short of a nook in which nothing can change, so the cut counts the pinned way into
/// a pocket but not the other ways, and the next model would simply take one of those. Any set of
/// squares that the search could not have left may be added to a cut, which then still holds.
pub fn take_in_nooks(cut: &mut Cut, cover: &Cover, pinned: &FxHashSet<Edge>, demands: &[Vec<Edge>]) {
    let is_exit = |edge: &Edge| edge.ends().iter().all(|&end| cut.region.contains(end) != (end.colour() == cut.short));
    let crossed = demands.iter().filter(|demand| demand.iter().any(|edge| pinned.contains(edge) && is_exit(edge)));
    let inner_ends = crossed.flatten().flat_map(|edge| edge.ends()).filter(|end| end.colour() != cut.short);
    let nooks: Region = inner_ends.filter_map(|end| nook(cut, cover, pinned, end)).flatten().collect();
    cut.region = Region::union([&cut.region, &nooks]);
}

/// What a search from `first` reaches outside the cut, if that is little and mends nothing.
fn nook(cut: &Cut, cover: &Cover, pinned: &FxHashSet<Edge>, first: Square) -> Option<Vec<Square>> {
    let mut squares: Vec<Square> = Some(first).filter(|&first| !cut.region.contains(first)).into_iter().collect();
    let mut done = 0;
    while let Some(&square) = squares.get(done) {
        let (cell, has_short_colour) = (cover.cell(square), square.colour() == cut.short);
        if done > LARGEST_NOOK || (cover.is_short(cell) && !has_short_colour) {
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

/// The contradiction between `room` and the pockets among `lemmas`, if a greedy choice finds one.
pub fn outnumbered(room: &Balance, lemmas: &[Lemma]) -> Option<Cause> {
    let allowed = usize::try_from(room.at_most).ok()?;
    let mut free: FxHashSet<Edge> = room.groups.iter().flatten().copied().collect();
    let mut demands: Vec<(&Leaves, Vec<Edge>)> = Vec::new();
    for lemma in lemmas {
        if let Lemma::Leaves(pocket) = lemma
            && pocket.exits.iter().any(|exit| free.contains(&exit.edge()))
        {
            demands.extend(pocket.demands().map(|(_, edges)| (pocket, edges)));
        }
    }
    demands.sort_by_key(|(pocket, edges)| (edges.len(), pocket.region.len()));
    demands.retain(|(_, edges)| {
        edges.iter().all(|edge| free.contains(edge)) && edges.iter().all(|edge| free.remove(edge))
    });
    if demands.len() <= allowed {
        return None;
    }
    demands.truncate(allowed + 1);
    demands.sort_by_key(|(pocket, _)| pocket.region.squares().next());
    let (pockets, groups) = demands.into_iter().map(|(pocket, edges)| (pocket.clone(), edges)).unzip();
    Some(Cause::Crossings { room: Balance { groups, ..room.clone() }, pockets })
}
