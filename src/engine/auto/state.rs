//! The shared state of the default engine. The engine's techniques all work on one cycle cover (2-factor), and pool
//! what they learn about the board. A loop of the cover is *stuck* if no 2-opt swap can merge it with another loop. The
//! techniques aim to remove the stuck loops.
//!
//! The engine has two phases. In the first, a few quick techniques run at most once each, on the [`Unprepared`] state.
//! If they do not decide the board, [`prepare`] turns that state into a [`Prepared`] state. In the second phase, the
//! other techniques take turns on that state, in time slices.

use super::Learned;
use crate::argument::Lemma;
use crate::board::Board;
use crate::flow::Flow;
use crate::graph::{Cell, Loop, Propagator, Rules};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Outcome, Run, Stage, Stop, Technique};

/// The state in the first phase. A cover has been found, and its loops have been merged as far as swaps allow. Most
/// boards are decided in this phase, which saves the cost of [`prepare`].
pub struct Unprepared<'a> {
    pub board: &'a Board,
    /// The local search, which owns the cover.
    pub search: LocalSearch<'a>,
    /// The cover's loops, except the longest. The list is updated after each attempt to merge loops.
    pub stuck: Vec<Loop>,
    pub lemmas: Vec<Lemma>,
    /// Whether the engine has tried to refute the board by Grinberg's theorem.
    pub has_summed: bool,
}

/// The state in the second phase. Each edge that propagation has forced is *pinned*: no change to the cover may remove
/// it. An index maps each square to its loop.
pub struct Prepared<'a> {
    pub board: &'a Board,
    pub cover: IndexedCover<'a>,
    /// The cover's loops, except the longest. The list is updated after each time slice.
    pub stuck: Vec<Loop>,
    /// The number of stuck loops at the end of the first phase.
    pub first_stuck: u64,
    /// The lowest number of stuck loops that the cover has had since [`prepare`]. The current number can be higher,
    /// because a SAT solver's changes to the cover sometimes create new loops.
    pub fewest_stuck: usize,
    /// Whether Grinberg's theorem was tried in the first phase.
    pub has_summed: bool,
    pub learned: Learned,
}

impl<'a> Unprepared<'a> {
    /// Merges loops by swaps as far as possible. Also moves the lemmas (learned constraints) out of `run` and into the
    /// new state.
    pub fn new(mut search: LocalSearch<'a>, run: &mut Run) -> Result<Self, Stop> {
        let (stuck, lemmas) = (search.merge_all(&mut run.meter)?, run.replace_lemmas(Vec::new()));
        Ok(Self { board: search.board, search, stuck, lemmas, has_summed: false })
    }

    pub fn squares(&self) -> u64 {
        self.board.open_count() as u64
    }
}

impl Prepared<'_> {
    pub fn squares(&self) -> u64 {
        self.board.open_count() as u64
    }

    pub fn find_stuck_loops(&mut self) {
        self.stuck = self.cover.stuck();
        self.fewest_stuck = self.fewest_stuck.min(self.stuck.len());
    }

    /// Calls `work` once for each stuck loop, with a square of that loop. The cover's changes are committed after each
    /// call. A loop is skipped if an earlier call has already merged it.
    pub fn each_loop(
        &mut self,
        mut work: impl FnMut(&mut IndexedCover, Cell) -> Result<bool, Stop>,
    ) -> Result<Outcome, Stop> {
        for &stuck in &self.stuck {
            if self.cover.still_has(stuck) {
                work(&mut self.cover, stuck.cell)?;
                self.cover.commit();
            }
        }
        Ok(Outcome::Open)
    }
}

pub fn total_length(loops: &[Loop]) -> u64 {
    loops.iter().map(|each| each.length as u64).sum()
}

/// Builds the state for the second phase, in time linear in the board's area. This pins the forced edges, centres the
/// cover and indexes its loops. If propagation refutes the board, returns that refutation instead.
///
/// *Centring* uses Thurston's height function (1990), which describes a cover by an integer height at each face of the
/// grid. Each face has a lowest and a highest possible height. Centring picks a cover in which each height is about
/// halfway between these extremes. A height can then both rise and fall, which leaves room for small local changes to
/// the cover.
pub fn prepare<'a>(state: Unprepared<'a>, run: &mut Run) -> Result<Outcome<Prepared<'a>>, Stop> {
    let Unprepared { board, mut search, stuck, lemmas, has_summed } = state;
    let mut learned = Learned { guided: lemmas.clone(), lemmas, ..Learned::default() };
    run.enter(Stage::Propagation);
    if run.config.uses(Technique::Propagation) {
        match pin_forced_moves(board, &mut search.flow, run)? {
            Outcome::Refuted(reason) => return Ok(Outcome::Refuted(reason)),
            forced => learned.forced = forced.found(),
        }
    }
    run.enter(Stage::Merging);
    if run.config.uses(Technique::Centring) {
        search.flow.centre(&mut run.meter)?;
    }
    search.merge_all(&mut run.meter)?;
    let (cover, first_stuck) = (IndexedCover::new(search), stuck.len() as u64);
    let mut prepared = Prepared { board, cover, stuck, first_stuck, fewest_stuck: usize::MAX, has_summed, learned };
    prepared.find_stuck_loops();
    Ok(Outcome::Found(prepared))
}

/// Finds the forced edges by propagation and probing, and changes the cover so that it uses them all. Returns the
/// propagator. Returns a refutation instead if the forced edges contradict each other, or if no cover contains them.
fn pin_forced_moves(board: &Board, flow: &mut Flow, run: &mut Run) -> Result<Outcome<Propagator>, Stop> {
    let mut forced = Propagator::new(board, Rules::TRACEABLE);
    let is_consistent = forced.propagate().is_ok();
    run.meter.spend(board.area() + 2 * forced.trail().len())?;
    if !is_consistent || run.config.uses(Technique::Probing) && !forced.probe(&mut run.meter)? {
        return Ok(Outcome::refuted(forced.grounds(board, [], true)));
    }
    flow.hold(forced.known().clone());
    let Some(cut) = flow.enforce(board, &[], &mut run.meter)?.into_iter().min_by_key(|cut| cut.region.len()) else {
        return Ok(Outcome::Found(forced));
    };
    let mut balance = cut.lemma(board);
    balance.groups.retain(|group| forced.known().has(group[0]));
    let mut refutation = forced.grounds(board, balance.groups.concat(), false);
    refutation.lemmas.push(Lemma::Balance(balance));
    Ok(Outcome::refuted(refutation))
}
