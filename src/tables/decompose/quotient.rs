//! The quotient graph of a board, in which regions (sets of squares) are contracted to vertices. Dynamic programming
//! joins small regions into ever larger regions, in an order given by the *tree of joins*. The planner uses this graph
//! to choose that tree.
//!
//! At first each vertex is an *atom*: one of the smallest regions, with which the dynamic programming starts. The
//! planner then looks for *pieces*: sets of vertices with few *exits* (edges that leave the set). It plans the joins
//! within each piece separately, and contracts the piece to one vertex.

use super::tree::NodeId;
use crate::tables::atoms::{Atoms, ExitId};

/// The planner looks for a piece within a neighbourhood of a vertex. It tries up to this many sizes of neighbourhood,
/// each four times as large as the last. More sizes would find larger pieces, but each size costs one byte per vertex.
pub const SCALES: usize = 12;

/// A region that has been contracted to a vertex.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// The number of the region's exits, including any that lead outside this graph.
    pub exits: u32,
    /// The column and row of a square near the middle of the region.
    pub place: [u32; 2],
    /// The region's node in the tree of joins.
    pub node: NodeId,
    /// The estimated cost of all the joins within the region, in steps (units of work).
    pub cost: f64,
    /// For each size of neighbourhood, the result of an earlier search that found no piece around this vertex. The
    /// search is repeated only if a piece may now have at least this many exits. The value is 0 before any search.
    pub flows: [u8; SCALES],
}

/// One edge of the board, directed from one vertex to another.
#[derive(Clone, Copy)]
pub struct Arc {
    pub to: u32,
    pub edge: ExitId,
}

/// A multigraph without self-loops, stored as adjacency arrays.
pub struct Quotient {
    pub vertices: Vec<Vertex>,
    /// For each vertex, the index in `arcs` of its first arc; a final entry marks the end.
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Quotient {
    /// The graph of the atoms. Atom i becomes vertex i, and has node i in the tree of joins.
    pub fn of_atoms(atoms: &Atoms) -> Self {
        let mut graph = Self::new();
        for atom in 0..atoms.len() as u32 {
            let (square, arcs) = (atoms.square(atom), atoms.neighbours(atom).map(|(edge, to)| Arc { to, edge }));
            let (exits, place) = (atoms.neighbours(atom).count() as u32, [square.x, square.y]);
            graph.push(Vertex { exits, place, node: atom, cost: 0.0, flows: [0; SCALES] }, arcs);
        }
        graph
    }

    pub fn new() -> Self {
        Self { vertices: Vec::new(), starts: vec![0], arcs: Vec::new() }
    }

    pub fn push(&mut self, vertex: Vertex, arcs: impl Iterator<Item = Arc>) {
        self.vertices.push(vertex);
        self.arcs.extend(arcs);
        self.starts.push(self.arcs.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn vertex(&self, vertex: u32) -> &Vertex {
        &self.vertices[vertex as usize]
    }

    #[inline]
    pub fn arcs(&self, vertex: u32) -> &[Arc] {
        &self.arcs[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// The number of a vertex's exits that lead outside this graph.
    pub fn outward(&self, vertex: u32) -> u32 {
        self.vertex(vertex).exits - self.arcs(vertex).len() as u32
    }

    /// The subgraph induced by `members`, which must be sorted.
    pub fn within(&self, members: &[u32]) -> Self {
        let mut graph = Self::new();
        for &member in members {
            let inside = |arc: &Arc| Some(Arc { to: members.binary_search(&arc.to).ok()? as u32, ..*arc });
            graph.push(*self.vertex(member), self.arcs(member).iter().filter_map(inside));
        }
        graph
    }

    /// A copy of the graph with each piece contracted. Each entry of `pieces` is (the sorted vertices of a piece, the
    /// new vertex that replaces them).
    pub fn contracted(&self, pieces: &[(Vec<u32>, Vertex)]) -> Self {
        let mut piece_of = vec![usize::MAX; self.len()];
        for (piece, (members, _)) in pieces.iter().enumerate() {
            members.iter().for_each(|&member| piece_of[member as usize] = piece);
        }
        let first_of = |vertex: u32| pieces.get(piece_of[vertex as usize]).map_or(vertex, |(members, _)| members[0]);
        let (mut number, mut kept) = (vec![0; self.len()], Vec::new());
        for vertex in self.all() {
            kept.extend((first_of(vertex) == vertex).then_some(vertex));
            number[vertex as usize] =
                if first_of(vertex) == vertex { kept.len() as u32 - 1 } else { number[first_of(vertex) as usize] };
        }
        let mut graph = Self::new();
        for (own, first) in (0..).zip(&kept) {
            let alone = (std::slice::from_ref(first), self.vertex(*first));
            let (members, vertex) =
                pieces.get(piece_of[*first as usize]).map_or(alone, |(members, vertex)| (members, vertex));
            let arcs = members.iter().flat_map(|&member| self.arcs(member));
            graph
                .push(*vertex, arcs.map(|arc| Arc { to: number[arc.to as usize], ..*arc }).filter(|arc| arc.to != own));
        }
        graph
    }

    /// All the vertices, in order of distance from the nearest of `roots`. Components that contain no root come last,
    /// each in breadth-first order.
    pub fn breadth_first(&self, roots: impl Iterator<Item = u32>) -> Vec<u32> {
        let (mut seen, mut order) = (vec![false; self.len()], Vec::with_capacity(self.len()));
        let mut is_new = |vertex: &u32| !std::mem::replace(&mut seen[*vertex as usize], true);
        order.extend(roots.filter(&mut is_new));
        let mut others = self.all();
        for done in 0..self.len() {
            if done == order.len() {
                order.extend(others.find(&mut is_new));
            }
            order.extend(self.arcs(order[done]).iter().map(|arc| arc.to).filter(&mut is_new));
        }
        order
    }
}
