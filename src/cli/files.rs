//! Writing files, whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console::Console;
use super::input::is_dash;

/// Writes beside `path` and then renames, so that a failure leaves any old file as it was.
/// `-` is standard output, and a device or a pipe is written in place.
pub fn write(path: &Path, console: &Console, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if is_dash(path) {
        return console.print(content);
    }
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        content(&mut out).and_then(|()| out.flush())
    };
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let written = match fs::metadata(&target) {
        Ok(old) if !old.is_file() => File::create(&target).and_then(|file| fill(&file)),
        old => temporary_beside(&target).and_then(|file| {
            fill(file.as_file())?;
            old.into_iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
            file.as_file().sync_all()?;
            file.persist(&target).map(drop).map_err(|error| error.error)
        }),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened like any new file, so that it gets the usual permissions.
    tempfile::Builder::new().prefix(".rooktour-").make_in(folder, |path| File::create_new(path))
}

/// Writes picture `number` of a series: `a.svg`, then `a-2.svg` and so on.
pub fn write_picture(path: &Path, number: usize, svg: &str, console: &Console) -> Result<()> {
    let mut target = PathBuf::from(path);
    if number > 1 && !is_dash(path) {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.svg"));
        target.set_file_name(name);
    }
    write(&target, console, |out| out.write_all(svg.as_bytes()))
}
