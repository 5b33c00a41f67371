//! Random decompositions, for tests. A *decomposition* is the order in which dynamic programming joins the regions of a
//! board, and the tests check that no answer depends on that order.

use super::tree::{Decomposition, NodeId, Tree};
use crate::random::Random;
use crate::tables::atoms::Atoms;

impl Decomposition {
    /// A random decomposition that is cheap enough to run. Most of its joins are between neighbouring regions.
    pub fn at_random(atoms: &Atoms, random: &mut Random) -> Self {
        // Most orders are far too expensive even on a small board. So keep drawing random orders until one costs less
        // than a limit. The limit rises with each try.
        let mut tries = (1..).map(|number| (Self::any(atoms, random), 2e4 * f64::from(number)));
        tries.find(|(order, most)| order.cost < *most).unwrap().0
    }

    fn any(atoms: &Atoms, random: &mut Random) -> Self {
        let mut tree = Tree::of_atoms(atoms);
        // An *atom* is one of the regions that exist before any join. Each entry of `regions` holds a region's node in
        // the tree, and the atoms that make up the region.
        let mut regions: Vec<(NodeId, Vec<u32>)> = (0..atoms.len() as u32).map(|atom| (atom, vec![atom])).collect();
        while regions.len() > 1 {
            let (first, mut members) = random.take(&mut regions).unwrap();
            let beyond: Vec<u32> =
                members.iter().flat_map(|&atom| atoms.neighbours(atom)).map(|(_, other)| other).collect();
            let near: Vec<usize> =
                (0..regions.len()).filter(|&at| regions[at].1.iter().any(|atom| beyond.contains(atom))).collect();
            let place =
                random.pick(&near).filter(|_| random.below(20) > 0).unwrap_or_else(|| random.below(regions.len()));
            let (second, others) = regions.swap_remove(place);
            members.extend(others);
            let beyond = members.iter().flat_map(|&atom| atoms.neighbours(atom));
            let exits = beyond.filter(|(_, other)| !members.contains(other)).count() as u32;
            regions.push((tree.join([first, second], exits), members));
        }
        tree.decomposition(regions[0].0)
    }
}
