//! Turns raw input into numbered, trimmed lines of UTF-8, with look-ahead. Every reader of text starts here.
//!
//! This is the one place that deals with encodings, line endings and unusual kinds of space.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Fault, ReadError, Refusal, printable, quoted};

/// The character that replaces bytes which are not valid in the input's encoding.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// A line with more than this many bytes is refused, so that input without line breaks cannot fill the memory. The
/// limit is enough for a row of the widest board, with a space after each square.
const LONGEST_LINE: usize = 200_001_024;
/// The size of the buffers for decoding and reading. Larger buffers would need fewer reads but more memory.
const BUFFER_BYTES: usize = 32 * 1024;
/// [`Lines::peek_from`] examines at most this many lines. A larger limit would let it see past longer runs of comments
/// and blank lines, but would keep more lines in memory.
const MOST_AHEAD: usize = 1000;

/// The encoding for a label of the WHATWG Encoding Standard, such as `utf-16le`.
pub fn encoding_named(label: &str) -> Result<&'static Encoding, ReadError> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        ReadError::setting(format!("{} is not a known encoding; try utf-16le or windows-1252", quoted(label)))
    })
}

/// A position in the input that [`Lines::rewind`] can go back to.
struct Mark {
    /// The line that was current when the mark was set, followed by every line read since then. The lines are separated
    /// by line feeds.
    text: Vec<u8>,
    number: u64,
    held: bool,
}

/// A stream of lines with look-ahead.
pub struct Lines<'a> {
    name: String,
    source: BufReader<Box<dyn Read + Send + 'a>>,
    current: Vec<u8>,
    /// The lines after the current one that have already been read for peeking.
    ahead: VecDeque<Vec<u8>>,
    mark: Option<Mark>,
    number: u64,
    /// Whether the next [`Self::advance`] stays on the current line.
    held: bool,
    /// Whether the last line ended in CR. If so, an LF that comes next is part of the same line ending.
    after_cr: bool,
    ended: bool,
    /// The line number of the most recent line that could not be fully decoded.
    undecoded: Option<u64>,
}

impl<'a> Lines<'a> {
    /// Reads `source` as UTF-8, unless it has a byte-order mark. Errors refer to the source as `name`.
    pub fn new(name: impl Into<String>, source: impl Read + Send + 'a) -> Result<Self, ReadError> {
        Self::in_encoding(name, source, None)
    }

    /// Reads `source`. If it has a byte-order mark, that decides the encoding. Otherwise `encoding` is used, and the
    /// default is UTF-8.
    pub fn in_encoding(
        name: impl Into<String>,
        source: impl Read + Send + 'a,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, ReadError> {
        let name = printable(&name.into());
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding.or(Some(UTF_8)))
            .bom_override(true)
            .build_with_buffer(source, vec![0; BUFFER_BYTES]);
        let source = match decoded {
            Ok(decoded) => BufReader::with_capacity(BUFFER_BYTES, Box::new(decoded) as Box<dyn Read + Send>),
            Err(cause) => return Err(ReadError(Fault::Io { name, cause })),
        };
        let (current, ahead) = Default::default();
        Ok(Self {
            name,
            source,
            current,
            ahead,
            mark: None,
            number: 0,
            held: false,
            after_cr: false,
            ended: false,
            undecoded: None,
        })
    }

    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, ReadError> {
        Self::new(name, io::Cursor::new(bytes.into()))
    }

    /// Moves to the next line. Returns false at the end of the input.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        if std::mem::take(&mut self.held) {
            return Ok(true);
        }
        match self.ahead.pop_front() {
            Some(line) => (self.current, self.number) = (line, self.number + 1),
            None if !self.read_line()? => return Ok(false),
            None => {}
        }
        if let Some(mark) = &mut self.mark {
            mark.text.push(b'\n');
            mark.text.extend_from_slice(&self.current);
        }
        Ok(true)
    }

    /// Sets a mark at the current position, so that [`Self::rewind`] can go back and read the following lines again.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn mark(&mut self) {
        self.mark = Some(Mark { text: self.current.clone(), number: self.number, held: self.held });
    }

    /// Forgets the mark, and stays on the current line.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn unmark(&mut self) {
        self.mark = None;
    }

    /// Goes back to the mark, and forgets it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn rewind(&mut self) {
        let Some(Mark { text, number, held }) = self.mark.take() else { return };
        text.rsplit(|&byte| byte == b'\n').for_each(|line| self.ahead.push_front(line.to_vec()));
        (self.current, self.number, self.held) = (self.ahead.pop_front().unwrap_or_default(), number, held);
    }

    /// Returns an upcoming line, untrimmed, without moving to it. `peek(0)` is the line that the next [`Self::advance`]
    /// would move to, `peek(1)` is the line after that, and so on.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&str>, ReadError> {
        let Some(index) = skipped.checked_sub(self.held.into()) else { return Ok(Some(self.untrimmed())) };
        let mut has_more = true;
        while has_more && self.ahead.len() <= index {
            let (current, number) = (std::mem::take(&mut self.current), self.number);
            self.number += self.ahead.len() as u64;
            has_more = self.read_line()?;
            self.ahead.extend(has_more.then_some(std::mem::replace(&mut self.current, current)));
            self.number = number;
        }
        Ok(self.ahead.get(index).map(|line| as_text(line)))
    }

    /// Looks ahead for the next `count` lines that are not blank and for which `matters` returns true. At most
    /// [`MOST_AHEAD`] lines are examined, so the result may have fewer than `count` lines.
    pub fn peek_at(&mut self, count: usize, matters: impl Fn(&str) -> bool) -> Result<Vec<String>, ReadError> {
        self.peek_from(0, count, matters)
    }

    /// Like [`Self::peek_at`], but first skips `first` lines.
    pub fn peek_from(
        &mut self,
        first: usize,
        count: usize,
        matters: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>, ReadError> {
        let (mut found, mut skipped) = (Vec::new(), first);
        while found.len() < count && skipped < first + MOST_AHEAD {
            let Some(line) = self.peek(skipped)?.map(str::trim_ascii) else { break };
            found.extend((!line.is_empty() && matters(line)).then(|| line.to_owned()));
            skipped += 1;
        }
        Ok(found)
    }

    #[inline]
    fn read_line(&mut self) -> Result<bool, ReadError> {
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
                Some(0) => {
                    self.undecoded = Some(self.number + 1);
                    return Err(self.error_at(self.number + 1, "the input has a NUL byte, so it is not text"));
                }
                Some(byte) => {
                    plain &= byte == b'\t';
                    self.current.push(byte);
                }
                None => {}
            }
            if self.current.len() > LONGEST_LINE {
                return Err(self.error_at(self.number + 1, "this line is too long for a row of any board"));
            }
        }
        if self.ended && self.current.is_empty() {
            return Ok(false);
        }
        self.number += 1;
        if !plain {
            self.make_plain();
        }
        Ok(true)
    }

    /// Replaces each unusual kind of space in the current line by an ASCII space, and drops invisible characters.
    #[cold]
    fn make_plain(&mut self) {
        const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];
        let text = self.untrimmed();
        let visible = text.chars().filter(|character| !INVISIBLE.contains(character));
        let plain: String = visible.map(|c| if c.is_whitespace() && c != '\t' { ' ' } else { c }).collect();
        self.undecoded = plain.contains(UNDECODED).then_some(self.number).or(self.undecoded);
        self.current = plain.into_bytes();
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

    /// How many bytes can be read without waiting for the source.
    pub fn buffered(&self) -> usize {
        self.source.buffer().len()
    }

    /// Whether the read buffer holds anything other than white space. If so, at least part of another non-blank line
    /// has already arrived from the source.
    pub fn has_text_waiting(&self) -> bool {
        !self.source.buffer().trim_ascii_start().is_empty()
    }

    /// Empties the current line, and frees its memory if it was very long.
    pub fn forget(&mut self) {
        self.current.clear();
        self.current.shrink_to(BUFFER_BYTES);
    }

    /// Makes the next [`Self::advance`] stay on the current line, so that another reader can read that line.
    pub fn hold(&mut self) {
        self.held = true;
    }

    /// The current line, trimmed. The bytes are valid UTF-8, and contain no white space other than spaces and tabs.
    pub fn bytes(&self) -> &[u8] {
        self.current.trim_ascii()
    }

    pub fn text(&self) -> &str {
        as_text(self.bytes())
    }

    /// The current line with its leading and trailing spaces, for formats in which a space can be a square.
    pub fn untrimmed(&self) -> &str {
        as_text(&self.current)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// The name of the input and the current line number, as the prefix for a message: `board.txt: line 7`.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.name, self.number)
    }

    pub fn error(&self, cause: impl ToString) -> ReadError {
        self.error_at(self.number, cause)
    }

    pub fn error_at(&self, line: u64, cause: impl ToString) -> ReadError {
        self.refusal(line, (cause.to_string(), None))
    }

    /// An error at `line`, with a cause and perhaps a remedy.
    pub fn refusal(&self, line: u64, (cause, remedy): Refusal) -> ReadError {
        let name = self.name.clone();
        ReadError(Fault::Invalid { name, line: line.max(1), cause, remedy, undecoded: self.undecoded })
    }

    /// The error for an input that ends too soon. `wanted` describes what should have come next.
    pub fn cut_short(&self, wanted: impl std::fmt::Display) -> ReadError {
        self.error(format!("the input is cut short: it ends before {wanted}"))
    }
}

/// The length of the longest prefix of `bytes` whose bytes are all from 0x20 (a space) to 0x7f. Eight bytes are tested
/// at a time.
fn plain_prefix(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 255;
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().map(|&word| u64::from_le_bytes(word)).enumerate() {
        // In `flags`, the top bit of a byte is set if the byte is out of range. A byte above 0x7f already has its top
        // bit set. A byte below 0x20 gets the bit when 0x20 is subtracted. That subtraction also borrows from the next
        // byte, and may flag it wrongly. But the lowest flag is always right, and only that flag is used.
        let flags = (word | word.wrapping_sub(EACH * u64::from(b' '))) & (EACH * 0x80);
        if flags != 0 {
            return 8 * index + flags.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + tail.iter().take_while(|byte| (b' '..0x80).contains(byte)).count()
}

/// A line as a string. The decoder produces only UTF-8, so the conversion of a whole line never fails.
fn as_text(line: &[u8]) -> &str {
    std::str::from_utf8(line).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let mut lines = Lines::from_bytes("test", bytes).unwrap();
        std::iter::from_fn(|| lines.advance().unwrap().then(|| lines.text().to_owned())).collect()
    }

    #[test]
    fn line_ends_and_encodings_make_no_difference() {
        let expected = ["1 2", "", "3"];
        for text in ["1 2\n\n3\n", "1 2\r\n\r\n3", "1 2\r\r3\r", "\u{feff}1\u{a0}2 \n \n3\r\n"] {
            assert_eq!(read(text), expected, "{text:?}");
            let wide = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
            assert_eq!(read(wide().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected);
            assert_eq!(read(wide().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), expected);
        }
        assert_eq!(read(*b"1\xa02\n\xc2"), ["1\u{fffd}2", "\u{fffd}"]);
    }

    #[test]
    fn peeking_leaves_the_lines_and_their_numbers() {
        let mut lines = Lines::from_bytes("test", "a\n\n b\nc").unwrap();
        assert!(lines.advance().unwrap());
        assert_eq!(lines.peek(1).unwrap(), Some(" b"));
        lines.hold();
        assert_eq!(lines.peek_at(9, |line| line != "c").unwrap(), ["a", "b"]);
        let rest =
            std::iter::from_fn(|| lines.advance().unwrap().then(|| format!("{}{}", lines.number(), lines.text())));
        assert_eq!(rest.collect::<Vec<_>>(), ["1a", "2", "3b", "4c"]);
    }

    #[test]
    fn a_line_end_may_straddle_two_buffers() {
        for width in BUFFER_BYTES - 8..BUFFER_BYTES + 8 {
            assert_eq!(read(".".repeat(width) + "\r\n#\r\n"), [".".repeat(width), "#".into()]);
        }
    }
}
