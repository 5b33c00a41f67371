//! Reachability in directed graphs: breadth-first search and strongly connected components.

use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Cell, Cover, Directions};

/// Returns the nodes that are reachable from `first`, both as a list in breadth-first order and as a set. `arcs(node)`
/// gives the successors of a node. The search stops early once it has reached at least `enough` nodes.
pub fn nearest<T: Copy + Eq + Hash, I: Iterator<Item = T>>(
    first: T,
    enough: usize,
    arcs: impl Fn(T) -> I,
) -> (Vec<T>, FxHashSet<T>) {
    // Most searches are small, and would spend much of their time in growing the set.
    let mut seen = FxHashSet::with_capacity_and_hasher(enough.min(100), FxBuildHasher);
    seen.insert(first);
    let (mut nodes, mut done) = (vec![first], 0);
    while let Some(&node) = nodes.get(done).filter(|_| nodes.len() < enough) {
        nodes.extend(arcs(node).filter(|&next| seen.insert(next)));
        done += 1;
    }
    (nodes, seen)
}

/// Labels each of the `count` nodes of a graph with its strongly connected component, by Kosaraju's algorithm. The
/// components are numbered in topological order. `arcs(node, false)` gives the successors of a node, and
/// `arcs(node, true)` gives its predecessors.
pub fn strong_components<I: Iterator<Item = usize>>(count: usize, arcs: impl Fn(usize, bool) -> I) -> Vec<usize> {
    let (mut seen, mut finished, mut path) = (vec![false; count], Vec::with_capacity(count), Vec::new());
    let mut enter = |node: usize| (!std::mem::replace(&mut seen[node], true)).then(|| (node, arcs(node, false)));
    for root in 0..count {
        path.extend(enter(root));
        while let Some((_, untried)) = path.last_mut() {
            match untried.next() {
                Some(next) => path.extend(enter(next)),
                None => finished.extend(path.pop().map(|(node, _)| node)),
            }
        }
    }
    let (mut component, mut waiting) = (vec![usize::MAX; count], Vec::new());
    let mut found = 0;
    for &root in finished.iter().rev() {
        let number = found;
        found += usize::from(component[root] == usize::MAX);
        waiting.push(root);
        while let Some(node) = waiting.pop() {
            if component[node] == usize::MAX {
                component[node] = number;
                waiting.extend(arcs(node, true));
            }
        }
    }
    component
}

/// Labels each square with its strongly connected component in the residual graph of `cover`, a cycle cover (2-factor).
///
/// `directions(square)` selects which edges of a square to include. Each included edge becomes one arc of the residual
/// graph. The squares are coloured like a chessboard. If the edge is in the cover, its arc goes from black to white. If
/// not, its arc goes from white to black.
///
/// So the edges of a directed cycle are alternately in and out of the cover. Toggling all of them gives another cover.
/// An edge lies on such a cycle if and only if its two squares are in the same component.
pub fn alternating_components(cover: &Cover, directions: impl Fn(Cell) -> Directions) -> Vec<usize> {
    strong_components(cover.len(), |node, backward| {
        let cell = Cell(node as u32);
        let arcs = if cell.colour_index() == usize::from(backward) { cover.unused(cell) } else { cover.used(cell) };
        Directions(arcs.0 & directions(cell).0).map(move |direction| cover.step(cell, direction).index())
    })
}
