//! Why a board has no circuit, as the engine that decided it saw it.

use std::fmt;

use super::crossings::outnumbered;
use super::lemma::{Balance, Leaves, Lemma};
use crate::board::{Board, Colour, Region, Square, Tally};
use crate::counted;

/// The kind of argument behind a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Fewer than four squares are open.
    TooFewSquares,
    /// The open squares are not half white and half black.
    ColourCount,
    /// A square has fewer than two open neighbours.
    DeadEnd,
    /// Some squares cannot be reached from the others.
    SeparateParts,
    /// A region has a surplus of one colour that its exits cannot carry.
    RegionSurplus,
    /// More pockets must be crossed than a region's colours allow crossings.
    Crossings,
    /// A search ruled out every possibility.
    Search,
}

/// Why a board has no circuit. It displays as one sentence.
#[derive(Clone, Debug)]
pub struct Reason(pub(crate) Box<Cause>);

#[derive(Clone, Debug)]
pub enum Cause {
    TooFewSquares,
    ColourCount(Tally),
    DeadEnd(Square),
    SeparatePart(Region),
    /// Its bound is negative.
    Surplus(Balance),
    /// Each pocket demands an edge of its own group of `room`, and there are too many groups.
    Crossings {
        room: Balance,
        pockets: Vec<Leaves>,
    },
    Lemmas(Refutation),
    /// The backtracker tried everything, and keeps no record.
    Exhausted,
}

/// Lemmas that contradict each other, given that each square of `window` has two edges.
#[derive(Clone, Debug, Default)]
pub struct Refutation {
    pub window: Region,
    pub lemmas: Vec<Lemma>,
}

impl Cause {
    /// The simplest cause within lemmas that contradict each other.
    pub fn of_lemmas(window: Region, lemmas: Vec<Lemma>) -> Self {
        let simpler = |lemma: &Lemma| match lemma {
            Lemma::Leaves(leaves) if leaves.exits.is_empty() => Some(Self::SeparatePart(leaves.region.clone())),
            Lemma::Leaves(leaves) if leaves.is_impossible() => {
                Some(Self::Lemmas(Refutation { window: Region::default(), lemmas: vec![lemma.clone()] }))
            }
            // A pocket may have come to light after its room.
            Lemma::Balance(room) => outnumbered(room, &lemmas),
            _ => None,
        };
        lemmas.iter().find_map(simpler).unwrap_or(Self::Lemmas(Refutation { window, lemmas }))
    }
}

impl From<Cause> for Reason {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl Reason {
    /// The kind of argument. Engines may give different ones for the same board.
    pub fn kind(&self) -> ReasonKind {
        match *self.0 {
            Cause::TooFewSquares => ReasonKind::TooFewSquares,
            Cause::ColourCount(_) => ReasonKind::ColourCount,
            Cause::DeadEnd(_) => ReasonKind::DeadEnd,
            Cause::SeparatePart(_) => ReasonKind::SeparateParts,
            Cause::Surplus(_) => ReasonKind::RegionSurplus,
            Cause::Crossings { .. } => ReasonKind::Crossings,
            Cause::Lemmas(_) | Cause::Exhausted => ReasonKind::Search,
        }
    }

    /// The argument as lemmas. A board that is too small needs none, and the backtracker has none.
    pub(crate) fn refutation(&self, board: &Board) -> Option<Refutation> {
        let overfull = |region, colour: Colour| vec![Lemma::Balance(Balance::new(board, region, colour.other()))];
        let lemmas = match &*self.0 {
            Cause::TooFewSquares | Cause::Exhausted => return None,
            Cause::ColourCount(tally) => overfull(Region::whole(board), tally.majority()),
            Cause::DeadEnd(square) => overfull(Region::from_sorted([*square]), square.colour()),
            Cause::SeparatePart(part) => vec![Lemma::Leaves(Leaves::new(board, part.clone()))],
            Cause::Surplus(balance) => vec![Lemma::Balance(balance.clone())],
            Cause::Crossings { room, pockets } => {
                pockets.iter().cloned().map(Lemma::Leaves).chain([Lemma::Balance(room.clone())]).collect()
            }
            Cause::Lemmas(refutation) => return Some(refutation.clone()),
        };
        Some(Refutation { window: Region::default(), lemmas })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::TooFewSquares => write!(f, "fewer than four squares are open"),
            Cause::ColourCount(Tally { white, black }) => {
                write!(f, "there are {white} white squares and {black} black")
            }
            Cause::DeadEnd(square) => write!(f, "{square} is a dead end"),
            Cause::SeparatePart(part) => write!(f, "{} cannot be reached from the rest", part.outline()),
            Cause::Surplus(Balance { region, colour, .. }) => {
                write!(f, "{} have more {} than their exits can carry", region.outline(), colour.other())
            }
            Cause::Crossings { room, pockets } => {
                let (pockets, crossings) =
                    (counted(pockets.len(), "pocket"), counted(room.at_most as usize, "crossing"));
                write!(f, "{pockets} must be crossed, and {} allow only {crossings}", room.region.outline())
            }
            Cause::Lemmas(Refutation { window, lemmas }) if window.is_empty() && lemmas.len() == 1 => lemmas[0].fmt(f),
            Cause::Lemmas(Refutation { lemmas, .. }) => {
                write!(f, "no cover by loops obeys the {} learned", counted(lemmas.len(), "lemma"))
            }
            Cause::Exhausted => write!(f, "every branch of the search failed"),
        }
    }
}
