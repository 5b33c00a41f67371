//! Renders a picture of a board as compact text, with two characters for each square. A picture may highlight things
//! such as regions and edges. Each kind of highlight has its own character, so the text can be read without colour.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Badge, Ink, Mark, Picture, Shape};
use crate::board::{Direction, Edge, Rectangle, Region, Square};

/// The box-drawing character for a square. The index is a bit mask of the directions in which lines leave the square:
/// 1 for east, 2 for south, 4 for west and 8 for north.
const JOINTS: [char; 16] = ['·', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'];
pub(super) const BLOCK: char = '▒';
/// The greatest width and height of a full-scale picture, in squares. A larger picture is scaled down, which loses
/// detail but keeps it readable in a terminal.
const SCREEN: (u32, u32) = (60, 240);
/// If a picture is at most this many squares wide, the legend goes beside it. Otherwise the legend goes below, so that
/// the lines of text do not get too long.
const NARROW: u32 = 32;

impl Ink {
    fn style(self) -> Style {
        match self {
            Self::Wash => AnsiColor::Cyan.on_default(),
            Self::Focus => AnsiColor::Yellow.on_default().bold(),
            Self::Alarm => AnsiColor::Red.on_default().bold(),
            Self::Calm => AnsiColor::Green.on_default().bold(),
        }
    }
}

/// A character, and its colour if it has one.
#[derive(Clone, Copy)]
pub(super) struct Glyph(pub char, pub Option<Ink>);

impl Mark {
    /// Whether this mark may replace `glyph`. The possible ends of a tour must not hide the squares that an argument
    /// refers to, which are marked with `!` or a capital letter.
    pub(super) fn may_cover(&self, glyph: Glyph) -> bool {
        !matches!((&self.shape, glyph.0), (Shape::Rings(_), '!' | 'A'..='Z'))
    }
}

/// A grid of characters that shows the squares of `frame`. Each pair of characters stands for `scale` × `scale`
/// squares.
struct Canvas {
    frame: Rectangle,
    scale: u32,
    width: usize,
    /// The number of text lines per row of squares: one, or two if walls must be drawn between the rows.
    pitch: usize,
    glyphs: Vec<Glyph>,
}

impl Canvas {
    fn at(&mut self, square: Square) -> Option<&mut [Glyph]> {
        let inside = Some(square).filter(|&square| self.frame.contains(square))?;
        let (x, y) = ((inside.x - self.frame.x) / self.scale, (inside.y - self.frame.y) / self.scale);
        Some(&mut self.glyphs[y as usize * self.width + 2 * x as usize..][..2])
    }

    fn stamp(&mut self, square: Square, half: usize, symbol: char, ink: Ink) {
        if let Some(pair) = self.at(square) {
            pair[half] = Glyph(symbol, Some(ink));
        }
    }
}

fn scale_to_screen(frame: Rectangle) -> u32 {
    frame.width.div_ceil(SCREEN.0).max(frame.height.div_ceil(SCREEN.1))
}

pub(super) fn coloured(glyphs: &[Glyph], colour: bool) -> String {
    let runs = glyphs.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let text: String = run.iter().map(|glyph| glyph.0).collect();
        match run[0].1.filter(|_| colour) {
            Some(ink) => format!("{style}{text}{style:#}", style = ink.style()),
            None => text,
        }
    });
    runs.collect()
}

impl Picture<'_> {
    /// Writes the picture as text, with two characters for each square, and with terminal colours if `colour` is set.
    /// If the board has walls, extra lines of text between the rows make room for the walls.
    pub fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let canvas = self.paint(1);
        canvas.glyphs.chunks(canvas.width).try_for_each(|row| writeln!(out, "{}", coloured(row, colour).trim_end()))
    }

    /// Writes the picture with coordinates and a legend, scaled down if it is large.
    pub(crate) fn write_annotated(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let Rectangle { x, y, width, height } = self.frame;
        let scale = scale_to_screen(self.frame);
        let canvas = self.paint(scale);
        let mut legend = self.legend_lines(scale, canvas.glyphs.iter()).into_iter();
        let margin = (y + height - 1).to_string().len() + 1;
        let tallies = if scale == 1 { self.row_tallies() } else { Vec::new() };
        let ticks = (x..x + width).step_by(5 * scale as usize).map(|column| format!("{column:<10}"));
        writeln!(out, "{:margin$}{}", "", ticks.collect::<String>().trim_end())?;
        for (index, glyphs) in canvas.glyphs.chunks(canvas.width).enumerate() {
            let row = if index % canvas.pitch == 0 {
                (y + (index / canvas.pitch) as u32 * scale).to_string()
            } else {
                String::new()
            };
            let mut line = format!("{row:>0$} ", margin - 1) + &coloured(glyphs, colour);
            let beside = match tallies.get(index / canvas.pitch) {
                Some(tally) => (index % canvas.pitch == 0).then(|| tally.clone()),
                None => (width / scale <= NARROW).then(|| legend.next()).flatten(),
            };
            if let Some(entry) = beside {
                line += &format!("   {entry}");
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        if let Some(total) = tallies.last() {
            writeln!(out, "{:1$}   {total}", "", margin + canvas.width)?;
        }
        legend.try_for_each(|entry| writeln!(out, "{:margin$}{entry}", ""))
    }

    fn paint(&self, scale: u32) -> Canvas {
        let width = 2 * self.frame.width.div_ceil(scale) as usize;
        let glyphs = vec![Glyph(BLOCK, None); width * self.frame.height.div_ceil(scale) as usize];
        let mut canvas = Canvas { frame: self.frame, scale, width, pitch: 1, glyphs };
        for square in self.frame.squares() {
            let lines = self.lines.as_ref().filter(|_| scale == 1);
            let arms = lines.map_or(0, |lines| lines.arms(square));
            if let Some(pair) = canvas.at(square).filter(|_| arms != 0 || self.board.is_open(square)) {
                let gap = if self.board.is_open(square) { ' ' } else { BLOCK };
                let link = if lines.is_some_and(|lines| lines.has(square, Direction::East)) { '─' } else { gap };
                let ink = (arms != 0).then_some(Ink::Wash);
                pair.copy_from_slice(&[Glyph(JOINTS[usize::from(arms)], ink), Glyph(link, ink)]);
            }
        }
        for mark in &self.marks {
            match &mark.shape {
                Shape::Area(region) | Shape::Spots(region) | Shape::Rings(region) => {
                    for square in region.squares() {
                        let symbol = if scale == 1 { self.symbol(mark, square) } else { mark.symbol };
                        if canvas.at(square).is_some_and(|pair| mark.may_cover(pair[0])) {
                            canvas.stamp(square, 0, symbol, mark.ink);
                        }
                    }
                }
                Shape::Tinted(_, regions) => {
                    regions.iter().flat_map(Region::squares).for_each(|at| canvas.stamp(at, 0, mark.symbol, mark.ink));
                }
                Shape::Labels(badge, labels) if scale == 1 && *badge != Badge::Order => {
                    for label in labels {
                        for (place, letter) in (0..).zip(label.text.chars()) {
                            let at = Square::new(label.square().x + place / 2, label.square().y);
                            canvas.stamp(at, place as usize % 2, letter, mark.ink);
                        }
                    }
                }
                Shape::Labels(..) | Shape::Halos(_) | Shape::Dominoes(_) | Shape::Spare(_) | Shape::Ground(_) => {}
                Shape::Band(edges) => {
                    let ends = edges.iter().flat_map(|edge| edge.ends());
                    ends.for_each(|square| canvas.stamp(square, 0, mark.symbol, mark.ink));
                }
                Shape::Pin(square) => canvas.stamp(*square, 0, mark.symbol, mark.ink),
                Shape::Edges(_, edges) => {
                    edges.iter().for_each(|edge| canvas.stamp(edge.first, 1, mark.symbol, mark.ink))
                }
                // A horizontal edge is marked on the character between its two squares. No character lies between two
                // rows, so a vertical edge is marked on the square `exit.to()` instead.
                Shape::Exits(exits) => exits.iter().for_each(|exit| match exit.edge() {
                    Edge { first, direction: Direction::East } => canvas.stamp(first, 1, mark.symbol, mark.ink),
                    _ => canvas.stamp(exit.to(), 0, mark.symbol, mark.ink),
                }),
            }
        }
        if scale == 1 && self.walls().next().is_some() {
            self.add_walls(&mut canvas);
        }
        canvas
    }

    fn add_walls(&self, canvas: &mut Canvas) {
        let Rectangle { x, y, width, .. } = self.frame;
        let mut glyphs = Vec::with_capacity(2 * canvas.glyphs.len());
        for (y, row) in (y..).zip(canvas.glyphs.chunks(canvas.width)) {
            let squares = || (x..x + width).map(|x| Square::new(x, y));
            for (square, pair) in squares().zip(row.chunks(2)) {
                let is_wall = pair[1].0 == ' ' && self.shows_wall(square, Direction::East);
                glyphs.extend([pair[0], if is_wall { Glyph('║', None) } else { pair[1] }]);
            }
            for square in squares().filter(|square| self.frame.contains(square.step(Direction::South))) {
                let post = Glyph(self.post(square), None);
                glyphs.extend(if self.lines.as_ref().is_some_and(|lines| lines.has(square, Direction::South)) {
                    [Glyph('│', Some(Ink::Wash)), post]
                } else if !self.board.is_open(square) && !self.board.is_open(square.step(Direction::South)) {
                    [Glyph(BLOCK, None); 2]
                } else {
                    [Glyph(if self.shows_wall(square, Direction::South) { '═' } else { ' ' }, None), post]
                });
            }
        }
        (canvas.glyphs, canvas.pitch) = (glyphs, 2);
    }

    /// The legend of a picture that has been rendered as `glyphs`. It omits any area that other marks hide.
    pub(super) fn legend_lines<'g>(&self, scale: u32, glyphs: impl Iterator<Item = &'g Glyph> + Clone) -> Vec<String> {
        let is_shown = |marks: &&[Mark]| match marks {
            [Mark { shape: Shape::Labels(..), .. }, ..] if scale > 1 => false,
            [Mark { shape: Shape::Area(_) | Shape::Rings(_), symbol, .. }] if *symbol != 'o' => {
                glyphs.clone().any(|glyph| glyph.0 == *symbol) && *symbol != ' '
            }
            _ => marks[0].symbol != ' ',
        };
        let entries = self.legend().filter(is_shown).map(|marks| match marks {
            [Mark { symbol: 'o', meaning, .. }] if self.chequered && scale == 1 => {
                format!("w b {meaning} (w is white, b is black)")
            }
            [Mark { shape: Shape::Labels(_, labels), meaning, .. }] => format!("{:3} {meaning}", labels[0].text),
            [Mark { symbol: 'A', meaning, .. }, _, ..] => {
                format!("A-{} {meaning}", marks.iter().map(|mark| mark.symbol).max().unwrap_or('A'))
            }
            _ => format!("{:3} {}", marks.iter().map(|mark| mark.symbol).collect::<String>(), marks[0].meaning),
        });
        let scaled =
            (scale > 1).then(|| format!("scaled down: each mark covers {scale}x{scale} squares; SVG shows all"));
        let walls = self.walls().next().map(|_| if scale > 1 { "walls are not shown" } else { "║ ═ walls" }.into());
        entries.chain(walls).chain(self.extent().map(|extent| format!("shown: {extent}"))).chain(scaled).collect()
    }
}
