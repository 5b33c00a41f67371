//! Drawn grids, as maze programs print them.
//!
//! ```text
//! +---+---+---+
//!       S | # |
//! +---+   +---+
//! ```
//!
//! A *post* (`+` or `o`) stands at every corner of every square. Between two posts, a *stroke* (`-` or `|`) is a wall.
//! The text inside one square is a *cell*. A gap in the outer wall is a *door*, at which a tour may begin or end.

use std::io::{self, Write};

use super::grid::{self, Above, Legend};
use super::marks::Marks;
use super::rows::{Rows, Symbol};
use super::{Entry, title};
use crate::board::{Board, Direction, Edge, Square};
use crate::maze::OuterDoor;
use crate::text::{Lines, ReadError, Remedy, quoted};

const POSTS: [char; 2] = ['+', 'o'];
const CELLS: &str = "a cell is empty, or holds one of `#`, `S`, `E` and `G`";

const EMPTY_LINE: &str = "this empty line could separate two drawings, or be a row with a door at each side: to \
                          separate drawings, add a second empty line; to make it a row, put a `.` in one of its cells";

/// What the strokes between the posts stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// The user did not specify a format, so the strokes are read as walls. But if every side of every square has a
    /// stroke, the drawing is refused, since it is probably a table with ruled lines.
    Unknown,
    Walls,
    /// The strokes are only the ruled lines of a table, and do not block any move.
    Ruling,
}

/// The horizontal positions of the posts in a drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Posts {
    indent: usize,
    /// The number of characters from one post to the next.
    pitch: usize,
    cols: usize,
}

impl Posts {
    /// Infers the positions of all posts from the first two posts of `line`. Returns `None` if the line does not begin
    /// with two posts.
    fn of(line: &str) -> Option<Self> {
        let drawn = line.trim_ascii();
        let (between, _) = drawn.strip_prefix(POSTS)?.split_once(POSTS)?;
        let (indent, pitch) = (line.len() - line.trim_ascii_start().len(), between.len() + 1);
        is_wall(between.as_bytes()).map(|_| Self { indent, pitch, cols: (drawn.len() - 1) / pitch })
    }

    fn width(self) -> usize {
        self.cols * self.pitch + 1
    }

    /// Reads the current line as a line of posts. Returns one flag per column, which is true if the column has a
    /// horizontal wall on this line.
    fn walls(self, lines: &Lines) -> Result<Vec<bool>, ReadError> {
        let (line, is_post) = (lines.bytes(), |&byte: &u8| POSTS.contains(&byte.into()));
        let fits = line.len() == self.width() && Self::of(lines.untrimmed()) == Some(self);
        if !fits || !line.iter().step_by(self.pitch).all(is_post) {
            let Self { indent, pitch, cols } = self;
            let wanted = format!("{} posts, {pitch} characters apart, starting at character {}", cols + 1, indent + 1);
            return Err(lines.error(format!("expected {wanted}, but found {}", quoted(lines.untrimmed()))));
        }
        let stray = |x| lines.error(format!("the wall of cell {x} is neither all `-` nor all spaces"));
        let parts = (1..).zip(line[1..].chunks(self.pitch));
        parts.map(|(x, part)| is_wall(&part[..self.pitch - 1]).ok_or_else(|| stray(x))).collect()
    }
}

/// Classifies the text between two posts: `Some(true)` for a wall (all `-`), `Some(false)` for a gap (all spaces), and
/// `None` for anything else.
fn is_wall(part: &[u8]) -> Option<bool> {
    let first = *part.first()?;
    (matches!(first, b'-' | b' ') && part.iter().all(|&byte| byte == first)).then_some(first == b'-')
}

/// Whether a line of posts is an unbroken wall.
fn is_solid(posts: &str) -> bool {
    !posts.trim_ascii().contains(' ')
}

/// Whether `line` could be the top line of a drawing. Some plain grids put spaces between their squares, and have rows
/// such as `+ + .` or `o o o`. For those rows the result is false.
pub fn looks_like(line: &str) -> bool {
    let has_only_gaps = || line.chars().all(|character| "+o ".contains(character));
    Posts::of(line).is_some() && (line.contains('-') || has_only_gaps() && !line.starts_with("o o"))
}

/// Whether `line` could be the top line of a table with ruled lines, that is, a line of posts with no gaps.
pub fn is_top(line: &str) -> bool {
    Posts::of(line).is_some() && is_solid(line)
}

/// A drawing that is being read.
#[derive(Default)]
struct Drawn {
    rows: Rows,
    walls: Vec<Edge>,
    doors: Vec<OuterDoor>,
}

impl Drawn {
    /// Adds the current line as a row of cells.
    fn push_row(&mut self, lines: &Lines, posts: Posts, meaning: Meaning) -> Result<(), ReadError> {
        let (text, y) = (lines.untrimmed().trim_ascii_end(), self.rows.height());
        // In a drawing with walls, the characters `X`, `x` and `*` usually show a path, so it is unsafe to read them as
        // blocked squares. They are accepted only in a table with ruled lines.
        let blocks = if meaning == Meaning::Ruling { "#Xx*" } else { "#" };
        let is_known = |(at, character): &(usize, char)| {
            " |.SEG".contains(*character) || blocks.contains(*character) || *character == '\t' && *at < posts.indent
        };
        if let Some((_, stray)) = text.char_indices().find(|place| !is_known(place)) {
            let error = lines.error(format!("unknown character {stray:?}: a wall is `|`, and {CELLS}"));
            return Err(if "Xx*".contains(stray) { error.with_remedy(Remedy::NameRuling) } else { error });
        }
        let (margin, row) = text.split_at(posts.indent.min(text.len()));
        if !margin.trim_ascii().is_empty() || row.len() > posts.width() {
            return Err(lines.error("this row sticks out beyond the posts above it; check its leading spaces"));
        }
        let part = |from: usize, length: usize| &row[from.min(row.len())..row.len().min(from + length)];
        for x in 0..=posts.cols {
            let (square, at) = (Square::new(x as u32, y), x * posts.pitch);
            match part(at, 1) {
                "|" if x > 0 && x < posts.cols => self.walls.push(Edge::new(square, Direction::West)),
                "" | " " if x == 0 => self.doors.push(OuterDoor { square, side: Direction::West }),
                "" | " " if x == posts.cols => {
                    self.doors.push(OuterDoor { square: square.step(Direction::West), side: Direction::East });
                }
                "|" | "" | " " => {}
                mark => return Err(lines.error(format!("{mark:?} stands under post {}; move it into a cell", x + 1))),
            }
            let symbol = match part(at + 1, posts.pitch - 1).trim_ascii() {
                _ if x == posts.cols => break,
                "" | "." => Symbol::Open,
                "S" => Symbol::Start,
                "E" | "G" => Symbol::End,
                cell if cell.chars().all(|mark| blocks.contains(mark)) => Symbol::Blocked,
                cell => return Err(lines.error(self.rows.unknown(format_args!("mark {}", quoted(cell)), CELLS))),
            };
            self.rows.add(symbol);
        }
        self.rows.end_row().map_err(|cause| lines.error(cause))
    }

    /// Records the doors in the top or bottom outer wall, which lies on `side` of row `y`. `walls` has one flag per
    /// column, which is false where there is a door.
    fn push_doors(&mut self, walls: &[bool], y: u32, side: Direction) {
        let gaps = (0..).zip(walls).filter(|&(_, &is_wall)| !is_wall);
        self.doors.extend(gaps.map(|(x, _)| OuterDoor { square: Square::new(x, y), side }));
    }

    /// Whether every side of every square has a stroke, as in a table. If these strokes were walls, no move would be
    /// possible.
    fn is_ruled(&self) -> bool {
        let (rows, cols) = (self.rows.height() as usize, self.rows.width().unwrap_or(0) as usize);
        self.doors.is_empty() && self.walls.len() + rows + cols == 2 * rows * cols
    }

    fn finish(mut self, lines: &Lines, meaning: Meaning) -> Result<Entry, ReadError> {
        let is_ruled = self.is_ruled();
        let (mut floor, marks) = self.rows.into_parts().map_err(|error| lines.error(error))?;
        if meaning != Meaning::Ruling {
            floor = floor.walled(self.walls);
        }
        match meaning {
            Meaning::Unknown if is_ruled && floor.area() >= 4 && floor.walls().next().is_some() => {
                let cause = "every square has lines on all four sides; if they are walls, no move is possible";
                return Err(lines.error(cause).with_remedy(Remedy::NameRuling));
            }
            Meaning::Ruling if !is_ruled => {
                let cause = "some squares lack a line on one side, so this is a drawing with walls, not a ruled grid";
                return Err(lines.error(cause).with_remedy(Remedy::ReadAsDrawn));
            }
            _ => {}
        }
        self.doors.retain(|door| floor.is_open(door.square));
        self.doors.sort();
        marks.put_on(floor, self.doors).map_err(|error| lines.error(error))
    }
}

/// Whether the trimmed line `text` is clearly a row of cells: it is not empty, and has only spaces, `|`, `#`, `S`, `E`
/// and `G`.
fn is_row(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|character| " |#SEG".contains(character))
}

/// Whether the drawing continues with a row of cells on the next line. The current line must be a line of posts.
/// `has_rows` says whether the drawing already has a row of cells.
fn has_row_below(lines: &mut Lines, posts: Posts, has_rows: bool) -> Result<bool, ReadError> {
    let is_closed = is_solid(lines.text());
    let goes_on_with = |line: &str| Posts::of(line) == Some(posts) && !(is_closed && is_solid(line));
    let is_filled = |line: &str| line.len() >= posts.indent + posts.width();
    let Some(next) = lines.peek(0)?.map(str::to_owned) else { return Ok(false) };
    let text = next.trim_ascii();
    if is_row(text) {
        return Ok(true);
    } else if title::is_comment(text) {
        return Ok(false);
    } else if looks_like(text) {
        let cause = "two lines of posts have no row between them; write a row with no walls as an empty line";
        return if goes_on_with(&next) { Err(lines.error_at(lines.number() + 1, cause)) } else { Ok(false) };
    } else if text.contains('|') {
        return Ok(true);
    }
    let Some(below) = lines.peek(1)?.filter(|below| Posts::of(below) == Some(posts)) else { return Ok(false) };
    let (goes_on, has_solid_side) = (goes_on_with(below), is_closed || is_solid(below));
    if !text.is_empty() || is_filled(&next) {
        return Ok(goes_on || text.is_empty());
    }
    // The next line is empty. Normally it is a row that had only spaces, which an editor has trimmed. But if the text
    // above and the text below could each be a whole drawing, the empty line may separate two drawings.
    let begins_drawing =
        |row: &str| is_row(row.trim_ascii()) || row.contains('|') || is_filled(row) && row.trim_ascii().is_empty();
    if !has_rows || !lines.peek(2)?.is_some_and(begins_drawing) {
        Ok(goes_on)
    } else if has_solid_side {
        Ok(false)
    } else {
        Err(lines.error_at(lines.number() + 1, EMPTY_LINE))
    }
}

/// The next board, or `None` after the last.
pub fn read(lines: &mut Lines, meaning: Meaning) -> Result<Option<Entry>, ReadError> {
    let (mut above, legend) = (Above::default(), Legend::default());
    let is_title = |line: &str| Posts::of(line).is_none() && grid::is_preamble(line, &legend);
    if !above.advance_to_data(lines, &legend, is_title)? {
        return above.require_only_comments(lines).map(|()| None);
    }
    let posts = Posts::of(lines.untrimmed()).ok_or_else(|| {
        lines.error(format!("expected the top of a drawing, such as `+--+--+`, but found {}", quoted(lines.text())))
    })?;
    let (mut drawn, mut walls) = (Drawn::default(), posts.walls(lines)?);
    drawn.push_doors(&walls, 0, Direction::North);
    while has_row_below(lines, posts, drawn.rows.height() > 0)? && lines.advance()? {
        let y = drawn.rows.height();
        let inner = (0..).zip(&walls).filter(|&(_, &is_wall)| is_wall && y > 0);
        drawn.walls.extend(inner.map(|(x, _)| Edge::new(Square::new(x, y), Direction::North)));
        drawn.push_row(lines, posts, meaning)?;
        if !lines.advance()? {
            return Err(lines.cut_short("the posts below its last row"));
        }
        walls = posts.walls(lines)?;
    }
    let Some(last) = drawn.rows.height().checked_sub(1) else {
        return Err(lines.error("this drawing has no rows; expected a row such as `|   |` below this line"));
    };
    drawn.push_doors(&walls, last, Direction::South);
    drawn.finish(lines, meaning).map(Some)
}

/// Writes `board` as a drawing, with a gap in the outer wall for each of `doors`. The list `doors` must be sorted.
pub fn write(out: &mut dyn Write, board: &Board, marks: &Marks, doors: &[OuterDoor]) -> io::Result<()> {
    let is_closed = |square: Square, side: Direction| match board.contains(square.step(side)) {
        true => board.has_wall(square, side),
        false => doors.binary_search(&OuterDoor { square, side }).is_err(),
    };
    let row = |y| (0..board.cols()).map(move |x| Square::new(x, y));
    let posts = |y, side| -> String { row(y).map(|at| if is_closed(at, side) { "---+" } else { "   +" }).collect() };
    let upright = |square, side| if is_closed(square, side) { "|" } else { " " };
    let cell = |square| match marks.symbol(board, square) {
        Symbol::Open => "   ",
        Symbol::Blocked => " # ",
        Symbol::Start => " S ",
        Symbol::End => " E ",
    };
    writeln!(out, "+{}", posts(0, Direction::North))?;
    for y in 0..board.rows() {
        let cells: String = row(y).flat_map(|square| [cell(square), upright(square, Direction::East)]).collect();
        writeln!(out, "{}{cells}\n+{}", upright(Square::new(0, y), Direction::West), posts(y, Direction::South))?;
    }
    Ok(())
}
