//! All integration tests, as one binary so that the crate is linked once.

mod bad_input;
mod certificates;
mod commands;
mod compare;
mod counting;
mod engines;
mod explanations;
mod formats;
mod fuzz;
mod generating;
mod hard_boards;
mod pictures;
mod process;
mod support;
