//! Uses simulated annealing to find a cheaper order of work for a dynamic program.
//!
//! The dynamic program builds up the board by *joins*. Each join combines two regions, called its *sides*, into one
//! region. An *exit* of a region is an edge that leaves it. The cost of a join is exponential in the number of exits of
//! its sides. The joins form a binary tree, the *decomposition*.
//!
//! An annealing move is a rotation of the tree. Writing `+` for a join, `(x + y) + z` becomes `(x + z) + y`. The only
//! new region is `x + z`, so only its exits have to be computed. A join is rotated only if it is *costly*, which means
//! that its cost is at least the average cost of a node in the tree.

use super::cost;
use super::tree::{Decomposition, Node, NodeId, NodeKind, Tree};
use crate::random::Random;
use crate::run::{Config, Meter, Stop};
use crate::tables::atoms::{Atoms, ExitId};

impl Decomposition {
    /// Anneals the decomposition repeatedly, and makes each run twice as long as the previous run. Stops if the next
    /// run would cost more than it is likely to save, or would take the total work past `most_steps`. Also stops after
    /// too many runs without a gain.
    ///
    /// If the result of a run is only slightly cheaper, it is discarded. The estimated cost counts every join, but the
    /// dynamic program computes identical joins only once. The original decomposition is more regular and has more
    /// identical joins, so it may really be the cheaper of the two.
    pub fn anneal(&mut self, atoms: &Atoms, most_steps: u64, meter: &mut Meter) -> Result<(), Stop> {
        let (mut steps, mut failures) = ((Config::FIRST_ANNEALING_PER_PART * self.parts.len()) as u64, 0);
        while steps <= most_steps / 2
            && failures < Config::FAILED_ANNEALINGS
            && (Config::WORTH_PLANNING * steps as f64..Config::HOPELESS_STEPS).contains(&self.cost)
        {
            match anneal(atoms, self, steps, meter)? {
                annealed if annealed.cost < Config::GAIN_WORTH_KEEPING * self.cost => *self = annealed,
                _ => failures += 1,
            }
            steps *= 2;
        }
        Ok(())
    }
}

/// Anneals `from` for about `steps` units of work. The result may be worse than `from`.
fn anneal(atoms: &Atoms, from: &Decomposition, steps: u64, meter: &mut Meter) -> Result<Decomposition, Stop> {
    let tree = Tree::of_decomposition(from);
    let average = from.cost / tree.nodes.len() as f64;
    let is_costly: Vec<bool> = from.costs().map(|cost| cost >= average).collect();
    let costly: Vec<NodeId> = (0..tree.nodes.len() as NodeId).filter(|&node| is_costly[node as usize]).collect();
    meter.spend(Config::STEPS_PER_SWEPT_VERTEX * tree.nodes.len())?;
    let exits = exits_near(atoms, &tree, &is_costly);
    let mut annealing = Annealing { tree, exits, is_costly, random: Random::new(steps), spare: Vec::new() };
    let passes = steps / (Config::STEPS_PER_ROTATION * costly.len().max(1)) as u64;
    for pass in 0..passes {
        let heat = 1.0 - pass as f64 / passes as f64;
        meter.spend(Config::STEPS_PER_ROTATION * costly.len())?;
        costly.iter().for_each(|&node| annealing.try_rotation(node, Config::FIRST_HEAT * heat * heat));
    }
    let root = annealing.tree.nodes.len() as NodeId - 1;
    Ok(annealing.tree.decomposition(root))
}

/// Returns a sorted list of exits for each node of the tree. A list is kept only if its node is the root, or is a side
/// of a costly join. The other lists are emptied to save memory.
fn exits_near(atoms: &Atoms, tree: &Tree, is_costly: &[bool]) -> Vec<Vec<ExitId>> {
    let mut exits: Vec<Vec<ExitId>> = Vec::with_capacity(tree.nodes.len());
    for (node, &is_costly) in tree.nodes.iter().zip(is_costly) {
        let mut own = Vec::new();
        match node.part {
            NodeKind::Atom(atom) => own.extend(atoms.exits(atom).map(|(exit, _)| exit)),
            NodeKind::Join => {
                let sides = node.sides.map(|side| side as usize);
                together(&exits[sides[0]], &exits[sides[1]], &mut own);
                sides.into_iter().filter(|_| !is_costly).for_each(|side| exits[side] = Vec::new());
            }
        }
        exits.push(own);
    }
    exits
}

/// Sets `exits` to the exits of the union of two disjoint regions. `first` and `second` are the sorted exits of those
/// regions. An edge in both lists lies inside the union, so the result is the symmetric difference of the lists.
#[inline]
fn together(mut first: &[ExitId], mut second: &[ExitId], exits: &mut Vec<ExitId>) {
    exits.clear();
    while let ([a, ..], [b, ..]) = (first, second) {
        exits.extend((a != b).then_some(a.min(b)));
        (first, second) = (&first[usize::from(a <= b)..], &second[usize::from(b <= a)..]);
    }
    exits.extend(first.iter().chain(second));
}

struct Annealing {
    tree: Tree,
    exits: Vec<Vec<ExitId>>,
    /// For each node, whether it may be rotated.
    is_costly: Vec<bool>,
    random: Random,
    spare: Vec<ExitId>,
}

impl Annealing {
    /// Tries a random rotation at `top`. A rotation changes two joins, and is kept if their total cost satisfies
    /// new ≤ old × (1 + r). Here r is a random number between 0 and `heat`.
    fn try_rotation(&mut self, top: NodeId, heat: f64) {
        let (Node { sides, exits, .. }, dice) = (self.tree.node(top), self.random.below(1 << 12));
        let side = if sides.iter().all(|&side| self.is_costly[side as usize]) {
            dice & 1
        } else {
            usize::from(self.is_costly[sides[1] as usize])
        };
        let (inner, z) = (sides[side], sides[1 - side]);
        if !self.is_costly[inner as usize] {
            return;
        }
        let [x, y] = [dice >> 1 & 1, !dice >> 1 & 1].map(|side| self.tree.node(inner).sides[side]);
        together(&self.exits[x as usize], &self.exits[z as usize], &mut self.spare);
        let width = |node| self.tree.node(node).exits;
        let price = |beside, middle, last| {
            cost::of_join([width(x), width(beside)], middle) + cost::of_join([middle, width(last)], exits)
        };
        // `luck` is cubed below, so that small rises in cost are often accepted and large ones rarely.
        let luck = (dice >> 2) as f64 / 1024.0;
        if price(z, self.spare.len() as u32, y) <= price(y, width(inner), z) * (1.0 + heat * luck * luck * luck) {
            let atoms = self.tree.node(x).atoms + self.tree.node(z).atoms;
            self.tree.nodes[inner as usize] =
                Node { part: NodeKind::Join, sides: [x, z], exits: self.spare.len() as u32, atoms };
            self.tree.nodes[top as usize].sides = [inner, y];
            std::mem::swap(&mut self.exits[inner as usize], &mut self.spare);
        }
    }
}
