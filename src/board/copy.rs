//! Boards that are made from another, and keep its walls and its ends.

use super::{Board, Direction, Edge, Rectangle, Region, Square};

impl Board {
    /// A board of `rows` and `cols` with a circuit sought, each of whose squares is like its `source` here.
    /// Two have a wall between them if their sources do. It is no larger than this one.
    pub(crate) fn copied(&self, rows: u32, cols: u32, source: impl Fn(Square) -> Option<Square>) -> Self {
        let frame = Rectangle { x: 0, y: 0, width: cols, height: rows };
        let copy = Self::from_fn(frame, |at| source(at).is_some_and(|at| self.is_open(at)));
        let copy = copy.expect("a size within that of a board");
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

    /// The same for the squares within `frame` that `is_kept` accepts.
    pub(crate) fn cut_out(&self, frame: Rectangle, is_kept: impl Fn(Square) -> bool) -> Self {
        self.copied(frame.height, frame.width, |at| {
            Some(Square::new(frame.x + at.x, frame.y + at.y)).filter(|&at| is_kept(at))
        })
    }

    /// With the tour that `original` asks for, if it asks for one: an end may lie on an open square if it
    /// may on its `source` there. `None` if that leaves no place for an end.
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
