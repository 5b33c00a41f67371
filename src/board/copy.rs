//! Boards that are derived from another board, for example by cutting out a rectangle. A derived board keeps the
//! original's walls. It can also inherit the original's rules on where a tour may begin and end.

use super::{Board, Direction, Edge, Rectangle, Region, Square};

impl Board {
    /// A new board of `rows` by `cols` squares, whose goal is a circuit. `source` maps each new square to a square of
    /// `self`. A new square is open if it maps to an open square. Two new squares have a wall between them if they map
    /// to squares that have a wall between them. The new board must be no larger than `self`.
    pub(crate) fn copied(&self, rows: u32, cols: u32, source: impl Fn(Square) -> Option<Square>) -> Self {
        let frame = Rectangle { x: 0, y: 0, width: cols, height: rows };
        let copy = Self::from_fn(frame, |at| source(at).is_some_and(|at| self.is_open(at)));
        let copy = copy.expect("the copy is no larger than the original");
        if self.walls.is_none() {
            return copy;
        }
        let is_wall = |edge: &Edge| {
            let [Some(a), Some(b)] = edge.ends().map(|end| source(end).filter(|_| frame.contains(end))) else {
                return false;
            };
            self.edge_between([a, b]).is_ok_and(|edge| self.has_wall(edge.first, edge.direction))
        };
        let edges = frame.squares().flat_map(|at| [Direction::East, Direction::South].map(|way| Edge::new(at, way)));
        copy.walled(edges.filter(|edge| frame.contains(edge.ends()[1])).filter(is_wall))
    }

    /// The part of the board within `frame`, with its walls. The new board's goal is a circuit. A square is blocked on
    /// the new board if `is_kept` returns false for it.
    pub(crate) fn cut_out(&self, frame: Rectangle, is_kept: impl Fn(Square) -> bool) -> Self {
        self.copied(frame.height, frame.width, |at| {
            Some(Square::new(frame.x + at.x, frame.y + at.y)).filter(|&at| is_kept(at))
        })
    }

    /// If the goal of `original` is a tour, makes this board's goal a tour too. The new tour may begin on an open
    /// square `s` if the original tour may begin on `source(s)`. Likewise, it may end on `s` if the original tour may
    /// end on `source(s)`. Returns `None` if the new tour has nowhere to begin or nowhere to end.
    pub(crate) fn with_ends_of(self, original: &Self, source: impl Fn(Square) -> Square) -> Option<Self> {
        if !original.goal.is_tour() {
            return Some(self);
        }
        let kept = |places: Region| {
            let kept = Region::from_sorted(self.open_squares().filter(|&at| places.contains(source(at))));
            (kept.is_empty() == places.is_empty()).then_some(kept)
        };
        let (firsts, lasts) = (kept(original.first_squares().collect())?, kept(original.last_squares().collect())?);
        match original.doors().next() {
            Some(_) => self.with_doors(firsts.squares()).ok(),
            None => self.with_ends(firsts.squares(), lasts.squares()).ok(),
        }
    }
}
