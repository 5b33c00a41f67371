//! Text as people bring it, turned into numbered, trimmed lines. Every reader starts here.
//!
//! This is the one place that knows about encodings, line ends and kinds of space.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Room for the widest board with a space after each square.
const LONGEST_LINE: usize = 200_001_024;
const BUFFER_BYTES: usize = 32 * 1024;

/// Why some input could not be read. It displays as the input's name, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot read {name}: {cause}")]
    Io { name: String, cause: io::Error },
    #[error("{name}: line {line}: {cause}")]
    Invalid { name: String, line: u64, cause: String, remedy: Option<Remedy> },
}

/// What a caller could do about a [`ReadError`]. The command line words it with its own flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    NameFormat,
    ReadAsContest,
    ReadAsMazes,
    ReadAsBoards,
}

impl ReadError {
    /// The line at fault, from 1; `None` if the source itself failed.
    pub fn line(&self) -> Option<u64> {
        if let Fault::Invalid { line, .. } = self.0 { Some(line) } else { None }
    }

    pub(crate) fn remedy(&self) -> Option<Remedy> {
        if let Fault::Invalid { remedy, .. } = self.0 { remedy } else { None }
    }

    pub(crate) fn with_remedy(mut self, new: Remedy) -> Self {
        if let Fault::Invalid { remedy, .. } = &mut self.0 {
            *remedy = Some(new);
        }
        self
    }
}

/// A stream of lines with one line of look-ahead.
pub struct Lines<'a> {
    name: String,
    source: BufReader<Box<dyn Read + Send + 'a>>,
    current: Vec<u8>,
    number: u64,
    /// The current line is to be given out once more.
    held: bool,
    /// The last line ended in CR, so an LF now is the rest of that line end.
    after_cr: bool,
    ended: bool,
}

impl<'a> Lines<'a> {
    /// `name` stands for the source in errors.
    pub fn new(name: impl Into<String>, source: impl Read + Send + 'a) -> Result<Self, ReadError> {
        let name = name.into();
        let mut source = BufReader::with_capacity(BUFFER_BYTES, source);
        // A byte-order mark overrides this guess at UTF-16 that lacks one.
        let encoding = match source.fill_buf() {
            Ok([1..=127, 0, ..]) => Some(UTF_16LE),
            Ok([0, 1..=127, ..]) => Some(UTF_16BE),
            Ok(_) => None,
            Err(cause) => return Err(ReadError(Fault::Io { name, cause })),
        };
        let ended = source.buffer().is_empty();
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(source);
        let source = BufReader::with_capacity(BUFFER_BYTES, Box::new(decoded) as Box<dyn Read + Send>);
        Ok(Self { name, source, current: Vec::new(), number: 0, held: false, after_cr: false, ended })
    }

    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, ReadError> {
        Self::new(name, io::Cursor::new(bytes.into()))
    }

    /// Moves to the next line; false at the end of the input.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        self.current.clear();
        let mut plain = true;
        while !self.ended {
            let mut chunk = match self.source.fill_buf() {
                Ok(chunk) => chunk,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(ReadError(Fault::Io { name: self.name.clone(), cause })),
            };
            self.ended = chunk.is_empty();
            let skipped = usize::from(std::mem::take(&mut self.after_cr) && chunk.first() == Some(&b'\n'));
            chunk = &chunk[skipped..];
            let length = plain_prefix(chunk);
            self.current.extend_from_slice(&chunk[..length]);
            let special = chunk.get(length).copied();
            self.source.consume(skipped + length + usize::from(special.is_some()));
            match special {
                Some(end @ (b'\n' | b'\r')) => {
                    self.after_cr = end == b'\r';
                    break;
                }
                Some(0) => return Err(self.error_at(self.number + 1, "a NUL byte: this is not UTF-8 or UTF-16 text")),
                Some(byte) => {
                    plain = false;
                    self.current.push(byte);
                }
                None => {}
            }
            if self.current.len() > LONGEST_LINE {
                return Err(self.error_at(self.number + 1, "the line is longer than any board is wide"));
            }
        }
        if self.ended && self.current.is_empty() {
            return Ok(false);
        }
        if !plain {
            self.current = plain_spaces(&self.current).into_bytes();
        }
        self.number += 1;
        Ok(true)
    }

    /// Moves to the next line that is not blank.
    pub fn advance_to_text(&mut self) -> Result<bool, ReadError> {
        while self.advance()? {
            if !self.bytes().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Like [`Self::advance_to_text`], where the end of the input would leave `wanted` missing.
    pub fn require(&mut self, wanted: impl std::fmt::Display) -> Result<(), ReadError> {
        if self.advance_to_text()? { Ok(()) } else { Err(self.cut_short(wanted)) }
    }

    /// How many bytes can be read without waiting for the source.
    pub fn buffered(&self) -> usize {
        self.source.buffer().len()
    }

    /// Has the next advance stay on this line.
    pub fn hold(&mut self) {
        self.held = true;
    }

    /// The current line, trimmed. It is valid UTF-8, and its only spaces are space and tab.
    pub fn bytes(&self) -> &[u8] {
        self.current.trim_ascii()
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn error(&self, cause: impl ToString) -> ReadError {
        self.error_at(self.number, cause)
    }

    pub fn error_at(&self, line: u64, cause: impl ToString) -> ReadError {
        ReadError(Fault::Invalid { name: self.name.clone(), line: line.max(1), cause: cause.to_string(), remedy: None })
    }

    pub fn cut_short(&self, wanted: impl std::fmt::Display) -> ReadError {
        self.error(format!("the input is cut short: it ends before {wanted}"))
    }
}

/// How many bytes at the start are ASCII and no control character, found eight at a time.
fn plain_prefix(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 255;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().map(|&word| u64::from_le_bytes(word)).enumerate() {
        // A byte below the space borrows, which sets its top bit. Only the lowest flag is exact.
        let flags = (word | word.wrapping_sub(EACH * u64::from(b' '))) & (EACH * 0x80);
        if flags != 0 {
            return 8 * index + flags.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|byte| (b' '..0x80).contains(byte)).count()
}

/// Decodes a line that is not plain ASCII, makes odd spaces plain and drops invisible marks.
fn plain_spaces(bytes: &[u8]) -> String {
    let text = std::str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from);
    const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
    let visible = text.chars().filter(|character| !INVISIBLE.contains(character));
    visible.map(|character| if character.is_whitespace() && character != '\t' { ' ' } else { character }).collect()
}

/// Users' text as it may stand in a message: quoted, escaped and short.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let mut lines = Lines::from_bytes("test", bytes).unwrap();
        std::iter::from_fn(|| lines.advance().unwrap().then(|| lines.text().into_owned())).collect()
    }

    #[test]
    fn line_ends_and_encodings_make_no_difference() {
        let expected = ["1 2", "", "3"];
        for text in ["1 2\n\n3\n", "1 2\r\n\r\n3", "1 2\r\r3\r", "\u{feff}1\u{a0}2 \n \n3\r\n"] {
            assert_eq!(read(text), expected, "{text:?}");
            assert_eq!(read(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected);
            assert_eq!(read(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), expected);
        }
        assert_eq!(read(*b"1\xa02\n\n3"), expected);
    }

    #[test]
    fn a_line_end_may_straddle_two_buffers() {
        for width in BUFFER_BYTES - 8..BUFFER_BYTES + 8 {
            assert_eq!(read(".".repeat(width) + "\r\n#\r\n"), [".".repeat(width), "#".into()]);
        }
    }
}
