//! The tuning constants for making boards.

use super::Config;

/// Making boards.
impl Config {
    /// For a unique puzzle: the steps of one test, and the moves tried for each block. More of
    /// either buys hardly any fewer blocks.
    pub const UNIQUE_TEST_PER_SQUARE: u64 = 60;
    pub const UNIQUE_MOVES_PER_BLOCK: usize = 12;
    /// The squares of all the distinct patterns of a quilt. Each is a unique puzzle, which is slow
    /// to make, so a large quilt repeats them.
    pub const QUILT_PATTERN_SQUARES: usize = 16_000;
}
