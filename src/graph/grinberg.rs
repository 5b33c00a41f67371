//! Looking for a [`FaceParity`] argument: which rooms to draw as points, and which modulus to count by.
//!
//! An open 2×2 block is a ring of four doors that may lie on either side, and would hide any
//! argument. So every thick piece must go into a room. But larger rooms than that lose the argument
//! too, so each wide piece gets the smallest room around it, as seen from one *core* of narrow
//! pieces. Each core is tried in turn, which finds an argument about any part of the board.

use rustc_hash::FxHashSet;

use super::plan::{MOST_DOORS, Plan, RoomSearch};
use super::ring_sum::Count;
use super::{Cover, UnionFind};
use crate::argument::FaceParity;
use crate::board::{Board, Region};
use crate::run::{Config, Meter, Stop};

pub enum Parity {
    /// There is no circuit.
    Refutes(FaceParity),
    /// The sum comes out only if the circuit takes certain ways through these squares, which are
    /// in no room. A search may show that it cannot.
    DependsOn(FaceParity, Region),
    Silent,
}

/// How the pieces outside a core are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drawing {
    /// Each wide piece goes into the smallest room around it.
    Rooms,
    /// So does all that lies behind two doors. It has a count of its own, which could cancel this one.
    Split,
    /// Small wide pieces stay as they are, since a room around one may swallow a ring.
    SmallApart,
}

pub fn face_parity(board: &Board, meter: &mut Meter) -> Result<Parity, Stop> {
    let cover = Cover::empty(board);
    let plan = Plan::new(&cover);
    meter.spend(2 * cover.len())?;
    let until = meter.steps() + Config::PARITY_STEPS + Config::PARITY_STEPS_PER_SQUARE * cover.len() as u64;
    let mut cores = UnionFind::new(plan.pieces().len());
    for door in plan.doors.iter().filter(|door| !door.pieces.iter().any(|&piece| plan.is_wide(piece))) {
        cores.join(door.pieces[0], door.pieces[1]);
    }
    let cores: Vec<u32> = plan.pieces().map(|piece| cores.find(piece)).collect();
    let (roots, classes) = roots(&plan, &cores);
    let most_apart = Config::MOST_SQUARES_APART.min(board.open_count() / 2);
    let mut draughtsman = Draughtsman { plan: &plan, search: RoomSearch::new(&plan), cores, classes, most_apart };
    let (mut finding, mut cores_tried) = (Parity::Silent, FxHashSet::default());
    for root in roots {
        if meter.steps() > until {
            break;
        }
        let is_new_core = cores_tried.insert(draughtsman.cores[root as usize]);
        for drawing in [Drawing::SmallApart, Drawing::Rooms, Drawing::Split] {
            if drawing != Drawing::Split && !is_new_core {
                continue;
            }
            let Some((places, apart)) = draughtsman.draw(root, drawing, meter)? else { continue };
            if let Some(count) = Count::new(&plan, &places)
                && let Some((modulus, tied)) = count.refutation()
            {
                return Ok(Parity::Refutes(count.into_lemma(board, &cover, modulus, tied)));
            }
            if !apart.is_empty() && matches!(finding, Parity::Silent) {
                meter.spend(4 * cover.len())?;
                finding = with_squares_apart(board, &cover, &plan, &places, &apart);
            }
        }
    }
    Ok(finding)
}

/// For each piece the first piece of its place; and the wide pieces that are in no room.
type Drawn = (Vec<u32>, Vec<u32>);

struct Draughtsman<'a> {
    plan: &'a Plan,
    search: RoomSearch<'a>,
    /// For each piece, its core and its class.
    cores: Vec<u32>,
    classes: Vec<u32>,
    most_apart: usize,
}

impl Draughtsman<'_> {
    /// The places as seen from `root`; `None` if too many squares fit no room.
    fn draw(&mut self, root: u32, drawing: Drawing, meter: &mut Meter) -> Result<Option<Drawn>, Stop> {
        let Self { plan, search, cores, classes, most_apart } = self;
        meter.spend(4 * plan.doors.len())?;
        let mut places = UnionFind::new(plan.pieces().len());
        let is_behind = |piece: u32| drawing == Drawing::Split && classes[piece as usize] != classes[root as usize];
        for door in plan.doors.iter().filter(|door| door.pieces.into_iter().all(is_behind)) {
            places.join(door.pieces[0], door.pieces[1]);
        }
        let mut is_housed: Vec<bool> = plan.pieces().map(|piece| is_behind(piece) || !plan.is_wide(piece)).collect();
        let in_core = |piece: u32| cores[piece as usize] == cores[root as usize] && !is_behind(piece);
        let beside_core = plan.pieces().filter(|&piece| in_core(piece)).flat_map(|piece| plan.beyond(piece));
        let (mut apart, mut squares_apart) = (Vec::new(), 0);
        for wide in beside_core.map(|(_, next)| next).chain(plan.pieces()) {
            if std::mem::replace(&mut is_housed[wide as usize], true) {
                continue;
            }
            let stays = drawing == Drawing::SmallApart && plan.size(wide) as usize <= *most_apart;
            let room = if stays { None } else { search.around(wide, root, in_core, meter)? };
            if room.is_none() {
                apart.push(wide);
                squares_apart += plan.size(wide) as usize;
            }
            if squares_apart > *most_apart {
                return Ok(None);
            }
            for piece in room.into_iter().flatten() {
                is_housed[piece as usize] = true;
                places.join(wide, piece);
            }
        }
        Ok(Some((plan.pieces().map(|piece| places.find(piece)).collect(), apart)))
    }
}

/// The count in which some wide pieces, that fit no room, stand as the squares that they are.
fn with_squares_apart(board: &Board, cover: &Cover, plan: &Plan, places: &[u32], apart: &[u32]) -> Parity {
    let squares =
        Region::from_sorted(board.open_squares().filter(|&square| apart.contains(&plan.piece_of(cover.cell(square)))));
    let plan = plan.redrawn(cover, places, apart);
    let places: Vec<u32> = plan.pieces().collect();
    let lemma = Count::new(&plan, &places).and_then(|count| {
        let modulus = count.likeliest_modulus(squares.len())?;
        Some(count.into_lemma(board, cover, modulus, true))
    });
    lemma.map_or(Parity::Silent, |lemma| Parity::DependsOn(lemma, squares))
}

/// One fork of each class of each core that is large enough to matter, those of the largest class
/// first; and the classes. Forks that no two doors part from each other see the same argument.
fn roots(plan: &Plan, cores: &[u32]) -> (Vec<u32>, Vec<u32>) {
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
        match face_parity(board, &mut Options::default().meter()).unwrap() {
            Parity::Refutes(lemma) => Some(lemma),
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
