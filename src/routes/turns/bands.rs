//! Reduces the number of turns in a route, by rerouting it optimally within one *band* after another. A band is a thin
//! rectangle of the board. Only edges inside the band may change. (If the route is a tour, its first and last edges
//! never change.) A *filling* is a choice of the route's edges inside the band. Dynamic programming finds the filling
//! with the fewest turns.
//!
//! A *detour* is a subpath that leaves the band and comes back. The dynamic program treats each detour as a single
//! forced edge between two squares of the band. So the filling that it finds, together with the detours, forms a valid
//! route.
//!
//! The tables of the dynamic program grow with the number of times that the route crosses the band's long sides. So a
//! band is cut short before it has more than [`Config::BAND_CROSSINGS`] crossings. Where the route runs parallel to the
//! band, there are few crossings, and the band can be very long.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::board::{Board, Direction, Edge, Route, Square};
use crate::graph::{Cell, Cover, LoopIndex};
use crate::random::Random;
use crate::run::{Config, Run, Stop};
use crate::tables::{self, Atoms, Decomposition, Filling, Keep, Memo, TableError, Tables};

pub struct Bands<'a> {
    board: &'a Board,
    /// Hashes of the bands that need not be tried again. Each of these bands either cannot be improved or was too
    /// expensive to solve. A hash depends on the band's contents, but not on its position.
    settled: FxHashSet<u64>,
    memo: Memo,
    random: Random,
}

/// A route, with an index of the order in which it visits the squares.
struct Walked {
    cover: Cover,
    index: LoopIndex,
}

impl<'a> Bands<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, settled: FxHashSet::default(), memo: Memo::default(), random: Random::new(0) }
    }

    /// Improves `route` by repeated passes over the board. `sides` lists the thicknesses of the bands, in the order in
    /// which they are used. If several passes in a row remove no turns, the search moves on to the next thickness. It
    /// stops after the last thickness, or when the work counted by `run.meter` reaches `until` steps.
    pub fn improve(&mut self, route: &mut Route, sides: &[u32], until: u64, run: &mut Run) -> Result<(), Stop> {
        let cover = Cover::with_edges(self.board, route.edges());
        let mut walked = Walked { index: LoopIndex::new(&cover), cover };
        let (mut idle, mut result) = (0, Ok(()));
        while let Some(&side) = sides.get(idle / Config::IDLE_PASSES).filter(|_| run.meter.steps() < until) {
            match self.pass(&mut walked, side, until, run) {
                Ok(0) => idle += 1,
                Ok(_) => idle -= idle % Config::IDLE_PASSES,
                Err(stop) => {
                    result = Err(stop);
                    break;
                }
            }
        }
        *route = walked.cover.route(self.board)?;
        result
    }

    /// Covers the board with horizontal bands and then with vertical bands, and reroutes each band. The bands have
    /// thickness `side`, and parallel bands overlap by half of that thickness. Returns the number of turns removed.
    fn pass(&mut self, walked: &mut Walked, side: u32, until: u64, run: &mut Run) -> Result<usize, Stop> {
        let (mut saved, size) = (0, [self.board.cols(), self.board.rows()]);
        for (along, [length, breadth]) in [(Direction::East, size), (Direction::South, [size[1], size[0]])] {
            let phase = self.random.below(side as usize / 2) as u32;
            for last in (side / 2 + 1 + phase..breadth + side / 2).step_by(side as usize / 2) {
                let strip = last.saturating_sub(side)..last.min(breadth);
                let square = |at, across| if along == Direction::East { [at, across] } else { [across, at] };
                let slice = |at| strip.clone().map(move |across| square(at, across)).map(|[x, y]| Square::new(x, y));
                let mut first = 0;
                while first < length && run.meter.steps() < until {
                    let crossings = |at| {
                        let rim = [(slice(at).next(), 3), (slice(at).next_back(), 1)];
                        let outward = |turn| along.turned(if along == Direction::East { turn } else { 4 - turn });
                        let crosses = |&(at, turn): &(Option<Square>, usize)| {
                            at.is_some_and(|at| walked.cover.used(walked.cover.cell(at)).has(outward(turn)))
                        };
                        rim.into_iter().filter(crosses).count()
                    };
                    let mut allowed = Config::BAND_CROSSINGS;
                    let fits = |&at: &u32| allowed.checked_sub(crossings(at)).map(|left| allowed = left).is_some();
                    let end = first + (first..length).take(Config::LONGEST_BAND).take_while(fits).count() as u32;
                    let squares: Vec<Square> = (first..end).flat_map(slice).collect();
                    saved += self.refill(walked, &squares, run)?;
                    let least = (end - first).div_ceil(2);
                    first = if end == length { end } else { first + least + self.random.below(least as usize) as u32 };
                }
            }
        }
        Ok(saved)
    }

    /// Reroutes the band that consists of `squares`, and returns the number of turns removed. The dynamic program
    /// processes the squares in the given order. To keep its frontier short, `squares` should list one cross-section of
    /// the band after another.
    fn refill(
        &mut self,
        Walked { cover, index }: &mut Walked,
        squares: &[Square],
        run: &mut Run,
    ) -> Result<usize, Stop> {
        let (first, last) = (squares[0], squares[squares.len() - 1]);
        let is_member = |cell: Cell| {
            let Square { x, y } = cover.square(cell);
            (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y) && !cover.is_end(cell)
        };
        let cells = squares.iter().map(|&square| cover.cell(square));
        let members: Vec<Cell> = cells.filter(|&cell| cover.used(cell).size() == 2).collect();
        let turns = |cover: &Cover| members.iter().filter(|&&cell| cover.used(cell).is_turn()).count();
        let before = turns(cover);
        run.meter.spend(squares.len() / 2)?;
        if before < 2 {
            return Ok(0);
        }

        // The band is copied to a small grid of its own, with a margin for the edges that leave it.
        let mut part = Cover::bare(last.y - first.y + 3, last.x - first.x + 3);
        let local = |part: &Cover, cell| {
            let Square { x, y } = cover.square(cell);
            part.cell(Square::new(x + 1 - first.x, y + 1 - first.y))
        };
        let (mut crossings, mut inner) = (Vec::new(), Vec::new());
        for &cell in &members {
            let here = local(&part, cell);
            for way in cover.directions(cell) {
                let (next, is_used) = (cover.step(cell, way), cover.used(cell).has(way));
                let is_inside = is_member(next);
                if if is_inside { way > Direction::South } else { !is_used } {
                    continue;
                }
                part.toggle_existence(here, way);
                if !is_inside || is_used && !cover.movable(cell).has(way) {
                    part.toggle(here, way);
                }
                if is_inside {
                    inner.push((cell, here, way));
                } else {
                    crossings.push((cell, way));
                }
            }
        }
        let pairs = index.detours(cover, &crossings).into_iter();
        let ports = pairs.map(|(_, ports)| ports.map(|(cell, way)| (local(&part, cell), way)));
        let mut detours: Vec<_> = ports.map(|[out, back]| [out.min(back), out.max(back)]).collect();
        detours.sort_unstable();
        run.meter.spend(4 * members.len() + index.take_work())?;
        let edges: Vec<_> = part.cells().map(|cell| [part.directions(cell).0, part.used(cell).0]).collect();
        let key = |turns: usize| FxBuildHasher.hash_one((&edges, &detours, turns));
        if self.settled.contains(&key(before)) {
            return Ok(0);
        }

        let cells = members.iter().map(|&cell| local(&part, cell)).collect();
        let Some(chosen) = self.straightest(&Atoms::of_band(part.clone(), cells, &detours), run)? else {
            self.settled.insert(key(before));
            return Ok(0);
        };
        let changes = |&(cell, here, way): &(Cell, Cell, Direction)| {
            (chosen.contains(&Edge::new(part.square(here), way)) != cover.used(cell).has(way)).then_some((cell, way))
        };
        let toggled: Vec<_> = inner.iter().filter_map(changes).collect();
        toggled.iter().for_each(|&(cell, way)| cover.toggle(cell, way));
        index.update(cover, &toggled);
        debug_assert!(index.count() == 1 && turns(cover) <= before);
        self.settled.insert(key(turns(cover)));
        Ok(before - turns(cover))
    }

    /// The edges of a filling with the fewest turns, or `None` if the dynamic program is too expensive. Ties are broken
    /// at random, because a change that removes no turns can still help an overlapping band to improve later.
    fn straightest(&mut self, atoms: &Atoms, run: &mut Run) -> Result<Option<FxHashSet<Edge>>, Stop> {
        let order = Decomposition::in_order(atoms);
        let edges = run.aside(Config::STEPS_PER_BAND, |run| {
            let filling = Filling::new(atoms, &order, Keep::All).after(std::mem::take(&mut self.memo));
            TableError::if_in_reach(Tables::fill(filling, run.memory, &mut run.meter).and_then(|mut tables| {
                self.memo = std::mem::take(&mut tables.memo);
                tables::straightest(&tables, &mut run.meter, |ties| self.random.below(ties))
            }))
        })?;
        Ok(edges.flatten().map(FxHashSet::from_iter))
    }
}
