//! Checks one parity equation of a certificate. The equation lists some squares and some edges, and says "even" or
//! "odd". It claims that every route uses an even (or odd) number of the listed edges. The check tries every way in
//! which a route could pass through the listed squares.
//!
//! The check is frontier-based dynamic programming, which sweeps the squares in their listed order. A state is a set of
//! paths that cover the squares swept so far. A path starts at an unswept square, runs through swept squares, and ends
//! at an unswept square. The state stores only the two end squares of each path.
//!
//! For each state, the sweep records whether the number of listed edges used so far can be even, and whether it can be
//! odd.

use std::collections::{HashMap, HashSet};

use super::known::{HalfEdge, Known};
use crate::certificate::budget::Budget;
use crate::certificate::steps::Equation;
use crate::certificate::{Refusal, require};

/// A dummy index that stands for any square that the equation does not list.
const OUTSIDE: u32 = u32::MAX;
/// The bytes charged to the memory budget for each state. The state's paths are charged separately.
const STATE_BYTES: usize = 120;
/// The work charged for reading or creating a state.
const STATE_STEPS: usize = 60;

/// An undecided edge to a square that is not yet swept. The first field is that square's index in the equation's list,
/// or [`OUTSIDE`]. The second field says whether the equation lists the edge.
type Onward = (u32, bool);

/// Checks that `equation` holds, and returns its edges. The argument `undecided` counts the squares of the whole board
/// that still have an undecided edge.
pub fn check(
    known: &Known,
    equation: &Equation,
    undecided: usize,
    budget: &mut Budget,
) -> Result<Vec<HalfEdge>, Refusal> {
    budget.hold(STATE_BYTES * (equation.squares.len() + equation.edges.len()))?;
    let mut places = HashMap::new();
    for (place, &at) in (0..).zip(&equation.squares) {
        require(known.board.is_open(at), "an equation has a square that is not open")?;
        let square = known.board.index(at);
        require(known.undecided(square).next().is_some(), "an equation has a square with no undecided edge")?;
        require(!known.may_be_free(square), "an equation has a square that may or may not be an end of the tour")?;
        require(places.insert(square, place).is_none(), "an equation has a square twice")?;
    }
    // The sweep discards every loop that closes among the listed squares. That is sound only if such a loop cannot be
    // the whole route. So require an unlisted square that still has an undecided edge: the loop would miss that square.
    require(places.len() < undecided, "an equation lists every square that has an undecided edge")?;
    let edges = equation.edges.iter().map(|&edge| known.edge(edge)).collect::<Result<Vec<_>, _>>()?;
    let mut counted = HashSet::new();
    for &edge in &edges {
        let is_at_hand = [edge, known.across(edge)].iter().any(|(square, _)| places.contains_key(square));
        require(
            is_at_hand && known.is_left(edge) && !known.is_used(edge),
            "an equation has an edge that is already decided or that touches no listed square",
        )?;
        require(counted.insert(edge) && counted.insert(known.across(edge)), "an equation has an edge twice")?;
    }
    // `states` maps each state to two bits. Bit 0 is set if the number of listed edges used so far can be even, and bit
    // 1 is set if that number can be odd.
    let (mut states, mut held) = (HashMap::from([(Vec::<[u32; 2]>::new(), 1u8)]), 0);
    for (here, &at) in (0..).zip(&equation.squares) {
        let square = known.board.index(at);
        let place = |next: usize| places.get(&next).copied().filter(|_| next != square).unwrap_or(OUTSIDE);
        let onward = known.undecided(square).map(|edge| (place(known.across(edge).0), counted.contains(&edge)));
        let optional: Vec<Onward> = onward.filter(|&(next, _)| next > here).collect();
        // If this square needs just one more edge, it is one end of a path of edges that are known to be used. The
        // sweep treats that whole path as a single used edge, which leads from this square to the far end of the path.
        let forced = Some(place(known.far_end(square))).filter(|&next| known.needs(square) == 1 && next > here);
        let (mut next, mut held_next) = (HashMap::new(), 0);
        for (paths, &parities) in &states {
            budget.spend(STATE_STEPS + 4 * paths.len())?;
            for (after, is_flipped) in choices_at(paths, here, forced, &optional) {
                budget.spend(STATE_STEPS + 4 * paths.len())?;
                let flipped = if is_flipped { (parities & 1) << 1 | parities >> 1 } else { parities };
                if !next.contains_key(&after) {
                    let bytes = STATE_BYTES + size_of_val(&after[..]);
                    budget.hold(bytes).map(|()| held_next += bytes)?;
                }
                *next.entry(after).or_insert(0) |= flipped;
            }
        }
        states = next;
        budget.release(std::mem::replace(&mut held, held_next));
    }
    let wrong = if equation.odd { 1 } else { 2 };
    require(
        states.values().all(|parities| parities & wrong == 0),
        "one way of covering the listed squares breaks an equation",
    )?;
    Ok(edges)
}

/// The states that can follow the state `paths` when the square `here` is swept. There is one for each choice of
/// `optional` edges that gives the square degree 2. Each state comes with a flag, which is true if the choice includes
/// an odd number of listed edges.
fn choices_at(paths: &[[u32; 2]], here: u32, forced: Option<u32>, optional: &[Onward]) -> Vec<(Vec<[u32; 2]>, bool)> {
    let (arriving, others): (Vec<[u32; 2]>, Vec<[u32; 2]>) = paths.iter().partition(|path| path.contains(&here));
    let mut found = Vec::new();
    for chosen in (0..1u32 << optional.len()).filter(|_| !arriving.contains(&[here; 2])) {
        let taken = || (0..).zip(optional).filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, way)| *way);
        if arriving.len() + usize::from(forced.is_some()) + chosen.count_ones() as usize == 2 {
            let mut ends =
                arriving.iter().map(|[a, b]| a ^ b ^ here).chain(forced).chain(taken().map(|(next, _)| next));
            let [a, b] = [(); 2].map(|()| ends.next().unwrap_or(OUTSIDE));
            let mut after = others.clone();
            after.extend(Some([a.min(b), a.max(b)]).filter(|&path| path != [OUTSIDE; 2]));
            after.sort_unstable();
            found.push((after, taken().filter(|&(_, is_counted)| is_counted).count() % 2 == 1));
        }
    }
    found
}
