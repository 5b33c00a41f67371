//! The questions that the browser page can ask about its board. Each question is answered by calling the library. The
//! answers are JSON, in the forms that `page/types.js` describes.

mod argument;
mod command;
mod export;
mod layers;
mod making;
mod repair;
mod robot;
mod verdict;
mod watching;

use serde::Deserialize;
use serde_json::Value;

use super::refusal::Refusal;
use super::reply::Reply;
use super::sketch::Sketch;
use crate::run::Options;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Request {
    Verdict { board: Sketch },
    Routes { board: Sketch },
    Explain { board: Sketch },
    Hint { board: Sketch, all: bool },
    Repair { board: Sketch, only: Option<repair::Only>, longer: bool },
    Watch { board: Sketch, engine: String },
    Walk { board: Sketch, robot: robot::Robot },
    Export { board: Sketch, to: String },
    Generate { family: String, rows: u32, cols: u32, seed: u64 },
}

impl Request {
    pub fn answer(self, options: &Options, reply: &Reply) -> Result<Value, Refusal> {
        match self {
            Self::Verdict { board } => verdict::verdict(&board, options, reply),
            Self::Routes { board } => verdict::routes(&board.board()?, options, reply),
            Self::Explain { board } => Ok(argument::explanation(&board.board()?, options)),
            Self::Hint { board, all } => Ok(argument::hint(&board.board()?, all, options)),
            Self::Repair { board, only, longer } => repair::repair(board.board()?, only, longer, options, reply),
            Self::Watch { board, engine } => watching::watch(&board.board()?, &engine, options, reply),
            Self::Walk { board, robot } => robot.walk(board.plan()?),
            Self::Export { board, to } => export::export(&board, &to, options),
            Self::Generate { family, rows, cols, seed } => making::make(&family, [rows, cols], seed, options),
        }
    }
}
