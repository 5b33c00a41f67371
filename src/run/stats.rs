//! The statistics of a run: the stages of the engines, the kinds of clause, and the counts of work done. A *lemma* is a
//! learned constraint on the edges that leave a region, such as a subtour-elimination cut.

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
    /// Propagating forced edges, and changing the cover to agree with them.
    Propagation,
    /// A local search that changes the cover until *barriers* no longer keep its loops apart. A barrier is an unused
    /// edge that no 2-opt swap can bring into the cover.
    Barriers,
    /// Searching again on the squares around a loop that could not be merged, while the rest of the cover stays fixed.
    Patches,
    /// Dynamic programming over small cuts.
    Tables,
    /// Splitting into cases, with propagation and linear equations over GF(2) in each case.
    Cases,
    /// Lazy SAT solving on a formula that holds only lemmas. The degree constraints are enforced by maximum flow,
    /// outside the formula.
    Guided,
    /// The continuation of `Guided`, once the formula also holds the degree constraints of some squares. A square's
    /// constraint is added when many lemmas involve that square.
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

/// The kinds of clause that are given to a SAT solver, by what they express.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClauseKind {
    /// A square has exactly one successor, or exactly one predecessor.
    ExactlyOne,
    /// No two squares are each other's successor.
    TwoCycle,
    /// A square has two edges, in a formula over undirected edges.
    Degree,
    /// A tour has one first square and one last.
    Ends,
    /// The route uses an edge that the user requires.
    Given,
    /// Each face of the grid graph is inside or outside the circuit. If the circuit makes a move, the face to the right
    /// of the move is inside, and the face to the left is outside.
    Faces,
    /// One particular subtour is forbidden.
    Subtour,
    /// The route leaves a region.
    Cut,
    /// An upper bound on the used edges that leave a region from its white squares, or from its black squares. The
    /// bound follows from the region's numbers of white and black squares.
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
    /// The stage that decided the board, or else the stage in which the run was stopped.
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
    /// All the work, in units of about one visit to a square.
    pub steps: u64,
    pub(super) times: [Duration; Stage::NAMES.len()],
}

impl Stats {
    /// The name of the stage that decided the board, or else of the stage in which the run was stopped. The stages may
    /// change from one release to the next.
    pub fn stage_name(&self) -> &'static str {
        self.stage.name()
    }

    /// The name of each kind of clause that the SAT solver was given, with the number of such clauses. The numbers add
    /// up to [`clauses`](Self::clauses). The kinds may change from one release to the next.
    pub fn clauses_by_kind(&self) -> impl Iterator<Item = (&'static str, u64)> {
        ClauseKind::NAMES.into_iter().zip(self.by_kind).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn add_clauses(&mut self, counts: ClauseCounts) {
        self.clauses += counts.iter().sum::<u64>();
        self.by_kind.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }

    /// The name and the time of each stage that ran.
    pub fn times(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        Stage::NAMES.into_iter().zip(self.times).filter(|(_, time)| !time.is_zero())
    }
}
