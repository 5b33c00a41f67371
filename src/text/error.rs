//! The error of every reader.

use std::io;

/// Why some input could not be read. It displays as the input's name, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(pub(super) Fault);

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot read {name}: {cause}")]
    Io { name: String, cause: io::Error },
    #[error("{name}: line {line}: {cause}")]
    Invalid { name: String, line: u64, cause: String, remedy: Option<Remedy>, undecoded: Option<u64> },
    #[error("{0}")]
    Setting(String),
}

/// What a caller could do about a [`ReadError`]. The command line words it with its own flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    NameFormat,
    NameMarks,
    NameRoles,
    NameDigits,
    NameSpace,
    JoinFiles,
    ReadAsContest,
    ReadAsMazes,
    ReadAsBoards,
}

impl ReadError {
    /// The line at fault, from 1; `None` if the source itself failed, or a setting is wrong.
    pub fn line(&self) -> Option<u64> {
        if let Fault::Invalid { line, .. } = self.0 { Some(line) } else { None }
    }

    /// A fault in how to read, and not in the input.
    pub(crate) fn setting(cause: impl Into<String>) -> Self {
        Self(Fault::Setting(cause.into()))
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn remedy(&self) -> Option<Remedy> {
        if let Fault::Invalid { remedy, .. } = self.0 { remedy } else { None }
    }

    /// The latest line before the fault was found whose bytes were not text in the input's encoding.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn undecoded_line(&self) -> Option<u64> {
        if let Fault::Invalid { undecoded, .. } = self.0 { undecoded } else { None }
    }

    /// Adds a remedy, unless the error has one.
    pub(crate) fn with_remedy(mut self, new: Remedy) -> Self {
        if let Fault::Invalid { remedy, .. } = &mut self.0 {
            remedy.get_or_insert(new);
        }
        self
    }
}
