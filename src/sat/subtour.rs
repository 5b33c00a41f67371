//! Subtour elimination for the SAT loop. A model gives each square a successor, and may form several loops (*subtours*)
//! instead of one route. This module finds those loops, and makes lemmas that rule them out. A *lemma* is a constraint
//! that every route satisfies.

use super::decode::Successors;
use crate::argument::{CutLemma, Lemma, Subtour};
use crate::board::{Board, Route, Square};
use crate::graph::Loop;
use crate::merge::Merger;
use crate::run::{Run, Stop, Technique};
use fixedbitset::FixedBitSet;

/// Returns one square from each loop of a model. If the board asks for a tour, the model also contains one path. The
/// list then begins with the first square of that path.
pub fn find_loops(board: &Board, successors: &Successors) -> Vec<Square> {
    let mut seen = FixedBitSet::with_capacity(board.area());
    let mut firsts = Vec::new();
    for square in successors.first.into_iter().chain(board.open_squares()) {
        if !seen.contains(board.index(square)) {
            firsts.push(square);
            seen.insert(board.index(square));
            successors.around(square).for_each(|(from, way)| seen.insert(board.index(from.step(way))));
        }
    }
    firsts
}

/// The textbook lemma against the subtour that contains `first`: a route must omit at least one of the subtour's moves.
fn forbid(successors: &Successors, first: Square) -> Lemma {
    let moves: Vec<_> = successors.around(first).collect();
    Lemma::Subtour(Subtour { region: moves.iter().map(|&(square, _)| square).collect(), moves })
}

/// Handles a model with several loops. `firsts` is the result of [`find_loops`]. If 2-opt swaps merge all the loops
/// into one route, returns that route. Otherwise returns lemmas that rule the model out.
///
/// If [`Technique::Cuts`] is on, the lemmas are subtour-elimination cuts. The cut for a loop requires the route to use
/// an edge that leaves the loop's set of squares. A cut is stronger than the textbook lemma: it rules out every loop
/// through exactly those squares, in any order.
pub fn merge_or_rule_out(
    board: &Board,
    successors: &Successors,
    firsts: &[Square],
    run: &mut Run,
) -> Result<(Vec<Lemma>, Option<Route>), Stop> {
    let mut cover = successors.cover();
    let loops = match run.config.uses(Technique::Merge) {
        true => {
            let all_but_longest = Merger::new(&cover).merge_all(&mut cover, &mut run.meter)?;
            run.trace(|tracer| tracer.merged(all_but_longest.len() + 1));
            all_but_longest
        }
        false => Loop::all(&cover),
    };
    if loops.is_empty() {
        return Ok((Vec::new(), Some(cover.route(board)?)));
    }
    let lemmas = match run.config.uses(Technique::Cuts) {
        true => loops.iter().map(|left| Lemma::Cut(CutLemma::new(board, left.region(board, &cover)))).collect(),
        // Forbid only the closed loops. The model of a tour also contains a path. Do not forbid that path, because a
        // valid tour may begin with the same moves.
        false => firsts
            .iter()
            .filter(|&&first| Some(first) != successors.first)
            .map(|&first| forbid(successors, first))
            .collect(),
    };
    Ok((lemmas, None))
}
