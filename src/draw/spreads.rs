//! Time against size or density, on a log scale, with the spread; and below it the share that is solvable.

use std::fmt::Write;

use super::plot::{LEAST_SECONDS, colour, line_style, power_of_ten};
use super::xml;

const LEFT: f64 = 76.0;
const TOP: f64 = 34.0;
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 280.0;
/// The top and the height of the strip that shows the solvable share.
const STRIP_TOP: f64 = TOP + HEIGHT + 24.0;
const STRIP: f64 = 80.0;
/// The room for the labels below a panel, and that between its sides and its outer columns.
const BELOW: f64 = 66.0;
const INSET: f64 = 26.0;
const LETTER: f64 = 8.0;
const KEY: [&str; 5] = [
    "line: median",
    "band: middle half",
    "bar: least to most",
    "ring: median past the limit",
    "grey bar: undecided boards",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    /// Squares, on a log scale.
    Size,
    Density,
}

/// One contender's seconds on a set of boards. A time past the limit is infinite.
#[derive(Clone, Copy)]
pub struct Spread {
    pub range: [f64; 2],
    pub quartiles: [f64; 2],
    pub median: f64,
}

pub struct Panel {
    pub title: String,
    pub columns: Vec<Column>,
}

pub struct Column {
    /// Its place on the axis.
    pub at: f64,
    /// Its name, and below that its real density.
    pub labels: [String; 2],
    /// One for each contender.
    pub spreads: Vec<Option<Spread>>,
    /// The percentage known to be solvable, and the same with the undecided boards.
    pub solvable: [f64; 2],
}

/// The powers of ten at the bottom and the top of every panel, and the time limit.
struct Scale {
    powers: [f64; 2],
    limit: f64,
}

impl Scale {
    fn new(panels: &[Panel], limit: f64) -> Self {
        let spreads = panels.iter().flat_map(|panel| &panel.columns).flat_map(|column| column.spreads.iter().flatten());
        let powers = spreads.flat_map(|spread| spread.range).map(|time| time.min(limit).max(LEAST_SECONDS).log10());
        let low = powers.clone().reduce(f64::min).unwrap_or_default().floor();
        Self { powers: [low, powers.fold(low + 1.0, f64::max).ceil()], limit }
    }

    fn height(&self, seconds: f64) -> f64 {
        let [low, high] = self.powers;
        TOP + HEIGHT * (high - seconds.max(LEAST_SECONDS).log10()) / (high - low)
    }

    /// A time past the limit is drawn on it.
    fn capped(&self, seconds: f64) -> f64 {
        self.height(seconds.min(self.limit))
    }
}

/// Panels one above the other, on one scale, with a curve in each for each of `names`.
pub fn plot_spreads(panels: Vec<Panel>, axis: Axis, names: &[&str], limit: f64) -> String {
    let (scale, right, pitch) = (Scale::new(&panels, limit), LEFT + WIDTH, STRIP_TOP + STRIP + BELOW);
    let longest = names.iter().map(|name| name.chars().count()).fold(18, usize::max);
    let row = |index: usize| TOP + 10.0 + 20.0 * index as f64;
    let height = (pitch * panels.len() as f64).max(row(names.len() + KEY.len() + 1));
    let mut svg = xml::open(right + 60.0 + LETTER * longest as f64, height);
    for (index, panel) in panels.into_iter().enumerate() {
        let drawn = draw_panel(panel, axis, names.len(), &scale);
        _ = writeln!(svg, "<g transform=\"translate(0 {})\">\n{drawn}</g>", pitch * index as f64);
    }
    for (index, name) in names.iter().enumerate() {
        _ = writeln!(svg, "<path {} d=\"M{} {}h26\"/>", line_style(index), right + 14.0, row(index));
        svg += &xml::text(right + 46.0, row(index) + 4.0, "", name);
    }
    for (index, line) in (names.len() + 1..).zip(KEY) {
        svg += &xml::text(right + 14.0, row(index), "fill=\"#666\"", line);
    }
    svg + "</svg>\n"
}

fn draw_panel(mut panel: Panel, axis: Axis, contenders: usize, scale: &Scale) -> String {
    const CENTRED: &str = "text-anchor=\"middle\"";
    let (middle, bottom) = (LEFT + WIDTH / 2.0, STRIP_TOP + STRIP);
    panel.columns.sort_by(|one, other| one.at.total_cmp(&other.at));
    let places: Vec<f64> =
        panel.columns.iter().map(|&Column { at, .. }| if axis == Axis::Size { at.ln() } else { at }).collect();
    let across = |place: f64| match places[..] {
        [first, .., last] if first < last => LEFT + INSET + (WIDTH - 2.0 * INSET) * (place - first) / (last - first),
        _ => middle,
    };

    let along = if axis == Axis::Size { "size" } else { "blocks asked for" };
    let mut svg = xml::text(middle, TOP - 12.0, &format!("{CENTRED} font-weight=\"bold\""), &panel.title);
    svg += &xml::text(middle, bottom + 56.0, CENTRED, &format!("{along}, and the share really blocked"));
    svg += &xml::text(-TOP - HEIGHT / 2.0, 14.0, &format!("{CENTRED} transform=\"rotate(-90)\""), "time for a board");
    for power in scale.powers[0] as i32..=scale.powers[1] as i32 {
        let y = scale.height(10f64.powi(power));
        _ = writeln!(svg, "<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#ddd\"/>");
        svg += &xml::text(LEFT - 6.0, y + 4.0, "text-anchor=\"end\"", &power_of_ten(power));
    }
    let mut taken = f64::MIN;
    for (&place, Column { labels: [label, real], .. }) in places.iter().zip(&panel.columns) {
        let (x, half) = (across(place), LETTER * label.len().max(real.len()) as f64 / 2.0);
        _ = writeln!(svg, "<path d=\"M{x:.1} {TOP}v{HEIGHT}M{x:.1} {STRIP_TOP}v{STRIP}\" stroke=\"#eee\"/>");
        if x - half > taken {
            svg += &xml::text(x, bottom + 17.0, CENTRED, label);
            svg += &xml::text(x, bottom + 33.0, &format!("{CENTRED} fill=\"#666\""), real);
            taken = x + half;
        }
    }
    if let y @ TOP.. = scale.height(scale.limit) {
        _ = writeln!(svg, "<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#666\" stroke-dasharray=\"4 4\"/>");
        // A white ground keeps the grid's lines out of the label.
        _ = writeln!(svg, "<path d=\"M{LEFT} {:.1}h64v-15h-64z\" fill=\"#fff\"/>", y - 3.0);
        svg += &xml::text(LEFT + 2.0, y - 6.0, "fill=\"#666\"", "time limit");
    }
    for index in 0..contenders {
        // Each is a little to the side of the one before, so that their bars do not hide each other.
        let aside = (index as f64 - (contenders - 1) as f64 / 2.0) * (INSET / contenders as f64).min(4.0);
        let columns = places.iter().zip(&panel.columns);
        let points = columns.filter_map(|(&place, column)| Some((across(place) + aside, column.spreads[index]?)));
        svg += &draw_curve(&points.collect::<Vec<_>>(), index, scale);
    }
    svg + &draw_shares(places.iter().zip(&panel.columns).map(|(&place, column)| (across(place), column.solvable)))
}

/// A pale bar reaches up from each point over the boards that nobody decided.
fn draw_shares(shares: impl Iterator<Item = (f64, [f64; 2])>) -> String {
    let height = |percent: f64| STRIP_TOP + STRIP * (1.0 - percent / 100.0);
    let mut svg = xml::text(-height(50.0), 14.0, "text-anchor=\"middle\" transform=\"rotate(-90)\"", "solvable");
    for percent in [0.0, 50.0, 100.0] {
        _ = writeln!(svg, "<path d=\"M{LEFT} {}h{WIDTH}\" stroke=\"#ddd\"/>", height(percent));
        svg += &xml::text(LEFT - 6.0, height(percent) + 4.0, "text-anchor=\"end\"", &format!("{percent}%"));
    }
    let mut line = String::new();
    for (x, [least, most]) in shares.map(|(x, share)| (x, share.map(height))) {
        _ = writeln!(svg, "<path d=\"M{x:.1} {least:.1}V{most:.1}\" stroke=\"#ccc\" stroke-width=\"8\"/>");
        _ = writeln!(svg, "<circle cx=\"{x:.1}\" cy=\"{least:.1}\" r=\"3\" fill=\"#222\"/>");
        _ = write!(line, "{x:.1},{least:.1} ");
    }
    svg + &format!(
        "<polyline class=\"solvable\" points=\"{line}\" fill=\"none\" stroke=\"#222\" stroke-width=\"2\"/>\n"
    )
}

fn draw_curve(points: &[(f64, Spread)], index: usize, scale: &Scale) -> String {
    let point = |x: f64, seconds: f64| format!("{x:.1},{:.1} ", scale.capped(seconds));
    let lower = points.iter().map(|(x, spread)| point(*x, spread.quartiles[0]));
    let band: String = lower.chain(points.iter().rev().map(|(x, spread)| point(*x, spread.quartiles[1]))).collect();
    let medians: String = points.iter().map(|(x, spread)| point(*x, spread.median)).collect();
    let ink = colour(index);
    let mut svg = format!("<polygon points=\"{band}\" fill=\"{ink}\" opacity=\"0.15\"/>\n");
    _ = writeln!(svg, "<polyline points=\"{medians}\" {}/>", line_style(index));
    for (x, Spread { range, median, .. }) in points {
        let ([least, most], y) = (range.map(|seconds| scale.capped(seconds)), scale.capped(*median));
        let fill = if median.is_finite() { ink } else { "#fff" };
        _ = writeln!(svg, "<path d=\"M{x:.1} {least:.1}V{most:.1}\" stroke=\"{ink}\"/>");
        _ = writeln!(svg, "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"{fill}\" stroke=\"{ink}\"/>");
    }
    svg
}
