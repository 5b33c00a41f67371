//! Examines one case in a search that splits the problem into cases, and chooses how to split that case further.
//!
//! First the case is *narrowed*: edges are decided by propagation, maximum flow and failed-literal probing. Then the
//! *parity equations* try to refute the case. These are Grinberg's theorem modulo 4 and other linear equations over
//! GF(2). Each of these methods takes about linear time.
//!
//! For a tour, a case also records the *places* of each end, which are the squares on which that end may still lie. The
//! engine's techniques can handle a tour only in these three situations:
//! - One end has a single place.
//! - One end has only white places, and the other end has only black places.
//! - The ends must have the same colour, and they have the same places.
//!
//! The code calls the ends *interchangeable* in these situations. In any other situation, the case must be split first.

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
    /// The ends are not interchangeable. Before any technique can run, the case must be split in two: one case in which
    /// this supposition is true, and one in which it is false.
    MustSplit(Supposition),
    /// The parity equations nearly refute the case, but their result depends on whether this supposition is true.
    WorthSplitting(Supposition),
    Undecided,
}

/// What to do if the parity equations neither refute a case nor suggest a split: skip probing, or probe until no more
/// edges are decided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    WithoutProbing,
    FixedPoint,
}

/// Narrows a case of `board`, and tries the parity equations on the result. Probing is the most expensive method, so
/// the equations are tried once before probing, and again if probing decides anything. `given` holds the edges of the
/// original board. The deductions are appended to `moves`, for the proof.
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
/// If the ends must differ in colour, they become interchangeable once it is known which end is white. So the split
/// asks whether the first end is white.
///
/// If the ends must have the same colour, they become interchangeable once one end has a single place. So the split
/// asks whether an end lies on one particular place. The cycle cover that the maximum flow found contains a path, and a
/// place where that path ends is preferred.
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
/// If an end has several places, the split halves that set of places. Otherwise the split asks whether one edge is
/// used. To choose the edge, consider the squares that still have undecided edges, and keep those with the fewest.
/// Such a square is usually the end of a path of used edges. Sort the kept squares in reading order, and take an
/// undecided edge of the middle square.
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
