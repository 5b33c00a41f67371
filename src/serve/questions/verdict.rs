//! Answers the web page's basic questions about a board: whether it has a route, how many routes it has, and where the
//! routes differ.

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

/// Decides the board, and returns the verdict. While it works, it sends messages through `reply`. The first message
/// says how to give this board to `rooktour` on the command line. Each later message names the stage that the engine
/// has entered.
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

/// The engine switches between its stages very often. So a stage is reported only if it has not been reported before,
/// or if [`limits::FRAME_INTERVAL`] has passed since the last report.
impl Trace for Progress<'_> {
    fn stage(&mut self, stage: Stage) {
        if !self.told.contains(&stage) || self.told_at.elapsed() > limits::FRAME_INTERVAL {
            self.reply.part(&json!({"stage": stage}));
            self.told.push(stage);
            self.told_at = Instant::now();
        }
    }
}

/// Finds out whether the board has more than one route. If it has no route or just one, returns that count. Otherwise
/// the page gets up to three messages. They are sent in this order:
///
/// - The edges on which the first two routes differ (JSON keys `several` and `choices`).
/// - All the edges that some routes use and others do not (key `choices`).
/// - The number of routes (key `count`). This message is the return value.
///
/// If time runs out, the second message may be incomplete or missing, and the count may be `null`.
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
    // `shares` gives, for each edge, the fraction of routes that use it. It is `None` if the board is too wide for
    // dynamic programming. Counting would then fail too, so it is not tried.
    let count = forced.shares().and_then(|_| count_circuits(board, &brief).ok());
    Ok(json!({"count": count.map(|count| count.to_string())}))
}
