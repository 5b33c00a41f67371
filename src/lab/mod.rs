//! Experiments on many boards, or on many variants of one board. They implement the commands `census`, `compare`,
//! `hunt` and `shrink`.

pub mod census;
pub mod compare;
pub mod hunt;
pub mod shrink;
