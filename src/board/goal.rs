//! The *goal* of a board, which is a circuit or a tour, and what the goal implies about the two ends of a tour.
//!
//! In a tour, the two ends have degree 1, and all other squares have degree 2. An end is *fixed* if the board specifies
//! its square, and *free* otherwise. Squares are coloured white and black, as on a chessboard.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Board, Colour, ColourCounts, Region, Square};
use crate::text::list;

/// The kind of [`Route`](super::Route) that is sought on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// A route that ends where it began: a Hamiltonian cycle.
    #[default]
    Circuit,
    /// A route that need not return to its start: a Hamiltonian path.
    Tour {
        /// If true, the tour is allowed to begin anywhere. If false, it must begin on the board's start square.
        any_start: bool,
        /// The square on which the tour must end, or `None` if it may end anywhere.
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

/// The squares on which the free ends of a tour may lie, if the board restricts them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Places {
    /// `sets[0]` holds the squares on which the tour may begin, and `sets[1]` the squares on which it may end. An empty
    /// set adds no restriction to the [`Goal`].
    pub sets: [Region; 2],
    /// Whether the tour must run between two doors (gaps in the outer wall). If so, each entry of `sets` holds all
    /// the squares that have a door. A tour and its reverse then count as the same tour.
    pub are_doors: bool,
    /// The union of the two sets, and its numbers of white and black squares. `None` if one of the ends is
    /// unrestricted.
    pub either: Option<(Region, ColourCounts)>,
}

/// What is known about the ends of a tour before any search. A circuit has no ends.
///
/// A tour alternates colours, so the numbers of white and black squares determine the colours of its ends. If the
/// numbers are equal, there is one end of each colour. If one colour has one more square, both ends have that colour.
/// If a fixed end contradicts these colours, there is no tour, and `free` is 0 for both colours.
///
/// Most parts of the solver do not distinguish the first end from the last. They know only how many free ends have each
/// colour, and [where a free end may lie](Ends::may_be_free). If the direction of the tour matters, the search is
/// [split into cases](Ends::has_cases).
#[derive(Clone, Debug, Default)]
pub struct Ends {
    pub goal: Goal,
    /// The first square and the last square of the tour. An entry is `None` if that end is not fixed.
    pub fixed: [Option<Square>; 2],
    /// The number of free ends of each colour.
    pub free: ColourCounts,
    /// The number of open squares of each colour on the whole board.
    tally: ColourCounts,
    places: Option<Arc<Places>>,
}

impl Ends {
    pub(super) fn of(board: &Board) -> Self {
        let (goal, tally) = (board.goal(), board.tally());
        let Goal::Tour { any_start, end } = goal else { return Self { tally, ..Self::default() } };
        let mut ends = Self {
            goal,
            fixed: [board.start().filter(|_| !any_start), end],
            free: ColourCounts::default(),
            tally,
            places: board.places.clone(),
        };
        let [white, black] = Colour::BOTH.map(|colour| 1 + tally.surplus(colour) - ends.fixed_in(colour, |_| true));
        if let (Ok(white), Ok(black)) = (white.try_into(), black.try_into()) {
            ends.free = ColourCounts { white, black };
        }
        ends
    }

    /// Returns false if the colours of the squares rule out every route. A circuit needs equal numbers of white and
    /// black squares. For a tour, these numbers must agree with the colours of the ends, as described at [`Ends`]. A
    /// tour also needs enough squares for its free ends (see [`Self::lacks_places`]).
    pub fn fit_colours(&self) -> bool {
        let ends = |colour| self.fixed_in(colour, |_| true) + i64::from(self.free.of(colour));
        2 * self.tally.surplus(Colour::White) == ends(Colour::White) - ends(Colour::Black)
            && self.lacks_places().is_none()
    }

    /// Checks for a shortage of squares for the free ends. For example, suppose that the tour has two white free ends,
    /// but the board allows an end on just one white square. The result is then `Some(Colour::White)`.
    pub fn lacks_places(&self) -> Option<Colour> {
        self.either()?;
        Colour::BOTH.into_iter().find(|&colour| self.others(colour) < self.free.of(colour).into())
    }

    /// Whether the free ends are confined to a set of squares.
    pub fn is_confined(&self) -> bool {
        self.either().is_some()
    }

    fn either(&self) -> Option<&(Region, ColourCounts)> {
        self.places.as_ref()?.either.as_ref()
    }

    /// Whether a tour and its reverse count as the same tour.
    pub fn is_reversible(&self) -> bool {
        self.fixed == [None; 2] && self.places.as_ref().is_none_or(|places| places.are_doors)
    }

    /// Whether the search must be split into cases, with one end fixed in each case. The split is needed if both ends
    /// are free and the direction of the tour matters.
    ///
    /// For example, suppose that the tour must start on A or B, and finish on C or D. Without the split, the solver
    /// would know only that both ends are among these four squares, and could return a tour from A to B. Counting tours
    /// also needs the split: if the board allows a path in both directions, that path counts as two tours.
    pub fn has_cases(&self) -> bool {
        self.fixed == [None; 2] && !self.is_reversible()
    }

    /// Whether the board allows one end of a tour to lie on `square`. `end` is 0 for the tour's first square, and 1 for
    /// its last. The colour of `square` is not considered.
    pub fn allows(&self, end: usize, square: Square) -> bool {
        let is_in_set = |places: &Arc<Places>| places.sets[end].is_empty() || places.sets[end].contains(square);
        self.fixed[end].map_or_else(|| self.places.as_ref().is_none_or(is_in_set), |fixed| fixed == square)
    }

    pub fn allows_both(&self, [first, last]: [Square; 2]) -> bool {
        self.allows(0, first) && self.allows(1, last)
    }

    /// Like [`Self::allows`], but also checks the colour: a free end may lie on a white square only if the tour has a
    /// free white end, and likewise for black.
    ///
    /// This method also breaks a symmetry. If a tour and its reverse count as the same tour, and the two ends differ in
    /// colour, it accepts only the direction that begins on white.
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

    /// The squares on which a free end may lie. If [`Self::is_confined`] is false, yields nothing.
    pub fn free_places(&self) -> impl Iterator<Item = Square> + '_ {
        self.either().into_iter().flat_map(|(places, _)| places.squares()).filter(|&square| self.may_be_free(square))
    }

    /// The largest degree that `square` can have in a route: 1 at a fixed end, and otherwise 2.
    pub fn most_edges(&self, square: Square) -> usize {
        2 - usize::from(self.is_fixed(square))
    }

    /// The smallest degree that `square` can have in a route: 1 if an end lies or may lie there, and otherwise 2.
    pub fn fewest_edges(&self, square: Square) -> usize {
        self.most_edges(square) - usize::from(self.may_be_free(square))
    }

    /// The number of open squares of `colour` on which the board allows an end. A square that holds a fixed end is not
    /// counted.
    pub fn others(&self, colour: Colour) -> i64 {
        match self.either() {
            Some((places, tally)) => i64::from(tally.of(colour)) - self.fixed_in(colour, |end| places.contains(end)),
            None => i64::from(self.tally.of(colour)) - self.fixed_in(colour, |_| true),
        }
    }

    /// Returns a lower and an upper bound on the colour imbalance of the used edges that leave `region`.
    ///
    /// A region is a set of squares, and an *exit* is an edge that leaves it. An exit is *from white* if its square
    /// inside the region is white, and likewise for black. The *imbalance* is the difference
    ///
    /// ```text
    /// (used exits from `colour`) - (used exits from the other colour)
    /// ```
    ///
    /// To compute the imbalance, add up the degrees of the region's squares for each colour. A used edge inside the
    /// region adds 1 to both totals. A used exit adds 1 to just one total. The imbalance therefore equals
    ///
    /// ```text
    /// (total degree of the region's squares of `colour`) - (total degree of its other squares)
    /// ```
    ///
    /// This value can vary between routes, because a free end has degree 1 and may lie inside or outside the region.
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

    /// The goal in words, such as "circuit", "tour from (0, 0) to (2, 1)" or "tour from anywhere".
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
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
