//! The tuning constants of the default engine's case splits, and of the parity equations that it tries in each case.
//! The parity equations are linear equations over GF(2). One of them is *Grinberg's sum* modulo 4. That is the sum of
//! (number of sides − 2) over the faces inside a circuit. The *share* of a face or a region is what it contributes to
//! the sum.
//!
//! A *step* is the unit of work, about one visit to a square. The engine runs its techniques in turn, each for a *time
//! slice* of some number of steps. A *route* is a circuit (Hamiltonian cycle) or a tour (Hamiltonian path).

use super::Config;

/// Splitting into cases. A case fixes whether an edge is used, or where an end of a tour lies.
impl Config {
    /// Case splitting starts once the other techniques have used this many steps per square. A shorter wait slows the
    /// boards that local search solves, and a longer wait slows the boards that need cases. The value is a little below
    /// [`Self::TABLES_WAIT`], since trying the equations costs much less than planning the dynamic programming.
    pub const CASES_WAIT: u64 = 70;
    /// The first time slice has this many steps per square, which is about enough to try the equations once. A shorter
    /// slice would achieve nothing, and a longer slice would delay the other techniques.
    pub const FIRST_CASES_SLICE: u64 = 40;
    /// While this many cases are undecided, make no further split, except to fix an end of a tour. With a higher limit
    /// each case is easier, but gets a smaller share of the work.
    pub const MOST_OPEN_CASES: usize = 8;
    /// While this many cases are undecided, start no new case, even for the ends of a tour. A higher limit spreads the
    /// work more thinly. If the limit is too low, a few hard cases can hold up a later case that has a route.
    pub const MOST_OPEN_CASES_OF_ENDS: usize = 256;
    /// Split a case once the other techniques have failed on it this many times, even if the equations suggest no
    /// split. Each try gets four times the steps of the previous try. Splitting sooner multiplies the cases, and
    /// splitting later wastes steps on a hard case.
    pub const FAILURES_BEFORE_A_SPLIT: u32 = 3;
    /// Splits on edges are nested at most this deep. Deeper nesting can refute more boards, but each level can double
    /// the work.
    pub const DEEPEST_EDGE_SPLIT: u32 = 12;
    /// The estimated memory for examining one case, in bytes per square (open or blocked). A higher estimate allows
    /// fewer cases, and a lower estimate risks exceeding the memory limit.
    pub const EXAMINING_BYTES_PER_CELL: usize = 80;
    /// The estimated memory for storing one undecided case, in bytes per square (open or blocked). The estimate decides
    /// how many cases fit within the memory limit.
    pub const CASE_BYTES_PER_CELL: usize = 10;
    /// Case splitting may use this many bytes even if the user's limit is lower, since some tours cannot be decided
    /// without cases. A higher value serves larger boards, but exceeds the user's limit by more.
    pub const LEAST_CASE_MEMORY: usize = 64 << 20;

    /// The other techniques get this many steps for their first try on a case. More steps would settle more cases at
    /// the first try, but a hard case would then delay the later cases for longer.
    pub const fn first_try_on_a_case(open_squares: u64) -> u64 {
        1_000_000 + 200 * open_squares
    }
}

/// The parity equations. A *piece* is a region that overlapping open 2×2 blocks join together, and a *passage* is an
/// edge between two pieces. A *sweep* finds the equations of a piece by running the frontier method over it.
impl Config {
    /// Split into cases only if at most this many faces and pieces have an unknown share of Grinberg's sum. A higher
    /// limit finds more refutations, but each unknown share needs at least one split.
    pub const MOST_DOUBTFUL_FACES: usize = 6;
    /// Give up on the equations if a piece has more than this many squares and its share of Grinberg's sum is unknown.
    /// Finding the share of a larger piece would need too many splits.
    pub const LARGEST_DOUBTFUL_PIECE: u32 = 200;
    /// Sweep a piece only if it has at most this many squares per passage. A higher limit wastes sweeps on open areas,
    /// and a lower limit loses equations. The value is high enough for open areas of 11×11 that are joined by long
    /// corridors.
    pub const MOST_SQUARES_PER_PASSAGE: usize = 150;
    /// A sweep gives up at this many frontier states. A higher limit handles wider pieces, but makes each failure cost
    /// more. The value is high enough for a piece that consists of two open areas of 7×7.
    pub const MOST_FRONTIER_STATES: usize = 3000;
    /// The steps charged for advancing one frontier state by one square. The value is measured.
    pub const STEPS_PER_FRONTIER_STATE: usize = 10;

    /// Skip the remaining pieces once fruitless sweeps have cost this many steps. A sweep is fruitless if it leaves its
    /// piece's share of Grinberg's sum unknown. A higher limit could find more equations, but would slow the boards
    /// with large open areas, on which the equations show nothing.
    pub const fn fruitless_sweeping(open_squares: u64) -> u64 {
        100_000 + 2 * open_squares
    }
}
