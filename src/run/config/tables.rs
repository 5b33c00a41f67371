//! Tuning constants for the dynamic programming, and for the commands that use it. Work is measured in *steps*. A step
//! is about one visit to a square.
//!
//! The dynamic programming works on ever larger regions of the board. An edge that leaves a region is an *exit*. A
//! *pattern* (frontier state) says which exits a route uses, and how the route pairs them up inside the region. The
//! region's *table* lists all its possible patterns.
//!
//! The smallest regions are called *atoms*. A *join* combines the tables of two regions into the table of their union.
//! The joins form a binary tree, the *decomposition*. A *sweep* is a decomposition that grows a single region, for
//! example row by row.

use super::Config;

/// The measured costs of operations on tables, and two settings that help to avoid costly joins.
impl Config {
    /// The steps charged for handling one region, even if its table is cached.
    pub const STEPS_PER_PART: usize = 10;
    /// The steps charged for setting up a join whose result is not cached.
    pub const STEPS_PER_JOIN: usize = 100;
    /// The steps charged for combining one pair of patterns.
    pub const STEPS_PER_PAIR: usize = 4;
    /// The steps charged for planning one sweep, per vertex of the graph that is swept.
    pub const STEPS_PER_SWEPT_VERTEX: usize = 12;
    /// The estimated cost of searching a graph for regions with few exits, in steps per vertex.
    pub const STEPS_PER_SOUGHT_VERTEX: usize = 200;
    /// The steps charged for one move of the simulated annealing that improves a decomposition. A move is a rotation in
    /// the tree of joins.
    pub const STEPS_PER_ROTATION: usize = 6;
    /// The threshold for changing the order of two joins. Let `+` be a join, R a region, and a and b neighbouring
    /// atoms. If R + a has at least this many exits, (R + a) + b is computed as R + (a + b). Then only one join
    /// involves a large table, instead of two. If R + a has fewer exits, the saving is negligible.
    pub const EXITS_WORTH_PAIRING: u32 = 8;
    /// The size limit, in bytes, of the cache that stores the results of joins. The cache lets regions of the same
    /// shape share one table. This size is enough for a sweep along a corridor that is a dozen squares wide. A larger
    /// cache would leave less memory for other tables.
    pub const SHARED_TABLE_BYTES: usize = 24 << 20;
}

/// Joins of large tables. A table is stored in one of two forms:
/// - A small table is a plain list of patterns. All regions of the same shape can share one list.
/// - A large table is *grouped*: patterns that use the same exits form a group. Within a group, only each pattern's
///   *pairing* is stored, that is, which exit is connected to which. Grouped tables cannot be shared, but their joins
///   are faster and run in parallel.
impl Config {
    /// A table is *large* if it has at least this many patterns. A large table is always grouped. With a lower
    /// threshold fewer tables can be shared, and with a higher threshold more joins use the slower lists.
    pub const LARGE_TABLE: usize = 28_000;
    /// A table is *medium* if it is not large but has at least `LARGE_TABLE / LARGE_OVER_MEDIUM` patterns. A medium
    /// table is normally a list. The next two constants say when it is grouped instead. With a larger divisor, more
    /// tables count as medium, and some may be grouped although they are too small to benefit.
    pub const LARGE_OVER_MEDIUM: usize = 14;
    /// Medium tables are grouped if they are too seldom found in the cache. Suppose that cache misses on medium tables
    /// have produced C patterns so far, and cache hits have supplied S patterns. Medium tables are grouped when C − S >
    /// `NEW_JOINS_AS_LISTS` × `LARGE_TABLE`. A higher value gives the cache more time to pay off, but more work is
    /// wasted if the shapes of the regions never repeat.
    pub const NEW_JOINS_AS_LISTS: usize = 16;
    /// A medium table is also grouped if any of the next `PARTS_FORESEEN` tables is expected to be large. With a higher
    /// value, tables are grouped sooner, but fewer tables can be shared.
    pub const PARTS_FORESEEN: usize = 64;
    /// A region is expected to have a large table if it has at least this many exits. With a lower value, medium tables
    /// are grouped more often. With a higher value, they stay lists for longer.
    pub const EXITS_OF_LARGE_TABLE: u32 = 15;
    /// A grouped table becomes a list again if it shrinks to `LARGE_TABLE / SHRINKING_BEFORE_LISTING` patterns. With a
    /// smaller divisor, a table becomes a list (and can be shared) sooner, but it may be converted back and forth.
    pub const SHRINKING_BEFORE_LISTING: usize = 56;
    /// The steps charged for joining two groups, in addition to the steps for each pair of their patterns.
    pub const STEPS_PER_MEETING: usize = 10;
    /// A join is divided into tasks for threads, with about this many patterns in each task. A smaller task would not
    /// be worth handing to a thread. The output of a larger task would not fit in the processor's cache.
    pub const PATTERNS_PER_TASK: usize = 8192;
    /// The most tasks in one join. A higher limit would keep the tasks of a huge join small, but each task has some
    /// overhead.
    pub const MOST_TASKS: usize = 512;
    /// Limits the size of the arrays that cache the result of combining two pairings. A join often combines the same
    /// two pairings many times. An array has one cell for each possible combination, and is made only if (number of
    /// cells) ≤ `CELLS_PER_PAIR` × (number of look-ups in the current join). With a higher limit more results are
    /// cached, but the extra arrays stay mostly empty.
    pub const CELLS_PER_PAIR: usize = 16;
    /// The initial size limit, in bytes, of each of the two caches that grouped joins use:
    /// - One cache holds every distinct pairing seen so far. When it is full, the pairings that are no longer in any
    ///   table are dropped.
    /// - The other cache holds the arrays described at `CELLS_PER_PAIR`. When it is full, it is emptied.
    ///
    /// Both limits rise as the tables grow. A higher value saves recomputation, but leaves less memory for the tables.
    pub const CATALOGUE_BYTES: usize = 16 << 20;
}

/// *Planning*, which is the search for a cheap decomposition. It has three stages:
/// - Try several sweeps.
/// - Look for *pieces*, which are regions with few exits. Plan each piece separately, and contract it to one vertex.
/// - Improve the best decomposition by simulated annealing.
impl Config {
    /// Plan another sweep only if (estimated cost of the tables) ≥ `WORTH_ANOTHER_SWEEP` × (cost of planning a sweep).
    /// A lower factor finds better sweeps, but the extra planning may cost more than it saves.
    pub const WORTH_ANOTHER_SWEEP: f64 = 20.0;
    /// Run the next stage of planning only if (estimated cost of the tables) ≥ `WORTH_PLANNING` × (cost of that stage).
    /// A lower factor finds better plans, but the extra planning may cost more than it saves.
    pub const WORTH_PLANNING: f64 = 8.0;
    /// The search for pieces has several rounds. Round i looks for pieces with at most `PIECE_EXITS[i]` exits.
    /// Contracting a piece with up to three exits never makes the best decomposition worse, so those pieces come first.
    /// More rounds would try more decompositions, but each round searches the whole graph.
    pub const PIECE_EXITS: [u8; 5] = [3, 4, 6, 8, Self::MOST_PIECE_EXITS];
    /// The most exits that a piece may have. With more exits, computing the piece's table would cost more than
    /// contracting the piece saves.
    pub const MOST_PIECE_EXITS: u8 = 12;
    /// The search for a piece grows two nested balls around one vertex, breadth-first. It then finds a minimum cut
    /// between the inner ball and everything beyond the outer ball. This constant is the ratio (vertices in the outer
    /// ball) / (vertices in the inner ball). A lower ratio is faster, but the outer ball then seldom holds the whole
    /// piece.
    pub const BALL_OVER_SOURCE: usize = 16;
    /// The initial temperature of the annealing. At this temperature, a move is allowed to raise the cost of the
    /// affected joins by a factor of up to 1 + `FIRST_HEAT`. A higher temperature escapes more local optima, but
    /// destroys more of a good decomposition.
    pub const FIRST_HEAT: f64 = 3.0;
    /// The first run of annealing gets this many steps per region of the decomposition. Each further run gets twice as
    /// many steps as the previous run. A lower value wastes time on runs that are too short to help. With a higher
    /// value, even the first run may cost more than it saves.
    pub const FIRST_ANNEALING_PER_PART: usize = 100;
    /// Stop annealing after this many failed runs (see `GAIN_WORTH_KEEPING`). A further run could still succeed, but it
    /// would cost as much as all the earlier runs together.
    pub const FAILED_ANNEALINGS: usize = 3;
    /// A run of annealing succeeds if (new estimated cost) < `GAIN_WORTH_KEEPING` × (old estimated cost). If the run
    /// fails, the old decomposition is kept. A small gain in the estimate is not enough, because annealing leaves fewer
    /// regions of the same shape, and so fewer tables can be shared.
    pub const GAIN_WORTH_KEEPING: f64 = 0.75;
    /// Do not anneal if the tables are estimated to need more than this many steps, which is about a day's work.
    /// Annealing would not make such tables feasible, so a higher limit would only delay the failure.
    pub const HOPELESS_STEPS: f64 = 1e13;
}

/// When to try dynamic programming ("tables" for short), and the budgets of the methods that compete with it. In the
/// default engine, several techniques run in turn. A *time slice* is the number of steps that a technique gets each
/// time.
impl Config {
    /// The default engine tries tables only after its other techniques have used this many steps per square. Local
    /// search usually succeeds within that time or not at all. A longer wait delays the boards that need tables.
    pub const TABLES_WAIT: u64 = 80;
    /// Try tables if (estimated cost) ≤ `TABLE_OPTIMISM` × (steps available). The estimate is often too high, so a
    /// lower factor would skip computations that could finish in time. A higher factor would start more computations
    /// that run out of steps.
    pub const TABLE_OPTIMISM: f64 = 8.0;
    /// If (estimated cost) < `TABLES_IN_SIGHT` × `TABLE_OPTIMISM` × (steps available), the tables are likely to decide
    /// the board within a few more time slices. The default engine then gives them most of its time. With a higher
    /// factor, the tables are finished sooner, but the other techniques are starved on more boards.
    pub const TABLES_IN_SIGHT: f64 = 16.0;
    /// If a region has at most this many exits, its table is computed even when the whole board is too wide for dynamic
    /// programming. If such a table is empty, the board has no route. The table of a region with more exits is hardly
    /// ever empty.
    pub const EXITS_OF_A_PIECE_ALONE: u32 = 6;
    /// If an end of a tour can lie anywhere, the estimated cost of the tables is multiplied by this factor, once per
    /// such end. The factor was measured on boards with no blocked squares. If it is too low, the engine spends most of
    /// its time on tables that it cannot finish.
    pub const COST_OF_A_FREE_END: f64 = 6.0;
    /// The estimated memory needed to propagate forced edges, in bytes per open square. This estimate and the next two
    /// are checked against the memory limit. If the estimates are too high, boards that would fit are refused. If they
    /// are too low, the limit is exceeded.
    pub const PROPAGATING_BYTES_PER_SQUARE: usize = 48;
    /// The estimated memory of planning, in bytes per square (open or blocked).
    pub const PLANNING_BYTES_PER_CELL: usize = 12;
    /// The estimated memory of planning, in bytes per atom.
    pub const PLANNING_BYTES_PER_ATOM: usize = 250;

    /// The length in steps of the first time slice that the default engine gives to tables. It is enough to decide a
    /// board that consists of small areas with few exits. A longer slice would delay the other techniques.
    pub const fn first_tables(open_squares: u64) -> u64 {
        3_000_000 + 800 * open_squares
    }

    /// The steps for a quick attempt to decide whether the board has a route. The attempt comes before an expensive
    /// task, such as counting the routes. The budget is enough for an ordinary board. On a hard board, further steps
    /// would be wasted, since the expensive task also reveals whether there is a route.
    pub const fn brief_try(area: u64) -> u64 {
        500_000 + 15 * area
    }

    /// The steps for trying a shortcut when the routes of a hard board are counted. With more steps the shortcut
    /// succeeds more often, but a failure wastes more time. The shortcut depends on the kind of count:
    /// - An exact count normally needs tables. The shortcut is to prove that the board has no route, so that the count
    ///   is 0. The engine tries this if the tables would be expensive and [`Self::brief_try`] did not decide the board.
    /// - A count that stops at a limit, such as `count --limit 2`, can be found by enumerating the routes one by one.
    ///   But enumeration can be very slow. The shortcut is to get the count from tables. If the tables run out of
    ///   steps, the routes are enumerated, however long that takes.
    pub const fn long_try(area: u64) -> u64 {
        100_000_000 + 1000 * area
    }

    /// The steps for enumerating routes one by one, when the count is wanted only up to `limit`. Other ways of counting
    /// are tried only if the enumeration does not finish. Enumeration is either quick or very slow, so more steps would
    /// seldom help.
    pub fn listing_try(area: u64, limit: u64) -> u64 {
        1_000_000 + (300 + 4 * limit.min(1000)) * area
    }
}

/// A backtracking search that counts routes. It is used if two-edge cuts split the board into many small *parts*.
impl Config {
    /// Use this search only on boards of at most this area. The limit bounds the memory, which is about 100 bytes per
    /// square.
    pub const MOST_SQUARES_BY_PARTS: usize = 10_000_000;
    /// The most squares in one part. A higher limit admits more boards, but every branching decision scans a whole
    /// part.
    pub const LARGEST_PART: usize = 2000;
    /// The number of passes of failed-literal probing before the search. Each pass visits the whole board. On a typical
    /// puzzle, each of the first two passes halves the work of the search.
    pub const PROBINGS_BY_PARTS: usize = 2;
    /// The search prefers to branch at squares that were often involved in conflicts. Each conflict is blamed on the
    /// last `DECISIONS_BLAMED` edges that were decided. A higher number would include edges that did not cause the
    /// conflict.
    pub const DECISIONS_BLAMED: usize = 4;

    /// The search gives up after this many steps. `decided` is the peak number of decided edges so far, so the limit
    /// grows as the search makes progress. A typical puzzle needs a small fraction of the limit. On other boards, a
    /// higher limit would only delay the switch to tables.
    pub const fn steps_by_parts(decided: u64) -> u64 {
        2_000_000 + 1000 * decided
    }
}

/// Two tasks that use tables if the tables fit in memory: finding the route with the fewest turns, and finding the
/// fraction of routes that use each edge.
///
/// If the tables do not fit, the first task falls back on local search. This search takes one thin rectangle of the
/// board at a time, called a *band*. It minimises the turns within the band, using tables for that band alone.
impl Config {
    /// Compute the tables only if (their estimated cost in steps) ≤ `ESTIMATED_STEPS_PER_BYTE` × (memory limit in
    /// bytes). On a board with no blocked squares, tables at this threshold barely fit. With a higher value, more
    /// computations would run out of memory.
    pub const ESTIMATED_STEPS_PER_BYTE: f64 = 0.3;
    /// A *rehearsal* is a quick run that measures the final size of the tables without storing them. Do not rehearse
    /// until the tables fill this fraction of the memory. A lower value would slow down small computations. A higher
    /// value would waste more work on tables that turn out not to fit.
    pub const REHEARSAL_AFTER: f64 = 0.05;
    /// Rehearse only if the tables' final size, extrapolated from their size so far, exceeds this fraction of the
    /// memory. A lower value causes more needless rehearsals. A higher value takes longer to notice that the tables
    /// will not fit.
    pub const REHEARSAL_IF_HEADING_FOR: f64 = 0.6;
    /// Do not anneal if the tables are predicted to need more than this many times the memory limit. Annealing seldom
    /// shrinks the tables by so large a factor, so a higher value would mostly waste time.
    pub const MOST_ANNEALED_AWAY: f64 = 100.0;
    /// The local search tries bands of these thicknesses, in this order. A thicker band removes more turns, but costs
    /// about six times as much as a band of the previous thickness.
    pub const BAND_THICKNESSES: [u32; 3] = [4, 6, 8];
    /// The local search moves to the next thickness after this many consecutive passes over the board without an
    /// improvement. Each pass places the bands differently, so further passes might still remove turns. But those
    /// passes would leave less time for the thicker bands.
    pub const IDLE_PASSES: usize = 2;
    /// The most times that the current route may cross the long sides of a band. The band is shortened until it meets
    /// this limit. A higher limit allows longer bands, but each crossing multiplies the number of patterns.
    pub const BAND_CROSSINGS: usize = 12;
    /// The greatest length of a band. A longer band can straighten a longer stretch of the route, but more work is lost
    /// if the band runs out of steps.
    pub const LONGEST_BAND: usize = 256;
    /// Leave a band unchanged if it needs more than this many steps. A higher limit improves more bands, but lets a few
    /// bands use up the budget.
    pub const STEPS_PER_BAND: u64 = 2_000_000;
    /// The estimated memory of the local search on bands, in bytes per square. The estimate covers all the candidate
    /// routes, and an index of the order in which the current route visits the squares. The search is skipped if the
    /// estimate for the whole board exceeds the memory limit.
    pub const BAND_BYTES_PER_CELL: usize = 32;

    /// The most steps for planning the tables. If a board needs more planning than this, its tables would not fit
    /// within the default memory limit anyway. So more steps would only delay the local search on bands.
    pub const fn planning_try(area: u64) -> u64 {
        10_000_000 + 50 * area
    }

    /// The most steps for building one initial route, which the local search on bands then improves. An initial route
    /// is made of long straight lines. With more steps, such a route would be found on harder boards, but the local
    /// search would start later.
    pub const fn stripes_try(area: u64) -> u64 {
        5_000_000 + 100 * area
    }

    /// The steps for all the bands together. More steps give a route with fewer turns, but the user waits longer.
    pub const fn bands_try(area: u64) -> u64 {
        22_000_000 + 100 * area
    }
}
