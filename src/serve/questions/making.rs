//! Generates a board or a maze for the page of `rooktour serve`. The result matches the first board that
//! `rooktour generate` prints for the same family and seed.
//!
//! There is one difference. `rooktour generate` gives each board a random starting square, because its output format
//! needs one. Here a board gets no start, so that a tour can begin anywhere. A maze keeps its start.

use serde_json::Value;

use crate::board::Board;
use crate::generate::generate;
use crate::generate::maze::maze;
use crate::maze::MazePlan;
use crate::random::Random;
use crate::run::Options;
use crate::serve::reading::Shelf;
use crate::serve::refusal::Refusal;
use crate::serve::sketch::{Sketch, require_fit};

pub fn make(family: &str, [rows, cols]: [u32; 2], seed: u64, options: &Options) -> Result<Value, Refusal> {
    require_fit(rows, cols)?;
    let mut shelf = Shelf::default();
    match family {
        "maze" if rows != cols => return Err(Refusal::Unfit("a maze is square, so give it as many rows as columns")),
        "maze" => {
            let maze = maze(rows, None, &mut Random::new(seed), options)?;
            let (floor, starts, exits) = (maze.floor().clone(), vec![maze.start()], maze.exits().to_vec());
            shelf.add_maze(Sketch::of_plan(&MazePlan { floor, starts, exits, doors: Vec::new() })?)
        }
        _ => {
            let board = generate(family, rows, cols, seed, options)?;
            shelf.add(Sketch::of_entry(&Board::new(board.rows(), board.cols(), board.blocks())?.into())?)
        }
    };
    Ok(shelf.to_json())
}
