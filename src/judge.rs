//! Judges an answer that someone has supplied for a board. The answer is either text, or lines drawn on the board. A
//! route is checked by walking it. The answer `NO SOLUTION` is checked by solving the board.
//!
//! A *line* is an edge that is marked as used. An edge that is marked as unused is *crossed out*. A board's *given
//! lines* are part of the puzzle, and every route must use them.

use std::fmt::{self, Display};

use crate::board::{Board, Given};
use crate::engine::solve;
use crate::format::{AnswerReader, Claim};
use crate::run::{Options, Verdict};
use crate::text::{Lines, ReadError};

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ruling {
    /// The answer is a valid route, or a `NO SOLUTION` that was confirmed.
    Ok,
    /// The answer is a `NO SOLUTION` that was taken on trust.
    Unchecked,
    /// The answer is `UNKNOWN`, or a `NO SOLUTION` that could not be confirmed in time.
    Undecided,
    /// The drawn lines do not yet form a whole route.
    Incomplete,
    /// The answer is wrong or missing.
    Wrong,
}

/// A [`Ruling`] with the reason for it. `Display` prints both on one line.
#[derive(Clone, Debug)]
pub struct Judgement {
    ruling: Ruling,
    text: String,
    /// If the drawn lines are incomplete and cannot be extended to a route, this is the board with those lines added as
    /// given lines. `rooktour check` suggests running `rooktour explain` on this board.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) unfinishable: Option<Board>,
}

/// Judges an answer in the contest format, such as the moves `ESWN` or the words `NO SOLUTION`. A `NO SOLUTION` is
/// judged by solving the board.
///
/// ```
/// use rooktour::{Board, Ruling, Options, check_answer};
///
/// let (board, options) = (Board::new(2, 2, [])?, Options::default());
/// assert_eq!(check_answer(&board, "ESWN", &options)?.ruling(), Ruling::Ok);
/// assert_eq!(check_answer(&board, "NO SOLUTION", &options)?.ruling(), Ruling::Wrong);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if `answer` cannot be read as text.
pub fn check_answer(board: &Board, answer: &str, options: &Options) -> Result<Judgement, ReadError> {
    let mut reader = AnswerReader::new(Lines::from_bytes("the answer", answer.as_bytes())?);
    Ok(match Judgement::of_claim(board, reader.next_claim(board)?, Some(options)) {
        judgement if judgement.ruling == Ruling::Wrong || !reader.has_more()? => judgement,
        _ => Judgement::wrong("more output follows the answer"),
    })
}

/// Judges whether the board's [given lines](Board::with_lines) form a route. If the lines are incomplete, the judgement
/// says whether they can be extended to a route.
pub fn check_lines(board: &Board, options: &Options) -> Judgement {
    Judgement::of_lines(board, &Given::new(board, board.given_edges()), Some(options))
}

impl Judgement {
    /// The verdict on the answer.
    pub fn ruling(&self) -> Ruling {
        self.ruling
    }

    pub(crate) fn new(ruling: Ruling, text: impl Display) -> Self {
        Self { ruling, text: text.to_string(), unfinishable: None }
    }

    pub(crate) fn wrong(why: impl Display) -> Self {
        Self::new(Ruling::Wrong, format_args!("WRONG: {why}"))
    }

    /// Judges an answer that was read from text. `claim` is `None` if the answer is missing. If `options` is `None`,
    /// the solver is not run, so a `NO SOLUTION` is taken on trust.
    pub(crate) fn of_claim(board: &Board, claim: Option<Claim>, options: Option<&Options>) -> Self {
        match claim {
            None => Self::wrong("its answer is missing"),
            Some(Claim::Route(route)) => Self::new(Ruling::Ok, format_args!("ok, a {}", route.in_words())),
            Some(Claim::Wrong(mistake)) => Self::wrong(mistake),
            Some(Claim::Unknown) => Self::new(Ruling::Undecided, "undecided: the answer is UNKNOWN"),
            Some(Claim::NoSolution) => match options.map(|options| solve(board, options)) {
                None => Self::new(Ruling::Unchecked, "NO SOLUTION, not checked"),
                Some(Verdict::Solvable(_)) => {
                    Self::wrong(format_args!("the answer is NO SOLUTION, but the board has a {}", board.goal().noun()))
                }
                Some(Verdict::Unsolvable(reason)) => Self::new(Ruling::Ok, format_args!("ok, NO SOLUTION: {reason}")),
                Some(Verdict::Unknown(stop)) => {
                    Self::new(Ruling::Undecided, format_args!("undecided: NO SOLUTION was not confirmed: {stop}"))
                }
            },
        }
    }

    /// Judges drawn lines as an answer. If the lines are incomplete and `options` is `Some`, runs the solver to find
    /// out whether they can be extended to a route.
    pub(crate) fn of_lines(board: &Board, drawn: &Given, options: Option<&Options>) -> Self {
        let lack = match drawn.lines.to_route(board) {
            Ok(_) => return Self::new(Ruling::Ok, format_args!("ok, the lines are a {}", board.goal().noun())),
            Err(error) if error.is_incomplete() => error,
            Err(error) => return Self::wrong(error),
        };
        if let Some(line) = drawn.lines.edges().find(|line| !board.has_edge(line.first, line.direction)) {
            if board.has_wall(line.first, line.direction) {
                return Self::wrong(format_args!("the line {line} runs into a wall"));
            }
            return Self::wrong(format_args!("the line {line} is on an edge that is crossed out in the puzzle"));
        }
        if let Some(cross) = drawn.crosses.edges().find(|&cross| board.has_line(cross)) {
            return Self::wrong(format_args!("the given line {cross} is crossed out"));
        }
        let (so_far, mut unfinishable) =
            (board.clone().with_given_edges(board.given_edges().chain(drawn.given_edges())), None);
        let outlook = match options.map(|options| solve(&so_far, options)) {
            None => String::new(),
            Some(Verdict::Solvable(_)) => "; it can still be finished".into(),
            Some(Verdict::Unsolvable(_)) if board.lines().any(|line| !drawn.lines.has(line.first, line.direction)) => {
                "; it cannot be finished using all the given lines".into()
            }
            Some(Verdict::Unsolvable(_)) => {
                unfinishable = Some(so_far);
                "; it cannot be finished".into()
            }
            Some(Verdict::Unknown(stop)) => format!("; could not decide whether it can be finished: {stop}"),
        };
        Self { ruling: Ruling::Incomplete, text: format!("incomplete: {lack}{outlook}"), unfinishable }
    }
}

impl Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
