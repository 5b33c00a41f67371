//! Three tests that refute a board by counting. The board has no route if any of these holds:
//!
//! 1. The numbers of white and black squares, coloured as on a chessboard, rule out a route.
//! 2. Some square has too few edges.
//! 3. The maximum flow finds no cycle cover (2-factor).
//!
//! If no test refutes the board, the result is the cover that the flow found.

use super::{Cut, Flow};
use crate::argument::{Argument, Lemma, Reason, Refutation};
use crate::board::{Board, Ends, Region};
use crate::graph::Cover;
use crate::run::{Meter, Outcome, Stop};

/// Finds a cover, or a proof that there is none.
///
/// The caller must ensure two things. First, if the board asks for a tour, it has at least two open squares. Second,
/// the *given lines* (edges that the user requires) do not give any square a higher degree than a route allows.
pub fn find_cover(board: &Board, meter: &mut Meter) -> Result<Outcome<Flow>, Stop> {
    let ends = board.ends();
    if board.open_count() < 4 && !ends.goal.is_tour() {
        return Ok(Outcome::refuted(Argument::TooFewSquares));
    }
    if !ends.fit_colours() {
        return Ok(Outcome::refuted(Argument::ColourCount(board.tally())));
    }
    let cover = Cover::of_lines(board);
    if let Some(argument) = dead_end(board, &ends, &cover) {
        return Ok(Outcome::refuted(argument));
    }
    let mut flow = Flow::new(board, cover);
    let Some(cut) = flow.fill(board, meter)?.into_iter().min_by_key(|cut| cut.region.len()) else {
        debug_assert!(flow.cover.is_complete());
        return Ok(Outcome::Found(flow));
    };
    Ok(Outcome::Refuted(cut.reason(board)))
}

impl Cut {
    /// Converts this cut of the flow network into a proof that `board` has no cover.
    ///
    /// A solver can *pin* an edge, which forces the flow to use that edge. The flow might then fail only because of the
    /// pins. But the proof is about `board` alone, and does not mention pins. So the caller must first add each pinned
    /// edge to `board` as a given line.
    pub fn reason(self, board: &Board) -> Reason {
        let mut balance = self.lemma(board);
        if balance.at_most < 0 {
            return Argument::RegionSurplus { region: balance.region, colour: balance.colour.other() }.into();
        }
        balance.groups.retain(|group| board.has_line(group[0]));
        Reason::from(Refutation { window: Region::default(), lemmas: vec![Lemma::Balance(balance)] })
    }
}

/// Finds the first square that has too few edges, and returns it as a reason why the board has no route.
///
/// A circuit needs two edges at every square. A tour can visit a square with only one edge, but only by starting or
/// ending there. So such a square is accepted in two cases:
///
/// - The board fixes one of the tour's ends on that square.
/// - The tour has a *free end* (an end whose square is not fixed) that is allowed to lie on that square. This uses up
///   the free end, so a later square cannot have it.
fn dead_end(board: &Board, ends: &Ends, cover: &Cover) -> Option<Argument> {
    if cover.count_passable() == board.open_count() {
        return None;
    }
    let mut free = ends.free;
    board.open_squares().find_map(|square| {
        match (cover.directions(cover.cell(square)).size(), free.of_mut(square.colour())) {
            (2.., _) => None,
            (0, _) if ends.goal.is_tour() => {
                Some(Argument::SeparateParts { part: Region::from_sorted([square]), parts: None })
            }
            _ if ends.is_fixed(square) => None,
            (_, left) if *left == 0 || !ends.may_be_free(square) => Some(Argument::DeadEnd(square)),
            (_, left) => {
                *left -= 1;
                None
            }
        }
    })
}
