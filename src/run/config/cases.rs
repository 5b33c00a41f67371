//! Tuning constants for two techniques of the default engine: case splitting and the parity equations.
//!
//! Case splitting divides the problem into cases, and tries to refute each case with the *parity equations*. These are
//! linear equations over GF(2), with one variable per edge. If the equations do not refute a case, the engine runs its
//! other techniques on that case.
//!
//! A *step* is the unit of work, about one visit to a square. The engine runs its techniques in turn, each for a *time
//! slice* that is measured in steps.

use super::Config;

/// Splitting into cases. A case fixes whether an edge is used, or where an end of a tour lies.
impl Config {
    /// Case splitting starts once the other techniques have used this many steps per square. A lower value wastes time
    /// on boards that local search can solve, and a higher value delays the boards that need case splitting. The value
    /// is a little below [`Self::TABLES_WAIT`], the corresponding wait for dynamic programming. That is because the
    /// equations cost much less to set up than dynamic programming, and so should run first.
    pub const CASES_WAIT: u64 = 70;
    /// The first time slice of case splitting has this many steps per square. That is about enough to try the equations
    /// once. A shorter slice would achieve nothing, and a longer slice would delay the other techniques.
    pub const FIRST_CASES_SLICE: u64 = 40;
    /// If at least this many cases are undecided, no case is split on an edge. A case may still be split on the
    /// position of a tour's end. A higher limit allows more splits and so gives easier cases, but leaves fewer steps
    /// for each case.
    pub const MOST_OPEN_CASES: usize = 8;
    /// If at least this many cases are undecided, no new case is started, not even a case that fixes an end of a tour.
    /// A higher limit leaves fewer steps for each case. If the limit is too low, a few hard cases can keep the search
    /// from reaching a case that has a route.
    pub const MOST_OPEN_CASES_OF_ENDS: usize = 256;
    /// Normally the equations suggest how to split a case. If they suggest nothing, the case is split anyway once the
    /// other techniques have tried it this many times without deciding it. Each try gets four times as many steps as
    /// the previous try. Splitting sooner creates more cases, and splitting later wastes steps on a hard case.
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
    /// Case splitting is allowed to use this many bytes even if the user's memory limit is lower, since some tour
    /// problems need case splitting. A higher value allows larger boards, but may go further over the user's limit.
    pub const LEAST_CASE_MEMORY: usize = 64 << 20;

    /// The number of steps that the other techniques get when they first try a case. With more steps, more cases would
    /// be decided on the first try, but a hard case would keep the other cases waiting for longer.
    pub const fn first_try_on_a_case(open_squares: u64) -> u64 {
        1_000_000 + 200 * open_squares
    }
}

/// The parity equations are found separately for each *piece* of the board. To form the pieces, take the 2×2 areas
/// whose four squares are all open, and group together the areas that overlap. The squares of each group form one
/// piece. A *sweep* finds the equations of one piece by frontier dynamic programming.
///
/// One of the parity equations is Grinberg's theorem modulo 4. The theorem gives the value of *Grinberg's sum*, which
/// is the sum of (number of sides − 2) over the faces inside a circuit. The *share* of a face or a piece is what it
/// contributes to this sum.
impl Config {
    /// The equations suggest a split only if at most this many faces and pieces have an unknown share of Grinberg's
    /// sum. A higher limit finds more refutations, but each unknown share needs at least one split.
    pub const MOST_DOUBTFUL_FACES: usize = 6;
    /// Give up on the equations if a piece has more than this many squares and its share of Grinberg's sum is unknown.
    /// Finding the share of a larger piece would need too many splits.
    pub const LARGEST_DOUBTFUL_PIECE: u32 = 200;
    /// A piece is swept only if (number of its squares) / (number of edges to other pieces) is at most this value. A
    /// higher limit wastes time on large open areas, and a lower limit loses equations. The value is high enough for a
    /// board of open 11×11 areas that are linked by long corridors.
    pub const MOST_SQUARES_PER_PASSAGE: usize = 150;
    /// A sweep gives up if it has more than this many frontier states. A higher limit handles wider pieces, but makes
    /// each failed sweep cost more. The value is high enough for a piece that consists of two open 7×7 areas.
    pub const MOST_FRONTIER_STATES: usize = 3000;
    /// The cost, in steps, of advancing one frontier state by one square. The value comes from measurements.
    pub const STEPS_PER_FRONTIER_STATE: usize = 10;

    /// A sweep is *fruitless* if the piece's share of Grinberg's sum is still unknown afterwards. Once fruitless sweeps
    /// have cost this many steps, the remaining pieces are skipped. A higher limit could find more equations. But it
    /// would waste time on boards with large open areas, which the equations cannot refute.
    pub const fn fruitless_sweeping(open_squares: u64) -> u64 {
        100_000 + 2 * open_squares
    }
}
