//! Telling whether two names, or a name and a standard stream, are one file.

use std::fs;
use std::path::Path;

/// The same for a file under all its names and links.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    #[cfg(unix)]
    node: (u64, u64),
    #[cfg(not(unix))]
    path: std::path::PathBuf,
    /// It keeps what is written to it, unlike a pipe or a terminal.
    pub is_file: bool,
}

#[cfg(unix)]
impl Identity {
    pub fn of_path(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(Self::of)
    }

    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok().map(Self::of)
    }

    fn of(metadata: fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self { node: (metadata.dev(), metadata.ino()), is_file: metadata.is_file() }
    }
}

#[cfg(not(unix))]
impl Identity {
    pub fn of_path(path: &Path) -> Option<Self> {
        fs::canonicalize(path).ok().map(|path| Self { is_file: path.is_file(), path })
    }

    pub fn of_stream<S>(_stream: S) -> Option<Self> {
        None
    }
}
