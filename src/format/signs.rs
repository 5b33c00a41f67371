//! Recognises the format of an input from its first line of data. An input may also begin with a line that says how
//! many boards or mazes follow, and this module recognises that line too.

use super::grid::{self, Legend};
use super::numbers::Numbers;
use super::{Format, drawn, map, pzprv3, squares, title, url};
use crate::text::{Lines, ReadError};

/// A format, and a test of whether a line could be the first line of an input in that format.
type Sign = (Format, fn(&str, &Legend) -> bool);

/// The tests that identify a format for certain. A line that passes one of these tests is never taken for a title.
const SURE: [Sign; 5] = [
    (Format::Pzprv3, |line, _| pzprv3::looks_like(line)),
    (Format::Url, |line, _| url::looks_like(line)),
    (Format::Map, |line, _| map::looks_like(line)),
    (Format::Drawn, |line, _| drawn::looks_like(line)),
    (Format::Squares, |line, _| squares::looks_like(line)),
];

/// The less certain tests, in the order in which they are tried. The last test accepts even a malformed row of a grid,
/// so that the grid reader can report what is wrong with the row.
const OTHERS: [Sign; 3] = [
    (Format::Grid, grid::looks_like),
    (Format::Contest, |line, _| is_numbers(line)),
    (Format::Grid, |line, _| line.contains(title::is_row_character)),
];

/// The format of an input whose first line of data is `line`.
pub fn format_of(line: &str, legend: &Legend) -> Option<Format> {
    SURE.iter().chain(&OTHERS).find(|(_, has_sign)| has_sign(line, legend)).map(|&(format, _)| format)
}

/// Whether a line is a title or a comment. The format of the input need not be known yet.
pub fn is_preamble(line: &str, legend: &Legend) -> bool {
    (title::is_comment(line) || !SURE.iter().any(|(_, has_sign)| has_sign(line, legend)))
        && grid::is_preamble(line, legend)
}

fn is_numbers(line: &str) -> bool {
    line.trim_start_matches(['-', '"', '(']).starts_with(|c: char| c.is_ascii_digit())
        || line.split_whitespace().filter(|word| word.parse::<u32>().is_ok()).count() > 2
}

/// An input may begin with a line that holds a single number. This type says what that number counts.
#[derive(Clone, Copy)]
pub enum Count {
    /// The number of mazes. This meaning is chosen if the next line also holds a single number. That second number is
    /// the size of the first maze.
    Mazes(u32),
    Boards(u32),
}

/// Reads the current line as a count of boards or mazes, or returns `None` if it is not a count.
///
/// The `legend` says which characters stand for squares. If those characters include digits, a line such as `10` could
/// be either a count or a row of a grid. Such a line is read as a count only if the next line states a size, such as
/// `4 6`, and the line after that is a row of the stated width.
pub fn count(lines: &mut Lines, legend: &Legend) -> Result<Option<Count>, ReadError> {
    let numbers = |line: &str| Numbers::parse(line.as_bytes()).filter(|_| !line.starts_with('['));
    let Some([count]) = numbers(lines.text()).and_then(Numbers::exactly) else { return Ok(None) };
    if grid::size_on_two_lines(lines, legend)?.is_some() {
        return Ok(None);
    }
    let is_data = |line: &str| numbers(line).map_or_else(|| !title::is_comment(line), |numbers| numbers.count > 0);
    let width = grid::row_width(lines.text(), legend);
    let below = lines.peek_at(if width.is_some() { 3 } else { 1 }, is_data)?;
    let numbers_below = |index: usize| below.get(index).and_then(|line| numbers(line));
    let side = numbers_below(0).and_then(Numbers::exactly).map(|[side]| side);
    if width.is_some() {
        let width_below = |index: usize| below.get(index).and_then(|row| grid::row_width(row, legend));
        let are_all_rows = [width_below(0), width_below(1)] == [width; 2];
        let is_the_width = |size| !are_all_rows && width_below(1) == Some(size as usize);
        let has_size = match side {
            Some(1) => numbers_below(2).is_some_and(|ends| ends.count == 4),
            Some(side) => is_the_width(side),
            None => below.first().and_then(|line| grid::size(line)).is_some_and(|[_, cols]| is_the_width(cols)),
        };
        if !has_size {
            return Ok(None);
        }
    }
    Ok(Some(if side.is_some() || below.is_empty() { Count::Mazes(count) } else { Count::Boards(count) }))
}
