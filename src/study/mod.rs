//! Tools for studying boards, built on the engines.

pub mod backbone;
pub mod blame;
pub mod census;
pub mod cnf;
pub mod compare;
mod deduce;
pub mod explain;
pub mod generate;
pub mod hunt;
mod minimise;
pub mod prove;
pub mod repair;
pub mod shrink;
