//! The *boundary* of a region is the list of its exits (the edges that leave it) in clockwise order.
//!
//! Dynamic programming keeps a table for each region, and *joins* two tables to get the table of the regions' union.
//! Within a region, a route forms paths that connect the exits in pairs. Paths in the plane cannot cross. So if the
//! exits are numbered clockwise, only non-crossing pairings occur. There are few such pairings, and all regions can
//! share them. Large tables exploit this by storing each distinct pairing only once.
//!
//! If a region has a hole or several components, it has several outlines, and so no single clockwise order. Its
//! boundary then lists the exits of each outline together. Such a region is slower to join, but the results are still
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
    /// Removes and returns the boundaries of the two regions that the next join combines. `parts` is the tree of joins
    /// in postfix order, up to but excluding that join. The boundaries of nodes that are new since the last call are
    /// computed first.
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
