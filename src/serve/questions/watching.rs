//! Records a solver at work, so that the page can play the search back. The recording consists of *frames*. There is
//! one frame for each round of the SAT loop, or for each node of the backtracker's search tree.
//!
//! A search can have millions of frames, which is too many to record. At first every frame is recorded. After a limit
//! is reached, frames are only *sampled*: one frame is recorded per interval of time. A sampled frame must hold the
//! solver's whole state, since the frame before it was not recorded.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::verdict;
use crate::board::{Board, Exit, GivenEdge};
use crate::engine;
use crate::run::{Cut, Engine, Node, Options, Run, Subtours, Trace};
use crate::serve::limits;
use crate::serve::numbering::Numbering;
use crate::serve::refusal::Refusal;
use crate::serve::reply::Reply;

/// The number of backtracker nodes between two checks of the clock, while frames are being sampled. A smaller number
/// would space the samples more evenly, but would slow the search.
const NODES_UNTIMED: u64 = 64;

pub fn watch(board: &Board, engine: &str, options: &Options, reply: &Reply) -> Result<Value, Refusal> {
    let options = options.clone().engine_named(engine)?.timeout(limits::WATCHING_TIME);
    let began = Instant::now();
    let mut recorder = Recorder {
        board,
        reply,
        seen: 0,
        searches: 0,
        edges_left: limits::FRAME_EDGES,
        taken_at: began,
        spent: Duration::ZERO,
    };
    // The default engine is not recorded, since it seldom reaches the SAT loop and so would seldom make a frame. The
    // page runs that engine only to compare its time and work with those of the other engines.
    let is_recorded = options.config().engine != Engine::Auto;
    let mut run = Run::new(&options, is_recorded.then_some(&mut recorder));
    let (verdict, stats) = (engine::verdict(board, &options, &mut run), run.finish());
    Ok(json!({
        "result": verdict::to_json(board, &verdict),
        "seconds": began.elapsed().saturating_sub(recorder.spent).as_secs_f64(),
        "stage": stats.stage_name(),
        "steps": stats.steps,
        "rounds": stats.rounds,
        "clauses": stats.clauses,
        "nodes": stats.nodes,
    }))
}

struct Recorder<'a> {
    board: &'a Board,
    reply: &'a Reply,
    /// The number of frames so far, whether recorded or not.
    seen: u64,
    /// The number of searches that the backtracker has begun. If the ends of a tour are not fixed, the backtracker
    /// makes a separate search for each choice of ends.
    searches: u64,
    /// The remaining budget for the size of the frames, counted in edges. Sampling begins once the budget is used up.
    edges_left: usize,
    taken_at: Instant,
    /// The time spent on recording, which is subtracted from the solver's time.
    spent: Duration,
}

impl Recorder<'_> {
    /// Whether every frame is still being recorded.
    fn has_no_gap(&self) -> bool {
        self.edges_left > 0 && self.seen <= limits::FRAMES as u64
    }

    fn is_due(&self) -> bool {
        self.taken_at.elapsed() > limits::FRAME_INTERVAL
    }

    /// Records and sends one frame. The closure `frame` returns the frame's JSON and the number of edges in the frame.
    fn take(&mut self, frame: impl FnOnce(&Self) -> (Value, usize)) {
        let began = Instant::now();
        let (frame, edges) = frame(self);
        self.reply.part(&frame);
        self.edges_left = self.edges_left.saturating_sub(edges);
        self.taken_at = Instant::now();
        self.spent += self.taken_at - began;
    }

    fn cut_to_json(&self, Cut { lemma, clauses }: &Cut) -> Value {
        let numbering = Numbering::of(self.board);
        // Each move from a square to a neighbour has a number m. The literal 2m + 1 means that the move is made, and 2m
        // means that it is not made.
        let literal =
            |&(Exit { from, direction }, made): &(Exit, bool)| 2 * numbering.step(from, direction) + u32::from(made);
        let clauses: Vec<Vec<u32>> = clauses.iter().map(|clause| clause.iter().map(literal).collect()).collect();
        json!({"text": lemma.in_words(self.board), "region": numbering.squares(lemma.region().squares()), "clauses": clauses})
    }
}

impl Trace for Recorder<'_> {
    fn model(&mut self, describe: &dyn Fn(usize) -> Subtours) {
        self.seen += 1;
        if !self.has_no_gap() && !self.is_due() {
            return;
        }
        self.take(|recorder| {
            let (Subtours { loops, lemmas, cuts }, numbering) =
                (describe(limits::CUTS_SHOWN), Numbering::of(recorder.board));
            let loops: Vec<Value> = loops.iter().map(|(first, moves)| numbering.walk(*first, moves)).collect();
            let cuts: Vec<Value> = cuts.iter().map(|cut| recorder.cut_to_json(cut)).collect();
            let frame = json!({"round": recorder.seen, "loops": loops, "lemmas": lemmas, "cuts": cuts});
            (frame, recorder.board.open_count())
        });
    }

    fn node(&mut self, node: Node<'_>) {
        self.seen += 1;
        self.searches += u64::from(node.choice.is_none());
        let kept = match self.has_no_gap() {
            true => node.kept,
            false if self.seen.is_multiple_of(NODES_UNTIMED) && self.is_due() => 0,
            false => return,
        };
        self.take(|recorder| {
            let facts =
                |links: Vec<GivenEdge>| Numbering::of(recorder.board).facts(links.iter().map(|it| (it.edge, it.used)));
            let (trail, choice) = (facts((node.trail)(kept)), facts(Vec::from_iter(node.choice)).pop());
            let is_chosen = recorder.board.ends().any_free();
            let ends = Numbering::of(recorder.board).squares(node.ends.into_iter().flatten().filter(|_| is_chosen));
            let frame = json!({
                "node": recorder.seen - recorder.searches, "search": recorder.searches, "ends": ends,
                "choice": choice, "depth": node.depth, "conflict": node.is_conflict,
                "kept": kept, "fresh": node.kept, "trail": trail,
            });
            (frame, trail.len())
        });
    }
}
