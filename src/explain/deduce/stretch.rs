//! Finds regions that have only one remaining exit from some chessboard colour. (An *exit* is an edge that leaves the
//! region, and is *from* the colour of its square inside the region.) If at least half of a region's squares have that
//! colour, every route (Hamiltonian circuit or tour) must use that exit, unless a tour can end inside the region.
//!
//! Given one route, such a region is a *stretch*: a run of consecutive squares of that route. A stretch begins just
//! after an undecided edge of the route. Call the colour of its first square c. That undecided edge must be the
//! stretch's only exit from colour c: all further edges at the stretch's squares of colour c must stay inside the
//! stretch or be ruled out.
//!
//! So if the stretch holds a square of colour c, it must extend far enough along the route to hold that square's
//! neighbours too. The squares added in this way may extend the stretch further. The shortest stretch from a square is
//! therefore a union of shortest stretches from later squares, and one backward pass with a stack finds them all in
//! linear time.

use super::border::Fact;
use crate::board::{Board, Region, Route};
use crate::graph::{Cell, Cover};
use crate::run::{Meter, Stop};

/// The squares of a route in order.
pub struct VisitOrder {
    order: Vec<Cell>,
    /// For each cell, its index in `order`, called its *place*.
    places: Vec<u32>,
    is_circuit: bool,
}

/// A run of consecutive squares of the route, read forwards or `backward`.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The edge from the stretch's first square to the previous square of the route. This is the stretch's only
    /// remaining exit from that square's colour.
    pub exit: Fact,
    pub length: usize,
    backward: bool,
}

/// The places from `first` to `last` along the route. Consider the span's squares that have the colour of its first
/// square. `earliest` is the lowest place that an edge from any of them reaches, ignoring each square's edge to its
/// predecessor on the route.
#[derive(Clone, Copy)]
struct Span {
    first: i64,
    last: i64,
    earliest: i64,
}

impl VisitOrder {
    /// Records the order of `route`. `cells` can be any cover of the board; it is used only to turn squares into cells.
    pub fn new(board: &Board, route: &Route, cells: &Cover) -> Self {
        let (order, mut places) = (route.squares().map(|at| cells.cell(at)).collect::<Vec<_>>(), vec![0; cells.len()]);
        (0..).zip(&order).for_each(|(place, cell)| places[cell.index()] = place);
        Self { order, places, is_circuit: !board.goal().is_tour() }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The place of a square, counted from the route's last square if it is read `backward`.
    fn place(&self, cell: Cell, backward: bool) -> i64 {
        let place = i64::from(self.places[cell.index()]);
        if backward { self.len() as i64 - 1 - place } else { place }
    }

    /// The inverse of [`Self::place`]. On a circuit, the places go on into a second lap.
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

    /// The shortest stretch after each undecided edge, in both directions. On a circuit, the complement of a stretch is
    /// a stretch with the same exit, so stretches longer than half the circuit are omitted.
    pub fn stretches(&self, known: &Cover, meter: &mut Meter) -> Result<Vec<Stretch>, Stop> {
        let (count, mut found) = (self.len() as i64, Vec::new());
        let (longest, places) = if self.is_circuit { (count / 2, count + count / 2) } else { (count, count) };
        for backward in [false, true] {
            // For each colour, a stack of disjoint spans that follow each other along the route. The top span starts at
            // the most recently visited square of that colour.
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
                // `earliest` can ignore the square just before this span. A span that later absorbs this one starts
                // earlier on the route, and so holds that square anyway.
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
