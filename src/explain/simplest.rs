//! Finding the simplest reason, and making it plain.

use super::tidy;
use crate::argument::{Argument, Balance, Lemma, Reason, ReasonKind, Refutation, bound};
use crate::board::{Board, Colour, Region, Square};
use crate::engine::{self, auto};
use crate::flow::find_cover;
use crate::graph::{forced_loop, smallest_cut};
use crate::grinberg::{self, Finding};
use crate::proof::minimise;
use crate::run::{Config, Outcome, Run, Stop, Technique};

/// Makes the regions of a reason small and plain, and its lemmas few.
pub fn simplify(board: &Board, reason: Reason, run: &mut Run) -> Result<Argument, Stop> {
    Ok(match reason.into_argument() {
        Argument::RegionSurplus { region, colour } => smallest_surplus(board, region, colour, run)?,
        Argument::Crossings { room, pockets } => {
            let region = tidy::tidy(board, room.region, room.colour, &room.groups.concat());
            match bound(&board.ends(), &region, &region.exits(board), room.colour) {
                ..0 => Argument::RegionSurplus { region, colour: room.colour.other() },
                at_most => Argument::Crossings { room: Balance { region, at_most, ..room }, pockets },
            }
        }
        Argument::Search { core, .. } => {
            let budget = Config::MINIMISING_STEPS + run.meter.steps();
            let (core, _) = minimise(board, core, budget / 2, run)?;
            let (core, minimal) = minimise(board, with_squares_for_balances(core), budget, run)?;
            Argument::Search { core, minimal }
        }
        Argument::Cases(_) => {
            let simplest = |case: Board| {
                let reason = diagnose(&case, run)?.reason().ok_or(Stop::Fault)?;
                Ok(Reason::from(simplify(&case, reason, run)?).about(&case))
            };
            Argument::Cases(board.cases().map(simplest).collect::<Result<_, Stop>>()?)
        }
        simple => simple,
    })
}

/// The balance of a small region is easier to read as what it follows from: two edges a square.
fn with_squares_for_balances(core: Refutation) -> Refutation {
    let is_small_balance =
        |lemma: &Lemma| matches!(lemma, Lemma::Balance(_)) && lemma.region().len() <= Config::SMALL_REGION;
    let (replaced, lemmas): (Vec<_>, Vec<_>) = core.lemmas.into_iter().partition(is_small_balance);
    Refutation { window: Region::union(replaced.iter().map(Lemma::region).chain([&core.window])), lemmas }
}

/// A route or the simplest reason, with regions and lemmas as they were found.
pub fn diagnose(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    // The simple tests come before the engine, so that a simple reason never waits for a search.
    let plain = engine::at_a_glance(board)?;
    if !plain.is_open() {
        return Ok(plain);
    }
    let counted = find_cover(board, &mut run.meter)?.reason();
    if counted.as_ref().is_none_or(|reason| reason.kind().depth() >= ReasonKind::RegionSurplus.depth())
        && let Some(reason) = cut_or_forced_loop(board, run)?
    {
        return Ok(Outcome::Refuted(reason));
    }
    if let Some(reason) = counted {
        return Ok(Outcome::Refuted(reason));
    }
    let began = run.meter.steps();
    let mut outcome = engine::decide(board, run)?;
    let kind = |outcome: &Outcome| if let Outcome::Refuted(reason) = outcome { Some(reason.kind()) } else { None };
    // The tables may only have been a little quicker than a search, which can be told in steps.
    if kind(&outcome) == Some(ReasonKind::Tables) {
        let searched = run.aside(2 * (run.meter.steps() - began), |run| {
            run.config = run.config.switched(Technique::Tables, false);
            engine::decide(board, run)
        });
        outcome = searched?.unwrap_or(outcome);
    }
    let is_search = matches!(kind(&outcome), Some(ReasonKind::Search | ReasonKind::Tables));
    if is_search
        && let Some(simpler) = auto::without_window(board, 3 * (run.meter.steps() - began), run)?
        && simpler.kind() == ReasonKind::Crossings
    {
        return Ok(Outcome::Refuted(simpler));
    }
    // The engine may finish a search before Grinberg's theorem has had its turn.
    if is_search
        && !board.goal().is_tour()
        && let Finding::Refutes(lemma) = grinberg::examine(board, &mut run.meter)?
    {
        return Ok(Outcome::refuted(Argument::FaceParity(lemma)));
    }
    Ok(outcome)
}

/// The simple reasons that counting does not see. The board has no dead end to spare. For a tour
/// or from given lines, forced moves are told as the steps of a search.
pub fn cut_or_forced_loop(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    match smallest_cut(board, &mut run.meter)? {
        None if !board.goal().is_tour() && board.lines().next().is_none() => forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

/// The flow stops at the first surplus that it meets, so the board is also tried from its far end.
fn smallest_surplus(board: &Board, region: Region, colour: Colour, run: &mut Run) -> Result<Argument, Stop> {
    let tidied = |region, colour: Colour| Argument::RegionSurplus {
        region: tidy::tidy(board, region, colour.other(), &[]),
        colour,
    };
    // The turned board would have neither the ends nor the given lines.
    if !board.is_plain() {
        return Ok(tidied(region, colour));
    }
    let turn = |at: Square| Square::new(board.cols() - 1 - at.x, board.rows() - 1 - at.y);
    let turned = board.copied(board.rows(), board.cols(), |at| Some(turn(at)));
    let (region, colour) = match find_cover(&turned, &mut run.meter)?.reason().map(Reason::into_argument) {
        Some(Argument::RegionSurplus { region: other, .. }) if other.len() < region.len() => {
            let region: Region = other.squares().map(turn).collect();
            let colour = region.tally().majority();
            (region, colour)
        }
        _ => (region, colour),
    };
    Ok(tidied(region, colour))
}
