//! A *sketch* is the form in which the browser page and the server send each other a board. Each square, edge and move
//! in a sketch is encoded as a [number](super::numbering). The numbers are checked when the sketch is converted to a
//! [`Board`].
//!
//! A *line* is an edge that must be used, and a *cross* is an edge that must not be used. A *door* is a gap in the
//! outer wall.

use serde::{Deserialize, Serialize};

use super::limits;
use super::numbering::Numbering;
use super::refusal::Refusal;
use crate::board::{Board, Given, Square};
use crate::format::Entry;
use crate::maze::{MazeError, MazePlan, OuterDoor};

const ONLY_DOOR: &str = "a tour's unmarked end must lie on a door, but the only door is at its other end; \
    add a door with the Wall tool, or mark both ends";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sketch {
    rows: u32,
    cols: u32,
    tour: bool,
    blocks: Vec<u32>,
    walls: Vec<u32>,
    lines: Vec<u32>,
    crosses: Vec<u32>,
    /// The squares that are marked as possible starts. If the list is empty, the start has a default:
    /// - A circuit starts on the first open square.
    /// - A tour starts on a square with a door, or anywhere if the board has no doors.
    starts: Vec<u32>,
    ends: Vec<u32>,
    /// The doors, each written as a move that leaves the board. If an end of a tour is not marked, that end must lie on
    /// a square with a door.
    doors: Vec<u32>,
}

/// Fails if a board of this size is too large for the page.
pub fn require_fit(rows: u32, cols: u32) -> Result<(), Refusal> {
    let fits = u64::from(rows) * u64::from(cols) <= limits::SQUARES && rows.max(cols) <= limits::SIDE;
    if fits { Ok(()) } else { Err(Refusal::TooLarge(rows, cols)) }
}

impl Sketch {
    /// The sketch of a board that was read from a file. Any lines and crosses that are drawn in the file become
    /// constraints on the route.
    pub fn of_entry(entry: &Entry) -> Result<Self, Refusal> {
        let Entry { board, drawn, has_start, has_end, doors, .. } = entry;
        let (floor, numbering, tour) = (Self::of_floor(board, doors)?, Numbering::of(board), board.goal().is_tour());
        let drawn = |part: fn(&Given) -> Vec<_>| {
            numbering.edges(drawn.as_ref().or(board.given()).map(part).unwrap_or_default())
        };
        let [starts, ends] = [numbering.squares(board.first_squares()), numbering.squares(board.last_squares())];
        let named = |squares: &Vec<u32>, is_named: bool| if is_named { squares.clone() } else { Vec::new() };
        let marked = Self {
            tour,
            lines: drawn(|given| given.lines.edges().collect()),
            crosses: drawn(|given| given.crosses.edges().collect()),
            starts: named(&starts, *has_start),
            ends: named(&ends, *has_end),
            ..floor
        };
        // If the input names no start, the default start might be the tour's finishing square. In that case, do not
        // mark the start, because a sketch is invalid if its tour starts and finishes on the same square.
        let starts_on_its_end = !has_start && board.clone().with_ends_apart().is_err();
        if starts_on_its_end || marked.board().is_ok_and(|back| has_same_ends(&back, board)) {
            return Ok(marked);
        }
        // A command-line flag or a default has set the board's start or finish, so `marked` does not reproduce the
        // board. Mark the board's actual starts and finishes instead. If the tour is allowed to start anywhere or to
        // finish anywhere, also remove the doors, because they would restrict that end to the squares with doors.
        let doors = named(&marked.doors, !tour || !starts.is_empty() && !ends.is_empty());
        Ok(Self { starts, ends, doors, ..marked })
    }

    /// The sketch of a maze, with its exits marked as the ends of a tour.
    pub fn of_plan(plan: &MazePlan) -> Result<Self, Refusal> {
        let (floor, numbering) = (Self::of_floor(&plan.floor, &plan.doors)?, Numbering::of(&plan.floor));
        let [starts, ends] = [&plan.starts, &plan.exits].map(|squares| squares.iter().copied());
        plan.starts.iter().try_for_each(|&start| MazeError::of_squares(&plan.floor, start, &plan.exits))?;
        Ok(Self { tour: true, starts: numbering.squares(starts), ends: numbering.squares(ends), ..floor })
    }

    fn of_floor(board: &Board, doors: &[OuterDoor]) -> Result<Self, Refusal> {
        require_fit(board.rows(), board.cols())?;
        let numbering = Numbering::of(board);
        Ok(Self {
            rows: board.rows(),
            cols: board.cols(),
            blocks: numbering.squares(board.blocks()),
            walls: numbering.edges(board.walls()),
            doors: doors.iter().map(|door| numbering.step(door.square, door.side)).collect(),
            ..Self::default()
        })
    }

    pub fn area(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// The board as a maze: its blocks, walls, doors, starts and ends. The lines, the crosses and `tour` are ignored.
    pub fn plan(&self) -> Result<MazePlan, Refusal> {
        require_fit(self.rows, self.cols)?;
        let numbering = Numbering::of(&Board::new(self.rows, self.cols, [])?);
        let squares = |numbers: &[u32]| {
            let mut squares: Vec<Square> = numbers.iter().map(|&number| numbering.to_square(number)).collect();
            squares.sort_unstable();
            squares.dedup();
            squares
        };
        let floor = Board::new(self.rows, self.cols, squares(&self.blocks))?;
        let floor = floor.with_walls(self.walls.iter().map(|&wall| numbering.to_ends(wall)))?;
        let doors = self.doors.iter().map(|&door| numbering.to_step(door));
        let mut doors: Vec<OuterDoor> = doors.map(|(square, side)| OuterDoor { square, side }).collect();
        doors.sort_unstable();
        doors.dedup();
        if !doors.iter().all(|door| floor.is_open(door.square) && !floor.contains(door.square.step(door.side))) {
            return Err(Refusal::Unfit("a door must be in the outer wall, beside an open square"));
        }
        Ok(MazePlan { floor, starts: squares(&self.starts), exits: squares(&self.ends), doors })
    }

    /// The board with all its constraints: its goal (a circuit or a tour), the squares where the route may start and
    /// end, and the lines and crosses.
    pub fn board(&self) -> Result<Board, Refusal> {
        Ok(self.entry()?.board)
    }

    /// The [`Entry`] that would result from reading this board from a file. The entry holds [`Self::board`] and the
    /// doors, and says whether the start and the end are marked.
    pub fn entry(&self) -> Result<Entry, Refusal> {
        let MazePlan { floor, starts, exits, doors } = self.plan()?;
        let (numbering, has_start, has_end) = (Numbering::of(&floor), !starts.is_empty(), !exits.is_empty());
        let board = if self.tour {
            let door_squares: Vec<Square> = doors.iter().map(|door| door.square).collect();
            let board = floor.with_marks_and_doors(&starts, &exits, &door_squares)?.with_ends_apart();
            board.map_err(|error| if has_start && has_end { error.into() } else { Refusal::Unfit(ONLY_DOOR) })?
        } else if starts.len() <= 1 && exits.is_empty() {
            starts.into_iter().try_fold(floor, Board::with_start)?
        } else {
            return Err(Refusal::Unfit("a circuit may have at most one marked start, and no marked end"));
        };
        let [lines, crosses] =
            [&self.lines, &self.crosses].map(|edges| edges.iter().map(|&edge| numbering.to_ends(edge)));
        let board = board.with_lines(lines, crosses)?;
        Ok(Entry { drawn: board.given().cloned(), has_start, has_end, doors, ..board.into() })
    }
}

fn has_same_ends(one: &Board, other: &Board) -> bool {
    one.first_squares().eq(other.first_squares())
        && one.last_squares().eq(other.last_squares())
        && one.doors().eq(other.doors())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Reading;

    #[test]
    fn a_board_comes_back_from_its_sketch_with_its_whole_question() {
        for text in [
            include_str!("../../fixtures/sample.in"),
            include_str!("../../fixtures/tour.txt"),
            include_str!("../../fixtures/half-solved.pzprv3"),
            include_str!("../../fixtures/walls/doors.txt"),
            include_str!("../../fixtures/walls/goals.txt"),
            include_str!("../../fixtures/walls/barns.url"),
            "S..\n..S\n",
            "...\n.E.\n",
            "##\n##\n",
            "+   +---+\n  S      \n+   +   +\n|        \n+---+---+\n",
            "+   +---+\n|     E |\n+   +   +\n|        \n+---+---+\n",
        ] {
            let mut reader = Reading::default().content("text", text.as_bytes()).unwrap().boards().unwrap();
            while let Some(entry) = reader.next_entry().unwrap() {
                let sketch = Sketch::of_entry(&entry).unwrap();
                assert_eq!(sketch.board().unwrap(), entry.with_lines_kept().board, "{text}");
            }
        }
    }

    #[test]
    fn numbers_off_the_board_are_refused() {
        for list in ["blocks", "walls", "lines", "crosses", "starts", "ends", "doors"] {
            for (cols, number) in [(1, 40), (3, 40), (1, u32::MAX), (3, u32::MAX)] {
                let sketch = serde_json::json!({"rows": 2, "cols": cols, "tour": true, list: [number]});
                assert!(serde_json::from_value::<Sketch>(sketch).unwrap().board().is_err(), "{list} {number}");
            }
        }
    }
}
