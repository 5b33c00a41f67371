//! The tuning constants for counterexamples and the census.

use std::time::Duration;

use super::Config;

/// Shrinking a counterexample.
impl Config {
    /// The time for a program's first run, as in a comparison.
    pub const FIRST_RUN: Duration = Duration::from_secs(10);
    /// A later run gets this long, and this many times the first. A slower one is most likely lost
    /// in a search that would not end.
    pub const LATER_RUN: Duration = Duration::from_secs(1);
    pub const LATER_RUN_FACTOR: u32 = 3;
    /// The side of the largest rectangle that is tried by itself in every place.
    pub const LARGEST_WINDOW: u32 = 6;
    /// A counterexample with this many open squares can be followed by hand. The census has some
    /// hundreds of boards of up to this area.
    pub const SMALL_COUNTEREXAMPLE: u32 = 20;
    /// Up to this many open squares every pair is tried, at one run each.
    pub const ALL_PAIRS_OF_RUNS: usize = 64;
}

/// The census.
impl Config {
    /// The most ways to finish a board within one part, before any is ruled out. It keeps a part to
    /// about a second, and the listing of parts, which every shard repeats, a small share of the work.
    pub const PART_SIZE: u64 = 1 << 16;
    /// Parts are counted beforehand, for the sake of progress, if they are fewer than this.
    pub const PARTS_COUNTED: usize = 1 << 20;
}
