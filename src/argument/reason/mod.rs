//! Why a board has no route. The engines, `explain` and `prove` all use the one type [`Reason`].
//!
//! Squares are coloured as on a chessboard. A *region* is a set of open squares. An *exit* of a region is an edge that
//! leaves the region. An exit is *from white* if it leaves the region from a white square, and likewise for black.
//!
//! Some arguments are made of lemmas about regions. A *cut lemma* says that a route must use an exit of a region. A
//! *balance lemma* gives an upper bound on the number of used exits from white, or from black.
//!
//! A *forced move* uses or rules out an edge by unit propagation. An end of a tour is *free* if its square is not fixed
//! in advance.

mod cases;

use serde::{Serialize, Serializer};

pub use cases::{Cases, Leaf, Move, Supposition, WhichEnd};

use super::crossings::{counts_ends, outnumber_with_ends, outnumbered};
use super::{Balance, CutLemma, CutTables, GrinbergSum, Lemma, ParityEquations, Refutation};
use crate::board::{Board, Colour, ColourCounts, Edge, Region, Square};

/// The kind of argument behind a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReasonKind {
    /// The board has too few open squares. A circuit needs at least four, and a tour needs at least one.
    TooFewSquares,
    /// The numbers of white and black squares rule out a route, which must alternate colours. A circuit needs equal
    /// numbers. For a tour, the colours of the two ends determine what the difference must be.
    ColourCount,
    /// A square has fewer than two open neighbours, and cannot be an end of a tour.
    DeadEnd,
    /// Some squares cannot be reached from the others.
    SeparateParts,
    /// A region has more squares of one colour than of the other. The surplus squares need edges to squares outside the
    /// region, and there are too few such edges.
    RegionSurplus,
    /// A pigeonhole argument. A count of the white and black squares in a central region shows that a route can use at
    /// most k of a certain set of edges. But more than k other regions each need a different edge from that set.
    Crossings,
    /// A search ruled out every possibility.
    Search,
    /// One edge is the only way to some squares.
    CutEdge,
    /// One square is the only way to some others.
    CutSquare,
    /// Forced moves close a loop that misses some square.
    ForcedLoop,
    /// Grinberg's theorem rules out a circuit. The theorem gives an equation that the faces inside a circuit must
    /// satisfy, and no set of faces satisfies it. If a circuit can pass through a region only once, that region is
    /// first contracted to a vertex.
    FaceParity,
    /// The user has marked edges that must be used, called *lines*, but no route can use them all. Either some line
    /// enters a blocked square or crosses a wall, or too many lines meet at one square.
    BadLine,
    /// Dynamic programming shows that there is no route. It splits the board into parts that are joined by few edges.
    Tables,
    /// An argument that first decides the forced edges, and then splits into cases if necessary. Each case is refuted
    /// by a reason of its own.
    Cases,
    /// A system of linear equations over GF(2) has no solution. The equations come from the forced edges, from small
    /// regions, and from Grinberg's theorem taken modulo 4.
    ParityEquations,
}

impl ReasonKind {
    fn name_and_depth(self) -> (&'static str, u8) {
        match self {
            Self::TooFewSquares => ("too-few-squares", 0),
            Self::BadLine => ("bad-line", 0),
            Self::ColourCount => ("colour-count", 1),
            Self::DeadEnd => ("dead-end", 2),
            Self::SeparateParts => ("separate-parts", 3),
            Self::CutEdge => ("cut-edge", 4),
            Self::CutSquare => ("cut-square", 4),
            Self::ForcedLoop => ("forced-loop", 5),
            Self::RegionSurplus => ("region-surplus", 6),
            Self::FaceParity => ("face-parity", 7),
            Self::Crossings => ("crossings", 8),
            Self::Search => ("search", 9),
            Self::Tables => ("tables", 10),
            Self::ParityEquations => ("parity-equations", 11),
            Self::Cases => ("cases", 12),
        }
    }

    /// The name of this kind in JSON, such as `dead-end`.
    pub fn name(self) -> &'static str {
        self.name_and_depth().0
    }

    /// A rank for comparing reasons: a higher rank means a reason that is harder to see.
    pub(crate) fn depth(self) -> u8 {
        self.name_and_depth().1
    }

    /// Whether this kind of reason is expensive to find. The other kinds can be found in roughly linear time.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn is_deep(self) -> bool {
        self.depth() >= Self::Crossings.depth()
    }
}

impl Serialize for ReasonKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Why a board has no circuit, or no tour if a tour is asked for. A reason displays as one sentence.
#[derive(Clone, Debug)]
pub struct Reason {
    argument: Box<Argument>,
    /// The board, which is needed to describe regions and to choose between the words "circuit" and "tour". It is set
    /// in every reason that an engine returns.
    pub(super) board: Option<Box<Board>>,
}

/// The content of a [`Reason`], with all that a reader needs to check it. The simplest arguments come first.
#[derive(Clone, Debug)]
pub enum Argument {
    TooFewSquares,
    /// The user requires the route to use more than `most` edges at `square`, which is impossible. `most` is 0 if the
    /// square is blocked, or if one of the required edges crosses a wall.
    BadLine {
        square: Square,
        most: usize,
    },
    ColourCount(ColourCounts),
    DeadEnd(Square),
    /// No edge leaves `part`. `parts` is the number of connected components of the board. Only `explain` counts the
    /// components, so `parts` is `None` in a reason from an engine.
    SeparateParts {
        part: Region,
        parts: Option<usize>,
    },
    /// Removing `edge` disconnects `side` from the rest of the board.
    CutEdge {
        edge: Edge,
        side: Region,
    },
    /// Removing `square` disconnects `side` from the rest of the board.
    CutSquare {
        square: Square,
        side: Region,
    },
    /// In each pair, the square is the only way into the region. A tour must have an end in each region. The regions
    /// are disjoint and contain no fixed end, so each region needs its own free end. But there are more regions than
    /// free ends.
    Pendants(Vec<(Square, Region)>),
    /// The forced moves `steps` close a loop through `region`, which is not the whole board.
    ForcedLoop {
        region: Region,
        steps: Vec<Forced>,
    },
    /// `region` has more squares of `colour` than of the other colour. The surplus squares need edges to the outside,
    /// but too few edges leave the region from squares of `colour`.
    RegionSurplus {
        region: Region,
        colour: Colour,
    },
    GrinbergSum(GrinbergSum),
    /// A pigeonhole argument about a central region, the *hall*, and several other regions, the *pockets*.
    ///
    /// The field `hall` is a balance lemma about the hall. Suppose that the lemma lets a route use at most k of the
    /// hall's exits from white. (The argument for black is the same.) Each pocket has its own group of those exits,
    /// and a route needs an edge from that group to visit the pocket. No two groups share an edge, so the route needs
    /// one exit of the hall per pocket. But there are more than k pockets.
    ///
    /// The group of `pockets[i]` is `hall.groups[i]`.
    Crossings {
        hall: Balance,
        pockets: Vec<CutLemma>,
    },
    /// A search found this unsatisfiable core of lemmas and degree constraints. If `minimal` is set, dropping any one
    /// of them makes the rest satisfiable.
    Search {
        core: Refutation,
        minimal: bool,
    },
    Tables(CutTables),
    Cases(Cases),
    /// Linear equations over GF(2) add up to 0 = 1. This argument occurs only inside [`Self::Cases`].
    ParityEquations(ParityEquations),
    /// Forced moves reach a contradiction at this square. `None` means that they leave no possible square for an end of
    /// the tour. This argument occurs only inside [`Self::Cases`].
    ForcedConflict(Option<Square>),
    /// The backtracker tried every branch. It keeps no record that could be checked.
    Exhausted,
}

/// A forced move.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Forced {
    /// The square whose degree constraint forces the move. It is one end of `edge`.
    pub at: Square,
    pub edge: Edge,
    /// True if the edge must be used, because `at` has only two edges that are not ruled out. False if the edge is
    /// ruled out, because `at` already uses two other edges.
    pub used: bool,
}

impl From<Argument> for Reason {
    fn from(argument: Argument) -> Self {
        Self { argument: Box::new(argument), board: None }
    }
}

/// Picks the simplest reason that an unsatisfiable core contains.
impl From<Refutation> for Reason {
    fn from(core: Refutation) -> Self {
        let search = |core| Self::from(Argument::Search { core, minimal: false });
        let simpler = |lemma: &Lemma| match lemma {
            Lemma::Cut(cut) if cut.exits.is_empty() => {
                Some(Argument::SeparateParts { part: cut.region.clone(), parts: None }.into())
            }
            Lemma::Cut(cut) if cut.is_impossible() => {
                Some(search(Refutation { window: Region::default(), lemmas: vec![lemma.clone()] }))
            }
            // Try a pigeonhole argument. Even if it failed when this balance lemma was learned, it might succeed now,
            // with the cut lemmas that were learned later.
            Lemma::Balance(hall) => Self::of_crossings(hall, &core.lemmas),
            _ => None,
        };
        core.lemmas.iter().find_map(simpler).unwrap_or_else(|| search(core))
    }
}

impl Reason {
    /// The kind of argument. Different engines may give different kinds for the same board.
    pub fn kind(&self) -> ReasonKind {
        match &*self.argument {
            Argument::TooFewSquares => ReasonKind::TooFewSquares,
            Argument::BadLine { .. } => ReasonKind::BadLine,
            Argument::ColourCount(_) => ReasonKind::ColourCount,
            Argument::DeadEnd(_) => ReasonKind::DeadEnd,
            Argument::SeparateParts { .. } => ReasonKind::SeparateParts,
            Argument::CutEdge { .. } => ReasonKind::CutEdge,
            Argument::CutSquare { .. } | Argument::Pendants(_) => ReasonKind::CutSquare,
            Argument::ForcedLoop { .. } => ReasonKind::ForcedLoop,
            Argument::RegionSurplus { .. } => ReasonKind::RegionSurplus,
            Argument::GrinbergSum(_) => ReasonKind::FaceParity,
            Argument::Crossings { .. } => ReasonKind::Crossings,
            Argument::Tables(_) => ReasonKind::Tables,
            Argument::Cases(cases) => match cases.only_leaf().map(|leaf| leaf.reason.kind()) {
                Some(ReasonKind::ParityEquations | ReasonKind::FaceParity) => ReasonKind::ParityEquations,
                _ => ReasonKind::Cases,
            },
            Argument::ParityEquations(_) => ReasonKind::ParityEquations,
            Argument::Search { .. } | Argument::ForcedConflict(_) | Argument::Exhausted => ReasonKind::Search,
        }
    }

    /// Tries to build an [`Argument::Crossings`] from the balance lemma `hall`. That lemma bounds the number of used
    /// exits of a region. The attempt succeeds if the cut lemmas among `lemmas` together demand more of those exits
    /// than the bound allows.
    pub(crate) fn of_crossings(hall: &Balance, lemmas: &[Lemma]) -> Option<Self> {
        outnumbered(hall, lemmas).map(|(hall, pockets)| Argument::Crossings { hall, pockets }.into())
    }

    /// Tries to build an [`Argument::Crossings`] for a tour with two free ends. Such a tour can start or finish inside
    /// a pocket, so it might visit the pocket without using an exit of the hall. Returns the argument if it holds
    /// wherever the two ends lie. [`outnumber_with_ends`] checks this.
    pub(crate) fn of_crossings_with_ends(board: &Board, hall: Balance, pockets: &[CutLemma]) -> Option<Self> {
        let pockets: Vec<CutLemma> = pockets.iter().map(|pocket| CutLemma::new(board, pocket.region.clone())).collect();
        outnumber_with_ends(board, &hall, &pockets).then(|| Argument::Crossings { hall, pockets }.into())
    }

    /// Attaches `board`, so that the reason's sentence can describe regions and can choose between "circuit" and
    /// "tour".
    pub(crate) fn about(self, board: &Board) -> Self {
        Self { board: Some(Box::new(board.clone())), ..self }
    }

    pub(crate) fn argument(&self) -> &Argument {
        &self.argument
    }

    pub(crate) fn into_argument(self) -> Argument {
        *self.argument
    }

    /// The argument as an unsatisfiable core of lemmas. Returns `None` for these arguments:
    /// - a board with too few squares, which needs no lemmas;
    /// - the backtracker's search and dynamic programming, which use no lemmas;
    /// - a case split, and the two arguments that occur only inside a case split;
    /// - an [`Argument::Crossings`] in which a pocket may contain a tour's end, since lemmas cannot express it;
    /// - [`Argument::Pendants`], which no engine produces.
    pub(crate) fn refutation(&self, board: &Board) -> Option<Refutation> {
        let overfull = |region, colour: Colour| Lemma::Balance(Balance::new(board, region, colour.other()));
        let cut = |region: &Region| Lemma::Cut(CutLemma::new(board, region.clone()));
        // Makes a cut lemma and a balance lemma about `side`. Such pairs express the arguments `CutEdge` and
        // `CutSquare`.
        let counts = |side: &Region| [cut(side), overfull(side.clone(), side.tally().majority())];
        let mut window = Region::default();
        let lemmas = match &*self.argument {
            Argument::TooFewSquares
            | Argument::Exhausted
            | Argument::Pendants(_)
            | Argument::Tables(_)
            | Argument::Cases(_)
            | Argument::ParityEquations(_)
            | Argument::ForcedConflict(_) => return None,
            Argument::Crossings { hall, pockets } if counts_ends(hall, pockets) => return None,
            Argument::BadLine { square, .. } => {
                window = Region::from_sorted([*square].into_iter().filter(|&square| board.is_open(square)));
                Vec::new()
            }
            Argument::ColourCount(_) => {
                let whole = Region::whole(board);
                let is_white = *board.ends().excess(&whole, Colour::White).start() > 0;
                vec![overfull(whole, if is_white { Colour::White } else { Colour::Black })]
            }
            Argument::DeadEnd(square) => vec![overfull(dead_ends_up_to(board, *square), square.colour())],
            Argument::SeparateParts { part, .. } => vec![cut(part)],
            Argument::CutEdge { side, .. } => counts(side).into(),
            Argument::CutSquare { square, side } => {
                [counts(side), counts(&Region::union([side, &Region::from_sorted([*square])]))].concat()
            }
            Argument::ForcedLoop { region, steps } => {
                window = region.squares().chain(steps.iter().map(|step| step.at)).collect();
                vec![cut(region)]
            }
            Argument::RegionSurplus { region, colour } => vec![overfull(region.clone(), *colour)],
            Argument::Crossings { hall, pockets } => {
                pockets.iter().cloned().map(Lemma::Cut).chain([Lemma::Balance(hall.clone())]).collect()
            }
            Argument::GrinbergSum(sum) => vec![Lemma::GrinbergSum(sum.clone().into())],
            Argument::Search { core, .. } => return Some(core.clone()),
        };
        Some(Refutation { window, lemmas })
    }
}

/// Returns a set of dead ends such that no route visits them all. A *dead end* is a square with fewer than two edges,
/// so a route can visit it only by starting or finishing there.
///
/// An [`Argument::DeadEnd`] stores just one square, and the caller must pass that square as `last`. For a circuit, one
/// dead end is enough to refute the board, so the set contains only `last`.
///
/// For a tour, one dead end might not be enough. For example, suppose that a tour can start and finish on any two white
/// squares. It can then visit two white dead ends, but not three. The argument stores only the third white dead end in
/// reading order. This function finds the first two again, and returns all three.
pub fn dead_ends_up_to(board: &Board, last: Square) -> Region {
    let ends = board.ends();
    let free = if ends.may_be_free(last) { ends.free.of(last.colour()) } else { 0 };
    let rivals = board.open_squares().filter(|&at| at.colour() == last.colour() && ends.may_be_free(at));
    let rivals = rivals.filter(|&at| board.directions(at).count() < 2).take(free as usize);
    rivals.chain([last]).collect()
}
