//! The commands for one unsolvable board.

pub mod cnf;
pub mod explain;
pub mod prove;
pub mod repair;
pub mod verify;
