//! Certificates that a board has no circuit, and their verifier.
//!
//! Nothing in this module searches, and nothing in it uses the solver. From the rest of the crate
//! it takes only the board and the line reader. [`derive`] turns a certificate's claims
//! into clauses that every circuit satisfies, and [`rup`] checks that those clauses contradict.

mod derive;
mod file;
mod rings;
mod rup;
#[cfg(test)]
mod tests;

pub(crate) use derive::derive;
pub use file::{CertificateReader, Lemma, Proof, Shade, write_file};

use crate::board::Board;

/// What is wrong with a certificate. Lemmas and proof steps are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the certificate is damaged: {0}")]
    Damaged(String),
    #[error("its board is malformed")]
    BadBoard,
    #[error("its window has a square that is not open")]
    BadWindow,
    #[error("lemma {0} is false: {1}")]
    FalseLemma(usize, &'static str),
    #[error("its lemmas would take an unreasonable number of clauses")]
    TooLarge,
    #[error("step {0} of its proof does not follow")]
    BadStep(usize),
    #[error("its proof does not reach the empty clause")]
    Unfinished,
}

/// Checks a certificate, and returns the board that it shows to have no circuit.
pub fn verify(certificate: &Proof) -> Result<Board, Flaw> {
    let board = certificate.board().ok_or(Flaw::BadBoard)?;
    rup::check(&derive(&board, certificate)?, &certificate.proof)?;
    Ok(board)
}
