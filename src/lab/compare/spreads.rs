//! Plots a comparison of *contenders* (engines or outside programs) as SVG. The contenders were run on generated boards
//! of several sizes and densities. The density is the percentage of blocked squares. A [`Combination`] holds the
//! results for one size and one density.
//!
//! The plot has one or more panels. In a panel, the horizontal axis is size or density. The vertical axis is the cost
//! of solving a board (a time, or a count such as search nodes), on a logarithmic scale. The plot shows the median,
//! quartiles and range of each contender's costs. A strip below each panel shows the percentage of solvable boards. All
//! lengths are in pixels.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::plot::{colour, document, line_style};
use super::sweep::Spread;
use super::{Combination, Measure, Summary};
use crate::draw::xml;

/// The margin to the left of a panel, for the labels of the cost axis.
const LEFT: f64 = 76.0;
/// The margin above a panel, for its title.
const TOP: f64 = 34.0;
/// The width of a panel's plotting area.
const WIDTH: f64 = 440.0;
/// The height of a panel's plotting area.
const HEIGHT: f64 = 280.0;
/// The top of the strip that shows the percentage of solvable boards.
const STRIP_TOP: f64 = TOP + HEIGHT + 24.0;
/// The height of the strip that shows the percentage of solvable boards.
const STRIP: f64 = 80.0;
/// The space for the labels below a panel.
const BELOW: f64 = 66.0;
/// The space between a panel's sides and its outermost columns of points.
const INSET: f64 = 26.0;
/// The estimated width of one character of a label.
const LETTER: f64 = 8.0;
const KEY: [&str; 5] = [
    "line: median",
    "band: middle half",
    "bar: minimum to maximum",
    "hollow dot: ≥ 50% timed out",
    "grey bar: undecided boards",
];

/// The quantity along the horizontal axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Size,
    Density,
}

impl Axis {
    /// The position of a combination on this axis, before scaling to pixels. Sizes are placed by the logarithm of their
    /// area.
    fn place(self, one: &Combination) -> f64 {
        if self == Self::Size { f64::from(one.rows * one.cols).ln() } else { one.blocked.unwrap_or_default() }
    }

    fn label(self, one: &Combination) -> String {
        match self {
            Self::Size => format!("{}x{}", one.rows, one.cols),
            Self::Density => one.blocked.map(|blocked| format!("{blocked}%")).unwrap_or_default(),
        }
    }
}

/// The logarithmic cost axis that all panels share.
struct Scale {
    measure: Measure,
    /// The powers of ten at the bottom and the top of a panel.
    powers: [f64; 2],
    /// The cost at which runs that timed out are drawn. No point is drawn higher.
    rim: f64,
    /// Whether a line is drawn at `rim`. If the cost is time, the line marks the time limit and is always drawn. If the
    /// cost is a count, such as search nodes, the line is drawn only if some run timed out.
    shows_rim: bool,
}

impl Scale {
    fn new(summary: &Summary) -> Self {
        let (measure, rim) = (summary.measure, summary.rim());
        let spreads = summary.combinations.iter().flat_map(|one| &one.costs);
        let shows_rim = measure == Measure::Time || spreads.clone().any(|spread| spread.timeouts > 0);
        let extremes = spreads.flat_map(|spread| [spread.quantile(0.0), spread.quantile(1.0)]).flatten();
        let powers = extremes.map(|cost| measure.drawn(cost.min(rim)).log10());
        let low = powers.clone().reduce(f64::min).unwrap_or_default().floor();
        Self { measure, powers: [low, powers.fold(low + 1.0, f64::max).ceil()], rim, shows_rim }
    }

    fn height(&self, cost: f64) -> f64 {
        let [low, high] = self.powers;
        TOP + HEIGHT * (high - self.measure.drawn(cost).log10()) / (high - low)
    }

    /// The vertical position of min(`cost`, `rim`).
    fn capped(&self, cost: f64) -> f64 {
        self.height(cost.min(self.rim))
    }
}

/// Plots the costs against size or density, whichever has more distinct values. Each value of the other quantity gets
/// its own panel. All panels share one cost axis.
pub fn plot_spreads(summary: &Summary) -> String {
    let Summary { combinations, standings, .. } = summary;
    let values = |axis: Axis| combinations.iter().map(|one| axis.label(one)).collect::<BTreeSet<_>>().len();
    let axis = if values(Axis::Density) > values(Axis::Size) { Axis::Density } else { Axis::Size };
    let title = |one: &Combination| match axis {
        Axis::Density => Axis::Size.label(one),
        Axis::Size => one.blocked.map(|blocked| format!("{blocked}% blocked (requested)")).unwrap_or_default(),
    };
    let mut seen = BTreeSet::new();
    let panels: Vec<String> = combinations.iter().map(title).filter(|title| seen.insert(title.clone())).collect();
    let (scale, right, pitch) = (Scale::new(summary), LEFT + WIDTH, STRIP_TOP + STRIP + BELOW);
    let longest = standings.iter().map(|one| one.name.chars().count()).fold(18, usize::max);
    let row = |index: usize| TOP + 10.0 + 20.0 * index as f64;
    let height = (pitch * panels.len() as f64).max(row(standings.len() + KEY.len() + 1));
    let mut svg = String::new();
    for (index, panel) in panels.into_iter().enumerate() {
        let columns = combinations.iter().filter(|one| title(one) == panel).collect();
        let drawn = draw_panel(&panel, columns, axis, standings.len(), &scale);
        _ = writeln!(svg, "<g transform=\"translate(0 {})\">\n{drawn}</g>", pitch * index as f64);
    }
    for (index, standing) in standings.iter().enumerate() {
        _ = writeln!(svg, "<path {} d=\"M{} {}h26\"/>", line_style(index), right + 14.0, row(index));
        svg += &xml::text(right + 46.0, row(index) + 4.0, "", &standing.name);
    }
    for (index, line) in (standings.len() + 1..).zip(KEY) {
        svg += &xml::text(right + 14.0, row(index), "fill=\"#666\"", line);
    }
    document(summary, [right + 60.0 + LETTER * longest as f64, height], &svg)
}

fn draw_panel(title: &str, mut columns: Vec<&Combination>, axis: Axis, contenders: usize, scale: &Scale) -> String {
    const CENTRED: &str = "text-anchor=\"middle\"";
    let (middle, bottom) = (LEFT + WIDTH / 2.0, STRIP_TOP + STRIP);
    columns.sort_by(|one, other| axis.place(one).total_cmp(&axis.place(other)));
    let [first, last] = [0, columns.len() - 1].map(|index| axis.place(columns[index]));
    let across = |one: &Combination| match first < last {
        true => LEFT + INSET + (WIDTH - 2.0 * INSET) * (axis.place(one) - first) / (last - first),
        false => middle,
    };

    // Each column of points has two labels. The upper label is the size or the density that was requested from the
    // generator. The lower label is the measured density of the generated boards.
    let along = if axis == Axis::Size { "size" } else { "requested density" };
    let mut svg = xml::text(middle, TOP - 12.0, &format!("{CENTRED} font-weight=\"bold\""), title);
    svg += &xml::text(middle, bottom + 56.0, CENTRED, format!("{along} (measured density in grey)"));
    svg += &xml::text(
        -TOP - HEIGHT / 2.0,
        14.0,
        &format!("{CENTRED} transform=\"rotate(-90)\""),
        format!("{} for a board", scale.measure.name()),
    );
    for power in scale.powers[0] as i32..=scale.powers[1] as i32 {
        let y = scale.height(10f64.powi(power));
        _ = writeln!(svg, "<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#ddd\"/>");
        svg += &xml::text(LEFT - 6.0, y + 4.0, "text-anchor=\"end\"", scale.measure.tick(power));
    }
    let mut taken = f64::MIN;
    for one in &columns {
        let (label, real) = (axis.label(one), format!("{:.1}%", one.real_blocked()));
        let (x, half) = (across(one), LETTER * label.len().max(real.len()) as f64 / 2.0);
        _ = writeln!(svg, "<path d=\"M{x:.1} {TOP}v{HEIGHT}M{x:.1} {STRIP_TOP}v{STRIP}\" stroke=\"#eee\"/>");
        if x - half > taken {
            svg += &xml::text(x, bottom + 17.0, CENTRED, label);
            svg += &xml::text(x, bottom + 33.0, &format!("{CENTRED} fill=\"#666\""), real);
            taken = x + half;
        }
    }
    if let (y @ TOP.., true) = (scale.height(scale.rim), scale.shows_rim) {
        _ = writeln!(svg, "<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#666\" stroke-dasharray=\"4 4\"/>");
        // A white rectangle hides the grid lines behind the label.
        _ = writeln!(svg, "<path d=\"M{LEFT} {:.1}h64v-15h-64z\" fill=\"#fff\"/>", y - 3.0);
        let label = if scale.measure == Measure::Time { "time limit" } else { "time-outs" };
        svg += &xml::text(LEFT + 2.0, y - 6.0, "fill=\"#666\"", label);
    }
    for index in 0..contenders {
        // Each contender is shifted a little to the side, so that the bars do not hide each other.
        let aside = (index as f64 - (contenders - 1) as f64 / 2.0) * (INSET / contenders as f64).min(4.0);
        svg += &draw_curve(columns.iter().map(|one| (across(one) + aside, &one.costs[index])), index, scale);
    }
    svg + &draw_shares(columns.iter().map(|one| (across(one), one.solvable_share())))
}

/// Draws the strip that shows the percentage of solvable boards. A point marks the percentage of boards that are known
/// to be solvable. A grey bar rises from the point, and its length is the percentage of boards that no contender
/// decided.
fn draw_shares(shares: impl Iterator<Item = (f64, [f64; 2])>) -> String {
    let height = |percent: f64| STRIP_TOP + STRIP * (1.0 - percent / 100.0);
    let mut svg = xml::text(-height(50.0), 14.0, "text-anchor=\"middle\" transform=\"rotate(-90)\"", "solvable");
    for percent in [0.0, 50.0, 100.0] {
        _ = writeln!(svg, "<path d=\"M{LEFT} {}h{WIDTH}\" stroke=\"#ddd\"/>", height(percent));
        svg += &xml::text(LEFT - 6.0, height(percent) + 4.0, "text-anchor=\"end\"", format!("{percent}%"));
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

/// Draws the costs of contender `index`: a line through the medians, a band between the quartiles, and a bar from each
/// minimum to its maximum. Runs that failed, for example with a wrong answer, are left out. If all the runs in a
/// combination failed, that combination gets no point.
fn draw_curve<'a>(points: impl Iterator<Item = (f64, &'a Spread)>, index: usize, scale: &Scale) -> String {
    let points: Vec<_> = points.collect();
    let quantiles = |share| points.iter().filter_map(move |&(x, spread)| Some((x, spread.quantile(share)?)));
    let point = |(x, cost): (f64, f64)| format!("{x:.1},{:.1} ", scale.capped(cost));
    let band: String = quantiles(0.25).chain(quantiles(0.75).rev()).map(point).collect();
    let medians: String = quantiles(0.5).map(point).collect();
    let ink = colour(index);
    let mut svg = format!("<polygon points=\"{band}\" fill=\"{ink}\" opacity=\"0.15\"/>\n");
    _ = writeln!(svg, "<polyline points=\"{medians}\" {}/>", line_style(index));
    for ((x, median), ((_, least), (_, most))) in quantiles(0.5).zip(quantiles(0.0).zip(quantiles(1.0))) {
        let [least, y, most] = [least, median, most].map(|cost| scale.capped(cost));
        let fill = if median.is_finite() { ink } else { "#fff" };
        _ = writeln!(svg, "<path d=\"M{x:.1} {least:.1}V{most:.1}\" stroke=\"{ink}\"/>");
        _ = writeln!(svg, "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"{fill}\" stroke=\"{ink}\"/>");
    }
    svg
}
