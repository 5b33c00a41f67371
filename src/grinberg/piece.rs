//! Finds linear equations over GF(2) that say how a route can use the edges of one piece of the board.
//!
//! The board is divided into *pieces*. If all four squares of a 2×2 area are open, they belong to the same piece. An
//! *exit* is an edge that leaves a piece.
//!
//! The board is a plane graph. Add up (number of sides − 2) over the faces that the route encloses. Grinberg's theorem
//! says what this sum must be. Every face has an even number of sides, so each term is 0 or 2 modulo 4.
//!
//! A face is an *inner face* of the piece if all its vertices are in the piece. The piece's *share* is the part of
//! Grinberg's sum that comes from inner faces. Modulo 4 the share is 0 or 2, so one bit can represent it.
//!
//! The equations come from a *sweep*: frontier dynamic programming that visits the squares of the piece one at a time.
//! A state says which edges across the frontier are used. It also says which of these edges are the two ends of one
//! path, so that the sweep can avoid closing a loop.
//!
//! Each partial solution has a bit vector. Bit 0 is the parity of the number of used edges in a specially chosen set.
//! `signed_edges` chooses this set, and explains how the parity is related to the share. Each higher bit says whether
//! one particular exit is used.
//!
//! Many partial solutions can reach the same state, and the state stores only the affine hull of their vectors. So the
//! number of states depends on the width of the piece, and not on the number of exits.
//!
//! At the end of the sweep, one affine hull remains. The equations that define this hull are the result.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hull::Hull;
use super::narrowed::Narrowed;
use super::plane::{Dart, Plane};
use crate::graph::{Cell, nearest};
use crate::run::{Config, Meter, Stop};

/// An equation modulo 2. It says that a route uses an odd number of `edges` if `is_odd` is true, and an even number
/// otherwise. Each of the `edges` is *undecided*: it is not yet known to be used or unused.
pub struct EdgeEquation {
    pub edges: Vec<Dart>,
    pub is_odd: bool,
}

#[derive(Default)]
pub struct PieceEquations {
    /// The cells that have an undecided edge, in the order of the sweep.
    pub order: Vec<Cell>,
    /// If the used exits determine the piece's share, this equation says how.
    pub share: Option<EdgeEquation>,
    /// The equations that involve only the piece's exits.
    pub exits: Vec<EdgeEquation>,
    /// True if the used exits might not determine the piece's share.
    pub is_doubtful: bool,
}

/// The largest number of edges that may cross the frontier. The limit exists because a state must fit in 64 bits, and
/// each such edge takes four bits, called its *slot*. If the edges in slots a and b are the two ends of one path, slot
/// a holds b and slot b holds a. A slot may also hold `LEADS_OUT` or `UNUSED`.
const SLOTS: usize = 14;
/// A slot holds this value if its edge is on a path that leads out of the piece.
const LEADS_OUT: u64 = 14;
/// The value of a slot whose edge is not used.
const UNUSED: u64 = 15;

/// A possible continuation of the route from a square. It is either an undecided edge, or a path of edges that are
/// known to be used. A branch leads either to a square that the sweep has not yet visited, or out of the piece.
#[derive(Clone, Copy)]
struct Branch {
    /// The slot of the branch in the frontier, or `LEADS_OUT` if it leaves the piece.
    slot: u64,
    is_required: bool,
    /// The bits that flip in a partial solution's vector if the branch is used.
    vector: u64,
}

/// What the sweep does at one cell.
#[derive(Default)]
struct Visit {
    /// The slots of the branches that lead to this cell.
    arriving: Vec<u64>,
    branches: Vec<Branch>,
}

/// Finds the equations of the piece that consists of `cells`. If `may_sweep` is false or the sweep is too expensive,
/// the result has no equations, and only its field `is_doubtful` is meaningful.
pub fn equations(
    board: &Narrowed,
    plane: &Plane,
    cells: &[Cell],
    is_inside: impl Fn(Cell) -> bool,
    may_sweep: bool,
    meter: &mut Meter,
) -> Result<PieceEquations, Stop> {
    let known = board.known();
    let undecided: Vec<Cell> = cells.iter().copied().filter(|&cell| known.unused(cell).0 != 0).collect();
    meter.spend(cells.len())?;
    let unswept = PieceEquations { is_doubtful: !undecided.is_empty(), ..PieceEquations::default() };
    // The sweep rejects every closed loop as a subtour. If the piece contains every undecided edge, the sweep would
    // reject the route itself, so such a piece must not be swept.
    if !may_sweep || undecided.is_empty() || undecided.len() == board.undecided_cells {
        return Ok(unswept);
    }
    meter.spend(20 * cells.len())?;
    let (order, signed) = (sweep_order(board, &undecided, &is_inside), signed_edges(board, plane, cells, &is_inside));
    let unswept = PieceEquations { is_doubtful: !signed.is_empty(), ..unswept };
    let Some((visits, exits)) = plan_sweep(board, &order, &signed) else { return Ok(unswept) };
    let Some(hull) = sweep(&visits, meter)? else { return Ok(unswept) };
    let mut found = PieceEquations { order, ..unswept };
    // If no route can run through the piece, its only equation is 0 = 1.
    for (set, is_odd) in hull.map_or(vec![(0, true)], |hull| hull.equations(1 + exits.len() as u32)) {
        let mut edges: Vec<Dart> =
            (1..).zip(&exits).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &exit)| exit).collect();
        if set & 1 == 0 {
            found.exits.push(EdgeEquation { edges, is_odd });
        } else if std::mem::take(&mut found.is_doubtful) {
            edges.extend(&signed);
            found.share = Some(EdgeEquation { edges, is_odd });
        }
    }
    Ok(found)
}

/// Orders the cells breadth first along the undecided edges, which keeps the frontier about as wide as the piece.
fn sweep_order(board: &Narrowed, undecided: &[Cell], is_inside: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let (known, mut order, mut seen) = (board.known(), Vec::new(), FxHashSet::default());
    for &first in undecided {
        if !seen.contains(&first) {
            let onward =
                |cell| known.unused(cell).map(move |way| known.step(cell, way)).filter(|&next| is_inside(next));
            let (component, set) = nearest(first, usize::MAX, onward);
            order.extend(component);
            seen.extend(set);
        }
    }
    order
}

/// Chooses a set of edges of the piece, called the *signed* edges, and returns those that are undecided. The share
/// depends on which faces the route encloses, but the sweep knows only which edges are used. The signed edges link the
/// two, as follows.
///
/// Call an inner face *relevant* if its number of sides is a multiple of 4. Modulo 4, an enclosed inner face adds 2 to
/// the share if it is relevant, and adds 0 if it is not. So the share is 2 exactly when the route encloses an odd
/// number of relevant faces.
///
/// The edges are chosen so that each relevant face has an odd number of signed sides, and each remaining inner face has
/// an even number. (This is a Kasteleyn signing.) A face that is not an inner face can also have an odd number of
/// signed sides. Call such a face a *border face*.
///
/// Now count the signed sides of every face that the route encloses, and add up the counts. The route encloses exactly
/// one of the two faces beside a used edge, so a used signed edge is counted once. An unused signed edge is counted
/// twice or not at all. So, modulo 2:
///
/// ```text
/// number of used signed edges = number of enclosed relevant faces + number of enclosed border faces
/// ```
///
/// For example, let the piece be one 2×2 area. Its only inner face F has four sides, so F is relevant. Sign one side of
/// F, and let G be the face across that edge. Then G is the only border face. The equation says that the edge is used
/// if and only if the route encloses exactly one of F and G.
///
/// The sweep computes the left-hand side of the equation in bit 0. It omits the signed edges that are already known to
/// be used, since they add only a constant. If the used exits turn out to determine bit 0, the share can be written in
/// terms of exits and border faces. The caller can then eliminate the inner faces from Grinberg's sum.
fn signed_edges(board: &Narrowed, plane: &Plane, cells: &[Cell], is_inside: impl Fn(Cell) -> bool) -> Vec<Dart> {
    let known = board.known();
    let darts = || cells.iter().flat_map(|&cell| known.directions(cell).map(move |way| (cell, way)));
    // Build a spanning forest of the dual graph, with its roots at the faces around the piece. Then work from the
    // leaves up: if a face's number of signed edges has the wrong parity, sign the edge between that face and its
    // parent. `lacks_sign` says for each inner face whether the parity is still wrong.
    let (mut lacks_sign, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for dart in darts().filter(|&dart| seen.insert(plane.face(dart))) {
        let sides = plane.around(dart).try_fold(0, |sides, (cell, _)| is_inside(cell).then_some(sides + 1));
        lacks_sign.extend(sides.map(|sides| (plane.face(dart), sides % 4 == 0)));
    }
    let is_inner = |dart| lacks_sign.contains_key(&plane.face(dart));
    let mut waiting: Vec<Dart> = darts().filter(|&dart| is_inner(dart) && !is_inner(plane.reversed(dart))).collect();
    let (mut tree, mut reached) = (Vec::new(), FxHashSet::default());
    while let Some(entry) = waiting.pop() {
        if is_inner(entry) && reached.insert(plane.face(entry)) {
            tree.push(entry);
            waiting.extend(plane.around(entry).map(|dart| plane.reversed(dart)));
        }
    }
    tree.reverse();
    tree.retain(|&entry| {
        let [face, parent] = plane.beside(entry);
        let is_signed = lacks_sign[&face];
        lacks_sign.entry(parent).and_modify(|lacks| *lacks ^= is_signed);
        is_signed && known.unused(entry.0).has(entry.1)
    });
    tree
}

/// Plans a sweep over the cells in `order`. Returns a [`Visit`] for each cell, and the undecided exits. Returns `None`
/// if the frontier needs more than [`SLOTS`] slots, or if the exits do not fit in a 64-bit vector.
fn plan_sweep(board: &Narrowed, order: &[Cell], signed: &[Dart]) -> Option<(Vec<Visit>, Vec<Dart>)> {
    let known = board.known();
    let places: FxHashMap<Cell, usize> = order.iter().copied().zip(0..).collect();
    let signed: FxHashSet<usize> = signed.iter().map(|&(cell, way)| known.edge_index(cell, way)).collect();
    let mut visits: Vec<Visit> = order.iter().map(|_| Visit::default()).collect();
    let (mut exits, mut free_slots) = (Vec::new(), (0..SLOTS as u64).collect::<Vec<_>>());
    for (place, &cell) in order.iter().enumerate() {
        free_slots.extend(&visits[place].arriving);
        let edges = known.unused(cell).map(|way| (Some(known.step(cell, way)), Some(way)));
        for (target, way) in edges.chain(board.paths_from(cell).map(|far_end| (far_end, None))) {
            let is_signed = way.is_some_and(|way| signed.contains(&known.edge_index(cell, way)));
            let mut branch = Branch { slot: LEADS_OUT, is_required: way.is_none(), vector: is_signed.into() };
            match (target.and_then(|target| places.get(&target)), way) {
                (Some(&earlier), _) if earlier < place => continue,
                (Some(&later), _) => {
                    branch.slot = free_slots.pop()?;
                    visits[later].arriving.push(branch.slot);
                }
                (None, Some(way)) => {
                    exits.push((cell, way));
                    branch.vector = 1u64.checked_shl(exits.len() as u32)?;
                }
                (None, None) => {}
            }
            visits[place].branches.push(branch);
        }
    }
    Some((visits, exits))
}

/// Runs the sweep, and returns the affine hull of the bit vectors of all complete solutions for the piece. Returns
/// `Some(None)` if there is no solution, and `None` if the sweep has too many states.
fn sweep(visits: &[Visit], meter: &mut Meter) -> Result<Option<Option<Hull>>, Stop> {
    let get = |state: u64, slot: u64| state >> (4 * slot) & 15;
    let set = |state: u64, slot: u64, value: u64| match slot {
        LEADS_OUT => state,
        _ => state & !(15 << (4 * slot)) | value << (4 * slot),
    };
    let mut states = FxHashMap::from_iter([(u64::MAX, Hull::of_point(0))]);
    for Visit { arriving, branches } in visits {
        if states.len() > Config::MOST_FRONTIER_STATES {
            return Ok(None);
        }
        meter.spend(Config::STEPS_PER_FRONTIER_STATE * (1 + states.len()))?;
        let required: u32 = (0..).zip(branches).map(|(bit, branch)| u32::from(branch.is_required) << bit).sum();
        let mut next: FxHashMap<u64, Hull> = FxHashMap::default();
        for (&state, hull) in &states {
            let far_ends = || arriving.iter().map(|&slot| get(state, slot)).filter(|&far_end| far_end != UNUSED);
            let arrived = far_ends().count() as u32;
            if far_ends().any(|far_end| arriving.contains(&far_end)) {
                continue;
            }
            let cleared = arriving.iter().fold(state, |state, &slot| set(state, slot, UNUSED));
            let choices = (0..1u32 << branches.len()).filter(|chosen| chosen & required == required);
            for chosen in choices.filter(|chosen| arrived + chosen.count_ones() == 2) {
                let taken = || (0..).zip(branches).filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, branch)| branch);
                let mut ends = far_ends().chain(taken().map(|branch| branch.slot));
                let (Some(first), Some(second)) = (ends.next(), ends.next()) else { continue };
                let vector = taken().fold(0, |sum, branch| sum ^ branch.vector);
                match next.entry(set(set(cleared, first, second), second, first)) {
                    Entry::Occupied(known) => known.into_mut().include(hull, vector),
                    Entry::Vacant(new) => _ = new.insert(hull.shifted(vector)),
                }
            }
        }
        states = next;
    }
    Ok(Some(states.into_values().next()))
}
