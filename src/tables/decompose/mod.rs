//! Finds a carving decomposition of the board with small cuts, and estimates the cost of dynamic programming on it.
//!
//! A decomposition is a binary tree of regions (sets of squares). Each inner region is the union of its two children,
//! and the leaves are called *atoms*. Dynamic programming computes a table for each region. An *exit* is an edge that
//! leaves a region. The cost of a table is exponential in the region's number of exits.
//!
//! The planner works on a graph whose vertices are the atoms. The planner builds a first decomposition by a [`sweep`],
//! which adds the vertices one at a time to a growing region. As long as the best decomposition is expensive, the
//! planner repeats this round:
//!
//! 1. Look for [`pieces`], which are regions with few exits. Each round raises the limit on exits.
//! 2. Decompose each piece recursively, and contract it to a vertex.
//! 3. Sweep the contracted graph, which gives a new decomposition.
//!
//! The best decomposition can then be improved by simulated annealing, in [`anneal`]. Both the rounds and the annealing
//! stop when further planning would cost more work than it could save.

mod anneal;
mod cost;
mod pieces;
mod quotient;
#[cfg(test)]
mod random;
mod sweep;
mod tree;

use quotient::{Quotient, SCALES, Vertex};
use tree::Tree;
pub use tree::{Decomposition, NodeKind};

use super::atoms::Atoms;
use crate::run::{Config, Meter, Stop};

/// Searches for a cheap decomposition, and returns the cheapest that it finds.
pub fn decompose(atoms: &Atoms, meter: &mut Meter) -> Result<Decomposition, Stop> {
    meter.spend(Config::STEPS_PER_SWEPT_VERTEX * atoms.len())?;
    let mut planner = Planner { tree: Tree::of_atoms(atoms), meter };
    let whole = planner.plan(Quotient::of_atoms(atoms), &Config::PIECE_EXITS)?;
    Ok(planner.tree.decomposition(whole.node))
}

struct Planner<'a> {
    tree: Tree,
    meter: &'a mut Meter,
}

impl Planner<'_> {
    /// Plans the order in which all the vertices of `graph` are joined into one. Round i contracts the pieces that have
    /// at most `piece_exits[i]` exits.
    fn plan(&mut self, mut graph: Quotient, piece_exits: &[u8]) -> Result<Vertex, Stop> {
        let (began, given) = (self.meter.steps(), graph.vertices.iter().map(|vertex| vertex.cost).sum::<f64>());
        let mut best = self.sweep(&graph)?;
        for (round, &most_exits) in piece_exits.iter().enumerate() {
            let spent = self.meter.steps() - began + (Config::STEPS_PER_SOUGHT_VERTEX * graph.len()) as u64;
            if best.cost - given < Config::WORTH_PLANNING * spent as f64 {
                break;
            }
            let before = graph.len();
            graph = self.contract_pieces(graph, most_exits, &piece_exits[round + 1..])?;
            if graph.len() < before {
                let swept = self.sweep(&graph)?;
                // If the best plan so far is far too expensive to finish, take the new plan even if it costs more. The
                // new plan has more pieces, and the table of a single piece might be cheap to compute. If such a table
                // turns out to be empty, that already proves that the board has no route.
                if swept.cost < best.cost || best.cost > Config::HOPELESS_STEPS {
                    best = Vertex { place: best.place, ..swept };
                }
            }
        }
        Ok(best)
    }

    /// Finds the pieces that have at most `most_exits` exits. Decomposes each piece, and contracts it to a vertex.
    ///
    /// Each search for a piece is confined to a *ball*: the vertices nearest to a chosen centre. Small balls are
    /// tried first, so small pieces are found first.
    fn contract_pieces(&mut self, mut graph: Quotient, most_exits: u8, later: &[u8]) -> Result<Quotient, Stop> {
        let mut scale = 0;
        // A piece is found as a minimum cut between the ball's centre and the vertices outside the ball. Some vertices
        // have to remain outside, so a ball holds at most 7/8 of the graph.
        let size = |scale: usize| Config::BALL_OVER_SOURCE << (2 * scale);
        while let ball @ Config::BALL_OVER_SOURCE.. = size(scale).min(graph.len() * 7 / 8) {
            let (mut pieces, before) = (Vec::new(), graph.len());
            for members in pieces::find(&mut graph, ball, scale, most_exits, self.meter)? {
                let vertex = self.plan(graph.within(&members), later)?;
                pieces.push((members, vertex));
            }
            if !pieces.is_empty() {
                self.meter.spend(4 * before)?;
                graph = graph.contracted(&pieces);
            }
            // If the graph has shrunk by a third or more, new pieces might have formed, so retry the same ball size.
            match 3 * graph.len() > 2 * before {
                true if ball < size(scale) || scale + 1 == SCALES => break,
                true => scale += 1,
                false => {}
            }
        }
        Ok(graph)
    }

    fn sweep(&mut self, graph: &Quotient) -> Result<Vertex, Stop> {
        let sweep = sweep::cheapest(graph, self.meter)?;
        let cost = graph.vertices.iter().fold(sweep.cost, |cost, vertex| cost + vertex.cost);
        let mut nodes: Vec<_> = graph.vertices.iter().map(|vertex| vertex.node).collect();
        for &(sides, exits) in &sweep.joins {
            nodes.push(self.tree.join(sides.map(|side| nodes[side as usize]), exits));
        }
        let sum = |axis: usize| graph.vertices.iter().map(|vertex| u64::from(vertex.place[axis])).sum::<u64>();
        let (node, place) = (nodes[nodes.len() - 1], [0, 1].map(|axis| (sum(axis) / graph.len() as u64) as u32));
        Ok(Vertex { exits: self.tree.node(node).exits, place, node, cost, flows: [0; SCALES] })
    }
}
