//! Finding a decomposition by small cuts, and what its tables will cost.
//!
//! The first is a [`sweep`] over the atoms. While that is dear, [`pieces`] with few exits are planned
//! by themselves in the same way and drawn together into points, those with the fewest exits first,
//! and the graph that is left is swept again. The cheapest can then be [`anneal`]ed. Each stage stops
//! once it would cost more than it can save.

mod anneal;
mod cost;
mod pieces;
mod quotient;
#[cfg(test)]
mod random;
mod sweep;
mod tree;

use quotient::{Making, Quotient, SCALES, Vertex};
use sweep::Sweep;
use tree::Tree;
pub use tree::{Decomposition, Part};

use super::atoms::Atoms;
use crate::run::{Config, Meter, Stop};

/// The best decomposition found in which every table is made from its atoms; and, if that is dear, one
/// that leaves some wide regions to the engine.
pub fn decompose(atoms: &Atoms, meter: &mut Meter) -> Result<(Decomposition, Option<Decomposition>), Stop> {
    meter.spend(Config::STEPS_PER_SWEPT_VERTEX * atoms.len())?;
    let mut planner = Planner { tree: Tree::of_atoms(atoms), meter };
    let Vertex { exact, lazy, .. } = planner.plan(Quotient::of_atoms(atoms), &Config::PIECE_EXITS)?;
    let is_lazy = exact.cost > Config::WIDE_REGION_STEPS && lazy.node != exact.node;
    Ok((planner.tree.decomposition(exact.node), is_lazy.then(|| planner.tree.decomposition(lazy.node))))
}

struct Planner<'a> {
    tree: Tree,
    meter: &'a mut Meter,
}

impl Planner<'_> {
    /// Joins all the vertices of a graph into one, by way of pieces with up to each of `piece_exits`.
    fn plan(&mut self, mut graph: Quotient, piece_exits: &[u8]) -> Result<Vertex, Stop> {
        let (began, given) = (self.meter.steps(), graph.vertices.iter().map(|vertex| vertex.exact.cost).sum::<f64>());
        let mut best = self.sweep(&graph)?;
        for (round, &most_exits) in piece_exits.iter().enumerate() {
            let spent = self.meter.steps() - began + (Config::STEPS_PER_SOUGHT_VERTEX * graph.len()) as u64;
            if best.exact.cost - given < Config::WORTH_PLANNING * spent as f64 {
                break;
            }
            let before = graph.len();
            graph = self.contract_pieces(graph, most_exits, &piece_exits[round + 1..])?;
            if graph.len() < before {
                let Vertex { exact, lazy, .. } = self.sweep(&graph)?;
                // Of two that are out of reach, the one with more pieces has more that can be done.
                if exact.cost < best.exact.cost || best.exact.cost > Config::HOPELESS_STEPS {
                    best.exact = exact;
                }
                if lazy.cost < best.lazy.cost {
                    best.lazy = lazy;
                }
            }
        }
        Ok(best)
    }

    /// Draws the pieces of every size together, the small ones first.
    fn contract_pieces(&mut self, mut graph: Quotient, most_exits: u8, later: &[u8]) -> Result<Quotient, Stop> {
        let mut scale = 0;
        // The last ball leaves a little of the graph outside.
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
            // A graph that has shrunk much may have new pieces of the same size.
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
        let exact = self.follow(&sweep, graph.vertices.iter().map(|vertex| vertex.exact));
        let lazy = match (sweep.cost > Config::WIDE_REGION_STEPS).then(|| self.with_wide_region(graph)).flatten() {
            Some(lazy) => lazy,
            None if graph.vertices.iter().all(|vertex| vertex.lazy.node == vertex.exact.node) => exact,
            None => self.follow(&sweep, graph.vertices.iter().map(|vertex| vertex.lazy)),
        };
        let sum = |axis: usize| graph.vertices.iter().map(|vertex| u64::from(vertex.place[axis])).sum::<u64>();
        let place = [0, 1].map(|axis| (sum(axis) / graph.len() as u64) as u32);
        Ok(Vertex { exits: self.tree.node(exact.node).exits, place, exact, lazy, flows: [0; SCALES] })
    }

    fn follow(&mut self, sweep: &Sweep, members: impl Iterator<Item = Making>) -> Making {
        let mut cost = sweep.cost;
        let mut nodes: Vec<_> = members.inspect(|member| cost += member.cost).map(|member| member.node).collect();
        for &(sides, exits) in &sweep.joins {
            nodes.push(self.tree.join(sides.map(|side| nodes[side as usize]), exits));
        }
        Making { node: nodes[nodes.len() - 1], cost }
    }

    /// The graph as one wide region, beside as many of its largest pieces as leave that with few exits.
    fn with_wide_region(&mut self, graph: &Quotient) -> Option<Making> {
        let atoms = |vertex: u32| self.tree.node(graph.vertex(vertex).exact.node).atoms;
        let mut pieces: Vec<u32> =
            graph.all().filter(|&vertex| atoms(vertex) >= Config::SMALLEST_PIECE_APART).collect();
        pieces.sort_by_key(|&piece| std::cmp::Reverse(atoms(piece)));
        let (mut exits, mut is_apart) =
            (graph.all().map(|vertex| graph.outward(vertex)).sum(), vec![false; graph.len()]);
        // Each piece that stays apart, with the exits of the wide region before it did.
        let mut apart: Vec<(&Vertex, u32)> = Vec::new();
        for piece in pieces.into_iter().take(graph.len() - 1) {
            let inward = graph.arcs(piece).iter().filter(|arc| !is_apart[arc.to as usize]).count() as u32;
            let without = exits + 2 * inward - graph.vertex(piece).exits;
            if without <= Config::WIDE_REGION_EXITS {
                apart.push((graph.vertex(piece), std::mem::replace(&mut exits, without)));
                is_apart[piece as usize] = true;
            }
        }
        if !(1..=Config::WIDE_REGION_EXITS).contains(&exits) {
            return None;
        }
        let members = graph.all().filter(|&vertex| !is_apart[vertex as usize]);
        let node = self.tree.add_wide(members.map(|vertex| graph.vertex(vertex).exact.node).collect(), exits);
        let wide = Making { node, cost: f64::from(self.tree.node(node).atoms) * Config::STEPS_PER_WIDE_ATOM };
        Some(apart.into_iter().rev().fold(wide, |Making { node, cost }, (piece, exits)| Making {
            cost: cost + piece.lazy.cost + cost::of_join([self.tree.node(node).exits, piece.exits], exits),
            node: self.tree.join([node, piece.lazy.node], exits),
        }))
    }
}
