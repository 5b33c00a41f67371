//! The tuning constants of the commands `hunt`, `shrink` and `census`. A *step* is the unit of work, about one visit to
//! a square.

use std::time::Duration;

use super::Config;

/// Constants for `hunt` and `shrink`.
///
/// A hunt searches for hard boards by hill climbing with restarts, within a budget of steps. A *climb* lasts from one
/// restart to the next. A *trial* makes one changed board and solves it.
///
/// Shrinking makes a board smaller while preserving one of three properties: the reason why the board is unsolvable,
/// its high cost to an engine, or the fact that a solver program supplied by the user fails on it.
impl Config {
    /// The steps charged for each trial, on top of the steps that the engines take. Trivial boards take the engines
    /// almost no steps, so without this charge a hunt among them would run far longer than its budget suggests.
    pub const STEPS_PER_TRIAL: u64 = 300;
    /// A hunt spends at most `budget / BOARD_SHARE` steps on one board. A smaller divisor would let the hunt measure
    /// harder boards, but a single board could then use up the budget.
    pub const BOARD_SHARE: u64 = 10;
    /// A hunt spends at most `budget / CLIMB_SHARE` steps on one climb. A smaller divisor allows longer climbs, but
    /// fewer restarts.
    pub const CLIMB_SHARE: u64 = 3;
    /// A climb ends after `CLIMB_PATIENCE` × area trials without an improvement. By then most of the possible changes
    /// have been tried, so a higher limit would repeat them. A lower limit would end climbs that could still improve.
    pub const CLIMB_PATIENCE: u64 = 30;
    /// If a board has at most this many open squares, shrinking tries to remove every pair of squares, and not only
    /// pairs of neighbours. That gives smaller results, but the cost is quadratic.
    ///
    /// Shrinking also remembers boards so as not to try them twice. It does not remember a board with a larger area
    /// than this.
    pub const ALL_PAIRS_UP_TO: usize = 1000;
    /// Cropping a board to a rectangle can create simple defects, such as dead ends. Shrinking removes at most this
    /// many of them. If there are more, the board's original reason for being unsolvable has probably been lost, so
    /// further work on the rectangle would be wasted.
    pub const MOST_MENDS: usize = 400;
    /// By default, a shrunk board must still cost the engine at least min(c / 2, `MOST_STEPS_KEPT`) steps, where c is
    /// the cost of the original board. A higher value keeps the board harder, but each accepted reduction then takes
    /// more steps to confirm.
    pub const MOST_STEPS_KEPT: u64 = 10_000_000;
    /// A smaller board must keep the original board's verdict. Reject it if the default engine cannot confirm that
    /// within `VERDICT_FACTOR` × max(a, b) steps. Here a is the default engine's cost on the original board, and b is
    /// the least cost required of the shrunk board. A higher factor accepts more reductions, but lets a single
    /// reduction hold up the work.
    pub const VERDICT_FACTOR: u64 = 10;
    /// Shrinking remembers at most this many rejected boards, so as not to try them again. Each needs up to about 1 KB.
    pub const MOST_REFUSALS_KEPT: usize = 50_000;
    /// The default time limit for the first run of the user's program, the same as in `compare`. A longer limit suits
    /// slower programs, but waits longer for a program that hangs.
    pub const FIRST_RUN: Duration = Duration::from_secs(10);
    /// The fixed part of the time limit for each later run of the user's program. A larger value tolerates more timing
    /// noise in short runs, but wastes more time on each run that hangs.
    pub const LATER_RUN: Duration = Duration::from_secs(1);
    /// The time limit for a later run is `LATER_RUN` + `LATER_RUN_FACTOR` × (the time of the first run). A run that
    /// exceeds this limit has most likely hung, so waiting longer would seldom help.
    pub const LATER_RUN_FACTOR: u32 = 3;
    /// Shrinking crops the board to every rectangle with sides up to this length, and runs the user's program on each
    /// rectangle. Larger rectangles would reveal more failures, but each extra size costs a run at every position on
    /// the board.
    pub const LARGEST_CROP: u32 = 6;
    /// A board on which the user's program fails is small enough to study by hand if it has at most this many open
    /// squares. If shrinking ends with more open squares, it also tries the program on the boards that `census` lists
    /// with at most this area. There are some hundreds of those boards, and their number grows exponentially with the
    /// area.
    pub const SMALL_COUNTEREXAMPLE: u32 = 20;
    /// When shrinking for the user's program, try to remove every pair of squares only if the board has at most this
    /// many open squares. This is lower than [`Self::ALL_PAIRS_UP_TO`], since running a program is far slower than
    /// calling an engine.
    pub const ALL_PAIRS_OF_RUNS: usize = 64;
}

/// Constants for `census`, which lists all boards of a given size. The search is split into *parts*, which are shared
/// out among threads and machines.
impl Config {
    /// Split a part further if there are more than this many ways to place its remaining blocked squares, counted
    /// before any pruning. At this size a part takes about a second. Smaller parts would balance the load better, but
    /// there would be more of them, and every machine has to enumerate all the parts.
    pub const PART_SIZE: u64 = 1 << 16;
    /// The parts are counted before the census starts, so that progress can be shown as "n of total". The count gives
    /// up at this many parts. A higher limit would delay the start.
    pub const PARTS_COUNTED: usize = 1 << 20;
}
