//! Chooses the rooms for Grinberg's theorem. A *room* is a region that every route passes through just once. Each room
//! is contracted to a vertex before the theorem is applied.
//!
//! Rooms are built from pieces. Call a 2×2 area *open* if all four of its squares are open. Open 2×2 areas that overlap
//! are grouped together, and the squares of each group form a *piece*. Every other open square is a piece by itself. A
//! *passage* is an edge between two pieces.
//!
//! Grinberg's theorem fixes the sum of (number of sides − 2) over the faces inside the circuit. The aim is to refute
//! the board by showing that this sum cannot have the required value. An open 2×2 area is a face that may lie on either
//! side of the circuit, and a few such faces let the sum take almost any value. A piece is called *wide* if its
//! contribution to the sum is unknown. Wide pieces must be put into rooms, so that contraction removes their faces. But
//! the rooms should be small, or contraction may also remove the faces that refute the board.
//!
//! Without its wide pieces, the board falls into connected components, called *cores*. The search chooses one core to
//! keep. It then puts each wide piece into the smallest room that lies outside this core. The search tries the cores in
//! turn, since the faces that refute the board could be in any of them.

use rustc_hash::FxHashSet;

use super::floor_plan::{FloorPlan, MOST_PASSAGES, RoomSearch};
use crate::graph::UnionFind;
use crate::run::{Config, Meter, Stop};

/// Calls `test` on one grouping after another, until `test` returns `Some` or the budget runs out. A *grouping*
/// partitions the pieces into proposed rooms. It is passed as a slice that maps each piece to the first piece of its
/// group. A grouping is skipped if more than `most_unhoused` wide pieces are in no room.
pub fn try_groupings<T>(
    plan: &FloorPlan,
    is_wide: &[bool],
    most_unhoused: usize,
    meter: &mut Meter,
    mut test: impl FnMut(&[u32], &mut Meter) -> Result<Option<T>, Stop>,
) -> Result<Option<T>, Stop> {
    let until = meter.steps() + Config::GRINBERG_STEPS + Config::GRINBERG_STEPS_PER_SQUARE * plan.area() as u64;
    let mut cores = UnionFind::new(plan.pieces().len());
    for passage in plan.passages.iter().filter(|passage| !passage.pieces.iter().any(|&piece| is_wide[piece as usize])) {
        cores.join(passage.pieces[0], passage.pieces[1]);
    }
    let cores: Vec<u32> = plan.pieces().map(|piece| cores.find(piece)).collect();
    let (roots, classes) = roots(plan, is_wide, &cores);
    let mut builder = RoomBuilder { plan, is_wide, search: RoomSearch::new(plan), cores, classes, most_unhoused };
    let mut cores_tried = FxHashSet::default();
    for root in roots {
        if meter.steps() > until {
            break;
        }
        let is_new_core = cores_tried.insert(builder.cores[root as usize]);
        for by_itself in [false, true].into_iter().filter(|&by_itself| by_itself || is_new_core) {
            if let Some(groups) = builder.groups(root, by_itself, meter)?
                && let Some(found) = test(&groups, meter)?
            {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// The state for putting the wide pieces into rooms.
struct RoomBuilder<'a> {
    plan: &'a FloorPlan,
    is_wide: &'a [bool],
    search: RoomSearch<'a>,
    /// For each piece, the first piece of its core.
    cores: Vec<u32>,
    /// For each piece, its [class](FloorPlan::two_passage_classes). Two pieces are in the same class if they stay
    /// connected when any two passages are removed.
    classes: Vec<u32>,
    most_unhoused: usize,
}

impl RoomBuilder<'_> {
    /// Groups the pieces into rooms that do not contain the piece `root`. Returns `None` if too many wide pieces fit in
    /// no room.
    ///
    /// `by_itself` asks for extra rooms. If removing two passages cuts a region off from `root`, that region then
    /// becomes a room too. Otherwise the faces of the region would count towards the sum. They might give the sum its
    /// required value, even though the faces near `root` cannot.
    fn groups(&mut self, root: u32, by_itself: bool, meter: &mut Meter) -> Result<Option<Vec<u32>>, Stop> {
        let Self { plan, is_wide, search, cores, classes, most_unhoused } = self;
        meter.spend(4 * plan.passages.len())?;
        let mut groups = UnionFind::new(plan.pieces().len());
        let is_behind = |piece: u32| by_itself && classes[piece as usize] != classes[root as usize];
        for passage in plan.passages.iter().filter(|passage| passage.pieces.into_iter().all(is_behind)) {
            groups.join(passage.pieces[0], passage.pieces[1]);
        }
        let mut is_housed: Vec<bool> =
            plan.pieces().map(|piece| is_behind(piece) || !is_wide[piece as usize]).collect();
        let in_core = |piece: u32| cores[piece as usize] == cores[root as usize] && !is_behind(piece);
        let beside_core = plan.pieces().filter(|&piece| in_core(piece)).flat_map(|piece| plan.beyond(piece));
        let mut unhoused = 0;
        for wide in beside_core.map(|(_, next)| next).chain(plan.pieces()) {
            if std::mem::replace(&mut is_housed[wide as usize], true) {
                continue;
            }
            let room = search.around(wide, root, in_core, meter)?;
            unhoused += usize::from(room.is_none());
            if unhoused > *most_unhoused {
                return Ok(None);
            }
            for piece in room.into_iter().flatten() {
                is_housed[piece as usize] = true;
                groups.join(wide, piece);
            }
        }
        Ok(Some(plan.pieces().map(|piece| groups.find(piece)).collect()))
    }
}

/// Returns the pieces to try as `root` in [`RoomBuilder::groups`], and the class of every piece.
///
/// A piece is a candidate if it has at least three passages and is not wide. Candidates with the same class and core
/// give the same grouping, so only one candidate of each such family is returned. The largest families come first.
fn roots(plan: &FloorPlan, is_wide: &[bool], cores: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut forks: Vec<u32> =
        plan.pieces().filter(|&piece| plan.beyond(piece).len() >= MOST_PASSAGES && !is_wide[piece as usize]).collect();
    let mut sizes = vec![0; cores.len()];
    forks.iter().for_each(|&piece| sizes[cores[piece as usize] as usize] += 1);
    forks.retain(|&piece| sizes[cores[piece as usize] as usize] >= Config::SMALLEST_CORE);
    let classes = if forks.is_empty() { Vec::new() } else { plan.two_passage_classes() };
    let family = |piece: &u32| (cores[*piece as usize], classes[*piece as usize]);
    forks.sort_by_key(family);
    let mut families: Vec<&[u32]> = forks.chunk_by(|a, b| family(a) == family(b)).collect();
    families.sort_by_key(|forks| std::cmp::Reverse(forks.len()));
    (families.into_iter().map(|forks| forks[0]).collect(), classes)
}

#[cfg(test)]
mod tests {
    use crate::argument::GrinbergSum;
    use crate::board::Board;
    use crate::run::Options;
    use crate::testing::*;

    fn lemma(board: &Board) -> Option<GrinbergSum> {
        crate::grinberg::examine(board, &mut Options::default().meter()).unwrap()
    }

    #[test]
    fn it_never_refutes_a_board_with_a_circuit() {
        let (mut fired, mut tied, mut solvable) = (0, 0, 0);
        for board in thin(1500).chain(damaged_rings(60)).filter(has_cover) {
            let has_circuit = exact_count(&board).bits() > 0;
            solvable += usize::from(has_circuit);
            if let Some(argument) = lemma(&board) {
                assert!(!has_circuit, "{board:?}");
                fired += 1;
                tied += usize::from(!argument.opposite.is_empty());
            }
        }
        assert!(fired > 40 && tied > 5 && solvable > 20, "{fired} {tied} {solvable}");
    }

    #[test]
    fn it_finds_rings_that_are_only_part_of_the_board() {
        let even = rings([2, 4], 3, 2);
        let others = [generate(Family::Planted { blocked: 30.0 }, 70, 90, 0), rings([3, 6], 3, 2), rings([5, 7], 3, 2)];
        for board in others.iter().map(|other| hung(other, &even)) {
            assert!(symmetries(&board).all(|turned| lemma(&turned).is_some()));
        }
    }
}
