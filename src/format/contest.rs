//! The contest format for boards: a header `Nrows Ncols Nblocks StartX StartY`, then a line `X Y` for each block
//! (blocked square). The *closing line*, a header of five zeroes, ends the input.

use std::io::{self, Write};

use super::numbers::{Numbers, is_like_a_matrix, plain_pair, why_not_numbers};
use super::title::{advance_past_comments, is_comment};
use crate::board::{Board, Square};
use crate::text::{Lines, ReadError, Remedy, counted};

const HEADER: &str = "a header of five numbers, `Nrows Ncols Nblocks StartX StartY`";

/// The line that ends contest input.
pub const CLOSING_LINE: &str = "0 0 0 0 0\n";

/// Reads the boards of one contest input.
///
/// The reader also watches for signs that the input is really a *matrix*: a board written with one digit per square.
/// The two formats can be confused, because a row of five digits looks like a contest header.
#[derive(Default)]
pub struct ContestReader {
    /// How many consecutive lines, from the start of the input, could be rows of a matrix with five columns.
    digit_rows: usize,
    /// The line number of the last line counted in `digit_rows`.
    latest_line: u64,
    /// How often each digit occurs in the lines counted in `digit_rows`.
    digits: [usize; 10],
    /// Whether the input is known not to be a matrix.
    is_no_matrix: bool,
}

impl ContestReader {
    /// The next board, or `None` after the last.
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Board>, ReadError> {
        self.read_board(lines).map_err(|error| {
            let is_no_block = Numbers::parse(lines.bytes()).is_none_or(|numbers| numbers.count != 2);
            let may_be_matrix = !self.is_no_matrix && is_no_block && is_like_a_matrix(lines.text());
            if may_be_matrix { error.with_remedy(Remedy::NameDigits) } else { error }
        })
    }

    /// Whether the input so far could also be a matrix of zeroes and ones. Such a matrix may also have a single 2 for
    /// the start of a tour, and a single 3 for its end.
    pub fn resembles_a_matrix(&self) -> bool {
        let [_, _, twos, threes, higher @ ..] = self.digits;
        !self.is_no_matrix && self.digit_rows > 1 && twos <= 1 && threes <= 1 && higher == [0; 6]
    }

    /// Records whether a header could also be the next row of a matrix of digits.
    fn note(&mut self, lines: &Lines, header: [u32; 5]) {
        let follows = self.digit_rows == 0 || lines.number() == self.latest_line + 1;
        self.is_no_matrix = self.is_no_matrix || !follows || header.iter().any(|&number| number > 9);
        if !self.is_no_matrix {
            (self.digit_rows, self.latest_line) = (self.digit_rows + 1, lines.number());
            header.iter().for_each(|&digit| self.digits[digit as usize] += 1);
        }
    }

    fn read_board(&mut self, lines: &mut Lines) -> Result<Option<Board>, ReadError> {
        let Some(numbers) = next_numbers(lines)? else { return Ok(None) };
        if numbers.count == 2 {
            return Err(
                lines.error(format!("expected {HEADER}, but found a block; is the previous Nblocks too small?"))
            );
        }
        // Two files may have been concatenated. If the first file lacks a final newline, its closing line runs into the
        // next header. For example, `0 0 0 0 0` and `4 4 0 0 0` become `0 0 0 0 04 4 0 0 0`, which has nine numbers.
        if numbers.count == 9 && lines.text().starts_with(CLOSING_LINE.trim_end()) {
            return Err(self.more_follows(lines, lines.number()));
        }
        let header = numbers.exactly().map_or_else(|| Numbers::expect(lines, HEADER), Ok)?;
        self.note(lines, header);
        if header != [0; 5] {
            let board = read_body(lines, header)?;
            self.is_no_matrix |= header[2] > 0;
            return Ok(Some(board));
        }
        let closed_at = lines.number();
        while advance_past_comments(lines)? {
            match Numbers::parse(lines.bytes()) {
                Some(Numbers { count: 0, .. }) => {}
                Some(numbers) if numbers.exactly() == Some(header) => self.note(lines, header),
                _ => return Err(self.more_follows(lines, closed_at)),
            }
        }
        Ok(None)
    }

    /// The error for input after the closing line. The error suggests that two files were concatenated, unless all the
    /// input so far looks like a matrix.
    fn more_follows(&self, lines: &Lines, closed_at: u64) -> ReadError {
        let error = lines.error(format!("the zeroes on line {closed_at} end the input, but more follows"));
        let is_matrix = !self.is_no_matrix && self.digits[2..].iter().sum::<usize>() < 2;
        if is_matrix && is_like_a_matrix(lines.text()) { error } else { error.with_remedy(Remedy::JoinFiles) }
    }
}

/// The numbers of the next line that is neither blank nor a comment.
fn next_numbers(lines: &mut Lines) -> Result<Option<Numbers>, ReadError> {
    while lines.advance()? {
        if let Some(numbers) = numbers_unless_comment(lines)?.filter(|numbers| numbers.count > 0) {
            return Ok(Some(numbers));
        }
    }
    Ok(None)
}

#[inline]
fn numbers_unless_comment(lines: &Lines) -> Result<Option<Numbers>, ReadError> {
    match Numbers::parse(lines.bytes()) {
        None if !is_comment(lines.text()) => Err(lines.error(why_not_numbers(lines.text()))),
        numbers => Ok(numbers),
    }
}

fn read_body(lines: &mut Lines, [rows, cols, promised, x, y]: [u32; 5]) -> Result<Board, ReadError> {
    let (header_line, start) = (lines.number(), Square::new(x, y));
    let mut board = Board::new(rows, cols, []).map_err(|error| lines.error(error))?;
    let promise = || format!("Nblocks on line {header_line} promises {}", counted(promised as usize, "block"));
    let mut extent = Extent { low: start, high: start };
    // If a square is off the board, report it only after all the blocks are read. The message guesses whether X and Y
    // were swapped or counted from 1, and that guess depends on all the blocks.
    let mut stray = (!board.contains(start)).then_some((header_line, "the start", start));
    let mut fault = None;
    for seen in 0..promised {
        match read_block(lines, seen, promise) {
            Ok(block) => {
                extent.include(block);
                if board.contains(block) {
                    board.block(block);
                } else {
                    stray.get_or_insert((lines.number(), "the block", block));
                }
            }
            Err(error) => {
                fault = Some(error);
                break;
            }
        }
    }
    if let Some((line, what, square)) = stray {
        let size = format!("{} and {}", counted(rows as usize, "row"), counted(cols as usize, "column"));
        return Err(lines.error_at(line, format!("{what} {square} is off the board of {size}{}", extent.hint(&board))));
    }
    fault.map_or(Ok(()), Err)?;
    let board = board.with_start(start).map_err(|error| lines.error_at(header_line, error))?;

    while lines.advance()? {
        match numbers_unless_comment(lines)?.map(|numbers| numbers.count) {
            None => continue,
            Some(0) => {}
            Some(2) => return Err(lines.error(format!("{}, but more follow", promise()))),
            Some(_) => {
                if !lines.text().starts_with(CLOSING_LINE.trim_end()) {
                    Numbers::expect::<5>(lines, HEADER)?;
                }
                lines.hold();
            }
        }
        break;
    }
    Ok(board)
}

fn read_block(lines: &mut Lines, seen: u32, promise: impl Fn() -> String) -> Result<Square, ReadError> {
    if lines.advance()? {
        match plain_pair(lines.bytes()) {
            Some([x, y]) => return Ok(Square::new(x, y)),
            None => lines.hold(),
        }
    }
    let Some(numbers) = next_numbers(lines)? else {
        return Err(lines.error(format!("the input is cut short: {}, but the board has only {seen}", promise())));
    };
    let [x, y] = match numbers.exactly() {
        Some(pair) => pair,
        None if numbers.count == 5 => {
            return Err(lines.error(format!("{}, but the board has only {seen} before this header", promise())));
        }
        None => Numbers::expect(lines, "a block, `X Y`")?,
    };
    Ok(Square::new(x, y))
}

/// The bounding box of a board's start and blocks.
struct Extent {
    low: Square,
    high: Square,
}

impl Extent {
    fn include(&mut self, square: Square) {
        self.low = Square::new(self.low.x.min(square.x), self.low.y.min(square.y));
        self.high = Square::new(self.high.x.max(square.x), self.high.y.max(square.y));
    }

    /// Advice to append to the message about a square that is off the board. The user may have swapped X and Y, or
    /// counted from 1. The advice mentions each of these mistakes only if it could explain the error.
    fn hint(&self, board: &Board) -> String {
        let mut hint = String::new();
        if board.contains(Square::new(self.high.y, self.high.x)) {
            hint += "; swapping X and Y would fit (X is the column and Y is the row)";
        }
        if self.high.x <= board.cols() && self.high.y <= board.rows() {
            hint += if self.low.x > 0 && self.low.y > 0 {
                "; counting from 1 would fit, but X and Y count from 0"
            } else {
                "; X and Y count from 0, not from 1"
            };
        }
        hint
    }
}

pub fn write(out: &mut dyn Write, board: &Board, start: Square) -> io::Result<()> {
    let blocks = board.area() - board.open_count();
    writeln!(out, "{} {} {blocks} {} {}", board.rows(), board.cols(), start.x, start.y)?;
    board.blocks().try_for_each(|block| writeln!(out, "{} {}", block.x, block.y))?;
    writeln!(out)
}
