//! The tests of the real binary and of the public interface, as one program so that the crate is
//! linked once. Tests that need more stand beside their code.

mod bad_input;
mod certificates;
mod commands;
mod compare;
mod counting;
mod files;
mod formats;
mod generating;
mod pictures;
mod process;
mod spellings;
mod support;
mod switches;
mod understanding;
