//! A *figure* is a drawing of lines and labels with no board behind them, such as a drawing of a graph. Figures appear
//! only in SVG output.

use std::fmt::Write;

use super::Ink;
use super::label::{Badge, Label, Point};

/// The horizontal and vertical margins of a figure, in pixels. With smaller margins, the outermost labels would be cut
/// off.
const PADDING: Point = [30.0, 14.0];

#[derive(Default)]
pub struct Figure {
    /// The text below the figure.
    pub caption: String,
    /// The size of one unit of the figure's coordinates, in pixels. If this is `None`, the caller chooses the size when
    /// it draws the figure.
    pub unit: Option<f64>,
    /// Polylines, each with its colour.
    pub lines: Vec<(Vec<Point>, Ink)>,
    pub labels: Vec<(Label, Badge, Ink)>,
}

impl Figure {
    /// Returns the figure as a complete SVG document, without the caption.
    #[cfg(feature = "serve")]
    pub fn to_document(&self, unit: f64) -> String {
        let (svg, [width, height]) = self.to_svg(unit);
        super::xml::open(width, height) + &svg + "</svg>\n"
    }

    /// Returns the figure's SVG elements, and its width and height. The figure's upper left corner is at the origin.
    /// The argument `unit` applies only if `self.unit` is `None`.
    pub(super) fn to_svg(&self, unit: f64) -> (String, Point) {
        let unit = self.unit.unwrap_or(unit);
        let points = || self.lines.iter().flat_map(|line| &line.0).chain(self.labels.iter().map(|label| &label.0.at));
        let extreme = |pick: fn(f64, f64) -> f64| [0, 1].map(|axis| points().map(|at| at[axis]).reduce(pick));
        let [least, most] = [extreme(f64::min), extreme(f64::max)].map(|corner| corner.map(Option::unwrap_or_default));
        let pixel = |at: Point| [0, 1].map(|axis| PADDING[axis] + unit * (at[axis] - least[axis]));
        let mut svg = String::new();
        for (points, ink) in &self.lines {
            let (colour, width) = match ink {
                Ink::Wash => ("#8c959f", 1.2),
                Ink::Focus => ("#1f6feb", 3.0),
                Ink::Alarm => ("#d1242f", 3.0),
                Ink::Calm => ("#1a7f37", 3.0),
            };
            let points: Vec<String> =
                points.iter().map(|&at| pixel(at)).map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let style = format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linejoin=\"round\"");
            _ = writeln!(svg, "<polyline {style} points=\"{}\"/>", points.join(" "));
        }
        for (label, badge, ink) in &self.labels {
            badge.write(&mut svg, pixel(label.at), unit, *ink, &label.text);
        }
        (svg, [0, 1].map(|axis| pixel(most)[axis] + PADDING[axis]))
    }
}
