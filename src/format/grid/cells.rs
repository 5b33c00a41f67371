//! Splits one line of a text grid into squares. A *mark* is the text for one square, and the *legend* says what each
//! mark means. Marks may be packed (`..#`) or spaced (`. . #`). They may also be separated by commas, semicolons or
//! tabs, as in a CSV file. The pieces of text between such separators are called *fields*.

use super::Legend;
use crate::format::rows::Symbol;

/// A parsed square. `Err` holds text that is not a known mark, and an empty field is `Err("")`.
pub type Cell<'a> = Result<Symbol, &'a str>;

/// The character that separates the fields of a line, if any. Tabs are separators only if every tab-separated field is
/// empty or holds a single mark. Otherwise tabs are treated as spaces.
pub fn separator(line: &str, legend: &Legend) -> Option<char> {
    let is_used = |&separator: &char| line.contains(separator) && !legend.has_character(separator);
    let is_one_square = |cell: Cell| matches!(cell, Ok(_) | Err(""));
    [',', ';', '\t']
        .into_iter()
        .find(is_used)
        .filter(|&found| found != '\t' || fields(line, found, legend).all(is_one_square))
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

pub fn fields<'a>(line: &'a str, separator: char, legend: &'a Legend) -> impl DoubleEndedIterator<Item = Cell<'a>> {
    line.split(separator).map(str::trim_ascii).map(|text| field(unquoted(text).unwrap_or(text), legend))
}

pub fn field<'a>(text: &'a str, legend: &Legend) -> Cell<'a> {
    match text.trim_ascii() {
        "" => legend.space().ok_or(""),
        mark => legend.symbol(mark).ok_or(mark),
    }
}

/// The squares of a line that has no separator. Spaces are skipped, unless the legend says that a space is a square.
pub fn packed<'a>(line: &'a str, legend: &'a Legend) -> impl Iterator<Item = Cell<'a>> {
    let mut rest = unquoted(line.trim_ascii()).filter(|_| !legend.has_character('"')).unwrap_or(line);
    let has_decimals = legend.space().is_none() && legend.has_decimals(rest) && rest.contains([' ', '\t']);
    std::iter::from_fn(move || {
        if legend.space().is_none() {
            rest = rest.trim_ascii_start();
        }
        let first = rest.chars().next()?.len_utf8();
        let (cell, length) = match has_decimals.then(|| rest.split_ascii_whitespace().next()).flatten() {
            Some(word) => (legend.symbol(word).ok_or(word), word.len()),
            None => legend.prefix(rest).map_or((Err(&rest[..first]), first), |(symbol, length)| (Ok(symbol), length)),
        };
        rest = &rest[length..];
        Some(cell)
    })
}

pub fn cells<'a>(line: &'a str, legend: &'a Legend) -> Box<dyn Iterator<Item = Cell<'a>> + 'a> {
    match separator(line, legend) {
        Some(separator) => Box::new(fields(line, separator, legend)),
        None => Box::new(packed(line, legend)),
    }
}

/// Whether a line has at least one mark, and nothing but marks and separators.
pub fn is_row(line: &str, legend: &Legend) -> bool {
    let mut marked = cells(line, legend).filter(|cell| *cell != Err("")).peekable();
    marked.peek().is_some()
        && marked.all(|cell| cell.is_ok())
        && !line.split([' ', '\t', ',', ';', '"']).any(|word| legend.has_stray_dash(word))
}

/// Finds text that is probably a comment beside a row of squares. Returns the first field that is neither a mark nor
/// empty. Returns `None` if the line has no mark, or if at least half of its fields are neither marks nor empty.
pub fn remark<'a>(line: &'a str, separator: char, legend: &'a Legend) -> Option<&'a str> {
    let all = || fields(line, separator, legend);
    let texts = || all().filter_map(Result::err).filter(|text| !text.is_empty());
    texts().next().filter(|_| all().any(|cell| cell.is_ok()) && 2 * texts().count() < all().count())
}

/// Whether a line has no visible mark but may still be a row. One example is `,,,`, whose fields are all empty. Another
/// example is a line of spaces, if the legend says that a space is a square.
pub fn is_unmarked_row(line: &str, legend: &Legend) -> bool {
    let is_filler = |character| matches!(character, ' ' | '\t' | ',' | ';' | '"');
    line.chars().all(|character| is_filler(character) && (character == ' ' || !legend.has_character(character)))
        && (line.contains(['\t', ',', ';']) || legend.space().is_some() && !line.is_empty())
}
