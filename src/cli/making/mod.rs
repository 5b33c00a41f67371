//! The commands that make, convert and show boards.

pub mod convert;
pub mod draw;
pub mod generate;
#[cfg(feature = "serve")]
pub mod serve;
