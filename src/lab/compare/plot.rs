//! Draws a comparison of solvers as a cactus plot in SVG. A *contender* is one of the engines or external programs
//! being compared. This file also has the colours and the SVG wrapper that the other plots share. All lengths are in
//! pixels.

use std::fmt::Write;

use super::{Standing, Summary};
use crate::draw::xml;
use crate::text::counted;

const COLOURS: [&str; 6] = ["#1f6feb", "#d1242f", "#1a7f37", "#bf8700", "#8250df", "#57606a"];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];
const LEFT: f64 = 60.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 340.0;
/// The extra height for the notice that says that a comparison was cut short.
const NOTICE: f64 = 24.0;

pub(super) fn colour(contender: usize) -> &'static str {
    COLOURS[contender % COLOURS.len()]
}

/// The SVG attributes of a contender's line. Colours repeat if there are many contenders, so the dash pattern varies
/// too. Two contenders look alike only after every combination of colour and pattern has been used.
pub(super) fn line_style(contender: usize) -> String {
    let dashes = DASHES[(contender + contender / COLOURS.len()) % DASHES.len()];
    format!("fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"", colour(contender))
}

/// Wraps `body` in an SVG document, and adds a notice if the comparison was cut short.
pub(super) fn document(summary: &Summary, [width, height]: [f64; 2], body: &str) -> String {
    if summary.is_complete {
        return xml::open(width, height) + body + "</svg>\n";
    }
    let notice = format!("The comparison was cut short after {}.", counted(summary.boards, "board"));
    let notice = xml::text(LEFT, height + NOTICE / 2.0, "fill=\"#d1242f\"", notice);
    xml::open(width, height + NOTICE) + body + &notice + "</svg>\n"
}

/// Plots one curve for each contender. The x axis is a cost, such as time. The y axis is the number of boards that the
/// contender decided at that cost or less.
pub fn plot(summary: &Summary) -> String {
    let (series, boards, measure, rim) = (&summary.standings, summary.boards, summary.measure, summary.rim());
    let costs = |one: &Standing| -> Vec<f64> {
        one.samples.iter().filter(|sample| sample.is_decided()).map(|sample| measure.drawn(sample.cost)).collect()
    };
    let first = series.iter().flat_map(costs).fold(measure.drawn(rim / 10.0), f64::min).log10().floor();
    let last = series.iter().flat_map(costs).fold(rim, f64::max).log10().max(first + 1.0);
    let across = |cost: f64| LEFT + WIDTH * (cost.log10() - first) / (last - first);
    let up = |count: usize| TOP + HEIGHT * (1.0 - count as f64 / boards.max(1) as f64);
    let (right, bottom) = (LEFT + WIDTH, TOP + HEIGHT);
    let longest_name = series.iter().map(|one| one.name.chars().count()).max().unwrap_or(0);
    let size = [right + 130.0 + 8.0 * longest_name as f64, (bottom + 50.0).max(40.0 + 20.0 * series.len() as f64)];
    let mut svg = String::new();

    for power in first as i32..=last.floor() as i32 {
        let x = across(10f64.powi(power));
        _ = writeln!(svg, "<path d=\"M{x:.1} {TOP}V{bottom}\" stroke=\"#ddd\"/>");
        svg += &xml::text(x, bottom + 17.0, "text-anchor=\"middle\"", measure.tick(power));
    }
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    for count in (0..=boards).step_by(steps.take(50).find(|step| boards / step <= 8).unwrap_or(1)) {
        _ = writeln!(svg, "<path d=\"M{LEFT} {:.1}H{right}\" stroke=\"#ddd\"/>", up(count));
        svg += &xml::text(LEFT - 6.0, up(count) + 4.0, "text-anchor=\"end\"", count);
    }
    let label = format!("{} for a board", measure.name());
    svg += &xml::text(LEFT + WIDTH / 2.0, bottom + 40.0, "text-anchor=\"middle\"", label);
    svg += &xml::text(-TOP - HEIGHT / 2.0, 14.0, "text-anchor=\"middle\" transform=\"rotate(-90)\"", "boards decided");

    for (index, one) in series.iter().enumerate() {
        let mut costs = costs(one);
        costs.sort_by(f64::total_cmp);
        let mut corners: Vec<(f64, usize)> = costs.iter().map(|&cost| across(cost).round()).zip(1..).collect();
        // The curve is a staircase. Keep only its highest corner in each column of pixels, since finer detail is
        // invisible.
        corners.dedup_by(|later, kept| later.0 == kept.0 && std::mem::replace(&mut kept.1, later.1) > 0);
        let curve: String = corners.iter().map(|&(x, count)| format!("H{x}V{:.1}", up(count))).collect();
        let y = TOP + 10.0 + 20.0 * index as f64;
        let style = line_style(index);
        _ = writeln!(svg, "<path {style} d=\"M{LEFT} {bottom}{curve}H{right}M{} {y}h26\"/>", right + 14.0);
        svg += &xml::text(right + 46.0, y + 4.0, "", format!("{} ({})", one.name, costs.len()));
    }
    document(summary, size, &svg)
}
