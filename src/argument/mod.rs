//! What can be said about a board: lemmas that every route obeys, and the reasons that there is
//! no route. All of it is plain data about squares, edges and regions, and nothing here searches.

mod crossings;
mod deduction;
mod face_parity;
mod lemma;
mod reason;
mod sentence;

pub use crossings::outnumbered;
pub use deduction::{Deduction, Rule};
pub use face_parity::FaceParity;
pub use lemma::{Balance, Leaves, Lemma, Subtour, bound, edges_from};
pub use reason::{Argument, Forced, Reason, ReasonKind, Refutation, dead_ends_up_to};
