//! Text in and out: numbered lines from any source, and small helps for writing sentences.

mod error;
mod lines;

pub use error::{Fault, ReadError, Refusal, Remedy};
pub use lines::{Lines, UNDECODED, encoding_named};

/// How many items of a list are spelled out. JSON has them all.
pub const LISTED: usize = 12;

/// "1 square", "2 squares".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A clause as it begins a sentence.
pub fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// "a, b, c", or the first few "and 5 more".
pub fn list(all: &[impl std::fmt::Display]) -> String {
    let shown: Vec<String> = all.iter().take(LISTED).map(ToString::to_string).collect();
    shown.join(", ") + &if all.len() > LISTED { format!(" and {} more", all.len() - LISTED) } else { String::new() }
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

/// Indented lines, one an item.
pub fn items(all: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = all.len().checked_sub(2 * LISTED + 1).map(|more| format!("and {} more", more + 1));
    all.take(2 * LISTED).chain(more).map(|item| format!("  {item}"))
}
