//! Finds a simple reason why a board has no route. The engine stops at the first refutation that it finds, which may be
//! hard to follow. So [`diagnose`] also tries simpler kinds of argument. [`simplify`] then makes the chosen reason
//! easier to read.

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

/// Makes a reason easier to read. The regions (sets of squares) in the reason are made smaller and their outlines
/// smoother. If the reason comes from a search, the constraints that it does not need are dropped.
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
            one_case_per_start(board, run)?
        }
        Argument::Cases(cases) => Argument::Cases(with_grinberg_sums(board, cases, run)?),
        simple => simple,
    })
}

/// Builds a proof by cases, with one case for each square on which the tour may start. If the board restricts only
/// where the tour ends, there is one case for each possible last square instead. Each case is explained as a separate
/// board. If there are few cases, this flat list is easier to follow than the nested cases that the engine produces.
fn one_case_per_start(board: &Board, run: &mut Run) -> Result<Argument, Stop> {
    let mut moves = Vec::new();
    for case in board.cases() {
        let [start, end] = case.ends().fixed;
        let which = if start.is_some() { WhichEnd::First } else { WhichEnd::Last };
        moves.push(Move::Suppose(Supposition::End(which, start.or(end).into_iter().collect())));
        let reason = diagnose(&case, run)?.reason().ok_or(Stop::Fault)?;
        let reason = Reason::from(simplify(&case, reason, run)?).about(&case);
        moves.push(Move::Refute(Box::new(Leaf { board: case, reason })));
    }
    // Each case begins by supposing where the tour starts or ends. The last case is the only possibility that remains,
    // so its supposition is removed.
    moves.remove(moves.len().checked_sub(2).ok_or(Stop::Fault)?);
    Ok(Argument::Cases(Cases { moves, forced: None }))
}

/// The engine may have refuted some of `cases` by a system of linear equations over GF(2). This function tries to
/// refute those cases by Grinberg's theorem instead, because that argument can be drawn and checked by eye.
fn with_grinberg_sums(board: &Board, mut cases: Cases, run: &mut Run) -> Result<Cases, Stop> {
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

/// Replaces each balance lemma about a small region by the degree constraints of the region's squares. The degree
/// constraints imply the lemma, and are easier to read.
///
/// A *balance lemma* limits how many of the edges out of a region a route can use. The limit follows from the region's
/// numbers of white and black squares, with the board coloured as a chessboard.
fn with_squares_for_balances(core: Refutation) -> Refutation {
    let is_small_balance =
        |lemma: &Lemma| matches!(lemma, Lemma::Balance(_)) && lemma.region().len() <= Config::SMALL_REGION;
    let (replaced, lemmas): (Vec<_>, Vec<_>) = core.lemmas.into_iter().partition(is_small_balance);
    Refutation { window: Region::union(replaced.iter().map(Lemma::region).chain([&core.window])), lemmas }
}

/// Solves the board. If there is no route, looks for the simplest kind of reason. Call [`simplify`] afterwards to make
/// that reason easier to read.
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
    // The engine runs its techniques in turns, and stops as soon as one technique decides the board. Two techniques
    // give arguments that are hard to follow: case splitting (`Cases`) and dynamic programming (`Tables`). If one of
    // these decided the board, another technique may have been about to find a simpler argument. So run the engine
    // again with the deciding technique switched off. The budget is a constant plus twice the work of the first run.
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

/// Looks for three simple reasons: a bridge, a cut vertex, or forced moves that close a subtour. The search for a cycle
/// cover by maximum flow does not detect these. The caller must already have checked that the board has no dead end.
///
/// The test for a subtour is skipped in two situations: if the board asks for a tour, and if the user requires some
/// edges to be used. In those situations the engine finds the subtour later, and reports it as an `Argument::Search`.
pub fn cut_or_forced_loop(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    match smallest_cut(board, &mut run.meter)? {
        None if !board.goal().is_tour() && board.lines().next().is_none() => forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

/// Looks for a smaller region that refutes the board in the same way as `region`. Every edge joins a white square to a
/// black square. So if a region has a surplus of one colour, the surplus squares need edges that lead out of the
/// region. The region refutes the board if it has too few such edges.
///
/// The maximum-flow search reports only the first such region that it finds. So this function repeats the search on the
/// board rotated by 180°, and keeps the smaller of the two regions.
fn smallest_surplus(board: &Board, region: Region, colour: Colour, run: &mut Run) -> Result<Argument, Stop> {
    let tidied = |region, colour: Colour| Argument::RegionSurplus {
        region: tidy::tidy(board, region, colour.other(), &[]),
        colour,
    };
    // The rotated copy would not keep the ends of a tour, or the edges that the user has marked as used or unused. If
    // the board has any of these, skip the second search.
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
