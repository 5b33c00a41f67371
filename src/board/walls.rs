//! Walls. A wall separates two neighbouring open squares, so that the board has no edge between them.

use std::sync::Arc;

use super::{Board, BoardError, Direction, Drawing, Edge, Square};

impl Board {
    /// Replaces the board's walls. Each item of `walls` is a pair of neighbouring squares to be separated. A wall
    /// beside a blocked square would change nothing, so it is dropped.
    ///
    /// ```
    /// use rooktour::{Board, Options, Square, count_circuits};
    ///
    /// let walled = Board::new(3, 4, [])?.with_walls([[Square::new(1, 0), Square::new(2, 0)]])?;
    /// assert_eq!(count_circuits(&walled, &Options::default())?.to_u128(), Some(1));
    /// assert!(walled.has_wall_between(Square::new(2, 0), Square::new(1, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a square is off the board, or the two squares of a pair are not neighbours.
    pub fn with_walls(self, walls: impl IntoIterator<Item = [Square; 2]>) -> Result<Self, BoardError> {
        let edges: Vec<Edge> = walls.into_iter().map(|ends| self.edge_between(ends)).collect::<Result<_, _>>()?;
        Ok(self.walled(edges))
    }

    /// Whether `a` and `b` are open squares with a wall between them.
    pub fn has_wall_between(&self, a: Square, b: Square) -> bool {
        self.edge_between([a, b])
            .is_ok_and(|edge| self.joins_open_squares(edge) && self.has_wall(edge.first, edge.direction))
    }

    /// Replaces the board's walls by walls on `edges`. If the user has marked one of these edges as unused, the mark is
    /// dropped, since the wall makes it redundant.
    pub(crate) fn walled(self, edges: impl IntoIterator<Item = Edge>) -> Self {
        let walls = Drawing::of_edges(&self, edges.into_iter().filter(|&edge| self.joins_open_squares(edge)));
        let edges: Vec<_> = self.given_edges().collect();
        Self { walls: (!walls.is_blank()).then(|| Arc::new(walls)), ..self }.with_given_edges(edges)
    }

    /// The walls between open squares, in reading order.
    pub(crate) fn walls(&self) -> impl Iterator<Item = Edge> + '_ {
        self.walls.iter().flat_map(|walls| walls.edges()).filter(|&edge| self.joins_open_squares(edge))
    }

    pub(crate) fn has_wall(&self, square: Square, direction: Direction) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.has(square, direction))
    }

    pub(super) fn joins_open_squares(&self, edge: Edge) -> bool {
        edge.ends().iter().all(|&end| self.is_open(end))
    }

    pub(super) fn edge_between(&self, [a, b]: [Square; 2]) -> Result<Edge, BoardError> {
        if let Some(outside) = [a, b].into_iter().find(|&end| !self.contains(end)) {
            return Err(BoardError::OffBoard(outside));
        }
        let way = Direction::ALL.into_iter().find(|&way| a.step(way) == b);
        way.map(|way| Edge::new(a, way)).ok_or(BoardError::NotNeighbours(a, b))
    }
}
