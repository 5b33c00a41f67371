//! What the tests share.

mod binary;
#[path = "../../../src/testing/brute.rs"]
#[allow(dead_code)]
pub mod brute;
#[path = "../../../src/testing/shapes.rs"]
#[allow(dead_code)]
pub mod shapes;

pub use binary::{Run, command, ok, rooktour, scratch};
pub use shapes::fixture;
