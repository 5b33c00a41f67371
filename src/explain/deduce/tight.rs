//! The smallest regions from which something follows, on a board that has a route.
//!
//! The rule of regions has two halves. Where the colours leave no exit to spare, the region is a closed
//! set of the [`Zone`]. That some exit is used says more only of a region that has one exit left from a
//! colour. The route then crosses its border just twice, so the region is a *stretch* of the route.

use std::rc::Rc;

use super::border::{Border, Fact};
use super::zone::{Closure, Strain, Zone};
use crate::board::{Board, Region, Route, Square};
use crate::graph::{Cell, Cover};
use crate::run::{Config, Meter, Stop};

pub struct TightRegions {
    zone: Zone,
    /// The squares in the order of the route, and by cell the place of each.
    order: Vec<Cell>,
    places: Vec<u32>,
    is_circuit: bool,
}

/// Squares in the order of the route or against it, from one that is given.
#[derive(Clone, Copy)]
struct Stretch {
    backward: bool,
    length: usize,
}

impl TightRegions {
    /// `cover` holds the edges of `route`. What is `known` by now will stay so.
    pub fn new(board: &Board, route: &Route, cover: &Cover, known: &Cover) -> Self {
        let ends = board.ends();
        let has_choice = |&square: &Square| known.unused(known.cell(square)).size() > 0 || ends.may_be_free(square);
        let zone = Zone::new(board, &Region::from_sorted(board.open_squares().filter(has_choice)), cover);
        let (order, mut places) = (route.squares().map(|at| cover.cell(at)).collect::<Vec<_>>(), vec![0; cover.len()]);
        (0..).zip(&order).for_each(|(place, cell)| places[cell.index()] = place);
        Self { zone, order, places, is_circuit: !board.goal().is_tour() }
    }

    /// The smallest such region and those of about its size, in order; none if there is none.
    pub fn smallest(&mut self, board: &Board, known: &Cover, meter: &mut Meter) -> Result<Vec<Rc<Border>>, Stop> {
        let mut work = self.zone.size();
        let mut closures: Vec<Closure> = match self.zone.examine(known, &mut work) {
            Strain::Rigid(edges) => edges.into_iter().flat_map(|(_, sets)| sets).collect(),
            Strain::Nothing => Vec::new(),
            Strain::Overfull(_) | Strain::Disconnected(_) => return Err(Stop::Fault),
        };
        closures.sort_unstable();
        closures.dedup();
        let mut most = Config::FIRST_TIGHT_REGION;
        loop {
            let squares = |(fact, stretch): (Fact, Stretch)| -> Region {
                let cells =
                    (0..stretch.length).filter_map(|steps| self.along(self.place(fact), stretch.backward, steps));
                cells.map(|cell| known.square(cell)).collect()
            };
            let mut regions: Vec<Region> = self.stretches(known, most, &mut work).into_iter().map(squares).collect();
            regions.extend(closures.iter().filter_map(|&set| self.zone.small_closure(set, most, &mut work)));
            work += Config::STEPS_PER_DECISION * regions.iter().map(Region::len).sum::<usize>();
            meter.spend(std::mem::take(&mut work))?;
            let borders = regions.into_iter().filter_map(|region| Border::new(board, region, known));
            let mut borders: Vec<_> = borders.filter(|border| border.shortage(known).is_some()).collect();
            if !borders.is_empty() || most >= self.order.len() {
                borders.sort_by_key(|border| (border.leaves.region.len(), border.leaves.exits.len()));
                return Ok(borders);
            }
            most *= 4;
        }
    }

    /// What the regions with no exit to spare decide, without the regions themselves.
    pub fn rigid_edges(&mut self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        let mut work = 2 * self.zone.size();
        let strain = self.zone.examine(known, &mut work);
        meter.spend(work)?;
        match strain {
            Strain::Rigid(edges) => Ok(edges.into_iter().map(|(fact, _)| fact).collect()),
            Strain::Nothing => Ok(Vec::new()),
            Strain::Overfull(_) | Strain::Disconnected(_) => Err(Stop::Fault),
        }
    }

    /// The same for the stretches.
    pub fn last_exits(&self, known: &Cover, meter: &mut Meter) -> Result<Vec<Fact>, Stop> {
        let mut work = 0;
        let found = self.stretches(known, self.order.len() - 1, &mut work);
        meter.spend(work)?;
        Ok(found.into_iter().map(|(exit, _)| exit).collect())
    }

    fn place(&self, exit: Fact) -> usize {
        self.places[exit.cell.index()] as usize
    }

    /// The stretches of up to `most` squares that begin after an undecided edge of the route, each with that edge,
    /// which is its last exit from that colour.
    fn stretches(&self, known: &Cover, most: usize, work: &mut usize) -> Vec<(Fact, Stretch)> {
        let mut found = Vec::new();
        for (first, &cell) in self.order.iter().enumerate().filter(|&(_, &cell)| known.unused(cell).size() > 0) {
            for backward in [false, true] {
                let Some(before) = self.along(first, !backward, 1) else { continue };
                if let Some(direction) = known.unused(cell).find(|&way| known.step(cell, way) == before)
                    && let Some(length) = self.stretch(known, first, backward, most, work)
                {
                    found.push((Fact { cell, direction, used: true }, Stretch { backward, length }));
                }
            }
        }
        *work += self.order.len();
        found
    }

    /// The length of the shortest stretch from place `first` on that holds every neighbour of its squares of
    /// the first one's colour, but for the square before it.
    fn stretch(&self, known: &Cover, first: usize, backward: bool, most: usize, work: &mut usize) -> Option<usize> {
        let (before, mut length, mut steps) = (self.along(first, !backward, 1), 1, 0);
        while steps < length {
            let cell = self.along(first, backward, steps)?;
            for next in known.ways(cell).map(|way| known.step(cell, way)) {
                if steps > 0 || Some(next) != before {
                    length = length.max(1 + self.steps_to(first, backward, next).filter(|&far| far < most)?);
                }
            }
            // Every second square has that colour.
            steps += 2;
            *work += 4;
        }
        Some(length)
    }

    /// The square that is so many steps along the route from place `first`.
    fn along(&self, first: usize, backward: bool, steps: usize) -> Option<Cell> {
        let count = self.order.len();
        let place = match (self.is_circuit, backward) {
            (true, false) => (first + steps) % count,
            (true, true) => (first + count - steps) % count,
            (false, false) => first + steps,
            (false, true) => first.checked_sub(steps)?,
        };
        self.order.get(place).copied()
    }

    /// The inverse of [`Self::along`].
    fn steps_to(&self, first: usize, backward: bool, cell: Cell) -> Option<usize> {
        let place = self.places[cell.index()] as usize;
        let [from, to] = if backward { [place, first] } else { [first, place] };
        to.checked_sub(from).or_else(|| self.is_circuit.then(|| to + self.order.len() - from))
    }
}
