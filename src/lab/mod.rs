//! Experiments on many boards, or on many variants of one.

pub mod census;
pub mod compare;
pub mod hunt;
pub mod shrink;
