//! The crossings argument: a pigeonhole count which shows that a board has no route. A SAT solver would need
//! exponential time to find the same contradiction.
//!
//! A *region* is a set of open squares, and its *exits* are the edges that leave it. Squares are coloured as on a
//! chessboard. An exit is *from white* if its square inside the region is white, and likewise for black. The argument
//! has three steps. They are stated here for white, but the colours may be swapped.
//!
//! 1. Take one region, called the *hall*. Its exits from white are the *crossings*. By counting the hall's white and
//!    black squares, a [`Balance`] lemma shows that a route uses at most k crossings.
//! 2. Take a second region. A route must connect it to the rest of the board. So a [`CutLemma`] (subtour-elimination
//!    cut) gives a group of that region's exits, and says that at least one edge in the group is used. If every edge in
//!    the group is a crossing, the region is called a *pocket*.
//! 3. If more than k pockets have disjoint groups, the route needs more than k crossings. So there is no route.
//!
//! A tour may have a *free end*, which is an end whose square is not fixed. The tour can then end inside a pocket, and
//! use none of that pocket's crossings. The argument still works if such an end can lie only on a white square inside
//! the hall, or on a black square outside the hall. With an end on such a square, the hall's count allows one crossing
//! fewer. So the end is counted as if it were a used crossing.

use rustc_hash::FxHashSet;

use super::{Balance, CutLemma, Lemma};
use crate::board::{Board, Colour, Edge, Exit};

/// Searches `lemmas` for k + 1 pockets, where k is the number of crossings that `hall` allows. The pockets are chosen
/// greedily, and their groups of crossings must be disjoint. On success, returns a copy of `hall` and the pockets. In
/// the copy, `groups[i]` is the group of pocket i.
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

/// Whether the edges in `group` are exits of `pocket` from white or from black. They must all be exits of the pocket
/// from the same colour.
pub fn colour_of_exits(pocket: &CutLemma, group: &[Edge]) -> Option<Colour> {
    let exit = Exit::along(*group.first()?, Colour::White);
    Some(if pocket.region.contains(exit.from) { Colour::White } else { Colour::Black })
}

/// Whether the argument has to count free ends as used crossings. It has to if, for some pocket i, the tour could end
/// inside the pocket and use no edge of `hall.groups[i]`.
pub fn counts_ends(hall: &Balance, pockets: &[CutLemma]) -> bool {
    pockets.iter().zip(&hall.groups).any(|(pocket, group)| pocket.demands().all(|(_, edges)| edges != *group))
}

/// Checks the argument for a tour with two free ends, counting the ends as used crossings. Returns whether the pockets
/// outnumber the crossings that the hall allows.
///
/// The caller must ensure two things. First, `hall.groups[i]` holds either all of pocket i's exits from white, or all
/// of its exits from black. Second, the groups are disjoint sets of exits of the hall.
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
