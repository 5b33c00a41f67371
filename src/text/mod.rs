//! Text in and out: numbered lines from any source, and small helps for writing sentences.

mod lines;

pub use lines::{Lines, ReadError, Remedy, quoted};

/// "1 square", "2 squares".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
