//! Renders a picture of a board as text, in *spaced* form: the squares are set apart, so that every edge has a
//! character of its own. The *compact* form, in `terminal.rs`, has no space between the squares.

use std::io::{self, Write};
use std::ops::Range;

use super::terminal::{BLOCK, Glyph, coloured};
use super::{Badge, EdgeSign, Ink, Label, Mark, Picture, Shape};
use crate::board::{Direction, Edge, Rectangle, Region, Square};

/// If a picture is at most this many squares wide, each square gets four columns of text. In a wider picture, each
/// square gets two columns. Raising this limit would make the lines too long for a terminal.
const WIDEST_FOR_FOUR_COLUMNS: u32 = 26;
/// The largest width or height, in squares, for the spaced form. A larger picture would not fit a terminal in that
/// form. It is drawn in compact form instead, and scaled down if necessary.
const LONGEST_SIDE: u32 = 60;

impl Picture<'_> {
    /// Writes the picture in spaced form, with coordinates and no legend, indented by `indent` spaces. If the width or
    /// height exceeds [`LONGEST_SIDE`], writes the compact form instead, with a legend and no indent.
    pub(crate) fn write_diagram(&self, out: &mut dyn Write, indent: usize, colour: bool) -> io::Result<()> {
        match self.frame.width.max(self.frame.height) > LONGEST_SIDE {
            true => self.write_annotated(out, colour),
            false => self.write_spaced(out, &self.diagram(), indent, colour),
        }
    }

    /// Writes the picture with its legend, followed by each picture in `self.panels`. A picture is written in spaced
    /// form if it highlights some edges and fits within [`LONGEST_SIDE`]. Any other picture is written in compact form.
    pub(crate) fn write_argument(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let needs_room = self.marks.iter().any(|mark| matches!(mark.shape, Shape::Exits(_) | Shape::Edges(..)));
        match needs_room && self.frame.width.max(self.frame.height) <= LONGEST_SIDE {
            true => self.write_whole_diagram(out, colour)?,
            false => self.write_annotated(out, colour)?,
        }
        self.panels.iter().try_for_each(|panel| {
            writeln!(out, "\n{}", panel.caption)?;
            panel.write_argument(out, colour)
        })
    }

    /// Writes the picture as text, with its coordinates and its legend. Every edge gets a character of its own, however
    /// large the picture is.
    pub fn write_whole_diagram(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let rows = self.diagram();
        self.write_spaced(out, &rows, 0, colour)?;
        self.legend_lines(1, rows.iter().flatten()).iter().try_for_each(|entry| writeln!(out, "{entry}"))
    }

    /// The number of columns of text for each square.
    fn pitch(&self) -> usize {
        if self.frame.width <= WIDEST_FOR_FOUR_COLUMNS { 4 } else { 2 }
    }

    fn write_spaced(&self, out: &mut dyn Write, rows: &[Vec<Glyph>], indent: usize, colour: bool) -> io::Result<()> {
        let Rectangle { x, y, width, height } = self.frame;
        let pitch = self.pitch();
        let (margin, every) = (indent + (y + height - 1).to_string().len(), (x + width).to_string().len() / pitch + 1);
        let ticks = (x..x + width).step_by(every).map(|column| format!("{column:<0$}", every * pitch));
        writeln!(out, "{:margin$}  {}", "", ticks.collect::<String>().trim_end())?;
        let tallies = self.row_tallies();
        for (index, glyphs) in (0..).zip(rows) {
            let (row, tally) = match index % 2 {
                0 => ((y + index / 2).to_string(), tallies.get(index as usize / 2).map_or("", String::as_str)),
                _ => (String::new(), ""),
            };
            writeln!(out, "{}", format!("{row:>margin$} {}  {tally}", coloured(glyphs, colour)).trim_end())?;
        }
        tallies.last().map_or(Ok(()), |total| writeln!(out, "{:1$}  {total}", "", margin + 1 + rows[0].len()))
    }

    /// The characters of the picture, row by row.
    fn diagram(&self) -> Vec<Vec<Glyph>> {
        let (Rectangle { x, y, width, height }, pitch) = (self.frame, self.pitch());
        let mut rows = vec![vec![Glyph(' ', None); pitch * (width as usize - 1) + 3]; 2 * height as usize - 1];
        let place = |at: Square| (2 * (at.y - y) as usize, pitch * (at.x - x) as usize + 1);
        for square in self.frame.squares() {
            match (place(square), self.board.is_open(square)) {
                ((row, column), true) => rows[row][column].0 = '·',
                ((row, column), false) => {
                    rows[row][column + 1 - pitch / 2..column + pitch / 2].fill(Glyph(BLOCK, None))
                }
            }
        }
        for Edge { first, direction } in self.walls() {
            match (place(first), direction) {
                ((row, column), Direction::East) => rows[row][column + pitch / 2].0 = '║',
                ((row, column), _) => rows[row + 1][column + 1 - pitch / 2..column + pitch / 2].fill(Glyph('═', None)),
            }
        }
        for square in self.frame.squares().filter(|at| self.frame.contains(Square::new(at.x + 1, at.y + 1))) {
            let (row, column) = place(square);
            rows[row + 1][column + pitch / 2].0 = self.post(square);
        }
        let mut numbers = Vec::new();
        // Numbered discs are drawn last, so that `has_space` sees everything else.
        let is_disc = |mark: &&Mark| matches!(mark.shape, Shape::Labels(Badge::Disc, _));
        for mark in self.marks.iter().filter(|mark| !is_disc(mark)).chain(self.marks.iter().filter(is_disc)) {
            match &mark.shape {
                Shape::Area(region) | Shape::Rings(region) => {
                    for square in region.squares().filter(|&square| self.frame.contains(square)) {
                        let (row, column) = place(square);
                        if mark.may_cover(rows[row][column]) {
                            rows[row][column] = Glyph(self.symbol(mark, square), Some(mark.ink));
                        }
                    }
                }
                Shape::Tinted(_, regions) => {
                    let squares = regions.iter().flat_map(Region::squares).filter(|&at| self.frame.contains(at));
                    squares.map(place).for_each(|(row, column)| rows[row][column] = Glyph(mark.symbol, Some(mark.ink)));
                }
                Shape::Exits(exits) => {
                    for Edge { first, direction } in
                        exits.iter().map(|exit| exit.edge()).filter(|&edge| self.shows(edge))
                    {
                        let (row, column) = place(first);
                        let (down, across) = if direction == Direction::East { (0, pitch / 2) } else { (1, 0) };
                        rows[row + down][column + across] = Glyph(mark.symbol, Some(mark.ink));
                    }
                }
                // Each label is a number. A number with several digits extends beyond its square, so an edge that is
                // drawn later could overwrite a digit. To prevent that, draw only the placeholder '0' now. The digits
                // are written after all the marks have been drawn.
                Shape::Labels(Badge::Order, labels) => {
                    for label in labels.iter().filter(|label| !fitted(label, Badge::Order, pitch).is_empty()) {
                        let (row, column) = place(label.square());
                        rows[row][column] = Glyph('0', Some(mark.ink));
                        numbers.push(label);
                    }
                }
                Shape::Labels(badge, labels) => {
                    for label in labels {
                        let (row, column) = place(label.square());
                        let (row, column) =
                            if label.is_on_corner() { (row + 1, column + pitch / 2) } else { (row, column) };
                        let text = fitted(label, *badge, pitch);
                        let first = column.saturating_sub(text.len().saturating_sub(1) / 2);
                        let fits = |row: &Vec<Glyph>| has_space(row, first..first + text.len(), column);
                        if pitch == 2 && *badge == Badge::Disc && !rows.get(row).is_some_and(fits) {
                            continue;
                        }
                        let glyphs = rows.get_mut(row).into_iter().flatten().skip(first);
                        glyphs.zip(text.chars()).for_each(|(glyph, letter)| *glyph = Glyph(letter, Some(mark.ink)));
                    }
                }
                Shape::Band(edges) => {
                    for (row, column) in edges.iter().flat_map(|edge| edge.ends()).map(place) {
                        rows[row][column] = Glyph(mark.symbol, Some(mark.ink));
                    }
                }
                Shape::Pin(square) if self.frame.contains(*square) => {
                    let (row, column) = place(*square);
                    rows[row][column] = Glyph(mark.symbol, Some(mark.ink));
                }
                Shape::Edges(sign, edges) => {
                    for &Edge { first, direction } in edges.iter().filter(|edge| self.shows(**edge)) {
                        let (row, column) = place(first);
                        let glyph = Glyph(sign.symbol(direction, mark.ink), Some(mark.ink));
                        match (direction, sign) {
                            (Direction::East, EdgeSign::Line) => rows[row][column + 1..column + pitch].fill(glyph),
                            (Direction::East, _) => rows[row][column + pitch / 2] = glyph,
                            _ => rows[row + 1][column] = glyph,
                        }
                    }
                }
                _ => {}
            }
        }
        // Write each number in full, unless something else has been drawn over its placeholder '0'.
        for label in numbers {
            let (row, column) = place(label.square());
            if let Glyph('0', ink) = rows[row][column] {
                let glyphs = rows[row].iter_mut().skip(column - (label.text.len() - 1) / 2);
                glyphs.zip(label.text.chars()).for_each(|(glyph, digit)| *glyph = Glyph(digit, ink));
            }
        }
        rows
    }
}

/// Returns the label's text, shortened if the whole text would hide an edge. The result can be empty. `pitch` is the
/// number of columns of text per square.
fn fitted(label: &Label, badge: Badge, pitch: usize) -> &str {
    match badge {
        Badge::Order if label.text.len() >= pitch => "",
        Badge::Box if label.is_on_corner() && label.text.len() >= pitch => label.text.split(':').next().unwrap_or(""),
        _ => &label.text,
    }
}

/// Whether a number can be written in the columns `span` of `row`. The number may replace its own square, which is in
/// the column `own`. It must hide nothing else, and must not touch another number.
fn has_space(row: &[Glyph], span: Range<usize>, own: usize) -> bool {
    let at = |column: usize| row.get(column).map_or(' ', |glyph| glyph.0);
    let touches = [span.start.wrapping_sub(1), span.end].into_iter().any(|column| at(column).is_ascii_digit());
    !touches && span.into_iter().all(|column| column == own || at(column) == ' ')
}

impl EdgeSign {
    /// The character that shows this sign on an edge. If `ink` is [`Ink::Alarm`], a line or a cross gets a bolder
    /// character, so that the edge stands out even without colour.
    pub(super) fn symbol(self, direction: Direction, ink: Ink) -> char {
        let symbols = match (self, direction) {
            (Self::Line, Direction::East) => ['─', '━'],
            (Self::Line, _) => ['│', '┃'],
            (Self::Cross, _) => ['×', 'X'],
            (Self::Dots, _) => ['?', '?'],
            (Self::Passage(symbol), _) => [symbol; 2],
            (Self::Share(tenths), _) => [char::from(b'0' + tenths); 2],
        };
        symbols[usize::from(ink == Ink::Alarm)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::draw::centre;

    #[test]
    fn a_number_neither_touches_another_nor_is_cut_short_by_an_edge() {
        let (board, mut text) = (Board::new(1, 30, []).unwrap(), Vec::new());
        let mut picture = Picture::new(&board);
        let labels = (0..5).map(|x| Label::new(centre(Square::new(x, 0)), 11 + x));
        picture.label(Badge::Disc, Ink::Wash, labels.collect(), "a number");
        picture.cross(vec![Edge::new(Square::new(2, 0), Direction::East)], Ink::Wash, "ruled out".into());
        picture.write_diagram(&mut text, 0, false).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert!(text.contains(" 11· ·×14· · "), "{text}");
    }
}
