//! A random walk on plateaus, for loops that can only vanish in pairs.
//!
//! Where parity keeps a loop from merging by itself, every change near it just trades it for
//! another. Some of those trades make a long loop, which reaches the next stuck one. So the walk
//! takes any change that does not raise the number of loops, and follows the shortest loop touched.

use super::IndexedCover;
use crate::board::{Direction, Edge};
use crate::graph::Cell;
use crate::run::{Config, Meter, Stop};

impl IndexedCover<'_> {
    /// Works on the loop through `cell` for about `effort` steps, and says whether there are then
    /// fewer loops. There are never more.
    ///
    /// A brief walk keeps the flow's pins. A long one could go round in circles, so it *wanders*:
    /// it pins its own last moves instead, stirs the surroundings, and now and then goes uphill.
    pub fn walk(&mut self, cell: Cell, effort: u64, meter: &mut Meter) -> Result<bool, Stop> {
        let (loops, wanders) = (self.index.count(), effort > Config::BRIEF_WALK);
        let (mut exits, mut tabu) = (self.ranked_exits(cell, meter)?, Vec::new());
        let until = meter.steps().saturating_add(effort);
        // The latest cover that is on the plateau, a cell of its stuck loop, and the moves since.
        let (mut level, mut home, mut uphill) = (self.flow.journal.len(), cell, 0);
        while meter.steps() < until
            && self.index.count() >= loops
            && let Some(exit) = exits.pop()
        {
            let before = self.flow.journal.len();
            let stirs = wanders && self.random.below(Config::STIRS_ONE_IN) == 0;
            let (from, direction) = if stirs { self.door_near(exit, meter)? } else { exit };
            exits.extend(stirs.then_some(exit));
            if self.flow.try_edge(from, direction, Config::CYCLE_REACH, meter)? {
                let mut changed = self.settle(meter)?;
                let may_rise = wanders && (uphill > 0 || self.random.below(Config::CLIMBS_ONE_IN) == 0);
                if self.index.count() > loops + 2 * usize::from(may_rise) {
                    self.undo(before);
                } else if self.index.count() >= loops {
                    changed.extend([exit.0, self.cover().step(exit.0, exit.1)]);
                    let shortest =
                        changed.into_iter().map(|cell| self.index.through(cell)).min_by_key(|found| found.length);
                    let mut next = shortest
                        .filter(|found| 2 * found.length <= self.board.open_count())
                        .map_or(home, |found| found.cell);
                    if self.index.count() == loops {
                        (level, home, uphill) = (self.flow.journal.len(), next, 0);
                    } else if uphill < Config::LONGEST_CLIMB {
                        uphill += 1;
                    } else {
                        self.undo(level);
                        (next, uphill) = (home, 0);
                        tabu.clear();
                    }
                    exits = self.ranked_exits(next, meter)?;
                    if wanders {
                        tabu.drain(..tabu.len().saturating_sub(self.random.below(Config::LONGEST_TABU)));
                        tabu.push(Edge::new(self.cover().square(from), direction));
                        self.flow.pin_only(&tabu);
                    }
                }
            }
            if exits.is_empty() && !tabu.is_empty() {
                tabu.clear();
                self.flow.pin_only(&[]);
                exits = self.ranked_exits(exit.0, meter)?;
            }
        }
        if wanders {
            self.flow.pin_only(&[]);
        }
        if self.index.count() > loops {
            self.undo(level);
        }
        Ok(self.index.count() < loops)
    }

    /// An unused door some way along one of the two loops at `exit`, or else `exit` itself.
    fn door_near(&mut self, exit: (Cell, Direction), meter: &mut Meter) -> Result<(Cell, Direction), Stop> {
        meter.spend(Config::STIRRING_RANGE)?;
        let cover = &self.flow.cover;
        let start = if self.random.coin() { exit.0 } else { cover.step(exit.0, exit.1) };
        let along = cover.around_by(start, cover.used(start).nth(self.random.below(2)));
        let along = along.skip(self.random.below(Config::STIRRING_RANGE)).take(Config::STIRRING_RANGE);
        let mut unused = along.flat_map(|(cell, _)| cover.unused(cell).map(move |way| (cell, way)));
        Ok(unused.find(|&(cell, way)| cover.is_door(cell, way)).unwrap_or(exit))
    }

    /// The exits of a loop at random, but last some at which it passes from one neighbour to
    /// another: a change there may merge three loops.
    fn ranked_exits(&mut self, cell: Cell, meter: &mut Meter) -> Result<Vec<(Cell, Direction)>, Stop> {
        let (mut exits, mut junctions) = (self.exits(cell, meter)?, Vec::new());
        let mut beyond = |place: usize| self.index.id(self.flow.cover.step(exits[place].0, exits[place].1));
        let (last, stride) = (exits.len().saturating_sub(1), exits.len().div_ceil(Config::JUNCTION_SAMPLES).max(1));
        for mut from in (0..last).step_by(stride).filter(|_| last > Config::JUNCTIONS_FIRST) {
            let (mut to, first) = ((from + stride).min(last), beyond(from));
            if first != beyond(to) {
                while to - from > 1 {
                    let middle = from.midpoint(to);
                    if beyond(middle) == first { from = middle } else { to = middle }
                }
                junctions.extend([exits[from], exits[to]]);
            }
        }
        self.random.shuffle(&mut exits);
        exits.extend(std::iter::from_fn(|| self.random.take(&mut junctions)).take(Config::JUNCTIONS_FIRST));
        Ok(exits)
    }
}
