//! Parses lines of whole numbers. The numbers are separated by spaces, commas or semicolons, and may be enclosed in
//! brackets or quotes.

use crate::text::{Lines, ReadError, quoted};

/// The numbers on one line. Only the first five are stored, since no format needs more. `count` says how many numbers
/// the line has in total.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    values: [u32; 5],
    pub count: usize,
}

impl Numbers {
    /// The numbers on `line`, or `None` if it holds anything else. A line that starts with a semicolon is a comment,
    /// and so gives `None` too.
    #[inline]
    pub fn parse(line: &[u8]) -> Option<Self> {
        let (mut numbers, mut value) = (Self::default(), None::<u32>);
        for &byte in line {
            if byte.is_ascii_digit() {
                value = Some(value.unwrap_or(0).checked_mul(10)?.checked_add(u32::from(byte - b'0'))?);
            } else if byte == b' ' || is_separator(byte.into()) && line[0] != b';' {
                numbers.push(value.take());
            } else {
                return None;
            }
        }
        numbers.push(value);
        Some(numbers)
    }

    #[inline]
    fn push(&mut self, value: Option<u32>) {
        if let Some((value, slot)) = value.zip(self.values.get_mut(self.count)) {
            *slot = value;
        }
        self.count += usize::from(value.is_some());
    }

    /// The numbers, if there are exactly `N`.
    pub fn exactly<const N: usize>(self) -> Option<[u32; N]> {
        self.values.first_chunk().copied().filter(|_| self.count == N)
    }

    /// Reads the current line as exactly `N` numbers. `what` describes the expected numbers, for the error message.
    pub fn expect<const N: usize>(lines: &Lines, what: &str) -> Result<[u32; N], ReadError> {
        let expected = |found: String| lines.error(format!("expected {what}, but {found}"));
        let numbers = Self::parse(lines.bytes()).ok_or_else(|| expected(why_not_numbers(lines.text())))?;
        numbers.exactly().ok_or_else(|| expected(format!("found {}", crate::text::counted(numbers.count, "number"))))
    }
}

/// Reads a line that is exactly two numbers with one space between them. This is a fast path, several times faster than
/// [`Numbers::parse`]. In the `contest` file format, nearly every line of a large input has this form.
#[inline]
pub fn plain_pair(line: &[u8]) -> Option<[u32; 2]> {
    let (mut first, mut value, mut digits) = (None, 0, 0);
    for &byte in line {
        match byte {
            // Nine digits cannot overflow.
            b'0'..=b'9' if digits < 9 => (value, digits) = (10 * value + u32::from(byte - b'0'), digits + 1),
            b' ' if first.is_none() && digits > 0 => (first, value, digits) = (Some(value), 0, 0),
            _ => return None,
        }
    }
    first.filter(|_| digits > 0).map(|first| [first, value])
}

pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\t' | ',' | ';' | '"' | '(' | ')' | '[' | ']')
}

/// Whether a line could be a row of a grid that is written in digits. The line must hold only numbers, in one of these
/// forms:
///
/// - two to five single digits, such as `0 1 0`;
/// - one word of three or more digits from 0 to 3, such as `00120`;
/// - more than five numbers. Such a line cannot be a header, since no format has so many numbers in its header.
pub fn is_like_a_matrix(line: &str) -> bool {
    let words = || line.split(is_separator).filter(|word| !word.is_empty()).map(whole_part);
    let is_packed = |word: &str| word.len() > 2 && word.bytes().all(|digit| digit <= b'3');
    words().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        && match words().count() {
            0 => false,
            1 => words().all(is_packed),
            2..=5 => words().all(|word| word.len() == 1),
            _ => true,
        }
}

/// Parses a whole number, which a program may have printed as `3.0` or `3e+00`.
pub fn whole(word: &str) -> Option<u32> {
    word.parse().ok().or_else(|| word.parse::<f64>().ok().filter(|&n| f64::from(n as u32) == n).map(|n| n as u32))
}

/// Strips a minus sign, and strips the fractional part if it is zero. For example, both `-1` and `1.00e+00` become `1`.
fn whole_part(word: &str) -> &str {
    let is_zero = |fraction: &str| fraction.chars().all(|character| "0e+".contains(character));
    let decimal = word.split_once('.').filter(|(whole, fraction)| !whole.is_empty() && is_zero(fraction));
    decimal.map_or(word, |(whole, _)| whole).trim_start_matches('-')
}

/// Says what is wrong with a line that [`Numbers::parse`] refuses.
pub fn why_not_numbers(line: &str) -> String {
    let all_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = line.split(is_separator).filter(|word| !word.is_empty());
    let word = words.find(|word| !all_digits(word) || word.parse::<u32>().is_err()).unwrap_or(line);
    if word.strip_prefix(['-', '\u{2212}']).is_some_and(all_digits) {
        return format!("the number {} is negative", quoted(word));
    }
    match word.chars().find(|character| !character.is_ascii_digit()) {
        Some(character) => format!("{} has the unknown character {character:?} where a number belongs", quoted(word)),
        None => format!("the number {} is too large", quoted(word)),
    }
}
