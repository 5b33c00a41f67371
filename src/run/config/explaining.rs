//! The tuning constants for explaining, proving and repairing an unsolvable board, and for hints. A *step* is the unit
//! of work, about one visit to a square. A *route* is a circuit (Hamiltonian cycle) or a tour (Hamiltonian path). An
//! *exit* of a region is an edge that leaves it, and a *lemma* is a constraint on a region's exits. A *forced move* is
//! an edge that propagation decides. *Tables* are dynamic programming by the frontier method.

use super::Config;

/// Explaining and proving.
impl Config {
    /// An explanation minimises its set of lemmas for this many steps, plus the number of steps that were needed to
    /// find the lemmas. More steps could give a shorter explanation, but the user would notice the delay.
    pub const MINIMISING_STEPS: u64 = 20_000_000;
    /// A certificate's set of lemmas is minimised for this many steps, plus twice the number of steps that were needed
    /// to find the lemmas. More steps could give a smaller certificate. But only a program reads a certificate, so the
    /// budget is lower than for an explanation.
    pub const TRIMMING_STEPS: u64 = 3_000_000;
    /// If a region has at most this many squares, explain it by the degree constraints of its squares, instead of by a
    /// lemma that counts its white and black squares. That form is easier to read for a small region, but too long for
    /// a large region.
    pub const SMALL_REGION: usize = 150;
    /// If forced moves on at most this many squares give a contradiction, prefer that explanation to Grinberg's theorem
    /// and to tables. A longer chain of moves is harder to follow than either.
    pub const FEW_FORCED_MOVES: usize = 60;
    /// An explanation smooths the outline of a region by removing bays and islands of at most this many squares. A
    /// higher limit gives simpler outlines, but would remove areas large enough to look like features of the board.
    pub const LARGEST_BAY: usize = 48;
}

/// Repairing: finding the fewest *edits* (squares blocked or opened) that give a board a route, and a lower bound.
///
/// A *draft* is a set of loops and paths that is gradually turned into a repair. A *loose end* is a square with only
/// one edge in the draft. An *ejection chain* removes loose ends by a series of alternating paths, which are its
/// *links*. The *reach* of a search is the number of squares that it may visit. Drafting takes turns with the other
/// methods, in *time slices* of some number of steps.
impl Config {
    /// The default time budget of a repair. On most boards the number of edits reaches the lower bound much sooner, and
    /// a large map gains little from more time.
    pub const REPAIR_SECONDS: u64 = 10;
    /// The first time slice has this many steps, plus [`Self::REPAIR_SLICE_PER_SQUARE`] per square. Later slices double.
    /// In a shorter slice the engine could not solve an ordinary board. With a longer slice, a small board would wait
    /// longer for the proof of its lower bound.
    pub const REPAIR_SLICE: u64 = 200_000;
    /// If the first draft is interrupted, report it only if edits ≤ `ROUGH_REPAIR` × (the lower bound). A higher factor
    /// gives an answer more often, but admits worse answers.
    pub const ROUGH_REPAIR: usize = 2;
    /// The steps per square that are added to [`Self::REPAIR_SLICE`]. A higher value lets the engine solve harder large
    /// boards in the first time slice, but delays the first draft.
    pub const REPAIR_SLICE_PER_SQUARE: u64 = 60;
    /// The engine tries the unedited board again whenever the time slices have grown by this factor. Each try starts
    /// from nothing, so a smaller factor repeats more work. With this value, the last try gets about half of the
    /// budget.
    pub const ENGINE_SLICE_GROWTH: u64 = 8;
    /// Abandon a draft once the work since its last improvement is at least this many times the cost of making the
    /// draft. A higher factor improves each draft further, and a lower factor tries more drafts.
    pub const DRAFT_PATIENCE: u64 = 6;
    /// The reach of the first search for an alternating path. Nearly every path lies within it. A longer reach would be
    /// wasted, and a shorter reach would need more searches.
    pub const FIRST_REACH: usize = 96;
    /// In pass i, joining two loose ends may cost `TYING_ALLOWANCES[i]` edits. Starting at 0 joins the cheap pairs
    /// first, at the price of more passes. If a loose end remains after the last pass, it is moved along its own path
    /// of the draft instead.
    pub const TYING_ALLOWANCES: [i64; 5] = [0, 0, 1, 1, 2];
    /// If no pass has joined a loose end, a search with this reach tries to move the end. If the search fails, the
    /// end's square is dropped from the draft. A longer reach saves edits, but spends longer on each end that is
    /// enclosed.
    pub const LEADING_REACH: usize = 4096;
    /// One pass over the loose ends gets this many steps, plus [`Self::TYING_PER_SQUARE`] per square. With more steps
    /// the first draft is better, but comes later.
    pub const TYING_STEPS: u64 = 400_000;
    /// The steps per square that are added to [`Self::TYING_STEPS`], with the same trade-off.
    pub const TYING_PER_SQUARE: u64 = 12;
    /// A pass tries each loose end at most this many times with each reach. Ejection chains are random, so more tries
    /// find more cheap chains, at a proportional cost.
    pub const TYING_ROUNDS: usize = 8;
    /// The most links of an ejection chain in an open area. A longer chain seldom succeeds there, and each link costs a
    /// full search.
    pub const SHORT_CHAIN: usize = 4;
    /// The most links of any ejection chain. Along a corridor each link is quick to find but edits only one square, so
    /// a lower limit would fail on long corridors.
    pub const LONGEST_CHAIN: usize = 256;
    /// Abandon an ejection chain if it exceeds its allowed cost by more than this many edits. Its last links can save
    /// about that many edits, so a higher limit would only prolong chains that fail anyway.
    pub const CHAIN_OVERDRAFT: i64 = 2;
    /// The least reach of a search that joins two loops. Each search doubles this value a random number of times. The
    /// path has to get round the loop, so a shorter reach would often fail. A longer reach would slow the easy joins.
    pub const JOINING_REACH: usize = 64;
    /// The least reach of a search that improves a draft. Each search doubles this value a random number of times. Most
    /// gains lie next to an edit, so a longer reach would allow fewer searches for little benefit.
    pub const IMPROVING_REACH: usize = 24;
    /// To join a loop to another, try at least this many ways out of the loop before allowing more edits. More tries
    /// find cheaper joins, but take longer.
    pub const JOINING_TRIES: usize = 16;
    /// This replaces [`Self::JOINING_TRIES`] once the budget runs low. Fewer tries finish the draft sooner, but with
    /// more edits.
    pub const HURRIED_TRIES: usize = 3;
    /// One try at a join costs about as much as a pass over this many squares. If few loops are left, they share `area
    /// / SQUARES_PER_TRY` tries per pass. So a lower value gives each loop more tries between passes.
    pub const SQUARES_PER_TRY: usize = 32;
    /// Make at most this many tries per pass to join one loop. The same limit applies to bringing in a square that the
    /// route must visit. More tries were not seen to help.
    pub const MOST_JOINING_TRIES: usize = 128;
    /// Give up an improvement if it splits off more than this many loops, which must all be joined again. With more
    /// loops, one of them nearly always stays separate and the work is lost.
    pub const MOST_JOINS: usize = 12;
    /// To replace an edit, try another edit at the end of a random walk of at most this length. Edits that can replace
    /// each other lie close together, so a longer walk would mostly waste tries.
    pub const EDIT_RADIUS: usize = 6;
    /// The steps charged for one move of the local search, in addition to the steps of its searches for paths.
    pub const STEPS_PER_MOVE: usize = 40;
    /// The lower bound is raised by refuting a SAT formula that allows k edits. That formula has about
    /// `CLAUSES_PER_SQUARE` + k clauses per square.
    pub const CLAUSES_PER_SQUARE: usize = 16;
    /// Try to raise the lower bound by SAT only if the formula is estimated to have at most this many clauses. No
    /// larger formula was seen to raise a bound within the default budget, so it would only take time from the local
    /// search.
    pub const LARGEST_EXACT: usize = 50_000;
}

/// Finding a short chain of deductions that refutes a board. A *supposition* assumes the state of an edge and derives a
/// contradiction. A region is *tight* if its numbers of white and black squares decide some of its exits.
impl Config {
    /// Finding and shortening an argument gets this many steps, plus the number of steps that were needed to refute the
    /// board. More steps could give a shorter argument, but the user would notice the delay.
    pub const DEDUCING_STEPS: u64 = 40_000_000;
    /// If case splitting or tables have refuted a board, the other techniques get at least this many steps to refute it
    /// too. That lets the SAT loop refute a small hard board, which can then be explained deduction by deduction. More
    /// steps would delay every explanation by cases or tables.
    pub const SIMPLER_REASON_STEPS: u64 = 5_000_000;
    /// The steps charged for tracing one deduction back to its premises and recording it.
    pub const STEPS_PER_DEDUCTION: usize = 30;
    /// If a board has at most this many open squares, look for tight regions everywhere. On a larger board, look only
    /// near the squares of the refutation, which is faster but may miss some regions.
    pub const WHOLE_ZONE: usize = 1024;
    /// On a large board, look for tight regions within this distance of the squares of the refutation. That is enough
    /// to go round a few blocked squares, and a wider margin would slow every search.
    pub const ZONE_MARGIN: usize = 4;
    /// Take at most this many tight regions from one analysis of the maximum flow. More regions would cost time, and
    /// their conclusions mostly follow by forced moves anyway.
    pub const REGIONS_AT_ONCE: usize = 12;
    /// Choose the best of at most this many suppositions. Comparing more would gain less than a fresh start, which
    /// builds the whole argument again.
    pub const FAILURES_COMPARED: usize = 24;
    /// Suppositions are nested at most this deep. Deeper nesting would refute more boards, but no reader could follow
    /// it.
    pub const DEEPEST_SUPPOSITION: usize = 4;
    /// Stop making fresh starts once this many in a row have given no easier argument. A higher limit leaves less of
    /// the budget for shortening, and gained little in trials.
    pub const FRESH_ARGUMENTS: usize = 12;
    /// One pair (n, p) per round of shortening. The round keeps the n easiest arguments, and works on each until p
    /// changes have failed to improve it. Higher values take longer, and gained little in trials.
    pub const SHORTENING_ROUNDS: [(usize, usize); 2] = [(6, 400), (1, 2500)];
    /// The effort for a person to read one forced move. The unit is the effort of counting one square. Arguments are
    /// chosen and shortened to minimise the total effort, so a higher weight favours arguments with fewer forced moves.
    pub const READING_MOVE: usize = 4;
    /// The effort of reading one exit of a region. A higher weight favours regions with short borders.
    pub const READING_EXIT: usize = 3;
    /// The effort of starting a new sequence of forced moves. A higher weight favours arguments that switch less often
    /// between forced moves and regions.
    pub const READING_RUN: usize = 30;
    /// The effort of reading about a region, besides its squares and exits. A higher weight favours fewer and larger
    /// regions.
    pub const READING_REGION: usize = 60;
    /// The effort of reading a supposition. It is multiplied by 16 per level of nesting. A higher weight favours long
    /// direct arguments.
    pub const READING_SUPPOSITION: usize = 150;
}

/// Hints, which apply forced moves, tight regions and suppositions to a board that has a route.
impl Config {
    /// Give hints only for boards of at most this area. The limit bounds the memory, since a worked solution needs some
    /// hundreds of bytes per square.
    pub const LARGEST_HINTED: usize = 4_000_000;
    /// If a board has at most this many open squares, each search returns only the easiest deduction. That gives the
    /// easiest solution, but takes quadratic time. On a larger board, a search returns all deductions of about the same
    /// difficulty.
    pub const ONE_IDEA_AT_ONCE: usize = 2500;
    /// Tables get this many steps per open square to find the edges that differ between routes. That is enough for a
    /// board about eight squares across, and is wasted on a wider board.
    pub const NARROW_BOARD_STEPS: u64 = 1000;
    /// Once a search has found a tight region, it builds further regions until their total size is (the board's size) +
    /// `TIGHT_SQUARES`. A higher limit gives a better choice. But regions can be nested, so without a limit the total
    /// could be quadratic.
    pub const TIGHT_SQUARES: usize = 100_000;
    /// Compare at most this many forced edges to find the edge with the shortest derivation. A higher limit could give
    /// a simpler hint, but each derivation must be traced back.
    pub const LINES_COMPARED: usize = 64;
    /// Look first for tight regions of at most this size, and quadruple the size until a region is found. A larger
    /// first size needs fewer rounds, but builds more regions that are larger than necessary.
    pub const FIRST_TIGHT_REGION: usize = 8;
    /// If a board has more than [`Self::WHOLE_ZONE`] squares, it is divided into tiles with this side length. Each
    /// supposition is tried within one tile and a margin around that tile. Larger tiles allow larger regions in a
    /// refutation, but make each try slower.
    pub const SUPPOSING_TILE: u32 = 16;
    /// Shorten the arguments of this many of the easiest suppositions, and then choose the best. A higher number could
    /// give an easier hint, at a proportional cost.
    pub const SUPPOSITIONS_SHORTENED: usize = 3;
    /// Spend at most this many steps on shortening the argument of one supposition. More steps could shorten it
    /// further, but would delay the hint.
    pub const SHORTENING_STEPS: u64 = 500_000;
    /// Stop shortening the argument of a supposition after this many fruitless changes in a row. A higher limit would
    /// rarely gain enough to justify the delay.
    pub const SHORTENING_PATIENCE: usize = 100;

    /// Spend at most this many steps on finding an assumption that leads to a contradiction. A higher limit gives hints
    /// on harder boards, but takes longer to give up.
    pub const fn supposing_steps(squares: u64) -> u64 {
        2 * Self::STEPS_PER_SECOND + 2000 * squares
    }
}

/// Finding the backbone: the edges that are in every route or in no route.
impl Config {
    /// The largest area whose backbone may be computed within `memory` bytes. The result is never below four million
    /// squares, since a small memory limit is meant to restrict only the tables.
    pub fn largest_forced(memory: usize) -> usize {
        (memory >> 20).saturating_mul(4000).max(4_000_000)
    }
}

/// Finding a minimal unsolvable subset of the edges that the user has given as used or unused. Each *trial* solves the
/// board with some of those edges left free.
impl Config {
    /// Stop once this many trials have ended undecided. A board can be far harder with fewer given edges. More trials
    /// could give a smaller subset, but each undecided trial uses its whole budget.
    pub const MOST_DOUBTS: usize = 4;

    /// The steps for one trial, which are about what a hard board of this area needs. Fewer steps would leave more
    /// trials undecided, and more would prolong the undecided trials.
    pub const fn blaming_steps(area: u64) -> u64 {
        2 * Self::STEPS_PER_SECOND + 1000 * area
    }
}
