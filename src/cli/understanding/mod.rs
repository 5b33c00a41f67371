//! The commands that help the user to understand a board. They give explanations, hints, repairs and CNF formulas, and
//! they make and verify certificates.

pub mod cnf;
pub mod explain;
pub mod hint;
pub mod prove;
pub mod repair;
pub mod verify;
