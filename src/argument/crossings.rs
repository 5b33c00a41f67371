//! The crossings argument: a pigeonhole count which shows that a board has no route. A SAT solver would need
//! exponential time to find the same contradiction.
//!
//! A *region* is a set of open squares, and its *exits* are the edges that leave it. Squares are coloured as on a
//! chessboard. An exit is *from white* if its square inside the region is white, and likewise for black. The argument
//! has three steps. They are stated here for white, but the colours may be swapped.
//!
//! 1. Take one region, called the *hall*. Its exits from white are the *crossings*. The hall's numbers of white and
//!    black squares imply that a route uses at most k crossings, for some k. This bound is a [`Balance`] lemma.
//! 2. Take a second region. A route has to connect it to the rest of the board. A [`CutLemma`] (subtour-elimination
//!    cut) names a *group* of the region's exits, and says that a route uses at least one of them. If every edge in the
//!    group is a crossing, the region is called a *pocket*.
//! 3. If more than k pockets have disjoint groups, the route needs more than k crossings. So there is no route.
//!
//! A *free end* is an end of a tour whose square is not fixed. Free ends can break step 2, because a tour that ends
//! inside a pocket might use no edge of the pocket's group. The remedy is to strengthen step 1.
//!
//! A tour alternates colours, so the board's numbers of white and black squares determine the colours of the tour's
//! end squares. Each free end is therefore known to be white or black, although its square is unknown.
//!
//! An end square uses one edge instead of two. So a white end inside the hall lowers the bound on used crossings by 1,
//! and a black end inside the hall raises that bound by 1. The bound k of step 1 has to hold wherever the ends lie. It
//! is therefore computed with every white free end outside the hall, and every black free end inside. If a white free
//! end in fact lies inside the hall, the bound drops to k − 1. The same happens if a black free end lies outside. This
//! gives a stronger form of step 1:
//!
//! ```text
//! (used crossings) + (white free ends inside the hall) + (black free ends outside the hall) ≤ k
//! ```
//!
//! [`outnumber_with_ends`] checks that each pocket adds at least 1 to this sum, in one of two ways. Either the tour
//! uses an edge of the pocket's group, or the pocket contains a free end that the sum counts. The function also checks
//! that no end can be counted for two pockets. With more than k pockets, the sum exceeds k, so there is no tour.

use rustc_hash::FxHashSet;

use super::{Balance, CutLemma, Lemma};
use crate::board::{Board, Colour, Edge, Exit};

/// Searches `lemmas` greedily for k + 1 pockets with disjoint groups, where k is the hall's bound on used crossings. On
/// success, returns a copy of `hall` and the pockets. In the copy, `groups[i]` is the group of pocket i.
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

/// Returns white if the edges in `group` leave `pocket` from white squares, and black if they leave from black squares.
/// The caller must ensure that they all leave from the same colour.
pub fn colour_of_exits(pocket: &CutLemma, group: &[Edge]) -> Option<Colour> {
    let exit = Exit::along(*group.first()?, Colour::White);
    Some(if pocket.region.contains(exit.from) { Colour::White } else { Colour::Black })
}

/// Whether the argument relies on counting free ends as used crossings. This is true if, for some pocket i, the tour
/// could end inside the pocket and use no edge of `hall.groups[i]`.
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
