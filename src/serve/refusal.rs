//! The server's errors, worded for the browser page. Where an error ends with advice, the advice names a control on the
//! page instead of a command-line flag.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::limits;
use crate::board::BoardError;
use crate::format::WriteError;
use crate::generate::GenerateError;
use crate::maze::MazeError;
use crate::repair::RepairError;
use crate::run::{EngineNameError, Stop};
use crate::text::{Fault, ReadError, Remedy};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this server answers only requests from its own page")]
    Foreign,
    #[error("there is no such page")]
    NotFound,
    #[error("the server is busy with {} other requests; try again shortly", limits::OPEN)]
    Busy,
    #[error("the server accepts at most {} MB; use the command line for larger files", limits::REQUEST_BYTES >> 20)]
    TooLong,
    #[error("the request did not arrive in time")]
    TooSlow,
    #[error("the request is malformed: {0}")]
    Malformed(String),
    #[error(
        "a board of {0}×{1} is too large for the page, which shows up to 250,000 squares \
         and up to 2,000 rows or columns; use the command line instead"
    )]
    TooLarge(u32, u32),
    #[error("the request failed: this is a bug in rooktour, please report the board")]
    Failed,
    /// The request cannot be carried out on the given board. The string says why.
    #[error("{0}")]
    Unfit(&'static str),
    #[error("{0}{advice}", advice = for_reading(.0))]
    Read(#[from] ReadError),
    #[error("{0}{advice}", advice = for_writing(.0))]
    Write(#[from] WriteError),
    #[error("{0}{advice}", advice = for_walking(*.0))]
    Maze(#[from] MazeError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Repair(#[from] RepairError),
    #[error(transparent)]
    Engine(#[from] EngineNameError),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Refusal {
    pub fn malformed(cause: impl Display) -> Self {
        Self::Malformed(cause.to_string())
    }
}

/// Turns a refusal into an HTTP error response. Once the server has started work on a request, the HTTP status has
/// already been sent. A refusal after that point goes in the last line of the [reply](super::reply) instead.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Foreign => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Busy => StatusCode::TOO_MANY_REQUESTS,
            Self::TooLong => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, self.to_string()).into_response()
    }
}

fn for_reading(error: &ReadError) -> String {
    let Fault::Invalid { remedy, undecoded, .. } = error.0 else { return String::new() };
    let advice = match remedy {
        Some(Remedy::NameFormat | Remedy::ReadAsContest | Remedy::ReadAsMazes) => {
            "; correct the input, or set “Format” or “Marks” under “Input settings”"
        }
        Some(Remedy::NameMarks | Remedy::NameRoles) => "; under “Input settings”, define the symbols in “Marks”",
        Some(Remedy::NameDigits) => "; under “Input settings”, set “Marks”, for example to open=0,blocked=1",
        Some(Remedy::NameDigitsOrSquares) => {
            "; under “Input settings”, set “Format” if this is a list of squares; if it is a grid of digits, \
             set “Marks”, for example to open=0,blocked=1"
        }
        Some(Remedy::NameSpace) => "; if spaces are open squares, set “Marks” to open=space under “Input settings”",
        Some(Remedy::JoinFiles) => "; a line of zeroes means “end of input”, so delete that line",
        Some(Remedy::NameRuling) => "; set “Format” to “Drawn grid” if the lines are walls, or to “Grid” if not",
        Some(Remedy::ReadAsDrawn) => "; set “Format” to “Drawn grid”",
        None => "",
    };
    match undecoded {
        Some(line) => format!("{advice}; line {line} looks wrongly decoded: set “Encoding” under “Input settings”"),
        None => advice.into(),
    }
}

fn for_writing(error: &WriteError) -> &'static str {
    match error {
        WriteError::Walls | WriteError::Doors | WriteError::SeveralEnds => "; try saving it as a drawn grid",
        _ => "",
    }
}

fn for_walking(error: MazeError) -> &'static str {
    match error {
        MazeError::NoStart => "; mark one with the Start tool",
        MazeError::SeveralStarts => "; use the Start tool to remove all but one",
        MazeError::NoExit => "; mark one with the End tool",
        MazeError::NoHeading(_) => "; choose a direction under “Facing”",
        _ => "",
    }
}
