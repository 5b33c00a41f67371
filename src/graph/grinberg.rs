//! Looking for a [`FaceParity`] argument: which rooms to draw as points, and which modulus to count by.
//!
//! An open 2×2 block is a ring of four doors that may lie on either side, and would hide any
//! argument. So every thick piece must go into a room. But larger rooms than that lose the argument
//! too, so each wide piece gets the smallest room around it, as seen from one *core* of narrow
//! pieces. Each core is tried in turn, which finds an argument about any part of the board.

use rustc_hash::FxHashSet;

use super::plan::{Door, MOST_DOORS, Plan, RoomSearch};
use super::{Cover, UnionFind};
use crate::argument::FaceParity;
use crate::board::{Board, Region};
use crate::run::{Config, Meter, Stop};

/// Sets of remainders are kept in one word.
const LARGEST_MODULUS: usize = 64;

pub fn face_parity(board: &Board, meter: &mut Meter) -> Result<Option<FaceParity>, Stop> {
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
    let mut cores_tried = FxHashSet::default();
    let mut search = RoomSearch::new(&plan);
    for root in roots {
        if meter.steps() > until {
            break;
        }
        for split in cores_tried.insert(cores[root as usize]).then_some(false).into_iter().chain([true]) {
            meter.spend(4 * plan.doors.len())?;
            let mut places = UnionFind::new(plan.pieces().len());
            // What lies behind two doors has a count of its own, which could cancel this one.
            let is_behind = |piece: u32| split && classes[piece as usize] != classes[root as usize];
            for door in plan.doors.iter().filter(|door| door.pieces.into_iter().all(is_behind)) {
                places.join(door.pieces[0], door.pieces[1]);
            }
            let mut is_housed: Vec<bool> =
                plan.pieces().map(|piece| is_behind(piece) || !plan.is_wide(piece)).collect();
            let in_core = |piece: u32| cores[piece as usize] == cores[root as usize] && !is_behind(piece);
            let beside_core = plan.pieces().filter(|&piece| in_core(piece)).flat_map(|piece| plan.beyond(piece));
            for wide in beside_core.map(|(_, next)| next).chain(plan.pieces()) {
                if !is_housed[wide as usize] {
                    let Some(room) = search.around(wide, root, in_core, meter)? else { break };
                    for piece in room {
                        is_housed[piece as usize] = true;
                        places.join(wide, piece);
                    }
                }
            }
            let places: Vec<u32> = plan.pieces().map(|piece| places.find(piece)).collect();
            if let Some(count) = Count::new(&plan, &places)
                && let Some((modulus, tied)) = count.refutation()
            {
                return Ok(Some(count.into_lemma(board, &cover, modulus, tied)));
            }
        }
    }
    Ok(None)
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

/// Grinberg's count for one choice of rooms.
struct Count<'a> {
    plan: &'a Plan,
    /// For each piece, the first piece of its place.
    places: &'a [u32],
    /// The doors of each place, and those round each face.
    doors: Vec<usize>,
    sides: Vec<usize>,
}

impl<'a> Count<'a> {
    /// `None` if some place of several squares has too many doors to be a room.
    fn new(plan: &'a Plan, places: &'a [u32]) -> Option<Self> {
        let mut count = Self { plan, places, doors: vec![0; places.len()], sides: vec![0; plan.faces] };
        for door in &plan.doors {
            let [a, b] = door.pieces.map(|piece| places[piece as usize]);
            if a != b {
                [a, b].into_iter().for_each(|place| count.doors[place as usize] += 1);
                door.faces.into_iter().for_each(|face| count.sides[face as usize] += 1);
            }
        }
        let is_fit = |piece: u32| {
            let place = places[piece as usize];
            (1..=MOST_DOORS).contains(&count.doors[place as usize]) || place == piece && plan.size(piece) == 1
        };
        plan.pieces().all(is_fit).then_some(count)
    }

    fn place_count(&self) -> usize {
        self.doors.iter().filter(|&&doors| doors > 0).count()
    }

    /// The doors that join two places, each with whether one of those has only two.
    fn open_doors(&self) -> impl Iterator<Item = (&'a Door, bool)> + '_ {
        self.plan.doors.iter().filter_map(|door| {
            let [a, b] = door.pieces.map(|piece| self.places[piece as usize] as usize);
            (a != b).then_some((door, self.doors[a] == 2 || self.doors[b] == 2))
        })
    }

    /// A modulus by which the sum cannot come out, and whether that needs the doors that must be used.
    fn refutation(&self) -> Option<(usize, bool)> {
        let target = self.place_count().checked_sub(2)?;
        [false, true].into_iter().find_map(|tied| {
            let choices = self.choices(tied);
            (2..=LARGEST_MODULUS).find(|&modulus| !can_sum_to(&choices, target, modulus)).map(|modulus| (modulus, tied))
        })
    }

    /// For each set of rings that go together, what it adds to the inside in each of its two positions.
    fn choices(&self, tied: bool) -> Vec<[i64; 2]> {
        // Item 2f is "face f is inside", and 2f + 1 the opposite.
        let mut same = UnionFind::new(2 * self.sides.len());
        for (door, _) in self.open_doors().filter(|&(_, is_used)| tied && is_used) {
            let [a, b] = door.faces.map(|face| 2 * face);
            if same.find(a) != same.find(b) {
                same.join(a, b + 1);
                same.join(a + 1, b);
            }
        }
        let mut choices = vec![[0; 2]; self.sides.len()];
        for (face, &sides) in (0..).zip(&self.sides).filter(|(_, sides)| **sides > 0) {
            let first = same.find(2 * face) as usize;
            choices[first / 2][first % 2] += sides as i64 - 2;
        }
        choices.retain(|&choice| choice != [0; 2]);
        choices
    }

    fn into_lemma(self, board: &Board, cover: &Cover, modulus: usize, tied: bool) -> FaceParity {
        let mut squares = vec![Vec::new(); self.places.len()];
        for square in board.open_squares().filter(|&square| cover.ways(cover.cell(square)).0 != 0) {
            squares[self.places[self.plan.piece_of(cover.cell(square)) as usize] as usize].push(square);
        }
        let rooms: Vec<Region> = squares.into_iter().filter(|room| room.len() > 1).map(Region::from_sorted).collect();
        let (mut rings, mut opposite, mut numbers) = (Vec::new(), Vec::new(), vec![None; self.sides.len()]);
        for (door, is_used) in self.open_doors() {
            let [a, b] = door.faces.map(|face| {
                let ring = *numbers[face as usize].get_or_insert(rings.len());
                rings.resize(rings.len().max(ring + 1), Vec::new());
                rings[ring].push(door.edge);
                ring
            });
            opposite.extend((tied && is_used && a != b).then_some([a.min(b), a.max(b)]));
        }
        opposite.sort_unstable();
        opposite.dedup();
        FaceParity { region: Region::union(&rooms), rooms, places: self.place_count(), rings, opposite, modulus }
    }
}

/// Whether one number of each pair can be chosen so that the sum is `target`, modulo `modulus`.
fn can_sum_to(choices: &[[i64; 2]], target: usize, modulus: usize) -> bool {
    let all = u128::MAX >> (128 - modulus);
    let mut sums = 1;
    for choice in choices {
        let [a, b] = choice.map(|number| sums << number.rem_euclid(modulus as i64));
        sums = ((a | b) | (a | b) >> modulus) & all;
        if sums == all {
            return true;
        }
    }
    sums >> (target % modulus) & 1 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Options;
    use crate::testing::*;

    fn lemma(board: &Board) -> Option<FaceParity> {
        face_parity(board, &mut Options::default().meter()).unwrap()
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
