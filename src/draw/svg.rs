//! Renders a picture of a board as SVG. One SVG path holds all the blocked squares, and another holds all the lines of
//! the route. The paths use relative coordinates, and the side of a square is one unit. So a board of a million squares
//! needs only a few elements and under two megabytes.

use std::fmt::Write;

use super::path::Path;
use super::{Badge, EdgeSign, Ink, Mark, Picture, Shape, TINTS, wrapped, xml};
use crate::board::{Colour, Direction, Edge, Rectangle, Region, Square};

const BLOCK_COLOUR: &str = "#3b4252";
const LINE_COLOUR: &str = "#1f6feb";
/// The space around the board, in pixels. The row and column numbers must fit in this space.
const MARGIN: f64 = 40.0;
/// The distance between the baselines of two lines of text, in pixels.
pub(super) const LINE_HEIGHT: f64 = 19.0;
/// The least width of a document, in pixels, so that the caption and the legend of a small board still fit.
const LEAST_WIDTH: f64 = 400.0;
/// Fine details, such as grid lines, are drawn only if a square is at least this many pixels wide. On smaller squares
/// they would be a blur.
const DETAILED: f64 = 5.0;
/// On a very large board, a single highlighted square (a *spot*) is hard to see. If a [`Mark`] consists of at most this
/// many spots, each spot is drawn much larger than a square. A higher limit would let the spots hide the board.
const FEW_SPOTS: usize = 50;
const TINT_COLOURS: [&str; TINTS] = ["#c9e2ff", "#ffe3a3", "#e6d5ff", "#ffd3e4"];
const OUTLINE_COLOUR: &str = "#6e4bb8";
const DOMINO_COLOUR: &str = "#7d5a00";

fn colour(mark: &Mark) -> &'static str {
    let is_area = matches!(mark.shape, Shape::Area(_) | Shape::Spots(_));
    match mark.ink {
        _ if matches!(mark.shape, Shape::Dominoes(_)) => DOMINO_COLOUR,
        _ if matches!(mark.shape, Shape::Halos(_)) => "#8ff0a4",
        Ink::Focus if matches!(mark.shape, Shape::Edges(EdgeSign::Passage(_), _)) => "#8250df",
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

/// The SVG of one legend entry: a sample of the mark, followed by its meaning.
pub(super) fn legend_entry(mark: &Mark, left: f64, baseline: f64) -> String {
    let (top, mut svg) = (baseline - 10.5, String::new());
    let place = format!("x=\"{left}\" y=\"{top}\" width=\"12\" height=\"12\"");
    let outlined = |radius: u32, width: f64| {
        format!("<rect {place} rx=\"{radius}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"/>\n", colour(mark))
    };
    let filled = |radius: u32, colour: &str| format!("<rect {place} rx=\"{radius}\" fill=\"{colour}\"/>\n");
    match &mark.shape {
        Shape::Edges(sign, _) => {
            _ = writeln!(svg, "<svg {place} viewBox=\".75 .25 .5 .5\">");
            write_signs(&mut svg, *sign, &[Edge::new(Square::new(0, 0), Direction::East)], colour(mark));
            svg += "</svg>\n";
        }
        Shape::Exits(_) => {
            let style = format!("stroke=\"{}\" stroke-width=\"5\" stroke-linecap=\"round\"", colour(mark));
            _ = writeln!(svg, "<path {style} d=\"M{} {}h9\"/>", left + 1.5, top + 6.0);
        }
        Shape::Labels(Badge::Order, _) => Badge::Bare.write(&mut svg, [left + 6.0, top + 6.0], 0.0, mark.ink, "1"),
        Shape::Labels(badge, _) => badge.write(&mut svg, [left + 5.0, top + 6.0], 0.0, mark.ink, " "),
        Shape::Rings(_) => svg += &outlined(6, 2.5),
        Shape::Spare(_) => svg += &outlined(2, 2.5),
        Shape::Dominoes(_) => svg += &outlined(2, 1.0),
        Shape::Halos(_) | Shape::Pin(_) => svg += &filled(6, colour(mark)),
        Shape::Tinted(tint, _) => svg += &filled(0, TINT_COLOURS[*tint]),
        Shape::Ground(colour) => _ = writeln!(svg, "<rect {place} fill=\"{colour}\" stroke=\"#999\"/>"),
        _ => svg += &filled(0, colour(mark)),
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
        EdgeSign::Passage(_) => "stroke-width=\".35\"",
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
        let mut svg = xml::open(page_width, legend_bottom);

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

    /// The legend entries for the board itself: blocked squares, walls and the chessboard colours.
    pub(super) fn ground_legend(&self) -> Vec<Mark> {
        let has_block = self.frame.squares().any(|square| !self.board.is_open(square));
        let entries = [
            (has_block, BLOCK_COLOUR, "blocked"),
            (self.walls().next().is_some(), BLOCK_COLOUR, "a thick border is a wall"),
            (self.chequered, "#fff", "white (x + y is even)"),
            (self.chequered, "#d4d4d4", "black"),
        ];
        let mark = |colour, meaning: &str| Mark {
            shape: Shape::Ground(colour),
            symbol: ' ',
            ink: Ink::Wash,
            meaning: meaning.into(),
        };
        entries.into_iter().filter(|entry| entry.0).map(|(_, colour, meaning)| mark(colour, meaning)).collect()
    }

    /// Writes the column numbers above the board and the row numbers to its left. Some numbers are skipped, so that the
    /// rest are at least `gap` pixels apart.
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

    /// Writes the board with its upper left corner at (`left`, `top`). Each square is `side` pixels wide.
    pub(super) fn write_framed(&self, svg: &mut String, left: f64, top: f64, side: f64) {
        let Rectangle { x, y, width, height } = self.frame;
        let (across, down) = (side * f64::from(width), side * f64::from(height));
        let place = format!("x=\"{left:.1}\" y=\"{top:.1}\" width=\"{across}\" height=\"{down}\"");
        _ = writeln!(svg, "<svg {place} viewBox=\"{x} {y} {width} {height}\">");
        self.write_ground(svg, side >= DETAILED);
        self.marks.iter().for_each(|mark| self.write_mark(svg, mark, side >= DETAILED));
        _ = writeln!(svg, "</svg>\n<rect {place} fill=\"none\" stroke=\"{BLOCK_COLOUR}\"/>");
        for mark in &self.marks {
            let Shape::Labels(badge, labels) = &mark.shape else { continue };
            for label in labels {
                let pixel = [left + side * (label.at[0] - f64::from(x)), top + side * (label.at[1] - f64::from(y))];
                badge.write(svg, pixel, side, mark.ink, &label.text);
            }
        }
    }

    /// Writes the bottom layer of the picture: shaded areas, the grid, blocked squares, walls and the lines of the
    /// route.
    fn write_ground(&self, svg: &mut String, detailed: bool) {
        let Rectangle { x, y, width, height } = self.frame;
        let shown = |square: &Square| self.frame.contains(*square);
        for mark in &self.marks {
            if let Shape::Area(region) | Shape::Spots(region) = &mark.shape {
                Path::runs(region.squares().filter(shown)).write(svg, colour(mark), AS_AREA);
            } else if let Shape::Tinted(tint, regions) = &mark.shape {
                Path::runs(Region::union(regions).squares().filter(shown)).write(svg, TINT_COLOURS[*tint], AS_AREA);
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
        let blocks = self.frame.squares().filter(|&square| !self.board.is_open(square));
        Path::runs(blocks).write(svg, BLOCK_COLOUR, AS_AREA);
        let mut walls = Path::default();
        for Edge { first, direction } in self.walls() {
            let along = if direction == Direction::East { Direction::South } else { Direction::East };
            walls.segment(first.step(direction), along, 1);
        }
        walls.write(svg, BLOCK_COLOUR, "stroke-width=\".16\"");
        if let Some(lines) = &self.lines {
            let style = format!("stroke-width=\".3\" {THROUGH_CENTRES}");
            Path::trails(lines.clone(), self.frame).write(svg, LINE_COLOUR, &style);
        }
    }

    fn write_mark(&self, svg: &mut String, mark: &Mark, detailed: bool) {
        let Rectangle { width, height, .. } = self.frame;
        let shown = |square: &Square| self.frame.contains(*square);
        let (mut path, mut letter_at) = (Path::default(), None);
        let style = format!("stroke-width=\"{}\" {THROUGH_CENTRES}", if detailed { 0.35 } else { 2.0 });
        match &mark.shape {
            Shape::Area(region) if mark.symbol.is_ascii_uppercase() => {
                // Prefer to put the region's letter on a square with no edge that leaves the region. The picture may
                // highlight such edges, and they would clash with the letter.
                let is_within = |edge: Edge| edge.ends().into_iter().all(|end| region.contains(end));
                let is_inner = |&at: &Square| self.board.directions(at).all(|way| is_within(Edge::new(at, way)));
                let squares = || region.squares().filter(shown);
                letter_at = squares().find(is_inner).or_else(|| squares().next());
            }
            Shape::Area(_) => {}
            Shape::Spots(_) if detailed => {}
            Shape::Spots(region) => {
                let size = if region.len() <= FEW_SPOTS { f64::from(width.max(height)) / 80.0 } else { 1.5 };
                let mut dots = Path::default();
                region.squares().for_each(|square| dots.segment(square, Direction::East, 0));
                dots.write(svg, colour(mark), &format!("stroke-width=\"{size:.1}\" {THROUGH_CENTRES}"));
            }
            Shape::Exits(exits) => exits.iter().for_each(|exit| path.segment(exit.from, exit.direction, 1)),
            Shape::Edges(EdgeSign::Passage(_), edges) if !detailed => {
                edges.iter().for_each(|edge| path.segment(edge.first, edge.direction, 1));
            }
            Shape::Edges(sign, edges) => write_signs(svg, *sign, edges, colour(mark)),
            Shape::Labels(..) | Shape::Ground(_) => {}
            Shape::Tinted(..) | Shape::Dominoes(_) | Shape::Spare(_) if !detailed => {}
            Shape::Tinted(_, regions) => {
                let mut outlines = Path::default();
                regions.iter().for_each(|region| outlines.outline(region, self.frame));
                outlines.write(svg, OUTLINE_COLOUR, "stroke-width=\".09\" stroke-linecap=\"square\"");
            }
            Shape::Dominoes(pairs) => {
                let mut dominoes = Path::default();
                pairs.iter().for_each(|&pair| dominoes.domino(pair));
                dominoes.write(svg, colour(mark), "stroke-width=\".045\"");
            }
            Shape::Spare(region) => {
                let style = format!("fill=\"none\" stroke=\"{}\" stroke-width=\".1\"", colour(mark));
                for Square { x, y } in region.squares() {
                    _ = writeln!(
                        svg,
                        "<rect x=\"{x}.12\" y=\"{y}.12\" width=\".76\" height=\".76\" rx=\".15\" {style}/>"
                    );
                }
            }
            Shape::Halos(edges) => {
                let mut halos = Path::default();
                edges.iter().for_each(|&edge| halos.midpoint(edge));
                halos.write(svg, colour(mark), &format!("stroke-width=\".66\" {THROUGH_CENTRES}"));
            }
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
            Shape::Pin(Square { x, y }) => {
                let radius = if detailed { 0.33 } else { 2.0 };
                _ = writeln!(svg, "<circle cx=\"{x}.5\" cy=\"{y}.5\" r=\"{radius}\" fill=\"{}\"/>", colour(mark));
            }
        }
        path.write(svg, colour(mark), &style);
        if let Some(Square { x, y }) = letter_at.filter(|_| detailed) {
            // Renderers draw text badly if its font size is below 1, so the letter is written ten times too large and
            // then scaled down.
            let style = "transform=\"scale(.1)\" font-size=\"7\" font-weight=\"bold\" text-anchor=\"middle\"";
            *svg += &xml::text(10.0 * (f64::from(x) + 0.5), 10.0 * (f64::from(y) + 0.75), style, mark.symbol);
        }
    }
}
