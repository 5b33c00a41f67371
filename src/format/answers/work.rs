//! The output of `--stats` and `--trace`, as text and as JSON.
//!
//! `--stats` gives the totals of an engine's work. `--trace` reports each round of lazy subtour elimination. In a
//! round, the SAT solver finds a model, which is a set of disjoint loops. If there are several loops, each is a
//! subtour. The round then adds constraints, called *lemmas*, that rule out the subtours.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::argument::Lemma;
use crate::board::{Board, Direction, Fields, Joined, Square};
use crate::run::{Config, Round, Stage, Stats, Subtours, Trace};
use crate::text::counted;
use serde_json::{Map, Value, json};

/// Formats a duration with about three significant digits and a unit.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (value, unit) = [(seconds, "s"), (seconds * 1e3, "ms")]
        .into_iter()
        .find(|&(value, _)| value >= 1.0)
        .unwrap_or((seconds * 1e6, "us"));
    format!("{value:.*} {unit}", usize::from(value < 10.0) + usize::from(value < 100.0))
}

pub fn clauses_by_kind(stats: &Stats) -> Value {
    stats.clauses_by_kind().collect()
}

/// The line that `--stats` prints for board `number`.
pub fn stats(number: usize, engine: Config, stats: &Stats, decided: bool, json: bool) -> String {
    let Stats { stage, rounds, variables, clauses, conflicts, lemmas, nodes, steps, .. } = stats;
    if json {
        let seconds: Map<_, _> = stats.times().map(|(stage, time)| (stage.into(), time.as_secs_f64().into())).collect();
        let object = json!({
            "board": number, "engine": engine.to_string(), "decided_by": decided.then_some(stage), "rounds": rounds,
            "variables": variables, "clauses": clauses, "lemmas": lemmas, "nodes": nodes, "steps": steps,
            "seconds": seconds, "clauses_by_kind": clauses_by_kind(stats), "conflicts": conflicts,
        });
        return format!("{object}\n");
    }
    let times: Vec<String> = stats.times().map(|(stage, time)| format!("{stage} {}", duration(time))).collect();
    let kinds: Vec<String> = stats.clauses_by_kind().map(|(kind, count)| format!("{kind} {count}")).collect();
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    format!(
        "board {number}: engine {engine}, {} stage {}; SAT rounds {rounds}, variables {variables}, \
         clauses {clauses}{kinds}, conflicts {conflicts}, lemmas {lemmas}, backtracker nodes {nodes}, \
         work steps {steps}; time by stage: {}\n",
        if decided { "decided by" } else { "stopped in" },
        stage.name(),
        times.join(", "),
    )
}

/// Observes a run, and passes the report of each round to `write`.
pub struct RoundReporter<'a, W> {
    number: usize,
    board: &'a Board,
    json: bool,
    write: W,
    /// The loops of this round's model. They are kept only for JSON output, since the text output does not list them.
    model: Option<Vec<Vec<Square>>>,
    /// The number of loops that are left in this round after merging by 2-opt swaps, or `None` if merging was not
    /// tried.
    merged: Option<usize>,
}

impl<'a, W: FnMut(&str)> RoundReporter<'a, W> {
    /// A reporter for `board`, which is board `number` of the input.
    pub fn new(number: usize, board: &'a Board, json: bool, write: W) -> Self {
        Self { number, board, json, write, model: None, merged: None }
    }
}

impl<W: FnMut(&str)> Trace for RoundReporter<'_, W> {
    fn model(&mut self, describe: &dyn Fn(usize) -> Subtours) {
        let squares = |(first, moves): (Square, Vec<Direction>)| {
            let later = moves.into_iter().scan(first, |at, way| {
                *at = at.step(way);
                Some(*at)
            });
            [first].into_iter().chain(later.filter(|&square| square != first)).collect()
        };
        self.model = self.json.then(|| describe(0).loops.into_iter().map(squares).collect());
    }

    fn merged(&mut self, loops: usize) {
        self.merged = Some(loops);
    }

    fn round(&mut self, Round { stage, number: round, loops, encoded, lemmas, is_in_case }: Round) {
        let (number, board, model, merged) = (self.number, self.board, self.model.take(), self.merged.take().or(loops));
        let subtours = lemmas.iter().filter(|lemma| !matches!(lemma, Lemma::Balance(_))).count();
        if self.json {
            let counts = json!({
                "board": number, "stage": stage, "round": round, "encoded": encoded, "loops": loops,
                "loops_after_merging": merged, "subtours": subtours, "model": model, "in_case": is_in_case,
            });
            let object = Joined(counts, BTreeMap::from([("lemmas", Lemma::list_to_json(lemmas, board))]));
            return (self.write)(&(serde_json::to_string(&object).expect("its keys are all text") + "\n"));
        }
        let cover = |loops: usize| match board.goal().is_tour() {
            true => format!("a path and {}", counted(loops - 1, "loop")),
            false => counted(loops, "loop"),
        };
        let found = loops.zip(merged).map(|(loops, merged)| {
            let merging = if merged < loops { format!(", merged by swaps into {}", cover(merged)) } else { "".into() };
            format!("the model has {}{merging}; ", cover(loops))
        });
        let result = match (merged, counted(lemmas.len(), "new lemma")) {
            (Some(1), _) => format!("that is the {}", board.goal().noun()),
            (None, _) if stage == Stage::Sat => "the formula has no model".into(),
            (_, added) if subtours == 0 => added,
            (_, added) => format!("{} ruled out by {added}", counted(subtours, "subtour")),
        };
        let (stage, encoded, found) = (stage.name(), counted(encoded, "square"), found.unwrap_or_default());
        let round = format!("round {round}{}", if is_in_case { ", within one case" } else { "" });
        let mut text = format!("board {number}, {round} (stage {stage}, {encoded} encoded): {found}{result}\n");
        text.extend(lemmas.iter().map(|lemma| format!("  {}\n", lemma.in_words(board))));
        (self.write)(&text);
    }
}
