//! The binary tree of a search that splits a board into cases. Each node is a case, and holds a list of proof steps
//! ([`Move`]s). The list starts with the node's deductions, and ends with a split or a refutation. Once every leaf is
//! refuted, the lists are concatenated in depth-first order. The result is a proof that the board has no route.

use super::knowledge::Knowledge;
use crate::argument::{Cases, Leaf, Move, Supposition};
use crate::board::Board;
use crate::run::{Meter, Stop};

/// A leaf of the tree that is not refuted yet.
pub struct Case {
    node: usize,
    pub knowledge: Knowledge,
    /// The number of this case's ancestors that were split on whether an edge is used. A split on where a tour ends
    /// does not add to the depth.
    pub depth: u32,
    /// The work limit for the next attempt to decide this case without splitting it.
    pub budget: u64,
    /// The number of earlier attempts on this case that reached their work limit.
    pub failures: u32,
}

#[derive(Default)]
struct Node {
    moves: Vec<Move>,
    /// The two child nodes, if this node was split. The first child assumes that the split's [`Supposition`] is true,
    /// and the second child assumes that it is false.
    children: Option<[usize; 2]>,
}

pub struct Tree {
    nodes: Vec<Node>,
    /// A copy of the board. It records the edges that were known to be used or ruled out before the first split.
    forced: Option<Board>,
    /// The number of cases that have been refuted.
    pub refuted: usize,
}

impl Tree {
    /// Returns a tree with a single node, and the [`Case`] for that node.
    pub fn new(knowledge: Knowledge, budget: u64) -> (Self, Case) {
        (
            Self { nodes: vec![Node::default()], forced: None, refuted: 0 },
            Case { node: 0, knowledge, depth: 0, budget, failures: 0 },
        )
    }

    /// The proof steps of `case`, without those of its ancestors.
    pub fn moves(&mut self, case: &Case) -> &mut Vec<Move> {
        &mut self.nodes[case.node].moves
    }

    pub fn refute(&mut self, case: Case, leaf: Leaf) {
        self.forced.get_or_insert_with(|| leaf.board.clone());
        let reason = leaf.reason.about(&leaf.board);
        self.moves(&case).push(Move::Refute(Box::new(Leaf { board: leaf.board, reason })));
        self.refuted += 1;
    }

    /// Splits `case` in two. Returns the case in which `supposition` is true, followed by the case in which it is
    /// false.
    pub fn split(
        &mut self,
        board: &Board,
        case: Case,
        supposition: Supposition,
        meter: &mut Meter,
    ) -> Result<[Case; 2], Stop> {
        if self.forced.is_none() {
            self.forced = Some(case.knowledge.board(board, meter)?);
        }
        meter.spend(case.knowledge.cover.len() / 4)?;
        let (first, depth) = (self.nodes.len(), case.depth + u32::from(matches!(supposition, Supposition::Edge(_))));
        let child = |node, knowledge| Case { node, knowledge, depth, budget: case.budget, failures: 0 };
        let mut children = [child(first, case.knowledge.clone()), child(first + 1, case.knowledge)];
        for (child, is_true) in children.iter_mut().zip([true, false]) {
            child.knowledge.suppose(&supposition, is_true, meter)?;
            self.nodes.push(Node::default());
        }
        self.nodes[case.node].moves.push(Move::Suppose(supposition));
        self.nodes[case.node].children = Some([first, first + 1]);
        Ok(children)
    }

    /// Removes the whole proof from the tree and returns it. The caller must first refute every leaf.
    pub fn take_argument(&mut self) -> Cases {
        let (mut moves, mut due) = (Vec::new(), vec![0]);
        while let Some(node) = due.pop() {
            moves.append(&mut self.nodes[node].moves);
            due.extend(self.nodes[node].children.into_iter().flatten().rev());
        }
        Cases { moves, forced: self.forced.take() }
    }
}
