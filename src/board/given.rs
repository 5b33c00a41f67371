//! The edges that the user has decided. A *given line* is an edge that a solution must use. A *given cross* is an edge
//! that a solution must not use.

use super::{Board, Drawing, Edge, Route};

/// An edge that is decided: a line if `used`, and otherwise a cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenEdge {
    pub edge: Edge,
    pub used: bool,
}

/// All the given lines and crosses of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Given {
    pub lines: Drawing,
    pub crosses: Drawing,
}

impl Given {
    pub fn new(board: &Board, edges: impl IntoIterator<Item = GivenEdge>) -> Self {
        let mut given = Self { lines: Drawing::blank(board), crosses: Drawing::blank(board) };
        edges.into_iter().for_each(|link| given.add(link));
        given
    }

    /// Makes a `Given` whose lines are all the edges of `route`, and whose crosses are copied from `board`.
    pub fn of_route(board: &Board, route: &Route) -> Self {
        let crosses = board.given().map_or_else(|| Drawing::blank(board), |given| given.crosses.clone());
        Self { lines: Drawing::of_route(board, route), crosses }
    }

    pub fn add(&mut self, GivenEdge { edge, used }: GivenEdge) {
        if used { &mut self.lines } else { &mut self.crosses }.draw(edge);
    }

    pub fn is_blank(&self) -> bool {
        self.lines.is_blank() && self.crosses.is_blank()
    }

    /// The lines and then the crosses, each in reading order.
    pub fn given_edges(&self) -> impl Iterator<Item = GivenEdge> + '_ {
        let both = [(&self.lines, true), (&self.crosses, false)];
        both.into_iter().flat_map(|(drawing, used)| drawing.edges().map(move |edge| GivenEdge { edge, used }))
    }
}
