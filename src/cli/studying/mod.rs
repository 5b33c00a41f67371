//! The commands that experiment on many boards.

pub mod census;
pub mod compare;
pub mod hunt;
pub mod shrink;
