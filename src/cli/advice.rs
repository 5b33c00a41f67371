//! Adds advice to the library's errors. The library knows nothing of the command line, so this module names the flag or
//! command that would help.

use crate::board::BoardError;
use crate::format::WriteError;
use crate::maze::MazeError;
use crate::routes::CountError;
use crate::text::{Fault, ReadError, Remedy};

/// The text of `error` with its causes, followed by any advice on what to do next.
pub fn message(error: &anyhow::Error) -> String {
    let (remedy, undecoded) = match error.downcast_ref() {
        Some(&ReadError(Fault::Invalid { remedy, undecoded, .. })) => (remedy, undecoded),
        _ => (None, None),
    };
    let advice = match (remedy, error.downcast_ref(), error.downcast_ref()) {
        (Some(remedy), ..) => for_reading(remedy),
        (_, Some(WriteError::NoStart), _) => "; try --to grid",
        (_, Some(WriteError::Walls | WriteError::Doors | WriteError::SeveralEnds), _) => {
            "; the format `drawn` can hold walls, doors and several ends"
        }
        (.., Some(CountError::TooWide(_))) => "; use --limit N",
        (.., Some(CountError::OutOfMemory(_))) => "; raise --memory or use --limit N",
        _ if matches!(error.downcast_ref(), Some(BoardError::EndOnStart(_))) => {
            "; for a circuit, give no end or door; for a tour, move the start with --start X,Y or use --any-start"
        }
        _ => match error.downcast_ref() {
            Some(MazeError::NoStart | MazeError::SeveralStarts) => "; name the start with --start X,Y",
            Some(MazeError::NoExit) => "; name the exit with --end X,Y",
            Some(MazeError::NoHeading(_)) => "; give a heading with --facing N, E, S or W",
            _ => "",
        },
    };
    match undecoded {
        Some(line) => {
            format!("{error:#}{advice}; line {line} looks wrongly decoded: give its encoding with --encoding")
        }
        None => format!("{error:#}{advice}"),
    }
}

/// The advice for an error in reading boards. It will be appended to the error's text.
fn for_reading(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::NameFormat => "; name the format with --from, or define a grid's marks with --legend",
        Remedy::NameMarks => "; if this is a grid with its own symbols, define them with --legend",
        Remedy::NameRoles => "; say what each mark means with --legend open=MARK,blocked=MARK",
        Remedy::NameDigits => "; if this is a grid of digits, give their meaning, as in --legend open=0,blocked=1",
        Remedy::NameDigitsOrSquares => {
            "; a list of squares needs --from squares, and a grid of digits needs --legend open=0,blocked=1 or the like"
        }
        Remedy::NameSpace => "; if spaces are open squares, say so with --legend open=space",
        Remedy::NameRuling => "; use --from drawn if the lines are walls, or --from grid if they are not",
        Remedy::ReadAsDrawn => "; leave out --from grid",
        Remedy::JoinFiles => "; to read several files, name them all on the command line instead of joining them",
        Remedy::ReadAsContest => {
            ": correct it, or name the format with --from contest or --from squares, or define the digits with --legend"
        }
        Remedy::ReadAsMazes => {
            "; read mazes with `rooktour maze`; if the input holds boards, correct this line, name the format with \
             --from, or say what the digits of a grid mean with --legend"
        }
    }
}
