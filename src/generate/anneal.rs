//! Searches for a puzzle of a given *grade* (difficulty), by simulated annealing. A *puzzle* is a board with exactly
//! one circuit.
//!
//! Nearly every random puzzle can be solved by two easy methods: propagating forced edges, and counting the white and
//! black squares of regions. In a hard puzzle, these methods leave many edges undecided. So the search maximises a
//! score called the *merit*. A board's merit grows with the number of undecided edges and with the number of open
//! squares.
//!
//! Two penalties keep the search from staying at a local optimum:
//!
//! - Whenever the search revisits a board, that board loses some merit.
//! - Whenever the search tries a change, the current board loses some merit. So the search eventually moves on.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Symmetry;
use super::uniqueness::only_circuit;
use crate::board::{Board, Route, Square};
use crate::explain::{EasyProgress, Grade, worked_solution};
use crate::random::Random;
use crate::run::{Config, Meter, Options, Stop};

/// Changes `board` until it is a puzzle of the wanted `grade`, and returns that puzzle's circuit. Each change preserves
/// the `symmetry`.
pub fn anneal(
    mut board: Board,
    grade: Grade,
    symmetry: Option<Symmetry>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Route, Stop> {
    let (mut trial, mut merit) = (board.clone(), f64::MIN);
    let mut merits = FxHashMap::<u64, f64>::default();
    loop {
        let key = FxBuildHasher.hash_one(&trial);
        let known = merits.get(&key).copied();
        let mut new = known.map_or(f64::NEG_INFINITY, |old| old - Config::MERIT_LOST_ON_RETURN);
        if known.is_none()
            && let Some(circuit) = only_circuit(&trial, meter)?
        {
            let progress = EasyProgress::of(&trial, &circuit, meter)?;
            if progress.grade == grade.min(Grade::Hard) {
                meter.spend(Config::WORKING_PER_SQUARE * trial.area())?;
                if worked_solution(&trial, &Options::stopped_by(meter.watch())).grade() == Some(grade) {
                    return Ok(circuit);
                }
            }
            new = merit_of(&trial, &progress);
        }
        merits.insert(key, new);
        let slack = -((1 + random.below(1 << 20)) as f64 / f64::from(1 << 20)).ln();
        if new + slack >= merit {
            (board, merit) = (trial, new);
        }
        trial = loop {
            meter.spend(Config::STEPS_PER_CHANGE)?;
            merit -= Config::MERIT_LOST_IN_A_TRIAL;
            if let Some(changed) = changed(&board, symmetry, random, meter)? {
                break changed;
            }
        };
    }
}

fn merit_of(board: &Board, progress: &EasyProgress) -> f64 {
    let counts = [board.open_count(), progress.after_colours, progress.after_stretches];
    counts.into_iter().zip(Config::MERITS).map(|(count, weight)| count as f64 * weight).sum()
}

/// A copy of `board` in which two random nearby squares are toggled between open and blocked. If there is a `symmetry`,
/// the images of the two squares are toggled too. Returns `None` if the change leaves an open square with fewer than
/// two open neighbours.
fn changed(
    board: &Board,
    symmetry: Option<Symmetry>,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Board>, Stop> {
    let pair = loop {
        meter.spend(4)?;
        if let Some(pair) = balanced_pair(board, random) {
            break pair;
        }
    };
    let images = |at| [Some(at), symmetry.map(|symmetry| symmetry.of_square(at, board))].into_iter().flatten();
    let mut changed = board.clone();
    for at in pair.into_iter().flat_map(images) {
        if board.is_open(at) { changed.block(at) } else { changed.unblock(at) }
    }
    let mut around = pair.into_iter().flat_map(|at| board.neighbours(at).chain([at]));
    Ok((!around.any(|at| changed.is_open(at) && changed.directions(at).count() < 2)).then_some(changed))
}

/// Picks two random nearby squares to toggle between open and blocked. The board must keep as many open white squares
/// as open black squares, so only two kinds of pair are accepted:
///
/// - an open square and a blocked square of the same colour;
/// - a white square and a black square that are both open or both blocked.
///
/// Returns `None` if the random pair is rejected.
fn balanced_pair(board: &Board, random: &mut Random) -> Option<[Square; 2]> {
    let first = board.square(random.below(board.area()));
    let reach = Config::REACH_OF_A_BLOCK;
    let [x, y] = [first.x, first.y].map(|at| (at + random.below(2 * reach as usize + 1) as u32).wrapping_sub(reach));
    let second = Some(Square::new(x, y)).filter(|&second| second != first && board.contains(second))?;
    let is_fit = match ([first, second].map(|at| board.is_open(at)), first.colour() == second.colour()) {
        ([true, false] | [false, true], true) | ([false, false], false) => true,
        // Most squares are open, so most changes would block two squares. To offset that bias, three out of four pairs
        // of open squares are rejected.
        ([true, true], false) => random.below(4) == 0,
        _ => false,
    };
    is_fit.then_some([first, second])
}
