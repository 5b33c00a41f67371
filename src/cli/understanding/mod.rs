//! The commands that help to understand a board: explanations, hints, repairs, CNF formulas, and certificates with
//! their verification.

pub mod cnf;
pub mod explain;
pub mod hint;
pub mod prove;
pub mod repair;
pub mod verify;
