//! Counting crossings, which clause learning is slow to do.
//!
//! If several pockets each demand an edge from sets that are disjoint, and all those edges leave one
//! region from the same colour, then the region's balance must allow at least that many.

use rustc_hash::FxHashSet;

use super::{Balance, Leaves, Lemma};
use crate::board::Edge;

/// Too many pockets among `lemmas`, if a greedy choice finds them, and `room` with a group for each.
pub fn outnumbered(room: &Balance, lemmas: &[Lemma]) -> Option<(Balance, Vec<Leaves>)> {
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
    Some((Balance { groups, ..room.clone() }, pockets))
}
