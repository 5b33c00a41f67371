//! The error type for input that cannot be read, and the remedies that it can suggest. It is shared by the code that
//! reads boards, mazes, answers and certificates.

use std::io;

/// Why some input could not be read. The message gives the input's name, the line number and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(pub(crate) Fault);

/// The kinds of [`ReadError`].
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// Reading the file or stream failed.
    #[error("cannot read {name}: {cause}")]
    Io { name: String, cause: io::Error },
    /// The text is invalid at `line`. `undecoded` is the number of the most recent line, if any, whose bytes could not
    /// be decoded. It is reported because a wrong character encoding is often the real cause.
    #[error("{name}: line {line}: {cause}")]
    Invalid { name: String, line: u64, cause: String, remedy: Option<Remedy>, undecoded: Option<u64> },
    /// An image is invalid. There is no line number to report.
    #[error("{name}: {cause}")]
    Image { name: String, cause: String },
    /// One of the settings that control reading, such as the character encoding, is wrong.
    #[error("{0}")]
    Setting(String),
}

/// What the user could do about a [`ReadError`]. The command line describes a remedy in terms of flags, and the web
/// page describes it in terms of form fields.
///
/// A *mark* is the text for one square of a grid, such as `.` or `#`. A *legend* is a setting that says what each mark
/// means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Specify the input format, since it was not recognised.
    NameFormat,
    /// Give a legend, since the grid might use unusual marks.
    NameMarks,
    /// Give a legend, since the usual marks seem to have other meanings here, such as `x` for an open square.
    NameRoles,
    /// Give a legend, since the input looks like a grid of digits.
    NameDigits,
    /// Give a legend which says that a space character is an open square.
    NameSpace,
    /// Give a legend or specify the format. A line with two numbers is ambiguous: it could be a row in a grid of
    /// digits, or the coordinates of a square.
    NameDigitsOrSquares,
    /// Specify the format. In an ASCII drawing, the strokes between squares could be walls or mere grid lines.
    NameRuling,
    /// Remove the line of zeroes from the middle of the input. Such a line marks the end of a file, so several files
    /// have probably been concatenated.
    JoinFiles,
    /// Treat the strokes of an ASCII drawing as walls. The user declared them to be mere grid lines, but they do not
    /// form a complete grid.
    ReadAsDrawn,
    /// Specify the format, since the input could be a grid or could be in the `contest` format (lines of numbers).
    ReadAsContest,
    /// Read the input as mazes, and not as boards.
    ReadAsMazes,
}

/// The cause of an error and its remedy, if any. A parser returns this type if it does not know the line number.
/// [`Lines::refusal`](super::Lines::refusal) adds the line number later.
pub type Refusal = (String, Option<Remedy>);

impl ReadError {
    /// The number of the invalid line, counted from 1. Returns `None` for an I/O error, an invalid image or a wrong
    /// setting.
    pub fn line(&self) -> Option<u64> {
        if let Fault::Invalid { line, .. } = self.0 { Some(line) } else { None }
    }

    /// An error in the settings that control reading, rather than in the input.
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
