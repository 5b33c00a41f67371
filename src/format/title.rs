//! Decides whether a line of input is a title or a comment, and so can be skipped. A line of board data must never be
//! skipped. If such a line contains a typo or stray words, the line must be reported as an error.
//!
//! A *mark* is a character that stands for a square of a grid, such as `.` or `#`.

use std::fmt::Display;

use super::numbers::is_separator;
use crate::text::{Lines, ReadError, UNDECODED};

/// Whether a character is one of a grid's usual marks.
pub fn is_row_character(character: char) -> bool {
    matches!(character, '.' | '#' | 'X' | 'x' | '*' | '+' | '-' | 'S' | 'E')
}

/// Whether a line opens or closes a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']).trim_start();
    (line.starts_with("```") || line.starts_with("~~~")) && language.chars().all(char::is_alphanumeric)
}

/// Whether a line is a comment or a Markdown code fence. A comment begins with `//`, `;`, `%` or `#`. But `#` is also
/// the mark for a blocked square, so `#` begins a comment only if a space and some text follow.
pub fn is_comment(line: &str) -> bool {
    let is_text = |character: char| (is_letter(character) || character.is_numeric()) && !is_row_character(character);
    match line.as_bytes() {
        [b'/', b'/', ..] | [b';' | b'%', ..] => true,
        [b'#', ..] => line.trim_start_matches('#').starts_with([' ', '\t']) && line.contains(is_text),
        [b'`' | b'~', ..] => is_fence(line),
        _ => false,
    }
}

/// Whether a line can be skipped as a title. Comments and horizontal rules such as `====` can always be skipped. Any
/// other line is a title only if it contains a word and does not look like damaged data. Examples of damaged data are
/// the numeric header `4 4 two 0 0` and the grid row `..oo....`.
pub fn is_title(line: &str, is_mark: impl Fn(char) -> bool + Copy) -> bool {
    let is_ruled = line.len() > 2 && line.chars().all(|character| "=-_~".contains(character));
    if is_ruled || is_comment(line) {
        return true;
    }
    let tokens = || line.split(|c| is_separator(c) || c == UNDECODED).filter(|token| !token.is_empty());
    let like_a_header = || tokens().take(5).filter(|token| token.parse::<f64>().is_ok()).count() >= 3;
    let is_size = || tokens().take(3).count() == 2 && tokens().all(|token| token.parse::<u32>().is_ok());
    let is_text = |letter| !is_mark(letter) || is_initial(letter);
    let has_word = words(line).any(|word| word.chars().nth(1).is_some() && word.contains(is_text));
    has_word
        && !like_a_header()
        && !is_size()
        && (tokens().nth(1).is_some() && has_natural_word(line, is_mark) || !is_mostly_squares(line, is_mark))
}

/// Moves to the next line that is neither blank nor a comment, and says whether there is one.
pub fn advance_past_comments(lines: &mut Lines) -> Result<bool, ReadError> {
    while lines.advance_to_text()? {
        if lines.bytes()[0].is_ascii_alphanumeric() || !is_comment(lines.text()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Skips blank lines and comments, and says whether another line follows. That line is not consumed.
pub fn peek_past_comments(lines: &mut Lines) -> Result<bool, ReadError> {
    let has_more = advance_past_comments(lines)?;
    if has_more {
        lines.hold();
    }
    Ok(has_more)
}

/// Moves to the next line that is neither blank nor a comment. If the input ends first, the error says that `wanted` is
/// missing.
pub fn require_past_comments(lines: &mut Lines, wanted: impl Display) -> Result<(), ReadError> {
    if advance_past_comments(lines)? { Ok(()) } else { Err(lines.cut_short(wanted)) }
}

/// Whether a character is *visible*, which here means that it is not a separator between squares. A byte that could not
/// be decoded counts as a separator, since it may be a space in another encoding.
fn is_visible(character: char) -> bool {
    !matches!(character, ' ' | '\t' | ',' | ';' | '"' | UNDECODED)
}

pub fn visible(line: &str) -> impl Iterator<Item = char> + '_ {
    line.chars().filter(|&character| is_visible(character))
}

/// The marks at the start of a line. An `S` or `E` that begins a word, as in `Example`, is not counted.
pub fn leading_marks(line: &str, is_mark: impl Fn(char) -> bool) -> impl Iterator<Item = char> {
    let rest = line.trim_start_matches(|character| is_mark(character) || !is_visible(character));
    let marks = &line[..line.len() - rest.len()];
    let before_word = marks.trim_end_matches(is_letter);
    let is_a_word = rest.starts_with(is_letter) && marks[before_word.len()..].starts_with(is_initial);
    visible(if is_a_word { before_word } else { marks })
}

/// Whether at least half of a line's visible characters are marks. `S` and `E` are not counted as marks, since those
/// letters are rare in grids and common in titles.
pub fn is_mostly_squares(line: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let squares = visible(line).filter(|&character| is_mark(character) && !is_initial(character)).count();
    squares > 0 && 2 * squares >= visible(line).count()
}

/// Whether a line has something like a natural-language word. The word must have at least three different letters that
/// are not marks (`S` and `E` count as ordinary letters here). It must also be capitalised normally: `board`, `Board`
/// and `BOARD` pass, but `bOaRd` does not.
pub fn has_natural_word(line: &str, is_mark: impl Fn(char) -> bool) -> bool {
    words(line).any(|word| {
        let mut distinct = std::collections::BTreeSet::new();
        let mut letters = word.chars().filter(|&letter| !is_mark(letter) || is_initial(letter));
        letters.any(|letter| distinct.insert(letter) && distinct.len() >= 3)
            && (!word.chars().skip(1).any(char::is_uppercase) || !word.chars().any(char::is_lowercase))
    })
}

/// Whether a character is `S` or `E`. These mark the start and the end in a grid, but also often begin a word.
fn is_initial(character: char) -> bool {
    matches!(character, 'S' | 'E')
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == UNDECODED
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character| !is_letter(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_told_from_damaged_data() {
        let titles =
            ["Board 1", "# 4x4", "# 1", "// 1 2", "### Hard board ###", "2003 contest", "Übung", "Boards,,,,", "===="];
        for title in titles.into_iter().chain(["Set", "Ex 1", "TEST", "TEST 1", "```text", "\u{fffd}\u{fffd} 1"]) {
            assert!(is_title(title, is_row_character), "{title}");
        }
        for data in ["4 4 O 0 0", "4 4 two 0 0", "3 3 0 0 0 # the odd one", "..o.", "..oo....", "#.#", "x x - x", "# #"]
        {
            assert!(!is_title(data, is_row_character), "{data}");
        }
    }
}
