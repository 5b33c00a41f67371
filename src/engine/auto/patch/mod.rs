//! Merges loops of a cycle cover (2-factor) by local search. A *patch* is a set of squares that lie close together. The
//! search chooses new edges within the patch, while the rest of the cover stays fixed. If the search fails, that proves
//! nothing about the board, since a route might differ from the cover outside the patch.
//!
//! A *detour* is a path of the cover that leaves the patch and later returns to it. The search is told the two ends of
//! each detour. With that information it can tell which choices of edges would close a loop.
//!
//! A tour is treated as a loop through a dummy vertex, the *hub*, which is joined to both ends of the tour. A patch
//! never contains an end of the tour, so the hub always lies outside the patch.

mod cdcl;

pub use cdcl::{Cdcl, Solved};
use rustc_hash::FxHashSet;

use crate::board::{Direction, Edge, Rectangle, Square};
use crate::graph::{Cell, Cover, LoopId, LoopIndex, Propagator, Rules, nearest};
use crate::merge::IndexedCover;
use crate::run::{Config, Meter, Stop};

/// Tries to merge the loop through `cell` with other loops, by searching a patch centred on a square of that loop. The
/// search may do about `effort` units of work. Returns whether the number of loops fell.
///
/// Suppose that the patch meets the loop through `cell` and k ≥ 1 other loops. We *hide* one detour of each of those k
/// loops: the search is not told that the two ends of the detour are connected. The search must then choose edges that,
/// as far as it can see, close no loop. So every loop that the new edges really close contains a hidden detour. There
/// are only k hidden detours, so the k + 1 loops become at most k loops.
pub fn mend(cover: &mut IndexedCover, cell: Cell, effort: u64, meter: &mut Meter) -> Result<bool, Stop> {
    let mut exits = cover.exits(cell, meter)?;
    let exit = cover.random.take(&mut exits);
    let onward = exit.into_iter().flat_map(|(from, _)| cover.flow.cover.around(from));
    let Some(centre) = onward.map(|(cell, _)| cell).find(|&cell| !cover.cover().is_end(cell)) else { return Ok(false) };
    let patch = Patch::around(cover.cover(), centre, Config::patch_size(effort));
    let (loops, until) = (cover.index.count(), meter.steps().saturating_add(effort));
    let (own, mut detours, mut last_hidden) = (cover.index.id(cell), Vec::new(), None);
    for (id, ends) in patch.detours(&cover.flow.cover, &mut cover.index) {
        if id == own || last_hidden.replace(id) == Some(id) {
            detours.push(ends);
        }
    }
    meter.spend(cover.index.take_work())?;
    let forced = |edge| cover.flow.known(edge).filter(|&used| used);
    let Some(mut search) = patch.search(cover.cover(), &detours, last_hidden.is_none(), forced, meter)? else {
        return Ok(false);
    };
    let Solved::Found(answer) = search.solve(until, meter)? else { return Ok(false) };
    for edge in patch.changes(cover.cover(), answer) {
        cover.flow.toggle(cover.cover().cell(edge.first), edge.direction);
    }
    cover.settle(meter)?;
    // For a circuit, the patch always meets a second loop, so the number of loops falls. For a tour, the patch might
    // meet only one loop, because a patch cannot grow past an end of the tour.
    debug_assert!(cover.index.count() < loops + usize::from(cover.cover().hub().is_some()));
    Ok(cover.index.count() < loops)
}

/// The squares of a patch, and a small board on which the search works.
pub struct Patch {
    pub members: FxHashSet<Cell>,
    /// The edges within the patch, each with its edge index in `part`. The edges farthest from the centre come first.
    pub edges: Vec<(Edge, usize)>,
    /// The used edges that leave the patch.
    crossings: Vec<(Cell, Direction)>,
    /// A small board that has only the edges in `edges` and `crossings`. In this copy, none of them is used.
    part: Cover,
    /// The position of the top left corner of `part` on the whole board.
    corner: Square,
}

impl Patch {
    /// The patch of about `size` squares nearest to `centre`, which must not be an end of a tour. Distance is measured
    /// along edges, so the patch grows round blocked squares and walls.
    pub fn around(cover: &Cover, centre: Cell, size: usize) -> Self {
        let beyond =
            |cell| cover.directions(cell).map(move |way| cover.step(cell, way)).filter(|&next| !cover.is_end(next));
        let (cells, members) = nearest(centre, size, beyond);
        let squares: Vec<Square> = cells.iter().map(|&cell| cover.square(cell)).collect();
        let with_neighbours =
            |at: &Square| Rectangle { x: at.x.saturating_sub(1), y: at.y.saturating_sub(1), width: 3, height: 3 };
        let frame = squares.iter().map(with_neighbours).fold(with_neighbours(&squares[0]), Rectangle::hull);
        let (part, corner) = (Cover::bare(frame.height, frame.width), Square::new(frame.x, frame.y));
        let mut patch = Self { members, edges: Vec::new(), crossings: Vec::new(), part, corner };
        for (&cell, &square) in cells.iter().zip(&squares).rev() {
            let here = patch.local(square);
            for way in cover.directions(cell) {
                if patch.members.contains(&cover.step(cell, way)) {
                    if way <= Direction::South {
                        patch.part.toggle_existence(here, way);
                        patch.edges.push((Edge::new(square, way), patch.part.edge_index(here, way)));
                    }
                } else if cover.used(cell).has(way) {
                    patch.part.toggle_existence(here, way);
                    patch.crossings.push((cell, way));
                }
            }
        }
        patch
    }

    fn local(&self, square: Square) -> Cell {
        self.part.cell(Square::new(square.x - self.corner.x, square.y - self.corner.y))
    }

    /// Lists the detours that have at least two cells outside the patch. Each item is `(loop, [first, last])`, where
    /// `first` and `last` are the detour's first and last cell outside the patch. Detours of the same loop are listed
    /// together.
    pub fn detours(&self, cover: &Cover, index: &mut LoopIndex) -> impl Iterator<Item = (LoopId, [Cell; 2])> {
        let pairs = index.detours(cover, &self.crossings).into_iter();
        pairs.map(|(id, ports)| (id, ports.map(|(cell, way)| cover.step(cell, way)))).filter(|(_, [a, b])| a != b)
    }

    /// Like [`Self::detours`], but `cover` must be a single loop. This method walks round that loop, so it needs no
    /// [`LoopIndex`].
    pub fn detours_of_route(&self, cover: &Cover) -> Vec<[Cell; 2]> {
        let Some(&(start, _)) = self.crossings.first() else { return Vec::new() };
        let mut last = (start, true);
        let cells = cover.around(start).skip(1).map(|(cell, _)| (cell, self.members.contains(&cell))).chain([last]);
        let steps = cells.map(|next| [std::mem::replace(&mut last, next), next]);
        let outer_ends = steps.filter(|[a, b]| a.1 != b.1).map(|[a, b]| if a.1 { b.0 } else { a.0 });
        outer_ends.collect::<Vec<_>>().as_chunks().0.iter().copied().filter(|[first, last]| first != last).collect()
    }

    /// Sets up the search for new edges within the patch. `given` can fix an edge as used (`Some(true)`) or as unused
    /// (`Some(false)`). Returns `None` if the fixed edges already conflict.
    ///
    /// If `closes` is true, the new edges and the `detours` together must form a single loop. If `closes` is false,
    /// they must form no loop at all.
    pub fn search(
        &self,
        cover: &Cover,
        detours: &[[Cell; 2]],
        closes: bool,
        given: impl Fn(Edge) -> Option<bool>,
        meter: &mut Meter,
    ) -> Result<Option<Cdcl>, Stop> {
        meter.spend(Config::STEPS_PER_PATCH_SQUARE * self.members.len() + self.part.len())?;
        let edges_needed = if closes { self.members.len() + self.crossings.len() / 2 } else { usize::MAX };
        let mut propagator = Propagator::over(self.part.clone(), edges_needed, Rules::TRACEABLE);
        for ends in detours {
            let [first, last] = ends.map(|end| self.local(cover.square(end)));
            propagator.add_detour(first, last);
        }
        let crossings = self.crossings.iter().map(|&(cell, way)| ((self.local(cover.square(cell)), way), true));
        let given = self.edges.iter().filter_map(|&(edge, index)| Some((Cover::edge_at(index), given(edge)?)));
        let is_consistent =
            crossings.chain(given).all(|((cell, way), used)| propagator.require(cell, way, used).is_ok());
        let guesses: Vec<(usize, bool)> = self.edges.iter().map(|&(edge, index)| (index, cover.has(edge))).collect();
        Ok(is_consistent.then(|| Cdcl::new(propagator, &guesses)))
    }

    /// The edges of the patch on which `cover` and the search's `answer` differ.
    pub fn changes(&self, cover: &Cover, answer: &Cover) -> Vec<Edge> {
        let differs = |&&(edge, index): &&(Edge, usize)| {
            let (cell, direction) = Cover::edge_at(index);
            answer.used(cell).has(direction) != cover.has(edge)
        };
        self.edges.iter().filter(differs).map(|&(edge, _)| edge).collect()
    }
}
