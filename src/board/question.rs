//! The methods of [`Board`] that say which routes are sought. A board has a *goal*, which is either a circuit or a
//! tour. It can also have *given lines*, which are edges that the route must use, and *given crosses*, which are edges
//! that the route must not use.

use std::sync::Arc;

use super::{Board, BoardError, Edge, Ends, Given, GivenEdge, Goal, Square};

impl Board {
    /// Sets the kind of route that is sought. The goal applies to solving, counting, explaining and proving. This
    /// method also removes any restriction on the ends of a tour that came from [`Board::with_ends`] or
    /// [`Board::with_doors`].
    ///
    /// ```
    /// use rooktour::{Board, Goal, Options, Square, Verdict, solve};
    ///
    /// let to_the_far_corner = Goal::Tour { any_start: false, end: Some(Square::new(2, 2)) };
    /// let board = Board::new(3, 3, [])?.with_goal(to_the_far_corner)?;
    /// let Verdict::Solvable(tour) = solve(&board, &Options::default()) else { panic!("it has one") };
    /// assert_eq!((tour.moves().len(), tour.end()), (8, Square::new(2, 2)));
    /// # Ok::<(), rooktour::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the goal's end square is off the board or blocked. Also fails if the tour would have to begin and end
    /// on the same square, unless the board has no other open square.
    pub fn with_goal(self, goal: Goal) -> Result<Self, BoardError> {
        match goal.end() {
            Some(end) if !self.contains(end) => Err(BoardError::OffBoard(end)),
            Some(end) if !self.is_open(end) => Err(BoardError::BlockedEnd(end)),
            _ => Self { goal, places: None, ..self }.with_ends_apart(),
        }
    }

    /// Requires the route to use every edge in `lines` and no edge in `crosses`. Each edge is a pair of neighbouring
    /// squares. These lists replace any lines and crosses that the board had.
    ///
    /// ```
    /// use rooktour::{Board, Options, Square, count_circuits};
    ///
    /// let edge = [Square::new(1, 0), Square::new(2, 0)];
    /// let count = |board| count_circuits(&board, &Options::default()).map(|count| count.to_string());
    /// assert_eq!(count(Board::new(4, 4, [])?.with_lines([edge], [])?)?, "4");
    /// assert_eq!(count(Board::new(4, 4, [])?.with_lines([], [edge])?)?, "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a square is off the board, if the two squares of a pair are not neighbours, or if an edge is in both
    /// lists.
    pub fn with_lines(
        self,
        lines: impl IntoIterator<Item = [Square; 2]>,
        crosses: impl IntoIterator<Item = [Square; 2]>,
    ) -> Result<Self, BoardError> {
        let mut given = Given::new(&self, []);
        let (lines, crosses) = (lines.into_iter().map(|ends| (ends, true)), crosses.into_iter());
        for ([a, b], used) in lines.chain(crosses.map(|ends| (ends, false))) {
            let edge = self.edge_between([a, b])?;
            if !used && given.lines.has(edge.first, edge.direction) {
                return Err(BoardError::DrawnAndCrossed(a, b));
            }
            given.add(GivenEdge { edge, used });
        }
        Ok(self.with_given_edges(given.given_edges()))
    }

    /// The kind of route that is sought. If a tour has a choice of several first or last squares, the [`Goal`] does not
    /// list them. Call [`Board::first_squares`] or [`Board::last_squares`] to get those squares.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Fails if the tour would have to begin and end on the same square, unless the board has no other open square. On
    /// success, returns the board unchanged.
    pub(crate) fn with_ends_apart(self) -> Result<Self, BoardError> {
        match self.ends().fixed {
            [Some(start), Some(end)] if start == end && self.open_count() > 1 => Err(BoardError::EndOnStart(end)),
            _ => Ok(self),
        }
    }

    /// Replaces the given lines and crosses by `edges`. A cross is dropped if its edge passes through a wall or touches
    /// a blocked square, since no route could use that edge anyway.
    pub(crate) fn with_given_edges(self, edges: impl IntoIterator<Item = GivenEdge>) -> Self {
        let matters = |link: &GivenEdge| {
            link.used || self.joins_open_squares(link.edge) && !self.has_wall(link.edge.first, link.edge.direction)
        };
        let given = Given::new(&self, edges.into_iter().filter(matters));
        self.with_given(given)
    }

    /// Replaces the given lines and crosses by `given`. The caller must ensure that no cross touches a blocked square
    /// or passes through a wall.
    pub(crate) fn with_given(self, given: Given) -> Self {
        Self { given: (!given.is_blank()).then(|| Arc::new(given)), ..self }
    }

    pub(crate) fn ends(&self) -> Ends {
        Ends::of(self)
    }

    pub(crate) fn given(&self) -> Option<&Given> {
        self.given.as_deref()
    }

    /// Yields all the given lines first, and then the given crosses.
    pub(crate) fn given_edges(&self) -> impl Iterator<Item = GivenEdge> + '_ {
        self.given().into_iter().flat_map(Given::given_edges)
    }

    /// The edges that must be used.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Edge> + '_ {
        self.given().into_iter().flat_map(|given| given.lines.edges())
    }

    /// The edges that must not be used.
    pub(crate) fn crosses(&self) -> impl Iterator<Item = Edge> + '_ {
        self.given().into_iter().flat_map(|given| given.crosses.edges())
    }

    pub(crate) fn has_line(&self, edge: Edge) -> bool {
        self.given().is_some_and(|given| given.lines.has(edge.first, edge.direction))
    }

    /// Whether the board asks for a circuit, with no given lines or crosses.
    pub(crate) fn is_plain(&self) -> bool {
        !self.goal.is_tour() && self.given.is_none()
    }
}
