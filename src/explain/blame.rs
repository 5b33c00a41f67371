//! Finds which of the user's given edges are to blame when a board has no route. A *given edge* is an edge that the
//! user has marked as used or as unused. The result is a minimal unsatisfiable subset of the given edges: no route
//! obeys the whole subset, but if any one edge is dropped, some route obeys the rest.
//!
//! There are two phases:
//!
//! 1. Drop the given edges that the proof of unsolvability does not mention. The remaining edges tend to lie near the
//!    user's mistake.
//! 2. Put the remaining edges in a list. Drop a *run* of consecutive edges from the list, and solve the board again. If
//!    there is still no route, the run is dropped for good. If there is a route, put the run back, and try each half of
//!    it in the same way. This bisection needs few calls to the solver if only a few edges are to blame.

use crate::argument::{Lemma, Reason};
use crate::board::{Board, GivenEdge, Region};
use crate::engine::solve;
use crate::proof::minimise;
use crate::run::{Config, Options, Stop, Verdict};

#[derive(Clone, Debug)]
pub struct Blame {
    /// A copy of the board whose only given edges are the blamed edges. If the board has no route even without given
    /// edges, the copy has no given edges.
    pub board: Board,
    /// Whether the blamed edges are known to be a minimal set, so that dropping any one of them allows a route.
    pub minimal: bool,
    /// Why `board` has no route.
    pub reason: Reason,
}

/// Finds the given edges that are to blame. The caller must pass a `reason` that proves that `board` has no route. If
/// the search is cut short, for example by a timeout, the result is the smallest unsatisfiable subset found so far.
pub fn blame(board: &Board, reason: Reason, options: &Options) -> Blame {
    let mut edges: Vec<GivenEdge> = board.given_edges().collect();
    edges.sort_by_cached_key(|it| it.edge.first.z_order());
    let options = options.clone().step_limit(Config::blaming_steps(board.area() as u64));
    let (mut blame, mut doubts) = (Blame { board: board.clone(), minimal: true, reason }, 0);
    while let Some(fewer) = mentioned(&blame, &edges, &options).filter(|fewer| fewer.len() < edges.len())
        && let trial = board.clone().with_given_edges(fewer.iter().copied())
        && let Verdict::Unsolvable(reason) = solve(&trial, &options)
    {
        (edges, blame.board, blame.reason) = (fewer, trial, reason);
    }
    // `edges[..needed]` are kept for good. The remaining edges are divided into runs, and `runs` is a stack of their
    // lengths. `doubts` counts the calls to the solver that gave no verdict.
    let (mut needed, mut runs) = (0, vec![edges.len()]);
    while let Some(length) = runs.pop().filter(|&length| length > 0 && doubts < Config::MOST_DOUBTS) {
        let trial = board.clone().with_given_edges(edges[..needed].iter().chain(&edges[needed + length..]).copied());
        let verdict = solve(&trial, &options);
        if let Verdict::Unknown(stop) = verdict {
            doubts += if stop == Stop::OutOfWork { 1 } else { Config::MOST_DOUBTS };
            blame.minimal &= length > 1 && doubts < Config::MOST_DOUBTS;
        }
        match verdict {
            Verdict::Unsolvable(reason) => {
                edges.drain(needed..needed + length);
                (blame.board, blame.reason) = (trial, reason);
            }
            _ if length == 1 => needed += 1,
            _ => runs.extend([length - length / 2, length / 2]),
        }
    }
    blame
}

/// Returns the members of `edges` that are mentioned in the proof of unsolvability.
///
/// The proof is first reduced to an unsatisfiable core. The core consists of degree constraints on squares, and lemmas
/// about regions (sets of squares). An edge is mentioned if it touches one of those squares, or crosses the border of
/// one of those regions.
fn mentioned(Blame { board, reason, .. }: &Blame, edges: &[GivenEdge], options: &Options) -> Option<Vec<GivenEdge>> {
    let (core, _) = minimise(board, reason.refutation(board)?, Config::TRIMMING_STEPS, &mut options.begin()).ok()?;
    let borders: Vec<&Region> = core.lemmas.iter().map(Lemma::region).collect();
    let is_mentioned = |link: &GivenEdge| {
        let [a, b] = link.edge.ends();
        core.window.contains(a)
            || core.window.contains(b)
            || borders.iter().any(|region| region.contains(a) != region.contains(b))
    };
    Some(edges.iter().copied().filter(is_mentioned).collect())
}
