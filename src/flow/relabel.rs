//! Guides long searches for augmenting paths, in the flow that finds a cycle cover.
//!
//! A cover needs two edges at each square, or one edge at an end of a tour. A square is *short* if it has fewer edges
//! than it needs. A search starts on a short square, its *source*. It looks for a *partner*: any short square of the
//! other chessboard colour.
//!
//! At first, a search heads for the partner that is geometrically nearest. That partner is cheap to find and usually a
//! good target. But a wall can stand in the way, or earlier augmenting paths can have saturated the edges that lead to
//! the partner. Searches then become long.
//!
//! So this module adds up the work spent on long searches. When that work exceeds the cost of two passes over the
//! board, a breadth-first search measures each square's true distance to a partner, along alternating paths. These
//! distances guide the next searches. This is the *global relabelling* of push-relabel algorithms.

use std::collections::{BTreeSet, VecDeque};

use super::augment::{PathSearch, SearchOrder};
use crate::graph::{Cell, Cover};
use crate::run::{Config, Meter, Stop};

pub struct Relabelling {
    /// The short squares of each colour, sorted along the Z-order curve so that nearby squares are easy to find.
    short: [BTreeSet<(u64, Cell)>; 2],
    /// `distances[c]` gives each cell's distance to the nearest partner, for sources of colour c. It is `None` until
    /// these distances are first measured.
    distances: [Option<Vec<u32>>; 2],
    /// The value of the work counter `Meter::steps` at the start of the previous search.
    last_reading: u64,
    /// The work spent on long searches since the distances were last measured.
    long_work: u64,
}

impl Relabelling {
    pub fn new(cover: &Cover, short: &[Cell], meter: &Meter) -> Self {
        let of_colour = |parity| short.iter().filter(move |cell| cell.colour_index() == parity);
        let short = [0, 1].map(|parity| of_colour(parity).map(|&cell| (cover.square(cell).z_order(), cell)).collect());
        Self { short, distances: [None, None], last_reading: meter.steps(), long_work: 0 }
    }

    /// Chooses the order in which the search from `source` will visit squares. If `long_work` has grown large enough,
    /// the distances are measured again first.
    pub fn aim(
        &mut self,
        cover: &Cover,
        search: &PathSearch,
        source: Cell,
        meter: &mut Meter,
    ) -> Result<SearchOrder<'_>, Stop> {
        let (last_search, pass) = (meter.steps() - self.last_reading, cover.len() as u64);
        if last_search > pass / 32 {
            self.long_work += last_search;
        }
        if self.long_work > 2 * pass {
            self.distances[source.colour_index()] = Some(self.measure(cover, search, source.colour_index(), meter)?);
            self.long_work = 0;
        }
        self.last_reading = meter.steps();
        let nearest = self.nearest(cover, source);
        Ok(match &self.distances[source.colour_index()] {
            Some(distances) => SearchOrder::Downhill(distances),
            None => nearest.map_or(SearchOrder::Around, |partner| SearchOrder::At(cover.square(partner))),
        })
    }

    /// Measures each cell's distance to the nearest partner, for sources of the given `colour`. The breadth-first
    /// search starts from all partners at once and follows alternating paths backward.
    fn measure(&self, cover: &Cover, search: &PathSearch, colour: usize, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut distances = vec![u32::MAX; cover.len()];
        let partners = self.short[1 - colour].iter().map(|&(_, cell)| cell);
        let mut queue: VecDeque<Cell> = partners.filter(|&cell| cover.is_short(cell)).collect();
        queue.iter().for_each(|cell| distances[cell.index()] = 0);
        while let Some(cell) = queue.pop_front() {
            let ways = if cell.colour_index() == colour {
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
