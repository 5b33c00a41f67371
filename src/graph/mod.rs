//! The board as a plane graph whose vertices are the open squares. This module provides faces, small cuts, constraint
//! propagation, and cycle covers (2-factors) with their loops. Each algorithm here costs about one pass over the board,
//! and none backtracks.

mod around;
mod articulation;
mod cell;
mod components;
mod cover;
mod faces;
mod forced_loop;
mod loop_index;
mod loops;
mod propagate;
mod two_cuts;
mod union_find;

pub use articulation::{biconnected_components, smallest_cut};
pub use cell::{Cell, Directions};
pub use components::{alternating_components, nearest, strong_components};
pub use cover::{Cover, Swap};
pub use faces::Faces;
pub use forced_loop::forced_loop;
pub use loop_index::{LoopId, LoopIndex};
pub use loops::{Loop, Loops};
pub use propagate::{Antecedent, Conflict, Decision, Order, Propagator, Rules};
pub use two_cuts::outermost_first;
pub use union_find::UnionFind;
