//! Tracing: the events that a run reports to an observer, such as `--trace` or the web page. If an event's details are
//! expensive to compute, the observer is given a function that computes them. The details then cost nothing unless the
//! observer calls that function.
//!
//! A *round* is one call of the SAT solver. The solver's model is a cycle cover (2-factor): disjoint loops through all
//! open squares. A *lemma* is a constraint that is added after the call, to rule out the model's subtours.

use super::Stage;
use crate::argument::Lemma;
use crate::board::{Direction, Exit, GivenEdge, Square};

/// An observer of a run. A closure can be an observer too, but it receives only the [`Trace::round`] events.
pub trait Trace {
    /// The run has entered a stage.
    fn stage(&mut self, _: Stage) {}

    /// The SAT loop has found a model. `describe(n)` returns the model's loops, and up to `n` of the lemmas that rule
    /// the model out.
    fn model(&mut self, _describe: &dyn Fn(usize) -> Subtours) {}

    /// The loops of this round's model have been merged where possible. The argument is the new number of loops.
    fn merged(&mut self, _loops: usize) {}

    /// A round of a SAT loop is over.
    fn round(&mut self, _: Round<'_>) {}

    /// The backtracker has branched on an edge, and has propagated the consequences.
    fn node(&mut self, _: Node<'_>) {}
}

impl<F: FnMut(Round<'_>)> Trace for F {
    fn round(&mut self, round: Round<'_>) {
        self(round);
    }
}

pub type Tracer<'a> = &'a mut dyn Trace;

/// What one round of a SAT loop found.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Round<'a> {
    pub stage: Stage,
    /// The number of the round. Round 0 is special: it does not call the SAT solver, and reports a cycle cover that was
    /// found by maximum flow.
    pub number: u64,
    /// The number of loops in the round's cycle cover, before any were merged. It is `None` if the loops were not all
    /// counted.
    pub loops: Option<usize>,
    /// The number of squares whose degree constraints are in the formula.
    pub encoded: usize,
    /// The lemmas that the round added.
    pub lemmas: &'a [Lemma],
    /// Whether the round's lemmas hold only in one branch of a case split.
    pub is_in_case: bool,
}

/// The loops of a model, and the lemmas that rule the model out.
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub struct Subtours {
    /// The first square and the moves of each loop. For a tour, the model also has one path, which is listed first.
    pub loops: Vec<(Square, Vec<Direction>)>,
    /// The number of lemmas that rule the model out. It is 0 if the model has one loop, or its loops merge into one.
    pub lemmas: usize,
    /// The first few of the lemmas that rule the model out, with their clauses.
    pub cuts: Vec<Cut>,
}

/// A lemma, with the clauses that encode it.
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub struct Cut {
    pub lemma: Lemma,
    /// Each literal is a pair `(move, sign)`. The move goes from a square to a neighbour. A positive literal (`true`)
    /// says that the route makes the move.
    pub clauses: Vec<Vec<(Exit, bool)>>,
}

/// One node of the backtracker's search.
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub struct Node<'a> {
    /// The edge that was just branched on, and whether this branch uses it. An edge is first tried as used, and then as
    /// ruled out. The field is `None` at the root of a search.
    pub choice: Option<GivenEdge>,
    /// The squares on which the tour begins and ends, or `None` for an end that is not fixed. If an end has several
    /// possible squares, the backtracker runs one search for each. This field then holds the current search's square.
    pub ends: [Option<Square>; 2],
    /// The number of branchings whose first branch (edge used) is still being searched.
    pub depth: usize,
    pub is_conflict: bool,
    /// The length of the prefix of `trail` that is unchanged since the previous node.
    pub kept: usize,
    /// The decided edges, in the order in which they were decided. `trail(i)` returns the entries from index `i` on.
    pub trail: &'a dyn Fn(usize) -> Vec<GivenEdge>,
}
