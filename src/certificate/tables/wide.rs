//! Checks those parts of a dynamic-programming certificate that are too expensive to compute exactly.
//!
//! Such a certificate divides the board into *parts*. Each part covers a region (a set of open squares). A route can
//! enter or leave the region only at a *port*, which is either an exit (an edge that leaves the region) or an end of
//! the tour. So within the region, the route consists of paths between ports. A *pattern* (frontier state) says which
//! two ports each path connects. The part's *table* lists the possible patterns.
//!
//! A part is *wide* if its exact table is too expensive to compute. For such a part, the verifier starts with every
//! pattern that is consistent with the numbers of white and black squares in the region. The certificate may attach
//! proofs to the part, which rule out some of these patterns. The resulting table may still include impossible
//! patterns. That is sound, because extra patterns can never make the verifier accept a false certificate.

use std::collections::HashSet;

use super::join::{Pattern, Table};
use super::seam::Port;
use super::{Checker, Member};
use crate::certificate::budget::Budget;
use crate::certificate::file::{Coordinates, TablePart, Tour};
use crate::certificate::question::{around, shade};
use crate::certificate::{Question, Refusal, check, require};

/// The most ports that a wide region may have. Ten ports give fewer than 10,000 patterns, and each further port
/// multiplies that by three or more.
const MOST_PORTS: usize = 10;
/// The bytes deducted from the memory budget for each square of the region.
const SQUARE_BYTES: usize = 16;
/// The steps (units of work) deducted from the budget for each square of the region.
const SQUARE_STEPS: usize = 30;
/// The steps deducted from the budget for each pattern that is enumerated.
const PATTERN_STEPS: usize = 500;

/// A port of the region, as `((port, must), square)`. `must` is true if the route has to use the port. `square` is
/// the port's square inside the region.
type Opening = ((Port, bool), Coordinates);

impl Checker<'_> {
    /// Builds the table of a wide part. `listed` holds the patterns that the certificate claims are possible for this
    /// part.
    ///
    /// The table starts with every pattern that the numbers of white and black squares allow. A pattern is then dropped
    /// if all of these conditions hold:
    /// - It consists of a single path.
    /// - It is not in `listed`.
    /// - One of the part's proofs refutes it.
    pub(super) fn wide(
        &mut self,
        part: &TablePart,
        listed: &HashSet<Pattern>,
        budget: &mut Budget,
    ) -> Result<Table, Refusal> {
        let (board, mut squares) = (self.board, Vec::new());
        for area @ &[left, top, width, height] in &part.region {
            require(board.holds(area), "its region is off the board")?;
            budget.hold(height as usize * width as usize * SQUARE_BYTES)?;
            let all = (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x, y]));
            for square in all {
                budget.spend(SQUARE_STEPS / 4)?;
                if board.is_open(square) {
                    Member::take(square, board, &mut self.taken)?;
                    self.inside.insert(board.index(square));
                    squares.push(square);
                }
            }
        }
        require((1..board.open_count).contains(&squares.len()), "its region is empty or the whole board")?;
        let mut openings: Vec<Opening> = Vec::new();
        for &square in &squares {
            budget.spend(SQUARE_STEPS)?;
            let leaves = |&(port, _): &(Port, bool)| {
                !around(square).into_iter().any(|next| port == Port::edge(square, next) && self.is_inside(next))
            };
            // An end of the tour counts as one port, even if there are several candidate squares for that end. Only the
            // first candidate is stored, because all candidates have the same colour and `pair_up` needs nothing else.
            for port in self.edges.ports(square).into_iter().filter(leaves) {
                openings.extend(openings.iter().all(|opening| opening.0 != port).then_some((port, square)));
            }
            require(openings.len() <= MOST_PORTS, "its region has too many exits")?;
        }
        openings.sort_unstable();
        let mut refuted = Vec::new();
        for proof in &part.proofs {
            refuted.push(check(proof, budget).map_err(Refusal::Other)?);
        }
        let mut patterns = Vec::new();
        pair_up(
            &openings,
            2 * squares.iter().map(|&square| weight(square)).sum::<i64>(),
            &mut Vec::new(),
            &mut patterns,
        );
        budget.spend(PATTERN_STEPS * 10usize.pow(openings.len() as u32 / 2))?;
        patterns.retain(|pattern| !pattern.is_empty() && !pattern.contains(&Port::ENDS));
        let mut kept = Vec::new();
        for pattern in patterns {
            let is_refuted = match pattern[..] {
                [path] if !listed.contains(&pattern) => {
                    let tour = self.tour_through(&squares, &openings, path, budget)?;
                    tour.is_some_and(|tour| refuted.contains(&tour))
                }
                _ => false,
            };
            kept.extend((!is_refuted).then_some(pattern));
        }
        let ports: Vec<(Port, bool)> = openings.iter().map(|opening| opening.0).collect();
        squares.iter().for_each(|&square| self.inside.remove(board.index(square)));
        Ok(Table::new(squares.len(), &ports, &kept, budget)?)
    }

    fn is_inside(&self, square: Coordinates) -> bool {
        self.board.is_open(square) && self.inside.contains(self.board.index(square))
    }

    /// Builds a smaller problem, which is used to rule out a pattern that consists of a single path. `ports` holds the
    /// two ports of that path. A route with this pattern visits every square of the region on its way from one port to
    /// the other. So the smaller problem asks for a tour of just the region, between the two ports. If there is no such
    /// tour, the pattern is impossible.
    ///
    /// The problem's coordinates are relative to the region's bounding box. Its tour starts at an exit. If both ports
    /// are exits, the tour starts at the exit that comes first in reading order.
    fn tour_through(
        &self,
        squares: &[Coordinates],
        openings: &[Opening],
        ports: [Port; 2],
        budget: &mut Budget,
    ) -> Result<Option<Question>, Refusal> {
        let (board, all) = (self.board, &self.edges.places);
        budget.spend(4 * squares.len())?;
        let span = |axis: usize| {
            squares.iter().fold([u32::MAX, 0], |[low, high], at| [low.min(at[axis]), high.max(at[axis] + 1)])
        };
        let ([left, right], [top, bottom]) = (span(0), span(1));
        let mut ends = ports.map(|port| match port {
            Port::End(end) => board.fixed_ends()[end],
            _ => openings.iter().find(|opening| opening.0.0 == port).map(|opening| opening.1),
        });
        if !Port::ENDS.contains(&ports[1]) {
            ends.sort_unstable_by_key(|end| end.map(|[x, y]| [y, x]));
        }
        let [start, end] = ends.map(|end| end.map(|[x, y]| [x - left, y - top]));
        // If one of `ports` is an end of the board's tour, that end might be restricted to a list of squares. The
        // smaller problem gets the same list, without the squares that lie outside the region.
        let places = squares.iter().filter(|&&at| end.is_none() && all.places.is_some() && all.may_be_free(at));
        let tour = match places.map(|&[x, y]| [x - left, y - top]).collect::<Vec<_>>()[..] {
            [only] => Tour { start, end: Some(only), ..Tour::default() },
            ref ends => Tour { start, end, ends: ends.to_vec(), ..Tour::default() },
        };
        Ok(board.cut_out([left, top, right - left, bottom - top], |square| self.is_inside(square), tour, budget)?)
    }
}

/// The weight of a square in the colour count: 1 for white, −1 for black.
fn weight(square: Coordinates) -> i64 {
    1 - 2 * shade(square) as i64
}

/// Appends to `found` every pattern that the numbers of white and black squares allow. Each pattern pairs up a subset
/// of `openings`. The subset must include every port that the route has to use. Also, the weights of the squares at the
/// chosen ports must sum to `needed`.
///
/// In the outermost call, `needed` = 2 × (sum of the weights of the region's squares). To see why, treat an end of the
/// tour as an edge, so that every square has two used edges. Add each square's weight once for each of its used edges.
/// The total is `needed`. An edge within the region joins a white square to a black square, so it contributes
/// 1 − 1 = 0. Hence the whole total comes from the used ports.
fn pair_up(openings: &[Opening], needed: i64, paths: &mut Pattern, found: &mut Vec<Pattern>) {
    match openings {
        [] if needed == 0 => found.push(paths.clone()),
        [] => {}
        [((port, must), at), rest @ ..] => {
            for (place, &((mate, _), mate_at)) in rest.iter().enumerate() {
                let mut others = rest.to_vec();
                others.remove(place);
                paths.push([*port, mate]);
                pair_up(&others, needed - weight(*at) - weight(mate_at), paths, found);
                paths.pop();
            }
            if !must {
                pair_up(rest, needed, paths, found);
            }
        }
    }
}
