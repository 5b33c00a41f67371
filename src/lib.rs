//! Rook circuits: Hamiltonian cycles on boards with blocked squares.
//!
//! A circuit steps north, south, east or west, enters every open square once and ends where it
//! began. [`solve`] finds one, or gives the [`Reason`] that there is none.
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
//! assert_eq!(reason.to_string(), "there are 30 white squares and 32 black");
//! # Ok::<(), rooktour::BoardError>(())
//! ```
//!
//! The items on this page are the whole public interface, and later releases keep them working.

mod board;
mod certificate;
mod draw;
mod format;
mod maze;
mod random;
mod solve;
mod study;
mod words;

pub use board::{Board, BoardError, Circuit, Direction, Square, WalkError};
pub use solve::{Engine, Options, Reason, ReasonKind, Stop, Verdict, solve};
use words::counted;

/// What the `rooktour` binary and the tests need beyond the public interface.
/// It is no part of that interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod board {
        pub use crate::board::*;
    }
    pub mod certificate {
        pub use crate::certificate::*;
    }
    pub mod draw {
        pub use crate::draw::*;
    }
    pub mod format {
        pub use crate::format::*;
    }
    pub mod maze {
        pub use crate::maze::*;
    }
    pub mod solve {
        pub use crate::solve::*;
    }
    pub mod study {
        pub use crate::study::*;
    }
    pub use crate::random::Random;
    pub use crate::words::counted;
}
