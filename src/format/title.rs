//! Telling a title or a comment from data with a typo or a remark, which must never be skipped.

use super::numbers::is_separator;
use crate::text::{Lines, ReadError, quoted};

/// How many of the lines passed over are kept, to be held against the rows below them.
const TITLES_KEPT: usize = 16;

/// Whether a character can stand in a row of a grid.
pub fn is_row_character(character: char) -> bool {
    ".#Xx*+-".contains(character)
}

/// A line that is marked as a comment. `#` is also a block, so it needs a space and some text.
pub fn is_comment(line: &str) -> bool {
    let is_text = |character: char| character.is_alphanumeric() && !is_row_character(character);
    let after_hashes = line.starts_with('#') && line.trim_start_matches('#').starts_with([' ', '\t']);
    line.starts_with("//") || line.starts_with([';', '%']) || after_hashes && line.contains(is_text)
}

/// A comment, a ruled line, or words that do not start as a header and are not mostly squares.
pub fn is_title(line: &str) -> bool {
    let is_ruled = line.len() > 2 && line.chars().all(|character| "=-_~".contains(character));
    if is_ruled || is_comment(line) {
        return true;
    }
    let tokens = || line.split(is_separator).filter(|token| !token.is_empty());
    let like_a_header = tokens().take(5).filter(|token| token.parse::<f64>().is_ok()).count() >= 3;
    let mostly_squares = 2 * visible(line).filter(|&c| is_row_character(c)).count() >= visible(line).count();
    let has_word = words(line).any(|word| word.chars().count() > 1 && !word.chars().all(is_row_character));
    has_word && !like_a_header && (!mostly_squares || tokens().count() > 1 && words(line).any(is_natural))
}

/// Moves to the next line that is neither blank nor a comment, and says whether there is one.
pub fn advance_past_comments(lines: &mut Lines) -> Result<bool, ReadError> {
    Titles::default().advance_to_data(lines, is_comment)
}

fn visible(line: &str) -> impl Iterator<Item = char> + '_ {
    line.chars().filter(|character| !character.is_whitespace())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphabetic())
}

/// A word as people write one, and not a few symbols that happen to be letters.
fn is_natural(word: &str) -> bool {
    let distinct: std::collections::BTreeSet<char> = word.chars().filter(|&c| !is_row_character(c)).collect();
    distinct.len() >= 3 && (!word.chars().skip(1).any(char::is_uppercase) || !word.chars().any(char::is_lowercase))
}

/// The latest lines that were passed over, with their numbers.
#[derive(Clone, Debug, Default)]
pub struct Titles(Vec<(u64, String)>);

impl Titles {
    /// Moves to the next line that `skip` does not pick, and says whether there is one.
    pub fn advance_to_data(&mut self, lines: &mut Lines, skip: impl Fn(&str) -> bool) -> Result<bool, ReadError> {
        while lines.advance_to_text()? {
            let text = lines.text();
            if !skip(&text) {
                return Ok(true);
            }
            self.0.drain(..self.0.len().saturating_sub(TITLES_KEPT - 1));
            self.0.push((lines.number(), text.into_owned()));
        }
        Ok(false)
    }

    /// Fails if one of them could be a row of a grid this wide, with a typo or a remark.
    pub fn require_no_row(&self, lines: &Lines, width: usize) -> Result<(), ReadError> {
        let could_be_row = |text: &str| {
            let squares: String = visible(text).take_while(|&character| is_row_character(character)).collect();
            let starts_as_row = squares.len() > 1 && (squares.len() == width || squares.contains('.'));
            let is_marked = is_comment(text) && !text.starts_with('#');
            starts_as_row || !is_marked && visible(text).count() == width && !words(text).any(is_natural)
        };
        let cause = "could be a title or a row with unknown characters: mend the row, or start the title with `//`";
        self.refuse(lines, could_be_row, cause)
    }

    /// Fails if one of them is more than a comment, and so would be a title with nothing below.
    pub fn require_only_comments(&self, lines: &Lines) -> Result<(), ReadError> {
        self.refuse(lines, |text| !is_comment(text), "is no data in a known format, and none follows")
    }

    fn refuse(&self, lines: &Lines, is_wrong: impl Fn(&str) -> bool, cause: &str) -> Result<(), ReadError> {
        let wrong = self.0.iter().find(|(_, text)| is_wrong(text));
        wrong.map_or(Ok(()), |(line, text)| Err(lines.error_at(*line, format!("{} {cause}", quoted(text)))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_told_from_damaged_data() {
        let titles =
            ["Board 1", "# 4x4", "# 1", "// 1 2", "### Hard board ###", "2003 contest", "Übung", "Boards,,,,", "===="];
        for title in titles {
            assert!(is_title(title), "{title}");
        }
        for data in ["4 4 O 0 0", "4 4 two 0 0", "3 3 0 0 0 # the odd one", "..o.", "..oo....", "#.#", "x x - x", "# #"]
        {
            assert!(!is_title(data), "{data}");
        }
    }
}
