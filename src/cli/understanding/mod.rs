//! The commands that reason about one board.

pub mod cnf;
pub mod explain;
pub mod hint;
pub mod prove;
pub mod repair;
pub mod verify;
