//! Checks two kinds of step, `tight` and `crossings`, in a proof by cases that a board has no route. Both kinds colour
//! the board like a chessboard, and count the white and black squares of a *region* (a set of open squares).
//!
//! An *exit* is an edge that leaves the region. An exit is *from white* if its square inside the region is white, and
//! *from black* otherwise.
//!
//! In a route, a square has degree 2, or degree 1 if it is an end of a tour. Every edge within a region joins a white
//! square to a black square. So every region satisfies this *colour identity*:
//!
//! ```text
//! (used exits from white) − (used exits from black) = (sum of white degrees) − (sum of black degrees)
//! ```
//!
//! Each end of a tour has a set of *places*: the squares on which that end could still lie. An end is *free* if it has
//! more than one place. The colour of an end is the colour of its square. A tour alternates between white and black, so
//! the number of ends of each colour is known even while the ends are free.

use std::collections::HashSet;

use super::known::{HalfEdge, Known};
use crate::certificate::budget::Budget;
use crate::certificate::file::Area;
use crate::certificate::{Refusal, require, steps};

/// The units of work charged to the budget for each square of a region.
const SQUARE_STEPS: usize = 40;
/// The bytes charged to the budget for each edge or place that [`crossings`] records.
const CLAIM_BYTES: usize = 64;

/// Checks a `tight` step. The step claims that the route uses every undecided exit of `region` whose inner square has
/// the colour `own`. If the claim holds, those exits are marked as used, and the remaining undecided exits of `region`
/// are ruled out.
///
/// For example, suppose that the route is a circuit, and that the region has 5 white squares and 4 black squares. By
/// the colour identity, (used exits from white) − (used exits from black) = 10 − 8 = 2. If the region has just two
/// exits from white, the circuit uses both of them, and uses no exit from black.
///
/// In general, the colour identity gives a lower bound on how many undecided exits from `own` the route uses. The
/// actual number equals this bound only if these three conditions hold:
///
/// - The route uses no undecided exit from the other colour.
/// - As many free ends of colour `own` as possible lie inside the region.
/// - As many free ends of the other colour as possible lie outside the region.
///
/// The check passes if the lower bound is at least the number of undecided exits from `own`. Once the check has passed,
/// we know that the route uses all of those exits. There is no further exit from `own`, so the number of used exits
/// equals the lower bound. So the route also satisfies all three conditions.
///
/// The last two conditions restrict where the free ends lie, so this function can also rule out some of their places:
///
/// - Suppose that all the free ends of colour `own` fit inside the region, with a place for each. By the second
///   condition, they do lie inside. So the places of that colour outside the region are ruled out.
/// - Suppose that all the free ends of the other colour fit outside the region. By the third condition, they do lie
///   outside. So the places of that colour inside the region are ruled out.
pub fn tight(known: &mut Known, region: &[Area], own: usize, budget: &mut Budget) -> Result<(), Refusal> {
    let (squares, other) = (known.squares_of(region, budget)?, 1 - own);
    budget.spend(SQUARE_STEPS * squares.len())?;
    let is_inside = |square: usize| squares.binary_search(&square).is_ok();
    let (mut needed, mut exits, mut places) = ([0; 2], [const { Vec::new() }; 2], [const { Vec::new() }; 2]);
    for &square in &squares {
        let colour = known.colour(square);
        needed[colour] += known.needs(square);
        exits[colour].extend(known.undecided(square).filter(|&edge| !is_inside(known.across(edge).0)));
        places[colour].extend(known.may_be_free(square).then_some(square));
    }
    let [[own_ends, own_places], [other_ends, other_places]] =
        [own, other].map(|colour| known.free_ends_and_places(colour));
    let (own_inside, other_outside) = (places[own].len() as i64, other_places - places[other].len() as i64);
    let least = needed[own] - own_ends.min(own_inside) - needed[other] + (other_ends - other_outside).max(0);
    require(least >= exits[own].len() as i64, "counting colours does not prove that the exits must be used")?;
    let mut vacant = if other_outside >= other_ends { std::mem::take(&mut places[other]) } else { Vec::new() };
    if own_inside >= own_ends && own_inside < own_places {
        let is_vacant =
            |&square: &usize| known.colour(square) == own && known.may_be_free(square) && !is_inside(square);
        vacant.extend(known.places(budget)?.into_iter().filter(is_vacant));
    }
    vacant.into_iter().for_each(|square| (0..2).for_each(|end| known.remove_place(end, square)));
    (0..2).for_each(|colour| exits[colour].iter().for_each(|&edge| known.decide(edge, colour == own)));
    Ok(())
}

/// Checks a pigeonhole argument. The argument involves one region called the *hall*, and several other regions called
/// *pockets*. The step gives a colour c for the hall. A *crossing* is any of these:
///
/// - a used exit of the hall from colour c;
/// - an end of colour c inside the hall;
/// - an end of the other colour outside the hall.
///
/// The argument is that each pocket needs a crossing of its own, but a route has fewer crossings than there are
/// pockets. For the hall, the colour identity can be rearranged to:
///
/// ```text
/// crossings = (used exits from the other colour)
///           + 2 × (squares of colour c − squares of the other colour)
///           + (ends of the other colour, anywhere on the board)
/// ```
///
/// The verifier gets an upper bound on the crossings by counting every exit from the other colour as used, unless that
/// exit is ruled out.
///
/// The step also gives a colour p for each pocket, and at least half of the pocket's squares must have colour p. A
/// pocket must not be the whole board, so the route uses at least one exit of the pocket. By the colour identity, the
/// route then uses an exit of the pocket from p, or it has an end of colour p in the pocket.
///
/// The verifier checks that any such exit or end would be a crossing:
///
/// - If an edge is an exit of the pocket from p, it must also be an exit of the hall from c.
/// - If p = c, every place of colour p in the pocket must be inside the hall. If p ≠ c, every such place must be
///   outside the hall.
///
/// No two pockets may share such an exit or place, so each pocket needs a crossing of its own.
pub fn crossings(
    known: &Known,
    hall: &steps::CountedRegion,
    pockets: &[steps::CountedRegion],
    budget: &mut Budget,
) -> Result<(), Refusal> {
    let (within, own) = (known.squares_of(&hall.region, budget)?, hall.colour as usize);
    let is_in_hall = |square: usize| within.binary_search(&square).is_ok();
    budget.spend(SQUARE_STEPS * within.len())?;
    let most = exits(known, &within, 1 - own).count() as i64 + 2 * surplus(known, &within, own) + known.ends[1 - own];
    require(pockets.len() as i64 > most, "the pockets do not outnumber the possible crossings")?;
    let (mut edges, mut places) = (HashSet::new(), HashSet::new());
    for pocket in pockets {
        let (squares, colour) = (known.squares_of(&pocket.region, budget)?, pocket.colour as usize);
        budget.spend(SQUARE_STEPS * squares.len())?;
        require((1..known.board.open_count).contains(&squares.len()), "a pocket is empty or the whole board")?;
        require(surplus(known, &squares, colour) >= 0, "fewer than half of a pocket's squares have its colour")?;
        for exit in exits(known, &squares, colour) {
            let edge = if colour == own { exit } else { known.across(exit) };
            budget.hold(CLAIM_BYTES)?;
            let is_crossing = is_in_hall(edge.0) && !is_in_hall(known.across(edge).0);
            require(is_crossing && edges.insert(edge), "pockets share an exit, or a pocket's exit is not a crossing")?;
        }
        let is_place =
            |&&square: &&usize| known.colour(square) == colour && (0..2).any(|end| known.may_lie(end, square));
        for &place in squares.iter().filter(is_place) {
            budget.hold(CLAIM_BYTES)?;
            let is_crossing = is_in_hall(place) == (colour == own);
            require(is_crossing && places.insert(place), "pockets overlap, or an end in a pocket is not a crossing")?;
        }
    }
    Ok(())
}

/// The exits from `colour` of the region `squares`, except those that are ruled out.
fn exits<'a>(known: &'a Known, squares: &'a [usize], colour: usize) -> impl Iterator<Item = HalfEdge> + 'a {
    let from = squares.iter().filter(move |&&square| known.colour(square) == colour);
    from.flat_map(|&square| known.left(square)).filter(|&edge| squares.binary_search(&known.across(edge).0).is_err())
}

fn surplus(known: &Known, squares: &[usize], colour: usize) -> i64 {
    squares.iter().map(|&square| if known.colour(square) == colour { 1 } else { -1 }).sum()
}
