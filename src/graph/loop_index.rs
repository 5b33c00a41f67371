//! An index that says which loop of a cycle cover (2-factor) contains each square. The index is updated as the cover
//! changes.
//!
//! Changing a few edges may join two loops or split a loop. Without an index, finding out what happened means walking
//! round loops that may span the whole board. So each loop is stored as a splay tree of its squares in order, as in
//! solvers for the travelling salesman problem (Fredman et al., 1995). Changing an edge then takes O(log n) amortised
//! time on a board of n squares.

use super::{Cell, Cover, Loop};
use crate::board::Direction;

/// In [`Node::children`], this value means that there is no child. In [`Node::parent`], the value `NONE | n` means that
/// the node is the root of the tree for loop number `n`.
const NONE: u32 = 1 << 31;
/// During an update, a tree may hold a path instead of a loop. Such a tree has this value as its loop number.
const PATH: u32 = NONE - 1;
/// A flag in [`Node::size`], for lazy reversal: the node's subtree is to be read in reverse order.
const REVERSED: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Node {
    children: [u32; 2],
    parent: u32,
    size: u32,
}

/// An identifier of a loop, valid until the next change to that loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LoopId(u32);

pub struct LoopIndex {
    nodes: Vec<Node>,
    /// For each loop number, the root of that loop's tree.
    roots: Vec<u32>,
    /// The two ends of the tour, if the board asks for a tour. The index treats the ends as neighbours, so that the
    /// path between them is stored as a loop too.
    hub: Option<[Cell; 2]>,
    /// Scratch space for the ancestors of the node that is being splayed.
    path: Vec<u32>,
    /// The work done since the last call to [`LoopIndex::take_work`]. Visiting a node costs two units of work.
    work: usize,
}

impl LoopIndex {
    /// Indexes the loops of `cover`. The cover must be complete: every open square must use two edges, or one edge if
    /// it is an end of a tour.
    pub fn new(cover: &Cover) -> Self {
        let nodes = vec![Node { children: [NONE; 2], parent: NONE, size: 0 }; cover.len()];
        let (mut index, mut order) =
            (Self { nodes, roots: Vec::new(), hub: cover.hub(), path: Vec::new(), work: 2 * cover.len() }, Vec::new());
        for first in cover.cells() {
            if index.nodes[first.index()].size == 0 && cover.used(first).0 != 0 {
                order.clear();
                order.extend(cover.around(first).map(|(cell, _)| cell.0));
                let root = index.build(&order, NONE | index.roots.len() as u32);
                index.roots.push(root);
            }
        }
        index
    }

    fn build(&mut self, order: &[u32], parent: u32) -> u32 {
        let (before, [middle, after @ ..]) = order.split_at(order.len() / 2) else { return NONE };
        let children = [self.build(before, *middle), self.build(after, *middle)];
        self.nodes[*middle as usize] = Node { children, parent, size: order.len() as u32 };
        *middle
    }

    pub fn count(&self) -> usize {
        self.roots.len()
    }

    /// Every loop, the shortest first.
    pub fn loops(&self) -> Vec<Loop> {
        let mut loops: Vec<Loop> =
            self.roots.iter().map(|&root| Loop { cell: Cell(root), length: self.size(root) as usize }).collect();
        loops.sort_by_key(|found| (found.length, found.cell));
        loops
    }

    pub fn id(&mut self, cell: Cell) -> LoopId {
        self.splay(cell.0);
        LoopId(self.nodes[cell.index()].parent & !NONE)
    }

    /// The position of a cell along its loop, valid until the next change to that loop.
    pub fn rank(&mut self, cell: Cell) -> usize {
        self.splay(cell.0);
        self.size(self.nodes[cell.index()].children[0]) as usize
    }

    /// The loop through a cell.
    pub fn through(&mut self, cell: Cell) -> Loop {
        self.splay(cell.0);
        Loop { cell, length: self.size(cell.0) as usize }
    }

    pub fn length(&self, id: LoopId) -> usize {
        self.size(self.roots[id.0 as usize]) as usize
    }

    /// Finds the *detours* of a region. A detour is a part of a loop that lies outside the region, from the edge where
    /// the loop leaves to the edge where it next returns. Each result is `(loop, [edge out, edge back in])`.
    ///
    /// `crossings` must list every used edge between the region and the rest of the board. In `crossings` and in the
    /// results, an edge is a pair: its cell inside the region, and the direction out of the region.
    pub fn detours(&mut self, cover: &Cover, crossings: &[(Cell, Direction)]) -> Vec<(LoopId, [(Cell, Direction); 2])> {
        let mut ports = Vec::with_capacity(crossings.len());
        for &(inside, way) in crossings {
            let (id, rank) = (self.id(inside), self.rank(inside));
            ports.push((id, rank, self.rank(cover.step(inside, way)) == (rank + 1) % self.length(id), (inside, way)));
        }
        ports.sort_unstable();
        let pairs = ports.chunk_by(|a, b| a.0 == b.0).flat_map(|ports| ports.iter().zip(ports.iter().cycle().skip(1)));
        pairs.filter(|((_, _, leads_out, _), _)| *leads_out).map(|(out, back)| (out.0, [out.3, back.3])).collect()
    }

    /// The work that the index has done since the last call. The caller should count it against its own limit on work.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// Updates the index after the edges in `toggled` have changed. Each edge must be listed only once, and `cover`
    /// must be complete again.
    pub fn update(&mut self, cover: &Cover, toggled: &[(Cell, Direction)]) {
        for &(cell, direction) in toggled.iter().filter(|&&(cell, way)| !cover.used(cell).has(way)) {
            self.cut(cell.0, cover.step(cell, direction).0);
        }
        if let Some(([a, b], [c, d])) = std::mem::replace(&mut self.hub, cover.hub()).zip(self.hub)
            && [a, b] != [c, d]
        {
            self.cut(a.0, b.0);
            self.link(c.0, d.0);
        }
        for &(cell, direction) in toggled.iter().filter(|&&(cell, way)| cover.used(cell).has(way)) {
            self.link(cell.0, cover.step(cell, direction).0);
        }
    }

    /// Removes the edge between two nodes, which opens a loop into a path or splits a path in two.
    fn cut(&mut self, a: u32, b: u32) {
        let [rank_a, rank_b] = [a, b].map(|end| self.rank(Cell(end)));
        let number = std::mem::replace(&mut self.nodes[b as usize].parent, NONE | PATH) & !NONE;
        if number != PATH {
            self.roots.swap_remove(number as usize);
            self.roots
                .get(number as usize)
                .into_iter()
                .for_each(|&moved| self.nodes[moved as usize].parent = NONE | number);
        }
        // If the ranks differ by more than 1, the edge joined the tree's last square to its first square. The tree then
        // already lists the resulting path in order, and needs no change.
        if rank_a.abs_diff(rank_b) == 1 {
            let side = usize::from(rank_a > rank_b);
            let part = std::mem::replace(&mut self.nodes[b as usize].children[side], NONE);
            self.nodes[b as usize].size -= self.size(part);
            self.nodes[part as usize].parent = NONE | PATH;
            if number != PATH {
                let mut far_end = b;
                while let next @ ..NONE = self.nodes[far_end as usize].children[1 - side] {
                    self.push_down(next);
                    far_end = next;
                }
                self.splay(far_end);
                self.attach(far_end, 1 - side, part);
            }
        }
    }

    /// Adds an edge between `a` and `b`, each of which is an end of a path. This joins two paths, or closes one path
    /// into a loop.
    fn link(&mut self, a: u32, b: u32) {
        self.splay(a);
        self.splay(b);
        if self.nodes[a as usize].parent < NONE {
            self.nodes[b as usize].parent = NONE | self.roots.len() as u32;
            return self.roots.push(b);
        }
        let side = usize::from(self.nodes[a as usize].children[0] != NONE);
        if self.nodes[b as usize].children[1 - side] != NONE {
            self.nodes[b as usize].size ^= REVERSED;
        }
        self.attach(a, side, b);
    }

    fn attach(&mut self, root: u32, side: usize, child: u32) {
        debug_assert!(self.nodes[root as usize].children[side] == NONE, "a path is joined only at an end");
        self.nodes[root as usize].children[side] = child;
        self.nodes[root as usize].size += self.size(child);
        self.nodes[child as usize].parent = root;
    }

    #[inline]
    fn size(&self, node: u32) -> u32 {
        self.nodes.get(node as usize).map_or(0, |node| node.size & !REVERSED)
    }

    #[inline]
    fn push_down(&mut self, node: u32) {
        let Node { children, size, .. } = &mut self.nodes[node as usize];
        if *size & REVERSED != 0 {
            *size ^= REVERSED;
            children.reverse();
            for child in *children {
                self.nodes.get_mut(child as usize).into_iter().for_each(|child| child.size ^= REVERSED);
            }
        }
    }

    /// Makes `node` the root of its tree.
    fn splay(&mut self, node: u32) {
        let mut at = node;
        while at < NONE {
            self.path.push(at);
            at = self.nodes[at as usize].parent;
        }
        self.work += 2 * self.path.len();
        while let Some(above) = self.path.pop() {
            self.push_down(above);
        }
        while let parent @ ..NONE = self.nodes[node as usize].parent {
            if self.nodes[parent as usize].parent < NONE {
                self.rotate(if self.side(node) == self.side(parent) { parent } else { node });
            }
            self.rotate(node);
        }
        self.roots.get_mut((at & !NONE) as usize).into_iter().for_each(|root| *root = node);
    }

    #[inline]
    fn side(&self, node: u32) -> usize {
        usize::from(self.nodes[self.nodes[node as usize].parent as usize].children[1] == node)
    }

    /// Lifts `node` above its parent.
    #[inline]
    fn rotate(&mut self, node: u32) {
        let (side, parent) = (self.side(node), self.nodes[node as usize].parent);
        let Node { parent: grandparent, size, children } = self.nodes[parent as usize];
        if grandparent < NONE {
            let upper_side = self.side(parent);
            self.nodes[grandparent as usize].children[upper_side] = node;
        }
        let inner = std::mem::replace(&mut self.nodes[node as usize].children[1 - side], parent);
        self.nodes.get_mut(inner as usize).into_iter().for_each(|inner| inner.parent = parent);
        self.nodes[parent as usize].size = 1 + self.size(inner) + self.size(children[1 - side]);
        (self.nodes[parent as usize].children[side], self.nodes[parent as usize].parent) = (inner, node);
        (self.nodes[node as usize].size, self.nodes[node as usize].parent) = (size, grandparent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flow::find_cover;
    use crate::random::Random;
    use crate::run::Options;
    use crate::testing::assorted;

    #[test]
    fn it_agrees_with_walking_round_every_loop() {
        let (mut random, meter, mut changes) = (Random::new(16), &mut Options::default().meter(), 0);
        for board in assorted(100, 12) {
            let Some(mut flow) = find_cover(&board, meter).unwrap().found() else { continue };
            let mut index = LoopIndex::new(&flow.cover);
            for _ in 0..100 {
                flow.journal.clear();
                for _ in 0..3 {
                    let cell = Cell(random.below(flow.cover.len()) as u32);
                    if let Some(direction) = random.pick(&flow.cover.unused(cell).collect::<Vec<_>>()) {
                        changes += usize::from(flow.try_edge(cell, direction, 100, meter).unwrap());
                    }
                }
                index.update(&flow.cover, &flow.changes_since(0));
                let mut ids = Vec::new();
                for first in flow.cover.cells().filter(|&cell| flow.cover.used(cell).0 != 0) {
                    let id = index.id(first);
                    if !ids.contains(&id) {
                        assert!(flow.cover.around(first).all(|(cell, _)| index.id(cell) == id));
                        assert_eq!(flow.cover.around(first).count(), index.length(id));
                        ids.push(id);
                    }
                }
                assert_eq!(ids.len(), index.count());
            }
        }
        assert!(changes > 3000, "{changes}");
    }
}
