//! Reads and writes mazes in the format of programming contests. The first line gives the number of mazes, which are
//! called *cases*. Each case consists of its size N, then N rows of N squares, then a line with the start square and
//! the exit square. Each of these two squares is written as a row and then a column, counted from 1. Note that a
//! [`Square`] has the column first, counted from 0.

use std::io::{self, Write};

use super::grid::{self, Legend};
use super::numbers::{Numbers, is_like_a_matrix};
use super::rows::write_rows;
use super::title::is_comment;
use crate::board::{Board, Square};
use crate::maze::{Maze, MazeError, MazePlan};
use crate::text::{Lines, ReadError, Remedy, counted};

/// Reads the mazes of one input, one at a time.
pub struct MazeReader<'a> {
    lines: Lines<'a>,
    legend: Box<Legend>,
    promised: u32,
    read: u32,
}

impl<'a> MazeReader<'a> {
    /// Makes a reader that continues from the current position of `lines`. The caller must already have read the number
    /// of cases from the current line. `promised` is that number.
    pub(super) fn new(lines: Lines<'a>, promised: u32, legend: Legend) -> Self {
        Self { lines, legend: Box::new(legend.without_ends()), promised, read: 0 }
    }

    pub(super) fn place(&self) -> String {
        self.lines.place()
    }

    /// The next maze, or `None` after the last.
    pub(super) fn read(&mut self) -> Result<Option<MazePlan>, ReadError> {
        self.read_maze().map_err(|error| {
            let may_be_grid = self.read <= 1 && is_like_a_matrix(self.lines.text());
            let is_one_word = !self.lines.text().contains([' ', '\t', ',']);
            if may_be_grid && is_one_word { error.with_remedy(Remedy::NameDigits) } else { error }
        })
    }

    /// The error to report if the caller expected boards, but the input holds mazes.
    pub(super) fn not_boards(&self) -> ReadError {
        self.lines.error("the first two lines hold one number each, as in a maze file").with_remedy(Remedy::ReadAsMazes)
    }

    fn read_maze(&mut self) -> Result<Option<MazePlan>, ReadError> {
        let lines = &mut self.lines;
        if self.read == self.promised {
            if advance_to_numbers(lines)? {
                let promised = counted(self.read as usize, "case");
                let advice = "to join files, remove the case counts and put their sum on the first line";
                return Err(lines.error(format!("expected only {promised}, but more input follows: {advice}")));
            }
            return Ok(None);
        }
        self.read += 1;
        if !advance_to_numbers(lines)? {
            return Err(lines.cut_short(format_args!("case {} of {}", self.read, self.promised)));
        }
        let [size] = Numbers::expect(lines, "the size of a maze, one number")?;
        let floor = grid::read_square(lines, size, &self.legend)?;
        if !advance_to_numbers(lines)? {
            return Err(lines.cut_short("the start and the exit"));
        }
        let numbers = Numbers::expect(lines, "the start and the exit, `sx sy ex ey`")?;
        let [start, exit] = locate(&floor, numbers).map_err(|cause| lines.error(cause))?;
        let [sx, sy, ex, ey] = numbers;
        let given = |error| format!("{error} (start: row {sx}, column {sy}; exit: row {ex}, column {ey})");
        MazeError::of_squares(&floor, start, &[exit]).map_err(|error| lines.error(given(error)))?;
        Ok(Some(MazePlan { floor, starts: vec![start], exits: vec![exit], doors: Vec::new() }))
    }
}

/// Advances to the next line that should hold numbers. Skips comments and empty spreadsheet rows, such as `,,,`.
/// Returns false at the end of the input.
fn advance_to_numbers(lines: &mut Lines) -> Result<bool, ReadError> {
    while lines.advance()? {
        if Numbers::parse(lines.bytes()).map_or_else(|| !is_comment(lines.text()), |numbers| numbers.count > 0) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Finds the start square and the exit square on `floor`. `numbers` holds the row and column of the start, and then the
/// row and column of the exit, all counted from 1.
fn locate(floor: &Board, numbers: [u32; 4]) -> Result<[Square; 2], String> {
    let size = floor.rows();
    let from_zero = numbers.iter().all(|&number| number < size);
    let square = |what: &str, row: u32, column: u32| {
        let square = Square::new(column.wrapping_sub(1), row.wrapping_sub(1));
        let hint = if from_zero { "; rows and columns count from 1, not from 0" } else { "" };
        let off = || format!("the {what}, row {row} and column {column}, is off the {size}x{size} maze{hint}");
        floor.contains(square).then_some(square).ok_or_else(off)
    };
    Ok([square("start", numbers[0], numbers[1])?, square("exit", numbers[2], numbers[3])?])
}

/// Writes one case. The caller must write the number of cases before the first case.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn write_maze(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    let (floor, [start, exit]) = (maze.floor(), [maze.start(), maze.exits()[0]]);
    writeln!(out, "{}", floor.rows())?;
    write_rows(out, floor.rows(), floor.cols(), |square| if floor.is_open(square) { "." } else { "#" })?;
    writeln!(out, "{} {} {} {}", start.y + 1, start.x + 1, exit.y + 1, exit.x + 1)
}
