//! The tuning constants for working on one unsolvable board.

use super::Config;

/// Explaining and proving.
impl Config {
    /// The steps for making a search's lemmas few, besides three times what it took to find them:
    /// about as long as a reader will not notice.
    pub const MINIMISING_STEPS: u64 = 20_000_000;
    /// The same for a certificate, besides twice the search. Nobody reads one, so less will do.
    pub const TRIMMING_STEPS: u64 = 3_000_000;
    /// The balance of a region up to this size is easier to read as two edges at each square.
    pub const SMALL_REGION: usize = 150;
    /// The largest bay or island that is smoothed out of a region. A larger one looks like a room.
    pub const LARGEST_BAY: usize = 48;
}
