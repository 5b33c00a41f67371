//! Writes the report of `compare` as a table, CSV or JSON. A *contender* is an engine or an outside program that is
//! being compared. The report has one record for each contender on each board, and then a summary.
//!
//! A *sweep* is a comparison on generated boards, over a range of sizes and a range of densities of blocked squares.
//! One size together with one density is a *combination*. A sweep generates several boards for each combination, but
//! its table has just one row per combination.

use std::io::{self, Write};

use super::cases::Case;
use super::{standings, sweep};
use crate::format::work::{clauses_by_kind, duration};
use crate::lab::compare::{Attempt, AttemptResult, Contender, Measure, Method, Summary};
use crate::run::Engine;
use crate::text::{counted, printable};
use serde_json::{Value, json};

const PROCESS_NOTE: &str = "Times include starting a process for outside programs, but not for engines.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    Table,
    Csv,
    Json,
}

/// The settings that the report's layout depends on.
pub struct Sheet<'a> {
    pub layout: ReportFormat,
    pub contenders: &'a [Contender],
    pub measure: Measure,
    pub runs: u64,
    /// In a sweep, the number of boards per combination.
    pub count: u64,
    /// The number of boards that are run at once.
    pub jobs: u16,
}

/// Formats a value as a CSV field. If a spreadsheet would take the text for a formula, an apostrophe is put in front.
fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text)
            if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        // Avoid JSON's formatting, which would write a very small number in scientific notation.
        other => other.as_f64().filter(|number| number.fract() != 0.0).map_or(other.to_string(), |it| it.to_string()),
    }
}

/// The record of one contender on one board, which becomes a row of CSV or a line of JSON.
fn record(number: usize, case: &Case, contender: &Contender, attempt: &Attempt, jobs: u16) -> Value {
    let (stats, [least, most]) = (attempt.stats.as_ref(), attempt.spread());
    let (board, recipe) = (&case.board, case.recipe.as_ref());
    json!({
        "board": number, "rows": board.rows(), "cols": board.cols(), "contender": &contender.name,
        "verdict": attempt.mark.name(), "seconds": attempt.median().as_secs_f64(),
        "min_seconds": least.as_secs_f64(), "max_seconds": most.as_secs_f64(), "runs": attempt.times.len(),
        "steps": stats.map(|stats| stats.steps), "rounds": stats.map(|stats| stats.rounds),
        "nodes": stats.map(|stats| stats.nodes), "includes_process_start": contender.starts_processes(),
        "remark": attempt.remark(), "source": case.source, "family": recipe.map(|recipe| &recipe.family),
        "blocked": recipe.map(|recipe| recipe.blocked), "seed": recipe.map(|recipe| recipe.seed),
        "board_in_source": case.place,
        "real_blocked": 100.0 * (board.area() - board.open_count()) as f64 / board.area() as f64,
        "reason": attempt.reason.filter(|_| attempt.mark == AttemptResult::Unsolvable), "jobs": jobs,
        "clauses": stats.map(|stats| stats.clauses), "conflicts": stats.map(|stats| stats.conflicts),
    })
}

impl Sheet<'_> {
    fn name_width(&self) -> usize {
        self.contenders.iter().map(|contender| printable(&contender.name).chars().count()).fold(9, usize::max)
    }

    pub fn write_board(
        &self,
        out: &mut dyn Write,
        number: usize,
        case: &Case,
        attempts: &[Attempt],
        is_first: bool,
    ) -> io::Result<()> {
        let rows = self.contenders.iter().zip(attempts);
        let records = rows.clone().map(|(contender, attempt)| record(number, case, contender, attempt, self.jobs));
        match self.layout {
            ReportFormat::Json => records.zip(attempts).try_for_each(|(mut record, attempt)| {
                record["clauses_by_kind"] = attempt.stats.as_ref().map(clauses_by_kind).into();
                writeln!(out, "{record}")
            }),
            ReportFormat::Csv => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                for (index, record) in records.enumerate() {
                    let columns = record.as_object().into_iter().flatten();
                    if is_first && index == 0 {
                        csv.write_record(columns.clone().map(|(name, _)| name))?;
                    }
                    csv.write_record(columns.map(|(_, value)| field(value)))?;
                }
                out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
            }
            ReportFormat::Table if case.recipe.is_some() => Ok(()),
            ReportFormat::Table => {
                let is_time = self.measure == Measure::Time;
                let time_width = if self.runs > 1 { 30 } else { 9 };
                let (names, times) = (self.name_width(), if is_time { time_width } else { 12 });
                let mut line = |[board, size, name, verdict, time, work]: [&str; 6]| {
                    let line = format!("{board:>5}  {size:<11}  {name:<names$}  {verdict:<10}  {time:>times$}  {work}");
                    writeln!(out, "{}", line.trim_end())
                };
                if is_first {
                    let time = if is_time && self.runs > 1 { "median (least to most)" } else { self.measure.name() };
                    line(["board", "size", "contender", "verdict", time, "work"])?;
                }
                let mut heading = [number.to_string(), format!("{}x{}", case.board.rows(), case.board.cols())];
                for (contender, attempt) in rows {
                    let [board, size] = std::mem::take(&mut heading);
                    let (name, verdict) = (printable(&contender.name), attempt.mark.name());
                    let cost = if is_time { time(attempt) } else { self.measure.in_words(self.measure.of(attempt)) };
                    line([&board, &size, &name, verdict, &cost, &work(contender, attempt)])?;
                }
                Ok(())
            }
        }
    }

    /// Writes the table's row for the latest combination of a sweep. If the report is CSV or JSON, writes nothing.
    pub fn write_combination(&self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let (ReportFormat::Table, [earlier @ .., latest]) = (self.layout, &summary.combinations[..]) else {
            return Ok(());
        };
        if earlier.is_empty() {
            sweep::write_heading(out, summary)?;
        }
        sweep::write_row(out, latest, summary, self.count)
    }

    /// Writes the totals of each contender. CSV gets no summary, so that it stays a single table.
    pub fn write_summary(&self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let note = self.contenders.iter().any(Contender::starts_processes).then_some(PROCESS_NOTE);
        match self.layout {
            ReportFormat::Csv => Ok(()),
            ReportFormat::Json => {
                let mut object = json!({
                    "summary": standings::to_json(summary), "boards": summary.boards, "timeout": summary.limit,
                    "note": note, "measure": summary.measure.name(), "complete": summary.is_complete,
                });
                if !summary.combinations.is_empty() {
                    object["combinations"] =
                        summary.combinations.iter().map(|one| sweep::to_json(one, summary)).collect();
                }
                writeln!(out, "{object}")
            }
            ReportFormat::Table => {
                let jobs = self.jobs;
                standings::write_table(out, summary)?;
                if jobs > 1 {
                    writeln!(out, "{jobs} boards ran at once, so times may be longer than they would be alone.")?;
                }
                note.into_iter().try_for_each(|note| writeln!(out, "{note}"))
            }
        }
    }
}

fn time(attempt: &Attempt) -> String {
    let (median, [least, most]) = (duration(attempt.median()), attempt.spread().map(duration));
    if attempt.times.len() > 1 { format!("{median} ({least} to {most})") } else { median }
}

/// The table's last column, as in "3 rounds, 120 steps", followed by any remark on the attempt. For the backtracker,
/// the column counts search nodes instead of SAT rounds.
fn work(contender: &Contender, attempt: &Attempt) -> String {
    let counts = attempt.stats.as_ref().map(|stats| {
        let own = match contender.method {
            Method::Engine(config, _) if config.engine == Engine::Backtrack => counted(stats.nodes as usize, "node"),
            _ => counted(stats.rounds as usize, "round"),
        };
        format!("{own}, {}", counted(stats.steps as usize, "step"))
    });
    let remark = Some(printable(attempt.remark())).filter(|remark| !remark.is_empty());
    counts.into_iter().chain(remark).collect::<Vec<_>>().join("; ")
}
