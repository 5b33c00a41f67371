//! The library's errors, with the flag or the command that would help.

use crate::engine::CountError;
use crate::format::WriteError;
use crate::text::{ReadError, Remedy};

pub fn message(error: &anyhow::Error) -> String {
    let advice = match (error.downcast_ref().and_then(ReadError::remedy), error.downcast_ref(), error.downcast_ref()) {
        (Some(remedy), ..) => for_reading(remedy),
        (_, Some(WriteError::NoStart), _) => "; try --to grid",
        (.., Some(CountError::TooWide(_))) => "; use --limit N",
        (.., Some(CountError::OutOfMemory(_))) => "; raise --memory or use --limit N",
        _ => "",
    };
    format!("{error:#}{advice}")
}

fn for_reading(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::NameFormat => "; name one with --from",
        Remedy::ReadAsContest => ": mend it, or read it with --from contest",
        Remedy::ReadAsMazes => {
            ", which is for `rooktour maze`; if these are boards, mend this line or name their format with --from"
        }
        Remedy::ReadAsBoards => " for `rooktour solve`, not a maze file",
    }
}
