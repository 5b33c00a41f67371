//! Answers the page's request for the walk of the wall-following robot. The board serves as the maze.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::Direction;
use crate::maze::{Hand, MazePlan};
use crate::serve::limits;
use crate::serve::numbering::Numbering;
use crate::serve::refusal::Refusal;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Robot {
    right_hand: bool,
    /// The direction in which the robot first faces: `N`, `E`, `S` or `W`.
    facing: Option<char>,
    /// The most moves that the robot may make.
    energy: u64,
}

impl Robot {
    pub fn walk(&self, plan: MazePlan) -> Result<Value, Refusal> {
        if self.energy > limits::ROBOT_STEPS {
            return Err(Refusal::Unfit("on the page a robot has energy for at most 1,000,000 steps"));
        }
        let named = |letter| Direction::ALL.into_iter().find(|way| way.letter() == letter);
        let facing = self.facing.map(|letter| named(letter).ok_or(Refusal::Unfit("the robot must face N, E, S or W")));
        let maze = plan.maze(facing.transpose()?)?.with_hand(if self.right_hand { Hand::Right } else { Hand::Left });
        let (walk, numbering) = (maze.walk(self.energy), Numbering::of(maze.floor()));
        let outcome = match walk.escaped {
            true => "escaped",
            false if walk.moves.len() as u64 == self.energy => "tired",
            false => "circling",
        };
        Ok(json!({
            "walk": numbering.walk(maze.start(), &walk.moves),
            "exits": numbering.squares(maze.exits().iter().copied()),
            "outcome": outcome,
        }))
    }
}
