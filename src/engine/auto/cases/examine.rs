//! Examining one case of a search by case splitting, and choosing how to split the case further. A case is *narrowed*
//! by deciding edges through propagation, maximum flow and failed-literal probing. The *parity equations* (Grinberg's
//! theorem modulo 4, and other linear equations over GF(2)) then try to refute it. All these methods need only about
//! linear time.
//!
//! The *places* of an end of a tour (a Hamiltonian path) are the squares on which the end may still lie. The two ends
//! are *interchangeable* if every pair of distinct places with the right chessboard colours is allowed as the pair of
//! ends. The engine's other techniques work only if the ends are interchangeable.

use super::knowledge::Knowledge;
use super::tight::settle;
use crate::argument::{Argument, Leaf, Move, Supposition, WhichEnd};
use crate::board::{Board, Edge, Region};
use crate::graph::{Cell, Cover};
use crate::grinberg::equations::{self, Finding, SplitCondition};
use crate::run::{Run, Stop, Technique};

/// What the examination of a case found.
pub enum Examined {
    Refuted(Leaf),
    /// The ends are not interchangeable. The case must be split on this supposition before any other technique can run.
    MustSplit(Supposition),
    /// The parity equations nearly refute the case, but their result depends on whether this supposition is true.
    WorthSplitting(Supposition),
    Undecided,
}

/// Whether to probe a case to a fixed point even if the equations neither refute the case nor suggest a split.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    WithoutProbing,
    FixedPoint,
}

/// Narrows a case of `board`, and tries the parity equations on the result. Probing is the most expensive method, so
/// the equations are also tried before probing. `given` has the edges of the original board. The deductions are
/// appended to `moves`, for the proof.
pub fn examine(
    board: &Board,
    given: &Cover,
    knowledge: &mut Knowledge,
    moves: &mut Vec<Move>,
    thoroughness: Thoroughness,
    run: &mut Run,
) -> Result<Examined, Stop> {
    if let Some(leaf) = settle(board, knowledge, moves, &mut run.meter)? {
        return Ok(Examined::Refuted(leaf));
    }
    let examined = by_parity(board, given, knowledge, run)?;
    let needs_probing = match &examined {
        Examined::Refuted(_) | Examined::MustSplit(_) | Examined::WorthSplitting(Supposition::End(..)) => false,
        Examined::WorthSplitting(Supposition::Edge(_)) => true,
        Examined::Undecided => thoroughness == Thoroughness::FixedPoint,
    };
    let before = knowledge.facts;
    while needs_probing && run.config.uses(Technique::Probing) {
        let failed = knowledge.probe(&mut run.meter)?;
        if failed.is_empty() {
            break;
        }
        moves.push(Move::FailedProbes(failed));
        if let Some(leaf) = settle(board, knowledge, moves, &mut run.meter)? {
            return Ok(Examined::Refuted(leaf));
        }
    }
    if knowledge.facts == before { Ok(examined) } else { by_parity(board, given, knowledge, run) }
}

/// Tries the parity equations on what is already known about a case, without narrowing it further.
pub fn by_parity(original: &Board, given: &Cover, knowledge: &Knowledge, run: &mut Run) -> Result<Examined, Stop> {
    if !knowledge.places.are_interchangeable() {
        return Ok(Examined::MustSplit(towards_interchangeable_ends(knowledge)));
    } else if !run.config.uses(Technique::Equations) {
        return Ok(Examined::Undecided);
    }
    let finding = equations::examine(given, &knowledge.narrowed(original.open_count()), &mut run.meter)?;
    let mut leaf = |argument: &dyn Fn(&Board) -> Option<Argument>| {
        let board = knowledge.board(original, &mut run.meter)?;
        Ok(Examined::Refuted(Leaf { reason: argument(&board).ok_or(Stop::Fault)?.into(), board }))
    };
    match finding {
        Finding::Refutes(equations) => leaf(&|_| Some(Argument::ParityEquations(equations.clone()))),
        Finding::Disconnected => leaf(&|board| {
            let part = Region::reachable(board, board.first_open()?, |_, _| true).smaller_side(board);
            Some(Argument::SeparateParts { part, parts: None })
        }),
        Finding::DependsOn(SplitCondition::End(end, cells)) => {
            Ok(Examined::WorthSplitting(end_within(knowledge, end, cells)))
        }
        Finding::DependsOn(SplitCondition::Edge((cell, way))) => {
            Ok(Examined::WorthSplitting(Supposition::Edge(Edge::new(given.square(cell), way))))
        }
        Finding::Silent => Ok(Examined::Undecided),
    }
}

/// Chooses a split that brings the ends closer to being interchangeable.
///
/// If the ends differ in colour, they become interchangeable once it is known which end is white. So the split is on
/// the colour of the first end. If the ends have the same colour, they become interchangeable once one end is fixed. So
/// the split is on a single place, preferably a square on which the current cycle cover has an end.
fn towards_interchangeable_ends(knowledge: &Knowledge) -> Supposition {
    let places = &knowledge.places;
    if places.is_mixed() {
        return end_within(knowledge, 0, places.of(0).filter(|cell| cell.colour_index() == 0));
    }
    let end = usize::from(places.count(1) < places.count(0));
    end_within(
        knowledge,
        end,
        knowledge.cover.ends().filter(|&cell| places.has(end, cell)).chain(places.of(end)).take(1),
    )
}

/// The supposition that the first end (0) or the last (1) lies on one of `cells`.
pub fn end_within(knowledge: &Knowledge, end: usize, cells: impl IntoIterator<Item = Cell>) -> Supposition {
    let which = if knowledge.places.are_alike() { WhichEnd::Either } else { [WhichEnd::First, WhichEnd::Last][end] };
    Supposition::End(which, cells.into_iter().map(|cell| knowledge.cover.square(cell)).collect())
}

/// Chooses a split if the equations suggest none. Returns `None` if nothing is undecided.
///
/// If an end has several places, the split halves that set of places. Otherwise the split is on an edge of a square
/// with the fewest undecided edges, which is usually the tip of a path. Among those squares, the median in reading
/// order is chosen.
pub fn blind_split(knowledge: &Knowledge) -> Option<Supposition> {
    let (places, known) = (&knowledge.places, knowledge.edges());
    if let Some(end) = (0..2).filter(|&end| places.count(end) > 1).min_by_key(|&end| places.count(end)) {
        return Some(end_within(knowledge, end, places.of(end).take(places.count(end) / 2)));
    }
    let choices = |cell| known.unused(cell).size();
    let fewest = known.cells().map(choices).filter(|&choices| choices > 0).min()?;
    let cells: Vec<Cell> = known.cells().filter(|&cell| choices(cell) == fewest).collect();
    let cell = cells[cells.len() / 2];
    Some(Supposition::Edge(Edge::new(known.square(cell), known.unused(cell).first())))
}
