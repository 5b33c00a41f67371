//! What is known in one case of a search by case splitting: which edges are decided, and where the two ends of a tour
//! may lie. Each case also keeps a cycle cover (2-factor), or "cover" for short. If the board asks for a tour, the
//! cover has one path in addition to its loops.
//!
//! The *places* of an end are the cells (squares) on which that end may still lie. An end is *fixed* if it has only one
//! place, and *free* otherwise.
//!
//! After every change, constraint propagation runs until nothing more can be deduced. The verifier of certificates
//! applies the same rules, so it deduces exactly the same facts.

use fixedbitset::FixedBitSet;

use super::places::Places;
use crate::argument::{Argument, Leaf, Supposition, WhichEnd};
use crate::board::{Board, Edge, GivenEdge, Square};
use crate::graph::{Cell, Cover, Propagator, Rules};
use crate::grinberg::{Narrowed, TourEnd};
use crate::run::{Config, Meter, Stop};

/// Evidence that the case has no solution. It holds the square at which propagation reached a conflict, or `None` if an
/// end has no place left.
#[derive(Clone, Copy)]
pub struct Contradiction(Option<Square>);

#[derive(Clone)]
pub struct Knowledge {
    propagator: Propagator,
    pub places: Places,
    /// A cover of the board. After a change, the cover may disagree with the decided edges or with the places. The
    /// caller restores the agreement by maximum flow.
    pub cover: Cover,
    /// The cells at which failed-literal probing must run again, because a nearby edge or place has changed.
    unprobed: FixedBitSet,
    /// The first contradiction found. Once this field is set, the knowledge no longer changes.
    pub contradiction: Option<Contradiction>,
    /// The number of edges decided plus the number of places removed. To detect a change, callers compare this number
    /// before and after an operation.
    pub facts: usize,
}

impl Knowledge {
    /// The knowledge that follows from `board` by propagation alone. `cover` must be a cover of that board.
    pub fn new(board: &Board, cover: Cover, meter: &mut Meter) -> Result<Self, Stop> {
        meter.spend(board.area())?;
        let (propagator, places) = (Propagator::new(board, Rules::TRACEABLE), Places::new(board, &cover));
        let mut unprobed = FixedBitSet::with_capacity(cover.len());
        unprobed.insert_range(..);
        let mut knowledge = Self { propagator, places, cover, unprobed, contradiction: None, facts: 0 };
        knowledge.change(meter, |known| {
            let ends = board.ends();
            let mut unplaced = board.open_squares().filter(|&at| ends.any_free() && ends.may_be_free(at));
            unplaced.try_for_each(|square| known.bar_unless_placed(known.cover.cell(square)))
        })?;
        Ok(knowledge)
    }

    /// The partial assignment, in which each edge is used, ruled out or undecided.
    pub fn edges(&self) -> &Cover {
        self.propagator.known()
    }

    /// Whether a free end may lie on `cell`.
    pub fn may_be_free(&self, cell: Cell) -> bool {
        self.places.has_either(cell) && !self.edges().is_end(cell)
    }

    /// The number of free ends that must lie on a square of this chessboard colour.
    pub fn free_ends(&self, colour: usize) -> usize {
        self.places.ends_by_colour[colour] - self.edges().ends().filter(|end| end.colour_index() == colour).count()
    }

    /// The cells on which a free end may lie.
    pub fn free_places(&self) -> impl Iterator<Item = Cell> + '_ {
        let either = self.places.set(0).union(self.places.set(1));
        either.map(|index| Cell(index as u32)).filter(|&cell| !self.edges().is_end(cell))
    }

    /// The number of [`Knowledge::free_places`] of each chessboard colour.
    pub fn count_free_places(&self) -> [usize; 2] {
        [0, 1].map(|colour| self.places.either[colour] + self.free_ends(colour) - self.places.ends_by_colour[colour])
    }

    /// Assumes `supposition` if `is_true`, and otherwise its negation.
    pub fn suppose(&mut self, supposition: &Supposition, is_true: bool, meter: &mut Meter) -> Result<(), Stop> {
        match supposition {
            Supposition::Edge(edge) => self.learn([GivenEdge { edge: *edge, used: is_true }], [], meter),
            Supposition::End(which, region) => self.change(meter, |known| {
                let ends = match which {
                    WhichEnd::Last => 1..2,
                    WhichEnd::Either if !is_true => 0..2,
                    WhichEnd::First | WhichEnd::Either => 0..1,
                };
                ends.into_iter().try_for_each(|end| {
                    let is_lost = |&cell: &Cell| region.contains(known.cover.square(cell)) != is_true;
                    let lost: Vec<Cell> = known.places.of(end).filter(is_lost).collect();
                    lost.into_iter().try_for_each(|cell| known.remove_place(end, cell))
                })
            }),
        }
    }

    /// Marks each of `edges` as used or ruled out, and records that neither end of the tour lies on a cell of `vacant`.
    pub fn learn(
        &mut self,
        edges: impl IntoIterator<Item = GivenEdge>,
        vacant: impl IntoIterator<Item = Cell>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.change(meter, |known| {
            vacant.into_iter().try_for_each(|cell| (0..2).try_for_each(|end| known.remove_place(end, cell)))?;
            edges.into_iter().try_for_each(|GivenEdge { edge, used }| {
                let cell = known.cover.cell(edge.first);
                known.propagator.require(cell, edge.direction, used).map_err(|_| Contradiction(Some(edge.first)))
            })
        })
    }

    /// Runs failed-literal probing near each edge or place that has changed since the last call. Returns the edges that
    /// are ruled out as a result.
    pub fn probe(&mut self, meter: &mut Meter) -> Result<Vec<Edge>, Stop> {
        let due = std::mem::replace(&mut self.unprobed, FixedBitSet::with_capacity(self.cover.len()));
        let mut failed = Vec::new();
        let cells = due.ones().map(|index| Cell(index as u32));
        let is_consistent = self.propagator.probe_at(cells, |cell, way| failed.push((cell, way)), meter)?;
        self.change(meter, |known| if is_consistent { Ok(()) } else { Err(known.conflict()) })?;
        Ok(failed.into_iter().map(|(cell, way)| Edge::new(self.cover.square(cell), way)).collect())
    }

    /// Applies `change`, propagates, and records any contradiction.
    fn change(
        &mut self,
        meter: &mut Meter,
        change: impl FnOnce(&mut Self) -> Result<(), Contradiction>,
    ) -> Result<(), Stop> {
        let before = self.facts;
        if self.contradiction.is_none() {
            self.contradiction = change(self).and_then(|()| self.make_forced_moves()).err();
        }
        meter.spend(1 + Config::STEPS_PER_DECISION * (self.facts - before) / 2)
    }

    fn make_forced_moves(&mut self) -> Result<(), Contradiction> {
        loop {
            self.propagator.propagate().map_err(|_| self.conflict())?;
            let decisions = self.propagator.take_trail();
            self.facts += decisions.len();
            let before = (self.facts, self.edges().ends().count());
            for cell in decisions
                .iter()
                .flat_map(|made| [made.cell, self.cover.step(made.cell, made.direction)])
                .collect::<Vec<_>>()
            {
                self.unprobed.insert(cell.index());
                self.unprobed.extend(self.cover.directions(cell).map(|way| self.cover.step(cell, way).index()));
                if self.places.has_either(cell) && self.edges().used(cell).size() == 2 {
                    (0..2).try_for_each(|end| self.remove_place(end, cell))?;
                }
            }
            if self.places.is_tour() {
                (0..2).try_for_each(|end| self.narrow_end(end))?;
            }
            if before == (self.facts, self.edges().ends().count()) {
                return Ok(());
            }
        }
    }

    /// Applies two rules to the places of `end`, which is 0 for the tour's first end and 1 for its last:
    ///
    /// - Suppose that the two ends must differ in colour. If all places of the other end have one colour, `end` loses
    ///   its places of that colour.
    /// - If `end` has only one place left, `end` is fixed there, and the other end loses that place.
    fn narrow_end(&mut self, end: usize) -> Result<(), Contradiction> {
        if let Some(colour) = self.places.wrong_colour(end) {
            let wrong: Vec<Cell> = self.places.of(end).filter(|cell| cell.colour_index() == colour).collect();
            wrong.into_iter().try_for_each(|cell| self.remove_place(end, cell))?;
        }
        let is_fixed = |known: &Self| {
            known.edges().ends().any(|cell| known.places.has(end, cell) && !known.places.has(1 - end, cell))
        };
        match self.places.count(end) {
            0 => Err(Contradiction(None)),
            1 if !is_fixed(self) => {
                let cell = self.places.of(end).next().ok_or(Contradiction(None))?;
                self.remove_place(1 - end, cell)?;
                match self.edges().is_end(cell) {
                    true => Ok(()),
                    false => self.propagator.fix_end(cell).map_err(|_| Contradiction(Some(self.cover.square(cell)))),
                }
            }
            _ => Ok(()),
        }
    }

    fn remove_place(&mut self, end: usize, cell: Cell) -> Result<(), Contradiction> {
        if !self.places.remove(end, cell) {
            return Ok(());
        }
        self.facts += 1;
        self.unprobed.insert(cell.index());
        self.bar_unless_placed(cell)
    }

    /// If `cell` is not a place of either end, tells the propagator that `cell` needs two edges.
    fn bar_unless_placed(&mut self, cell: Cell) -> Result<(), Contradiction> {
        match self.places.has_either(cell) || self.edges().is_end(cell) {
            true => Ok(()),
            false => self.propagator.bar_end(cell).map_err(|_| Contradiction(Some(self.cover.square(cell)))),
        }
    }

    fn conflict(&self) -> Contradiction {
        Contradiction(self.propagator.refused().map(|decision| self.cover.square(decision.cell)))
    }

    /// Returns this case as a board: a copy of `original` that requires the used edges and forbids the ruled-out edges.
    /// If there is no contradiction, the copy also restricts the ends to their places.
    pub fn board(&self, original: &Board, meter: &mut Meter) -> Result<Board, Stop> {
        meter.spend(original.area() / 2 + 8 * (self.places.count(0) + self.places.count(1)))?;
        let board = original.clone().with_given(self.propagator.given(original));
        match self.contradiction {
            Some(_) => Ok(board),
            None => self.places.confine(board, &self.cover).map_err(|_| Stop::Fault),
        }
    }

    /// The refutation of this case, if propagation has reached a contradiction.
    pub fn contradicted(&self, original: &Board, meter: &mut Meter) -> Result<Option<Leaf>, Stop> {
        let Some(Contradiction(square)) = self.contradiction else { return Ok(None) };
        Ok(Some(Leaf { board: self.board(original, meter)?, reason: Argument::ForcedConflict(square).into() }))
    }

    /// Converts this knowledge into the input for [`crate::grinberg::equations`], which tries to refute the case by
    /// Grinberg's theorem. For a tour, that input includes the two endpoints of the path in `self.cover`.
    ///
    /// The caller must check that [`Places::are_interchangeable`] returns true. This guarantees that one endpoint is a
    /// place of the tour's first end, and the other endpoint is a place of its last end.
    pub fn narrowed(&self, open_squares: usize) -> Narrowed<'_> {
        let in_order =
            self.cover.hub().map(|[a, b]| if self.places.has(0, a) && self.places.has(1, b) { [a, b] } else { [b, a] });
        let ends =
            (0..).zip(in_order.into_iter().flatten()).map(|(end, cell)| TourEnd { cell, places: self.places.set(end) });
        Narrowed::new(&self.propagator, open_squares, ends.collect())
    }
}
