//! Chooses the rooms for Grinberg's theorem. A *room* is a region that every route passes through just once. Each room
//! is contracted to a vertex before the theorem is applied.
//!
//! Give each face of the graph a *weight*: its number of sides minus 2. The theorem says that the weights of the faces
//! inside a circuit add up to n − 2, where n is the number of vertices. So a board is refuted if no set of faces has
//! that sum. For example, a board is refuted if every weight is a multiple of 4 and n − 2 is not.
//!
//! However, each 2×2 area of open squares forms a face with four sides, which has weight 2. With a few such faces to
//! choose from, almost any even sum is possible, and the theorem refutes nothing. Contracting a room removes the faces
//! within it, so the aim is to enclose the 2×2 areas in rooms. The rooms should be small, because a large room might
//! also remove faces that are needed to refute the board.
//!
//! Rooms are built from *pieces*. If all four squares of a 2×2 area are open, they belong to the same piece. Any other
//! open square is a piece by itself. A *passage* is an edge between two pieces. A piece with at most three passages is
//! already a room, because each visit by a circuit uses two passages. A piece with several squares and four passages is
//! not a room, since a circuit could visit it twice. But that piece and some nearby pieces might form a room together.
//! The caller of [`try_groupings`] says which pieces to enclose in this way. These pieces are called *wide*.
//!
//! Without the wide pieces, the board would fall into connected components, called *cores*. [`try_groupings`] chooses
//! one core to leave uncontracted. For each wide piece, it looks for the smallest room that contains the piece and
//! avoids the chosen core. It tries the cores in turn, since the faces that refute the board could be in any core.

use rustc_hash::FxHashSet;

use super::floor_plan::{FloorPlan, MOST_PASSAGES, RoomSearch};
use crate::graph::UnionFind;
use crate::run::{Config, Meter, Stop};

/// Calls `test` on one grouping after another, until `test` returns `Some` or the budget runs out. A *grouping*
/// partitions the pieces into groups, which are the proposed rooms. `test` receives a slice that maps each piece to the
/// first piece of its group. A grouping is skipped if it leaves more than `most_unhoused` wide pieces without a room.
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
        for isolate_root in [false, true].into_iter().filter(|&isolate_root| isolate_root || is_new_core) {
            if let Some(groups) = builder.groups(root, isolate_root, meter)?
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
    /// Groups the pieces into rooms. `root` is a piece of the chosen core, so no room may contain it. Returns `None` if
    /// too many wide pieces fit in no room.
    ///
    /// If `isolate_root` is set, extra rooms are made: every region that can be cut off from `root` by removing two
    /// passages becomes a room. This removes the faces of those regions from the sum. A sum with fewer faces has fewer
    /// possible values, so it is more likely to refute the board.
    fn groups(&mut self, root: u32, isolate_root: bool, meter: &mut Meter) -> Result<Option<Vec<u32>>, Stop> {
        let Self { plan, is_wide, search, cores, classes, most_unhoused } = self;
        meter.spend(4 * plan.passages.len())?;
        let mut groups = UnionFind::new(plan.pieces().len());
        let is_behind = |piece: u32| isolate_root && classes[piece as usize] != classes[root as usize];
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
/// form a *family*. All the members of a family give the same grouping, so only one member is returned. Larger families
/// come first.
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
