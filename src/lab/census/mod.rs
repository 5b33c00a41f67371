//! The census, which enumerates the small boards of one size and counts them by verdict. Unsolvable boards are also
//! counted by *reason*: the simplest argument that `explain` gives for why there is no circuit.

mod boards;
mod ranking;

pub use boards::Prefix;
pub use ranking::Ranking;

use crate::argument::ReasonKind;
use crate::board::Board;
use crate::explain::diagnose;
use crate::run::{Options, Stop, Verdict};

/// The reasons that `explain` can give, simplest first. The list omits reasons that apply only to a partly drawn
/// puzzle.
pub const REASONS: [ReasonKind; 14] = [
    ReasonKind::TooFewSquares,
    ReasonKind::ColourCount,
    ReasonKind::DeadEnd,
    ReasonKind::SeparateParts,
    ReasonKind::CutEdge,
    ReasonKind::CutSquare,
    ReasonKind::ForcedLoop,
    ReasonKind::RegionSurplus,
    ReasonKind::FaceParity,
    ReasonKind::Crossings,
    ReasonKind::Search,
    ReasonKind::Tables,
    ReasonKind::ParityEquations,
    ReasonKind::Cases,
];

/// The simplest kind of reason why `board` has no circuit, or `None` if it has a circuit.
pub fn classify(board: &Board, options: &Options) -> Result<Option<ReasonKind>, Stop> {
    match diagnose(board, &mut options.begin()).into() {
        Verdict::Solvable(_) => Ok(None),
        Verdict::Unsolvable(reason) => Ok(Some(reason.kind())),
        Verdict::Unknown(stop) => Err(stop),
    }
}

/// The numbers of boards with each verdict and each reason.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub solvable: u64,
    pub unsolvable: u64,
    pub unknown: u64,
    /// The number of unsolvable boards with each reason, in the order of [`REASONS`].
    pub reasons: [u64; REASONS.len()],
}

impl Counts {
    pub fn boards(&self) -> u64 {
        self.solvable + self.unsolvable + self.unknown
    }

    /// Counts one result of [`classify`].
    pub fn add(&mut self, class: Result<Option<ReasonKind>, Stop>) {
        match class {
            Ok(None) => self.solvable += 1,
            Ok(Some(_)) => self.unsolvable += 1,
            Err(_) => self.unknown += 1,
        }
        for (count, kind) in self.reasons.iter_mut().zip(REASONS) {
            *count += u64::from(class == Ok(Some(kind)));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.solvable += other.solvable;
        self.unsolvable += other.unsolvable;
        self.unknown += other.unknown;
        self.reasons.iter_mut().zip(other.reasons).for_each(|(count, more)| *count += more);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::{Region, Square};
    use crate::explain::explain;
    use crate::testing::*;

    fn boards(rows: u32, cols: u32, most_blocks: usize) -> Vec<Board> {
        Prefix::whole(rows, cols, most_blocks).unwrap().split().flat_map(Prefix::into_boards).collect()
    }

    fn belongs(board: &Board) -> bool {
        board.tally().white == board.tally().black
            && board.open_squares().all(|square| board.directions(square).count() >= 2)
            && Region::whole(board).bounds() == Some(board.frame())
            && Region::reachable(board, board.start().unwrap(), |_, _| true).len() == board.open_count()
    }

    /// Asserts that `found` lists the boards of `all` that pass [`belongs`], and no others. If several boards differ
    /// only by rotation or reflection, `found` must list exactly one of them.
    fn assert_one_of_each(found: Vec<Board>, all: impl Iterator<Item = Board>) {
        let mut left: HashSet<Board> = all.filter(belongs).collect();
        for board in found {
            assert!(left.contains(&board), "{board:?}");
            symmetries(&board).for_each(|image| _ = left.remove(&image));
        }
        assert_eq!(left, HashSet::new());
    }

    #[test]
    fn the_boards_are_those_that_the_definition_gives() {
        for (rows, cols) in [(1, 1), (1, 4), (4, 1), (2, 2), (2, 7), (3, 3), (3, 5), (5, 3), (4, 4)] {
            let all =
                (0..1u32 << (rows * cols)).map(|bits| build(rows, cols, |at| bits >> (at.y * cols + at.x) & 1 == 1));
            assert_one_of_each(boards(rows, cols, usize::MAX), all);
        }
        for (rows, cols) in [(9, 9), (8, 8), (2, 64), (64, 2)] {
            let places: Vec<Square> = squares(rows, cols).collect();
            let pairs = places.iter().flat_map(|&first| places.iter().map(move |&second| vec![first, second]));
            let all = pairs.chain([Vec::new()]).map(|blocks| Board::new(rows, cols, blocks).unwrap());
            assert_one_of_each(boards(rows, cols, 2), all);
        }
    }

    #[test]
    fn the_gallery_has_the_smallest_boards_that_pass_every_simple_test() {
        let sizes = (2..=5).flat_map(|rows| (rows..=30 / rows).map(move |cols| (rows, cols)));
        let all = sizes.flat_map(|(rows, cols)| boards(rows, cols, usize::MAX));
        let classed = all.filter_map(|board| Some((classify(&board, &Options::default()).unwrap()?, board)));
        let deep: Vec<_> = classed.filter(|(kind, _)| kind.is_deep()).collect();
        let smallest = [ReasonKind::Crossings, ReasonKind::Search].into_iter().flat_map(|kind| {
            parse(fixture(&format!("gallery/smallest-{}.txt", kind.name()))).into_iter().map(move |board| (kind, board))
        });
        assert_eq!(deep, smallest.collect::<Vec<_>>());
    }

    #[test]
    fn the_class_of_a_board_is_the_reason_that_explain_gives() {
        assert_eq!(
            REASONS.map(ReasonKind::name),
            [&GALLERY[..], &["tables", "parity-equations", "cases"]].concat()[..]
        );
        for board in boards(5, 5, usize::MAX).into_iter().chain(GALLERY.map(gallery)) {
            let explained = match explain(&board, &Options::default()).verdict() {
                Verdict::Unsolvable(reason) => Some(reason.kind()),
                _ => None,
            };
            assert_eq!(classify(&board, &Options::default()), Ok(explained));
        }
    }
}
