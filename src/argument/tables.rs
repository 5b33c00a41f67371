//! A proof, by dynamic programming over small cuts, that a board has no route.
//!
//! The board is split recursively into *parts*. An *exit* of a part is an edge that leaves the part. Unit propagation
//! runs on the whole board first, and an edge that it rules out does not count as an exit.
//!
//! A route may pass through a part several times. A *pattern* (frontier state) summarises these passes: it says which
//! exits are used, and which pairs of exits are connected inside the part. A part's *table* lists all its possible
//! patterns. If some table is empty, there is no route.
//!
//! A *join* computes the table of the union of two parts from the tables of those parts.

use crate::board::{Edge, Region, Square};

/// A path through a part, given by its two ends. Each end is an index into [`Part::exits`]. A tour may also begin or
/// end inside the part. If the part has n exits, index n stands for the tour's first square, and index n + 1 for its
/// last square.
pub type Path = [u8; 2];

/// The parts that make up the proof. Each part is listed after the parts that it contains. The last part's table is
/// empty.
#[derive(Clone, Debug)]
pub struct CutTables {
    pub parts: Vec<Part>,
    /// The exits of the part that has the most exits. That part might be an intermediate result that is not listed in
    /// `parts`.
    pub widest_cut: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// The squares and smaller parts that make up this part. Joining their tables in this order gives this part's
    /// table.
    pub members: Vec<Member>,
    pub exits: Vec<Edge>,
    /// The part's table. If the table is large, it is not stored, and this list is empty. However, the two tables that
    /// go into the final join are always stored.
    pub patterns: Vec<Vec<Path>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Member {
    Square(Square),
    /// An index into [`CutTables::parts`].
    Part(usize),
}

impl CutTables {
    pub fn region(&self, part: usize) -> Region {
        let (mut squares, mut due) = (Vec::new(), vec![Member::Part(part)]);
        while let Some(member) = due.pop() {
            match member {
                Member::Square(square) => squares.push(square),
                Member::Part(part) => due.extend(&self.parts[part].members),
            }
        }
        squares.into_iter().collect()
    }

    /// The two parts whose join gave the empty table, or `None` if the last part is not a join of just two parts.
    pub fn decisive(&self) -> Option<[usize; 2]> {
        match self.parts.last()?.members[..] {
            [Member::Part(first), Member::Part(second)] => Some([first, second]),
            _ => None,
        }
    }

    /// For each part that has at least `squares` squares, the list of its exits. Parts with no exit are skipped.
    pub fn cuts(&self, squares: usize) -> Vec<&[Edge]> {
        let mut sizes: Vec<usize> = Vec::new();
        for part in &self.parts {
            let size = |member: &Member| if let Member::Part(inner) = member { sizes[*inner] } else { 1 };
            sizes.push(part.members.iter().map(size).sum());
        }
        let large = self.parts.iter().zip(sizes).filter(|(part, size)| *size >= squares && !part.exits.is_empty());
        large.map(|(part, _)| &part.exits[..]).collect()
    }
}
