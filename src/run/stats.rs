//! The statistics of a run: the time spent in each stage, the number of clauses of each kind, and the work done.
//!
//! A *region* is a set of squares. A *lemma* is a learned constraint on the edges that lead out of a region. A
//! subtour-elimination cut is an example. Squares are white or black, as on a chessboard.

use std::time::Duration;

use serde::Serialize;

/// A phase of an engine. Each stage is timed separately. The default engine, `auto`, has every stage except
/// `Backtrack`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Comparing the numbers of white and black squares, looking for dead ends, and finding a cycle cover (2-factor) by
    /// maximum flow.
    #[default]
    Counting,
    /// Merging the loops of the cycle cover by 2-opt swaps.
    Merging,
    /// Grinberg's theorem.
    Grinberg,
    /// Finding forced edges by unit propagation, and changing the cycle cover to agree with them.
    Propagation,
    /// A local search that changes the cycle cover, so that 2-opt swaps can merge more of its loops. The module
    /// `merge::barriers` explains the search and its name.
    Barriers,
    /// Re-routing the cycle cover in a small area around a loop that could not be merged. The rest of the cover stays
    /// fixed.
    Patches,
    /// Dynamic programming that splits the board into parts, cutting only a few edges at a time.
    Tables,
    /// Splitting into cases. Each case is examined by propagation and by solving linear equations over GF(2).
    Cases,
    /// SAT solving with lazily added lemmas. The formula consists of the lemmas alone. The degree constraints (two used
    /// edges at each square) are enforced separately, by maximum flow.
    Guided,
    /// A later phase of `Guided`. If many lemmas involve the same square, that square's degree constraint is added to
    /// the formula. This stage begins when the first such constraint is added.
    Window,
    /// The SAT loop on the whole board, with a variable for each move from a square to a neighbour.
    Sat,
    Backtrack,
}

impl Stage {
    /// The names of the stages, in the order of the variants.
    const NAMES: [&str; 12] = [
        "counting",
        "merging",
        "grinberg",
        "propagation",
        "barriers",
        "patches",
        "tables",
        "cases",
        "guided",
        "window",
        "sat",
        "backtrack",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The kinds of clause that are given to a SAT solver. Each variant's comment says what its clauses express.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClauseKind {
    /// A square has exactly one successor, or exactly one predecessor.
    ExactlyOne,
    /// No two squares are each other's successor.
    TwoCycle,
    /// A square has two used edges. These clauses occur in formulas that have one variable per undirected edge.
    Degree,
    /// A tour has exactly one first square and exactly one last square.
    Ends,
    /// The route uses an edge that the user requires.
    Given,
    /// Each face of the grid graph is inside or outside the circuit. The circuit runs clockwise, so each move has an
    /// inside face on its right and an outside face on its left.
    Faces,
    /// One particular subtour is forbidden.
    Subtour,
    /// The route leaves a region.
    Cut,
    /// Of the edges that leave a region from white squares, the route uses at most k. The bound k follows from the
    /// region's numbers of white and black squares. There are similar clauses for black squares.
    Balance,
    /// In the `sat-eager` encoding, a square's position in the route is one more than its predecessor's.
    Position,
    #[default]
    Other,
}

impl ClauseKind {
    /// The names of the kinds, in the order of the variants.
    pub const NAMES: [&str; 11] = [
        "exactly-one",
        "two-cycle",
        "degree",
        "ends",
        "given",
        "faces",
        "subtour",
        "cut",
        "balance",
        "position",
        "other",
    ];
}

/// A number of clauses for each [`ClauseKind`].
pub type ClauseCounts = [u64; ClauseKind::NAMES.len()];

/// Statistics of the work that a run did. Everything except the times is deterministic.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The stage that decided the board. If the board is undecided, this is the stage in which the run was stopped.
    pub(crate) stage: Stage,
    /// Calls of the SAT solver.
    pub rounds: u64,
    /// Variables given to the SAT solver.
    pub variables: u64,
    /// Clauses given to the SAT solver.
    pub clauses: u64,
    pub(crate) by_kind: ClauseCounts,
    /// The number of conflicts from which varisat learned a clause.
    pub conflicts: u64,
    /// The number of lemmas learned. A lemma is a constraint such as a subtour-elimination cut.
    pub lemmas: usize,
    /// Branches that the backtracker tried.
    pub nodes: u64,
    /// The total work, in steps. A step is about the work of visiting one square.
    pub steps: u64,
    pub(super) times: [Duration; Stage::NAMES.len()],
}

impl Stats {
    /// The name of the stage that decided the board. If the board is undecided, this names the stage in which the run
    /// was stopped. The set of stages may change from one release to the next.
    pub fn stage_name(&self) -> &'static str {
        self.stage.name()
    }

    /// How many clauses of each kind the SAT solver was given, as pairs of the kind's name and a number. The numbers
    /// add up to [`clauses`](Self::clauses). The set of kinds may change from one release to the next.
    pub fn clauses_by_kind(&self) -> impl Iterator<Item = (&'static str, u64)> {
        ClauseKind::NAMES.into_iter().zip(self.by_kind).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn add_clauses(&mut self, counts: ClauseCounts) {
        self.clauses += counts.iter().sum::<u64>();
        self.by_kind.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }

    /// The name of each stage that ran, with the time that the stage took.
    pub fn times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        Stage::NAMES.into_iter().zip(self.times).filter(|(_, time)| !time.is_zero())
    }
}
