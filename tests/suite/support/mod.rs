//! What the tests share.

mod binary;
pub mod boards;
pub mod brute;

pub use binary::{Run, command, fixture, ok, rooktour, scratch};
