//! Lists the edges that leave a region (a set of squares) in clockwise order. Such an edge is called an *exit*, and the
//! list is the region's *boundary*.
//!
//! Dynamic programming keeps a table of frontier states for each region. A *join* combines the tables of two regions
//! into the table of their union. Within a region, a route forms paths that connect the exits in pairs. These paths
//! cannot cross. So if the exits are numbered clockwise, only non-crossing pairings occur. There are few such pairings,
//! and the same pairings recur in every region. A large table saves space by storing each distinct pairing only once.
//!
//! If a region has a hole or several components, it has several outlines, and so no single clockwise order. Its
//! boundary lists the exits of one outline after another. Joins of such a region are slower, but still correct.

use crate::tables::atoms::{Atoms, ExitId};
use crate::tables::decompose::NodeKind;

/// The boundaries of the regions that are waiting to be joined. The boundaries are computed lazily, because they are
/// needed only for joining large tables.
#[derive(Default)]
pub struct Boundaries {
    followed: usize,
    waiting: Vec<Vec<ExitId>>,
}

impl Boundaries {
    /// Removes and returns the boundaries of the two regions that the next join combines. The joins form a binary tree,
    /// whose nodes are processed in postfix order. `parts` lists all the nodes that have been processed so far.
    pub fn take_sides(&mut self, atoms: &Atoms, parts: &[NodeKind]) -> Option<[Vec<ExitId>; 2]> {
        for &part in &parts[self.followed..] {
            let boundary = match part {
                NodeKind::Atom(atom) => atoms.neighbours(atom).map(|(exit, _)| exit).collect(),
                NodeKind::Join => {
                    self.waiting.pop().zip(self.waiting.pop()).map(|(second, first)| splice(&first, &second))?
                }
            };
            self.waiting.push(boundary);
        }
        self.followed = parts.len() + 1;
        self.waiting.pop().zip(self.waiting.pop()).map(|(second, first)| [first, second])
    }

    /// Stores the boundary of a join's result. Call this after [`Boundaries::take_sides`].
    pub fn put(&mut self, boundary: &[ExitId]) {
        self.waiting.push(boundary.into());
    }
}

/// The index of the first exit of `base` that is also an exit of `other`, or the length of `base` if there is none.
pub fn gap(base: &[ExitId], other: &[ExitId]) -> usize {
    base.iter().position(|exit| other.contains(exit)).unwrap_or(base.len())
}

/// The boundary of the union of two regions, whose boundaries are `base` and `other`. Exits that are in both lists are
/// dropped. The remaining exits of `other` are inserted into `base`, at the index that [`gap`] returns.
pub fn splice(base: &[ExitId], other: &[ExitId]) -> Vec<ExitId> {
    let (before, after) = base.split_at(gap(base, other));
    let (last, first) = other.split_at(other.iter().position(|exit| Some(exit) == after.first()).unwrap_or(0));
    let inserted = first.iter().chain(last).filter(|exit| !after.contains(exit));
    before.iter().chain(inserted).chain(after.iter().filter(|exit| !other.contains(exit))).copied().collect()
}
