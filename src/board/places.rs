//! Where the two ends of a tour may lie, if that is neither one square nor anywhere.
#![allow(dead_code)]

use std::sync::Arc;

use super::{Board, BoardError, Goal, Region, Square};

/// What narrows a [`Goal`] that leaves an end open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Places {
    /// The squares for the first end and for the last. An empty set leaves that end to the goal.
    pub sets: [Region; 2],
    /// Whether both sets are the doors, so that a tour and its reverse are one.
    pub are_doors: bool,
}

impl Board {
    /// The same board, on which a tour is sought that begins on one of `starts` and ends on one of
    /// `ends`. An empty list stands for anywhere.
    ///
    /// # Errors
    /// If a square is off the board or blocked, or the only end is the only start of a board with other open squares.
    pub(crate) fn with_ends(
        self,
        starts: impl IntoIterator<Item = Square>,
        ends: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        let sets = [self.open_set(starts, BoardError::BlockedStart)?, self.open_set(ends, BoardError::BlockedEnd)?];
        let end = sets[1].squares().next().filter(|_| sets[1].len() == 1);
        let (goal, start) = (Goal::Tour { any_start: sets[0].len() != 1, end }, sets[0].squares().next());
        let sets = sets.map(|set| if set.len() > 1 { set } else { Region::default() });
        self.placed(goal, start, Places { sets, are_doors: false })
    }

    /// The same board, on which a tour is sought with each end on one of `doors`, or anywhere if there
    /// are none. A tour and its reverse are one.
    ///
    /// # Errors
    /// If a square is off the board or blocked.
    pub(crate) fn with_doors(self, doors: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let doors = self.open_set(doors, BoardError::BlockedEnd)?;
        let (goal, start) = (Goal::Tour { any_start: true, end: None }, doors.squares().next());
        self.placed(goal, start, Places { sets: [doors.clone(), doors], are_doors: true })
    }

    /// The squares on which a route may begin, in reading order; none if it may begin anywhere.
    pub(crate) fn first_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.start().filter(|_| !self.goal.has_any_start()).into_iter().chain(self.set(0))
    }

    /// The squares on which a tour may end, in reading order; none if it may end anywhere.
    pub(crate) fn last_squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.goal.end().into_iter().chain(self.set(1))
    }

    /// The squares with a door, in reading order.
    pub(crate) fn doors(&self) -> impl Iterator<Item = Square> + '_ {
        self.places.iter().filter(|places| places.are_doors).flat_map(|places| places.sets[0].squares())
    }

    /// Whether it has several starts, several ends or doors, which its goal alone does not tell.
    pub(crate) fn has_sets_of_ends(&self) -> bool {
        self.places.is_some()
    }

    fn set(&self, end: usize) -> impl Iterator<Item = Square> + '_ {
        self.places.iter().flat_map(move |places| places.sets[end].squares())
    }

    fn placed(self, goal: Goal, start: Option<Square>, places: Places) -> Result<Self, BoardError> {
        let start = start.or(self.start).filter(|&start| Some(start) != self.first_open());
        let places = places.sets.iter().any(|set| !set.is_empty()).then(|| Arc::new(places));
        Self { goal, start, places, ..self }.with_ends_apart()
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
