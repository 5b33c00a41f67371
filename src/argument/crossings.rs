//! The crossings argument: a pigeonhole count which shows that a board has no route. A SAT solver would need
//! exponential time to find the same contradiction.
//!
//! A *region* is a set of open squares, and its *exits* are the edges that leave it. Squares are coloured as on a
//! chessboard. An exit is *from white* if its square inside the region is white, and likewise for black. The argument
//! has three steps. They are stated here for white, but the colours may be swapped.
//!
//! 1. A [`Balance`] lemma says that a route uses at most k of one region's exits from white. That region is the *hall*,
//!    and those exits are the *crossings*.
//! 2. Some other regions are *pockets*. The route must leave each pocket, and a [`CutLemma`] (subtour-elimination cut)
//!    lists a set of the pocket's exits of which at least one must be used. All the edges in that set are crossings.
//! 3. If there are more than k pockets and their sets are disjoint, the route needs more than k crossings. So there is
//!    no route.
//!
//! A tour may have a *free end*, which is an end whose square is not fixed. The tour can then end inside a pocket, and
//! use none of that pocket's crossings. The argument still works if the end is a white square inside the hall, or a
//! black square outside the hall. Each such end lowers the number of crossings that the tour can use by one. So the end
//! is counted as if it were a used crossing.

use rustc_hash::FxHashSet;

use super::{Balance, CutLemma, Lemma};
use crate::board::{Board, Colour, Edge, Exit};

/// Looks among `lemmas` for more pockets than the balance lemma `hall` allows. The pockets are chosen greedily, so that
/// their sets of crossings are disjoint. On success, returns a copy of `hall` and the pockets. In the copy, `groups[i]`
/// is the set of crossings of pocket i.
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

/// The colour from which the edges in `group` leave `pocket`. These edges must be exits of the pocket, all from the
/// same colour.
pub fn colour_of_exits(pocket: &CutLemma, group: &[Edge]) -> Option<Colour> {
    let exit = Exit::along(*group.first()?, Colour::White);
    Some(if pocket.region.contains(exit.from) { Colour::White } else { Colour::Black })
}

/// Whether the argument counts free ends as used crossings. That is the case if, for some pocket i, the tour could end
/// inside the pocket and use no edge of `hall.groups[i]`.
pub fn counts_ends(hall: &Balance, pockets: &[CutLemma]) -> bool {
    pockets.iter().zip(&hall.groups).any(|(pocket, group)| pocket.demands().all(|(_, edges)| edges != *group))
}

/// Checks the argument for a tour with two free ends, counting the ends as used crossings. Returns whether the pockets
/// outnumber the crossings that the hall allows.
///
/// The caller must ensure two things. First, `hall.groups[i]` holds all the exits of pocket i from one colour. Second,
/// the groups are disjoint sets of exits of the hall.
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
