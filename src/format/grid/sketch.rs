//! A grid that is being read, row by row.
//!
//! A *mark* is the text for one square, such as `.` or `#`. The *legend* says what each mark means. A *field* is the
//! text between two separators, as in a CSV file.
//!
//! Some grids mark only their blocked squares. In the row `#,,#`, the empty field is an open square. Other grids mark
//! their open squares too. In the row `,#,.,#`, the empty field is only a margin. Spaces are ambiguous in a similar
//! way. So the rows are kept as text until a mark for an open square appears or the grid ends.

use super::Legend;
use super::cells::{self, Cell};
use super::guesses::Guesses;
use crate::board::MAX_SQUARES;
use crate::format::Entry;
use crate::format::rows::{Rows, Symbol};
use crate::text::{Lines, ReadError, Remedy, quoted};

/// At most this many bytes of text are held for one grid, so that endless input cannot fill the memory. The limit is
/// enough for the largest board, even if every mark has quotes and a separator.
pub const MOST_TEXT: usize = 4 * MAX_SQUARES as usize;

pub const BOTH_KINDS: &str = "the grid has both empty fields and a mark for open squares, so an empty field could mean \
                          anything: fill or remove the empty fields, or leave every open square empty";

pub const BARE_SPACES: &str = "the grid has spaces, and no mark for an open square";

/// Rows that are kept as text until their meaning is known. Each row keeps its line number.
#[derive(Clone, Debug, Default)]
pub struct Waiting {
    text: String,
    numbers: Vec<u64>,
}

impl Waiting {
    pub fn push(&mut self, lines: &Lines) -> Result<(), ReadError> {
        if self.text.len() + 8 * self.numbers.len() > MOST_TEXT {
            return Err(lines.error("the grid is too large: no board has this much text"));
        }
        self.text.extend([lines.untrimmed(), "\n"]);
        self.numbers.push(lines.number());
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &str)> {
        self.numbers.iter().copied().zip(self.text.split('\n'))
    }
}

/// A grid that is being read. It consists of the rows that have been parsed, followed by the rows that are still kept
/// as text.
pub struct Sketch<'a> {
    legend: &'a Legend,
    rows: Rows,
    waiting: Waiting,
    /// The grid's field separator, taken from the first row that has a mark. The value is `None` if there is no such
    /// row yet, and `Some(None)` if that row has no separator.
    separator: Option<Option<char>>,
    marks_open: bool,
    /// The numbers of empty columns to the left and to the right of the board. They are recorded only if some square is
    /// marked as open. In any other grid, an empty column consists of open squares.
    margins: Option<[usize; 2]>,
    guesses: Guesses,
}

impl<'a> Sketch<'a> {
    /// Begins a grid. `above` holds any lines that come directly before the first mark and have only empty fields or
    /// spaces. Those lines may turn out to be rows of the grid too.
    pub fn new(legend: &'a Legend, rows: Rows, above: Waiting) -> Self {
        let guesses = Guesses::default();
        Self { legend, rows, waiting: above, separator: None, marks_open: false, margins: None, guesses }
    }

    pub fn height(&self) -> usize {
        self.rows.height() as usize + self.waiting.len()
    }

    pub fn width(&self) -> usize {
        let waiting = || self.waiting.iter().next().map_or(0, |(_, row)| cells::cells(row, self.legend).count());
        self.rows.width().map_or_else(waiting, |width| width as usize)
    }

    pub fn separator(&self) -> Option<char> {
        self.separator.flatten()
    }

    /// Whether some square has been marked as open. If so, empty fields do not count as squares.
    pub fn marks_open(&self) -> bool {
        self.marks_open
    }

    /// Whether the grid's squares may be empty fields or spaces, so that a whole row can look empty.
    pub fn has_unmarked_squares(&self) -> bool {
        !self.marks_open && (self.separator().is_some() || self.legend.space().is_some())
    }

    /// Whether an outermost row or column consists entirely of unmarked squares (empty fields or spaces). The user
    /// might have meant such a row or column as a margin.
    pub fn has_empty_side(&self) -> bool {
        let rows = || self.waiting.iter().map(|(_, row)| row);
        let is_empty = |text: &str| text.is_empty() || cells::is_unmarked_row(text, self.legend) || text == "\"\"";
        let ends_are_empty = |row: &str| match cells::separator(row, self.legend) {
            Some(separator) => [row.split(separator).next(), row.rsplit(separator).next()]
                .map(|end| is_empty(end.unwrap_or_default().trim())),
            None => [row.starts_with(' '), row.ends_with(' ')],
        };
        self.has_unmarked_squares()
            && (rows().take(1).chain(rows().last()).any(is_empty)
                || (0..2).any(|side| rows().all(|row| ends_are_empty(row)[side])))
    }

    /// Whether `row`, which comes after an empty line, could still belong to this grid. That is possible only if the
    /// grid has a field separator, or if the legend says that a space is a square.
    pub fn could_go_on_with(&self, row: &str) -> bool {
        let squares = cells::cells(row, self.legend).filter(|cell| !self.marks_open || *cell != Err(""));
        let fits = squares.count() == self.width();
        match self.separator() {
            Some(separator) => fits && row.contains(separator),
            None => self.legend.space().is_some() && (fits || self.may_be_trimmed()),
        }
    }

    /// Whether a blank line directly above or below row `index` could be a row of the grid. A text editor that trims
    /// trailing spaces turns a row of spaces into a blank line. So the answer is yes if the other rows seem to have
    /// been trimmed. But if row `index` is entirely blocked, it is probably the board's border, and the answer is no.
    pub fn may_lack_row_beside(&self, index: usize) -> bool {
        let is_wall = |(_, row): (u64, &str)| {
            let blocks = cells::packed(row, self.legend).filter(|cell| *cell == Ok(Symbol::Blocked));
            blocks.count() == self.widest()
        };
        self.lost_spaces() && !self.waiting.iter().nth(index).is_some_and(is_wall)
    }

    /// Whether `line` is a row of this grid rather than a gap between grids. `line` must have only empty fields or
    /// spaces.
    pub fn takes_unmarked(&self, line: &str) -> bool {
        !self.marks_open && self.separator.is_none_or(|own| own == cells::separator(line, self.legend))
    }

    /// The fast path. Adds the current line as a row, and returns true, if two conditions hold:
    /// - The line has only single-character marks, with or without spaces between them.
    /// - This line or an earlier row has a mark for an open square.
    #[inline]
    pub fn push_if_plain(&mut self, lines: &Lines) -> Result<bool, ReadError> {
        let (legend, row) = (self.legend, lines.bytes());
        let is_open = |&byte: &u8| legend.of_byte(byte) == Some(Symbol::Open);
        let is_ready = self.marks_open || self.height() == 0 && legend.space().is_none() && row.iter().any(is_open);
        if !is_ready || row.is_empty() || !row.iter().all(|&byte| legend.of_byte(byte).is_some() || byte == b' ') {
            return Ok(false);
        }
        self.marks_open = true;
        self.guesses.note_plain_row();
        self.separator.get_or_insert(None);
        row.iter().filter_map(|&byte| legend.of_byte(byte)).for_each(|symbol| self.rows.add(symbol));
        self.rows.end_row().map(|()| true).map_err(|cause| lines.error(cause))
    }

    /// Adds the current line as a row.
    pub fn push(&mut self, lines: &Lines) -> Result<(), ReadError> {
        let (legend, row) = (self.legend, lines.untrimmed());
        self.guesses.note(row, legend);
        if self.separator.is_none() && !cells::is_unmarked_row(row, legend) {
            self.separator = Some(cells::separator(row, legend));
            if !self.waiting.iter().all(|(_, above)| self.takes_unmarked(above)) {
                self.waiting = Waiting::default();
            }
        }
        if !self.marks_open {
            let unknown = cells::cells(row, legend).any(|cell| cell.is_err_and(|text| !text.is_empty()));
            self.marks_open =
                legend.space().is_none() && cells::cells(row, legend).any(|cell| cell == Ok(Symbol::Open));
            let is_folded = self.height() == 0 && self.rows.is_whole_board(cells::cells(row, legend).count());
            if !self.marks_open && !unknown && !is_folded {
                return self.waiting.push(lines);
            }
            self.add_waiting(lines)?;
        }
        self.add(lines, lines.number(), row, 0)
    }

    /// Whether a text editor seems to have trimmed trailing spaces from the rows. This is assumed if the legend says
    /// that a space is a square, no row ends in a space, and the rows differ in length.
    fn lost_spaces(&self) -> bool {
        self.may_be_trimmed() && {
            let width = self.width();
            self.waiting.iter().any(|(_, row)| cells::packed(row, self.legend).count() != width)
        }
    }

    fn may_be_trimmed(&self) -> bool {
        self.legend.space().is_some()
            && self.separator().is_none()
            && self.waiting.iter().all(|(_, row)| !row.ends_with(' '))
    }

    /// Drops trailing spaces that make a few rows longer than all the other rows. Such spaces are invisible, so the
    /// user probably did not intend them. This method applies only if the legend says that a space is a square.
    pub fn drop_stray_spaces(&mut self) {
        if self.legend.space().is_none() || self.separator().is_some() || self.rows.width().is_some() {
            return;
        }
        let widths = || self.waiting.iter().map(|(_, row)| cells::packed(row, self.legend).count());
        let least = widths().min().unwrap_or(0);
        let usual = widths().filter(|&width| width == least).count();
        let fits = |(_, row): (u64, &str)| cells::packed(row.trim_end_matches(' '), self.legend).count() <= least;
        if usual < self.waiting.len() && 2 * usual > self.waiting.len() && self.waiting.iter().all(fits) {
            let rows = self.waiting.iter().flat_map(|(_, row)| [without_spaces_past(row, least, self.legend), "\n"]);
            self.waiting.text = rows.collect();
        }
    }

    fn widest(&self) -> usize {
        self.waiting.iter().map(|(_, row)| cells::packed(row, self.legend).count()).max().unwrap_or(0)
    }

    /// Fails if the grid seems to use spaces for open squares, although the legend gives a space no meaning. For
    /// example, a grid with the two rows `###` and `# #` is refused. Spaces that merely separate the marks, as in
    /// `# # #`, are accepted.
    pub fn refuse_bare_spaces(&self, lines: &Lines) -> Result<(), ReadError> {
        if self.marks_open || self.legend.space().is_some() {
            return Ok(());
        }
        let is_spaced = |row: &str| {
            let mut words = row.strip_suffix(' ').unwrap_or(row).split(' ');
            words.clone().count() > 1 && words.all(|word| self.legend.symbol(word).is_some())
        };
        let packed = || self.waiting.iter().filter(|(_, row)| cells::separator(row, self.legend).is_none());
        let all_spaced =
            packed().all(|(_, row)| is_spaced(row) && cells::packed(row, self.legend).count() == self.width());
        match packed().find(|(_, row)| !all_spaced && row.contains([' ', '\t'])) {
            Some((line, _)) => Err(bare_spaces(lines, line)),
            None => Ok(()),
        }
    }

    /// Like [`Self::refuse_bare_spaces`], but also checks the current line, which looks blank. If that line has exactly
    /// one space per column of the grid, it could be a row of open squares, so it is refused too.
    pub fn refuse_row_of_spaces(&self, lines: &Lines) -> Result<(), ReadError> {
        self.refuse_bare_spaces(lines)?;
        match !self.marks_open && self.separator().is_none() && lines.untrimmed() == " ".repeat(self.width()) {
            true => Err(bare_spaces(lines, lines.number())),
            false => Ok(()),
        }
    }

    pub fn finish(mut self, lines: &Lines) -> Result<Entry, ReadError> {
        self.refuse_bare_spaces(lines)?;
        self.add_waiting(lines)?;
        self.guesses.confirm(self.rows).map_err(|refusal| lines.refusal(lines.number(), refusal))
    }

    fn add_waiting(&mut self, lines: &Lines) -> Result<(), ReadError> {
        let stated = self.rows.width().map(|width| width as usize);
        let width = stated.or_else(|| self.lost_spaces().then(|| self.widest())).unwrap_or(0);
        let (waiting, legend, marks_open) = (std::mem::take(&mut self.waiting), self.legend, self.marks_open);
        let mut rows = waiting.iter().skip_while(|(_, row)| marks_open && cells::is_unmarked_row(row, legend));
        rows.try_for_each(|(line, row)| self.add(lines, line, row, width))
    }

    /// Adds `row`, which came from line number `line`. If a space is a square, a short row is padded with spaces up to
    /// `width`.
    fn add(&mut self, lines: &Lines, line: u64, row: &str, width: usize) -> Result<(), ReadError> {
        let (legend, separator) = (self.legend, cells::separator(row, self.legend));
        let empty = (!self.marks_open).then_some(Symbol::Open);
        let mut put =
            |cells: &mut dyn Iterator<Item = Cell>| add_row(&mut self.rows, cells, empty, legend, lines, line);
        match (separator, legend.space()) {
            // If the grid marks its open squares, tabs at the ends of a line are only margins.
            (Some('\t'), _) if empty.is_none() => put(&mut cells::fields(row.trim_ascii(), '\t', legend)),
            (Some(separator), _) if empty.is_none() => {
                let fields = || cells::fields(row, separator, legend);
                let is_empty = |cell: &Cell| *cell == Err("");
                let [left, right] =
                    [fields().take_while(is_empty).count(), fields().rev().take_while(is_empty).count()];
                let is_unknown = |cell: Cell| cell.is_err_and(|text| !text.is_empty());
                if *self.margins.get_or_insert([left, right]) != [left, right] && !fields().any(is_unknown) {
                    return Err(lines.error_at(line, BOTH_KINDS));
                }
                put(&mut fields().take(fields().count() - right).skip(left))
            }
            (Some(separator), _) => put(&mut cells::fields(row, separator, legend)),
            (None, _) if row.split_whitespace().any(|word| legend.has_stray_dash(word)) => {
                let cause = "unknown character '-': to use '-' for an open square, put it between spaces";
                Err(lines.error_at(line, cause).with_remedy(Remedy::NameMarks))
            }
            (None, Some(space)) => {
                let row = if width > 0 { without_spaces_past(row, width, legend) } else { row };
                let missing = width.saturating_sub(cells::packed(row, legend).count());
                put(&mut cells::packed(row, legend).chain(std::iter::repeat_n(Ok(space), missing)))
            }
            (None, None) => put(&mut cells::packed(row, legend)),
        }
    }
}

/// Removes the trailing spaces that make `row` longer than `width` squares. The row must have no field separator.
fn without_spaces_past<'a>(row: &'a str, width: usize, legend: &Legend) -> &'a str {
    let excess = cells::packed(row, legend).count().saturating_sub(width);
    &row[..row.trim_end_matches(' ').len().max(row.len().saturating_sub(excess))]
}

fn bare_spaces(lines: &Lines, line: u64) -> ReadError {
    lines.error_at(line, BARE_SPACES).with_remedy(Remedy::NameSpace)
}

/// The error message for the unknown mark `text`. The position in the message is the square that `rows` would add
/// next.
pub fn unknown(rows: &Rows, text: &str, legend: &Legend) -> String {
    match text.chars().take(2).collect::<Vec<_>>()[..] {
        [character] => rows.unknown(format_args!("character {character:?}"), legend),
        _ => rows.unknown(format_args!("mark {}", quoted(text)), legend),
    }
}

/// Adds the row of `cells`, which came from line number `line`. `empty` is the meaning of an empty field. If `empty` is
/// `None`, an empty field is an error.
fn add_row(
    rows: &mut Rows,
    cells: &mut dyn Iterator<Item = Cell>,
    empty: Option<Symbol>,
    legend: &Legend,
    lines: &Lines,
    line: u64,
) -> Result<(), ReadError> {
    for cell in cells {
        let symbol = cell.or_else(|text| match text {
            "" => empty.ok_or_else(|| lines.error_at(line, BOTH_KINDS)),
            _ => Err(lines.error_at(line, unknown(rows, text, legend)).with_remedy(Remedy::NameMarks)),
        })?;
        rows.add(symbol);
    }
    rows.end_row().map_err(|cause| lines.error_at(line, cause))
}
