//! Hints and worked solutions: what follows from the lines (used edges) and crosses (unused edges) drawn on a board.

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

/// How a hint or a worked solution ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintStatus {
    /// A next step follows from what is drawn.
    Step,
    /// The route is complete. Either the given lines already form it, or a worked solution has reached it.
    Solved,
    /// No route agrees with the given lines and crosses. The [explanation](Hint::explanation) says which are to blame.
    Mistake,
    /// Nothing more follows, and there are several [routes](Hint::routes).
    Ambiguous,
    /// The board has no route at all. The [explanation](Hint::explanation) says why.
    Unsolvable,
    /// The work was stopped, or no argument for a next step was found within the budget.
    Unknown(Stop),
}

/// What [`hint`] or [`worked_solution`] found. `Display` writes it as sentences and pictures in plain text.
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

/// Finds the easiest next step from the [lines and crosses](Board::with_lines) of a board, and reveals nothing more.
/// The step holds for every route that agrees with the lines and crosses. Uniqueness of the solution is never assumed.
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

    /// How the hint or the worked solution ends.
    pub fn status(&self) -> HintStatus {
        self.status
    }

    /// The grade of the puzzle, if this is a worked solution that reached a complete route.
    pub fn grade(&self) -> Option<Grade> {
        (self.status == HintStatus::Solved && self.extent == Extent::ToTheEnd).then(|| Grade::of(&self.deductions))
    }

    /// The deductions in words. The given lines and crosses are not among them.
    ///
    /// A hint usually has one step. It has several if it makes a supposition and derives a contradiction. A step whose
    /// [depth](Step::depth) is above 0 holds only under a supposition, so draw only the edges of steps at depth 0.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The route if the status is `Solved`, two different routes if it is `Ambiguous`, and otherwise none.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Why there is no route, if the status is `Mistake` or `Unsolvable`.
    pub fn explanation(&self) -> Option<&Explanation<'a>> {
        self.explanation.as_ref()
    }
}

/// The status of a board that has no route with its given lines and crosses.
fn status_of(explanation: &Explanation) -> HintStatus {
    match explanation.verdict() {
        Verdict::Unsolvable(_) if explanation.to_blame().next().is_some() => HintStatus::Mistake,
        Verdict::Unsolvable(_) => HintStatus::Unsolvable,
        Verdict::Unknown(stop) => HintStatus::Unknown(*stop),
        Verdict::Solvable(_) => HintStatus::Unknown(Stop::Fault),
    }
}
