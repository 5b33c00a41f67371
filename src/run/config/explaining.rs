//! The tuning constants for explaining, proving and repairing an unsolvable board, and for hints.
//!
//! Work is measured in *steps*. One step is about one visit to a square.

use super::Config;

/// Explaining and proving.
///
/// A refutation is built from *lemmas*, each of which constrains the edges that leave some region. A *forced move*
/// marks one edge as used or ruled out, by unit propagation. *Tables* means frontier dynamic programming, which is
/// another way to refute a board.
impl Config {
    /// An explanation is shortened by dropping the lemmas that it does not need. The budget for shortening is this many
    /// steps, plus the steps spent on finding the lemmas. More steps could give a shorter explanation, but the user
    /// would notice the delay.
    pub const MINIMISING_STEPS: u64 = 20_000_000;
    /// The budget for dropping lemmas from a certificate is this many steps, plus twice the steps spent on finding the
    /// lemmas. More steps could give a smaller certificate. The value is lower than [`Self::MINIMISING_STEPS`] because
    /// a certificate is read by a program, not by a person.
    pub const TRIMMING_STEPS: u64 = 3_000_000;
    /// Some lemmas follow from counting a region's squares by chessboard colour. If the region has at most this many
    /// squares, an explanation replaces the lemma by the degree constraints of the region's squares. These constraints
    /// are easier to read than the lemma, but a large region would need too many of them.
    pub const SMALL_REGION: usize = 150;
    /// If a chain of forced moves reaches a contradiction and involves at most this many squares, use the chain as the
    /// explanation. A longer chain would be harder to follow than an explanation by Grinberg's theorem or by tables.
    pub const FEW_FORCED_MOVES: usize = 60;
    /// An explanation simplifies a region by filling its holes and dropping its detached pieces. This is the most
    /// squares that such a hole or piece may have. A higher limit gives simpler outlines, but would also erase shapes
    /// that the reader sees as features of the board.
    pub const LARGEST_BAY: usize = 48;
}

/// Repairing: finding the fewest *edits* (squares blocked or opened) that give a board a route.
///
/// The search keeps a *draft*, which is a set of disjoint loops and paths. It turns the draft into a route in three
/// phases:
///
/// 1. Remove the *loose ends*, which are the squares with only one edge in the draft.
/// 2. Join the loops into one.
/// 3. Reduce the number of edits by local search.
///
/// Each phase changes the draft by *ejection chains*. A chain moves a loose end again and again, until it meets another
/// loose end and both vanish. Each move is called a *link*. A link toggles the edges of an alternating path, which is
/// found by breadth-first search. The *reach* of such a search is the most squares that it may visit.
///
/// Two other tasks take turns with this work, in time slices that are measured in steps. One task proves a lower bound
/// on the number of edits. The other task runs the main solver (the *engine*) on the unedited board, in case the board
/// needs no repair.
impl Config {
    /// The default time budget of a repair. On most boards the repair is proved optimal much sooner. On a large board,
    /// more time would save few edits.
    pub const REPAIR_SECONDS: u64 = 10;
    /// The first time slice has this many steps, plus [`Self::REPAIR_SLICE_PER_SQUARE`] per square. Each later slice is
    /// twice as long as the one before. A lower value would not let the engine solve an ordinary board in the first
    /// slice. A higher value would delay the proof of the lower bound on a small board.
    pub const REPAIR_SLICE: u64 = 200_000;
    /// If the search is stopped before any draft completes phase 2, the best repair so far can be poor. Report that
    /// repair only if it has at most `ROUGH_REPAIR` × (the lower bound) edits. A higher factor gives an answer more
    /// often, but admits worse answers.
    pub const ROUGH_REPAIR: usize = 2;
    /// The steps per square that are added to [`Self::REPAIR_SLICE`]. A higher value lets the engine solve harder large
    /// boards in the first time slice, but delays the first draft.
    pub const REPAIR_SLICE_PER_SQUARE: u64 = 60;
    /// Rerun the engine on the unedited board whenever the time slice has grown by this factor since the previous run.
    /// Each run starts from scratch, so a smaller factor repeats more work. With this value, the last run gets about
    /// half of the repair's budget.
    pub const ENGINE_SLICE_GROWTH: u64 = 8;
    /// If a draft took s steps to make, and then goes `DRAFT_PATIENCE` × s steps without improving, start a new draft.
    /// For successive drafts, this limit is also multiplied by 1, 2, 1, 4, …, as in Luby restarts. A higher value
    /// spends longer on each draft, and a lower value tries more drafts.
    pub const DRAFT_PATIENCE: u64 = 6;
    /// A search for an alternating path is first tried with this reach, which is enough to find nearly every path. A
    /// longer reach would waste time. With a shorter reach, more searches would have to be repeated.
    pub const FIRST_REACH: usize = 96;
    /// Loose ends are removed in several passes. In pass i, removing a pair of loose ends may add at most
    /// `TYING_ALLOWANCES[i]` edits. The first allowances are 0 so that the cheap pairs are removed first, at the cost
    /// of extra passes.
    pub const TYING_ALLOWANCES: [i64; 5] = [0, 0, 1, 1, 2];
    /// If a loose end remains after all the passes, it is moved, link by link, towards the other end of its path in the
    /// draft. Each link is found by a search with this reach. If the search fails, the loose end's square is dropped
    /// from the draft. A longer reach saves edits, but wastes more time in the searches that fail.
    pub const LEADING_REACH: usize = 4096;
    /// One pass over the loose ends gets this many steps, plus [`Self::TYING_PER_SQUARE`] per square. With more steps
    /// the first draft is better, but comes later.
    pub const TYING_STEPS: u64 = 400_000;
    /// The steps per square that are added to [`Self::TYING_STEPS`], with the same trade-off.
    pub const TYING_PER_SQUARE: u64 = 12;
    /// The number of rounds in one pass. A round tries to remove every loose end, first with a short reach and then
    /// with ever longer reaches. Ejection chains are random, so more rounds find more chains that need few edits. The
    /// time grows in proportion.
    pub const TYING_ROUNDS: usize = 8;
    /// If an ejection chain has more than this many links, abandon it as soon as one of its searches uses up its whole
    /// reach. Such a search suggests that the chain is in a wide area rather than a corridor. A long chain is expensive
    /// there, and seldom succeeds.
    ///
    /// The constant also applies while a loose end is being moved along its path (see [`Self::LEADING_REACH`]). Earlier
    /// links may have rerouted that path. So if this many searches in a row fail, the path is traced afresh.
    pub const SHORT_CHAIN: usize = 4;
    /// An ejection chain never has more than this many links. In a corridor, a chain may need one link per square, and
    /// each link is quick to find. With a lower limit, chains would fail in long corridors.
    pub const LONGEST_CHAIN: usize = 256;
    /// An unfinished ejection chain is allowed this many extra edits, because later links can undo edits. Later links
    /// seldom undo more than this many, so a higher limit would prolong chains that fail anyway.
    pub const CHAIN_OVERDRAFT: i64 = 2;
    /// The shortest reach in phase 2. Each attempt to join two loops takes this value and doubles it a random number of
    /// times. The alternating path may have to run all the way round a loop, so a shorter reach would often fail. A
    /// longer reach would slow the easy joins.
    pub const JOINING_REACH: usize = 64;
    /// Like [`Self::JOINING_REACH`], but for the searches of phase 3. Most improvements lie next to an edited square,
    /// so a longer reach would slow each search for little benefit.
    pub const IMPROVING_REACH: usize = 24;
    /// Loops are joined in several passes, and later passes allow more edits per join. In each pass, make at least this
    /// many tries before giving up on a loop. More tries find joins with fewer edits, but take longer.
    pub const JOINING_TRIES: usize = 16;
    /// This replaces [`Self::JOINING_TRIES`] once the budget runs low. Fewer tries finish the draft sooner, but with
    /// more edits.
    pub const HURRIED_TRIES: usize = 3;
    /// Gives each loop more than [`Self::JOINING_TRIES`] tries if a large board has few loops to join. Every pass
    /// begins by scanning the whole board for loops. Compared with that scan, a few extra tries cost little. So a pass
    /// is allowed one try per `SQUARES_PER_TRY` squares of the board, and the loops share these tries equally. For
    /// example, if a board has 3200 squares and 2 loops to join, each loop gets 3200 / 32 / 2 = 50 tries. A lower value
    /// gives each loop more tries, but slows the pass.
    pub const SQUARES_PER_TRY: usize = 32;
    /// Make at most this many tries per pass to join one loop. More tries did not help in experiments.
    ///
    /// The constant has a second use, just before phase 2. A repair blocks every open square that its draft does not
    /// visit. But some squares are not allowed to be blocked, so the draft has to visit them. If such a square is still
    /// unvisited, make at most this many tries to add it to a loop.
    pub const MOST_JOINING_TRIES: usize = 128;
    /// A move of the local search may split off loops, which must all be joined again. Give up the move if it splits
    /// off more than this many loops. With more loops, at least one join nearly always fails, and the work is lost.
    pub const MOST_JOINS: usize = 12;
    /// The local search tries to undo the edit of one square and to edit another square instead. It picks the second
    /// square by a random walk from the first, and this is the greatest length of that walk. Edits that can replace
    /// each other lie close together, so a longer walk would mostly waste tries.
    pub const EDIT_RADIUS: usize = 6;
    /// The steps charged for one move of the local search, in addition to the steps for finding its alternating paths.
    pub const STEPS_PER_MOVE: usize = 40;
    /// To prove that k edits are too few, a SAT solver refutes a formula that allows k edits. That formula has about
    /// `CLAUSES_PER_SQUARE` + k clauses per square.
    pub const CLAUSES_PER_SQUARE: usize = 16;
    /// Try to raise the lower bound by SAT only if the formula is estimated to have at most this many clauses. In
    /// experiments, larger formulas never raised the bound within the default budget, and they took time away from the
    /// local search.
    pub const LARGEST_EXACT: usize = 50_000;
}

/// Finding an *argument*: a short chain of deductions that refutes a board.
///
/// There are three kinds of deduction:
///
/// 1. A forced move, which is the simplest.
/// 2. A comparison of the numbers of white and black squares in a region. This can show that some *exits* (edges that
///    leave the region) are used or ruled out. Such a region is called *tight*.
/// 3. A *supposition*, which assumes that an edge is used (or unused) and derives a contradiction.
impl Config {
    /// The budget for finding and shortening an argument is this many steps, plus the steps spent on refuting the
    /// board. More steps could give a shorter argument, but the user would notice the delay.
    pub const DEDUCING_STEPS: u64 = 40_000_000;
    /// The minimum budget for solving a board a second time, in search of a simpler refutation.
    ///
    /// A refutation by case splitting or by tables is hard to follow. A refutation by the SAT loop is better, because
    /// it can be turned into an argument. So if case splitting or tables refuted the board, the engine runs again with
    /// that technique switched off. This budget is enough for the SAT loop to refute a small hard board. More steps
    /// would add delay whenever the second run fails.
    pub const SIMPLER_REASON_STEPS: u64 = 5_000_000;
    /// The steps charged for tracing one deduction back to its premises and recording it.
    pub const STEPS_PER_DEDUCTION: usize = 30;
    /// If a board has at most this many open squares, look for tight regions everywhere. On a larger board, look only
    /// near the squares that the engine's refutation uses. That is faster, but may miss some regions.
    pub const WHOLE_ZONE: usize = 1024;
    /// On a large board, look for tight regions within this distance of the squares that the engine's refutation uses.
    /// The margin leaves space for a region to go round a few blocked squares. A wider margin would slow every search.
    pub const ZONE_MARGIN: usize = 4;
    /// One maximum flow can reveal many tight regions. Use at most this many of them before searching again. Further
    /// regions would cost time, and forced moves usually decide their exits anyway.
    pub const REGIONS_AT_ONCE: usize = 12;
    /// To choose a supposition, collect at most this many assumptions that lead to a contradiction, and take the best.
    /// A higher limit gives more choice, but leaves less time for trying other arguments.
    pub const FAILURES_COMPARED: usize = 24;
    /// Suppositions are nested at most this deep. Deeper nesting would refute more boards, but no reader could follow
    /// it.
    pub const DEEPEST_SUPPOSITION: usize = 4;
    /// Several arguments are built from scratch, and compared by how easy they are to read. Stop once this many in a
    /// row have been no easier than the best so far. A higher limit leaves less of the budget for shortening, and
    /// gained little in experiments.
    pub const FRESH_ARGUMENTS: usize = 12;
    /// The best arguments are shortened in rounds, and this array has one pair (n, p) per round. A round takes the n
    /// easiest arguments. It tries random changes to each argument until p changes in a row have brought no
    /// improvement. Higher values take longer, and gained little in experiments.
    pub const SHORTENING_ROUNDS: [(usize, usize); 2] = [(6, 400), (1, 2500)];
    /// The effort of reading one forced move, on a scale where counting one square of a region costs 1. Arguments are
    /// chosen and shortened to minimise the total effort. A higher weight favours arguments with fewer forced moves.
    pub const READING_MOVE: usize = 4;
    /// The effort of reading one exit of a region. A higher weight favours regions with short borders.
    pub const READING_EXIT: usize = 3;
    /// The effort of starting a new sequence of forced moves. A higher weight favours arguments that switch less often
    /// between forced moves and regions.
    pub const READING_RUN: usize = 30;
    /// The fixed effort of reading about a region, which is added to the effort for its squares and exits. A higher
    /// weight favours fewer and larger regions.
    pub const READING_REGION: usize = 60;
    /// The effort of reading a supposition. It is multiplied by 16 per level of nesting. A higher weight favours
    /// arguments that avoid suppositions, even if they are longer.
    pub const READING_SUPPOSITION: usize = 150;
}

/// Hints. A hint makes the same three kinds of deduction as an argument, but on a board that has a route.
impl Config {
    /// Give hints only for boards of at most this area. The limit bounds the memory, since a worked solution (all the
    /// hints, to the end of the puzzle) needs some hundreds of bytes per square.
    pub const LARGEST_HINTED: usize = 4_000_000;
    /// If a board has at most this many open squares, each search for deductions returns only the easiest one. That
    /// gives the easiest worked solution, but takes quadratic time. On a larger board, a search returns all the
    /// deductions that are about as easy as the easiest.
    pub const ONE_IDEA_AT_ONCE: usize = 2500;
    /// Dynamic programming gets this many steps per open square to find the edges on which the board's routes differ.
    /// A hint skips those edges, because no deduction can decide them. The budget is enough for a board about eight
    /// squares across. On a wider board the computation does not finish, and these steps are wasted.
    pub const NARROW_BOARD_STEPS: u64 = 1000;
    /// After finding one tight region, a search builds more regions to choose from. It stops when their total size
    /// reaches (the board's size) + `TIGHT_SQUARES`. A higher limit gives more choice. A limit is needed because
    /// regions can be nested, so their total size could be quadratic in the board's size.
    pub const TIGHT_SQUARES: usize = 100_000;
    /// If forced moves prove that several edges are used, compare the derivations of at most this many of those edges.
    /// The hint is the first move of the shortest derivation. A higher limit could give a simpler hint, but each
    /// derivation takes time to trace.
    pub const LINES_COMPARED: usize = 64;
    /// Look first for tight regions of at most this many squares, and quadruple that limit until a region is found. A
    /// higher value needs fewer rounds, but wastes time on large regions when a small region would do.
    pub const FIRST_TIGHT_REGION: usize = 8;
    /// If a board has more than [`Self::WHOLE_ZONE`] open squares, it is divided into tiles with this side length. To
    /// refute an assumption about an edge, the search then looks for tight regions only in or near that edge's tile.
    /// Larger tiles allow larger regions, but make each supposition slower to try.
    pub const SUPPOSING_TILE: u32 = 16;
    /// To choose a supposition for a hint, take this many of the easiest candidates, shorten their arguments, and keep
    /// the best. A higher number could give an easier hint, but the time grows in proportion.
    pub const SUPPOSITIONS_SHORTENED: usize = 3;
    /// Spend at most this many steps on shortening the argument of one supposition. More steps could shorten it
    /// further, but would delay the hint.
    pub const SHORTENING_STEPS: u64 = 500_000;
    /// Stop shortening the argument of a supposition once this many changes in a row have failed to make it easier. A
    /// higher limit would rarely gain enough to justify the delay.
    pub const SHORTENING_PATIENCE: usize = 100;

    /// Spend at most this many steps on finding an assumption that leads to a contradiction. A higher limit gives hints
    /// on harder boards, but takes longer to give up.
    pub const fn supposing_steps(squares: u64) -> u64 {
        2 * Self::STEPS_PER_SECOND + 2000 * squares
    }
}

/// Finding the backbone: the edges that are in every route or in no route.
impl Config {
    /// Returns the largest board area for which the backbone is computed. `memory` is the memory limit in bytes. The
    /// result is at least four million squares, so ordinary boards are accepted even if the memory limit is low.
    pub fn largest_forced(memory: usize) -> usize {
        (memory >> 20).saturating_mul(4000).max(4_000_000)
    }
}

/// Finding which of the user's marks make a board unsolvable. A mark says that an edge is used (a line) or unused (a
/// cross). The goal is a minimal subset of the marks that no route satisfies. Each *trial* solves the board with some
/// of the marks removed.
impl Config {
    /// Stop once this many trials have run out of steps. A trial can run out because removing marks can make a board
    /// far harder. A higher limit could give a smaller subset, but each such trial wastes its whole budget.
    pub const MOST_DOUBTS: usize = 4;

    /// The budget of one trial, which is about the number of steps that a hard board of this area needs. With fewer
    /// steps, more trials would run out. With more steps, each trial that runs out would waste more time.
    pub const fn blaming_steps(area: u64) -> u64 {
        2 * Self::STEPS_PER_SECOND + 1000 * area
    }
}
