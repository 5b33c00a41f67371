//! Reads and writes answers that give a route by its squares instead of its moves. Such an answer has one of two forms:
//!
//! - A *grid of numbers* has the shape of the board. It has 1 on the route's first square, 2 on the second, and so on.
//! - A *list of squares* gives the coordinates of the route's squares, in order.

use std::io::{self, Write};

use super::Mistake;
use crate::board::{Board, Direction, Route, Square};
use crate::format::numbers::{is_separator, whole};
use crate::format::{squares, title};
use crate::text::{Lines, ReadError};

/// Writes a route as a grid of numbers, with `#` for a blocked square.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn write_numbers(out: &mut dyn Write, board: &Board, route: &Route) -> io::Result<()> {
    let mut places = vec![0u32; board.area()];
    (1..).zip(route.squares()).for_each(|(place, square)| places[board.index(square)] = place);
    let width = board.open_count().to_string().len();
    for row in places.chunks(board.cols() as usize) {
        for (place, after) in row.iter().zip(std::iter::repeat_n(' ', row.len() - 1).chain(['\n'])) {
            if *place == 0 { write!(out, "{:>width$}{after}", '#') } else { write!(out, "{place:width$}{after}") }?;
        }
    }
    writeln!(out)
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn write_squares(out: &mut dyn Write, route: &Route) -> io::Result<()> {
    squares::write(out, route.squares()).and_then(|()| writeln!(out))
}

/// Parses a line of numbers. A marker for a blocked square, such as `#`, becomes `None` in the vector. No vector is
/// returned if the line is empty, or if some word is neither a number nor such a marker.
pub fn row(line: &str) -> Option<Vec<Option<u32>>> {
    let word = |word: &str| match word {
        "." | "-" | "-1" | "x" | "X" | "*" => Some(None),
        _ if word.bytes().all(|byte| byte == b'#') => Some(None),
        _ => whole(word).map(Some),
    };
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    words.map(word).collect::<Option<Vec<_>>>().filter(|row| !row.is_empty() && !line.starts_with(';'))
}

/// Whether `line` could be the top row of a grid of numbers for `board`. A top row may begin with `#`, and without this
/// test it would be mistaken for a comment.
pub fn is_top_row(line: &str, board: &Board) -> bool {
    let is_blocked = |x| !board.is_open(Square::new(x, 0));
    row(line).is_some_and(|row| row.iter().map(Option::is_none).eq((0..board.cols()).map(is_blocked)))
}

/// Reads the answer that begins on the next line, and returns its squares in the order of the route.
pub fn read(lines: &mut Lines, board: &Board) -> Result<Result<Vec<Square>, Mistake>, ReadError> {
    let (mut words, mut widths, mut row_first) = (Vec::new(), Vec::new(), None);
    while lines.advance()? && !lines.bytes().is_empty() {
        match row(lines.text()) {
            // The answer is already too long to be right, so the rest is not stored.
            Some(_) if words.len() > 2 * board.area() + 2 => {}
            Some(row) => {
                widths.push(row.len());
                words.extend(row);
            }
            None if title::is_comment(lines.text()) => {}
            None if words.is_empty() && squares::header(lines.text()).is_some() => {
                row_first = squares::header(lines.text());
            }
            None => {
                lines.hold();
                break;
            }
        }
    }
    let pair = |&[a, b]: &[Option<u32>; 2]| Some(if row_first == Some(true) { [b?, a?] } else { [a?, b?] });
    let pairs = words.as_chunks().0.iter().map(|words| pair(words).map(|[x, y]| Square::new(x, y)));
    let list = pairs.collect::<Option<Vec<_>>>().filter(|_| widths.iter().all(|&width| width == 2));
    // If the board is two columns wide, a grid of numbers also looks like a list of squares. The answer is then read as
    // a list only if every pair of numbers gives the coordinates of a square of the board.
    Ok(match list.filter(|list| board.cols() != 2 || list.iter().all(|&square| board.contains(square))) {
        Some(list) => Ok(list),
        None => in_order(&words, &widths, board),
    })
}

/// The squares of a grid of numbers, sorted by their numbers. The numbers must be 1, 2, 3 and so on, with no gap or
/// repeat.
fn in_order(words: &[Option<u32>], widths: &[usize], board: &Board) -> Result<Vec<Square>, Mistake> {
    if widths.len() != board.rows() as usize || widths.iter().any(|&width| width != board.cols() as usize) {
        return Err(Mistake::Shape(board.rows(), board.cols()));
    }
    let numbered = words.iter().enumerate().filter_map(|(index, &place)| Some((place?, board.square(index))));
    let mut numbered: Vec<_> = numbered.filter(|&(place, _)| place > 0).collect();
    numbered.sort_unstable();
    let check = |(wanted, (place, square))| match place {
        _ if place < wanted => Err(Mistake::Twice(place)),
        _ if place > wanted => Err(Mistake::NoNumber(wanted)),
        _ => Ok(square),
    };
    (1..).zip(numbered).map(check).collect()
}

/// Converts a list of squares into moves. If the board asks for a circuit, the move back to the first square is
/// included. If two successive squares are not neighbours, returns the moves up to that point and a [`Mistake`].
pub fn moves(squares: &[Square], board: &Board) -> (Vec<Direction>, Option<Mistake>) {
    let step = |from: Square, to: Square| Direction::ALL.into_iter().find(|&way| from.step(way) == to);
    let mut moves: Vec<_> = squares.windows(2).map_while(|pair| step(pair[0], pair[1])).collect();
    if let Some(&[from, to]) = squares.get(moves.len()..moves.len() + 2) {
        let jump = Mistake::Jump(moves.len() + 2, to, from);
        return (moves, Some(jump));
    }
    let back = squares.last().zip(squares.first()).and_then(|(&last, &first)| step(last, first));
    moves.extend(back.filter(|_| !board.goal().is_tour() && squares.len() <= board.open_count()));
    (moves, None)
}
