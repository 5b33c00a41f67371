//! Deductions: the steps of an argument that a person can follow with a pencil.
//!
//! Each deduction applies one rule to what is known so far, and marks some edges as used by the route or as ruled out.
//! A refutation is a list of deductions that starts with nothing known and ends in a contradiction.

use std::sync::Arc;

use serde::ser::SerializeMap;

use super::{CutLemma, Forced};
use crate::board::{Board, Colour, Edge, Fields, Square, entries};

/// The rule that justifies a deduction.
#[derive(Clone, Debug)]
pub enum Rule {
    /// The user marked the edges as used (with a *line*) or as ruled out (with a *cross*).
    Given,
    /// The route uses exactly two edges at this square, or one if the square is an end of a tour.
    Square(Square),
    /// A counting argument about a region (a set of open squares). An *exit* is an edge that leaves the region. Colour
    /// the board like a chessboard. An exit is white or black according to the colour of its endpoint inside the
    /// region. Two facts hold:
    ///
    /// - The route must use at least one exit.
    /// - For a circuit, (used white exits) − (used black exits) = 2 × (w − b), where the region has w white squares and
    ///   b black squares. For a tour, this equation is adjusted for the two ends.
    ///
    /// The field `scarce` is white or black. The two facts give a lower bound k on the number of used exits of that
    /// colour. If exactly k such exits are still available, the route uses them all. If fewer than k are available,
    /// that is a contradiction.
    Region { cut: Arc<CutLemma>, scarce: Colour },
    /// Using this edge would close a loop, or join the two ends of a tour, before every square has been visited.
    EarlyClosing(Edge),
    /// A proof by contradiction that decides one edge. The nested deductions suppose the opposite of the conclusion
    /// about that edge, and reach a contradiction.
    Suppose(Vec<Deduction>),
}

/// One application of a rule. If `used` and `ruled_out` are both empty, the deduction stands for a contradiction: the
/// edges decided so far violate the rule.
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

    /// Whether this is a *forced move*: a deduction by the rule [`Rule::Square`] or [`Rule::EarlyClosing`].
    pub fn is_routine(&self) -> bool {
        matches!(self.rule, Rule::Square(_) | Rule::EarlyClosing(_))
    }

    /// A deduction that records the lines and crosses given by the user. Returns `None` if `board` has none.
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
