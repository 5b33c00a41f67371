//! What the techniques of `auto` share: a complete cover, and what they have learned.

use crate::argument::Lemma;
use crate::board::Board;
use crate::graph::{Cell, Cover, Loop, Necks, Propagator};
use crate::merge::{IndexedCover, LocalSearch};
use crate::run::{Outcome, Run, Stop};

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
    pub necks: Option<Necks>,
    pub has_rooms: bool,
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
    pub learned: Learned,
}

impl<'a> State<'a> {
    /// Merges what it can, and takes over the lemmas of `run`.
    pub fn new(mut plain: LocalSearch<'a>, run: &mut Run) -> Result<Self, Stop> {
        let stuck = plain.merge_all(&mut run.meter)?;
        let learned = Learned { lemmas: run.replace_lemmas(Vec::new()), ..Learned::default() };
        Ok(Self { board: plain.board, plain: Some(plain), indexed: None, stuck, learned })
    }

    pub fn squares(&self) -> u64 {
        self.board.open_count() as u64
    }

    pub fn cover(&self) -> Result<&Cover, Stop> {
        let plain = self.plain.as_ref().map(LocalSearch::cover);
        plain.or(self.indexed.as_ref().map(IndexedCover::cover)).ok_or(Stop::Fault)
    }

    /// Calls `work` with a cell of each stuck loop that is still there, and keeps what it changes.
    pub fn each_loop(
        &mut self,
        mut work: impl FnMut(&mut IndexedCover, &Learned, Cell) -> Result<bool, Stop>,
    ) -> Result<Outcome, Stop> {
        let cover = self.indexed.as_mut().ok_or(Stop::Fault)?;
        for &stuck in &self.stuck {
            if cover.still_has(stuck) {
                work(cover, &self.learned, stuck.cell)?;
                cover.commit();
            }
        }
        Ok(Outcome::Open)
    }
}
