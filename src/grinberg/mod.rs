//! Refuting a board by Grinberg's theorem. [`rooms`] chooses which regions of the [`floor_plan`] become
//! single vertices, and [`sum`] adds up the faces between them. Here is the search for where the sum
//! depends on a few squares.
//!
//! A piece with four doors is no room, and each 2×2 block in it is a face that may lie on either
//! side. Often every way through it leaves the same remainder all the same. The SAT loop shows that,
//! on its squares alone, with a variable for each face and a counter for the sum.

mod floor_plan;
mod rooms;
mod sum;

pub use rooms::{Finding, examine};
use rustc_hash::FxHashMap;

use crate::argument::{Argument, FaceParity, Leaves, Lemma, Refutation};
use crate::board::{Board, Edge, Region};
use crate::run::{Config, Outcome, Run, Stop};
use crate::sat::{self, Clauses, EdgeFormula, Lit, Model, Relaxation, Sat};

/// Refutes the board, or leaves it open. It asks for a circuit, since a tour has no inside.
pub fn solve(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    debug_assert!(!board.goal().is_tour());
    let lemma = match examine(board, &mut run.meter)? {
        Finding::Refutes(lemma) => Some(lemma),
        Finding::DependsOn(lemma, window) => {
            search(board, &lemma, window, run)?.map(|local| FaceParity { local, ..lemma })
        }
        Finding::Silent => None,
    };
    Ok(lemma.map_or(Outcome::Open, |lemma| Outcome::refuted(Argument::FaceParity(lemma))))
}

/// What rules out the right sum within `window`, if that is found soon.
fn search(board: &Board, parity: &FaceParity, window: Region, run: &mut Run) -> Result<Option<Refutation>, Stop> {
    let (mut sat, mut formula) = (Sat::new(run), EdgeFormula::new(board));
    window.squares().for_each(|square| formula.add_square(&mut sat, square, None));
    let inside: Vec<Lit> = parity.faces.iter().map(|_| sat.fresh(false)).collect();
    for &[a, b] in &parity.opposite {
        [[inside[a], inside[b]], [!inside[a], !inside[b]]].iter().for_each(|clause| sat.add(clause));
    }
    // A door is used exactly when just one of its two faces is inside.
    let mut first_face = FxHashMap::default();
    for (doors, &b) in parity.faces.iter().zip(&inside) {
        for (door, used) in doors.iter().filter_map(|&door| Some((door, formula.get(door)?))) {
            if let Some(a) = first_face.insert(door, b) {
                [[!used, a, b], [!used, !a, !b], [used, !a, b], [used, a, !b]]
                    .iter()
                    .for_each(|clause| sat.add(clause));
            }
        }
    }
    // Faces that are near each other stay near in the counter.
    let mut odd: Vec<usize> = parity.odd_faces().collect();
    odd.sort_by_key(|&face| parity.faces[face][0].first.z_order());
    let mut remainders: Vec<Lit> = (0..parity.modulus).map(|_| sat.fresh(false)).collect();
    sat.add(&remainders[..1]);
    for face in odd {
        let next: Vec<Lit> = remainders.iter().map(|_| sat.fresh(false)).collect();
        for (remainder, &reached) in remainders.iter().enumerate() {
            sat.add(&[!reached, inside[face], next[remainder]]);
            sat.add(&[!reached, !inside[face], next[(remainder + parity.remainder(face)) % parity.modulus]]);
        }
        remainders = next;
    }
    remainders.remove((parity.vertices - 2) % parity.modulus);
    remainders.into_iter().for_each(|wrong| sat.add(&[!wrong]));

    let mut ways = WaysThrough { board, formula, local: Refutation { window, lemmas: Vec::new() } };
    let until = run.meter.steps() + Config::GRINBERG_SEARCH_PER_SQUARE * ways.local.window.len() as u64;
    let outcome = sat::refine(&mut ways, &mut sat, until, run)?;
    Ok(outcome.reason().map(|_| ways.local))
}

/// The ways through a window that have the right sum.
struct WaysThrough<'a> {
    board: &'a Board,
    formula: EdgeFormula<'a>,
    local: Refutation,
}

impl Relaxation for WaysThrough<'_> {
    type Found = ();

    /// Only a loop that closes within the window is known to be wrong.
    fn examine(&mut self, model: &Model, sat: &mut Sat, run: &mut Run) -> Result<Option<Outcome<()>>, Stop> {
        let is_used = |edge| self.formula.get(edge).is_some_and(|literal| model.is_true(literal));
        let (mut unseen, mut loops): (Vec<_>, Vec<Region>) = (self.local.window.squares().collect(), Vec::new());
        while let Some(&first) = unseen.first() {
            let joined = Region::reachable(self.board, first, |at, way| is_used(Edge::new(at, way)));
            run.meter.spend(self.board.area() / 64 + unseen.len())?;
            unseen.retain(|&square| !joined.contains(square));
            if joined.squares().all(|square| self.local.window.contains(square)) {
                loops.push(joined);
            }
        }
        let is_sound = loops.is_empty();
        for lemma in loops.into_iter().map(|region| Lemma::Leaves(Leaves::new(self.board, region))) {
            self.formula.add_lemma(sat, &lemma, None);
            self.local.lemmas.push(lemma);
        }
        Ok(is_sound.then_some(Outcome::Found(())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Direction;
    use crate::proof::prove;
    use crate::run::Options;
    use crate::testing::*;

    #[test]
    fn its_search_never_refutes_a_board_with_a_circuit_and_can_be_proved() {
        let (mut refuted, mut spared) = (0, 0);
        // Opening two squares beside a door makes two rooms one piece.
        let widened = [(rings([3, 2], 3, 2), 1), (rings([3, 3], 3, 2), 9)].into_iter().flat_map(|(board, every)| {
            let pairs = board.blocks().flat_map(|at| [Direction::East, Direction::South].map(|way| [at, at.step(way)]));
            let pairs = pairs.filter(|pair| {
                pair.iter().all(|&at| board.contains(at) && !board.is_open(at) && board.ways(at).count() > 0)
            });
            pairs.step_by(every).map(|pair| toggled(&board, &pair)).collect::<Vec<_>>()
        });
        for board in widened.chain(thin(1500)).filter(has_cover) {
            let mut run = Options::default().begin();
            let Finding::DependsOn(lemma, window) = examine(&board, &mut run.meter).unwrap() else { continue };
            let has_circuit = exact_count(&board).bits() > 0;
            if search(&board, &lemma, window, &mut run).unwrap().is_some() {
                assert!(!has_circuit && prove(&board, &Options::default()).unwrap().is_some(), "{board:?}");
                refuted += 1;
            }
            spared += usize::from(has_circuit);
        }
        assert!(refuted > 5 && spared > 5, "{refuted} {spared}");
    }

    #[test]
    fn a_widened_door_does_not_hide_the_argument() {
        for board in symmetries(&load("hard/rings-widened.url")) {
            let certificate = prove(&board, &Options::default().step_limit(20_000_000)).unwrap().unwrap();
            assert!(certificate.to_string().contains("face-sum"));
        }
    }
}
