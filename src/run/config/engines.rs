//! The tuning constants of the engines.

use super::Config;

/// The price of work in steps, each about one visit to a square.
impl Config {
    /// About as many steps as the engines take in a second. It turns a budget in seconds into steps.
    pub const STEPS_PER_SECOND: u64 = 100_000_000;
    /// A byte of varisat's proof and a clause given to it, from their measured cost.
    pub const STEPS_PER_PROOF_BYTE: u64 = 6;
    pub const STEPS_PER_CLAUSE: u64 = 16;
    /// Deciding an edge by propagation, and undoing that.
    pub const STEPS_PER_DECISION: usize = 5;
}

/// The flow.
impl Config {
    /// The squares that a first, plain search for a path may expand. Nearly every path is this near.
    pub const NEARBY: usize = 48;
    /// The short squares on each side along the Z-order curve that are compared to find the nearest.
    /// The curve jumps, so one would often miss.
    pub const CURVE_NEIGHBOURS: usize = 6;
    /// The most squares that a cut takes in for the sake of one edge: enough for a pocket's porch.
    pub const LARGEST_NOOK: usize = 64;
}

/// Merging and local search.
impl Config {
    /// Loops up to this long, or twice the one being worked on, are noticed by walking round them.
    /// Longer ones are left to the next pass over the board, where they nearly always merge.
    pub const SHORT_LOOP: usize = 128;
    /// For one loop: the most edges tried, the steps allowed, and the squares that one cycle may
    /// search. A loop that resists this much is seldom freed by more.
    pub const MOST_TRIES: usize = 40;
    pub const FREEING_STEPS: usize = 20_000;
    pub const CYCLE_REACH: usize = 2000;
    /// The rounds that may fail to lower the number of loops. More would delay every refutation.
    pub const MOST_SETBACKS: usize = 2;
    /// For `--seed`: enough passes of random swaps that no grain of the first circuit shows, and
    /// cycles long enough to take a loop round a block.
    pub const SHUFFLE_PASSES: usize = 32;
    pub const SHUFFLE_REACH: usize = 32;
}

/// Parity in the plane.
impl Config {
    /// The forks that a core needs. With fewer, the simple tests or a small window see as much.
    pub const SMALLEST_CORE: usize = 6;
    /// The pieces of a core that one damaged room may have fallen into. It keeps each search local.
    pub const PIECES_IN_A_ROOM: usize = 32;
    /// No further core is tried after this much work, so that the test stays linear.
    pub const PARITY_STEPS_PER_SQUARE: u64 = 10;
}

/// The guided loop and its turns with the full encoding.
impl Config {
    /// The steps of the guided loop's first turn, and as many more for each square: enough for a
    /// small knot, and for a few repairs that cross the board.
    pub const FIRST_TURN: u64 = 4_000_000;
    pub const FIRST_TURN_PER_SQUARE: u64 = 200;
    /// The steps a square that it takes to load the full encoding and use it a little.
    pub const FULL_TURN_PER_SQUARE: u64 = 2000;
    /// A balance lemma with more edges counts only those that the formula knows, to stay small.
    pub const SHORT_BORDER: usize = 32;
    /// The most variables in the counter of one lemma; a larger one slows every later round.
    pub const LARGEST_COUNTER: usize = 1 << 16;
    /// The local search that a loop gets before it earns a lemma. Most are litter from a repair.
    pub const CLEARING_STEPS: usize = 4000;
}

/// Backtracking, listing and counting.
impl Config {
    /// The squares whose failures are remembered. Every choice looks at them all.
    pub const MOST_TROUBLED: usize = 128;
    /// The places tried for a pair of swaps before varisat is asked. Each costs a walk round a loop.
    pub const SWAP_TRIES: usize = 12;
    /// The backtracking that may show a circuit unique, at a small part of the SAT loop's cost.
    pub const BRIEF_SEARCH_PER_SQUARE: u64 = 200;
    /// A solver is replaced after this many questions, which bounds what it accumulates.
    pub const QUESTIONS_PER_SOLVER: usize = 256;
    /// The steps a square for showing that a count is 0, which spares the frontier's tables.
    pub const SHORTCUT_PER_SQUARE: u64 = 1000;
    /// The tables of an exact count, unless the caller says otherwise: what a small machine can spare.
    pub const COUNT_MEGABYTES: usize = 1000;
}
