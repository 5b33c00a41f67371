//! Splitting a board at its two-edge cuts.
//!
//! In a plane graph without bridges, two edges form a cut if and only if they lie between the same two faces. A
//! Hamiltonian cycle must use both edges of such a cut. So each side of the cut can be solved by itself, with the other
//! side replaced by a single path between the two edges.

use fixedbitset::FixedBitSet;

use super::{Cell, Cover, Faces, UnionFind};
use crate::board::Direction;

/// The 3-edge-connected components. Two cells (squares) are in the same component if no cut of two edges separates
/// them.
///
/// A breadth-first search starts from the first cell that has an edge. The components are listed in reverse order of
/// discovery. So if component B lies on every path from the start to component A, then A is listed before B. Cells that
/// the search does not reach are left out.
pub fn outermost_first(cover: &Cover) -> Vec<Vec<Cell>> {
    let mut together = components(cover);
    let (mut numbers, mut parts) = (vec![u32::MAX; cover.len()], Vec::<Vec<Cell>>::new());
    let mut is_reached = FixedBitSet::with_capacity(cover.len());
    let mut due: std::collections::VecDeque<Cell> =
        cover.cells().find(|&cell| cover.directions(cell).size() > 0).into_iter().collect();
    is_reached.extend(due.iter().map(|cell| cell.index()));
    while let Some(cell) = due.pop_front() {
        let number = &mut numbers[together.find(cell.0) as usize];
        if *number == u32::MAX {
            *number = parts.len() as u32;
            parts.push(Vec::new());
        }
        parts[*number as usize].push(cell);
        due.extend(
            cover.directions(cell).map(|way| cover.step(cell, way)).filter(|next| !is_reached.put(next.index())),
        );
    }
    parts.reverse();
    parts
}

/// Finds the 3-edge-connected components by walking round each face.
///
/// Suppose that a face shares several edges with one neighbouring face. Any two of these shared edges form a cut. Let
/// a → b and c → d be two shared edges, with no other shared edge between them on the walk. No cut of two edges
/// separates b from c, so b and c are united.
///
/// A final pass looks at the edges that are in no two-edge cut, and unites the two ends of each.
fn components(cover: &Cover) -> UnionFind {
    let (faces, mut together) = (Faces::new(cover), UnionFind::new(cover.len()));
    let (mut is_walked, mut is_cut) =
        (FixedBitSet::with_capacity(4 * cover.len()), FixedBitSet::with_capacity(2 * cover.len()));
    let mut rim: Vec<(u32, Cell, Direction)> = Vec::new();
    for first in cover.cells() {
        for (mut cell, mut way) in cover.directions(first).map(|way| (first, way)) {
            while !is_walked.put(4 * cell.index() + way as usize) {
                rim.push((faces.beside(cell, way)[1].0, cell, way));
                cell = cover.step(cell, way);
                way = (3..7)
                    .map(|turn| way.turned(turn))
                    .find(|&onward| cover.directions(cell).has(onward))
                    .unwrap_or(way);
            }
            rim.sort_by_key(|&(beyond, ..)| beyond);
            for cut in rim.chunk_by(|a, b| a.0 == b.0).filter(|cut| cut.len() > 1) {
                for (&(_, from, way), &(_, next, _)) in cut.iter().zip(cut.iter().cycle().skip(1)) {
                    is_cut.insert(cover.edge_index(from, way));
                    together.join(cover.step(from, way).0, next.0);
                }
            }
            rim.clear();
        }
    }
    for (cell, way) in is_cut.zeroes().map(Cover::edge_at).filter(|&(cell, way)| cover.directions(cell).has(way)) {
        together.join(cell.0, cover.step(cell, way).0);
    }
    together
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Edge, Region};
    use crate::testing::assorted;

    #[test]
    fn two_squares_share_a_part_exactly_if_no_two_edges_separate_them() {
        let mut parted = 0;
        for board in assorted(60, 6) {
            let (cover, Some(start)) = (Cover::empty(&board), board.first_open()) else { continue };
            let edges: Vec<Edge> =
                board.open_squares().flat_map(|at| board.directions(at).map(move |way| Edge::new(at, way))).collect();
            let without =
                |cut: [Edge; 2]| Region::reachable(&board, start, |at, way| !cut.contains(&Edge::new(at, way)));
            // Skip boards with a bridge. The solver refutes them before it needs the components.
            if edges.is_empty() || edges.iter().any(|&edge| without([edge; 2]).len() < board.open_count()) {
                continue;
            }
            let sides: Vec<Region> = edges
                .iter()
                .flat_map(|&a| edges.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
                .map(without)
                .collect();
            let parts = outermost_first(&cover);
            let place = |at| parts.iter().position(|part| part.contains(&cover.cell(at))).unwrap();
            for (a, b) in board.open_squares().flat_map(|a| board.open_squares().map(move |b| (a, b))) {
                assert_eq!(
                    place(a) == place(b),
                    sides.iter().all(|side| side.contains(a) == side.contains(b)),
                    "{board:?}"
                );
            }
            assert_eq!(place(start), parts.len() - 1);
            parted += usize::from(parts.len() > 5);
        }
        assert!(parted > 10);
    }
}
