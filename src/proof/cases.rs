//! Translates the solver's argument by cases into the steps of a certificate. The tree of cases is listed depth first.
//! A *supposition* opens a case, and a *leaf* is the argument that refutes the case.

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

/// The certificate step for a pigeonhole argument about one region, the *hall*, and several other regions, the
/// `pockets`. Each pocket needs an edge of the route across the hall's boundary, or else must hold an end of the tour.
/// The hall's numbers of white and black squares allow fewer such edges and ends than there are pockets. This step is
/// used only if a pocket may hold an end, because a certificate's lemmas cannot express "an edge or an end".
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
