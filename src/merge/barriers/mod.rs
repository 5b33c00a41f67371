//! A local search that turns a cycle cover (2-factor) into a single loop, for boards on which few 2-opt swaps are
//! possible. The search is incomplete: a failure proves nothing. It also works for a tour, whose ends stay in place.
//!
//! A *barrier* is an unused edge that no swap can bring into the cover. View each barrier as an edge of the dual graph,
//! joining the two faces beside it. In this file, a *cycle* always means a cycle of barriers in the dual graph, and a
//! *loop* means a component of the cover.
//!
//! A cycle separates the squares inside it from the squares outside it. Only barriers connect these two sets of
//! squares, so no swap can merge a loop inside with a loop outside. Hence each cycle encloses a *stuck* loop: a loop
//! that swaps cannot merge with the rest. The search therefore tries to break every cycle first, and makes the swaps
//! afterwards.
//!
//! A *move* changes the cover locally so that one barrier becomes a used edge. If that barrier was part of a cycle, the
//! cycle now has a gap. But the move can also turn nearby edges into barriers, and the new barriers may close the gap.
//! The cycle then survives, with a slightly different shape.
//!
//! If a cycle does not break quickly, the search alternates between two kinds of work, and gives them equal time:
//!
//! - Moves on the barriers of the cycle itself. In practice, a hard cycle tends to break only after it has grown
//!   longer. So the search often rejects a move that would shorten the cycle.
//! - *Pushes*. A push is a short series of moves on barriers near the cycle. It rearranges the cover there, so that a
//!   move on the cycle may succeed where it failed before.

mod dual;
mod forest;
mod harmonic;
mod moves;
#[cfg(test)]
mod tests;

use super::Merger;
use crate::graph::Cover;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};
use dual::{Dual, OUTER, Shift};
use forest::Role;
use moves::{Barriers, Reach};

/// The cover that a search begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Start from the caller's cover, unchanged.
    AsItIs,
    /// Search up to `runs` times, each time from a new cover whose barriers are spread evenly over the board. The
    /// module [`harmonic`] makes these covers. Its initialisation is shared by all the runs, and takes time roughly
    /// proportional to the board's area × width.
    Harmonic { runs: u64 },
}

/// Tries to turn `cover` into a single loop, spending about `effort` steps (units of work). `cover` must already pass
/// through every open square. Returns 0 on success. On failure, returns roughly how many stuck loops were in the best
/// cover found. `effort` is also the random seed, so a retry with a different effort makes different moves.
pub fn cross_barriers(cover: &mut Cover, start: Start, effort: u64, meter: &mut Meter) -> Result<usize, Stop> {
    let dual = Dual::new(cover);
    let Start::Harmonic { runs } = start else { return one_run(cover, dual, Random::new(effort), effort, meter) };
    let (heights, mut fewest) = (harmonic::heights(&dual, meter)?, usize::MAX);
    for run in 0..runs {
        let (mut dual, mut random) = (dual.clone(), Random::new(effort.wrapping_add(run)));
        dual.shuffle(&mut random);
        harmonic::level(&mut dual, &heights, &mut random, meter)?;
        fewest = fewest.min(one_run(cover, dual, random, effort / runs, meter)?);
        if fewest == 0 {
            break;
        }
    }
    Ok(fewest)
}

/// Runs one search, starting from the cover that `dual` represents. Writes the resulting cover to `cover`.
fn one_run(
    cover: &mut Cover,
    mut dual: Dual,
    mut random: Random,
    effort: u64,
    meter: &mut Meter,
) -> Result<usize, Stop> {
    let until = meter.steps().saturating_add(effort);
    loop {
        let mut search = Search { tries: vec![0; dual.face_count()], barriers: Barriers::new(dual, random) };
        let fewest = search.run(until, meter)?;
        search.barriers.dual.write_to(cover);
        // One swap can make another impossible, so stuck loops may remain even if the search removed every cycle.
        let stuck = Merger::new(cover).merge_all(cover, meter)?.len();
        if stuck == 0 || meter.steps() >= until {
            return Ok(stuck.min(fewest.max(1)));
        }
        (dual, random) = (Dual::new(cover), search.barriers.random);
    }
}

struct Search {
    barriers: Barriers,
    /// For each face, how often `move_cycle` has started a move there.
    tries: Vec<u32>,
}

impl Search {
    /// Breaks cycles until none remains or `meter.steps()` reaches `until`. In each round, the search makes one attempt
    /// to break each cycle. The budget for an attempt doubles from round to round, up to a limit. Returns an upper
    /// bound on the number of cycles that remain.
    fn run(&mut self, until: u64, meter: &mut Meter) -> Result<usize, Stop> {
        self.barriers.charge(meter)?;
        let mut attempt = Config::FIRST_ATTEMPT;
        while self.barriers.forest.closers > 0 && meter.steps() < until {
            for closer in self.barriers.closers() {
                self.barriers.switch_to(closer);
                self.barriers.is_stretching = self.barriers.random.below(Config::SLACK_ATTEMPTS_ONE_IN) != 0;
                self.barriers.charge(meter)?;
                let end = until.min(meter.steps() + attempt);
                while self.goes_on(end, meter) {
                    let began = meter.steps();
                    (0..Config::MOVES_IN_A_BURST).try_for_each(|_| self.move_cycle(meter))?;
                    let as_long_again = 2 * meter.steps() - began;
                    while attempt > Config::ATTEMPT_WITHOUT_PUSHES && self.goes_on(as_long_again, meter) {
                        self.push(meter)?;
                    }
                }
            }
            attempt = (2 * attempt).min(Config::LONGEST_ATTEMPT);
        }
        Ok(self.barriers.forest.closers)
    }

    fn goes_on(&self, until: u64, meter: &Meter) -> bool {
        !self.barriers.cycle.is_empty() && meter.steps() < until
    }

    /// Tries a move on the cycle that the search is working on. A move starts from a face beside one of the cycle's
    /// barriers. This function samples a few such faces, and takes the face that has been tried least often.
    fn move_cycle(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Barriers { dual, random, cycle, .. } = &mut self.barriers;
        let samples = (0..Config::FACES_SAMPLED).filter_map(|_| Some((random.pick(cycle)?, any_shift(random))));
        let starts = samples.map(|(edge, shift)| (dual.beside(edge)[shift as usize], edge, shift));
        let best = starts.filter(|&(face, ..)| face != OUTER).min_by_key(|&(face, ..)| self.tries[face as usize]);
        if let Some((face, edge, shift)) = best {
            self.tries[face as usize] = self.tries[face as usize].wrapping_add(1);
            let mut holes = Config::HOLES_IN_A_MOVE;
            while holes < dual.face_count() && random.below(Config::LARGER_MOVES_ONE_IN) == 0 {
                holes *= 2;
            }
            self.barriers.try_move(edge, shift, Reach { holes, extensions: Config::EXTENSIONS_OF_A_MOVE });
        }
        meter.spend(Config::FACES_SAMPLED)?;
        self.barriers.charge(meter)
    }

    /// Makes a few moves that all raise faces, or all lower them, beginning at a random barrier. That barrier is nearly
    /// always chosen near the cycle that the search is working on.
    fn push(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let Barriers { dual, random, cycle, .. } = &mut self.barriers;
        let first = match random.pick(cycle).filter(|_| random.below(Config::FAR_PUSHES_ONE_IN) != 0) {
            Some(edge) => dual.edge_near(edge, Config::PUSHING_RANGE, random),
            None => random.below(dual.edge_count()) as u32,
        };
        let reach = Reach { holes: Config::HOLES_IN_A_PUSH, extensions: Config::EXTENSIONS_OF_A_PUSH };
        let (shift, mut front, mut moves) = (any_shift(random), vec![first], 0);
        while moves < Config::MOVES_IN_A_PUSH
            && let Some(edge) = self.barriers.random.take(&mut front)
        {
            if self.barriers.forest.role(edge) != Role::Open {
                moves += 1;
                if self.barriers.try_move(edge, shift, reach) {
                    front.extend(self.barriers.forest.changed_to(Role::Branch));
                }
            }
        }
        meter.spend(Config::STEPS_PER_PUSH)?;
        self.barriers.charge(meter)
    }
}

fn any_shift(random: &mut Random) -> Shift {
    if random.coin() { Shift::Up } else { Shift::Down }
}
