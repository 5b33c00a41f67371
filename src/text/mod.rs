//! Text in and out: numbered lines from any source, and small helps for writing sentences.

mod error;
mod lines;

pub use error::{ReadError, Remedy};
pub use lines::{Lines, UNDECODED, encoding_named};

/// "1 square", "2 squares".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Users' text as it may stand in a message: quoted, escaped and short.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// All of some text, with escapes for whatever would break its line, steer a terminal or turn the
/// direction of writing.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
