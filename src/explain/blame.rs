//! Which of the given lines and crosses are to blame: a set that no route keeps to, and of which
//! none can be left out.
//!
//! The links that the simplest reason speaks of come first, which keeps the set near the mistake.
//! Of those, whole stretches are left out at once, and a stretch that is needed is halved. So a few wrong
//! lines among many cost a few calls of the engine each.

use crate::argument::{Lemma, Reason};
use crate::board::{Board, Link, Region};
use crate::engine::solve;
use crate::proof::minimise;
use crate::run::{Config, Options, Stop, Verdict};

#[derive(Clone, Debug)]
pub struct Blame {
    /// The board with only the links that are to blame. With none, it has no route anyway.
    pub board: Board,
    /// Whether every one of them is known to be needed.
    pub minimal: bool,
    pub reason: Reason,
}

/// Narrows down the links of a board that has no route for this `reason`. If the work is stopped,
/// the result is the smallest set so far.
pub fn blame(board: &Board, reason: Reason, options: &Options) -> Blame {
    let mut links: Vec<Link> = board.links().collect();
    links.sort_by_cached_key(|link| link.edge.first.z_order());
    let options = options.clone().step_limit(Config::blaming_steps(board.area() as u64));
    let (mut blame, mut doubts) = (Blame { board: board.clone(), minimal: true, reason }, 0);
    while let Some(fewer) = mentioned(&blame, &links, &options).filter(|fewer| fewer.len() < links.len())
        && let trial = board.clone().with_links(fewer.iter().copied())
        && let Verdict::Unsolvable(reason) = solve(&trial, &options)
    {
        (links, blame.board, blame.reason) = (fewer, trial, reason);
    }
    // The first `needed` links stay, and the stretches after them are tried in turn.
    let (mut needed, mut stretches) = (0, vec![links.len()]);
    while let Some(length) = stretches.pop().filter(|&length| length > 0 && doubts < Config::MOST_DOUBTS) {
        let trial = board.clone().with_links(links[..needed].iter().chain(&links[needed + length..]).copied());
        let verdict = solve(&trial, &options);
        if let Verdict::Unknown(stop) = verdict {
            doubts += if stop == Stop::OutOfWork { 1 } else { Config::MOST_DOUBTS };
            blame.minimal &= length > 1 && doubts < Config::MOST_DOUBTS;
        }
        match verdict {
            Verdict::Unsolvable(reason) => {
                links.drain(needed..needed + length);
                (blame.board, blame.reason) = (trial, reason);
            }
            _ if length == 1 => needed += 1,
            _ => stretches.extend([length - length / 2, length / 2]),
        }
    }
    blame
}

/// The `links` at the squares of the reason's window, and on the borders of its lemmas.
fn mentioned(Blame { board, reason, .. }: &Blame, links: &[Link], options: &Options) -> Option<Vec<Link>> {
    let (core, _) = minimise(board, reason.refutation(board)?, Config::TRIMMING_STEPS, &mut options.begin()).ok()?;
    let borders: Vec<&Region> = core.lemmas.iter().map(Lemma::region).collect();
    let is_mentioned = |link: &Link| {
        let [a, b] = link.edge.ends();
        core.window.contains(a)
            || core.window.contains(b)
            || borders.iter().any(|region| region.contains(a) != region.contains(b))
    };
    Some(links.iter().copied().filter(is_mentioned).collect())
}
