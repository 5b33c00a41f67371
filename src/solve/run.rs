//! The record of one run of an engine: its work, its lemmas and who is listening.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::lemma::Lemma;
use super::meter::Meter;

/// A part of an engine. `auto` goes through the first five in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Colour count, dead ends and maximum flow.
    Counting,
    /// Joining the loops of a cover.
    Merging,
    /// The SAT loop over lemmas alone.
    Guided,
    /// The same with the squares around the trouble encoded.
    Window,
    /// The SAT loop over the full successor encoding.
    Sat,
    Backtrack,
}

impl Stage {
    const ALL: [Self; 6] = [Self::Counting, Self::Merging, Self::Guided, Self::Window, Self::Sat, Self::Backtrack];

    pub fn name(self) -> &'static str {
        ["counting", "merging", "guided", "window", "sat", "backtrack"][self as usize]
    }
}

/// What a run cost. All but the times are the same on every run.
#[derive(Clone, Debug)]
pub struct Stats {
    /// The stage in which the run ended.
    pub stage: Stage,
    /// Calls of varisat.
    pub rounds: u64,
    pub variables: u64,
    pub clauses: u64,
    pub lemmas: usize,
    /// Branches that the backtracker tried.
    pub nodes: u64,
    pub steps: u64,
    times: [Duration; Stage::ALL.len()],
}

impl Stats {
    /// The time of each stage that ran.
    pub fn times(&self) -> impl Iterator<Item = (Stage, Duration)> {
        Stage::ALL.into_iter().zip(self.times).filter(|(_, time)| !time.is_zero())
    }
}

/// What one round of a SAT loop found.
#[derive(Clone, Copy, Debug)]
pub struct Round<'a> {
    pub stage: Stage,
    /// Round 0 is the cover that the flow found, before any call of varisat.
    pub number: u64,
    /// The loops of the round's cover before merging, where all of them were counted.
    pub loops: Option<usize>,
    /// The squares whose exactly-one constraints varisat holds.
    pub encoded: usize,
    /// The lemmas that the round added.
    pub lemmas: &'a [Lemma],
}

pub type Tracer<'a> = &'a mut dyn FnMut(Round<'_>);

pub struct Run<'a> {
    pub meter: Meter,
    pub stats: Stats,
    /// Everything learned so far. Each holds for every circuit of the board.
    pub lemmas: Vec<Lemma>,
    tracer: Option<Tracer<'a>>,
    lemmas_traced: usize,
    stage_began: Instant,
}

impl<'a> Run<'a> {
    pub fn new(meter: Meter, tracer: Option<Tracer<'a>>) -> Self {
        let (stage, times) = (Stage::Counting, Default::default());
        let stats = Stats { stage, rounds: 0, variables: 0, clauses: 0, lemmas: 0, nodes: 0, steps: 0, times };
        Self { meter, stats, lemmas: Vec::new(), tracer, lemmas_traced: 0, stage_began: Instant::now() }
    }

    pub fn enter(&mut self, stage: Stage) {
        let now = Instant::now();
        self.stats.times[self.stats.stage as usize] += now - self.stage_began;
        (self.stats.stage, self.stage_began) = (stage, now);
    }

    /// Starts on a board, which need not be the one before.
    pub fn forget_lemmas(&mut self) {
        self.lemmas.clear();
        self.lemmas_traced = 0;
    }

    pub fn learn(&mut self, lemma: Lemma) {
        self.stats.lemmas += 1;
        self.lemmas.push(lemma);
    }

    /// Reports a round, with the lemmas learned since the last one.
    pub fn end_round(&mut self, loops: Option<usize>, encoded: usize) {
        if let Some(tracer) = &mut self.tracer {
            let lemmas = &self.lemmas[self.lemmas_traced..];
            tracer(Round { stage: self.stats.stage, number: self.stats.rounds, loops, encoded, lemmas });
        }
        self.lemmas_traced = self.lemmas.len();
    }

    pub fn finish(mut self) -> Stats {
        self.enter(self.stats.stage);
        Stats { steps: self.meter.steps(), ..self.stats }
    }
}
