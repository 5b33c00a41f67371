//! An argument by cases, which proves that a board has no route. The argument is a tree. An inner node either decides
//! some edges (marks them as used or ruled out), or splits into two cases. A leaf gives a reason why its case has no
//! route.
//!
//! The tree is stored as a list of [`Move`] entries, in depth-first order. The entry "suppose A" opens a case. A leaf
//! closes the innermost open case. Once the case A is closed, A is known to be false, so the case "not A" needs no
//! entry to open it. For example:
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
    /// The board, with the edges that were decided before the first supposition. It records the used edges as given
    /// lines, and the ruled-out edges as given crosses.
    ///
    /// The field is `None` if the argument simply has one case for each possible start (or end) of a tour. Such an
    /// argument is built only as an explanation, and is never turned into a certificate.
    pub forced: Option<Board>,
}

/// One entry in the list that stores the tree.
#[derive(Clone, Debug)]
pub enum Move {
    /// Opens a case.
    Suppose(Supposition),
    /// Decides the edges that leave `region`, by counting its squares of each chessboard colour.
    ///
    /// Some undecided edges leave the region from squares of `colour`. These edges are marked as used. The undecided
    /// edges that leave from squares of the opposite colour are ruled out.
    ///
    /// For example, let `colour` be white. Suppose that, to reach degree 2, the region's white squares need 7 more
    /// edges in total, and its black squares need 4. An edge inside the region joins a white square to a black square,
    /// so the route can add at most 4 such edges. The white squares therefore need at least 3 edges that leave the
    /// region. If they have exactly 3 such edges undecided, the route must use all 3, and also 4 edges inside the
    /// region. Those 4 edges are all that the black squares need, so no more edges can leave from black squares.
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
    /// The board of this case. It records which edges are used or ruled out in this case, and where the ends of a tour
    /// may lie.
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
    /// At least one of the two ends. This variant is used only if both ends have the same possible squares. The tour
    /// can then be reversed, so we may assume that the supposition holds for the first end.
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
