//! Finds edges that every route must use, by counting the chessboard colours in regions.
//!
//! An *exit* of a region is an edge that leaves the region and is not yet ruled out. An exit is *from white* if its
//! square inside the region is white. The argument below also holds with the colours swapped.
//!
//! Suppose that at least half of a region's squares are white, and that the region has only one exit from white. A
//! circuit uses two edges at each square, and each edge inside the region joins white to black. So the circuit uses at
//! least as many exits from white as from black. The circuit has to leave the region, so it uses the one exit from
//! white. The same holds for a tour, unless the tour can end inside the region.
//!
//! The circuit also uses at most one exit from black, so it passes through the region just once. The region's squares
//! are therefore consecutive on every circuit. So this module takes one known route, and examines only runs of
//! consecutive squares of that route. A run that starts on a white square is called a *stretch* if both of these hold:
//!
//! - The route enters the run by an undecided edge.
//! - That edge is the run's only exit from white.
//!
//! To find the shortest stretch that starts on a white square s, begin with a run that holds only s. A stretch must
//! contain every neighbour of each of its white squares, apart from the square from which the route enters s. So extend
//! the run along the route until it contains those neighbours. Each extension can add more white squares, whose
//! neighbours can require a further extension. If a required neighbour comes before s on the route, no extension can
//! reach it, and no stretch starts on s.
//!
//! Building each run from scratch would take quadratic time. So the runs are built in reverse order, from the end of
//! the route to its start, and are stored on a stack. When the run for s reaches a later white square t, the run for t
//! is already complete. The run for s then absorbs the whole run for t in one operation. The total time is linear.

use super::border::Fact;
use crate::board::{Board, Region, Route};
use crate::graph::{Cell, Cover};
use crate::run::{Meter, Stop};

/// The squares of a route in order.
pub struct VisitOrder {
    order: Vec<Cell>,
    /// For each cell, its index in `order`. This index is called the cell's *place*.
    places: Vec<u32>,
    is_circuit: bool,
}

/// A run of consecutive squares of the route. If `backward` is set, the run follows the route in reverse.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The forced exit: the edge between the stretch's first square and the previous square of the route.
    pub exit: Fact,
    pub length: usize,
    backward: bool,
}

/// A candidate for a stretch: the places from `first` to `last` along the route. The comments assume that the square at
/// `first` is white. If it is black, swap the colours.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
    /// Shows whether the span has a second exit from white, which would stop it from being a stretch.
    ///
    /// Take all the edges at the span's white squares, except the edge by which the route enters the span. `earliest`
    /// is the lowest place that these edges touch. If `earliest < first`, one of these edges leads to a square before
    /// the span, and is therefore a second exit from white.
    earliest: i64,
}

impl VisitOrder {
    /// Records the order of `route`. `cells` is used only to convert squares to cell indices, so its edges do not
    /// matter.
    pub fn new(board: &Board, route: &Route, cells: &Cover) -> Self {
        let (order, mut places) = (route.squares().map(|at| cells.cell(at)).collect::<Vec<_>>(), vec![0; cells.len()]);
        (0..).zip(&order).for_each(|(place, cell)| places[cell.index()] = place);
        Self { order, places, is_circuit: !board.goal().is_tour() }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The place of `cell`. If `backward` is set, places are counted from the route's last square.
    fn place(&self, cell: Cell, backward: bool) -> i64 {
        let place = i64::from(self.places[cell.index()]);
        if backward { self.len() as i64 - 1 - place } else { place }
    }

    /// The inverse of [`Self::place`]. On a circuit, `place` may wrap round once: place `len() + i` is the same as
    /// place `i`.
    fn cell(&self, place: i64, backward: bool) -> Cell {
        let place = place as usize - if place as usize >= self.len() { self.len() } else { 0 };
        self.order[if backward { self.len() - 1 - place } else { place }]
    }

    /// The signed distance along the route from `from` to `to`. On a circuit, it is measured the shorter way round.
    fn offset(&self, from: Cell, to: Cell, backward: bool) -> i64 {
        let (offset, count) = (self.place(to, backward) - self.place(from, backward), self.len() as i64);
        if self.is_circuit && 2 * offset.abs() > count { offset - offset.signum() * count } else { offset }
    }

    pub fn squares(&self, stretch: Stretch, cells: &Cover) -> Region {
        let first = self.place(stretch.exit.cell, stretch.backward);
        (first..first + stretch.length as i64).map(|place| cells.square(self.cell(place, stretch.backward))).collect()
    }

    /// Whether a stretch holds an end of the tour.
    pub fn reaches_end(&self, stretch: Stretch) -> bool {
        !self.is_circuit && self.place(stretch.exit.cell, stretch.backward) as usize + stretch.length == self.len()
    }

    /// For each undecided edge of the route, finds the shortest stretch that begins just after that edge, if there is
    /// one. The route is read in both directions.
    ///
    /// On a circuit, a stretch is omitted if it is longer than half the circuit. Nothing is lost, because the squares
    /// outside that stretch form a shorter stretch, which runs in the other direction and forces the same edge.
    pub fn stretches(&self, known: &Cover, meter: &mut Meter) -> Result<Vec<Stretch>, Stop> {
        let (count, mut found) = (self.len() as i64, Vec::new());
        let (longest, places) = if self.is_circuit { (count / 2, count + count / 2) } else { (count, count) };
        for backward in [false, true] {
            // For each colour, a stack of disjoint spans that start on that colour. The pass runs from high places to
            // low places, so the span with the lowest `first` is on top.
            let mut stacks: [Vec<Span>; 2] = Default::default();
            for first in (0..places).rev() {
                meter.spend(2)?;
                let (cell, stack) = (self.cell(first, backward), &mut stacks[first as usize % 2]);
                let (mut span, mut exit) = (Span { first, last: first, earliest: first }, None);
                for direction in known.directions(cell) {
                    match self.offset(cell, known.step(cell, direction), backward) {
                        -1 => exit = Some(direction),
                        far => {
                            (span.last, span.earliest) = (span.last.max(first + far), span.earliest.min(first + far))
                        }
                    }
                }
                while let Some(inner) = stack.pop_if(|inner| inner.first <= span.last) {
                    (span.last, span.earliest) = (span.last.max(inner.last), span.earliest.min(inner.earliest));
                }
                let length = span.last - first + 1;
                if let Some(direction) = exit.filter(|&exit| known.unused(cell).has(exit))
                    && span.earliest == first
                    && first < count
                    && length <= longest
                {
                    found.push(Stretch {
                        exit: Fact { cell, direction, used: true },
                        length: length as usize,
                        backward,
                    });
                }
                // `span.earliest` ignores the neighbour at `first - 1`. That is still correct if a larger span absorbs
                // this span, because the larger span contains that neighbour.
                stack.push(span);
            }
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Square;
    use crate::engine::decide;
    use crate::run::Options;
    use crate::testing::{Family, generate, with_any_goal};

    /// Finds the stretches by brute force, and adds each to `found` as (first square, previous square, length).
    fn by_trial(squares: &[Square], board: &Board, found: &mut BTreeSet<(Square, Square, usize)>) {
        let (count, is_tour) = (squares.len(), board.goal().is_tour());
        for first in usize::from(is_tour)..count {
            let before = squares[(first + count - 1) % count];
            let is_closed = |&length: &usize| {
                let inside: Vec<Square> = (first..first + length).map(|place| squares[place % count]).collect();
                let steps = inside.iter().step_by(2).flat_map(|&at| board.neighbours(at).map(move |next| (at, next)));
                steps.filter(|(_, next)| !inside.contains(next)).eq([(squares[first], before)])
            };
            let length = (1..=if is_tour { count - first } else { count / 2 }).find(is_closed);
            found.extend(length.map(|length| (squares[first], before, length)));
        }
    }

    #[test]
    fn one_pass_finds_the_stretches_that_trying_every_length_finds() {
        let (mut random, mut total) = (crate::random::Random::new(1), 0);
        for seed in 0..150 {
            let board = generate(Family::Planted { blocked: 25.0 }, 3 + seed as u32 % 5, 8, seed);
            let (board, mut run) = (with_any_goal(&board, seed as usize, &mut random), Options::default().begin());
            let Some(route) = decide(&board, &mut run).unwrap().found() else { continue };
            let (mut squares, mut expected): (Vec<Square>, _) = (route.squares().collect(), BTreeSet::new());
            for _ in 0..2 {
                by_trial(&squares, &board, &mut expected);
                squares.reverse();
            }
            let known = Cover::empty(&board);
            let found = VisitOrder::new(&board, &route, &known).stretches(&known, &mut run.meter).unwrap();
            let found = found.iter().map(|Stretch { exit, length, .. }| {
                (known.square(exit.cell), known.square(exit.cell).step(exit.direction), *length)
            });
            assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{board:?}");
            total += expected.len();
        }
        assert!(total > 500, "{total}");
    }
}
