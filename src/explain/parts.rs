//! Splits the explanation of why a board has no route into sentences, pictures and steps. The web page receives these
//! pieces and does its own layout.

use super::account::Account;
use super::reasons::Statement;
use super::{Explanation, Step, panels};
use crate::argument::edges_from;
use crate::board::{Board, Edge, Square};
use crate::draw::Picture;

/// The sentences, picture and steps that explain one reason why there is no route. An argument by cases has one
/// `Sections` value for the whole argument, and one more for each case that is explained in full.
pub struct Sections<'a> {
    /// The sentences of the explanation, excluding both the numbered steps and their introduction ([`panels::rules`]).
    pub statements: Vec<Statement>,
    /// One picture of the whole reason. The picture is present even if there are also `steps`.
    pub picture: Picture<'a>,
    pub steps: &'a [Step],
}

impl Explanation<'_> {
    /// The `Sections` of the main reason, followed by the `Sections` of each of its cases. If the board was not
    /// refuted, the list is empty.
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
    /// If the step counts the white and black squares of a region, returns the edges to highlight. For any other step,
    /// returns an empty list.
    ///
    /// These edges leave the region from squares of one colour, say white. The step shows that the route must use
    /// some number k of these edges, and that at most k of them are still available.
    pub(crate) fn counted_exits(&self) -> Vec<Edge> {
        self.region.iter().flat_map(|(cut, scarce)| edges_from(&cut.exits, *scarce)).collect()
    }

    /// If the step counts the white and black squares of a region, draws that region. Each domino in the picture covers
    /// one white and one black square, so that the unpaired squares stand out.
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
