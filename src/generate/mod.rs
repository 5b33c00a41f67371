//! Generates boards of named families. The same family, size and seed always give the same board.

mod anneal;
mod built;
mod grown;
#[cfg(feature = "cli")]
pub mod maze;
mod puzzle;
mod quilt;
mod rings;
mod snake;
mod symmetry;
mod uniqueness;

pub use puzzle::Puzzle;
pub use quilt::{Join, Quilt};
pub use rings::Rings;
pub use symmetry::Symmetry;

use crate::board::{Board, BoardError};
use crate::explain::Grade;
use crate::random::Random;
use crate::run::{Options, Stop};

/// A kind of board, with its parameters. `blocked` is the percentage of squares to block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Open,
    Planted { blocked: f64 },
    Rooms { blocked: f64, side: u32 },
    Scattered { blocked: f64 },
    Mutilated,
    Sealed,
    Gates { pockets: u32, doors: u32, forked: bool },
    Unique(Puzzle),
    Rings(Rings),
    Quilt(Quilt),
}

/// Why a board could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No family has the given name.
    #[error("there is no family of boards named {0:?}")]
    NoSuchFamily(String),
    /// No board can have that size.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The size is too small for the family. The text is the smallest size, such as `2x2`.
    #[error("the size must be at least {0}")]
    TooSmall(&'static str),
    /// A board of the family `gates` has too few rows for its parameters `pockets` and `doors`. The value is the number
    /// of rows needed.
    #[error("the board needs at least {0} rows for this many pockets and doors")]
    TooManyGates(u64),
    /// The board is too small for the requested number of rings (family `rings`) or tiles (family `quilt`). The value
    /// is the size needed, as rows and columns.
    #[error("the size must be at least {}x{}", .0[0], .0[1])]
    DoesNotFit([u64; 2]),
    /// The parameter `gaps` is too large. A board of the family `rings` consists of rooms joined by corridors, and
    /// `gaps` is the number of pairs of rooms to leave out. The error holds the requested number.
    #[error("the board has too few rings for {}; use more rings", crate::text::counted(*.0 as usize, "gap"))]
    TooManyGaps(u32),
    /// The board is too large for a puzzle with a unique circuit. The value is the largest number of squares allowed.
    #[error("unique puzzles are limited to {0} squares")]
    UniqueTooLarge(usize),
    /// The search used up its budget without finding a puzzle of this grade (difficulty). Such a puzzle may still
    /// exist.
    #[error("gave up the search for a puzzle of grade {0} at this size; try a larger size or another seed")]
    GaveUp(Grade),
    /// The time limit passed, or the work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Generates a board of the named family. The result is the first board that `rooktour generate` prints for the same
/// family, size and seed.
///
/// ```
/// let board = rooktour::generate("planted", 10, 20, 7, &rooktour::Options::default())?;
/// assert_eq!(board.open_count(), 180);
/// # Ok::<(), rooktour::GenerateError>(())
/// ```
///
/// # Errors
/// Fails if there is no such family, if the family has no board of this size, or if a limit in `options` stops the
/// work.
pub fn generate(family: &str, rows: u32, cols: u32, seed: u64, options: &Options) -> Result<Board, GenerateError> {
    Family::named(family, rows)?.generate(rows, cols, &mut Random::new(seed), options)
}

impl Family {
    /// The family with this name, and its default parameters for a board of `rows` rows.
    pub fn named(name: &str, rows: u32) -> Result<Self, GenerateError> {
        let pockets = (rows / 10).max(1);
        Ok(match name {
            "open" => Self::Open,
            "planted" => Self::Planted { blocked: 10.0 },
            "rooms" => Self::Rooms { blocked: 10.0, side: 9 },
            "unique" => Self::Unique(Puzzle::ANY),
            "scattered" => Self::Scattered { blocked: 3.0 },
            "mutilated" => Self::Mutilated,
            "sealed" => Self::Sealed,
            "gates" => Self::Gates { pockets, doors: pockets - 1, forked: false },
            "rings" => Self::Rings(Rings { count: None, room: 3, corridor: 4, walls: 0, gaps: 0 }),
            "quilt" => Self::Quilt(Quilt { count: None, tile: 20, join: Join::Tree }),
            _ => return Err(GenerateError::NoSuchFamily(name.into())),
        })
    }

    /// The size of the board, as rows and columns, if the family's parameters determine it. That happens only for the
    /// families `rings` and `quilt`, when their parameter `count` is set.
    #[cfg(any(test, feature = "cli"))]
    pub fn own_size(self) -> Result<Option<[u32; 2]>, BoardError> {
        let size = match self {
            Self::Rings(rings) => rings.count.map(|count| rings.size(count)),
            Self::Quilt(quilt) => quilt.count.map(|count| quilt.size(count)),
            _ => None,
        };
        let narrowed = |[rows, cols]: [u64; 2]| match (u32::try_from(rows), u32::try_from(cols)) {
            (Ok(rows), Ok(cols)) => Ok([rows, cols]),
            _ => Err(BoardError::TooLarge(rows.saturating_mul(cols))),
        };
        size.map(narrowed).transpose()
    }

    /// Generates one board, with a random start square. To get more boards from one seed, call this again with the same
    /// `random`. `options` gives the time limit.
    pub fn generate(
        self,
        rows: u32,
        cols: u32,
        random: &mut Random,
        options: &Options,
    ) -> Result<Board, GenerateError> {
        let (open, meter) = (Board::new(rows, cols, [])?, &mut options.meter());
        let board = match self {
            Self::Open => open,
            Self::Planted { blocked } => grown::planted(&open, blocked, random, meter)?,
            Self::Rooms { blocked, side } => {
                grown::planted(&grown::with_walls(&open, side, random)?, blocked, random, meter)?
            }
            Self::Scattered { blocked } => built::scattered(open, blocked, random, meter)?,
            Self::Rings(rings) => rings.build(&open, random)?,
            Self::Quilt(quilt) => quilt.build(&open, random, meter)?,
            Self::Mutilated => built::mutilated(open)?,
            Self::Sealed => built::sealed(&open, random)?,
            Self::Gates { pockets, doors, forked } => built::gates(&open, pockets, doors, forked, random)?,
            // A puzzle has no start.
            Self::Unique(puzzle) => return puzzle.build(&open, random, meter),
        };
        let start = board.open_squares().nth(random.below(board.open_count()));
        Ok(start.into_iter().try_fold(board, Board::with_start)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::routes::count_up_to;
    use crate::testing::sized;
    use crate::testing::{depth, generate, is_solvable, rings};

    #[test]
    fn families_keep_the_promises_of_the_help() {
        for (rows, cols) in (2..=17).flat_map(|rows| (2..=17).map(move |cols| (rows, cols))) {
            let solvable =
                |family| is_solvable(&generate(family, rows, cols, u64::from(rows * cols)), &Options::default());
            assert_eq!(solvable(Family::Open), rows * cols % 2 == 0);
            assert!(solvable(Family::Planted { blocked: 0.0 }) && solvable(Family::Planted { blocked: 99.0 }));
            assert!(solvable(Family::Rooms { blocked: 10.0, side: 4 }));
            assert!((rows + cols) % 2 == 1 || !solvable(Family::Mutilated));
            assert!(rows < 4 || cols < 10 || !solvable(Family::Sealed));
            let gates = Family::Gates { pockets: rows / 8 + 1, doors: rows / 8, forked: false };
            assert!(rows % 8 < 4 || cols < 14 || !solvable(gates));
            let scattered = depth(&generate(Family::Scattered { blocked: 15.0 }, rows, cols, 0));
            assert!(!matches!(scattered, Some(1 | 2)), "colour count or dead end at {rows}x{cols}");
        }
        assert!(is_solvable(&generate(Family::Mutilated, 4, 5, 0), &Options::default()));
    }

    #[test]
    fn rings_have_a_circuit_only_if_they_are_odd_in_number() {
        for (down, across, room, corridor) in
            [(2, 2, 3, 2), (3, 3, 3, 2), (3, 3, 5, 6), (2, 3, 7, 4), (3, 5, 3, 4), (4, 3, 5, 2), (1, 1, 3, 2)]
        {
            let board = rings([down, across], room, corridor);
            assert_eq!(is_solvable(&board, &Options::default()), down * across % 2 == 1);
            let fitted = Family::Rings(Rings { count: None, room, corridor, walls: 0, gaps: 0 });
            assert_eq!(generate(fitted, board.rows() + 1, board.cols() + 1, 0).open_count(), board.open_count());
        }
    }

    #[test]
    fn gaps_take_whole_rooms_out_and_leave_a_balanced_board_with_no_dead_end() {
        let with = |gaps| Family::Rings(Rings { count: Some([5, 5]), room: 3, corridor: 2, walls: 0, gaps });
        for (gaps, seed) in (1..4).flat_map(|gaps| (0..5).map(move |seed| (gaps, seed))) {
            let board = sized(with(gaps), seed);
            // A room has nine squares, and each of its three corridors has four.
            assert_eq!(sized(with(0), 0).open_count() - board.open_count(), gaps as usize * 2 * (9 + 3 * 4));
            assert!(board.ends().fit_colours() && board.open_squares().all(|at| board.directions(at).count() > 1));
        }
        let too_many = with(40).generate(200, 200, &mut Random::new(0), &Options::default());
        assert_eq!(too_many, Err(GenerateError::TooManyGaps(40)));
    }

    #[test]
    fn quilts_have_a_circuit_and_a_tree_has_only_one() {
        for (tile, join) in (2..=9).flat_map(|tile| [Join::Tree, Join::Mesh, Join::Touch].map(|join| (tile, join))) {
            let board = generate(Family::Quilt(Quilt { count: None, tile, join }), 30, 41, tile.into());
            let circuits = count_up_to(&board, 2, &Options::default()).unwrap();
            assert!(circuits == 1 || circuits == 2 && join != Join::Tree, "{tile} {join:?}");
        }
    }

    #[test]
    fn planted_boards_have_the_blocks_asked_for() {
        for blocked in [5, 10, 40] {
            assert_eq!(
                generate(Family::Planted { blocked: blocked.into() }, 50, 40, 0).open_count(),
                20 * (100 - blocked as usize)
            );
        }
    }
}
