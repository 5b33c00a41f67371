//! Explanations and hints. [`explain`] gives the simplest reason why a board has no route, in words and pictures.
//! [`hint()`] gives the next deduction on a board that has a route.

mod account;
mod blame;
mod counts;
mod deduce;
mod hint;
mod json;
mod panels;
#[cfg(feature = "serve")]
mod parts;
mod question;
mod reasons;
pub mod simplest;
mod steps;
#[cfg(test)]
mod tests;
mod tidy;

use std::fmt;
use std::io::{self, Write};

pub use hint::{EasyProgress, Grade, Hint, HintStatus, hint, worked_solution};
pub(crate) use simplest::diagnose;
pub use steps::Step;
#[cfg(feature = "serve")]
pub(crate) use {panels::rules, parts::Sections, reasons::Statement};

use self::account::Account;
use self::blame::{Blame, blame};
use crate::board::{Board, Rectangle, Region, Square};
use crate::draw::{LONGEST_TALLIED, Picture, Sheet};
use crate::format::write_answer;
use crate::run::{Config, Engine, Meter, Options, Outcome, Verdict};

/// A route is drawn as text only if the board is at most this many squares on a side. A larger drawing would not fit a
/// terminal, so the route is printed as a list of moves instead.
const LARGEST_DRAWN: u32 = 60;
/// A board is always shown whole if it is at most this many squares on a side. A larger value shows more context, but
/// makes it harder to find the squares that an argument is about.
const SMALL_SIDE: u32 = 32;
/// If only part of a board is shown, this many squares are added around that part. A wider margin helps the reader to
/// find the place, but makes the picture larger.
const MARGIN: u32 = 3;
/// If a region (a set of open squares) is at most this many squares on a side, a picture shows all of it. For a larger
/// region, the picture might show only the places where a route could enter or leave the region.
///
/// A picture of a whole region should also show how many of the region's squares are white and how many are black.
/// These counts are drawn only in pictures of at most [`LONGEST_TALLIED`] squares on a side. Subtracting 20 leaves room
/// for the margins around the region.
const LARGEST_WHOLE: u32 = LONGEST_TALLIED - 20;
/// Only this many steps of an argument get pictures. Few people would read further, and more pictures would make the
/// output huge.
const MOST_PANELS: usize = 100;

/// The rectangle to show for an argument that lies within `focus`.
fn frame_around(focus: Rectangle, board: &Board) -> Rectangle {
    if board.rows().max(board.cols()) > SMALL_SIDE { focus.grown(MARGIN, board) } else { board.frame() }
}

/// A phrase that names `region`. If the region is small enough to be shown whole, the phrase comes from
/// [`name_in_picture`]. For a larger region, the phrase gives coordinates.
fn name_of(region: &Region, board: &Board, mark: impl fmt::Display) -> String {
    let is_shown = region.bounds().is_some_and(|all| all.width.max(all.height) <= LARGEST_WHOLE);
    if is_shown { name_in_picture(region, board, mark) } else { region.outline(board) }
}

/// A phrase that names a region which is wholly in the picture. If the region consists of one or two rectangles, the
/// phrase gives their coordinates. Otherwise the phrase refers to the picture. For example, if `mark` is "A", the
/// phrase may be "the 12 squares marked A in the picture". `mark` is empty if the picture has only one region.
fn name_in_picture(region: &Region, board: &Board, mark: impl fmt::Display) -> String {
    let outline = region.outline(board);
    let is_short = outline.starts_with("the ") && outline.matches('(').count() <= 4;
    let marked = format!("marked {mark}");
    if is_short { outline } else { format!("the {} squares {} in the picture", region.len(), marked.trim_end()) }
}

/// A route of a board, or the reason why it has none. `Display` writes it as sentences and a picture in plain text.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    board: &'a Board,
    verdict: Verdict,
    /// The given lines and crosses that the reason in `verdict` relies on. `None` if the board has no given lines or
    /// crosses, or was not refuted.
    blame: Option<Blame>,
    /// The text and pictures that explain why there is no route. `None` if the board was not refuted.
    account: Option<Account>,
}

/// Finds a route, or the simplest reason why there is none. Always uses the default engine, even if `options` selects
/// another.
///
/// The board may have given lines (edges that must be used) and crosses (edges that must not be used). The reason
/// relies only on the lines and crosses that [`Explanation::to_blame`] lists.
///
/// ```
/// use rooktour::{Board, Options, ReasonKind, Verdict, explain};
///
/// let board: Board = "..##..\n......\n..##..".parse()?;
/// let explanation = explain(&board, &Options::default());
/// assert!(matches!(explanation.verdict(), Verdict::Unsolvable(why) if why.kind() == ReasonKind::CutEdge));
/// assert!(explanation.to_string().contains("is the only way to"));
/// assert!(explanation.to_svg().starts_with("<svg"));
/// # Ok::<(), rooktour::ReadError>(())
/// ```
pub fn explain<'a>(board: &'a Board, options: &Options) -> Explanation<'a> {
    let options = options.clone().engine(Engine::Auto).with_clock_started();
    let mut run = options.begin();
    let (outcome, blame) = match board.given().map(|_| diagnose(board, &mut run)) {
        Some(Ok(Outcome::Refuted(reason))) => (None, Some(blame(board, reason, &options))),
        decided => (decided, None),
    };
    let (whole, board) = (board, blame.as_ref().map_or(board, |blame| &blame.board));
    let outcome = outcome.unwrap_or_else(|| diagnose(board, &mut run));
    let budget = Config::DEDUCING_STEPS + run.meter.steps();
    let outcome = outcome.and_then(|outcome| match outcome {
        Outcome::Refuted(reason) => simplest::simplify(board, reason, &mut run).map(Outcome::refuted),
        solvable => Ok(solvable),
    });
    // If a limit interrupted `diagnose` or `simplify`, fall back on the refutation in `blame`, if there is one.
    let outcome =
        outcome.or_else(|stop| blame.as_ref().map(|blame| Outcome::Refuted(blame.reason.clone())).ok_or(stop));
    let verdict = match Verdict::from(outcome) {
        Verdict::Unsolvable(reason) => Verdict::Unsolvable(reason.about(board)),
        other => other,
    };
    let meter = || Meter::new(run.meter.watch().clone(), budget);
    let account = match &verdict {
        Verdict::Unsolvable(reason) => Some(Account::new(board.clone(), reason.clone(), &meter)),
        _ => None,
    };
    Explanation { board: whole, verdict, blame, account }
}

impl<'a> Explanation<'a> {
    /// The route, the simplest reason, or why the work stopped.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The given lines and crosses that are to blame: no route satisfies them all. Each item holds the two squares of
    /// an edge, and a flag that is true for a line and false for a cross.
    ///
    /// The set is normally minimal. It can be larger if the search was interrupted, or could not decide whether a
    /// smaller set allows a route. The set is empty if the board has a route, or if the board would have no route even
    /// without its lines and crosses.
    ///
    /// ```
    /// use rooktour::{Board, Options, Square, explain};
    ///
    /// let [corner, middle] = [[(0, 0), (1, 0)], [(1, 1), (2, 1)]].map(|it| it.map(|(x, y)| Square::new(x, y)));
    /// let board = Board::new(4, 4, [])?.with_lines([middle], [corner])?;
    /// assert_eq!(explain(&board, &Options::default()).to_blame().collect::<Vec<_>>(), [(corner, false)]);
    /// # Ok::<(), rooktour::BoardError>(())
    /// ```
    pub fn to_blame(&self) -> impl Iterator<Item = ([Square; 2], bool)> + '_ {
        self.blame.iter().flat_map(|blame| blame.board.given_edges()).map(|it| (it.edge.ends(), it.used))
    }

    /// The steps of the argument that the board has no route. Only a reason of the kind
    /// [`Search`](crate::ReasonKind::Search) has steps, so the list is empty for any other kind. The list is also empty
    /// if the work limit was reached before a step-by-step argument was found.
    ///
    /// ```
    /// use rooktour::{Board, Options, explain};
    ///
    /// let knot: Board = "https://puzz.link/p?simpleloop/12/12/0000100g00i4012308284000114u0".parse()?;
    /// let explanation = explain(&knot, &Options::default());
    /// for (number, step) in (1..).zip(explanation.steps()) {
    ///     println!("{number}. {step}");
    /// }
    /// assert!(explanation.steps().last().is_some_and(|last| last.is_contradiction() && last.depth() == 0));
    /// # Ok::<(), rooktour::ReadError>(())
    /// ```
    pub fn steps(&self) -> &[Step] {
        self.account.as_ref().map_or(&[], |account| &account.steps)
    }

    /// The picture, as an SVG document. If there is no route, the document also contains the text of the explanation.
    /// A step-by-step argument is drawn as one panel per step.
    pub fn to_svg(&self) -> String {
        let Some(account) = &self.account else { return self.picture().to_svg() };
        let mut sheet = Sheet::default();
        account.draw(&mut sheet, "NO SOLUTION. ", self.blame_sentences());
        sheet.finish()
    }

    /// The picture of step `number`, counted from 1, as an SVG document without the text of the explanation. An
    /// explanation that has no steps is treated as a single step. If `number` is too large, the error holds the number
    /// of steps.
    #[cfg(feature = "cli")]
    pub(crate) fn step_to_svg(&self, number: usize) -> Result<String, usize> {
        let slides = || match &self.account {
            Some(account) => account.slides(),
            None => Box::new([self.picture()].into_iter()),
        };
        slides().nth(number - 1).map(|picture| Sheet::slide(&picture)).ok_or_else(|| slides().count())
    }

    fn blame_sentences(&self) -> Vec<String> {
        self.blame.as_ref().map(|blame| blame.sentences(self.board)).unwrap_or_default()
    }

    /// The whole text that explains why the board has no route. Each string is one paragraph.
    fn sentences(&self) -> Vec<String> {
        self.blame_sentences().into_iter().chain(self.account.iter().flat_map(Account::sentences)).collect()
    }

    /// The picture to show if there is no refutation: the route if one was found, and otherwise the bare board.
    fn picture(&self) -> Picture<'_> {
        match &self.verdict {
            Verdict::Solvable(route) => {
                Picture::of_route(self.board, route).with_caption(format!("Solvable. Here is a {}.", route.in_words()))
            }
            Verdict::Unsolvable(_) => Picture::new(self.board),
            Verdict::Unknown(stop) => Picture::new(self.board).with_caption(format!("UNKNOWN: {stop}.")),
        }
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        if let Some(account) = &self.account {
            write!(out, "NO SOLUTION. ")?;
            self.blame_sentences().iter().try_for_each(|line| writeln!(out, "{line}"))?;
            if let Some(picture) = self.blame.as_ref().and_then(|blame| blame.picture(self.board)) {
                writeln!(
                    out,
                    "In this picture, ── is a given line and × is a given cross. Those to blame appear as ━━ and X.\n"
                )?;
                picture.write_diagram(out, 2, colour)?;
                writeln!(out)?;
            }
            return account.write_text(out, colour);
        }
        let picture = self.picture();
        writeln!(out, "{}", picture.caption)?;
        if let Verdict::Solvable(_) = self.verdict {
            if self.board.rows().max(self.board.cols()) > LARGEST_DRAWN {
                return write_answer(out, self.board, &self.verdict);
            }
            writeln!(out)?;
            picture.write_annotated(out, colour)?;
        }
        writeln!(out)
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(f, |out| self.write_text(out, false))
    }
}

/// Displays the text that `write` produces, without any trailing whitespace.
fn display(f: &mut fmt::Formatter<'_>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> fmt::Result {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|_| fmt::Error)?;
    f.write_str(String::from_utf8_lossy(&bytes).trim_end())
}
