//! Finds deductions that a person can follow. If a board has no route, the deductions form a short proof of that. If
//! the board has a route, they lead from the user's partial solution towards the route.
//!
//! A deduction is of one of three kinds. Unit propagation finds forced moves. A *count* of a region compares its
//! numbers of white and black squares, which can decide the edges that leave the region. A *supposition* assumes that
//! an edge is used, or is ruled out, and reaches a contradiction.
//!
//! The forced moves need no search. So a proof is determined by its [`plan`], which lists the suppositions to make and
//! the regions to count. [`probe`] searches for a plan, and [`zone`] supplies it with regions. Following a plan gives
//! deductions, and [`grounds`] keeps only the deductions that the contradiction needs. [`shorten`] then changes the
//! plan for as long as the deductions get easier to read.
//!
//! On a board that has a route, [`forward`] makes the same kinds of deduction until nothing more follows. It gets its
//! regions from [`tight`] and its suppositions from [`suppose`].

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

/// Deductions that refute `board`. If the lines that the user drew are ignored, the board must have a cycle cover
/// (2-factor). `core` is the engine's own refutation, and the search concentrates on the squares that it mentions.
///
/// # Errors
/// Fails if `meter` reaches its limit before any proof is found. If it reaches the limit later, the easiest proof so
/// far is returned.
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
        // Up to half of the budget goes to finding new plans. The rest goes to shortening the easiest few plans.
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
