//! Connected components, cut vertices and bridges of the graph of open squares. Each of these can *refute* a board,
//! that is, show that the board has no route. A single depth-first search finds all three, and the biconnected
//! components too. It uses the low points of Hopcroft and Tarjan (1973).

use std::ops::Range;

use super::{Cell, Cover, Directions};
use crate::argument::{Argument, Reason};
use crate::board::{Board, Direction, Edge, Region, Square};
use crate::run::{Meter, Stop};

/// A square on the stack of the depth-first search.
struct Visit {
    cell: Cell,
    came_by: Direction,
    untried: Directions,
    /// The low point: the lowest preorder number that an edge from this square's subtree reaches.
    low: u32,
}

/// A subtree of the depth-first search that is attached to the rest of the board only through its parent, `square`. The
/// tree edge from `square` into the subtree runs in `direction`. If `is_bridge` is true, that is the only edge between
/// `square` and the subtree.
struct Separator {
    square: Square,
    direction: Direction,
    is_bridge: bool,
    /// The preorder numbers of the subtree's squares.
    below: Range<u32>,
}

impl Separator {
    fn beyond(&self, board: &Board) -> Region {
        Region::reachable(board, self.square.step(self.direction), |from, way| from.step(way) != self.square)
    }

    /// The number of squares outside the subtree. `square` itself is counted only if `is_bridge` is true.
    fn near_side(&self, board: &Board) -> usize {
        board.open_count() - self.below.len() - usize::from(!self.is_bridge)
    }
}

struct LowLink<'a> {
    board: &'a Board,
    cover: Cover,
    /// The preorder number of each cell. Numbers start at 1, and 0 means that the search has not reached the cell.
    order: Vec<u32>,
}

/// Tries to refute the board by showing that it is disconnected, or that it has a bridge or a cut vertex. If there are
/// several such refutations, returns the one that cuts off the fewest squares.
///
/// The caller must pass a board without dead ends. That is, every open square must have at least two neighbours. One
/// neighbour is enough for a square that can be an end of the tour.
pub fn smallest_cut(board: &Board, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
    let mut search = LowLink { board, cover: Cover::empty(board), order: Vec::new() };
    let smaller_side = |separator: &Separator| separator.below.len().min(separator.near_side(board));
    // A bridge is easier to explain than the cut vertices at its two ends, so the ranking prefers the bridge.
    let rank =
        |separator: &Separator| (smaller_side(separator) - usize::from(separator.is_bridge), !separator.is_bridge);
    let (mut best, mut cut_square): (Option<Separator>, _) = (None, None);
    let parts = search.run(None, meter, |separator| {
        if separator.near_side(board) > 0 {
            cut_square = cut_square.or((separator.below.len() + 1 < board.open_count()).then_some(separator.square));
            best = best.take().into_iter().chain([separator]).min_by_key(rank);
        }
    })?;
    if let Some(&(_, seed)) = parts.iter().min().filter(|_| parts.len() > 1) {
        let part = Region::reachable(board, seed, |_, _| true);
        return Ok(Some(Argument::SeparateParts { part, parts: Some(parts.len()) }.into()));
    } else if board.goal().is_tour() {
        return cut_square.map_or(Ok(None), |square| search.count_leaf_blocks(square, meter));
    }
    Ok(best.map(|separator @ Separator { square, direction, .. }| {
        let beyond = separator.beyond(board);
        if separator.is_bridge {
            return Argument::CutEdge { edge: Edge::new(square, direction), side: beyond.smaller_side(board) }.into();
        }
        let with_square = Region::union([&beyond, &Region::from_sorted([square])]);
        let side = if 2 * beyond.len() < board.open_count() { beyond } else { with_square.complement(board) };
        Argument::CutSquare { square, side }.into()
    }))
}

/// The biconnected components that contain a cycle, the largest first. Every cycle of the board lies within one
/// biconnected component.
pub fn biconnected_components(board: &Board, meter: &mut Meter) -> Result<Vec<Region>, Stop> {
    let (mut search, mut separators) = (LowLink { board, cover: Cover::empty(board), order: Vec::new() }, Vec::new());
    search.run(None, meter, |separator| separators.push(separator))?;
    let mut by_number = vec![Cell(0); board.open_count() + 1];
    search.cover.cells().for_each(|cell| by_number[search.order[cell.index()] as usize] = cell);
    // Each separator gives one component. Take the separator's subtree, remove the subtrees of all deeper separators,
    // and add the separator's own square.
    let (mut components, mut untaken, mut seen) = (Vec::new(), Vec::new(), 0);
    for Separator { square, below, .. } in separators {
        untaken.extend(std::mem::replace(&mut seen, below.end)..below.end);
        let own = untaken.drain(untaken.partition_point(|&number| number < below.start)..);
        if let count @ 4.. = own.len() + 1 {
            let squares = own.map(|number| search.cover.square(by_number[number as usize]));
            components.push(Region::of_board(board, squares.chain([square]), count));
        }
    }
    components.sort_by_cached_key(|component| std::cmp::Reverse(component.len()));
    Ok(components)
}

impl LowLink<'_> {
    /// Tries to refute a tour by counting the leaf blocks of the block-cut tree. (Here a block is a biconnected
    /// component, not a blocked square.) A leaf block has just one cut vertex, so a tour must start or finish on one of
    /// the block's other squares. An end of the tour is *fixed* if its square is given, and *free* otherwise. Each leaf
    /// block without a fixed end needs a free end. If there are more such blocks than free ends, there is no tour.
    ///
    /// The depth-first search normally enters a leaf block through the block's cut vertex. The block then shows up as a
    /// [`Separator`] whose subtree contains no further separator. But if the search starts on another square of the
    /// block, it misses that block. So the starting square is chosen as follows:
    /// - If the tour has a fixed end, start there. The search might miss the leaf block that contains this end. That is
    ///   harmless, because the block needs no free end.
    /// - If no end is fixed, start at `cut_square`, which must be a cut vertex. The search then misses no leaf block.
    fn count_leaf_blocks(&mut self, cut_square: Square, meter: &mut Meter) -> Result<Option<Reason>, Stop> {
        let (board, ends, mut leaves, mut latest) = (self.board, self.board.ends(), Vec::new(), 0);
        self.run(ends.fixed[0].or(ends.fixed[1]).or(Some(cut_square)), meter, |separator| {
            if separator.near_side(board) > 0
                && std::mem::replace(&mut latest, separator.below.start) < separator.below.start
            {
                leaves.push(separator);
            }
        })?;
        let number = |end: &Square| self.order[self.cover.cell(*end).index()];
        leaves.retain(|leaf| !ends.fixed.iter().flatten().any(|end| leaf.below.contains(&number(end))));
        leaves.sort_by_key(|leaf| leaf.below.len());
        let parts = |leaves: &[Separator]| leaves.iter().map(|leaf| (leaf.square, leaf.beyond(self.board))).collect();
        Ok(leaves.get(..=ends.free.total()).map(|leaves| Argument::Pendants(parts(leaves)).into()))
    }

    /// Runs the search, and calls `found` on each separator in postorder. For each connected component, returns its
    /// size and one of its squares.
    fn run(
        &mut self,
        first: Option<Square>,
        meter: &mut Meter,
        mut found: impl FnMut(Separator),
    ) -> Result<Vec<(u32, Square)>, Stop> {
        let Self { cover, order, .. } = self;
        *order = vec![0; cover.len()];
        let (mut visited, mut parts) = (0, Vec::new());
        for root in first.map(|first| cover.cell(first)).into_iter().chain(cover.cells()) {
            if cover.directions(root).0 == 0 || order[root.index()] != 0 {
                continue;
            }
            let before = visited;
            visited += 1;
            order[root.index()] = visited;
            let mut path =
                vec![Visit { cell: root, came_by: Direction::East, untried: cover.directions(root), low: visited }];
            while let Some(mut top) = path.pop() {
                meter.spend(1)?;
                if let Some(direction) = top.untried.next() {
                    let next = cover.step(top.cell, direction);
                    let seen = order[next.index()];
                    top.low = if seen == 0 { top.low } else { top.low.min(seen) };
                    path.push(top);
                    if seen == 0 {
                        visited += 1;
                        order[next.index()] = visited;
                        let untried = cover.directions(next).without(Directions::only(direction.opposite()));
                        path.push(Visit { cell: next, came_by: direction, untried, low: visited });
                    }
                } else if let Some(parent) = path.last_mut() {
                    parent.low = parent.low.min(top.low);
                    let (above, below) = (order[parent.cell.index()], order[top.cell.index()]..visited + 1);
                    if top.low >= above {
                        let (square, is_bridge) = (cover.square(parent.cell), top.low > above);
                        found(Separator { square, direction: top.came_by, is_bridge, below });
                    }
                }
            }
            parts.push((visited - before, cover.square(root)));
        }
        Ok(parts)
    }
}
