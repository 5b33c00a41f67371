//! Reads a certificate file. The file has a header line, and then one line of JSON for each board's proof.
//!
//! The file is untrusted, so the memory that a line would need is estimated before the line is parsed.

use super::budget::bytes_when_parsed;
use super::file::{FORMAT, Header, LATEST_VERSION};
use super::{Flaw, Halt, Proof};
use crate::text::{Lines, ReadError, printable};

/// The first line is parsed as a header only if it has at most this many bytes. A real header is far shorter. A file
/// that is not a certificate may begin with a huge line, and the limit avoids parsing that line.
const LONGEST_HEADER: usize = 1 << 16;
/// The most bytes that a JSON string may have. The limit must exceed the length of every field name and keyword in the
/// format. It also bounds how much of the input an error message can quote. The limit does not apply to the field
/// `count`, whose string holds the number of routes in decimal.
const LONGEST_STRING: usize = 64;

/// The certificates of a file, read one at a time.
pub struct CertificateReader<'a> {
    lines: Lines<'a>,
    version: u64,
    promised: usize,
    read: usize,
}

impl<'a> CertificateReader<'a> {
    /// Reads the header. Fails if the input is not a certificate file, or has an unknown version.
    pub fn new(mut lines: Lines<'a>) -> Result<Self, ReadError> {
        lines.advance_to_text()?;
        let line = Some(lines.bytes()).filter(|line| line.len() <= LONGEST_HEADER);
        match line.and_then(|line| serde_json::from_slice::<Header>(line).ok()).filter(|header| header.format == FORMAT)
        {
            Some(Header { version: version @ 1..=LATEST_VERSION, boards: promised @ 1.., .. }) => {
                Ok(Self { lines, version, promised, read: 0 })
            }
            Some(Header { version: 1..=LATEST_VERSION, .. }) => {
                Err(lines.error("the header must declare at least one board"))
            }
            Some(Header { version, .. }) => Err(lines.error(format!(
                "certificate version {version} is unknown: this rooktour reads versions 1 to {LATEST_VERSION}"
            ))),
            None => Err(lines.error("this is not a rooktour certificate")),
        }
    }

    /// Reads the next proof, or returns `None` after the last proof. Returns a [`Flaw`] in place of the proof if its
    /// line is damaged or missing, or if parsing the line would need more than `most_bytes` of memory.
    pub fn next_certificate(&mut self, most_bytes: usize) -> Result<Option<Result<Proof, Flaw>>, ReadError> {
        let has_line = self.lines.advance_to_text()?;
        self.read += 1;
        let next = match (has_line, self.read <= self.promised) {
            (true, true) => Some(self.parse(most_bytes)),
            (true, false) => Some(Err(self.damaged("more boards follow than the header declares"))),
            (false, true) => {
                self.promised = 0;
                Some(Err(self.damaged("the file ends before the last board that the header declares")))
            }
            (false, false) => None,
        };
        self.lines.forget();
        Ok(next)
    }

    fn parse(&self, most_bytes: usize) -> Result<Proof, Flaw> {
        let line = self.lines.bytes();
        let weight = weigh(line).ok_or_else(|| self.damaged("it has a string that is longer than any valid string"))?;
        if weight.saturating_add(2 * line.len()) > most_bytes {
            return Err(Halt::Memory.into());
        }
        match serde_json::from_slice::<Proof>(line) {
            Ok(proof) if proof.version() > self.version => {
                Err(self.damaged("it needs a later version of the format than the header declares"))
            }
            read => read.map_err(|error| self.damaged(&error.to_string().replace("line 1 ", ""))),
        }
    }

    fn damaged(&self, cause: &str) -> Flaw {
        Flaw::Damaged(format!("line {}: {}", self.lines.number(), printable(cause)))
    }
}

/// An upper bound on the bytes that `line` will occupy once it is parsed as a [`Proof`]. Returns `None` if a string in
/// the line breaks the limit [`LONGEST_STRING`].
fn weigh(line: &[u8]) -> Option<usize> {
    let (mut numbers, mut lists, mut string, mut escaped) = (0, 0, None, false);
    let mut longest = LONGEST_STRING;
    for (place, &byte) in line.iter().enumerate() {
        match (byte, string) {
            (b'"', None) => {
                let name = line[..place].trim_ascii_end().strip_suffix(b":").unwrap_or_default().trim_ascii_end();
                (string, longest) = (Some(0), if name.ends_with(b"\"count\"") { usize::MAX } else { LONGEST_STRING });
            }
            (b'"', Some(_)) if !escaped => string = None,
            (_, Some(length)) if length == longest => return None,
            (_, Some(length)) => string = Some(length + 1),
            (b',', None) => numbers += 1,
            (b'[', None) => lists += 1,
            (b'{', None) => lists += 2,
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
    }
    Some(bytes_when_parsed(numbers, lists))
}
