//! Labels: a few characters at a point of a picture. In SVG, most labels have a fixed size in pixels, which does not
//! depend on the size of the squares.

use std::fmt::Write;

use super::{Ink, xml};
use crate::board::Square;

/// A position `[x, y]`, measured in squares from the upper left corner of the board.
pub type Point = [f64; 2];

/// The width of a bold letter or digit of a label, in pixels.
const LETTER: f64 = 7.4;
/// A label with [`Badge::Order`] is drawn only if its square is at least this many pixels wide. On a smaller square the
/// label would be unreadable, or would hide the lines that are drawn through the square.
const PIXELS_FOR_ORDER: f64 = 16.0;

pub fn centre(square: Square) -> Point {
    [f64::from(square.x) + 0.5, f64::from(square.y) + 0.5]
}

/// The background on which a label is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// No background. The label is a number in small type, which shows the order in which moves were forced. The
    /// number sits in a corner of the square, so that it does not hide a line through the middle.
    Order,
    /// No background. The label is centred on its point.
    Bare,
    Disc,
    Box,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub at: Point,
    pub text: String,
}

impl Label {
    pub fn new(at: Point, text: impl ToString) -> Self {
        Self { at, text: text.to_string() }
    }

    /// The square that the label is on. If the label lies where four squares meet, returns the upper left square.
    pub fn square(&self) -> Square {
        let [x, y] = self.at.map(|coordinate| (coordinate - 0.5) as u32);
        Square::new(x, y)
    }

    pub fn is_on_corner(&self) -> bool {
        self.at[0].fract() == 0.0
    }
}

impl Badge {
    /// Writes `text` on this badge at the pixel `[x, y]`, in a picture whose squares are `side` pixels wide.
    pub(super) fn write(self, svg: &mut String, [x, y]: Point, side: f64, ink: Ink, text: &str) {
        let (fill, stroke) = match ink {
            Ink::Wash => ("#fff", "#3b4252"),
            Ink::Focus => ("#ffe9a8", "#9a6700"),
            Ink::Alarm => ("#ffd8d3", "#d1242f"),
            Ink::Calm => ("#d3f5db", "#1a7f37"),
        };
        let letters = LETTER * text.chars().count() as f64;
        let (width, height, radius) = match self {
            Self::Order if side < PIXELS_FOR_ORDER => return,
            Self::Order => {
                let size = (0.3 * side).clamp(7.5, 12.0);
                let style = format!("font-size=\"{size:.1}\" letter-spacing=\"-.5\" fill=\"#000\"");
                return *svg += &xml::text(x - 0.48 * side, y - 0.5 * side + 0.9 * size, &style, text);
            }
            Self::Bare => return *svg += &xml::text(x, y + 4.0, "font-size=\"11\" text-anchor=\"middle\"", text),
            Self::Disc => ((letters + 4.0).max(19.0), 19.0, 9.5),
            Self::Box => (letters + 5.0, 16.0, 2.0),
        };
        let (left, top) = (x - width / 2.0, y - height / 2.0);
        let place = format!("x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width:.1}\" height=\"{height}\" rx=\"{radius}\"");
        _ = writeln!(svg, "<rect {place} fill=\"{fill}\" stroke=\"{stroke}\"/>");
        *svg += &xml::text(x, y + 4.0, "font-size=\"11\" font-weight=\"bold\" text-anchor=\"middle\"", text);
    }
}
