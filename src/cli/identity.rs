//! Tells whether two paths, or a path and a standard stream, are the same file. Commands use this to avoid overwriting
//! their inputs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, bail};

/// Whether `path` is `-`, which stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The files that a command reads.
#[derive(Default)]
pub struct Inputs(HashSet<Identity>);

impl Inputs {
    pub fn add(&mut self, paths: &[PathBuf]) {
        let identity =
            |path: &PathBuf| if is_dash(path) { Identity::of_stream(io::stdin()) } else { Identity::of_path(path) };
        self.0.extend(paths.iter().filter_map(identity).filter(|input| input.is_file));
    }

    /// Fails if writing to `output` would change one of the inputs.
    pub fn protect_from(&self, output: &Path) -> Result<()> {
        let is_input = |identity: Option<Identity>| identity.is_some_and(|identity| self.0.contains(&identity));
        match is_dash(output) {
            true if is_input(Identity::of_stream(io::stdout())) => {
                bail!("standard output is redirected to an input file, which would be overwritten")
            }
            false if is_input(Identity::of_path(output)) => {
                bail!("{} is an input, and would be overwritten", output.display())
            }
            _ => Ok(()),
        }
    }
}

/// Identifies a file, so that different names for one file compare equal. On Unix the identity is the device and the
/// inode. On other systems it is the canonical path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    #[cfg(unix)]
    node: (u64, u64),
    #[cfg(not(unix))]
    path: PathBuf,
    /// Whether this is a regular file. Only regular files need protecting, since a pipe or a terminal cannot be
    /// overwritten.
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
