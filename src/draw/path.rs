//! Builds the `d` attribute of SVG paths. To keep the file small, coordinates are relative, and the unit of length is
//! one square.

use std::fmt::Write;

use crate::board::{Direction, Drawing, Edge, Rectangle, Region, Square};

/// Once a path's data exceeds this many bytes, the path continues in a new `<path>` element. The bound is needed
/// because XML parsers limit the length of an attribute. Lowering the bound splits a path into more elements.
const LONGEST_PATH: usize = 1 << 20;

/// Path data, cut into pieces of bounded length.
#[derive(Default)]
pub struct Path {
    pieces: Vec<String>,
    pen: (i64, i64),
}

impl Path {
    fn piece(&mut self) -> &mut String {
        if self.pieces.last().is_none_or(|piece| piece.len() > LONGEST_PATH) {
            self.pieces.push(format!("M{} {}", self.pen.0, self.pen.1));
        }
        let last = self.pieces.len() - 1;
        &mut self.pieces[last]
    }

    fn jump(&mut self, to: Square) {
        let (dx, dy) = (i64::from(to.x) - self.pen.0, i64::from(to.y) - self.pen.1);
        _ = write!(self.piece(), "m{dx} {dy}");
        self.pen = (to.x.into(), to.y.into());
    }

    fn line(&mut self, direction: Direction, length: u32) {
        let signed = if direction <= Direction::South { i64::from(length) } else { -i64::from(length) };
        let across = matches!(direction, Direction::East | Direction::West);
        _ = write!(self.piece(), "{}{signed}", if across { 'h' } else { 'v' });
        *(if across { &mut self.pen.0 } else { &mut self.pen.1 }) += signed;
    }

    pub fn segment(&mut self, from: Square, direction: Direction, length: u32) {
        self.jump(from);
        self.line(direction, length);
    }

    /// A small cross halfway along an edge.
    pub fn cross(&mut self, edge: Edge) {
        self.jump(edge.first);
        let (there, back) =
            if edge.direction == Direction::East { (".35 -.15", "-.35 -.15") } else { ("-.15 .35", ".15 -.65") };
        _ = write!(self.piece(), "m{there}l.3 .3m0 -.3l-.3 .3m{back}");
    }

    /// A dot halfway along an edge.
    pub fn midpoint(&mut self, edge: Edge) {
        self.jump(edge.first);
        *self.piece() += if edge.direction == Direction::East { "m.5 0h0m-.5 0" } else { "m0 .5h0m0 -.5" };
    }

    /// A rounded rectangle that marks the two squares of `edge`. It lies slightly inside the outline of the pair.
    pub fn domino(&mut self, edge: Edge) {
        self.jump(edge.first);
        let [across, down] = if edge.direction == Direction::East { ["1.52", ".52"] } else { [".52", "1.52"] };
        let round = "a.15 .15 0 0 1";
        _ = write!(
            self.piece(),
            "m.24 .09h{across}{round} .15 .15v{down}{round} -.15 .15h-{across}{round} -.15 -.15v-{down}{round} .15 -.15m-.24 -.09"
        );
    }

    /// Draws the boundary of `region`, but only where the region lies within `frame`.
    pub fn outline(&mut self, region: &Region, frame: Rectangle) {
        let [east, south] = [Direction::East, Direction::South];
        for square in region.squares().filter(|&square| frame.contains(square)) {
            let sides = [(square.step(east), south), (square.step(south), east), (square, south), (square, east)];
            for (beyond, (corner, along)) in Direction::ALL.into_iter().zip(sides) {
                if !region.contains(square.step(beyond)) {
                    self.segment(corner, along, 1);
                }
            }
        }
    }

    /// A path that fills `squares`, which must be in reading order. Each horizontal run of squares becomes one stroke
    /// that is as thick as a square.
    pub fn runs(squares: impl Iterator<Item = Square>) -> Self {
        let (mut path, mut squares) = (Self::default(), squares.peekable());
        while let Some(first) = squares.next() {
            let more = (first.x + 1..).take_while(|&x| squares.next_if_eq(&Square::new(x, first.y)).is_some());
            path.segment(first, Direction::East, 1 + more.count() as u32);
        }
        path
    }

    /// A path that draws every edge of `lines`. The pen follows connected edges for as long as it can. Each edge is
    /// erased from `lines` as it is drawn, so no edge is drawn twice.
    pub fn trails(mut lines: Drawing, frame: Rectangle) -> Self {
        let mut path = Self::default();
        for first in frame.squares() {
            while lines.arms(first) != 0 {
                path.jump(first);
                let mut at = first;
                while let Some(direction) = Direction::ALL.into_iter().find(|&way| lines.has(at, way)) {
                    let mut length = 0;
                    while lines.has(at, direction) {
                        lines.toggle(Edge::new(at, direction));
                        (at, length) = (at.step(direction), length + 1);
                    }
                    path.line(direction, length);
                }
            }
        }
        path
    }

    pub fn write(self, svg: &mut String, colour: &str, attributes: &str) {
        for data in self.pieces {
            _ = writeln!(svg, "<path fill=\"none\" stroke=\"{colour}\" {attributes} d=\"{data}\"/>");
        }
    }
}
