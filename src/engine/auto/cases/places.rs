//! Tracks the squares on which the two ends of a tour may still lie. The solver splits a problem into cases, and each
//! case has its own copy of this data.
//!
//! The possible squares of an end are its *places*. An end is *fixed* if it has one place, and *free* if it has
//! several.
//!
//! Squares are coloured as on a chessboard. In arrays indexed by colour, white is 0 and black is 1.

use fixedbitset::FixedBitSet;

use crate::board::{Board, BoardError, Colour, Square};
use crate::graph::{Cell, Cover};

/// The places of the tour's first end (index 0) and last end (index 1). If the board asks for a circuit, both sets are
/// empty.
#[derive(Clone, Default)]
pub struct Places {
    sets: [FixedBitSet; 2],
    /// `counts[end]` holds the numbers of white and black squares in `sets[end]`.
    counts: [[usize; 2]; 2],
    /// The numbers of white and black squares in the union of the two sets.
    pub either: [usize; 2],
    /// For each colour, the number of ends that must have that colour. A tour alternates colours. So if the board has
    /// equally many white and black squares, there is one end of each colour. If one colour has an extra square, both
    /// ends have that colour.
    pub ends_by_colour: [usize; 2],
}

impl Places {
    /// The initial places, which are the squares that the board allows for each end. If both ends must be white, black
    /// squares are left out, and vice versa. `cover` is used only to convert squares to indices.
    pub fn new(board: &Board, cover: &Cover) -> Self {
        let (ends, mut places) = (board.ends(), Self::default());
        if !ends.goal.is_tour() {
            return places;
        }
        places.ends_by_colour = Colour::BOTH.map(|colour| (1 + board.tally().surplus(colour)).max(0) as usize);
        places.sets = [0, 1].map(|end| {
            let mut set = FixedBitSet::with_capacity(cover.len());
            set.extend(board.open_squares().filter(|&at| ends.allows(end, at)).map(|at| cover.cell(at).index()));
            set
        });
        // If the two ends have the same places, every tour can be reversed. If the ends must also differ in colour,
        // break this symmetry by making the first end white.
        let is_oriented = places.ends_by_colour == [1, 1] && places.are_alike();
        for end in 0..2 {
            for cell in places.of(end).collect::<Vec<_>>() {
                let fits =
                    places.ends_by_colour[cell.colour_index()] > 0 && (!is_oriented || cell.colour_index() == end);
                places.sets[end].set(cell.index(), fits);
                places.counts[end][cell.colour_index()] += usize::from(fits);
            }
        }
        places.sets[0].union(&places.sets[1]).for_each(|index| places.either[Cell(index as u32).colour_index()] += 1);
        places
    }

    pub fn is_tour(&self) -> bool {
        self.ends_by_colour != [0; 2]
    }

    pub fn set(&self, end: usize) -> &FixedBitSet {
        &self.sets[end]
    }

    pub fn of(&self, end: usize) -> impl Iterator<Item = Cell> + '_ {
        self.sets[end].ones().map(|index| Cell(index as u32))
    }

    pub fn count(&self, end: usize) -> usize {
        self.counts[end][0] + self.counts[end][1]
    }

    pub fn has(&self, end: usize, cell: Cell) -> bool {
        self.sets[end].contains(cell.index())
    }

    pub fn has_either(&self, cell: Cell) -> bool {
        self.has(0, cell) || self.has(1, cell)
    }

    /// Removes `cell` from the places of `end`, and returns whether it was one of them.
    pub fn remove(&mut self, end: usize, cell: Cell) -> bool {
        let had = self.has(end, cell);
        if had {
            self.sets[end].remove(cell.index());
            self.counts[end][cell.colour_index()] -= 1;
            self.either[cell.colour_index()] -= usize::from(!self.has(1 - end, cell));
        }
        had
    }

    /// Whether the two ends have the same places.
    pub fn are_alike(&self) -> bool {
        self.sets[0] == self.sets[1]
    }

    /// Finds a colour whose squares should be removed from the places of `end`. For example, suppose that the two ends
    /// must differ in colour, and that the other end has only white places. If `end` still has white places, the result
    /// is white.
    pub fn wrong_colour(&self, end: usize) -> Option<usize> {
        let is_wrong = |&colour: &usize| self.counts[end][colour] > 0 && self.counts[1 - end][1 - colour] == 0;
        (0..2).filter(|_| self.ends_by_colour == [1, 1]).find(is_wrong)
    }

    /// Whether the first end has places of both colours.
    pub fn is_mixed(&self) -> bool {
        !self.counts[0].contains(&0)
    }

    /// Whether the solver can merge the places of the free ends into one set, without allowing any extra tours.
    ///
    /// The solver's maximum flow and its learned constraints take just one set of places for all free ends. So the
    /// solver uses those techniques on a tour only if this method returns true.
    ///
    /// For example, suppose that the first end has places {A, B}, and the last end has places {C, D}. The merged set is
    /// {A, B, C, D}.
    ///
    /// - If all four squares are white, the result is false. The merged set would wrongly allow a tour from A to B.
    /// - If A and B are white, and C and D are black, the result is true. The two ends must differ in colour, so a tour
    ///   from A to B is still impossible.
    ///
    /// The result is also true if the two ends have the same places and the same colour, or if an end is fixed.
    pub fn are_interchangeable(&self) -> bool {
        let is_fixed = self.count(0) <= 1 || self.count(1) <= 1;
        is_fixed || if self.ends_by_colour == [1, 1] { !self.is_mixed() } else { self.are_alike() }
    }

    /// Returns `board` with its ends confined to these places. If neither end is fixed, both ends are confined to the
    /// union of the two sets of places.
    pub fn confine(&self, board: Board, cover: &Cover) -> Result<Board, BoardError> {
        let squares = |end| self.of(end).map(|cell| cover.square(cell)).collect::<Vec<Square>>();
        match [self.count(0), self.count(1)] {
            _ if !self.is_tour() => Ok(board),
            [1, _] | [_, 1] => board.with_ends(squares(0), squares(1)),
            _ => board.with_doors([squares(0), squares(1)].concat()),
        }
    }
}
