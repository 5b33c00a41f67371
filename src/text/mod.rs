//! Reads text as numbered lines, and provides small helpers for writing messages.

mod error;
mod lines;

pub use error::{Fault, ReadError, Refusal, Remedy};
pub use lines::{Lines, UNDECODED, encoding_named};

/// A message shows at most this many items of a list. A larger value would give more detail, but make messages harder
/// to read. JSON output always has every item.
pub const LISTED: usize = 12;

/// A number with its noun in the singular or the plural: "1 square", "2 squares".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `clause` with a capital first letter, so that it can begin a sentence.
pub fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// The items as "a, b, c". A long list is cut after [`LISTED`] items and ends with a count, such as "and 5 more".
pub fn list(all: &[impl std::fmt::Display]) -> String {
    let shown: Vec<String> = all.iter().take(LISTED).map(ToString::to_string).collect();
    shown.join(", ") + &if all.len() > LISTED { format!(" and {} more", all.len() - LISTED) } else { String::new() }
}

/// Text from the user, made safe to show in a message: quoted, escaped and cut to 40 characters.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// Escapes every character of `text` that would start a new line, control a terminal or change the text direction (as
/// in right-to-left scripts). The text is not shortened.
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

/// Formats each item as an indented line. At most 2 × [`LISTED`] items are shown. If there are more, a final line says
/// how many were left out.
pub fn items(all: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = all.len().checked_sub(2 * LISTED + 1).map(|more| format!("and {} more", more + 1));
    all.take(2 * LISTED).chain(more).map(|item| format!("  {item}"))
}
