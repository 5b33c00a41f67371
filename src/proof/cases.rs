//! Translates the solver's proof by cases into the steps of a certificate.
//!
//! The cases form a tree, which is listed in depth-first order. Each case begins with a [`Supposition`], such as "this
//! edge is used". If a case is not split further, it ends with a [`Leaf`], which holds the argument that refutes the
//! case.

use super::{areas, argue, shade};
use crate::argument::{Argument, Balance, Cases, CutLemma, Leaf, Move, Supposition, WhichEnd, colour_of_exits};
use crate::board::{Board, Colour, Edge, Region, Square};
use crate::certificate::Proof;
use crate::certificate::steps::{CountedRegion, End, Equation, ProofStep};
use crate::run::{Run, Stop};

pub fn steps(board: &Board, cases: &Cases, run: &mut Run) -> Result<Vec<ProofStep>, Stop> {
    let step = |each: &Move| {
        Ok(match each {
            Move::Suppose(Supposition::Edge(edge)) => ProofStep::SupposeEdge(points(edge)),
            Move::Suppose(Supposition::End(which, region)) => {
                let end = match which {
                    WhichEnd::First => End::First,
                    WhichEnd::Last => End::Last,
                    WhichEnd::Either => End::Either,
                };
                ProofStep::SupposeEnd { end, region: areas(board, region) }
            }
            Move::Tight { region, colour } => ProofStep::Tight { region: areas(board, region), colour: shade(*colour) },
            Move::FailedProbes(edges) => ProofStep::Probes(edges.iter().map(points).collect()),
            Move::Refute(own) => leaf(own, run)?,
        })
    };
    cases.moves.iter().map(step).collect()
}

fn leaf(Leaf { board, reason }: &Leaf, run: &mut Run) -> Result<ProofStep, Stop> {
    run.meter.spend(board.area())?;
    Ok(match reason.argument() {
        Argument::ForcedConflict(_) => ProofStep::Contradiction {},
        Argument::ParityEquations(argument) => {
            let equations = argument.equations.iter().map(|equation| Equation {
                squares: equation.squares.iter().copied().map(point).collect(),
                edges: equation.edges.iter().map(points).collect(),
                odd: equation.is_odd,
            });
            let rooms = argument.rooms.iter().map(|room| areas(board, room)).collect();
            ProofStep::Parity { rooms, equations: equations.collect() }
        }
        _ => match argue(board, reason, run)? {
            Proof { joins, .. } if !joins.is_empty() => ProofStep::Joins(joins),
            Proof { window, lemmas, proof, .. } => ProofStep::Lemmas { window, lemmas, proof },
        },
    })
}

/// Builds the certificate step for a pigeonhole argument. The argument is about one region (set of squares), called the
/// `hall`, and several other regions, called the `pockets`.
///
/// For each pocket, a tour must either use an edge from the hall into the pocket, or have an end in the pocket. Colour
/// the board like a chessboard. Counting the hall's white and black squares gives an upper bound on the total number of
/// these edges and ends. If the number of pockets exceeds that bound, there is no tour.
pub fn crossings(board: &Board, hall: &Balance, pockets: &[CutLemma]) -> Result<ProofStep, Stop> {
    let side = |region: &Region, colour: Colour| CountedRegion { region: areas(board, region), colour: shade(colour) };
    let pockets = pockets
        .iter()
        .zip(&hall.groups)
        .map(|(pocket, group)| Some(side(&pocket.region, colour_of_exits(pocket, group)?)));
    Ok(ProofStep::Crossings {
        room: side(&hall.region, hall.colour),
        pockets: pockets.collect::<Option<_>>().ok_or(Stop::Fault)?,
    })
}

fn point(square: Square) -> [u32; 2] {
    [square.x, square.y]
}

fn points(edge: &Edge) -> [[u32; 2]; 2] {
    edge.ends().map(point)
}
