//! Facts about a board: lemmas (constraints that every route satisfies), and the reasons why a board has no route. This
//! module holds only the data types. The searches that find the facts are in other modules.

mod crossings;
mod deduction;
mod equations;
mod grinberg;
mod lemma;
mod reason;
mod sentence;
mod tables;

pub use crossings::{colour_of_exits, counts_ends};
pub use deduction::{Deduction, Rule};
pub use equations::{Equation, GrinbergEquation, ParityEquations};
pub use grinberg::GrinbergSum;
pub use lemma::{Balance, CutLemma, Lemma, Subtour, bound, edges_from};
pub use reason::{Argument, Forced, Reason, ReasonKind, dead_ends_up_to};
pub use reason::{Cases, Leaf, Move, Supposition, WhichEnd};
pub use tables::{CutTables, Member, Part, Path};

use serde::ser::SerializeMap;

use crate::board::{Board, Fields, Region, entries};

/// An unsatisfiable core. Every route would have to satisfy these three conditions, but no set of edges does:
/// - Every lemma in `lemmas` holds.
/// - Each square in the set `window` has two used edges, or one used edge if the square is an end of a tour.
/// - Every edge that the user requires is used.
#[derive(Clone, Debug, Default)]
pub struct Refutation {
    pub window: Region,
    pub lemmas: Vec<Lemma>,
}

impl Fields for Refutation {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "window": self.window.to_json(board), "lemmas": Lemma::list_to_json(&self.lemmas, board));
        Ok(())
    }
}
