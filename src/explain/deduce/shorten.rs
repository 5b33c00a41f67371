//! Makes a refutation easier to read, by local search.
//!
//! Besides forced moves, a refutation uses two kinds of deduction:
//! - A *supposition* assumes that one edge is used, or that it is ruled out, and derives a contradiction.
//! - *Counting* compares the numbers of white and black squares in a region (a set of squares), with the board coloured
//!   like a chessboard. The difference can force or rule out some of the region's *exits*, the edges that leave it.
//!
//! A refutation is generated from a *plan*, which lists the suppositions to make and the regions in which to count
//! squares. The local search makes small changes to the plan. It accepts a change if the new plan still reaches a
//! contradiction, and the new refutation is no harder to read than the old one.

use std::rc::Rc;

use super::border::{Border, Fact};
use super::knowledge::Knowledge;
use super::plan::{Argued, ArgumentPlan};
use crate::board::{Board, Region, Square};
use crate::graph::Cover;
use crate::random::Random;
use crate::run::{Config, Meter, Stop};

pub struct Shortener<'a> {
    pub board: &'a Board,
    /// All the regions that have appeared in any plan so far. The local search sometimes adds a few of them to the
    /// current plan.
    pub archive: Vec<Rc<Border>>,
    pub random: Random,
}

impl Shortener<'_> {
    /// Tries to remove each supposition from the plan, and then each region.
    pub fn prune(&mut self, argued: &mut Argued, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<(), Stop> {
        for index in (0..argued.plan.suppositions.len()).rev() {
            let mut plan = argued.plan.clone();
            plan.suppositions.remove(index);
            adopt(plan, argued, knowledge, meter)?;
        }
        let mut borders = argued.plan.borders.clone();
        while let Some(dropped) = self.random.take(&mut borders) {
            let mut plan = argued.plan.clone();
            plan.borders.retain(|border| !Rc::ptr_eq(border, &dropped));
            adopt(plan, argued, knowledge, meter)?;
        }
        Ok(())
    }

    /// Tries random changes to the plan. Stops when `patience` changes in a row have failed to make the refutation
    /// easier, or when `meter.steps()` reaches `until`.
    pub fn shorten(
        &mut self,
        argued: &mut Argued,
        patience: usize,
        until: u64,
        knowledge: &mut Knowledge,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut idle = 0;
        while idle < patience && meter.steps() < until {
            let (before, mut plan) = (argued.difficulty, argued.plan.clone());
            if let Some(work) = self.change(&mut plan, knowledge.known()) {
                meter.spend(work)?;
                adopt(plan, argued, knowledge, meter)?;
            }
            idle = if argued.difficulty < before { 0 } else { idle + 1 };
        }
        Ok(())
    }

    /// Makes one random change to the plan. One kind of change drops a supposition, and another moves a supposition to
    /// a nearby edge. The other kinds drop, reorder, add, combine or reshape regions. Returns the amount of work done,
    /// or `None` if the chosen change is not possible for this plan.
    fn change(&mut self, plan: &mut ArgumentPlan, known: &Cover) -> Option<usize> {
        let mut work = 0;
        match self.random.below(16) {
            0 => _ = self.take(&mut plan.suppositions)?,
            1 | 2 => {
                let (index, mut supposition) = self.take(&mut plan.suppositions)?;
                supposition.fact = self.nearby(supposition.fact, known)?;
                let index = if self.random.coin() { index } else { self.random.below(plan.suppositions.len() + 1) };
                plan.suppositions.insert(index, supposition);
            }
            3 => {
                let (_, border) = self.take(&mut plan.borders)?;
                if self.random.coin() {
                    plan.borders.insert(self.random.below(plan.borders.len() + 1), border);
                }
            }
            4..=6 => {
                for _ in 0..self.random.below(3) {
                    self.take(&mut plan.borders);
                }
                for _ in 0..1 << self.random.below(4) {
                    let index = (!self.archive.is_empty()).then(|| self.random.below(self.archive.len()))?;
                    plan.borders.insert(self.random.below(plan.borders.len() + 1), Rc::clone(&self.archive[index]));
                }
            }
            kind => {
                let (index, border) = self.take(&mut plan.borders)?;
                let own = &border.cut.region;
                let region = if kind == 7 {
                    self.combined(own, &mut plan.borders)?
                } else {
                    toggled(own, &self.patch(&border)?)
                };
                work = 2 * (own.len() + region.len()) + 8 * border.cut.exits.len();
                plan.borders.insert(index.min(plan.borders.len()), Border::new(self.board, region, known)?);
            }
        }
        Some(Config::STEPS_PER_DEDUCTION + work)
    }

    /// Removes a random item, and returns it with the index that it had.
    fn take<T>(&mut self, items: &mut Vec<T>) -> Option<(usize, T)> {
        let index = (!items.is_empty()).then(|| self.random.below(items.len()))?;
        Some((index, items.remove(index)))
    }

    /// Picks a random fact near `fact`. A [`Fact`] says that one edge is used, or that it is ruled out. A short random
    /// walk chooses the new edge, and a coin toss chooses between "used" and "ruled out". Returns `None` if the new
    /// edge is already decided in `known`.
    fn nearby(&mut self, mut fact: Fact, known: &Cover) -> Option<Fact> {
        for _ in 0..self.random.below(5) {
            fact.cell = known.step(fact.cell, fact.direction);
            fact.direction = self.random.pick(&known.directions(fact.cell).collect::<Vec<_>>())?;
        }
        fact.used = self.random.coin();
        known.unused(fact.cell).has(fact.direction).then_some(fact)
    }

    /// Picks a small connected set of squares, next to a random exit of `border.cut.region`. The result lies either
    /// wholly inside the region or wholly outside it.
    fn patch(&mut self, border: &Border) -> Option<Region> {
        let (exit, region) = (self.random.pick(&border.cut.exits)?, &border.cut.region);
        let is_inside = self.random.coin();
        let (mut patch, mut fringe) = (Vec::<Square>::new(), vec![if is_inside { exit.from } else { exit.to() }]);
        let span = 2 << self.random.below(4);
        let size = 1 + self.random.below(span);
        while let Some(square) = self.random.take(&mut fringe).filter(|_| patch.len() < size) {
            patch.push(square);
            let beside = self.board.neighbours(square).filter(|&next| region.contains(next) == is_inside);
            let new: Vec<Square> = beside.filter(|next| !patch.contains(next) && !fringe.contains(next)).collect();
            fringe.extend(new);
        }
        Some(patch.into_iter().collect())
    }

    /// Removes a random region from `borders`, and combines that region with `own` in a random way.
    fn combined(&mut self, own: &Region, borders: &mut Vec<Rc<Border>>) -> Option<Region> {
        let (_, other) = self.take(borders)?;
        let (both, other) = (Region::union([own, &other.cut.region]), &other.cut.region);
        // The union has three parts: the squares only in `own`, the squares only in `other`, and the squares in both.
        // Each part is kept or dropped at random.
        let kept = [false, self.random.coin(), self.random.coin(), self.random.coin()];
        let is_kept =
            |&square: &Square| kept[usize::from(own.contains(square)) + 2 * usize::from(other.contains(square))];
        Some(Region::from_sorted(both.squares().filter(is_kept)))
    }
}

/// If `patch` lies inside `region`, removes it from the region. If `patch` lies outside, adds it to the region. The
/// caller must not pass a patch that lies partly inside and partly outside.
fn toggled(region: &Region, patch: &Region) -> Region {
    match patch.squares().any(|square| region.contains(square)) {
        true => Region::from_sorted(region.squares().filter(|&square| !patch.contains(square))),
        false => Region::union([region, patch]),
    }
}

/// Generates a refutation from `plan`. If that succeeds, and the result is no harder to read than `argued`, the result
/// replaces `argued`.
fn adopt(plan: ArgumentPlan, argued: &mut Argued, knowledge: &mut Knowledge, meter: &mut Meter) -> Result<(), Stop> {
    if let Some(other) = plan.follow(knowledge, meter)?.filter(|other| other.difficulty <= argued.difficulty) {
        *argued = other;
    }
    Ok(())
}
