//! What the techniques of `auto` share: a complete cover, and what they have learned.

use crate::argument::Lemma;
use crate::board::Board;
use crate::flow::Flow;
use crate::graph::{Cell, Cover, Loop, Propagator, Rules};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Outcome, Run, Stage, Stop, Technique};
use crate::tables::Plan;

#[derive(Default)]
pub struct Learned {
    /// The lemmas of the first tries, and of the full encoding since. The many counters of the later
    /// guided turns would slow that down.
    pub lemmas: Vec<Lemma>,
    /// Those of the guided loop on all stuck loops together.
    pub together: Vec<Lemma>,
    /// Those of each stuck loop by itself, with a cell of it.
    pub each: Vec<(Cell, Vec<Lemma>)>,
    /// The trail behind the edges that the flow knows.
    pub forced: Option<Propagator>,
    pub tables: Option<Plan>,
    /// The stuck loops that there were when the board came to be prepared.
    pub first_stuck: u64,
    /// The guided loop's first try has spread over half the board.
    pub window_is_full: bool,
}

pub struct State<'a> {
    pub board: &'a Board,
    /// The cover is `plain` until the board is prepared, and `indexed` from then on.
    pub plain: Option<LocalSearch<'a>>,
    pub indexed: Option<IndexedCover<'a>>,
    /// The loops that no swap merges, never the longest; none once the cover is a route. The
    /// scheduler keeps this exact for an indexed cover. Before that it is those last seen.
    pub stuck: Vec<Loop>,
    /// The fewest that the indexed cover has had. Trading may have made more since.
    pub fewest_stuck: usize,
    /// Set by a turn that removed no loop, but is close to deciding the board by its own means.
    pub is_ahead: bool,
    pub learned: Learned,
}

impl<'a> State<'a> {
    /// Merges what it can, and takes over the lemmas of `run`.
    pub fn new(mut plain: LocalSearch<'a>, run: &mut Run) -> Result<Self, Stop> {
        let stuck = plain.merge_all(&mut run.meter)?;
        let learned = Learned { lemmas: run.replace_lemmas(Vec::new()), ..Learned::default() };
        Ok(Self {
            board: plain.board,
            plain: Some(plain),
            indexed: None,
            stuck,
            fewest_stuck: usize::MAX,
            is_ahead: false,
            learned,
        })
    }

    pub fn squares(&self) -> u64 {
        self.board.open_count() as u64
    }

    pub fn stuck_length(&self) -> u64 {
        self.stuck.iter().map(|stuck| stuck.length as u64).sum()
    }

    pub fn cover(&self) -> Result<&Cover, Stop> {
        let plain = self.plain.as_ref().map(LocalSearch::cover);
        plain.or(self.indexed.as_ref().map(IndexedCover::cover)).ok_or(Stop::Fault)
    }

    /// Calls `work` with a cell of each stuck loop that is still there, and keeps what it changes.
    pub fn each_loop(
        &mut self,
        mut work: impl FnMut(&mut IndexedCover, Cell) -> Result<bool, Stop>,
    ) -> Result<Outcome, Stop> {
        let cover = self.indexed.as_mut().ok_or(Stop::Fault)?;
        for &stuck in &self.stuck {
            if cover.still_has(stuck) {
                work(cover, stuck.cell)?;
                cover.commit();
            }
        }
        Ok(Outcome::Open)
    }
}

/// Pins the forced moves, centres the cover and indexes its loops, in time linear in the area.
pub fn prepare(state: &mut State, _: u64, run: &mut Run) -> Result<Outcome, Stop> {
    let (mut plain, learned) = (state.plain.take().ok_or(Stop::Fault)?, &mut state.learned);
    learned.first_stuck = state.stuck.len() as u64;
    if run.config.uses(Technique::Propagation) {
        match pin_forced_moves(state.board, &mut plain.flow, run)? {
            Outcome::Refuted(reason) => return Ok(Outcome::Refuted(reason)),
            forced => learned.forced = forced.found(),
        }
    }
    run.enter(Stage::Merging);
    if run.config.uses(Technique::Centring) {
        plain.flow.centre(&mut run.meter)?;
    }
    plain.merge_all(&mut run.meter)?;
    learned.together = learned.lemmas.clone();
    state.indexed = Some(IndexedCover::new(plain));
    Ok(Outcome::Open)
}

/// Propagates and probes, and has the flow use every edge that is forced.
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
