//! The commands that answer boards and mazes, and judge answers.

pub mod check;
pub mod count;
pub mod maze;
pub mod solve;
