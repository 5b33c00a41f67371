//! Deductions: the steps of an argument that a person can follow with a pencil.
//!
//! Each deduction applies one rule to what is known so far, and marks some edges as used by the route (Hamiltonian
//! circuit or tour) or as ruled out. A refutation is a list of deductions that starts with nothing known and ends in a
//! contradiction.

use std::sync::Arc;

use serde::ser::SerializeMap;

use super::{CutLemma, Forced};
use crate::board::{Board, Colour, Edge, Fields, Square, entries};

/// The rule that justifies a deduction.
#[derive(Clone, Debug)]
pub enum Rule {
    /// The user gave these edges as lines (used) or crosses (ruled out).
    Given,
    /// The route uses exactly two edges at this square, or one if the square is an end of a tour.
    Square(Square),
    /// A counting argument about a region. The route must use some exit of the region (an edge that leaves it). An exit
    /// is *from* the chessboard colour of its square inside the region. The region's numbers of white and black squares
    /// fix the difference (used exits from white) − (used exits from black). Together, these two facts give a minimum
    /// number of used exits from the colour `scarce`. If just that many remain, they are all used. If fewer remain,
    /// that is a contradiction.
    Region { cut: Arc<CutLemma>, scarce: Colour },
    /// This edge would close a loop that misses some square, or would join the two ends of a tour too early.
    EarlyClosing(Edge),
    /// Proof by contradiction. The deduction has one conclusion, and the listed deductions refute the opposite of that
    /// conclusion.
    Suppose(Vec<Deduction>),
}

/// One application of a rule. A deduction that concludes nothing is a contradiction: the edges decided so far violate
/// the rule.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub rule: Rule,
    /// The edges that the deduction shows to be used.
    pub used: Vec<Edge>,
    /// The edges that the deduction shows to be ruled out.
    pub ruled_out: Vec<Edge>,
}

impl Deduction {
    pub fn contradiction(rule: Rule) -> Self {
        Self { rule, used: Vec::new(), ruled_out: Vec::new() }
    }

    pub fn new(rule: Rule, edge: Edge, used: bool) -> Self {
        let mut deduction = Self::contradiction(rule);
        deduction.conclude(edge, used);
        deduction
    }

    pub fn conclude(&mut self, edge: Edge, used: bool) {
        if used { &mut self.used } else { &mut self.ruled_out }.push(edge);
    }

    pub fn is_contradiction(&self) -> bool {
        self.used.is_empty() && self.ruled_out.is_empty()
    }

    /// Whether this is a forced move: unit propagation, with no region to count and nothing to suppose.
    pub fn is_routine(&self) -> bool {
        matches!(self.rule, Rule::Square(_) | Rule::EarlyClosing(_))
    }

    /// The deduction that states the given lines and crosses of `board`, or `None` if it has none.
    pub fn of_given_edges(board: &Board) -> Option<Self> {
        let mut given = Self::contradiction(Rule::Given);
        board.given_edges().for_each(|link| given.conclude(link.edge, link.used));
        Some(given).filter(|given| !given.is_contradiction())
    }

    /// Converts a list of forced moves into deductions. The last move must close a loop that misses some square.
    pub fn of_forced_loop(steps: &[Forced]) -> Vec<Self> {
        let moves = steps.iter().map(|step| Self::new(Rule::Square(step.at), step.edge, step.used));
        moves.chain(steps.last().map(|last| Self::contradiction(Rule::EarlyClosing(last.edge)))).collect()
    }
}

impl Fields for Deduction {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        match &self.rule {
            Rule::Given => entries!(map, "rule": "given"),
            Rule::Square(square) => entries!(map, "rule": "square", "square": square),
            Rule::Region { cut, .. } => entries!(map, "rule": "region", "region": cut.region.to_json(board)),
            Rule::EarlyClosing(_) => entries!(map, "rule": "early-closing"),
            Rule::Suppose(then) => entries!(map, "rule": "suppose", "then": Self::list_to_json(then, board)),
        }
        for (name, edges) in [("used", &self.used), ("lost", &self.ruled_out)] {
            if !edges.is_empty() {
                map.serialize_entry(name, edges)?;
            }
        }
        if self.is_contradiction() {
            entries!(map, "contradiction": true);
        }
        Ok(())
    }
}
