//! Finds which of the user's given edges are to blame for a board having no route (Hamiltonian circuit or tour). A
//! given edge (`GivenEdge` in the code) is a *line*, which must be used, or a *cross*, which must not be. The result is a
//! minimal unsatisfiable subset: no route obeys every edge of the subset, but some route does if any one edge is
//! dropped.
//!
//! The set is first narrowed to the given edges that the refutation mentions, which keeps the result near the user's
//! mistake. Then whole runs of consecutive edges are dropped from the list at once, and a run that cannot be dropped is
//! split in half. So if only a few of many edges are wrong, each wrong edge costs only a few calls of the engine.

use crate::argument::{Lemma, Reason};
use crate::board::{Board, GivenEdge, Region};
use crate::engine::solve;
use crate::proof::minimise;
use crate::run::{Config, Options, Stop, Verdict};

#[derive(Clone, Debug)]
pub struct Blame {
    /// The board with only the given edges that are to blame. If no edge is to blame, the board has no route even
    /// without given edges.
    pub board: Board,
    /// Whether each of those edges is known to be needed.
    pub minimal: bool,
    /// Why `board` has no route.
    pub reason: Reason,
}

/// Minimises the given edges of a board that has no route, starting from the refutation `reason`. If the work is
/// stopped, the result is the smallest set found so far.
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
    // The first `needed` edges are kept for good. `stretches` is a stack with the lengths of the runs that follow them.
    // `doubts` counts the trials that the engine could not decide.
    let (mut needed, mut stretches) = (0, vec![edges.len()]);
    while let Some(length) = stretches.pop().filter(|&length| length > 0 && doubts < Config::MOST_DOUBTS) {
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
            _ => stretches.extend([length - length / 2, length / 2]),
        }
    }
    blame
}

/// The edges among `given_edges` that the minimised refutation mentions. It mentions an edge if it uses the degree constraint
/// of a square of that edge, or if the edge leaves the region of one of its lemmas.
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
