//! Checks one parity equation of a certificate. The equation lists some squares and some edges, and says "even" or
//! "odd". Its claim is that every route uses an even (or odd) number of the listed edges. The check tries every way in
//! which a route could pass through the listed squares.
//!
//! The check is frontier-based dynamic programming, which sweeps the squares in their listed order. A state is a set of
//! paths through the squares swept so far. Each end of a path leads to a square that is not yet swept, and the path is
//! stored as that pair of squares. For each state, the sweep records the possible parities of the number of listed
//! edges in use.

use std::collections::{HashMap, HashSet};

use super::known::{HalfEdge, Known};
use crate::certificate::budget::Budget;
use crate::certificate::steps::Equation;
use crate::certificate::{Refusal, require};

/// Stands for any square that is not among the equation's squares.
const OUTSIDE: u32 = u32::MAX;
/// The bytes charged to the budget for each state, not counting the state's paths.
const STATE_BYTES: usize = 120;
/// The work charged for reading or creating a state.
const STATE_STEPS: usize = 60;

/// An undecided edge to a square that is not yet swept. The first field is that square's index in the equation's list,
/// or [`OUTSIDE`]. The second field says whether the equation lists the edge.
type Onward = (u32, bool);

/// Checks that `equation` holds, and returns its edges. On the whole board, `undecided` squares still have an undecided
/// edge.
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
    // the whole route. So some unlisted square must still need an edge.
    require(places.len() < undecided, "an equation lists every undecided square")?;
    let edges = equation.edges.iter().map(|&edge| known.edge(edge)).collect::<Result<Vec<_>, _>>()?;
    let mut counted = HashSet::new();
    for &edge in &edges {
        let is_at_hand = [edge, known.across(edge)].iter().any(|(square, _)| places.contains_key(square));
        require(
            is_at_hand && known.is_left(edge) && !known.is_used(edge),
            "an equation has an edge that is already decided, or touches none of its squares",
        )?;
        require(counted.insert(edge) && counted.insert(known.across(edge)), "an equation has an edge twice")?;
    }
    // `states` maps each state to two bits. Bit 0 is set if the number of listed edges in use can be even, and bit 1 is
    // set if that number can be odd.
    let (mut states, mut held) = (HashMap::from([(Vec::<[u32; 2]>::new(), 1u8)]), 0);
    for (here, &at) in (0..).zip(&equation.squares) {
        let square = known.board.index(at);
        let place = |next: usize| places.get(&next).copied().filter(|_| next != square).unwrap_or(OUTSIDE);
        let onward = known.undecided(square).map(|edge| (place(known.across(edge).0), counted.contains(&edge)));
        let optional: Vec<Onward> = onward.filter(|&(next, _)| next > here).collect();
        // If a square needs just one more edge, it is one end of a path of used edges. The sweep treats that whole path
        // as a single edge that must be used.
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
        "some way to cover the listed squares breaks an equation",
    )?;
    Ok(edges)
}

/// The states that can follow the state `paths`, when edges are chosen to give the square `here` degree 2. Each new
/// state comes with a flag that says whether the chosen edges flip the parity.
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
