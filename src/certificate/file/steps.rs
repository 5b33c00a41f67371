//! The steps of a proof by case analysis that a board has no route. Version 5 of the certificate format introduced
//! these steps. That version is released, so the serialised names of the fields and variants must not change.
//!
//! The cases form a tree, and the steps are listed in depth-first order. The verifier keeps track of which edges are
//! used, ruled out or undecided. After every step it makes the *forced moves*, which are simple deductions such as "a
//! square with only two edges left uses both".
//!
//! A *region* is a set of open squares, written as a list of rectangles. An *exit* of a region is an edge that leaves
//! the region. Squares are coloured as on a chessboard. An exit is "from white" if its square inside the region is
//! white, and "from black" otherwise.

use serde::{Deserialize, Serialize};

use super::{Area, Coordinates, Lemma, Shade, Size};

/// One step of the proof. There are three kinds of step:
///
/// - A *supposition* makes an assumption, and so opens a case.
/// - A *leaf* refutes the innermost open case and closes it. The verifier then knows that the assumption of that case
///   is false. The last leaf comes when no case is open, and refutes the board itself.
/// - A step of the third kind marks some edges as used or ruled out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum ProofStep {
    /// Suppose that the route uses this edge.
    SupposeEdge([Coordinates; 2]),
    /// Suppose that an end of the tour lies in the region.
    SupposeEnd { end: End, region: Vec<Area> },
    /// Counting the region's white and black squares shows that the route must use every undecided exit from `colour`.
    /// The verifier marks those exits as used, and rules out the undecided exits from the other colour.
    Tight { region: Vec<Area>, colour: Shade },
    /// Failed-literal probing. For each of these edges, the verifier assumes that the edge is used, and checks that the
    /// forced moves reach a contradiction. It then rules the edge out.
    Probes(Vec<[Coordinates; 2]>),
    /// A leaf: the forced moves have reached a contradiction.
    Contradiction {},
    /// A leaf: a parity argument. Each of the `rooms` is a region that the route passes through just once, so it can be
    /// contracted to a vertex. Grinberg's theorem for the contracted graph, taken modulo 4, gives an equation over
    /// GF(2). Adding all the `equations` to that equation gives 0 = 1.
    Parity { rooms: Vec<Vec<Area>>, equations: Vec<Equation> },
    /// A leaf: a pigeonhole argument about a region called the *hall*. The hall is `room.region`. Let c be
    /// `room.colour`. A *crossing* is any of these:
    ///
    /// - a used edge that leaves the hall from a square of colour c;
    /// - an end of the tour on a square of colour c inside the hall;
    /// - an end of the tour on a square of the other colour outside the hall.
    ///
    /// Each of the `pockets` is a region that the route cannot visit without a crossing, and no crossing can serve two
    /// pockets. But counting the hall's white and black squares shows that there are fewer crossings than pockets.
    Crossings { room: CountedRegion, pockets: Vec<CountedRegion> },
    /// A leaf: lemmas and a clausal proof refute the board, with the edges decided so far taken as given.
    Lemmas { window: Vec<Coordinates>, lemmas: Vec<Lemma>, proof: Vec<Vec<i32>> },
    /// A leaf: dynamic programming refutes the board, with the edges decided so far taken as given. Each inner list
    /// defines a region as a union of squares and earlier regions.
    Joins(Vec<Vec<i64>>),
}

/// The end of the tour that a supposition is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    First,
    Last,
    /// At least one of the two ends. This is allowed only if both ends have the same set of possible squares. The
    /// reverse of a tour is then a tour too, so the verifier may assume that the end in the region is the first end.
    Either,
}

/// A parity equation that holds no matter how a route runs through `squares`. If `odd` is true, the route uses an odd
/// number of the `edges`. Otherwise it uses an even number of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equation {
    pub squares: Vec<Coordinates>,
    pub edges: Vec<[Coordinates; 2]>,
    pub odd: bool,
}

/// A hall or a pocket of [`ProofStep::Crossings`]. The argument counts the edges that leave `region` from squares of
/// `colour`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountedRegion {
    pub region: Vec<Area>,
    pub colour: Shade,
}

impl ProofStep {
    pub fn is_supposition(&self) -> bool {
        matches!(self, Self::SupposeEdge(_) | Self::SupposeEnd { .. })
    }

    pub(super) fn size(&self) -> Size {
        let own = Size { numbers: 4, lists: 4 };
        own + match self {
            Self::SupposeEdge(_) | Self::Contradiction {} => Size::default(),
            Self::SupposeEnd { region, .. } | Self::Tight { region, .. } => Size::of(region),
            Self::Probes(edges) => Size::of(edges),
            Self::Parity { rooms, equations } => {
                Size::of_each(rooms)
                    + equations.iter().map(|each| Size::of(&each.squares) + Size::of(&each.edges)).sum()
            }
            Self::Crossings { room, pockets } => pockets.iter().chain([room]).map(|side| Size::of(&side.region)).sum(),
            Self::Lemmas { window, lemmas, proof } => {
                Size::of(window) + lemmas.iter().map(Lemma::size).sum() + Size::of_each(proof)
            }
            Self::Joins(joins) => Size::of_each(joins),
        }
    }
}
