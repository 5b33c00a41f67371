//! The tuning constants for generating boards. Work is measured in *steps*. One step costs about as much as one visit
//! to a square.

use super::Config;

/// Constants for making puzzles and quilts. A *puzzle* is a board with exactly one circuit. The generator grows a loop,
/// and blocks the squares that the loop misses. A *quilt* is a large board made of small puzzles, called *tiles*.
impl Config {
    /// After each change to the loop, the generator tests that the circuit is still unique. If the test needs more than
    /// this many steps, the change is rejected. A higher limit takes more time, and hardly lengthens the loop.
    pub const fn uniqueness_test(area: u64) -> u64 {
        2000 + 60 * area
    }

    /// When the loop cannot grow, random changes to its shape may make room for more growth. The generator tries this
    /// many changes per blocked square. A higher number takes more time, and hardly lengthens the loop.
    pub const UNIQUE_MOVES_PER_BLOCK: usize = 12;
    /// The generator makes new tiles for a quilt until their total area reaches this many squares. It fills the rest of
    /// the quilt with copies of those tiles. A higher limit gives more variety, but each tile is slow to make.
    pub const QUILT_PATTERN_SQUARES: usize = 16_000;
}

/// Constants for the simulated annealing that finds a puzzle of a given *grade* (level of difficulty). The annealing
/// maximises a score, called the board's *merit*. The values were tuned on hard 10×10 puzzles. Finding one such puzzle
/// takes about 100 million steps.
impl Config {
    /// To make a large hard puzzle, the generator first anneals a small part of the board, the *core*. It then grows
    /// the loop over the rest of the board. This constant is the core's side length. A smaller core seldom yields a
    /// hard puzzle, and a larger core does not yield one any sooner.
    pub const CORE_SIDE: u32 = 10;
    /// While the loop grows beyond the core, a change near the core may make the puzzle easier. So the grade is checked
    /// again after any change within this distance of the core. A greater distance means more checks. With a smaller
    /// distance, the puzzle is more likely to become easier without the generator noticing.
    pub const CORE_MARGIN: u32 = 2;

    /// The annealing gives up after this many steps. With a higher limit it would fail less often, but the user would
    /// wait longer if the requested size and grade are impossible. A small board gets fewer steps, since there are few
    /// puzzles of its size.
    pub fn search_for_a_grade(area: u64) -> u64 {
        1_000_000 + 1200 * area.min(100).pow(3)
    }

    /// The weights `[a, b, c]` in merit = a × (open squares) + b × U1 + c × U2. U1 and U2 measure the difficulty:
    ///
    /// - U1 is the number of edges left undecided by two easy methods: making forced moves, and counting the white and
    ///   black squares of regions.
    /// - U2 is the number of edges left undecided after a third, harder method is applied and the easy methods are then
    ///   run again. `EasyProgress::after_stretches` describes the third method.
    ///
    /// The temperature is fixed at 1, so larger weights make the search greedier, and smaller weights make it more
    /// random.
    pub const MERITS: [f64; 3] = [0.5, 0.3, 0.1];
    /// A board loses this much merit each time that the search returns to it. A larger penalty makes the search abandon
    /// visited boards sooner, even if they are good.
    pub const MERIT_LOST_ON_RETURN: f64 = 1.5;
    /// The current board loses this much merit for each change that is tried, so the search cannot stay at a local
    /// optimum. With a larger penalty the search moves on sooner, but explores less around a good board.
    pub const MERIT_LOST_IN_A_TRIAL: f64 = 0.075;
    /// To change a board, the annealing picks two squares and toggles each between open and blocked. The two squares
    /// are at most this many rows and this many columns apart. A greater distance allows more changes, but each change
    /// is less likely to leave exactly one circuit.
    pub const REACH_OF_A_BLOCK: u32 = 2;
    /// The measured cost, in steps, of trying one change to a board.
    pub const STEPS_PER_CHANGE: usize = 50;
    /// To confirm a puzzle's grade, the generator solves the puzzle as a person would. This is the measured cost of
    /// doing so, in steps per square.
    pub const WORKING_PER_SQUARE: usize = 1000;
}
