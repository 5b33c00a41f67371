//! Certificates and their verifier. A certificate proves that a board has no route, or proves how many routes it has.
//!
//! This module does no search and never calls the solver, so a bug in the solver cannot make a false proof pass. From
//! the rest of the crate it uses only the board and the code that reads lines of text.
//!
//! There are four kinds of proof:
//!
//! - A proof by lemmas. A lemma is a claim about a *region*, which is a set of open squares. [`derive`] checks the
//!   lemmas and turns them into clauses that every route satisfies. [`rup`] then checks a clausal proof that these
//!   clauses are unsatisfiable.
//! - A proof by dynamic programming, checked by [`tables`]. The proof names some regions, called *parts*. Each part has
//!   a table of the ways in which a route can cross the part's boundary. A *join* computes the table of a larger part
//!   from the tables of smaller parts. The verifier recomputes every table, and counts the routes as it does so.
//! - A tree of cases, checked by the module [`cases`]. Each branch makes an assumption, such as "this edge is used".
//!   Each leaf refutes the board under the assumptions above that leaf. The field `steps` lists the tree's nodes.
//! - A list of nested proofs, one for each possible start of a tour, or one for each possible end. The list is in the
//!   field `cases`, which is unrelated to the module [`cases`].

mod budget;
mod cases;
#[cfg(test)]
mod corruption;
mod counters;
#[cfg(test)]
mod counting;
mod derive;
mod ends;
mod file;
mod grinberg;
mod question;
mod reader;
mod rup;
#[cfg(test)]
mod soundness;
mod tables;
#[cfg(test)]
mod tests;
mod window;

pub use budget::{Halt, Limits};
pub use derive::Formula;
pub use file::{Lemma, Proof, Shade, TablePart, steps, write_header};
pub use question::Question;
pub use reader::CertificateReader;

use num_bigint::BigUint;

use crate::board::MAX_SQUARES;
use budget::Budget;

/// Why a certificate is not accepted. In the messages, "it" is the certificate. Lemmas, parts and steps are numbered
/// from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the certificate is damaged: {0}")]
    Damaged(String),
    #[error("its board is malformed")]
    BadBoard,
    #[error("it claims that there is no tour, but the board's only open square is a tour by itself")]
    OneSquare,
    #[error("its `window` lists a square that is not open")]
    BadWindow,
    #[error("its `window` lists a square twice")]
    RepeatedSquare,
    #[error("lemma {0} is false: {1}")]
    FalseLemma(usize, &'static str),
    #[error("in its proof by dynamic programming, part {0} is invalid: {1}")]
    FalsePart(usize, &'static str),
    #[error("it must not have more than one of the fields `lemmas`, `tables`, `joins`, `cases` and `steps`")]
    TwoArguments,
    #[error("it claims that there is no route, but none of its joins gives an empty table")]
    NoEmptyTable,
    #[error("it counts routes, but its joins leave out an open square")]
    SquareLeftOut,
    #[error("it claims a nonzero number of routes, which is allowed only in a top-level proof with `joins`")]
    CountWithoutJoins,
    #[error("its count is wrong: the joins give {0}")]
    WrongCount(String),
    #[error("its `cases` must hold one proof for each square in `starts` (or in `ends`, if `starts` is empty)")]
    WrongCases,
    #[error("step {0} of its tree of cases is false: {1}")]
    FalseStep(usize, &'static str),
    #[error("its `steps` leave a case unrefuted")]
    OpenCase,
    #[error("its lemmas would need more clauses than the format allows")]
    TooLarge,
    #[error("clause {0} of its proof does not follow by unit propagation")]
    BadStep(usize),
    #[error("its proof does not reach the empty clause")]
    Unfinished,
    /// The check was stopped before it finished. It had found no flaw up to that point.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// What a verified certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub question: Question,
    /// The number of routes that the board has, which is 0 for a refutation.
    pub routes: BigUint,
}

/// Checks one proof, and deducts the work done from the allowance in `limits`. Polls `should_stop` throughout.
pub fn verify(certificate: &Proof, limits: &mut Limits, should_stop: &dyn Fn() -> bool) -> Result<Finding, Flaw> {
    let budget = &mut Budget::new(certificate, limits, should_stop);
    if certificate.claimed() == "0" {
        return Ok(Finding { question: check(certificate, budget)?, routes: BigUint::ZERO });
    }
    let question = question(certificate, budget)?;
    let Argument::Joins(joins) = Argument::of(certificate)? else { return Err(Flaw::CountWithoutJoins) };
    let routes = tables::count(&question, joins, budget)?;
    // The claimed count is untrusted and may be of any length, so it is never parsed. Instead the computed count is
    // converted to decimal, and the two strings are compared.
    budget.spend((routes.bits() as usize / 64).saturating_pow(2))?;
    match routes.to_string() {
        digits if digits == certificate.claimed() => Ok(Finding { question, routes }),
        digits => Err(Flaw::WrongCount(digits)),
    }
}

/// The kind of a proof, with the data for that kind. A proof may not mix kinds.
enum Argument<'a> {
    Lemmas,
    Tables(&'a [TablePart]),
    Joins(&'a [Vec<i64>]),
    Cases(&'a [Proof]),
    Steps(&'a [steps::ProofStep]),
}

impl<'a> Argument<'a> {
    fn of(proof: &'a Proof) -> Result<Self, Flaw> {
        let has_lemmas = proof.window.len() + proof.lemmas.len() + proof.proof.len() > 0;
        match (has_lemmas, &proof.tables[..], &proof.joins[..], &proof.cases[..], &proof.steps[..]) {
            (_, [], [], [], []) => Ok(Self::Lemmas),
            (false, parts, [], [], []) => Ok(Self::Tables(parts)),
            (false, [], joins, [], []) => Ok(Self::Joins(joins)),
            (false, [], [], proofs, []) => Ok(Self::Cases(proofs)),
            (false, [], [], [], steps) => Ok(Self::Steps(steps)),
            _ => Err(Flaw::TwoArguments),
        }
    }
}

/// Checks a proof that there is no route. Returns the [`Question`] that the proof answers: the board, and the kind of
/// route that is sought.
fn check(certificate: &Proof, budget: &mut Budget) -> Result<Question, Flaw> {
    let board = question(certificate, budget)?;
    if board.has_tour_of_no_moves() {
        return Err(Flaw::OneSquare);
    } else if certificate.claimed() != "0" {
        return Err(Flaw::CountWithoutJoins);
    }
    match Argument::of(certificate)? {
        Argument::Lemmas => check_lemmas(&board, &certificate.window, &certificate.lemmas, &certificate.proof, budget)?,
        Argument::Steps(steps) => cases::check(&board, steps, budget)?,
        Argument::Tables(parts) => tables::check(&board, parts, budget)?,
        Argument::Joins(joins) => tables::refute(&board, joins, budget)?,
        Argument::Cases(proofs) => {
            let mut cases = board.cases();
            for proof in proofs {
                if Some(budget.within(|budget| check(proof, budget))?) != cases.next() {
                    return Err(Flaw::WrongCases);
                }
            }
            cases.next().map_or(Ok(()), |_| Err(Flaw::WrongCases))?;
        }
    }
    Ok(board)
}

fn check_lemmas(
    board: &Question,
    window: &[file::Coordinates],
    lemmas: &[Lemma],
    proof: &[Vec<i32>],
    budget: &mut Budget,
) -> Result<(), Flaw> {
    let (formula, _) = derive::derive(board, window, lemmas, budget)?;
    rup::check(&formula, proof, budget)
}

/// Builds the formula that the clausal proof of `certificate` must refute. The formula encodes the lemmas, and the
/// degree constraint of each square that the field `window` lists.
///
/// This function is for the code that writes certificates. Its input is therefore trusted, and no limit on work or
/// memory applies.
pub fn formula(certificate: &Proof, should_stop: &dyn Fn() -> bool) -> Result<Formula, Flaw> {
    let mut limits = Limits::NONE;
    let mut budget = Budget::new(certificate, &mut limits, should_stop);
    let board = question(certificate, &mut budget)?;
    derive::derive(&board, &certificate.window, &certificate.lemmas, &mut budget).map(|(formula, _)| formula)
}

/// Reads the [`Question`] from a proof. First charges the budget for the memory that the question will need.
fn question(certificate: &Proof, budget: &mut Budget) -> Result<Question, Flaw> {
    let area = Some(u64::from(certificate.rows) * u64::from(certificate.cols)).filter(|&area| area <= MAX_SQUARES);
    // Each square needs two bits: one says whether the square is open, and one is scratch space for marking a region.
    // Walls, if there are any, add two bits per square. Crosses (edges that the route must not use) add another two.
    let bits = 2 + 2 * [&certificate.walls, &certificate.crosses].iter().filter(|links| !links.is_empty()).count();
    let listed = certificate.lines.len() + certificate.tour.as_ref().map_or(0, file::Tour::listed);
    budget.hold(area.ok_or(Flaw::BadBoard)? as usize * bits / 8 + 32 * listed)?;
    budget.spend(60 * listed + 10 * (certificate.walls.len() + certificate.crosses.len()))?;
    Question::of_proof(certificate).ok_or(Flaw::BadBoard)
}

/// Why a lemma, a part or a step is refused. To make a [`Flaw`], the caller adds the refused item's number.
enum Refusal {
    False(&'static str),
    Other(Flaw),
}

impl Refusal {
    fn of_part(self, number: usize) -> Flaw {
        self.or_false(|why| Flaw::FalsePart(number, why))
    }

    fn of_lemma(self, number: usize) -> Flaw {
        self.or_false(|why| Flaw::FalseLemma(number, why))
    }

    fn or_false(self, flaw: impl FnOnce(&'static str) -> Flaw) -> Flaw {
        match self {
            Self::False(why) => flaw(why),
            Self::Other(flaw) => flaw,
        }
    }
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        Self::Other(halt.into())
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::False(otherwise)) }
}
