//! Presents the reason why a board has no route. The presentation takes one of three forms: a few sentences with one
//! picture, a list of numbered steps, or an argument by cases.

use std::io::{self, Write};

use super::deduce::deduce;
use super::panels;
use super::question::about_ends;
use super::reasons::{Statement, told_in_full};
use super::steps::{Step, steps};
use crate::argument::{Argument, Deduction, Leaf, Reason};
use crate::board::Board;
use crate::draw::{Picture, Sheet};
use crate::run::{Meter, Stop};

/// A reason, with all that is needed to write it as text or draw it as SVG.
#[derive(Clone, Debug)]
pub struct Account {
    /// The board. If the user marked some edges as used or unused, this copy keeps only the marks that the reason
    /// depends on.
    pub board: Board,
    pub reason: Reason,
    /// The deductions that refute the board. The field is `Some(Err(_))` if the search for them was stopped, and `None`
    /// if this kind of reason is not broken down into deductions.
    pub deductions: Option<Result<Vec<Deduction>, Stop>>,
    /// The deductions in words. The list is empty unless the reason is presented step by step.
    pub steps: Vec<Step>,
    /// Whether this account is one case of an argument by cases. A case omits general statements such as "The tour
    /// alternates colours", because they are printed once, before the first case.
    is_case: bool,
    /// Whether this account explains a case in which some edges are already decided. If so, `board` stores those edges
    /// as if the user had marked them as used or unused.
    is_narrowed: bool,
    /// The cases that are explained in full, each with a title such as "Case 2: ". If there are many cases, only some
    /// of them are here.
    cases: Vec<(String, Self)>,
}

impl Account {
    /// Prepares the account of `reason`. `meter` is called once for each search for deductions, so that each search
    /// has its own work limit.
    pub fn new(board: Board, reason: Reason, meter: &dyn Fn() -> Meter) -> Self {
        let (mut deductions, mut told, mut cases) = (None, Vec::new(), Vec::new());
        match reason.argument() {
            Argument::ForcedLoop { steps, .. } => {
                let moves = Deduction::of_forced_loop(steps);
                deductions = Some(Ok(Deduction::of_given_edges(&board).into_iter().chain(moves).collect()));
            }
            Argument::Search { core, .. } => {
                deductions = Some(deduce(&board, core, &mut meter()).inspect(|found| told = steps(&board, found)));
            }
            Argument::Cases(all) => {
                let tell = |(number, Leaf { board, reason }): (usize, &Leaf)| {
                    let title = if all.only_leaf().is_some() { String::new() } else { format!("Case {number}: ") };
                    let tell = if all.forced.is_some() { Self::narrowed } else { Self::new };
                    (title, Self { is_case: true, ..tell(board.clone(), reason.clone(), meter) })
                };
                cases = told_in_full(all).into_iter().map(tell).collect();
            }
            _ => {}
        }
        Self { board, reason, deductions, steps: told, is_case: false, is_narrowed: false, cases }
    }

    /// The account of a case in which some edges are already decided. `board` holds those edges. The case gets no
    /// numbered steps, since the steps would have to begin by listing all those edges.
    fn narrowed(board: Board, reason: Reason, _: &dyn Fn() -> Meter) -> Self {
        Self { board, reason, deductions: None, steps: Vec::new(), is_case: true, is_narrowed: true, cases: Vec::new() }
    }

    /// A one-sentence summary of the reason, followed by the statements that support it. Steps and cases are left out.
    pub fn statements(&self) -> Vec<Statement> {
        let mut lines = self.reason.statements(&self.board);
        let ends = about_ends(&self.board, self.is_case).filter(|_| !self.is_narrowed && self.reason.is_about_ends());
        lines.splice(1..1, ends.map(Statement::from));
        lines
    }

    /// The reason in one picture.
    pub fn picture(&self) -> Picture<'_> {
        if self.is_narrowed { self.reason.picture_in_a_case(&self.board) } else { self.reason.picture(&self.board) }
    }

    /// A one-sentence summary of the reason, followed by the whole argument, including any steps or cases.
    pub fn sentences(&self) -> Vec<String> {
        if !self.steps.is_empty() {
            let (headline, rules) = (panels::headline(&self.steps), panels::rules(&self.board));
            return [headline].into_iter().chain(rules).chain(panels::lines(&self.steps)).collect();
        }
        let mut sentences = self.own_sentences();
        for (title, case) in self.cases() {
            let first = sentences.len();
            sentences.extend(case.sentences());
            sentences[first].insert_str(0, title);
        }
        sentences
    }

    /// The sentences that accompany [`Self::picture`] if the account has no steps. The cases are left out.
    pub fn own_sentences(&self) -> Vec<String> {
        let mut sentences: Vec<String> = self.statements().iter().map(ToString::to_string).collect();
        match self.deductions {
            Some(Err(Stop::OutOfWork)) => {
                sentences.insert(1, "No step-by-step argument was found within the work limit.".into())
            }
            Some(Err(stop)) => sentences.insert(1, format!("No step-by-step argument was found: {stop}.")),
            _ => {}
        }
        sentences
    }

    /// The cases that are explained in full, each with its title.
    pub fn cases(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.cases.iter().map(|(title, case)| (title.as_str(), case))
    }

    pub fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        if !self.steps.is_empty() {
            writeln!(out, "{}", panels::headline(&self.steps))?;
            panels::write_text(&self.board, &self.steps, out, colour)?;
            return writeln!(out);
        }
        self.own_sentences().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out)?;
        self.picture().write_argument(out, colour)?;
        writeln!(out)?;
        self.cases().try_for_each(|(title, case)| {
            write!(out, "{title}")?;
            case.write_text(out, colour)
        })
    }

    /// The pictures in order. A reason with steps has one picture per step. Any other reason has a single picture,
    /// followed by the pictures of its cases.
    #[cfg(feature = "cli")]
    pub fn slides(&self) -> Box<dyn Iterator<Item = Picture<'_>> + '_> {
        if self.steps.is_empty() {
            Box::new([self.picture()].into_iter().chain(self.cases().flat_map(|(_, case)| case.slides())))
        } else {
            Box::new(panels::panels(&self.board, &self.steps))
        }
    }

    /// Adds the account to an SVG page. The caption is `title` followed by the account's first sentence. The lines of
    /// `preface` go before the remaining sentences.
    pub fn draw(&self, sheet: &mut Sheet, title: &str, preface: Vec<String>) {
        if !self.steps.is_empty() {
            let title = format!("{title}{}", panels::headline(&self.steps));
            return panels::draw(sheet, &title, preface, &self.board, &self.steps, Vec::new());
        }
        let mut sentences = self.own_sentences();
        let picture = self.picture().with_caption(format!("{title}{}", sentences.remove(0)));
        sheet.picture(&picture, &[preface, sentences].concat());
        self.cases().for_each(|(title, case)| case.draw(sheet, title, Vec::new()));
    }
}
