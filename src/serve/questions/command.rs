//! The browser page shows command lines with which the user can repeat a result in a terminal. This module prepares the
//! input for those commands.
//!
//! The input must express the whole *question*: the board, whether a circuit or a tour is wanted, and where the route
//! starts and ends. The board is written as a URL or as the text of a file. The rest is written as flags.
//!
//! A *line* is an edge that the user marks as used, and a *cross* is an edge marked as unused. A *door* is a gap in the
//! outer wall, where a tour may end.

use serde::Serialize;

use crate::board::{Board, GivenEdge, Square};
use crate::format::{Entry, Format};

/// The inputs for the commands that the page shows. An input is `None` if the command line cannot express the question.
#[derive(Serialize)]
pub struct Inputs {
    /// The question without the user's lines and crosses.
    bare: Option<Input>,
    /// Whether the user has drawn any lines or crosses.
    has_lines: bool,
    /// The question with the user's lines and crosses, if there are any.
    lined: Option<Input>,
}

#[derive(Serialize)]
struct Input {
    /// A puzz.link URL, or else the text for standard input.
    text: String,
    is_link: bool,
    /// The flags `--start` and `--end`, with their squares.
    places: Vec<String>,
    /// The flag `--tour` or `--any-start`, if one is needed.
    goal: Option<&'static str>,
}

pub fn inputs(entry: &Entry) -> Inputs {
    let has_lines = entry.board.given().is_some();
    Inputs { bare: bare(entry), has_lines, lined: has_lines.then(|| lined(entry)).flatten() }
}

fn bare(entry: &Entry) -> Option<Input> {
    let (board, mut text) = (&entry.board, Vec::new());
    let has_several_starts = board.first_squares().nth(1).is_some();
    let format = match (board.walls().next().is_some() || !entry.doors.is_empty(), has_several_starts) {
        (true, _) => Format::Drawn,
        (_, true) => Format::Grid,
        _ => Format::Url,
    };
    match format {
        Format::Url => format.write(&mut text, &floor_of(board)?, None).ok()?,
        _ => format.write_entry(&mut text, entry).ok()?,
    }
    let mut input = Input::new(&text, format, entry);
    if !entry.doors.is_empty() {
        // The text already shows the doors and any marked starts and ends, so no flags are needed.
        //
        // The flags could also do harm, because the page uses the same input for `rooktour maze`. For example, take a
        // maze with a marked start, two doors and no marked end. By default, only one of the doors is the maze's exit.
        // But the flags would include an `--end` for each door, which would make both doors exits.
        (input.places, input.goal) = (Vec::new(), None);
    }
    Some(input)
}

/// The input with the user's lines and crosses. Only pzprv3, the file format of puzz.link, can hold them. That format
/// has no walls, so each wall becomes a cross, which has the same effect.
///
/// The result is `None` if the board has doors or several starts, since neither pzprv3 nor a flag can express them. It
/// is also `None` if a line runs through a wall.
fn lined(entry: &Entry) -> Option<Input> {
    let (board, mut text) = (&entry.board, Vec::new());
    if board.doors().next().is_some() || board.first_squares().nth(1).is_some() {
        return None;
    }
    if board.lines().any(|line| board.has_wall(line.first, line.direction)) {
        return None;
    }
    let walls = board.walls().map(|edge| GivenEdge { edge, used: false });
    let floor = floor_of(board)?.with_given_edges(board.given_edges().chain(walls));
    Format::Pzprv3.write(&mut text, &floor, floor.given()).ok()?;
    Some(Input::new(&text, Format::Pzprv3, entry))
}

fn floor_of(board: &Board) -> Option<Board> {
    Board::new(board.rows(), board.cols(), board.blocks()).ok()
}

impl Input {
    /// Makes an input from `text`, and adds the flags for the route's start, end and goal (circuit or tour). `--start`
    /// takes only one square, so that flag is omitted if the board has several possible starts.
    fn new(text: &[u8], format: Format, Entry { board, has_start, .. }: &Entry) -> Self {
        let is_tour = board.goal().is_tour();
        let starts: Vec<Square> = board.first_squares().filter(|_| is_tour || *has_start).collect();
        let at = |flag, square: Square| format!("{flag} {},{}", square.x, square.y);
        let start = starts.iter().filter(|_| starts.len() == 1).map(|&start| at("--start", start));
        let goal = match starts[..] {
            [] if is_tour => Some("--any-start"),
            [_] if is_tour && board.last_squares().next().is_none() => Some("--tour"),
            _ => None,
        };
        Self {
            text: String::from_utf8_lossy(text).trim_end_matches('\n').into(),
            is_link: format == Format::Url,
            places: start.chain(board.last_squares().map(|end| at("--end", end))).collect(),
            goal,
        }
    }
}
