//! The tuning constants of the dynamic programming over small cuts, and of the commands that use it.
//!
//! A *route* is a circuit (Hamiltonian cycle) or a tour (Hamiltonian path). An *exit* of a region is an edge that
//! leaves it. A *pattern* (frontier state) says which exits a route uses, and how the paths inside the region pair
//! them. A region's *table* lists its patterns, and a *join* combines the tables of two regions. A *decomposition* is
//! the order of the joins, starting from the smallest regions, the *atoms*. A *sweep* is a decomposition that adds one
//! region at a time, for example row by row. A *step* is the unit of work, about one visit to a square.

use super::Config;

/// The measured prices of work on tables, in steps, and two limits on that work.
impl Config {
    /// The steps charged for handling one region, whether or not its table is already known.
    pub const STEPS_PER_PART: usize = 10;
    /// The steps charged for setting up a join that has not been made before.
    pub const STEPS_PER_JOIN: usize = 100;
    /// The steps charged for combining one pair of patterns.
    pub const STEPS_PER_PAIR: usize = 4;
    /// The steps charged per vertex for planning one sweep.
    pub const STEPS_PER_SWEPT_VERTEX: usize = 12;
    /// The estimated steps per vertex for finding the regions with few exits, of all sizes together.
    pub const STEPS_PER_SOUGHT_VERTEX: usize = 200;
    /// The steps charged for one move of the simulated annealing that improves a decomposition. A move is a rotation in
    /// the tree of joins.
    pub const STEPS_PER_ROTATION: usize = 6;
    /// Suppose that neighbouring atoms a and b are to be joined to a region R in turn. If R with a has at least this
    /// many exits, join a to b first, and then join the result to R. That needs one join with a large table instead of
    /// two. With fewer exits the tables are small, and the saving does not matter.
    pub const EXITS_WORTH_PAIRING: u32 = 8;
    /// The results of joins are cached, so that regions of the same shape can share them. The cache uses at most this
    /// many bytes. That is enough for the rows of a corridor a dozen squares wide. A larger cache would take memory
    /// from the tables themselves.
    pub const SHARED_TABLE_BYTES: usize = 24 << 20;
}

/// Large joins. A small table is a plain list, which all regions of the same shape can share. A large table is
/// *grouped* by the exits that its patterns use, which makes its joins faster and lets them run in parallel. Within a
/// group, a pattern is only a *pairing* of those exits.
impl Config {
    /// Always group a table that has at least this many patterns. A lower threshold loses the sharing of lists, and a
    /// higher threshold leaves large joins to the slower method.
    pub const LARGE_TABLE: usize = 28_000;
    /// A table is *medium* if it is not large but has at least `LARGE_TABLE / LARGE_OVER_MEDIUM` patterns. A medium
    /// table is grouped if its joins are not expected to recur in other regions of the same shape. A larger divisor
    /// groups more tables, including tables too small to gain from it.
    pub const LARGE_OVER_MEDIUM: usize = 14;
    /// Assume that joins do not repeat once (patterns in new medium tables) − (patterns in reused medium tables)
    /// exceeds `NEW_JOINS_AS_LISTS` × `LARGE_TABLE`. A higher value waits longer for repeats, and wastes more work
    /// where there are none.
    pub const NEW_JOINS_AS_LISTS: usize = 16;
    /// Group a medium table if one of the next `PARTS_FORESEEN` regions of the decomposition is expected to have a
    /// large table. Looking further ahead groups tables sooner, but gives up more sharing.
    pub const PARTS_FORESEEN: usize = 64;
    /// Expect a large table if a region has at least this many exits. A lower value groups medium tables more often,
    /// and a higher value keeps them as lists for longer.
    pub const EXITS_OF_LARGE_TABLE: u32 = 15;
    /// A grouped table becomes a list again if it shrinks to `LARGE_TABLE / SHRINKING_BEFORE_LISTING` patterns. A
    /// smaller divisor regains sharing sooner, but risks converting back and forth.
    pub const SHRINKING_BEFORE_LISTING: usize = 56;
    /// The steps charged for joining two groups, besides those for their pairs of patterns.
    pub const STEPS_PER_MEETING: usize = 10;
    /// The number of patterns in one task for a thread. A smaller task would not be worth handing over, and the output
    /// of a larger one would not stay in the cache.
    pub const PATTERNS_PER_TASK: usize = 8192;
    /// The most tasks in one join. More would keep the tasks of a huge join small, but each has some overhead.
    pub const MOST_TASKS: usize = 512;
    /// The results of combining pairings are cached in arrays. Make an array only if it has at most this many cells per
    /// pair of patterns in the current join. A higher limit caches more results, but in arrays that stay mostly empty.
    pub const CELLS_PER_PAIR: usize = 16;
    /// The stored pairings may use this many bytes even while the tables are smaller than that. The cached results of
    /// combining pairings may use as many again. A higher value avoids recomputing both, but leaves less memory for the
    /// tables.
    pub const CATALOGUE_BYTES: usize = 16 << 20;
}

/// Finding a decomposition. This is called *planning*. A *piece* is a region with few exits, which is planned by itself
/// and then contracted to one vertex.
impl Config {
    /// Plan another sweep only if the estimated cost of the tables is at least this many times the cost of planning a
    /// sweep. A lower factor finds better sweeps, but may spend more than it saves.
    pub const WORTH_ANOTHER_SWEEP: f64 = 20.0;
    /// Run the next stage of planning only if the estimated cost of the tables is at least this many times the cost of
    /// that stage. A lower factor finds better plans, but may spend more than it saves.
    pub const WORTH_PLANNING: f64 = 8.0;
    /// Round i of planning looks for pieces with at most `PIECE_EXITS[i]` exits. Contracting a piece with up to three
    /// exits can do no harm, so those pieces come first. More rounds would try more plans, but each round searches the
    /// whole graph.
    pub const PIECE_EXITS: [u8; 5] = [3, 4, 6, 8, Self::MOST_PIECE_EXITS];
    /// The most exits of any piece. With more exits, a piece's table would cost more than its contraction saves.
    pub const MOST_PIECE_EXITS: u8 = 12;
    /// The search for a piece takes two breadth-first balls around one vertex. The outer ball has this many times as
    /// many vertices as the inner ball. A minimum cut then separates the inner ball from everything beyond the outer
    /// ball. A lower ratio is faster, but the outer ball then seldom contains the whole piece.
    pub const BALL_OVER_SOURCE: usize = 16;
    /// The initial temperature of the annealing. A move may at first raise the cost of the joins that it changes by up
    /// to `FIRST_HEAT` × (their old cost). A higher temperature escapes more local optima, but destroys more of a good
    /// plan.
    pub const FIRST_HEAT: f64 = 3.0;
    /// The first run of annealing gets this many steps per region, and each further run gets twice as many as the
    /// previous run. A higher value skips runs that are too short to help, but makes annealing too expensive for cheap
    /// tables.
    pub const FIRST_ANNEALING_PER_PART: usize = 100;
    /// Stop annealing after this many failed runs. A further run could still succeed, but costs as much as all the
    /// earlier runs together.
    pub const FAILED_ANNEALINGS: usize = 3;
    /// A run of annealing succeeds if (new estimate) < `GAIN_WORTH_KEEPING` × (old estimate). A smaller gain is
    /// discarded, since the old decomposition is more regular and so has more joins that repeat.
    pub const GAIN_WORTH_KEEPING: f64 = 0.75;
    /// Do not anneal if the tables are estimated to need more than this many steps, which is about a day's work.
    /// Annealing would not make such tables feasible, so a higher limit would only delay the failure.
    pub const HOPELESS_STEPS: f64 = 1e13;
}

/// When tables are tried, and the budgets of the methods that compete with them. The default engine runs its techniques
/// in turn, each for a *time slice* of some number of steps.
impl Config {
    /// The default engine tries tables once its other techniques have used this many steps per square. That is more
    /// than local search needs on a board that suits it. A longer wait delays the boards that need tables.
    pub const TABLES_WAIT: u64 = 80;
    /// Try tables if their estimated cost is at most this many times the steps available. The estimate is often too
    /// high, so a lower factor would miss tables that can be finished. A higher factor would start more tables that
    /// cannot.
    pub const TABLE_OPTIMISM: f64 = 8.0;
    /// Give tables most of the default engine's time if their estimated cost is below `TABLES_IN_SIGHT` ×
    /// `TABLE_OPTIMISM` × (the steps available), since they are then likely to decide the board. A higher factor
    /// reaches the tables sooner, but starves the other techniques on more boards.
    pub const TABLES_IN_SIGHT: f64 = 16.0;
    /// If the whole board is too wide, still compute the table of each region with at most this many exits, since an
    /// empty table refutes the board. The table of a region with more exits is hardly ever empty.
    pub const EXITS_OF_A_PIECE_ALONE: u32 = 6;
    /// If an end of a tour may lie anywhere, tables cost about this many times as much as with that end fixed. The
    /// factor was measured on open boards. If the factor is too low, tables that cannot be finished take most of the
    /// time away from the other techniques.
    pub const COST_OF_A_FREE_END: f64 = 6.0;
    /// The estimated memory of propagation, in bytes per open square. This estimate and the next two are checked
    /// against the memory limit. If they are too high, boards that would fit are refused. If they are too low, the
    /// limit is exceeded.
    pub const PROPAGATING_BYTES_PER_SQUARE: usize = 48;
    /// The estimated memory of planning, in bytes per square (open or blocked).
    pub const PLANNING_BYTES_PER_CELL: usize = 12;
    /// The estimated memory of planning, in bytes per atom.
    pub const PLANNING_BYTES_PER_ATOM: usize = 250;

    /// The steps of the default engine's first time slice for tables. They are enough to plan and compute the tables of
    /// a board of small rooms. More steps would delay the other techniques.
    pub const fn first_tables(open_squares: u64) -> u64 {
        3_000_000 + 800 * open_squares
    }

    /// The steps for a short try of the engine before an expensive method such as counting. This is enough for an
    /// ordinary board, and more would be wasted on hard boards that the other method handles.
    pub const fn brief_try(area: u64) -> u64 {
        500_000 + 15 * area
    }

    /// When counting on a hard board, a long try of the engine or of the tables gets this many steps. With more steps
    /// the try finishes more often, but a failed try delays the next method for longer.
    pub const fn long_try(area: u64) -> u64 {
        100_000_000 + 1000 * area
    }

    /// To count up to `limit`, first list routes for this many steps, and then try the other methods. Listing is either
    /// quick or very slow, so more steps would seldom help.
    pub fn listing_try(area: u64, limit: u64) -> u64 {
        1_000_000 + (300 + 4 * limit.min(1000)) * area
    }
}

/// Counting by backtracking, on a board that two-edge cuts split into many small *parts*.
impl Config {
    /// Use this search only on boards of at most this area. The limit bounds the memory, which is about 100 bytes per
    /// square.
    pub const MOST_SQUARES_BY_PARTS: usize = 10_000_000;
    /// The most squares in one part. A higher limit admits more boards, but every branching decision scans a whole
    /// part.
    pub const LARGEST_PART: usize = 2000;
    /// The number of passes of probing before the search. Each pass visits the whole board. On a puzzle, each of the
    /// first two passes halves the work of the search.
    pub const PROBINGS_BY_PARTS: usize = 2;
    /// A conflict is blamed on the squares of this many of the latest decisions, and branching prefers the blamed
    /// squares. A higher number would spread the blame to squares that did not cause the conflict.
    pub const DECISIONS_BLAMED: usize = 4;

    /// The search gives up after this many steps. `decided` is the largest number of edges that were decided at the
    /// same time during the search so far. The limit is many times what a puzzle needs, and a higher limit would only
    /// delay the tables on other boards.
    pub const fn steps_by_parts(decided: u64) -> u64 {
        2_000_000 + 1000 * decided
    }
}

/// Finding the route with the fewest turns, and the fraction of routes that use each edge. Both use tables if the
/// tables fit in memory. Otherwise the turns are reduced in one thin *band* of the board at a time, by tables over that
/// band.
impl Config {
    /// Compute tables only if their estimated cost is at most this many steps per byte of memory. On an open board they
    /// may then just fit, so a higher limit would start more tables that run out of memory.
    pub const ESTIMATED_STEPS_PER_BYTE: f64 = 0.3;
    /// Consider a *rehearsal* once the tables use this fraction of the memory. A rehearsal is a quick run that measures
    /// the final size of the tables without storing them. An earlier rehearsal slows small tables, and a later
    /// rehearsal wastes more work on tables that do not fit.
    pub const REHEARSAL_AFTER: f64 = 0.05;
    /// The rehearsal is made only if the tables' projected size exceeds this fraction of the memory. A lower value
    /// rehearses more tables that fit, and a higher one is slower to notice tables that do not fit.
    pub const REHEARSAL_IF_HEADING_FOR: f64 = 0.6;
    /// Anneal a decomposition only if its tables are estimated to cost at most this many times what can be afforded.
    /// Annealing seldom gains a larger factor, so a higher limit would mostly waste time.
    pub const MOST_ANNEALED_AWAY: f64 = 100.0;
    /// The thicknesses of the bands, in the order in which they are used. A thicker band removes more turns, but each
    /// thickness costs about six times as much as the previous thickness.
    pub const BAND_THICKNESSES: [u32; 3] = [4, 6, 8];
    /// Go on to the next thickness after this many passes in a row have removed no turn. Each pass places the bands
    /// differently, so further passes could still gain. But they would leave less time for the thicker bands.
    pub const IDLE_PASSES: usize = 2;
    /// The route may cross the long sides of a band at most this many times. A higher limit allows longer bands, but
    /// each crossing multiplies the number of patterns.
    pub const BAND_CROSSINGS: usize = 12;
    /// The greatest length of a band. A longer band can straighten longer detours, but more work is lost if it runs out
    /// of steps.
    pub const LONGEST_BAND: usize = 256;
    /// Leave a band unchanged if it needs more than this many steps. A higher limit improves more bands, but lets a few
    /// bands use up the budget.
    pub const STEPS_PER_BAND: u64 = 2_000_000;
    /// The estimated memory for working on bands, in bytes per square. It covers the route, the other candidate routes
    /// and the index of loops. Bands are skipped if the total exceeds the memory limit.
    pub const BAND_BYTES_PER_CELL: usize = 32;

    /// The most steps for planning the tables. This is enough for any board whose tables fit in the default memory, so
    /// more would only delay the fallback.
    pub const fn planning_try(area: u64) -> u64 {
        10_000_000 + 50 * area
    }

    /// The most steps for making one starting route out of long straight lines. More would succeed on harder boards,
    /// but delay the bands.
    pub const fn stripes_try(area: u64) -> u64 {
        5_000_000 + 100 * area
    }

    /// The steps for all the bands together. More gives a route with fewer turns, but takes longer.
    pub const fn bands_try(area: u64) -> u64 {
        22_000_000 + 100 * area
    }
}
