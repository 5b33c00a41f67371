//! The tuning constants of the commands `hunt`, `shrink` and `census`. A *step* is the unit of work, about one visit to
//! a square.

use std::time::Duration;

use super::Config;

/// Hunting for hard boards by hill climbing with restarts, and shrinking a board while it keeps some property. The
/// property is the argument that shows the board unsolvable, the board's cost to an engine, or a failure of the user's
/// program on the board.
impl Config {
    /// The steps charged for making and trying a board in a hunt, besides the engines' own steps. Without this charge,
    /// a hunt among trivial boards would far outlast its budget.
    pub const STEPS_PER_TRIAL: u64 = 300;
    /// One board may use at most `budget / BOARD_SHARE` steps of a hunt. A smaller divisor could measure harder boards,
    /// but a single board could then use up the budget.
    pub const BOARD_SHARE: u64 = 10;
    /// One climb may use at most `budget / CLIMB_SHARE` steps of a hunt. A smaller divisor allows longer climbs, but
    /// fewer restarts.
    pub const CLIMB_SHARE: u64 = 3;
    /// A climb ends after this many trials per square without an improvement. By then most changes have been tried, so
    /// a higher limit would repeat them. A lower limit would end climbs that could still improve.
    pub const CLIMB_PATIENCE: u64 = 30;
    /// If a board has at most this many open squares, shrinking tries to remove every pair of squares, and not only
    /// pairs of neighbours. That gives smaller results, but the cost is quadratic. Shrinking also remembers a board
    /// that it has tried only if the area is within this limit.
    pub const ALL_PAIRS_UP_TO: usize = 1000;
    /// After cutting a rectangle out of the board, remove at most this many simple defects from it, such as dead ends.
    /// If the rectangle has more defects, the argument that refuted the whole board probably no longer applies, so
    /// further work would be wasted.
    pub const MOST_MENDS: usize = 400;
    /// By default a shrunk board must still cost the engine half of the original steps, capped at this value. A higher
    /// cap keeps a harder board, but each successful reduction costs that many steps to confirm.
    pub const MOST_STEPS_KEPT: u64 = 10_000_000;
    /// Reject a smaller board if the default engine cannot confirm its verdict within `VERDICT_FACTOR` × max(a, b)
    /// steps. Here a is that engine's cost on the original board, and b is the cost that the shrunk board must keep. A
    /// higher factor accepts more reductions, but lets a single reduction hold up the work.
    pub const VERDICT_FACTOR: u64 = 10;
    /// Shrinking remembers at most this many rejected boards, so as not to try them again. Each needs up to about 1 KB.
    pub const MOST_REFUSALS_KEPT: usize = 50_000;
    /// The default time limit for the first run of the user's program, the same as in `compare`. A longer limit suits
    /// slower programs, but waits longer for a program that hangs.
    pub const FIRST_RUN: Duration = Duration::from_secs(10);
    /// The fixed part of the time limit for the program's later runs. A longer time allows for more noise in short
    /// runs, but each run that hangs costs the whole limit.
    pub const LATER_RUN: Duration = Duration::from_secs(1);
    /// The time limit for a later run is `LATER_RUN` + `LATER_RUN_FACTOR` × (the time of the first run). A slower run
    /// is most likely caught in a search that would not end, so waiting longer would seldom help.
    pub const LATER_RUN_FACTOR: u32 = 3;
    /// Shrinking cuts out every rectangle with sides up to this length, and runs the user's program on each alone.
    /// Larger rectangles would find more failures, but each size costs one run per position.
    pub const LARGEST_CROP: u32 = 6;
    /// A counterexample with at most this many open squares is small enough to follow by hand. If shrinking ends on a
    /// larger board, it tries all the boards that `census` lists up to this area. There are some hundreds of them, and
    /// their number grows exponentially with the area.
    pub const SMALL_COUNTEREXAMPLE: u32 = 20;
    /// This replaces [`Self::ALL_PAIRS_UP_TO`] if trying a pair of squares needs a run of the user's program, which is
    /// far slower than a call of the engine.
    pub const ALL_PAIRS_OF_RUNS: usize = 64;
}

/// The census, which lists all boards of a size. Its search is split into *parts* that threads and machines share.
impl Config {
    /// Split a part further if there are more than this many ways to place its remaining blocked squares, before any
    /// pruning. A part then takes about a second. Smaller parts would balance the load better, but every machine has to
    /// list them all.
    pub const PART_SIZE: u64 = 1 << 16;
    /// Count at most this many parts in advance, so that progress can be shown against a total. A higher limit would
    /// delay the start.
    pub const PARTS_COUNTED: usize = 1 << 20;
}
