//! Guiding long searches for augmenting paths. Such a search starts on a *short* square, one that uses too few edges,
//! and looks for a *partner*: a short square of the other colour.
//!
//! The partner that is nearest in the plane is cheap to find and usually a good target. But it is a poor target if it
//! lies behind a wall, or if earlier paths have used up the capacity on the way. So once long searches have cost about
//! as much as a pass over the board, a breadth-first search measures the true distances. These distances then guide the
//! next searches. This is the *global relabelling* of push-relabel algorithms.

use std::collections::{BTreeSet, VecDeque};

use super::augment::{PathSearch, SearchOrder};
use crate::graph::{Cell, Cover};
use crate::run::{Config, Meter, Stop};

pub struct Relabelling {
    /// The short squares of each colour, sorted along the Z-order curve so that nearby squares are easy to find.
    short: [BTreeSet<(u64, Cell)>; 2],
    /// One table per colour of source, which gives each cell's distance to a partner. A table is `None` until it is
    /// first measured.
    distances: [Option<Vec<u32>>; 2],
    /// The meter's count of steps (units of work) just before the last search.
    last_reading: u64,
    /// The steps spent on long searches since the distances were last measured.
    astray: u64,
}

impl Relabelling {
    pub fn new(cover: &Cover, short: &[Cell], meter: &Meter) -> Self {
        let of_colour = |parity| short.iter().filter(move |cell| cell.colour_index() == parity);
        let short = [0, 1].map(|parity| of_colour(parity).map(|&cell| (cover.square(cell).z_order(), cell)).collect());
        Self { short, distances: [None, None], last_reading: meter.steps(), astray: 0 }
    }

    /// Chooses how to direct the next search from `source`, and measures the distances again if long searches have cost
    /// enough.
    pub fn aim(
        &mut self,
        cover: &Cover,
        search: &PathSearch,
        source: Cell,
        meter: &mut Meter,
    ) -> Result<SearchOrder<'_>, Stop> {
        let (last_search, pass) = (meter.steps() - self.last_reading, cover.len() as u64);
        if last_search > pass / 32 {
            self.astray += last_search;
        }
        if self.astray > 2 * pass {
            self.distances[source.colour_index()] = Some(self.measure(cover, search, source.colour_index(), meter)?);
            self.astray = 0;
        }
        self.last_reading = meter.steps();
        let nearest = self.nearest(cover, source);
        Ok(match &self.distances[source.colour_index()] {
            Some(distances) => SearchOrder::Downhill(distances),
            None => nearest.map_or(SearchOrder::Around, |partner| SearchOrder::At(cover.square(partner))),
        })
    }

    /// Measures each cell's distance to a partner, for sources of colour `colour_index`. The breadth-first search starts from
    /// all partners at once and follows alternating paths backward.
    fn measure(&self, cover: &Cover, search: &PathSearch, parity: usize, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut distances = vec![u32::MAX; cover.len()];
        let partners = self.short[1 - parity].iter().map(|&(_, cell)| cell);
        let mut queue: VecDeque<Cell> = partners.filter(|&cell| cover.is_short(cell)).collect();
        queue.iter().for_each(|cell| distances[cell.index()] = 0);
        while let Some(cell) = queue.pop_front() {
            let ways = if cell.colour_index() == parity {
                cover.used(cell).without(search.pins(cell))
            } else {
                cover.unused(cell)
            };
            for next in ways.map(|direction| cover.step(cell, direction)) {
                if distances[next.index()] == u32::MAX {
                    distances[next.index()] = distances[cell.index()] + 1;
                    queue.push_back(next);
                }
            }
            meter.spend(1)?;
        }
        Ok(distances)
    }

    fn nearest(&mut self, cover: &Cover, source: Cell) -> Option<Cell> {
        let square = cover.square(source);
        let (others, place) = (&mut self.short[1 - source.colour_index()], (square.z_order(), source));
        loop {
            let near = others
                .range(place..)
                .take(Config::CURVE_NEIGHBOURS)
                .chain(others.range(..place).rev().take(Config::CURVE_NEIGHBOURS));
            let best = *near.min_by_key(|(_, cell)| cover.square(*cell).distance(square))?;
            if cover.is_short(best.1) {
                return Some(best.1);
            }
            others.remove(&best);
        }
    }
}
