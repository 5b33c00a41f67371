//! Boards decided against time, as SVG.

use std::fmt::Write;

use super::Summary;
use crate::draw::xml;

const COLOURS: [&str; 6] = ["#1f6feb", "#d1242f", "#1a7f37", "#bf8700", "#8250df", "#57606a"];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];
const LEFT: f64 = 60.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 340.0;
/// Shorter times are drawn as this one.
pub(super) const LEAST_SECONDS: f64 = 1e-6;

pub(super) fn colour(contender: usize) -> &'static str {
    COLOURS[contender % COLOURS.len()]
}

/// The attributes of a contender's line. When the colours come round again, the dashes have moved on.
pub(super) fn line_style(contender: usize) -> String {
    let dashes = DASHES[(contender + contender / COLOURS.len()) % DASHES.len()];
    format!("fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"", colour(contender))
}

/// The label for 10 to this power seconds.
pub(super) fn power_of_ten(power: i32) -> String {
    let (unit, shift) = match power {
        0.. => ("s", 0),
        -3.. => ("ms", 3),
        _ => ("µs", 6),
    };
    format!("{} {unit}", 10f64.powi(power + shift))
}

/// How many boards each contender decides within a time per board, up to `limit` seconds.
pub fn plot(summary: &Summary, limit: f64) -> String {
    let (series, boards) = (&summary.standings, summary.boards);
    let times = || series.iter().flat_map(|one| &one.seconds).map(|seconds| seconds.max(LEAST_SECONDS));
    let first = times().fold(limit.max(LEAST_SECONDS) / 10.0, f64::min).log10().floor();
    let last = times().fold(limit.max(LEAST_SECONDS), f64::max).log10();
    let across = |seconds: f64| LEFT + WIDTH * (seconds.max(LEAST_SECONDS).log10() - first) / (last - first);
    let up = |count: usize| TOP + HEIGHT * (1.0 - count as f64 / boards.max(1) as f64);
    let (right, bottom) = (LEFT + WIDTH, TOP + HEIGHT);
    let longest_name = series.iter().map(|one| one.name.chars().count()).max().unwrap_or(0);
    let mut svg =
        xml::open(right + 130.0 + 8.0 * longest_name as f64, (bottom + 50.0).max(40.0 + 20.0 * series.len() as f64));

    for power in first as i32..=last.floor() as i32 {
        let x = across(10f64.powi(power));
        _ = writeln!(svg, "<path d=\"M{x:.1} {TOP}V{bottom}\" stroke=\"#ddd\"/>");
        svg += &xml::text(x, bottom + 17.0, "text-anchor=\"middle\"", power_of_ten(power));
    }
    let steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    for count in (0..=boards).step_by(steps.take(50).find(|step| boards / step <= 8).unwrap_or(1)) {
        _ = writeln!(svg, "<path d=\"M{LEFT} {:.1}H{right}\" stroke=\"#ddd\"/>", up(count));
        svg += &xml::text(LEFT - 6.0, up(count) + 4.0, "text-anchor=\"end\"", count);
    }
    svg += &xml::text(LEFT + WIDTH / 2.0, bottom + 40.0, "text-anchor=\"middle\"", "time for a board");
    svg += &xml::text(-TOP - HEIGHT / 2.0, 14.0, "text-anchor=\"middle\" transform=\"rotate(-90)\"", "boards decided");

    for (index, one) in series.iter().enumerate() {
        let mut seconds = one.seconds.clone();
        seconds.sort_by(f64::total_cmp);
        let mut corners: Vec<(f64, usize)> = seconds.iter().map(|&time| across(time).round()).zip(1..).collect();
        // One step for each pixel is all that can be seen of a large batch.
        corners.dedup_by(|later, kept| later.0 == kept.0 && std::mem::replace(&mut kept.1, later.1) > 0);
        let curve: String = corners.iter().map(|&(x, count)| format!("H{x}V{:.1}", up(count))).collect();
        let y = TOP + 10.0 + 20.0 * index as f64;
        let style = line_style(index);
        _ = writeln!(svg, "<path {style} d=\"M{LEFT} {bottom}{curve}H{right}M{} {y}h26\"/>", right + 14.0);
        svg += &xml::text(right + 46.0, y + 4.0, "", format!("{} ({})", one.name, seconds.len()));
    }
    svg + "</svg>\n"
}
