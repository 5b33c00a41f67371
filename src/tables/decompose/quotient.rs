//! The quotient graph of a board, in which regions (sets of squares) are contracted to vertices.
//!
//! Dynamic programming starts with tiny regions, called *atoms*, and joins them into ever larger regions. The order of
//! the joins forms a tree. The planner uses the quotient graph to choose that tree.
//!
//! At first each atom is a vertex. The planner looks for a *piece*: a set of vertices with few edges to the rest of the
//! board. It plans the joins within the piece, contracts the piece to one vertex, and repeats.

use super::tree::NodeId;
use crate::tables::atoms::{Atoms, ExitId};

/// The number of neighbourhood sizes that the planner can try when it looks for a piece around a vertex. Each size is
/// four times the previous size. With more sizes, the planner could find larger pieces, but each size costs one byte
/// per vertex.
pub const SCALES: usize = 12;

/// A region that has been contracted to a vertex.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// The number of *exits*: edges that leave the region. If the graph represents only part of the board, the number
    /// includes exits that lead outside that part.
    pub exits: u32,
    /// The column and row of a square near the middle of the region.
    pub place: [u32; 2],
    /// The region's node in the tree of joins.
    pub node: NodeId,
    /// The estimated work for all the joins within the region, in steps (the `Meter`'s unit of work).
    pub cost: f64,
    /// A cache of failed searches for a piece around this vertex. There is one entry for each size of neighbourhood. An
    /// entry is 0 until a search fails.
    ///
    /// For example, suppose that the planner wants a piece with at most 4 exits, but maximum flow shows that the
    /// minimum cut has 7 edges. The entry becomes 7. The planner skips this search until it has raised its limit from 4
    /// exits to 7. An entry of `u8::MAX` means that the search is never repeated.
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

    /// A copy of the graph with each piece contracted. Each entry of `pieces` is a pair: the sorted vertices of a
    /// piece, and the new vertex that replaces them.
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
