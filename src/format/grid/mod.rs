//! Reads and writes text grids. A grid consists of rows of *marks*, such as `.` and `#`, with one mark per square. A
//! *legend* says what each mark means. A *size line*, `ROWS COLS`, may come before the rows. If the input could be read
//! in more than one way, the reader reports an error.

mod above;
mod array;
mod cells;
mod gap;
mod guesses;
mod legend;
mod python;
mod sketch;

use std::collections::VecDeque;
use std::io::{self, Write};

pub use above::{Above, is_preamble};
pub use legend::Legend;

use super::marks::Marks;
use super::numbers::{Numbers, is_like_a_matrix};
use super::rows::{Rows, SWAP_THE_SIZE, Symbol, write_rows};
use super::title::{self, advance_past_comments};
use super::{Caveat, Entry};
use crate::board::Board;
use crate::text::{Lines, ReadError, Remedy, counted};
use above::Title;
use sketch::{Sketch, Waiting};

const ADD_A_SIZE: &str = "put a line `ROWS COLS` above each board";

/// Whether a grid could begin with this line. A grid begins with a JSON array, a size line or a row.
pub fn looks_like(line: &str, legend: &Legend) -> bool {
    opens_array(line, legend) || size(line).is_some() || cells::is_row(line, legend)
}

fn opens_array(line: &str, legend: &Legend) -> bool {
    (line.starts_with('[') || array::looks_like(line))
        && !line.starts_with(|first| "[{".contains(first) && legend.has_character(first))
}

/// The number of squares on a line, or `None` if the line is not a row.
pub fn row_width(line: &str, legend: &Legend) -> Option<usize> {
    cells::is_row(line, legend).then(|| cells::cells(line, legend).count())
}

/// Reads `ROWS COLS` or `ROWSxCOLS`.
pub fn size(line: &str) -> Option<[u32; 2]> {
    if !line.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '"' | '(' | ',')) {
        return None;
    }
    let number = |text: &str| Some(Numbers::parse(text.as_bytes())?.exactly::<1>()?[0]);
    match line.split_once(['x', 'X', '×']) {
        Some((rows, cols)) => Some([number(rows)?, number(cols)?]),
        None => Numbers::parse(line.as_bytes())?.exactly(),
    }
}

/// Whether a line is a row of exactly two marks. If the legend uses digits as marks, a row such as `1 0` also looks
/// like a size line.
fn is_two_marks(line: &str, legend: &Legend) -> bool {
    cells::is_row(line, legend) && cells::cells(line, legend).flatten().count() == 2
}

/// Parses a size line, but returns `None` if the line could also be a row of marks.
fn size_alone(line: &str, legend: &Legend) -> Option<[u32; 2]> {
    size(line).filter(|_| !is_two_marks(line, legend))
}

fn single_number(line: &str) -> Option<u32> {
    Some(Numbers::parse(line.trim_ascii().as_bytes())?.exactly::<1>()?[0]).filter(|_| !line.starts_with('['))
}

/// Reads a size that is split over the current line and the next, with one number on each line.
///
/// A file of mazes also begins with two lines of one number each. To tell a grid from such a file, this function checks
/// two more conditions:
///
/// 1. The two numbers match the height and width of the grid below them, in either order.
/// 2. After the grid, the input ends or has another line with a single number. (In a file of mazes, the next line would
///    give the maze's start and exit.)
pub fn size_on_two_lines(lines: &mut Lines, legend: &Legend) -> Result<Option<[u32; 2]>, ReadError> {
    let (Some(first), own_width) = (single_number(lines.text()), row_width(lines.text(), legend)) else {
        return Ok(None);
    };
    let Some(second) = lines.peek(0)?.and_then(single_number) else { return Ok(None) };
    let top = 1 + usize::from(lines.peek(1)?.is_some_and(|line| line.trim_ascii().is_empty()));
    let width = lines.peek(top)?.and_then(|row| row_width(row, legend)).filter(|&width| Some(width) != own_width);
    let height = match width {
        _ if first.min(second) < 2 || Board::checked_area(first, second).is_err() => return Ok(None),
        Some(width) if width == second as usize => first as usize,
        Some(width) if width == first as usize => second as usize,
        _ => return Ok(None),
    };
    for skipped in top..top + height {
        let is_row =
            |row: &str| row_width(row, legend).is_some_and(|own| Some(own) == width || legend.space().is_some());
        if !lines.peek(skipped)?.is_some_and(is_row) {
            return Ok(None);
        }
    }
    let after = lines.peek_from(top + height, 1, |line| !is_preamble(line, legend))?;
    let begins_board = |line: &String| single_number(line).is_some() && row_width(line, legend) != width;
    Ok(after.iter().all(begins_board).then_some([first, second]))
}

/// Reads the grids of one input.
pub struct GridReader {
    legend: Legend,
    /// The titles, comments and empty lines that were skipped since the last grid.
    above: Above,
    /// Whether the previous grid had a size line, and whether it wrote open squares with a visible mark such as `.`.
    last: Option<(bool, bool)>,
    /// A JSON array may hold several boards. These are the boards that have been parsed but not yet returned.
    waiting: VecDeque<Result<Entry, ReadError>>,
}

impl GridReader {
    pub fn new(legend: Legend, above: Above) -> Self {
        Self { legend, above, last: None, waiting: VecDeque::new() }
    }

    /// The next board, or `None` after the last.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
        if let Some(entry) = self.waiting.pop_front() {
            return entry.map(Some);
        }
        self.read_board(lines).map_err(|error| {
            let has_digits = ('0'..='9').any(|digit| self.legend.has_character(digit));
            let remedy = if size(lines.text()).is_some() { Remedy::NameDigitsOrSquares } else { Remedy::NameDigits };
            if !has_digits && is_like_a_matrix(lines.text()) { error.with_remedy(remedy) } else { error }
        })
    }

    fn read_board(&mut self, lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
        let (legend, mut above) = (&self.legend, std::mem::take(&mut self.above));
        let (was_sized, marked_open) = self.last.unwrap_or_default();
        if !above.advance_to_data(lines, legend, |line| is_preamble(line, legend))? {
            if marked_open || !above.is_a_board() {
                return above.require_only_comments(lines).map(|()| None);
            }
            above.require_no_doubt(lines)?;
            let entry = Sketch::new(legend, Rows::default(), above.take_unmarked()).finish(lines)?;
            return Ok(Some(Entry { caveat: Some(Caveat::Margin), ..entry }));
        }
        if opens_array(lines.text(), legend) {
            self.last = Some((false, true));
            self.waiting = array::read(lines, legend)?;
            return self.waiting.pop_front().transpose();
        }
        let (first_line, mut stated) = (lines.number(), size_alone(lines.text(), legend));
        if let Some(size) = size_on_two_lines(lines, legend)? {
            stated = Some(size);
            lines.advance()?;
        }
        if self.last.is_some() && (if was_sized { size(lines.text()) } else { stated }) == Some([0, 0]) {
            if advance_past_comments(lines)? {
                let cause = format!("the zeroes on line {first_line} end the input, but more follows");
                return Err(lines.error(cause).with_remedy(Remedy::JoinFiles));
            }
            return Ok(None);
        }
        let mut sketch = match stated {
            Some([height, width]) => {
                Sketch::new(legend, Rows::sized(lines, height, width)?.folding(), Waiting::default())
            }
            None => {
                lines.hold();
                Sketch::new(legend, Rows::default(), above.take_unmarked())
            }
        };
        let height = stated.map(|[height, _]| height as usize);
        let ends_at_gap = self.read_rows(lines, &mut sketch, height)?;
        sketch.refuse_bare_spaces(lines)?;
        match height {
            Some(height) if height != sketch.height() => {
                let (promised, found) = (counted(height, "row"), sketch.height());
                let hint = if found == sketch.width() && legend.space().is_some() { SWAP_THE_SIZE } else { "" };
                let cause = format!("line {first_line} promises {promised}, but the grid has {found}{hint}");
                return Err(lines.error(cause));
            }
            Some(_) => {}
            None => {
                above.require_no_row(lines, &sketch)?;
                gap::check_above(lines, &above, &sketch)?;
                if ends_at_gap {
                    gap::check_below(lines, &mut self.above, &sketch, legend)?;
                }
            }
        }
        self.last = Some((stated.is_some(), sketch.marks_open()));
        sketch.drop_stray_spaces();
        let caveat = match stated {
            None if sketch.height() == 1 && sketch.width() >= 4 => Some(Caveat::OneLine),
            None if sketch.has_empty_side() => Some(Caveat::Margin),
            _ => None,
        };
        Ok(Some(Entry { caveat, ..sketch.finish(lines)? }))
    }

    /// Reads rows into `sketch` until the grid ends. If a size line or a Markdown code fence ends the grid, that line
    /// is left unread, because it may belong to the next grid.
    ///
    /// Returns true if a blank line comes directly after the last row. If the grid has no size line, the caller must
    /// check whether that blank line is in fact a row of the grid.
    fn read_rows(&self, lines: &mut Lines, sketch: &mut Sketch, height: Option<usize>) -> Result<bool, ReadError> {
        let (legend, mut comment) = (&self.legend, None);
        while lines.advance()? {
            let is_full = height.is_some_and(|height| sketch.height() >= height);
            if comment.is_none() && !is_full && sketch.push_if_plain(lines)? {
                continue;
            }
            let (text, is_short) = (lines.text(), height.is_some() && !is_full);
            match kind_of_line(lines, sketch, legend) {
                Line::Gap if is_short && legend.space().is_some() => {}
                Line::Gap | Line::Fence if is_short && sketch.height() == 0 => continue,
                Line::Gap => return sketch.refuse_row_of_spaces(lines).map(|()| comment.is_none()),
                Line::Unmarked if is_full => break,
                Line::Fence => {
                    lines.hold();
                    break;
                }
                Line::Comment => {
                    comment = height.is_none().then_some(lines.number());
                    continue;
                }
                Line::Row | Line::Unmarked => {}
            }
            if is_full && single_number(text).is_some() && row_width(text, legend) != Some(sketch.width()) {
                lines.hold();
                break;
            }
            if let Some(next) = size(text).filter(|_| sketch.height() > 0) {
                let is_row = cells::is_row(text, legend) && cells::cells(text, legend).count() == sketch.width();
                if is_full && (!is_row || next == [0, 0])
                    || !is_row && (next == [0, 0] || comment.is_some() || is_short)
                {
                    lines.hold();
                    break;
                }
            }
            if let Some(line) = comment {
                let cause = "it is unclear whether this comment separates two boards: add a blank line, or";
                return Err(lines.error_at(line, format!("{cause} {ADD_A_SIZE}")));
            }
            if Numbers::parse(lines.bytes()).is_some_and(|numbers| numbers.count > 1)
                && !('0'..='9').any(|digit| legend.has_character(digit))
            {
                let cause = "expected a row but found numbers, so this could be a grid or a contest file";
                return Err(lines.error(cause).with_remedy(Remedy::ReadAsContest));
            }
            sketch.push(lines)?;
        }
        Ok(false)
    }
}

/// The kinds of line that can occur among the rows of a grid.
enum Line {
    /// A blank line.
    Gap,
    /// A Markdown code fence.
    Fence,
    Comment,
    /// A line that looks empty but is a row. This can happen if the grid writes squares as spaces or as empty CSV
    /// fields.
    Unmarked,
    Row,
}

/// Classifies the current line, given the rows that have been read into `sketch` so far.
fn kind_of_line(lines: &Lines, sketch: &Sketch, legend: &Legend) -> Line {
    let text = lines.text();
    if lines.untrimmed().is_empty() {
        Line::Gap
    } else if cells::is_unmarked_row(lines.untrimmed(), legend) {
        if sketch.takes_unmarked(lines.untrimmed()) { Line::Unmarked } else { Line::Gap }
    } else if text.is_empty() {
        Line::Gap
    } else if !title::is_comment(text) || cells::is_row(text, legend) {
        Line::Row
    } else if title::is_fence(text) {
        Line::Fence
    } else if Title::new(lines, legend).could_be_row_among(sketch) {
        Line::Row
    } else {
        Line::Comment
    }
}

/// Reads the `side` × `side` grid of a maze from the next lines, skipping any blank lines and comments.
pub fn read_square(lines: &mut Lines, side: u32, legend: &Legend) -> Result<Board, ReadError> {
    let mut sketch = Sketch::new(legend, Rows::sized(lines, side, side)?, Waiting::default());
    while sketch.height() < side as usize {
        if !lines.advance()? {
            return Err(lines.cut_short(format_args!("row {} of {side}", sketch.height() + 1)));
        }
        let is_row = !sketch.push_if_plain(lines)?
            && match kind_of_line(lines, &sketch, legend) {
                Line::Row => true,
                Line::Unmarked => {
                    legend.space().is_some() || cells::cells(lines.untrimmed(), legend).count() == side as usize
                }
                Line::Gap => legend.space().is_some(),
                Line::Fence | Line::Comment => false,
            };
        if is_row {
            sketch.push(lines)?;
        }
    }
    Ok(sketch.finish(lines)?.board)
}

pub fn write(out: &mut dyn Write, board: &Board, marks: &Marks) -> io::Result<()> {
    if board.rows() == 1 {
        writeln!(out, "1 {}", board.cols())?;
    }
    let start = if marks.ends.is_empty() && marks.starts.len() == 1 { "+" } else { "S" };
    write_rows(out, board.rows(), board.cols(), |square| match marks.symbol(board, square) {
        Symbol::Open => ".",
        Symbol::Blocked => "#",
        Symbol::Start => start,
        Symbol::End => "E",
    })
}
