//! The commands that run experiments on many boards.

pub mod census;
pub mod compare;
pub mod hunt;
pub mod shrink;
