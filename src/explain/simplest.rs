//! Finds the simplest reason why a board has no route (Hamiltonian circuit or tour), and then simplifies that reason
//! for a reader. The engine stops at whichever refutation it finds first, so this file also tries the arguments that
//! are easier to follow.

use super::reasons::MOST_CASES;
use super::tidy;
use crate::argument::{
    Argument, Balance, Cases, Leaf, Lemma, Move, Reason, ReasonKind, Refutation, Supposition, WhichEnd, bound,
    counts_ends,
};
use crate::board::{Board, Colour, Region, Square};
use crate::engine::{self, auto};
use crate::flow::find_cover;
use crate::graph::{Propagator, Rules, forced_loop, smallest_cut};
use crate::grinberg;
use crate::proof::minimise;
use crate::run::{Config, Outcome, Run, Stop, Technique};

/// Makes a reason easier to read: its regions get smaller and more regular, and its lemmas fewer.
pub fn simplify(board: &Board, reason: Reason, run: &mut Run) -> Result<Argument, Stop> {
    Ok(match reason.into_argument() {
        Argument::RegionSurplus { region, colour } => smallest_surplus(board, region, colour, run)?,
        Argument::Crossings { hall, pockets } if counts_ends(&hall, &pockets) => {
            let region = tidy::tidy(board, hall.region.clone(), hall.colour, &hall.groups.concat());
            let tidied = Reason::of_crossings_with_ends(board, Balance { region, ..hall.clone() }, &pockets);
            tidied.map_or(Argument::Crossings { hall, pockets }, Reason::into_argument)
        }
        Argument::Crossings { hall, pockets } => {
            let region = tidy::tidy(board, hall.region, hall.colour, &hall.groups.concat());
            match bound(&board.ends(), &region, &region.exits(board), hall.colour) {
                ..0 => Argument::RegionSurplus { region, colour: hall.colour.other() },
                at_most => Argument::Crossings { hall: Balance { region, at_most, ..hall }, pockets },
            }
        }
        Argument::Search { core, .. } => {
            let budget = Config::MINIMISING_STEPS + run.meter.steps();
            let (core, _) = minimise(board, core, budget / 2, run)?;
            let (core, minimal) = minimise(board, with_squares_for_balances(core), budget, run)?;
            Argument::Search { core, minimal }
        }
        Argument::Cases(_) if board.ends().has_cases() && board.cases().nth(MOST_CASES).is_none() => {
            each_start_alone(board, run)?
        }
        Argument::Cases(cases) => Argument::Cases(with_plain_sums(board, cases, run)?),
        simple => simple,
    })
}

/// Builds an argument with one case per possible start (or end) of the tour, and explains each case as a board of its
/// own. If there are few starts, this is easier to follow than the engine's tree of cases.
fn each_start_alone(board: &Board, run: &mut Run) -> Result<Argument, Stop> {
    let mut moves = Vec::new();
    for case in board.cases() {
        let [start, end] = case.ends().fixed;
        let which = if start.is_some() { WhichEnd::First } else { WhichEnd::Last };
        moves.push(Move::Suppose(Supposition::End(which, start.or(end).into_iter().collect())));
        let reason = diagnose(&case, run)?.reason().ok_or(Stop::Fault)?;
        let reason = Reason::from(simplify(&case, reason, run)?).about(&case);
        moves.push(Move::Refute(Box::new(Leaf { board: case, reason })));
    }
    // Once the other starts have failed, only the last start remains, so that start need not be supposed.
    moves.remove(moves.len().checked_sub(2).ok_or(Stop::Fault)?);
    Ok(Argument::Cases(Cases { moves, forced: None }))
}

/// If the parity equations (a linear system over GF(2)) refute a case, tries to refute that case by Grinberg's theorem
/// alone. Unlike the equations, the theorem has a picture that a reader can check by eye.
fn with_plain_sums(board: &Board, mut cases: Cases, run: &mut Run) -> Result<Cases, Stop> {
    let leaves =
        cases.moves.iter_mut().filter_map(|each| if let Move::Refute(leaf) = each { Some(leaf) } else { None });
    for leaf in leaves
        .filter(|leaf| leaf.reason.kind() == ReasonKind::ParityEquations && !board.goal().is_tour())
        .take(MOST_CASES)
    {
        if let Some(sum) = grinberg::examine(&leaf.board, &mut run.meter)? {
            leaf.reason = Reason::from(Argument::GrinbergSum(sum)).about(&leaf.board);
        }
    }
    Ok(cases)
}

/// Replaces the balance lemma (a bound on the used edges out of a region) of each small region by the degree
/// constraints of the region's squares. The constraints imply the lemma, and are easier to read.
fn with_squares_for_balances(core: Refutation) -> Refutation {
    let is_small_balance =
        |lemma: &Lemma| matches!(lemma, Lemma::Balance(_)) && lemma.region().len() <= Config::SMALL_REGION;
    let (replaced, lemmas): (Vec<_>, Vec<_>) = core.lemmas.into_iter().partition(is_small_balance);
    Refutation { window: Region::union(replaced.iter().map(Lemma::region).chain([&core.window])), lemmas }
}

/// Finds a route or the simplest kind of reason. The reason's regions and lemmas are not yet simplified; [`simplify`]
/// does that.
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
    // Case splitting or the dynamic programming over cuts may have finished only just before an argument that is easier
    // to follow. So the engine runs again without those two techniques. Its budget is a little more than twice the work
    // done so far.
    let (mut simpler, spent) = (run.config, run.meter.steps() - began);
    for (found, technique) in [(ReasonKind::Cases, Technique::Cases), (ReasonKind::Tables, Technique::Tables)] {
        simpler = simpler.switched(technique, false);
        if kind(&outcome) == Some(found) && !board.ends().has_cases() {
            let other = run.aside(Config::SIMPLER_REASON_STEPS + 2 * spent, |run| {
                run.config = simpler;
                engine::decide(board, run)
            });
            outcome = other?.unwrap_or(outcome);
        }
    }
    let is_search = matches!(kind(&outcome), Some(ReasonKind::Search | ReasonKind::Tables));
    if is_search
        && let Some(simpler) = auto::without_window(board, 3 * (run.meter.steps() - began), run)?
        && simpler.kind() == ReasonKind::Crossings
    {
        return Ok(Outcome::Refuted(simpler));
    }
    // The engine may finish a search before it has tried Grinberg's theorem.
    if is_search
        && !board.goal().is_tour()
        && let Some(sum) = grinberg::examine(board, &mut run.meter)?
    {
        outcome = Outcome::refuted(Argument::GrinbergSum(sum));
    }
    let is_theorem =
        matches!(kind(&outcome), Some(ReasonKind::FaceParity | ReasonKind::ParityEquations | ReasonKind::Tables));
    if is_theorem && let Some(core) = few_forced_moves(board, run)? {
        return Ok(Outcome::refuted(Argument::Search { core, minimal: false }));
    }
    Ok(outcome)
}

/// Tries to refute the board by forced moves (unit propagation) alone. Returns the refutation only if it is short
/// enough to follow with a pencil.
fn few_forced_moves(board: &Board, run: &mut Run) -> Result<Option<Refutation>, Stop> {
    let mut propagator = Propagator::new(board, Rules::TRACEABLE);
    let fails = propagator.propagate().is_err();
    run.meter.spend(board.area() + Config::STEPS_PER_DECISION * propagator.trail().len())?;
    Ok(fails.then(|| propagator.grounds(board, [], true)).filter(|core| core.window.len() <= Config::FEW_FORCED_MOVES))
}

/// Looks for the simple reasons that a maximum flow does not find: a cut edge, a cut square, or forced moves that close
/// a loop early. Dead ends must have been checked already. A forced loop is not sought if the board asks for a tour or
/// has given lines (edges that must be used). On such a board, the loop is later presented as the steps of a search.
pub fn cut_or_forced_loop(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    match smallest_cut(board, &mut run.meter)? {
        None if !board.goal().is_tour() && board.lines().next().is_none() => forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

/// `region` has a surplus of one colour, and too few edges lead out of it to balance that surplus. This function looks
/// for a smaller region with the same defect. The maximum flow stops at the first such region that it meets. So the
/// flow is also run on the board rotated by 180°, and the smaller of the two regions is kept.
fn smallest_surplus(board: &Board, region: Region, colour: Colour, run: &mut Run) -> Result<Argument, Stop> {
    let tidied = |region, colour: Colour| Argument::RegionSurplus {
        region: tidy::tidy(board, region, colour.other(), &[]),
        colour,
    };
    // The rotated copy would lose the ends of a tour and the given edges, so only a board that has neither is rotated.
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
