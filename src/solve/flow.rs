//! Covers as maximum flow. The board is bipartite, so a cover is a flow with two edges a square.
//!
//! A square that is *short* of edges gains one along an alternating path to a short square of the
//! other colour. Where no such path exists, the squares that the search reached are a minimum cut:
//! a region whose colours cannot balance.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::hint::select_unpredictable;

use super::cover::{Cell, Cover, Ways};
use super::greedy;
use super::lemma::Balance;
use super::meter::{Meter, Stop};
use crate::board::{Board, Colour, Direction, Edge, Region};

/// How many squares the first, plain search from a short square may expand.
const NEARBY: usize = 48;

/// In a mark: the search has been here. The two bits below say by which step it came.
const SEEN: u8 = 4;
/// In a mark: the edges that no path may take out of use.
const PINS: u8 = 0xf0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    /// The path ended on this square.
    Augmented(Cell),
    Stuck,
    GaveUp,
}

/// A region whose squares of the `short` colour cannot all have two edges. Every edge that leaves
/// it from that colour is in use, and every one from the other colour is unused or pinned.
pub struct Cut {
    pub region: Region,
    pub short: Colour,
}

impl Cut {
    /// The lemma that the pins break; with no pins, its bound is negative.
    pub fn lemma(self, board: &Board) -> Balance {
        Balance::new(board, self.region, self.short.other())
    }
}

/// A cover under repair.
pub struct Flow {
    pub cover: Cover,
    /// Every edge toggled through [`Flow::toggle`], for undoing and for finding what changed.
    pub journal: Vec<(Cell, Direction)>,
    marks: Vec<u8>,
    pinned: Vec<Edge>,
    /// Holds every open square that has fewer than two edges, and perhaps others.
    short: Vec<Cell>,
    /// What the last search reached: squares of its source's colour, and of the other.
    reached: [Cells; 2],
}

impl Flow {
    /// `cover` is complete, or else [`Flow::fill`] comes next.
    pub fn new(cover: Cover) -> Self {
        let reached = Default::default();
        Self {
            marks: vec![0; cover.len()],
            cover,
            journal: Vec::with_capacity(64),
            pinned: Vec::new(),
            short: Vec::new(),
            reached,
        }
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell, direction: Direction) {
        self.cover.toggle(cell, direction);
        self.journal.push((cell, direction));
    }

    /// Takes back all but the first `keep` entries of the journal.
    pub fn undo(&mut self, keep: usize) {
        self.journal.drain(keep..).for_each(|(cell, direction)| self.cover.toggle(cell, direction));
    }

    /// Finds a cover, or the cuts that prevent one.
    ///
    /// One sweep does nearly all of it: the squares still to come are all short, so a square that
    /// the sweep leaves short finds a partner within a few steps.
    pub fn fill(&mut self, board: &Board, meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        let mut short_in_row = Vec::new();
        for y in 0..board.rows() {
            meter.spend(board.cols() as usize / 4 + 1)?;
            greedy::fill_row(&mut self.cover, y, &mut short_in_row);
            for &cell in &short_in_row {
                while self.cover.is_short(cell) {
                    let search = self.search(cell, NEARBY, None, meter)?;
                    self.journal.clear();
                    match search {
                        Search::Augmented(_) => continue,
                        Search::Stuck => return Ok(vec![self.cut(board, cell)]),
                        Search::GaveUp => self.short.push(cell),
                    }
                    break;
                }
            }
        }
        let cuts = self.repair(board, meter);
        self.journal.clear();
        cuts
    }

    /// Repairs the cover so that it uses every one of `edges`, or returns the cuts that prevent it.
    /// All are placed before any repair, so that one cut can speak of all of them. After a
    /// failure the cover is incomplete until a later call succeeds, as one with no edges must.
    pub fn enforce(&mut self, board: &Board, edges: &[Edge], meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        meter.spend(edges.len())?;
        self.pin_only(edges);
        let ends = edges.iter().flat_map(|edge| edge.ends());
        let crowded: Region = ends.filter(|&end| self.pins(self.cover.cell(end)).size() > 2).collect();
        if !crowded.is_empty() {
            return Ok(crowded
                .squares()
                .map(|at| Cut { region: Region::from_sorted([at]), short: at.colour().other() })
                .collect());
        }
        edges.iter().for_each(|edge| self.insert(self.cover.cell(edge.first), edge.direction));
        self.repair(board, meter)
    }

    /// Makes `edges` the pins: those that no repair may take out of use.
    pub fn pin_only(&mut self, edges: &[Edge]) {
        let old = std::mem::replace(&mut self.pinned, edges.to_vec());
        for (edges, pinned) in [(&old[..], false), (edges, true)] {
            edges.iter().for_each(|edge| self.set_pin(self.cover.cell(edge.first), edge.direction, pinned));
        }
    }

    /// Tries to bring one edge into a complete cover by a change nearby. Failure changes nothing.
    pub fn try_edge(
        &mut self,
        cell: Cell,
        direction: Direction,
        reach: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let is_held = |end| self.cover.used(end).without(self.pins(end)).size() == 0;
        if is_held(cell) || is_held(self.cover.step(cell, direction)) {
            return Ok(false);
        }
        let (before, was_pinned) = (self.journal.len(), self.pins(cell).has(direction));
        self.set_pin(cell, direction, true);
        self.insert(cell, direction);
        // Two squares are short, one of each colour, so one path mends both.
        let source = self.short.pop().unwrap_or(cell);
        self.short.clear();
        let mended = matches!(self.search(source, reach, None, meter)?, Search::Augmented(_));
        self.set_pin(cell, direction, was_pinned);
        if !mended {
            self.undo(before);
        }
        Ok(mended)
    }

    fn pins(&self, cell: Cell) -> Ways {
        Ways(self.marks[cell.index()] >> 4)
    }

    fn set_pin(&mut self, cell: Cell, direction: Direction, pinned: bool) {
        for (end, way) in [(cell, direction), (self.cover.step(cell, direction), direction.opposite())] {
            let (mark, bit) = (&mut self.marks[end.index()], 16 << way as u8);
            *mark = if pinned { *mark | bit } else { *mark & !bit };
        }
    }

    /// Takes a pinned edge into use, and drops an unpinned one at each end that had two.
    fn insert(&mut self, cell: Cell, direction: Direction) {
        if self.cover.used(cell).has(direction) {
            return;
        }
        for end in [cell, self.cover.step(cell, direction)] {
            if !self.cover.is_short(end) {
                let dropped = self.cover.used(end).without(self.pins(end)).first();
                self.toggle(end, dropped);
                self.short.push(self.cover.step(end, dropped));
            }
        }
        self.toggle(cell, direction);
    }

    /// Mends every short square, or returns the cuts that prevent it.
    ///
    /// Searches from both colours are allowed further and further, so a cut is found from its
    /// small side before anything has crossed the large one. Once the searches that gave up have
    /// cost a fair share of the board, the limit has stopped paying and is lifted.
    fn repair(&mut self, board: &Board, meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        let (mut limit, mut wasted) = (NEARBY, 0);
        loop {
            self.short.retain(|&cell| self.cover.is_short(cell));
            if self.short.is_empty() {
                return Ok(Vec::new());
            }
            let mut partners = (limit > NEARBY).then(|| Partners::new(&self.cover, &self.short));
            let mut cuts: Vec<Cut> = Vec::new();
            for index in 0..self.short.len() {
                let source = self.short[index];
                let square = self.cover.square(source);
                let is_within = |cut: &Cut| cut.short == square.colour() && cut.region.contains(square);
                while self.cover.is_short(source) && !cuts.iter().rev().take(8).any(is_within) {
                    let target = partners.as_mut().and_then(|partners| partners.nearest(&self.cover, source));
                    match self.search(source, limit, target, meter)? {
                        Search::Augmented(_) => continue,
                        Search::Stuck => cuts.push(self.cut(board, source)),
                        Search::GaveUp => wasted += limit,
                    }
                    break;
                }
                if limit > NEARBY && limit < usize::MAX && wasted > self.cover.len() / 8 {
                    break;
                }
            }
            if !cuts.is_empty() {
                return Ok(cuts);
            }
            limit = if wasted > self.cover.len() / 8 { usize::MAX } else { limit.saturating_mul(4) };
        }
    }

    /// What the last search, from `source`, reached before it got stuck.
    fn cut(&self, board: &Board, source: Cell) -> Cut {
        let squares = self.reached.iter().flat_map(Cells::all).map(|&cell| self.cover.square(cell));
        let region = Region::of_board(board, squares, 2 * self.reached[0].count);
        Cut { region, short: self.cover.square(source).colour() }
    }

    /// Looks for an alternating path from `source`, and flips it. With no `target` the search is
    /// breadth-first. With one it heads there, and so costs about the distance, not its square.
    fn search(&mut self, source: Cell, limit: usize, target: Option<Cell>, meter: &mut Meter) -> Result<Search, Stop> {
        self.reached.iter_mut().for_each(|side| side.count = 0);
        self.visit(source, Direction::East, 0);
        let outcome = match target {
            None => self.spread(limit),
            Some(target) => self.head_for(target, limit, meter)?,
        };
        if let Search::Augmented(mut at) = outcome {
            while at != source {
                let back = Direction::from_quarters(self.marks[at.index()].into()).opposite();
                self.toggle(at, back);
                at = self.cover.step(at, back);
            }
        }
        for side in &self.reached {
            side.all().iter().for_each(|cell| self.marks[cell.index()] &= PINS);
        }
        meter.spend(2 * self.reached[0].count)?;
        Ok(outcome)
    }

    fn spread(&mut self, limit: usize) -> Search {
        for index in 0..limit {
            let Some(&cell) = self.reached[0].all().get(index) else { return Search::Stuck };
            if let Some(end) = self.expand(cell) {
                return Search::Augmented(end);
            }
        }
        Search::GaveUp
    }

    fn head_for(&mut self, target: Cell, limit: usize, meter: &mut Meter) -> Result<Search, Stop> {
        let target = self.cover.square(target);
        let mut frontier = BinaryHeap::new();
        let mut queued = 0;
        for _ in 0..limit {
            for &cell in &self.reached[0].all()[queued..] {
                frontier.push(Reverse(u64::from(self.cover.square(cell).distance(target)) << 32 | u64::from(cell.0)));
            }
            queued = self.reached[0].count;
            let Some(Reverse(nearest)) = frontier.pop() else { return Ok(Search::Stuck) };
            if let Some(end) = self.expand(Cell(nearest as u32)) {
                return Ok(Search::Augmented(end));
            }
            meter.spend(2)?;
        }
        Ok(Search::GaveUp)
    }

    /// Follows each unused edge of `cell`, then each used edge onward. Stops at a short square.
    ///
    /// Whether a square was seen before is close to a coin toss, so this counts where it would
    /// be natural to branch: a step that is not to be made has length 0, and a square that is not
    /// new is written to a slot that the next one will take.
    #[inline(always)]
    fn expand(&mut self, cell: Cell) -> Option<Cell> {
        for direction in self.cover.unused(cell) {
            let other = self.cover.step(cell, direction);
            let is_new = self.visit(other, direction, 1);
            if self.cover.is_short(other) {
                return Some(other);
            }
            let onward = self.cover.used(other).without(self.pins(other)).0 * u8::from(is_new);
            for way in [onward, onward & onward.wrapping_sub(1)].map(Ways) {
                let next = self.cover.step(other, way.first());
                self.visit(select_unpredictable(way.0 != 0, next, other), way.first(), 0);
            }
        }
        None
    }

    #[inline(always)]
    fn visit(&mut self, cell: Cell, by: Direction, side: usize) -> bool {
        let mark = &mut self.marks[cell.index()];
        let is_new = *mark & SEEN == 0;
        *mark |= (SEEN | by as u8) * u8::from(is_new);
        self.reached[side].push_if(is_new, cell);
        is_new
    }
}

/// A list that can take an item or not without a branch.
#[derive(Default)]
struct Cells {
    slots: Vec<Cell>,
    count: usize,
}

impl Cells {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, cell: Cell) {
        if self.count == self.slots.len() {
            self.slots.resize(2 * self.count.max(NEARBY), cell);
        }
        self.slots[self.count] = cell;
        self.count += usize::from(wanted);
    }

    fn all(&self) -> &[Cell] {
        &self.slots[..self.count]
    }
}

/// The short squares of each colour along the Z-order curve, to find one near a given square.
struct Partners([BTreeSet<(u64, Cell)>; 2]);

impl Partners {
    fn new(cover: &Cover, short: &[Cell]) -> Self {
        let of_colour = |parity| short.iter().filter(move |cell| cell.parity() == parity);
        Self([0, 1].map(|parity| of_colour(parity).map(|&cell| (cover.square(cell).z_order(), cell)).collect()))
    }

    fn nearest(&mut self, cover: &Cover, source: Cell) -> Option<Cell> {
        const LOOK: usize = 6;
        let square = cover.square(source);
        let (others, place) = (&mut self.0[1 - source.parity()], (square.z_order(), source));
        loop {
            let near = others.range(place..).take(LOOK).chain(others.range(..place).rev().take(LOOK));
            let best = *near.min_by_key(|(_, cell)| cover.square(*cell).distance(square))?;
            if cover.is_short(best.1) {
                return Some(best.1);
            }
            others.remove(&best);
        }
    }
}
