//! What is sought on a board, and what that says about the two ends of a tour.
//!
//! A tour is a circuit through one more point, the *hub*, which is joined to its two ends. So an end
//! has one edge on the board, where every other square has two.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Board, Colour, Region, Square, Tally};
use crate::text::list;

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

/// What narrows a [`Goal`] that leaves an end open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Places {
    /// The squares for the first end and for the last. An empty set leaves that end to the goal.
    pub sets: [Region; 2],
    /// Whether both sets are the doors, so that a tour and its reverse are one.
    pub are_doors: bool,
    /// The squares of both sets together, and their number by colour, unless an end may lie anywhere.
    pub either: Option<(Region, Tally)>,
}

/// What is known of the ends before any search. A circuit has none.
///
/// A tour alternates colours, so the count of the colours fixes those of its ends: one of each if
/// they balance, and both of the colour that has one square more. If the given ends do not fit that,
/// there is no tour, and no end is called free.
///
/// Lemmas and the flow know only how many free ends each colour has, and the squares on which one
/// [may lie](Ends::may_be_free). That says all, unless the ends [have cases](Ends::has_cases).
#[derive(Clone, Debug, Default)]
pub struct Ends {
    pub goal: Goal,
    /// The first square and the last, where they are given.
    pub fixed: [Option<Square>; 2],
    /// The ends that have a choice of squares, by colour.
    pub free: Tally,
    /// All the open squares.
    tally: Tally,
    places: Option<Arc<Places>>,
}

impl Ends {
    pub(super) fn of(board: &Board) -> Self {
        let (goal, tally) = (board.goal(), board.tally());
        let Goal::Tour { any_start, end } = goal else { return Self { tally, ..Self::default() } };
        let mut ends = Self {
            goal,
            fixed: [board.start().filter(|_| !any_start), end],
            free: Tally::default(),
            tally,
            places: board.places.clone(),
        };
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
            && self.lacks_places().is_none()
    }

    /// A colour that has more free ends than the sets have places for.
    pub fn lacks_places(&self) -> Option<Colour> {
        self.either()?;
        Colour::BOTH.into_iter().find(|&colour| self.others(colour) < self.free.of(colour).into())
    }

    /// Whether free ends may lie only on some squares.
    pub fn is_confined(&self) -> bool {
        self.either().is_some()
    }

    fn either(&self) -> Option<&(Region, Tally)> {
        self.places.as_ref()?.either.as_ref()
    }

    /// Whether a tour and its reverse are one.
    pub fn is_reversible(&self) -> bool {
        self.fixed == [None; 2] && self.places.as_ref().is_none_or(|places| places.are_doors)
    }

    /// Whether both ends are free and the first is told from the last. Where one lies then bears on
    /// where the other may, and a tour may count once from each.
    pub fn has_cases(&self) -> bool {
        self.fixed == [None; 2] && !self.is_reversible()
    }

    /// Whether the question lets a tour's first square (0) or its last (1) be `square`, whatever its colour.
    pub fn allows(&self, end: usize, square: Square) -> bool {
        let is_in_set = |places: &Arc<Places>| places.sets[end].is_empty() || places.sets[end].contains(square);
        self.fixed[end].map_or_else(|| self.places.as_ref().is_none_or(is_in_set), |fixed| fixed == square)
    }

    pub fn allows_both(&self, [first, last]: [Square; 2]) -> bool {
        self.allows(0, first) && self.allows(1, last)
    }

    /// Whether the colours allow it too. Where a tour may run either way and its ends differ in
    /// colour, it is taken from the white one.
    pub fn may_lie(&self, end: usize, square: Square) -> bool {
        let is_turned =
            self.is_reversible() && self.free.white == self.free.black && square.colour() != Colour::BOTH[end];
        self.allows(end, square) && (self.fixed[end].is_some() || self.may_be_free(square) && !is_turned)
    }

    pub fn is_fixed(&self, square: Square) -> bool {
        self.fixed.contains(&Some(square))
    }

    pub fn any_free(&self) -> bool {
        self.free.total() > 0
    }

    /// Whether a free end may lie on `square`.
    pub fn may_be_free(&self, square: Square) -> bool {
        self.free.of(square.colour()) > 0
            && !self.is_fixed(square)
            && self.either().is_none_or(|(places, _)| places.contains(square))
    }

    /// Those squares, if the free ends are confined.
    pub fn free_places(&self) -> impl Iterator<Item = Square> + '_ {
        self.either().into_iter().flat_map(|(places, _)| places.squares()).filter(|&square| self.may_be_free(square))
    }

    /// The most edges that a square uses.
    pub fn most_edges(&self, square: Square) -> usize {
        2 - usize::from(self.is_fixed(square))
    }

    /// The fewest.
    pub fn fewest_edges(&self, square: Square) -> usize {
        self.most_edges(square) - usize::from(self.may_be_free(square))
    }

    /// The open squares of a colour that are no fixed end, and that the question allows a free one.
    pub fn others(&self, colour: Colour) -> i64 {
        match self.either() {
            Some((places, tally)) => i64::from(tally.of(colour)) - self.fixed_in(colour, |end| places.contains(end)),
            None => i64::from(self.tally.of(colour)) - self.fixed_in(colour, |_| true),
        }
    }

    /// How many more of a region's exits are used from `colour` than from the other.
    ///
    /// Each edge within the region has one end of each colour, so the exits make up the difference
    /// between the edges that its squares of the two colours need.
    pub fn excess(&self, region: &Region, colour: Colour) -> RangeInclusive<i64> {
        let tally = region.tally();
        let [own, other] = [colour, colour.other()].map(|colour| {
            let (fixed, free) = (self.fixed_in(colour, |end| region.contains(end)), i64::from(self.free.of(colour)));
            let inside = match self.either() {
                Some((places, all)) => {
                    let [few, many] = if all.total() < tally.total() { [places, region] } else { [region, places] };
                    few.squares().filter(|&at| at.colour() == colour && !self.is_fixed(at) && many.contains(at)).count()
                        as i64
                }
                None => i64::from(tally.of(colour)) - fixed,
            };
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
        let [from, to] = [0, 1].map(|end| {
            let set: Vec<Square> = self.places.iter().flat_map(|places| places.sets[end].squares()).collect();
            (!set.is_empty()).then(|| list(&set))
        });
        let one_of = |end: usize, set: Option<String>| {
            self.fixed[end].map(|end| end.to_string()).or(set.map(|set| format!("one of {set}")))
        };
        if let Some(doors) = from.as_ref().filter(|_| self.is_reversible()) {
            return format!("tour between two of the doors {doors}");
        }
        match (one_of(0, from).unwrap_or("anywhere".into()), one_of(1, to)) {
            _ if !self.goal.is_tour() => "circuit".into(),
            (from, Some(to)) => format!("tour from {from} to {to}"),
            (from, None) => format!("tour from {from}"),
        }
    }
}
