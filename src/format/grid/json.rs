//! A grid as a JSON array of rows, each an array of marks or a string of them.

use serde_json::value::RawValue;

use super::guesses::Guesses;
use super::sketch::{BOTH_KINDS, MOST_TEXT, add_row, bare_spaces};
use super::{Legend, cells};
use crate::board::Board;
use crate::format::rows::{Rows, Symbol};
use crate::text::{Lines, ReadError, Remedy, quoted};

/// Whether a line opens an array of rows, and not a remark in brackets.
pub fn looks_like(line: &str) -> bool {
    let inside = line.strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['[', '"']))
}

/// The text from the current line to the one that closes its array.
fn gather(lines: &mut Lines) -> Result<String, ReadError> {
    let (mut text, mut depth, mut in_string, mut escaped) = (String::new(), 0i64, false, false);
    loop {
        for &byte in lines.bytes() {
            match byte {
                b'"' if !escaped => in_string = !in_string,
                b'[' if !in_string => depth += 1,
                b']' if !in_string => depth -= 1,
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
        }
        text.extend([lines.untrimmed(), "\n"]);
        if depth <= 0 || in_string {
            return Ok(text);
        } else if text.len() > MOST_TEXT {
            return Err(lines.error("the array is longer than that of any board"));
        } else if !lines.advance()? {
            return Err(lines.cut_short("the `]` that closes the array"));
        }
    }
}

/// A value as a mark: a string without its quotes, `null` as an empty field, and others as written.
fn mark(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        text if text.starts_with('"') => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        text => text.into(),
    }
}

/// The board of the array that opens on the current line.
pub fn read(lines: &mut Lines, legend: &Legend) -> Result<Board, ReadError> {
    let first_line = lines.number();
    let text = gather(lines)?;
    let array: Vec<&RawValue> = serde_json::from_str(&text).map_err(|error| {
        let cause = error.to_string().replace(&format!("line {} ", error.line()), "");
        lines.error_at(first_line + error.line().saturating_sub(1) as u64, format!("the array is not JSON: {cause}"))
    })?;
    let (mut rows, mut line, mut seen) = (Rows::default(), first_line, 0);
    let (mut marks_open, mut has_empty) = (false, false);
    for row in array {
        let offset = row.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut seen, offset)..offset].matches('\n').count() as u64;
        if let Ok(values) = serde_json::from_str::<Vec<&RawValue>>(row.get()) {
            let marks: Vec<String> = values.into_iter().map(mark).collect();
            let mut cells = marks.iter().map(|mark| cells::field(mark, legend));
            marks_open |= cells.clone().any(|cell| cell == Ok(Symbol::Open));
            has_empty |= cells.clone().any(|cell| cell == Err(""));
            if marks_open && has_empty {
                return Err(lines.error_at(line, BOTH_KINDS));
            }
            add_row(&mut rows, &mut cells, Some(Symbol::Open), legend, lines, line)?;
            continue;
        }
        let marks = mark(row);
        if !row.get().starts_with('"') || legend.symbol(&marks).is_some() {
            let cause = format!("expected an array of rows, but {} is no row", quoted(row.get()));
            return Err(lines.error_at(line, cause).with_remedy(Remedy::NameMarks));
        }
        if legend.space().is_none()
            && marks.contains(' ')
            && !marks.split(' ').all(|mark| legend.symbol(mark).is_some())
        {
            return Err(bare_spaces(lines, line));
        }
        add_row(&mut rows, &mut cells::packed(&marks, legend), None, legend, lines, line)?;
    }
    let mut guesses = Guesses::default();
    guesses.note(&text, legend);
    guesses.confirm(rows, lines)
}
