//! Computes the *share* of each edge: the fraction of all routes that use the edge.
//!
//! The input comes from a dynamic program that builds up the board by joining regions, two at a time. The smallest
//! regions are called *atoms*. Each region has a table of *patterns* (frontier states). A pattern is one way for a
//! route to enter and leave the region. The share of a pattern is the fraction of all routes that have that pattern.
//!
//! The shares are computed top-down. The whole board has one pattern, whose share is 1. Now suppose that a region is
//! the join of regions A and B. A pattern p of that region arises from one or more pairs (a, b), where a is a pattern
//! of A and b is a pattern of B. The share of p is divided among these pairs in proportion to weight(a) × weight(b).
//! Each pair's portion is then added to the share of a and to the share of b. The [`Weight`] of a pattern is the
//! approximate number of ways to cover its region with paths that form the pattern.
//!
//! Finally, take an edge that leaves an atom. Some of the atom's patterns use that edge, and the sum of their shares is
//! the share of the edge.

use rustc_hash::FxHashMap;

use super::decompose::NodeKind;
use super::fill::Tables;
use super::join::TableError;
use super::weights::Weight;
use crate::board::Edge;
use crate::run::{Meter, Stop};

/// A lower bound on the portion that each pair (a, b) receives. Without it, a pattern's share could underflow to 0, as
/// if no route had that pattern. The bound is far too small to distort the other shares.
const LEAST: f64 = 1e-150;

/// Maps each edge to `[fraction of routes that avoid it, fraction of routes that use it]`. Edges that were decided
/// before the tables were computed are left out. The board must have a route.
pub fn shares(tables: &Tables, meter: &mut Meter) -> Result<FxHashMap<Edge, [f64; 2]>, TableError> {
    let (weights, atoms) = (Weight::of_all(tables, meter)?, tables.atoms);
    let (mut found, mut due, mut products) = (FxHashMap::default(), vec![vec![1.0]], Vec::new());
    for (place, (part, table)) in tables.all.iter().enumerate().rev() {
        let own = due.pop().ok_or(Stop::Fault)?;
        meter.spend(4 + 2 * own.len())?;
        if let NodeKind::Atom(atom) = *part {
            for (slot, (exit, _)) in atoms.exits(atom).enumerate().filter(|(_, (exit, _))| !atoms.is_forced(*exit)) {
                let mut both = [0.0; 2];
                table.patterns.iter().zip(&own).for_each(|(slots, share)| both[usize::from(slots[slot] != 0)] += share);
                found.insert(atoms.edge(exit), both);
            }
            continue;
        }
        let sides = weights.sides(place);
        let mut below = sides.map(|side| vec![0.0; side.len()]);
        for ((pattern, share), weight) in (0..).zip(own).zip(weights.at(place)).filter(|((_, share), _)| *share > 0.0) {
            let pairs = table.pairs(pattern);
            products.clear();
            products.extend(pairs.iter().map(|&pair| {
                let (digits, shift) = Weight::product(pair, sides);
                digits as f64 * 0.5f64.powi((weight.shift - shift).min(400) as i32)
            }));
            let scale = share / products.iter().sum::<f64>();
            for (pair, product) in pairs.iter().zip(&products) {
                (0..2).for_each(|side| below[side][pair[side] as usize] += (scale * product).max(LEAST));
            }
        }
        due.extend(below);
    }
    Ok(found)
}
