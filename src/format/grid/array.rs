//! Reads grids written as arrays. A grid is a JSON5 array of rows, and the input is one grid or an array of grids.
//! A *mark* is a value that stands for one square, such as `"#"` or `0`. A row is either an array of marks or a string
//! of marks. The output of Python and NumPy is first rewritten as JSON5.

use std::collections::VecDeque;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::cells::{self, Cell};
use super::guesses::Guesses;
use super::sketch::{BARE_SPACES, BOTH_KINDS, MOST_TEXT, unknown};
use super::{Legend, python};
use crate::format::Entry;
use crate::format::rows::{Rows, Symbol};
use crate::format::title::is_comment;
use crate::text::{Lines, ReadError, Refusal, Remedy, quoted};

const OBJECT: &str = "an object is not accepted, because keys such as `start` would be ignored: give \
                      only the array of rows, in square brackets, and mark any start or end in it";
const ABRIDGED: &str = "the `...` stands for rows or columns that NumPy has left out: print the array after \
                        `np.set_printoptions(threshold=sys.maxsize)`, or save it with `np.savetxt`";
const LINE_ENDS: [char; 2] = ['\n', '\r'];
const NO_ROWS: &str = "expected an array of rows, or an array of such arrays";

/// Strips prefixes such as `const board =` and `array(` from `line`.
fn value_of(line: &str) -> &str {
    let is_declared = |name: &str| {
        name.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
            && name.chars().all(|character| character.is_alphanumeric() || " \t_$.,:;&<>[]".contains(character))
    };
    let value = line.split_once('=').filter(|(name, _)| is_declared(name));
    python::without_call(value.map_or(line, |(_, value)| value.trim_ascii_start()))
}

/// Whether a line begins an array of rows or a JSON object. The answer is no for ordinary text in brackets, such as
/// `[draft]`.
pub fn looks_like(line: &str) -> bool {
    let value = value_of(line);
    value.strip_prefix(['[', '{']).map(str::trim_start).is_some_and(|inside| {
        inside.is_empty()
            || inside.starts_with(['[', '{', '"', '\'', '/'])
            || value.starts_with('{') && inside.contains(':')
    })
}

/// Collects the text of the array that opens on the current line, up to its closing bracket.
fn gather(lines: &mut Lines) -> Result<String, ReadError> {
    if value_of(lines.text()).starts_with('{') {
        return Err(lines.error(OBJECT));
    }
    let (mut text, mut depth, mut in_comment) = (String::new(), 0, false);
    loop {
        let line = if text.is_empty() { value_of(lines.text()) } else { lines.untrimmed() };
        let (mut rest, mut quote) = (line.as_bytes(), None);
        while !rest.is_empty() && (depth > 0 || text.is_empty() && rest.len() == line.len()) {
            let mut length = 1;
            match (rest, quote) {
                ([b'*', b'/', ..], _) if in_comment => (in_comment, length) = (false, 2),
                _ if in_comment => {}
                ([b'\\', _, ..], Some(_)) => length = 2,
                ([byte, ..], Some(open)) => quote = (*byte != open).then_some(open),
                ([byte @ (b'"' | b'\''), ..], _) => quote = Some(*byte),
                ([b'/', b'/', ..], _) => length = rest.len(),
                ([b'/', b'*', ..], _) => (in_comment, length) = (true, 2),
                ([b'[', ..], _) => depth += 1,
                ([b']', ..], _) => depth -= 1,
                _ => {}
            }
            rest = &rest[length..];
        }
        let (line, after) = line.split_at(line.len() - rest.len());
        let after = python::without_end_of_call(after).trim_start_matches([' ', '\t', ';']);
        if !after.is_empty() && !after.starts_with("/*") && !is_comment(after) {
            return Err(lines.error(format!("{} follows the array", quoted(after))));
        }
        text.extend([line, "\n"]);
        if depth == 0 || quote.is_some() {
            return Ok(text);
        } else if text.len() > MOST_TEXT {
            return Err(lines.error("the array is too long for any board"));
        } else if !lines.advance()? {
            return Err(lines.cut_short("the `]` that closes the array"));
        }
    }
}

/// What a JSON value turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Mark,
    Row,
    Board,
    Boards,
}

/// The board that is being read.
#[derive(Default)]
struct Draft {
    rows: Rows,
    guesses: Guesses,
    /// Whether the board has an explicit mark for an open square, such as `"."`. An empty value (`""` or `null`) also
    /// means an open square, but a board that mixes the two notations is refused.
    marks_open: bool,
    has_empty: bool,
}

/// Builds boards during parsing rather than afterwards, so that an error can name the line of the faulty value.
struct Builder<'a> {
    legend: &'a Legend,
    draft: Draft,
    /// The current nesting depth of arrays.
    depth: u8,
    boards: VecDeque<Result<Entry, ReadError>>,
    /// The reason why the builder stopped the parser, if it did.
    fault: Option<Refusal>,
}

impl Builder<'_> {
    fn refuse<E: de::Error>(&mut self, cause: impl Into<String>, remedy: Option<Remedy>) -> E {
        self.fault = Some((cause.into(), remedy));
        E::custom("")
    }

    fn add<E: de::Error>(&mut self, cell: Cell) -> Result<Shape, E> {
        self.draft.marks_open |= cell == Ok(Symbol::Open);
        self.draft.has_empty |= cell == Err("");
        match cell {
            _ if self.draft.marks_open && self.draft.has_empty => return Err(self.refuse(BOTH_KINDS, None)),
            Ok(symbol) => self.draft.rows.add(symbol),
            Err("") => self.draft.rows.add(Symbol::Open),
            Err(text) => {
                return Err(self.refuse(unknown(&self.draft.rows, text, self.legend), Some(Remedy::NameMarks)));
            }
        }
        Ok(Shape::Mark)
    }

    fn add_number<E: de::Error>(&mut self, number: f64) -> Result<Shape, E> {
        match self.legend.of_number(number) {
            Some(symbol) => self.add(Ok(symbol)),
            None => self.add(Err(&number.to_string())),
        }
    }

    fn add_row<E: de::Error>(&mut self, text: &str) -> Result<Shape, E> {
        let legend = self.legend;
        if legend.space().is_none() && text.contains(' ') && !text.split(' ').all(|mark| legend.symbol(mark).is_some())
        {
            return Err(self.refuse(BARE_SPACES, Some(Remedy::NameSpace)));
        }
        cells::packed(text, legend).try_for_each(|cell| self.add::<E>(cell).map(drop))?;
        self.end_row()
    }

    /// Adds `text` as a whole board if it has several lines, or as a row if it has one line. The caller must trim any
    /// leading and trailing line breaks.
    fn add_lines<E: de::Error>(&mut self, text: &str) -> Result<Shape, E> {
        let (is_board, rows) = (text.contains(LINE_ENDS), &self.draft.rows);
        if rows.is_within_row() || is_board && (self.depth > 1 || rows.height() > 0) {
            return Err(self.refuse("a string with a line break is a whole board, not part of a larger board", None));
        }
        text.replace("\r\n", "\n").split(LINE_ENDS).try_for_each(|row| self.add_row::<E>(row).map(drop))?;
        if is_board { self.end_board() } else { Ok(Shape::Row) }
    }

    fn end_row<E: de::Error>(&mut self) -> Result<Shape, E> {
        self.draft.rows.end_row().map(|()| Shape::Row).map_err(|cause| self.refuse(cause, None))
    }

    fn end_board<E: de::Error>(&mut self) -> Result<Shape, E> {
        let Draft { rows, guesses, .. } = std::mem::take(&mut self.draft);
        let entry = guesses.confirm(rows).map_err(|(cause, remedy)| self.refuse(cause, remedy))?;
        self.boards.push_back(Ok(entry));
        Ok(Shape::Board)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Shape, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a mark or an array")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Shape, E> {
        self.add(cells::field("", self.legend))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Shape, E> {
        let [in_json, in_python] = if value { ["true", "True"] } else { ["false", "False"] };
        self.add(self.legend.symbol(in_json).or(self.legend.symbol(in_python)).ok_or(in_json))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Shape, E> {
        self.add_number(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Shape, E> {
        self.add_number(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Shape, E> {
        self.add_number(number)
    }

    /// A string is read as one square if it is a mark, or if the current row already has a square. Any other string is
    /// read as a row, or as a whole board if it has several lines.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        let (legend, cell) = (self.legend, cells::field(text, self.legend));
        self.draft.guesses.note(text, legend);
        if text.contains(LINE_ENDS) {
            return self.add_lines(text.trim_matches(LINE_ENDS));
        }
        let is_padded = text.len() > 1 && text.trim_ascii() != text && (self.depth == 1 || legend.space().is_some());
        let is_mark = cell.is_ok() || cell == Err("") || text.chars().nth(1).is_none();
        if self.draft.rows.is_within_row() || is_mark && !is_padded {
            return self.add(cell);
        }
        self.add_row(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        if self.depth == 3 || self.draft.rows.is_within_row() {
            return Err(self.refuse(NO_ROWS, None));
        }
        self.depth += 1;
        let mut shape = None;
        while let Some(next) = items.next_element_seed(&mut *self)? {
            if *shape.get_or_insert(next) != next {
                return Err(self.refuse(NO_ROWS, None));
            }
        }
        self.depth -= 1;
        match shape {
            Some(Shape::Mark) if self.depth > 0 => self.end_row(),
            Some(Shape::Row) if self.depth < 2 => self.end_board(),
            Some(Shape::Board) if self.depth == 0 => Ok(Shape::Boards),
            Some(Shape::Mark) => Err(self.refuse(NO_ROWS, Some(Remedy::NameMarks))),
            _ => Err(self.refuse(NO_ROWS, None)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<Shape, A::Error> {
        Err(self.refuse(OBJECT, None))
    }
}

/// Reads the boards of the array that opens on the current line. If a board is malformed, the result holds the earlier
/// boards, followed by the error.
pub fn read(lines: &mut Lines, legend: &Legend) -> Result<VecDeque<Result<Entry, ReadError>>, ReadError> {
    let first_line = lines.number();
    let text = python::as_json5(&gather(lines)?).map_err(|line| lines.error_at(first_line + line, ABRIDGED))?;
    let mut builder = Builder { legend, draft: Draft::default(), depth: 0, boards: VecDeque::new(), fault: None };
    if let Err(error) = builder.deserialize(&mut json5::Deserializer::from_str(&text)) {
        let line = error.position().map_or(lines.number(), |position| first_line + position.line as u64);
        let syntax = || error.code().map_or_else(|| "a value cannot be read".into(), |code| code.to_string());
        let fault = builder.fault.unwrap_or_else(|| (format!("the array is not JSON5: {}", syntax()), None));
        builder.boards.push_back(Err(lines.refusal(line, fault)));
    }
    Ok(builder.boards)
}
