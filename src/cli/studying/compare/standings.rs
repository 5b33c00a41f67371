//! The summary that `compare` prints, as a table or as JSON. The summary has one row for each *contender*, which is an
//! engine or an external program. Contenders are compared by PAR-2, the SAT competition's score. PAR-2 is the mean time
//! per board, where an undecided board counts as twice the time limit.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::lab::compare::{Measure, Standing, Summary};
use crate::text::{counted, printable};

/// Whether each column of the table is left-aligned.
const IS_LEFT: [bool; 8] = [true, false, true, false, false, false, false, true];

pub fn to_json(summary: &Summary) -> Value {
    let first = &summary.standings[0];
    let object = |standing: &Standing| {
        let (ratio, shared) = standing.ratio(first, Measure::Time);
        let mut object = json!({
            "contender": standing.name, "par2_seconds": standing.par2_seconds(summary.limit), "wins": standing.wins,
            "decided": standing.decided(), "failed": standing.failed(),
            "total_seconds": standing.total(Measure::Time), "ratio": ratio, "ratio_boards": shared,
        });
        if summary.measure != Measure::Time {
            let name = summary.measure.name();
            object[format!("total_{name}")] = (standing.total(summary.measure) as u64).into();
            object[format!("ratio_{name}")] = standing.ratio(first, summary.measure).0.into();
        }
        object
    };
    summary.standings.iter().map(object).collect()
}

pub fn write_table(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
    let Summary { measure, limit, boards, standings, .. } = summary;
    if *boards == 0 {
        return writeln!(out, "INCOMPLETE: the comparison was cut short before any board was finished.");
    }
    let (against, total) = (format!("against {}", printable(&standings[0].name)), format!("total {}", measure.name()));
    let heading = ["contender", "PAR-2", &against, "wins", "decided", "failed", &total, "only where both decided"];
    let rows = (0..standings.len()).map(|index| row(summary, index));
    let rows: Vec<[String; 8]> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; 8] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).fold(0, usize::max));
    writeln!(out)?;
    for row in &rows {
        let cells = row.iter().zip(widths).zip(IS_LEFT);
        let cells =
            cells.map(|((cell, width), left)| if left { format!("{cell:<width$}") } else { format!("{cell:>width$}") });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    writeln!(out)?;
    if !summary.is_complete {
        let rest = if summary.combinations.is_empty() { "" } else { " Some board sizes or densities may be missing." };
        writeln!(out, "INCOMPLETE: the comparison was cut short after {}.{rest}", counted(*boards, "board"))?;
    }
    let par2 = |standing: &Standing| standing.par2_seconds(*limit).unwrap_or_default();
    let best = standings.iter().map(par2).fold(f64::INFINITY, f64::min);
    if let ([leader], 2..) =
        (&standings.iter().filter(|one| par2(one) == best).collect::<Vec<_>>()[..], standings.len())
    {
        writeln!(out, "By PAR-2, {} is ahead.", printable(&leader.name))?;
    }
    writeln!(
        out,
        "The time limit is {limit} s a board. PAR-2 is the mean time, counting an undecided board as twice the limit.\n\
         A contender wins a board by deciding it fastest. The last column compares each contender with the first one,\n\
         as a geometric mean of ratios. It covers only the boards that both decided, so it omits the hardest boards."
    )
}

fn row(summary: &Summary, index: usize) -> [String; 8] {
    let (standing, first, measure) = (&summary.standings[index], &summary.standings[0], summary.measure);
    let [par2, baseline] = [standing, first].map(|one| one.par2_seconds(summary.limit).unwrap_or_default());
    let on_shared = match standing.ratio(first, measure) {
        (Some(ratio), shared) if index > 0 => format!("{} on {}", in_words(ratio, measure), counted(shared, "board")),
        _ => "-".into(),
    };
    [
        printable(&standing.name),
        Measure::Time.in_words(par2),
        if index > 0 { in_words(par2 / baseline, Measure::Time) } else { "-".into() },
        standing.wins.to_string(),
        format!("{} of {}", standing.decided(), summary.boards),
        standing.failed().to_string(),
        measure.in_words(standing.total(measure)),
        on_shared,
    ]
}

/// Puts `ratio` into words, such as "2.5x slower" or "3.0x fewer steps". `ratio` is the cost of a contender divided by
/// the cost of the first contender.
fn in_words(ratio: f64, measure: Measure) -> String {
    let factor = ratio.max(1.0 / ratio);
    if !(1.005..f64::INFINITY).contains(&factor) {
        return "the same".into();
    }
    let factor = format!("{factor:.*}x", usize::from(factor < 10.0) + usize::from(factor < 100.0));
    match (measure, ratio > 1.0) {
        (Measure::Time, true) => format!("{factor} slower"),
        (Measure::Time, false) => format!("{factor} faster"),
        (_, true) => format!("{factor} more {}", measure.name()),
        (_, false) => format!("{factor} fewer {}", measure.name()),
    }
}
