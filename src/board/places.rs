//! Tours whose ends are restricted to sets of squares. A board can have several possible starts and several possible
//! ends. Alternatively, it can have *doors*, which are gaps in its outer wall. On a board with doors, a tour must start
//! and finish on squares that have a door.

use std::sync::Arc;

use super::goal::Places;
use super::{Board, BoardError, Goal, Region, Route, Square};

impl Board {
    /// Asks for a tour that begins on one of `starts` and ends on one of `ends`. An empty list allows any square.
    ///
    /// If both lists are empty, a tour and its reverse count as the same tour. If at least one list is not empty, a
    /// tour and its reverse count as different tours.
    ///
    /// ```
    /// use rooktour::{Board, Options, Square, count_circuits};
    ///
    /// let corners = [Square::new(0, 0), Square::new(2, 2)];
    /// let count = |board| count_circuits(&board, &Options::default()).map(|count| count.to_string());
    /// assert_eq!(count(Board::new(3, 3, [])?.with_ends(corners, corners)?)?, "4");
    /// assert_eq!(count(Board::new(3, 3, [])?.with_doors(corners)?)?, "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a listed square is off the board or blocked. Also fails if the lists force the tour to begin and end on
    /// the same square, unless the board has just one open square.
    pub fn with_ends(
        self,
        starts: impl IntoIterator<Item = Square>,
        ends: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        self.with_marks(starts, ends)?.with_ends_apart()
    }

    /// Asks for a tour that begins on one of `starts` and finishes on one of `ends`. If either list is empty, `doors`
    /// replaces that list. If `doors` is empty too, that end of the tour may lie anywhere.
    ///
    /// This method does not check that the start differs from the end, because a command-line flag might override the
    /// start or the end later. The caller must do that check afterwards, with [`Board::with_ends_apart`].
    pub(crate) fn with_marks_and_doors(
        self,
        starts: &[Square],
        ends: &[Square],
        doors: &[Square],
    ) -> Result<Self, BoardError> {
        if starts.is_empty() && ends.is_empty() {
            return self.with_doors(doors.iter().copied());
        }
        let [starts, ends] = [starts, ends].map(|marks| if marks.is_empty() { doors } else { marks }.iter().copied());
        self.with_marks(starts, ends)
    }

    fn with_marks(
        self,
        starts: impl IntoIterator<Item = Square>,
        ends: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        let sets = [self.open_set(starts, BoardError::BlockedStart)?, self.open_set(ends, BoardError::BlockedEnd)?];
        let end = sets[1].squares().next().filter(|_| sets[1].len() == 1);
        let (goal, start) = (Goal::Tour { any_start: sets[0].len() != 1, end }, sets[0].squares().next());
        let sets = sets.map(|set| if set.len() > 1 { set } else { Region::default() });
        Ok(self.placed(goal, start, sets, false))
    }

    /// Asks for a tour that begins and ends on squares of `doors`. If `doors` is empty, the ends may lie anywhere. A
    /// tour and its reverse count as the same tour.
    ///
    /// # Errors
    /// Fails if a listed square is off the board or blocked.
    pub fn with_doors(self, doors: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let doors = self.open_set(doors, BoardError::BlockedEnd)?;
        let (goal, start) = (Goal::Tour { any_start: true, end: None }, doors.squares().next());
        Ok(self.placed(goal, start, [doors.clone(), doors], true))
    }

    /// The squares on which a route may begin, in reading order. The iterator is empty if a route may begin anywhere.
    pub fn first_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.start().filter(|_| !self.goal.has_any_start()).into_iter().chain(self.set(0))
    }

    /// The squares on which a tour may end, in reading order. The iterator is empty if a tour may end anywhere.
    pub fn last_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.goal.end().into_iter().chain(self.set(1))
    }

    /// The squares with a door, in reading order.
    pub fn doors(&self) -> impl Iterator<Item = Square> + '_ {
        self.places.iter().filter(|places| places.are_doors).flat_map(|places| places.sets[0].squares())
    }

    /// Whether the board has doors, several possible starts or several possible ends. [`Board::goal`] alone does not
    /// show this.
    pub(crate) fn has_sets_of_ends(&self) -> bool {
        self.places.is_some()
    }

    /// Splits the board into cases. Each case is a copy of the board with the start fixed on one of the possible
    /// starts, in reading order. If the start may lie anywhere, the cases fix the end instead. Each tour of `self` is a
    /// tour of exactly one case. Call this only if [`has_cases`](super::Ends::has_cases) is true.
    pub(crate) fn cases(&self) -> impl Iterator<Item = Self> + '_ {
        let by_starts = self.set(0).next().is_some();
        self.set(usize::from(!by_starts))
            .map(move |square| self.case(if by_starts { [Some(square), None] } else { [None, Some(square)] }))
    }

    /// The board among [`Board::cases`] to which `route` belongs.
    pub(crate) fn case_of(&self, route: &Route) -> Self {
        self.case(if self.set(0).next().is_some() { [Some(route.start()), None] } else { [None, Some(route.end())] })
    }

    fn case(&self, [first, last]: [Option<Square>; 2]) -> Self {
        let lasts = last.into_iter().chain(self.set(1).filter(|_| last.is_none()));
        self.clone().with_ends(first, lasts).expect("only one end is fixed, so the start and the end cannot clash")
    }

    /// The tour's possible first squares (`end` = 0) or last squares (`end` = 1). Yields nothing if that end is fixed
    /// on one square or is unrestricted.
    fn set(&self, end: usize) -> impl Iterator<Item = Square> + '_ {
        self.places.iter().flat_map(move |places| places.sets[end].squares())
    }

    fn placed(self, goal: Goal, start: Option<Square>, sets: [Region; 2], are_doors: bool) -> Self {
        let start = start.or(self.start).filter(|&start| Some(start) != self.first_open());
        let is_anywhere = goal.has_any_start() && sets[0].is_empty() || goal.end().is_none() && sets[1].is_empty();
        let either = (!is_anywhere).then(|| Region::union(&sets)).map(|either| (either.clone(), either.tally()));
        let places = sets.iter().any(|set| !set.is_empty()).then(|| Arc::new(Places { sets, are_doors, either }));
        Self { goal, start, places, ..self }
    }

    fn open_set(
        &self,
        squares: impl IntoIterator<Item = Square>,
        blocked: fn(Square) -> BoardError,
    ) -> Result<Region, BoardError> {
        let checked = squares.into_iter().map(|square| match (self.contains(square), self.is_open(square)) {
            (false, _) => Err(BoardError::OffBoard(square)),
            (true, false) => Err(blocked(square)),
            (true, true) => Ok(square),
        });
        checked.collect()
    }
}
