//! An argument by cases that a board has no route. The argument is a tree. An inner node decides some edges or splits
//! into two cases, and a leaf refutes its case by another argument.
//!
//! The tree is stored as a list of [`Move`] entries, in depth-first order. A supposition opens a case, and a leaf
//! closes the innermost open case. From then on that case's supposition is known to be false, so the opposite case
//! needs no supposition of its own. For example:
//!
//! ```text
//! suppose A
//!     suppose B
//!         leaf: refutes "A and B"
//!     leaf: refutes "A and not B"
//! leaf: refutes "not A"
//! ```
//!
//! The last leaf comes when no case is open, and completes the argument. Unit propagation runs after every entry. The
//! edges that it decides are not listed.

use super::Reason;
use crate::board::{Board, Colour, Edge, Region};

#[derive(Clone, Debug)]
pub struct Cases {
    pub moves: Vec<Move>,
    /// The board just before the first supposition. Edges that are known to be used are recorded as *given lines*, and
    /// edges that are ruled out as *given crosses*.
    ///
    /// The field is `None` if `explain` built the argument with one case for each square on which an end of the tour
    /// may lie. The board of each leaf is then the original board with that end fixed. `explain` writes no certificate,
    /// so it does not need this field.
    pub forced: Option<Board>,
}

/// One entry in the list that stores the tree.
#[derive(Clone, Debug)]
pub enum Move {
    /// Opens a case.
    Suppose(Supposition),
    /// A counting argument about the undecided exits of `region`. An *exit* is an edge that leaves the region, and it
    /// is *from* the chessboard colour of its inner square. The region's squares of `colour` get enough edges only if
    /// every undecided exit from `colour` is used. So those exits are marked as used, and the undecided exits from the
    /// other colour are ruled out.
    Tight { region: Region, colour: Colour },
    /// Failed literals: using any one of these edges leads to a contradiction by unit propagation, so each edge is
    /// ruled out in turn.
    FailedProbes(Vec<Edge>),
    /// Closes the innermost open case.
    Refute(Box<Leaf>),
}

/// A case that has no route.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// The board of this case. It records all that is known in the case: used edges as given lines, ruled-out edges as
    /// given crosses, and the squares on which the ends of a tour may lie.
    pub board: Board,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub enum Supposition {
    /// The route uses this edge.
    Edge(Edge),
    /// An end of the tour lies on one of these squares.
    End(WhichEnd, Region),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichEnd {
    First,
    Last,
    /// At least one of the two ends. Both ends have the same possible squares, so by symmetry the supposition can be
    /// taken to be about the first end.
    Either,
}

impl Cases {
    /// Each leaf, with the suppositions on the path to it, from the outermost to the innermost.
    pub fn leaves(&self) -> impl Iterator<Item = (Vec<&Supposition>, &Leaf)> {
        let mut open = Vec::new();
        self.moves.iter().filter_map(move |each| match each {
            Move::Suppose(supposition) => {
                open.push(supposition);
                None
            }
            Move::Refute(leaf) => {
                let suppositions = open.clone();
                open.pop();
                Some((suppositions, &**leaf))
            }
            Move::Tight { .. } | Move::FailedProbes(_) => None,
        })
    }

    /// The single leaf of an argument that supposes nothing. It is `None` if the argument splits into cases.
    pub fn only_leaf(&self) -> Option<&Leaf> {
        self.leaves().next().filter(|(suppositions, _)| suppositions.is_empty()).map(|(_, leaf)| leaf)
    }
}
