//! The `.map` files of the Moving AI Lab's pathfinding benchmarks.

use std::io::{self, Write};

use super::rows::{Alphabet, Rows, Symbol, write_rows};
use super::title::{advance_past_comments, is_comment, require_past_comments};
use crate::board::Board;
use crate::text::{Lines, ReadError, quoted};

const ALPHABET: Alphabet = Alphabet {
    symbol: |character| match character.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Symbol::Open),
        '@' | 'O' | 'T' | 'W' => Some(Symbol::Blocked),
        _ => None,
    },
    legend: "a map has `.`, `G` or `S` for open and `@`, `O`, `T` or `W` for blocked",
};

/// Splits a line of the header into its key and its value. An unknown key is returned as the empty string.
fn entry(line: &str) -> (&str, &str) {
    let (key, value) = line.split_at(line.bytes().take_while(u8::is_ascii_alphabetic).count());
    let known = ["type", "height", "width", "map"].into_iter().find(|known| known.eq_ignore_ascii_case(key));
    (known.filter(|_| value.is_empty() || value.starts_with([' ', '\t'])).unwrap_or_default(), value.trim_ascii())
}

/// Whether a line is `type octile`. This is the only line that identifies an input as a map. The other header lines are
/// ambiguous: `height 8`, for example, could be the title of a board in a different format.
pub fn looks_like(line: &str) -> bool {
    matches!(entry(line), ("type", kind) if kind.eq_ignore_ascii_case("octile"))
}

fn opens_header(line: &str) -> bool {
    matches!(entry(line), ("type" | "height" | "width", value) if !value.is_empty())
}

/// The values read so far from a map's header.
#[derive(Clone, Copy, Default)]
pub struct Header {
    height: Option<u32>,
    width: Option<u32>,
}

impl Header {
    /// Reads one line of the header. If the line is `map`, which ends the header, returns the height and the width.
    pub fn read(&mut self, line: &str) -> Result<Option<[u32; 2]>, String> {
        let size = |word: &str| word.parse().map(Some).map_err(|error| format!("{}: {error}", quoted(word)));
        match (entry(line), self.height, self.width) {
            (("type", _), None, None) => {}
            (("height", word), None, _) => self.height = size(word)?,
            (("width", word), _, None) => self.width = size(word)?,
            (("map", ""), Some(height), Some(width)) => return Ok(Some([height, width])),
            _ => return Err(format!("expected `height H`, `width W`, then `map`, but found {}", quoted(line))),
        }
        Ok(None)
    }
}

/// Reads the maps of one input.
pub struct MapReader {
    /// The values already read from the next map's header. The code that detects an input's format can consume some
    /// header lines before this reader starts.
    header: Header,
    /// The height given in the previous map's header. If that map turns out to have extra rows, the error message
    /// quotes this height.
    last_height: Option<u32>,
}

impl MapReader {
    pub fn new(header: Header) -> Self {
        Self { header, last_height: None }
    }

    /// Reads the next map, or returns `None` at the end of the input. The reader never waits for input beyond the map's
    /// last row, so a map that is typed or piped in can be solved at once.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Board>, ReadError> {
        if !advance_past_comments(lines)? {
            return Ok(None);
        }
        self.refuse_more_rows(lines)?;
        let mut header = std::mem::take(&mut self.header);
        let [height, width] = loop {
            match header.read(lines.text()).map_err(|cause| lines.error(cause))? {
                Some(size) => break size,
                None => require_past_comments(lines, "the line `map`")?,
            }
        };
        let mut rows = Rows::sized(lines, height, width)?;
        for row in 1..=height {
            require_past_comments(lines, format_args!("row {row} of {height}"))?;
            rows.push(lines, lines.text(), &ALPHABET)?;
        }
        let board = rows.finish(lines)?.board;
        self.last_height = Some(height);
        while lines.has_text_waiting() && lines.advance_to_text()? {
            if !is_comment(lines.text()) {
                self.refuse_more_rows(lines)?;
                lines.hold();
                break;
            }
        }
        Ok(Some(board))
    }

    fn refuse_more_rows(&self, lines: &Lines) -> Result<(), ReadError> {
        match self.last_height.filter(|_| !opens_header(lines.text())) {
            Some(height) => Err(lines.error(format!("the map has more rows than its stated height of {height}"))),
            None => Ok(()),
        }
    }
}

pub fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    writeln!(out, "type octile\nheight {}\nwidth {}\nmap", board.rows(), board.cols())?;
    write_rows(out, board.rows(), board.cols(), |square| if board.is_open(square) { "." } else { "@" })
}
