//! The tuning constants of the engines.
//!
//! A *step* is the unit of work, about one visit to a square.
//!
//! The default engine starts from a *cover*, which is a cycle cover (2-factor), and merges its loops by *swaps* (2-opt
//! moves). A loop is *stuck* if no swap can merge it with another loop. Several techniques then work on the stuck
//! loops. Two of these techniques are mentioned throughout this file:
//!
//! - The patch search solves a small set of squares afresh, while the rest of the cover stays fixed. That set of
//!   squares is a *patch*.
//! - *Guided SAT* is lazy SAT solving in which maximum flow enforces the degree constraints. The SAT solver, varisat,
//!   is given only lemmas. A *lemma* is a constraint on the edges that leave a region, such as a subtour-elimination
//!   cut.
//!
//! The engine begins with the *first tries*: one short run each of local search, Grinberg's theorem and guided SAT. If
//! these fail, the techniques take turns. A turn is a *time slice* of some number of steps.

use std::time::Duration;

use super::Config;

/// The price, in steps, of each kind of work. These prices are measured rather than tuned. With a wrong price, a
/// technique would get more or less than its share of the time.
impl Config {
    /// The approximate number of steps that the engines take in a second.
    pub const STEPS_PER_SECOND: u64 = 100_000_000;
    /// The steps charged for giving varisat a clause or a variable, and for freeing it later.
    pub const STEPS_PER_CLAUSE: u64 = 16;
    /// The time needed to free one of varisat's clauses or variables. A run stops early enough to free them all before
    /// its deadline. With a higher value the run gives up sooner, and with a lower value it may miss the deadline.
    pub const NANOSECONDS_TO_FREE_A_CLAUSE: u64 = 50;
    /// The steps charged when propagation marks an edge as used or unused, including the cost of undoing that later.
    pub const STEPS_PER_DECISION: usize = 5;

    /// The steps charged per byte of the proof that varisat logs while it solves. The length of that proof is the only
    /// available measure of varisat's work. The price rises with the size of the formula, since a larger formula needs
    /// more propagation between two conflicts.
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
    /// To find an augmenting path, the flow first tries a breadth-first search that expands at most this many squares.
    /// That nearly always succeeds. If it fails, a slower search heads for a chosen target square. A higher limit
    /// wastes work when the path is long. With a lower limit, the slower search runs more often.
    pub const NEARBY: usize = 48;
    /// The slower search needs a nearby target whose degree is too low. The candidates are kept sorted along the
    /// Z-order curve. The search finds its starting square's place on the curve, and examines this many candidates on
    /// each side. A higher value costs time. A lower value would often miss the nearest candidate, since the curve has
    /// jumps.
    pub const CURVE_NEIGHBOURS: usize = 6;
    /// The size limit on the sets of squares that are added to a lemma's region.
    ///
    /// If guided SAT's flow finds no cover, the squares on one side of the minimum cut become the region of a new
    /// lemma. Guided SAT first tries to add more squares to that region, so that the lemma rules out more of varisat's
    /// models. To keep the cut valid, a square must be added together with its *closed set*: all the squares outside
    /// the region that are reachable from it in the flow's residual graph. If the closed set is larger than this limit,
    /// the square is not added. A higher limit gives more general lemmas, but takes longer.
    pub const LARGEST_CLOSED_SET: usize = 65;
}

/// Merging and local search.
impl Config {
    /// The local search changes the cover near a stuck loop of length n, and this can create new loops. The search
    /// tries to merge a new loop at once if that loop has at most 2n + `SHORT_LOOP` squares. Longer loops are nearly
    /// always merged later, in a pass over the whole board. A higher limit makes each change cost more.
    pub const SHORT_LOOP: usize = 128;
    /// To merge a stuck loop, the local search picks an unused edge that leaves the loop, and tries to bring that edge
    /// into the cover. It tries at most this many edges per loop. A lower limit would leave more loops to the expensive
    /// techniques, and a higher limit seldom helps.
    pub const MOST_TRIES: usize = 40;
    /// The local search spends at most this many steps on one stuck loop, plus a few per square of the loop. A higher
    /// limit seldom helps, and would delay the refutation of an unsolvable board.
    pub const FREEING_STEPS: usize = 20_000;
    /// To bring an edge into the cover, the local search looks for an alternating cycle, and expands at most this many
    /// squares. A higher limit finds longer cycles, but makes each failure cost more.
    pub const CYCLE_REACH: usize = 2000;
    /// In each round, the local search tries every stuck loop once. The search stops once this many rounds have failed
    /// to reduce the number of loops. A higher limit might solve a few more boards early, but would delay every
    /// refutation.
    pub const MOST_SETBACKS: usize = 2;
    /// After the first tries, the default engine stores the loops in splay trees. To merge a new loop of at most this
    /// length, the engine traces the loop square by square instead of using the trees. Tracing is cheaper for short
    /// loops, and the trees are cheaper for long loops.
    pub const TINY_LOOP: usize = 32;
    /// `--seed` varies a route by this many passes of random swaps. More passes take longer. With fewer passes, the
    /// result would still resemble the original route: a mostly horizontal part would stay mostly horizontal.
    pub const SHUFFLE_PASSES: usize = 32;
    /// `--seed` also toggles alternating cycles, since a swap cannot move the route to the other side of a blocked
    /// square. The search for one such cycle expands at most this many squares. That is enough to get round a blocked
    /// square, and a higher limit would only be slower.
    pub const SHUFFLE_REACH: usize = 32;
}

/// Grinberg's theorem, which is applied to a contraction of the board.
///
/// The board is first divided into *pieces*. If all four squares of a 2×2 area are open, they belong to the same piece.
/// A square that is in no such area forms a piece of one square.
///
/// An *exit* of a region is an edge that leaves it. A region with at most three exits is a *room*. A circuit passes
/// through a room just once, so a room can be contracted to a vertex.
///
/// A piece is *wide* if it has several squares and more than three exits. The pieces that are not wide form connected
/// components, called *cores*. The theorem is tried on one core at a time.
impl Config {
    /// Try the theorem on a core only if at least this many of its pieces have three or more exits. A lower threshold
    /// would spend work on small cores, which other techniques refute easily.
    pub const SMALLEST_CORE: usize = 6;
    /// The search for a room explores up to about this many pieces of the current core. A higher limit finds larger
    /// rooms, but makes each search cost more.
    ///
    /// The purpose of the search is to contract a wide piece. Such a piece has too many exits to be a room, but it can
    /// be part of a larger region with fewer exits. For example, suppose that a wide piece has five exits, and that a
    /// corridor joins two of them. The piece and the corridor together have only three exits, so they form a room.
    pub const PIECES_IN_A_ROOM: usize = 32;
    /// The step budget for the theorem is `GRINBERG_STEPS` + [`Self::GRINBERG_STEPS_PER_SQUARE`] × area. Once it is
    /// spent, no further core is tried. A larger budget reaches more cores, but wastes more time on the boards that the
    /// theorem cannot refute.
    pub const GRINBERG_STEPS: u64 = 100_000;
    /// The steps per square that are added to [`Self::GRINBERG_STEPS`]. The total work on the theorem is thus linear in
    /// the area. A higher value reaches more cores of a large board.
    pub const GRINBERG_STEPS_PER_SQUARE: u64 = 2;
}

/// The search across barriers, a technique for boards on which few swaps are possible.
///
/// A *barrier* is an unused edge that no swap can bring into the cover. View each barrier as an edge of the dual graph,
/// joining the two faces beside it. In this section, a *cycle* is a cycle of barriers in that graph. No swap can merge
/// a loop inside a cycle with a loop outside that cycle. So the search tries to break every cycle.
///
/// The search represents the cover by an integer height on each face (Thurston's height function). A face that is not
/// an open 2×2 area is called a *hole*. The search changes the cover by three operations, each built from the previous
/// one:
///
/// - A *lift* raises or lowers a set of faces by one, which toggles the edges around the set between used and unused.
/// - A *move* is a few lifts that bring one barrier into the cover. If that barrier is part of a cycle, the move is
///   said to be *on* the cycle. Such a move often reroutes the cycle instead of breaking it.
/// - A *push* is a series of moves near a cycle. Its purpose is to clear space for later moves on that cycle.
///
/// The search works in rounds. In each round, it makes one *attempt* to break each cycle. An attempt alternates between
/// moves on the cycle itself and pushes.
///
/// The search may start from the current cover. Alternatively it makes a *harmonic start*: it builds a new cover whose
/// heights are close to a harmonic function. In such a cover, the barriers are spread evenly over the board.
///
/// The values below come from trials on boards whose blocked squares form a regular lattice. Halving or doubling a
/// value seldom matters.
impl Config {
    /// Try the search only on boards with at most this many open squares. The limit bounds the memory, which is about
    /// 100 bytes per square.
    pub const MOST_SQUARES_FOR_BARRIERS: u64 = 1 << 22;
    /// The search's first time slice has this many steps per square. That is enough to solve a board whose corridors
    /// form a honeycomb pattern. A longer slice would delay the other techniques on boards that this search does not
    /// suit.
    pub const FIRST_BARRIERS: u64 = 20;

    /// The search waits until the other techniques have used this many steps per square. By then the patch search has
    /// solved the boards that suit it. A longer wait delays the boards that need the search across barriers.
    pub const BARRIERS_WAIT: u64 = 3;
    /// This value replaces [`Self::BARRIERS_WAIT`] if more than [`Self::FEW_LOOPS`] loops are stuck, since the patch
    /// search then needs more time.
    pub const BARRIERS_WAIT_AMONG_MANY_LOOPS: u64 = 5;

    /// Let b be the budget [`Self::first_harmonic`]. The first harmonic start waits until the other techniques have
    /// used b / `HARMONIC_WAITS_A_PART` steps. A larger divisor shortens the wait, but wastes more work on boards that
    /// cheaper techniques solve.
    pub const HARMONIC_WAITS_A_PART: u64 = 4;

    /// The step budget of the first search from a harmonic start. On a square board, the budget is about four times the
    /// cost of computing the starting cover. With a smaller budget, most of the work would go into that computation. A
    /// larger budget would delay the other techniques.
    pub const fn first_harmonic(open_squares: u64) -> u64 {
        4 * open_squares * open_squares.isqrt()
    }

    /// The conjugate gradient method, which computes the harmonic heights, stops once the sum of squared residuals
    /// falls to this value. A lower value needs more iterations. A higher value leaves errors in the heights, and an
    /// error of 0.1 can make the search several times slower.
    pub const LEVELLING_ERROR: f64 = 0.0001;
    /// The conjugate gradient method runs for at most `LEVELLING_ROUNDS` × √(number of edges) iterations. If
    /// convergence is slow, the limit saves time but leaves the heights less accurate.
    pub const LEVELLING_ROUNDS: usize = 4;
    /// The largest random offset that is added to the harmonic heights. A larger offset gives more varied starts, but
    /// spreads the barriers less evenly.
    pub const LEVELLING_OFFSET: f32 = 0.04;
    /// The step budget of each attempt in the first round. The budget doubles every round. Most cycles need only one
    /// move to break. With a larger budget, these easy cycles would wait longer while the hard cycles are tried. With a
    /// smaller budget, more rounds would be needed.
    pub const FIRST_ATTEMPT: u64 = 400;
    /// An attempt makes pushes only if its budget exceeds this many steps. Pushes take half of an attempt's work, so a
    /// lower threshold wastes work on easy cycles. A higher threshold delays the hard cycles, which need pushes.
    pub const ATTEMPT_WITHOUT_PUSHES: u64 = 5000;
    /// The most steps in one attempt. Longer attempts would let one hard cycle keep the others waiting.
    pub const LONGEST_ATTEMPT: u64 = 100_000;
    /// A move that shortens the cycle by k edges is kept with probability (1 − 1/`SHORTENING_ODDS`)^k, and is otherwise
    /// undone. Shortening is discouraged because a cycle often has to grow before it can be broken. A higher value
    /// would let the cycle shrink. A lower value would undo so many moves that the cycle could hardly change.
    pub const SHORTENING_ODDS: usize = 4;
    /// In one attempt out of this many, moves may shorten the cycle freely. The cycle can then retreat from a place
    /// where it cannot be broken. If such attempts were more frequent, the cycle could not grow.
    pub const SLACK_ATTEMPTS_ONE_IN: usize = 4;
    /// An attempt alternates between two phases. First it makes this many moves on the cycle. Then it spends an equal
    /// amount of work on pushes. With a lower value, the pushes would stop before they had cleared any space. With a
    /// higher value, the cycle would wait longer to use the cleared space.
    pub const MOVES_IN_A_BURST: usize = 10;
    /// To choose where a move starts, the search samples this many faces along the cycle. It takes the face that has
    /// been tried least often. More samples spread the moves more evenly, but cost a step each.
    pub const FACES_SAMPLED: usize = 12;
    /// In a move on the cycle, a lift normally includes at most this many holes. A larger lift costs more and is nearly
    /// always undone.
    pub const HOLES_IN_A_MOVE: usize = 3;
    /// One lift of a push includes at most this many holes. A higher limit allows more pushes, but each costs more.
    pub const HOLES_IN_A_PUSH: usize = 2;
    /// A harmonic start uses lifts to bring the cover close to the harmonic heights. Each of these lifts includes at
    /// most this many holes. A higher limit gets closer to the harmonic heights, but takes longer.
    pub const HOLES_IN_LEVELLING: usize = 16;
    /// With probability 1/`LARGER_MOVES_ONE_IN`, the limit [`Self::HOLES_IN_A_MOVE`] is doubled for one move. With the
    /// same probability it is then doubled again, and so on. Some cycles need a large lift, but frequent large lifts
    /// would waste work on the other cycles.
    pub const LARGER_MOVES_ONE_IN: usize = 8;
    /// If a lift may include h holes, it may include at most `FACES_PER_HOLE` × h faces in all. That is enough for the
    /// open areas around each hole. A higher limit would let a lift spread over large open areas at great cost.
    pub const FACES_PER_HOLE: usize = 64;
    /// If a move's first lift creates a new cycle of barriers, up to this many further lifts try to break the new
    /// cycle. If they fail, the move is undone. With a higher limit fewer moves fail, but each failure costs more.
    pub const EXTENSIONS_OF_A_MOVE: usize = 3;
    /// This replaces [`Self::EXTENSIONS_OF_A_MOVE`] for the moves of a push, and has the same trade-off.
    pub const EXTENSIONS_OF_A_PUSH: usize = 2;
    /// The most moves in one push. With a higher limit, each push clears more space, but there is time for fewer
    /// pushes.
    pub const MOVES_IN_A_PUSH: usize = 12;
    /// A push starts within this many rows and columns of the cycle. A wider range reaches more of the barriers that
    /// are in the way, but also more irrelevant barriers.
    pub const PUSHING_RANGE: usize = 12;
    /// One push in this many starts anywhere on the board, so that distant barriers are shifted too. If such pushes
    /// were more frequent, too few pushes would be made near the cycle.
    pub const FAR_PUSHES_ONE_IN: usize = 10;
    /// The steps charged for choosing where to push. The value is measured.
    pub const STEPS_PER_PUSH: usize = 8;
    /// The barriers are stored in a spanning forest of parent pointers. Following this many pointers is charged as one
    /// step. The value is measured.
    pub const HOPS_PER_STEP: usize = 4;
}

/// Guided SAT, and the SAT loop on the *full encoding*. The full encoding is the formula that has the degree
/// constraints of every square. Both techniques work in rounds, each of which calls varisat and then adds lemmas.
impl Config {
    /// The default engine abandons the first tries if more than this many loops are stuck. A higher limit would waste
    /// work on tries that fail, and a lower limit would skip tries that succeed.
    pub const FEW_LOOPS: usize = 32;
    /// Sets both the length and the start of the full encoding's first time slice. Let b = `FULL_SLICE_PER_SQUARE` ×
    /// (number of open squares). The slice has b steps, and it waits until the other techniques have used b / 4 steps.
    /// With a lower value, most of the slice would be spent on loading the formula. With a higher value, the slice
    /// would start later.
    pub const FULL_SLICE_PER_SQUARE: u64 = 2000;
    /// Guided SAT treats a lemma as *long* if the lemma has more than this many edges. If a long lemma is a cardinality
    /// constraint, some of its edges are dropped, so that fewer new SAT variables are needed. A higher limit gives
    /// stronger lemmas, but a larger formula. For two further uses of this limit, see `engine/auto/guided/refine.rs`.
    pub const SHORT_BORDER: usize = 32;
    /// The most SAT variables that one lemma's cardinality constraint is allowed to add. A higher limit allows stronger
    /// lemmas, but they slow every later round.
    pub const LARGEST_COUNTER: usize = 1 << 16;
    /// Before guided SAT makes a lemma to forbid a loop, local search gets this many steps to merge the loop. Most
    /// loops arise by chance when the flow changes the cover, and are easy to merge. With fewer steps, such loops would
    /// get needless lemmas. More steps would slow every round.
    pub const CLEARING_STEPS: usize = 4000;
}

/// The schedule of the default engine, `auto`. Each technique is charged for the steps that it uses, and the technique
/// with the lowest total gets the next time slice.
impl Config {
    /// The step budget of guided SAT's first try. The budget is about equal to the cost of setting up the engine's
    /// later stages, which a successful try avoids. A larger budget would waste more work when the try fails. With a
    /// smaller budget, the try would fail more often.
    pub const fn first_try(open_squares: u64) -> u64 {
        500_000 + 20 * open_squares
    }

    /// The expected cost of guided SAT's first try, where `stuck_length` is the total length of the stuck loops. The
    /// estimate includes starting varisat and making the lemmas. The try is skipped if the estimate exceeds
    /// [`Self::first_try`].
    pub const fn first_try_estimate(stuck_length: u64) -> u64 {
        16_000 + Self::FIRST_TRY_ROUNDS * Self::LEMMA_STEPS_PER_SQUARE * stuck_length
    }

    /// The number of rounds that guided SAT's first try is expected to need. A higher value skips the try on more
    /// boards, and a lower value starts more tries that run out of steps.
    pub const FIRST_TRY_ROUNDS: u64 = 50;
    /// The estimated cost of trying Grinberg's theorem, in steps per square (open or blocked). If the estimate for the
    /// whole board is at most [`Self::first_try_estimate`], the theorem is tried before guided SAT. Otherwise it is
    /// postponed. So a higher value postpones the theorem on more boards.
    pub const GRINBERG_COST: u64 = 4;
    /// A failed-literal probe is abandoned once it has decided this many edges without a conflict. Nearly all conflicts
    /// come sooner, so a higher limit would cost more and find few extra conflicts.
    pub const PROBE_DEPTH: usize = 30;
    /// A cover corresponds to a height function on the faces, and each face has a range of possible heights. Where
    /// heights are near the ends of their ranges, the cover is hard to change. So before the later stages, the engine
    /// moves each height to within `HEIGHT_SLACK` of the middle of its range. A lower value creates many new loops. A
    /// higher value leaves more heights near the ends of their ranges.
    pub const HEIGHT_SLACK: i32 = 1;
    /// In its first time slice, local search gets this many steps per stuck loop. That allows a few changes per loop,
    /// and removes over half of the loops. More steps would be wasted on the loops that need another technique.
    pub const FIRST_FREEING: u64 = 2000;
    /// The patch search gets this many steps for its first patch around each stuck loop. That is enough for a patch of
    /// about 12×12 squares, and such patches remove over half of the loops. Larger patches would remove more loops, but
    /// every patch would cost more.
    pub const FIRST_PATCH: u64 = 10_000;
    /// The most steps of local search for one loop in any time slice. With more, the search only repeats itself.
    pub const LONGEST_FREEING: u64 = 8000;
    /// Guided SAT's first time slice waits until the cheap techniques have used this many steps per square. The slice
    /// begins with passes over the whole board. With a shorter wait, those passes would be wasted on easy boards.
    pub const GUIDING_WAITS: u64 = 2;
    /// If Grinberg's theorem is postponed, the other techniques get a head start of at most this many steps per square.
    /// A lower value wastes work on easy boards, and a higher value delays the boards that only the theorem refutes.
    pub const GRINBERG_WAITS: u64 = 10;
    /// The estimated cost of one round of guided SAT, in steps per square of a stuck loop. Lemmas about long stuck
    /// loops are expensive. A higher estimate makes guided SAT wait longer on boards that have such loops.
    pub const LEMMA_STEPS_PER_SQUARE: u64 = 30;
    /// If a time slice removes at least a quarter of the stuck loops, the charge for the slice is divided by this
    /// value. A larger divisor gives more of the work to the technique that suits the board, and less to the others.
    pub const PROGRESS_DISCOUNT: u64 = 8;
    /// If a technique has not yet changed the number of stuck loops, the charge for its time slice is multiplied by
    /// this value. A higher factor wastes less work on a useless technique. However, some useful techniques decide a
    /// board without ever removing a loop, and a higher factor delays them too.
    pub const IDLE_PENALTY: u64 = 3;
    /// If a technique reports that it is close to success, the charge for that time slice is divided by this value. A
    /// larger divisor solves the board sooner if the report is right, and wastes more work if the report is wrong.
    pub const AHEAD_DISCOUNT: u64 = 32;
    /// Guided SAT changes the cover, and may add loops. The changed cover is kept if the number of loops has grown by
    /// at most this factor. Some growth is accepted because new loops are usually easier to merge than stuck loops.
    /// With a higher factor, the extra loops could outweigh that advantage.
    pub const SETBACK_WORTH_KEEPING: usize = 3;
    /// The patch search restarts after this many conflicts. After a restart, it branches first on the squares that were
    /// involved in recent conflicts. With a lower value the search turns to those squares sooner, but repeats more
    /// propagation.
    pub const CONFLICTS_PER_RESTART: usize = 50;
    /// The steps charged for setting up one square of a patch. The value is measured.
    pub const STEPS_PER_PATCH_SQUARE: usize = 20;

    /// How many squares a patch should have if its search gets `effort` steps. The cost of the search is roughly
    /// quadratic in the number of squares. In a larger patch the search would seldom finish, and a smaller patch would
    /// seldom contain a solution.
    pub const fn patch_size(effort: u64) -> usize {
        (effort.saturating_mul(5) / 2).isqrt() as usize
    }
}

/// Backtracking, listing routes, and finding the backbone (the edges that are in every route or in no route).
impl Config {
    /// To choose where to branch, the backtracker counts the conflicts at each square. It keeps counts for at most this
    /// many squares. A higher limit remembers more conflicts, but every branching decision examines all those squares.
    pub const MOST_BLAMED: usize = 128;
    /// When routes are listed, each new route is first sought by applying two swaps to a known route. That search gets
    /// this many steps per square, and varisat is called if it fails. The budget is small compared with the cost of
    /// calling varisat, so a failure loses little.
    pub const SWAP_STEPS_PER_SQUARE: u64 = 30;
    /// Routes are listed by varying a known route inside a patch. The first patch has this many squares. If more routes
    /// are wanted, the size of the patch is doubled. A small patch usually gives enough routes, so a larger first patch
    /// would only be slower to search.
    pub const FIRST_LISTING_PATCH: usize = 16;
    /// The patch for listing routes grows to at most this many squares. After that, the whole board is searched.
    /// Further doublings would cost more than they save.
    pub const LARGEST_LISTING_PATCH: usize = 1 << 14;
    /// When routes are listed, one search of a patch gets this many steps per square. If the steps run out, varisat is
    /// called. A higher limit means fewer calls, but wastes more steps on the patches that need varisat.
    pub const LISTING_STEPS_PER_SQUARE: u64 = 20_000;
    /// Before routes are listed by the SAT loop, a backtracking search tries to prove that there is only one route. The
    /// search gets this many steps per square. That budget is small compared with the SAT loop's cost. More steps would
    /// be wasted on boards with many routes.
    pub const BRIEF_SEARCH_PER_SQUARE: u64 = 200;
    /// When routes are listed, the SAT solver is replaced with a fresh one after this many calls. A solver that is kept
    /// for longer has more learned clauses to reuse, but it also uses more memory and collects more obsolete clauses.
    pub const CALLS_PER_SOLVER: usize = 256;
    /// The backbone search starts from one known route. For each edge, it looks for a second route that differs from
    /// the first in that edge, or for a proof that there is none. In the first round, it searches a patch of this many
    /// squares around the edge. The size of the patch triples each round. A larger first patch would save rounds, but
    /// would be wasted on the easy edges.
    pub const FIRST_CHALLENGE: usize = 50;
    /// The most squares in a patch of the backbone search. If an edge would need a larger patch, it is cheaper to run
    /// the engine on the whole board.
    pub fn largest_challenge(open_squares: usize) -> usize {
        Self::FIRST_CHALLENGE + (open_squares / 8).min(2000 + open_squares / 200)
    }

    /// The backbone search also looks for a second route by flipping an alternating cycle. The search for one such
    /// cycle expands at most this many squares, where `squares` is the current size of the patches. A higher limit
    /// finds more second routes, but makes each failure cost more.
    pub const fn challenge_reach(squares: usize) -> usize {
        200 + 40 * squares
    }

    /// Flipping an alternating cycle may split the route into loops, which the backbone search then tries to merge. A
    /// loop of at least this length is too expensive to trace square by square. If such a loop appears, the search
    /// leaves the current edge for a later round. `squares` is the current size of the patches.
    pub const fn challenge_loop(squares: usize) -> usize {
        10 * squares
    }

    /// The backbone search spends at most this many steps on one patch of `squares` squares. A higher limit settles
    /// more edges in this round, but is wasted on the edges that need a larger patch.
    pub const fn challenge_steps(squares: usize) -> u64 {
        2000 + 200 * squares as u64
    }

    /// The default memory limit for the tables of dynamic programming. A higher limit would allow wider boards, but a
    /// small machine could not spare the memory.
    pub const TABLE_MEGABYTES: usize = 1000;
}
