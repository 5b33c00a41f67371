//! Pictures as SVG. All blocks are one path and all lines another, in relative steps of whole
//! squares, so that a board of a million squares takes a few elements and under two megabytes.

use std::fmt::Write;

use super::path::Path;
use super::{EdgeSign, Ink, Mark, Picture, Shape, wrapped, xml};
use crate::board::{Colour, Direction, Edge, Rectangle, Square};

const BLOCK_COLOUR: &str = "#3b4252";
const LINE_COLOUR: &str = "#1f6feb";
/// Pixels around the board, which hold the coordinates.
const MARGIN: f64 = 40.0;
pub(super) const LINE_HEIGHT: f64 = 19.0;
const LEAST_WIDTH: f64 = 400.0;
/// Squares smaller than this many pixels get no grid and no letters.
const DETAILED: f64 = 5.0;
const FEW_SPOTS: usize = 50;
const PANELS_ACROSS: usize = 3;

fn colour(mark: &Mark) -> &'static str {
    let is_area = matches!(mark.shape, Shape::Area(_) | Shape::Spots(_));
    match mark.ink {
        Ink::Wash if matches!(mark.shape, Shape::Edges(..)) => LINE_COLOUR,
        Ink::Wash => "#c9e2ff",
        Ink::Focus if matches!(mark.shape, Shape::Rings(_)) => "#bf8700",
        Ink::Focus if matches!(mark.shape, Shape::Band(_)) => "#c9a4ff",
        Ink::Focus => "#ffd166",
        Ink::Alarm if matches!(mark.shape, Shape::Area(_)) => "#ffaba3",
        Ink::Alarm if is_area => "#f47067",
        Ink::Alarm => "#d1242f",
        Ink::Calm if is_area => "#4ac26b",
        Ink::Calm => "#1a7f37",
    }
}

const AS_AREA: &str = "transform=\"translate(0 .5)\" shape-rendering=\"crispEdges\"";
const THROUGH_CENTRES: &str = "transform=\"translate(.5 .5)\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";

/// A sample of a mark, and its meaning.
pub(super) fn legend_entry(mark: &Mark, left: f64, baseline: f64) -> String {
    let (top, mut svg) = (baseline - 10.5, String::new());
    let place = format!("x=\"{left}\" y=\"{top}\" width=\"12\" height=\"12\"");
    if let Shape::Edges(sign, _) = mark.shape {
        _ = writeln!(svg, "<svg {place} viewBox=\".75 .25 .5 .5\">");
        write_signs(&mut svg, sign, &[Edge::new(Square::new(0, 0), Direction::East)], colour(mark));
        svg += "</svg>\n";
    } else if let Shape::Rings(_) = mark.shape {
        _ = writeln!(svg, "<rect {place} rx=\"6\" fill=\"none\" stroke=\"{}\" stroke-width=\"2.5\"/>", colour(mark));
    } else {
        _ = writeln!(svg, "<rect {place} fill=\"{}\"/>", colour(mark));
    }
    svg + &xml::text(left + 18.0, baseline, "", &mark.meaning)
}

fn write_signs(svg: &mut String, sign: EdgeSign, edges: &[Edge], colour: &str) {
    let mut path = Path::default();
    for edge in edges {
        match sign {
            EdgeSign::Cross => path.cross(*edge),
            _ => path.segment(edge.first, edge.direction, 1),
        }
    }
    let style = match sign {
        EdgeSign::Line => "stroke-width=\".2\"",
        EdgeSign::Cross => "stroke-width=\".08\"",
        EdgeSign::Dots => "stroke-width=\".16\" stroke-dasharray=\"0 .25\"",
        EdgeSign::Share(tenths) => &format!("stroke-width=\".{:02}\" opacity=\".{}\"", 2 * tenths + 1, 45 + 6 * tenths),
    };
    path.write(svg, colour, &format!("{style} {THROUGH_CENTRES}"));
}

impl Picture<'_> {
    /// A whole SVG document.
    pub fn to_svg(&self) -> String {
        let Rectangle { width, height, .. } = self.frame;
        let side = (900 / width.max(height).max(1)).clamp(3, 28).max(if width.min(height) < 60 { 8 } else { 0 });
        let side = f64::from(side).min(16_000.0 / f64::from(width.max(height)));
        let (across, down) = (side * f64::from(width), side * f64::from(height));
        let page_width = (across + 2.0 * MARGIN).max(LEAST_WIDTH);
        let caption = wrapped(&self.caption, ((page_width - 24.0) / 7.8) as usize);
        let top = LINE_HEIGHT * caption.len() as f64 + 30.0;
        let legend_lines = self.legend().count() + usize::from(self.extent().is_some());
        let legend_bottom = top + down + 16.0 + LINE_HEIGHT * legend_lines as f64;
        let (panels, panels_height) = self.panels_svg(legend_bottom, page_width - MARGIN);
        let mut svg = xml::open(page_width, legend_bottom + panels_height) + &panels;

        for (row, line) in (1..).zip(&caption) {
            svg += &xml::text(12.0, LINE_HEIGHT * f64::from(row) + 2.0, "font-size=\"14\"", line);
        }
        self.write_axes(&mut svg, MARGIN, top, side, 26.0);
        self.write_framed(&mut svg, MARGIN, top, side);

        let mut baseline = top + down + 3.0;
        for marks in self.legend() {
            baseline += LINE_HEIGHT;
            svg += &legend_entry(&marks[0], MARGIN, baseline);
        }
        svg.extend(
            self.extent().map(|extent| xml::text(MARGIN, baseline + LINE_HEIGHT, "", format!("shown: {extent}"))),
        );
        svg + "</svg>\n"
    }

    /// The panels in rows from `top` down, and the height that they take.
    fn panels_svg(&self, top: f64, page_width: f64) -> (String, f64) {
        let width = page_width / PANELS_ACROSS as f64;
        let frame = self.panels.first().unwrap_or(self).frame;
        let side = ((width - 14.0) / f64::from(frame.width)).floor().clamp(1.0, 28.0);
        let height = side * f64::from(frame.height) + 1.5 * LINE_HEIGHT;
        let mut svg = String::new();
        for (index, panel) in self.panels.iter().enumerate() {
            let left = MARGIN + width * (index % PANELS_ACROSS) as f64;
            let top = top + LINE_HEIGHT + height * (index / PANELS_ACROSS) as f64;
            svg += &xml::text(left, top - 5.0, "", &panel.caption);
            panel.write_framed(&mut svg, left, top, side);
        }
        (svg, height * self.panels.len().div_ceil(PANELS_ACROSS) as f64)
    }

    /// The coordinates above and to the left of the board, at least `gap` pixels apart.
    pub(super) fn write_axes(&self, svg: &mut String, left: f64, top: f64, side: f64, gap: f64) {
        let Rectangle { x, y, width, height } = self.frame;
        let digits = f64::from((x + width).max(1).ilog10() + 1).min(3.0);
        let tick = [1, 2, 5].into_iter().cycle().zip(0..).map(|(step, index)| step * 10u32.pow(index / 3));
        let tick = tick.take(27).find(|&step| f64::from(step) * side >= gap.max(7.0 * digits)).unwrap_or(u32::MAX);
        let centre = |at: u32, first: u32| side * (f64::from(at - first) + 0.5);
        for column in (x..x + width).filter(|column| column % tick == 0) {
            *svg += &xml::text(left + centre(column, x), top - 5.0, "font-size=\"10\" text-anchor=\"middle\"", column);
        }
        for row in (y..y + height).filter(|row| row % tick == 0) {
            *svg += &xml::text(left - 5.0, top + centre(row, y) + 3.5, "font-size=\"10\" text-anchor=\"end\"", row);
        }
    }

    /// The board at a place on the page, with squares of `side` pixels.
    pub(super) fn write_framed(&self, svg: &mut String, left: f64, top: f64, side: f64) {
        let Rectangle { x, y, width, height } = self.frame;
        let (across, down) = (side * f64::from(width), side * f64::from(height));
        let place = format!("x=\"{left:.1}\" y=\"{top:.1}\" width=\"{across}\" height=\"{down}\"");
        _ = writeln!(svg, "<svg {place} viewBox=\"{x} {y} {width} {height}\">");
        self.write_board(svg, side >= DETAILED);
        _ = writeln!(svg, "</svg>\n<rect {place} fill=\"none\" stroke=\"{BLOCK_COLOUR}\"/>");
    }

    /// Draws in units of squares.
    fn write_board(&self, svg: &mut String, detailed: bool) {
        let Rectangle { x, y, width, height } = self.frame;
        let shown = |square: &Square| self.frame.contains(*square);
        for mark in &self.marks {
            if let Shape::Area(region) | Shape::Spots(region) = &mark.shape {
                Path::runs(region.squares().filter(shown)).write(svg, colour(mark), AS_AREA);
            }
        }
        if detailed {
            let mut grid = Path::default();
            (x..x + width).for_each(|column| grid.segment(Square::new(column, y), Direction::South, height));
            (y..y + height).for_each(|row| grid.segment(Square::new(x, row), Direction::East, width));
            grid.write(svg, "#000", "stroke-width=\".03\" stroke-opacity=\".2\"");
        }
        if detailed && self.chequered {
            let black = self.frame.squares().filter(|square| square.colour() == Colour::Black);
            Path::runs(black).write(svg, "#000", &format!("stroke-opacity=\".17\" {AS_AREA}"));
        }
        Path::runs(self.frame.squares().filter(|&square| !self.board.is_open(square))).write(
            svg,
            BLOCK_COLOUR,
            AS_AREA,
        );
        let mut walls = Path::default();
        for Edge { first, direction } in self.walls() {
            walls.segment(
                first.step(direction),
                if direction == Direction::East { Direction::South } else { Direction::East },
                1,
            );
        }
        walls.write(svg, BLOCK_COLOUR, "stroke-width=\".16\"");
        if let Some(lines) = &self.lines {
            Path::trails(lines.clone(), self.frame).write(
                svg,
                LINE_COLOUR,
                &format!("stroke-width=\".3\" {THROUGH_CENTRES}"),
            );
        }
        for mark in &self.marks {
            let (mut path, mut letter_at) = (Path::default(), None);
            let style = format!("stroke-width=\"{}\" {THROUGH_CENTRES}", if detailed { 0.35 } else { 2.0 });
            match &mark.shape {
                Shape::Area(region) => letter_at = region.squares().find(shown),
                Shape::Spots(_) if detailed => {}
                Shape::Spots(region) => {
                    // A few spots are drawn large enough to find; many would hide the board.
                    let size = if region.len() <= FEW_SPOTS { f64::from(width.max(height)) / 80.0 } else { 1.5 };
                    let mut dots = Path::default();
                    region.squares().for_each(|square| dots.segment(square, Direction::East, 0));
                    dots.write(svg, colour(mark), &format!("stroke-width=\"{size:.1}\" {THROUGH_CENTRES}"));
                }
                Shape::Exits(exits) => exits.iter().for_each(|exit| path.segment(exit.from, exit.direction, 1)),
                Shape::Edges(sign, edges) => write_signs(svg, *sign, edges, colour(mark)),
                Shape::Band(edges) => {
                    let mut band = Path::default();
                    edges.iter().for_each(|edge| band.segment(edge.first, edge.direction, 1));
                    band.write(svg, colour(mark), &format!("stroke-width=\".62\" {THROUGH_CENTRES}"));
                }
                Shape::Rings(region) => {
                    let (radius, width) = if detailed { (0.33, 0.12) } else { (1.5, 1.0) };
                    for Square { x, y } in region.squares() {
                        let ring = format!("fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"", colour(mark));
                        _ = writeln!(svg, "<circle cx=\"{x}.5\" cy=\"{y}.5\" r=\"{radius}\" {ring}/>");
                    }
                }
                Shape::Pin(at) => {
                    let radius = if detailed { 0.33 } else { 2.0 };
                    _ = writeln!(
                        svg,
                        "<circle cx=\"{}.5\" cy=\"{}.5\" r=\"{radius}\" fill=\"{}\"/>",
                        at.x,
                        at.y,
                        colour(mark)
                    );
                }
            }
            path.write(svg, colour(mark), &style);
            if let Some(at) = letter_at.filter(|_| detailed && mark.symbol.is_ascii_uppercase()) {
                *svg += &text_on(at, [0.5, 0.75], 7, &mark.symbol.to_string());
            }
        }
        // In a corner of its square, clear of any line through the middle.
        svg.extend(self.labels.iter().filter(|_| detailed).map(|(at, text)| text_on(*at, [0.22, 0.4], 5, text)));
    }
}

/// Text at a place within a square, with its size in tenths of one. Renderers draw a font of less than one unit badly.
fn text_on(square: Square, [across, down]: [f64; 2], size: u32, text: &str) -> String {
    let style = format!("transform=\"scale(.1)\" font-size=\"{size}\" font-weight=\"bold\" text-anchor=\"middle\"");
    xml::text(10.0 * (f64::from(square.x) + across), 10.0 * (f64::from(square.y) + down), &style, text)
}
