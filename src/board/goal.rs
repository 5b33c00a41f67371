//! What is sought on a board, and what that says about the two ends of a tour.
//!
//! A tour is a circuit through one more point, the *hub*, which is joined to its two ends. So an end
//! has one edge on the board, where every other square has two.

use std::ops::RangeInclusive;

use super::{Board, Colour, Region, Square, Tally};

/// The kind of [`Route`](super::Route) that is sought on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// It ends where it began: a Hamiltonian cycle.
    #[default]
    Circuit,
    /// It need not return: a Hamiltonian path.
    Tour {
        /// Whether it may begin anywhere, and not only on the board's start.
        any_start: bool,
        /// Where it must end; anywhere if `None`.
        end: Option<Square>,
    },
}

impl Goal {
    pub(crate) fn is_tour(self) -> bool {
        self != Self::Circuit
    }

    pub(crate) fn has_any_start(self) -> bool {
        matches!(self, Self::Tour { any_start: true, .. })
    }

    pub(crate) fn end(self) -> Option<Square> {
        if let Self::Tour { end, .. } = self { end } else { None }
    }

    pub(crate) fn noun(self) -> &'static str {
        if self.is_tour() { "tour" } else { "circuit" }
    }
}

/// What is known of the ends before any search. A circuit has none.
///
/// A tour alternates colours, so the count of the colours fixes those of its ends: one of each if
/// they balance, and both of the colour that has one square more. If the given ends do not fit that,
/// there is no tour, and no end is called free.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ends {
    pub goal: Goal,
    /// The first square and the last, where they are given.
    pub fixed: [Option<Square>; 2],
    /// The ends that may lie anywhere, by colour.
    pub free: Tally,
    /// All the open squares.
    tally: Tally,
}

impl Ends {
    pub(super) fn of(board: &Board) -> Self {
        let (goal, tally) = (board.goal(), board.tally());
        let Goal::Tour { any_start, end } = goal else { return Self { tally, ..Self::default() } };
        let mut ends = Self { goal, fixed: [board.start().filter(|_| !any_start), end], free: Tally::default(), tally };
        let [white, black] = Colour::BOTH.map(|colour| 1 + tally.surplus(colour) - ends.fixed_in(colour, |_| true));
        if let (Ok(white), Ok(black)) = (white.try_into(), black.try_into()) {
            ends.free = Tally { white, black };
        }
        ends
    }

    /// Whether the colours of the board allow these ends, or allow a circuit.
    pub fn fit_colours(&self) -> bool {
        let ends = |colour| self.fixed_in(colour, |_| true) + i64::from(self.free.of(colour));
        2 * self.tally.surplus(Colour::White) == ends(Colour::White) - ends(Colour::Black)
    }

    pub fn is_fixed(&self, square: Square) -> bool {
        self.fixed.contains(&Some(square))
    }

    pub fn any_free(&self) -> bool {
        self.free.total() > 0
    }

    /// Whether a free end may lie on `square`.
    pub fn may_be_free(&self, square: Square) -> bool {
        self.free.of(square.colour()) > 0 && !self.is_fixed(square)
    }

    /// The most edges that a square uses.
    pub fn most_edges(&self, square: Square) -> usize {
        2 - usize::from(self.is_fixed(square))
    }

    /// The fewest.
    pub fn fewest_edges(&self, square: Square) -> usize {
        self.most_edges(square) - usize::from(self.may_be_free(square))
    }

    /// The open squares of a colour that are no fixed end.
    pub fn others(&self, colour: Colour) -> i64 {
        i64::from(self.tally.of(colour)) - self.fixed_in(colour, |_| true)
    }

    /// How many more of a region's exits are used from `colour` than from the other.
    ///
    /// Each edge within the region has one end of each colour, so the exits make up the difference
    /// between the edges that its squares of the two colours need.
    pub fn excess(&self, region: &Region, colour: Colour) -> RangeInclusive<i64> {
        let tally = region.tally();
        let [own, other] = [colour, colour.other()].map(|colour| {
            let (fixed, free) = (self.fixed_in(colour, |end| region.contains(end)), i64::from(self.free.of(colour)));
            let inside = i64::from(tally.of(colour)) - fixed;
            [(free - (self.others(colour) - inside)).max(0), free.min(inside)].map(|free| fixed + free)
        });
        let twice = 2 * tally.surplus(colour);
        twice - own[1] + other[0]..=twice - own[0] + other[1]
    }

    fn fixed_in(&self, colour: Colour, is_inside: impl Fn(Square) -> bool) -> i64 {
        self.fixed.iter().flatten().filter(|&&end| end.colour() == colour && is_inside(end)).count() as i64
    }

    /// Such as "circuit", "tour from (0, 0) to (2, 1)" or "tour from anywhere".
    pub fn in_words(&self) -> String {
        let [first, last] = self.fixed;
        let from = first.map_or("anywhere".into(), |first| first.to_string());
        match last {
            _ if !self.goal.is_tour() => "circuit".into(),
            Some(last) => format!("tour from {from} to {last}"),
            None => format!("tour from {from}"),
        }
    }
}
