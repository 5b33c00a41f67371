//! Finds and counts routes by dynamic programming. This is the frontier method, applied to a carving decomposition:
//! the board is split in two recursively, and each split should cut few edges.
//!
//! The method works on *regions*, which are sets of open squares. An edge that leaves a region is an *exit*. The part
//! of a route that lies inside a region consists of disjoint paths. A *pattern* (frontier state) says which exits these
//! paths use, and which pairs of exits they connect.
//!
//! A region's *table* lists all its patterns. A *join* combines the tables of two regions into the table of their
//! union. If no region has more than k exits, the total work is exponential in k, but linear in the area of the board.
//!
//! - [`Atoms`] are the smallest regions, from which the joins start.
//! - A [`Decomposition`] says in which order to join the regions.
//! - A [`Plan`] holds the atoms and the decomposition.
//! - A [`Filling`] computes the tables.
//! - The module [`grouped`] stores most large tables in a special layout. This layout makes joins faster, and lets them
//!   run on several threads.
//!
//! For each pattern of the union, a join stores the pairs of input patterns that produced it. All the results are
//! computed from these pairs: a route, the number of routes, random routes, the fraction of routes that use each edge,
//! and the route with the fewest turns.

mod atoms;
mod counts;
mod decompose;
mod fill;
mod grouped;
mod join;
mod large;
mod pairs;
mod pattern;
mod plan;
mod samples;
mod shares;
mod statement;
mod sums;
#[cfg(test)]
mod tests;
mod turns;
mod values;
mod weights;

pub use atoms::Atoms;
pub use counts::{Progress, count};
pub use decompose::Decomposition;
pub use fill::{Filling, Keep, Memo, Tables};
pub use join::TableError;
pub use plan::Plan;
pub use samples::Sampler;
pub use shares::shares;
pub use turns::straightest;
