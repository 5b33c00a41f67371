//! Examines one case in a search that splits the problem into cases, and chooses how to split that case further.
//!
//! First the case is *narrowed*: edges are decided by propagation, maximum flow and failed-literal probing. Then the
//! *parity equations* try to refute the case. These are linear equations over GF(2) that every route satisfies, and one
//! of them is Grinberg's theorem modulo 4. Each of these methods takes about linear time.
//!
//! For a tour, each end has a set of *places*: the squares on which that end can still lie. Some of the engine's
//! techniques cannot tell the two ends apart. These techniques see only the union of the two sets, and how many ends
//! lie on each chessboard colour. This can lose information. For example, suppose that the first end has the places
//! {A, B}, the last end has the places {C, D}, and all four squares are white. The union {A, B, C, D} wrongly allows a
//! tour from A to B.
//!
//! There are three situations in which it is safe to ignore which end is which:
//! - One end has a single place. That end is then treated as fixed, so the union is not needed.
//! - One end has only white places, and the other end has only black places. The colour of a place then shows which end
//!   it belongs to.
//! - The two ends are known to have the same colour, and their sets of places are equal. Any two places can then hold
//!   the two ends.
//!
//! In these situations the ends are called *interchangeable*. If the ends are not interchangeable, the case must be
//! split before those techniques can be used.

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
    /// The ends are not interchangeable, so the case must be split in two: one case in which this supposition is true,
    /// and one in which it is false.
    MustSplit(Supposition),
    /// The parity equations do not refute the case, but they might refute the two cases that result from splitting on
    /// this supposition.
    WorthSplitting(Supposition),
    Undecided,
}

/// What to do if the parity equations neither refute a case nor suggest a split. `WithoutProbing` gives up.
/// `FixedPoint` repeats probing until it decides no more edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thoroughness {
    WithoutProbing,
    FixedPoint,
}

/// Narrows a case of `board`, and tries the parity equations on the result. Probing is the most expensive method, so
/// the equations are tried first without it. If probing then decides anything, they are tried again.
///
/// `graph` is the grid graph of `board`, and is the same for every case. `knowledge` holds what has been decided in
/// this case. Each deduction is appended to `moves`, from which a proof can be written later.
pub fn examine(
    board: &Board,
    graph: &Cover,
    knowledge: &mut Knowledge,
    moves: &mut Vec<Move>,
    thoroughness: Thoroughness,
    run: &mut Run,
) -> Result<Examined, Stop> {
    if let Some(leaf) = settle(board, knowledge, moves, &mut run.meter)? {
        return Ok(Examined::Refuted(leaf));
    }
    let examined = by_parity(board, graph, knowledge, run)?;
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
    if knowledge.facts == before { Ok(examined) } else { by_parity(board, graph, knowledge, run) }
}

/// Tries the parity equations on what is already known about a case, without narrowing it further.
pub fn by_parity(original: &Board, graph: &Cover, knowledge: &Knowledge, run: &mut Run) -> Result<Examined, Stop> {
    if !knowledge.places.are_interchangeable() {
        return Ok(Examined::MustSplit(towards_interchangeable_ends(knowledge)));
    } else if !run.config.uses(Technique::Equations) {
        return Ok(Examined::Undecided);
    }
    let finding = equations::examine(graph, &knowledge.narrowed(original.open_count()), &mut run.meter)?;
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
            Ok(Examined::WorthSplitting(Supposition::Edge(Edge::new(graph.square(cell), way))))
        }
        Finding::Silent => Ok(Examined::Undecided),
    }
}

/// Chooses a split that brings the ends closer to being interchangeable.
///
/// If the ends are known to differ in colour, they become interchangeable once it is known which end is white. So the
/// split asks whether the first end is white.
///
/// If the ends are known to have the same colour, they become interchangeable once one end has a single place. So the
/// split asks whether an end lies on one particular place.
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

/// The supposition that an end of the tour lies on one of `cells`. `end` is 0 for the first end and 1 for the last.
pub fn end_within(knowledge: &Knowledge, end: usize, cells: impl IntoIterator<Item = Cell>) -> Supposition {
    let which = if knowledge.places.are_alike() { WhichEnd::Either } else { [WhichEnd::First, WhichEnd::Last][end] };
    Supposition::End(which, cells.into_iter().map(|cell| knowledge.cover.square(cell)).collect())
}

/// Chooses how to split a case when the parity equations suggest nothing. Returns `None` if everything is decided.
///
/// If an end has several places, the split halves that set of places. If not, the split asks whether one edge is used.
/// The edge is taken from a square with the fewest undecided edges, ignoring squares that have none. Such a square is
/// usually the end of a path of used edges. If several squares tie, the middle one in reading order is chosen.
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
