//! The report of a sweep: a row of the table, an object of JSON and a point of the plot for each
//! combination of size and density.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use crate::draw::{Axis, Column, Panel, Spread, plot_spreads};
use crate::format::work::duration;
use crate::lab::compare::{Combination, Contender, Times};
use crate::text::printable;

/// What the three columns of one contender take.
const COLUMNS: usize = 27;

fn write_line(
    out: &mut dyn Write,
    left: [&str; 4],
    contenders: &[Contender],
    mut cell: impl FnMut(usize) -> String,
) -> io::Result<()> {
    let [size, asked, real, solvable] = left;
    let mut line = format!("{size:<11}{asked:>7} {real:>6}  {solvable:>8}");
    for (index, contender) in contenders.iter().enumerate() {
        line += &format!(" | {:<1$}", cell(index), COLUMNS.max(printable(&contender.name).chars().count()));
    }
    writeln!(out, "{}", line.trim_end())
}

fn real(combination: &Combination) -> String {
    format!("{:.1}%", combination.real_blocked())
}

pub fn write_heading(out: &mut dyn Write, contenders: &[Contender]) -> io::Result<()> {
    write_line(out, ["", "blocked", "", ""], contenders, |index| printable(&contenders[index].name))?;
    write_line(out, ["size", "asked", "real", "solvable"], contenders, |_| {
        format!("{:>8} {:>8} time-outs", "median", "worst")
    })
}

pub fn write_row(
    out: &mut dyn Write,
    combination: &Combination,
    contenders: &[Contender],
    limit: Duration,
) -> io::Result<()> {
    let Combination { rows, cols, blocked, undecided, ref times, .. } = *combination;
    let [least, most] = combination.solvable_share().map(f64::round);
    let share = if undecided > 0 { format!("{least}-{most}%") } else { format!("{least}%") };
    let blocked = blocked.map_or("-".into(), |blocked| format!("{blocked}%"));
    write_line(out, [&format!("{rows}x{cols}"), &blocked, &real(combination), &share], contenders, |index| {
        let [median, worst] = [0.5, 1.0].map(|share| match times[index].quantile(share) {
            None => "failed".into(),
            Some(f64::INFINITY) => format!(">{}", duration(limit)),
            Some(seconds) => duration(Duration::from_secs_f64(seconds)),
        });
        format!("{median:>8} {worst:>8} {:>9}", times[index].timeouts)
    })
}

/// A time that is past the limit is null.
pub fn to_json(combination: &Combination, contenders: &[Contender]) -> Value {
    let Combination { rows, cols, blocked, boards, solvable, undecided, times, .. } = combination;
    let contenders = contenders.iter().zip(times).map(|(contender, times)| {
        json!({
            "contender": contender.name, "median_seconds": times.quantile(0.5), "worst_seconds": times.quantile(1.0),
            "timeouts": times.timeouts, "failed": times.failed,
        })
    });
    json!({
        "rows": rows, "cols": cols, "blocked": blocked, "real_blocked": combination.real_blocked(), "boards": boards,
        "solvable": solvable, "undecided": undecided, "contenders": contenders.collect::<Vec<_>>(),
    })
}

/// Time and the solvable share against whichever of size and density has more values, with a panel
/// for each value of the other.
pub fn plot(combinations: &[Combination], contenders: &[Contender], limit: Duration) -> String {
    let size = |one: &Combination| format!("{}x{}", one.rows, one.cols);
    let density = |one: &Combination| one.blocked.map(|blocked| format!("{blocked}%")).unwrap_or_default();
    let values = |label: &dyn Fn(&Combination) -> String| {
        combinations.iter().map(label).collect::<std::collections::BTreeSet<_>>().len()
    };
    let axis = if values(&density) > values(&size) { Axis::Density } else { Axis::Size };
    let mut panels: Vec<Panel> = Vec::new();
    for one in combinations {
        let (title, at, label) = match (axis, one.blocked) {
            (Axis::Density, blocked) => (size(one), blocked.unwrap_or_default(), density(one)),
            (Axis::Size, blocked) => {
                let title = blocked.map(|blocked| format!("{blocked}% of blocks asked for")).unwrap_or_default();
                (title, f64::from(one.rows * one.cols), size(one))
            }
        };
        let spread = |times: &Times| {
            let [least, lower, median, upper, most] = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| times.quantile(share));
            Some(Spread { range: [least?, most?], quartiles: [lower?, upper?], median: median? })
        };
        let index = panels.iter().position(|panel| panel.title == title).unwrap_or_else(|| {
            panels.push(Panel { title, columns: Vec::new() });
            panels.len() - 1
        });
        let spreads = one.times.iter().map(spread).collect();
        panels[index].columns.push(Column { at, labels: [label, real(one)], spreads, solvable: one.solvable_share() });
    }
    let names: Vec<&str> = contenders.iter().map(|contender| &*contender.name).collect();
    plot_spreads(panels, axis, &names, limit.as_secs_f64())
}
