//! Draws SVG scatter plots that compare *contenders* (engines or external programs) by a cost, such as running time.
//! All lengths are in pixels.
//!
//! Each panel compares two contenders. The x axis always shows the first contender's cost, and the y axis shows the
//! cost of one of the others. Each board is one point. A dashed line, the *rim*, runs along the top and the right of
//! the panel, beyond the ends of the axes. A point on the rim's vertical side is a board that the first contender did
//! not decide. A point on the rim's horizontal side is a board that the other contender did not decide.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::measure::{Ending, Sample};
use super::plot::{colour, document};
use super::{Measure, Standing, Summary};
use crate::draw::xml;

/// The margin to the left of a panel, for the labels of its vertical axis.
const LEFT: f64 = 80.0;
/// The margin above a panel.
const TOP: f64 = 30.0;
/// The length of each axis.
const SIDE: f64 = 340.0;
/// The distance from the end of an axis to the rim.
const RIM: f64 = 22.0;
/// The width and the height of a panel with its margins.
const PANEL: [f64; 2] = [LEFT + SIDE + RIM + 44.0, TOP + RIM + SIDE + 56.0];
const PANELS_IN_A_ROW: usize = 3;
const KEY_HEIGHT: f64 = 26.0;
const CENTRED: &str = "text-anchor=\"middle\"";

/// A logarithmic scale. All the axes of all the panels use the same scale.
struct Scale {
    measure: Measure,
    /// The base-10 logarithms of the lowest and the highest value on the scale.
    powers: [f64; 2],
}

impl Scale {
    fn new(summary: &Summary) -> Self {
        let decided = summary.standings.iter().flat_map(|one| &one.samples).filter(|sample| sample.is_decided());
        let powers = decided.map(|sample| summary.measure.drawn(sample.cost).log10());
        let low = powers.clone().reduce(f64::min).unwrap_or_default().floor();
        Self { measure: summary.measure, powers: [low, powers.fold(low + 1.0, f64::max).ceil()] }
    }

    /// The distance in pixels from the origin to the value 10^`power`.
    fn offset(&self, power: f64) -> f64 {
        SIDE * (power - self.powers[0]) / (self.powers[1] - self.powers[0])
    }

    fn place(&self, sample: &Sample) -> f64 {
        if sample.is_decided() { self.offset(self.measure.drawn(sample.cost).log10()) } else { SIDE + RIM }
    }
}

/// Draws the whole SVG document, with one panel for each contender except the first.
pub fn plot_scatter(summary: &Summary) -> String {
    let (scale, first, mut svg) = (Scale::new(summary), &summary.standings[0], String::new());
    let verdict = |board: usize| {
        let decided = summary.standings.iter().map(|one| one.samples[board]).find(Sample::is_decided);
        decided.map_or(Ending::Unknown, |sample| sample.ending)
    };
    let verdicts: Vec<Ending> = (0..summary.boards).map(verdict).collect();
    let panels = summary.standings.len() - 1;
    for (index, other) in summary.standings[1..].iter().enumerate() {
        let [x, y] = [PANEL[0] * (index % PANELS_IN_A_ROW) as f64, PANEL[1] * (index / PANELS_IN_A_ROW) as f64];
        let drawn = draw_axes([first, other], &scale) + &draw_points([first, other], &verdicts, &scale);
        _ = writeln!(svg, "<g transform=\"translate({} {})\">\n{drawn}</g>", x + LEFT, y + TOP + RIM + SIDE);
    }
    let bottom = PANEL[1] * panels.div_ceil(PANELS_IN_A_ROW) as f64;
    let key = [(Ending::Solvable, "solvable"), (Ending::Unsolvable, "unsolvable"), (Ending::Unknown, "nobody decided")];
    for (index, (verdict, meaning)) in key.into_iter().enumerate() {
        let x = LEFT + 110.0 * index as f64;
        svg += &(mark(verdict, [x, bottom + 6.0], "key") + &xml::text(x + 10.0, bottom + 10.0, "", meaning));
    }
    document(summary, [PANEL[0] * panels.min(PANELS_IN_A_ROW) as f64, bottom + KEY_HEIGHT], &svg)
}

/// Draws a panel's grid, diagonal, rim and labels. The origin is the panel's lower left corner. SVG's y axis points
/// down, so y is negative inside the panel.
fn draw_axes([first, other]: [&Standing; 2], scale: &Scale) -> String {
    const GREY: &str = "fill=\"#666\" font-size=\"12\"";
    let (mut svg, rim, measure) = (String::new(), SIDE + RIM, scale.measure);
    let [low, high] = scale.powers.map(|power| power as i32);
    for power in low..=high {
        let at = scale.offset(power.into());
        _ = writeln!(svg, "<path d=\"M{at:.1} 0V-{rim}M0 -{at:.1}H{rim}\" stroke=\"#ddd\"/>");
        svg += &xml::text(-8.0, 4.0 - at, "text-anchor=\"end\"", measure.tick(power));
        if high - low <= 7 || (power - low) % 2 == 0 {
            svg += &xml::text(at, 19.0, CENTRED, measure.tick(power));
        }
    }
    _ = writeln!(svg, "<path d=\"M0 0L{rim} -{rim}\" stroke=\"#888\"/>");
    _ = writeln!(svg, "<path d=\"M0 -{rim}H{rim}V0\" fill=\"none\" stroke=\"#666\" stroke-dasharray=\"4 4\"/>");
    svg += &xml::text(0.0, -rim - 9.0, GREY, format!("not decided by {}", other.name));
    svg += &xml::text(
        -rim,
        -rim - 9.0,
        &format!("{GREY} text-anchor=\"start\" transform=\"rotate(90) translate(24 0)\""),
        format!("not decided by {}", first.name),
    );
    svg += &xml::text(SIDE / 2.0, 42.0, CENTRED, format!("{}: {}", first.name, measure.name()));
    let turned = format!("{CENTRED} transform=\"rotate(-90)\"");
    svg + &xml::text(SIDE / 2.0, 16.0 - LEFT, &turned, format!("{}: {}", other.name, measure.name()))
}

/// Draws a mark for each board. If several boards with the same verdict fall on one pixel, only one mark is drawn,
/// which keeps the file small.
fn draw_points([first, other]: [&Standing; 2], verdicts: &[Ending], scale: &Scale) -> String {
    let mut seen = FxHashSet::default();
    let points = first.samples.iter().zip(&other.samples).map(|(across, up)| [scale.place(across), -scale.place(up)]);
    let visible = points.zip(verdicts).filter(|&(at, &verdict)| seen.insert((at.map(|pixels| pixels as i32), verdict)));
    visible.map(|(at, &verdict)| mark(verdict, at, "board")).collect()
}

/// The mark for a board with this verdict. Each verdict has its own shape as well as its own colour, so the plot can
/// also be read in black and white.
fn mark(verdict: Ending, [x, y]: [f64; 2], class: &str) -> String {
    let (ink, outline) = match verdict {
        Ending::Solvable => (colour(0), "m-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0"),
        Ending::Unsolvable => (colour(1), "m-3.5-3.5l7 7m0-7l-7 7"),
        Ending::Unknown | Ending::Failed => (colour(5), "m0-4.5l4.5 8h-9z"),
    };
    let style = format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.5\" opacity=\"0.8\"");
    format!("<path class=\"{class}\" d=\"M{x:.1} {y:.1}{outline}\" {style}/>\n")
}
