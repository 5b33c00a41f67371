//! Presents the reason why a board has no route (Hamiltonian circuit or tour). There are three forms: sentences with
//! one picture, numbered steps, and an argument by cases.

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
    /// The board, keeping only those given lines (used edges) and crosses (unused edges) that the reason needs.
    pub board: Board,
    pub reason: Reason,
    /// The deductions that refute the board, or why none were found. It is `None` for the kinds of reason that never
    /// have deductions.
    pub deductions: Option<Result<Vec<Deduction>, Stop>>,
    /// The deductions in words. The list is empty unless the reason is presented step by step.
    pub steps: Vec<Step>,
    /// Whether this is one case of an argument by cases, so that the terms are defined before it.
    is_case: bool,
    /// Whether this is a case, and `board` records the edges known in that case as given lines and crosses.
    is_narrowed: bool,
    /// The cases whose arguments are given in full, each with a title such as "Case 2: ".
    cases: Vec<(String, Self)>,
}

impl Account {
    /// Prepares the account of `reason`. Each search for deductions calls `meter` to get a budget of work of its own.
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

    /// The account of a case whose known edges are recorded on `board`. The case gets no numbered steps, since the
    /// steps would have to begin by listing all those edges.
    fn narrowed(board: Board, reason: Reason, _: &dyn Fn() -> Meter) -> Self {
        Self { board, reason, deductions: None, steps: Vec::new(), is_case: true, is_narrowed: true, cases: Vec::new() }
    }

    /// The reason in one sentence and the lines that support it, without steps or cases.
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

    /// The reason in one sentence, then all the lines that support it.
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

    /// The sentences that go with the single picture of a reason that has no steps. They do not include its cases.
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

    /// The cases whose arguments are given in full, each with its title.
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

    /// Adds the account to an SVG page. `title` goes before its first sentence, and `preface` before the other
    /// sentences.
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
