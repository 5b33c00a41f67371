//! An engine's work, in words and as JSON: its totals, and each round of a SAT loop.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::argument::Lemma;
use crate::board::{Board, Fields, Joined};
use crate::run::{Config, Round, Stats};
use crate::text::counted;
use serde_json::{Map, json};

/// Three significant digits or so, with a unit.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (value, unit) = [(seconds, "s"), (seconds * 1e3, "ms")]
        .into_iter()
        .find(|&(value, _)| value >= 1.0)
        .unwrap_or((seconds * 1e6, "us"));
    format!("{value:.*} {unit}", usize::from(value < 10.0) + usize::from(value < 100.0))
}

pub fn stats(number: usize, engine: Config, stats: &Stats, decided: bool, json: bool) -> String {
    let Stats { stage, rounds, variables, clauses, lemmas, nodes, steps, .. } = stats;
    if json {
        let seconds: Map<_, _> = stats.times().map(|(stage, time)| (stage.into(), time.as_secs_f64().into())).collect();
        let object = json!({
            "board": number, "engine": engine.to_string(), "decided_by": decided.then_some(stage), "rounds": rounds,
            "variables": variables, "clauses": clauses, "lemmas": lemmas, "nodes": nodes, "steps": steps,
            "seconds": seconds,
        });
        return format!("{object}\n");
    }
    let times: Vec<String> = stats.times().map(|(stage, time)| format!("{stage} {}", duration(time))).collect();
    format!(
        "board {number}: engine {engine}, {} stage {}; rounds {rounds}, variables {variables}, clauses {clauses}, \
         lemmas {lemmas}, nodes {nodes}, steps {steps}; time: {}\n",
        if decided { "decided by" } else { "stopped in" },
        stage.name(),
        times.join(", "),
    )
}

pub fn round(number: usize, board: &Board, round: Round, json: bool) -> String {
    let Round { stage, number: round, loops, encoded, lemmas } = round;
    let subtours = lemmas.iter().filter(|lemma| !matches!(lemma, Lemma::Balance(_))).count();
    if json {
        let counts = json!({
            "board": number, "stage": stage, "round": round, "encoded": encoded, "loops": loops, "subtours": subtours,
        });
        let object = Joined(counts, BTreeMap::from([("lemmas", Lemma::list_to_json(lemmas, board))]));
        return serde_json::to_string(&object).expect("its keys are all text") + "\n";
    }
    let loops = loops.map(|loops| format!("{}, ", counted(loops, "loop"))).unwrap_or_default();
    let mut text = format!(
        "board {number}, round {round} ({}, {} encoded): {loops}{} ruled out, {} added\n",
        stage.name(),
        counted(encoded, "square"),
        counted(subtours, "subtour"),
        counted(lemmas.len(), "lemma"),
    );
    text.extend(lemmas.iter().map(|lemma| format!("  {}\n", lemma.in_words(board))));
    text
}
