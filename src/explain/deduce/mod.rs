//! Finds deductions that a person can follow. If a board has no route, the deductions form a short proof of that. If
//! the board has a route, the deductions extend the user's partial solution.
//!
//! There are three kinds of deduction:
//!
//! - A forced move is found by unit propagation.
//! - A *count* compares the numbers of white and black squares in a region, with the board coloured as a chessboard.
//!   The difference can show that some edges out of the region must be used, or cannot be used.
//! - A *supposition* assumes that an edge is used (or unused), and derives a contradiction.
//!
//! A *plan* lists the suppositions and counts of a proof. It omits the forced moves, because propagation can find
//! them again. A proof is built in three stages:
//!
//! 1. [`probe`] searches for a plan. [`zone`] suggests regions for the counts.
//! 2. The module [`plan`] expands the plan into a full list of deductions. It applies the suppositions and counts, and
//!    fills in the forced moves. [`grounds`] then drops the deductions that the final contradiction does not depend on.
//! 3. [`shorten`] tries many changes to the plan, looking for a proof that is easier to read.
//!
//! If the board has a route, [`forward`] makes the same three kinds of deduction until nothing more follows. [`tight`]
//! finds regions for the counts, and [`suppose`] finds the suppositions.

mod border;
mod forward;
mod grounds;
mod knowledge;
mod plan;
mod probe;
mod shorten;
mod stretch;
mod suppose;
#[cfg(test)]
mod tests;
mod tight;
mod zone;

pub use forward::Forward;

use crate::argument::{Deduction, Refutation};
use crate::board::Board;
use crate::flow::find_cover;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};
use knowledge::Knowledge;
use plan::Argued;
use probe::Prober;
use shorten::Shortener;

/// Finds deductions that prove that `board` has no route. `core` is the refutation that the engine found. The search
/// concentrates on the squares that `core` mentions.
///
/// The caller must ensure that `board`, without its given lines, has a cycle cover (2-factor).
///
/// # Errors
/// Fails if `meter` reaches its limit before any proof is found. If a proof has been found by then, the function
/// succeeds and returns the easiest proof so far.
pub fn deduce(board: &Board, core: &Refutation, meter: &mut Meter) -> Result<Vec<Deduction>, Stop> {
    Ok(Deduction::of_given_edges(board).into_iter().chain(argue(board, core, meter)?).collect())
}

fn argue(board: &Board, core: &Refutation, meter: &mut Meter) -> Result<Vec<Deduction>, Stop> {
    let without_lines = board.clone().with_given_edges(board.given_edges().filter(|it| !it.used));
    let cover = find_cover(&without_lines, meter)?.found().ok_or(Stop::OutOfWork)?.cover;
    let mut knowledge = Knowledge::new(board);
    if let Err(contradiction) = knowledge.propagate() {
        return Ok(knowledge.argue(contradiction, 0)?.deductions);
    }
    meter.spend(cover.len())?;
    let mut prober = Prober::new(board, core, &cover, meter)?;
    let mut shortener = Shortener { board, archive: Vec::new(), random: Random::new(0) };
    let mut found: Vec<Argued> = Vec::new();
    let stopped = (|| {
        // Stop looking for plans when half of the budget is spent, unless no plan has been found yet. The rest of the
        // budget is for shortening the best plans.
        for attempt in 0.. {
            let easiest = (0..found.len()).min_by_key(|&index| found[index].difficulty).unwrap_or(0);
            let is_due = attempt < easiest + Config::FRESH_ARGUMENTS && meter.steps() < meter.limit() / 2;
            if !is_due && !found.is_empty() {
                break;
            }
            let Some(plan) = prober.find_plan(&mut knowledge, attempt, meter)? else { continue };
            shortener.archive.extend(plan.borders.iter().cloned());
            let Some(argued) = plan.follow(&mut knowledge, meter)? else { continue };
            found.push(argued);
            let last = found.len() - 1;
            shortener.prune(&mut found[last], &mut knowledge, meter)?;
        }
        for (kept, patience) in Config::SHORTENING_ROUNDS {
            found.sort_by_key(|argued| argued.difficulty);
            found.truncate(kept);
            let share = meter.limit().saturating_sub(meter.steps()) / (2 * kept as u64 - 1);
            for argued in &mut found {
                shortener.shorten(argued, patience, meter.steps().saturating_add(share), &mut knowledge, meter)?;
            }
        }
        Ok(())
    })();
    let best = found.into_iter().min_by_key(|argued| argued.difficulty);
    best.map(|best| best.deductions).ok_or(stopped.err().unwrap_or(Stop::Fault))
}
