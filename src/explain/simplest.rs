//! Finds a simple reason why a board has no route. The engine stops at the first refutation that it finds, and that
//! refutation might be hard to follow. So [`diagnose`] also tries simpler kinds of argument. Afterwards, [`simplify`]
//! makes the chosen argument easier to read.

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

/// Makes a reason easier to read. If the reason refers to regions (sets of squares), this shrinks them and smooths
/// their outlines. If the reason is an unsatisfiable core from a search, this drops unnecessary constraints from the
/// core.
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

/// Builds a proof by cases, with one case for each start square that the board lists. If the board lists no start
/// squares, there is one case for each square on which the tour can finish. Each case is explained as a separate board.
/// The engine produces nested cases, but a short flat list is easier to follow.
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
    // Each case begins with a supposition about where the tour starts or ends. The last case needs no supposition,
    // because all the other possibilities have been refuted by then. So remove that supposition.
    moves.remove(moves.len().checked_sub(2).ok_or(Stop::Fault)?);
    Ok(Argument::Cases(Cases { moves, forced: None }))
}

/// Simplifies any of the `cases` that the engine refuted by linear equations over GF(2). Tries to refute those cases by
/// Grinberg's theorem instead, because that argument can be drawn and checked by eye.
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

/// Simplifies the balance lemmas in `core`. A *balance lemma* limits how often a route can cross the outline of a
/// region. The limit follows from the region's numbers of white and black squares, with the board coloured like a
/// chessboard.
///
/// If the region is small, this function replaces the lemma by the degree constraints of the region's squares. The
/// degree constraints imply the lemma, and are easier to read.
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
    // The engine's techniques take turns, and the first technique that decides the board wins. Two techniques give
    // arguments that are hard to follow: case splitting (`Cases`) and dynamic programming (`Tables`). If one of these
    // won, another technique might have been about to find a simpler argument. So switch off the winner, and run the
    // engine again with a limited budget.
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
    // The engine might have refuted the board before it tried Grinberg's theorem, which gives a simpler argument.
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

/// Looks for three simple reasons why there is no route: a bridge, a cut vertex, or forced moves that close a subtour.
/// `find_cover` can miss these reasons, because they do not rule out a cycle cover. The caller must already have
/// checked that the board has no dead end.
///
/// The test for a subtour is skipped if the board asks for a tour, or if the user requires some edges to be used. On
/// such a board, the engine finds the subtour later, and reports it as an `Argument::Search`.
pub fn cut_or_forced_loop(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    match smallest_cut(board, &mut run.meter)? {
        None if !board.goal().is_tour() && board.lines().next().is_none() => forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

/// Tries to replace `region` by a smaller region that also refutes the board. `region` has more squares of `colour`
/// than of the other chessboard colour. Every edge joins a white square to a black square, so the surplus squares need
/// edges that leave the region. The region refutes the board because it has too few such edges.
///
/// `find_cover` reports only the first such region that it finds. So this function calls it again on the board rotated
/// by 180°, and takes the smaller of the two regions.
fn smallest_surplus(board: &Board, mut region: Region, mut colour: Colour, run: &mut Run) -> Result<Argument, Stop> {
    // Rotating the board would lose the ends of a tour, and any edges that the user requires or forbids. So if the
    // board has any of these, do not look for a second region.
    if board.is_plain() {
        let turn = |at: Square| Square::new(board.cols() - 1 - at.x, board.rows() - 1 - at.y);
        let turned = board.copied(board.rows(), board.cols(), |at| Some(turn(at)));
        if let Some(reason) = find_cover(&turned, &mut run.meter)?.reason()
            && let Argument::RegionSurplus { region: other, .. } = reason.argument()
            && other.len() < region.len()
        {
            region = other.squares().map(turn).collect();
            colour = region.tally().majority();
        }
    }
    Ok(Argument::RegionSurplus { region: tidy::tidy(board, region, colour.other(), &[]), colour })
}
