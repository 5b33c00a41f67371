//! The tuning constants of the engines.
//!
//! A *step* is the unit of work, about one visit to a square. A *route* is a circuit (Hamiltonian cycle) or a tour
//! (Hamiltonian path). A *cover* is a cycle cover (2-factor). A loop of a cover is *stuck* if no 2-opt swap can merge
//! it with another loop. A *lemma* is a constraint on the edges that leave a region, such as a subtour-elimination cut.
//!
//! The default engine runs its techniques in turn, each for a *time slice* of some number of steps. Two of the
//! techniques, patches and guided SAT, recur below. A *patch* is a set of squares that is solved afresh while the rest
//! of the cover stays fixed. *Guided SAT* is lazy SAT solving on a formula that holds only lemmas; maximum flow takes
//! care of the degree constraints. The built-in SAT solver is varisat.

use std::time::Duration;

use super::Config;

/// The prices of work in steps. They are measured rather than tuned: a wrong price would give a technique more or less
/// than its share of the time.
impl Config {
    /// The approximate number of steps that the engines take in a second.
    pub const STEPS_PER_SECOND: u64 = 100_000_000;
    /// The steps charged for giving varisat a clause or a variable, and for freeing it later.
    pub const STEPS_PER_CLAUSE: u64 = 16;
    /// The time needed to free one of varisat's clauses or variables. The solver stops early enough to free them all by
    /// its deadline. With a higher value it gives up sooner, and with a lower value it may overrun the deadline.
    pub const NANOSECONDS_TO_FREE_A_CLAUSE: u64 = 50;
    /// The steps charged for deciding an edge by propagation, and for undoing that.
    pub const STEPS_PER_DECISION: usize = 5;

    /// The steps charged per byte of varisat's proof. The length of the proof is the only available measure of
    /// varisat's work. The price rises with the size of the formula, since a larger formula needs more propagation
    /// between two conflicts.
    pub const fn steps_per_proof_byte(variables: usize) -> u64 {
        6 + variables as u64 / 8192
    }

    /// Converts a budget of time to steps.
    pub fn steps_in(time: Duration) -> u64 {
        (time.as_secs_f64() * Self::STEPS_PER_SECOND as f64) as u64
    }
}

/// The maximum flow, which finds a cover by augmenting paths between squares whose degree is too low.
impl Config {
    /// The first search for an augmenting path is breadth-first, and expands at most this many squares. That finds
    /// nearly every path. A higher limit would be wasted on the long paths, and a lower limit would leave more paths to
    /// the slower search that heads for a target.
    pub const NEARBY: usize = 48;
    /// To find the nearest square whose degree is too low, compare this many such squares in each direction along the
    /// Z-order curve. More comparisons cost time. With fewer, the nearest square would often be missed, since the curve
    /// has jumps.
    pub const CURVE_NEIGHBOURS: usize = 6;
    /// Before a minimum cut becomes a lemma, its region is enlarged by nearby sets of squares. Alternating paths from
    /// such a set must stay in the set or enter the region. Add a set only if it has at most this many squares. A
    /// higher limit would give a more general lemma, but a longer search.
    pub const LARGEST_CLOSED_SET: usize = 65;
}

/// Merging and local search.
impl Config {
    /// Merging identifies a loop by walking round it. While working on a loop of length n, walk round another loop only
    /// if its length is at most 2n + `SHORT_LOOP`. A higher limit makes every walk longer. Longer loops wait for the
    /// next pass over the board, where they nearly always merge.
    pub const SHORT_LOOP: usize = 128;
    /// The local search tries to bring at most this many edges into the cover per stuck loop. A lower limit would leave
    /// more loops to the expensive techniques, and a higher limit seldom helps.
    pub const MOST_TRIES: usize = 40;
    /// The local search spends at most this many steps on one stuck loop, plus a few per square of the loop. A higher
    /// limit seldom helps, and would delay the refutation of an unsolvable board.
    pub const FREEING_STEPS: usize = 20_000;
    /// To bring an edge into the cover, the local search looks for an alternating cycle, and expands at most this many
    /// squares. A higher limit finds longer cycles, but makes each failure cost more.
    pub const CYCLE_REACH: usize = 2000;
    /// The local search stops after this many rounds that fail to reduce the number of loops. A higher limit might
    /// solve a few more boards early, but would delay every refutation.
    pub const MOST_SETBACKS: usize = 2;
    /// Even if the loops are indexed in splay trees, merge a loop of at most this length by walking round it. Walking
    /// is cheaper than updating the index for a short loop, and more expensive for a long loop.
    pub const TINY_LOOP: usize = 32;
    /// `--seed` varies a route by this many passes of random swaps. More passes take longer. With fewer, most lines
    /// would still run in the same direction as in the original route.
    pub const SHUFFLE_PASSES: usize = 32;
    /// While a route is being varied, the search for an alternating cycle expands at most this many squares. That is
    /// enough to move a loop across a blocked square, and a higher limit would only be slower.
    pub const SHUFFLE_REACH: usize = 32;
}

/// Grinberg's theorem. The board is divided into *pieces*. Two squares are in the same piece if a chain of overlapping
/// open 2×2 blocks joins them. An *exit* of a region is an edge that leaves it. A piece with many exits is enclosed in
/// a *room*, a region with at most three exits. A *core* is a connected set of pieces with few exits.
impl Config {
    /// Try the theorem on a core only if at least this many of its pieces have three or more exits. A lower threshold
    /// costs more tries, and other techniques refute small cores easily.
    pub const SMALLEST_CORE: usize = 6;
    /// The search for one room visits at most this many pieces of a core. A higher limit finds rooms that consist of
    /// more pieces, but the search would no longer be local.
    pub const PIECES_IN_A_ROOM: usize = 32;
    /// Try no further core after this many steps plus [`Self::GRINBERG_STEPS_PER_SQUARE`] per square. A higher limit
    /// reaches more cores, but slows the boards that the theorem cannot refute.
    pub const GRINBERG_STEPS: u64 = 100_000;
    /// The steps per square that are added to [`Self::GRINBERG_STEPS`], so that the whole test is linear in the area. A
    /// higher value reaches more cores of a large board.
    pub const GRINBERG_STEPS_PER_SQUARE: u64 = 2;
}

/// The search across barriers. A *barrier* is an unused edge that no swap can bring into the cover. A cycle of barriers
/// in the dual graph encloses a stuck loop, so the search tries to break such cycles.
///
/// A cover corresponds to a height function on the faces, and a *lift* raises or lowers a set of faces. The search
/// works on one cycle of barriers at a time, and a *move* is a few lifts that change that cycle. A *push* is a series
/// of similar changes that shift other barriers out of the cycle's way. A *attempt* is a period of work on one cycle. A
/// *hole* is a face that is not an open 2×2 block. A *harmonic start* begins the search from a cover whose height
/// function is nearly harmonic. Such a cover has evenly spread barriers.
///
/// The values come from trials on lattices of blocked squares. Halving or doubling a value seldom matters.
impl Config {
    /// Try the search only on boards with at most this many open squares. The limit bounds the memory, which is about
    /// 100 bytes per square.
    pub const MOST_SQUARES_FOR_BARRIERS: u64 = 1 << 22;
    /// The search's first time slice has this many steps per square. That is enough for a honeycomb of corridors. A
    /// longer slice would delay the other techniques on boards that the search does not suit.
    pub const FIRST_BARRIERS: u64 = 20;

    /// The search starts once the other techniques have used this many steps per square. By then the patches have
    /// settled the boards that suit them. A longer wait delays the boards that need this search.
    pub const BARRIERS_WAIT: u64 = 3;
    /// This replaces [`Self::BARRIERS_WAIT`] if more than [`Self::FEW_LOOPS`] loops are stuck, since the patches then
    /// need longer.
    pub const BARRIERS_WAIT_AMONG_MANY_LOOPS: u64 = 5;

    /// The first harmonic start waits until the other techniques have used `first_harmonic / HARMONIC_WAITS_A_PART`
    /// steps. A larger divisor shortens the wait, but wastes more on boards that cheaper techniques solve.
    pub const HARMONIC_WAITS_A_PART: u64 = 4;

    /// The step budget of the first search from a harmonic start. On a square board, it is about four times the cost of
    /// computing the starting cover. With fewer steps, most of the work would go into that computation. More would
    /// delay the other techniques.
    pub const fn first_harmonic(open_squares: u64) -> u64 {
        4 * open_squares * open_squares.isqrt()
    }

    /// The conjugate gradient method, which computes the harmonic heights, stops once the sum of squared residuals
    /// falls to this value. A lower value needs more iterations. But an error of 0.1 in the heights can multiply the
    /// work of the search several times.
    pub const LEVELLING_ERROR: f64 = 0.0001;
    /// The conjugate gradient method runs for at most `LEVELLING_ROUNDS` × √edges iterations. The limit bounds the cost
    /// where convergence is slow, at the price of less accurate heights.
    pub const LEVELLING_ROUNDS: usize = 4;
    /// The largest random offset that is added to the harmonic heights. A larger offset gives more varied starts, but
    /// spreads the barriers less evenly.
    pub const LEVELLING_OFFSET: f32 = 0.04;
    /// In the first round, a attempt has this many steps. The length doubles every round. Most cycles are broken by a
    /// single move, so a longer first attempt would be wasted on the hard cycles. A shorter first attempt would add rounds.
    pub const FIRST_ATTEMPT: u64 = 400;
    /// A attempt makes pushes only if it is longer than this many steps. Pushes use half of a attempt's work, and easy
    /// cycles do not need them. But a higher threshold delays the hard cycles, which do need them.
    pub const ATTEMPT_WITHOUT_PUSHES: u64 = 5000;
    /// The most steps in one attempt. Longer attempts would let one hard cycle keep the others waiting.
    pub const LONGEST_ATTEMPT: u64 = 100_000;
    /// A move that shortens the cycle by k edges is kept with probability (1 − 1/`SHORTENING_ODDS`)^k. A cycle often
    /// has to grow and reach another barrier before it can be broken, and a higher value would let it shrink instead.
    /// With a lower value the cycle could hardly change.
    pub const SHORTENING_ODDS: usize = 4;
    /// In one attempt out of this many, no move is rejected for shortening the cycle. The cycle can then retreat from a
    /// place where it cannot be broken. More such attempts would undo its growth.
    pub const SLACK_ATTEMPTS_ONE_IN: usize = 4;
    /// The number of moves on the cycle between two series of pushes. Moves and pushes get equal work, so with fewer
    /// moves each series would be too short to clear a way. With more, the cleared space would stay unused for longer.
    pub const MOVES_IN_A_BURST: usize = 10;
    /// A move samples this many faces along the cycle, and starts at the face that has been tried least. More samples
    /// spread the moves more evenly, but cost a step each.
    pub const FACES_SAMPLED: usize = 12;
    /// One lift of a move usually includes at most this many holes. A larger lift costs more and is nearly always
    /// undone.
    pub const HOLES_IN_A_MOVE: usize = 3;
    /// One lift of a push includes at most this many holes. A higher limit allows more pushes, but each costs more.
    pub const HOLES_IN_A_PUSH: usize = 2;
    /// One lift towards the harmonic heights includes at most this many holes. A higher limit gets closer to those
    /// heights, but takes longer.
    pub const HOLES_IN_LEVELLING: usize = 16;
    /// A move doubles its limit on holes with probability 1/`LARGER_MOVES_ONE_IN`, and then may do so again. Some
    /// cycles need a large lift, but more frequent large lifts would waste work on the other cycles.
    pub const LARGER_MOVES_ONE_IN: usize = 8;
    /// A lift includes at most `FACES_PER_HOLE` × (its limit on holes) faces. That is enough for the open areas around
    /// one hole. A higher limit would let a lift spread over large open areas at great cost.
    pub const FACES_PER_HOLE: usize = 64;
    /// If a move runs one barrier into another, up to this many further lifts try to separate them. With a higher limit
    /// fewer moves are undone, but each failure costs more.
    pub const EXTENSIONS_OF_A_MOVE: usize = 3;
    /// This replaces [`Self::EXTENSIONS_OF_A_MOVE`] for the moves of a push, and has the same trade-off.
    pub const EXTENSIONS_OF_A_PUSH: usize = 2;
    /// The most moves in one push. A longer push clears more space in one place, but fewer places are pushed.
    pub const MOVES_IN_A_PUSH: usize = 12;
    /// A push starts within this many rows and columns of the cycle. A wider range reaches more of the barriers that
    /// are in the way, but also more irrelevant barriers.
    pub const PUSHING_RANGE: usize = 12;
    /// One push in this many starts anywhere on the board. That shifts distant barriers, but more such pushes would
    /// take work from the cycle's surroundings.
    pub const FAR_PUSHES_ONE_IN: usize = 10;
    /// The steps charged for choosing where to push. The value is measured.
    pub const STEPS_PER_PUSH: usize = 8;
    /// Connected barriers are stored as trees. Following this many pointers in those trees is charged as one step. The
    /// value is measured.
    pub const HOPS_PER_STEP: usize = 4;
}

/// Guided SAT, and the SAT loop on the *full encoding*, which has the degree constraints of every square. A
/// *balance lemma* bounds the number of used edges that leave a region from its squares of one colour.
impl Config {
    /// The default engine abandons its quick first tries if more than this many loops are stuck, since such a board is
    /// hard everywhere. A higher limit would waste those tries, and a lower limit would skip them where they work.
    pub const FEW_LOOPS: usize = 32;
    /// The full encoding's first time slice has this many steps per square. The slice starts once the other techniques
    /// have used a quarter of that number. In a shorter slice, most of the work would go into loading the formula. A
    /// longer slice, with its longer wait, would delay the boards that need the full encoding.
    pub const FULL_SLICE_PER_SQUARE: u64 = 2000;
    /// If a balance lemma has more than this many edges, its constraint counts only the edges that already have a
    /// variable, and those that the flow must currently keep in the cover. That constraint is weaker, but keeps the
    /// formula small.
    pub const SHORT_BORDER: usize = 32;
    /// The most variables in the cardinality constraint of one lemma. A larger constraint is stronger, but slows every
    /// later round.
    pub const LARGEST_COUNTER: usize = 1 << 16;
    /// Local search spends this many steps on a loop of the cover before a lemma is made against that loop. Most loops
    /// are by-products of the flow's changes and merge easily. So fewer steps would add needless lemmas, and more would
    /// slow every round.
    pub const CLEARING_STEPS: usize = 4000;
}

/// The schedule of the default engine, `auto`, and its later stages. The technique that has been charged the fewest
/// steps gets the next time slice.
impl Config {
    /// The steps for guided SAT's first try. They are about the cost of preparing the board for the later stages,
    /// so a failed try at most doubles that cost. A shorter try would fail more often.
    pub const fn first_try(open_squares: u64) -> u64 {
        500_000 + 20 * open_squares
    }

    /// The expected cost of guided SAT's first try, if the stuck loops have the total length `stuck_length`. It
    /// covers starting varisat and making the lemmas. The try is skipped if the estimate exceeds [`Self::first_try`].
    pub const fn first_try_estimate(stuck_length: u64) -> u64 {
        16_000 + Self::FIRST_TRY_ROUNDS * Self::LEMMA_STEPS_PER_SQUARE * stuck_length
    }

    /// The number of rounds that the first try is expected to need. A higher value skips the try on more boards, and a
    /// lower one starts more tries that run out of steps.
    pub const FIRST_TRY_ROUNDS: u64 = 50;
    /// The estimated cost of the test by Grinberg's theorem, in steps per square (open or blocked). The test runs
    /// before guided SAT if its estimate is the lower of the two. So a higher value postpones the test on more
    /// boards.
    pub const GRINBERG_COST: u64 = 4;
    /// Probing abandons an assumption once it has implied this many edges without a conflict. Nearly all conflicts come
    /// sooner, so deeper probing would cost more and find few others.
    pub const PROBE_DEPTH: usize = 30;
    /// A cover corresponds to a height function on the faces. *Centring* changes the cover so that each face's height
    /// is within this distance of the middle of its possible range. A smaller distance makes many new loops, and a
    /// larger distance allows fewer local changes to the cover.
    pub const HEIGHT_SLACK: i32 = 1;
    /// In its first time slice, local search gets this many steps per stuck loop. That allows a few changes per loop,
    /// and removes over half of the loops. More steps would be wasted on the loops that need another technique.
    pub const FIRST_FREEING: u64 = 2000;
    /// The first patch around each stuck loop gets this many steps. That allows about 12×12 squares, which removes over
    /// half of the loops. A larger patch would remove more, but would cost more for every loop.
    pub const FIRST_PATCH: u64 = 10_000;
    /// The most steps of local search for one loop in any time slice. With more, the search only repeats itself.
    pub const LONGEST_FREEING: u64 = 8000;
    /// Guided SAT gets a time slice once the cheap techniques have used this many steps per square. It starts with
    /// passes over the whole board, which a shorter wait would waste on easy boards.
    pub const GUIDING_WAITS: u64 = 2;
    /// Try Grinberg's theorem at the latest when the other techniques have used this many steps per square. A shorter
    /// wait wastes work on easy boards, and a longer wait delays the boards that only the theorem refutes.
    pub const GRINBERG_WAITS: u64 = 10;
    /// The estimated cost of guided SAT, in steps per square of a stuck loop. Lemmas about long stuck loops are
    /// expensive, and a higher estimate postpones them for longer.
    pub const LEMMA_STEPS_PER_SQUARE: u64 = 30;
    /// If a time slice removes a quarter of the stuck loops, the steps charged for the slice are divided by this value.
    /// A larger divisor gives more of the work to the technique that suits the board, and less to the others.
    pub const PROGRESS_DISCOUNT: u64 = 8;
    /// If a technique has never changed the number of loops, the steps charged to it are multiplied by this value. A
    /// higher factor wastes less work on a useless technique, but delays a technique that shows no progress until it
    /// succeeds.
    pub const IDLE_PENALTY: u64 = 3;
    /// If a technique reports that it is close to success, the charge for that one time slice is divided by this. For
    /// example, the technique's own cover may have far fewer loops than the shared cover. A larger divisor finishes
    /// sooner if the report is right, and wastes more work if it is wrong.
    pub const AHEAD_DISCOUNT: u64 = 32;
    /// Keep the cover from guided SAT if the number of loops in it has grown by at most this factor. New loops are
    /// usually easier than stuck loops, but a higher limit could lose more progress than it gains.
    pub const SETBACK_WORTH_KEEPING: usize = 3;
    /// The search in a patch restarts after this many conflicts. With earlier restarts it branches on the squares of
    /// recent conflicts sooner, but repeat more propagation.
    pub const CONFLICTS_PER_RESTART: usize = 50;
    /// The steps charged for setting up one square of a patch. The value is measured.
    pub const STEPS_PER_PATCH_SQUARE: usize = 20;

    /// The number of squares in a patch that gets `effort` steps. The cost of the search is roughly quadratic in that
    /// number. So a larger patch would seldom be finished, and a smaller one would seldom contain a solution.
    pub const fn patch_size(effort: u64) -> usize {
        (effort.saturating_mul(5) / 2).isqrt() as usize
    }
}

/// Backtracking, listing routes, and finding the backbone (the edges that are in every route or in no route).
impl Config {
    /// The backtracker keeps a count of conflicts for at most this many squares. A higher limit remembers more
    /// conflicts, but every branching decision examines all those squares.
    pub const MOST_BLAMED: usize = 128;
    /// When routes are listed, spend this many steps per square on deriving a new route by two swaps, before calling
    /// varisat. That is a small part of varisat's cost, so little is lost if no route is found.
    pub const SWAP_STEPS_PER_SQUARE: u64 = 30;
    /// Listing starts with the routes that differ from each other only within a patch of this many squares. It then
    /// doubles the size of the patch. A few dozen open squares already give more routes than anyone reads, so a larger
    /// patch would only be slower to exhaust.
    pub const FIRST_LISTING_PATCH: usize = 16;
    /// Listing doubles its patch up to this many squares, and then searches the whole board. Further doublings would
    /// cost more than they save.
    pub const LARGEST_LISTING_PATCH: usize = 1 << 14;
    /// Listing calls varisat if one search of a patch needs more than this many steps per square. With a higher limit
    /// it calls varisat less often, but wastes more steps on the patches that need varisat.
    pub const LISTING_STEPS_PER_SQUARE: u64 = 20_000;
    /// A short backtracking search gets this many steps per square to show that a route is unique. That is a small part
    /// of the SAT loop's cost. More steps would be wasted on boards with many routes.
    pub const BRIEF_SEARCH_PER_SQUARE: u64 = 200;
    /// Listing replaces its SAT solver after this many calls. A longer life keeps more learned clauses, but uses more
    /// memory and keeps more obsolete clauses.
    pub const CALLS_PER_SOLVER: usize = 256;
    /// To decide whether an edge is in the backbone, first search a patch of this many squares around it. The search
    /// looks for a second route that treats the edge differently, or for a proof that there is none. The size of the
    /// patch triples each round. A larger first patch would save rounds, but would be wasted on the easy edges.
    pub const FIRST_CHALLENGE: usize = 50;
    /// The most squares in a patch of the backbone search. Beyond this size, asking the engine about the whole board is
    /// cheaper.
    pub fn largest_challenge(open_squares: usize) -> usize {
        Self::FIRST_CHALLENGE + (open_squares / 8).min(2000 + open_squares / 200)
    }

    /// The backbone search expands at most this many squares per alternating cycle, in the round whose patches have
    /// `squares` squares. A higher limit finds more second routes in that round, but makes each failure cost more.
    pub const fn challenge_reach(squares: usize) -> usize {
        200 + 40 * squares
    }

    /// The backbone search does not try to merge a loop of this length or more, in the round whose patches have
    /// `squares` squares. A long loop is expensive to walk round, so the edge in question is left to a later round.
    pub const fn challenge_loop(squares: usize) -> usize {
        10 * squares
    }

    /// The backbone search spends at most this many steps on one patch of `squares` squares. A higher limit settles
    /// more edges in this round, but is wasted on the edges that need a larger patch.
    pub const fn challenge_steps(squares: usize) -> u64 {
        2000 + 200 * squares as u64
    }

    /// The default memory limit for the tables of dynamic programming. More would allow wider boards, but this is what
    /// a small machine can spare.
    pub const TABLE_MEGABYTES: usize = 1000;
}
