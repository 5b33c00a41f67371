//! Hints and worked solutions for a partly solved board. A *given line* is the user's claim that the route uses an
//! edge. A *given cross* is the user's claim that the route avoids an edge. This module deduces what follows from these
//! claims.

mod grade;
mod json;
#[cfg(test)]
mod tests;
mod text;
mod work;

pub use grade::{EasyProgress, Grade};

use self::work::{Extent, Work};
use super::steps::Step;
use super::{Explanation, explain};
use crate::argument::Deduction;
use crate::board::{Board, Route};
use crate::run::{Engine, Options, Stop, Verdict};

/// The outcome of a hint or a worked solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintStatus {
    /// A next step can be deduced from the given lines and crosses.
    Step,
    /// The route is complete. Either the given lines already form a route, or a worked solution has extended them to a
    /// route.
    Solved,
    /// No route agrees with the given lines and crosses. The [explanation](Hint::explanation) says which lines and
    /// crosses are to blame.
    Mistake,
    /// No further edge can be deduced, because several [routes](Hint::routes) are still possible.
    Ambiguous,
    /// The board has no route, even without the given lines and crosses. The [explanation](Hint::explanation) says why.
    Unsolvable,
    /// No next step was found, because the search was stopped or reached its work limit.
    Unknown(Stop),
}

/// The result of [`hint`] or [`worked_solution`]. `Display` writes it as sentences and pictures in plain text.
#[derive(Clone, Debug)]
pub struct Hint<'a> {
    board: &'a Board,
    extent: Extent,
    status: HintStatus,
    /// The deductions that were found. They do not include the given lines and crosses.
    deductions: Vec<Deduction>,
    steps: Vec<Step>,
    routes: Vec<Route>,
    explanation: Option<Explanation<'a>>,
}

/// Finds the easiest deduction that follows from a board's [lines and crosses](Board::with_lines), and reveals nothing
/// more. The deduction holds for every route that agrees with the lines and crosses. It never assumes that the puzzle
/// has a unique solution.
///
/// ```
/// use rooktour::{Board, HintStatus, Options, Square, hint};
///
/// let board = Board::new(4, 4, [])?;
/// let next = hint(&board, &Options::default());
/// assert_eq!((next.status(), next.steps()[0].used().count()), (HintStatus::Step, 2));
///
/// let crossed = board.with_lines([], [[Square::new(0, 0), Square::new(1, 0)]])?;
/// assert_eq!(hint(&crossed, &Options::default()).status(), HintStatus::Mistake);
/// # Ok::<(), rooktour::BoardError>(())
/// ```
pub fn hint<'a>(board: &'a Board, options: &Options) -> Hint<'a> {
    Hint::new(board, Extent::NextStep, options)
}

/// Solves a board step by step, starting from its lines and crosses. Each step uses the easiest rule that applies.
///
/// ```
/// use rooktour::{Board, Grade, HintStatus, Options, worked_solution};
///
/// let puzzle: Board = "....\n....\n..#.\n#...".parse()?;
/// assert_eq!(worked_solution(&puzzle, &Options::default()).grade(), Some(Grade::Easy));
///
/// let open = Board::new(4, 4, [])?;
/// let stuck = worked_solution(&open, &Options::default());
/// assert_eq!((stuck.status(), stuck.routes().len()), (HintStatus::Ambiguous, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn worked_solution<'a>(board: &'a Board, options: &Options) -> Hint<'a> {
    Hint::new(board, Extent::ToTheEnd, options)
}

impl<'a> Hint<'a> {
    fn new(board: &'a Board, extent: Extent, options: &Options) -> Self {
        let options = options.clone().engine(Engine::Auto).with_clock_started();
        let (mut work, mut explanation) = (Work::default(), None);
        let status = match work.run(board, extent, &options) {
            Ok(Some(status)) => status,
            Ok(None) => status_of(explanation.insert(explain(board, &options))),
            Err(stop) => HintStatus::Unknown(stop),
        };
        let Work { deductions, mut routes } = work;
        routes.truncate(match status {
            HintStatus::Solved => 1,
            HintStatus::Ambiguous => 2,
            _ => 0,
        });
        let explanation = explanation.filter(|_| !matches!(status, HintStatus::Unknown(_)));
        let steps = text::steps(board, &deductions, extent);
        Self { board, extent, status, deductions, steps, routes, explanation }
    }

    /// The outcome of the hint or the worked solution.
    pub fn status(&self) -> HintStatus {
        self.status
    }

    /// The grade of the puzzle, if this is a worked solution that reached a complete route.
    pub fn grade(&self) -> Option<Grade> {
        (self.status == HintStatus::Solved && self.extent == Extent::ToTheEnd).then(|| Grade::of(&self.deductions))
    }

    /// The deductions in words. The given lines and crosses are not among them.
    ///
    /// A hint usually has one step. If the hint is a proof by contradiction, it has several steps. A step at a
    /// [depth](Step::depth) above 0 depends on an assumption that the proof goes on to refute. So a caller that draws
    /// the hint on the board should draw only the steps at depth 0.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns one route if the status is `Solved`, and two different routes if it is `Ambiguous`. For any other status
    /// the slice is empty.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Why there is no route, if the status is `Mistake` or `Unsolvable`.
    pub fn explanation(&self) -> Option<&Explanation<'a>> {
        self.explanation.as_ref()
    }
}

/// The status to report when no route agrees with the given lines and crosses.
fn status_of(explanation: &Explanation) -> HintStatus {
    match explanation.verdict() {
        Verdict::Unsolvable(_) if explanation.to_blame().next().is_some() => HintStatus::Mistake,
        Verdict::Unsolvable(_) => HintStatus::Unsolvable,
        Verdict::Unknown(stop) => HintStatus::Unknown(*stop),
        Verdict::Solvable(_) => HintStatus::Unknown(Stop::Fault),
    }
}
