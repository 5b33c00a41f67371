//! Answers the page's first questions about a board: whether it has a *route* (a circuit or a tour), how many routes it
//! has, and where the routes differ.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Instant;

use serde_json::{Value, json};

use super::command;
use crate::board::{Board, Edge, Route};
use crate::engine;
use crate::routes::{EdgeStatus, count_circuits, forced_edges, list_circuits};
use crate::run::{Options, Run, Stage, Trace, Verdict};
use crate::serve::limits;
use crate::serve::numbering::Numbering;
use crate::serve::refusal::Refusal;
use crate::serve::reply::Reply;
use crate::serve::sketch::Sketch;

/// Decides the board. Partial answers are sent before the verdict. The first holds the board as input for a command
/// line. The others give the name of each stage that the engine enters.
pub fn verdict(sketch: &Sketch, options: &Options, reply: &Reply) -> Result<Value, Refusal> {
    let entry = sketch.entry()?;
    reply.part(&json!({"inputs": command::inputs(&entry)}));
    let board = entry.board;
    let mut progress = Progress { reply, told: Vec::new(), told_at: Instant::now() };
    Ok(to_json(&board, &engine::verdict(&board, options, &mut Run::new(options, Some(&mut progress)))))
}

pub fn to_json(board: &Board, verdict: &Verdict) -> Value {
    match verdict {
        Verdict::Solvable(route) => {
            json!({"verdict": "solvable", "text": route.in_words(), "route": Numbering::of(board).route(route)})
        }
        Verdict::Unsolvable(reason) => json!({"verdict": "unsolvable", "text": reason.to_string()}),
        Verdict::Unknown(stop) => json!({"verdict": "unknown", "text": stop.to_string()}),
    }
}

struct Progress<'a> {
    reply: &'a Reply,
    told: Vec<Stage>,
    told_at: Instant,
}

/// The engine switches between its stages very often, so a stage that was already reported is reported again only after
/// an interval.
impl Trace for Progress<'_> {
    fn stage(&mut self, stage: Stage) {
        if !self.told.contains(&stage) || self.told_at.elapsed() > limits::FRAME_INTERVAL {
            self.reply.part(&json!({"stage": stage}));
            self.told.push(stage);
            self.told_at = Instant::now();
        }
    }
}

/// Finds out whether the board has more than one route, and sends three findings, the cheapest first. The first says
/// that there are `several` routes, and gives as `choices` the edges in which two of them differ. The second gives all
/// the edges that some routes use and others do not. The third is the `count` of routes. A finding is left out if it
/// takes too long.
pub fn routes(board: &Board, options: &Options, reply: &Reply) -> Result<Value, Refusal> {
    let (numbering, mut found) = (Numbering::of(board), Vec::<Route>::new());
    list_circuits(board, options, |route| {
        found.push(route.clone());
        if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let [first, second] = &found[..] else { return Ok(json!({"count": found.len().to_string()})) };
    let [first, second] = [first, second].map(|route| route.edges().collect::<BTreeSet<Edge>>());
    reply.part(&json!({"several": true, "choices": numbering.edges(first.symmetric_difference(&second).copied())}));

    let brief = options.clone().timeout(limits::ASIDE_TIME).count_memory(limits::ASIDE_MEMORY.min(options.memory()));
    let forced = forced_edges(board, &brief);
    let choices = forced.edges(EdgeStatus::Sometimes);
    if !choices.is_empty() {
        let choices = numbering.edges(choices.iter().copied());
        reply.part(&json!({"choices": choices, "complete": forced.stopped().is_none()}));
    }
    // An edge's *share* is the fraction of routes that use it. The shares are known only if the board is narrow enough
    // for dynamic programming. Counting also needs a narrow board, so it is tried only if the shares are known.
    let count = forced.shares().and_then(|_| count_circuits(board, &brief).ok());
    Ok(json!({"count": count.map(|count| count.to_string())}))
}
