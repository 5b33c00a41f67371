//! Drawn grids, as maze programs print them: a post at every corner, and walls between the posts.

use std::io::Write;

use super::grid::{self, Above, Legend};
use super::rows::{Marks, Rows, Symbol};
use super::{Entry, WriteError, title};
use crate::board::{Board, Direction, Edge, Square};
use crate::maze::Door;
use crate::text::{Lines, ReadError, quoted};

const POSTS: [char; 2] = ['+', 'o'];
const CELLS: &str = "a cell is empty, or holds `#`, `S`, or `E` or `G`";

/// Where the posts of a drawing stand in its lines.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Posts {
    indent: usize,
    /// From one post to the next.
    pitch: usize,
    cols: usize,
}

impl Posts {
    /// As the first two posts of `line` have it.
    fn of(line: &str) -> Option<Self> {
        let drawn = line.trim_ascii();
        let (between, _) = drawn.strip_prefix(POSTS)?.split_once(POSTS)?;
        let (indent, pitch) = (line.len() - line.trim_ascii_start().len(), between.len() + 1);
        is_wall(between.as_bytes()).map(|_| Self { indent, pitch, cols: (drawn.len() - 1) / pitch })
    }

    fn width(self) -> usize {
        self.cols * self.pitch + 1
    }

    /// Whether each cell has a wall along the current line.
    fn walls(self, lines: &Lines) -> Result<Vec<bool>, ReadError> {
        let (line, is_post) = (lines.bytes(), |&byte: &u8| POSTS.contains(&byte.into()));
        let fits = line.len() == self.width() && Self::of(lines.untrimmed()) == Some(self);
        if !fits || !line.iter().step_by(self.pitch).all(is_post) {
            let Self { indent, pitch, cols } = self;
            let wanted = format!("{} posts, {pitch} characters apart from character {}", cols + 1, indent + 1);
            return Err(lines.error(format!("expected {wanted}, but found {}", quoted(lines.untrimmed()))));
        }
        let stray = |x| lines.error(format!("the wall of cell {x} is neither all `-` nor all spaces"));
        let parts = (1..).zip(line[1..].chunks(self.pitch));
        parts.map(|(x, part)| is_wall(&part[..self.pitch - 1]).ok_or_else(|| stray(x))).collect()
    }
}

/// What stands between two posts, if it is a wall or a gap.
fn is_wall(part: &[u8]) -> Option<bool> {
    let first = *part.first()?;
    (matches!(first, b'-' | b' ') && part.iter().all(|&byte| byte == first)).then_some(first == b'-')
}

fn is_solid(posts: &str) -> bool {
    !posts.trim_ascii().contains(' ')
}

/// Whether a line is the top of a drawing, and no spaced row such as `+ + .` or `o o o`.
pub fn looks_like(line: &str) -> bool {
    let has_only_gaps = || line.chars().all(|character| "+o ".contains(character));
    Posts::of(line).is_some() && (line.contains('-') || has_only_gaps() && !line.starts_with("o o"))
}

/// A drawing in the making.
#[derive(Default)]
struct Drawn {
    rows: Rows,
    walls: Vec<Edge>,
    doors: Vec<Door>,
}

impl Drawn {
    /// Adds the current line as a row of cells.
    fn push_row(&mut self, lines: &Lines, posts: Posts) -> Result<(), ReadError> {
        let (text, y) = (lines.untrimmed().trim_ascii_end(), self.rows.height());
        if let Some(stray) = text.chars().find(|&character| !" |#.SEG".contains(character)) {
            return Err(lines.error(format!("unknown character {stray:?}: a wall is `|`, and {CELLS}")));
        }
        let (margin, row) = text.split_at(posts.indent.min(text.len()));
        if !margin.trim_ascii().is_empty() || row.len() > posts.width() {
            return Err(lines.error("this row reaches beyond the posts above it; spaces at its start count"));
        }
        let part = |from: usize, length: usize| &row[from.min(row.len())..row.len().min(from + length)];
        for x in 0..=posts.cols {
            let (square, at) = (Square::new(x as u32, y), x * posts.pitch);
            match part(at, 1) {
                "|" if x > 0 && x < posts.cols => self.walls.push(Edge::new(square, Direction::West)),
                "" | " " if x == 0 => self.doors.push(Door { square, side: Direction::West }),
                "" | " " if x == posts.cols => {
                    self.doors.push(Door { square: square.step(Direction::West), side: Direction::East });
                }
                "|" | "" | " " => {}
                mark => return Err(lines.error(format!("{mark:?} stands under post {}, and not in a cell", x + 1))),
            }
            let symbol = match part(at + 1, posts.pitch - 1).trim_ascii() {
                _ if x == posts.cols => break,
                "" | "." => Symbol::Open,
                "S" => Symbol::Start,
                "E" | "G" => Symbol::End,
                cell if cell.bytes().all(|byte| byte == b'#') => Symbol::Blocked,
                cell => return Err(lines.error(self.rows.unknown(format_args!("mark {}", quoted(cell)), CELLS))),
            };
            self.rows.add(symbol);
        }
        self.rows.end_row().map_err(|cause| lines.error(cause))
    }

    /// Notes the gaps in the outer wall along row `y`.
    fn push_doors(&mut self, walls: &[bool], y: u32, side: Direction) {
        let gaps = (0..).zip(walls).filter(|&(_, &is_wall)| !is_wall);
        self.doors.extend(gaps.map(|(x, _)| Door { square: Square::new(x, y), side }));
    }

    fn finish(mut self, lines: &Lines) -> Result<Entry, ReadError> {
        let is_marked = self.rows.marked_ends() > 0;
        let entry = self.rows.finish(lines)?;
        let mut board = entry.board.walled(self.walls);
        self.doors.retain(|door| board.is_open(door.square));
        self.doors.sort();
        if !is_marked && !self.doors.is_empty() {
            board = board.with_doors(self.doors.iter().map(|door| door.square)).map_err(|error| lines.error(error))?;
        }
        Ok(Entry { board, doors: self.doors, ..entry })
    }
}

/// Whether the line after the current one, which has posts, is a row of the same drawing.
fn has_row_below(lines: &mut Lines, posts: Posts) -> Result<bool, ReadError> {
    let is_closed = is_solid(lines.text());
    let goes_on_with = |line: &str| Posts::of(line) == Some(posts) && !(is_closed && is_solid(line));
    let Some(next) = lines.peek(0)?.map(str::to_owned) else { return Ok(false) };
    let text = next.trim_ascii();
    if !text.is_empty() && text.chars().all(|character| " |#SEG".contains(character)) {
        Ok(true)
    } else if title::is_comment(text) {
        Ok(false)
    } else if looks_like(text) {
        let cause = "two lines of posts have no row between them; one with no walls is an empty line";
        if goes_on_with(&next) { Err(lines.error_at(lines.number() + 1, cause)) } else { Ok(false) }
    } else {
        let is_whole = text.is_empty() && next.len() >= posts.indent + posts.width();
        let is_row = |below: &str| goes_on_with(below) || is_whole && Posts::of(below) == Some(posts);
        Ok(text.contains('|') || lines.peek(1)?.is_some_and(is_row))
    }
}

/// The next board, or `None` after the last.
pub fn read(lines: &mut Lines) -> Result<Option<Entry>, ReadError> {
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
    while has_row_below(lines, posts)? && lines.advance()? {
        let y = drawn.rows.height();
        let inner = (0..).zip(&walls).filter(|&(_, &is_wall)| is_wall && y > 0);
        drawn.walls.extend(inner.map(|(x, _)| Edge::new(Square::new(x, y), Direction::North)));
        drawn.push_row(lines, posts)?;
        if !lines.advance()? {
            return Err(lines.cut_short("the posts below its last row"));
        }
        walls = posts.walls(lines)?;
    }
    let Some(last) = drawn.rows.height().checked_sub(1) else {
        let hint = "an empty line parts two boards if the lines on both sides of it are solid wall";
        return Err(lines.error(format!("no row follows these posts; {hint}")));
    };
    drawn.push_doors(&walls, last, Direction::South);
    drawn.finish(lines).map(Some)
}

/// The marks and the gaps that say what `board` asks, with as many of `doors` as that allows.
fn marks_and_gaps(board: &Board, doors: &[Door]) -> Result<(Marks, Vec<Door>), WriteError> {
    let mut marks = Marks::of(board);
    if board.doors().next().is_some() && doors.is_empty() {
        let side = |square: Square| Direction::ALL.into_iter().rfind(|&side| !board.contains(square.step(side)));
        let doors = board.doors().map(|square| Some(Door { square, side: side(square)? }));
        return Ok((marks, doors.collect::<Option<_>>().ok_or(WriteError::Doors)?));
    }
    // With no mark beside them, gaps would be the ends.
    if board.doors().next().is_none() && !doors.is_empty() && marks.starts.is_empty() && marks.ends.is_empty() {
        marks.starts.extend(board.start());
    }
    Ok((marks, doors.to_vec()))
}

/// `doors` are those that the board was drawn with, if it was.
pub fn write(out: &mut dyn Write, board: &Board, doors: &[Door]) -> Result<(), WriteError> {
    let (marks, doors) = marks_and_gaps(board, doors)?;
    let is_closed = |square: Square, side: Direction| match board.contains(square.step(side)) {
        true => board.has_wall(square, side),
        false => doors.binary_search(&Door { square, side }).is_err(),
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
