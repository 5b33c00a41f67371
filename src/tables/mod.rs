//! Dynamic programming over small cuts: the frontier method, on a carving decomposition.
//!
//! The method works on *regions*, which are sets of open squares. An edge that leaves a region is an *exit*. Inside a
//! region, a route falls into separate paths. A *pattern* (frontier state) says which exits these paths use, and which
//! pairs of exits they connect.
//!
//! A region's *table* lists all its patterns. A *join* combines the tables of two regions into the table of their
//! union. The total work is linear in the area of the board, and exponential only in the largest number of exits of any
//! region.
//!
//! - [`Atoms`] are the smallest regions, from which the joins start.
//! - A [`Decomposition`] says in which order to join the regions. A [`Plan`] holds the decomposition.
//! - A [`Filling`] computes the tables.
//! - The module [`grouped`] stores most large tables in a different form. Joins in that form are faster, and can run on
//!   several threads.
//!
//! For each pattern that a join produces, the join records the pairs of input patterns that produced it. All results
//! are derived from those records: a route, the number of routes, random samples, the fraction of routes that use each
//! edge, and the route with the fewest turns.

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
