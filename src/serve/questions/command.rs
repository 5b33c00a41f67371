//! The board as the command line takes it: a link or a file, and the flags for what those do not hold.

use serde::Serialize;

use crate::board::{Board, Square};
use crate::format::Format;
use crate::maze::Plan;

#[derive(Serialize)]
pub struct Input {
    /// A puzz.link URL, or else what goes to standard input.
    text: String,
    is_link: bool,
    /// `--start` and `--end`.
    places: Vec<String>,
    /// `--tour` or `--any-start`.
    goal: Option<&'static str>,
    /// The text holds lines or crosses, which need `--keep-lines`.
    has_lines: bool,
    /// It cannot hold them, since the only format that does has no walls, doors or several starts.
    drops_lines: bool,
}

/// There is none if no format can hold the marks of `plan`.
pub fn input(board: &Board, plan: &Plan) -> Option<Input> {
    let format = match (board.walls().next().is_some() || !plan.doors.is_empty(), plan.starts.len() > 1) {
        (true, _) => Format::Drawn,
        (_, true) => Format::Grid,
        _ if board.given().is_some() => Format::Pzprv3,
        _ => Format::Url,
    };
    let written = if matches!(format, Format::Drawn | Format::Grid) { board } else { &plan.floor };
    let mut text = Vec::new();
    format.write(&mut text, written, board.given(), &plan.doors).ok()?;
    let at = |flag, square: &Square| format!("{flag} {},{}", square.x, square.y);
    let start = plan.starts.iter().filter(|_| plan.starts.len() == 1).map(|start| at("--start", start));
    let goal = match plan.starts[..] {
        _ if !board.goal().is_tour() || board.doors().next().is_some() => None,
        [] => Some("--any-start"),
        [_] if plan.exits.is_empty() => Some("--tour"),
        _ => None,
    };
    Some(Input {
        text: String::from_utf8_lossy(&text).trim_end_matches('\n').into(),
        is_link: format == Format::Url,
        places: start.chain(plan.exits.iter().map(|end| at("--end", end))).collect(),
        goal,
        has_lines: format == Format::Pzprv3,
        drops_lines: format != Format::Pzprv3 && board.given().is_some(),
    })
}
