//! Converts between the marks `S` and `E` in a grid and a board's *goal*. The goal says whether the board asks for a
//! circuit or a tour, and where the route may start and end. `S` marks a possible start, and `E` marks a possible end
//! of a tour.
//!
//! A *drawn grid* is a text drawing of a board with its walls. A gap in its outer wall is a *door*. If the grid has
//! doors but no `S`, the tour must start at a door. Likewise, if it has doors but no `E`, the tour must end at a door.

use super::{Entry, WriteError};
use crate::board::{Board, BoardError, Direction, Square};
use crate::maze::{self, OuterDoor};

/// What one character of a grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Open,
    Blocked,
    Start,
    End,
}

/// The squares that are marked `S` and the squares that are marked `E`. Both lists are in reading order.
#[derive(Default)]
pub struct Marks {
    pub starts: Vec<Square>,
    pub ends: Vec<Square>,
}

/// The squares at which `doors` lie, in reading order and without repeats. `doors` must be sorted.
fn squares_of(doors: &[OuterDoor]) -> Vec<Square> {
    let mut squares: Vec<Square> = doors.iter().map(|door| door.square).collect();
    squares.dedup();
    squares
}

/// Makes a door for each of `squares`. Returns `None` if any of the squares is not on the border of the board.
fn doors_on(board: &Board, squares: &[Square]) -> Option<Vec<OuterDoor>> {
    let side = |square: Square| Direction::ALL.into_iter().rfind(|&side| !board.contains(square.step(side)));
    squares.iter().map(|&square| Some(OuterDoor { square, side: side(square)? })).collect()
}

impl Marks {
    /// The marks that express the goal of `board`. A tour from any door to any door needs no marks. If the only mark
    /// would be an `S` on the first open square, it is omitted, because routes start there by default.
    pub fn of(board: &Board) -> Self {
        if board.doors().next().is_some() {
            return Self::default();
        }
        let (mut starts, ends): (Vec<_>, Vec<_>) = (board.first_squares().collect(), board.last_squares().collect());
        if ends.is_empty() && starts.len() < 2 {
            starts = board.start().filter(|&start| Some(start) != board.first_open()).into_iter().collect();
        }
        Self { starts, ends }
    }

    /// The marks to write for a board that was read from a file. They are the marks of [`Self::of`], adjusted so that
    /// the maze robot starts on the same square in the written grid as in the original file.
    ///
    /// The adjustment is needed because a grid with no `S` has two default starts. A route starts on the first open
    /// square, but the robot starts at a gap in the board's border (see [`maze::openings`]). For example:
    ///
    /// ```text
    /// #####
    /// #S..#
    /// ###.#
    /// ```
    ///
    /// [`Self::of`] omits this `S`, because it is on the first open square. The robot would then start at the gap in
    /// the bottom row, so this method puts the `S` back.
    pub fn of_entry(entry: &Entry) -> Self {
        let (board, mut marks) = (&entry.board, Self::of(&entry.board));
        if !entry.doors.is_empty() || board.doors().next().is_some() {
            return marks;
        }
        if !entry.has_start && marks.starts == board.first_open().as_slice() {
            marks.starts.clear();
        } else if entry.has_start && marks.starts.is_empty() && !board.goal().has_any_start() {
            let opening = maze::openings(board, &[]).first().copied();
            marks.starts.extend(board.start().filter(|&start| opening.is_some_and(|opening| opening != start)));
        }
        marks
    }

    /// Whether the marks can be written with at most one mark per square. A conflict arises only if a square is both a
    /// possible start and a possible end:
    ///
    /// - If the square is the only start, no tour can end there, so its `E` can be dropped.
    /// - If the square is the only end, no tour can start there, so its `S` can be dropped.
    /// - Otherwise the square needs both marks, and the result is false.
    pub fn fit_one_to_a_square(&self) -> bool {
        self.starts.len() < 2
            || self.ends.len() < 2
            || self.ends.iter().all(|end| self.starts.binary_search(end).is_err())
    }

    /// Chooses the marks and the doors that express the goal of `board` in a drawn grid. If the board was read from a
    /// drawn grid, `doors` holds that grid's doors.
    ///
    /// The `E` marks are *redundant* if they are on exactly the squares that have doors, because a tour in a grid with
    /// no `E` ends at a door anyway. The same goes for the `S` marks. This method omits redundant marks in two cases:
    ///
    /// - The input file had no marks with that letter. `named[0]` is true if the file had an `S`, and `named[1]` is
    ///   true if it had an `E`.
    /// - Some square needs both an `S` and an `E`, but has room for only one letter.
    ///
    /// The method never omits both the `S` marks and the `E` marks.
    pub fn beside_doors(
        mut self,
        board: &Board,
        doors: &[OuterDoor],
        named: [bool; 2],
    ) -> Result<(Self, Vec<OuterDoor>), WriteError> {
        if board.doors().next().is_some() {
            let own = || doors_on(board, &board.doors().collect::<Vec<_>>()).ok_or(WriteError::Doors);
            return Ok((self, if doors.is_empty() { own()? } else { doors.to_vec() }));
        }
        // If no end is listed, the goal is a circuit, or a tour that may end anywhere. A grid with doors would instead
        // ask for a tour that ends at a door, so no doors are written.
        if self.ends.is_empty() {
            return Ok((self, Vec::new()));
        }
        let mut doors = doors.to_vec();
        let are_too_many = !self.fit_one_to_a_square();
        if are_too_many && doors.is_empty() {
            doors = doors_on(board, &self.ends).or_else(|| doors_on(board, &self.starts)).unwrap_or_default();
        }
        let squares = squares_of(&doors);
        if self.ends == squares && (!named[1] || are_too_many && self.starts != squares) {
            self.ends.clear();
        } else if self.starts == squares && (!named[0] || are_too_many) {
            self.starts.clear();
        }
        if self.fit_one_to_a_square() { Ok((self, doors)) } else { Err(WriteError::SeveralEnds) }
    }

    /// The symbol to write for `square`. If the square is both a start and an end, it is written as a start, unless it
    /// is the only end.
    pub fn symbol(&self, board: &Board, square: Square) -> Symbol {
        match board.is_open(square) {
            false => Symbol::Blocked,
            true if self.ends == [square] => Symbol::End,
            true if self.starts.binary_search(&square).is_ok() => Symbol::Start,
            true if self.ends.binary_search(&square).is_ok() => Symbol::End,
            true => Symbol::Open,
        }
    }

    /// Sets the goal of a board from these marks and `doors`. `floor` is the board before its goal is set. The caller
    /// must sort `doors`.
    pub fn put_on(self, floor: Board, doors: Vec<OuterDoor>) -> Result<Entry, BoardError> {
        let Self { mut starts, ends } = self;
        let (has_start, has_end) = (!starts.is_empty(), !ends.is_empty());
        let board = if doors.is_empty() && !has_end && starts.len() < 2 {
            starts.into_iter().try_fold(floor, Board::with_start)?
        } else {
            starts.extend(floor.start().filter(|_| !has_start && doors.is_empty()));
            floor.with_marks_and_doors(&starts, &ends, &squares_of(&doors))?
        };
        Ok(Entry { has_start, has_end, doors, ..board.into() })
    }
}
