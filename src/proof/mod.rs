//! Makes certificates, and CNF formulas for other solvers. A certificate proves that a board has no route, or proves
//! how many routes the board has. This module also holds the library's interface to the verifier.
//!
//! What a certificate holds depends on the kind of argument that the solver found:
//!
//! - An argument by *lemmas* is a set of constraints that every route must obey, but that contradict each other. The
//!   lemmas are reduced to an unsatisfiable core, and the core is encoded as clauses. A fresh SAT solver refutes those
//!   clauses. The certificate holds the core and that solver's proof. The verifier will rebuild the clauses from the
//!   core, so this module uses the verifier's encoder to get exactly the same clauses.
//! - An argument by *tables* is dynamic programming that joins small regions into larger regions. The certificate holds
//!   the order of the joins.
//! - For an argument by cases, the certificate lists the steps of the argument.
//!
//! Every certificate is verified before it is returned.

mod cases;
#[cfg(feature = "cli")]
mod cnf;
mod count;
mod minimise;

use std::fmt;
use std::io::Read;

#[cfg(feature = "cli")]
pub use cnf::{Cnf, EngineEnding};
pub use count::prove_count;
pub use minimise::minimise;

use crate::argument::{Argument, Lemma, Member, Reason, counts_ends};
use crate::board::{Board, Colour, Edge, Exit, Region};
use crate::certificate::{
    self, CertificateReader, Finding, Flaw, Halt, Lemma as Claim, Limits, Proof, Question, Shade,
};
use crate::routes::Count;
use crate::run::{Config, Engine, Options, Run, Stop, Watch};
use crate::text::{Lines, ReadError};
use crate::{engine, sat};

/// A proof that one board has no route, or a proof of its exact number of routes. A route is a circuit or a tour,
/// whichever the board asks for. Formatting with `Display` gives the text of a certificate file.
#[derive(Clone, Debug)]
pub struct Certificate(pub(crate) Proof);

/// The claim that a verified certificate proves.
#[derive(Clone, Debug)]
pub struct Proved {
    finding: Finding,
}

impl Proved {
    /// Whether the certificate proves that `board` has no circuit. The board's start does not matter. Returns `false`
    /// if the certificate is about tours, or if the board asks for a tour.
    pub fn has_no_circuit(&self, board: &Board) -> bool {
        !board.goal().is_tour() && self.refutes(board)
    }

    /// Whether the certificate proves that `board` has no route. The board in the certificate must match `board` in all
    /// of these: the squares, the walls, the goal (circuit or tour), the ends of a tour, and the edges that are
    /// required or forbidden.
    ///
    /// ```
    /// use rooktour::{Board, Goal, Options, Square, prove, verify};
    ///
    /// let tour_to = |x, y| Board::new(4, 4, [])?.with_goal(Goal::Tour { any_start: false, end: Some(Square::new(x, y)) });
    /// let certificate = prove(&tour_to(3, 3)?, &Options::default())?.expect("both ends are white");
    /// let proved = verify(&certificate, &Options::default())?;
    /// assert!(proved.refutes(&tour_to(3, 3)?) && !proved.refutes(&tour_to(2, 2)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn refutes(&self, board: &Board) -> bool {
        self.count_of(board).is_some_and(|count| count.to_u128() == Some(0))
    }

    /// The number of routes of `board`, according to the certificate. The number is 0 if the board has no route.
    /// Returns `None` if the certificate is about a different board; [`Proved::refutes`] says what must match.
    pub fn count_of(&self, board: &Board) -> Option<Count> {
        (Question::of_board(board)? == self.finding.question).then(|| Count(self.finding.routes.clone()))
    }
}

/// Why a certificate was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The input could not be read, or is not a certificate file of a known version.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The certificate is damaged, or its argument does not hold.
    #[error("{0}")]
    Rejected(String),
    /// The check was stopped or reached a limit, so it is not known whether the certificate is valid.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<Flaw> for VerifyError {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Halted(Halt::Work) => Self::Stopped(Stop::OutOfWork),
            Flaw::Halted(Halt::Memory) => Self::Stopped(Stop::OutOfMemory),
            flaw => Self::Rejected(flaw.to_string()),
        }
    }
}

/// If `flaw` says that the verifier was interrupted, returns the cause that `watch` reports, such as a timeout. Returns
/// `None` for any other flaw.
fn stop_of(flaw: &Flaw, watch: &Watch) -> Option<Stop> {
    (*flaw == Flaw::Halted(Halt::Stopped)).then(|| watch.check().err().unwrap_or(Stop::Cancelled))
}

impl Certificate {
    /// Reads every certificate of a file. Error messages begin with `name`.
    ///
    /// # Errors
    /// Fails if the file cannot be read, is not a certificate file, or is damaged. Also fails if a proof in the file
    /// would need more than 800 MB of memory.
    pub fn read_all(name: &str, source: impl Read + Send) -> Result<Vec<Self>, VerifyError> {
        let mut reader = CertificateReader::new(Lines::new(name, source)?)?;
        std::iter::from_fn(|| reader.next_certificate(Limits::DEFAULT.bytes).transpose())
            .map(|proof| Ok(Self(proof??)))
            .collect()
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        certificate::write_header(&mut bytes, self.0.version(), 1)
            .and_then(|()| self.0.write(&mut bytes))
            .map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}

/// Checks a certificate, without searching and without using the solver.
///
/// If `options` has no timeout, the check is limited to a fixed amount of work, which takes a few seconds. At that
/// limit it gives up with [`Stop::OutOfWork`]. If the check would need more than 800 MB, it gives up with
/// [`Stop::OutOfMemory`].
///
/// ```
/// use rooktour::{Board, Certificate, Options, prove, verify};
///
/// let (board, options) = (Board::new(5, 5, [])?, Options::default());
/// let file = prove(&board, &options)?.expect("it has no circuit").to_string();
///
/// let received = Certificate::read_all("five.cert", file.as_bytes())?;
/// assert!(verify(&received[0], &options)?.has_no_circuit(&board));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if the certificate does not hold, or `options` stops the work.
pub fn verify(certificate: &Certificate, options: &Options) -> Result<Proved, VerifyError> {
    let watch = options.meter().watch().clone();
    let steps = if watch.deadline.is_some() { Limits::NONE.steps } else { Limits::DEFAULT.steps };
    match certificate::verify(&certificate.0, &mut Limits { steps, ..Limits::DEFAULT }, &|| watch.check().is_err()) {
        Ok(finding) => Ok(Proved { finding }),
        Err(flaw) => Err(stop_of(&flaw, &watch).map_or_else(|| flaw.into(), VerifyError::Stopped)),
    }
}

/// A verified certificate that `board` has no route, or `None` if the board has a route. The default engine is always
/// used, whichever engine `options` names.
///
/// ```
/// use rooktour::{Board, Options, prove};
///
/// assert!(prove(&Board::new(3, 3, [])?, &Options::default())?.is_some());
/// assert!(prove(&Board::new(3, 4, [])?, &Options::default())?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if the work is stopped.
pub fn prove(board: &Board, options: &Options) -> Result<Option<Certificate>, Stop> {
    let mut run = options.clone().engine(Engine::Auto).begin();
    let reason = engine::decide(board, &mut run)?.reason();
    reason.map(|reason| certify(board, &reason, &mut run).map(Certificate)).transpose()
}

/// Turns `reason` into a proof, and verifies the proof. `reason` is the default engine's argument that there is no
/// route. If the verifier rejects the proof, there is a bug, and the result is [`Stop::Fault`].
pub(crate) fn certify(board: &Board, reason: &Reason, run: &mut Run) -> Result<Proof, Stop> {
    let certificate = argue(board, reason, run)?;
    let (watch, mut limits) = (run.meter.watch(), Limits::NONE);
    let verified = certificate::verify(&certificate, &mut limits, &|| watch.check().is_err());
    verified.map(|_| certificate).map_err(|flaw| stop_of(&flaw, watch).unwrap_or(Stop::Fault))
}

/// Like [`certify`], but does not verify the proof.
fn argue(board: &Board, reason: &Reason, run: &mut Run) -> Result<Proof, Stop> {
    Ok(match reason.argument() {
        Argument::Tables(tables) => {
            let joins = tables.parts.iter().map(|part| numbered(board, &part.members)).collect();
            Proof { joins, ..Proof::about(board) }
        }
        Argument::Cases(cases) => Proof { steps: cases::steps(board, cases, run)?, ..Proof::about(board) },
        Argument::Crossings { hall, pockets } if counts_ends(hall, pockets) => {
            Proof { steps: vec![cases::crossings(board, hall, pockets)?], ..Proof::about(board) }
        }
        _ => by_lemmas(board, reason, run)?,
    })
}

fn by_lemmas(board: &Board, reason: &Reason, run: &mut Run) -> Result<Proof, Stop> {
    let mut certificate = Proof::about(board);
    match reason.refutation(board) {
        None => certificate.lemmas.push(Claim::TooFewSquares),
        Some(refutation) => {
            let (core, _) = minimise(board, refutation, Config::TRIMMING_STEPS + 2 * run.meter.steps(), run)?;
            certificate.window = core.window.squares().map(|square| [square.x, square.y]).collect();
            certificate.lemmas = core.lemmas.iter().map(|lemma| claim(board, lemma)).collect();
        }
    }
    let watch = run.meter.watch().clone();
    let (should_stop, stop) = (|| watch.check().is_err(), |flaw| stop_of(&flaw, &watch).unwrap_or(Stop::Fault));
    let formula = certificate::formula(&certificate, &should_stop).map_err(stop)?;
    let proof = sat::refute(formula.clauses(), run)?.ok_or(Stop::Fault)?;
    let literals =
        |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).filter(|&number| number != 0).collect();
    certificate.proof = proof.lines().filter(|line| !line.starts_with('d')).map(literals).collect();
    Ok(certificate)
}

fn areas(board: &Board, region: &Region) -> Vec<[u32; 4]> {
    region.rectangles(board).iter().map(|area| [area.x, area.y, area.width, area.height]).collect()
}

/// Encodes one join of an argument by tables, for a certificate. Each join forms a new region from `members`. A member
/// is either a square or a *part*: a region that an earlier join formed. A square is written as its index in reading
/// order. The n-th part (counting from 1) is written as -n.
pub fn numbered(board: &Board, members: &[Member]) -> Vec<i64> {
    let number = |member: &Member| match *member {
        Member::Square(square) => board.index(square) as i64,
        Member::Part(part) => -1 - part as i64,
    };
    members.iter().map(number).collect()
}

fn shade(colour: Colour) -> Shade {
    if colour == Colour::White { Shade::White } else { Shade::Black }
}

/// Converts one of the solver's lemmas to the form that a certificate holds.
fn claim(board: &Board, lemma: &Lemma) -> Claim {
    let areas = |region: &Region| areas(board, region);
    let balance = match lemma {
        Lemma::Balance(balance) => balance,
        Lemma::Cut(_) | Lemma::Subtour(_) => return Claim::Leaves { region: areas(lemma.region()) },
        Lemma::GrinbergSum(argument) => {
            let (rooms, modulus) = (argument.rooms.iter().map(areas).collect(), argument.modulus as u32);
            return Claim::FaceParity { rooms, modulus };
        }
    };
    let outward = |&edge: &Edge| {
        let exit = Exit::along(edge, balance.colour);
        [exit.from, exit.to()].map(|end| [end.x, end.y])
    };
    let counted = balance.groups.iter().filter(|_| balance.at_most >= 0);
    Claim::Balance {
        region: areas(&balance.region),
        colour: shade(balance.colour),
        at_most: balance.at_most,
        groups: counted.map(|group| group.iter().map(outward).collect()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::argument::Refutation;
    use crate::explain::diagnose;
    use crate::testing::{GALLERY, gallery, subtle};

    #[test]
    fn the_lemmas_of_every_kind_of_reason_contradict() {
        for board in GALLERY[1..].iter().map(|kind| gallery(kind)).chain(subtle(300, 8, 8)) {
            let mut run = Options::default().begin();
            let Some(reason) = diagnose(&board, &mut run).unwrap().reason() else { continue };
            let Refutation { window, lemmas } = reason.refutation(&board).unwrap();
            let mut proof = Proof::about(&board);
            proof.window = window.squares().map(|square| [square.x, square.y]).collect();
            proof.lemmas = lemmas.iter().map(|lemma| claim(&board, lemma)).collect();
            let formula = certificate::formula(&proof, &|| false).unwrap();
            assert!(sat::refute(formula.clauses(), &mut run).unwrap().is_some(), "{reason}");
        }
    }
}
