//! Rook circuits: Hamiltonian cycles on boards with blocked squares.
//!
//! A circuit moves north, south, east or west, enters every open square once and ends where it began. [`solve`] finds a
//! circuit, or gives the [`Reason`] why there is none. A board can instead ask for a *tour*, which is a Hamiltonian
//! path. A [`Route`] is a circuit or a tour.
//!
//! ```
//! use rooktour::{Board, Options, ReasonKind, Square, Verdict, solve};
//!
//! let board = Board::new(4, 4, [Square::new(0, 3), Square::new(2, 2)])?.with_start(Square::new(1, 2))?;
//! let Verdict::Solvable(circuit) = solve(&board, &Options::default()) else { panic!("it has one") };
//! assert_eq!(circuit.moves().len(), 14);
//!
//! let mutilated = Board::new(8, 8, [Square::new(0, 0), Square::new(7, 7)])?;
//! let Verdict::Unsolvable(reason) = solve(&mutilated, &Options::default()) else { panic!("it has none") };
//! assert_eq!(reason.kind(), ReasonKind::ColourCount);
//! assert_eq!(reason.to_string(), "the board has 30 white squares and 32 black");
//! # Ok::<(), rooktour::BoardError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read and write boards | [`Reading`], [`str::parse`], [`write_boards`] |
//! | Ask for a tour, or require the route to use or avoid some edges | [`Board::with_goal`], [`Board::with_lines`] |
//! | Add walls, a choice of ends, or outer doors | [`Board::with_walls`], [`Board::with_ends`], [`Board::with_doors`] |
//! | Solve | [`solve`], [`solve_with_stats`] |
//! | Switch an engine's techniques off and on | [`Options::engine_named`], [`Engine::switches`] |
//! | List and count circuits or tours | [`list_circuits`], [`count_circuits`], [`count_up_to`] |
//! | Sample routes uniformly, or find one with the fewest turns | [`sample_circuits`], [`fewest_turns`] |
//! | See why a board has no route, step by step | [`explain`], [`Explanation::steps`] |
//! | Get a puzzle's easiest next step, or a worked solution and a grade | [`hint`], [`worked_solution`] |
//! | Find the nearest board that has a route, or the longest loop | [`repair`] |
//! | Prove that there is no route, prove a count of routes, or check a proof | [`prove`], [`prove_count`], [`verify`] |
//! | Find the edges in every route or in none, and the fraction of routes that use an edge | [`forced_edges`] |
//! | Check an answer, given as moves or as drawn lines | [`check_answer`], [`check_lines`] |
//! | Make a board, or draw one | [`generate`], [`Picture`] |
//! | Walk a maze | [`Maze`] |
//!
//! The items on this page are the whole public interface, and later releases will stay compatible with them. The
//! default features `cli` and `serve` build the command and its web page; library users can turn them off.

#![warn(missing_docs)]

// Each module uses only the modules listed above it, and a test checks this. See `docs/contributing.md`.
mod random;
mod text;
mod board;
mod maze;
mod certificate;
mod argument;
mod run;
mod graph;
mod tables;
mod flow;
mod merge;
mod sat;
mod grinberg;
mod engine;
mod format;
mod draw;
mod judge;

mod routes;
mod proof;
mod explain;
mod repair;
mod generate;
#[cfg(feature = "cli")]
mod lab;
#[cfg(feature = "serve")]
mod serve;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
extern crate self as rooktour;
#[cfg(test)]
mod testing;

pub use argument::{Reason, ReasonKind};
pub use board::{Board, BoardError, Circuit, Direction, Goal, Route, Square, WalkError};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use draw::Picture;
pub use engine::{solve, solve_with_stats};
pub use explain::{Explanation, Grade, Hint, HintStatus, Step, explain, hint, worked_solution};
pub use format::{Format, Reading, WriteError, write_boards};
pub use generate::{GenerateError, generate};
pub use judge::{Judgement, Ruling, check_answer, check_lines};
pub use maze::{Hand, Maze, MazeError, Walk};
pub use proof::{Certificate, Proved, VerifyError, prove, prove_count, verify};
pub use repair::{Edit, Repair, RepairError, RepairOptions, repair};
pub use routes::{
    Count, CountError, FewestTurns, ForcedEdges, count_circuits, count_up_to, fewest_turns, forced_edges,
    list_circuits, sample_circuits,
};
pub use run::{Engine, EngineNameError, Options, Stats, Stop, Verdict};
pub use text::ReadError;
