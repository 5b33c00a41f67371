//! The crossings argument: a pigeonhole count that shows that a board has no route (Hamiltonian circuit or tour).
//! Clause learning would need exponential time to find the same contradiction.
//!
//! An *exit* of a region is an edge that leaves it. It is *from* the chessboard colour of its square inside the region.
//! A [`Balance`] lemma bounds how many exits from one colour a route can use in some region, the *hall* (`room` in
//! JSON). Each such used exit is a *crossing*. A *pocket* is a region whose [`CutLemma`]
//! (subtour-elimination cut) demands at least one edge from some set, where every edge of the set would be a crossing
//! if it were used. If the pockets' sets are disjoint, and there are more pockets than the bound, there is no route.
//!
//! On a tour, a pocket may hold a free end (an end whose square is not fixed) instead of using a crossing. Let c be the
//! colour whose exits the hall's lemma bounds. An end of colour c inside the hall lowers the possible number of used
//! exits from c by one, and so does an end of the other colour outside the hall. So the same bound holds if each such
//! end is also counted as a crossing.

use rustc_hash::FxHashSet;

use super::{Balance, CutLemma, Lemma};
use crate::board::{Board, Colour, Edge, Exit};

/// Looks greedily among `lemmas` for pockets that demand disjoint sets of edges. `hall` is the hall's balance lemma. If
/// the pockets outnumber its bound, returns the pockets and a copy of the lemma whose `groups[i]` is the set of edges
/// that pocket i demands.
pub fn outnumbered(hall: &Balance, lemmas: &[Lemma]) -> Option<(Balance, Vec<CutLemma>)> {
    let allowed = usize::try_from(hall.at_most).ok()?;
    let mut free: FxHashSet<Edge> = hall.groups.iter().flatten().copied().collect();
    let mut demands: Vec<(&CutLemma, Vec<Edge>)> = Vec::new();
    for lemma in lemmas {
        if let Lemma::Cut(pocket) = lemma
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
    Some((Balance { groups, ..hall.clone() }, pockets))
}

/// The colour of the squares from which the edges `directions` leave the pocket. All of `directions` must be exits from one colour.
pub fn colour_of_exits(pocket: &CutLemma, group: &[Edge]) -> Option<Colour> {
    let exit = Exit::along(*group.first()?, Colour::White);
    Some(if pocket.region.contains(exit.from) { Colour::White } else { Colour::Black })
}

/// Whether the argument counts ends of the tour as crossings. It does so if some pocket i could hold an end instead of
/// using an edge of `hall.groups[i]`.
pub fn counts_ends(hall: &Balance, pockets: &[CutLemma]) -> bool {
    pockets.iter().zip(&hall.groups).any(|(pocket, group)| pocket.demands().all(|(_, edges)| edges != *group))
}

/// Whether the pockets outnumber the hall's bound, for a tour with both ends free. Pocket i may then hold an end
/// instead of using an edge of `hall.groups[i]`. The caller ensures that this group consists of all the pocket's exits
/// from one colour, and that the groups are disjoint sets of exits of the hall.
pub fn outnumber_with_ends(board: &Board, hall: &Balance, pockets: &[CutLemma]) -> bool {
    let (ends, other, mut counted) = (board.ends(), hall.colour.other(), FxHashSet::default());
    let exits = hall.region.exits(board).iter().filter(|exit| exit.from.colour() == other).count();
    let bound = exits as i64 + 2 * hall.region.tally().surplus(hall.colour) + i64::from(ends.free.of(other));
    let mut is_counted = |pocket: &CutLemma, colour: Colour| {
        let mut places = pocket.region.squares().filter(|&at| at.colour() == colour && ends.may_be_free(at));
        pocket.region.tally().surplus(colour) >= 0
            && places.all(|place| hall.region.contains(place) == (colour == hall.colour) && counted.insert(place))
    };
    let mut each = pockets.iter().zip(&hall.groups);
    (ends.free.total(), bound) == (2, hall.at_most)
        && pockets.len() as i64 > bound
        && each.all(|(pocket, group)| colour_of_exits(pocket, group).is_some_and(|colour| is_counted(pocket, colour)))
}
