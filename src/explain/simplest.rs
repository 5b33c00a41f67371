//! Finds the simplest kind of reason why a board has no route, and then makes that reason easier to read. The engine
//! stops at the first refutation that it finds, which may be hard to follow. So this module also tries simpler
//! arguments.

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

/// Makes a reason easier to read. Shrinks and smooths the regions that the reason refers to, and drops the lemmas that
/// it does not need.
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

/// Builds an argument with one case for each square on which the tour may start. If the board lists only possible ends,
/// there is one case for each end instead. Each case is explained as a separate board. If there are few cases, this
/// flat list is easier to follow than the engine's tree of cases.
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
    // The last case needs no supposition, since every other case has been refuted by then.
    moves.remove(moves.len().checked_sub(2).ok_or(Stop::Fault)?);
    Ok(Argument::Cases(Cases { moves, forced: None }))
}

/// The engine may have refuted some cases by parity equations, a linear system over GF(2). This function tries to
/// refute those cases by Grinberg's theorem instead, because that argument can be drawn and checked by eye.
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

/// A *balance lemma* uses a region's numbers of white and black squares to bound how many edges a route uses to leave
/// the region. If the region is small, this function replaces the lemma by the degree constraints of the region's
/// squares. The constraints imply the lemma, and are easier to read.
fn with_squares_for_balances(core: Refutation) -> Refutation {
    let is_small_balance =
        |lemma: &Lemma| matches!(lemma, Lemma::Balance(_)) && lemma.region().len() <= Config::SMALL_REGION;
    let (replaced, lemmas): (Vec<_>, Vec<_>) = core.lemmas.into_iter().partition(is_small_balance);
    Refutation { window: Region::union(replaced.iter().map(Lemma::region).chain([&core.window])), lemmas }
}

/// Finds a route or, if there is none, the simplest kind of reason why not. Call [`simplify`] afterwards to make the
/// reason easier to read.
pub fn diagnose(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    // The cheap tests run before the engine, so that a board with a simple reason needs no search.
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
    // The engine's techniques take turns, and the first to finish wins. Case splitting and dynamic programming
    // (`Tables`) give arguments that are hard to follow. If one of these two won, another technique may have been about
    // to find a simpler argument. So run the engine again without the winner, on a budget of a little more than twice
    // the work of the first run.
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
    // The engine may have refuted the board before it tried Grinberg's theorem, which gives a simpler argument.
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

/// Looks for the simple reasons that a maximum flow does not find: a bridge, a cut vertex, or forced moves that close a
/// subtour. The caller must already have checked that the board has no dead end.
///
/// The test for a forced subtour is skipped if the board asks for a tour, or if the user has given edges that must be
/// used. On such a board, the engine finds any forced subtour later and reports it as an `Argument::Search`.
pub fn cut_or_forced_loop(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    match smallest_cut(board, &mut run.meter)? {
        None if !board.goal().is_tour() && board.lines().next().is_none() => forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

/// Looks for a smaller region that refutes the board in the same way as `region`. Such a region has a surplus of
/// squares of one colour, and too few edges leave the region to make up for the surplus.
///
/// The maximum flow reports only the first such region that it finds. So this function also runs the flow on the board
/// rotated by 180°, and keeps the smaller of the two regions.
fn smallest_surplus(board: &Board, region: Region, colour: Colour, run: &mut Run) -> Result<Argument, Stop> {
    let tidied = |region, colour: Colour| Argument::RegionSurplus {
        region: tidy::tidy(board, region, colour.other(), &[]),
        colour,
    };
    // A rotated copy would lose a tour's ends, and any edges that the user has marked as used or unused. So a board
    // that has either is not rotated.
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
