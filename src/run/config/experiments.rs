//! The tuning constants of the commands `hunt`, `shrink` and `census`. A *step* is the unit of work, about one visit to
//! a square.

use std::time::Duration;

use super::Config;

/// Constants for `hunt` and `shrink`.
///
/// A hunt searches for hard boards by hill climbing with restarts, within a budget of steps. A *climb* lasts from one
/// restart to the next. Each *trial* of a climb changes the current board and solves the result.
///
/// Shrinking makes a board smaller while preserving one of these properties:
///
/// - the reason why the board is unsolvable;
/// - the board's high *cost*, which is the number of steps that an engine takes on it;
/// - the failure of the *user's program*, an external solver, on the board.
impl Config {
    /// The steps charged for each trial, on top of the steps that the engines take. The engines take almost no steps on
    /// a trivial board. Without this charge, a hunt that meets only trivial boards would run far longer than its budget
    /// suggests.
    pub const STEPS_PER_TRIAL: u64 = 300;
    /// A hunt spends at most `budget / BOARD_SHARE` steps on one board. A smaller divisor would let the hunt measure
    /// harder boards, but a single board could then use up the budget.
    pub const BOARD_SHARE: u64 = 10;
    /// A hunt spends at most `budget / CLIMB_SHARE` steps on one climb. A smaller divisor allows longer climbs, but
    /// fewer restarts.
    pub const CLIMB_SHARE: u64 = 3;
    /// A climb ends after `CLIMB_PATIENCE` × (the board's area) trials without an improvement. By then most of the
    /// possible changes have been tried, so a higher limit would repeat them. A lower limit would end climbs that could
    /// still improve.
    pub const CLIMB_PATIENCE: u64 = 30;
    /// This constant sets two limits on shrinking:
    ///
    /// - Shrinking tries to remove squares in adjacent pairs. If the board has at most this many open squares, it also
    ///   tries every pair that is not adjacent. That gives smaller results, but the cost is quadratic.
    /// - Shrinking remembers boards so as not to try them twice. It remembers a board only if rows × columns is at most
    ///   this number.
    pub const ALL_PAIRS_UP_TO: usize = 1000;
    /// Shrinking sometimes crops an unsolvable board to a rectangle. That can create simple defects, such as dead ends.
    /// Shrinking mends at most this many defects in one rectangle. If there are more, the crop has probably cut away
    /// the feature that makes the original board unsolvable, so further mending would be wasted.
    pub const MOST_MENDS: usize = 400;
    /// When a hard board is shrunk, a smaller board is accepted only if it costs the engine at least m steps. By
    /// default, m = min(c / 2, `MOST_STEPS_KEPT`), where c is the cost of the original board. Raising this constant
    /// gives a harder result, but each accepted board then takes longer to check.
    pub const MOST_STEPS_KEPT: u64 = 10_000_000;
    /// When a hard board is shrunk, the default engine checks that each smaller board has the original verdict. The
    /// smaller board is rejected if the check takes more than `VERDICT_FACTOR` × max(d, m) steps. Here d is the default
    /// engine's cost on the original board, and m is defined at [`Self::MOST_STEPS_KEPT`]. With a higher factor more
    /// boards are accepted, but one slow check can delay the shrinking for longer.
    pub const VERDICT_FACTOR: u64 = 10;
    /// Shrinking remembers at most this many rejected boards, so as not to try them again. Each needs up to about 1 KB.
    pub const MOST_REFUSALS_KEPT: usize = 50_000;
    /// The default time limit for the first run of the user's program. `compare` has the same default. A longer limit
    /// suits slower programs, but wastes more time on a program that hangs.
    pub const FIRST_RUN: Duration = Duration::from_secs(10);
    /// The time limit for each later run of the user's program is `LATER_RUN` + `LATER_RUN_FACTOR` × (the time of the
    /// first run). A larger `LATER_RUN` tolerates more timing noise in short runs, but wastes more time on each run
    /// that hangs.
    pub const LATER_RUN: Duration = Duration::from_secs(1);
    /// See [`Self::LATER_RUN`] for the formula. A run that exceeds the time limit has most likely hung, so a larger
    /// factor would seldom help.
    pub const LATER_RUN_FACTOR: u32 = 3;
    /// Shrinking crops the board to small rectangles, and runs the user's program on each rectangle. This is the
    /// largest width or height of such a rectangle. A higher limit would reveal more failures, but would need many more
    /// runs.
    pub const LARGEST_CROP: u32 = 6;
    /// The size of a board that is small enough to study by hand.
    ///
    /// Suppose that the user's program fails on a board, and that shrinking ends with more than `SMALL_COUNTEREXAMPLE`
    /// open squares. The same bug might also show on an unrelated small board. So the program is run on boards from
    /// `census` for which rows × columns ≤ `SMALL_COUNTEREXAMPLE`.
    ///
    /// A limit of 20 gives some hundreds of such boards. Raising the limit increases their number exponentially.
    pub const SMALL_COUNTEREXAMPLE: u32 = 20;
    /// If the user's program is being tested, non-adjacent pairs of squares are removed only from boards with at most
    /// this many open squares. This limit is lower than [`Self::ALL_PAIRS_UP_TO`], because running a program is far
    /// slower than calling an engine.
    pub const ALL_PAIRS_OF_RUNS: usize = 64;
}

/// Constants for `census`, which lists all boards of a given size. The search is split into *parts*, which are shared
/// out among threads and machines.
impl Config {
    /// The largest number of candidate boards in one part, counted before any pruning. A part of this size takes about
    /// a second. Smaller parts would balance the load better, but there would be more of them, and every machine has to
    /// enumerate all the parts.
    ///
    /// If the whole census has n candidate boards, the actual limit is min(`PART_SIZE`, √n).
    pub const PART_SIZE: u64 = 1 << 16;
    /// The parts are counted before the census starts, so that progress can be shown as "n of total". Counting is
    /// abandoned after this many parts. A higher limit would delay the start.
    pub const PARTS_COUNTED: usize = 1 << 20;
}
