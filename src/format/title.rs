//! Telling a title or a comment from data with a typo, which must never be skipped.

use super::lines::{Lines, ReadError};
use super::numbers::is_separator;

/// Whether a character can stand in a row of a grid.
pub fn is_row_character(character: char) -> bool {
    ".#Xx*+-".contains(character)
}

/// A line that is marked as a comment. `#` is also a block, so it needs a word after it.
pub fn is_comment(line: &str) -> bool {
    let is_word = |token: &str| token.len() > 1 && token.chars().any(|c| c.is_alphanumeric() && !is_row_character(c));
    let after_hashes = line.trim_start_matches('#');
    let hash_comment = line.starts_with('#') && after_hashes.starts_with([' ', '\t']);
    line.starts_with("//") || line.starts_with([';', '%']) || hash_comment && line.split_whitespace().any(is_word)
}

/// A comment, or a line of words that is neither mostly numbers nor mostly squares.
pub fn is_title(line: &str) -> bool {
    if is_comment(line) {
        return true;
    }
    let mut words = line.split(|character: char| !character.is_alphabetic());
    let has_word = words.any(|word| word.chars().count() > 1 && !word.chars().all(is_row_character));
    let tokens = || line.split(is_separator).filter(|token| !token.is_empty());
    let numbers = tokens().filter(|token| token.parse::<f64>().is_ok()).count();
    let like_a_header = numbers >= 3 && tokens().count() <= numbers + 2 && tokens().count() >= 5;
    let (squares, width) = squares_and_width(line);
    let set_off = tokens().count() > 1 && tokens().any(|t| t.len() > 3 && t.chars().all(char::is_alphabetic));
    has_word && !like_a_header && (2 * squares < width || set_off)
}

/// How wide a row this title would be, if it has enough squares in it to be a damaged one.
pub fn width_as_row(title: &str) -> Option<usize> {
    let (squares, width) = squares_and_width(title);
    let one_symbol = title.chars().filter(|&c| !is_row_character(c)).map(u32::from).collect::<Vec<_>>();
    let one_symbol = one_symbol.windows(2).all(|pair| pair[0] == pair[1]);
    (!is_comment(title) && (3 * squares >= width || one_symbol)).then_some(width)
}

fn squares_and_width(line: &str) -> (usize, usize) {
    let visible = || line.chars().filter(|character| !character.is_whitespace());
    (visible().filter(|&character| is_row_character(character)).count(), visible().count())
}

/// A title that was passed over.
#[derive(Clone, Debug)]
pub struct Title {
    pub line: u64,
    pub text: String,
}

/// Moves to the next line of data, and says whether there is one. `skip` picks the lines to pass
/// over, and the last of them is left in `title`.
pub fn advance_to_data(
    lines: &mut Lines,
    title: &mut Option<Title>,
    skip: impl Fn(&str) -> bool,
) -> Result<bool, ReadError> {
    while lines.advance_to_text()? {
        let text = lines.text();
        if !skip(&text) {
            return Ok(true);
        }
        *title = Some(Title { line: lines.number(), text: text.into_owned() });
    }
    Ok(false)
}

/// The error for input that has no line of data.
pub fn no_data(lines: &Lines, title: Option<&Title>) -> ReadError {
    match title {
        Some(Title { line, text }) => lines.error_at(
            *line,
            format!("the input has no data in a known format, only text such as {}", super::quoted(text)),
        ),
        None => lines.error("the input is empty"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_told_from_damaged_data() {
        for title in
            ["Board 1", "# 4x4", "// 1 2", "My maze", "### Hard board ###", "2003 contest", "Übung", "Boards,,,,"]
        {
            assert!(is_title(title), "{title}");
        }
        for data in ["4 4 O 0 0", "4 4 two 0 0", "..o.", "..oo....", "# . o .", "#.#", "xx", "x x - x", "# #", "4x4"] {
            assert!(!is_title(data), "{data}");
        }
    }
}
