//! Converts explanations and hints to JSON for the browser page. An explanation says why a board has no route. A hint
//! gives the next deduction on a board that has a route.

use serde_json::{Value, json};

use super::layers::{layers, picture_to_json, place_of_badge};
use crate::board::Board;
use crate::draw::{Figure, Picture};
use crate::explain::{self, Sections, Statement, Step, explain};
use crate::run::Options;
use crate::serve::numbering::Numbering;

/// Sets the scale of the small figures that accompany an explanation's main picture:
/// pixels per square = `FIGURE_WIDTH` / (longer side of the main picture, in squares).
///
/// A larger value would show more detail, but the figures would fit less well in the page's side panel.
const FIGURE_WIDTH: f64 = 560.0;

/// The explanation of why `board` has no route. Its list of reasons is empty if the search was stopped before it found
/// a reason.
pub fn explanation(board: &Board, options: &Options) -> Value {
    let (explanation, numbering) = (explain(board, options), Numbering::of(board));
    let blame = explanation.to_blame().map(|(ends, used)| 2 * numbering.between(ends) + u32::from(used));
    let reason = |Sections { statements, picture, steps }: Sections| {
        json!({
            "statements": Value::from_iter(statements.iter().map(|it| statement_to_json(it, numbering))),
            "picture": picture_to_json(&picture, numbering),
            "panels": Value::from_iter(picture.panels.iter().map(|panel| picture_to_json(panel, numbering))),
            "figures": Value::from_iter(picture.figures.iter().map(|figure| figure_to_json(figure, &picture))),
            "steps": steps_to_json(steps, board),
        })
    };
    json!({
        "reasons": Value::from_iter(explanation.told().into_iter().map(reason)),
        "rules": explain::rules(board),
        "blame": Value::from_iter(blame),
    })
}

/// The next hint for `board` or, with `all`, the whole worked solution.
pub fn hint(board: &Board, all: bool, options: &Options) -> Value {
    let found = if all { explain::worked_solution(board, options) } else { explain::hint(board, options) };
    json!({
        "text": found.summary(),
        "steps": steps_to_json(found.steps(), board),
        "rules": explain::rules(board),
        "routes": Value::from_iter(found.routes().iter().map(|route| Numbering::of(board).route(route))),
    })
}

/// Converts a sentence to JSON. The result lists the sentence's *terms*, the phrases that refer to parts of the board.
/// A term's position in the sentence is given in UTF-16 code units, because JavaScript indexes strings that way.
fn statement_to_json(statement: &Statement, numbering: Numbering) -> Value {
    let (mut terms, mut from) = (Vec::new(), 0);
    for phrase in &statement.phrases {
        let to = from + phrase.words.encode_utf16().count();
        terms.extend(phrase.subject.iter().map(|subject| {
            json!({
                "from": from,
                "to": to,
                "squares": numbering.squares(subject.squares.iter().copied()),
                "edges": numbering.edges(subject.edges.iter().copied()),
                "badges": Value::from_iter(subject.labels.iter().map(|&at| place_of_badge(at, numbering))),
            })
        }));
        from = to;
    }
    json!({"text": statement.to_string(), "terms": terms, "illustration": statement.illustration})
}

fn figure_to_json(figure: &Figure, beside: &Picture) -> Value {
    let unit = FIGURE_WIDTH / f64::from(beside.frame.width.max(beside.frame.height));
    json!({"caption": figure.caption, "svg": figure.to_document(unit.clamp(8.0, 44.0))})
}

fn steps_to_json(steps: &[Step], board: &Board) -> Value {
    let numbering = Numbering::of(board);
    let to_json = |step: &Step| {
        let loops = step.loops().map(|edges| Value::from_iter(edges.into_iter().map(|ends| numbering.between(ends))));
        json!({
            "text": step.to_string(),
            "depth": step.depth(),
            "supposes": step.supposes,
            "contradiction": step.is_contradiction(),
            "facts": numbering.facts(step.facts.iter().copied()),
            "region": numbering.squares(step.region()),
            "tally": layers(&step.tally(board), numbering),
            "exits": numbering.edges(step.counted_exits()),
            "fault": numbering.squares(step.fault().iter().copied()),
            "loops": Value::from_iter(loops),
        })
    };
    steps.iter().map(to_json).collect()
}
