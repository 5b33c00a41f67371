//! Chooses the order in which dynamic programming joins the vertices of a graph into ever larger regions.
//!
//! An *exit* is an edge that leaves a region. The cost of the dynamic programming on a region is exponential in the
//! region's number of exits. A *sweep* builds the regions by taking the vertices one at a time. This module tries
//! several orders of the vertices, and keeps the cheapest sweep.
//!
//! When a vertex is taken, it is joined to every existing region that it touches. If it touches no region, it starts a
//! new region. For example, suppose that the graph is shaped like a tree and is swept towards its root. Then each
//! branch starts a separate region at its tip, and the regions merge where the branches meet.
//!
//! A vertex can also be taken ahead of its turn. If joining the vertex to a neighbouring region would not increase that
//! region's number of exits, the vertex is taken at once. For example, a region that enters a narrow corridor grows to
//! the end of the corridor, whatever the order says.

use super::cost;
use super::quotient::Quotient;
use crate::graph::UnionFind;
use crate::run::{Config, Meter, Stop};

/// A list of joins. Each join is `([first region, second region], number of exits of their union)`. With n vertices,
/// regions 0 to n − 1 are the single vertices, and region n + i is the result of join i.
pub struct Sweep {
    pub joins: Vec<([u32; 2], u32)>,
    pub cost: f64,
}

/// Tries several orders, and returns the cheapest sweep. The search stops early once a sweep is so cheap that trying
/// another order would cost more than it could save.
pub fn cheapest(graph: &Quotient, meter: &mut Meter) -> Result<Sweep, Stop> {
    let by_place = |key: fn([i64; 2]) -> [i64; 2]| {
        let mut order: Vec<u32> = graph.all().collect();
        order.sort_by_cached_key(|&vertex| key(graph.vertex(vertex).place.map(i64::from)));
        order
    };
    let towards =
        |roots: &mut dyn Iterator<Item = u32>| graph.breadth_first(roots).into_iter().rev().collect::<Vec<_>>();
    let at_exits = || graph.all().filter(|&vertex| graph.outward(vertex) > 0);
    let to_first = towards(&mut at_exits().take(1));
    let orders: [&dyn Fn() -> Vec<u32>; 9] = [
        &|| to_first.clone(),
        &|| by_place(|[x, y]| [y, x]),
        &|| by_place(|[x, y]| [x, y]),
        &|| towards(&mut to_first[..1].iter().copied()),
        &|| towards(&mut at_exits()),
        &|| by_place(|[x, y]| [-y, x]),
        &|| by_place(|[x, y]| [-x, y]),
        &|| by_place(|[x, y]| [x + y, x]),
        &|| by_place(|[x, y]| [x - y, x]),
    ];
    let (mut best, steps) = (None::<Sweep>, Config::STEPS_PER_SWEPT_VERTEX * graph.len());
    for order in orders {
        meter.spend(steps)?;
        best = sweep(graph, &order(), best.as_ref().map(|best| best.cost)).or(best);
        if best.as_ref().is_some_and(|best| best.cost < Config::WORTH_ANOTHER_SWEEP * steps as f64) {
            break;
        }
    }
    best.ok_or(Stop::Fault)
}

struct Sweeper<'a> {
    graph: &'a Quotient,
    /// The vertices that have been taken, partitioned into one set for each region.
    together: UnionFind,
    /// One entry per vertex, which is `None` until the vertex is taken. For the representative of a set in `together`,
    /// the entry is `(region number, number of exits)`.
    regions: Vec<Option<(u32, u32)>>,
    sweep: Sweep,
}

/// The sweep in the given order, or `None` if its cost reaches `bound`.
fn sweep(graph: &Quotient, order: &[u32], bound: Option<f64>) -> Option<Sweep> {
    let sweep = Sweep { joins: Vec::with_capacity(graph.len()), cost: 0.0 };
    let mut sweeper = Sweeper { graph, together: UnionFind::new(graph.len()), regions: vec![None; graph.len()], sweep };
    let (mut due, mut touched) = (Vec::new(), Vec::new());
    for &next in order {
        due.push(next);
        while let Some(vertex) = due.pop() {
            if !sweeper.is_taken(vertex) {
                sweeper.take(vertex, &mut touched);
                let own = sweeper.together.find(vertex);
                due.extend(graph.arcs(vertex).iter().map(|arc| arc.to).filter(|&to| sweeper.adds_no_exit(to, own)));
            }
        }
        if bound.is_some_and(|bound| sweeper.sweep.cost >= bound) {
            return None;
        }
    }
    graph.all().skip(1).for_each(|vertex| sweeper.join(0, vertex, 0));
    Some(sweeper.sweep)
}

impl Sweeper<'_> {
    fn is_taken(&self, vertex: u32) -> bool {
        self.regions[vertex as usize].is_some()
    }

    fn adds_no_exit(&mut self, vertex: u32, set: u32) -> bool {
        let arcs = self.graph.arcs(vertex).iter();
        !self.is_taken(vertex)
            && 2 * arcs.filter(|arc| self.together.find(arc.to) == set).count() as u32
                >= self.graph.vertex(vertex).exits
    }

    /// Joins a vertex to the regions that it touches. The region with the fewest exits is joined first.
    fn take(&mut self, vertex: u32, touched: &mut Vec<(u32, u32)>) {
        touched.clear();
        for arc in self.graph.arcs(vertex) {
            let set = self.together.find(arc.to);
            touched.extend(self.regions[set as usize].map(|(_, exits)| (exits, set)));
        }
        touched.sort_unstable();
        self.regions[vertex as usize] = Some((vertex, self.graph.vertex(vertex).exits));
        touched.chunk_by(|a, b| a == b).for_each(|arcs| self.join(arcs[0].1, vertex, arcs.len() as u32));
    }

    /// Joins the region of vertex `a` to the region of vertex `b`, unless they are the same region. `shared` is the
    /// number of edges between the two regions.
    fn join(&mut self, a: u32, b: u32, shared: u32) {
        let sets = [a, b].map(|vertex| self.together.find(vertex) as usize);
        if let [Some((first, first_exits)), Some((second, second_exits))] = sets.map(|set| self.regions[set])
            && self.together.join(a, b)
        {
            let exits = first_exits + second_exits - 2 * shared;
            self.regions[sets[0].min(sets[1])] = Some(((self.graph.len() + self.sweep.joins.len()) as u32, exits));
            self.sweep.joins.push(([first, second], exits));
            self.sweep.cost += cost::of_join([first_exits, second_exits], exits);
        }
    }
}
