//! A board as the page holds it: lists of [numbers](super::numbering), which are checked when they become a [`Board`].

use serde::{Deserialize, Serialize};

use super::limits;
use super::numbering::Numbering;
use super::refusal::Refusal;
use crate::board::{Board, Given, Square};
use crate::format::Entry;
use crate::maze::{Door, MazeError, Plan};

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
    /// With none, a circuit starts on the first open square and a tour anywhere.
    starts: Vec<u32>,
    ends: Vec<u32>,
    /// Moves off the board. They are the ends of a tour that has no others.
    doors: Vec<u32>,
}

pub fn require_room_for(rows: u32, cols: u32) -> Result<(), Refusal> {
    let fits = u64::from(rows) * u64::from(cols) <= limits::SQUARES && rows.max(cols) <= limits::SIDE;
    if fits { Ok(()) } else { Err(Refusal::TooLarge(rows, cols)) }
}

impl Sketch {
    /// What is drawn on the board counts as given.
    pub fn of_entry(entry: &Entry) -> Result<Self, Refusal> {
        let Entry { board, drawn, has_start, doors, .. } = entry;
        let (floor, numbering, tour) = (Self::of_floor(board, doors)?, Numbering::of(board), board.goal().is_tour());
        let ends_in_doors = board.doors().next().is_some();
        let names_start = tour || *has_start || board.start() != board.first_open();
        let drawn = |part: fn(&Given) -> Vec<_>| {
            numbering.edges(drawn.as_ref().or(board.given()).map(part).unwrap_or_default())
        };
        let mut sketch = Self {
            tour,
            lines: drawn(|given| given.lines.edges().collect()),
            crosses: drawn(|given| given.crosses.edges().collect()),
            starts: numbering.squares(board.first_squares().filter(|_| names_start && !ends_in_doors)),
            ends: numbering.squares(board.last_squares().filter(|_| !ends_in_doors)),
            ..floor
        };
        if sketch.ends_in_doors() && !ends_in_doors {
            sketch.doors.clear();
        }
        Ok(sketch)
    }

    /// A maze, with its exits as the ends of a tour.
    pub fn of_plan(plan: &Plan) -> Result<Self, Refusal> {
        let (floor, numbering) = (Self::of_floor(&plan.floor, &plan.doors)?, Numbering::of(&plan.floor));
        let [starts, ends] = [&plan.starts, &plan.exits].map(|squares| squares.iter().copied());
        plan.starts.iter().try_for_each(|&start| MazeError::of_squares(&plan.floor, start, &plan.exits))?;
        Ok(Self { tour: true, starts: numbering.squares(starts), ends: numbering.squares(ends), ..floor })
    }

    fn of_floor(board: &Board, doors: &[Door]) -> Result<Self, Refusal> {
        require_room_for(board.rows(), board.cols())?;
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

    fn ends_in_doors(&self) -> bool {
        self.tour && self.starts.is_empty() && self.ends.is_empty() && !self.doors.is_empty()
    }

    /// The blocks, the walls and the marks, with no question put to them.
    pub fn plan(&self) -> Result<Plan, Refusal> {
        require_room_for(self.rows, self.cols)?;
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
        let mut doors: Vec<Door> = doors.map(|(square, side)| Door { square, side }).collect();
        doors.sort_unstable();
        doors.dedup();
        if !doors.iter().all(|door| floor.is_open(door.square) && !floor.contains(door.square.step(door.side))) {
            return Err(Refusal::Unfit("a door must lead from an open square off the board"));
        }
        Ok(Plan { floor, starts: squares(&self.starts), exits: squares(&self.ends), doors })
    }

    /// The board with its question.
    pub fn board(&self) -> Result<Board, Refusal> {
        let Plan { floor, starts, exits, doors } = self.plan()?;
        let numbering = Numbering::of(&floor);
        let board = if self.ends_in_doors() {
            floor.with_doors(doors.iter().map(|door| door.square))?
        } else if self.tour {
            floor.with_ends(starts, exits)?
        } else if starts.len() <= 1 && exits.is_empty() {
            starts.into_iter().try_fold(floor, Board::with_start)?
        } else {
            return Err(Refusal::Unfit("a circuit has one start and no end"));
        };
        let [lines, crosses] =
            [&self.lines, &self.crosses].map(|edges| edges.iter().map(|&edge| numbering.to_ends(edge)));
        Ok(board.with_lines(lines, crosses)?)
    }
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
