//! Tracing: the events that a run reports to an observer, such as `--trace` or the web page. Anything that is expensive
//! to describe is passed as a function, so that it costs nothing unless the observer asks for it.
//!
//! A *round* is one call of the SAT solver, whose model is a cycle cover (2-factor). A *lemma* is a constraint that is
//! then added to rule out the model's subtours.

use super::Stage;
use crate::argument::Lemma;
use crate::board::{Direction, Exit, GivenEdge, Square};

/// An observer of a run. A closure can be an observer too, but receives only the rounds.
pub trait Trace {
    /// The run has entered a stage.
    fn stage(&mut self, _: Stage) {}

    /// The SAT loop has found a model. `describe(n)` gives the model's loops, and the clauses of at most `n` lemmas
    /// that rule the model out.
    fn model(&mut self, _describe: &dyn Fn(usize) -> Subtours) {}

    /// Merging the loops of the round's model has left this many loops.
    fn merged(&mut self, _loops: usize) {}

    /// A round of a SAT loop is over.
    fn round(&mut self, _: Round<'_>) {}

    /// The backtracker has propagated a choice.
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
    /// Round 0 is the cover that maximum flow found, before any call of the SAT solver.
    pub number: u64,
    /// The number of loops in the round's cycle cover before merging, if all of them were counted.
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
    /// The first square and the moves of each loop. The path of a tour comes first.
    pub loops: Vec<(Square, Vec<Direction>)>,
    /// The number of lemmas against the model. It is 0 if the model has one loop, or its loops merge into one.
    pub lemmas: usize,
    /// The first few of those lemmas, with their clauses.
    pub cuts: Vec<Cut>,
}

/// A lemma, with the clauses that the solver is given for it.
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub struct Cut {
    pub lemma: Lemma,
    /// The clauses. A literal is a move from a square to a neighbour, with its sign: true if the move is made.
    pub clauses: Vec<Vec<(Exit, bool)>>,
}

/// One node of the backtracker's search.
#[cfg_attr(not(feature = "serve"), expect(dead_code))]
pub struct Node<'a> {
    /// The edge of this branch, with its value. An edge is first tried as used, and then as ruled out. The field is
    /// `None` at the root of a search.
    pub choice: Option<GivenEdge>,
    /// The squares on which a tour's ends lie in this search. If an end may lie on several squares, each square gets a
    /// search of its own.
    pub ends: [Option<Square>; 2],
    /// The number of choices whose other branch has yet to be tried.
    pub depth: usize,
    pub is_conflict: bool,
    /// The length of the trail's prefix that is unchanged since the previous node. The *trail* lists the decided edges
    /// in order.
    pub kept: usize,
    /// Gives the decisions of the trail from the given index on.
    pub trail: &'a dyn Fn(usize) -> Vec<GivenEdge>,
}
