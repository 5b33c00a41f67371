//! A proof, by dynamic programming over small cuts, that a board has no route.
//!
//! The board is split recursively into *parts*. An *exit* of a part is an edge that leaves the part. Unit propagation
//! runs on the whole board first, and an edge that it rules out does not count as an exit.
//!
//! A *pattern* (frontier state) is one way for a route to run through a part: it says which exits are used, and which
//! pairs of exits are connected inside the part. A part's *table* lists all its patterns. A *join* computes the table
//! of a larger part from two smaller tables. If some table is empty, there is no route.

use crate::board::{Edge, Region, Square};

/// A path through a part, written as two indices into [`Part::exits`]. If the part has n exits, index n stands for the
/// first square of a tour, and index n + 1 for the last square.
pub type Path = [u8; 2];

/// The parts of a refutation. Each part is listed after the parts that it contains, and the last part has no pattern.
#[derive(Clone, Debug)]
pub struct CutTables {
    pub parts: Vec<Part>,
    /// The longest list of exits that occurred in any join, including the intermediate joins within a part.
    pub widest_cut: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// The squares and smaller parts that make up this part. Joining their tables in this order gives this part's
    /// table.
    pub members: Vec<Member>,
    pub exits: Vec<Edge>,
    /// The part's table. A large table is omitted, and this list is then empty. The two tables that go into the final
    /// join are never omitted.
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

    /// The list of exits of each large part. A part is large if it has `squares` squares or more. Parts with no exit
    /// are skipped.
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
