//! The certificate verifier's state while it checks one case of a proof by cases. The proof claims that a board has no
//! route.
//!
//! The state says which edges are used, ruled out or undecided. For each end of a tour, it also holds the squares on
//! which that end may still lie. These squares are the end's *places*. An end is *free* while it has several places,
//! and *fixed* once it has only one.
//!
//! A route uses two edges at each square, but only one edge at an end of a tour. After each change, the following rules
//! are applied until nothing more follows. They are called *forced moves*.
//!
//! - If a square uses all the edges that it needs, its other edges are ruled out.
//! - If a square has only as many edges left as it needs, they are all used.
//! - If an edge would close a loop that misses some square, the edge is ruled out. Once both ends of a tour are fixed,
//!   this rule treats them as joined by an imaginary edge.
//! - If a square uses two edges, no end lies on it.
//! - Suppose that the two ends must differ in chessboard colour. If all the places of one end are black, the other end
//!   must be white, so its black places are removed. The same holds with the colours exchanged.
//! - If an end has only one place left, the end is fixed on that square. The square is then removed from the places of
//!   the other end.
//!
//! Squares are identified by their index in reading order. Every change is logged, so that it can be undone.

use std::collections::VecDeque;

use crate::certificate::budget::Budget;
use crate::certificate::file::{Coordinates, Tour};
use crate::certificate::question::around;
use crate::certificate::{Halt, Question, Refusal, require};

/// The memory that is charged to the budget for each open square. It covers the square's entries in the undo log, in
/// the propagation queue and in temporary lists. A constant is enough, because a square is changed at most ten times
/// within one case.
const OPEN_SQUARE_BYTES: usize = 300;
/// The units of work counted against the budget for one visit to a square.
const SQUARE_STEPS: usize = 12;

/// An edge, given as (square, side). The sides are numbered 0 to 3, clockwise from east.
pub type HalfEdge = (usize, usize);

#[derive(Clone, Copy, Default)]
struct Square {
    /// One bit per side, set if that side has an edge that is not ruled out.
    left: u8,
    /// One bit per side, set if the edge on that side is used.
    used: u8,
    /// Bit 0 is set if the tour's first end may lie here, and bit 1 if its last end may.
    places: u8,
    /// If this square is at one end of a path of used edges, `far` is the square at the path's other end.
    far: u32,
}

/// A saved state to which `undo` can return. The squares are not saved here, because the undo log can restore them.
#[derive(Clone, Copy, Default)]
pub struct Checkpoint {
    /// The length of the undo log when the state was saved.
    logged: usize,
    /// `places[i][colour]` is the number of places of that colour in set i. Set 0 holds the first end's places, set 1
    /// holds the last end's places, and set 2 is their union.
    places: [[i64; 2]; 3],
    fixed: [Option<usize>; 2],
    /// The number of edges still needed to complete one loop through every square. If both ends of a tour are fixed,
    /// the imaginary edge between them counts as part of the loop.
    missing: usize,
    is_contradictory: bool,
}

pub struct Known<'a> {
    pub board: &'a Question,
    /// For each colour, how many of the tour's ends have that colour. A tour alternates in colour, so these numbers
    /// follow from the numbers of white and black squares.
    pub ends: [i64; 2],
    squares: Vec<Square>,
    now: Checkpoint,
    log: Vec<(u32, Square)>,
    /// The propagation queue: squares that have changed since they were last visited.
    due: VecDeque<usize>,
}

impl<'a> Known<'a> {
    pub fn new(board: &'a Question, budget: &mut Budget) -> Result<Self, Halt> {
        budget.hold(size_of::<Square>() * board.area() + OPEN_SQUARE_BYTES * board.open_count)?;
        let (squares, now) =
            (vec![Square::default(); board.area()], Checkpoint { missing: board.open_count, ..Checkpoint::default() });
        let mut known = Self { board, ends: [0; 2], squares, now, log: Vec::new(), due: VecDeque::new() };
        let mut surplus = 0;
        for square in 0..board.area() {
            let at = known.point(square);
            if board.is_open(at) {
                budget.spend(SQUARE_STEPS)?;
                let left = (0..4).filter(|&side| board.has_edge(at, around(at)[side])).map(|side| 1 << side).sum();
                known.squares[square] = Square { left, far: square as u32, ..Square::default() };
                known.due.push_back(square);
                surplus += 1 - 2 * known.colour(square) as i64;
            }
        }
        if let Some(tour) = &board.tour {
            known.ends = [1 + surplus, 1 - surplus];
            known.now.is_contradictory = surplus.abs() > 1;
            known.place_ends(tour);
        }
        for &line in &board.lines {
            budget.spend(SQUARE_STEPS)?;
            match known.edge(line) {
                Ok(edge) => known.decide(edge, true),
                Err(_) => known.now.is_contradictory = true,
            }
        }
        known.settle(budget)?;
        // The initial deductions are never undone, so their log is discarded.
        known.log = Vec::new();
        Ok(known)
    }

    /// Sets the initial places of each end. An open square is a place if two conditions hold: `tour` allows the end on
    /// that square, and `self.ends` says that some end has the square's colour.
    fn place_ends(&mut self, tour: &Tour) {
        let allows = |one: Option<Coordinates>, several: &[Coordinates], at: Coordinates| {
            let listed = if tour.doors.is_empty() { several } else { &tour.doors };
            let is_listed = || listed.binary_search_by_key(&[at[1], at[0]], |&[x, y]| [y, x]).is_ok();
            one.map_or_else(|| listed.is_empty() || is_listed(), |one| one == at)
        };
        let allowed = |at| [allows(tour.start, &tour.starts, at), allows(tour.end, &tour.ends, at)];
        // Symmetry breaking. If both ends are allowed on the same squares, the reverse of a valid tour is also valid.
        // If the ends also differ in colour, either the tour or its reverse starts on white. So the first end can be
        // assumed to be white.
        let is_oriented =
            self.ends == [1, 1] && self.due.iter().map(|&square| allowed(self.point(square))).all(|[a, b]| a == b);
        for &square in &self.due {
            let (colour, allowed) = (self.colour(square), allowed(self.point(square)));
            for end in (0..2).filter(|&end| allowed[end] && self.ends[colour] > 0 && (!is_oriented || end == colour)) {
                self.now.places[end][colour] += 1;
                self.now.places[2][colour] += i64::from(self.squares[square].places == 0);
                self.squares[square].places |= 1 << end;
            }
        }
    }

    pub fn point(&self, square: usize) -> Coordinates {
        [square as u32 % self.board.cols, square as u32 / self.board.cols]
    }

    /// The colour of a square: 0 for white, 1 for black.
    pub fn colour(&self, square: usize) -> usize {
        self.point(square).into_iter().sum::<u32>() as usize % 2
    }

    /// The edge from `a` to `b`, as a side of `a`. Fails if the board has no such edge.
    pub fn edge(&self, [a, b]: [Coordinates; 2]) -> Result<HalfEdge, Refusal> {
        let side = self.board.is_open(a).then(|| around(a).iter().position(|&next| next == b)).flatten();
        let side = side
            .filter(|_| self.board.has_edge(a, b))
            .ok_or(Refusal::False("it names an edge that the board lacks"))?;
        Ok((self.board.index(a), side))
    }

    /// The same edge, expressed as a side of the square at its other end.
    pub fn across(&self, (square, side): HalfEdge) -> HalfEdge {
        let cols = self.board.cols as usize;
        (square.wrapping_add([1, cols, usize::MAX, cols.wrapping_neg()][side]), side ^ 2)
    }

    /// The edges of a square that have not been ruled out.
    pub fn left(&self, square: usize) -> impl Iterator<Item = HalfEdge> + use<> {
        sides(square, self.squares[square].left)
    }

    pub fn undecided(&self, square: usize) -> impl Iterator<Item = HalfEdge> + use<> {
        sides(square, self.squares[square].left & !self.squares[square].used)
    }

    pub fn is_left(&self, (square, side): HalfEdge) -> bool {
        self.squares[square].left >> side & 1 == 1
    }

    pub fn is_used(&self, (square, side): HalfEdge) -> bool {
        self.squares[square].used >> side & 1 == 1
    }

    /// The number of further edges that a square needs, assuming that no free end lies on it.
    pub fn needs(&self, square: usize) -> i64 {
        2 - i64::from(self.squares[square].used.count_ones()) - i64::from(self.is_fixed(square))
    }

    pub fn far_end(&self, square: usize) -> usize {
        self.squares[square].far as usize
    }

    pub fn may_lie(&self, end: usize, square: usize) -> bool {
        self.squares[square].places >> end & 1 == 1
    }

    fn is_fixed(&self, square: usize) -> bool {
        self.now.fixed.contains(&Some(square))
    }

    pub fn may_be_free(&self, square: usize) -> bool {
        self.squares[square].places != 0 && !self.is_fixed(square)
    }

    /// Returns two counts: the free ends that have `colour`, and the squares of `colour` on which a free end may lie.
    pub fn free_ends_and_places(&self, colour: usize) -> [i64; 2] {
        let fixed = self.now.fixed.iter().flatten().filter(|&&square| self.colour(square) == colour).count() as i64;
        [self.ends[colour] - fixed, self.now.places[2][colour] - fixed]
    }

    /// The squares on which either end may lie, in increasing order.
    pub fn places(&self, budget: &mut Budget) -> Result<Vec<usize>, Halt> {
        budget.spend(self.squares.len() + 8 * self.now.places[2].iter().sum::<i64>() as usize)?;
        Ok((0..self.squares.len()).filter(|&square| self.squares[square].places != 0).collect())
    }

    pub fn is_contradictory(&self) -> bool {
        self.now.is_contradictory
    }

    pub fn mark(&self) -> Checkpoint {
        Checkpoint { logged: self.log.len(), ..self.now }
    }

    /// Returns to the state of the checkpoint `mark`. The propagation queue must have been empty when `mark` was taken.
    pub fn undo(&mut self, mark: Checkpoint) {
        self.log.drain(mark.logged..).rev().for_each(|(square, before)| self.squares[square as usize] = before);
        self.due.clear();
        self.now = mark;
    }

    fn change(&mut self, square: usize, change: impl FnOnce(&mut Square)) {
        self.log.push((square as u32, self.squares[square]));
        change(&mut self.squares[square]);
        self.due.push_back(square);
    }

    pub fn remove_place(&mut self, end: usize, square: usize) {
        if self.may_lie(end, square) {
            self.change(square, |own| own.places ^= 1 << end);
            let colour = self.colour(square);
            self.now.places[end][colour] -= 1;
            self.now.places[2][colour] -= i64::from(self.squares[square].places == 0);
        }
    }

    /// Marks an edge as used or as ruled out. Records a contradiction if the known facts do not allow that decision.
    pub fn decide(&mut self, edge: HalfEdge, is_used: bool) {
        let both = [edge, self.across(edge)];
        if self.is_used(edge) || !self.is_left(edge) {
            self.now.is_contradictory |= self.is_used(edge) != is_used;
        } else if !is_used {
            both.into_iter().for_each(|(square, side)| self.change(square, |own| own.left ^= 1 << side));
        } else if both.iter().any(|&(square, _)| self.needs(square) == 0) || self.closes_too_soon(edge) {
            self.now.is_contradictory = true;
        } else {
            both.into_iter().for_each(|(square, side)| self.change(square, |own| own.used |= 1 << side));
            self.join(both.map(|(square, _)| square));
        }
    }

    /// Merges the two paths that end at these squares into one.
    fn join(&mut self, squares: [usize; 2]) {
        let [first, last] = squares.map(|square| self.far_end(square));
        self.change(first, |own| own.far = last as u32);
        self.change(last, |own| own.far = first as u32);
        self.now.missing = self.now.missing.saturating_sub(1);
    }

    fn closes_too_soon(&self, edge: HalfEdge) -> bool {
        self.now.missing > 1 && self.far_end(edge.0) == self.across(edge).0
    }

    /// Propagates the forced moves until none is left or there is a contradiction.
    pub fn settle(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        loop {
            self.follow_edges(budget)?;
            for end in (0..2).filter(|_| self.board.tour.is_some()) {
                self.narrow_end(end, budget)?;
            }
            if self.due.is_empty() || self.is_contradictory() {
                return Ok(());
            }
        }
    }

    fn follow_edges(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        while let Some(square) = self.due.pop_front().filter(|_| !self.is_contradictory()) {
            budget.spend(SQUARE_STEPS)?;
            if self.squares[square].used.count_ones() == 2 {
                (0..2).for_each(|end| self.remove_place(end, square));
            }
            let spare =
                self.undecided(square).count() as i64 + i64::from(self.may_be_free(square)) - self.needs(square);
            self.now.is_contradictory |= spare < 0;
            if let Some(edge) =
                self.undecided(square).find(|&edge| self.needs(square) == 0 || self.closes_too_soon(edge))
            {
                self.decide(edge, false);
            } else if let Some(edge) = self.undecided(square).next().filter(|_| spare == 0) {
                self.decide(edge, true);
            }
        }
        Ok(())
    }

    fn narrow_end(&mut self, end: usize, budget: &mut Budget) -> Result<(), Halt> {
        for colour in 0..2 {
            if self.ends == [1, 1] && self.now.places[end][colour] > 0 && self.now.places[1 - end][1 - colour] == 0 {
                let wrong: Vec<usize> =
                    self.places(budget)?.into_iter().filter(|&at| self.colour(at) == colour).collect();
                wrong.into_iter().for_each(|square| self.remove_place(end, square));
            }
        }
        let count: i64 = self.now.places[end].iter().sum();
        self.now.is_contradictory |= count == 0;
        if count == 1 && self.now.fixed[end].is_none() && !self.is_contradictory() {
            let Some(square) = self.places(budget)?.into_iter().find(|&square| self.may_lie(end, square)) else {
                return Ok(());
            };
            self.remove_place(1 - end, square);
            self.now.is_contradictory |= self.needs(square) < 1 || self.is_fixed(square);
            self.now.fixed[end] = Some(square);
            self.due.push_back(square);
            if let [Some(first), Some(last)] = self.now.fixed {
                self.now.is_contradictory |= self.now.missing > 1 && self.far_end(first) == last;
                self.join([first, last]);
            }
        }
        Ok(())
    }

    /// Checks that using `edge` leads to a contradiction by forced moves, and then rules the edge out.
    pub fn rule_out_by_probing(&mut self, edge: HalfEdge, budget: &mut Budget) -> Result<(), Refusal> {
        budget.spend(SQUARE_STEPS)?;
        let before = self.mark();
        self.decide(edge, true);
        self.follow_edges(budget)?;
        require(self.is_contradictory(), "one of its probes leads to no contradiction")?;
        self.undo(before);
        self.decide(edge, false);
        Ok(self.follow_edges(budget)?)
    }

    /// Builds a new board from the current state. On the new board, the used edges are required and the ruled-out edges
    /// are forbidden. If neither end is fixed, both ends get the same places: the union of their current places.
    /// Allowing more places can only add tours. So if the new board has no tour, the current case has none either.
    pub fn question(&self, budget: &mut Budget) -> Result<Question, Halt> {
        budget.hold(self.board.area() + 64 * self.board.open_count)?;
        budget.spend(self.board.area() + 40 * self.board.open_count)?;
        let places = self.places(budget)?;
        let listed = |ends: [bool; 2]| {
            let is_listed = |&&square: &&usize| (0..2).any(|end| ends[end] && self.may_lie(end, square));
            places.iter().filter(is_listed).map(|&square| self.point(square)).collect::<Vec<Coordinates>>()
        };
        let tour =
            self.board.tour.as_ref().map(|_| match self.now.fixed.map(|end| end.map(|square| self.point(square))) {
                [None, None] => Tour { doors: listed([true; 2]), ..Tour::default() },
                [start, end] => {
                    let (starts, ends) = (listed([start.is_none(), false]), listed([false, end.is_none()]));
                    Tour { start, end, starts, ends, doors: Vec::new() }
                }
            });
        Ok(self.board.narrowed(tour, |edge| {
            let side = self.edge(edge).ok()?;
            (self.is_used(side) || !self.is_left(side)).then(|| self.is_used(side))
        }))
    }
}

fn sides(square: usize, bits: u8) -> impl Iterator<Item = HalfEdge> {
    (0..4).filter(move |side| bits >> side & 1 == 1).map(move |side| (square, side))
}
