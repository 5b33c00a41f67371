//! Uses Grinberg's theorem to explain why a board has no circuit. The explanation has words and pictures, and is meant
//! for a reader who does not know the theorem.
//!
//! The open squares are divided into *rooms*: sets of squares that every circuit must visit consecutively. A single
//! square can be a room. Contracting each room to a vertex gives a plane graph. If a face of this graph has k
//! sides, its *share* is k − 2. Suppose that there are n rooms and that a circuit exists. The theorem says that the
//! shares of the faces inside the circuit add up to n − 2.

mod graph;
mod layout;
mod picture;
mod sides;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use layout::Layout;
pub use layout::focus;
use sides::Sides;

use super::label;
use crate::argument::GrinbergSum;
use crate::board::Board;
use crate::text::LISTED;

/// A proof by Grinberg's theorem, prepared for display. Rooms are numbered from 1, and each face that the explanation
/// mentions gets a letter.
pub struct Grinberg<'a> {
    proof: &'a GrinbergSum,
    board: &'a Board,
    layout: Layout,
    sides: Sides,
    /// Maps the index of a face to its letter. Not every face has a letter.
    names: BTreeMap<usize, String>,
}

impl<'a> Grinberg<'a> {
    pub fn new(proof: &'a GrinbergSum, board: &'a Board) -> Self {
        let layout = Layout::new(proof, board);
        let sides = Sides::new(proof, &layout);
        let mut spoken_of: BTreeSet<usize> = sides.ties.iter().flat_map(|tie| tie.faces).collect();
        spoken_of.extend(proof.odd_faces());
        let is_named =
            |face: &usize| layout.faces.len() <= 2 * LISTED || layout.faces[*face].is_outer || spoken_of.contains(face);
        // The names are A to Z, then A2 to Z2, and so on.
        let name = |place: usize| match place / 26 {
            0 => label(place).to_string(),
            round => format!("{}{}", label(place), round + 1),
        };
        let names = (0..layout.faces.len()).filter(is_named).zip((0..).map(name)).collect();
        Self { proof, board, layout, sides, names }
    }

    /// The share of a face with k sides is k − 2, which is the number of triangles in a triangulation of the face.
    fn share(&self, face: usize) -> usize {
        self.proof.faces[face].len().saturating_sub(2)
    }
}
