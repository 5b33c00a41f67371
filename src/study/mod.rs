//! Tools for studying boards, built on the engines.

pub mod cnf;
pub mod compare;
pub mod count;
pub mod explain;
pub mod generate;
pub mod hunt;
mod minimise;
pub mod prove;
pub mod shrink;
mod usable;
