//! Looking for a [`FaceParity`] argument: which rooms to draw as points, and which modulus to count by.
//!
//! An open 2×2 block is a face of four doors that may lie on either side, and would hide any
//! argument. So every thick piece must go into a room. But larger rooms than that lose the argument
//! too, so each wide piece gets the smallest room around it, as seen from one *core* of narrow
//! pieces. Each core is tried in turn, which finds an argument about any part of the board.

use rustc_hash::FxHashSet;

use super::floor_plan::{FloorPlan, MOST_DOORS, RoomSearch};
use super::sum::Sum;
use crate::argument::FaceParity;
use crate::board::{Board, Region};
use crate::graph::{Cover, UnionFind};
use crate::run::{Config, Meter, Stop};

pub enum Finding {
    /// There is no circuit.
    Refutes(FaceParity),
    /// The sum comes out only if the circuit takes certain ways through these squares, which are
    /// in no room. A search may show that it cannot.
    DependsOn(FaceParity, Region),
    Silent,
}

/// How the pieces outside a core are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grouping {
    /// Each wide piece goes into the smallest room around it.
    Rooms,
    /// So does all that lies behind two doors. It has a count of its own, which could cancel this one.
    Split,
    /// Small wide pieces stay as they are, since a room around one may swallow a face.
    SmallUnhoused,
}

pub fn examine(board: &Board, meter: &mut Meter) -> Result<Finding, Stop> {
    let cover = Cover::empty(board);
    let plan = FloorPlan::new(&cover);
    meter.spend(2 * cover.len())?;
    let until = meter.steps() + Config::GRINBERG_STEPS + Config::GRINBERG_STEPS_PER_SQUARE * cover.len() as u64;
    let mut cores = UnionFind::new(plan.pieces().len());
    for door in plan.doors.iter().filter(|door| !door.pieces.iter().any(|&piece| plan.is_wide(piece))) {
        cores.join(door.pieces[0], door.pieces[1]);
    }
    let cores: Vec<u32> = plan.pieces().map(|piece| cores.find(piece)).collect();
    let (roots, classes) = roots(&plan, &cores);
    let most_unhoused = Config::MOST_LONE_SQUARES.min(board.open_count() / 2);
    let mut contraction = Contraction { plan: &plan, search: RoomSearch::new(&plan), cores, classes, most_unhoused };
    let (mut finding, mut cores_tried) = (Finding::Silent, FxHashSet::default());
    for root in roots {
        if meter.steps() > until {
            break;
        }
        let is_new_core = cores_tried.insert(contraction.cores[root as usize]);
        for grouping in [Grouping::SmallUnhoused, Grouping::Rooms, Grouping::Split] {
            if grouping != Grouping::Split && !is_new_core {
                continue;
            }
            let Some((vertices, unhoused)) = contraction.contract(root, grouping, meter)? else { continue };
            if let Some(count) = Sum::new(&plan, &vertices)
                && let Some((modulus, tied)) = count.refutation()
            {
                return Ok(Finding::Refutes(count.into_lemma(board, &cover, modulus, tied)));
            }
            if !unhoused.is_empty() && matches!(finding, Finding::Silent) {
                meter.spend(4 * cover.len())?;
                finding = with_unhoused_squares(board, &cover, &plan, &vertices, &unhoused);
            }
        }
    }
    Ok(finding)
}

/// For each piece the first piece of its vertex; and the wide pieces that are in no room.
type Contracted = (Vec<u32>, Vec<u32>);

struct Contraction<'a> {
    plan: &'a FloorPlan,
    search: RoomSearch<'a>,
    /// For each piece, its core and its class.
    cores: Vec<u32>,
    classes: Vec<u32>,
    most_unhoused: usize,
}

impl Contraction<'_> {
    /// The vertices as seen from `root`; `None` if too many squares fit no room.
    fn contract(&mut self, root: u32, grouping: Grouping, meter: &mut Meter) -> Result<Option<Contracted>, Stop> {
        let Self { plan, search, cores, classes, most_unhoused } = self;
        meter.spend(4 * plan.doors.len())?;
        let mut vertices = UnionFind::new(plan.pieces().len());
        let is_behind = |piece: u32| grouping == Grouping::Split && classes[piece as usize] != classes[root as usize];
        for door in plan.doors.iter().filter(|door| door.pieces.into_iter().all(is_behind)) {
            vertices.join(door.pieces[0], door.pieces[1]);
        }
        let mut is_housed: Vec<bool> = plan.pieces().map(|piece| is_behind(piece) || !plan.is_wide(piece)).collect();
        let in_core = |piece: u32| cores[piece as usize] == cores[root as usize] && !is_behind(piece);
        let beside_core = plan.pieces().filter(|&piece| in_core(piece)).flat_map(|piece| plan.beyond(piece));
        let (mut unhoused, mut unhoused_squares) = (Vec::new(), 0);
        for wide in beside_core.map(|(_, next)| next).chain(plan.pieces()) {
            if std::mem::replace(&mut is_housed[wide as usize], true) {
                continue;
            }
            let stays = grouping == Grouping::SmallUnhoused && plan.size(wide) as usize <= *most_unhoused;
            let room = if stays { None } else { search.around(wide, root, in_core, meter)? };
            if room.is_none() {
                unhoused.push(wide);
                unhoused_squares += plan.size(wide) as usize;
            }
            if unhoused_squares > *most_unhoused {
                return Ok(None);
            }
            for piece in room.into_iter().flatten() {
                is_housed[piece as usize] = true;
                vertices.join(wide, piece);
            }
        }
        Ok(Some((plan.pieces().map(|piece| vertices.find(piece)).collect(), unhoused)))
    }
}

/// The count in which some wide pieces, that fit no room, stand as the squares that they are.
fn with_unhoused_squares(
    board: &Board,
    cover: &Cover,
    plan: &FloorPlan,
    vertices: &[u32],
    unhoused: &[u32],
) -> Finding {
    let squares = Region::from_sorted(
        board.open_squares().filter(|&square| unhoused.contains(&plan.piece_of(cover.cell(square)))),
    );
    let plan = plan.redrawn(cover, vertices, unhoused);
    let vertices: Vec<u32> = plan.pieces().collect();
    let lemma = Sum::new(&plan, &vertices).and_then(|count| {
        let modulus = count.likeliest_modulus(squares.len())?;
        Some(count.into_lemma(board, cover, modulus, true))
    });
    lemma.map_or(Finding::Silent, |lemma| Finding::DependsOn(lemma, squares))
}

/// One fork of each class of each core that is large enough to matter, those of the largest class
/// first; and the classes. Forks that no two doors part from each other see the same argument.
fn roots(plan: &FloorPlan, cores: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut forks: Vec<u32> =
        plan.pieces().filter(|&piece| plan.beyond(piece).len() >= MOST_DOORS && !plan.is_wide(piece)).collect();
    let mut sizes = vec![0; cores.len()];
    forks.iter().for_each(|&piece| sizes[cores[piece as usize] as usize] += 1);
    forks.retain(|&piece| sizes[cores[piece as usize] as usize] >= Config::SMALLEST_CORE);
    let classes = if forks.is_empty() { Vec::new() } else { plan.two_door_classes() };
    let family = |piece: &u32| (cores[*piece as usize], classes[*piece as usize]);
    forks.sort_by_key(family);
    let mut families: Vec<&[u32]> = forks.chunk_by(|a, b| family(a) == family(b)).collect();
    families.sort_by_key(|forks| std::cmp::Reverse(forks.len()));
    (families.into_iter().map(|forks| forks[0]).collect(), classes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Options;
    use crate::testing::*;

    fn lemma(board: &Board) -> Option<FaceParity> {
        match examine(board, &mut Options::default().meter()).unwrap() {
            Finding::Refutes(lemma) => Some(lemma),
            _ => None,
        }
    }

    #[test]
    fn it_never_refutes_a_board_with_a_circuit() {
        let (mut fired, mut tied, mut solvable) = (0, 0, 0);
        for board in thin(1500).chain(damaged_rings(60)).filter(has_cover) {
            let has_circuit = exact_count(&board).bits() > 0;
            solvable += usize::from(has_circuit);
            if let Some(parity) = lemma(&board) {
                assert!(!has_circuit, "{board:?}");
                fired += 1;
                tied += usize::from(!parity.opposite.is_empty());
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
