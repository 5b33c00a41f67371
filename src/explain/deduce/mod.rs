//! Finds deductions that a person can follow: a short argument that a board has no route (Hamiltonian circuit or tour),
//! or the steps from the user's partial solution towards a route.
//!
//! Unit propagation finds the *forced moves*, so an argument is determined by its [`plan`]. A plan lists the edges to
//! suppose, and the regions to *count*: comparing a region's white and black squares can decide the edges that leave
//! it. [`probe`] searches for a plan, using regions that [`zone`] finds in the residual graph of a cycle cover
//! (2-factor). Following a plan gives deductions, and [`grounds`] keeps only the deductions that the contradiction
//! needs. [`shorten`] then changes the plan for as long as the deductions get easier to read.
//!
//! On a board that has a route, [`forward`] applies the same rules for as long as anything follows. That module gets
//! its regions from [`tight`] and its suppositions from [`suppose`].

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

/// Deductions that refute `board`. The board must have a cycle cover, but that cover need not contain the edges that
/// the user gave as used. The search concentrates on the squares that the engine's refutation `core` mentions.
///
/// # Errors
/// Fails if the meter stops the work before any argument is found. If the meter stops the work later, the best argument
/// so far is returned.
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
        // Up to half the budget goes to finding new plans, and the rest to shortening the best few.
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
