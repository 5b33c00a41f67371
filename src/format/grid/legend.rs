//! The legend of a text grid. A *mark* is a string that stands for one square. The legend gives each mark a *role*:
//! open, blocked, start or end.

use std::fmt;
use std::str::FromStr;

use crate::format::rows::Symbol;
use crate::text::{ReadError, quoted};

/// The default marks, each with its role. If the user gives any mark for a role, that role loses its default marks.
const USUAL: [(&str, Symbol); 9] = [
    (".", Symbol::Open),
    ("-", Symbol::Open),
    ("#", Symbol::Blocked),
    ("X", Symbol::Blocked),
    ("x", Symbol::Blocked),
    ("*", Symbol::Blocked),
    ("+", Symbol::Start),
    ("S", Symbol::Start),
    ("E", Symbol::End),
];

const ROLES: [(&str, Symbol); 4] =
    [("open", Symbol::Open), ("blocked", Symbol::Blocked), ("start", Symbol::Start), ("end", Symbol::End)];

#[derive(Clone, Debug)]
pub struct Legend {
    /// Every mark with its role. Longer marks come first, so that `-1` is matched before `-`.
    marks: Vec<(String, Symbol)>,
    /// A fast look-up table for marks of one ASCII character. It omits any character that begins a longer mark.
    by_byte: [Option<Symbol>; 256],
    /// The marks that are numbers, with their values. A grid may write such a mark with a decimal point: `1.0` for `1`.
    numbers: Vec<(f64, Symbol)>,
    /// Bit i is 1 if the character with ASCII code i is a mark.
    ascii_marks: u128,
    /// The default marks that remain in force, as a string with one character per mark. The user did not
    /// choose these marks, so the role of each is called a *guess*.
    guessed: String,
}

impl Default for Legend {
    fn default() -> Self {
        Self::with_usual(Vec::new())
    }
}

/// Parses a list `ROLE=MARK,...`.
impl FromStr for Legend {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut marks: Vec<(String, Symbol)> = Vec::new();
        for part in text.split(',') {
            let refused = |why: &str| Err(ReadError::setting(format!("{}: {why}", quoted(part))));
            let Some((role, mark)) = part.split_once('=').map(|(role, mark)| (role.trim(), mark.trim())) else {
                return refused("expected ROLE=MARK, as in open=0,blocked=1,start=2");
            };
            let Some(&(_, symbol)) = ROLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(role)) else {
                return refused("the roles are open, blocked, start and end");
            };
            if mark.is_empty() || mark.contains(char::is_whitespace) {
                return refused("a mark cannot be empty or contain spaces; to use a space as a mark, write `space`");
            }
            let mark = if mark.eq_ignore_ascii_case("space") { " " } else { mark };
            if marks.iter().any(|(earlier, other)| earlier == mark && *other != symbol) {
                return refused("this mark already has another role");
            }
            marks.push((mark.into(), symbol));
        }
        Ok(Self::with_usual(marks))
    }
}

impl Legend {
    /// Builds the legend from the marks that the user has `given`. A role with no given mark keeps its default marks.
    /// However, if the user gave one of those marks to another role, the user's choice wins.
    fn with_usual(given: Vec<(String, Symbol)>) -> Self {
        let is_free = |mark: &str, symbol| given.iter().all(|(taken, role)| taken != mark && *role != symbol);
        let usual = USUAL.iter().filter(|&&(mark, symbol)| is_free(mark, symbol));
        let marks = given.iter().cloned().chain(usual.clone().map(|&(mark, symbol)| (mark.into(), symbol))).collect();
        Self::of(marks, usual.map(|&(mark, _)| mark).collect())
    }

    fn of(mut marks: Vec<(String, Symbol)>, guessed: String) -> Self {
        marks.sort_by_key(|(mark, _)| std::cmp::Reverse(mark.len()));
        let mut by_byte = [None; 256];
        for (mark, symbol) in marks.iter().rev() {
            by_byte[usize::from(mark.as_bytes()[0])] = (mark.len() == 1).then_some(*symbol);
        }
        // If the role of `-` or `+` is a guess, remove that mark from the fast table. The grid reader then takes its
        // slow path, which records that the grid relies on a guess.
        guessed.bytes().filter(|byte| b"-+".contains(byte)).for_each(|byte| by_byte[usize::from(byte)] = None);
        let numbers = marks.iter().filter_map(|(mark, symbol)| Some((mark.parse().ok()?, *symbol))).collect();
        let single = marks.iter().filter(|(mark, _)| mark.len() == 1);
        let ascii_marks = single.fold(0, |bits, (mark, _)| bits | 1 << mark.as_bytes()[0]);
        Self { marks, by_byte, numbers, ascii_marks, guessed }
    }

    /// The legend without its start and end marks. This is for maze files, which give the start and the exit as
    /// coordinates instead.
    pub fn without_ends(mut self) -> Self {
        self.marks.retain(|(_, symbol)| matches!(symbol, Symbol::Open | Symbol::Blocked));
        Self::of(self.marks, self.guessed)
    }

    /// Looks up a mark of one byte in the fast table. The table omits some marks, so the byte may be a mark even if the
    /// result is `None`.
    #[inline]
    pub fn of_byte(&self, byte: u8) -> Option<Symbol> {
        self.by_byte[usize::from(byte)]
    }

    pub fn symbol(&self, mark: &str) -> Option<Symbol> {
        let quick = if let &[byte] = mark.as_bytes() { self.of_byte(byte) } else { None };
        quick
            .or_else(|| self.marks.iter().find(|(known, _)| known == mark).map(|&(_, symbol)| symbol))
            .or_else(|| self.has_decimals(mark).then(|| self.of_number(mark.parse().ok()?))?)
    }

    pub fn of_number(&self, number: f64) -> Option<Symbol> {
        self.numbers.iter().find(|(known, _)| *known == number).map(|&(_, symbol)| symbol)
    }

    /// Whether `text` has a dot that can only be a decimal point, as in `1.0`. That is the case if some marks are
    /// numbers and `.` is not a mark.
    pub fn has_decimals(&self, text: &str) -> bool {
        !self.numbers.is_empty() && !self.has_character('.') && text.contains('.')
    }

    /// The role of a space, or `None` if a space is not a mark.
    pub fn space(&self) -> Option<Symbol> {
        self.of_byte(b' ')
    }

    /// Finds the longest mark at the start of `text`, and returns its role and its length.
    pub fn prefix(&self, text: &str) -> Option<(Symbol, usize)> {
        self.marks.iter().find(|(mark, _)| text.starts_with(mark)).map(|(mark, symbol)| (*symbol, mark.len()))
    }

    pub fn has_character(&self, character: char) -> bool {
        match character.is_ascii() {
            true => self.ascii_marks >> u32::from(character) & 1 == 1,
            false => self.symbol(character.encode_utf8(&mut [0; 4])).is_some(),
        }
    }

    /// Whether `mark` has its default meaning, rather than a meaning that the user gave.
    pub fn is_guess(&self, mark: char) -> bool {
        self.guessed.contains(mark)
    }

    /// Whether `word` has a dash that probably does not stand for a square. For example, `-----` is more likely a
    /// separator line than five open squares. Always returns false if the user chose the role of `-`.
    pub fn has_stray_dash(&self, word: &str) -> bool {
        word.len() > 1 && word.contains('-') && self.is_guess('-') && self.symbol(word).is_none()
    }
}

/// Lists the marks of each role, for error messages.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roles = ROLES.iter().filter_map(|&(role, symbol)| {
            let marks = self.marks.iter().filter(|(_, own)| *own == symbol);
            let marks: Vec<String> = marks.map(|(mark, _)| quoted(mark)).collect();
            (!marks.is_empty()).then(|| format!("{role} is {}", marks.join(" ")))
        });
        f.write_str(&roles.collect::<Vec<_>>().join(", "))
    }
}
