//! The pieces of an explanation (sentences, pictures and steps) for the web page, which lays them out itself. An
//! explanation says why a board has no route (Hamiltonian circuit or tour).

use super::account::Account;
use super::reasons::Statement;
use super::{Explanation, Step, panels};
use crate::argument::edges_from;
use crate::board::{Board, Edge, Square};
use crate::draw::Picture;

/// The pieces of one reason. In an argument by cases, each case has a `Sections` of its own.
pub struct Sections<'a> {
    /// The sentences, other than the numbered steps and the rules that introduce them.
    pub statements: Vec<Statement>,
    /// The whole reason in one picture. A reason that has steps gets this picture too.
    pub picture: Picture<'a>,
    pub steps: &'a [Step],
}

impl Explanation<'_> {
    /// The reason, followed by the reason of each case. The list is empty unless the board has no route.
    pub(crate) fn told(&self) -> Vec<Sections<'_>> {
        let Some(account) = &self.account else { return Vec::new() };
        let mut all = account.with_its_cases("");
        all[0].statements.splice(0..0, self.blame_sentences().into_iter().map(Statement::from));
        all
    }
}

impl Account {
    fn with_its_cases(&self, title: &str) -> Vec<Sections<'_>> {
        let cases = self.cases().flat_map(|(title, case)| case.with_its_cases(title));
        [self.told(title)].into_iter().chain(cases).collect()
    }

    fn told(&self, title: &str) -> Sections<'_> {
        let mut statements = match (&self.steps[..], &self.deductions) {
            ([], None) => self.statements(),
            ([], Some(_)) => self.own_sentences().into_iter().map(Statement::from).collect(),
            (steps, _) => vec![panels::headline(steps).into()],
        };
        statements[0] = Statement::from(title).then(statements[0].clone());
        Sections { statements, picture: self.picture(), steps: &self.steps }
    }
}

impl Step {
    /// The paragraphs that define the terms and state the rules for the steps about `board`.
    pub(crate) fn rules(board: &Board) -> Vec<String> {
        panels::rules(board)
    }

    /// The edges that the step decides, in the order in which its text names them, each with whether it is used.
    pub(crate) fn facts(&self) -> &[(Edge, bool)] {
        &self.facts
    }

    /// Whether the step opens a supposition. The first of its [`Self::facts()`] is then what is supposed.
    pub(crate) fn supposes(&self) -> bool {
        self.supposes
    }

    /// The edges that the step counts. A counting step shows that a route needs every remaining edge that leaves a
    /// region from one chessboard colour. This method lists the region's outgoing edges from that colour.
    pub(crate) fn counted_exits(&self) -> Vec<Edge> {
        self.region.iter().flat_map(|(cut, scarce)| edges_from(&cut.exits, *scarce)).collect()
    }

    /// A picture that pairs the white and black squares of the step's region as dominoes, to show which squares are
    /// left over.
    pub(crate) fn tally<'a>(&self, board: &'a Board) -> Picture<'a> {
        let mut picture = Picture::new(board);
        if let Some((cut, _)) = &self.region {
            picture.frame = cut.region.bounds().unwrap_or(picture.frame);
            picture.lay_dominoes(&cut.region);
        }
        picture
    }

    /// The squares at which the step reaches a contradiction.
    pub(crate) fn fault(&self) -> &[Square] {
        self.fault.as_deref().unwrap_or_default()
    }
}
