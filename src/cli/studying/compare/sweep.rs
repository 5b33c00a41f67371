//! The report of a *sweep*. In a sweep, `compare` generates boards of several sizes, with several percentages of
//! blocked squares. Each combination of a size and a percentage gets one row of a table, or one JSON object. A
//! *contender* is one of the engines or external programs that are compared.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::lab::compare::{Combination, Measure, Summary};
use crate::text::printable;

/// The width of a "median" or "worst" column of the table.
fn width(measure: Measure) -> usize {
    if measure == Measure::Time { 8 } else { 11 }
}

/// Lays out one line of the table. The four `left` columns come first, followed by `cell(i)` for each contender i.
fn line(left: [&str; 4], summary: &Summary, mut cell: impl FnMut(usize) -> String) -> String {
    let ([size, asked, real, solvable], columns) = (left, 2 * width(summary.measure) + 11);
    let mut line = format!("{size:<11}{asked:>7} {real:>6}  {solvable:>8}");
    for (index, standing) in summary.standings.iter().enumerate() {
        let name = title(summary, &standing.name);
        line += &format!(" | {:<1$}", cell(index), columns.max(name.chars().count()));
    }
    line.trim_end().into()
}

fn title(summary: &Summary, name: &str) -> String {
    match summary.measure {
        Measure::Time => printable(name),
        count => format!("{}, in {}", printable(name), count.name()),
    }
}

pub fn write_heading(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let columns = |_| format!("{:>2$} {:>2$} time-outs", "median", "worst", width(summary.measure));
    writeln!(
        out,
        "{}",
        line(["", "blocked", "", ""], summary, |index| title(summary, &summary.standings[index].name))
    )?;
    writeln!(out, "{}", line(["size", "asked", "real", "solvable"], summary, columns))
}

/// Writes the row of one combination. `count` is the number of boards that were planned for the combination. If fewer
/// boards were run, the row ends with a note.
pub fn write_row(out: &mut dyn Write, combination: &Combination, summary: &Summary, count: u64) -> io::Result<()> {
    let Combination { rows, cols, blocked, boards, undecided, ref costs, .. } = *combination;
    let measure = summary.measure;
    let [least, most] = combination.solvable_share().map(f64::round);
    let share = if undecided > 0 { format!("{least}-{most}%") } else { format!("{least}%") };
    let blocked = blocked.map_or("-".into(), |blocked| format!("{blocked}%"));
    let real = format!("{:.1}%", combination.real_blocked());
    let row = line([&format!("{rows}x{cols}"), &blocked, &real, &share], summary, |index| {
        let [median, worst] = [0.5, 1.0].map(|share| match costs[index].quantile(share) {
            None => "failed".into(),
            Some(f64::INFINITY) if measure == Measure::Time => format!(">{}", measure.in_words(summary.limit)),
            Some(f64::INFINITY) => "time-out".into(),
            Some(cost) => measure.in_words(cost),
        });
        format!("{median:>1$} {worst:>1$} {:>9}", costs[index].timeouts, width(measure))
    });
    match boards as u64 == count {
        true => writeln!(out, "{row}"),
        false => writeln!(out, "{row}  (only {boards} of {count} boards)"),
    }
}

/// The JSON object of one combination. A run that timed out has an infinite cost. If the median or the worst cost is
/// infinite, it is written as null.
pub fn to_json(combination: &Combination, summary: &Summary) -> Value {
    let Combination { rows, cols, blocked, boards, solvable, undecided, times, costs, .. } = combination;
    let contenders = summary.standings.iter().zip(times).zip(costs).map(|((standing, times), costs)| {
        let mut object = json!({
            "contender": standing.name, "median_seconds": times.quantile(0.5), "worst_seconds": times.quantile(1.0),
            "timeouts": times.timeouts, "failed": times.failed,
        });
        if summary.measure != Measure::Time {
            for (name, share) in [("median", 0.5), ("worst", 1.0)] {
                object[format!("{name}_{}", summary.measure.name())] = costs.quantile(share).into();
            }
        }
        object
    });
    json!({
        "rows": rows, "cols": cols, "blocked": blocked, "real_blocked": combination.real_blocked(), "boards": boards,
        "solvable": solvable, "undecided": undecided, "contenders": contenders.collect::<Vec<_>>(),
    })
}
