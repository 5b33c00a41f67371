//! Lists distinct routes, in memory that does not grow with their number.
//!
//! Adding a blocking clause for each route found would store every route. Instead the search *splits*. Suppose that the
//! current route is A, and that the search finds a new route B. It picks an edge that is in just one of A and B. The
//! first branch lists all the routes that agree with B on that edge. The second branch then lists all the routes that
//! agree with A on that edge. Only the splits from the root of the search tree to the current branch are stored.
//!
//! The expensive part is showing that a branch has no further route. To keep that problem small, the search is confined
//! to a set of squares, the *patch*. The caller supplies an initial route, and the search changes that route only
//! inside the patch. The first patch is small. Whenever all of a patch's routes have been listed, the patch doubles in
//! size. Finally the whole board is searched.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::oracle::Oracle;
use crate::board::{Board, Direction, Edge, Route};
use crate::engine::auto::{Patch, Solved};
use crate::engine::{backtrack, decide};
use crate::graph::{Cell, Cover, Swap};
use crate::run::{Config, Meter, Run, Stop};

/// Calls `visit` with every route except the initial route `first`, until `visit` returns `Break`.
///
/// A route and its reverse normally count as one route. The exception is a tour on a board that has a list of possible
/// starts or a list of possible ends. There the direction matters. For example, if both lists are {P, Q}, each path
/// between P and Q is reported twice: once as a tour from P, and once as a tour from Q.
pub fn others(
    board: &Board,
    first: &Route,
    run: &mut Run,
    mut visit: impl FnMut(Route) -> ControlFlow<()>,
) -> Result<(), Stop> {
    if !board.ends().has_cases() {
        return others_undirected(board, first, run, visit);
    }
    let (own, mut is_broken_off) = (board.case_of(first), false);
    for case in [own.clone()].into_iter().chain(board.cases().filter(|case| *case != own)) {
        let Some(found) = (if case == own { Some(first.clone()) } else { decide(&case, run)?.found() }) else {
            continue;
        };
        let mut visit = |route| {
            is_broken_off = visit(route).is_break();
            if is_broken_off { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if case == own || visit(found.clone()).is_continue() {
            others_undirected(&case, &found, run, visit)?;
        }
        if is_broken_off {
            break;
        }
    }
    Ok(())
}

fn others_undirected(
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
        next_swap: 0,
        oracle: None,
    };
    // Try to reach another route by one or two 2-opt swaps. If that succeeds, more routes can probably be found by
    // changes near those swaps, so the patches are centred there.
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
    /// The edges of the current route, which has already been listed.
    cover: Cover,
    /// The current patch, or `None` if the whole board is being searched. The part of the route that lies outside the
    /// patch consists of separate paths. The vector holds the two end squares of each such path.
    patch: Option<(Patch, Vec<[Cell; 2]>)>,
    /// The edges of the previous patch. If a route differs from the initial route only in these edges, it has already
    /// been listed.
    done: FxHashSet<Edge>,
    /// The edges that the splits have *fixed*. Every route in the current branch agrees with `cover` on these edges.
    fixed: Vec<Edge>,
    is_fixed: FxHashSet<Edge>,
    /// The index of the edge at which `by_swaps` resumes its scan.
    next_swap: usize,
    oracle: Option<Oracle<'a>>,
}

impl Listing<'_> {
    /// Lists the routes that the current patch allows and the previous patch did not. Unless `visit` returns `Break`,
    /// `cover` holds the initial route again afterwards.
    fn list(
        &mut self,
        run: &mut Run,
        visit: &mut impl FnMut(Route) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        // The stack of splits. Each item holds the length of `self.fixed` before the split, and the edges in which the
        // split's two routes differ.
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

    /// Changes `cover` from one route of a split to the other, by toggling the edges in `difference`. Then fixes the
    /// edge `difference[0]`, so that the search stays in the new branch.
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

    /// Finds another route that agrees with `cover` on the fixed edges, and returns the edges in which the two routes
    /// differ. The caller will split on the first edge in this list.
    ///
    /// `is_initial` says whether `cover` is the initial route. In that case, the function must avoid the routes that
    /// were listed for the previous patch. Those routes differ from the initial route only inside the previous patch.
    /// So the function looks for a route that differs in some edge e outside that patch, and puts e first in the list.
    /// The caller then fixes e. All the routes in the resulting branch differ from the initial route in e, so none of
    /// them has been listed before.
    fn another(&mut self, is_initial: bool, run: &mut Run) -> Result<Option<Vec<Edge>>, Stop> {
        let swapped = if self.patch.is_none() { self.by_swaps(&mut run.meter)? } else { None };
        let is_new = |edge: Edge| !is_initial || !self.done.contains(&edge);
        let new_first = |mut difference: Vec<Edge>| {
            let new = difference.iter().position(|&edge| is_new(edge))?;
            difference.swap(0, new);
            Some(difference)
        };
        if let Some(difference) = swapped.and_then(new_first) {
            return Ok(Some(difference));
        }

        // First try a clause-learning search on the patch alone. It nearly always finds a route or shows that there is
        // none.
        let mut fixed = self.fixed.clone();
        if let Some((patch, detours)) = &self.patch {
            let stays = |edge| self.is_fixed.contains(&edge) || self.board.has_line(edge);
            let given = |edge| stays(edge).then(|| self.cover.has(edge));
            let mut search = patch.search(&self.cover, detours, true, given, &mut run.meter)?.ok_or(Stop::Fault)?;
            let new_edges = patch.edges.iter().filter(|(edge, _)| is_new(*edge)).map(|&(_, index)| index);
            if !search.must_differ(new_edges) {
                return Ok(None);
            }
            let until = run.meter.steps() + Config::LISTING_STEPS_PER_SQUARE * patch.members.len() as u64;
            match search.solve(until, &mut run.meter)? {
                Solved::Found(answer) => return Ok(new_first(patch.changes(&self.cover, answer))),
                Solved::Exhausted => return Ok(None),
                Solved::OverBudget => {}
            }
            let outside = self.board.open_squares().filter(|&square| !patch.members.contains(&self.cover.cell(square)));
            fixed.extend(
                outside.flat_map(|square| self.board.directions(square).map(move |way| Edge::new(square, way))),
            );
        }

        // Either there is no patch, or the search on the patch ran out of budget. Ask the SAT solver. If there is a
        // patch, `fixed` now includes all the edges outside it.
        let oracle = match &mut self.oracle {
            Some(oracle) if oracle.calls < Config::CALLS_PER_SOLVER => oracle,
            stale => stale.insert(Oracle::new(self.board, &self.cover, run)?),
        };
        // The new route must differ from `cover` in at least one *wanted* edge. If `cover` is the initial route and
        // there was a previous patch, the wanted edges are the edges outside that patch. Otherwise the wanted edges are
        // the edges of `cover`. These suffice because all routes have the same number of edges, so any other route
        // omits an edge of `cover`.
        let is_wanted = |edge| if is_initial && !self.done.is_empty() { is_new(edge) } else { self.cover.has(edge) };
        Ok(oracle.another(self.board, &self.cover, &fixed, &is_wanted, run)?.and_then(new_first))
    }

    /// Whether a short run of the backtracker shows that the board has only one route. On a tightly constrained board,
    /// the backtracker is faster than the SAT loop, because it rejects a subtour by propagation and not by a whole
    /// round of solving. The backtracker's budget is a small fraction of what the SAT loop would cost.
    fn is_plainly_unique(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut brief = Meter::new(meter.watch().clone(), Config::BRIEF_SEARCH_PER_SQUARE * self.board.area() as u64);
        let found = backtrack::routes(self.board, 2, Config::default(), &mut brief);
        meter.spend(brief.steps() as usize)?;
        Ok(found.is_ok_and(|routes| routes.len() == 1))
    }

    /// Looks for another route that is one or two 2-opt swaps away, and returns the edges in which it differs from
    /// `cover`. Each call resumes the scan where the previous call stopped.
    fn by_swaps(&mut self, meter: &mut Meter) -> Result<Option<Vec<Edge>>, Stop> {
        let until = meter.steps() + Config::SWAP_STEPS_PER_SQUARE * self.cover.len() as u64;
        let mut marks = FixedBitSet::with_capacity(self.cover.len());
        for index in (self.next_swap..2 * self.cover.len()).chain(0..self.next_swap) {
            // A cell's east and south edges have indices that differ only in the lowest bit.
            let ((cell, along), (_, across)) = (Cover::edge_at(index), Cover::edge_at(index ^ 1));
            let Some(split) = self.free_swap(cell, along, across) else { continue };
            self.next_swap = index + 1;
            self.cover.swap(split);
            let difference = self.rejoin(split, [cell, self.cover.step(cell, along)], &mut marks, meter);
            self.cover.swap(split);
            if !matches!(difference, Ok(None)) || meter.steps() > until {
                return difference;
            }
        }
        Ok(None)
    }

    /// Looks for a second swap after the swap `split` has cut the route into two loops. `starts` holds one cell of each
    /// loop. The second swap must merge the loops without simply undoing `split`. Returns the edges in which the
    /// resulting route differs from the route before `split`.
    ///
    /// The work is proportional to the length of the shorter loop. `marks` is scratch space, which is left clear.
    fn rejoin(
        &self,
        split: Swap,
        starts: [Cell; 2],
        marks: &mut FixedBitSet,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Edge>>, Stop> {
        let (cover, split) = (&self.cover, self.edges(split));
        let shorter = cover.around(starts[0]).zip(cover.around(starts[1])).count();
        // In a tour, `split` may have reversed a subpath and made no loop. The result is then already another route.
        if shorter == self.board.open_count() {
            return meter.spend(2 * shorter).map(|()| Some(split.into()));
        }
        let first_is_longer = cover.around(starts[0]).nth(shorter).is_some();
        let half: Vec<(Cell, Direction)> = cover.around(starts[usize::from(first_is_longer)]).collect();
        half.iter().for_each(|(cell, _)| marks.insert(cell.index()));
        let joins = half.iter().flat_map(|&(cell, along)| {
            let marks = &*marks;
            let outward = cover.unused(cell).filter(move |&way| !marks.contains(cover.step(cell, way).index()));
            outward.filter_map(move |across| self.free_swap(cell, along, across))
        });
        let join = joins.map(|join| self.edges(join)).find(|join| join.iter().any(|edge| !split.contains(edge)));
        half.iter().for_each(|(cell, _)| marks.remove(cell.index()));
        meter.spend(4 * half.len())?;
        let toggled_once = |join: [Edge; 4]| {
            split.into_iter().chain(join).filter(move |edge| split.contains(edge) != join.contains(edge))
        };
        Ok(join.map(|join| toggled_once(join).collect()))
    }

    fn edges(&self, swap: Swap) -> [Edge; 4] {
        swap.map(|(cell, direction)| Edge::new(self.cover.square(cell), direction))
    }

    fn free_swap(&self, cell: Cell, along: Direction, across: Direction) -> Option<Swap> {
        let is_free = |&swap: &Swap| !self.edges(swap).iter().any(|edge| self.is_fixed.contains(edge));
        self.cover.swap_at(cell, along, across).filter(is_free)
    }
}
