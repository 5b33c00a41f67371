//! The tuning constants for making boards.

use super::Config;

/// Making boards.
impl Config {
    /// For a unique puzzle: the steps of one test, and the moves tried for each block. More of
    /// either buys hardly any fewer blocks.
    pub const fn uniqueness_test(area: u64) -> u64 {
        2000 + 60 * area
    }

    pub const UNIQUE_MOVES_PER_BLOCK: usize = 12;
    /// The squares of all the distinct patterns of a quilt. Each is a unique puzzle, which is slow
    /// to make, so a large quilt repeats them.
    pub const QUILT_PATTERN_SQUARES: usize = 16_000;
}

/// Puzzles of a grade. The figures come from trials for hard ones of 10×10, which take about 100 million steps.
impl Config {
    /// A larger core is no sooner made hard, and a smaller one seldom is.
    pub const CORE_SIDE: u32 = 10;
    pub const CORE_MARGIN: u32 = 2;

    /// The steps after which it gives up. A small board has few puzzles to try.
    pub fn search_for_a_grade(area: u64) -> u64 {
        1_000_000 + 1200 * area.min(100).pow(3)
    }

    /// At a temperature of 1: the merit of an open square, of an edge that the colours leave undecided, and of one that
    /// is left after the first stretches too.
    pub const MERITS: [f64; 3] = [0.5, 0.3, 0.1];
    pub const MERIT_LOST_ON_RETURN: f64 = 1.5;
    pub const MERIT_LOST_IN_A_TRIAL: f64 = 0.075;
    /// The rows and columns by which a block may move.
    pub const REACH_OF_A_BLOCK: u32 = 2;
    /// A change to a board, and a worked solution, from their measured cost.
    pub const STEPS_PER_CHANGE: usize = 50;
    pub const WORKING_PER_SQUARE: usize = 1000;
}
