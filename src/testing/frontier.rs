//! A test oracle that counts undirected circuits or tours. It uses the frontier method: dynamic programming over a line
//! that sweeps the board row by row. The oracle shares no code with the solver, and handles boards that are too large
//! for brute force.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::board::{Board, Direction, Edge, Region, Square};

/// The greatest board width for which a frontier state fits in a `u128`. A state takes 2 × (width + 1) bits.
const WIDEST: u32 = u128::BITS / 2 - 1;

/// A frontier state. The *frontier* is the line between the finished squares and the rest. Within the finished squares,
/// a route consists of disjoint paths. The state has a label for each position at which an edge can cross the frontier.
/// The label is `NONE` if no path crosses there.
///
/// If both ends of a path cross the frontier, the left end is labelled `OPENS` and the right end `CLOSES`. Paths cannot
/// cross each other, so these labels nest like brackets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frontier(u128);

const NONE: u8 = 0;
const OPENS: u8 = 1;
const CLOSES: u8 = 2;
/// The label for a path that runs from the frontier to an end of the tour.
const LOOSE: u8 = 3;

impl Frontier {
    fn get(self, place: u32) -> u8 {
        (self.0 >> (2 * place)) as u8 & 3
    }

    fn with(self, place: u32, end: u8) -> Self {
        Self(self.0 & !(3 << (2 * place)) | u128::from(end) << (2 * place))
    }

    /// The position of the bracket that matches the bracket at `place`, that is, the other end of the same path.
    fn partner(self, place: u32) -> u32 {
        let own = self.get(place);
        let (mut at, mut depth) = (place, 1);
        while depth > 0 {
            at = if own == OPENS { at + 1 } else { at - 1 };
            depth += i32::from(self.get(at) == own) - i32::from(self.get(at) == OPENS + CLOSES - own);
        }
        at
    }

    /// How many of the finished squares are ends of the tour. This equals the number of `LOOSE` labels.
    fn ends_passed(self) -> u32 {
        (self.0 & self.0 >> 1 & (u128::MAX / 3)).count_ones()
    }

    /// The states that can follow when the route passes through the open square in column `x`, using two of its edges.
    /// In `self`, positions `x` and `x + 1` are the square's west and north sides. In the new states, those positions
    /// are its south and east sides.
    fn passing(self, x: u32) -> [Option<Self>; 2] {
        let rest = self.with(x, NONE).with(x + 1, NONE);
        let only = |frontier| [Some(frontier), None];
        match (self.get(x), self.get(x + 1)) {
            (NONE, NONE) => only(rest.with(x, OPENS).with(x + 1, CLOSES)),
            (end, NONE) | (NONE, end) => [Some(rest.with(x, end)), Some(rest.with(x + 1, end))],
            // The square would close a loop or complete the tour. Only the last square may do that.
            (OPENS, CLOSES) | (LOOSE, LOOSE) => [None, None],
            (CLOSES, OPENS) => only(rest),
            (end @ (OPENS | LOOSE), OPENS) | (end @ LOOSE, _) => only(rest.with(self.partner(x + 1), end)),
            (_, end) => only(rest.with(self.partner(x), end)),
        }
    }

    /// The states that can follow when the open square in column `x` is an end of the tour, and so uses one edge.
    fn ending(self, x: u32) -> [Option<Self>; 2] {
        let ending_at = |place| [Some(self.with(place, NONE).with(self.partner(place), LOOSE)), None];
        match (self.get(x), self.get(x + 1)) {
            (NONE, NONE) => [Some(self.with(x, LOOSE)), Some(self.with(x + 1, LOOSE))],
            (OPENS | CLOSES, NONE) => ending_at(x),
            (NONE, OPENS | CLOSES) => ending_at(x + 1),
            _ => [None, None],
        }
    }
}

/// What the sweep needs to know about one open square.
struct Site {
    x: u32,
    /// Before this square is processed, every label moves this many positions to the right. The shift is 1 for the
    /// first open square of a new row, and 0 for other squares. The shift is needed because a row ends with an empty
    /// position on the right, and the next row begins with an empty position on the left.
    shift: u32,
    /// Index 0 is for the square's south edge, and index 1 is for its east edge. Each entry is the pair
    /// `[the route is allowed to skip the edge, the route is allowed to use the edge]`.
    sides: [[bool; 2]; 2],
    /// Whether the square must be an end of the tour.
    is_fixed: bool,
    /// `None` if this square can never be an end of the tour. `Some(n)` means that it can be an end only if at most `n`
    /// of the finished squares are ends.
    most_passed: Option<u32>,
}

impl Site {
    fn after(&self, before: Frontier) -> impl Iterator<Item = Frontier> {
        let (x, before) = (self.x, Frontier(before.0 << (2 * self.shift)));
        let passing = if self.is_fixed { [None; 2] } else { before.passing(x) };
        let ending = if self.may_end(before) { before.ending(x) } else { [None; 2] };
        let is_allowed = move |after: &Frontier| {
            (0..2).all(|side| self.sides[side][usize::from(after.get(x + side as u32) != NONE)])
        };
        passing.into_iter().chain(ending).flatten().filter(is_allowed)
    }

    fn may_end(&self, before: Frontier) -> bool {
        self.most_passed.is_some_and(|most| before.ends_passed() <= most)
    }

    /// Whether this square completes a route from the state `before`. Call this only for the last square.
    fn finishes(&self, before: Frontier, is_tour: bool) -> bool {
        let before = Frontier(before.0 << (2 * self.shift));
        let is = |west, north| before == Frontier(0).with(self.x, west).with(self.x + 1, north);
        let ends_here = self.may_end(before) && (is(LOOSE, NONE) || is(NONE, LOOSE));
        if is_tour { ends_here || !self.is_fixed && is(LOOSE, LOOSE) } else { is(OPENS, CLOSES) }
    }
}

/// The open squares in the order of the sweep. If their bounding box is wider than it is tall, the board is transposed,
/// which keeps the frontier short.
fn sites(board: &Board) -> impl Iterator<Item = Site> {
    let frame = Region::whole(board).bounds().unwrap_or(board.frame());
    let (is_wide, across, along) =
        (frame.width > frame.height, frame.width.min(frame.height), frame.width.max(frame.height));
    assert!(across <= WIDEST);
    let (fixed, is_tour) = (board.ends().fixed, board.goal().is_tour());
    let places = super::places(board);
    let (mut row, mut fixed_to_come) = (0, fixed.iter().flatten().count() as u32);
    (0..along).flat_map(move |y| (0..across).map(move |x| (x, y))).filter_map(move |(x, y)| {
        let (square, onward) = match is_wide {
            true => (Square::new(frame.x + y, frame.y + x), [Direction::East, Direction::South]),
            false => (Square::new(frame.x + x, frame.y + y), [Direction::South, Direction::East]),
        };
        board.is_open(square).then(|| {
            let is_fixed = fixed.contains(&Some(square));
            let may_end = places.iter().any(|places| places.contains(&(square.x.into(), square.y.into())));
            fixed_to_come -= u32::from(is_fixed);
            Site {
                x,
                shift: u32::from(std::mem::replace(&mut row, y) != y),
                sides: onward.map(|way| [!board.has_line(Edge::new(square, way)), board.has_edge(square, way)]),
                is_fixed,
                most_passed: 1u32.checked_sub(fixed_to_come).filter(|_| is_tour && may_end),
            }
        })
    })
}

pub fn exact_count(board: &Board) -> BigUint {
    let is_tour = board.goal().is_tour();
    let is_edge = |line: Edge| board.is_open(line.first) && board.has_edge(line.first, line.direction);
    if board.open_count() == 0 || !board.lines().all(is_edge) {
        return BigUint::ZERO;
    } else if board.open_count() == 1 {
        return u8::from(is_tour).into();
    } else if is_tour && board.ends().fixed == [None; 2] && !super::counts_once(board) {
        let alone =
            |first: Option<Square>, lasts: Vec<Square>| exact_count(&board.clone().with_ends(first, lasts).unwrap());
        return match board.first_squares().next() {
            Some(_) => board.first_squares().map(|first| alone(Some(first), board.last_squares().collect())).sum(),
            None => board.last_squares().map(|last| alone(None, vec![last])).sum(),
        };
    }
    let mut sites = sites(board);
    let mut counts = FxHashMap::from_iter([(Frontier(0), BigUint::from(1u8))]);
    for site in sites.by_ref().take(board.open_count() - 1) {
        for (frontier, count) in std::mem::take(&mut counts) {
            site.after(frontier).for_each(|after| *counts.entry(after).or_default() += &count);
        }
    }
    let last = sites.next().unwrap();
    counts.into_iter().filter(|&(frontier, _)| last.finishes(frontier, is_tour)).map(|(_, count)| count).sum()
}
