//! The report of a sweep: a row of the table and an object of JSON for each combination of size and density.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use crate::format::work::duration;
use crate::lab::compare::{Combination, Contender};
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
    let real = format!("{:.1}%", combination.real_blocked());
    write_line(out, [&format!("{rows}x{cols}"), &blocked, &real, &share], contenders, |index| {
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
