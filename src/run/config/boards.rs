//! The tuning constants for making boards.

use super::Config;

/// Making, hunting and shrinking boards.
impl Config {
    /// For a unique puzzle: the steps of one test, and the moves tried for each block. More of
    /// either buys hardly any fewer blocks.
    pub const UNIQUE_TEST_PER_SQUARE: u64 = 60;
    pub const UNIQUE_MOVES_PER_BLOCK: usize = 12;
    /// The squares of all the distinct patterns of a quilt. Each is a unique puzzle, which is slow
    /// to make, so a large quilt repeats them.
    pub const QUILT_PATTERN_SQUARES: usize = 16_000;
    /// What making and trying a board in a hunt costs, besides the engines' own steps.
    pub const STEPS_PER_TRIAL: u64 = 300;
    /// No board gets over a tenth of a hunt's budget and no climb over a third, so that one of
    /// them cannot end the hunt.
    pub const BOARD_SHARE: u64 = 10;
    pub const CLIMB_SHARE: u64 = 3;
    /// A climb ends after this many trials a square with no new height: most changes have been seen.
    pub const CLIMB_PATIENCE: u64 = 30;
    /// Up to this many open squares shrinking tries every pair, which is quadratic; above it, only
    /// neighbours.
    pub const ALL_PAIRS_UP_TO: usize = 1000;
    /// The most faults mended in a cut-out. One that needs more has lost the reason.
    pub const MOST_MENDS: usize = 400;
}
