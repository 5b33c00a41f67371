//! Pictures as text with room between the squares, so that every edge has a place of its own.

use std::io::{self, Write};

use super::terminal::{BLOCK, Glyph, coloured};
use super::{EdgeSign, Ink, Picture, Shape};
use crate::board::{Direction, Edge, Rectangle, Square};

/// Up to this many squares across, each gets four columns of text; past it, two.
const ROOMY: u32 = 26;
/// A frame with a longer side is drawn without the room, and scaled down.
const LONGEST_SIDE: u32 = 60;

impl Picture<'_> {
    /// Writes the picture with its coordinates and no legend, after `indent` spaces.
    pub(crate) fn write_diagram(&self, out: &mut dyn Write, indent: usize, colour: bool) -> io::Result<()> {
        match self.frame.width.max(self.frame.height) > LONGEST_SIDE {
            true => self.write_annotated(out, colour),
            false => self.write_spaced(out, indent, colour),
        }
    }

    /// Writes it as text with a place for every edge, its coordinates and its legend, however large it is.
    pub fn write_whole_diagram(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        self.write_spaced(out, 0, colour)?;
        self.legend_lines(1).iter().try_for_each(|entry| writeln!(out, "{entry}"))
    }

    fn write_spaced(&self, out: &mut dyn Write, indent: usize, colour: bool) -> io::Result<()> {
        let Rectangle { x, y, width, height } = self.frame;
        let pitch = if width <= ROOMY { 4 } else { 2 };
        let (margin, every) = (indent + (y + height - 1).to_string().len(), (x + width).to_string().len() / pitch + 1);
        let ticks = (x..x + width).step_by(every).map(|column| format!("{column:<0$}", every * pitch));
        writeln!(out, "{:margin$}  {}", "", ticks.collect::<String>().trim_end())?;
        for (index, glyphs) in (0..).zip(self.diagram(pitch)) {
            let row = if index % 2 == 0 { (y + index / 2).to_string() } else { String::new() };
            writeln!(out, "{}", format!("{row:>margin$} {}", coloured(&glyphs, colour)).trim_end())?;
        }
        Ok(())
    }

    fn diagram(&self, pitch: usize) -> Vec<Vec<Glyph>> {
        let Rectangle { x, y, width, height } = self.frame;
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
        for mark in &self.marks {
            match &mark.shape {
                Shape::Area(region) | Shape::Rings(region) => {
                    for square in region.squares().filter(|&square| self.frame.contains(square)) {
                        let (row, column) = place(square);
                        rows[row][column] = Glyph(self.symbol(mark, square), Some(mark.ink));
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
        rows
    }
}

impl EdgeSign {
    /// What alarms is drawn heavier, so that it stands out without colour too.
    pub(super) fn symbol(self, direction: Direction, ink: Ink) -> char {
        let symbols = match (self, direction) {
            (Self::Line, Direction::East) => ['─', '━'],
            (Self::Line, _) => ['│', '┃'],
            (Self::Cross, _) => ['×', 'X'],
            (Self::Dots, _) => ['?', '?'],
            (Self::Share(tenths), _) => [char::from(b'0' + tenths); 2],
        };
        symbols[usize::from(ink == Ink::Alarm)]
    }
}
