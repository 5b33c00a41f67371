//! Finds *pieces*: regions with few *exits* (edges that leave the region), such as the rooms of a floor plan.
//!
//! Dynamic programming splits the graph recursively, and its cost grows with the number of edges in each cut. A piece
//! can be processed separately and then contracted to one vertex, so that no later cut passes through it.
//!
//! Each vertex in turn is the centre of a small ball and a large ball, both grown by breadth-first search. Compute a
//! maximum flow from the small ball to the vertices outside the large ball. If the flow is small, take the minimum cut
//! that is farthest from the centre. The vertices on the centre's side of that cut form a piece.
//!
//! If the piece has k exits, the flow consists of k edge-disjoint paths from the small ball to those exits. So any cut
//! that separates the small ball from the exits has at least k edges. Cutting around the piece takes just k edges, so
//! cutting through it is seldom better.

use std::collections::BinaryHeap;

use super::quotient::{Arc, Quotient};
use crate::run::{Config, Meter, Stop};

/// The value in [`Search::rank`] for a vertex outside the large ball.
const OUTSIDE: u32 = u32::MAX;

/// Finds disjoint pieces. Each piece has at most about `size` vertices and at most `most_exits` exits, and is returned
/// as a sorted list of vertices.
///
/// This function is called many times on the same graph, so it caches its failed searches in `graph`. For example,
/// suppose that `most_exits` is 4, but the minimum cut around some centre has 7 edges. Later calls skip that centre and
/// the vertices near it, until `most_exits` is at least 7.
///
/// The large ball has about `size` vertices. A search that fails with one `size` might succeed with a greater `size`,
/// because more cuts fit inside the ball. So the caller tries a series of sizes, such as 16, 64 and 256, and each size
/// has its own cache. `scale` is the index of `size` in that series, and selects the cache.
pub fn find(
    graph: &mut Quotient,
    size: usize,
    scale: usize,
    most_exits: u8,
    meter: &mut Meter,
) -> Result<Vec<Vec<u32>>, Stop> {
    let mut flows: Vec<u8> = graph.vertices.iter().map(|vertex| vertex.flows[scale]).collect();
    // A ball must avoid the vertices marked in `is_taken`. These include the pieces already found. If `graph` is only a
    // part of the board, they also include every vertex that has an edge to the rest of the board.
    let mut is_taken: Vec<bool> = graph.all().map(|vertex| graph.outward(vertex) > 0).collect();
    let (ball, entering, came_by, mut pieces) = <(_, _, _, Vec<_>)>::default();
    let mut search = Search { graph, ball, rank: vec![OUTSIDE; graph.len()], entering, came_by };
    meter.spend(graph.len())?;
    for centre in graph.all() {
        if is_taken[centre as usize] || flows[centre as usize] > most_exits {
            continue;
        }
        search.grow(centre, size, &is_taken);
        let sources = (size / Config::BALL_OVER_SOURCE).min(search.ball.len());
        let flow = (0..=Config::MOST_PIECE_EXITS).take_while(|_| search.augment(sources)).count() as u8;
        let piece = if (1..=most_exits).contains(&flow) { search.cut_off() } else { Vec::new() };
        meter.spend((2 + piece.len().min(1)) * search.ball.len() + usize::from(flow) * (4 + 2 * sources))?;
        if piece.len() >= 2 * sources {
            piece.iter().for_each(|&member| is_taken[member as usize] = true);
            pieces.push(piece);
        } else {
            // If `flow` ≤ `most_exits`, the cut was small enough, but it enclosed too few vertices. A retry would find
            // the same cut, so store `u8::MAX`, which means "never retry".
            let until = if flow > most_exits { flow } else { u8::MAX };
            search.ball.iter().take(2 * sources - 1).for_each(|&near| flows[near as usize] = until);
        }
    }
    graph.vertices.iter_mut().zip(flows).for_each(|(vertex, flow)| vertex.flows[scale] = flow);
    Ok(pieces)
}

/// A maximum-flow search in the large ball. Every edge has capacity 1. The *rank* of a vertex is its index in `ball`.
struct Search<'a> {
    graph: &'a Quotient,
    /// The vertices of the ball, in order of distance from the centre.
    ball: Vec<u32>,
    rank: Vec<u32>,
    /// Maps each edge that carries flow to the vertex that the flow enters.
    entering: rustc_hash::FxHashMap<u32, u32>,
    /// The tree of the latest search for an augmenting path, indexed by rank. For each vertex that was reached, it
    /// holds the parent's rank and the edge from the parent.
    came_by: Vec<Option<(u32, u32)>>,
}

impl Search<'_> {
    fn grow(&mut self, centre: u32, size: usize, is_taken: &[bool]) {
        self.ball.drain(..).for_each(|vertex| self.rank[vertex as usize] = OUTSIDE);
        self.entering.clear();
        self.rank[centre as usize] = 0;
        self.ball.push(centre);
        let mut done = 0;
        while let Some(&vertex) = self.ball.get(done).filter(|_| self.ball.len() < size) {
            for &Arc { to, .. } in self.graph.arcs(vertex) {
                if self.rank[to as usize] == OUTSIDE && !is_taken[to as usize] {
                    self.rank[to as usize] = self.ball.len() as u32;
                    self.ball.push(to);
                }
            }
            done += 1;
        }
    }

    /// Whether `edge` has residual capacity towards `vertex`.
    fn has_capacity(&self, edge: u32, vertex: u32) -> bool {
        self.entering.get(&edge) != Some(&vertex)
    }

    /// Tries to send one more unit of flow out of the large ball, and returns whether it succeeded. The flow starts in
    /// the small ball, which is `ball[..sources]`. The search expands the vertex farthest from the centre first.
    fn augment(&mut self, sources: usize) -> bool {
        self.came_by.clear();
        self.came_by.resize(self.ball.len(), None);
        let mut due: BinaryHeap<u32> = (0..sources as u32).collect();
        while let Some(from) = due.pop() {
            for &Arc { to, edge } in self.graph.arcs(self.ball[from as usize]) {
                let rank = self.rank[to as usize];
                let is_new = rank as usize >= sources && self.came_by.get(rank as usize).is_none_or(Option::is_none);
                if is_new && self.has_capacity(edge, to) {
                    if rank == OUTSIDE {
                        self.send(to, (from, edge));
                        return true;
                    }
                    self.came_by[rank as usize] = Some((from, edge));
                    due.push(rank);
                }
            }
        }
        false
    }

    fn send(&mut self, mut to: u32, last: (u32, u32)) {
        for (from, edge) in std::iter::successors(Some(last), |&(from, _)| self.came_by[from as usize]) {
            if self.entering.remove(&edge).is_none() {
                self.entering.insert(edge, to);
            }
            to = self.ball[from as usize];
        }
    }

    /// Returns the piece, once the flow is maximum. First remove every vertex that has a residual path out of the ball.
    /// The piece is the remaining connected component that contains the centre.
    fn cut_off(&self) -> Vec<u32> {
        let rank_of = |arc: &Arc| self.rank[arc.to as usize];
        let arcs = |rank: u32| self.graph.arcs(self.ball[rank as usize]).iter();
        let mut is_seen = vec![false; self.ball.len()];
        let mut spread = |mut found: Vec<u32>, may_pass: &dyn Fn(u32, &Arc) -> bool| {
            found.iter().for_each(|&rank| is_seen[rank as usize] = true);
            let mut done = 0;
            while let Some(&rank) = found.get(done) {
                for arc in arcs(rank) {
                    if is_seen.get(rank_of(arc) as usize) == Some(&false) && may_pass(rank, arc) {
                        is_seen[rank_of(arc) as usize] = true;
                        found.push(rank_of(arc));
                    }
                }
                done += 1;
            }
            found
        };
        let leaks = |&rank: &u32| arcs(rank).any(|arc| rank_of(arc) == OUTSIDE && self.has_capacity(arc.edge, arc.to));
        let rim = (0..self.ball.len() as u32).filter(leaks).collect();
        spread(rim, &|rank, arc| self.has_capacity(arc.edge, self.ball[rank as usize]));
        let mut piece: Vec<u32> =
            spread(vec![0], &|_, _| true).into_iter().map(|rank| self.ball[rank as usize]).collect();
        piece.sort_unstable();
        piece
    }
}
