//! The error for input that cannot be read, and the remedies that the error can suggest. The readers of boards, mazes,
//! answers and certificates all return this error.

use std::io;

/// Why some input could not be read. The message gives the input's name, the line number and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(pub(crate) Fault);

/// The kinds of [`ReadError`].
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The source itself could not be read.
    #[error("cannot read {name}: {cause}")]
    Io { name: String, cause: io::Error },
    /// The text is wrong at `line`. A wrong encoding is often the real cause. So `undecoded` gives the number of the
    /// most recent line whose bytes could not be decoded, if there was such a line.
    #[error("{name}: line {line}: {cause}")]
    Invalid { name: String, line: u64, cause: String, remedy: Option<Remedy>, undecoded: Option<u64> },
    /// An image is invalid. There is no line number to report.
    #[error("{name}: {cause}")]
    Image { name: String, cause: String },
    /// A setting for reading, such as the encoding, is wrong.
    #[error("{0}")]
    Setting(String),
}

/// What the user could do about a [`ReadError`]. The command line and the web page word each remedy differently,
/// because the command line refers to flags and the page refers to form fields.
///
/// A *mark* is the text for one square of a grid, such as `.` or `#`. A *legend* is a setting that says what each mark
/// means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Name the format, since it was not recognised.
    NameFormat,
    /// Give a legend, since the grid may use unusual marks.
    NameMarks,
    /// Give a legend, since the usual marks seem to have other meanings here, such as `x` for an open square.
    NameRoles,
    /// Give a legend, since the input looks like a grid of digits.
    NameDigits,
    /// Give a legend which says that a space character is an open square.
    NameSpace,
    /// Give a legend or name the format. A line with two numbers is ambiguous: it could be a row in a grid of digits,
    /// or the coordinates of a square.
    NameDigitsOrSquares,
    /// Name the format. The lines of an ASCII drawing could be walls, or they could merely separate the squares.
    NameRuling,
    /// Remove the line of zeroes in the middle of the input. Such a line ends a file in the contest format, so several
    /// files have probably been concatenated.
    JoinFiles,
    /// Treat the lines of an ASCII drawing as walls. The user has said that they merely separate the squares, but some
    /// of those lines are missing.
    ReadAsDrawn,
    /// Name the format, since the input could be a grid or could be in the contest format.
    ReadAsContest,
    /// Read the input as mazes, and not as boards.
    ReadAsMazes,
}

/// The cause of an error and its remedy, if any. Code that does not know the line number returns this type, and
/// [`Lines::refusal`](super::Lines::refusal) adds the line number.
pub type Refusal = (String, Option<Remedy>);

impl ReadError {
    /// The number of the line at fault, counted from 1. Returns `None` if the source could not be read, the input is an
    /// image, or a setting is wrong.
    pub fn line(&self) -> Option<u64> {
        if let Fault::Invalid { line, .. } = self.0 { Some(line) } else { None }
    }

    /// An error in the settings for reading, rather than in the input.
    pub(crate) fn setting(cause: impl Into<String>) -> Self {
        Self(Fault::Setting(cause.into()))
    }

    /// Adds a remedy, unless the error already has one.
    pub(crate) fn with_remedy(mut self, new: Remedy) -> Self {
        if let Fault::Invalid { remedy, .. } = &mut self.0 {
            remedy.get_or_insert(new);
        }
        self
    }
}
