//! Listing distinct routes in memory that does not grow with their number.
//!
//! Blocking each route found would keep them all. Instead the search splits: given a route and
//! a second one, it fixes an edge in which they differ, lists everything on the second one's side,
//! then comes back for the first one's. Only the path to the current split is kept.
//!
//! Showing that a side has no further route is the dear part, so it is kept small. The routes
//! that differ from the first only within a small patch are listed first, then those that need a
//! patch of twice the size, and so on up to the whole board.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::backtrack;
use super::learning::Search;
use super::oracle::Oracle;
use super::patch::Patch;
use crate::board::{Board, Direction, Edge, Route};
use crate::graph::{Cell, Cover, Swap};
use crate::run::{Config, Meter, Run, Stop};

/// Calls `visit` with every undirected route other than `first`, until it breaks off.
pub fn others(
    board: &Board,
    first: &Route,
    run: &mut Run,
    mut visit: impl FnMut(Route) -> ControlFlow<()>,
) -> Result<(), Stop> {
    if first.moves().is_empty() {
        return Ok(());
    }
    let cover = Cover::with_edges(board, first.edges());
    let mut listing = Listing {
        board,
        cover,
        patch: None,
        done: FxHashSet::default(),
        fixed: Vec::new(),
        is_fixed: FxHashSet::default(),
        next_place: 0,
        oracle: None,
    };
    // A pair of swaps shows a place with room for change.
    let swapped = listing.by_swaps(&mut run.meter)?.into_iter().flatten().flat_map(Edge::ends);
    let loose = swapped.map(|square| listing.cover.cell(square)).find(|&cell| !listing.cover.is_end(cell));
    if loose.is_none() && listing.is_plainly_unique(&mut run.meter)? {
        return Ok(());
    }
    let sizes = std::iter::successors(Some(Config::FIRST_LISTING_PATCH), |size| Some(2 * size));
    for size in sizes.take_while(|&size| size <= Config::LARGEST_LISTING_PATCH.min(2 * board.open_count())) {
        let Some(centre) = loose else { break };
        let patch = Patch::around(&listing.cover, centre, size);
        let (edges, detours) =
            (patch.edges.iter().map(|&(edge, _)| edge).collect(), patch.detours_of_route(&listing.cover));
        run.meter.spend(board.open_count())?;
        listing.patch = Some((patch, detours));
        if listing.list(run, &mut visit)?.is_break() {
            return Ok(());
        }
        listing.done = edges;
    }
    if listing.patch.take().is_none_or(|(patch, _)| patch.members.len() < board.open_count()) {
        _ = listing.list(run, &mut visit)?;
    }
    Ok(())
}

struct Listing<'a> {
    board: &'a Board,
    /// A route that has been listed.
    cover: Cover,
    /// Where changes may be, with the detours outside; anywhere if there is none.
    patch: Option<(Patch, Vec<[Cell; 2]>)>,
    /// The edges of the patch before. A route that differs from the first only there is not new.
    done: FxHashSet<Edge>,
    /// The edges that must stay as `cover` has them.
    fixed: Vec<Edge>,
    is_fixed: FxHashSet<Edge>,
    /// The index of the edge at which the next swap is tried.
    next_place: usize,
    oracle: Option<Oracle<'a>>,
}

impl Listing<'_> {
    /// Lists what the patch adds. The cover is then the first route again.
    fn list(
        &mut self,
        run: &mut Run,
        visit: &mut impl FnMut(Route) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        // For each open split, how many edges were fixed before it, and how its two routes differ.
        let mut splits: Vec<(usize, Vec<Edge>)> = Vec::new();
        loop {
            if let Some(difference) = self.another(splits.is_empty(), run)? {
                splits.push((self.fixed.len(), difference.clone()));
                self.switch(&difference);
                run.meter.spend(self.board.open_count())?;
                if visit(self.cover.route(self.board)?).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if let Some((fixed_before, difference)) = splits.pop() {
                self.unfix(fixed_before);
                self.switch(&difference);
            } else {
                self.unfix(0);
                return Ok(ControlFlow::Continue(()));
            }
        }
    }

    fn unfix(&mut self, keep: usize) {
        self.fixed.drain(keep..).for_each(|edge| _ = self.is_fixed.remove(&edge));
    }

    /// Moves to the other route of a split, and keeps to its side.
    fn switch(&mut self, difference: &[Edge]) {
        difference.iter().for_each(|edge| self.cover.toggle(self.cover.cell(edge.first), edge.direction));
        if self.board.goal().is_tour() {
            let changed: Vec<Cell> =
                difference.iter().flat_map(|edge| edge.ends()).map(|end| self.cover.cell(end)).collect();
            self.cover.find_ends(changed);
        }
        self.fixed.push(difference[0]);
        self.is_fixed.insert(difference[0]);
    }

    /// The edges in which some other route differs, none of them fixed. If the cover `is_first`,
    /// they begin with one that the patch before did not have, which makes its whole side new.
    fn another(&mut self, is_first: bool, run: &mut Run) -> Result<Option<Vec<Edge>>, Stop> {
        let swapped = if self.patch.is_none() { self.by_swaps(&mut run.meter)? } else { None };
        let is_new = |edge: Edge| !is_first || !self.done.contains(&edge);
        let new_first = |mut difference: Vec<Edge>| {
            let place = difference.iter().position(|&edge| is_new(edge))?;
            difference.swap(0, place);
            Some(difference)
        };
        if let Some(difference) = swapped.and_then(new_first) {
            return Ok(Some(difference));
        }
        let mut fixed = self.fixed.clone();
        if let Some((patch, detours)) = &self.patch {
            let given =
                |edge| (self.is_fixed.contains(&edge) || self.board.has_line(edge)).then(|| self.cover.has(edge));
            let mut search = patch.search(&self.cover, detours, true, given, &mut run.meter)?.ok_or(Stop::Fault)?;
            if !search.must_differ(patch.edges.iter().filter(|(edge, _)| is_new(*edge)).map(|&(_, index)| index)) {
                return Ok(None);
            }
            let until = run.meter.steps() + Config::LISTING_STEPS_PER_SQUARE * patch.members.len() as u64;
            match search.solve(until, &mut run.meter)? {
                Search::Found(answer) => return Ok(new_first(patch.changes(&self.cover, answer))),
                Search::Exhausted => return Ok(None),
                Search::OverBudget => {}
            }
            let outside = self.board.open_squares().filter(|&square| !patch.members.contains(&self.cover.cell(square)));
            fixed.extend(outside.flat_map(|square| self.board.ways(square).map(move |way| Edge::new(square, way))));
        }
        let oracle = match &mut self.oracle {
            Some(oracle) if oracle.questions < Config::QUESTIONS_PER_SOLVER => oracle,
            stale => stale.insert(Oracle::new(self.board, &self.cover, run)?),
        };
        // Every route has as many edges, so any other lacks one of these.
        let is_wanted = |edge| if is_first && !self.done.is_empty() { is_new(edge) } else { self.cover.has(edge) };
        Ok(oracle.another(self.board, &self.cover, &fixed, &is_wanted, run)?.and_then(new_first))
    }

    /// On a tight board, propagation sees a loop close at once where the SAT loop needs a round for
    /// it. So a brief search comes first, for a small part of what those rounds would cost.
    fn is_plainly_unique(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut brief = Meter::new(meter.watch().clone(), Config::BRIEF_SEARCH_PER_SQUARE * self.board.area() as u64);
        let found = backtrack::routes(self.board, 2, Config::default(), &mut brief);
        meter.spend(brief.steps() as usize)?;
        Ok(found.is_ok_and(|routes| routes.len() == 1))
    }

    /// One swap splits the route in two, and another elsewhere may join the halves again. A try
    /// costs the shorter half, and the tries go on from where the last ones ended. In a tour, one
    /// swap may instead turn a stretch round, which is enough.
    fn by_swaps(&mut self, meter: &mut Meter) -> Result<Option<Vec<Edge>>, Stop> {
        let until = meter.steps() + Config::SWAP_STEPS_PER_SQUARE * self.cover.len() as u64;
        let mut on_half = FixedBitSet::with_capacity(self.cover.len());
        for place in (self.next_place..2 * self.cover.len()).chain(0..self.next_place) {
            let (cell, along) = Cover::edge_at(place);
            let Some(split) = self.free_swap(cell, along, Cover::edge_at(place ^ 1).1) else { continue };
            self.next_place = place + 1;
            self.cover.swap(split);
            let starts = [cell, self.cover.step(cell, along)];
            let shorter = self.cover.around(starts[0]).zip(self.cover.around(starts[1])).count();
            if shorter == self.board.open_count() {
                self.cover.swap(split);
                return meter.spend(2 * shorter).map(|()| Some(self.edges(split).into()));
            }
            let start = starts[usize::from(self.cover.around(starts[0]).nth(shorter).is_some())];
            let half: Vec<(Cell, Direction)> = self.cover.around(start).collect();
            half.iter().for_each(|(cell, _)| on_half.insert(cell.index()));
            let undo = self.edges(split);
            let join = half.iter().find_map(|&(cell, along)| {
                let outward =
                    self.cover.unused(cell).filter(|&way| !on_half.contains(self.cover.step(cell, way).index()));
                let mut swaps = outward.filter_map(|across| self.free_swap(cell, along, across));
                swaps.find(|&swap| self.edges(swap).iter().any(|edge| !undo.contains(edge)))
            });
            half.iter().for_each(|(cell, _)| on_half.remove(cell.index()));
            self.cover.swap(split);
            meter.spend(4 * half.len())?;
            if let Some(join) = join.map(|join| self.edges(join)) {
                let toggled_once = |edge: &Edge| undo.contains(edge) != join.contains(edge);
                return Ok(Some(undo.into_iter().chain(join).filter(toggled_once).collect()));
            } else if meter.steps() > until {
                break;
            }
        }
        Ok(None)
    }

    fn edges(&self, swap: Swap) -> [Edge; 4] {
        swap.map(|(cell, direction)| Edge::new(self.cover.square(cell), direction))
    }

    fn free_swap(&self, cell: Cell, along: Direction, across: Direction) -> Option<Swap> {
        let is_free = |&swap: &Swap| !self.edges(swap).iter().any(|edge| self.is_fixed.contains(edge));
        self.cover.swap_at(cell, along, across).filter(is_free)
    }
}
