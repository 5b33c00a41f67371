//! The simplest true reason that a board has no route.

mod counts;
mod json;
mod panels;
mod picture;
mod question;
mod rings;
mod steps;
#[cfg(test)]
mod tests;
mod text;
mod tidy;
#[cfg(test)]
mod tours;

use std::fmt;
use std::io::{self, Write};

use serde_json::{Value, json};

pub use steps::Step;

use super::blame::{Blame, blame};
use super::deduce::deduce;
use super::minimise::minimise;
use crate::argument::{Argument, Balance, Deduction, Lemma, Reason, ReasonKind, Refutation, bound};
use crate::board::{Board, Colour, Region, Square};
use crate::draw::{Picture, TerminalStyle};
use crate::engine::{self, auto};
use crate::flow::find_cover;
use crate::format::{answer_to_json, write_answer};
use crate::graph::{Parity, face_parity, forced_loop, smallest_cut};
use crate::run::{Config, Engine, Meter, Options, Outcome, Run, Stop, Verdict};

/// A route on a board wider or taller than this is given as moves, not drawn in the text.
const LARGEST_DRAWN: u32 = 60;

/// What there is to say about a board. It displays as sentences and a picture in plain text.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    board: &'a Board,
    verdict: Verdict,
    /// Where lines are given and there is no route. The reason is then about its board.
    blame: Option<Blame>,
    /// For the reasons that have deductions: those, or what kept them from being found.
    deductions: Option<Result<Vec<Deduction>, Stop>>,
    steps: Vec<Step>,
}

/// Finds a route, or the simplest reason that there is none. It always uses the default engine.
/// Where lines are given, the reason rests only on [those that are to blame](Explanation::to_blame).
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
    let (outcome, blame) = match board.given().map(|_| engine::decide(board, &mut run)) {
        Some(Ok(Outcome::Refuted(reason))) => (None, Some(blame(board, reason, &options))),
        decided => (decided, None),
    };
    let (whole, board) = (board, blame.as_ref().map_or(board, |blame| &blame.board));
    let outcome = outcome.unwrap_or_else(|| diagnose(board, &mut run));
    let budget = Config::DEDUCING_STEPS + run.meter.steps();
    let outcome = outcome.and_then(|outcome| match outcome {
        Outcome::Refuted(reason) => Ok(Outcome::Refuted(Reason::from(simplify(board, reason, &mut run)?).about(board))),
        solvable => Ok(solvable),
    });
    // A verdict that is known stands, though there is no time to make its reason plain.
    let outcome =
        outcome.or_else(|stop| blame.as_ref().map(|blame| Outcome::Refuted(blame.reason.clone())).ok_or(stop));
    let (verdict, mut steps) = (Verdict::from(outcome), Vec::new());
    let deductions = match &verdict {
        Verdict::Unsolvable(reason) => match reason.argument() {
            Argument::ForcedLoop { steps, .. } => {
                Some(Ok(Deduction::of_links(board).into_iter().chain(Deduction::of_forced_loop(steps)).collect()))
            }
            Argument::Search { core, .. } => {
                let found = deduce(board, core, &mut Meter::new(run.meter.watch().clone(), budget));
                Some(found.inspect(|deductions| steps = steps::steps(board, deductions)))
            }
            _ => None,
        },
        _ => None,
    };
    Explanation { board: whole, verdict, blame, deductions, steps }
}

impl<'a> Explanation<'a> {
    /// The route, the simplest reason, or why the work stopped.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Given lines and crosses that no route keeps to, each as its two squares and whether it is a
    /// line. None of them can be left out, unless the work was stopped or a trial was too hard. It
    /// is empty if there is a route, or none even without them.
    ///
    /// ```
    /// use rooktour::{Board, Options, Square, explain};
    ///
    /// let [corner, middle] = [[(0, 0), (1, 0)], [(1, 1), (2, 1)]].map(|link| link.map(|(x, y)| Square::new(x, y)));
    /// let board = Board::new(4, 4, [])?.with_lines([middle], [corner])?;
    /// assert_eq!(explain(&board, &Options::default()).to_blame().collect::<Vec<_>>(), [(corner, false)]);
    /// # Ok::<(), rooktour::BoardError>(())
    /// ```
    pub fn to_blame(&self) -> impl Iterator<Item = ([Square; 2], bool)> + '_ {
        self.blame.iter().flat_map(|blame| blame.board.links()).map(|link| (link.edge.ends(), link.used))
    }

    /// The argument step by step, where the reason is a [search](ReasonKind::Search). It is empty for
    /// any other, and if no argument fitted the budget.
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
        &self.steps
    }

    /// The picture, as an SVG document. An argument in steps has a panel for each.
    pub fn to_svg(&self) -> String {
        match &self.steps[..] {
            [] => {
                let mut picture = self.picture();
                self.blame.iter().for_each(|blame| blame.mark(&mut picture));
                picture.to_svg()
            }
            steps => panels::to_svg(self.argued(), steps, self.blame_sentences()),
        }
    }

    /// The board that the reason is about.
    fn argued(&self) -> &Board {
        self.blame.as_ref().map_or(self.board, |blame| &blame.board)
    }

    fn blame_sentences(&self) -> Vec<String> {
        self.blame.as_ref().map(|blame| blame.sentences(self.board)).unwrap_or_default()
    }

    /// The reason in one sentence, then the lines that support it.
    fn sentences(&self, why: &Reason) -> Vec<String> {
        if !self.steps.is_empty() {
            let rules = panels::rules(self.board);
            return [panels::headline(&self.steps)]
                .into_iter()
                .chain(rules)
                .chain(panels::lines(&self.steps))
                .collect();
        }
        let mut sentences = why.sentences(self.argued());
        match self.deductions {
            Some(Err(Stop::OutOfWork)) => {
                sentences.insert(1, "No argument in steps was found within the budget.".into())
            }
            Some(Err(stop)) => sentences.insert(1, format!("No argument in steps was found: {stop}.")),
            _ => {}
        }
        sentences
    }

    fn picture(&self) -> Picture<'_> {
        let board = self.argued();
        let (mut picture, caption) = match &self.verdict {
            Verdict::Solvable(route) => {
                (Picture::of_route(board, route), format!("Solvable. Here is a {}.", route.in_words()))
            }
            Verdict::Unsolvable(why) => {
                let sentences =
                    self.blame_sentences().into_iter().take(1).chain(why.sentences(board).into_iter().take(1));
                (why.picture(board).with_ends(), format!("NO SOLUTION. {}", sentences.collect::<Vec<_>>().join(" ")))
            }
            Verdict::Unknown(stop) => (Picture::new(board), format!("UNKNOWN: {stop}.")),
        };
        picture.caption = caption;
        picture
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let board = self.argued();
        match &self.verdict {
            Verdict::Unsolvable(why) => {
                write!(out, "NO SOLUTION. ")?;
                self.blame_sentences().iter().try_for_each(|line| writeln!(out, "{line}"))?;
                if let Some(picture) = self.blame.as_ref().and_then(|blame| blame.picture(self.board)) {
                    writeln!(out, "In this picture ── and × are given, and ━━ and X are to blame.\n")?;
                    picture.write_diagram(out, 2, colour)?;
                    writeln!(out)?;
                }
                if !self.steps.is_empty() {
                    writeln!(out, "{}", panels::headline(&self.steps))?;
                    panels::write_text(board, &self.steps, out, colour)?;
                    return writeln!(out);
                }
                self.sentences(why).iter().try_for_each(|line| writeln!(out, "{line}"))?;
            }
            Verdict::Solvable(route) if board.rows().max(board.cols()) > LARGEST_DRAWN => {
                writeln!(out, "Solvable. Here is a {}.", route.in_words())?;
                return write_answer(out, board, &self.verdict);
            }
            Verdict::Solvable(_) => writeln!(out, "{}", self.picture().caption)?,
            Verdict::Unknown(_) => return writeln!(out, "{}\n", self.picture().caption),
        }
        writeln!(out)?;
        self.picture().write_text(out, TerminalStyle { colour, annotated: true })?;
        writeln!(out)
    }

    /// As the line for board `number`.
    pub(crate) fn to_json(&self, number: usize) -> Value {
        let mut object = answer_to_json(number, self.board, &self.verdict);
        if let Verdict::Unsolvable(why) = &self.verdict {
            object["text"] = json!([self.blame_sentences(), self.sentences(why)].concat().join("\n"));
            object["evidence"] = why.evidence(self.argued());
        }
        if let Some(blame) = &self.blame {
            object["blame"] = blame.to_json();
        }
        if let Some(found) = &self.deductions {
            object["deductions"] = found.as_ref().map_or(Value::Null, |list| Deduction::list_to_json(list, self.board));
        }
        object
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        self.write_text(&mut bytes, false).map_err(|_| fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&bytes).trim_end())
    }
}

/// Makes the regions of a reason small and plain, and its lemmas few.
fn simplify(board: &Board, reason: Reason, run: &mut Run) -> Result<Argument, Stop> {
    Ok(match reason.into_argument() {
        Argument::RegionSurplus { region, colour } => smallest_surplus(board, region, colour, run)?,
        Argument::Crossings { room, pockets } => {
            let region = tidy::tidy(board, room.region, room.colour, &room.groups.concat());
            match bound(&board.ends(), &region, &region.exits(board), room.colour) {
                ..0 => Argument::RegionSurplus { region, colour: room.colour.other() },
                at_most => Argument::Crossings { room: Balance { region, at_most, ..room }, pockets },
            }
        }
        Argument::Search { core, .. } => {
            let budget = Config::MINIMISING_STEPS + run.meter.steps();
            let (core, _) = minimise(board, core, budget / 2, run)?;
            let (core, minimal) = minimise(board, with_squares_for_balances(core), budget, run)?;
            Argument::Search { core, minimal }
        }
        simple => simple,
    })
}

/// The balance of a small region is easier to read as what it follows from: two edges a square.
fn with_squares_for_balances(core: Refutation) -> Refutation {
    let is_small_balance =
        |lemma: &Lemma| matches!(lemma, Lemma::Balance(_)) && lemma.region().len() <= Config::SMALL_REGION;
    let (replaced, lemmas): (Vec<_>, Vec<_>) = core.lemmas.into_iter().partition(is_small_balance);
    Refutation { window: Region::union(replaced.iter().map(Lemma::region).chain([&core.window])), lemmas }
}

/// Like [`explain`], but with regions and lemmas as they were found.
pub(crate) fn diagnose(board: &Board, run: &mut Run) -> Result<Outcome, Stop> {
    // The simple tests come before the engine, so that a simple reason never waits for a search.
    let plain = engine::at_a_glance(board)?;
    if !plain.is_open() {
        return Ok(plain);
    }
    let counted = find_cover(board, &mut run.meter)?.reason();
    if counted.as_ref().is_none_or(|reason| reason.kind().depth() >= ReasonKind::RegionSurplus.depth())
        && let Some(reason) = cut_or_forced_loop(board, run)?
    {
        return Ok(Outcome::Refuted(reason));
    }
    if let Some(reason) = counted {
        return Ok(Outcome::Refuted(reason));
    }
    let began = run.meter.steps();
    let outcome = engine::decide(board, run)?;
    let is_search = matches!(&outcome, Outcome::Refuted(reason) if reason.kind() == ReasonKind::Search);
    if is_search
        && let Some(simpler) = auto::without_window(board, 3 * (run.meter.steps() - began), run)?
        && simpler.kind() == ReasonKind::Crossings
    {
        return Ok(Outcome::Refuted(simpler));
    }
    // On a large board the engine may finish a search before parity has had its turn.
    if is_search
        && board.area() > Config::SMALL_BOARD
        && !board.goal().is_tour()
        && let Parity::Refutes(rings) = face_parity(board, &mut run.meter)?
    {
        return Ok(Outcome::refuted(Argument::FaceParity(rings)));
    }
    Ok(outcome)
}

/// The simple reasons that counting does not see. The board has no dead end to spare. For a tour
/// or from given lines, forced moves are told as the steps of a search.
pub(crate) fn cut_or_forced_loop(board: &Board, run: &mut Run) -> Result<Option<Reason>, Stop> {
    match smallest_cut(board, &mut run.meter)? {
        None if !board.goal().is_tour() && board.lines().next().is_none() => forced_loop(board, &mut run.meter),
        found => Ok(found),
    }
}

/// The flow stops at the first surplus that it meets, so the board is also tried from its far end.
fn smallest_surplus(board: &Board, region: Region, colour: Colour, run: &mut Run) -> Result<Argument, Stop> {
    let turn = |at: Square| Square::new(board.cols() - 1 - at.x, board.rows() - 1 - at.y);
    let turned = Board::new(board.rows(), board.cols(), board.blocks().map(turn)).map_err(|_| Stop::Fault)?;
    let (region, colour) = match find_cover(&turned, &mut run.meter)?.reason().map(Reason::into_argument) {
        Some(Argument::RegionSurplus { region: other, .. }) if board.is_plain() && other.len() < region.len() => {
            let region: Region = other.squares().map(turn).collect();
            let colour = region.tally().majority();
            (region, colour)
        }
        _ => (region, colour),
    };
    Ok(Argument::RegionSurplus { region: tidy::tidy(board, region, colour.other(), &[]), colour })
}
