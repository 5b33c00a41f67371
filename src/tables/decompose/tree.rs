//! A carving decomposition of the board, for dynamic programming. It is a binary tree in which each node stands for a
//! region (a set of squares). The leaves are the smallest regions, called *atoms*. An inner node is called a *join*,
//! and its region is the union of its two children's regions.
//!
//! The dynamic program computes a table of frontier states for each region. An *exit* of a region is an edge that
//! leaves the region. The size of the table is exponential in the number of exits.
//!
//! The decomposition has two representations. A [`Tree`] has links from parents to children, and is easy to rearrange.
//! A [`Decomposition`] is a list of the nodes, in the order in which their tables are computed. The nodes in this list
//! are called *parts*.

use super::cost;
use crate::run::Config;
use crate::tables::atoms::Atoms;

/// One region of a decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Atom(u32),
    /// The union of two regions. A [`Decomposition`] is in postfix order, so a join pops its two regions off a stack.
    Join,
}

/// The regions in postfix order, so that each join comes after its two children. Normally they form a single tree, and
/// the last region is the whole board. The exception is the result of [`Decomposition::pieces`], which is a forest.
#[derive(Clone, Debug)]
pub struct Decomposition {
    pub parts: Vec<NodeKind>,
    /// The number of exits of each part.
    pub(super) exits: Vec<u32>,
    /// The estimated cost of all the joins, in steps (units of work).
    pub cost: f64,
}

impl Decomposition {
    pub(super) fn new(order: &[Node]) -> Self {
        let (parts, exits) = order.iter().map(|node| (node.part, node.exits)).unzip();
        Self::priced(parts, exits)
    }

    fn priced(parts: Vec<NodeKind>, exits: Vec<u32>) -> Self {
        let unpriced = Self { parts, exits, cost: 0.0 };
        Self { cost: unpriced.costs().sum(), ..unpriced }
    }

    /// The decomposition that grows a single region: it starts with atom 0, then adds atom 1, then atom 2, and so on.
    pub fn in_order(atoms: &Atoms) -> Self {
        let mut tree = Tree::of_atoms(atoms);
        let root = (1..atoms.len() as u32).fold(0, |region, atom| {
            let shared = atoms.neighbours(atom).filter(|&(_, other)| other < atom).count() as u32;
            tree.join([region, atom], tree.node(region).exits + tree.node(atom).exits - 2 * shared)
        });
        tree.decomposition(root)
    }

    /// A copy of the decomposition in which some joins are regrouped. Write `+` for a join, and let `R` be a region. If
    /// `a` and `b` are neighbouring atoms and `R + a` has many exits, then `(R + a) + b` becomes `R + (a + b)`.
    ///
    /// Before the change, both joins involve a large table. After the change, only the outer join involves a large
    /// table. In total, the number of pairs of frontier states to combine falls by a quarter.
    pub fn with_atoms_paired(&self, atoms: &Atoms) -> Self {
        let (mut parts, mut exits) = (Vec::with_capacity(self.parts.len()), Vec::with_capacity(self.parts.len()));
        while let Some(&part) = self.parts.get(parts.len()) {
            let place = parts.len();
            if let [NodeKind::Atom(a), NodeKind::Join, NodeKind::Atom(b), NodeKind::Join, ..] = self.parts[place..]
                && let [of_a, between, of_b, last, ..] = self.exits[place..]
                && between >= Config::EXITS_WORTH_PAIRING
                && let shared @ 1.. = atoms.neighbours(a).filter(|&(_, other)| other == b).count() as u32
            {
                parts.extend([NodeKind::Atom(a), NodeKind::Atom(b), NodeKind::Join, NodeKind::Join]);
                exits.extend([of_a, of_b, of_a + of_b - 2 * shared, last]);
            } else {
                parts.push(part);
                exits.push(self.exits[place]);
            }
        }
        Self::priced(parts, exits)
    }

    /// Returns a forest of the maximal cheap subtrees, with the cheapest first. A subtree is *cheap* if its region has
    /// few exits and its estimated cost is at most `steps`.
    ///
    /// The forest can refute a board whose full decomposition would cost too much: if the table of any region is empty,
    /// the board has no route.
    pub fn pieces(&self, steps: f64) -> Self {
        let (tree, mut totals) = (Tree::of_decomposition(self), Vec::<f64>::new());
        for (node, cost) in tree.nodes.iter().zip(self.costs()) {
            let sides = node.sides.iter().filter(|_| node.part == NodeKind::Join);
            totals.push(cost + sides.map(|&side| totals[side as usize]).sum::<f64>());
        }
        let (mut pieces, mut due) = (Vec::new(), vec![tree.nodes.len() as NodeId - 1]);
        while let Some(id) = due.pop() {
            match tree.node(id) {
                Node { part: NodeKind::Atom(_), .. } => {}
                Node { exits: ..=Config::EXITS_OF_A_PIECE_ALONE, .. } if totals[id as usize] <= steps => {
                    pieces.push(id)
                }
                Node { sides, .. } => due.extend(sides),
            }
        }
        pieces.sort_by(|&a, &b| totals[a as usize].total_cmp(&totals[b as usize]));
        Self::new(&tree.order(&pieces))
    }

    /// The estimated cost of each part, which is 0 for an atom.
    pub(super) fn costs(&self) -> impl Iterator<Item = f64> + '_ {
        self.parts.iter().zip(&self.exits).scan(Vec::new(), |pending, (&part, &exits)| {
            let sides = (part == NodeKind::Join).then(|| pending.pop().zip(pending.pop())).flatten();
            pending.push(exits);
            Some(sides.map_or(0.0, |(second, first)| cost::of_join([first, second], exits)))
        })
    }

    /// Whether any of the next few parts, starting at index `done`, is likely to have a large table.
    pub fn soon_outgrows_lists(&self, done: usize) -> bool {
        self.exits[done..].iter().take(Config::PARTS_FORESEEN).any(|&exits| exits >= Config::EXITS_OF_LARGE_TABLE)
    }

    /// Whether some region has so many exits that its table is likely to be large.
    pub fn has_wide_cut(&self) -> bool {
        self.exits.iter().any(|&exits| exits >= Config::EXITS_OF_LARGE_TABLE)
    }

    /// Yields `(progress, exits)` for each part. `progress` is the fraction of the total estimated cost that has been
    /// spent when the part is finished. `exits` is the part's number of exits.
    pub fn milestones(&self) -> impl Iterator<Item = (f64, u32)> + '_ {
        self.costs().zip(&self.exits).scan(0.0, |done, (cost, &exits)| {
            *done += cost;
            Some((*done / self.cost, exits))
        })
    }
}

pub type NodeId = u32;

#[derive(Clone, Copy)]
pub struct Node {
    pub part: NodeKind,
    /// The two children of a join. For an atom, this field is meaningless.
    pub sides: [NodeId; 2],
    pub exits: u32,
    pub atoms: u32,
}

/// A pool of nodes. A node may be a child of several joins, so the pool can hold alternative decompositions at once.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    /// A pool with only the leaves, in which node i is atom i.
    pub fn of_atoms(atoms: &Atoms) -> Self {
        let node = |atom| Node {
            part: NodeKind::Atom(atom),
            sides: [0; 2],
            exits: atoms.neighbours(atom).count() as u32,
            atoms: 1,
        };
        Self { nodes: (0..atoms.len() as u32).map(node).collect() }
    }

    /// The tree of a decomposition, in which node i is part i.
    pub fn of_decomposition(decomposition: &Decomposition) -> Self {
        let (mut tree, mut pending) = (Self::default(), Vec::new());
        for (&part, &exits) in decomposition.parts.iter().zip(&decomposition.exits) {
            let node = match (part == NodeKind::Join).then(|| pending.pop().zip(pending.pop())).flatten() {
                Some((second, first)) => tree.join([first, second], exits),
                None => tree.add(Node { part, sides: [0; 2], exits, atoms: 1 }),
            };
            pending.push(node);
        }
        tree
    }

    pub fn node(&self, node: NodeId) -> Node {
        self.nodes[node as usize]
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    pub fn join(&mut self, sides: [NodeId; 2], exits: u32) -> NodeId {
        self.add(Node {
            part: NodeKind::Join,
            sides,
            exits,
            atoms: sides.iter().map(|&side| self.node(side).atoms).sum(),
        })
    }

    /// The nodes of the subtrees at `roots`, in postfix order. Of the two children of a join, the child with more atoms
    /// comes first, so that fewer tables are in memory at once.
    pub fn order(&self, roots: &[NodeId]) -> Vec<Node> {
        let (mut order, mut due) = (Vec::new(), roots.to_vec());
        while let Some(node) = due.pop().map(|node| self.node(node)) {
            order.push(node);
            if let (NodeKind::Join, [a, b]) = (node.part, node.sides) {
                due.extend(if self.node(a).atoms >= self.node(b).atoms { [a, b] } else { [b, a] });
            }
        }
        order.reverse();
        order
    }

    /// The subtree at `root`, as a [`Decomposition`].
    pub fn decomposition(&self, root: NodeId) -> Decomposition {
        Decomposition::new(&self.order(&[root]))
    }
}
