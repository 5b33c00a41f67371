//! Makes the files that the browser page saves. A file holds the board in some format, the board's solution, a picture,
//! or a certificate that the board is unsolvable.

use serde_json::{Value, json};

use crate::board::Board;
use crate::draw::Picture;
use crate::engine::solve;
use crate::explain::explain;
use crate::format::{BoardWriter, Format, Reading, WriteError, write_answer};
use crate::proof::prove;
use crate::run::{Options, Verdict};
use crate::serve::reading::format_named;
use crate::serve::refusal::Refusal;
use crate::serve::sketch::Sketch;

pub fn export(sketch: &Sketch, to: &str, options: &Options) -> Result<Value, Refusal> {
    let (entry, mut bytes, mut lost) = (sketch.entry()?, Vec::new(), Vec::new());
    let board = &entry.board;
    match to {
        "answer" => match solve(board, options) {
            Verdict::Unknown(stop) => return Err(stop.into()),
            verdict => write_answer(&mut bytes, board, &verdict).map_err(WriteError::from)?,
        },
        "picture" => bytes = explain(board, options).to_svg().into(),
        "bare-picture" => {
            let lines = board.given().map(|given| given.lines.clone());
            let picture = lines.map_or(Picture::new(board), |lines| Picture::of_drawing(board, lines));
            bytes = picture.with_ends().to_svg().into();
        }
        "certificate" => {
            let certificate = prove(board, options)?;
            bytes = certificate
                .ok_or(Refusal::Unfit("this board has a route, so there is nothing to prove"))?
                .to_string()
                .into();
        }
        name => {
            let format = format_named(name)?;
            format.write_entry(&mut bytes, &entry)?;
            BoardWriter::new(format).finish(&mut bytes).map_err(WriteError::from)?;
            lost = lost_in(&bytes, format, board)?;
        }
    }
    Ok(json!({"text": String::from_utf8_lossy(&bytes), "lost": lost}))
}

/// Names the features of `board` that `file` fails to record. To find them, the function reads `file` back and compares
/// the result with `board`. Returns an error if `file` cannot be read back as a board for the page.
fn lost_in(file: &[u8], format: Format, board: &Board) -> Result<Vec<&'static str>, Refusal> {
    let read_back = || {
        let mut reader = Reading::default().format(format).content("the file", file).ok()?.boards().ok()?;
        Sketch::of_entry(&reader.next_entry().ok()??).ok()?.board().ok()
    };
    let back = read_back().ok_or(Refusal::Unfit("this board would be unreadable if saved in this format"))?;
    let differences = [
        ((back.rows(), back.cols()) != (board.rows(), board.cols()), "blocked rows and columns at the bottom or right"),
        (back.goal().is_tour() != board.goal().is_tour(), "whether the route is a tour"),
        (!back.first_squares().eq(board.first_squares()), "where the route starts"),
        (!back.last_squares().eq(board.last_squares()), "where the route ends"),
        (!back.given_edges().eq(board.given_edges()), "the lines and crosses"),
    ];
    Ok(differences.into_iter().filter(|&(differs, _)| differs).map(|(_, what)| what).collect())
}
