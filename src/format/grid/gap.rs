//! Checks the blank lines above and below a text grid that has no *size line* (`ROWS COLS`). A blank line normally
//! separates two boards. But in some grids a space or an empty CSV field stands for a square, so a blank line could
//! also be a row. Such ambiguous input is refused.

use super::sketch::Sketch;
use super::{ADD_A_SIZE, Above, Legend, cells, is_preamble, size_alone};
use crate::text::{Lines, ReadError};

const DOUBLE_SPACED: &str = "the grid looks double-spaced, but a blank line ends a board: remove the blank \
                             lines, or, if each row is a separate board, put a line `1 COLS` above each row";

/// Fails if the blank line directly above a grid could be the grid's first row.
pub fn check_above(lines: &Lines, above: &Above, sketch: &Sketch) -> Result<(), ReadError> {
    above.blank_line().filter(|_| sketch.may_lack_row_beside(0)).map_or(Ok(()), |line| Err(lost_row(lines, line)))
}

/// Fails if the blank line below a grid could be part of the grid. The caller must ensure that this blank line is the
/// current line of `lines`. `sketch` holds the grid's rows. The check may have to read ahead to the next row or size
/// line. Any lines that it skips, such as the title of the next board, are recorded in `below`.
pub fn check_below(lines: &mut Lines, below: &mut Above, sketch: &Sketch, legend: &Legend) -> Result<(), ReadError> {
    let (gap, is_one_row) = (lines.number(), sketch.height() == 1);
    if sketch.separator().is_none() && legend.space().is_none() && !is_one_row {
        return Ok(());
    }
    let has_data = below.advance_to_data(lines, legend, |line| is_preamble(line, legend))?;
    if has_data {
        lines.hold();
    }
    let data = has_data.then(|| lines.untrimmed()).filter(|line| size_alone(line.trim_ascii(), legend).is_none());
    // `next` is the row after the blank line. It is `None` if a title, a comment or a size line shows that another
    // board begins there.
    let next = below.first_unmarked().filter(|_| !sketch.marks_open()).or(data);
    let next = next.filter(|_| !below.has_titles() && data.is_some() == has_data);
    let begins_a_row = |row| cells::cells(row, legend).find(|cell| *cell != Err("")).is_some_and(|cell| cell.is_ok());
    if next.is_some_and(|row| sketch.could_go_on_with(row)) {
        let cause = "this empty row could separate two boards or lie within one: if you mean one board, remove the row \
                     or fill in its squares; if you mean two,";
        Err(lines.error_at(gap, format!("{cause} {ADD_A_SIZE}")))
    } else if is_one_row && next.is_some_and(begins_a_row) {
        Err(lines.error_at(gap, DOUBLE_SPACED))
    } else if sketch.may_lack_row_beside(sketch.height().saturating_sub(1)) {
        Err(lost_row(lines, gap))
    } else {
        Ok(())
    }
}

fn lost_row(lines: &Lines, line: u64) -> ReadError {
    lines.error_at(line, format!("this blank line could be a trimmed row of spaces: remove it, or {ADD_A_SIZE}"))
}
