//! Writes output files. Each file is written completely or not at all. A command's input files are never overwritten.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::console::Console;
use super::identity::{Identity, is_dash};

/// A limit on the length of a chain of symbolic links. It stops a cycle of links from hanging the command. Operating
/// systems have lower limits, so no valid chain reaches this limit.
const MOST_LINKS: usize = 64;

/// Extensions that suggest a format other than SVG. They are refused in a picture's file name. Requiring `.svg` would
/// be too strict, because the output may be a temporary file with an arbitrary extension.
const NOT_SVG: &str = "ai apng avif bmp csv doc docx dxf emf eps gif gz heic heif ico jpe jpeg jpg json jxl pbm pdf \
    pgm png pnm ppm ps psd svgz tex tga tif tiff txt webp wmf xpm zip";

/// What an output path refers to.
enum Target {
    Stdout,
    Stderr,
    /// A device, a pipe, or an open file descriptor such as `/dev/fd/3`.
    Stream,
    /// A regular file, which may not exist yet. The field is its path, after following any symbolic links.
    File(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let identity = Identity::of_path(path);
        if is_dash(path) || identity.is_some() && identity == Identity::of_stream(io::stdout()) {
            return Ok(Self::Stdout);
        } else if identity.is_some() && identity == Identity::of_stream(io::stderr()) {
            return Ok(Self::Stderr);
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (mut end, descriptors) = (path.to_owned(), fs::canonicalize("/dev/fd").ok());
        for _ in 0..MOST_LINKS {
            let folder = fs::canonicalize(folder_of(&end))?;
            if Some(&folder) == descriptors.as_ref() {
                return fs::metadata(path).map(|_| Self::Stream);
            }
            match fs::read_link(&end) {
                Ok(next) => end = folder.join(next),
                Err(_) => break,
            }
        }
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Ok(Self::Stream),
            // A rename would replace even a read-only file, so check the old file's permissions here.
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
            Ok(_) => File::options().append(true).open(path).map(|_| Self::File(end)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && end.file_name().is_some() => Ok(Self::File(end)),
            Err(error) => Err(error),
        }
    }
}

/// The error for an output that cannot be written.
///
/// The error holds only the text of `cause`, and not the `io::Error` itself. This matters for a broken pipe. If a
/// command returns an `io::Error` of kind `BrokenPipe`, the program assumes that standard output was closed, and exits
/// quietly. But a broken pipe on any other output must be reported.
fn cannot_write(path: &Path, cause: io::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {cause}", path.display())
}

/// Fails if [`write()`] would be unable to open `path`. A command can thus refuse a bad path before doing any work.
pub fn check_writable(path: &Path) -> Result<()> {
    let tried = Target::of(path).and_then(|target| match target {
        Target::File(file) => temporary_beside(&file).map(drop),
        _ => Ok(()),
    });
    tried.map_err(|cause| cannot_write(path, cause))
}

/// Writes `content` to `path`. The content goes to a temporary file in the same folder, which is then renamed, so a
/// failure leaves any old file as it was. The path `-` means standard output. If `path` is a device, a pipe or an
/// already open stream, the content is appended to it directly.
pub fn write(path: &Path, console: &Console, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    console.inputs().protect_from(path)?;
    let written = match Target::of(path).map_err(|cause| cannot_write(path, cause))? {
        Target::Stdout => return console.print(content),
        Target::Stderr => fill(io::stderr(), content),
        Target::Stream => File::options().append(true).open(path).and_then(|stream| fill(stream, content)),
        Target::File(target) => console.uninterrupted(|| {
            let file = temporary_beside(&target)?;
            fs::metadata(&target).into_iter().try_for_each(|old| file.as_file().set_permissions(old.permissions()))?;
            fill(file.as_file(), content)?;
            file.as_file().sync_all()?;
            file.persist(&target).map(drop).map_err(|error| error.error)
        }),
    };
    written.map_err(|cause| cannot_write(path, cause))
}

fn fill(out: impl Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    content(&mut out).and_then(|()| out.flush())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // `File::create_new` gives the file the usual permissions. By default, `tempfile` would make it private.
    tempfile::Builder::new().prefix(".rooktour-").make_in(folder_of(path), |path| File::create_new(path))
}

/// Parses the file name of a picture, and refuses an extension that suggests a format other than SVG.
pub fn picture_name() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        match NOT_SVG.split(' ').find(|other| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(other))) {
            Some(other) => Err(format!("pictures are written only as SVG, so end the name in .svg and not .{other}")),
            None => Ok(path),
        }
    })
}

/// Writes picture `number` of a series. If `path` is `a.svg`, picture 1 goes to `a.svg`, picture 2 to `a-2.svg`, and so
/// on. If `path` is a stream, all the pictures go to that stream.
pub fn write_picture(path: &Path, number: usize, svg: &str, console: &Console) -> Result<()> {
    let mut target = PathBuf::from(path);
    if number > 1 && matches!(Target::of(path), Ok(Target::File(_)) | Err(_)) {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.svg"));
        target.set_file_name(name);
    }
    write(&target, console, |out| out.write_all(svg.as_bytes()))
}
