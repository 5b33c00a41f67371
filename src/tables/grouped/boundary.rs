//! The clockwise order of the edges around a region (a set of squares). An *exit* is an edge that leaves the region.
//! The region's *boundary* is the list of its exits in clockwise order.
//!
//! Dynamic programming keeps a table for each region, and *joins* two tables to get the table of the regions' union.
//! Within a region, a route forms paths that connect the exits in pairs. Paths in the plane cannot cross. So if the
//! exits are numbered clockwise, only non-crossing pairings occur. There are few such pairings, and the same ones recur
//! in every region. Large tables exploit this by storing each distinct pairing only once.
//!
//! If a region has a hole or several components, it has several outlines, and so no single clockwise order. Its
//! boundary then lists the exits outline by outline. Such a region is slower to join, but the results are still
//! correct.

use crate::tables::atoms::{Atoms, ExitId};
use crate::tables::decompose::NodeKind;

/// The boundaries of the regions that are waiting to be joined. Only joins of large tables need boundaries, so they are
/// computed lazily.
#[derive(Default)]
pub struct Boundaries {
    followed: usize,
    waiting: Vec<Vec<ExitId>>,
}

impl Boundaries {
    /// Removes and returns the boundaries of the two regions that the next join combines. The joins form a binary tree.
    /// `parts` lists the nodes of that tree in postfix order, and stops just before the next join. If `parts` has grown
    /// since the last call, the boundaries of the new nodes are computed first.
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

    /// Records the boundary of the region that a join has made. Call this after [`Boundaries::take_sides`].
    pub fn put(&mut self, boundary: &[ExitId]) {
        self.waiting.push(boundary.into());
    }
}

/// The index of the first exit of `base` that is also an exit of `other`, or the length of `base` if there is none.
pub fn gap(base: &[ExitId], other: &[ExitId]) -> usize {
    base.iter().position(|exit| other.contains(exit)).unwrap_or(base.len())
}

/// The boundary of the union of two regions. Their shared edges are dropped, and the remaining exits of `other` are
/// inserted into `base` at the [`gap`].
pub fn splice(base: &[ExitId], other: &[ExitId]) -> Vec<ExitId> {
    let (before, after) = base.split_at(gap(base, other));
    let (last, first) = other.split_at(other.iter().position(|exit| Some(exit) == after.first()).unwrap_or(0));
    let inserted = first.iter().chain(last).filter(|exit| !after.contains(exit));
    before.iter().chain(inserted).chain(after.iter().filter(|exit| !other.contains(exit))).copied().collect()
}
