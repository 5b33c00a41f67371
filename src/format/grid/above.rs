//! The lines above a text grid: titles, comments and empty lines. These lines are skipped at first. But a damaged row
//! can look like a title, and must not be dropped silently. So once the grid has been read, the skipped lines are
//! compared with its rows, and any line that could be a row is reported.
//!
//! A *mark* is the text for one square, such as `.` or `#`. A *field* is the text between two separators, as in a CSV
//! file. An *unmarked* line has only empty fields or spaces, such as `,,,`. Such a line can still be a row, because in
//! some grids an empty field or a space stands for an open square.

use std::collections::VecDeque;

use super::sketch::{Sketch, Waiting};
use super::{ADD_A_SIZE, Legend, array, cells};
use crate::format::title::{self, is_comment, is_fence};
use crate::text::{Lines, ReadError, Remedy, quoted};

/// Only the last `TITLES_KEPT` titles and comments are remembered. A larger value would catch a damaged row further
/// above the grid, at the cost of memory.
const TITLES_KEPT: usize = 16;
/// A line may be a row if most of its words are marks. Only this many words are examined for that test. A larger value
/// would be slower on very long lines.
const WORDS_SAMPLED: usize = 1000;

const REMOVE_REMARKS: &str = "remove any column of remarks or labels, or move each one to its own `//` line";

/// Whether a line is a title or a comment, and not part of a grid.
pub fn is_preamble(line: &str, legend: &Legend) -> bool {
    let is_plain_row = line.bytes().all(|byte| legend.of_byte(byte).is_some());
    !is_plain_row
        && title::is_title(line, |character| legend.has_character(character))
        && !cells::is_row(line, legend)
        && !array::looks_like(line)
}

/// A summary of a skipped title or comment. The summary is enough to judge later whether the line was really a row. It
/// takes bounded memory, however long the line is.
#[derive(Clone, Debug)]
pub struct Title {
    line: u64,
    shown: String,
    is_comment: bool,
    is_fence: bool,
    has_words: bool,
    /// Whether the line is a comment whose first character is not a mark. For example, this is true for `// note`. It
    /// is false for `# note` if `#` is a mark.
    is_clear_comment: bool,
    /// Whether the line has no natural-language words and consists mostly of marks.
    mostly_squares: bool,
    /// The number of characters other than spaces and separators, or `None` if the line has natural-language words.
    visible: Option<usize>,
    /// The number of marks at the start of the line, and whether those marks include dots. Dots suggest a row, since a
    /// title seldom begins with them.
    leading: (usize, bool),
    separator: Option<char>,
    /// Whether the line ends in empty fields. A spreadsheet saves a title in that form, as in `Title,,,`.
    is_padded: bool,
    /// The number of fields in the line, or of words if the line has no separator. `None` if those fields or words do
    /// not look like squares.
    cells: Option<usize>,
}

impl Title {
    pub fn new(lines: &Lines, legend: &Legend) -> Self {
        let (text, is_mark) = (lines.text(), |character| legend.has_character(character));
        let leading = || title::leading_marks(text, is_mark);
        // A title may begin like `S. Smith` or `E.g.`, so one dot after `S` or `E` is not counted.
        let has_dots = leading().filter(|&mark| mark == '.').count() > usize::from(text.starts_with(['S', 'E']));
        let separator = [',', ';', '\t'].into_iter().find(|&separator| lines.untrimmed().contains(separator));
        let cells = match separator {
            Some(separator) => {
                let fields = || cells::fields(lines.untrimmed(), separator, legend);
                (fields().next() == Some(Err("")) || fields().any(|cell| cell.is_ok())).then(|| fields().count())
            }
            None => {
                let sample = || text.split_ascii_whitespace().take(WORDS_SAMPLED);
                let marks = sample().filter(|word| legend.symbol(word).is_some()).count();
                (2 * marks > sample().count()).then(|| text.split_ascii_whitespace().count())
            }
        };
        let has_words = title::has_natural_word(text, is_mark);
        Self {
            line: lines.number(),
            shown: quoted(text),
            is_comment: is_comment(text),
            is_fence: is_fence(text),
            has_words,
            is_clear_comment: is_comment(text) && !text.starts_with(is_mark),
            mostly_squares: !has_words && title::is_mostly_squares(text, is_mark),
            visible: (!has_words).then(|| title::visible(text).count()),
            leading: (leading().count(), has_dots),
            separator,
            is_padded: lines.untrimmed().trim_end_matches('"').ends_with([',', ';', '\t']) && !text.starts_with("sep="),
            cells,
        }
    }

    /// Whether the line could be a row with a typo, or a row followed by a remark. `sketch` describes the grid that has
    /// been read.
    fn could_be_row(&self, sketch: &Sketch) -> bool {
        let (width, (leading, has_dots)) = (sketch.width(), self.leading);
        let fills_the_cells = self.separator == sketch.separator()
            && self.cells.is_some_and(|cells| cells == width || cells > width && self.separator.is_some());
        let starts_as_row = leading > 1 && (leading == width || has_dots);
        if self.is_clear_comment {
            return fills_the_cells && self.separator == Some(';');
        }
        fills_the_cells || starts_as_row || self.visible == Some(width)
    }

    /// Like [`Self::could_be_row`], but for a comment between two rows. In that position, a line that consists mostly
    /// of marks could be a row too.
    pub fn could_be_row_among(&self, sketch: &Sketch) -> bool {
        self.could_be_row(sketch) || !self.is_clear_comment && self.mostly_squares
    }
}

/// The lines that were skipped before the first row of a grid.
#[derive(Clone, Debug, Default)]
pub struct Above {
    /// The latest titles and comments.
    titles: VecDeque<Title>,
    follows_a_fence: bool,
    /// The unmarked lines directly above the first row that has a mark. They might be rows of the grid.
    unmarked: Waiting,
    /// The line number of the first unmarked line that could be either a row or mere spacing. There are two cases:
    /// - A blank line or a title separates the unmarked line from the grid.
    /// - The unmarked line comes directly under a title that ends in empty fields, such as `Title,,,`.
    doubtful: Option<u64>,
    /// The line number of the blank line directly above the grid, if there is such a line.
    blank_line: Option<u64>,
    /// The line number and the text of the first *remark* in the skipped lines. A remark is stray text in a row of
    /// marks, such as `Notes` in `.,.,.,Notes`.
    remark: Option<(u64, String)>,
}

impl Above {
    /// Skips empty lines, unmarked lines and the lines for which `skip` is true, and remembers them. Returns true on
    /// reaching a line that is not skipped, and false at the end of the input.
    pub fn advance_to_data(
        &mut self,
        lines: &mut Lines,
        legend: &Legend,
        mut skip: impl FnMut(&str) -> bool,
    ) -> Result<bool, ReadError> {
        let mut is_parted = false;
        while lines.advance()? {
            let (text, is_unmarked) = (lines.text(), cells::is_unmarked_row(lines.untrimmed(), legend));
            if text.is_empty() && !is_unmarked {
                (is_parted, self.blank_line) = (true, Some(lines.number()));
                continue;
            }
            let is_title = !is_unmarked && skip(text);
            if !is_title && is_parted {
                let parted = self.take_unmarked();
                self.doubtful = self.doubtful.or(parted.iter().next().map(|(line, _)| line));
            }
            is_parted = is_title;
            if is_unmarked {
                let is_above = |title: &&Title| title.line + 1 == lines.number() && title.is_padded;
                self.doubtful = self.doubtful.or(self.titles.back().filter(is_above).map(|_| lines.number()));
                self.unmarked.push(lines)?;
            } else if is_title {
                let title = Title::new(lines, legend);
                self.blank_line = None;
                self.follows_a_fence |= title.is_fence;
                if let (None, Some(separator), false) = (&self.remark, title.separator, title.is_comment) {
                    let remark = cells::remark(lines.untrimmed(), separator, legend);
                    self.remark = remark.map(|text| (title.line, quoted(text)));
                }
                self.titles.drain(..self.titles.len().saturating_sub(TITLES_KEPT - 1));
                self.titles.push_back(title);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the skipped text ends with two or more unmarked lines. If the input ends there, those lines are a board.
    /// For example, a spreadsheet saves an entirely open board as several lines like `,,,`.
    pub fn is_a_board(&self) -> bool {
        self.unmarked.len() > 1
    }

    pub fn has_titles(&self) -> bool {
        !self.titles.is_empty()
    }

    /// The line number and the text of the oldest title or comment that is still remembered. The text is quoted for use
    /// in a message.
    pub fn first_title(&self) -> Option<(u64, &str)> {
        self.titles.front().map(|title| (title.line, &*title.shown))
    }

    pub fn blank_line(&self) -> Option<u64> {
        self.blank_line
    }

    pub fn first_unmarked(&self) -> Option<&str> {
        self.unmarked.iter().next().map(|(_, row)| row)
    }

    pub fn take_unmarked(&mut self) -> Waiting {
        std::mem::take(&mut self.unmarked)
    }

    /// Fails if one of the skipped lines could be a row of the grid in `sketch`.
    pub fn require_no_row(&self, lines: &Lines, sketch: &Sketch) -> Result<(), ReadError> {
        if sketch.has_unmarked_squares() {
            self.require_no_doubt(lines)?;
        }
        let cause = "could be a title or a row with unknown characters: mend the row, or start the title with `//`";
        self.refuse(lines, |title| title.could_be_row(sketch), cause)
    }

    /// Fails if an unmarked line could be either a row or mere spacing. The check is needed only for a grid in which
    /// empty fields or spaces stand for squares.
    pub fn require_no_doubt(&self, lines: &Lines) -> Result<(), ReadError> {
        let cause = || format!("this empty row could be a gap or a row of open squares: remove it, or {ADD_A_SIZE}");
        self.doubtful.map_or(Ok(()), |line| Err(lines.error_at(line, cause())))
    }

    /// Checks the skipped lines when the input ends and no board has followed them. One of them might be a board that
    /// was not understood, so only two kinds of line are accepted:
    /// - comments;
    /// - lines of prose, if a code fence has been seen, since the input is then probably a Markdown document.
    pub fn require_only_comments(&self, lines: &Lines) -> Result<(), ReadError> {
        if let Some((line, text)) = &self.remark {
            let cause = format!("this row has {text} among its squares, but that is not a mark: {REMOVE_REMARKS}");
            return Err(lines.error_at(*line, cause).with_remedy(Remedy::NameMarks));
        }
        let is_wrong = |title: &Title| !(title.is_comment || self.follows_a_fence && title.has_words);
        let cause = format!("starts like a row of squares, but also contains other text: {REMOVE_REMARKS}");
        self.refuse(lines, |title| is_wrong(title) && title.leading.0 > 1 && title.leading.1, &cause)?;
        self.refuse(lines, is_wrong, "is not in any known format, and no board follows it")
    }

    fn refuse(&self, lines: &Lines, is_wrong: impl Fn(&Title) -> bool, cause: &str) -> Result<(), ReadError> {
        let wrong = self.titles.iter().find(|title| is_wrong(title));
        wrong.map_or(Ok(()), |Title { line, shown, .. }| {
            Err(lines.error_at(*line, format!("{shown} {cause}")).with_remedy(Remedy::NameMarks))
        })
    }
}
